//! When a building falls, who joins it, and when the game ends.

use super::dice::Dice;
use super::haunt::scraps;
use super::{Event, Events, help};
use crate::grid::Tile;
use crate::mind::PersonId;
use crate::rules::{Moment, Occasion, Rules, Stance};
use crate::world::{Contact, Flight, Outcome, Person, Phase, Squad, SquadId, Status, World};

/// Of those who were let go, only those with this much fortitude take up arms again.
const STOUT: i16 = 8;

pub fn update(rules: &Rules, world: &mut World, dice: &mut Dice, events: &mut Events) {
    count(world);
    for id in world.squads.ids() {
        let squad = &mut world.squads[id];
        if squad.clear || !squad.counts {
            continue;
        }
        let rules = rules.of_side(squad.side);
        let broken = squad.entered && squad.has_seen_foe && squad.resisting == 0;
        squad.quiet_turns = if broken { squad.quiet_turns.saturating_add(1) } else { 0 };
        let gives_up = broken && squad.quiet_turns >= rules.squads.give_up_turns;
        if squad.entered && squad.remaining == 0 || gives_up {
            clear(world, events, id);
            world.player_mut().body.heal(rules.perk_effects.clearing_heals);
            let has_a_case = !super::mission::ends_with_the_fighting(world);
            if world.is_all_clear() && has_a_case {
                scraps::gather_keepsakes(world, events);
            }
        } else {
            help::update(rules, world, dice, events, id);
        }
    }
}

/// Brings each squad's tallies up to date with its members.
pub fn count(world: &mut World) {
    let here = world.map.layout().building_at(world.player().pos());
    for squad in world.squads.all_mut() {
        squad.remaining = 0;
        squad.resisting = 0;
        squad.losses = 0;
        squad.menders_lost = 0;
        squad.entered |= squad.building == here && here.is_some();
    }
    let reachable = world.map.layout().region_at(world.map.blueprint.start);
    for person in world.people.npcs() {
        let squad = &mut world.squads[person.squad];
        squad.losses += u32::from(matches!(person.body.status, Status::Dead | Status::Captured));
        let is_lost_mender =
            person.mind.moments.has_come(Moment::WentToMend) && !person.is_standing();
        squad.menders_lost += u32::from(is_lost_mender);
        if !person.is_active() {
            continue;
        }
        if person.sees_foe() || person.is_aware() && squad.last_contact.is_none() {
            squad.last_contact = Some(world.turn);
        }
        squad.has_seen_foe |= person.sees_foe();
        if person.region() == reachable {
            squad.remaining += 1;
            squad.resisting += u32::from(person.stance().resists());
        }
    }
}

pub fn phase_of(world: &World) -> Phase {
    let haunting = || {
        world
            .ghosts
            .iter()
            .filter(|ghost| ghost.calls_owed.is_none() && world.map.is_reachable(ghost.pos))
    };
    let is_held = world.squads.to_clear().next().is_some();
    let all_clear = world.squads.to_clear().all(|squad| squad.clear);
    // With nobody in reach there is nothing to win, and the map is a sandbox.
    let has_a_goal = is_held || haunting().next().is_some();
    match world.phase {
        Phase::Over(outcome) => Phase::Over(outcome),
        _ if world.is_arena() => Phase::Playing,
        _ if !world.player().is_active() => Phase::Over(Outcome::Died),
        _ if let Some(phase) = super::mission::phase_of(world) => phase,
        _ if has_a_goal && all_clear && haunting().all(|ghost| ghost.at_rest) => {
            Phase::Over(Outcome::Cleared)
        }
        _ if is_held && all_clear => Phase::Secured,
        _ => Phase::Playing,
    }
}

/// Those still inside give up. Those already running in the open get away.
fn clear(world: &mut World, events: &mut Events, id: SquadId) {
    let gets_away = |person: &Person| {
        let running = person.alert_stance() == Some(Stance::Flee);
        person.body.released || running && world.terrain.tile(person.pos()) == Tile::Ground
    };
    let members =
        world.people.active_npcs().filter(|p| p.squad == id && world.map.is_reachable(p.pos()));
    let fates: Vec<(PersonId, bool)> =
        members.map(|person| (person.id, gets_away(person))).collect();
    for &(who, away) in &fates {
        if !away {
            world.people[who].retire(Status::Captured);
            world.people[who].body.felled_by = Some(PersonId::PLAYER);
        } else if !set_out_to_join(world, who) {
            world.people[who].retire(Status::Escaped);
            events.emit(world, world.people[who].pos(), Event::Escaped { who });
        }
    }
    let squad = &mut world.squads[id];
    squad.clear = true;
    squad.remaining = 0;
    let gave_up = fates.iter().filter(|(_, away)| !away).count() as u32;
    let building = squad.name.to_string();
    events.announce(world, Event::Cleared { building, gave_up });
}

/// The nearest other building that is still held.
pub fn squad_to_join(world: &World, runner: &Person) -> Option<SquadId> {
    let own = world.squads[runner.squad].building;
    let is_held = |squad: &Squad| {
        squad.building != own
            && squad.side == runner.side
            && !squad.clear
            && squad.resisting > 0
            && world.map.layout().connected(runner.pos(), squad.rally_point)
    };
    let held = world.squads.ids().filter(|&id| is_held(&world.squads[id]));
    held.min_by_key(|&id| world.squads[id].rally_point.distance_squared(runner.pos()))
}

/// A runner counts with its new squad from the moment it sets out, so its old building can fall.
/// Returns whether it has one to go to.
pub fn set_out_to_join(world: &mut World, who: PersonId) -> bool {
    let runner = &world.people[who];
    let may_join = runner.mind.flight == Flight::AtHome && runner.is_aware();
    let Some(squad) = may_join.then(|| squad_to_join(world, runner)).flatten() else {
        return false;
    };
    let runner = &mut world.people[who];
    runner.squad = squad;
    runner.mind.flight = Flight::Joining(world.squads[squad].rally_point);
    true
}

/// A runner reaches its new squad and tells what it knows.
pub fn bring_news(world: &mut World, events: &mut Events, who: PersonId) {
    let runner = &mut world.people[who];
    let at = runner.pos();
    let squad = runner.squad;
    let news = runner.mind.awareness.worst().map(Contact::belief);
    let reputations = runner.mind.reputations;
    runner.body.released &= runner.identity.fortitude < STOUT;
    runner.habits.post = at;
    runner.mind.flight = Flight::Spent;
    if !runner.body.released {
        runner.mind.awareness.has_seen_foe = false;
    }
    runner.mind.prompt(Occasion::News, None);
    for member in world.people.picked_mut(|person| person.squad == squad && person.is_active()) {
        member.mind.reputations.share(reputations);
        member.body.asleep = false;
        if let Some(news) = news {
            member.mind.awareness.learn(news);
        }
    }
    events.emit(world, at, Event::Joined { who });
}
