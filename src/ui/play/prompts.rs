//! What the screen asks or tells the player, and which keys it offers.

use super::{Mode, Session};
use crate::game::Forecast;
use crate::grid::{Pos, Tile, cover_against};
use crate::observe::View;
use crate::rules::Factor;
use crate::text::{capitalised, listed};
use crate::turn::Command;
use crate::ui::keys::{Key, Keymap, Tool, Verb};
use crate::world::{Outcome, Phase, Status};

impl Session {
    /// The line under the log: what is being asked, or the reply to the last key.
    pub(super) fn prompt(&self) -> Option<String> {
        Some(match (&self.mode, self.view.phase) {
            (Mode::Aiming(aim), _) => match &aim.forecast {
                Err(why) => format!("{}: {why}", aim.tool.name()),
                Ok(Forecast { short_by: Some(points), .. }) => {
                    let blow = self.game().rules.combat.blow_damage;
                    format!(
                        "Take down: sure to fail, and cost you {blow} health. Their total must fall by {points}."
                    )
                }
                Ok(forecast) => {
                    let odds = forecast
                        .odds
                        .filter(|&odds| odds < 100)
                        .map(|odds| format!(" ({odds}%)"))
                        .unwrap_or_default();
                    let pairs =
                        forecast.success.iter().zip(&self.waiting).zip(self.view.active_enemies());
                    let changes =
                        pairs.filter_map(|((after, waiting), enemy)| match after.status {
                            Status::Active if after.stance == waiting.stance => None,
                            Status::Active => {
                                Some(format!("{} {}", enemy.name, after.stance.verb()))
                            }
                            Status::Dead => Some(format!("{} dies", enemy.name)),
                            _ => Some(format!("{} is taken", enemy.name)),
                        });
                    let changes: Vec<String> = changes.collect();
                    let effect = match changes.len() {
                        0 => "the same stances as if you wait".to_owned(),
                        1..=3 => listed(&changes),
                        many => format!("{many} change stance"),
                    };
                    let at_lamp = aim.tool == Tool::Fire && forecast.odds.is_none();
                    let name = if at_lamp { "Shoot out the lamp" } else { aim.tool.name() };
                    let deaf = if aim.tool == Tool::Demand {
                        self.unmoved_by(forecast)
                    } else {
                        String::new()
                    };
                    format!("{name}{odds}: {effect}.{deaf}")
                }
            },
            (Mode::Looking(cursor), _) => describe(&self.view, *cursor),
            (Mode::WhichDoor, _) => "Close which door? Press its direction.".to_owned(),
            (_, Phase::Over(Outcome::Died)) => "You are dead. Enter for the debrief.".to_owned(),
            (_, Phase::Over(_)) => "You have won. Enter for the debrief.".to_owned(),
            _ => return self.notice.clone(),
        })
    }

