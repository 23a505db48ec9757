//! A squad's plan: who called it, who plays each part, and when it goes.

use super::{Person, World};
use crate::grid::{Dir, Pos};
use crate::mind::PersonId;
use crate::rules::{PartRule, PlanRule, Rules};
use crate::text::{self, Name};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, Hash)]
pub struct Planning {
    /// Its leader, or whoever has taken over.
    pub planner: Option<PersonId>,
    pub turns_unled: u8,
    /// No plan is called before this turn.
    pub next_call: u32,
    pub last: Option<Name>,
    /// The spot near which its foe has kept, and since which turn.
    pub foe_still: Option<(Pos, u32)>,
    pub plan: Option<Arc<Plan>>,
}

#[derive(Clone, Debug, Hash)]
pub struct Plan {
    pub name: Name,
    pub by: PersonId,
    /// Where it will fall, and where the foe was thought to be at the call.
    pub at: Pos,
    pub threat: Pos,
    pub prisoner: Option<PersonId>,
    pub called: u32,
    pub goes: u32,
    pub parts: Vec<Part>,
    /// Someone has been bullied or replaced, which a plan survives only once.
    pub is_patched: bool,
    /// Why it was chosen. It never feeds a decision.
    pub reasons: Vec<Weighing>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Part {
    pub who: PersonId,
    /// Its place among the parts of the plan's rule.
    pub role: usize,
    pub station: Pos,
    /// The door that it faces from there.
    pub watched: Option<Pos>,
    pub is_bullied: bool,
}

/// How one plan fared in the choice. Saves and recordings store it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Weighing {
    pub plan: Name,
    /// None if it was not open at all.
    pub score: Option<i32>,
    pub terms: Vec<(Name, i32)>,
    /// Why it could not be called, if it could not.
    pub closed: Option<String>,
}

/// Something thrown, which lies where it fell until it goes off.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Bomb {
    pub by: PersonId,
    pub at: Pos,
    pub radius: u8,
    pub goes_off: u32,
}

/// A demand whose hearers have yet to answer it.
#[derive(Clone, Debug, Hash)]
pub struct Demand {
    pub hearers: Vec<PersonId>,
}

/// One person's part, as the plan and the rules have it.
#[derive(Clone, Copy)]
pub struct Orders<'a> {
    pub plan: &'a Plan,
    pub rule: &'a PartRule,
}

impl Plan {
    /// Whoever called it, and those who play its parts.
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.parts.iter().map(|part| part.who).chain([self.by])
    }

    /// A part as it was called out, such as "Tam from the north".
    pub fn told(&self, world: &World, rule: &PlanRule, part: &Part) -> String {
        let faced = part.watched.unwrap_or(part.station);
        let side = self.at.dir_to(faced).map_or("near", Dir::name);
        let words = rule.parts.get(part.role).map_or("{who}", |role| &role.told);
        text::plain(&words.replace("{side}", side).replace("{who}", world.people[part.who].name()))
    }

    /// Until it is under way it needs every part that is not optional. From then on it is too late
    /// to call off, and fails only with the last who could make it work.
    pub fn hangs_on(&self, rule: &PlanRule, part: &Part, is_under_way: bool) -> bool {
        if !is_under_way {
            return rule.parts.get(part.role).is_some_and(|role| !role.optional);
        }
        let can_finish =
            |part: &Part| rule.parts.get(part.role).is_some_and(|role| !role.until.is_empty());
        self.parts.iter().all(|other| other.who == part.who || !can_finish(other))
    }

    pub fn has_gone(&self, turn: u32) -> bool {
        turn >= self.goes
    }
}

impl Orders<'_> {
    pub fn open(&self, action: Name, turn: u32) -> bool {
        let actions = if self.plan.has_gone(turn) { &self.rule.then } else { &self.rule.before };
        actions.contains(&action)
    }
}

impl World {
    pub fn plan_of(&self, person: &Person) -> Option<&Plan> {
        self.squads[person.squad].planning.plan.as_deref()
    }

    pub fn part_of(&self, person: &Person) -> Option<&Part> {
        self.plan_of(person)?.parts.iter().find(|part| part.who == person.id)
    }

    pub fn orders_of<'a>(&'a self, rules: &'a Rules, person: &Person) -> Option<Orders<'a>> {
        let plan = self.plan_of(person)?;
        let part = self.part_of(person)?;
        let rule = person.rules(rules).plan(plan.name)?.parts.get(part.role)?;
        Some(Orders { plan, rule })
    }

    /// Whether a bomb would catch someone on a cell.
    pub fn is_in_blast(&self, bomb: Bomb, pos: Pos) -> bool {
        pos.is_within(bomb.radius.into(), bomb.at) && self.terrain.tiles().sees(bomb.at, pos)
    }
}
