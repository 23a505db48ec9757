//! The panel folded small: a row with the whole sum, or the forecast, for everyone in view.

use super::content::{Panel, prospect, signed};
use super::person::lag;
use crate::game::{Forecast, Prospect};
use crate::observe::EnemyFrame;
use crate::rules::{Factor, Stance};
use crate::ui::canvas::Canvas;
use crate::ui::input::Gesture;
use crate::ui::style::{Ink, Paper, TextLine};
use crate::ui::widgets::{Columns, Side};
use crate::world::Status;
use ratatui::layout::Rect;

const NAME_WIDTH: u16 = 8;
/// The start, the five core lines and the rest: in full, and short.
const TITLES: [[&str; 2]; 7] = [
    ["start", "st"],
    ["allies", "al"],
    ["cover", "cv"],
    ["wound", "wd"],
    ["ammo", "am"],
    ["lead", "ld"],
    ["rest", "++"],
];

fn word(stance: Stance, is_short: bool) -> &'static str {
    if is_short { ["sur", "fle", "pos", "fgt"][stance as usize] } else { stance.name() }
}

fn parts(enemy: &EnemyFrame) -> [i32; 7] {
    let morale = &enemy.morale;
    let [allies, cover, wounds, ammo, leader] = Factor::CORE.map(|factor| morale.value(factor));
    let rest = [morale.start, allies, cover, wounds, ammo, leader]
        .into_iter()
        .fold(morale.total, i32::saturating_sub);
    [morale.start, allies, cover, wounds, ammo, leader, rest]
}

/// Draws at most so many rows under their titles, and returns how many lines that took.
pub fn draw_rows(panel: &Panel, canvas: &mut Canvas, area: Rect, most: usize) -> u16 {
    let is_cut = panel.enemies.len() > most;
    let most = most.saturating_sub(is_cut.into()).min(panel.enemies.len());
    let chosen = panel.enemies.iter().position(|enemy| Some(enemy.id) == panel.selected);
    let shown =
        &panel.enemies[chosen.map_or(0, |index| (index + 1).saturating_sub(most))..][..most];
    let ways = [(false, false), (false, true), (true, false), (true, true)];
    let mut tables = ways.into_iter().map(|(is_short, is_sparse)| match panel.forecast {
        Some(forecast) => forecasts(panel, shown, forecast, is_short),
        None => sums(panel, shown, is_short, is_sparse),
    });
    let table = tables.find(|table| table.width() <= area.width);
    let table =
        table.unwrap_or_else(|| totals(panel, names(panel, shown), shown, true).within(area.width));
    let rows = || area.rows().skip(1).zip(shown);
    for (row, enemy) in rows() {
        canvas.on_click(row, Gesture::Enemy(enemy.id));
        if Some(enemy.id) == panel.selected {
            canvas.paper(row, Paper::Raised);
            canvas.line(Rect { x: row.x - 1, ..row }, &TextLine::of(Ink::Key, "›"));
        }
    }
    table.draw(canvas, Rect { height: most as u16 + 1, ..area }, 0);
    // Why a stance lags matters more than the lines, which its card has.
    let (start, end) = (table.start_of(2), table.start_of(table.count().saturating_sub(2)));
    for (row, enemy) in rows().filter(|_| panel.forecast.is_none() && end > start) {
        if let Some(why) = lag(&panel.rules.bands, enemy) {
            let place = Rect { x: row.x + start, width: end - start - 1, ..row };
            canvas.line(place, &TextLine::of(Ink::Key, why).fitted(place.width));
        }
    }
    if let Some(row) = area.rows().nth(most + 1).filter(|_| is_cut) {
        canvas.line(
            row,
            &TextLine::of(Ink::Key, format!("+{} more (Tab)", panel.enemies.len() - most)),
        );
    }
    most as u16 + 1 + u16::from(is_cut)
}

