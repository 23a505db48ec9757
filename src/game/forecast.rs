//! What a command would do to the nerve of those in view. It runs the real assessment on a copy.

use crate::mind::EnemyId;
use crate::mind::fortitude::{Breakdown, Stance};
use crate::rules::Rules;
use crate::turn::{Command, Dice, Events, Refusal, act, check, odds, perceive, sound};
use crate::world::{Person, Status, World};

/// One enemy as it would be after the next assessment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub id: EnemyId,
    pub status: Status,
    pub stance: Stance,
    pub alert: bool,
    pub breakdown: Breakdown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The chance of `success`, for a command that can fail.
    pub odds: Option<u8>,
    /// Everyone now in view, in order of id.
    pub success: Vec<Prospect>,
    pub failure: Option<Vec<Prospect>>,
}

pub fn forecast(
    rules: &Rules,
    world: &World,
    dice: &Dice,
    command: &Command,
) -> Result<Forecast, Refusal> {
    let command = check::check(rules, world, command)?;
    let odds = odds::of_command(rules, world, &command);
    let imagine = |lucky: bool| imagine(rules, world, dice, &command, lucky);
    Ok(Forecast {
        odds,
        success: imagine(true),
        failure: odds.filter(|&odds| odds < 100).map(|_| imagine(false)),
    })
}

fn imagine(
    rules: &Rules,
    now: &World,
    dice: &Dice,
    command: &Command,
    lucky: bool,
) -> Vec<Prospect> {
    let in_view = now.people.active().filter(|person| now.player_sees(person.pos()));
    let in_view: Vec<EnemyId> = in_view.map(|person| person.id).collect();
    if in_view.is_empty() {
        return Vec::new();
    }
    let (mut world, mut events) = (now.clone(), Events::default());
    world.begin_turn();
    act::act(rules, &mut world, &mut dice.clone(), &mut events, command, lucky);
    let sounds = sound::spread(&rules.senses, &mut world);
    let in_play = in_view.iter().map(|&id| &world.people[id]).filter(|person| person.is_active());
    let perceptions = perceive::perceive(rules, &world, &sounds, in_play);
    perceive::take_in(rules, &mut world, &mut events, perceptions);
    in_view.iter().map(|&id| prospect(&world.people[id])).collect()
}

fn prospect(person: &Person) -> Prospect {
    Prospect {
        id: person.id,
        status: person.body.status,
        stance: person.stance(),
        alert: person.mind.alert,
        breakdown: person.breakdown().clone(),
    }
}
