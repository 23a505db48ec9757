//! What must hold in any game, however it is played.

use super::*;
use crate::game::Timeline;
use crate::observe::Frame;
use crate::rules::Condition;
use crate::world::{Role, Status};
use proptest::prelude::*;
use std::collections::BTreeSet;

/// A game that a bot has played into the thick of things, and dice for the commands to follow.
fn games() -> impl Strategy<Value = (Opening, Vec<u32>)> {
    let maps = prop::sample::select(vec![("ten", 3), ("tannery", 70), ("chapel", 10)]);
    let opening = (maps, any::<u64>(), 0..100u32)
        .prop_map(|((map, lead_in), seed, part)| (map, seed, lead_in * part / 50));
    (opening, prop::collection::vec(any::<u32>(), 60))
}

/// A map, a seed, and the turns already played.
type Opening = (&'static str, u64, u32);

fn stored(game: &Game) -> String {
    format!("{:?}", (&game.world.people, &game.world.player, &game.world.noises, &game.dice))
}

/// Whether a condition holds of a speaker, judged from the frame alone wherever it can be.
fn is_true(condition: Condition, speaker: &EnemyFrame, frame: &Frame, game: &Game) -> bool {
    let (enemy, is) =
        (&game.world.people[speaker.id], |stance| speaker.alert && speaker.morale.stance == stance);
    let leader = game.world.squads[enemy.squad].leader.map(|id| &frame.enemies[id.index()]);
    match condition {
        Condition::Fight => is(Stance::Fight),
        Condition::Posture => is(Stance::Posture),
        Condition::Flee => is(Stance::Flee),
        Condition::Surrender => is(Stance::Surrender),
        Condition::Calm => !speaker.alert,
        Condition::Alert => speaker.alert,
        Condition::KnowsPlayer => speaker.mind.belief.is_some(),
        Condition::SeesPlayer => speaker.mind.belief.is_some_and(|belief| belief.in_sight),
        Condition::Wounded => speaker.wounded,
        Condition::Pinned => enemy.is(Timer::Pinned),
        Condition::WithFriend => speaker.morale.value(Factor::Allies) > 0,
        Condition::OutOfAmmo => speaker.rounds == 0,
        Condition::IsLeader => speaker.role == Role::Leader,
        Condition::LeaderAlive => {
            leader.is_some_and(|leader| leader.is_active() && !leader.hands_up)
        }
        Condition::LeaderDead => leader.is_some_and(|leader| leader.status == Status::Dead),
        Condition::Shocked => speaker.morale.value(Factor::Shock) < 0,
        Condition::Haunted => enemy.mind.awareness.fright.is_some(),
        Condition::FearsNoQuarter => enemy.mind.reputation == crate::fortitude::Reputation::Kills,
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(48))]

    #[test]
    fn every_frame_adds_up_and_the_best_action_is_done(((map, seed, turns), dice) in games()) {
        let mut game = played(map, seed, turns);
        for die in dice {
            let _ = game.command(&arbitrary_command(&game, die));
            let frame = game.frame();
            for enemy in &frame.enemies {
                let (morale, options) = (&enemy.morale, &enemy.mind.options);
                prop_assert_eq!(morale.start + morale.lines.iter().map(|line| line.value).sum::<i32>(), morale.total);
                prop_assert!(options.iter().all(|option| option.terms.iter().map(|term| term.value).sum::<i32>() == option.score));
                let done = options.iter().find(|option| Some(option.action) == enemy.action);
                prop_assert_eq!(done.map(|option| option.score), options.iter().map(|option| option.score).max());
                let agrees = morale.stance == game.rules.bands.stance(morale.total);
                prop_assert!(agrees || morale.note.is_some() || !enemy.is_active());
            }
            let standing = frame.enemies.iter().filter(|enemy| enemy.is_active()).map(|enemy| enemy.pos);
            let mut cells = BTreeSet::from([frame.player.pos]);
            prop_assert!(standing.into_iter().all(|pos| cells.insert(pos) && game.world.terrain.tile(pos).is_walkable()));
        }
    }

    #[test]
    fn the_forecast_is_what_then_happens_and_asking_changes_nothing(((map, seed, turns), dice) in games()) {
        let mut game = played(map, seed, turns);
        for die in dice {
            let (command, before) = (arbitrary_command(&game, die), stored(&game));
            let Ok(forecast) = game.forecast(&command) else { continue };
            prop_assert!(stored(&game) == before);
            game.command(&command).unwrap();
            let failed = game.events.iter().map(|noticed| &noticed.event).any(|event| {
                matches!(event, Event::Shot { by: crate::mind::Actor::Player, hit: false, .. } | Event::TakeDown { success: false, .. })
            });
            for foreseen in if failed { forecast.failure.unwrap() } else { forecast.success } {
                let enemy = &game.world.people[foreseen.id];
                prop_assert_eq!((enemy.breakdown(), enemy.mind.alert), (&foreseen.breakdown, foreseen.alert));
                // Joining another squad, later in the turn, can end a release.
                prop_assert!(enemy.stance() == foreseen.stance || enemy.mind.flight == crate::world::Flight::Spent);
                prop_assert!(foreseen.status == Status::Active || enemy.body.status == foreseen.status);
            }
        }
    }

    #[test]
    fn no_line_is_spoken_whose_conditions_are_false(((map, seed, turns), dice) in games()) {
        let mut game = played(map, seed, turns);
        for die in dice {
            if game.command(&arbitrary_command(&game, die)).is_err() {
                continue;
            }
            let frame = game.frame();
            // A building that falls takes its people out of play after they have spoken.
            if frame.events.iter().any(|event| matches!(event, Event::Cleared { .. })) {
                continue;
            }
            for event in &frame.events {
                let Event::Speech { who, rule, text } = event else { continue };
                let (rule, speaker) = (&game.rules.speech[rule], &frame.enemies[who.index()]);
                prop_assert!(rule.when.iter().all(|&condition| is_true(condition, speaker, &frame, &game)), "{text}");
                prop_assert!(!rule.unless.iter().any(|&condition| is_true(condition, speaker, &frame, &game)), "{text}");
                let dead_leaders = frame.enemies.iter().filter(|e| e.role == Role::Leader && e.status == Status::Dead);
                prop_assert!(!dead_leaders.into_iter().any(|leader| text.starts_with(&format!("{}!", leader.name))), "{text}");
            }
        }
    }

    #[test]
    fn rewinding_and_repeating_gives_the_same_frames(((map, seed, turns), dice) in games(), back in 0..60usize) {
        let game = played(map, seed, turns);
        let (mut frames, mut commands) = (vec![game.frame()], Vec::new());
        let mut timeline = Timeline::new(game);
        for die in dice {
            let command = arbitrary_command(timeline.game(), die);
            if timeline.command(&command).is_ok() {
                frames.push(timeline.game().frame());
                commands.push(command);
            }
        }
        let back = back.min(commands.len());
        timeline.rewind(frames[back].turn);
        prop_assert!(timeline.game().frame() == frames[back]);
        for (command, frame) in commands.iter().zip(&frames[1..]).skip(back) {
            timeline.command(command).unwrap();
            prop_assert!(timeline.game().frame() == *frame);
        }
    }
}

