//! Everyone perceives and is assessed, all from the same state of the world.

pub mod crowd;
pub mod morale;
pub mod senses;

use super::facts::PersonAt;
use super::sound::Soundscape;
use super::{Event, Events, parley, plans};
use crate::mind::fortitude::{Breakdown, Leader, Nerve, assess_person};
use crate::mind::{Actor, PersonId};
use crate::rules::{Factor, Moment, Occasion, Origin, Rules, Stance};
use crate::world::{Assessment, Awareness, Mind, Person, StanceChange, Tally, Timer, World};
use crowd::Crowd;
use std::sync::Arc;

/// What one person makes of the world, before it has changed them.
struct Perception {
    who: PersonId,
    awareness: Awareness,
    woken: bool,
    mourns_leader: bool,
    /// Who has an eye on it, if it has its hands up.
    guard: Option<PersonId>,
    morale: Assessment,
}

/// In order of id.
pub struct Perceptions(Vec<Perception>);

impl Perceptions {
    fn place_of(&self, who: PersonId) -> Option<usize> {
        self.0.binary_search_by_key(&who, |perception| perception.who).ok()
    }

    /// The band that someone's new total lies in, if they are among these.
    pub fn band_of(&self, rules: &Rules, world: &World, who: PersonId) -> Option<Stance> {
        let total = self.0[self.place_of(who)?].morale.breakdown.total();
        Some(world.people[who].rules(rules).bands.stance(total))
    }

    /// Works a sum out again from the same sights, after something has happened to its owner.
    pub fn sum_afresh(&mut self, rules: &Rules, world: &World, who: PersonId) {
        let Some(place) = self.place_of(who) else { return };
        let Perception { awareness, morale, .. } = &mut self.0[place];
        let now = PersonAt::now(rules, world, &world.people[who]);
        let subject = PersonAt { awareness, seen: &morale.witnesses, ..now };
        morale.breakdown = assess_person(now.rules, now.person.profile(rules), &subject);
    }
}

/// These people, who are in order of id, perceive. Orders and demands are then answered, and each
/// stance follows its total.
pub fn assess(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    sounds: &[Soundscape],
    people: &[PersonId],
) {
    let in_play = people.iter().map(|&id| &world.people[id]).filter(|person| person.is_active());
    let mut all = Perceptions(perceive(rules, world, sounds, in_play));
    let backed_out = plans::judge(rules, world, events, &mut all);
    parley::answer_demands(rules, world, events, &mut all, &backed_out);
    take_in(rules, world, events, all.0);
    super::story::offers::update(rules, world, events);
}

/// What each of these people perceives. It changes nothing, so the order cannot matter.
fn perceive<'a>(
    rules: &Rules,
    world: &World,
    sounds: &[Soundscape],
    people: impl Iterator<Item = &'a Person>,
) -> Vec<Perception> {
    let crowd = Crowd::of(rules, world);
    let perception = |person: &Person| {
        let rules = person.rules(rules);
        let company = crowd.seen_by(world, person, person.pos());
        let foes = crowd.foes_seen_by(world, person);
        let (awareness, woken) = senses::sense(rules, world, sounds, person, &company, &foes);
        let morale = morale::assess(rules, world, person, &awareness, &company);
        let mourns_leader = company.leader == Leader::Dead;
        let guard = if person.body.hands_up { crowd.guard_over(world, person) } else { None };
        Perception { who: person.id, awareness, woken, mourns_leader, guard, morale }
    };
    let mut all = Vec::with_capacity(people.size_hint().1.unwrap_or(0));
    all.extend(people.map(perception));
    all
}

/// Makes the perceptions their owners' own, and lets each stance follow its total.
fn take_in(rules: &Rules, world: &mut World, events: &mut Events, all: Vec<Perception>) {
    for perception in all {
        let who = perception.who;
        let turn = world.turn;
        let at = world.people[who].pos();

        let person = &mut world.people[who];
        let stands_down = person.is_aware() && perception.awareness.worst().is_none();
        let change = update(person.rules(rules), person, perception, turn);
        // At once, so that nobody is ever shown as surrendered and yet is a fair target.
        let yields = person.alert_stance() == Some(Stance::Surrender) && !person.body.hands_up;
        if yields {
            person.body.raise_hands();
            person.mind.tallies.count_while(Tally::Surrenders, true);
        }
        if stands_down {
            person.mind.stand_down(turn);
            events.emit(world, at, Event::StoodDown { who });
        }
        if let Some(change) = change {
            report(rules, world, events, who, change);
        }
        if yields {
            events.emit(world, at, Event::HandsUp { who });
        }
    }
}

fn report(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    who: PersonId,
    change: StanceChange,
) {
    let StanceChange { to, cause, .. } = change;
    let event = match change.from {
        Some(from) => {
            let source =
                if to < from { source_of(rules, world, &world.people[who], &change) } else { None };
            Event::Stance { who, from, to, cause, source }
        }
        None => Event::Alerted { who, stance: to },
    };
    let person = &mut world.people[who];
    person.trace.last_change = Some(Arc::new(change));
    if !to.resists() {
        person.mind.moments.mark(Moment::Broke, world.turn);
    }
    person.mind.prompt(Occasion::of_stance(to), None);
    events.emit(world, world.people[who].pos(), event);
}

