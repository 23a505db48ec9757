//! What a map stages: words, people and further objectives.

use crate::grid::Pos;
use crate::map::{Figure, Trigger};
use crate::rules::Rules;
use crate::text;
use crate::turn::setup::enlist;
use crate::turn::{Dice, Event, Events};
use crate::world::{Flight, Squad, SquadId, Standing, World};

/// Returns whether there was one to fire.
pub fn fire_the_next(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
) -> bool {
    let mut triggers = world.map.blueprint.triggers.iter().enumerate();
    let due =
        triggers.find(|(index, one)| !world.mission.fired.contains(index) && is_due(world, one));
    let Some((index, trigger)) = due else { return false };
    let trigger = trigger.clone();
    world.mission_mut().fired.insert(index);
    if let Some(words) = &trigger.say {
        events.announce(world, Event::Announced { text: text::plain(words) });
    }
    bring(rules, world, dice, events, &trigger);
    if let Some(objective) = &trigger.objective {
        let by_turn = objective.by_turn.map(|turns| turns.saturating_add(world.turn));
        super::undertake(rules, world, &crate::map::Objective { by_turn, ..objective.clone() });
        super::duties::appoint_first(rules, world, world.mission.objectives.len() - 1);
        events.announce(world, Event::ObjectiveSet { title: objective.title() });
    }
    true
}

fn is_due(world: &World, trigger: &Trigger) -> bool {
    let standing = |number: Option<usize>| {
        world.mission.objectives.get(number?.checked_sub(1)?).map(|objective| objective.standing)
    };
    let layout = world.map.layout();
    let here = world.player().pos();
    let is_there = |place: Pos| match layout.room_at(place) {
        Some(room) => layout.room_at(here) == Some(room),
        None => place.steps_to(here) <= 1,
    };
    trigger.on_turn.is_some_and(|turn| world.turn >= turn)
        || trigger
            .entering
            .as_deref()
            .and_then(|room| world.map.place_called(room))
            .is_some_and(is_there)
        || standing(trigger.settled).is_some_and(|standing| standing != Standing::Open)
        || standing(trigger.won) == Some(Standing::Won)
        || standing(trigger.lost) == Some(Standing::Lost)
}

/// Foes come knowing where the player is.
fn bring(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    trigger: &Trigger,
) {
    if trigger.bring.is_empty() {
        return;
    }
    let named = trigger.at.as_deref().and_then(|place| world.map.place_called(place));
    let Some(gate) = named.or_else(|| world.map.way_off_from(world.map.blueprint.start)) else {
        return;
    };
    let news = world.whereabouts(world.player().id);
    let mut foes = 0;
    for figure in &trigger.bring {
        let Some(pos) = enlist::free_cell_near(world, gate) else { break };
        let squad = squad_for(rules, world, figure, pos);
        let name = match &figure.name {
            Some(name) => text::plain(name).into(),
            None => enlist::spare_name(&world.people),
        };
        let id = enlist::enlist(rules, world, dice, pos, figure, name, squad).id;
        if world.is_foe_to(&world.people[id], world.player()) {
            let mind = &mut world.people[id].mind;
            mind.flight = Flight::Spent;
            mind.awareness.learn(news);
            world.squads[squad].clear = false;
            world.squads[squad].quiet_turns = 0;
            foes += 1;
        }
    }
    if foes > 0 {
        events.announce(world, Event::HelpArrived { count: foes });
    }
}

/// That of its name, or else its side's in the nearest building, or else a new one.
fn squad_for(rules: &Rules, world: &mut World, figure: &Figure, pos: Pos) -> SquadId {
    let side = enlist::side_of(rules, figure);
    if side == world.player().side {
        return SquadId::PLAYERS;
    }
    let building = world.map.layout().nearest_building(pos);
    let is_its_own = |squad: &Squad| match &figure.squad {
        _ if squad.side != side => false,
        Some(name) => *squad.name == text::plain(name),
        None => squad.building == building,
    };
    match world.squads.ids().find(|&id| is_its_own(&world.squads[id])) {
        Some(id) => id,
        None => {
            let squad = enlist::new_squad(rules, &world.map, side, pos, building, figure);
            world.squads.add(Squad { entered: true, ..squad })
        }
    }
}
