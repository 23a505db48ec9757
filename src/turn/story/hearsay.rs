//! Seeing something done to a friend, and telling another of it.

use crate::mind::memory::Memory;
use crate::mind::{Actor, PersonId};
use crate::rules::{Occasion, Rules};
use crate::text::Name;
use crate::turn::{Event, Events};
use crate::world::{Person, World};

const AT_HAND: i32 = 3;

/// The victim's friends who see a deed hold some of it against the doer.
pub fn witness(rules: &Rules, world: &mut World, by: Actor, victim: PersonId, deed: Name) {
    let own = world.people[victim].rules(rules).behaviour.deed(deed);
    let Some(deed) = own.filter(|deed| deed.taken.seen > 0) else { return };
    let memory = Memory::of(by, deed, world.turn).seen_done_to(victim, deed.taken.seen);
    for id in world.onlookers(world.people[victim].pos()) {
        let is_party = id == victim || by == Actor::Person(id);
        if !is_party && world.are_friends(&world.people[id], &world.people[victim]) {
            world.people[id].mind.memories.hear_of(memory);
        }
    }
}

/// Each witness tells the first friend at hand who does not know. Hearsay goes no further.
pub fn spread(world: &mut World, events: &mut Events) {
    let has_news = |person: &&Person| person.mind.memories.untold(world.turn).is_some();
    for who in Vec::from_iter(world.people.active_npcs().filter(has_news).map(|one| one.id)) {
        let teller = &world.people[who];
        let Some(memory) = teller.mind.memories.untold(world.turn) else { continue };
        let Some(to) = listener(world, teller, memory) else { continue };
        let event = Event::Told { who, to, by: memory.who, deed: memory.deed };
        events.emit_unnoticed(teller.pos(), event);
        let mind = &mut world.people[who].mind;
        mind.memories.mark_told(memory);
        mind.prompt(Occasion::Tell, Some(to));
        world.people[to].mind.memories.hear_of(memory.heard_from(who));
    }
}

fn listener(world: &World, teller: &Person, news: Memory) -> Option<PersonId> {
    if teller.body.asleep {
        return None;
    }
    let would_listen = |&id: &PersonId| {
        let friend = &world.people[id];
        id != teller.id
            && world.are_friends(teller, friend)
            && !friend.body.asleep
            && news.who != Actor::Person(id)
            && news.to != Some(id)
            && !friend.mind.memories.knows_of(news)
    };
    world.npcs_around(teller.pos(), AT_HAND).into_iter().find(would_listen)
}
