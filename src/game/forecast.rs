//! What a command would do to the nerve of those in view. It runs the real assessment on a copy.

use super::Game;
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::mind::fortitude::{Breakdown, Line, Stance};
use crate::rules::{Named, Rules};
use crate::text::{Name, possessive};
use crate::turn::sound::{self, Soundscape};
use crate::turn::story::accusing;
use crate::turn::{Command, Event, Events, Refusal, Undoing, act, decide, mission, odds, perceive};
use crate::world::{Noise, Person, Status, Timer, World};
use serde::{Serialize, Serializer};
use serde_json::json;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// One person as it would be after the next assessment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// Who it is.
    pub id: PersonId,
    /// The side that it is on.
    pub side: Name,
    /// The name of its worst foe, if that would not be the player.
    pub facing: Option<String>,
    /// Whether it would still be in play.
    pub status: Status,
    /// The stance it would act on.
    pub stance: Stance,
    /// Whether that stance would govern it.
    pub alert: bool,
    /// Its sum.
    pub breakdown: Breakdown,
    /// Whether it would have the player in sight.
    pub sees_player: bool,
    /// Its chance to hit, if it would then fire at the player.
    pub shot: Option<u8>,
}

impl Prospect {
    /// The reason for one of its lines, which names no friend, since a forecast does not say who is where.
    pub(crate) fn why(&self, line: &Line) -> String {
        line.why.filled(|named| match (named, &self.facing) {
            (Named::Threat, Some(foe)) => foe.clone(),
            (Named::Threats, Some(foe)) => possessive(foe),
            (Named::Foes, Some(_)) => "its foes".to_owned(),
            _ => named.in_general().to_owned(),
        })
    }
}

impl Serialize for Prospect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines = self.breakdown.lines().iter();
        let lines = lines.map(
            |line| json!({ "factor": line.name(), "value": line.value, "why": self.why(line) }),
        );
        json!({
            "id": self.id, "side": self.side, "facing": self.facing, "status": self.status, "stance": self.stance, "alert": self.alert,
            "sees_player": self.sees_player, "shot": self.shot,
            "total": self.breakdown.total(), "lines": lines.collect::<Vec<_>>(),
        })
        .serialize(serializer)
    }
}

/// What a command would do to the nerve of those in view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The percentage chance of `success`, for a command that can fail. A takedown's is 0 or 100.
    pub odds: Option<u8>,
    /// For a takedown that is sure to fail, the points that its target must first lose.
    pub short_by: Option<i32>,
    /// Everyone now in view and in play, in order of id.
    pub success: Vec<Prospect>,
    /// The same people if it fails, for a command that can.
    pub failure: Option<Vec<Prospect>>,
    /// What it would do to the player.
    pub backlash: Vec<Backlash>,
    /// What else would come of `success`.
    #[serde(flatten)]
    pub upshot: Upshot,
    /// And of `failure`.
    pub if_it_fails: Option<Upshot>,
}

/// What those in view would do about demands and plans, and what would become of the objectives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Upshot {
    /// Whether a demand would be refused, with nobody giving way.
    pub defied: bool,
    /// Those who would balk at their part in a plan that the player knows of.
    pub balks: Vec<PersonId>,
    /// Those whom their leader would then bully back into it.
    pub bullied: Vec<PersonId>,
    /// Those whom their leader would replace.
    pub replaced: Vec<PersonId>,
    /// The plans that would fail for it.
    pub wrecks: Vec<Name>,
    /// The objectives that it would win, each by its place among a view's.
    pub wins: Vec<usize>,
    /// Those that it would lose.
    pub loses: Vec<usize>,
    /// Those whose clock it would stop, by breaking whoever in view has the duty.
    pub stops: Vec<usize>,
    /// A bystander who would run into the shot.
    pub hits: Option<PersonId>,
}

