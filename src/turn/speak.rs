//! Lets people say what they had in mind, once the turn's facts are settled.

use super::dice::Dice;
use super::event::{Event, Events};
use super::facts::PersonAt;
use crate::mind::EnemyId;
use crate::mind::speech::{Chatter, Speaker};
use crate::rules::Moment;
use crate::rules::{Cue, Factor, Rules, Slot, Subject};
use crate::world::{Person, World};
use rand::RngExt;
use std::sync::Arc;

/// Small talk is made on one occasion in this many.
const SMALL_TALK: u32 = 4;

/// Speech has its own dice, so that editing the grammar never changes a fight.
#[derive(Clone, Debug)]
pub struct Talk {
    pub dice: Dice,
    pub chatter: Arc<Chatter>,
}

pub fn speak(rules: &Rules, world: &mut World, talk: &mut Talk, events: &mut Events) {
    let waiting = world.people.iter_mut().filter_map(|person| {
        let (cue, about) = person.mind.cue.take().filter(|_| person.is_active())?;
        Some((person.id, cue, about))
    });
    let (urgent, idle): (Vec<_>, Vec<_>) = waiting.partition(|(_, cue, _)| cue.is_urgent());
    for (who, cue, about) in urgent.into_iter().chain(idle) {
        let (person, now) = (&world.people[who], world.turn);
        if !wants_to_speak(rules, talk, person, cue, now) {
            continue;
        }
        let (at, speaker) = (person.pos(), Speaking::of(rules, world, person, about));
        let chatter = Arc::make_mut(&mut talk.chatter);
        if let Some(said) = chatter.speak(rules, cue, &speaker, (at, now), &mut talk.dice) {
            let earshot = i32::from(rules.senses.shout) / if person.mind.alert { 1 } else { 2 };
            let event = Event::Speech { who, text: said.text, rule: said.rule.to_owned() };
            events.emit_aloud(world, at, earshot, event);
        }
        // Someone with nothing new to say also holds their tongue for a while.
        world.people[who].mind.moments.mark(Moment::Spoke, now);
    }
}

fn wants_to_speak(rules: &Rules, talk: &mut Talk, person: &Person, cue: Cue, now: u32) -> bool {
    let gap = rules.talk.speaker_gap.into();
    let rested = cue.is_urgent() || person.mind.moments.is_older_than(Moment::Spoke, gap, now);
    let is_small_talk = matches!(cue, Cue::Chat | Cue::Eat | Cue::Cower);
    rested
        && talk.chatter.is_quiet(rules, cue, person.pos(), now)
        && (!is_small_talk || talk.dice.random_range(0..SMALL_TALK) == 0)
}

pub struct Speaking<'a> {
    facts: PersonAt<'a>,
    about: Option<EnemyId>,
}

impl<'a> Speaking<'a> {
    pub fn of(
        rules: &'a Rules,
        world: &'a World,
        person: &'a Person,
        about: Option<EnemyId>,
    ) -> Self {
        Self { facts: PersonAt::now(rules, world, person), about }
    }
}

impl Speaker for Speaking<'_> {
    fn subject(&self) -> &impl Subject {
        &self.facts
    }

    fn fill(&self, slot: Slot) -> Option<String> {
        let (world, me) = (self.facts.world, self.facts.person);
        let named = |id: Option<EnemyId>| id.map(|id| &world.people[id]);
        let person = match slot {
            Slot::Me => Some(me),
            Slot::Friend => named(me.witnesses().friends[0]).filter(|friend| friend.is_standing()),
            Slot::Leader => {
                world.leader_of(me).filter(|leader| leader.is_standing() && leader.id != me.id)
            }
            Slot::Fallen => named(me.witnesses().fallen),
            Slot::Other => named(self.about),
            Slot::Room => {
                return world.map.label_at(me.pos()).map(|_| world.map.place_name(me.pos()));
            }
            Slot::Fear => None,
        };
        person.map(|person| person.name().to_owned())
    }

    fn worst_fear(&self) -> Option<Factor> {
        let lines = self.facts.person.breakdown().lines().iter();
        lines.filter(|line| line.value < 0).min_by_key(|line| line.value).map(|line| line.id())
    }
}
