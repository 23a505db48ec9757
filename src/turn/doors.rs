//! Opening, shutting and wedging doors, and climbing through windows.

use super::{Event, Events};
use crate::grid::{Dir, Pos};
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Rules, Stance};
use crate::world::{Belief, Timer, World};

/// A door is shut in the face of those this near it.
const IN_THE_FACE: i32 = 3;

pub fn move_door(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    by: Actor,
    at: Pos,
    open: bool,
) {
    world.doors.wedges.remove(&at);
    // A door is in plain sight only while it is open.
    world.terrain.set_door(at, true);
    let earshot = if let Actor::Ghost(_) = by { rules.haunting.earshot() } else { 0 };
    events.emit_aloud(world, at, earshot, Event::Door { by, at, open });
    world.terrain.set_door(at, open);
    if !open && let Some(who) = by.person() {
        world.people[who].mind.moments.mark(Moment::ShutDoor, world.turn);
    }
}

pub fn open_by_player(rules: &Rules, world: &mut World, events: &mut Events, door: Pos) {
    move_door(rules, world, events, Actor::PLAYER, door, true);
    for id in world.npcs_around(door, rules.perk_effects.door_pins.into()) {
        world.people[id].mind.timers.extend(Timer::Pinned, rules.combat.burst_pin_turns);
        world.people[id].body.lower_gun();
    }
}

pub fn shut_by_player(rules: &Rules, world: &mut World, events: &mut Events, door: Pos) {
    let is_fighter = |id: &PersonId| world.people[*id].alert_stance() == Some(Stance::Fight);
    if world.npcs_around(door, IN_THE_FACE).iter().any(is_fighter) {
        let slams = world.doors.slams.entry(door).or_default();
        *slams = slams.saturating_add(1);
    }
    move_door(rules, world, events, Actor::PLAYER, door, false);
}

pub fn wedge(rules: &Rules, world: &mut World, events: &mut Events, at: Pos) {
    world.supplies.wedges -= 1;
    world.doors.wedges.insert(at, rules.combat.wedge_shoves);
    events.announce(world, Event::Wedged { at });
}

/// One turn to get onto the sill, and another to drop down beyond it.
pub fn climb(rules: &Rules, world: &mut World, events: &mut Events, dir: Dir, sill: Option<Pos>) {
    let window = world.player().pos().step(dir);
    let is_through = sill == Some(window);
    if is_through {
        world.people.place(PersonId::PLAYER, window.step(dir));
        world.makes_noise(PersonId::PLAYER, window.step(dir), rules.senses.climb);
    } else {
        world.doors.sill = Some(window);
    }
    events.announce(world, Event::Climbed { at: window, is_through });
}

/// The opener looks through at once, so shutting the door again does not undo being seen.
pub fn open_on_the_way(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    at: Pos,
) {
    let is_wedged = world.doors.wedges.contains_key(&at);
    // A wedge gives away that the foe came this way, so the trail does not go cold at it.
    let awareness = &mut world.people[who].mind.awareness;
    if is_wedged && let Some(foe) = awareness.lead().filter(|foe| foe.turn < world.turn) {
        awareness.learn(Belief { turn: world.turn, ..foe.belief() });
    }
    if let Some(shoves @ 2..) = world.doors.wedges.get_mut(&at) {
        *shoves -= 1;
        let left = *shoves;
        return events.emit_aloud(
            world,
            at,
            rules.senses.shout.into(),
            Event::Battered { who, at, left },
        );
    }
    world.doors.wedges.remove(&at);
    let is_sick_of_it =
        world.doors.slams.get(&at).is_some_and(|&n| n >= rules.combat.slams_to_break);
    if is_wedged || is_sick_of_it && world.people[who].alert_stance() == Some(Stance::Fight) {
        world.terrain.unhinge(at);
        events.emit_aloud(world, at, rules.senses.shout.into(), Event::DoorKicked { who, at });
    } else {
        move_door(rules, world, events, Actor::Person(who), at, true);
    }
    let mut awareness = world.people[who].mind.awareness;
    for contact in awareness.contacts() {
        let foe = &world.people[contact.who];
        if foe.is_active() && world.can_see(&world.people[who], foe.pos()) {
            awareness.see(world.whereabouts(foe.id));
        }
    }
    world.people[who].mind.awareness = awareness;
}