fn update(
    rules: &Rules,
    person: &mut Person,
    perception: Perception,
    turn: u32,
) -> Option<StanceChange> {
    let was_alert = person.mind.alert;
    let from = person.stance();
    let total = perception.morale.breakdown.total();
    let stays_down = person.stays_down(rules) && rules.rallying.prisoners_stay;
    let mind = &mut person.mind;
    let before = std::mem::replace(&mut mind.morale, perception.morale);
    mind.awareness = perception.awareness;
    mind.mourns_leader = perception.mourns_leader;
    mind.alert = mind.awareness.threat().is_some();
    if stays_down {
        mind.nerve.update_prisoner(rules, total, true);
    } else if mind.moments.turns_since(Moment::Freed, turn) == Some(1) {
        mind.nerve = Nerve::new(rules, total);
        mind.refused_at = None;
        person.body.armed = mind.nerve.stance() > Stance::Surrender && !person.identity.is_civilian;
    } else if person.body.hands_up && rules.rallying.prisoners_stay && mind.alert {
        mind.nerve.update_prisoner(rules, total, perception.guard.is_some());
    } else if was_alert && mind.alert && mind.moments.is_older_than(Moment::GotOrders, 1, turn) {
        mind.nerve.update(rules, total);
    } else {
        // An alarm or an order takes hold at once, with no rallying.
        mind.nerve = Nerve::new(rules, total);
    }
    person.body.asleep &= !perception.woken;
    person.square_total(rules, perception.guard);
    if person.sees_foe() {
        person.mind.moments.mark(Moment::SawThreat, turn);
    }
    person.trace.note_total(turn, person.breakdown().total());
    let to = person.stance();
    count_the_standoff(person, before.breakdown.free_total(), turn);
    if !person.mind.alert || was_alert && to == from {
        return None;
    }
    // On turn 0 there is no earlier assessment to have changed from, and nobody rallies from a
    // stance that they never took.
    let changed = turn > 0 && (to < from || to > from && was_alert);
    let cause = if changed {
        cause_of_change(rules, &before.breakdown, person.breakdown(), to < from)
    } else {
        None
    };
    let after = person.mind.morale.clone();
    Some(StanceChange { turn, from: changed.then_some(from), to, before, after, cause })
}

fn count_the_standoff(person: &mut Person, last_total: i32, turn: u32) {
    let total = person.breakdown().free_total();
    let stance = person.alert_stance();
    let faces_foe = person.sees_foe() && person.stance().resists();
    let Mind { tallies, moments, .. } = &mut person.mind;
    // Boldness is kept out of sight, and in the fight that it leads to.
    if total < last_total || stance.is_none() {
        tallies.set(Tally::Posturing, 0);
    } else if faces_foe && stance == Some(Stance::Posture) {
        tallies.count_while(Tally::Posturing, true);
    }
    let is_idle = [Moment::Stepped, Moment::HitThreat]
        .iter()
        .all(|&done| moments.is_older_than(done, 1, turn));
    tallies.count_while(Tally::Stalled, faces_foe && total == last_total && is_idle);
}

/// The factor that moved furthest in the direction of the change.
fn cause_of_change(
    rules: &Rules,
    before: &Breakdown,
    after: &Breakdown,
    fell: bool,
) -> Option<Factor> {
    let push =
        |factor: Factor| (after.value(factor) - before.value(factor)) * if fell { -1 } else { 1 };
    let factors = before.causes().chain(after.causes()).map(|line| line.factor);
    // A tie goes to the rout, which has someone behind it to ask about.
    factors
        .filter(|&factor| push(factor) > 0)
        .max_by_key(|&factor| (push(factor), rules.origin(factor) == Some(Origin::Broken)))
}

/// Whom the cause of a fall came from, if from anyone.
fn source_of(
    rules: &Rules,
    world: &World,
    person: &Person,
    change: &StanceChange,
) -> Option<Actor> {
    let before = &change.before.witnesses;
    let after = &change.after.witnesses;
    let someone = match person.rules(rules).origin(change.cause?) {
        Some(Origin::Friend | Origin::Leader | Origin::Cover) if person.is(Timer::Blind) => {
            after.threat
        }
        Some(Origin::Demand) => person.mind.challenger,
        None if person.is(Timer::HeldUp) => person.mind.challenger,
        Some(Origin::Broken) => after.broken,
        Some(Origin::Fallen) => after.fallen,
        Some(Origin::Leader) => world.squads[person.squad].leader,
        // One who gave way is more to blame than one who only walked out of sight.
        Some(Origin::Friend | Origin::Crew) => before
            .friends
            .into_iter()
            .flatten()
            .min_by_key(|&id| world.people[id].is_standing() && !world.people[id].is_broken()),
        Some(Origin::Cover | Origin::Ghost) | None => None,
    };
    someone.map(Actor::Person)
}
