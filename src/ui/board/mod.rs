//! The screen of a game in play or in replay: a heading, the map, the panel, the log and the keys.

mod log;
pub mod objectives;
mod offers;
pub mod status;

use super::canvas::{Canvas, Hint};
use super::map::{Picture, Sheet};
use super::panel::{Card, Panel};
use super::style::{Ink, Paper, TextLine};
use crate::grid::Pos;
use crate::map::Light;
pub use log::Log;
pub use offers::Offer;
use ratatui::layout::Constraint::*;
use ratatui::layout::{Layout, Rect};

/// On a narrower screen the log runs under the panel too, so that few lines wrap.
const WIDE: u16 = 110;
/// What a long lesson must leave for the heading, an objective and the map.
const LEAST_MAP_ROWS: u16 = 7;

pub struct Board<'a> {
    pub heading: TextLine,
    /// A drill's, which stands over the map.
    pub lesson: Option<TextLine>,
    pub picture: Picture<'a>,
    pub panel: Panel<'a>,
    pub log: Log<'a>,
    pub offers: Vec<Offer>,
    pub turn: u32,
    pub hints: Vec<Hint<'a>>,
    /// The cell that is being aimed or looked at.
    pub cursor: Option<Pos>,
    /// The cells whose contents the panel explains. Sorted.
    pub in_view: &'a [Pos],
}

impl Board<'_> {
    pub fn draw(mut self, canvas: &mut Canvas, decorate: impl FnOnce(&mut Sheet)) {
        let screen = canvas.area();
        let is_wide = screen.width >= WIDE;
        let side = self.panel.width_on(screen);
        let log_width = if is_wide { screen.width - side } else { screen.width };
        // The offers take their rows from the log, so that the map holds still as they come and go.
        let strip = offers::rows(&self.offers, log_width);
        let log_rows = (screen.height / 6 + 1).min(11).saturating_sub(strip).max(2);
        let lines = self.log.lines(log_width - 2, log_rows.into());
        let [body, status, _] = screen.layout(&Layout::vertical([Fill(1), Length(1), Length(1)]));
        let [above, log, strip] =
            body.layout(&Layout::vertical([Fill(1), Length(lines.len() as u16), Length(strip)]));
        let [left, panel] = above.layout(&Layout::horizontal([Fill(1), Length(side)]));
        let lesson = self.lesson.iter().flat_map(|lesson| lesson.wrap(left.width - 2));
        let lesson = lesson.take(left.height.saturating_sub(LEAST_MAP_ROWS).into());
        let mut asked = Vec::from_iter(lesson.map(|line| line.indented(1)));
        asked.extend(objectives::lines(
            self.picture.objectives,
            self.turn,
            canvas.theme,
            left.width,
        ));
        let [heading, strip_of_objectives, map] =
            left.layout(&Layout::vertical([Length(1), Length(asked.len() as u16), Fill(1)]));
        canvas.paper(strip_of_objectives, Paper::Panel);
        canvas.lines(strip_of_objectives, &asked);

        let picture = &self.picture;
        let sky = if picture.map.blueprint.light == Light::Night { "night " } else { "day " };
        let line = self.heading.indented(1);
        let sky = TextLine::of(Ink::Dim, if line.width() + 8 <= heading.width { sky } else { "" });
        canvas.paper(heading, Paper::Bar);
        canvas.line(heading, &line.against(sky, heading.width));

        let here = picture.centre();
        let chosen = picture.people.iter().find(|enemy| Some(enemy.id) == picture.selected);
        let mark = self.cursor.or(chosen.map(|enemy| enemy.pos)).unwrap_or(here);
        let port = picture.viewport(canvas.theme, map, here, mark);
        picture.draw(canvas, port, decorate);
        canvas.cursor = port.place(self.cursor.unwrap_or(here));

        let things = picture.meanings_among(self.in_view);
        let legend = things.iter().map(|thing| thing.line(canvas.theme, port.cell_width == 2));
        let legend = Card { indent: 3, ..Card::note(Ink::Dim, "In view", legend) };
        self.panel.notes.insert(self.panel.notes.len().min(1), legend);
        self.panel.draw(
            canvas,
            Rect { height: if is_wide { body.height } else { above.height }, ..panel },
        );

        canvas.lines(Rect { x: 1, width: log_width - 2, ..log }, &lines);
        offers::draw(canvas, Rect { width: log_width, ..strip }, &self.offers);
        status::draw(canvas, status, picture, self.turn);
        canvas.keys(&self.hints);
    }
}
