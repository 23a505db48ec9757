//! What-if edits. Each changes the world between turns, and shows in the next assessment.

use super::dice::Dice;
use super::haunt::drive;
use super::{Events, harm};
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::Rules;
use crate::text::Name;
use crate::world::{Gun, People, Person, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Moves a starting fortitude by this much, within 0 to 20.
    Fortitude(PersonId, i16),
    /// Wounds, or heals one who is wounded.
    Wound(PersonId),
    /// Takes away every round.
    Disarm(PersonId),
    KillLeaderOf(PersonId),
    Force(GhostId, Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("The game is over. Rewind first.")]
    GameOver,
    #[error("They are out of play.")]
    OutOfPlay,
    #[error("That squad has no leader in play.")]
    NoLeader,
}

/// Applies an edit and says what it did, or says why it could not.
pub fn apply(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    edit: Edit,
) -> Result<String, Impossible> {
    if world.outcome().is_some() {
        return Err(Impossible::GameOver);
    }
    Ok(match edit {
        Edit::Fortitude(id, change) => {
            let identity = &mut in_play(&mut world.people, id)?.identity;
            identity.fortitude = identity.fortitude.saturating_add(change).clamp(0, 20);
            format!("{}'s starting fortitude is now {}.", identity.name, identity.fortitude)
        }
        Edit::Wound(id) => {
            let person = in_play(&mut world.people, id)?;
            person.body.wounded = !person.body.wounded;
            let state = if person.body.wounded { "wounded" } else { "unhurt" };
            format!("{} is now {state}.", person.name())
        }
        Edit::Disarm(id) => {
            let person = in_play(&mut world.people, id)?;
            person.body.gun = Gun::default();
            format!("{} now has no rounds.", person.name())
        }
        Edit::KillLeaderOf(id) => {
            let leader = world.squads[in_play(&mut world.people, id)?.squad].leader;
            let leader =
                leader.filter(|&id| world.people[id].is_active()).ok_or(Impossible::NoLeader)?;
            // By nobody else's hand, so that it shocks as any death does but gives the player away to no one.
            harm::kill(rules, world, dice, events, Actor::Person(leader), leader);
            format!("{} is now dead.", world.people[leader].name())
        }
        Edit::Force(id, state) => {
            world.ghosts.get(id).filter(|ghost| !ghost.at_rest).ok_or(Impossible::OutOfPlay)?;
            drive::force(rules, world, dice, events, id, state);
            format!("The ghost is put into {state}.")
        }
    })
}

fn in_play(people: &mut People, id: PersonId) -> Result<&mut Person, Impossible> {
    people.get(id).filter(|person| person.is_active()).ok_or(Impossible::OutOfPlay)?;
    Ok(&mut people[id])
}
