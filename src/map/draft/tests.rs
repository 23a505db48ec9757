use super::*;
use crate::map::bundled;
use crate::rules::Task;
use crate::text::encode_like;
use proptest::prelude::*;
use strum::IntoEnumIterator;

const HOUSE: &str = r#"; The house
,,,,,,,,,,,,,,
,###########,,
,#kitchen..#,,
,+..e..K.e.#,@
,###########,,

[map]
name   = "House"   # as on the deeds
; the rest is as usual

[legend]
# the one in charge
K = { is = "leader", name = "Kees" }   # tall

# why we came
[[objectives]]
do = "arrest"  # alive
who = "Kees"
"#;

fn open(bytes: &[u8]) -> Draft {
    Draft::open(bytes, "map", &Legend::default(), None).unwrap().unwrap()
}

fn put(draft: &Draft, x: i32, y: i32, meaning: Meaning) -> Draft {
    draft.painted(&[(Pos::new(x, y), meaning.into())]).unwrap()
}

#[test]
fn drawing_changes_one_character_and_a_new_thing_adds_one_entry() {
    let draft = put(&open(HOUSE.as_bytes()), 3, 3, Meaning::Cover);
    assert_eq!(**draft.text(), HOUSE.replace(",+..e", ",+.=e"));
    let lit = put(&draft, 3, 3, Meaning::Lamp);
    let entered = HOUSE.replace(",+..e", ",+.Oe").replace("# tall\n", "# tall\nO = \"lamp\"\n");
    assert_eq!(**lit.text(), entered);
    assert_eq!(&**put(&lit, 3, 3, Meaning::Floor).text(), HOUSE);
}

#[test]
fn someone_is_changed_in_their_own_entry_and_what_names_them_follows() {
    let draft = open(HOUSE.as_bytes());
    let kees = Pos::new(7, 3);
    let figure = Figure { name: Some("Bo".into()), fortitude: Some(3), ..draft.at(kees).unwrap() };
    let expected = HOUSE.replace("\"Kees\" }", "\"Bo\", fortitude = 3 }").replace("Kees", "Bo");
    assert_eq!(**draft.changed(kees, &figure).unwrap().text(), expected);
}

#[test]
fn changing_one_of_many_leaves_the_others_as_they_were() {
    let figure = Figure { fortitude: Some(3), ..Meaning::Enemy.into() };
    let draft = open(HOUSE.as_bytes()).changed(Pos::new(4, 3), &figure).unwrap();
    assert_eq!(draft.at(Pos::new(4, 3)), Some(figure));
    assert_eq!(draft.at(Pos::new(9, 3)), Some(Meaning::Enemy.into()));
}

#[test]
fn a_room_keeps_its_name_when_that_is_drawn_over_or_run_into() {
    for (x, meaning) in [(4, Meaning::Cover), (5, Meaning::Enemy), (9, Meaning::Enemy)] {
        let draft = put(&open(HOUSE.as_bytes()), x, 2, meaning);
        assert_eq!(draft.map().label_at(Pos::new(3, 3)), Some("kitchen"));
        assert!(draft.map().warnings().is_empty());
    }
    let renamed = open(HOUSE.as_bytes()).with_label(Pos::new(3, 3), Some("dye works")).unwrap();
    assert_eq!(renamed.map().blueprint.labels, [(Pos::new(3, 3), "dye works".to_owned())]);
}

#[test]
fn what_an_objective_needs_cannot_be_erased_and_its_comments_outlive_it() {
    let draft = open(HOUSE.as_bytes());
    let erased = draft.painted(&[(Pos::new(7, 3), Meaning::Floor.into())]);
    assert!(erased.err().unwrap().to_string().contains("no enemy on the map is called that"));
    let without = draft.with_objective(0, None).unwrap();
    assert!(without.map().blueprint.objectives.is_empty());
    assert!(without.text().ends_with("# why we came\n# alive\n"));
}

#[test]
fn a_drawing_in_another_style_is_drawn_on_in_that_style() {
    let draft = put(&open("XXXXXXX\nX@...eX\nX.....X\nXXXXXXX".as_bytes()), 3, 1, Meaning::Wall);
    assert_eq!(&**draft.text(), "XXXXXXX\nX@.X.eX\nX.....X\nXXXXXXX");
}

