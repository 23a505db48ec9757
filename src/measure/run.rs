//! Plays one run with a bot, and measures it.

use super::find::{Found, Sought};
use super::missions::Missions;
use super::observer::Observer;
use super::tension::Tension;
use crate::bot::{Bot, BotKind};
use crate::game::campaign::Campaign;
use crate::game::{Game, Seat};
use crate::map::Meaning;
use crate::observe::{self, Fates};
use crate::rules::{Factor, Rules, Training, Verb};
use crate::text::{Name, Problem};
use crate::turn::setup::Setup;
use crate::turn::{Command, EventKind, arena};
use crate::world::{Outcome, Person, Phase, World};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RunResult {
    Cleared,
    Died,
    Settled,
    Failed,
    #[default]
    Timeout,
}

/// What is played: one map, or whole campaigns.
#[derive(Clone, Debug)]
pub enum Scenario {
    Map(Box<Setup>),
    /// From its start, with any seed.
    Campaign(Box<Campaign>),
}

impl Scenario {
    pub fn rules(&self) -> &Rules {
        match self {
            Self::Map(setup) => &setup.rules,
            Self::Campaign(campaign) => &campaign.rules,
        }
    }

    /// Fails if the map names something that these rules lack.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Problem> {
        match self.clone() {
            Self::Map(setup) => {
                let setup = Setup { rules: rules.clone(), ..*setup };
                setup.validate().map(|()| Self::Map(setup.into()))
            }
            Self::Campaign(campaign) => {
                for map in campaign.pack.iter().flat_map(|pack| pack.stages.iter().flatten()) {
                    Setup::new(map, rules, 0).validate()?;
                }
                Ok(Self::Campaign(campaign.afresh(campaign.seed, rules).into()))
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

/// Of those with a gun who had a foe in sight, how many fired at one and not over its head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Fired {
    pub people: u64,
    pub to_kill: u64,
}

/// The measurements of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub seed: u64,
    pub map: String,
    pub is_arena: bool,
    pub result: RunResult,
    /// The sides that had a foe: the player's and then the rest, as they were drawn.
    pub contenders: Vec<Name>,
    pub winners: Vec<Name>,
    /// What became of the people of the sides that lost an arena.
    pub beaten: Fates,
    pub fired: BTreeMap<Training, Fired>,
    /// The campaign block it ended in.
    pub block: Option<usize>,
    pub turns: u64,
    pub score: i64,
    pub fates: Fates,
    /// Alert enemy-turns, indexed by stance.
    pub stance_turns: [u64; 4],
    pub tension: Tension,
    pub missions: Missions,
    pub flickers: u64,
    pub dithers: u64,
    /// The most turns running that anyone stepped to and fro, and that any fight stood still.
    pub longest_pacing: u64,
    pub longest_standstill: u64,
    /// Lines of calm talk that the player heard.
    pub overheard: u64,
    /// Falls to flee or surrender by their cause. No cause means it was so from the first alarm.
    pub breaks: BTreeMap<Option<Factor>, u64>,
    pub rolls: BTreeMap<Training, Rolls>,
    pub lines_spoken: u64,
    pub distinct_lines: u64,
    pub ghost_noticed_early: bool,
    pub ghost_changed_stance: bool,
    pub ghosts_laid: u64,
    pub ghosts_laid_first_try: u64,
    /// The turns that each ghost took to come to the camera.
    pub lure_waits: Vec<u64>,
    /// How many there were, and how many of those the player noticed.
    pub events: BTreeMap<EventKind, [u64; 2]>,
    /// How often each was begun.
    pub actions: BTreeMap<Name, u64>,
    pub verbs: BTreeMap<Verb, u64>,
    /// The kinds of enemy and the types of ghost that the player met, with how many of each.
    pub kinds: BTreeMap<String, u64>,
    pub ghost_types: BTreeMap<String, u64>,
    /// People who had been in an earlier block.
    pub comebacks: u64,
    pub found: Vec<Found>,
}

impl Run {
    /// Whether it was cleared or, for an arena, won by the side that is drawn first.
    pub fn is_won(&self) -> bool {
        self.result == RunResult::Cleared
            || self.result == RunResult::Settled
                && self.contenders.first().is_some_and(|side| self.winners.contains(side))
    }
}

pub fn play(scenario: &Scenario, trial: Trial, seed: u64, watch: Watcher) -> Run {
    let mut run = Run { seed, ..Run::default() };
    match scenario {
        Scenario::Map(setup) => {
            run.map = setup.map.name().to_owned();
            run.is_arena = setup.map.blueprint.arena;
            let setup = trial.bot.briefed(Setup { seed, ..*setup.clone() });
            play_map(&mut setup.start(), trial, &mut run, watch);
        }
        Scenario::Campaign(first) => {
            run.map = first.pack.as_ref().map_or("campaign", |pack| &pack.name).to_owned();
            let mut campaign = first.afresh(seed, &first.rules);
            while campaign.outcome.is_none() {
                run.block = Some(campaign.block());
                let mut game = campaign.move_on_by(|setup| trial.bot.briefed(setup));
                play_map(&mut game, trial, &mut run, watch);
                campaign.finish_block(&game);
            }
        }
    }
    run
}

/// An arena has nobody to show a view to.
fn choose(bot: &mut Bot, game: &Game) -> Command {
    if game.world.is_arena() { Command::Wait } else { bot.choose(&Seat::at(game)) }
}

fn note_sides(world: &World, run: &mut Run) {
    let name_of = |person: &Person| world.sides.name(person.side);
    run.contenders =
        arena::contenders(world).into_iter().map(|side| world.sides.name(side)).collect();
    run.winners = match run.result {
        RunResult::Cleared => vec![name_of(world.player())],
        RunResult::Died => {
            Vec::from_iter(world.player().body.felled_by.map(|id| name_of(&world.people[id])))
        }
        RunResult::Settled => arena::winners(world),
        RunResult::Failed => {
            let players = name_of(world.player());
            run.contenders.iter().copied().filter(|&side| side != players).collect()
        }
        RunResult::Timeout => Vec::new(),
    };
    if run.result == RunResult::Settled && !run.winners.is_empty() {
        let has_lost = |side: Name| run.contenders.contains(&side) && !run.winners.contains(&side);
        run.beaten = Fates::among(world.people.npcs().filter(|person| has_lost(name_of(person))));
    }
}

fn play_map(game: &mut Game, Trial { bot, turns, sought }: Trial, run: &mut Run, watch: Watcher) {
    for enemy in game.world.people.npcs().filter(|enemy| enemy.identity.rolled) {
        let rolls = run.rolls.entry(enemy.identity.training).or_default();
        rolls.enemies += 1;
        rolls.in_fight_band +=
            u64::from(enemy.identity.fortitude >= enemy.rules(&game.rules).bands.fight);
    }
    for action in game.rules.action_names() {
        run.actions.entry(action).or_default();
    }
    let mut bot = Bot::new(bot);
    let mut observer = Observer::seeking(sought);
    run.tension.begin_map(&game.rules);
    observer.count(game, run);
    watch(game, run.block);
    while game.outcome().is_none() && game.turn() < turns {
        let last_turn = game.turn() + 1 == turns && game.world.phase == Phase::Secured;
        let command = if last_turn { Command::Leave } else { choose(&mut bot, game) };
        if let Some(verb) = game.check(&command).ok().and_then(|command| command.verb()) {
            *run.verbs.entry(verb).or_default() += 1;
        }
        run.missions.observe(game);
        game.command(&command).expect("a bot offers only commands that pass the check");
        observer.observe(game, run);
        run.missions.listen(game);
        run.tension.observe(game);
        observer.count(game, run);
        watch(game, run.block);
    }
    run.result = match game.world.phase {
        Phase::Over(Outcome::Died) => RunResult::Died,
        Phase::Over(Outcome::Cleared) | Phase::Secured => RunResult::Cleared,
        Phase::Over(Outcome::Settled) => RunResult::Settled,
        Phase::Over(Outcome::Failed) => RunResult::Failed,
        Phase::Playing => RunResult::Timeout,
    };
    let world = &game.world;
    note_sides(world, run);
    run.missions.end_map(game);
    for person in world.people.npcs().filter(|person| person.is_aware() || !person.is_active()) {
        *run.kinds.entry(person.profile(&game.rules).kind.to_string()).or_default() += 1;
    }
    for ghost in world.ghosts.known() {
        *run.ghost_types.entry(world.lore.name_at(ghost.kind).to_owned()).or_default() += 1;
    }
    let living =
        world.map.blueprint.figures.iter().filter(|(_, figure)| figure.is != Meaning::Ghost);
    run.comebacks += living.filter(|(_, figure)| figure.past.is_some()).count() as u64;
    run.turns += u64::from(game.turn());
    run.score += observe::score(&game.rules, &game.world);
    run.fates += Fates::of(&game.world);
    run.ghosts_laid += observe::ghosts_laid(&game.world);
    run.distinct_lines += observer.distinct_lines();
}
