//! What enemies do with their guns.

use crate::grid::SIGHT_RADIUS;
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Rules};
use crate::turn::dice::{Dice, succeeds};
use crate::turn::event::{Event, Events};
use crate::turn::{harm, odds};
use crate::world::{Tally, World};

pub fn aim(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId, so_far: u8) {
    world.people[who].body.aiming = true;
    world.people[who].mind.tallies.set(Tally::Aiming, so_far.saturating_add(1));
    let shooter = &world.people[who];
    let odds = odds::of_enemy_shot(rules, &world.terrain, shooter, world.player.pos);
    events.emit(world, shooter.pos(), Event::Aim { who, odds });
}

pub fn fire(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, who: PersonId) {
    let shooter = &world.people[who];
    let (from, to, by) = (shooter.pos(), world.player.pos, Actor::Person(who));
    let hit = succeeds(dice, odds::of_enemy_shot(rules, &world.terrain, shooter, to));
    let damage = shooter.weapon(rules).damage;
    discharge(rules, world, who);
    events.emit_aloud(
        world,
        from,
        SIGHT_RADIUS,
        Event::Shot { by, at: Actor::PLAYER, from, to, hit },
    );
    if hit {
        harm::hurt_player(world, events, by, damage);
    } else {
        world.player.pin(from, rules.combat.near_miss_pin_turns);
    }
}

pub fn fire_high(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let from = world.people[who].pos();
    discharge(rules, world, who);
    // Or a few posturers taking turns could hold the player for ever.
    let shrugged_off = world.player.acted_pinned;
    if !shrugged_off {
        world.player.pin(from, rules.combat.near_miss_pin_turns);
    }
    events.emit(world, from, Event::FireHigh { who, from, to: world.player.pos, shrugged_off });
}

pub(super) fn discharge(rules: &Rules, world: &mut World, who: PersonId) {
    let shooter = &mut world.people[who];
    shooter.body.gun.spend(1);
    shooter.mind.moments.mark(Moment::Fired, world.turn);
    world.person_makes_noise(who, rules.senses.gunshot);
    world.flash(world.people[who].pos(), rules.light.shot);
}
