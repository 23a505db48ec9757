//! How tense a game is, and what becomes of its plans.

use crate::game::Game;
use crate::mind::PersonId;
use crate::rules::Rules;
use crate::text::Name;
use crate::turn::{Event, Undoing};
use crate::world::{Person, World};
use serde::Serialize;
use std::collections::BTreeMap;

/// A foe this near is in contact.
const CONTACT: i32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PlanFates {
    pub called: u64,
    pub worked: u64,
    /// By a broken nerve.
    pub wrecked: u64,
    /// With someone whom it needed killed or taken.
    pub lost: u64,
    pub came_to_nothing: u64,
}

impl std::ops::AddAssign for PlanFates {
    fn add_assign(&mut self, other: Self) {
        self.called += other.called;
        self.worked += other.worked;
        self.wrecked += other.wrecked;
        self.lost += other.lost;
        self.came_to_nothing += other.came_to_nothing;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tension {
    pub contact_turns: u64,
    pub danger_turns: u64,
    /// For each map played, its longest run of turns with no contact.
    pub longest_lulls: Vec<u64>,
    lull: u64,
    pub plans: BTreeMap<Name, PlanFates>,
}

impl Tension {
    pub fn begin_map(&mut self, rules: &Rules) {
        self.longest_lulls.push(0);
        self.lull = 0;
        for plan in &rules.plans {
            self.plans.entry(plan.name).or_default();
        }
    }

    pub fn observe(&mut self, game: &Game) {
        let world = &game.world;
        let is_in_contact = is_in_contact(world);
        self.contact_turns += u64::from(is_in_contact);
        self.lull = if is_in_contact { 0 } else { self.lull + 1 };
        if let Some(longest) = self.longest_lulls.last_mut() {
            *longest = self.lull.max(*longest);
        }
        let mut events = game.events.iter().map(|noticed| &noticed.event);
        self.danger_turns += u64::from(events.any(|event| is_danger(world, event)));
        for noticed in game.events.iter() {
            match noticed.event {
                Event::PlanCalled { plan, .. } => self.fates_of(plan).called += 1,
                Event::PlanDone { plan, .. } => self.fates_of(plan).worked += 1,
                Event::PlanFailed { plan, why, .. } => match why {
                    Undoing::Nerve => self.fates_of(plan).wrecked += 1,
                    Undoing::Loss => self.fates_of(plan).lost += 1,
                    Undoing::Time => self.fates_of(plan).came_to_nothing += 1,
                },
                _ => {}
            }
        }
    }

    fn fates_of(&mut self, plan: Name) -> &mut PlanFates {
        self.plans.entry(plan).or_default()
    }
}

/// With no player, it is any two foes who are in contact.
fn is_in_contact(world: &World) -> bool {
    let is_near = |person: &Person| match world.is_arena() {
        true => person.threat().is_some_and(|foe| foe.steps_to(person.pos()) <= CONTACT),
        false => {
            let player = world.player();
            world.is_foe_to(person, player) && person.pos().steps_to(player.pos()) <= CONTACT
        }
    };
    world.people.active_npcs().any(|one| one.mind.alert && one.is_standing() && is_near(one))
}

/// An aim, a shot or a blow at the player's side, or at anyone if there is no player. Firing high is none.
fn is_danger(world: &World, event: &Event) -> bool {
    let (by, at) = match *event {
        Event::Aim { who, at, .. } | Event::WindUp { who, at } => (Some(who), at),
        Event::Shot { by, at, .. } => (by.npc(), at.npc()),
        Event::PlayerHurt { by, .. } => (by.npc().filter(|&id| is_striking(world, id)), None),
        _ => return false,
    };
    let victim = &world.people[at.unwrap_or(PersonId::PLAYER)];
    by.is_some_and(|by| !world.are_friends(&world.people[by], victim))
        && (world.is_arena() || world.are_friends(world.player(), victim))
}

fn is_striking(world: &World, who: PersonId) -> bool {
    world.people[who].body.fist == Some(PersonId::PLAYER)
}
