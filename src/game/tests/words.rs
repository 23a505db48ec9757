//! Whatever the game says is English, and true.

use super::*;
use crate::mind::speech::{Chatter, Speaker};
use crate::rules::{Fact, Slot, Subject};
use crate::text::grammar::slip_in;
use rand::SeedableRng;

/// Someone of whom everything is true, so that any line can be spoken.
struct Anyone(Option<Factor>);

impl Subject for Anyone {
    fn holds(&self, _: Fact) -> bool {
        true
    }

    fn condition(&self, _: crate::rules::Condition) -> bool {
        true
    }

    fn measure(&self, _: crate::rules::Measure) -> i32 {
        1
    }

    fn turns_since(&self, _: crate::rules::Mark) -> Option<u32> {
        Some(0)
    }
}

impl Speaker for Anyone {
    fn subject(&self) -> &impl Subject {
        self
    }

    fn fill(&self, slot: Slot) -> Option<String> {
        // A plural room shows up any verb that does not agree with it.
        Some(match slot {
            Slot::Room => "the vats".to_owned(),
            other => format!("{other:?}").replace("Me", "Ada"),
        })
    }

    fn is_of_life(&self, _: &str) -> bool {
        false
    }

    fn detail(&self, _: Slot, _: &str) -> Option<crate::mind::speech::Detail> {
        None
    }

    fn worst_fear(&self) -> Option<Factor> {
        self.0
    }
}

/// Every way to fill a template's lists, as one-word lists for it to be spoken with.
fn choices(rules: &Rules, template: &str) -> Vec<BTreeMap<String, Vec<String>>> {
    let names = template.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0));
    let kin = BTreeMap::from([("kin".to_owned(), rules.words["kin"].clone())]);
    names.fold(vec![kin], |so_far, name| {
        let is_drawn_on = |list: &str| list == name || name == "fear" && list.starts_with("fear_");
        let lists = rules.words.iter().filter(|(list, _)| is_drawn_on(list));
        let words: Vec<&String> = lists.flat_map(|(_, words)| words).collect();
        let key = if name == "fear" { "fear_allies" } else { name };
        let with = |chosen: &BTreeMap<String, Vec<String>>, word: &String| {
            chosen.clone().into_iter().chain([(key.to_owned(), vec![word.clone()])]).collect()
        };
        match words.is_empty() {
            true => so_far,
            false => so_far
                .iter()
                .flat_map(|chosen| words.iter().map(|word| with(chosen, word)))
                .collect(),
        }
    })
}

#[test]
fn every_expansion_of_every_line_of_speech_has_its_articles_and_agrees() {
    let rules = Rules::standard();
    let mut checked = 0;
    for template in rules.speech.values().flat_map(|rule| &rule.say) {
        // Anyone's life is drawn from the same lists.
        let template = &Slot::PEOPLE.iter().fold(template.clone(), |template, whose| {
            template.replace(&format!("{{{}.", whose.as_ref()), "{")
        });
        for words in choices(&rules, template) {
            let dice = &mut crate::turn::Dice::seed_from_u64(1);
            let line = crate::mind::speech::expanded(
                template,
                &words,
                &Anyone(Some(Factor::Allies)),
                dice,
            );
            let line = line.unwrap_or_else(|| panic!("{template} cannot be spoken"));
            assert_eq!(slip_in(&line), None, "{line}");
            checked += 1;
        }
    }
    assert!(checked > 900, "{checked}");
}

#[test]
fn no_line_of_a_whole_game_has_a_slip() {
    for (map, seed) in [("tannery", 1), ("tannery", 2), ("chapel", 1), ("manor", 1), ("ten", 1)] {
        let mut game = bundled(map, seed);
        let mut bot = Bot::new(BotKind::Tactician);
        while game.turn() < 400 && game.command(&bot.choose(&Seat::at(&game))).is_ok() {
            game.view().log().for_each(|line| assert_eq!(slip_in(line), None, "{line}"));
        }
    }
}

fn log(scene: &Scene) -> String {
    scene.game.view().log().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_fall_always_gives_its_reason_even_if_that_is_something_lost() {
    let mut scene = Scene::stage("########## #l'@...ab# ##########").start();
    scene.play(Command::Close(Dir::West));
    assert!(log(&scene).contains("A postures (16: lost sight of the leader)."), "{}", log(&scene));
}

#[test]
fn nobody_rallies_on_first_being_alerted() {
    let mut scene =
        Scene::stage("########### #@......a+b# ###########").calm().fortitude('a', 16).start();
    scene.game.world.terrain.set_door(Pos::new(9, 1), true);
    scene.play(Command::Taunt(scene.id('a')));
    assert!(log(&scene).contains("A is alerted, and fights"), "{}", log(&scene));
}

#[test]
fn whoever_is_named_in_a_turn_stays_named_though_a_door_then_shuts() {
    let mut scene = Scene::stage("######## #@.'..a# ########")
        .fortitude('a', 20)
        .rules("[weapons.rifle]\naccuracy = 255")
        .start();
    scene.wait(2);
    scene.game.world.terrain.set_door(Pos::new(3, 1), false);
    assert!(log(&scene).contains("A hits you"), "{}", log(&scene));
}

#[test]
fn only_someone_who_has_fired_speaks_of_missing_and_only_a_runner_of_leaving() {
    let scene = Scene::stage("########## #@#.a...b# ##########").fortitude('b', 5).start();
    let rules = &scene.game.rules;
    let world = &scene.game.world;
    for (who, cue, rule) in [
        ('a', rules.cue(Name::new("fire_high")).unwrap(), "second_warning"),
        ('b', crate::rules::Occasion::Flee.into(), "bolt"),
    ] {
        let speaker = crate::turn::speak::Speaking::of(rules, world, scene.who(who), None);
        let dice = &mut crate::turn::Dice::seed_from_u64(1);
        let said = (0..50).filter_map(|_| {
            Chatter::default().speak(rules, cue, &speaker, (Pos::default(), 0), dice)
        });
        let said: Vec<&str> = said.map(|said| said.rule).collect();
        assert!(!said.is_empty() && !said.contains(&rule));
    }
}

#[test]
fn a_room_has_a_name_that_can_be_said_with_or_without_a_label() {
    let drawing = "###################\n#@..+dining..+...e#\n###################";
    let map = Map::from_bytes(drawing.as_bytes()).unwrap();
    let names = [1, 7, 16].map(|x| map.place_name(Pos::new(x, 1)));
    assert_eq!(names, ["the west room", "the dining room", "the east room"]);
}
