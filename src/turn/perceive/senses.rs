//! What someone learns of their foes from ears, friends and eyes.

use super::crowd::{Company, Foes};
use crate::grid::{Pos, SIGHT_RADIUS};
use crate::mind::PersonId;
use crate::rules::{Looks, Moment, Regard, Rules};
use crate::turn::sound::Soundscape;
use crate::world::{Awareness, Belief, Contact, Flight, Person, Status, World};

/// News of a foe out of sight matters more, for this long, than a runner in sight.
const FRESH_TURNS: u32 = 2;
/// Another foe must be nearer by more than this to take the threat's place, or two would trade it every turn.
const LOYALTY: i32 = 2;

/// What it now knows, and whether a sound would wake it. `foes` are those in its line of sight.
pub fn sense(
    rules: &Rules,
    world: &World,
    sounds: &[Soundscape],
    person: &Person,
    company: &Company,
    foes: &Foes,
) -> (Awareness, bool) {
    let mut awareness = person.mind.awareness;
    awareness.lose_sight();
    let heard = listen(&mut awareness, world, sounds, person, foes);
    if person.body.asleep && !heard {
        return (awareness, false);
    }
    for friend in company.seen.friends.into_iter().flatten() {
        if let Some(contact) = world.people[friend].mind.awareness.worst() {
            hear_from_friend(&mut awareness, world, person, contact.belief());
        }
    }
    let is_on_the_road = person.body.released || matches!(person.mind.flight, Flight::Joining(_));
    let is_stale =
        |news: Contact| world.turn.saturating_sub(news.turn) > rules.senses.alarm_turns.into();
    if !is_on_the_road {
        awareness.forget(|contact| is_stale(contact) && !foes.contains(&contact.who));
    }
    look(&mut awareness, rules, world, person, foes);
    awareness.rank(|contact| rank(world, person, contact));
    (awareness, heard)
}

/// Returns whether it heard anything.
fn listen(
    awareness: &mut Awareness,
    world: &World,
    sounds: &[Soundscape],
    person: &Person,
    foes: &Foes,
) -> bool {
    let known = person.mind.awareness.worst();
    let mut heard = false;
    for sound in sounds {
        let regard = world.sides.regard(person.side, sound.side);
        // Asking costs a flood, which most of those in a fight have no need of.
        let could_tell_anything = match (regard, known) {
            (Regard::Neutral, None) => person.identity.is_civilian,
            (_, None) => true,
            (Regard::Friend, Some(known)) => foes.is_empty() && Some(known.turn) < sound.freshest,
            (_, Some(_)) => foes.iter().all(|&foe| world.people[foe].side != sound.side),
        };
        if !could_tell_anything && !person.body.asleep {
            continue;
        }
        let Some(noise) = sound.heard_at(person.pos()) else { continue };
        heard = true;
        let maker = &world.people[noise.source.who];
        let is_thrown = noise.is_bang && noise.source.at != maker.pos();
        if is_thrown
            && known.is_none()
            && foes.is_empty()
            && let Some(rival) = nearest_rival(world, person, maker)
        {
            awareness.learn(world.whereabouts(rival));
        } else if world.is_foe_to(person, maker)
            || noise.is_bang && world.is_alarmed_by(person, maker)
        {
            awareness.learn(noise.source);
        } else if let (Regard::Friend, Some(news)) = (regard, noise.news) {
            hear_from_friend(awareness, world, person, news);
        }
    }
    heard
}

/// Whom someone blames for a bang out of nowhere, if it has another enemy than the thrower's side.
fn nearest_rival(world: &World, person: &Person, thrower: &Person) -> Option<PersonId> {
    let hostile = world.sides.foes_of(person.side);
    hostile.iter().find(|&side| side != thrower.side)?;
    let is_rival = |other: &&Person| {
        hostile.contains(other.side) && other.side != thrower.side && other.is_standing()
    };
    let rivals = world.people.active_npcs().filter(is_rival);
    rivals.min_by_key(|rival| rival.pos().distance_squared(person.pos())).map(|rival| rival.id)
}

