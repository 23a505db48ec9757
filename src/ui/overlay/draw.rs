//! Lays the overlay out.

use super::{Overlay, Question, Tab, enemy_views, events, ghost_view};
use crate::game::Game;
use crate::map::Map;
use crate::observe::chronicle::Chronicle;
use crate::rules::Rules;
use crate::ui::draw::{Canvas, Target, TextLine, panel};
use crate::ui::keys::Key;
use crate::ui::theme::Ink;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

/// The width of each of the two columns that a large terminal has room for.
const COLUMN: u16 = 46;

/// What the overlay is given besides its frame.
pub struct Backing<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    /// A live game, for the layers that recordings do not hold.
    pub game: Option<&'a Game>,
    /// The subject's recent totals, oldest first.
    pub history: &'a [i32],
    pub chronicle: &'a Chronicle,
    pub last_turn: u32,
    pub running: bool,
    pub notice: Option<&'a str>,
}

impl Overlay {
    pub fn draw(&self, canvas: &mut Canvas, backing: &Backing) {
        let screen = canvas.area();
        let side = match (screen.width, screen.height) {
            (150.., 36..) => 2 * COLUMN + 1,
            (120.., _) => 60,
            _ => 44,
        };
        let answers = self.answers(backing, screen.width - 2);
        let answer_rows = answers.len().clamp(4, 7) as u16;
        let body = screen.height - 3 - answer_rows;
        let left = screen.width - side - 1;
        let frame = &self.truth.frame;
        let header =
            TextLine::of(Ink::Strong, format!(" Turn {} of {}", frame.turn, backing.last_turn));
        canvas.line(
            Rect::new(0, 0, left, 1),
            0,
            &header.and(Ink::Dim, "  layer: ").and(Ink::Key, self.layer.as_ref()),
        );
        canvas.on_click(Rect::new(0, 0, left, 1), Target::Key(Key::Char('v')));
        let focus = self.enemy().map(|enemy| enemy.pos).or(self.ghost().map(|ghost| ghost.pos));
        let picture = self.truth.picture();
        let port = picture.draw_ground(
            canvas,
            Rect::new(0, 1, left, body - 2),
            focus.unwrap_or(frame.player.pos),
        );
        let caption = self.draw_layer(canvas, port, backing);
        canvas.line(
            Rect::new(0, body - 1, left, 1),
            0,
            &TextLine::of(Ink::Dim, format!(" {caption}")),
        );
        picture.draw_figures(canvas, port, backing.rules);
        if let Some(focus) = focus {
            port.highlight(canvas, focus);
            canvas.cursor = port.place(focus);
        }
        self.draw_view(canvas, Rect::new(left + 1, 0, side, body), backing);
        canvas.line(Rect::new(0, body, screen.width, 1), 0, &panel::rule(screen.width));
        canvas.lines(Rect::new(1, body + 1, screen.width - 2, answer_rows), &answers);
        self.draw_keys(canvas, backing);
    }

    fn draw_view(&self, canvas: &mut Canvas, area: Rect, backing: &Backing) {
        canvas.divider(area);
        let is_large = area.width > 2 * COLUMN;
        let current = match (self.tab, self.ghost()) {
            (Tab::Events, _) => 4..=4,
            (_, Some(_)) => 3..=3,
            _ if is_large => 0..=2,
            (tab, _) => tab as usize..=tab as usize,
        };
        let (mut x, gap) = (area.x, if area.width > 50 { " " } else { "" });
        for (index, (key, name)) in
            ('1'..).zip(["morale", "utility", "mind", "ghost", "events"]).enumerate()
        {
            let end =
                canvas.text(x, area.y, area.right(), Ink::Key, &format!("{gap}{key} {name} "));
            canvas.on_click(Rect::new(x, area.y, end - x, 1), Target::Key(Key::Char(key)));
            if current.contains(&index) {
                canvas.restyle(Rect::new(x, area.y, end - x, 1), Modifier::REVERSED);
            }
            x = end;
        }
        let width = if is_large { COLUMN } else { area.width };
        let first = Rect { y: area.y + 1, height: area.height - 1, width, ..area };
        let second = Rect { x: area.right() - width, ..first };
        let mut columns = vec![(
            second,
            self.view(
                if is_large && self.tab != Tab::Events { Tab::Utility } else { self.tab },
                backing,
                second,
            ),
        )];
        if is_large {
            canvas.divider(second);
            let mut lines =
                self.view(Tab::Morale, backing, Rect { height: first.height / 2 + 2, ..first });
            lines.extend(
                self.enemy()
                    .into_iter()
                    .flat_map(|enemy| enemy_views::mind(enemy, width).split_off(1)),
            );
            if self.enemy().is_none() {
                columns[0].1 = self.view(Tab::Events, backing, second);
            }
            columns.push((first, lines));
        }
        let hidden = |lines: &[TextLine]| lines.len().saturating_sub(first.height.into());
        let last = columns.iter().map(|(_, lines)| hidden(lines)).max().unwrap_or(0);
        self.scroll.set(self.scroll.get().min(last));
        for (column, lines) in columns {
            canvas.lines(column, &lines[self.scroll.get().min(hidden(&lines))..]);
            if self.scroll.get() < hidden(&lines) {
                canvas.key_hints(
                    Rect { y: column.bottom() - 1, height: 1, ..column },
                    &[(Key::PageDown, "more")],
                );
            }
        }
    }

