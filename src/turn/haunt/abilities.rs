//! What each effect of a ghost's ability or state does.

use super::drive;
use super::effects::{disturb, face, glide, scare, scare_those_who_see};
use super::signs::{film, give_sign, learn};
use super::surroundings::{Surroundings, loose_things};
use crate::grid::{Pos, Rect, Tile};
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Effect, Hunt, Rules, Subject};
use crate::text::name;
use crate::turn::dice::Dice;
use crate::turn::facts::PersonAt;
use crate::turn::harm::Harm;
use crate::turn::{Event, Events, deeds, harm, lights};
use crate::world::{Belief, Clue, Timer, World};

/// Only a hunt goes on after the first turn.
pub fn use_ability(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    first: bool,
) {
    let at = world.ghosts[who].pos;
    let ability = world.ghosts[who].ability(&world.lore);
    if first {
        let event = Event::GhostAbility { who, ability, at };
        events.emit_aloud(world, at, rules.haunting.earshot(), event);
        give_sign(rules, world, who, at);
        let is_near = world.player().pos().steps_to(at) <= rules.haunting.reach.into();
        let is_noticed = is_near || world.player_sees(at) || world.is_all_clear();
        let is_telling =
            !world.ghosts[who].angry || world.ghosts[who].hunt(rules, &world.lore).is_some();
        if is_noticed && is_telling && !world.is_arena() {
            learn(world, events, who, Clue::Habit);
        }
    }
    let effects = rules.abilities.get(&ability).into_iter().flat_map(|ability| &ability.effects);
    for &effect in effects.filter(|&&effect| first || effect == Effect::Hunt) {
        apply(rules, world, dice, events, who, effect, first);
    }
}

pub fn apply(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    effect: Effect,
    first: bool,
) {
    let at = world.ghosts[who].pos;
    let reach = rules.haunting.reach.into();
    let in_reach = world.people.npcs_near(at, reach);
    let player_in_reach = world.player().is_active() && world.player().pos().steps_to(at) <= reach;
    match effect {
        Effect::ThrowThings => {
            for thing in loose_things(world, at, reach) {
                if !world.terrain.tile(thing).is_door() {
                    disturb(rules, world, dice, events, who, thing);
                }
            }
        }
        Effect::Pin => {
            for id in world.npcs_around(at, reach) {
                world.people[id].mind.timers.extend(Timer::Pinned, rules.combat.burst_pin_turns);
                deeds::remember(rules, world, id, Actor::Ghost(who), name!("threaten"));
            }
        }
        Effect::Frighten => scare_those_who_see(rules, world, who, reach),
        Effect::Wail => {
            scare(rules, world, who, &in_reach, at);
            if player_in_reach {
                world.player_mut().mind.timers.set(Timer::Shaken, rules.haunting.shaken_turns);
            }
        }
        Effect::SlamDoors => {
            for door in Rect::around(at, reach).cells() {
                if world.terrain.tile(door) == Tile::OpenDoor && world.is_free(door) {
                    world.terrain.set_door(door, false);
                }
            }
        }
        Effect::JamGuns => {
            in_reach.into_iter().for_each(|id| world.people[id].body.gun.jam());
            if player_in_reach && world.player().body.gun.loaded > 0 {
                world.player_mut().body.gun.jam();
                events.announce(world, Event::Jammed);
            }
        }
        Effect::PutOutLamps if world.is_night() => {
            for lamp in world.lamps_within(Rect::around(at, reach / 2)) {
                lights::switch(world, events, Actor::Ghost(who), lamp);
            }
        }
        Effect::PutOutLamps => {}
        Effect::Lure => lure(rules, world, who, in_reach, at),
        Effect::Possess => possess(rules, world, events, who, &in_reach, at),
        Effect::Hunt => hunt(rules, world, dice, events, who, first),
        Effect::Show => world.ghosts[who].shown = true,
        Effect::MoveThing => disturb(rules, world, dice, events, who, world.ghosts[who].stay.goal),
        Effect::Play => {
            scare(rules, world, who, &world.npcs_around(at, reach), at);
            film(world, events, who, first);
        }
        Effect::UseAbility => use_ability(rules, world, dice, events, who, first),
    }
}

/// They come to the voice as they would to word of their foe. The calm are only unnerved.
fn lure(rules: &Rules, world: &mut World, who: GhostId, in_reach: Vec<PersonId>, at: Pos) {
    for id in in_reach {
        let awareness = &mut world.people[id].mind.awareness;
        match awareness.worst() {
            Some(foe) => awareness.learn(Belief { who: foe.who, at, turn: world.turn }),
            None => scare(rules, world, who, &[id], at),
        }
    }
}

fn possess(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: GhostId,
    in_reach: &[PersonId],
    at: Pos,
) {
    let with_neighbour = in_reach.iter().find_map(|&id| {
        let mut near = world.npcs_around(world.people[id].pos(), 2).into_iter();
        Some((id, near.find(|&other| other != id)?))
    });
    if let Some((host, victim)) = with_neighbour {
        deeds::do_deed(
            rules,
            world,
            events,
            Actor::Person(host),
            Actor::Person(victim),
            name!("strike"),
        );
        scare(rules, world, who, &[host, victim], at);
    }
}

/// It shows itself for a turn, then follows its victim until it draws blood, tires or loses them.
/// One that the player has angered is not sated by a wound: it draws back and comes again.
fn hunt(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: GhostId,
    first: bool,
) {
    world.ghosts[who].shown = true;
    let around = Surroundings { rules, world, ghost: &world.ghosts[who] };
    let victim = around.victim();
    let own_way = world.ghosts[who].hunt(rules, &world.lore);
    let has_found_way_out = |hunt: &Hunt, id: PersonId| {
        PersonAt::now(rules, world, &world.people[id]).fits(&hunt.until, &[])
    };
    let is_foiled = own_way.zip(victim.and_then(Actor::person));
    if !first
        && (victim.is_none() || is_foiled.is_some_and(|(hunt, id)| has_found_way_out(hunt, id)))
    {
        return drive::force(rules, world, dice, events, who, rules.haunting.starts_in);
    }
    if first {
        for &effect in own_way.iter().flat_map(|hunt| &hunt.effects) {
            apply(rules, world, dice, events, who, effect, first);
        }
    }
    if !first && let Some(victim) = victim {
        let at = world.ghosts[who].pos;
        let prey = world.position_of(victim);
        if at == prey || world.map.tiles().within_reach(at, prey) {
            if let Some(id) = victim.person().filter(|&id| !world.people[id].body.wounded) {
                let harm = Harm { points: rules.haunting.hunt_damage, wounds: 1 };
                deeds::remember(rules, world, id, Actor::Ghost(who), name!("wound"));
                harm::hurt(rules, world, dice, events, Actor::Ghost(who), id, harm);
            }
            match victim == Actor::PLAYER && world.ghosts[who].angry {
                true => face(rules, world, who, PersonId::PLAYER),
                false => drive::force(rules, world, dice, events, who, rules.haunting.starts_in),
            }
        } else {
            glide(world, who, prey);
        }
    }
    scare_those_who_see(rules, world, who, i32::from(rules.haunting.reach) / 2);
}
