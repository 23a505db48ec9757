//! Lives, hearsay, appeals, offers and accusations.

use super::*;
use crate::game::campaign::Campaign;
use crate::rules::Regard;
use crate::turn::Refusal;
use crate::world::{Clue, Outcome, Status, Word};
use std::collections::BTreeSet;

/// A row between two walls, which is open to the street at its east end.
fn row(row: &str) -> Stage {
    let wall = "#".repeat(row.len() + 1);
    Scene::stage(&format!("{wall},, #{row},, {wall},,")).mission("").rules(HOLD_OUT)
}

fn log(scene: &Scene) -> String {
    scene.game.view().log().collect::<Vec<_>>().join(" ")
}

#[test]
fn no_two_in_a_mission_share_any_part_of_a_life_and_no_two_in_a_crowd_a_whole_one() {
    let game = Campaign::at_block(3, &Rules::standard(), 5).begin();
    let lives = &game.world.story.lives;
    let parts = Vec::from_iter(game.world.people.npc_ids().flat_map(|id| lives.of(id)));
    assert_eq!(parts.len(), 5 * game.world.people.npc_count());
    assert_eq!(BTreeSet::from_iter(&parts).len(), parts.len());
    assert_eq!(BTreeSet::from_iter((0..700).map(|id| lives.of(PersonId(id)))).len(), 700);
}

#[test]
fn a_map_can_give_someone_a_life_which_nobody_else_is_then_dealt() {
    let scene = row("@ab").set('a', "life", "{ trade = 'cooper', home = 'a {room}' }").start();
    let life = scene.framed('a').life;
    assert_eq!([life[&name!("trade")], life[&name!("home")]], [name!("cooper"), name!("a {room}")]);
    assert!(!scene.game.world.story.lives.decks[&name!("trade")].contains(&name!("cooper")));
    assert!(scene.game.view().enemies[0].life.is_empty(), "the player has learned nothing yet");
}

#[test]
fn what_is_overheard_goes_on_the_card_and_can_be_appealed_to_once() {
    let rules = "[speech.charge]\nsay = ['I have a {kin}!']\n[squads]\ngive_up_turns = 99";
    let stage = row("@....a").set('a', "life", "{ kin = 'old dog' }").fortitude('a', 20);
    let mut scene = stage.rules(rules).start();
    let appeal = Command::Appeal(scene.id('a'));
    assert_eq!(scene.game.check(&appeal), Err(Refusal::NothingKnown));
    scene.wait_until(9, |scene| log(scene).contains("I have an old dog!"));
    assert_eq!(scene.game.view().dossiers[0].notes, ["has an old dog"]);
    let foreseen = scene.game.forecast(&appeal).unwrap().success[0].stance;
    scene.play(appeal.clone());
    assert!(log(&scene).contains("your old dog"), "{}", log(&scene));
    assert_eq!((scene.named('a', "appealed"), scene.stance('a')), (-6, foreseen));
    assert_eq!(scene.game.check(&appeal), Err(Refusal::AlreadyAppealed));
}

#[test]
fn a_side_that_has_heard_too_many_appeals_is_less_moved() {
    let mut scene = row("@....ab")
        .rules("[combat]\nfresh_appeals = 1")
        .fortitude('a', 20)
        .fortitude('b', 20)
        .start();
    for letter in ['a', 'b'] {
        let who = scene.id(letter);
        scene.game.world.story_mut().learned.retain(|&(known, _)| known != who);
        scene.game.world.learn_of(who, name!("want"));
        scene.play(Command::Appeal(who));
    }
    assert_eq!([scene.named('a', "appealed"), scene.named('b', "appealed")], [-7, -5]);
}

#[test]
fn a_prisoner_tells_what_the_foremost_want() {
    let mut scene = row("@a+lb").fortitude('a', 0).start();
    scene.wait(1);
    scene.play(Command::Question(scene.id('a')));
    let known = scene.game.view().dossiers;
    let leader = known.iter().find(|one| one.name == "l").unwrap();
    let want = leader.notes.iter().find(|note| note.starts_with("wants to")).unwrap();
    assert_eq!(leader.pull, Some(6 + leader.notes.len() as u8));
    assert!(log(&scene).contains(&format!("A says that l {want}.")), "{}", log(&scene));
}

#[test]
fn the_docs_example_adds_a_part_of_a_life_and_an_offer() {
    let page = include_str!("../../../docs/rules.md");
    let example = page.split("```").find(|block| block.contains("[lives.vice]")).unwrap();
    let stage = row("@....a").rules(example.trim_start_matches("toml")).set('a', "wounded", true);
    let mut scene = stage.fortitude('a', 20).start();
    assert!(scene.game.rules.warnings().is_empty() && scene.framed('a').life.len() == 6);
    scene.play(Command::Offer(scene.id('a')));
    assert!(log(&scene).contains("find a doctor") && scene.who('a').body.released);
}

