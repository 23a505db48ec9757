//! What must hold in any game, however it is played.

use super::*;
use crate::game::Timeline;
use crate::grid::cover_against;
use crate::mind::Actor;
use crate::observe::Frame;
use crate::turn::edit::Edit;
use crate::world::Status;
use proptest::prelude::*;
use std::collections::BTreeSet;

/// A game that a bot has played into the thick of things, and dice for the commands to follow.
fn games() -> impl Strategy<Value = (Opening, Vec<u32>)> {
    let maps = prop::sample::select(vec![
        ("ten", 3),
        ("tannery", 70),
        ("chapel", 10),
        ("pumphouse", 16),
        ("gang war", 6),
        ("gang war", 2),
        ("bank", 20),
        ("bank", 38),
        ("feud", 25),
    ]);
    let opening = (maps, any::<u64>(), 0..100u32)
        .prop_map(|((map, lead_in), seed, part)| (map, seed, lead_in * part / 50));
    (opening, prop::collection::vec(any::<u32>(), 60))
}

/// A map, a seed, and the turns already played.
type Opening = (&'static str, u64, u32);

fn stored(game: &Game) -> String {
    format!("{:?}", (&game.world.people, &game.world.supplies, &game.world.noises, &game.dice))
}

/// What each line of the grammar claims, by words that only it has, and how to tell from the frame
/// that the claim is true. It is written from the lines' meaning, not from their conditions.
fn claim_holds(text: &str, speaker: &EnemyFrame, frame: &Frame) -> bool {
    let says = |words: &[&str]| words.iter().any(|words| text.contains(words));
    let named = || {
        frame.people().filter(|other| {
            other.id != speaker.id
                && text.split(|c: char| !c.is_alphabetic()).any(|word| word == other.name)
        })
    };
    let has_line = |why: &str| speaker.morale.lines.iter().any(|line| line.why.contains(why));
    let claims = [
        (says(&["I'm bleeding", "I'm hit", "my arm"]), has_line("wounded")),
        (says(&["I'm out!", "I'm out.", "nothing left to fire"]), speaker.rounds == 0),
        (says(&["on my own", "nobody with me", "They've left me"]), has_line("no friend")),
        (says(&["got me pinned", "lift my head"]), has_line("pinned")),
        (
            says(&["chief's dead"]),
            frame.enemies.iter().any(|e| e.kind() == "leader" && e.status == Status::Dead),
        ),
        (
            says(&["This is for", "You'll pay for", "'s down", "They got"]),
            named().any(|fallen| !fallen.is_active()),
        ),
        (
            says(&["on me!", "Cover me", "Stand firm", "what do we do?", "stands!"]),
            named().all(|ally| ally.is_active() && !ally.hands_up),
        ),
        (
            says(&["I give up", "Don't shoot", "You win"]),
            speaker.morale.stance == Stance::Surrender,
        ),
        (
            says(&["Got you,", "Hold still"]),
            speaker.mind.belief.is_some_and(|belief| {
                belief.in_sight && (belief.who.is_some() || belief.at == frame.player.pos)
            }),
        ),
        (
            says(&["Come out,", "I heard that", "Nothing in"]),
            speaker.mind.belief.is_some_and(|belief| !belief.in_sight),
        ),
        (says(&["wrote,", "again tonight", "ever sleep"]), !speaker.alert),
        (says(&["it had", "It had", "It's the dead"]), !frame.ghosts.is_empty()),
    ];
    claims.into_iter().all(|(is_made, holds)| !is_made || holds)
}

/// Whether each part of a life that a line speaks of is the speaker's if it says "I" or "my" of it,
/// and otherwise someone's whom it names or speaks to. Nobody is named who is not on the map.
fn is_true_to_life(text: &str, speaker: &EnemyFrame, frame: &Frame, rules: &Rules) -> bool {
    let has = |phrase: &str| {
        let text = text.to_lowercase();
        let phrase = phrase.to_lowercase();
        text.match_indices(&phrase).any(|(at, _)| {
            let is_letter = |c: char| c.is_alphabetic() || c == '-';
            !text[..at].ends_with(is_letter) && !text[at + phrase.len()..].starts_with(is_letter)
        })
    };
    let lists = rules.lives.keys().map(|part| (part, &rules.words[part.as_str()]));
    let mut details = lists.flat_map(|(part, list)| list.iter().map(move |words| (part, words)));
    details.all(|(part, words)| {
        let is_of = |person: &EnemyFrame| person.life[part].as_str() == words;
        let is_claimed =
            ["my", "I have a", "I have an", "I'm a", "I'm an", "I was a", "I'm only a"]
                .iter()
                .any(|lead| has(&format!("{lead} {words}")));
        let is_of_another = frame.people().any(|other| is_of(other) && has(&other.name));
        !has(words) || is_of(speaker) || is_of_another && !is_claimed
    })
}

/// Whoever says that they saw something done has a memory of it that nobody told them.
fn is_remembered(text: &str, speaker: &EnemyFrame) -> bool {
    let Some((_, seen)) = text.split_once("I saw ").or(text.split_once("I watched ")) else {
        return true;
    };
    let mut memories = speaker.mind.memories.iter();
    let has_it = memories.any(|memory| {
        let doer = if memory.who == "you" { "the stranger" } else { &memory.who };
        memory.told_by.is_none()
            && (seen.starts_with(doer) || seen.starts_with("Sarge"))
            && memory.to.as_ref().is_some_and(|victim| seen.ends_with(&format!("{victim}.")))
    });
    seen.starts_with("it.") || has_it
}

/// The five core lines as the manual gives them, worked out from where everyone stands. It is for
/// turn 0, when nobody has moved since being assessed.
fn classic_total(enemy: &EnemyFrame, frame: &Frame, game: &Game) -> i32 {
    let tiles = game.world.terrain.tiles();
    let field = tiles.field_of_view(enemy.pos);
    let others =
        || frame.enemies.iter().filter(|other| other.id != enemy.id && field.contains(&other.pos));
    let squad = |who: &EnemyFrame| game.world.people[who.id].squad;
    let minds = enemy.morale.start <= 17;
    enemy.morale.start
        + if others().next().is_some() { 2 } else { -2 }
        + 2 * i32::from(cover_against(tiles, enemy.pos, frame.player.pos).is_some())
        + 2 * i32::from(
            others().any(|other| other.kind() == "leader" && squad(other) == squad(enemy)),
        )
        - 2 * i32::from(minds && enemy.wounded)
        - 2 * i32::from(minds && enemy.rounds == 0)
}

proptest! {
    #![proptest_config(crate::seeded_cases(48))]

    #[test]
    fn a_classic_total_is_what_the_manual_says_it_is(
        cells in prop::collection::vec(prop::sample::select("..........##=ewyL".chars().collect::<Vec<_>>()), 14 * 9),
        seed: u64,
    ) {
        let rows: String = cells.chunks(14).flat_map(|row| row.iter().flat_map(|&cell| [cell, '.']).chain(['#', '\n'])).collect();
        let legend = "[legend]\nw = { is = 'enemy', wounded = true }\ny = { is = 'enemy', ammo = 0 }";
        let map = Map::from_bytes(format!("@{}\n{legend}", &rows[1..]).as_bytes()).unwrap();
        let game = Setup::new(&map, &Rules::classic(), seed).start();
        let frame = game.frame();
        for enemy in &frame.enemies {
            let total = classic_total(enemy, &frame, &game);
            let stance = match total {
                17.. => Stance::Fight,
                11..=16 => Stance::Posture,
                5..=10 => Stance::Flee,
                _ => Stance::Surrender,
            };
            prop_assert_eq!((enemy.morale.total, enemy.morale.stance), (total, stance));
        }
    }

    #[test]
    fn the_action_that_a_frame_ranks_first_is_what_is_seen_to_happen(((map, seed, turns), dice) in games()) {
        let mut game = played(map, seed, turns);
        for die in dice {
            let before = game.frame();
            let covered = game.view().covered;
            // The turn on which a game ends is cut short.
            if game.command(&arbitrary_command(&game, die)).is_err() || game.outcome().is_some() {
                continue;
            }
            let frame = game.frame();
            for (was, enemy) in before.people().zip(frame.people()).filter(|(was, now)| was.is_active() && now.is_active()) {
                let me = enemy.id;
                let best = enemy.mind.options.iter().max_by_key(|option| option.score);
                let ranked_first = |action| enemy.mind.options[0].action.as_str() == action;
                let did = |deed: &dyn Fn(&Event) -> bool| frame.events.iter().any(deed);
                prop_assert_eq!(best.map(|best| best.score), Some(enemy.mind.options[0].score));
                let aimed = did(&|event| matches!(event, Event::Aim { who, .. } if *who == me));
                let charged = ["advance", "storm", "comb"].into_iter().any(ranked_first);
                prop_assert!(aimed == ranked_first("aim") || aimed && charged);
                prop_assert_eq!(ranked_first("fire_high") || ranked_first("pin_down"), did(&|event| matches!(event, Event::FireHigh { who, .. } if *who == me)));
                let shot = did(&|event| matches!(*event, Event::Shot { by, at: Actor::PLAYER, .. } if by == Actor::Person(me)));
                prop_assert_eq!(ranked_first("fire") && enemy.facing.is_none(), shot);
                let was_announced = was.aim.is_some() || was.covering.is_some_and(|spot| covered.contains(&spot));
                prop_assert!(!shot || was_announced && enemy.morale.stance == Stance::Fight);
            }
            let standing = frame.people().filter(|enemy| enemy.is_active()).map(|enemy| enemy.pos);
            let mut cells = BTreeSet::from([frame.player.pos]);
            prop_assert!(standing.into_iter().all(|pos| cells.insert(pos) && game.world.terrain.tile(pos).is_walkable()));
        }
    }

    #[test]
    fn the_forecast_is_what_then_happens_and_asking_changes_nothing(((map, seed, turns), dice) in games()) {
        let mut game = played(map, seed, turns);
        for die in dice {
            let command = arbitrary_command(&game, die);
            let before = stored(&game);
            let Ok(forecast) = game.forecast(&command) else { continue };
            prop_assert!(stored(&game) == before);
            game.command(&command).unwrap();
            // The blow that answers a failed takedown can end the game before anyone is assessed.
            if game.outcome() == Some(crate::world::Outcome::Died) && forecast.short_by.is_some() {
                break;
            }
            let failed = game.events.iter().map(|noticed| &noticed.event).any(|event| {
                matches!(event, Event::Shot { by: crate::mind::Actor::PLAYER, hit: false, .. } | Event::TakeDown { success: false, .. })
            });
            for foreseen in if failed { forecast.failure.unwrap() } else { forecast.success } {
                let enemy = &game.world.people[foreseen.id];
                prop_assert_eq!((enemy.breakdown(), enemy.mind.alert), (&foreseen.breakdown, foreseen.alert));
                // Joining another squad, later in the turn, can end a release.
                prop_assert!(enemy.stance() == foreseen.stance || enemy.mind.flight == crate::world::Flight::Spent);
                let fired = game.events.iter().any(|noticed| {
                    matches!(noticed.event, Event::Shot { by, at: Actor::PLAYER, .. } if by == Actor::Person(enemy.id))
                });
                prop_assert!(!fired || foreseen.shot.is_some());
                prop_assert!(foreseen.status == Status::Active || enemy.body.status == foreseen.status);
            }
        }
    }

    #[test]
    fn no_line_is_spoken_that_says_something_false(((map, seed, turns), dice) in games()) {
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
                let Event::Speech { who, text, .. } = event else { continue };
                let speaker = frame.person(*who).unwrap();
                prop_assert!(claim_holds(text, speaker, &frame), "{text}");
                prop_assert!(is_true_to_life(text, speaker, &frame, &game.rules), "{text}");
                prop_assert!(is_remembered(text, speaker), "{text}");
            }
        }
    }

    #[test]
    fn rewinding_and_repeating_gives_the_same_frames(((map, seed, turns), dice) in games(), back in 0..60usize) {
        let game = played(map, seed, turns);
        let mut frames = vec![game.frame()];
        let mut commands = Vec::new();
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
    let scene = Scene::stage("#########, #@....a.+, #########,").fortitude('a', 15).start();
    let id = scene.id('a');
    let mut timeline = Timeline::new(scene.game);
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

proptest! {
    #![proptest_config(crate::seeded_cases(24))]

    #[test]
    fn every_legal_command_is_taken_after_a_trip_through_json(((map, seed, turns), dice) in games()) {
        let mut game = played(map, seed, turns);
        for die in dice.into_iter().take(25) {
            let legal = game.view().legal;
            prop_assert_eq!(legal.is_empty(), game.outcome().is_some());
            for command in &legal {
                let sent: Command = serde_json::from_value(serde_json::json!(command)).unwrap();
                prop_assert_eq!(&sent, command);
                prop_assert_eq!(game.clone().command(&sent), Ok(()), "{:?}", sent);
            }
            if let Some(command) = legal.get(die as usize % legal.len().max(1)) {
                game.command(command).unwrap();
            }
        }
    }

    #[test]
    fn what_the_player_cannot_know_makes_no_difference_to_the_view(((map, seed, turns), dice) in games()) {
        let mut game = played(map, seed, turns);
        for die in dice.into_iter().take(25) {
            let _ = game.command(&arbitrary_command(&game, die));
            let view = game.view();
            let mut other = game.clone();
            let hidden = |pos: Pos| !view.visible.contains(&pos) && pos.steps_to(view.player.pos) > 1;
            other.dice = bundled("ten", die.into()).dice;
            for id in game.frame().enemies.iter().filter(|enemy| enemy.is_active() && hidden(enemy.pos)).map(|enemy| enemy.id) {
                let _ = other.edit(Edit::Fortitude(id, if die % 2 == 0 { 9 } else { -9 }));
                let _ = other.edit(if die % 3 == 0 { Edit::Wound(id) } else { Edit::Disarm(id) });
                let pos = other.world.people[id].pos();
                let steps: Vec<Pos> = game.world.terrain.tiles().steps_from(pos).map(|step| step.1).collect();
                let is_free = |to: &Pos| hidden(*to) && other.world.people.at(*to).is_none();
                if let Some(to) = steps.into_iter().find(is_free) {
                    other.world.people.place(id, to);
                }
            }
            prop_assert_eq!(serde_json::json!(other.view()), serde_json::json!(view));
        }
    }
}
