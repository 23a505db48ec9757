//! Finds what an action is aimed at: a person, a sort of place or thing, or a cell.

mod flight;
mod people;
mod spots;
mod things;

use super::facts::PersonAt;
use super::leads::Leads;
use super::{bombs, mission, walk};
use crate::grid::{Item, Pos, SIGHT_RADIUS, Tile};
use crate::mind::Actor;
use crate::mind::deliberation::{Closed, require};
use crate::rules::{Sort, Subject, Target};
use crate::world::{Contact, Person, World};
pub use people::{fair_target, rival_at_hand};

/// What an action is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Where it stands will do.
    Stay,
    /// A neighbouring cell.
    Step(Pos),
    Cell(Pos),
    /// Its worst foe, where it saw them.
    Threat(Contact),
    With(Actor),
}

impl Goal {
    pub fn actor(self) -> Option<Actor> {
        match self {
            Self::Threat(foe) => Some(Actor::Person(foe.who)),
            Self::With(other) => Some(other),
            Self::Stay | Self::Step(_) | Self::Cell(_) => None,
        }
    }

    /// A grudge can be against a ghost, which is nobody to lay hands on.
    pub fn person(self, world: &World) -> Result<&Person, Closed> {
        let id = self.actor().and_then(Actor::person).ok_or(Closed::NobodyNear)?;
        Ok(&world.people[id])
    }

    pub fn place(self, world: &World, doer: &Person) -> Pos {
        match self {
            Self::Stay => doer.pos(),
            Self::Step(cell) | Self::Cell(cell) => cell,
            Self::Threat(foe) => foe.at,
            Self::With(other) => world.position_of(other),
        }
    }

    /// The person, as someone to point a gun at.
    pub fn in_sights(self, world: &World, doer: &Person) -> Result<Contact, Closed> {
        if let Self::Threat(foe) = self {
            return Ok(foe);
        }
        let other = self.person(world)?;
        require(world.can_see(doer, other.pos()), Closed::NotInSight)?;
        Ok(Contact {
            who: other.id,
            at: other.pos(),
            turn: world.turn,
            in_sight: true,
            is_cold: false,
        })
    }
}

/// With no targets an action is done on the spot. If none is found, the last says why.
pub fn first_found(me: &PersonAt, leads: &Leads, targets: &[Target]) -> Result<Goal, Closed> {
    let mut found = Ok(Goal::Stay);
    for target in targets {
        found = find(me, leads, target).and_then(|goal| suits(me, target, goal));
        if found.is_ok() {
            break;
        }
    }
    found
}

fn suits(me: &PersonAt, target: &Target, goal: Goal) -> Result<Goal, Closed> {
    // A search among people is of where they stood as the step began, so that order gives no edge.
    let was_searched_for = matches!(target.is, Sort::Foe | Sort::Anyone | Sort::Mate);
    if let Some(range) = target.range
        && !was_searched_for
    {
        require(goal.place(me.world, me.person).steps_to(me.at) <= range.into(), Closed::NoneNear)?;
    }
    if !target.when.is_empty() || !target.unless.is_empty() {
        require(describes(me, target, goal.person(me.world)?), Closed::NobodyNear)?;
    }
    Ok(goal)
}

fn describes(me: &PersonAt, target: &Target, other: &Person) -> bool {
    PersonAt::now(me.rules, me.world, other).fits(&target.when, &target.unless)
}

