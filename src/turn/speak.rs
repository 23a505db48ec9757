//! Lets people say what they had in mind, once the turn's facts are settled.

use super::dice::Dice;
use super::facts::PersonAt;
use super::haunt::scraps;
use super::{Event, Events, sound};
use crate::mind::speech::{Chatter, Detail, Speaker};
use crate::mind::{Actor, PersonId};
use crate::rules::{Action, Condition, Cue, Factor, Moment, Occasion, Rules, Slot, Sort, Subject};
use crate::text::{Name, name, spaced};
use crate::world::{Ghost, Person, World};
use rand::RngExt;
use std::sync::Arc;

/// Small talk is made on one occasion in this many.
const SMALL_TALK: u32 = 2;
/// What a partner calls the player.
const PLAYERS_NAME: &str = "Sarge";
const STRANGER: &str = "the stranger";

/// Speech has its own dice, so that editing the grammar never changes a fight.
#[derive(Clone, Debug)]
pub struct Talk {
    pub dice: Dice,
    pub chatter: Arc<Chatter>,
}

pub fn speak(rules: &Rules, world: &mut World, talk: &mut Talk, events: &mut Events) {
    let has_a_cue = |person: &Person| {
        person.id.npc().is_some() && (person.mind.cue.is_some() || recognises_player(person))
    };
    let waiting = world.people.picked_mut(has_a_cue).filter_map(|person| {
        let recognition = recognises_player(person).then(|| (Occasion::Recognise.into(), None));
        let (cue, about) = recognition.or(person.mind.cue.take())?;
        person.is_active().then_some((person.id, cue, about))
    });
    let (urgent, idle): (Vec<_>, Vec<_>) = waiting.partition(|(_, cue, _)| cue.is_urgent);
    for (who, cue, about) in urgent.into_iter().chain(idle) {
        let person = &world.people[who];
        let now = world.turn;
        let rules = person.rules(rules);
        let is_too_late = about.is_some_and(|other| !world.people[other].is_active());
        if !wants_to_speak(rules, talk, person, cue, now) || is_too_late && rules.is_reply(cue.name)
        {
            continue;
        }
        let at = person.pos();
        let speaker = Speaking::of(rules, world, person, about);
        let chatter = Arc::make_mut(&mut talk.chatter);
        if let Some(said) = chatter.speak(rules, cue, &speaker, (at, now), &mut talk.dice) {
            // Hearing takes a flood, which adds nothing to the sight of the speaker.
            let is_seen = world.player_sees(at);
            let is_heard =
                !is_seen && sound::reaches_player(&rules.senses, world, at, rules.senses.talk);
            let is_overheard = !world.is_arena() && (is_seen || is_heard);
            let told_of = if said.names_the_haunt && is_overheard { speaker.ghost() } else { None };
            let told_of = told_of.map(|ghost| ghost.id);
            let reply = said.reply.and_then(|cue| rules.cue(cue)).zip(speaker.listener());
            if is_overheard || world.is_arena() {
                chatter.note_heard(&said.text);
            }
            if is_overheard {
                for detail in &said.lets_slip {
                    world.learn_of(detail.of, detail.part);
                }
            }
            if let Some((cue, listener)) = reply {
                world.people[listener].mind.prompt(cue, Some(who));
            }
            let event =
                Event::Speech { who, text: said.text, rule: said.rule.to_owned(), note: said.note };
            events.emit_aloud(world, at, if is_heard { i32::MAX } else { 0 }, event);
            if let Some(ghost) = told_of {
                scraps::overhear(world, events, ghost);
            }
        }
        // Someone with nothing new to say also holds their tongue for a while.
        let moments = &mut world.people[who].mind.moments;
        moments.mark(Moment::Spoke, now);
        if cue.name.as_str() == Occasion::Recognise.as_ref() {
            moments.mark(Moment::Recognised, now);
        }
    }
}

fn recognises_player(person: &Person) -> bool {
    let has_come = |moment: Moment| person.mind.moments.has_come(moment);
    [Moment::RanBefore, Moment::ShotBefore, Moment::SparedBefore].into_iter().any(has_come)
        && !has_come(Moment::Recognised)
        && person.mind.awareness.sees(PersonId::PLAYER)
}

fn wants_to_speak(rules: &Rules, talk: &mut Talk, person: &Person, cue: Cue, now: u32) -> bool {
    let gap = rules.talk.speaker_gap.into();
    let rested = cue.is_urgent || person.mind.moments.is_older_than(Moment::Spoke, gap, now);
    let is_small_talk = rules.talk.small_talk.contains(&cue.name);
    rested
        && talk.chatter.is_quiet(rules, cue, person.pos(), now)
        && (!is_small_talk || talk.dice.random_range(0..SMALL_TALK) == 0)
}

pub struct Speaking<'a> {
    facts: PersonAt<'a>,
    about: Option<PersonId>,
}

impl<'a> Speaking<'a> {
    pub fn of(
        rules: &'a Rules,
        world: &'a World,
        person: &'a Person,
        about: Option<PersonId>,
    ) -> Self {
        Self { facts: PersonAt::now(rules, world, person), about }
    }

