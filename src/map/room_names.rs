//! A name for each room that reads as a room in a sentence, and that no other in its building has.

use crate::grid::{Building, Dir, Grid, Layout, RoomId, Tile};
use std::collections::BTreeMap;

/// Labels that are a place in themselves. Any other single word says what a room is for.
const PLACES: &str = "alcove alley annex arena armory armoury atrium attic balcony bank bar barn \
    barracks basement baths bay bridge brig building bunker cabin cafe cage canteen cave cavern cell \
    cellar cells chamber chapel choir church clearing closet corridor court courtyard crossing crypt \
    den depot dock dorm dormitory dungeon entrance flat forge foyer galley gallery garage garden \
    gate gatehouse gym hall hallway hangar hold house hut infirmary inn keep kitchen lab laboratory \
    lair landing larder laundry library lobby lodge loft lounge mess mill morgue nave nursery \
    office pantry parlor parlour passage pit pits porch quarters refectory sanctum scullery shed \
    shop shrine snug spring stable stables stage stair stairs stalls store stores street studio \
    study surgery tavern temple tomb tower tunnel vault vestibule vestry ward warehouse wing \
    wings workshop yard";

pub fn room_names<'a>(
    tiles: &Grid<Tile>,
    layout: &Layout,
    label: impl Fn(RoomId) -> Option<&'a str>,
) -> BTreeMap<RoomId, String> {
    let bays = bays(tiles, layout, |room| label(room).is_some());
    let mut names = BTreeMap::new();
    for building in layout.buildings() {
        let side = |room: RoomId| side_of(layout, building, room);
        let plainly = |room: RoomId| match (label(room), side(room)) {
            (Some(label), _) => as_a_room(label),
            (None, Some(side)) => format!("{} room", side.name()),
            (None, None) => "main room".to_owned(),
        };
        let wholes = building.rooms.iter().filter(|room| !bays.contains_key(room));
        let mut rooms: Vec<_> = wholes.map(|&room| (room, plainly(room))).collect();
        tell_apart(&mut rooms, |room, _| Some(label(room).and(side(room))?.name().to_owned()));
        tell_apart(&mut rooms, |_, nth| Some(ordinal(nth)));
        names.extend(rooms);
    }
    for (bay, hall) in bays {
        names.insert(bay, names[&hall].clone());
    }
    names
}

/// The gaps between pillars divide a hall as doorways do, but it is one place to whoever stands in
/// it. Gives each such part with no label the part whose name it goes by.
fn bays(
    tiles: &Grid<Tile>,
    layout: &Layout,
    is_labelled: impl Fn(RoomId) -> bool,
) -> BTreeMap<RoomId, RoomId> {
    let mut rings: Vec<Vec<RoomId>> = Vec::new();
    for (pos, tile) in tiles.iter() {
        if tile == Tile::Wall && pos.neighbours().all(|cell| tiles.tile(cell) == Tile::Floor) {
            rings.push(pos.neighbours().filter_map(|cell| layout.room_at(cell)).collect());
        }
    }
    rings.retain(|ring| !ring.is_empty());
    let mut bays = BTreeMap::new();
    for parts in pathfinding::prelude::components(&rings) {
        let hall = parts.iter().copied().min_by_key(|&part| (!is_labelled(part), part));
        let Some(hall) = hall else { continue };
        let others = parts.into_iter().filter(|&part| part != hall && !is_labelled(part));
        bays.extend(others.map(|part| (part, hall)));
    }
    bays
}

fn side_of(layout: &Layout, building: &Building, room: RoomId) -> Option<Dir> {
    if building.rooms.len() == 1 {
        return None;
    }
    building.bounds.centre().dir_to(layout.room(room).cells[0])
}

