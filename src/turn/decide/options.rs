//! Which actions are open to someone now, and what each would be aimed at.

use super::leads::{Leads, Objective};
use super::{flight, foes, routine, spots};
use crate::grid::{SIGHT_RADIUS, cover_against};
use crate::mind::Actor;
use crate::mind::utility::{Closed, require};
use crate::rules::{Action, Moment, Rules, Stance};
use crate::turn::help::sends_for_help_in;
use crate::turn::perceive::crowd::Crowd;
use crate::turn::perceive::morale::nerve_holds_at;
use crate::turn::walk;
use crate::world::{Contact, Person, Tally, Timer, World};

const FACE_OF_THE_ENEMY: i32 = 12;
pub fn open(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    leads: &Leads,
    action: Action,
) -> Result<Objective, Closed> {
    let (body, awareness, tiles) = (&person.body, &person.mind.awareness, world.terrain.tiles());
    let target = target_of(world, person);
    let sees_foe = target.map(drop);
    let has_a_shot = sees_foe.and(can_shoot(person));
    let has_drawn = || target.is_ok_and(|foe| person.aim_left(rules, foe.who, foe.at) == 0);
    let stay = |open: Result<(), Closed>| open.map(|()| Objective::Stay);
    match action {
        Action::Hold | Action::Cower | Action::RaiseHands | Action::Freeze | Action::Guard => {
            Ok(Objective::Stay)
        }
        Action::Demand => stay(foes::demand(rules, world, person, target?)),
        Action::TakePrisoner => {
            can_advance(person).and_then(|()| foes::take_prisoner(world, crowd, person))
        }
        Action::Follow => can_advance(person).and_then(|()| foes::follow(world, person)),
        Action::GrabGun => {
            let gun = &world.people[target?.who].body;
            require(gun.armed && gun.gun.loaded > 0, Closed::NothingToGrab)?;
            can_advance(person)?;
            Ok(foes::confront(world, person, target?))
        }
        Action::StandInTheWay => {
            can_advance(person)?;
            Ok(foes::confront(world, person, target?))
        }
        Action::Bolt => {
            can_advance(person)?;
            leads.ways.escape.map(Objective::Step).ok_or(Closed::NoWayOut)
        }
        Action::Rearm => {
            require(!person.identity.is_civilian, Closed::NotItsWay)?;
            stay(require(!body.armed, Closed::AlreadyArmed))
        }
        Action::Aim => stay(has_a_shot.and(require(!has_drawn(), Closed::AlreadyAiming))),
        Action::Fire => stay(has_a_shot.and(require(has_drawn(), Closed::HasNotAimed))),
        Action::FireHigh => stay(has_a_shot),
        Action::Brandish => stay(sees_foe.and(require(body.armed, Closed::Unarmed))),
        Action::Threaten => {
            stay(require(target.is_ok() || awareness.fears_ghost(), Closed::NothingInSight))
        }
        Action::Reload => {
            let has_room = body.gun.loaded < person.weapon(rules).magazine.into();
            stay(require(body.armed && body.gun.spare > 0 && has_room, Closed::NothingToLoad))
        }
        Action::Strike => {
            require(body.gun.rounds() == 0, Closed::StillHasAShot)?;
            stay(require(tiles.within_reach(person.pos(), target?.at), Closed::OutOfReach))
        }
        Action::Advance if person.stance() == Stance::Posture && leads.ways.approach.is_none() => {
            Err(Closed::StillPatient)
        }
        Action::Advance | Action::Search => {
            require(target != Err(Closed::FoeHasGivenUp), Closed::FoeHasGivenUp)?;
            let has_lead = awareness.lead().is_some();
            require(has_lead || action == Action::Search, Closed::NoLead)?;
            require(!has_lead || action == Action::Advance, Closed::StillHasALead)?;
            can_advance(person)?;
            let next = leads.ways.approach.filter(|&next| !world.holds_foe_of(person, next));
            next.map(Objective::Step).ok_or(Closed::NowhereBetter)
        }
        Action::CoverApproach => {
            require(!person.sees_foe(), Closed::AlreadySeesTheFoe).and(can_shoot(person))?;
            can_advance(person)?;
            spots::to_cover_with_aim(world, person)
                .map(Objective::Spot)
                .ok_or(Closed::NothingToCover)
        }
        Action::EdgeForward => {
            let is_stalled = person.mind.tallies.get(Tally::Stalled) >= rules.curves.patience;
            require(is_stalled || has_grown_bold(rules, world, person), Closed::StillPatient)?;
            can_advance(person)?;
            let next = spots::to_edge_forward(world, person, target?.at);
            next.filter(|&next| is_stalled || nerve_holds_at(rules, world, crowd, person, next))
                .map(Objective::Step)
                .ok_or(Closed::NowhereBetter)
        }
        Action::FreePrisoner => {
            let prisoner =
                spots::prisoner_to_free(world, crowd, person).ok_or(Closed::NoPrisonerNear)?;
            can_advance(person).map(|()| Objective::With(Actor::Person(prisoner)))
        }
        Action::Mend => {
            let light = leads.ways.light_to_mend.ok_or(Closed::NoLightToMend)?;
            can_advance(person).map(|()| Objective::Go(light))
        }
        Action::FallBack => {
            sees_foe.and(can_advance(person))?;
            spots::to_back_away(world, person, target?.at)
                .map(Objective::Step)
                .ok_or(Closed::NowhereBetter)
        }
        Action::Flank if !person.sees_foe() => {
            can_advance(person)?;
            match leads
                .ways
                .approach
                .filter(|_| person.is(Timer::Flanking) && awareness.lead().is_some())
            {
                Some(next) => Ok(Objective::Step(next)),
                None => walk::way_round(world, person)
                    .map(|_| Objective::Stay)
                    .ok_or(Closed::NowhereBetter),
            }
        }
        Action::Flank => {
            can_advance(person)?;
            cover_against(tiles, target?.at, person.pos()).ok_or(Closed::FoeHasNoCover)?;
            spots::to_flank(rules, world, crowd, person, target?.at)
                .map(Objective::Go)
                .ok_or(Closed::NowhereBetter)
        }
        Action::TakeCover => {
            require(person.witnesses().cover.is_none(), Closed::AlreadyThere)?;
            spots::of_cover(rules, world, crowd, person)
                .map(Objective::Go)
                .ok_or(Closed::NowhereBetter)
        }
        Action::EdgeToFriends => {
            require(person.witnesses().friends[0].is_none(), Closed::AlreadyWithFriends)?;
            can_advance(person)?;
            let friend = spots::nearest_mate(crowd, person, SIGHT_RADIUS, |mate| !mate.is_broken);
            friend.map(|friend| Objective::Go(world.people[friend].pos())).ok_or(Closed::NobodyNear)
        }
        Action::Answer => {
            let (who, _) = leads.grudge.ok_or(Closed::NoGrudge)?;
            // Nobody walks up to a gun to complain of having been shot at.
            let is_foe = who.person().is_some_and(|id| world.is_foe_to(person, &world.people[id]));
            require(!is_foe || person.mind.memories.is_insulted_by(who), Closed::NoGrudge)?;
            can_advance(person).map(|()| Objective::With(who))
        }
        Action::Help => {
            let (friend, _) = leads.friend_in_need.ok_or(Closed::NobodyInNeed)?;
            can_advance(person).map(|()| Objective::With(Actor::Person(friend)))
        }
        Action::WarnDeserter | Action::ShootDeserter => punishment(rules, world, person, action),
        Action::SendForHelp => stay(may_send_for_help(rules, world, person)),
        Action::Run | Action::Hide | Action::ShutDoor | Action::Regroup | Action::RaiseAlarm
            if person.is(Timer::Condemned) =>
        {
            Err(Closed::HeldAtGunpoint)
        }
        Action::RaiseAlarm => can_advance(person).and_then(|()| flight::raise_alarm(world, person)),
        Action::Run => can_advance(person).and_then(|()| flight::run(person, leads.ways)),
        Action::Hide => flight::hide(rules, world, crowd, person),
        Action::ShutDoor => flight::shut_door(world, person, leads.ways),
        Action::Regroup => can_advance(person).and_then(|()| flight::regroup(world, person)),
        Action::Plead => stay(sees_foe),
        Action::Eat
        | Action::Sleep
        | Action::Chat
        | Action::Quarrel
        | Action::Sulk
        | Action::Patrol => routine::open(world, crowd, person, action),
    }
}