#[test]
fn rewind_keeps_bounded_memory_and_still_reaches_every_turn() {
    let mut timeline = Timeline::new(Scene::stage("####### #@#.aG# #######").calm().start().game);
    let mut early = None;
    for turn in 1..=3000 {
        timeline.command(&Command::Wait).unwrap();
        early = early.or((turn == 77).then(|| timeline.game().frame()));
        assert!(timeline.snapshot_count() <= 32);
    }
    timeline.rewind(77);
    assert_eq!(Some(timeline.game().frame()), early);
}

#[test]
fn a_what_if_plays_the_same_moves_on_in_a_changed_world() {
    let scene = Scene::stage("########, #@...a.+, ########,").fortitude('a', 15).start();
    let (id, mut timeline) = (scene.id('a'), Timeline::new(scene.game));
    timeline.command(&Command::Demand).unwrap();
    assert_eq!(timeline.game().world.people[id].stance(), Stance::Flee);
    timeline.rewind(0);
    timeline.edit(crate::turn::edit::Edit::Fortitude(id, 1)).unwrap();
    assert!(timeline.redo());
    assert_eq!(timeline.game().world.people[id].stance(), Stance::Posture);
}

#[test]
fn editing_the_grammar_changes_no_fight() {
    let muted = Rules::from_toml("[talk]\nspeaker_gap = 255\nearshot_gap = 255").unwrap();
    let [loud, quiet] = [Rules::standard(), muted].map(|rules| {
        let mut game = Setup::new(&Map::bundled("ten").unwrap(), &rules, 5).start();
        (0..25).for_each(|_| _ = game.command(&Command::Demand));
        game.frame().enemies
    });
    assert_eq!(loud, quiet);
}
