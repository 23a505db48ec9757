//! What the screen says follows the keys, glyphs and rules in force, and gives true reasons.

use super::*;
use crate::text::Name;
use crate::turn::{Command, Refusal};

#[test]
fn a_maps_advice_names_the_keys_and_glyphs_in_force() {
    let map = "#########\n#@(hall)#\n#......e#\n#########\n[hints]\nhall = 'Press {switch} at {glyph:lamp} {or}.'";
    let keys = "[keys]\nswitch = 'F2'";
    let settings =
        Settings::from_bytes(keys.as_bytes(), |keys| Keymap::new(keys).map(drop)).unwrap();
    Rig::with(settings, from_text(map))
        .resize(120, 40)
        .keys(".")
        .assert_shows("Press F2 at ☼ {or}.");
}

#[test]
fn a_dead_lamp_and_a_zealot_are_described_as_the_perks_have_them() {
    let stage = Stage::stage("####### #@O.#a# #######").night().calm();
    for (stage, words) in
        [(stage.clone(), "come to mend it"), (stage.perk("saboteur"), "it stays out")]
    {
        Rig::playing(stage.start().game).resize(120, 40).keys("z x l").assert_shows(words);
    }
    let about = |rules: &Rules| rules.about_kind(&rules.kinds[&Name::new("zealot")]);
    assert!(about(&Rules::standard()).contains("told to yield"));
    assert!(
        !about(&Rules::standard().with_perk(Name::new("confessor")).unwrap())
            .contains("told to yield")
    );
}

#[test]
fn a_kit_with_no_smoke_is_not_offered_a_perk_for_it() {
    let offers_tear_gas = |kit: &str| {
        let rules = Rules::from_toml("[kits.bare]\nabout = 'No smoke.'\nset.player.smoke = 0");
        let rules = rules.unwrap().with_kit(Name::new(kit)).unwrap();
        rules.perks_to_offer(true).iter().any(|(perk, _)| *perk == Name::new("tear_gas"))
    };
    assert_eq!(["bare", "breacher"].map(offers_tear_gas), [false, true]);
}

#[test]
fn a_called_ghost_that_would_jam_your_gun_says_so() {
    let map = Map::from_bytes(b"#########\n#@...e..#\n#########").unwrap();
    let rules = Rules::standard().with_kit(Name::new("medium")).unwrap();
    let mut games = (0..99).map(|seed| Setup::new(&map, &rules, seed).start());
    let jams = |game: &Game| {
        let familiar = game.world.ghosts.familiars().next().unwrap();
        familiar.ability(&game.world.lore).as_str() == "jam"
    };
    let mut rig = Rig::playing(games.find(jams).unwrap());
    rig.keys("V").assert_shows("your own gun jams");
    assert!(rig.keys("V").game().view().events.contains(&crate::turn::Event::Jammed));
}

#[test]
fn a_letter_of_another_alphabet_gets_a_hint_about_the_layout() {
    let mut rig = Rig::playing(bundled("ten", 4));
    for letter in ["ф", "λ", "ש"] {
        rig.keys(letter).assert_shows("keyboard layout");
    }
    assert!(!rig.keys("Tab").text().contains("keyboard layout"));
}

#[test]
fn someone_who_was_taken_down_cannot_be_released_and_the_refusal_says_why() {
    let mut scene =
        Stage::stage("######## #@a..+b# ########").calm().set('a', "asleep", true).start();
    scene.play(Command::TakeDown(scene.id('a')));
    assert_eq!(scene.game.check(&Command::Release(scene.id('a'))), Err(Refusal::AlreadyTaken));
}

#[test]
fn several_squads_in_one_building_are_one_building_to_clear() {
    let map = "###########\n#@+1.+2.+3#\n###########\n[legend]\n\
        1 = { is = 'enemy', squad = 'one' }\n2 = { is = 'enemy', squad = 'two' }\n3 = { is = 'enemy', squad = 'three' }";
    Rig::playing(from_text(map)).assert_shows("1 building left");
}