fn find(me: &PersonAt, leads: &Leads, target: &Target) -> Result<Goal, Closed> {
    let PersonAt { world, person, .. } = *me;
    let range = target.range.map_or(SIGHT_RADIUS, i32::from);
    let is_wanted = |other: &Person| describes(me, target, other);
    let someone = |id| Goal::With(Actor::Person(id));
    let beside = |is_it: fn(Tile) -> bool| things::beside_tile(world, person, range, is_it);
    let item = |item: Item| things::item(world, person, range, item);
    let plan = || world.plan_of(person).ok_or(Closed::NotOrdered);
    let part = || world.part_of(person).ok_or(Closed::NotOrdered);
    match target.is {
        Sort::Threat => fair_target(world, person).map(Goal::Threat),
        Sort::Foe => {
            let is_foe = |other: &Person| world.is_foe_to(person, other) && is_wanted(other);
            people::in_sight(world, leads.crowd, person, range, is_foe).map(someone)
        }
        Sort::Anyone => people::in_sight(world, leads.crowd, person, range, is_wanted).map(someone),
        Sort::Mate => people::mate(world, leads.crowd, person, range, is_wanted).map(someone),
        Sort::Leader => people::leader(world, person).map(someone),
        Sort::Rival => rival_at_hand(world, person).map(someone).ok_or(Closed::NobodyNear),
        Sort::Grudge => people::grudge(world, person, leads).map(Goal::With),
        Sort::FriendInNeed => {
            leads.friend_in_need.map(|(id, _)| someone(id)).ok_or(Closed::NobodyInNeed)
        }
        Sort::Deserter => people::deserter(world, person).map(someone),
        Sort::HeldMate => people::held_mate(me.rules, world, leads.crowd, person).map(someone),
        Sort::FirstInPlan => {
            let first = plan()?.parts.iter().map(|part| part.who).find(|&id| id != person.id);
            first.map(someone).ok_or(Closed::NobodyNear)
        }
        Sort::PlansPrisoner => plan()?.prisoner.map(someone).ok_or(Closed::NoPrisonerNear),
        Sort::Hostage => {
            mission::nearest_hostage(world, person).map(someone).ok_or(Closed::NobodyNear)
        }
        Sort::Duty => {
            let objective = world.duty_of(person).ok_or(Closed::NotOrdered)?;
            Ok(Goal::Cell(mission::place_of_duty(world, objective, person)))
        }
        Sort::WayOut => walk::step_off_map(world, person).map(Goal::Step).ok_or(Closed::NoWayOut),
        Sort::Station => Ok(Goal::Cell(part()?.station)),
        Sort::Mark => Ok(Goal::Cell(plan()?.at)),
        Sort::Watched => part()?.watched.map(Goal::Cell).ok_or(Closed::NothingToCover),
        Sort::ClearOfBomb => bombs::step_clear(world, person).map(Goal::Step),
        Sort::YieldingFoe => people::yielding_foe(world, leads.crowd, person).map(someone),
        Sort::Post => Ok(Goal::Cell(person.habits.post)),
        Sort::OwnTable => person.habits.table.map(Goal::Cell).ok_or(Closed::NoFood),
        Sort::OwnBed => person.habits.bed.map(Goal::Cell).ok_or(Closed::NoBed),
        Sort::Room => things::room(world, person, target.named.as_deref().unwrap_or_default()),
        Sort::Window => beside(|tile| tile == Tile::Window),
        Sort::Door => beside(Tile::is_door),
        Sort::Crate => beside(|tile| tile == Tile::Cover),
        Sort::Food => item(Item::Food),
        Sort::Bed => item(Item::Bed),
        Sort::Lamp => item(Item::Lamp),
        Sort::Ammo => item(Item::Ammo),
        Sort::Object => item(Item::Object),
        Sort::LightToMend => leads.ways.light_to_mend.map(Goal::Cell).ok_or(Closed::NoLightToMend),
        Sort::Cover => {
            spots::of_cover(me, leads.crowd).map(Goal::Cell).ok_or(Closed::NowhereBetter)
        }
        Sort::HidingPlace => flight::hiding_place(me, leads.crowd),
        Sort::WayIn => {
            spots::to_cover_with_aim(world, person).map(Goal::Cell).ok_or(Closed::NothingToCover)
        }
        Sort::Flank => spots::flank(me, leads),
        Sort::Approach => spots::approach(world, person, leads.ways),
        Sort::StepNearer => spots::step_nearer(me, leads.crowd),
        Sort::StepBack => spots::step_back(world, person),
        Sort::Escape => flight::escape(person, leads.ways),
        Sort::DoorBehind => flight::door_behind(world, person, leads.ways),
        Sort::NextBuilding => flight::next_building(world, person),
        Sort::Refuge => flight::refuge(world, person),
    }
}
