//! The objectives, as the player is told of them: what is asked, where, and how long is left.

use crate::grid::Pos;
use crate::map::Objective;
use crate::mind::PersonId;
use crate::rules::{Rules, Stance, Task};
use crate::text::plain;
use crate::turn::mission::{is_still_held, papers_left};
use crate::world::{Outcome, Person, Phase, Standing, Undertaking, World};
use serde::{Deserialize, Serialize};

/// One objective in one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectiveFrame {
    /// What sort it is.
    #[serde(rename = "do")]
    pub task: Task,
    /// Such as "arrest Orlov".
    pub title: String,
    /// The name that the map gives, if it gives one.
    pub who: Option<String>,
    /// Losing it does not end the game.
    pub optional: bool,
    /// The turn on which it is lost if still open or, for `hold`, won.
    pub by_turn: Option<u32>,
    /// Whether it is settled.
    pub state: Standing,
    /// The hostages, or the one to arrest.
    pub people: Vec<PersonId>,
    /// Where to go next. For someone out of sight, it is the middle of their room.
    pub at: Option<Pos>,
    /// What the other side is doing about it, since the alarm.
    pub clock: Option<ClockFrame>,
}

/// The duty against an objective.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClockFrame {
    /// Who has it. With nobody, the clock has stopped.
    pub keeper: Option<PersonId>,
    /// Such as "Orlov burns them".
    pub threat: String,
    /// The fewest turns until then.
    pub turns: u32,
    /// Whether it ran down this turn.
    pub running: bool,
    /// The stance below which the keeper drops it.
    pub needs: Stance,
}

impl ObjectiveFrame {
    pub(crate) fn is_open(&self) -> bool {
        self.state == Standing::Open
    }

    pub(crate) fn keeper(&self) -> Option<PersonId> {
        self.clock.as_ref()?.keeper
    }

    /// The fewest turns in which it could be lost, if anything is counting.
    pub(crate) fn turns_left(&self, now: u32) -> Option<u32> {
        let by_duty = self.clock.as_ref().filter(|clock| clock.keeper.is_some());
        let by_turn = if self.task != Task::Hold { self.by_turn } else { None };
        let both = [by_duty.map(|clock| clock.turns), by_turn.map(|turn| turn.saturating_sub(now))];
        both.into_iter().flatten().min()
    }

    fn of(terms: &Objective, state: Standing) -> Self {
        Self {
            task: terms.task,
            title: terms.title(),
            who: terms.who.as_deref().map(plain),
            optional: terms.optional,
            by_turn: terms.by_turn,
            state,
            people: Vec::new(),
            at: None,
            clock: None,
        }
    }
}

/// Those that the map has set.
pub fn stated(rules: &Rules, world: &World) -> Vec<ObjectiveFrame> {
    let frame = |objective: &Undertaking| ObjectiveFrame {
        people: objective.people.clone(),
        at: place(world, objective),
        clock: clock(rules, world, objective),
        ..ObjectiveFrame::of(&objective.terms, objective.standing)
    };
    world.mission.objectives.iter().map(frame).collect()
}

/// What is asked on a map that sets none.
pub fn implied(world: &World) -> Option<ObjectiveFrame> {
    let is_held = world.squads.to_clear().next().is_some();
    let task = if is_held { Task::Clear } else { Task::Lay };
    let is_won = matches!(world.phase, Phase::Secured | Phase::Over(Outcome::Cleared));
    let state = if is_won { Standing::Won } else { Standing::Open };
    let has_a_goal = is_held || !world.is_arena() && world.ghosts.iter().next().is_some();
    has_a_goal.then(|| ObjectiveFrame::of(&Objective::to(task), state))
}

fn place(world: &World, objective: &Undertaking) -> Option<Pos> {
    if !objective.is_open() {
        return None;
    }
    let layout = world.map.layout();
    let roughly = |person: &Person| match layout.room_at(person.pos()) {
        Some(room) if !world.player_sees(person.pos()) => layout.room(room).cells[0],
        _ => person.pos(),
    };
    let people = objective.people.iter().map(|&id| &world.people[id]);
    let places: Vec<Pos> = match objective.terms.task {
        Task::Clear => Vec::from_iter(objective.keeper().map(|id| roughly(&world.people[id]))),
        Task::Rescue | Task::Arrest => {
            people.filter(|one| is_still_held(one)).map(roughly).collect()
        }
        Task::Seize => papers_left(world, objective).collect(),
        // Someone who is taking the room can be heard at it.
        Task::Hold => match objective.duty.filter(|duty| duty.worked == Some(world.turn)) {
            Some(duty) => Vec::from_iter(duty.keeper.map(|id| world.people[id].pos())),
            None => objective.places.clone(),
        },
        Task::Lay => {
            let ghosts = objective.ghosts.iter().map(|&id| &world.ghosts[id]);
            ghosts.filter(|ghost| !ghost.at_rest).map(|ghost| ghost.lair).collect()
        }
    };
    places.into_iter().min_by_key(|place| place.distance_squared(world.player().pos()))
}

fn clock(rules: &Rules, world: &World, objective: &Undertaking) -> Option<ClockFrame> {
    let duty = objective.duty.filter(|duty| duty.has_begun && objective.is_open())?;
    let rule = objective.rule(rules);
    let keeper = duty.keeper.map(|id| &world.people[id]);
    let threat = match &rule.threat_at_posture {
        Some(lesser) if keeper.is_some_and(|keeper| keeper.stance() == Stance::Posture) => lesser,
        _ => &rule.threat,
    };
    Some(ClockFrame {
        keeper: duty.keeper,
        threat: plain(&format!("{} {threat}", keeper.map_or("someone", Person::name))),
        turns: u32::from(duty.left) + u32::from(!rule.then.is_empty()),
        running: duty.worked == Some(world.turn),
        needs: rule.needs,
    })
}
