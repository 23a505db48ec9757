//! What one block of a campaign hands on to the next.

use super::*;
use crate::game::campaign::{BLOCKS, Briefing, Campaign, Reward};
use crate::map::Light;
use crate::world::{Outcome, Phase, Status};

/// Ends a block at once, with everyone who is left in it taken alive.
fn clear(campaign: &mut Campaign, game: &mut Game) {
    let enemies = game.world.people.active_npcs().filter(|person| game.world.is_enemy(person));
    for id in Vec::from_iter(enemies.map(|person| person.id)) {
        game.world.people[id].body.status = Status::Captured;
    }
    for objective in &mut game.world.mission_mut().objectives {
        objective.standing = crate::Standing::Won;
    }
    game.world.phase = Phase::Over(Outcome::Cleared);
    campaign.finish_block(game);
}

/// A campaign whose first block was this scene.
fn after(mut scene: Scene) -> Campaign {
    let mut campaign = Campaign::new(1, &Rules::standard(), false);
    clear(&mut campaign, &mut scene.game);
    campaign
}

fn briefed(campaign: &Campaign, heading: &str) -> String {
    let road = &campaign.roads()[0];
    let facts = Briefing::of(road, &road.setup.start()).facts;
    facts.into_iter().find(|fact| fact.0 == heading).unwrap_or_default().1
}

#[test]
fn each_block_brings_a_new_kind_by_one_of_two_different_roads() {
    for seed in 0..6 {
        let mut campaign = Campaign::new(seed, &Rules::standard(), false);
        let mut game = campaign.begin();
        for block in 2..=BLOCKS {
            clear(&mut campaign, &mut game);
            assert_eq!(campaign.offer.len(), 4, "one more, since nobody died");
            campaign.take_perk(0);
            let roads = campaign.roads();
            let lights: Vec<Light> =
                roads.iter().map(|road| road.setup.map.blueprint.light).collect();
            assert!(lights.len() == 2 && lights[0] != lights[1]);
            let road = &roads[(seed as usize + block) % 2];
            let kind = road.brings.unwrap();
            game = campaign.set_out(road);
            assert!(!campaign.kinds_met.contains(&kind), "seed {seed}, block {block}");
            assert!(
                game.world.people.npcs().any(|person| person.profile(&game.rules).kind == kind)
            );
            assert!(
                game.world
                    .people
                    .npcs()
                    .filter(|person| game.world.is_enemy(person))
                    .all(|person| !campaign.names_met.contains(person.name()))
            );
        }
        clear(&mut campaign, &mut game);
        assert_eq!(campaign.outcome, Some(Outcome::Cleared));
        assert!(campaign.epitaph()[0].contains("who commanded the district, was taken alive"));
    }
}

#[test]
fn what_is_not_used_carries_over_and_the_stores_add_a_whole_kit() {
    let rounds_after = |left: u16, reward: Option<Reward>| {
        let mut campaign = Campaign::new(1, &Rules::standard(), false);
        let mut game = bundled("ten", 1);
        game.world.player_mut().body.gun.spare = left - game.world.player().body.gun.loaded;
        game.world.player_mut().body.health.as_mut().unwrap().left = 1;
        campaign.reward = reward;
        clear(&mut campaign, &mut game);
        let world = campaign.set_out(&campaign.roads()[0]).world;
        assert_eq!(world.player_health().left, world.player_health().full);
        world.player().body.gun.rounds()
    };
    assert_eq!([rounds_after(10, None), rounds_after(30, None)], [19, 39]);
    assert_eq!(rounds_after(10, Some(Reward::Stores)), 46);
}

#[test]
fn those_who_got_away_come_back_with_their_name_nerve_memory_and_a_line_for_it() {
    let mut scene = Scene::stage("####### #@abc.# #######").fortitude('a', 0).start();
    scene.play(Command::Release(scene.id('a')));
    scene.who_mut('b').body.wounded = true;
    "abc".chars().for_each(|who| scene.who_mut(who).body.status = Status::Escaped);
    let mut campaign = after(scene);
    assert_eq!(briefed(&campaign, "Back").matches(" you)").count(), 2);
    assert_eq!(Scene { game: campaign.roads()[1].setup.start() }.named('c', "ashamed"), 4);
    let mut scene = Scene { game: campaign.set_out(&campaign.roads()[0]) };
    assert_eq!([scene.named('a', "spared"), scene.named('b', "scarred")], [-5, 7]);
    assert_eq!(scene.who('b').identity.fortitude, 14);
    clear(&mut campaign, &mut scene.game);
    let story = campaign.stories().into_iter().find(|known| known.name() == "a").unwrap().told();
    assert!(
        story.starts_with("a was let go in") && story.contains("was taken alive in"),
        "{story}"
    );
    assert_eq!(briefed(&campaign, "Back"), "c (ran from you)");
}

