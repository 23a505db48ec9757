//! Lays the overlay out.

use super::inspected::Backing;
use super::state::{Overlay, Question, Tab};
use super::words::{reasons, view};
use super::{chart, events, layers};
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::panel::Card;
use crate::ui::style::{Ink, Paper, TextLine};
use ratatui::layout::Constraint::*;
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::widgets::{Block, Borders};

/// The width of each of the two columns that a large terminal has room for.
const COLUMN: u16 = 47;
const TABS: [&str; 5] = ["1 morale", "2 utility", "3 mind", "4 ghost", "5 events"];

pub fn draw_all(overlay: &Overlay, canvas: &mut Canvas, backing: &Backing, totals: &[i32]) {
    let screen = canvas.area();
    let side = match (screen.width, screen.height) {
        (150.., 36..) => 2 * COLUMN,
        (120.., _) => 56,
        _ => COLUMN,
    };
    let answers = answers(overlay, backing, screen.width - 2);
    let rows = [Fill(1), Length(answers.len().clamp(3, 7) as u16), Length(1), Length(1)];
    let [body, below, time, what_if] = screen.layout(&Layout::vertical(rows));
    let [left, right] = body.layout(&Layout::horizontal([Fill(1), Length(side)]));
    draw_map(overlay, canvas, left, backing);
    draw_views(overlay, canvas, right, backing, totals);
    canvas.lines(below.inner(Margin::new(1, 0)), &answers);
    if let Some((question, field)) = &overlay.typing {
        let label = if *question == Question::Turn { "Go to turn: " } else { "Kind of event: " };
        field.draw(canvas, below.inner(Margin::new(1, 0)), label);
    }
    draw_keys(overlay, canvas, [time, what_if], backing);
}

fn draw_map(overlay: &Overlay, canvas: &mut Canvas, area: Rect, backing: &Backing) {
    let [heading, map, foot] = area.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
    let frame = &overlay.truth.frame;
    let title = TextLine::of(Ink::Strong, format!(" Turn {} of {}", frame.turn, backing.last_turn));
    canvas.paper(heading, Paper::Bar);
    canvas.line(heading, &title.and(Ink::Dim, "  layer: ").and(Ink::Key, overlay.layer.as_ref()));
    canvas.on_click(heading, Gesture::Key(Key::Char('v')));
    let focus = overlay.focus().unwrap_or(frame.player.pos);
    let mut caption = "";
    let mut picture = overlay.truth.picture(backing.map, backing.rules, &overlay.tags);
    picture.scars = Some(backing.scars);
    let port = picture.viewport(canvas.theme, map, focus, focus);
    picture.draw(canvas, port, |sheet| {
        caption = layers::lay_layer(overlay.layer, &overlay.truth, overlay.subject, sheet, backing);
        sheet.pick_out(focus);
    });
    canvas.cursor = port.place(focus);
    canvas.paper(foot, Paper::Bar);
    canvas.line(foot, &TextLine::of(Ink::Dim, format!(" {caption}")));
}

