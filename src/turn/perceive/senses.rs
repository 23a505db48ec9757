//! What someone learns of the player from ears, friends and eyes.

use super::morale::Company;
use crate::grid::{Pos, SIGHT_RADIUS};
use crate::rules::{Action, Moment, Senses};
use crate::turn::sound::Soundscape;
use crate::world::{Awareness, Belief, Flight, Person, Timer, World};

/// What it now knows, and whether a sound would wake it.
pub fn sense(
    senses: &Senses,
    world: &World,
    sounds: &[Soundscape],
    person: &Person,
    company: &Company,
) -> (Awareness, bool) {
    let (here, player) = (person.pos(), world.player().pos());
    let mut awareness = Awareness { sees_player: false, ..person.mind.awareness };
    let mut heard = false;
    let in_sight = !person.is(Timer::Blind) && world.sees(here, player);
    let known = awareness.belief;
    let could_matter = |sound: &&Soundscape| {
        person.body.asleep || known.is_none_or(|known| !in_sight && known.turn < sound.freshest)
    };
    for news in sounds.iter().filter(could_matter).filter_map(|sound| sound.news_at(here)) {
        awareness.learn(news);
        heard = true;
    }
    if person.body.asleep && !heard {
        return (awareness, false);
    }
    let friends = company.seen.friends.into_iter().flatten();
    friends
        .filter_map(|id| world.people[id].mind.awareness.belief)
        .for_each(|news| awareness.learn(news));
    let is_stale = |news: Belief| world.turn.saturating_sub(news.turn) > senses.alarm_turns.into();
    let is_on_the_road = person.body.released || matches!(person.mind.flight, Flight::Joining(_));
    if awareness.belief.is_some_and(is_stale) && !in_sight && !is_on_the_road {
        awareness.stand_down();
    }
    let turns = turns_to_notice(senses, person);
    awareness.glimpses =
        if in_sight { awareness.glimpses.saturating_add(glimpse(here, player)) } else { 0 };
    if in_sight && (awareness.belief.is_some() || awareness.glimpses > 2 * turns) {
        awareness.see_player(player, world.turn);
    }
    (awareness, heard)
}

/// In plain sight and close by. Someone who has been alarmed once is twice as quick.
fn turns_to_notice(senses: &Senses, person: &Person) -> u16 {
    let distracted = matches!(person.mind.action, Some(Action::Eat | Action::Chat));
    let turns = u16::from(senses.notice_turns)
        + if distracted { senses.distracted_turns.into() } else { 0 };
    if person.mind.moments.has_come(Moment::StoodDown) { turns / 2 } else { turns }
}

/// A far figure takes twice as long to make out.
fn glimpse(from: Pos, player: Pos) -> u16 {
    if from.steps_to(player) <= SIGHT_RADIUS / 2 { 2 } else { 1 }
}

/// Turns until someone who has begun to make the player out will have, if both stay as they are.
pub fn notices_in(senses: &Senses, world: &World, person: &Person) -> Option<u16> {
    let glimpses = person.mind.awareness.glimpses;
    let left = (2 * turns_to_notice(senses, person)).saturating_sub(glimpses);
    (glimpses > 0 && !person.is_aware())
        .then(|| left / glimpse(person.pos(), world.player().pos()) + 1)
}
