//! The help that a leader sends for when left in peace.

use super::dice::Dice;
use super::setup::enlist;
use super::{Event, Events};
use crate::grid::{Pos, SIGHT_RADIUS};
use crate::map::{Figure, Meaning};
use crate::mind::PersonId;
use crate::rules::{Rules, Training};
use crate::world::{Belief, Contact, Flight, Help, Squad, SquadId, World};

/// Turns of peace that its leader still needs, if it has a leader who means to send for help.
pub fn sends_for_help_in(rules: &Rules, world: &World, squad: &Squad) -> Option<u32> {
    let leader = &world.people[squad.leader?];
    let means_to = leader.is_active() && leader.is_aware() && leader.stance().resists();
    let road_is_open = || world.map.field_off_map().cost(squad.rally_point).is_some();
    let peace = world.turn.saturating_sub(squad.last_contact?);
    (means_to
        && !rules.perk_effects.cuts_off_help
        && squad.help == Help::NotSentFor
        && road_is_open())
    .then(|| u32::from(rules.squads.peace_turns).saturating_sub(peace))
}

/// A whistle tells the player that the clock has started, wherever they are.
pub fn update(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events, id: SquadId) {
    let squad = &world.squads[id];
    match (squad.help, sends_for_help_in(rules, world, squad)) {
        (Help::Coming { turn, news }, _) if turn <= world.turn => {
            bring_help(rules, world, dice, events, id, news)
        }
        (_, Some(_)) if !squad.has_whistled => {
            let turns = rules.squads.peace_turns.into();
            events.announce(world, Event::Whistle { building: squad.name.to_string(), turns });
            world.squads[id].has_whistled = true;
            world.squads[id].last_contact = Some(world.turn);
        }
        _ => {}
    }
}

pub fn send_for_help(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let leader = &world.people[who];
    let turn = world.turn.saturating_add(rules.squads.help_arrives_turns.into());
    if let Some(news) = leader.mind.awareness.worst().map(Contact::belief) {
        world.squads[leader.squad].help = Help::Coming { turn, news };
        events.emit_aloud(world, leader.pos(), 2 * SIGHT_RADIUS, Event::SentForHelp { who });
    }
}

/// Help walks in by the way that a runner would leave.
fn bring_help(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    squad: SquadId,
    news: Belief,
) {
    world.squads[squad].help = Help::Spent;
    let rally_point = world.squads[squad].rally_point;
    let Some(gate) = world.map.way_off_from(rally_point) else { return };
    let places = [gate].into_iter().chain(world.map.tiles().steps_from(gate).map(|(_, pos)| pos));
    let free = places.filter(|&pos| world.is_free(pos) && !world.terrain.tile(pos).is_door());
    let places: Vec<Pos> = free.take(rules.squads.help_size.into()).collect();
    let figure = Figure { training: Some(Training::Trained), ..Meaning::Enemy.into() };
    for &pos in &places {
        let name = enlist::spare_name(&world.people);
        let recruit = enlist::enlist(rules, world, dice, pos, &figure, name, squad);
        recruit.habits.post = rally_point;
        recruit.mind.flight = Flight::Spent;
        recruit.mind.awareness.learn(news);
    }
    if !places.is_empty() {
        events.announce(world, Event::HelpArrived { count: places.len() as u32 });
    }
}