fn draw_views(
    overlay: &Overlay,
    canvas: &mut Canvas,
    area: Rect,
    backing: &Backing,
    totals: &[i32],
) {
    let [bar, rest] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
    let current = match (overlay.tab, overlay.ghost()) {
        (Tab::Events, _) => 4,
        (Tab::Crowd, None) => 0,
        (_, Some(_)) => 3,
        (tab, _) => tab as usize,
    };
    canvas.paper(area, Paper::Panel);
    canvas.paper(bar, Paper::Bar);
    canvas
        .tabs(bar, &TABS, current, |index| Gesture::Key(Key::Char(char::from(b'1' + index as u8))));
    let columns: &[&[Tab]] = match (overlay.enemy(), overlay.tab) {
        _ if area.width < 2 * COLUMN => &[&[overlay.tab]],
        (None, _) => &[&[Tab::Morale], &[Tab::Events]],
        (_, Tab::Crowd) => &[&[Tab::Morale, Tab::Mind], &[Tab::Crowd]],
        (_, Tab::Events) => &[&[Tab::Morale, Tab::Mind], &[Tab::Events]],
        _ => &[&[Tab::Morale, Tab::Mind], &[Tab::Utility, Tab::Crowd]],
    };
    let places = Layout::horizontal(vec![Fill(1); columns.len()]).split(rest);
    for (tabs, &place) in columns.iter().zip(places.iter()) {
        let edge = Block::new().borders(Borders::LEFT).border_style(canvas.theme.style(Ink::Faint));
        let mut inner = edge.inner(place);
        canvas.render(edge, place);
        let mut cards: Vec<Card> = tabs
            .iter()
            .map(|&tab| view(overlay, tab, backing, totals, inner).wrapped(inner.width))
            .collect();
        let spare = usize::from(inner.height).saturating_sub(cards.iter().map(Card::height).sum());
        if place.right() == area.right() {
            let lines = &mut cards[0].lines;
            lines.drain(..overlay.scroll.fit(lines.len(), usize::from(inner.height) - 1));
            overlay.scroll.draw_bar(canvas, Rect { width: inner.width - 1, ..inner });
        }
        for (card, tab) in cards.iter().zip(*tabs) {
            let mut used = if inner.is_empty() { 0 } else { card.draw(canvas, inner).height };
            if *tab == Tab::Morale && !totals.is_empty() {
                let plot = Rect { y: inner.y + used, height: spare.min(16) as u16, ..inner };
                chart::draw(
                    canvas,
                    plot.inner(Margin::new(1, 0)),
                    totals,
                    overlay.truth.frame.turn,
                    &overlay
                        .enemy()
                        .map_or(backing.rules, |enemy| backing.rules.of_side_named(enemy.side))
                        .bands,
                );
                used += plot.height;
            }
            inner = Rect { y: inner.y + used, height: inner.height - used, ..inner };
        }
    }
}

/// What is said under the map. While typing, the first line is the field's.
fn answers(overlay: &Overlay, backing: &Backing, width: u16) -> Vec<TextLine> {
    let mut sentences: Vec<(Ink, String)> = Vec::new();
    if let Some((question, field)) = &overlay.typing {
        let kinds: Vec<&str> =
            events::kinds_like(field.text()).into_iter().map(Into::into).collect();
        let choice = match kinds.len() {
            0 => "nothing",
            _ if field.text().is_empty() => "every kind, or type one of",
            _ => "the first of",
        };
        sentences.push((Ink::Text, String::new()));
        sentences.extend(
            (*question == Question::Kind)
                .then(|| (Ink::Key, format!("Enter takes {choice} {}", kinds.join(" ")))),
        );
    }
    sentences.extend(backing.notice.map(|words| (Ink::Key, words.to_owned())));
    let notes = sentences.into_iter().map(|(ink, words)| TextLine::of(ink, words));
    notes.chain(reasons(overlay, backing)).flat_map(|line| line.wrap(width)).collect()
}

fn draw_keys(overlay: &Overlay, canvas: &mut Canvas, rows: [Rect; 2], backing: &Backing) {
    let hints = |keys: &[(char, &'static str)]| -> Vec<Hint> {
        keys.iter().map(|&(key, what)| (Key::Char(key), what)).collect()
    };
    let time = hints(&[
        ('.', "step"),
        (',', "back"),
        (' ', if backing.running { "pause" } else { "run" }),
    ]);
    let first = match overlay.tab {
        Tab::Events => [
            hints(&[
                ('e', "next"),
                ('E', "previous"),
                ('t', "kind"),
                ('U', "run until"),
                ('r', "rout"),
            ]),
            time,
        ]
        .concat(),
        _ => [
            vec![(Key::Tab, "next")],
            hints(&[
                ('1', if overlay.tab == Tab::Morale { "crowd" } else { "sum" }),
                ('v', "layer"),
            ]),
            time,
            hints(&[('g', "go to"), ('r', "rout"), ('s', "change")]),
        ]
        .concat(),
    };
    let what_if = match (backing.game, overlay.ghost()) {
        (None, _) => Vec::new(),
        (_, Some(_)) => hints(&[('f', "force a state")]),
        _ => hints(&[
            ('+', "braver"),
            ('-', "weaker"),
            ('w', "wound"),
            ('a', "disarm"),
            ('x', "kill leader"),
            ('S', "sandbox"),
        ]),
    };
    let last = overlay
        .scroll
        .hints()
        .take(1)
        .chain(what_if)
        .chain([(Key::Esc, "close"), (Key::Char('?'), "help")]);
    canvas.key_hints(rows[0], &first);
    canvas.key_hints(rows[1], &Vec::from_iter(last));
}
