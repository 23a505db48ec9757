//! Draws a session.

use super::journal::next_step;
use super::{Mode, Session};
use crate::game::report::View;
use crate::game::{Command, Outcome, Phase, Status};
use crate::grid::{Opacity, Pos, Tile, cover_against};
use crate::text::{capitalised, counted, listed};
use crate::ui::app::Context;
use crate::ui::draw::map::{Picture, Viewport};
use crate::ui::draw::panel::Panel;
use crate::ui::draw::{Areas, Canvas, Line, log};
use crate::ui::keys::{Key, Keymap, Tool, Verb};
use crate::ui::overlay::Backing;
use crate::ui::theme::Ink;
use ratatui::layout::Rect;

impl Session {
    pub fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let game = self.game();
        match &self.overlay {
            Some(overlay) => {
                let history =
                    overlay.enemy().map(|enemy| game.morale_history(enemy.id)).unwrap_or_default();
                let (notice, running) = (self.notice.as_deref(), self.pace.running);
                let last_turn = self.timeline.last_turn();
                overlay.draw(
                    canvas,
                    &Backing {
                        map: game.map(),
                        rules: game.rules(),
                        game: Some(game),
                        history: &history,
                        last_turn,
                        running,
                        notice,
                    },
                );
            }
            None => self.draw_play(canvas, &context.keymap),
        }
        if let Some(warning) = self.keeping.warning() {
            let top =
                Rect { height: 1, width: Areas::of(canvas.area()).header.width, ..canvas.area() };
            canvas.fill(top, ' ', Ink::Text);
            canvas.line(top, 0, &Line::of(Ink::Danger, format!(" {warning}")));
        }
        match &self.mode {
            Mode::Menu(menu) => menu.draw(canvas),
            Mode::Page(page) => page.draw(canvas, &[]),
            Mode::Debrief(page) => page.draw(canvas, &[(Key::Enter, "go on")]),
            Mode::Journal(index, page) => {
                let can_name =
                    self.view.cases.get(*index).is_some_and(|case| case.in_lair && !case.at_rest);
                let hints = [
                    (can_name, (Key::Enter, "name it")),
                    (self.view.cases.len() > 1, (Key::Tab, "next ghost")),
                ];
                page.draw(
                    canvas,
                    &hints
                        .into_iter()
                        .filter_map(|(works, hint)| works.then_some(hint))
                        .collect::<Vec<_>>(),
                );
            }
            Mode::Normal | Mode::Aiming(_) | Mode::Looking(_) | Mode::WhichDoor => {}
        }
    }

    fn draw_play(&self, canvas: &mut Canvas, keymap: &Keymap) {
        let (areas, view) = (Areas::of(canvas.area()), &self.view);
        canvas.line(areas.header, 0, &self.header(areas.header.width));
        self.draw_map(canvas, areas.map);
        let takedown = self.selected.and_then(|id| self.game().chance(&Command::TakeDown(id)));
        let panel = Panel {
            enemies: view.active_enemies().collect(),
            selected: self.selected,
            bands: &self.game().rules().book.bands,
            waiting: &self.waiting,
            forecast: if let Mode::Aiming(aim) = &self.mode {
                aim.forecast.as_ref().ok()
            } else {
                None
            },
            takedown,
            footer: self.footer(areas.panel.width),
        };
        panel.draw(canvas, areas.panel);
        log::draw(canvas, areas.log, &self.log, self.fresh_from, self.prompt().as_deref());
        log::status(canvas, areas.status, &view.player, view.turn);
        canvas.key_hints(areas.keys, &self.key_hints(keymap));
    }

    fn header(&self, width: u16) -> Line {
        let (view, map) = (&self.view, self.game().map().name());
        let block = self
            .campaign
            .as_ref()
            .filter(|_| !self.block_is_settled)
            .map(|campaign| format!("{}. ", campaign.block()));
        let title = format!(" {}{map}", block.unwrap_or_default());
        let Some(squad) = view.squad.as_ref().filter(|squad| !squad.clear) else {
            let progress = match view.progress {
                (_, 0) => format!(" - {} at rest", counted(self.game().ghosts_laid(), "ghost")),
                (clear, all) => format!(" - {clear} of {all} clear"),
            };
            return Line::of(Ink::Strong, title).and(Ink::Text, progress);
        };
        let place = if width >= 60 {
            format!("{title} - {}", squad.name)
        } else {
            format!(" {}", squad.name)
        };
        match squad.gives_up_in {
            Some(turns) => {
                Line::of(Ink::Strong, place).and(Ink::Good, format!(" - gives up in {turns}"))
            }
            None => Line::of(Ink::Strong, place)
                .and(Ink::Posture, format!(" - {} resisting", squad.resisting)),
        }
    }

    fn draw_map(&self, canvas: &mut Canvas, area: Rect) {
        let (picture, here) = (Picture::of_view(&self.view), self.view.player.pos);
        let cursor = match &self.mode {
            Mode::Aiming(aim) if aim.tool != Tool::Demand => Some(aim.cursor),
            Mode::Looking(cursor) => Some(*cursor),
            _ => None,
        };
        // The window is shorter than sight is long, so it leans toward whoever is selected.
        let mark = cursor.or(self.selected_enemy().map(|enemy| enemy.pos)).unwrap_or(here);
        let shows_mark =
            |focus: &Pos| Viewport::new(area, &self.view.tiles, *focus).place(mark).is_some();
        let focus = [here, Pos::new((here.x + mark.x) / 2, (here.y + mark.y) / 2)]
            .into_iter()
            .find(shows_mark);
        let port = picture.draw_ground(canvas, area, focus.unwrap_or(mark));
        if let (Mode::Aiming(_), Some(cursor)) = (&self.mode, cursor) {
            port.trace(canvas, here, cursor, Ink::Key);
        }
        picture.draw_figures(canvas, port);
        match &self.mode {
            Mode::Aiming(aim) => {
                let radius = aim.tool.radius(&self.game().rules().book).unwrap_or(0);
                let reached = |&pos: &Pos| {
                    pos.distance_squared(mark) <= radius * (radius + 1)
                        && self.view.tiles.sees(mark, pos)
                };
                let area = crate::grid::Rect::around(mark, radius)
                    .cells()
                    .filter(|&pos| !self.view.tiles.blocks_sight(pos));
                area.filter(reached).for_each(|pos| port.highlight(canvas, pos));
            }
            Mode::Looking(_) => port.highlight(canvas, mark),
            _ => {
                picture.draw_speech(canvas, port);
                self.selected_enemy()
                    .into_iter()
                    .for_each(|enemy| port.highlight(canvas, enemy.pos));
            }
        }
        self.animation.iter().for_each(|animation| animation.draw(canvas, port));
        canvas.cursor = port.place(cursor.unwrap_or(here));
    }

    /// The map's advice, and where the ghost hunt stands.
    fn footer(&self, width: u16) -> Vec<Line> {
        let view = &self.view;
        let indented = |ink: Ink, words: &str| {
            Line::wrapped(ink, words, width - 1)
                .into_iter()
                .map(|line| Line([vec![(Ink::Text, " ".to_owned())], line.0].concat()))
        };
        let mut lines: Vec<Line> =
            self.hint.iter().flat_map(|hint| indented(Ink::Key, hint)).collect();
        if let Some(case) =
            self.nearest_case().map(|index| &view.cases[index]).filter(|case| !case.at_rest)
        {
            let suspects = case.suspects(&view.lore);
            let what = if suspects.len() <= 2 {
                suspects.join(" or ")
            } else {
                counted(suspects.len(), "suspect")
            };
            lines.extend(indented(
                Ink::Ghost,
                &format!("Ghost {}: {what}. Meter {}/5.", case.id.number(), view.emf),
            ));
            lines.extend(indented(Ink::Ghost, &next_step(case, &view.lore)));
        }
        if let Some(room) = view.room.as_ref().filter(|_| view.active_enemies().next().is_none()) {
            lines.extend(indented(Ink::Dim, &format!("You are in the {room}.")));
        }
        lines
    }

    /// The line under the log: what is being asked, or the reply to the last key.
    fn prompt(&self) -> Option<String> {
        Some(match (&self.mode, self.view.phase) {
            (Mode::Aiming(aim), _) => match &aim.forecast {
                Err(why) => format!("{}: {why}", aim.tool.name()),
                Ok(forecast) => {
                    let odds = forecast.odds.map(|odds| format!(" ({odds}%)")).unwrap_or_default();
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
                        0 => "no stance changes".to_owned(),
                        1..=3 => listed(&changes),
                        many => format!("{many} change stance"),
                    };
                    format!("{}{odds}: {effect}.", aim.tool.name())
                }
            },
            (Mode::Looking(cursor), _) => describe(&self.view, *cursor),
            (Mode::WhichDoor, _) => "Close which door? Press its direction.".to_owned(),
            (_, Phase::Over(Outcome::Died)) => "You are dead. Enter for the debrief.".to_owned(),
            (_, Phase::Over(_)) => "You have won. Enter for the debrief.".to_owned(),
            _ => return self.notice.clone(),
        })
    }

    fn key_hints(&self, keymap: &Keymap) -> Vec<(Key, &'static str)> {
        let (view, player) = (&self.view, &self.view.player);
        let (help, overlay, next) =
            ((Key::Char('?'), "help"), (Key::Char('D'), "why?"), (Key::Tab, "next"));
        let (company, beside) =
            (view.active_enemies().count(), |pos: Pos| pos.steps_to(player.pos) <= 1);
        let mut hints = match (&self.mode, view.phase) {
            (Mode::Aiming(_), _) => vec![
                (Key::Enter, "confirm"),
                (Key::Tab, "next target"),
                (Key::Arrows, "move aim"),
                (Key::Esc, "cancel"),
            ],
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
                    (fighting, Verb::Aim(Tool::Demand), "demand"),
                    (fighting, Verb::Aim(Tool::Suppress), "suppress"),
                    (fighting, Verb::Aim(Tool::Fire), "fire"),
                    (fighting && player.flashbangs > 0, Verb::Aim(Tool::Flashbang), "flash"),
                    (!fighting, Verb::Explore, "explore"),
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
        (view.cases.iter().any(|case| case.last_sign == Some(pos)), "the last sign of a ghost"),
        (view.lead == Some(pos), "where you heard someone"),
        (view.player.camera == Some(pos), "your camera"),
        (view.smoke.contains(&pos), "smoke"),
    ];
    things.extend(marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned()));
    things.extend(view.items.0.get(&pos).map(|item| item.noun().to_owned()));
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