#[test]
fn a_life_or_an_offer_that_names_nothing_is_an_error_with_the_valid_names() {
    for (rules, words) in [
        ("[lives.vice]\nnote = 'x'\npull = 1\nappeal = ['x']", "`words.vice`"),
        ("[lives.kin]\nappeal = ['{kim}']", "did you mean `kin`"),
        ("[offers.pardon]\nwhen = ['hates_leder']", "did you mean `hates_leader`"),
        ("[speech.meal]\nsay = ['{friend.hom}']", "did you mean `home`"),
        ("[abilities.jam.hunt]\nuntil = []", "at least one fact"),
    ] {
        let problem = Rules::from_toml(rules).unwrap_err();
        assert!(problem.message.contains(words) && problem.line > 0, "{problem}");
    }
}

#[test]
fn people_answer_each_other() {
    let mut scene = Scene::stage("####### #@#ab.# #######").calm().start();
    let said = |scene: &Scene, wanted: &str| {
        scene.happened(|event| matches!(event, Event::Speech { rule, .. } if rule == wanted))
    };
    scene.wait_until(200, |scene| said(scene, "gossip"));
    scene.wait_until(1, |scene| said(scene, "confide_in_turn"));
}

/// `b` sees `a` strike `d`. `c` is round the corner, and sees only `b`.
#[test]
fn a_deed_that_one_sees_and_tells_another_sets_the_second_against_the_doer() {
    let answers = |witness: char| {
        let drawing = format!("######### #@#ad..{witness}# #######.# #######c# #########");
        let stage = Scene::stage(&drawing);
        let stage = "abcd".chars().fold(stage, |stage, one| stage.set(one, "sentry", true));
        let mut scene = stage.calm().start();
        let [a, d] = ['a', 'd'].map(|letter| crate::mind::Actor::Person(scene.id(letter)));
        let Game { rules, world, events, .. } = &mut scene.game;
        crate::turn::deeds::do_deed(rules, world, events, a, d, name!("strike"));
        assert!(scene.who('c').mind.memories.all().is_empty());
        scene.wait(1);
        let memory = scene.framed('c').mind.memories.pop();
        scene.wait(1);
        (memory.and_then(|memory| memory.told_by), scene.is_doing('c', "answer"))
    };
    assert_eq!(answers('b'), (Some("b".to_owned()), true));
    assert_eq!(answers('.'), (None, false));
}

fn wanted_man() -> Scene {
    let arrest = "[[objectives]]\ndo = 'arrest'\nwho = 'a'\nclock = 0";
    let mut scene = row("b+@a..").mission(arrest).fortitude('a', 17).fortitude('b', 20).start();
    scene.play(Command::Offer(scene.id('a')));
    assert!(scene.game.view().enemies[0].promised && scene.named('a', "offered") == -6);
    scene
}

#[test]
fn a_promise_can_be_kept_at_the_cost_of_an_objective() {
    let mut scene = wanted_man();
    scene.wait_until(12, |scene| scene.game.outcome().is_some());
    assert!(log(&scene).contains("You have kept your word to a."), "{}", log(&scene));
    assert_eq!(scene.game.outcome(), Some(Outcome::Failed));
    assert_eq!(scene.game.world.story.promises[0].word, Word::Kept);
}

#[test]
fn a_broken_promise_wins_the_arrest_and_is_held_against_you_in_the_next_mission() {
    let mut scene = wanted_man();
    let beside = scene.at('a').step(Dir::West);
    scene.game.world.people.place(PersonId::PLAYER, beside);
    scene.play(Command::TakeDown(scene.id('a')));
    assert!(scene.happened(|event| matches!(event, Event::PromiseBroken { .. })));
    assert_eq!(scene.game.outcome(), Some(Outcome::Cleared));
    let mut campaign = Campaign::new(1, &Rules::standard(), false);
    campaign.finish_block(&scene.game);
    let next = campaign.move_on();
    for enemy in next.world.people.npcs().filter(|person| next.world.is_enemy(person)) {
        assert_eq!(enemy.breakdown().value(Factor::named(name!("betrayed"))), 3);
        assert!(crate::turn::story::offers::open_to(&next.rules, &next.world, enemy).is_none());
    }
}

#[test]
fn nobody_takes_an_offer_at_fight_or_under_the_leaders_eye() {
    for stage in [row("@....a").fortitude('a', 20), row("@....al").fortitude('a', 10)] {
        let scene = stage.start();
        assert_eq!(scene.game.check(&Command::Offer(scene.id('a'))), Err(Refusal::NoOffer));
    }
}

#[test]
fn an_offer_buys_a_hostage_even_from_a_zealot() {
    let stage = row("@....ha..").mission("[[objectives]]\ndo = 'rescue'");
    let mut scene = stage.set('a', "kind", "'zealot'").fortitude('a', 13).start();
    scene.wait(1);
    // It takes some talking first.
    (0..2).for_each(|_| scene.play(Command::DemandOf(scene.id('a'))));
    scene.play(Command::Offer(scene.id('a')));
    assert!(scene.who('h').body.released && scene.who('a').body.released);
    assert_eq!(scene.game.outcome(), Some(Outcome::Cleared));
}

