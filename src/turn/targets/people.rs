//! The people whom actions are aimed at.

use crate::grid::{Nearby, SIGHT_RADIUS};
use crate::map::Tie;
use crate::mind::deliberation::{Closed, require};
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Rules};
use crate::turn::leads::Leads;
use crate::turn::perceive::crowd::{Crowd, Member};
use crate::world::{Contact, Person, Timer, World};

/// In a crowd, the nearest of this many is near enough.
const CONSIDERED: usize = 6;
/// How far a prisoner's calls are heeded.
const RESCUE_RANGE: i32 = 10;
const FACE_OF_THE_ENEMY: i32 = 12;

/// The threat, if it is in sight and still a fair target.
pub fn fair_target(world: &World, person: &Person) -> Result<Contact, Closed> {
    let foe = person.target().ok_or(Closed::NoFoeInSight)?;
    let other = &world.people[foe.who];
    require(other.is_active() && !other.is_spared(), Closed::FoeHasGivenUp).map(|()| foe)
}

/// The nearest that it could walk to of the first few who suit, with the square of the distance.
fn nearest(
    among: &Nearby<Member>,
    person: &Person,
    range: i32,
    suits: &dyn Fn(Member) -> bool,
) -> Option<(i32, PersonId)> {
    let mut best: Option<(i32, PersonId)> = None;
    let mut considered = 0;
    among.scan_within(person.pos(), range, |pos, member| {
        if member.id != person.id && suits(member) {
            considered += 1;
            let distance = pos.distance_squared(person.pos());
            if best.is_none_or(|(least, _)| distance < least) && member.region == person.region() {
                best = Some((distance, member.id));
            }
        }
        considered < CONSIDERED
    });
    best
}

pub fn mate(
    world: &World,
    crowd: &Crowd,
    person: &Person,
    range: i32,
    is_wanted: impl Fn(&Person) -> bool,
) -> Result<PersonId, Closed> {
    let suits = |mate: Member| mate.squad == person.squad && is_wanted(&world.people[mate.id]);
    let found = nearest(crowd.standing(person.side), person, range, &suits);
    found.map(|(_, id)| id).ok_or(Closed::NobodyNear)
}

pub fn in_sight(
    world: &World,
    crowd: &Crowd,
    person: &Person,
    range: i32,
    is_wanted: impl Fn(&Person) -> bool,
) -> Result<PersonId, Closed> {
    let suits = |member: Member| {
        let other = &world.people[member.id];
        other.is_active() && is_wanted(other) && world.can_see(person, other.pos())
    };
    let found =
        world.sides.ids().filter_map(|side| nearest(crowd.standing(side), person, range, &suits));
    found.min().map(|(_, id)| id).ok_or(Closed::NobodyNear)
}

pub fn leader(world: &World, person: &Person) -> Result<PersonId, Closed> {
    let leader =
        world.leader_of(person).filter(|leader| leader.id != person.id && leader.is_standing());
    leader.map(|leader| leader.id).ok_or(Closed::NoLeader)
}

/// Its rival, if near enough to seek out, and awake and at ease.
pub fn rival_at_hand(world: &World, person: &Person) -> Option<PersonId> {
    let rival = &world.people[person.identity.bond.filter(|bond| bond.tie == Tie::Rivals)?.with];
    let is_about = rival.is_active() && !rival.body.asleep && !rival.mind.alert;
    let is_near =
        rival.pos().steps_to(person.pos()) <= SIGHT_RADIUS && rival.region() == person.region();
    (is_about && is_near).then_some(rival.id)
}

pub fn grudge(world: &World, person: &Person, leads: &Leads) -> Result<Actor, Closed> {
    let (who, _) = leads.grudge.ok_or(Closed::NoGrudge)?;
    // Nobody walks up to a gun to complain of having been shot at.
    let is_foe = who.person().is_some_and(|id| world.is_foe_to(person, &world.people[id]));
    require(!is_foe || person.mind.memories.is_insulted_by(who), Closed::NoGrudge).map(|()| who)
}

pub fn deserter(world: &World, person: &Person) -> Result<PersonId, Closed> {
    let deserter =
        &world.people[person.body.warned.map_or_else(|| new_deserter(world, person), Ok)?];
    let is_in_sight = deserter.is_active()
        && deserter.is_broken()
        && !deserter.identity.is_civilian
        && world.sees(person.pos(), deserter.pos());
    require(is_in_sight, Closed::NoDeserterInSight).map(|()| deserter.id)
}

/// One example is enough, and it is made only in the face of the enemy.
fn new_deserter(world: &World, person: &Person) -> Result<PersonId, Closed> {
    require(!person.mind.moments.has_come(Moment::Punished), Closed::JustDidThat)?;
    let is_near = |news: Contact| {
        news.at.steps_to(person.pos()) <= FACE_OF_THE_ENEMY
            && world.turn.saturating_sub(news.turn) <= 2
    };
    require(person.mind.awareness.worst().is_some_and(is_near), Closed::NoLead)?;
    // Running from a ghost is no desertion.
    let deserts = |other: &Person| {
        other.is_aware()
            && !other.is(Timer::Condemned)
            && !other.mind.moments.has_come(Moment::Rescued)
    };
    let broken = person.witnesses().broken.filter(|&id| deserts(&world.people[id]));
    broken.ok_or(Closed::NoDeserterInSight)
}

pub fn held_mate(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
) -> Result<PersonId, Closed> {
    let wants_freeing = |member: Member| {
        let mate = &world.people[member.id];
        member.squad == person.squad
            && mate.is_active()
            && mate.body.hands_up
            && !mate.stays_down(rules)
            && mate.mind.awareness.has_seen_foe
            && !mate.mind.moments.has_come(Moment::Freed)
            && !mate.mind.moments.has_come(Moment::Rescued)
    };
    let found = nearest(&crowd.broken, person, RESCUE_RANGE, &wants_freeing);
    found.map(|(_, id)| id).ok_or(Closed::NoPrisonerNear)
}

pub fn yielding_foe(world: &World, crowd: &Crowd, person: &Person) -> Result<PersonId, Closed> {
    let has_yielded = |member: Member| {
        let other = &world.people[member.id];
        member.squad != person.squad
            && other.is_active()
            && other.body.hands_up
            && world.is_foe_to(person, other)
            && world.can_see(person, other.pos())
    };
    let found = nearest(&crowd.broken, person, SIGHT_RADIUS, &has_yielded);
    found.map(|(_, id)| id).ok_or(Closed::NoFoeHasGivenUp)
}