/// A friend's foe is its own, unless that is another friend.
fn hear_from_friend(awareness: &mut Awareness, world: &World, person: &Person, news: Belief) {
    if !world.are_friends(person, &world.people[news.who]) {
        awareness.learn(news);
    }
}

fn look(awareness: &mut Awareness, rules: &Rules, world: &World, person: &Person, foes: &Foes) {
    awareness.glimpsed = foes.first().copied();
    awareness.glimpses = match awareness.glimpsed {
        Some(foe) => {
            awareness.glimpses.saturating_add(glimpse(person.pos(), world.people[foe].pos()))
        }
        None => 0,
    };
    let is_wary = awareness.worst().is_some();
    if !is_wary && awareness.glimpses <= 2 * turns_to_notice(rules, person) {
        return;
    }
    let seen_now = |&who| {
        let Belief { at, turn, .. } = world.whereabouts(who);
        Contact { who, at, turn, in_sight: true, is_cold: false }
    };
    let mut seen: smallvec::SmallVec<[Contact; 6]> = foes.iter().map(seen_now).collect();
    if seen.len() > 1 {
        seen.sort_by_key(|&contact| rank(world, person, contact));
    }
    for contact in seen.iter().take(crate::world::CONTACTS) {
        awareness.see(contact.belief());
    }
    for contact in awareness.contacts().filter(|contact| !contact.in_sight && !contact.is_cold) {
        let foe = &world.people[contact.who];
        let lies_there = matches!(foe.body.status, Status::Dead | Status::Captured);
        if foe.is_active() && world.can_see(person, foe.pos()) {
            awareness.see(world.whereabouts(foe.id));
        } else if lies_there && world.can_see(person, foe.pos()) {
            awareness.give_up_on(foe.id);
        }
    }
}

/// From the worst foe to the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Menace {
    UnderItsAim,
    AimingAtIt,
    InSight,
    Near,
    Running,
    GivenUp,
    Somewhere,
    Gone,
}

/// Among equals, the nearer in sight or the fresher news is the worse.
fn rank(world: &World, person: &Person, contact: Contact) -> (Menace, i32) {
    let foe = &world.people[contact.who];
    let age = world.turn.saturating_sub(contact.turn);
    if !contact.in_sight {
        let menace = match age {
            _ if contact.is_cold => Menace::Gone,
            0..=FRESH_TURNS if foe.is_standing() && !foe.is_broken() => Menace::Near,
            _ => Menace::Somewhere,
        };
        return (menace, age.min(i32::MAX as u32) as i32);
    }
    let menace = if foe.is_spared() {
        Menace::GivenUp
    } else if foe.is_broken() {
        Menace::Running
    } else if person.body.aim == Some(foe.id) {
        Menace::UnderItsAim
    } else if foe.body.aim == Some(person.id) {
        Menace::AimingAtIt
    } else {
        Menace::InSight
    };
    let is_the_threat = person.target().is_some_and(|threat| threat.who == foe.id);
    (menace, person.pos().steps_to(contact.at) - if is_the_threat { LOYALTY } else { 0 })
}

/// In plain sight and close by. Someone who has been alarmed once is twice as quick.
fn turns_to_notice(rules: &Rules, person: &Person) -> u16 {
    let distracted = person.looks(rules) == Some(Looks::Busy);
    let senses = &rules.senses;
    let turns = u16::from(senses.notice_turns)
        + if distracted { senses.distracted_turns.into() } else { 0 };
    if person.mind.moments.has_come(Moment::StoodDown) { turns / 2 } else { turns }
}

/// A far figure takes twice as long to make out.
fn glimpse(from: Pos, figure: Pos) -> u16 {
    if from.steps_to(figure) <= SIGHT_RADIUS / 2 { 2 } else { 1 }
}

/// Turns until someone who has begun to make a foe out will have, if both stay as they are.
pub fn notices_in(rules: &Rules, world: &World, person: &Person) -> Option<u16> {
    let awareness = &person.mind.awareness;
    if person.is_aware() {
        return None;
    }
    let foe = &world.people[awareness.glimpsed?];
    let left = (2 * turns_to_notice(rules, person)).saturating_sub(awareness.glimpses);
    Some(left / glimpse(person.pos(), foe.pos()) + 1)
}
