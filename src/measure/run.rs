//! Plays one run with a bot, and measures it.

use super::find::{Found, Sought};
use crate::bot::{Bot, BotKind};
use crate::game::Game;
use crate::game::Seat;
use crate::game::campaign::Campaign;
use crate::grid::Pos;
use crate::observe::{self, Fates};
use crate::rules::{Action, Factor, Rules, Stance, Training, Verb};
use crate::text::Problem;
use crate::turn::Event;
use crate::turn::setup::Setup;
use crate::turn::{EventKind, Notice};
use crate::world::{Outcome, Phase};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// A stance left and retaken within this many turns is a flicker.
const FLICKER_TURNS: u32 = 3;
/// Steps back and forth between two cells that count as dithering.
const DITHER_STEPS: u8 = 4;
const EARLY_TURNS: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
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
    pub fn rules(&self) -> &Rules {
        match self {
            Self::Map(Setup { rules, .. }) | Self::Campaign { rules, .. } => rules,
        }
    }

    /// Fails if the map names something that these rules lack.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Problem> {
        match self.clone() {
            Self::Map(setup) => {
                let setup = Setup { rules: rules.clone(), ..setup };
                setup.validate().map(|()| Self::Map(setup))
            }
            Self::Campaign { random_ghosts, .. } => {
                Ok(Self::Campaign { rules: rules.clone(), random_ghosts })
            }
        }
    }
}

/// Who plays a run, for how long on each map, and what is looked out for.
#[derive(Clone, Copy)]
pub struct Trial {
    pub bot: BotKind,
    pub turns: u32,
    pub sought: Option<Sought>,
}

/// Is shown every turn from turn 0, with the block of a campaign.
pub type Watcher<'a> = &'a mut dyn FnMut(&Game, Option<usize>);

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
    /// How many there were, and how many of those the player noticed.
    pub events: BTreeMap<EventKind, [u64; 2]>,
    /// How often each was begun.
    pub actions: BTreeMap<Action, u64>,
    pub verbs: BTreeMap<Verb, u64>,
    pub found: Vec<Found>,
}

pub fn play(scenario: &Scenario, trial: Trial, seed: u64, watch: Watcher) -> Run {
    let mut run = Run { seed, ..Run::default() };
    match scenario {
        Scenario::Map(setup) => {
            run.map = setup.map.name().to_owned();
            play_map(&mut Setup { seed, ..setup.clone() }.start(), trial, &mut run, watch);
        }
        Scenario::Campaign { rules, random_ghosts } => {
            run.map = "campaign".to_owned();
            let mut campaign = Campaign::new(seed, rules, *random_ghosts);
            while campaign.outcome.is_none() {
                run.block = Some(campaign.block());
                let mut game = campaign.start_block();
                play_map(&mut game, trial, &mut run, watch);
                campaign.finish_block(&game);
                campaign.choose(Bot::new(trial.bot).pick(&campaign.offer));
            }
        }
    }
    run
}

fn play_map(game: &mut Game, Trial { bot, turns, sought }: Trial, run: &mut Run, watch: Watcher) {
    let fight = game.rules.bands.fight;
    for enemy in game.world.people.iter().filter(|enemy| enemy.identity.rolled) {
        let rolls = run.rolls.entry(enemy.identity.training).or_default();
        rolls.enemies += 1;
        rolls.in_fight_band += u64::from(enemy.identity.fortitude >= fight);
    }
    let (mut bot, mut observer) = (Bot::new(bot), Observer { sought, ..Observer::default() });
    observer.count(game, run);
    watch(game, run.block);
    while game.outcome().is_none() && game.turn() < turns {
        let last_turn = game.turn() + 1 == turns && game.world.phase == Phase::Secured;
        let command =
            if last_turn { crate::turn::Command::Leave } else { bot.choose(&Seat::at(game)) };
        if let Some(verb) = game.check(&command).ok().and_then(|command| command.verb()) {
            *run.verbs.entry(verb).or_default() += 1;
        }
        game.command(&command).expect("a bot offers only commands that pass the check");
        observer.observe(game, run);
        observer.count(game, run);
        watch(game, run.block);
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
    last_actions: Vec<Option<Action>>,
    sought: Option<Sought>,
}

impl Observer {
    /// Counts the turn's events and the actions begun in it, and notes any that are sought.
    fn count(&mut self, game: &Game, run: &mut Run) {
        for noticed in game.events.iter() {
            let [all, seen] = run.events.entry((&noticed.event).into()).or_default();
            *all += 1;
            *seen += u64::from(noticed.notice != Notice::Missed);
        }
        self.last_actions.resize(game.world.people.len(), None);
        let mut begun = Vec::new();
        for (person, last) in game.world.people.iter().zip(&mut self.last_actions) {
            if std::mem::replace(last, person.mind.action) != person.mind.action {
                begun.extend(person.mind.action.map(|action| (person.id, action)));
            }
        }
        begun.iter().for_each(|&(_, action)| *run.actions.entry(action).or_default() += 1);
        let (block, turn) = (run.block, game.turn());
        let found = self.sought.into_iter().flat_map(|sought| sought.in_turn(game, &begun));
        run.found.extend(found.map(|(who, words)| Found { block, turn, who, words }));
    }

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