    fn view(&self, tab: Tab, backing: &Backing, area: Rect) -> Vec<TextLine> {
        match (self.enemy(), self.ghost(), tab) {
            (.., Tab::Events) => self.event_lines(backing.chronicle, area),
            (Some(enemy), _, Tab::Morale) => {
                enemy_views::morale(enemy, backing, self.truth.frame.turn, area)
            }
            (Some(enemy), _, Tab::Utility) => enemy_views::utility(enemy, area.width),
            (Some(enemy), _, Tab::Mind) => enemy_views::mind(enemy, area.width),
            (_, Some(ghost), _) => ghost_view::lines(ghost, backing.map, area.width),
            _ => vec![TextLine::of(Ink::Dim, " There is nobody on this map.")],
        }
    }

    /// Why it last changed stance, and why it did what it did.
    fn answers(&self, backing: &Backing, width: u16) -> Vec<TextLine> {
        let typing = self.typing.as_ref().map(|(question, typed)| match question {
            Question::Turn => format!("Go to turn: {typed}_"),
            Question::Kind => {
                let kinds: Vec<&str> =
                    events::kinds_like(typed).into_iter().map(Into::into).collect();
                let choice = if typed.is_empty() {
                    "every kind, or type one of"
                } else if kinds.is_empty() {
                    "nothing"
                } else {
                    "the first of"
                };
                format!("Kind of event: {typed}_  Enter takes {choice} {}", kinds.join(" "))
            }
        });
        let mut sentences: Vec<(Ink, String)> = Vec::new();
        sentences
            .extend(typing.or(backing.notice.map(str::to_owned)).map(|words| (Ink::Key, words)));
        if let Some(enemy) = self.enemy() {
            sentences.extend(
                enemy.mind.last_change.as_ref().map(|change| (Ink::Strong, change.why.clone())),
            );
            sentences.push((Ink::Text, enemy.decision_sentence()));
        }
        sentences.extend(self.ghost().map(|ghost| (Ink::Text, ghost_view::sentence(ghost))));
        sentences.iter().flat_map(|(ink, words)| TextLine::wrapped(*ink, words, width)).collect()
    }

    fn draw_keys(&self, canvas: &mut Canvas, backing: &Backing) {
        let screen = canvas.area();
        let row = |up: u16| Rect::new(0, screen.height - up, screen.width, 1);
        let hint = |key: char, what: &'static str| (Key::Char(key), what);
        let run = if backing.running { "pause" } else { "run" };
        let time = [
            (Key::Tab, "next"),
            hint('v', "layer"),
            hint('.', "step"),
            hint(',', "back"),
            hint(' ', run),
            hint('g', "go to"),
            hint('r', "rout"),
            hint('s', "change"),
        ];
        let events = [
            hint('e', "next"),
            hint('E', "previous"),
            hint('t', "kind"),
            hint('U', "run until"),
            hint('r', "rout"),
            hint('.', "step"),
            hint(',', "back"),
            hint(' ', run),
        ];
        canvas.key_hints(row(2), if self.tab == Tab::Events { &events } else { &time });
        let mut what_if = match (backing.game, self.ghost()) {
            (None, _) => Vec::new(),
            (_, Some(_)) => vec![hint('f', "force a state")],
            _ => vec![
                hint('+', "braver"),
                hint('-', "weaker"),
                hint('w', "wound"),
                hint('a', "disarm"),
                hint('x', "kill leader"),
            ],
        };
        what_if.extend([(Key::Esc, "close"), hint('?', "help")]);
        canvas.key_hints(row(1), &what_if);
    }
}
