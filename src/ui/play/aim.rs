//! Aiming a verb, with its forecast.

use super::{Mode, Session};
use crate::game::Forecast;
use crate::grid::{Item, Pos};
use crate::rules::Rules;
use crate::turn::{Command, Refusal};
use crate::ui::app::Gesture;
use crate::ui::keys::{Key, Tool, Verb};

pub struct Aim {
    pub tool: Tool,
    pub cursor: Pos,
    pub forecast: Result<Forecast, Refusal>,
}

impl Tool {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Fire => "Fire",
            Self::Suppress => "Suppress",
            Self::Demand => "Demand surrender",
            Self::Flashbang => "Flashbang",
            Self::Smoke => "Smoke",
            Self::Camera => "Place the camera",
            Self::Call(..) => "Call the ghost, if you are right",
            Self::Taunt => "Taunt",
            Self::Strike => "Strike",
            Self::TakeDown => "Take down",
        }
    }

    /// How far its effect spreads, for a verb that is aimed at a spot.
    pub(super) fn radius(self, rules: &Rules) -> Option<i32> {
        match self {
            Self::Suppress => Some(rules.combat.burst_radius.into()),
            Self::Flashbang => Some(rules.combat.flash_radius.into()),
            Self::Smoke => Some(rules.combat.smoke_radius.into()),
            Self::Camera | Self::Call(..) => Some(0),
            _ => None,
        }
    }
}

impl Session {
    fn aimed_command(&self, tool: Tool, spot: Pos) -> Result<Command, Refusal> {
        let target = self.view.active_enemies().find(|enemy| enemy.pos == spot);
        let target = || target.map(|enemy| enemy.id).ok_or(Refusal::NobodyThere);
        Ok(match tool {
            Tool::Demand => Command::Demand,
            Tool::Suppress => Command::Suppress(spot),
            Tool::Flashbang => Command::Flashbang(spot),
            Tool::Smoke => Command::Smoke(spot),
            Tool::Camera => Command::Camera(spot),
            Tool::Call(who, kind) => Command::Call(who, self.view.lore.0[kind].0.clone(), spot),
            Tool::Fire if target().is_err() && self.view.items.at(spot) == Some(Item::Lamp) => {
                Command::ShootOut(spot)
            }
            Tool::Fire => Command::Fire(target()?),
            Tool::Taunt => Command::Taunt(target()?),
            Tool::Strike => Command::Strike(target()?),
            Tool::TakeDown => Command::TakeDown(target()?),
        })
    }

    fn aim_at(&self, tool: Tool, cursor: Pos) -> Aim {
        let forecast =
            self.aimed_command(tool, cursor).and_then(|command| self.game().forecast(&command));
        Aim { tool, cursor, forecast }
    }

    /// Those that could be shot out, nearest first.
    pub(super) fn lamps_in_sight(&self) -> Vec<Pos> {
        let lamp =
            |command: &Command| if let Command::ShootOut(at) = *command { Some(at) } else { None };
        let mut lamps: Vec<Pos> = self.view.legal.iter().filter_map(lamp).collect();
        lamps.sort_by_key(|lamp| lamp.distance_squared(self.view.player.pos));
        lamps
    }

    pub(super) fn begin_aiming(&mut self, tool: Tool) {
        let here = self.view.player.pos;
        // With nobody to aim at, the camera starts beside the player, who would otherwise stand on it.
        let beside =
            self.view.tiles.steps_from(here).map(|(_, pos)| pos).find(|_| tool == Tool::Camera);
        let lamp = self.lamps_in_sight().into_iter().find(|_| tool == Tool::Fire);
        let aim = self.aim_at(
            tool,
            self.selected_enemy().map(|enemy| enemy.pos).or(beside).or(lamp).unwrap_or(here),
        );
        use Refusal::*;
        match aim.forecast {
            // No other target would help.
            Err(
                why @ (GameOver | NobodyThere | EmptyMagazine | TooFewForBurst | NoneLeft
                | NoCamera | NameUnknown | AlreadyCalled | GhostIsAngry),
            ) => {
                self.notice = Some(why.to_string());
            }
            _ => self.mode = Mode::Aiming(aim),
        }
    }

    pub(super) fn while_aiming(&mut self, aim: Aim, gesture: Gesture, verb: Option<Verb>) {
        let confirms =
            matches!(gesture, Gesture::Key(Key::Enter)) || gesture == Gesture::Cell(aim.cursor);
        match verb {
            _ if gesture == Gesture::Key(Key::Esc) => {}
            _ if confirms || verb == Some(Verb::Aim(aim.tool)) => {
                match (self.aimed_command(aim.tool, aim.cursor), &aim.forecast) {
                    (Ok(Command::Fire(id)), Err(Refusal::HasSurrendered)) => {
                        self.ask_before_killing(id)
                    }
                    (Ok(command), Ok(_)) => _ = self.play(&command),
                    _ => self.mode = Mode::Aiming(aim),
                }
            }
            Some(Verb::Switch) => {
                let lamps = self.lamps_in_sight();
                let next = crate::ui::overlay::cycled(&lamps, Some(aim.cursor), 1);
                self.mode =
                    Mode::Aiming(next.map(|lamp| self.aim_at(Tool::Fire, lamp)).unwrap_or(aim));
            }
            // Another verb's key switches to it, so that forecasts can be compared.
            Some(Verb::Aim(other)) => self.mode = Mode::Aiming(self.aim_at(other, aim.cursor)),
            _ => {
                let cursor = self.steer(aim.cursor, gesture, verb);
                self.mode = Mode::Aiming(self.aim_at(aim.tool, cursor));
            }
        }
    }
}
