//! Brings ghosts into a game, at its start or from a killed prisoner.

use super::signs::give_sign;
use crate::ghost::Life;
use crate::grid::{Item, Pos, Rect, Tile};
use crate::map::{Figure, Past};
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::Rules;
use crate::text;
use crate::turn::dice::Dice;
use crate::turn::{Event, Events};
use crate::world::World;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A ghost's keepsake is hidden within this of it.
const KEEPSAKE_RANGE: i32 = 10;

pub fn summon(rules: &Rules, world: &mut World, dice: &mut Dice, figures: &[&(Pos, Figure)]) {
    for (pos, figure) in figures {
        let named = figure.ghost_type.as_deref().and_then(|kind| world.lore.position(kind));
        let mut life = Life::generated(figure.name.as_deref(), dice);
        let is_murdered = figure.past == Some(Past::Murdered);
        if is_murdered {
            life = Life::of_prisoner(&life.name, "a prisoner", "you");
        }
        let who = add_ghost(rules, world, dice, *pos, named, life);
        let ghost = &mut world.ghosts[who];
        ghost.asleep = figure.asleep == Some(true);
        ghost.grudge = is_murdered.then_some(Actor::PLAYER);
        if figure.past == Some(Past::Laid) {
            ghost.tame(rules.perk_effects.laid_ghost_calls);
        }
    }
    let drawn = world
        .items
        .iter()
        .filter(|&(pos, item)| item == Item::Keepsake && world.map.is_reachable(pos));
    // Past this, pairing every keepsake with its nearest ghost would hold up the start.
    for (pos, _) in drawn.take(10_000_000 / figures.len().max(1)) {
        if let Some(owner) =
            world.ghosts.iter_mut().min_by_key(|ghost| ghost.pos.distance_squared(pos))
        {
            owner.keepsakes.push(pos);
        }
    }
    for id in world.ghosts.ids() {
        if world.ghosts[id].keepsakes.is_empty() && !world.ghosts[id].at_rest {
            hide_keepsake(rules, world, dice, id, KEEPSAKE_RANGE);
        }
    }
    if let calls @ 1.. = rules.perk_effects.familiar_calls
        && !world.is_arena()
    {
        let life = Life::generated(None, dice);
        let who = add_ghost(rules, world, dice, world.player().pos(), None, life);
        world.ghosts[who].tame(calls);
    }
}

/// A prisoner who is killed comes back where they fell, knowing who did it.
pub fn raise(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    prisoner: PersonId,
    killer: Actor,
) {
    let dead = &world.people[prisoner];
    let trade = text::with_article(&text::spaced(dead.profile(rules).kind));
    let by = killer.npc().map_or("you", |id| world.people[id].name());
    let at = dead.pos();
    let life = Life::of_prisoner(dead.name(), &trade, by);
    let who = add_ghost(rules, world, dice, at, None, life);
    world.ghosts[who].grudge = Some(killer);
    world.ghosts[who].tied_to = killer.npc();
    hide_keepsake(rules, world, dice, who, 1);
    events.emit(world, at, Event::GhostRose { who });
    give_sign(rules, world, who, at);
}

/// Its favourite room is the one it starts in or, from a doorway, the one beside it.
fn add_ghost(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    pos: Pos,
    kind: Option<usize>,
    life: Life,
) -> GhostId {
    let rolled = dice.random_range(0..world.lore.types.len() as u32) as usize;
    let mut around =
        [pos].into_iter().chain(world.map.tiles().steps_from(pos).map(|(_, cell)| cell));
    let lair = around.find(|&cell| world.map.layout().room_at(cell).is_some()).unwrap_or(pos);
    let kind = kind.unwrap_or(rolled);
    let ghost = world.ghosts.add(kind, life, rules.haunting.starts_in, pos, lair);
    ghost.withheld = world.lore.safe_to_withhold(rules, kind).choose(dice).copied();
    ghost.id
}

fn hide_keepsake(rules: &Rules, world: &mut World, dice: &mut Dice, who: GhostId, range: i32) {
    let ghost = &world.ghosts[who];
    let suits = |&pos: &Pos| {
        matches!(world.terrain.tile(pos), Tile::Floor | Tile::Ground)
            && ghost.haunts(world.map.layout(), pos, rules.haunting.earshot())
            && pos != world.player().pos()
            && world.items.at(pos).is_none()
    };
    let places: Vec<Pos> = Rect::around(ghost.pos, range).cells().filter(suits).collect();
    if let Some(&place) = places.choose(dice) {
        world.items.set(place, Some(Item::Keepsake));
        world.ghosts[who].keepsakes.push(place);
    }
}
