//! A partner: orders, rescue, and what goes on from one mission to the next.

use super::*;
use crate::game::campaign::{Campaign, Whereabouts};
use crate::turn::Refusal;
use crate::world::{Outcome, Phase, Status};

fn hall() -> Stage {
    Scene::stage("############### #p@.........+a# #...........### ###############")
        .mission("")
        .calm()
}

#[test]
fn a_partner_follows_holds_and_goes_where_it_is_told() {
    let mut scene = hall().start();
    let walk = |scene: &mut Scene| (0..4).for_each(|_| scene.play(Command::Move(Dir::East)));
    let post = scene.at('p');
    scene.play(Command::Direct(post));
    walk(&mut scene);
    assert_eq!(scene.at('p'), post);
    scene.play(Command::Direct(Pos::new(3, 2)));
    scene.wait(2);
    assert_eq!(scene.at('p'), Pos::new(3, 2));
    scene.play(Command::Direct(scene.game.world.player().pos()));
    walk(&mut scene);
    assert!(scene.at('p').steps_to(scene.game.world.player().pos()) <= 3);
}

#[test]
fn nobody_takes_an_order_who_is_not_there_or_is_running() {
    let alone = Scene::new("##### #@.a# #####");
    let mut scared = Scene::stage("####### #p@..a# #######").mission("").fortitude('p', 0).start();
    scared.wait(1);
    for scene in [alone, scared] {
        assert_eq!(scene.game.check(&Command::Direct(Pos::new(3, 1))), Err(Refusal::NoPartner));
    }
}

#[test]
fn a_partner_who_was_cuffed_is_freed_by_walking_in() {
    let mut scene = hall().start();
    scene.who_mut('p').retire(Status::Captured);
    scene.play(Command::Move(Dir::West));
    scene.wait(2);
    assert!(scene.who('p').is_standing() && scene.who('p').body.armed);
}

#[test]
fn a_vest_stops_bullets_until_it_is_spent() {
    let stage = Scene::stage("####### #@.^.a# #######").set('^', "is", "'vest'");
    let mut scene = stage.fortitude('a', 20).set('a', "ammo", 40).start();
    (0..2).for_each(|_| scene.play(Command::Move(Dir::East)));
    let health = |scene: &Scene| scene.game.world.player_health().left;
    let before = health(&scene);
    let mut stopped = 0;
    while scene.game.world.player().body.vest > 0 {
        scene
            .wait_until(40, |scene| scene.happened(|event| matches!(event, Event::VestHit { .. })));
        stopped += 1;
    }
    assert!(stopped > 0 && health(&scene) == before);
    scene.wait_until(40, |scene| health(scene) < before);
}

#[test]
fn a_partner_does_not_shoot_the_one_who_is_to_be_arrested() {
    let aims = ["", "[[objectives]]\ndo = 'arrest'\nwho = 'a'\nclock = 0"].map(|mission| {
        let stage = Scene::stage("######## #@p...a# ########").mission(mission).rules(HOLD_OUT);
        let mut scene = stage.set('a', "kind", "'zealot'").fortitude('p', 20).start();
        (0..4).any(|_| {
            scene.wait(1);
            scene.is_doing('p', "aim")
        })
    });
    assert_eq!(aims, [true, false]);
}

#[test]
fn a_partner_does_not_start_the_fight() {
    let stage = Scene::stage("######## #@p...a# ########").mission("").set('a', "asleep", true);
    let mut scene = stage.calm().fortitude('p', 20).start();
    scene.wait(6);
    assert!(!scene.who('a').mind.alert && !scene.who('a').body.wounded);
}

/// The first mission of a campaign, ended as something has left it.
fn after(outcome: Outcome, change: impl Fn(&mut Person)) -> Campaign {
    let mut campaign = Campaign::new(1, &Rules::standard(), false);
    let mut game = campaign.begin();
    let partner = game.world.partners().next().unwrap().id;
    change(&mut game.world.people[partner]);
    game.world.phase = Phase::Over(outcome);
    campaign.finish_block(&game);
    campaign
}

fn partners_in_the_next(campaign: &mut Campaign) -> Vec<i16> {
    campaign.move_on().world.partners().map(|partner| partner.identity.fortitude).collect()
}

#[test]
fn drill_raises_the_starting_fortitude_and_the_dead_stay_dead() {
    assert_eq!(partners_in_the_next(&mut after(Outcome::Cleared, |_| {})), [14]);
    let mut deserted = after(Outcome::Cleared, |partner| partner.retire(Status::Escaped));
    assert_eq!(partners_in_the_next(&mut deserted), [12]);
    let mut bereft = after(Outcome::Cleared, |partner| partner.retire(Status::Dead));
    assert!(partners_in_the_next(&mut bereft).is_empty());
    assert!(bereft.epitaph().iter().any(|line| line.contains("your partner, was killed in")));
}

#[test]
fn a_partner_who_is_left_a_prisoner_is_the_next_missions_hostage() {
    let mut campaign = after(Outcome::Cleared, |partner| partner.retire(Status::Captured));
    let name = campaign.partner.as_ref().unwrap().name().to_owned();
    let mut game = campaign.move_on();
    assert_eq!(game.view().objectives[1].title, format!("free {name}"));
    let held = game.world.mission.objectives[1].people[0];
    game.world.people[held].body.release();
    game.world.phase = Phase::Over(Outcome::Cleared);
    campaign.finish_block(&game);
    assert_eq!(campaign.partner.unwrap().whereabouts, Whereabouts::Beside);
}

#[test]
fn a_partner_never_forgets_seeing_a_prisoner_killed() {
    let mut scene = Scene::stage("####### #p@a+b# #######").mission("").fortitude('a', 0).start();
    scene.play(Command::KillPrisoner(scene.id('a')));
    assert_eq!(scene.named('p', "conscience"), -5);
    let mut campaign = Campaign { partner: None, ..Campaign::new(1, &Rules::standard(), false) };
    scene.game.world.phase = Phase::Over(Outcome::Cleared);
    campaign.finish_block(&scene.game);
    assert_eq!(Scene { game: campaign.move_on() }.named('p', "conscience"), -5);
}

#[test]
fn a_failed_mission_is_not_the_end_but_earns_nothing_and_heartens_the_rest() {
    let mut campaign = after(Outcome::Failed, |_| {});
    assert!(campaign.outcome.is_none() && campaign.offer.is_empty());
    let game = campaign.move_on();
    let enemy = game.world.people.npcs().find(|person| game.world.is_enemy(person)).unwrap();
    assert_eq!(enemy.breakdown().value(Factor::named(Name::new("heartened"))), 1);
}
