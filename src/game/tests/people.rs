//! Kinds, traits and bonds, and the life that people lead when left alone.

use super::*;
use crate::mind::needs::Need;
use crate::turn::EventKind;
use crate::world::Status;

impl Stage {
    fn kind(self, letter: char, kind: &str) -> Self {
        self.set(letter, "kind", format!("'{kind}'"))
    }

    fn bond(self, letter: char, bond: &str) -> Self {
        self.set(letter, "bond", format!("'{bond}'"))
    }
}

fn saw(scene: &Scene, kind: EventKind) -> bool {
    scene.happened(|event| kind == event.into())
}

#[test]
fn a_zealot_is_deaf_to_demands_and_a_veteran_to_flashes() {
    let mut scene =
        Scene::stage("####### #@..ab# #######").kind('a', "zealot").kind('b', "veteran").start();
    for (letter, felt) in [('a', 0), ('b', -8)] {
        scene.play(Command::DemandOf(scene.id(letter)));
        assert_eq!(scene.line(letter, Factor::Challenged) + scene.named(letter, "gunpoint"), felt);
    }
    scene.play(Command::Flashbang(scene.at('a')));
    assert_eq!(['a', 'b'].map(|who| scene.who(who).is(Timer::Blind)), [true, false]);
}

#[test]
fn a_marksman_aims_for_two_turns_and_backs_away_from_someone_close() {
    let marksman = |drawing| Scene::stage(drawing).kind('a', "marksman").fortitude('a', 18).start();
    let mut scene = marksman("########### #@.......a# ###########");
    let actions = [(); 3].map(|()| {
        scene.wait(1);
        scene.who('a').mind.action.unwrap().as_str()
    });
    assert_eq!(actions, ["aim", "aim", "fire"]);
    let mut scene = marksman("########### #@..a.....# ###########");
    scene.wait(1);
    assert!(scene.is_doing('a', "fall_back") && scene.at('a').x == 5);
}

#[test]
fn a_medic_mends_any_number_of_wounds_and_steadies_the_shaken() {
    let mut scene = Scene::stage("############ #@#a..b...c# ############")
        .kind('a', "medic")
        .set('b', "wounded", true)
        .set('c', "wounded", true)
        .start();
    scene.wait_until(15, |scene| !scene.who('b').body.wounded && !scene.who('c').body.wounded);
    scene.who_mut('c').mind.timers.set(Timer::Pinned, 20);
    scene.who_mut('c').body.gun = Default::default();
    scene.wait_until(15, |scene| scene.named('c', "steadied") == 3);
}

#[test]
fn a_lookout_runs_to_rouse_the_next_building() {
    let mut scene = Scene::stage(
        ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
         ,#########,,,,,,,,,,,,,,,,,,,,
         ,#@....a.+,,,,,,,,,,,,,######,
         ,#########,,,,,,,,,,,,,+...b#,
         ,,,,,,,,,,,,,,,,,,,,,,,######,",
    )
    .calm()
    .kind('a', "lookout")
    .set('b', "sentry", true)
    .start();
    scene.wait_until(4, |scene| saw(scene, EventKind::RunsToWarn));
    scene.wait_until(25, |scene| scene.who('b').is_aware());
}

#[test]
fn a_veteran_goes_round_by_another_door() {
    let mut scene = Scene::stage(
        "###########
         #...@+.a..#
         #....#....#
         #....#....#
         #....+....#
         ###########",
    )
    .calm()
    .kind('a', "veteran")
    .fortitude('a', 20)
    .start();
    scene.play(Command::Demand);
    assert!(scene.is_doing('a', "flank"));
    scene.wait_until(9, |scene| scene.who('a').sees_foe());
    assert_eq!(scene.game.world.terrain.moved_doors().collect::<Vec<_>>(), [Pos::new(5, 4)]);
}

#[test]
fn a_taunt_draws_a_hothead_even_from_its_aim() {
    let answers = |quirk: &str| {
        let mut scene = Scene::stage("########## #@......a# ##########")
            .fortitude('a', 20)
            .set('a', "trait", quirk)
            .start();
        scene.play(Command::Taunt(scene.id('a')));
        scene.is_doing('a', "answer")
    };
    assert_eq!([answers("'hothead'"), answers("'glutton'")], [true, false]);
}

#[test]
fn seeing_a_bond_taken_saps_nerve_and_seeing_them_killed_stiffens_it() {
    let mut scene = Scene::stage("########## #@a.....b# ##########")
        .fortitude('a', 0)
        .fortitude('b', 20)
        .bond('b', "a")
        .start();
    scene.wait(1);
    let named = |scene: &Scene, why: &str| {
        scene.framed('b').morale.lines.iter().find(|line| line.why == why).map(|line| line.value)
    };
    assert_eq!(named(&scene, "sees a at your mercy"), Some(-5));
    scene.play(Command::KillPrisoner(scene.id('a')));
    assert_eq!((scene.named('b', "bond"), named(&scene, "saw a killed")), (0, Some(4)));
    assert!(
        scene
            .framed('b')
            .mind
            .memories
            .iter()
            .any(|memory| memory.deed == "kill" && memory.who == "you")
    );
}

