//! Headless players. Each is given a `Seat`, and nothing else of the game.

mod appraise;
mod candidates;
mod counter;
mod errand;
mod exorcist;
mod medium;
mod navigation;
mod quarry;
mod rusher;
mod stalemate;
mod stealth;
mod tactician;
mod talker;
mod tricks;
mod ways_in;

use crate::game::Seat;
use crate::grid::Pos;
use crate::turn::Command;
use crate::turn::setup::Setup;
use crate::world::Phase;
use candidates::Scruples;
use strum::{Display, EnumString, VariantNames};
use tactician::Tactician;

trait Policy: Send {
    /// What to do, or nothing to wait.
    fn choose(&mut self, seat: &Seat) -> Option<Command>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum BotKind {
    Idle,
    Rusher,
    Tactician,
    Shouter,
    Camper,
    Brawler,
    Skirmisher,
    Greedy,
    Pacifist,
    Butcher,
}

impl BotKind {
    /// One that is shown the objectives takes the way in that is nearest to the one that is needed,
    /// as anyone would from the briefing. For the rest the seed picks.
    pub fn briefed(self, setup: Setup) -> Setup {
        let ways = setup.map.ways_in();
        let reads_objectives =
            matches!(self, Self::Tactician | Self::Skirmisher | Self::Pacifist | Self::Butcher);
        if !reads_objectives || ways.len() == 1 || setup.entry.is_some() {
            return setup;
        }
        let briefing = setup.start().view();
        let needed = briefing.open_objectives().find(|objective| !objective.optional);
        let nearest =
            |goal: Pos| (0..ways.len()).min_by_key(|&way| ways[way].at.distance_squared(goal));
        Setup { entry: needed.and_then(|objective| objective.at).and_then(nearest), ..setup }
    }
}

pub struct Bot {
    kind: BotKind,
    policy: Option<Box<dyn Policy>>,
}

impl Bot {
    pub fn new(kind: BotKind) -> Self {
        let policy: Option<Box<dyn Policy>> = match kind {
            BotKind::Idle => None,
            BotKind::Rusher => Some(Box::<rusher::Rusher>::default()),
            BotKind::Tactician | BotKind::Skirmisher | BotKind::Greedy => {
                Some(Box::<Tactician>::default())
            }
            BotKind::Pacifist => Some(Box::new(Tactician::with(Scruples::NeverKills))),
            BotKind::Butcher => Some(Box::new(Tactician::with(Scruples::KillsFreely))),
            BotKind::Shouter => Some(Box::<tricks::Shouter>::default()),
            BotKind::Camper => Some(Box::<tricks::Camper>::default()),
            BotKind::Brawler => Some(Box::<tricks::Brawler>::default()),
        };
        Self { kind, policy }
    }

    pub fn kind(&self) -> BotKind {
        self.kind
    }

    /// A command that the game will accept, as long as it is not over.
    pub fn choose(&mut self, seat: &Seat) -> Command {
        let Some(policy) = &mut self.policy else { return Command::Wait };
        if seat.view.player.is_absent() {
            return Command::Wait;
        }
        if seat.view.phase == Phase::Secured
            && matches!(
                self.kind,
                BotKind::Rusher | BotKind::Shouter | BotKind::Camper | BotKind::Brawler
            )
        {
            return Command::Leave;
        }
        let command = match self.kind {
            BotKind::Skirmisher => seat.blind_to_morale(|seat| policy.choose(seat)),
            BotKind::Greedy => seat.blind_to_plans(|seat| policy.choose(seat)),
            _ => policy.choose(seat),
        };
        command.and_then(|command| seat.allowed(command)).unwrap_or(Command::Wait)
    }
}