/// The threat, if it is in sight and still a fair target.
fn target_of(world: &World, person: &Person) -> Result<Contact, Closed> {
    let foe = person.target().ok_or(Closed::NoFoeInSight)?;
    let other = &world.people[foe.who];
    require(other.is_active() && !other.is_spared(), Closed::FoeHasGivenUp).map(|()| foe)
}

/// Whom it will fire at this turn, short of something more pressing.
pub fn about_to_fire_at(rules: &Rules, world: &World, person: &Person) -> Option<Contact> {
    let foe = target_of(world, person).ok()?;
    let fires = person.alert_stance() == Some(Stance::Fight)
        && person.aim_left(rules, foe.who, foe.at) == 0
        && can_shoot(person).is_ok();
    fires.then_some(foe)
}

/// A posturer who has been let be, and has no cover to give up.
fn has_grown_bold(rules: &Rules, world: &World, person: &Person) -> bool {
    let (mind, patience) = (&person.mind, rules.curves.patience);
    let is_far = |foe: Contact| person.pos().steps_to(foe.at) > rules.combat.gunpoint_range.into();
    person.target().is_some_and(is_far)
        && person.witnesses().cover.is_none()
        && mind.tallies.get(Tally::Posturing) >= patience / 2
        && mind.moments.is_older_than(Moment::Stepped, (patience / 2).into(), world.turn)
}

