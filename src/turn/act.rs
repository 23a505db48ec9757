//! The player's step: carries out a command that has passed its check.

use super::attack::Shot;
use super::command::Command;
use super::dice::Dice;
use super::harm::Harm;
use super::haunt::{investigate, scraps};
use super::story::{accusing, appeals, offers};
use super::{Event, Events, Missile, deeds, doors, gunfire, harm, lights, parley, prisoners};
use crate::grid::{Dir, Item, Pos, Rect, Tile};
use crate::mind::{Actor, PersonId};
use crate::rules::Rules;
use crate::text::name;
use crate::world::{Outcome, Phase, Timer, World};

/// `lucky` is the result of the one roll that a command can need.
pub fn act(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    command: &Command,
    lucky: bool,
) {
    let here = world.player().pos();
    let senses = &rules.senses;
    let me = PersonId::PLAYER;
    world.player_mut().body.hands_full = matches!(command, Command::Read(..) | Command::Climb(_));
    world.doors.peephole = None;
    let sill = world.doors.sill.take();
    match *command {
        Command::Wait => {}
        Command::Move(dir) => walk(rules, world, events, dir),
        Command::Close(dir) => doors::shut_by_player(rules, world, events, here.step(dir)),
        Command::Peek(dir) => world.doors.peephole = Some(here.step(dir).step(dir)),
        Command::Wedge(dir) => doors::wedge(rules, world, events, here.step(dir)),
        Command::Climb(dir) => {
            doors::climb(rules, world, events, dir, sill);
            pick_up(rules, world, events);
        }
        Command::Fire(id) => {
            gunfire::discharge(rules, world, me, 1);

            let is_deadly = world.hostage_held_by(&world.people[id]).is_some();
            gunfire::land(
                rules,
                world,
                dice,
                events,
                Shot { by: me, at: id, hit: lucky, is_deadly },
            );
        }
        Command::Suppress(spot) => gunfire::suppress(rules, world, events, me, spot),
        Command::Reload => gunfire::reload(rules, world, events, me),
        Command::Demand => {
            let nearest = parley::nearest_to_hold_up(world);
            parley::demand_surrender(rules, world, events, me, nearest);
        }
        Command::DemandOf(id) => parley::demand_surrender(rules, world, events, me, Some(id)),
        Command::Order(id) => parley::order(rules, world, events, id),
        Command::Free(id) => super::partners::free(rules, world, events, id),
        Command::Direct(spot) => super::partners::direct(rules, world, events, spot),
        Command::Flashbang(spot) => throw(rules, world, events, Missile::Flashbang, spot),
        Command::Smoke(spot) => throw(rules, world, events, Missile::Smoke, spot),
        Command::Camera(spot) => {
            throw(rules, world, events, Missile::Camera, spot);
            investigate::lure(rules, world, dice, events, spot);
        }
        Command::Taunt(id) => {
            world.makes_noise(PersonId::PLAYER, here, senses.shout);
            deeds::do_deed(rules, world, events, Actor::PLAYER, Actor::Person(id), name!("swear"));
        }
        Command::Strike(id) => {
            world.makes_noise(PersonId::PLAYER, here, senses.scuffle);
            deeds::do_deed(rules, world, events, Actor::PLAYER, Actor::Person(id), name!("strike"));
        }
        Command::TakeDown(id) => take_down(rules, world, dice, events, id, lucky),
        Command::Bandage => {
            world.supplies.bandages -= 1;
            world.player_mut().body.heal(rules.combat.bandage_heals);
            events.announce(world, Event::Bandaged);
        }
        Command::Cuff(who) => {
            world.supplies.cuffs -= 1;
            prisoners::cuff(rules, world, events, me, who);
        }
        Command::Question(id) => prisoners::question(rules, world, events, id),
        Command::Appeal(id) => appeals::appeal(rules, world, events, id),
        Command::Offer(id) => offers::offer(rules, world, events, id),
        Command::Accuse(id) => accusing::accuse(rules, world, dice, events, id),
        Command::Release(id) => prisoners::release(rules, world, events, id),
        Command::KillPrisoner(id) => {
            gunfire::discharge(rules, world, me, 1);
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
            gunfire::discharge(rules, world, me, 1);
            lights::switch(world, events, Actor::PLAYER, spot);
        }
        Command::Lantern => {
            world.supplies.lantern_lit ^= true;
            events.announce(world, Event::Lantern { lit: world.supplies.lantern_lit });
        }
        Command::Leave => world.phase = Phase::Over(Outcome::Cleared),
    }
    // Last, so that the player can act on what last turn's shots lit up.
    world.end_old_flashes();
}

