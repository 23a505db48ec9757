//! Bombs, which lie where they fell, marked, before they go off.

use super::dice::Dice;
use super::harm::{self, Harm};
use super::{Event, Events};
use crate::grid::Pos;
use crate::mind::deliberation::Closed;
use crate::mind::{Actor, PersonId};
use crate::rules::Rules;
use crate::world::{Bomb, Person, World};

/// A bomb is noticed from this far beyond its blast, even in the dark or round a corner.
const HEARD_TO_LAND: i32 = 2;

pub fn throw(rules: &Rules, world: &mut World, events: &mut Events, by: PersonId, at: Pos) {
    let combat = &rules.combat;
    let goes_off = world.turn + u32::from(combat.bomb_fuse_turns.get());
    let bomb = Bomb { by, at, radius: combat.bomb_radius, goes_off };
    world.bombs.push(bomb);
    let event = Event::BombThrown { who: by, from: world.people[by].pos(), to: at };
    events.emit_aloud(world, at, noticed_within(bomb), event);
}

pub fn noticed_within(bomb: Bomb) -> i32 {
    i32::from(bomb.radius) + HEARD_TO_LAND
}

pub fn go_off(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events) {
    let now = world.turn;
    for bomb in Vec::from_iter(world.bombs.extract_if(.., |bomb| bomb.goes_off <= now)) {
        let own = world.people[bomb.by].rules(rules);
        let harm = Harm { points: own.combat.bomb_damage, wounds: 1 };
        world.flash(bomb.at, bomb.radius);
        world.makes_bang(bomb.by, bomb.at, own.senses.flashbang);
        events.emit_aloud(
            world,
            bomb.at,
            own.senses.flashbang.into(),
            Event::Blast { at: bomb.at },
        );
        let mut caught = world.people.npcs_near(bomb.at, bomb.radius.into());
        caught.push(PersonId::PLAYER);
        for id in caught {
            let person = &world.people[id];
            if person.is_active() && world.is_in_blast(bomb, person.pos()) {
                harm::hurt(rules, world, dice, events, Actor::Person(bomb.by), id, harm);
            }
        }
    }
}

/// Someone just outside a blast stays put, or their next step might take them into it.
pub fn step_clear(world: &World, person: &Person) -> Result<Pos, Closed> {
    let here = person.pos();
    let is_near = |bomb: &&Bomb| here.steps_to(bomb.at) <= i32::from(bomb.radius) + 1;
    let bomb = world.bombs.iter().find(is_near).ok_or(Closed::NoBombNear)?;
    let is_safe = |cell: Pos| !world.is_in_blast(*bomb, cell);
    if is_safe(here) {
        return Ok(here);
    }
    let steps = world.terrain.tiles().steps_from(here).map(|(_, cell)| cell);
    let open = steps.filter(|&cell| world.is_free(cell));
    let best = open.max_by_key(|&cell| (is_safe(cell), cell.distance_squared(bomb.at)));
    best.ok_or(Closed::NowhereBetter)
}