fn names(panel: &Panel, shown: &[&EnemyFrame]) -> Columns {
    let name = |enemy: &&EnemyFrame| {
        let ink = if Some(enemy.id) == panel.selected { Ink::Strong } else { Ink::Text };
        TextLine::of(ink, &enemy.name).cut(NAME_WIDTH)
    };
    let tokens = shown.iter().map(|enemy| panel.tags.token(enemy));
    Columns::default().with("", Side::Left, tokens).with("", Side::Left, shown.iter().map(name))
}

/// A sparse table leaves out the lines that nobody has.
fn sums(panel: &Panel, shown: &[&EnemyFrame], is_short: bool, is_sparse: bool) -> Columns {
    let mut table = names(panel, shown);
    for (index, titles) in TITLES.into_iter().enumerate() {
        let values = shown.iter().map(|enemy| parts(enemy)[index]);
        let cell = |value: i32| {
            if index == 0 { TextLine::of(Ink::Text, value.to_string()) } else { signed(value) }
        };
        if !is_sparse || values.clone().any(|value| value != 0) {
            table = table.with(titles[usize::from(is_short)], Side::Right, values.map(cell));
        }
    }
    totals(panel, table, shown, is_short)
}

fn totals(panel: &Panel, table: Columns, shown: &[&EnemyFrame], is_short: bool) -> Columns {
    let total = |enemy: &&EnemyFrame| TextLine::of(Ink::Strong, enemy.morale.total.to_string());
    let stance = |enemy: &&EnemyFrame| {
        let (stance, word) = (enemy.morale.stance, word(enemy.morale.stance, is_short));
        let is_changing =
            panel.waiting(enemy).is_some_and(|next| next.breakdown.total() != enemy.morale.total);
        let flag = match enemy.notices_in {
            _ if enemy.danger() == crate::observe::Danger::Attacking
                && !panel.holds_fire(enemy) =>
            {
                TextLine::of(Ink::Danger, " !")
            }
            Some(turns) if !enemy.alert => TextLine::of(Ink::Key, format!(" {}", turns.min(9))),
            _ => TextLine::of(Ink::Key, if is_changing { " *" } else { "" }),
        };
        TextLine::of(stance, if enemy.alert { word.to_uppercase() } else { word.to_owned() })
            .then(flag)
    };
    table.with("=", Side::Right, shown.iter().map(total)).with(
        "will",
        Side::Left,
        shown.iter().map(stance),
    )
}

fn forecasts(panel: &Panel, shown: &[&EnemyFrame], forecast: &Forecast, is_short: bool) -> Columns {
    let outcome = |enemy: &EnemyFrame, prospects: &[Prospect]| {
        let (after, waiting) = (prospect(prospects, enemy.id)?, panel.waiting(enemy)?);
        let words = if is_short { word(after.stance, true) } else { after.stance.verb() };
        let words = format!("{:>2} {words}", after.breakdown.total());
        Some(match after.status {
            Status::Dead => TextLine::of(Ink::Danger, "KILLED"),
            Status::Captured | Status::Escaped => TextLine::of(Ink::Good, "TAKEN"),
            Status::Active if after.stance != waiting.stance => {
                TextLine::of(after.stance, words.to_uppercase())
            }
            Status::Active => TextLine::of(Ink::Dim, words),
        })
    };
    let column = |prospects: &[Prospect]| -> Vec<TextLine> {
        shown.iter().map(|enemy| outcome(enemy, prospects).unwrap_or_default()).collect()
    };
    let waits = shown.iter().map(|enemy| {
        let total = panel.waiting(enemy).map_or(enemy.morale.total, |next| next.breakdown.total());
        TextLine::of(Ink::Text, total.to_string())
    });
    let table = names(panel, shown).with("wait", Side::Right, waits).airy();
    match (forecast.odds.filter(|odds| (1..100).contains(odds)), &forecast.failure) {
        (Some(odds), Some(failure)) => table
            .with(&format!("hit {odds}%"), Side::Left, column(&forecast.success))
            .with(&format!("miss {}%", 100 - odds), Side::Left, column(failure)),
        _ => table.with("do it", Side::Left, column(&forecast.success)),
    }
}
