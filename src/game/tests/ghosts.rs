//! The ghost's state machine and its abilities.

use super::*;
use crate::ghost::{ExitReason, Tether};
use crate::rules::GhostType;
use crate::turn::edit::Edit;
use std::collections::BTreeSet;

pub const GHOST: GhostId = GhostId(100_000);

const HOUSE: &str = "
    #############
    #..*+...+..*#
    #.G.#...#...#
    ##+###.######
    #...#...#.@.#
    #############";

pub fn haunted(drawing: &str, kind: &str) -> Stage {
    Scene::stage(drawing).calm().set('G', "is", "'ghost'").set('G', "type", format!("'{kind}'"))
}

fn transitions(scene: &Scene) -> impl Iterator<Item = (Name, Name, ExitReason)> {
    scene.game.events.iter().map(|noticed| &noticed.event).filter_map(|event| match *event {
        Event::GhostState { from, to, ending, .. } => Some((from, to, ending)),
        _ => None,
    })
}

/// Watches 20,000 ends of `idle`, and holds each next state's share to the type's chances.
fn assert_haunts_by_its_chances(mut scene: Scene, kind: &GhostType) {
    let (mut next, mut rooms, mut ends) = (BTreeMap::<Name, f64>::new(), BTreeSet::new(), 0.0);
    while ends < 20_000.0 {
        let Game { rules, world, dice, events, .. } = &mut scene.game;
        events.clear();
        world.begin_turn();
        crate::turn::haunt::haunt(rules, world, dice, events);
        for (_, to, _) in transitions(&scene).filter(|change| change.0 == name!("idle")) {
            *next.entry(to).or_default() += 1.0;
            ends += 1.0;
        }
        rooms.extend(scene.game.world.map.layout().room_at(scene.game.world.ghosts[GHOST].pos));
    }
    let [travel, interact, back, disturb, manifest] =
        ["travel", "interact", "return", "disturb", "manifest"]
            .map(|state| kind.chances[&Name::new(&format!("{state}_chance"))]);
    for (state, chance) in [
        (name!("idle"), 1.0 - travel - interact),
        (name!("return"), travel * back),
        (name!("roam"), travel * (1.0 - back)),
        (name!("disturb"), interact * disturb),
        (name!("manifest"), interact * manifest),
        (name!("ability"), interact * (1.0 - disturb - manifest)),
    ] {
        assert!(
            (next[&state] / ends - chance).abs() < 0.02,
            "{state:?}: {} for {chance}",
            next[&state] / ends
        );
    }
    assert_eq!(rooms.len(), 5, "every room but the player's sealed one");
}

#[test]
fn every_type_haunts_by_its_chances_and_visits_every_room_it_can_reach() {
    for (name, kind) in &Rules::standard().ghosts {
        assert_haunts_by_its_chances(haunted(HOUSE, name).start(), kind);
    }
}

#[test]
fn a_type_added_in_a_rules_file_haunts_by_its_own_chances() {
    let rules = "[ghosts.drifter]\ntravel_chance = 0.6\ninteract_chance = 0.2";
    let drifter = serde_json::json!({
        "travel_chance": 0.6, "interact_chance": 0.2,
        "return_chance": 0.25, "disturb_chance": 0.5, "manifest_chance": 0.25,
    });
    let drifter: GhostType = serde_json::from_value(drifter).unwrap();
    assert_haunts_by_its_chances(haunted(HOUSE, "drifter").rules(rules).start(), &drifter);
}

