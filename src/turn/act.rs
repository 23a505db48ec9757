//! The player's step: carries out a command that has passed its check.

use super::command::Command;
use super::dice::Dice;
use super::event::{Event, Events, Missile};
use super::haunt::{investigate, scraps};
use super::{deeds, doors, harm, lights, parley};
use crate::grid::{Dir, Item, Pos, Rect, Tile};
use crate::mind::fortitude::Reputation;
use crate::mind::memory::Deed;
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Rules};
use crate::world::{Outcome, Phase, Status, Timer, World};

/// `lucky` is the result of the one roll that a command can need.
pub fn act(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    command: &Command,
    lucky: bool,
) {
    let (here, senses) = (world.player.pos, &rules.senses);
    world.player.run_timers();
    world.player.holds_instrument = matches!(command, Command::Read(..));
    match *command {
        Command::Wait => {}
        Command::Move(dir) => walk(rules, world, events, dir),
        Command::Close(dir) => doors::shut_by_player(rules, world, events, here.step(dir)),
        Command::Fire(id) => {
            discharge(rules, world, 1);
            world.reveal_player_to(id);
            harm::shoot(rules, world, dice, events, Actor::PLAYER, id, lucky);
        }
        Command::Suppress(spot) => suppress(rules, world, events, spot),
        Command::Reload => {
            world.player.gun.reload(rules.player_weapon());
            world
                .people
                .iter_mut()
                .for_each(|person| person.mind.moments.forget(Moment::SawGunEmpty));
            events.announce(world, Event::Reloaded { who: Actor::PLAYER });
        }
        Command::Demand => parley::demand_surrender(rules, world, events),
        Command::Order(id) => parley::order(rules, world, events, id),
        Command::Flashbang(spot) => throw(rules, world, events, Missile::Flashbang, spot),
        Command::Smoke(spot) => throw(rules, world, events, Missile::Smoke, spot),
        Command::Camera(spot) => {
            throw(rules, world, events, Missile::Camera, spot);
            investigate::lure(rules, world, dice, events, spot);
        }
        Command::Taunt(id) => {
            world.player_makes_noise(here, senses.shout);
            deeds::do_deed(rules, world, events, Actor::PLAYER, Actor::Person(id), Deed::Swear);
        }
        Command::Strike(id) => {
            world.player_makes_noise(here, senses.scuffle);
            deeds::do_deed(rules, world, events, Actor::PLAYER, Actor::Person(id), Deed::Strike);
        }
        Command::TakeDown(id) => take_down(rules, world, events, id, lucky),
        Command::Bandage => {
            world.player.bandages -= 1;
            world.player.heal(rules.combat.bandage_heals);
            events.announce(world, Event::Bandaged);
        }
        Command::Cuff(who) => {
            world.player.cuffs -= 1;
            capture(rules, world, who);
            harm::show_treatment(world, who, Reputation::Spares);
            events.announce(world, Event::Cuffed { who });
        }
        Command::Question(id) => parley::question(world, events, id),
        Command::Release(id) => parley::release(rules, world, events, id),
        Command::KillPrisoner(id) => {
            discharge(rules, world, 1);
            harm::kill(rules, world, dice, events, Actor::PLAYER, id);
        }
        Command::NameGhost(id, ref kind, tether) => {
            investigate::name(rules, world, dice, events, (id, kind), tether)
        }
        Command::Read(id, evidence) => investigate::read(rules, world, dice, events, id, evidence),
        Command::Call(id, ref kind, spot) => {
            investigate::call(rules, world, dice, events, (id, kind), spot)
        }
        Command::Switch(spot) => lights::switch(world, events, Actor::PLAYER, spot),
        Command::ShootOut(spot) => {
            discharge(rules, world, 1);
            lights::switch(world, events, Actor::PLAYER, spot);
        }
        Command::Lantern => {
            world.player.lantern_lit ^= true;
            events.announce(world, Event::Lantern { lit: world.player.lantern_lit });
        }
        Command::Leave => world.phase = Phase::Over(Outcome::Cleared),
    }
    // Last, so that the player can act on what last turn's shots lit up.
    world.end_old_flashes();
}

