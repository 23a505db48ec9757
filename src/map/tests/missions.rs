//! What is said of an objective that cannot be met, and of a trigger that never fires.

use super::*;

/// Its settings begin on line 6. The last cell is walled off.
const GRID: &str = "##############\n#@.hall..+W#X#\n##############\n[legend]\n\
    W = { is = 'enemy', name = 'Orlov' }\n";

fn read(tables: &str) -> Result<Map, Problem> {
    let sealed = "X = { is = 'hostage', name = 'Ada' }\n";
    Map::from_bytes(format!("{GRID}{sealed}{tables}").as_bytes())
}

#[test]
fn what_makes_no_sense_is_an_error_on_its_line() {
    for (tables, line, words) in [
        ("[[objectives]]\ndo = 'arrest'\nwho = 'Orlof'", 9, "did you mean `Orlov`"),
        ("[[objectives]]\ndo = 'arrest'", 7, "needs `who`"),
        ("[[objectives]]\ndo = 'arest'", 8, "did you mean `arrest`"),
        ("[[objectives]]\ndo = 'rescue'\nwho = 'Orlov'", 9, "no hostage on the map is called"),
        ("[[objectives]]\ndo = 'seize'", 7, "no papers"),
        ("[[objectives]]\ndo = 'lay'", 7, "no ghost"),
        ("[[objectives]]\ndo = 'hold'\nroom = 'hal'", 9, "did you mean `hall`"),
        ("[[objectives]]\ndo = 'clear'\nwho = 'Orlov'", 9, "take `who`"),
        ("[objectives]\ndo = 'clear'", 7, "two brackets"),
        ("[[triggers]]\nsay = 'Hello'", 7, "exactly one of"),
        ("[[triggers]]\non_turn = 2", 7, "needs `say`"),
        ("[[triggers]]\non_turn = 2\nbring = 'eq'", 9, "no `q`"),
        ("[[triggers]]\non_turn = 2\nbring = 'e'", 9, "needs `at`"),
        ("[[triggers]]\non_turn = 2\nbring = 'e'\nat = '0,0'", 10, "nobody can stand"),
        ("[rules]\nextends = 'classic'", 8, "no `extends`"),
    ] {
        let problem = read(tables).unwrap_err();
        assert!(problem.line == line && problem.message.contains(words), "{tables}: {problem}");
    }
}

#[test]
fn what_would_be_in_vain_is_a_warning() {
    for (tables, words, can_be_won) in [
        ("[[objectives]]\ndo = 'rescue'", "12,1 is out of reach", false),
        ("[[objectives]]\ndo = 'rescue'\noptional = true", "out of reach", true),
        ("[[objectives]]\ndo = 'arrest'\nwho = 'orlov '\nby_turn = 3", "at least 8 steps", false),
        ("[[triggers]]\nentering = '12,1'\nsay = 'Hello'", "never fires: that room", true),
        ("[[triggers]]\nsettled = 2\nsay = 'Hello'", "never fires: objectives are", true),
        (
            "[[objectives]]\ndo = 'clear'\nby_turn = 9\n[[triggers]]\non_turn = 10\nsay = 'Hello'",
            "never fires: the game is over by turn 9",
            true,
        ),
    ] {
        let map = read(tables).unwrap();
        let is_told = map.warnings().iter().any(|warning| warning.message.contains(words));
        assert!(is_told, "{tables}: {:?}", map.warnings());
        assert_eq!(map.blueprint.origin.cannot_be_won, !can_be_won, "{tables}");
    }
}

#[test]
fn a_mission_that_is_written_out_reads_back_the_same() {
    let office = include_str!("../../../examples/the_docks/office.txt");
    for text in [bundled::text_of("bank").unwrap(), office] {
        let map = Map::from_bytes(text.as_bytes()).unwrap();
        let again = Map::from_bytes(map.written(&map.blueprint.figures).as_bytes()).unwrap();
        let [first, second] = [map, again].map(|map| {
            let plan = &map.blueprint;
            serde_json::json!([
                plan.objectives,
                plan.triggers,
                plan.entries,
                plan.rules,
                plan.known,
                plan.start,
                plan.items
            ])
        });
        assert_eq!(first, second);
    }
}