impl Upshot {
    /// From the world and the events of an assessment that follows on from `game`.
    pub(super) fn of(game: &Game, after: &World, events: &Events, in_view: &[PersonId]) -> Self {
        let is_known_to_plan = |who: PersonId| {
            let squad = game.world.people[who].squad;
            in_view.contains(&who)
                && game.knowledge.plans_in(&game.world).any(|(id, _)| id == squad)
        };
        let mut upshot = Self::default();
        for noticed in events.iter() {
            match noticed.event {
                Event::StrayShot { who, .. } if in_view.contains(&who) => upshot.hits = Some(who),
                Event::Defied { who } => upshot.defied |= in_view.contains(&who),
                Event::Balked { who, .. } if is_known_to_plan(who) => upshot.balks.push(who),
                Event::Bullied { who, .. } if is_known_to_plan(who) => upshot.bullied.push(who),
                Event::Swapped { instead_of: who, .. } if is_known_to_plan(who) => {
                    upshot.replaced.push(who);
                }
                Event::PlanFailed { who, plan, why }
                    if why != Undoing::Time && is_known_to_plan(who) =>
                {
                    upshot.wrecks.push(plan);
                }
                _ => {}
            }
        }
        upshot.note_objectives(&game.rules, after, in_view);
        upshot
    }

    fn note_objectives(&mut self, rules: &Rules, after: &World, in_view: &[PersonId]) {
        let all = after.mission.objectives.iter().enumerate();
        for (index, objective) in all.filter(|(_, objective)| objective.is_open()) {
            let gives_way = |who: PersonId| {
                in_view.contains(&who) && !mission::is_fit_for(rules, objective, &after.people[who])
            };
            match mission::verdict(rules, after, objective) {
                Some(Ok(())) => self.wins.push(index),
                Some(Err(_)) => self.loses.push(index),
                None if objective.keeper().is_some_and(gives_way) => self.stops.push(index),
                None => {}
            }
        }
    }
}

/// A way in which the player's own action falls on the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Backlash {
    /// The gun must be reloaded.
    Jammed,
    /// Aim is worse for a while.
    Shaken,
}

/// What those in view will feel and do next, if the player waits.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    pub waiting: Vec<Prospect>,
    pub upshot: Upshot,
    pub(super) intents: Vec<(PersonId, Intent)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Intent {
    pub action: Name,
    pub foe: Option<PersonId>,
}

impl Outlook {
    pub fn intent_of(&self, id: PersonId) -> Option<Intent> {
        self.intents.iter().find(|intent| intent.0 == id).map(|intent| intent.1)
    }
}

/// Answers for one moment of a game, sharing what its answers have in common.
pub struct Forecaster<'a> {
    game: &'a Game,
    in_view: OnceCell<Vec<PersonId>>,
    /// Every shot makes the same noise, wherever it is aimed.
    spread: RefCell<Vec<Spread>>,
}

type Spread = (Vec<Noise>, Vec<Pos>, Rc<[Soundscape]>);