pub fn as_a_room(label: &str) -> String {
    let lower = label.to_lowercase();
    let label = if lower.starts_with("the ") { &label[4..] } else { label };
    let last_word = lower.rsplit(' ').next().unwrap_or_default();
    let is_place = last_word.ends_with("room") || PLACES.split(' ').any(|place| place == last_word);
    let is_phrase = label.contains(' ') && !last_word.ends_with("ing");
    if is_place || is_phrase || !label.is_ascii() {
        label.to_owned()
    } else {
        format!("{} room", singular(label))
    }
}

fn singular(word: &str) -> &str {
    if word.ends_with("sses") {
        &word[..word.len() - 2]
    } else if ["ss", "us", "ms", "es", "'s"].iter().any(|ending| word.ends_with(ending)) {
        word
    } else {
        word.strip_suffix('s').unwrap_or(word)
    }
}

/// Puts a word before each name that several rooms share. It is given the room, and which of them it is, from 1.
fn tell_apart(rooms: &mut [(RoomId, String)], word: impl Fn(RoomId, usize) -> Option<String>) {
    let mut sharers: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, (_, name)) in rooms.iter().enumerate() {
        sharers.entry(name.clone()).or_default().push(index);
    }
    for indices in sharers.into_values().filter(|indices| indices.len() > 1) {
        for (index, nth) in indices.into_iter().zip(1..) {
            let (room, name) = &mut rooms[index];
            if let Some(word) = word(*room, nth) {
                *name = format!("{word} {name}");
            }
        }
    }
}

fn ordinal(nth: usize) -> String {
    const WORDS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let ending = match (nth % 100, nth % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    WORDS.get(nth - 1).map_or_else(|| format!("{nth}{ending}"), |&word| word.to_owned())
}

#[cfg(test)]
mod tests {
    use crate::grid::Pos;
    use crate::map::Map;
    use crate::map::generate::{Brief, generate};
    use std::collections::BTreeSet;

    fn drawn(rows: &str) -> Map {
        Map::from_bytes(rows.replace(' ', "\n").as_bytes()).unwrap()
    }

    #[test]
    fn a_label_reads_as_a_room() {
        for (label, name) in [
            ("towels", "towel room"),
            ("rest", "rest room"),
            ("presses", "press room"),
            ("dining", "dining room"),
            ("kitchen", "kitchen"),
            ("mess", "mess"),
            ("bedroom", "bedroom"),
            ("dye works", "dye works"),
            ("The Hall", "Hall"),
        ] {
            assert_eq!(super::as_a_room(label), name);
        }
    }

    #[test]
    fn no_two_rooms_of_a_building_share_a_name() {
        let strip = "#.....+...........# ###+###...........# ".repeat(9);
        let wall = "#".repeat(19);
        let twins = drawn(&format!("{wall} {strip}#..@e.+...........# {wall}"));
        let blocks = (0..30).map(|seed| {
            let brief = Brief { seed, width: 80, height: 36, enemies: 5, ..Brief::default() };
            Map::from_bytes(generate(&brief).unwrap().as_bytes()).unwrap()
        });
        for map in blocks.chain([twins]) {
            for building in map.layout().buildings() {
                let bays = super::bays(map.tiles(), map.layout(), |_| false);
                let rooms = building.rooms.iter().filter(|room| !bays.contains_key(room));
                let names = Vec::from_iter(rooms.map(|&room| map.room_name(room)));
                assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
            }
        }
    }

    #[test]
    fn the_gap_beside_a_pillar_is_part_of_its_room() {
        let map = drawn(
            ",############# ,#nave.......# ,#..#...#....# ,#...........# ,#..#...#....# ,#...........# \
             ,###+######### ,#..@.e#,,,,,, ,#######,,,,,,",
        );
        assert_eq!(map.layout().room_at(Pos::new(4, 6)), None);
        assert_eq!(map.place_name(Pos::new(4, 6)), "the nave");
        assert_eq!(map.place_name(Pos::new(10, 5)), "the nave");
        assert_eq!(map.place_name(Pos::new(0, 3)), "the open");
    }
}