#[test]
fn cells_that_are_set_apart_and_other_games_files_are_not_edited_in_place() {
    for text in ["#,#,#,#\n#,@,e,#\n#,#,#,#\n", "NAME: a\nMAP\nxxxx\nx{1x\nxxxx\nENDMAP\n"] {
        assert!(Draft::open(text.as_bytes(), "map", &Legend::default(), None).unwrap().is_none());
    }
}

/// As editors and systems save text.
fn saved_as(text: &str, manner: usize) -> Vec<u8> {
    let windows = text.replace('\n', "\r\n");
    match manner {
        0 => text.into(),
        1 => text.trim_end().into(),
        2 => windows.into(),
        3 => format!("\u{feff}{windows}").into(),
        4 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        5 => text.replace('\n', "\r").into(),
        6 => format!("; a\u{a0}no-break space and a \u{2764}\u{fe0f}\n{text}").into(),
        _ => encoding_rs::WINDOWS_1252.encode(&format!("; le café de l'été\n{windows}")).0.into(),
    }
}

#[test]
fn an_edit_leaves_every_other_byte_of_the_file_however_it_was_saved() {
    for manner in 0..8 {
        let bytes = saved_as(HOUSE, manner);
        let draft = put(&open(&bytes), 3, 3, Meaning::Cover);
        let expected = saved_as(&HOUSE.replace(",+..e", ",+.=e"), manner);
        assert_eq!(encode_like(&bytes, draft.text()), expected, "manner {manner}");
    }
}

fn edited(draft: &Draft, (sort, x, y, nth): (u8, i32, i32, usize)) -> Result<Draft, Undrawable> {
    let bounds = draft.map().tiles().bounds();
    let pos = Pos::new(x % bounds.width, y % bounds.height);
    let figures = &draft.map().blueprint.figures;
    match (sort, figures.get(nth % figures.len().max(1))) {
        (0, Some((pos, figure))) => {
            draft.changed(*pos, &Figure { name: Some(format!("N\"{nth}")), ..figure.clone() })
        }
        (1, _) => {
            draft.with_objective(nth % 3, (x % 2 == 0).then_some(&Objective::to(Task::Clear)))
        }
        (2, _) => draft.with_label(pos, Some("yard # 2")),
        (3, _) => draft.resized(bounds.width + x % 3 - 1, bounds.height + y % 3 - 1),
        _ => {
            let all = Vec::from_iter(Meaning::iter().filter(|&meaning| meaning != Meaning::Void));
            let figure = Figure::from(all[nth % all.len()]);
            let painted = draft.painted(&[(pos, figure.clone())])?;
            assert_eq!(painted.at(pos), Some(figure));
            Ok(painted)
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(40))]

    #[test]
    fn opening_and_saving_changes_no_byte_and_going_back_restores_each_edit(
        which in 0..=bundled::ALL.len(),
        manner in 0..8usize,
        edits in prop::collection::vec((0..9u8, 0..99, 0..99, 0..99usize), 1..8),
    ) {
        let bytes = saved_as(bundled::ALL.get(which).map_or(HOUSE, |map| map.text), manner);
        let mut drafts = vec![open(&bytes)];
        prop_assert_eq!(&encode_like(&bytes, drafts[0].text()), &bytes);
        for edit in edits {
            let Ok(next) = edited(&drafts[drafts.len() - 1], edit) else { continue };
            for comment in drafts[0].text().lines().filter(|line| line.starts_with(';')) {
                prop_assert!(next.text().contains(comment));
            }
            let saved = open(&encode_like(&bytes, next.text()));
            prop_assert_eq!(json!(saved.map()), json!(next.map()));
            drafts.push(next);
        }
        let mut draft = drafts[drafts.len() - 1].clone();
        for earlier in drafts.iter().rev() {
            draft = draft.with_text(earlier.text().clone()).unwrap();
            prop_assert_eq!(json!(draft.map()), json!(earlier.map()));
        }
        prop_assert_eq!(encode_like(&bytes, draft.text()), bytes);
    }
}
