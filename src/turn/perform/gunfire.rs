//! What enemies do with their guns.

use crate::grid::SIGHT_RADIUS;
use crate::mind::memory::{Deed, Memory};
use crate::mind::{Actor, EnemyId};
use crate::rules::Moment;
use crate::rules::{Cue, Rules};
use crate::turn::dice::{Dice, succeeds};
use crate::turn::event::{Event, Events};
use crate::turn::{harm, odds};
use crate::world::World;

pub fn aim(rules: &Rules, world: &mut World, events: &mut Events, who: EnemyId) {
    world.people[who].body.aiming = true;
    let shooter = &world.people[who];
    let odds = odds::of_enemy_shot(rules, &world.terrain, shooter, world.player.pos);
    events.emit(world, shooter.pos(), Event::Aim { who, odds });
}

pub fn fire(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, who: EnemyId) {
    let shooter = &world.people[who];
    let (from, to, by) = (shooter.pos(), world.player.pos, Actor::Enemy(who));
    let hit = succeeds(dice, odds::of_enemy_shot(rules, &world.terrain, shooter, to));
    let damage = shooter.weapon(rules).damage;
    discharge(rules, world, who);
    events.emit_aloud(
        world,
        from,
        SIGHT_RADIUS,
        Event::Shot { by, at: Actor::Player, from, to, hit },
    );
    if hit {
        harm::hurt_player(world, events, by, damage);
    } else {
        world.player.pin(from, rules.combat.near_miss_pin_turns);
    }
}

pub fn fire_high(rules: &Rules, world: &mut World, events: &mut Events, who: EnemyId) {
    let from = world.people[who].pos();
    discharge(rules, world, who);
    // Or a few posturers taking turns could hold the player for ever.
    let shrugged_off = world.player.acted_pinned;
    if !shrugged_off {
        world.player.pin(from, rules.combat.near_miss_pin_turns);
    }
    events.emit(world, from, Event::FireHigh { who, from, to: world.player.pos, shrugged_off });
}

pub fn warn(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: EnemyId,
    deserter: EnemyId,
) {
    let (zealot, now) = (&mut world.people[who], world.turn);
    zealot.body.warned = Some(deserter);
    zealot.mind.moments.mark(Moment::Punished, now);
    zealot.mind.cue = Some((Cue::Warn, Some(deserter)));
    let threat = Memory::of(Actor::Enemy(who), Deed::Threaten, now, &rules.deeds);
    world.people[deserter].mind.memories.remember(threat);
    events.emit(world, world.people[who].pos(), Event::Warned { who, deserter });
}

pub fn punish(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: EnemyId,
    deserter: EnemyId,
) {
    let to = world.people[deserter].pos();
    let hit = succeeds(dice, odds::of_enemy_shot(rules, &world.terrain, &world.people[who], to));
    discharge(rules, world, who);
    for id in world.onlookers(to).into_iter().filter(|&id| id != who && id != deserter) {
        world.people[id].mind.moments.mark(Moment::SawPunishment, world.turn);
    }
    events.emit(world, world.people[who].pos(), Event::DeserterShot { who, deserter });
    harm::shoot(rules, world, dice, events, Actor::Enemy(who), deserter, hit);
}

fn discharge(rules: &Rules, world: &mut World, who: EnemyId) {
    let shooter = &mut world.people[who];
    shooter.body.gun.spend(1);
    shooter.mind.moments.mark(Moment::Fired, world.turn);
    world.person_makes_noise(who, rules.senses.gunshot);
}
