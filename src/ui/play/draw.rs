//! Draws a session.

use super::journal::{CALL, agitation, next_step};
use super::{Mode, Session};
use crate::grid::{Opacity, Pos};
use crate::observe::{self, CaseFile};
use crate::text::counted;
use crate::turn::Command;
use crate::ui::app::Context;
use crate::ui::draw::map::{Picture, Viewport};
use crate::ui::draw::panel::Panel;
use crate::ui::draw::{Areas, Canvas, TextLine, log};
use crate::ui::keys::{Key, Keymap, Tool};
use crate::ui::overlay::Backing;
use crate::ui::theme::Ink;
use ratatui::layout::Rect;

impl Session {
    pub fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let game = self.game();
        match &self.overlay {
            Some(overlay) => {
                let subject = overlay.enemy().filter(|enemy| enemy.is_active());
                let history = subject
                    .map(|enemy| game.world.people[enemy.id].trace.totals(game.turn()))
                    .unwrap_or_default();
                let (notice, running) = (self.notice.as_deref(), self.pace.running);
                let last_turn = self.timeline.last_turn();
                overlay.draw(
                    canvas,
                    &Backing {
                        map: &game.world.map,
                        rules: &game.rules,
                        game: Some(game),
                        history: &history,
                        chronicle: &self.chronicle,
                        last_turn,
                        running,
                        notice,
                    },
                );
            }
            None => self.draw_play(canvas, &context.keymap),
        }
        if let Some(warning) = self.autosave.warning() {
            let top =
                Rect { height: 1, width: Areas::of(canvas.area()).header.width, ..canvas.area() };
            canvas.fill(top, ' ', Ink::Text);
            canvas.line(top, 0, &TextLine::of(Ink::Danger, format!(" {warning}")));
        }
        match &self.mode {
            Mode::Menu(menu) => menu.draw(canvas),
            Mode::Page(page) => page.draw(canvas, &[]),
            Mode::Debrief(page) => page.draw(canvas, &[(Key::Enter, "go on")]),
            Mode::Journal(index, page) => {
                let case = self.view.cases.get(*index).filter(|case| !case.at_rest);
                let hints = [
                    (case.is_some_and(CaseFile::in_lair), (Key::Enter, "lay it to rest")),
                    (
                        case.is_some_and(|case| case.life.is_some() && !case.called),
                        (CALL, "call it by name"),
                    ),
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
        let takedown =
            self.selected.and_then(|id| self.game().forecast(&Command::TakeDown(id)).ok());
        let panel = Panel {
            enemies: view.active_enemies().collect(),
            selected: self.selected,
            rules: &self.game().rules,
            waiting: &self.waiting,
            forecast: if let Mode::Aiming(aim) = &self.mode {
                aim.forecast.as_ref().ok()
            } else {
                None
            },
            takedown: takedown.as_ref(),
            footer: self.footer(areas.panel.width),
        };
        panel.draw(canvas, areas.panel);
        log::draw(canvas, areas.log, &self.log, self.fresh_from, self.prompt().as_deref());
        log::status(canvas, areas.status, &view.player, view.turn);
        canvas.key_hints(areas.keys, &self.key_hints(keymap));
    }

    fn header(&self, width: u16) -> TextLine {
        let (view, map) = (&self.view, self.game().world.map.name());
        let block = self
            .campaign
            .as_ref()
            .filter(|_| !self.block_is_settled)
            .map(|campaign| format!("{}. ", campaign.block()));
        let title = format!(" {}{map}", block.unwrap_or_default());
        let Some(squad) = view.squad.as_ref().filter(|squad| !squad.clear) else {
            let progress = match view.progress {
                (_, 0) => format!(
                    " - {} at rest",
                    counted(observe::ghosts_laid(&self.game().world), "ghost")
                ),
                (clear, all) => format!(" - {clear} of {all} clear"),
            };
            return TextLine::of(Ink::Strong, title).and(Ink::Text, progress);
        };
        let place = if squad.name == map {
            title
        } else if width >= 60 {
            format!("{title} - {}", squad.name)
        } else {
            format!(" {}", squad.name)
        };
        match squad.gives_up_in {
            Some(turns) => {
                TextLine::of(Ink::Strong, place).and(Ink::Good, format!(" - gives up in {turns}"))
            }
            None if squad.resisting == 0 => {
                TextLine::of(Ink::Strong, place).and(Ink::Posture, " - held")
            }
            None => TextLine::of(Ink::Strong, place)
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
        picture.draw_figures(canvas, port, &self.game().rules);
        match &self.mode {
            Mode::Aiming(aim) => {
                let radius = aim.tool.radius(&self.game().rules).unwrap_or(0);
                let reached =
                    |&pos: &Pos| pos.is_within(radius, mark) && self.view.tiles.sees(mark, pos);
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
    fn footer(&self, width: u16) -> Vec<TextLine> {
        let view = &self.view;
        let indented = |ink: Ink, words: &str| {
            TextLine::wrapped(ink, words, width - 1)
                .into_iter()
                .map(|line| TextLine([vec![(Ink::Text, " ".to_owned())], line.0].concat()))
        };
        let clocks =
            view.clocks.iter().flat_map(|clock| indented(Ink::Posture, &clock.to_string()));
        let mut lines: Vec<TextLine> = clocks.collect();
        lines.extend(self.hint.iter().flat_map(|hint| indented(Ink::Key, hint)));
        if let Some(case) =
            self.nearest_case().map(|index| &view.cases[index]).filter(|case| !case.at_rest)
        {
            let state = format!("Ghost {}: {}.", case.id.number(), agitation(case, view.hunts_at));
            lines.extend(indented(Ink::Ghost, &state));
            lines.extend(indented(Ink::Ghost, &next_step(case, view)));
        }
        if view.room.is_some() && view.active_enemies().next().is_none() {
            let room = self.game().world.map.place_name(view.player.pos);
            lines.extend(indented(Ink::Dim, &format!("You are in {room}.")));
        }
        lines
    }
}