#[test]
fn a_state_that_cannot_be_carried_out_is_entered_and_ends_at_once_with_its_reason() {
    for (state, reason) in [
        (name!("disturb"), ExitReason::NothingToThrow),
        (name!("roam"), ExitReason::NoOtherRoom),
        (name!("sls"), ExitReason::NoCamera),
    ] {
        let mut scene = haunted("###### #@..G# ######", "shade").start();
        scene.game.edit(Edit::Force(GHOST, state)).unwrap();
        let expected =
            [(name!("idle"), state, ExitReason::Interrupted), (state, name!("idle"), reason)];
        assert_eq!(transitions(&scene).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_camera_draws_a_ghost_and_dread_into_a_room_and_they_run_from_the_ghost() {
    let stage = haunted(
        "##################
         #G.+.....a.......#
         ####.............#
         #@\"\".............#
         #.################
         #................#
         ##################",
        "shade",
    );
    let mut scene = stage
        .rules("[ghosts.shade]\nsls_chance = 1")
        .fortitude('a', 13)
        .set('a', "asleep", true)
        .set('a', "sentry", true)
        .start();
    scene.game.world.supplies.camera = Some(Pos::new(7, 1));
    scene.wait_until(40, |scene| {
        scene.happened(|event| matches!(event, Event::GhostAtCamera { .. }))
    });
    scene.wait(2);
    assert_eq!((scene.line('a', Factor::Dread), scene.stance('a')), (-5, Stance::Flee));
    assert!(!scene.who('a').is_aware());
    assert!(scene.at('a').steps_to(Pos::new(7, 1)) > 2, "{:?}", scene.at('a'));
}

#[test]
fn someone_broken_by_a_ghost_with_no_player_near_surrenders_only_while_the_fright_lasts() {
    let mut scene =
        haunted("########## #@#.G...a# ##########", "banshee").fortitude('a', 6).start();
    scene.game.edit(Edit::Force(GHOST, name!("ability"))).unwrap();
    scene.wait(2);
    assert!(scene.who('a').body.hands_up && !scene.who('a').is_aware());
    scene.game.world.ghosts[GHOST].lay_to_rest();
    scene.wait_until(12, |scene| scene.is_doing('a', "rearm"));
}

#[test]
fn each_ability_bends_the_fight() {
    let after_ability = |kind: &str| {
        let mut scene = haunted("############ #@..'.*G.ab# ############", kind)
            .set('a', "sentry", true)
            .set('b', "sentry", true)
            .rules("[ghosts.stalker]\nability = 'hunt'")
            .start();
        scene.game.edit(Edit::Force(GHOST, name!("ability"))).unwrap();
        scene.wait(1);
        scene
    };
    assert!(after_ability("poltergeist").who('a').is(Timer::Pinned));
    assert!(after_ability("banshee").game.world.player().is(Timer::Shaken));
    assert_eq!(
        after_ability("shade").game.world.terrain.tile(Pos::new(4, 1)),
        crate::grid::Tile::Door
    );
    assert_eq!(after_ability("gremlin").who('a').body.gun.loaded, 0);
    assert!(after_ability("mimic").who('a').mind.awareness.fright.is_some());
    assert!(!after_ability("dybbuk").who('b').mind.memories.all().is_empty());
    after_ability("stalker")
        .wait_until(8, |scene| scene.game.world.player_health().left == 1_000_000 - 5);
}

#[test]
fn a_killed_prisoner_comes_back_with_their_own_name_and_grudge() {
    let mut scene = Scene::stage("######## #@a...b# ########").fortitude('a', 0).start();
    scene.wait(1);
    scene.play(Command::KillPrisoner(scene.id('a')));
    let ghost = &scene.game.world.ghosts[GHOST];
    assert_eq!(ghost.life.story(), "a, a soldier who was killed by you after surrendering");
    assert_eq!(
        (ghost.life.tether, ghost.grudge),
        (Tether::Revenge, Some(crate::mind::Actor::PLAYER))
    );
}

#[test]
fn the_log_says_when_a_ghost_jams_the_players_gun() {
    let mut scene = Scene::stage("###### #@..W# ######")
        .set('W', "is", "'ghost'")
        .set('W', "type", "'gremlin'")
        .start();
    let edit = crate::turn::edit::Edit::Force(GhostId::nth(0), name!("ability"));
    scene.game.edit(edit).unwrap();
    scene.wait_until(2, |scene| scene.game.world.player().body.gun.loaded == 0);
    assert!(scene.game.view().log().any(|line| line.starts_with("Your gun jams")));
}