#[test]
fn a_bond_with_nobody_is_an_error_at_its_line() {
    for (bond, says) in [("Adda", "rivals and Ada"), ("rivals", "one more")] {
        let text = format!(
            "#@ab#\n[legend]\na = {{ is = 'enemy', name = 'Ada' }}\nb = {{ is = 'enemy', bond = '{bond}' }}"
        );
        let problem = Map::from_bytes(text.as_bytes()).unwrap_err();
        assert!(problem.line == 4 && problem.message.contains(says), "{problem}");
    }
}

#[test]
fn rivals_quarrel_and_one_goes_off_alone() {
    let mut scene =
        Scene::stage("################## #@#a...b.+.......# #.#......#.......# ##################")
            .calm()
            .bond('a', "rivals")
            .bond('b', "rivals")
            .start();
    scene.wait_until(100, |scene| saw(scene, EventKind::Deed));
    scene.wait_until(20, |scene| {
        "ab".chars().any(|who| scene.is_doing(who, "sulk") && scene.at(who).x > 9)
    });
}

#[test]
fn talk_carries_through_a_door_but_not_a_wall_and_goes_on_the_card() {
    let listen = |between: char| {
        let mut scene = Scene::stage(&format!("######## #@{between}.ab.# ########"))
            .calm()
            .bond('a', "sweethearts")
            .bond('b', "sweethearts")
            .rules("[utility.quarrel]\nbase = -999\n[utility.patrol]\nbase = -999")
            .start();
        scene.wait(300);
        scene.game.world.people.place(PersonId::PLAYER, Pos::new(3, 1));
        scene.game.world.people.place(scene.id('a'), Pos::new(4, 1));
        scene.game.view().enemies[0].overheard.clone()
    };
    assert!(listen('+').iter().any(|note| note.starts_with("B's sweetheart")));
    assert_eq!(listen('#'), [""; 0]);
}

#[test]
fn someone_who_says_when_they_will_eat_goes_then() {
    let mut scene = Scene::stage("############ #@+ab.....%# ############")
        .calm()
        .set('b', "sentry", true)
        .rules("[utility]\nquarrel.base = -999\npatrol.base = -999")
        .start();
    *scene.who_mut('a').mind.needs.get_mut(Name::new("hunger")).unwrap() = Need::new(0, 400);
    let note = |scene: &Scene| {
        scene
            .game
            .knowledge
            .notes_on(scene.id('a'))
            .find(|note| note.contains("to eat"))
            .map(str::to_owned)
    };
    scene.wait_until(280, |scene| note(scene).is_some());
    let due: u32 =
        note(&scene).unwrap().trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
    assert!(scene.wait_until(400, |scene| scene.is_doing('a', "eat")).abs_diff(due) <= 12);
}

fn zealot_and_deserter() -> Scene {
    let stage = Scene::stage(
        "##############
         #@.........=a#
         #..........b.#
         #..........=c#
         ##############",
    );
    stage
        .kind('a', "zealot")
        .fortitude('a', 20)
        .fortitude('b', 7)
        .fortitude('c', 12)
        .rules("[factors.cornered]\nenabled = false")
        .start()
}

#[test]
fn a_zealot_warns_a_deserter_for_three_turns_then_shoots_and_never_again() {
    let mut scene = zealot_and_deserter();
    let warned = scene.wait_until(3, |scene| saw(scene, EventKind::Warned));
    assert_eq!(scene.wait_until(5, |scene| saw(scene, EventKind::DeserterShot)), warned + 3);
    scene.wait(1);
    assert_eq!(scene.line('c', Factor::Example), 3);
    for _ in 0..60 {
        assert!(scene.game.command(&Command::Wait).is_err() || !saw(&scene, EventKind::Warned));
    }
}

#[test]
fn a_deserter_who_is_saved_gives_up_and_talks() {
    let mut scene = zealot_and_deserter();
    scene.wait_until(3, |scene| saw(scene, EventKind::Warned));
    scene.play(Command::Suppress(scene.at('a')));
    assert!(saw(&scene, EventKind::Rescued));
    scene.wait(1);
    assert!(scene.who('b').body.hands_up && saw(&scene, EventKind::Questioned));
    assert_eq!(scene.who('b').body.status, Status::Active);
}

#[test]
fn coming_upon_a_captive_raises_the_alarm_once() {
    let mut scene = Scene::stage("############ #@a.+.b..+c# ############").calm().start();
    scene.play(Command::TakeDown(scene.id('a')));
    scene.game.world.people.place(PersonId::PLAYER, Pos::new(10, 1));
    let c = scene.id('c');
    scene.game.world.people[c].retire(Status::Escaped);
    scene.game.world.terrain.set_door(Pos::new(4, 1), true);
    scene.wait(1);
    assert!(saw(&scene, EventKind::Found));
    assert_eq!(scene.framed('b').mind.belief.unwrap().at, scene.at('a'));
}