fn can_shoot(person: &Person) -> Result<(), Closed> {
    require(person.body.armed, Closed::Unarmed)?;
    require(person.body.gun.loaded > 0, Closed::NothingLoaded)?;
    require(!person.is(Timer::Blind), Closed::Blinded)
}

fn can_advance(person: &Person) -> Result<(), Closed> {
    require(!person.is(Timer::Pinned), Closed::Pinned)
}

fn punishment(
    rules: &Rules,
    world: &World,
    person: &Person,
    action: Action,
) -> Result<Objective, Closed> {
    require(person.identity.fortitude >= rules.squads.zealot.into(), Closed::NotAZealot)?;
    can_shoot(person).and(can_advance(person))?;
    let deserter = match person.body.warned {
        Some(warned) => {
            let time_is_up = world.people[warned].mind.timers.left(Timer::Condemned) <= 1;
            require(time_is_up == (action == Action::ShootDeserter), Closed::StillPatient)?;
            warned
        }
        None => {
            require(action == Action::WarnDeserter, Closed::NobodyWarned)?;
            // One example is enough, and it is made only in the face of the enemy.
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
            broken.ok_or(Closed::NoDeserterInSight)?
        }
    };
    let target = &world.people[deserter];
    let in_sight =
        target.is_active() && target.is_broken() && world.sees(person.pos(), target.pos());
    require(in_sight, Closed::NoDeserterInSight).map(|()| Objective::With(Actor::Person(deserter)))
}

fn may_send_for_help(rules: &Rules, world: &World, person: &Person) -> Result<(), Closed> {
    let squad = &world.squads[person.squad];
    require(squad.leader == Some(person.id), Closed::NotTheLeader)?;
    let wait = sends_for_help_in(rules, world, squad).ok_or(Closed::NobodyToSendFor)?;
    require(wait == 0 && squad.has_whistled && !person.sees_foe(), Closed::NotLeftInPeace)
}
