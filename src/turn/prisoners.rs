//! What is done with those who have given up.

use super::haunt::scraps;
use super::story::appeals;
use super::{Event, Events};
use crate::mind::PersonId;
use crate::mind::fortitude::Reputation;
use crate::rules::{Moment, Rules};
use crate::world::{Status, Tally, World};

pub fn capture(rules: &Rules, world: &mut World, by: PersonId, who: PersonId) {
    world.people[who].retire(Status::Captured);
    world.people[who].body.felled_by = Some(by);
    let captor = &mut world.people[by];
    let perk_effects = &captor.profile(rules).perk_effects;
    captor.body.gun.spare =
        captor.body.gun.spare.saturating_add(perk_effects.rounds_a_prisoner.into());
    captor.body.heal(perk_effects.prisoner_heals);
}

pub fn cuff(rules: &Rules, world: &mut World, events: &mut Events, by: PersonId, who: PersonId) {
    capture(rules, world, by, who);
    show_treatment(world, by, who, Reputation::Spares);
    events.emit(world, world.people[by].pos(), Event::Cuffed { who, by: by.npc() });
}

/// Puts a captive back in play, with its hands up, and knowing what its rescuer does.
pub fn bring_back(world: &mut World, who: PersonId, rescuer: PersonId) {
    let news = world.people[rescuer].mind.awareness.worst();
    let captive = &mut world.people[who];
    if !captive.body.hands_up {
        captive.mind.tallies.count_while(Tally::Surrenders, true);
    }
    captive.body.status = Status::Active;
    captive.body.raise_hands();
    captive.body.asleep = false;
    captive.body.questioned = false;
    captive.body.felled_by = None;
    captive.mind.moments.forget(Moment::Found);
    if let Some(news) = news {
        captive.mind.awareness.learn(news.belief());
    }
    world.people.place(who, world.people[who].pos());
}

/// Lets onlookers see what becomes of a side's prisoners.
pub fn show_treatment(world: &mut World, by: PersonId, prisoner: PersonId, treatment: Reputation) {
    let side = world.people[by].side;
    for id in world.onlookers(world.people[prisoner].pos()) {
        world.people[id].mind.reputations.learn(side, treatment);
    }
}

pub fn release(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    show_treatment(world, PersonId::PLAYER, who, Reputation::Spares);
    world.people[who].body.release();
    world.people[who].square_total(rules, Some(PersonId::PLAYER));
    events.announce(world, Event::Released { who });
    if !rules.perk_effects.released_talks {
        return;
    }
    let at = world.people[who].pos();
    let squad = world.people[who].squad;
    let holdouts =
        world.people.active_npcs().filter(|mate| mate.squad == squad && mate.stance().resists());
    let nearest = holdouts.min_by_key(|mate| mate.pos().distance_squared(at));
    if let Some(mate) = nearest.map(|mate| mate.id) {
        world.people[mate].mind.moments.mark(Moment::TalkedRound, world.turn);
        world.reveal(PersonId::PLAYER, mate);
    }
}

pub fn question(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    world.people[who].body.questioned = true;
    let at = world.people[who].pos();
    let squad = world.people[who].squad;
    let others =
        || world.people.active_npcs().filter(|mate| mate.squad == squad && !mate.is_prisoner());
    let unseen = others().map(|mate| mate.pos()).filter(|&pos| !world.player_sees(pos));
    let nearest = unseen.min_by_key(|pos| pos.distance_squared(at));
    events.announce(world, Event::Questioned { who, others: others().count() as u32, nearest });
    scraps::tell_of_ghost(world, events, at);
    appeals::tell_of_mates(rules, world, events, who);
}
