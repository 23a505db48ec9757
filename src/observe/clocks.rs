//! The squads' countdowns that the player has been given notice of.

use crate::rules::Rules;
use crate::turn::help::sends_for_help_in;
use crate::world::{Help, Squad, World};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Clock {
    pub squad: String,
    pub until: Due,
    pub turns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Due {
    SendsForHelp,
    HelpArrives,
    GivesUp,
}

impl std::fmt::Display for Clock {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let what = match self.until {
            Due::SendsForHelp => "help sent for",
            Due::HelpArrives => "help arrives",
            Due::GivesUp => "surrender",
        };
        write!(formatter, "{}: {what} in {}", self.squad, self.turns)
    }
}

pub fn clocks(rules: &Rules, world: &World) -> Vec<Clock> {
    let clock = |squad: &Squad| {
        let rules = rules.of_side(squad.side);
        let (until, turns) = match squad.help {
            _ if squad.quiet_turns > 0 => {
                (Due::GivesUp, rules.squads.give_up_turns.saturating_sub(squad.quiet_turns).into())
            }
            Help::Coming { turn, .. } => (Due::HelpArrives, turn.saturating_sub(world.turn)),
            _ if squad.has_whistled => (Due::SendsForHelp, sends_for_help_in(rules, world, squad)?),
            _ => return None,
        };
        Some(Clock { squad: squad.name.to_string(), until, turns })
    };
    world.squads.to_clear().filter(|squad| !squad.clear).filter_map(clock).collect()
}