impl<'a> Forecaster<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self { game, in_view: OnceCell::new(), spread: RefCell::default() }
    }

    pub fn forecast(&self, command: &Command) -> Result<Forecast, Refusal> {
        let Game { rules, world, .. } = self.game;
        let command = self.game.check(command)?;
        let odds = odds::of_command(rules, world, &command);
        let (success, upshot) = self.imagine(&command, odds != Some(0));
        let can_fail = odds.is_some_and(|odds| odds < 100);
        let (failure, if_it_fails) = can_fail.then(|| self.imagine(&command, false)).unzip();
        Ok(Forecast {
            odds,
            short_by: match command {
                Command::TakeDown(id) => odds::takedown_shortfall(rules, &world.people[id]),
                _ => None,
            },
            backlash: self.backlash(&command),
            success,
            failure,
            upshot,
            if_it_fails,
        })
    }

    /// The world once the player has acted, and before anyone has taken that in.
    fn acted(&self, command: &Command, lucky: bool) -> (World, Events) {
        let Game { rules, world: now, dice, .. } = self.game;
        let mut world = now.clone();
        let mut events = Events::default();
        // A call is forecast as if the name were right, or asking would give the ghost's type away.
        if let Command::Call(who, kind, _) = command {
            world.ghosts[*who].kind = now.lore.position(kind).unwrap_or_default();
            world.ghosts[*who].tied_to = now.known_tie(&now.ghosts[*who]);
        }
        // So is an accusation.
        if let Command::Accuse(who) = *command
            && let Ok(ghost) = accusing::ghost_for(now, who)
        {
            world.ghosts[ghost].tied_to = Some(who);
        }
        world.begin_turn();
        act::act(rules, &mut world, &mut dice.clone(), &mut events, command, lucky);
        (world, events)
    }

    /// Only a ghost turns on whoever set it off.
    fn backlash(&self, command: &Command) -> Vec<Backlash> {
        if !matches!(command, Command::Call(..)) {
            return Vec::new();
        }
        let (world, events) = self.acted(command, true);
        let mut backlash = Vec::new();
        if events.iter().any(|noticed| noticed.event == Event::Jammed) {
            backlash.push(Backlash::Jammed);
        }
        let shaken_for = |world: &World| world.player().mind.timers.left(Timer::Shaken);
        if shaken_for(&world) > shaken_for(&self.game.world).saturating_sub(1) {
            backlash.push(Backlash::Shaken);
        }
        backlash
    }

    fn imagine(&self, command: &Command, lucky: bool) -> (Vec<Prospect>, Upshot) {
        let rules = &self.game.rules;
        let in_view = self.in_view.get_or_init(|| in_view(&self.game.world));
        if in_view.is_empty() && self.game.world.mission.objectives.is_empty() {
            return Default::default();
        }
        let (mut world, mut events) = self.acted(command, lucky);
        let assessed = with_those_they_hang_on(&world, in_view);
        let sounds = self.sounds(&mut world, &assessed);
        perceive::assess(rules, &mut world, &mut events, &sounds, &assessed);
        (prospects(rules, &world, in_view), Upshot::of(self.game, &world, &events, in_view))
    }

    fn sounds(&self, world: &mut World, hearers: &[PersonId]) -> Rc<[Soundscape]> {
        let mut known = self.spread.borrow_mut();
        let tiles_now = self.game.world.terrain.shared_tiles();
        let is_alike = Arc::ptr_eq(world.terrain.shared_tiles(), tiles_now);
        let places = Vec::from_iter(hearers.iter().map(|&id| world.people[id].pos()));
        let is_same =
            |(noises, heard_at, _): &&Spread| *noises == world.noises && *heard_at == places;
        if is_alike && let Some((.., sounds)) = known.iter().find(is_same) {
            return sounds.clone();
        }
        let noises = world.noises.clone();
        let sounds = sound::spread(&self.game.rules.senses, world).into_iter();
        let sounds: Rc<[Soundscape]> = sounds.map(|sound| sound.narrowed_to(&places)).collect();
        if is_alike {
            known.push((noises, places, sounds.clone()));
        }
        sounds
    }
}

/// Someone's sum can hang on how others answer a demand, and on whether their squad's plan holds.
fn with_those_they_hang_on(world: &World, in_view: &[PersonId]) -> Vec<PersonId> {
    let mut people = in_view.to_vec();
    people.extend(world.demands.iter().flat_map(|demand| &demand.hearers));
    let plans = in_view.iter().filter_map(|&id| world.plan_of(&world.people[id]));
    people.extend(plans.flat_map(|plan| plan.people()));
    people.sort_unstable();
    people.dedup();
    people
}

pub(super) fn in_view(world: &World) -> Vec<PersonId> {
    let seen = world.people.active_npcs().filter(|person| world.player_sees(person.pos()));
    seen.map(|person| person.id).collect()
}

pub(super) fn prospects(rules: &Rules, world: &World, people: &[PersonId]) -> Vec<Prospect> {
    people.iter().map(|&id| prospect(rules, world, &world.people[id])).collect()
}

fn prospect(rules: &Rules, world: &World, person: &Person) -> Prospect {
    let target = decide::about_to_fire_at(rules, world, person);
    let name_of =
        |foe: &Person| if world.player_sees(foe.pos()) { foe.name() } else { "someone" }.to_owned();
    let at_player = target.filter(|foe| foe.who == PersonId::PLAYER && person.is_active());
    Prospect {
        sees_player: person.mind.awareness.sees(PersonId::PLAYER),
        shot: at_player.map(|foe| odds::of_shot(rules, &world.terrain, person, foe.at)),
        id: person.id,
        side: world.sides.name(person.side),
        facing: person
            .witnesses()
            .threat
            .and_then(PersonId::npc)
            .map(|id| name_of(&world.people[id])),
        status: person.body.status,
        stance: person.stance(),
        alert: person.mind.alert,
        breakdown: person.breakdown().clone(),
    }
}