fn walk(rules: &Rules, world: &mut World, events: &mut Events, dir: Dir) {
    let from = world.player().pos();
    let to = world.player().pos().step(dir);
    if world.terrain.tile(to) == Tile::Door {
        return doors::open_by_player(rules, world, events, to);
    }
    if let Some(other) = world.people.at(to).map(|person| person.id) {
        world.people.place(other, from);
    }
    world.people.place(PersonId::PLAYER, to);
    pick_up(rules, world, events);
}

fn pick_up(rules: &Rules, world: &mut World, events: &mut Events) {
    let to = world.player().pos();
    if world.supplies.camera.take_if(|camera| *camera == to).is_some() {
        world.supplies.has_camera = true;
        events.announce(world, Event::CameraRecovered);
    }
    if let Some(item) = world.items.at(to).filter(|item| item.is_portable()) {
        world.items.set(to, None);
        stow(rules, world, item);
        events.announce(world, Event::PickedUp { item });
        if item == Item::Keepsake {
            scraps::study_keepsake(world, events, to);
        }
    }
}

fn stow(rules: &Rules, world: &mut World, item: Item) {
    let (pocket, amount) = match item {
        Item::Ammo => (&mut world.player_mut().body.gun.spare, rules.combat.ammo_box_rounds.into()),
        Item::Bandage => (&mut world.supplies.bandages, 1),
        Item::Flashbang => (&mut world.supplies.flashbangs, 1),
        Item::Smoke => (&mut world.supplies.smoke, 1),
        Item::Cuffs => (&mut world.supplies.cuffs, 2),
        Item::Vest => {
            let vest = &mut world.player_mut().body.vest;
            return *vest = vest.saturating_add(rules.combat.vest_hits);
        }
        _ => return,
    };
    *pocket = pocket.saturating_add(amount);
}

fn throw(rules: &Rules, world: &mut World, events: &mut Events, what: Missile, spot: Pos) {
    let combat = &rules.combat;
    events.announce(world, Event::Thrown { what, from: world.player().pos(), to: spot });
    match what {
        Missile::Flashbang => {
            world.supplies.flashbangs -= 1;
            world.flash(spot, combat.flash_radius);
            world.makes_bang(PersonId::PLAYER, spot, rules.senses.flashbang);
            for id in world.npcs_around(spot, combat.flash_radius.into()) {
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
            world.supplies.smoke -= 1;
            let radius = i32::from(combat.smoke_radius);
            let tiles = world.terrain.tiles();
            let fills = |&pos: &Pos| {
                pos.is_within(radius, spot) && !tiles.tile(pos).is_opaque() && tiles.sees(spot, pos)
            };
            let cloud: Vec<Pos> = Rect::around(spot, radius).cells().filter(fills).collect();
            cloud.into_iter().for_each(|pos| world.terrain.add_smoke(pos, combat.smoke_turns));
        }
        Missile::Camera => {
            world.supplies.has_camera = false;
            world.supplies.camera = Some(spot);
        }
    }
}

fn take_down(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    who: PersonId,
    success: bool,
) {
    events.announce(world, Event::TakeDown { who, success });
    if world.people[who].is_aware() {
        world.makes_noise(PersonId::PLAYER, world.player().pos(), rules.senses.scuffle);
    }
    deeds::remember(rules, world, who, Actor::PLAYER, name!("wrestle"));
    if success {
        // Out cold, and so past questioning.
        world.people[who].body.questioned = true;
        prisoners::capture(rules, world, PersonId::PLAYER, who);
        harm::shock_witnesses(rules, world, Actor::PLAYER, who);
    } else {
        let blow = Harm { points: rules.combat.blow_damage, wounds: 0 };
        harm::hurt(rules, world, dice, events, Actor::Person(who), PersonId::PLAYER, blow);
    }
}
