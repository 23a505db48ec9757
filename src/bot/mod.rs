//! Headless players, and batches of games played by them.

mod appraise;
mod exorcist;
pub mod measure;
mod navigation;
mod rusher;
pub mod summary;
mod tactician;
mod tricks;

use crate::game::campaign::Upgrade;
use crate::game::report::View;
use crate::game::{Command, Forecast, Game, Phase};
use crate::rules::Rules;
use strum::{Display, EnumString, VariantNames};

/// What a player gets: the view, the forecast and the rules, but never the game itself.
pub struct Seat<'a> {
    game: &'a Game,
    pub view: View,
}

impl Seat<'_> {
    pub fn forecast(&self, command: &Command) -> Option<Forecast> {
        self.game.forecast(command).ok()
    }

    /// The command, if it would not be refused. A refusal costs a player nothing either.
    pub fn allowed(&self, command: Command) -> Option<Command> {
        self.game.check(&command).is_ok().then_some(command)
    }

    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }
}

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
            BotKind::Tactician => Some(Box::<tactician::Tactician>::default()),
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
    pub fn choose(&mut self, game: &Game) -> Command {
        let Some(policy) = &mut self.policy else { return Command::Wait };
        if game.phase() == Phase::Secured && self.kind != BotKind::Tactician {
            return Command::Leave;
        }
        let seat = Seat { game, view: game.view() };
        policy.choose(&seat).and_then(|command| seat.allowed(command)).unwrap_or(Command::Wait)
    }

    /// Which of the upgrades on offer suits its way of playing.
    pub fn pick(&self, offer: &[Upgrade]) -> usize {
        use Upgrade::*;
        let liking = match self.kind {
            BotKind::Rusher | BotKind::Camper => [Vest, Sights, Bandolier, Medic, Flashbangs],
            _ => [Vest, Flashbangs, Loudhailer, Medic, Wrestling],
        };
        liking
            .iter()
            .find_map(|liked| offer.iter().position(|upgrade| upgrade == liked))
            .unwrap_or(0)
    }
}
