//! Plays one run with a bot, and measures it.

use crate::bot::{Bot, BotKind};
use crate::game::Game;
use crate::game::Seat;
use crate::game::campaign::Campaign;
use crate::grid::Pos;
use crate::observe::{self, Fates};
use crate::rules::{Factor, Rules, Stance, Training};
use crate::turn::Event;
use crate::turn::setup::Setup;
use crate::world::{Outcome, Phase};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use strum::AsRefStr;

/// A stance left and retaken within this many turns is a flicker.
const FLICKER_TURNS: u32 = 3;
/// Steps back and forth between two cells that count as dithering.
const DITHER_STEPS: u8 = 4;
const EARLY_TURNS: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, AsRefStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RunResult {
    Cleared,
    Died,
    #[default]
    Timeout,
}

/// What is played: one map, or whole campaigns.
#[derive(Clone, Debug)]
pub enum Scenario {
    Map(Setup),
    Campaign { rules: Rules, random_ghosts: bool },
}

impl Scenario {
    pub fn with_rules(&self, rules: &Rules) -> Self {
        match self.clone() {
            Self::Map(setup) => Self::Map(Setup { rules: rules.clone(), ..setup }),
            Self::Campaign { random_ghosts, .. } => {
                Self::Campaign { rules: rules.clone(), random_ghosts }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Rolls {
    pub enemies: u64,
    pub in_fight_band: u64,
}

/// The measurements of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub seed: u64,
    pub map: String,
    pub result: RunResult,
    /// The campaign block it ended in.
    pub block: Option<usize>,
    pub turns: u64,
    pub score: i64,
    pub fates: Fates,
    /// Alert enemy-turns, indexed by stance.
    pub stance_turns: [u64; 4],
    pub flickers: u64,
    pub dithers: u64,
    /// Falls to flee or surrender by their cause. No cause means it was so from the first alarm.
    pub breaks: BTreeMap<Option<Factor>, u64>,
    pub rolls: BTreeMap<Training, Rolls>,
    pub lines_spoken: u64,
    pub distinct_lines: u64,
    pub ghost_noticed_early: bool,
    pub ghost_changed_stance: bool,
    pub ghosts_laid: u64,
}

/// Plays a run for at most `turns` on each map, showing `watch` every turn from turn 0.
pub fn play(
    scenario: &Scenario,
    kind: BotKind,
    seed: u64,
    turns: u32,
    watch: &mut dyn FnMut(&Game),
) -> Run {
    let mut run = Run { seed, ..Run::default() };
    match scenario {
        Scenario::Map(setup) => {
            run.map = setup.map.name().to_owned();
            play_map(&mut Setup { seed, ..setup.clone() }.start(), kind, turns, &mut run, watch);
        }
        Scenario::Campaign { rules, random_ghosts } => {
            run.map = "campaign".to_owned();
            let mut campaign = Campaign::new(seed, rules, *random_ghosts);
            while campaign.outcome.is_none() {
                run.block = Some(campaign.block());
                let mut game = campaign.start_block();
                play_map(&mut game, kind, turns, &mut run, watch);
                campaign.finish_block(&game);
                campaign.choose(Bot::new(kind).pick(&campaign.offer));
            }
        }
    }
    run
}

fn play_map(
    game: &mut Game,
    kind: BotKind,
    turns: u32,
    run: &mut Run,
    watch: &mut dyn FnMut(&Game),
) {
    let fight = game.rules.bands.fight;
    for enemy in game.world.people.iter().filter(|enemy| enemy.identity.rolled) {
        let rolls = run.rolls.entry(enemy.identity.training).or_default();
        rolls.enemies += 1;
        rolls.in_fight_band += u64::from(enemy.identity.fortitude >= fight);
    }
    let (mut bot, mut observer) = (Bot::new(kind), Observer::default());
    watch(game);
    while game.outcome().is_none() && game.turn() < turns {
        let last_turn = game.turn() + 1 == turns && game.world.phase == Phase::Secured;
        let command =
            if last_turn { crate::turn::Command::Leave } else { bot.choose(&Seat::at(game)) };
        game.command(&command).expect("a bot offers only commands that pass the check");
        observer.observe(game, run);
        watch(game);
    }
    run.result = match game.world.phase {
        Phase::Over(Outcome::Died) => RunResult::Died,
        Phase::Over(Outcome::Cleared) | Phase::Secured => RunResult::Cleared,
        Phase::Playing => RunResult::Timeout,
    };
    run.turns += u64::from(game.turn());
    run.score += observe::score(&game.rules, &game.world);
    run.fates += Fates::of(&game.world);
    run.ghosts_laid += observe::ghosts_laid(&game.world);
    run.distinct_lines += observer.lines.len() as u64;
}

#[derive(Clone, Copy, Default)]
struct Track {
    stance: Option<Stance>,
    /// When it last left each stance.
    left: [Option<u32>; 4],
    /// Its last two cells, the newer first.
    cells: [Option<Pos>; 2],
    steps_to_and_fro: u8,
}

#[derive(Default)]
struct Observer {
    tracks: Vec<Track>,
    lines: BTreeSet<String>,
}

impl Observer {
    fn observe(&mut self, game: &Game, run: &mut Run) {
        let now = game.turn();
        self.tracks.resize(game.world.people.len(), Track::default());
        for (enemy, track) in game.world.people.iter().zip(&mut self.tracks) {
            if !enemy.is_active() || !enemy.mind.alert {
                *track = Track::default();
                continue;
            }
            let stance = enemy.stance();
            run.stance_turns[stance as usize] += 1;
            if let Some(old) = track.stance.replace(stance).filter(|&old| old != stance) {
                track.left[old as usize] = Some(now);
                run.flickers += u64::from(
                    track.left[stance as usize].is_some_and(|turn| now - turn <= FLICKER_TURNS),
                );
            }
            track.steps_to_and_fro = match track.cells.map(|cell| cell == Some(enemy.pos())) {
                [true, _] => 0,
                [false, true] => track.steps_to_and_fro.saturating_add(1),
                [false, false] => 1,
            };
            track.cells = [Some(enemy.pos()), track.cells[0]];
            run.dithers += u64::from(track.steps_to_and_fro >= DITHER_STEPS);
        }
        for noticed in game.events.iter() {
            match noticed.event {
                Event::Alerted { stance, .. } if !stance.resists() => {
                    *run.breaks.entry(None).or_default() += 1
                }
                Event::Stance { from, to, cause, .. } => {
                    run.ghost_changed_stance |= cause == Some(Factor::Dread) && to < from;
                    if to < from && !to.resists() {
                        *run.breaks.entry(cause).or_default() += 1;
                    }
                }
                Event::Speech { ref text, .. } => {
                    run.lines_spoken += 1;
                    self.lines.insert(text.clone());
                }
                _ => {}
            }
        }
        run.ghost_noticed_early |= now <= EARLY_TURNS && game.world.ghosts.known().next().is_some();
    }
}
