//! Lets people say what they had in mind, once the turn's facts are settled.

use super::dice::Dice;
use super::event::{Event, Events};
use crate::mind::EnemyId;
use crate::mind::fortitude::Reputation;
use crate::mind::speech::{Chatter, Speaker};
use crate::rules::{Condition, Cue, Factor, Rules, Slot, Stance};
use crate::world::{Moment, Person, Role, Status, Timer, World};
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
        let (at, speaker) = (person.pos(), Speaking { world, person, about });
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

struct Speaking<'a> {
    world: &'a World,
    person: &'a Person,
    about: Option<EnemyId>,
}

impl Speaker for Speaking<'_> {
    fn holds(&self, condition: Condition) -> bool {
        let (person, leader) = (self.person, self.world.leader_of(self.person));
        let is = |stance: Stance| person.alert_stance() == Some(stance);
        match condition {
            Condition::Fight => is(Stance::Fight),
            Condition::Posture => is(Stance::Posture),
            Condition::Flee => is(Stance::Flee),
            Condition::Surrender => is(Stance::Surrender),
            Condition::Calm => !person.mind.alert,
            Condition::Alert => person.mind.alert,
            Condition::KnowsPlayer => person.is_aware(),
            Condition::SeesPlayer => person.sees_player(),
            Condition::Wounded => person.body.wounded,
            Condition::Pinned => person.is(Timer::Pinned),
            Condition::WithFriend => person.witnesses().friends[0].is_some(),
            Condition::OutOfAmmo => person.body.gun.rounds() == 0,
            Condition::IsLeader => person.identity.role == Role::Leader,
            Condition::LeaderAlive => leader.is_some_and(Person::is_standing),
            Condition::LeaderDead => {
                leader.is_some_and(|leader| leader.body.status == Status::Dead)
            }
            Condition::Shocked => person.breakdown().value(Factor::Shock) != 0,
            Condition::Haunted => person.mind.awareness.fright.is_some(),
            Condition::FearsNoQuarter => person.mind.reputation == Reputation::Kills,
        }
    }

    fn fill(&self, slot: Slot) -> Option<String> {
        let (world, me) = (self.world, self.person);
        let named = |id: Option<EnemyId>| id.map(|id| &world.people[id]);
        let person = match slot {
            Slot::Me => Some(me),
            Slot::Friend => named(me.witnesses().friends[0]).filter(|friend| friend.is_standing()),
            Slot::Leader => {
                world.leader_of(me).filter(|leader| leader.is_standing() && leader.id != me.id)
            }
            Slot::Fallen => named(me.witnesses().fallen),
            Slot::Other => named(self.about),
            Slot::Room => return world.map.label_at(me.pos()).map(|label| format!("the {label}")),
            Slot::Fear => None,
        };
        person.map(|person| person.name().to_owned())
    }

    fn worst_fear(&self) -> Option<Factor> {
        let lines = self.person.breakdown().lines().iter();
        lines.filter(|line| line.value < 0).min_by_key(|line| line.value).map(|line| line.factor)
    }
}
