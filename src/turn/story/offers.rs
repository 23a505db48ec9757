//! Offers, and whether the promise in them is kept.

use super::{address, hearsay, said_to};
use crate::mind::{Actor, PersonId};
use crate::rules::{Bargain, Moment, Occasion, OfferRule, PARTNER, Rules, Subject};
use crate::text::{Name, name};
use crate::turn::facts::PersonAt;
use crate::turn::{Event, Events, partners};
use crate::world::{Demand, Flight, Person, Promise, SquadId, Status, Tally, Word, World};

/// The one that could be made to someone now.
pub fn open_to<'a>(rules: &'a Rules, world: &World, person: &Person) -> Option<&'a OfferRule> {
    let facts = PersonAt::now(rules, world, person);
    let is_fresh = !person.mind.moments.has_come(Moment::Offered) && !person.body.released;
    let fits = |offer: &&OfferRule| facts.fits(&offer.when, &offer.unless);
    (is_fresh && world.is_enemy(person)).then(|| rules.offers.values().find(fits))?
}

pub fn offer(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let person = &world.people[who];
    let Some(offer) = open_to(rules, world, person) else { return };
    let hostage = world.hostage_held_by(person).map(|hostage| hostage.id);
    events.announce(world, Event::Offered { who, text: said_to(&offer.say, person) });
    address(rules, world, who);
    let mind = &mut world.people[who].mind;
    mind.moments.mark(Moment::Offered, world.turn);
    mind.tallies.set(Tally::Worth, offer.worth);
    match offer.buys {
        Bargain::Service => change_sides(rules, world, events, who),
        Bargain::Surrender => {
            world.story_mut().promises.push(Promise { to: who, hostage, word: Word::Offered });
            // It is answered as a demand is, so one that is turned down gives heart.
            world.demands.push(Demand { hearers: vec![who] });
        }
    }
}

/// They become a partner, with the nerve that they started with.
fn change_sides(rules: &Rules, world: &mut World, events: &mut Events, who: PersonId) {
    let side = world.player().side;
    let was = &world.people[who];
    let mut identity = was.identity.clone();
    identity.profile = rules.profile_id(Name::new(PARTNER), was.profile(rules).quirk);
    identity.leads = false;
    let mut turncoat = Person::new(rules, who, identity, side, SquadId::PLAYERS, was.pos());
    turncoat.body.wounded = was.body.wounded;
    turncoat.habits.sentry = true;
    turncoat.mind.memories = was.mind.memories.clone();
    turncoat.mind.memories.settle(Actor::PLAYER);
    turncoat.mind.needs = was.mind.needs.clone();
    turncoat.mind.moments.mark(Moment::Offered, world.turn);
    turncoat.mind.prompt(Occasion::Turn, None);
    world.people.replace(turncoat);
    for friend in world.people.picked_mut(|person| person.side == side) {
        friend.mind.awareness.forget(|contact| contact.who == who);
        friend.body.aim.take_if(|target| *target == who);
    }
    events.announce(world, Event::ChangedSides { who });
}

/// Sees who has taken an offer, and what has become of those who did.
pub fn update(rules: &Rules, world: &mut World, events: &mut Events) {
    for index in 0..world.story.promises.len() {
        let promise = world.story.promises[index];
        let word = standing_of(rules, world, promise);
        if word == promise.word {
            continue;
        }
        world.story_mut().promises[index].word = word;
        let who = promise.to;
        match word {
            Word::Given => take_up(rules, world, events, promise),
            Word::Kept => events.announce(world, Event::PromiseKept { who }),
            Word::Broken => {
                events.announce(world, Event::PromiseBroken { who });
                hearsay::witness(rules, world, Actor::PLAYER, who, name!("betray"));
            }
            Word::Offered | Word::Void => {}
        }
    }
}

fn standing_of(rules: &Rules, world: &World, promise: Promise) -> Word {
    let person = &world.people[promise.to];
    let since = person.mind.moments.turns_since(Moment::Offered, world.turn).unwrap_or(u32::MAX);
    let is_players_doing = |by: PersonId| world.are_friends(world.player(), &world.people[by]);
    match (promise.word, person.body.status) {
        (Word::Offered, Status::Active) if person.is_broken() => Word::Given,
        (Word::Offered, Status::Active) if since < rules.combat.offer_turns.into() => Word::Offered,
        (Word::Offered, _) => Word::Void,
        (Word::Given, Status::Active) => Word::Given,
        (Word::Given, Status::Escaped) => Word::Kept,
        (Word::Given, _) if person.body.felled_by.is_some_and(is_players_doing) => Word::Broken,
        (Word::Given, _) => Word::Void,
        (settled, _) => settled,
    }
}

fn take_up(rules: &Rules, world: &mut World, events: &mut Events, promise: Promise) {
    let person = &mut world.people[promise.to];
    person.body.release();
    person.body.armed = false;
    person.body.lower_gun();
    person.mind.flight = Flight::Spent;
    person.mind.cue = Some((Occasion::Accept.into(), None));
    person.square_total(rules, None);
    events.announce(world, Event::PromiseGiven { who: promise.to });
    let is_held = |&id: &PersonId| partners::wants_freeing(rules, world, &world.people[id]);
    if let Some(hostage) = promise.hostage.filter(is_held) {
        partners::free(rules, world, events, hostage);
    }
}