fn walk(rules: &Rules, world: &mut World, events: &mut Events, dir: Dir) {
    let (from, to) = (world.player.pos, world.player.pos.step(dir));
    if world.terrain.tile(to) == Tile::Door {
        return doors::open_by_player(rules, world, events, to);
    }
    if let Some(prisoner) = world.people.at(to).map(|person| person.id) {
        world.people.place(prisoner, from);
    }
    world.player.pos = to;
    if world.player.camera.take_if(|camera| *camera == to).is_some() {
        world.player.has_camera = true;
        events.announce(world, Event::CameraRecovered);
    }
    if let Some(item) = world.items.at(to).filter(|item| item.is_portable()) {
        world.items.set(to, None);
        world.player.stow(item, rules);
        events.announce(world, Event::PickedUp { item });
        if item == Item::Keepsake {
            scraps::study_keepsake(world, events, to);
        }
    }
}

fn suppress(rules: &Rules, world: &mut World, events: &mut Events, spot: Pos) {
    let (combat, from) = (&rules.combat, world.player.pos);
    discharge(rules, world, combat.burst_rounds.into());
    events.announce(world, Event::Burst { from, to: spot });
    for id in world.people_around(spot, combat.burst_radius.into()) {
        world.people[id].mind.timers.extend(Timer::Pinned, combat.burst_pin_turns);
        world.people[id].body.lower_gun();
        world.people[id].mind.moments.mark(Moment::ShotAt, world.turn);
        deeds::remember(rules, world, id, Actor::PLAYER, Deed::Shoot);
        world.reveal_player_to(id);
    }
}

fn throw(rules: &Rules, world: &mut World, events: &mut Events, what: Missile, spot: Pos) {
    let combat = &rules.combat;
    events.announce(world, Event::Thrown { what, from: world.player.pos, to: spot });
    match what {
        Missile::Flashbang => {
            world.player.flashbangs -= 1;
            world.flash(spot, combat.flash_radius);
            world.player_makes_noise(spot, rules.senses.flashbang);
            for id in world.people_around(spot, combat.flash_radius.into()) {
                let person = &mut world.people[id];
                if person.profile(rules).flashproof {
                    continue;
                }
                person.mind.timers.extend(Timer::Pinned, combat.flash_turns);
                person.mind.timers.set(Timer::Blind, combat.flash_turns);
                person.body.lower_gun();
            }
        }
        Missile::Smoke => {
            world.player.smoke -= 1;
            let (radius, tiles) = (i32::from(combat.smoke_radius), world.terrain.tiles());
            let fills = |&pos: &Pos| {
                pos.is_within(radius, spot) && !tiles.tile(pos).is_opaque() && tiles.sees(spot, pos)
            };
            let cloud: Vec<Pos> = Rect::around(spot, radius).cells().filter(fills).collect();
            cloud.into_iter().for_each(|pos| world.terrain.add_smoke(pos, combat.smoke_turns));
        }
        Missile::Camera => {
            world.player.has_camera = false;
            world.player.camera = Some(spot);
        }
    }
}

fn take_down(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId, success: bool) {
    events.announce(world, Event::TakeDown { who, success });
    if world.people[who].is_aware() {
        world.player_makes_noise(world.player.pos, rules.senses.scuffle);
    }
    deeds::remember(rules, world, who, Actor::PLAYER, Deed::Wrestle);
    if success {
        // Out cold, and so past questioning.
        world.people[who].body.questioned = true;
        capture(rules, world, who);
        harm::shock_witnesses(rules, world, Actor::PLAYER, who);
    } else {
        harm::hurt_player(world, events, Actor::Person(who), rules.combat.blow_damage);
    }
}

fn capture(rules: &Rules, world: &mut World, who: PersonId) {
    world.people[who].retire(Status::Captured);
    let spare = &mut world.player.gun.spare;
    *spare = spare.saturating_add(rules.knacks.rounds_a_prisoner.into());
}

/// Whoever is watching when the last round goes knows that the gun is empty.
fn discharge(rules: &Rules, world: &mut World, rounds: u16) {
    world.player.gun.spend(rounds);
    if !rules.knacks.quiet_shots {
        world.flash(world.player.pos, rules.light.shot);
    }
    world.player_makes_noise(world.player.pos, rules.player_gunshot());
    if world.player.gun.loaded == 0 && !rules.knacks.hides_empty_gun {
        for id in world.onlookers(world.player.pos) {
            world.people[id].mind.moments.mark(Moment::SawGunEmpty, world.turn);
        }
    }
}