#[test]
fn a_prisoner_who_hates_the_leader_changes_sides_and_is_then_their_foe() {
    let stage = row("@a+...l").fortitude('a', 3).fortitude('l', 20);
    let mut loyal = stage.clone().start();
    loyal.wait(1);
    assert_eq!(loyal.game.check(&Command::Offer(loyal.id('a'))), Err(Refusal::NoOffer));
    let mut scene = stage.set('a', "bond", "'rivals'").set('l', "bond", "'rivals'").start();
    scene.wait(1);
    scene.play(Command::Offer(scene.id('a')));
    assert_eq!((scene.framed('a').regard, scene.who('a').body.armed), (Regard::Friend, true));
    scene.game.world.terrain.set_door(Pos::new(3, 1), true);
    scene.wait_until(4, |scene| scene.who('a').mind.awareness.sees(scene.id('l')));
}

fn haunted() -> Scene {
    let stage = row("@?...la.b+G").set('G', "is", "'ghost'").set('G', "tied_to", "'l'");
    let stage = stage.set('G', "asleep", true).set('l', "kind", "'zealot'");
    let mut scene = stage.fortitude('l', 18).start();
    assert_eq!(scene.game.check(&Command::Accuse(scene.id('l'))), Err(Refusal::NoNameToUse));
    scene.play(Command::Move(Dir::East));
    scene
}

#[test]
fn the_one_whom_a_ghost_is_tied_to_cannot_be_deaf_to_its_name() {
    let mut scene = haunted();
    scene.play(Command::Accuse(scene.id('l')));
    assert_eq!([scene.named('l', "accused"), scene.named('a', "accused")], [-12, -4]);
    let leader = crate::mind::Actor::Person(scene.id('l'));
    assert!(scene.who('a').mind.memories.grudge_against(leader, scene.game.turn()) > 0);
    assert_eq!(scene.game.check(&Command::Accuse(scene.id('l'))), Err(Refusal::NoNameToUse));
}

#[test]
fn a_wrong_accusation_heartens_them_and_its_forecast_gives_nothing_away() {
    let mut scene = haunted();
    let accuse = Command::Accuse(scene.id('a'));
    let foreseen = scene.game.forecast(&accuse).unwrap().success;
    let own = foreseen.iter().find(|one| one.id == scene.id('a')).unwrap();
    assert_eq!(own.breakdown.value(Factor::named(name!("accused"))), -12);
    scene.play(accuse);
    assert_eq!([scene.named('a', "accused"), scene.named('a', "defied")], [0, 4]);
    assert!(scene.game.view().is_hunted());
}

#[test]
fn a_scrap_and_a_life_that_fits_it_say_who() {
    let mut scene = haunted();
    assert!(scene.game.view().cases[0].tied_to.is_none());
    let leader = scene.id('l');
    let world = &mut scene.game.world;
    let (part, _) = world.trail_of(world.ghosts.iter().next().unwrap()).unwrap();
    world.learn_of(leader, part);
    assert_eq!(scene.game.view().cases[0].tied_to, Some((leader, "l".to_owned())));
    assert_eq!(scene.game.check(&Command::Accuse(scene.id('a'))), Err(Refusal::NotTheOne));
}

#[test]
fn calling_the_ghost_in_front_of_them_accuses_them_too() {
    let mut scene = haunted();
    let ghost = scene.game.world.ghosts.iter().next().unwrap();
    assert!(ghost.case.knows(Clue::Life));
    let kind = scene.game.world.lore.name_at(ghost.kind).to_owned();
    scene.play(Command::Call(ghost.id, kind, Pos::new(4, 1)));
    assert_eq!(scene.named('l', "accused"), -12);
}

#[test]
fn whoever_comes_back_has_the_same_life_and_nothing_is_heard_twice_in_a_campaign() {
    let mut campaign = Campaign::new(2, &Rules::standard(), false);
    let mut lives = BTreeMap::new();
    let mut heard = BTreeSet::new();
    let mut met_again = 0;
    while campaign.outcome.is_none() {
        let mut game = campaign.move_on();
        let mut bot = Bot::new(BotKind::Tactician);
        for person in game.frame().people().filter(|one| one.status == Status::Active) {
            if let Some(earlier) = lives.insert(person.name.clone(), person.life.clone()) {
                assert_eq!(earlier, person.life, "{}", person.name);
                met_again += 1;
            }
        }
        while game.command(&bot.choose(&Seat::at(&game))).is_ok() {
            for noticed in game.events.noticed() {
                if let Event::Speech { text, .. } = &noticed.event {
                    assert!(heard.insert(text.clone()), "{text}");
                }
            }
        }
        campaign.finish_block(&game);
    }
    assert!(met_again > 0 && heard.len() > 50, "{met_again} {}", heard.len());
}
