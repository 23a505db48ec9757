//! Wounds and deaths, and what they do to those who see them.

use super::dice::Dice;
use super::haunt::{summon, temper};
use super::story::hearsay;
use super::{Event, Events, prisoners};
use crate::grid::SIGHT_RADIUS;
use crate::mind::fortitude::Reputation;
use crate::mind::memory::Memory;
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Occasion, Rules};
use crate::text::name;
use crate::world::{Belief, Person, Status, World};

/// What a bullet or a blow does: it costs someone who has health these points, and anyone else
/// these wounds, of which the second kills.
#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub points: u8,
    pub wounds: u8,
}

pub fn hurt(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    by: Actor,
    victim: PersonId,
    harm: Harm,
) {
    if let Some(id) = by.person()
        && !world.are_friends(&world.people[id], &world.people[victim])
    {
        world.people[id].mind.moments.mark(Moment::HitThreat, world.turn);
    }
    let at = world.people[victim].pos();
    if let Some(health) = &mut world.people[victim].body.health {
        health.left = health.left.saturating_sub(harm.points.into());
        if health.left == 0 {
            world.people[victim].retire(Status::Dead);
            world.people[victim].body.felled_by = by.person();
        }

        events.announce(world, Event::PlayerHurt { by, damage: harm.points });
        return temper::feel_violence(rules, world, dice, events, by, at);
    }
    let spares = |id: PersonId| world.people[id].profile(rules).perk_effects.shots_never_kill;
    let never_kills = by.person().is_some_and(spares);
    for _ in 0..harm.wounds.min(2) {
        let person = &world.people[victim];
        if !person.is_active() {
            break;
        } else if !person.body.wounded {
            wound(world, events, victim);
        } else if never_kills {
            world.people[victim].retire(Status::Captured);
            world.people[victim].body.felled_by = by.person();
            events.announce(world, Event::TakeDown { who: victim, success: true });
            shock_witnesses(rules, world, by, victim);
        } else {
            kill(rules, world, dice, events, by, victim);
        }
    }
    temper::feel_violence(rules, world, dice, events, by, at);
}

fn wound(world: &mut World, events: &mut Events, who: PersonId) {
    world.people[who].body.wound();
    world.people[who].mind.moments.mark(Moment::Hurt, world.turn);
    events.emit(world, world.people[who].pos(), Event::Wounded { who });
}

pub fn kill(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    by: Actor,
    who: PersonId,
) {
    let victim = &mut world.people[who];
    let at = victim.pos();
    let prisoner = victim.is_spared();
    victim.retire(Status::Dead);
    victim.body.felled_by = by.person();
    events.emit(world, at, Event::Killed { who, by, prisoner });
    shock_witnesses(rules, world, by, who);
    hearsay::witness(rules, world, by, who, name!("kill"));
    temper::feel_violence(rules, world, dice, events, by, at);
    if let Some(killer) = by.person()
        && prisoner
        && !world.are_friends(&world.people[killer], &world.people[who])
    {
        let count = &mut world.people[killer].body.prisoners_killed;
        *count = count.saturating_add(1);
        prisoners::show_treatment(world, killer, who, Reputation::Kills);
        for id in world.onlookers(at) {
            if id != killer && world.are_friends(&world.people[id], &world.people[killer]) {
                world.people[id].mind.moments.mark(Moment::Sickened, world.turn);
            }
        }
    }
    if prisoner {
        summon::raise(rules, world, dice, events, who, by);
    }
}

pub fn shock_witnesses(rules: &Rules, world: &mut World, by: Actor, victim: PersonId) {
    let fallen = &world.people[victim];
    let now = world.turn;
    let at = fallen.pos();
    let squad = fallen.squad;
    let killed = fallen.body.status == Status::Dead;
    for id in world.onlookers(at) {
        if let Some(attacker) = by.person() {
            let witness = &world.people[id];
            if world.are_friends(witness, &world.people[victim])
                || world.is_alarmed_by(witness, &world.people[attacker])
            {
                world.reveal(attacker, id);
            }
        }
        let witness = &mut world.people[id];
        let rules = witness.rules(rules);
        if killed && witness.identity.bond.is_some_and(|bond| bond.with == victim) {
            witness.mind.moments.mark(Moment::SawBondKilled, now);
            witness.mind.memories.remember(Memory::of(by, rules.deed(name!("kill")), now));
            witness.mind.prompt(Occasion::Bereaved, Some(victim));
        }
        if witness.squad != squad || by == Actor::Person(id) {
            continue;
        }
        let mind = &mut witness.mind;
        let was_friend = mind.memories.grudge_against(Actor::Person(victim), now) < 0;
        let since = mind.moments.turns_since(Moment::SawFall, now).unwrap_or(now);
        if !rules.is_shocking(mind.shocks, since) {
            mind.shocks = 0;
        }
        mind.shocks = mind.shocks.saturating_add(1 + u8::from(was_friend));
        mind.moments.mark(Moment::SawFall, now);
        mind.morale.witnesses.fallen = Some(victim);
        if was_friend && killed {
            mind.memories.remember(Memory::of(by, rules.deed(name!("kill")), now));
        }
    }
}

/// Whom the finder of a body goes looking for. Nobody suspects a friend.
fn suspect(world: &World, finder: &Person, victim: &Person) -> Option<PersonId> {
    let culprit = victim.body.felled_by.map(|id| &world.people[id]);
    let culprit = culprit.filter(|culprit| !world.are_friends(finder, culprit));
    culprit.or(world.presumed_foe(finder)).map(|suspect| suspect.id)
}

/// Someone calm who comes upon a fallen squadmate raises the alarm, so that one ambush cannot be
/// used for ever.
pub fn find_the_fallen(rules: &Rules, world: &mut World, events: &mut Events) {
    let lies_unfound = |person: &&Person| {
        matches!(person.body.status, Status::Dead | Status::Captured)
            && !person.mind.moments.has_come(Moment::Found)
            && !world.squads[person.squad].clear
    };
    let fallen: Vec<PersonId> =
        world.people.npcs().filter(lies_unfound).map(|person| person.id).collect();
    for victim in fallen {
        let at = world.people[victim].pos();
        let would_raise_alarm = |&id: &PersonId| {
            let finder = &world.people[id];
            !finder.mind.alert
                && finder.pos().steps_to(at) <= SIGHT_RADIUS / 2
                && world.are_friends(finder, &world.people[victim])
        };
        let Some(who) = world.onlookers(at).into_iter().find(would_raise_alarm) else { continue };
        let Some(suspect) = suspect(world, &world.people[who], &world.people[victim]) else {
            continue;
        };
        world.people[victim].mind.moments.mark(Moment::Found, world.turn);
        world.people[who].mind.awareness.learn(Belief { who: suspect, at, turn: world.turn });
        world.people[who].mind.prompt(Occasion::Find, Some(victim));
        world.makes_noise(who, world.people[who].pos(), rules.senses.shout);
        events.emit_aloud(
            world,
            world.people[who].pos(),
            rules.senses.shout.into(),
            Event::Found { who, victim },
        );
    }
}