    /// Whom it is speaking to, if they are near enough to answer.
    fn listener(&self) -> Option<PersonId> {
        let PersonAt { rules, world, person, at, .. } = self.facts;
        let other = &world.people[self.about.or(person.witnesses().friends[0])?.npc()?];
        let is_near = other.pos().steps_to(at) <= rules.senses.shout.into();
        (is_near && other.is_active() && !other.body.asleep).then_some(other.id)
    }

    fn person(&self, slot: Slot) -> Option<&'a Person> {
        let world = self.facts.world;
        let me = self.facts.person;
        let named = |id: Option<PersonId>| id.map(|id| &world.people[id]);
        match slot {
            Slot::Me => Some(me),
            Slot::Friend => named(me.witnesses().friends[0]).filter(|friend| friend.is_standing()),
            Slot::Leader => {
                world.leader_of(me).filter(|leader| leader.is_standing() && leader.id != me.id)
            }
            Slot::Fallen => named(me.witnesses().fallen).filter(|fallen| !fallen.is_active()),
            Slot::Other => named(self.about),
            Slot::Bond => named(me.witnesses().bond),
            Slot::Grudge => {
                let is_about = |actor: Actor| named(actor.npc()).is_some_and(Person::is_active);
                named(me.mind.memories.worst_grudge(world.turn, is_about)?.0.npc())
            }
            _ => None,
        }
    }

    fn name_for(&self, person: &'a Person) -> &'a str {
        match person.id.npc() {
            Some(_) => person.name(),
            None if self.facts.world.are_friends(self.facts.person, person) => PLAYERS_NAME,
            None => STRANGER,
        }
    }

    fn seen(&self) -> Option<String> {
        let PersonAt { rules, world, person, .. } = self.facts;
        let memory = person.mind.memories.last_seen()?;
        let [doer, victim] =
            [memory.who.person()?, memory.to?].map(|id| self.name_for(&world.people[id]));
        Some(format!("{doer} {} {victim}", rules.behaviour.deed(memory.deed)?.verb()))
    }

    /// The ghost that haunts the building where it stands.
    fn ghost(&self) -> Option<&'a Ghost> {
        let world = self.facts.world;
        let layout = self.facts.world.map.layout();
        let building = layout.building_at(self.facts.at)?;
        world.ghosts.restless().find(|ghost| ghost.home(layout) == Some(building))
    }

    /// Turns until hunger outweighs its post, to the nearest five.
    fn turns_to_meal(&self) -> Option<u32> {
        let PersonAt { rules, world, person, .. } = self.facts;
        if person.habits.table.is_none() || person.habits.sentry {
            return None;
        }
        let weight = |action: &Action, term: Name| {
            let weights = person.profile(rules).weights.get(&action.name);
            weights.and_then(|weights| weights.get(&term)).map_or(0, |&weight| i64::from(weight))
        };
        let going_to = |place: Sort| {
            let seeking = rules.behaviour.actions.iter().filter(|action| action.seeks(place));
            seeking.min_by_key(|action| action.when.len())
        };
        let at_post = going_to(Sort::Post)?;
        let at_table = going_to(Sort::OwnTable)?;
        let on_gun = Name::new(Condition::ManningGun.as_ref());
        let duty = weight(at_post, name!("base"))
            + i64::from(person.habits.on_gun) * weight(at_post, on_gun);
        let need = person.mind.needs.get(at_table.meets?);
        let due = need.last
            + (i64::from(need.size) * duty).checked_div(weight(at_table, at_table.meets?))?;
        u32::try_from((due - i64::from(world.turn) + 2) / 5 * 5).ok().filter(|&turns| turns >= 10)
    }
}

impl Speaker for Speaking<'_> {
    fn subject(&self) -> &impl Subject {
        &self.facts
    }

    fn fill(&self, slot: Slot) -> Option<String> {
        let world = self.facts.world;
        let me = self.facts.person;
        match slot {
            Slot::Room => world.map.label_at(me.pos()).map(|_| world.map.place_name(me.pos())),
            Slot::Meal => self.turns_to_meal().map(|turns| turns.to_string()),
            Slot::MealTurn => self.turns_to_meal().map(|turns| (world.turn + turns).to_string()),
            Slot::Haunt => self.ghost().map(|ghost| world.map.place_name(ghost.lair)),
            Slot::Seen => self.seen(),
            Slot::Plan => world.part_of(me).and(world.plan_of(me)).map(|plan| spaced(plan.name)),
            _ => self.person(slot).map(|person| self.name_for(person).to_owned()),
        }
    }

    fn is_of_life(&self, name: &str) -> bool {
        self.facts.world.story.lives.decks.keys().any(|part| part.as_str() == name)
    }

    fn detail(&self, whose: Slot, part: &str) -> Option<Detail> {
        let of = self.person(whose)?.id;
        let part = Name::new(part);
        Some(Detail { of, part, words: self.facts.world.story.lives.part(of, part)? })
    }

    fn worst_fear(&self) -> Option<Factor> {
        let lines = self.facts.person.breakdown().causes();
        let worst = lines.filter(|line| line.value < 0).min_by_key(|line| line.value)?.factor;
        // The sum was taken before anyone acted, and a friend may since have passed some rounds.
        let rule = self.facts.rules.line(worst);
        rule.is_none_or(|rule| rule.case_for(&self.facts).is_some()).then_some(worst)
    }
}
