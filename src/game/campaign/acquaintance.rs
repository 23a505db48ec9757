//! The living and the dead who outlast a block, and come back in a later one.

use crate::map::{Figure, Meaning, Past};
use crate::mind::Actor;
use crate::rules::Rules;
use crate::text::{Name, listed};
use crate::world::{Ghost, Person, Status, World};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Acquaintance {
    /// As a map would give it. It has a `past` for as long as it may come back.
    pub figure: Figure,
    /// Clauses, each of which follows the name.
    pub story: Vec<String>,
}

impl Acquaintance {
    pub fn name(&self) -> &str {
        self.figure.name.as_deref().unwrap_or_default()
    }

    /// The story, and what became of one who was never met again.
    pub fn told(&self) -> String {
        let since = self.figure.past.and_then(|past| match past {
            Past::Ran => Some("has not been seen since"),
            Past::Shot => Some("still carries the bullet"),
            Past::Spared => Some("went home"),
            Past::Murdered => Some("follows you still"),
            Past::Laid | Past::Sickened => None,
        });
        let clauses = Vec::from_iter(self.story.iter().map(String::as_str).chain(since));
        format!("{} {}.", self.name(), listed(&clauses))
    }
}

/// Who turns up at the end of the `nth` road. Whoever has waited longest is on both, and the rest
/// of the living are split between them. The dead follow either way.
pub fn returning(all: &[Acquaintance], rules: &Rules, nth: usize) -> Vec<Figure> {
    let with = |pasts: &'static [Past]| {
        let figures = all.iter().map(|known| &known.figure);
        figures.filter(|figure| figure.past.is_some_and(|past| pasts.contains(&past)))
    };
    let most = usize::from(rules.campaign.most_returning);
    let most_grateful = if rules.perk_effects.laid_ghost_calls > 0 { most } else { 0 };
    let living = with(&[Past::Ran, Past::Shot, Past::Spared]).enumerate();
    let here =
        living.filter(|&(index, _)| index == 0 || index % 2 != nth).map(|(_, figure)| figure);
    let dead = with(&[Past::Murdered]).take(most).chain(with(&[Past::Laid]).take(most_grateful));
    here.take(most).chain(dead).cloned().collect()
}

/// Adds what happened in a block to everyone's story.
pub fn take_in(all: &mut Vec<Acquaintance>, rules: &Rules, world: &World) {
    // A laid ghost follows for one block only.
    for known in all.iter_mut() {
        known.figure.past.take_if(|past| *past == Past::Laid);
    }
    let place = world.map.name();
    let is_murdered = |ghost: &&Ghost| ghost.grudge == Some(Actor::PLAYER);
    for person in world.people.npcs().filter(|person| world.is_enemy(person)) {
        let rose =
            world.ghosts.iter().filter(is_murdered).find(|ghost| ghost.life.name == person.name());
        let (past, deed) = match person.body.status {
            Status::Dead if rose.is_some() => {
                (Some(Past::Murdered), "was killed as your prisoner in")
            }
            Status::Dead => (None, "was killed in"),
            Status::Captured => (None, "was taken alive in"),
            Status::Active => (None, "was left standing in"),
            Status::Escaped if person.body.released => (Some(Past::Spared), "was let go in"),
            Status::Escaped if person.body.wounded => (Some(Past::Shot), "got away wounded from"),
            Status::Escaped => (Some(Past::Ran), "ran from"),
        };
        note(
            all,
            Figure { past, ..figure_of(rules, world, person) },
            Some(format!("{deed} {place}")),
        );
    }
    for ghost in world.ghosts.iter().filter(|ghost| ghost.calls_owed.is_none()) {
        let past = match ghost.at_rest {
            true => Some(Past::Laid),
            false => is_murdered(&ghost).then_some(Past::Murdered),
        };
        let figure = Figure {
            name: Some(ghost.life.name.clone()),
            ghost_type: Some(world.lore.name_at(ghost.kind).to_owned()),
            past,
            ..Meaning::Ghost.into()
        };
        note(all, figure, ghost.at_rest.then(|| format!("was laid to rest in {place}")));
    }
}

/// Someone who is new is worth remembering only if they may come back.
fn note(all: &mut Vec<Acquaintance>, figure: Figure, clause: Option<String>) {
    let is_same =
        |known: &Acquaintance| known.figure.past.is_some() && known.figure.name == figure.name;
    let known = all.iter().position(is_same).map(|index| all.remove(index));
    if known.is_some() || figure.past.is_some() {
        let story = known.into_iter().flat_map(|known| known.story).chain(clause).collect();
        all.push(Acquaintance { figure, story });
    }
}

/// A leader or a gunner comes back as a soldier, having lost the squad or the gun.
fn figure_of(rules: &Rules, world: &World, person: &Person) -> Figure {
    let profile = person.profile(rules);
    let keeps = |kind: &_| !rules.kinds[kind].leads && !rules.kinds[kind].crewed;
    Figure {
        name: Some(person.name().to_owned()),
        fortitude: u8::try_from(person.identity.fortitude).ok(),
        kind: Some(profile.kind).filter(keeps),
        quirk: profile.quirk,
        life: life_of(world, person),
        ..Meaning::Enemy.into()
    }
}

/// As a map would give it, so that it is the same when they are next met.
pub(super) fn life_of(world: &World, person: &Person) -> Option<BTreeMap<Name, String>> {
    let life = world.story.lives.of(person.id).into_iter();
    let life = life.map(|(part, words)| (part, words.to_string()));
    let fitting = life.filter(|(_, words)| Figure::can_hold(words));
    Some(BTreeMap::from_iter(fitting)).filter(|life| !life.is_empty())
}
