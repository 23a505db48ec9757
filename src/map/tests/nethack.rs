//! What the statements after a NetHack map put on it.

use super::*;

const MAP: &str = "-------\n|.....|\n|..+..|\n-------";

fn lua(statements: &str) -> Map {
    read(&format!("des.map([[\n{MAP}\n]]);\n{statements}\ndes.stair(\"up\", 1,1)"))
}

fn des(statements: &str) -> Map {
    read(&format!("MAZE:\"a\",' '\nMAP\n{MAP}\nENDMAP\n{statements}\nSTAIR:(01,01),up"))
}

/// The two rows inside the walls.
fn inside(map: &Map) -> String {
    let rows = map.standard_rows(&map.blueprint.figures);
    format!("{}/{}", &rows[1][1..6], &rows[2][1..6])
}

#[test]
fn a_monster_that_is_not_peaceful_is_hostile() {
    let map = EASILY_MISREAD.open("nethack-hostile.lua", "", None).unwrap();
    assert_eq!(picture(&map), "#########/#@...e..#/#.....e.#/#########");
    assert_eq!(map.warnings(), []);
}

#[test]
fn lua_places_things_in_each_way_that_it_can_be_written() {
    for (statements, expected) in [
        ("des.monster(list[3], 04, 01)", "@..e./..+.."),
        ("des.monster('newt', {4,1}); des.monster('newt', 5,2)", "@..e./..+.e"),
        ("des.monster({ fleeing = 9, y = 2,\n x = 5, name = \"Peaceful ghost\" })", "@..../..+.e"),
        ("des.monster({ id = 'ghost', coord = {4,1} })", "@..G./..+.."),
        (
            "des.monster({ x=4, y=1, peaceful=1 }) des.monster({ x=5, y=1, peaceful=true })",
            "@..../..+..",
        ),
        ("local at = { {2,1}, {5,2} }\nshuffle(at)\ndes.monster('V', at[2])", "@..../..+.e"),
        ("local x = 4\ndes.monster('V', x, 1)", "@..e./..+.."),
        ("-- des.monster('V', 4, 1)\n--[[\ndes.monster('V', 5, 1)\n]]", "@..../..+.."),
        ("des.monster('V', 1, 1)", "@..../..+.."),
        ("des.door({ state = 'broken', coord = {3,2} })", "@..../..'.."),
        ("des.door('nodoor', 3, 2)", "@..../....."),
        ("des.terrain(3,1, 'T') des.terrain({ x=5, y=2, typ='L', lit=1 })", "@.#../..+.="),
        ("des.terrain(selection.area(4,1, 5,2), 'P')", "@..==/..+=="),
        ("des.feature('pool', 2, 2)", "@..../.=+.."),
        ("des.drawbridge({ dir='east', state='closed', x=3, y=1 })", "@..+./..+.."),
        (
            "if percent(20) then\n des.monster('V',4,1)\nelse\n des.monster('V',5,1)\nend",
            "@...e/..+..",
        ),
        ("des.room({ contents = function() des.monster('V',4,1) end })", "@..../..+.."),
    ] {
        assert_eq!(inside(&lua(statements)), expected, "{statements}");
    }
}

#[test]
fn a_des_places_things_in_each_way_that_it_can_be_written() {
    for (statements, expected) in [
        ("MONSTER:$monster[0],(04,01)", "@..e./..+.."),
        (
            "MONSTER:('@',\"monk\"),(04,01),peaceful\nMONSTER:'d',random,(05,01),hostile",
            "@...e/..+..",
        ),
        ("$place = { (02,01),(05,02) }\nSHUFFLE: $place\nMONSTER:'V',$place[1]", "@..../..+.e"),
        ("RANDOM_PLACES:(02,01),(05,02)\nMONSTER:' ',\"ghost\",place[0]", "@G.../..+.."),
        ("MONSTER[80%]:'d',(04,01)\n[10%]: MONSTER:'d',(05,01)", "@..e./..+.."),
        ("IF [25%] {\nTERRAIN:(4,1),'T'\n} ELSE {\nTERRAIN:(5,1),'T'\n}", "@...#/..+.."),
        ("MONSTER:'d',(04,01) {\nOBJECT:'('\n}\nDOOR:broken,(03,02)", "@..e./..'.."),
        ("STAIR:levregion(01,00,10,20),(2,1,5,2),up", "@..../..+.."),
        ("TERRAIN:fillrect (4,1,5,1),'F'", "@..\"\"/..+.."),
        ("# MONSTER:'d',(04,01)\nPOOL:(05,02)", "@..../..+.="),
    ] {
        assert_eq!(inside(&des(statements)), expected, "{statements}");
    }
}

#[test]
fn what_only_code_could_place_is_warned_of_and_what_is_left_to_chance_is_not() {
    let warned = |statements: &str| {
        let map = lua(&format!("des.monster('V',5,1)\n{statements}"));
        Vec::from_iter(map.warnings().iter().map(|warning| warning.line))
    };
    assert_eq!(warned("for x = 2, 4 do des.monster('V', x, 1) end"), [8]);
    assert_eq!(warned("des.terrain(selection.circle(3,3,1), 'L')"), [8]);
    assert!(
        warned("des.monster('V') des.monster({ class = 'V' }) des.monster(list[1])").is_empty()
    );
}

#[test]
fn row_numbers_are_no_part_of_a_map_and_its_contents_end_its_statements() {
    let map = read(
        "des.map({ map = [[1-----\n2|...|\n3-----]], contents = function()\n\
         des.stair('up',1,1) des.monster('V',3,1) end })\ndes.monster('V',2,1)",
    );
    assert_eq!(picture(&map), "#####/#@.e#/#####");
}