    /// Says who would shrug a demand off, since their rows do not say why.
    fn unmoved_by(&self, demand: &Forecast) -> String {
        let pairs = demand.success.iter().zip(self.view.active_enemies());
        let unmoved = pairs.filter(|(after, now)| {
            !now.hands_up && after.breakdown.value_of(Factor::Challenged) == 0
        });
        let names: Vec<&str> = unmoved.map(|(_, now)| now.name.as_str()).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!(" {} will not listen.", listed(&names))
        }
    }

    pub(super) fn key_hints(&self, keymap: &Keymap) -> Vec<(Key, &'static str)> {
        let (view, player) = (&self.view, &self.view.player);
        let (help, overlay, next) =
            ((Key::Char('?'), "help"), (Key::Char('D'), "why?"), (Key::Tab, "next"));
        let (company, beside) =
            (view.active_enemies().count(), |pos: Pos| pos.steps_to(player.pos) <= 1);
        let mut hints = match (&self.mode, view.phase) {
            (Mode::Aiming(_), _) => {
                let lamp = self
                    .lamps_in_sight()
                    .first()
                    .map(|_| (keymap.key(Verb::Switch), "aim at a lamp"));
                let always = [
                    (Key::Enter, "confirm"),
                    (Key::Tab, "next target"),
                    (Key::Arrows, "move aim"),
                    (Key::Esc, "cancel"),
                ];
                always.into_iter().chain(lamp).collect()
            }
            (Mode::Looking(_), _) => {
                vec![(Key::Enter, "travel there"), next, (Key::Arrows, "move"), (Key::Esc, "back")]
            }
            (Mode::WhichDoor, _) => vec![(Key::Esc, "cancel")],
            (_, Phase::Over(_)) => {
                vec![(Key::Enter, "debrief"), overlay, (keymap.key(Verb::Quit), "quit")]
            }
            _ if self.bot.is_some() => {
                [self.pace.key_hints().as_slice(), &[overlay, (keymap.key(Verb::Quit), "quit")]]
                    .concat()
            }
            _ => {
                let fighting = view.active_enemies().any(|enemy| !enemy.hands_up);
                let allows = |command: Command| self.game().check(&command).is_ok();
                let verbs = [
                    (view.phase == Phase::Secured, Verb::Leave, "leave"),
                    (
                        view.active_enemies().any(|enemy| enemy.hands_up && beside(enemy.pos)),
                        Verb::Prisoner,
                        "prisoner",
                    ),
                    (
                        allows(Command::Reload) && (!fighting || player.loaded < 2),
                        Verb::Reload,
                        "reload",
                    ),
                    (
                        view.legal.iter().any(|command| matches!(command, Command::Switch(_))),
                        Verb::Switch,
                        "switch",
                    ),
                    (fighting, Verb::Aim(Tool::Demand), "demand"),
                    (fighting, Verb::Aim(Tool::Suppress), "suppress"),
                    (fighting, Verb::Aim(Tool::Fire), "fire"),
                    (fighting && player.flashbangs > 0, Verb::Aim(Tool::Flashbang), "flash"),
                    (!fighting, Verb::Explore, "explore"),
                    (player.lantern || player.in_dark && !fighting, Verb::Lantern, "lantern"),
                    (allows(Command::Bandage), Verb::Bandage, "bandage"),
                    (!fighting && !view.cases.is_empty(), Verb::Journal, "journal"),
                    (
                        !fighting && !view.cases.is_empty() && player.has_camera,
                        Verb::Aim(Tool::Camera),
                        "camera",
                    ),
                    (
                        player.pos.neighbours().any(|pos| view.tiles.tile(pos) == Tile::OpenDoor),
                        Verb::Shut,
                        "close",
                    ),
                    (!fighting, Verb::Look, "look"),
                    (!fighting, Verb::Wait, "wait"),
                ];
                let live = verbs
                    .into_iter()
                    .filter(|verb| verb.0)
                    .map(|(_, verb, what)| (keymap.key(verb), what));
                live.chain((company > 1).then_some(next))
                    .chain([overlay, (keymap.key(Verb::Quit), "quit")])
                    .collect()
            }
        };
        hints.push(help);
        hints
    }
}

/// What the player knows to be at a cell.
fn describe(view: &View, pos: Pos) -> String {
    let mut things: Vec<String> = view
        .enemies
        .iter()
        .filter(|enemy| enemy.pos == pos)
        .map(|enemy| match enemy.status {
            Status::Active => enemy.name.clone(),
            Status::Dead => format!("{}'s body", enemy.name),
            _ => format!("{}, your prisoner", enemy.name),
        })
        .collect();
    let marks = [
        (view.player.pos == pos, "you"),
        (view.ghosts.iter().any(|ghost| ghost.pos == pos), "a ghost"),
        (view.cases.iter().any(|case| case.signs.contains(&pos)), "touched by a ghost"),
        (view.lead == Some(pos), "where you heard someone"),
        (view.player.camera == Some(pos), "your camera"),
        (view.smoke.contains(&pos), "smoke"),
        (
            view.covered.contains(&pos),
            "a gun is trained here: be seen on or beside it, and it fires at once",
        ),
    ];
    things.extend(marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned()));
    things.extend(view.items.at(pos).map(|item| item.noun().to_owned()));
    let ground = [
        "unexplored",
        "a wall",
        "floor",
        "open ground",
        "a shut door",
        "an open door",
        "a window",
        "low cover",
        "an exit",
    ];
    things.push(ground[view.tiles.tile(pos) as usize].to_owned());
    if view.lit.is_some() && view.sees(pos) {
        things.push(if view.is_lit(pos) { "lit" } else { "dark" }.to_owned());
    }
    let threats =
        view.active_enemies().filter(|enemy| enemy.resists() && view.tiles.is_walkable(pos));
    let covered = threats.filter(|enemy| cover_against(&view.tiles, pos, enemy.pos).is_some());
    let covered: Vec<&str> = covered.map(|enemy| enemy.name.as_str()).take(3).collect();
    let cover = if covered.is_empty() {
        String::new()
    } else {
        format!(" Cover from {}.", listed(&covered))
    };
    format!("{}.{cover}", capitalised(&things.join("; ")))
}
