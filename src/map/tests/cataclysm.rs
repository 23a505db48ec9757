//! Cataclysm's mapgen: its ids, weights and palettes.

use super::*;

/// A walled room with a `q` in its corner. `more` is further entries of the file.
fn room(fields: &str, more: &str) -> Map {
    read(&format!(
        r#"[{{ "type": "mapgen", "object": {{ "fill_ter": "t_floor", {fields},
              "rows": ["wwwww", "w..qw", "wwwww"], "mapping": {{ "w": {{ "terrain": "t_wall" }} }} }} }}{more}]"#
    ))
}

fn corner(map: &Map) -> Tile {
    map.tiles().tile(Pos::new(3, 1))
}

#[test]
fn a_card_reader_is_part_of_its_wall() {
    let map = EASILY_MISREAD.open("cataclysm-reader.json", "", None).unwrap();
    assert_eq!(rows(&map).join("/"), "#######/#..#..#/#..#..#/#######");
}

#[test]
fn a_glyph_is_its_likeliest_terrain_and_furniture() {
    for (fields, expected) in [
        (r#""terrain": { "q": "t_intercom" }"#, Tile::Wall),
        (r#""terrain": { "q": "t_wall_dirt" }"#, Tile::Wall),
        (r#""terrain": { "q": "t_slot_machine" }"#, Tile::Cover),
        (r#""terrain": { "q": "t_null" }"#, Tile::Floor),
        (r#""terrain": { "q": ["t_wall", ["t_door_o", 5]] }"#, Tile::OpenDoor),
        (r#""furniture": { "q": "f_large_canvas_door" }"#, Tile::Door),
        (r#""furniture": { "q": "f_large_groundsheet" }"#, Tile::Floor),
        (r#""furniture": { "q": [["f_null", 1], ["f_anvil", 3]] }"#, Tile::Cover),
        (
            r#""terrain": { "q": { "switch": { "param": "p", "fallback": "b" },
                                   "cases": { "a": "t_wall", "b": "t_window" } } }"#,
            Tile::Window,
        ),
        (r#""place_terrain": [{ "ter": "t_door_c", "x": 3, "y": 1 }]"#, Tile::Door),
        (r#""set": [{ "point": "furniture", "id": "f_rack", "x": 3, "y": 1 }]"#, Tile::Cover),
        (
            r#""set": [{ "point": "terrain", "id": "t_rock", "x": 3, "y": 1, "chance": 9 }]"#,
            Tile::Floor,
        ),
    ] {
        let map = room(fields, "");
        assert_eq!((corner(&map), asked(&map).len()), (expected, 0), "{fields}");
    }
}

#[test]
fn terrain_that_is_not_known_is_asked_about() {
    assert_eq!(asked(&room(r#""terrain": { "q": "t_force_field" }"#, "")), ["q"]);
}

#[test]
fn a_later_palette_beats_an_earlier_with_all_that_it_names() {
    let palettes = r#",
        { "type": "palette", "id": "early", "terrain": { "q": "t_wall" } },
        { "type": "palette", "id": "late", "palettes": ["inner", "late"] },
        { "type": "palette", "id": "inner", "terrain": { "q": "t_window" } }"#;
    assert_eq!(corner(&room(r#""palettes": ["early", "late"]"#, palettes)), Tile::Window);
}