#[test]
fn someone_who_comes_back_says_so() {
    for (past, rule) in
        [("ran", "ran_before"), ("shot", "shot_before"), ("spared", "spared_before")]
    {
        let stage = Scene::stage("####### #@...a# #######").calm().rules(HOLD_OUT);
        let mut scene = stage.set('a', "past", format!("'{past}'")).start();
        scene.wait_until(6, |scene| {
            scene
                .happened(|event| matches!(event, Event::Speech { rule: said, .. } if said == rule))
        });
    }
}

#[test]
fn a_murdered_prisoner_follows_from_block_to_block_and_so_does_the_news() {
    let mut scene = Scene::stage("###### #@a+b# ######").fortitude('a', 0).start();
    scene.play(Command::KillPrisoner(scene.id('a')));
    let mut campaign = after(scene);
    for _ in 0..2 {
        assert_eq!(briefed(&campaign, "Back"), "a (murdered by you)");
        let mut game = campaign.move_on();
        let ghost = game.world.ghosts.iter().find(|ghost| ghost.life.name == "a").unwrap();
        assert_eq!(ghost.grudge, Some(crate::mind::Actor::PLAYER));
        let first = game.world.people.npcs().find(|one| game.world.is_enemy(one)).unwrap();
        assert_eq!(first.breakdown().value(Factor::Reputation), 3);
        clear(&mut campaign, &mut game);
    }
    assert!(campaign.stories()[0].told().ends_with("follows you still."));
}

#[test]
fn the_commanders_sum_is_made_of_the_run_so_far() {
    let mut campaign = Campaign::at_block(1, &Rules::standard(), BLOCKS);
    campaign.record =
        crate::map::Record { taken: 30, killed: 8, escaped: 6, laid: 1, failed: 0, broken: 0 };
    let words = briefed(&campaign, "In charge");
    for line in ["gave up (-5)", "answer for (+2)", "tricks (+3)", "obey you (-1)"] {
        assert!(words.contains(line), "{words}");
    }
}

#[test]
fn nobody_hands_a_thug_rounds() {
    let stage = Scene::stage("####### #@+.ab# #######").calm().set('b', "ammo", 30);
    let rounds =
        [stage.clone().set('a', "ammo", 0), stage.set('a', "kind", "'thug'")].map(|stage| {
            let mut scene = stage.start();
            scene.wait(20);
            scene.who('a').body.gun.rounds()
        });
    assert!(rounds[0] > 0 && rounds[1] == 0, "{rounds:?}");
}

#[test]
fn a_thug_runs_up_to_strike_unless_it_is_pinned() {
    let stage = Scene::stage("######### #@.....a# #########").fortitude('a', 20);
    let stage = stage.set('a', "kind", "'thug'");
    let mut scene = stage.clone().start();
    scene.wait_until(8, |scene| scene.is_doing('a', "strike"));
    let mut scene = stage.start();
    scene.play(Command::Suppress(scene.at('a')));
    scene.wait(3);
    assert_eq!(scene.at('a'), Pos::new(7, 1));
}

/// What `check --strict` asks, and that everyone can be got at.
fn assert_sound(seed: u64) {
    for block in 1..=BLOCKS {
        for road in Campaign::at_block(seed, &Rules::standard(), block).roads() {
            let map = &road.setup.map;
            let place = format!("seed {seed}, block {block}");
            assert_eq!((map.warnings(), road.setup.validate()), (&[][..], Ok(())), "{place}");
            let is_cut_off = |(pos, tile): (Pos, crate::grid::Tile)| {
                tile.is_walkable() && !map.is_reachable(pos)
            };
            assert!(
                !map.tiles().iter().any(is_cut_off) && !map.blueprint.origin.cannot_be_won,
                "{place}"
            );
            let game = road.setup.start();
            let people = game.world.people.npcs().filter(|person| game.world.is_enemy(person));
            let count = people.count() + map.latecomers().count();
            assert!((8..=14).contains(&count), "{place}: {count} people");
            assert!((1..=2).contains(&map.layout().buildings().len()), "{place}");
            assert!((2..=3).contains(&map.ways_in().len()), "{place}");
            let is_open = |objective: &crate::ObjectiveFrame| objective.is_open();
            let objectives = game.view().objectives;
            assert!(objectives.len() == 2 && objectives.iter().all(is_open), "{place}");
        }
    }
}

#[test]
#[ignore = "it takes a minute"]
fn so_does_every_block_of_a_thousand_seeds() {
    std::thread::scope(|scope| {
        scope.spawn(|| (0..500).for_each(assert_sound));
        (500..1000).for_each(assert_sound);
    });
}

#[test]
fn every_block_passes_a_strict_check_and_can_be_won() {
    (20..60).for_each(assert_sound);
}
