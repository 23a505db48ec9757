//! The overlay's three views of an enemy: morale, utility and mind.

use super::{Backing, chart};
use crate::observe::EnemyFrame;
use ratatui::layout::Rect;

use crate::text::spaced;
use crate::ui::draw::panel::{about, sum_lines, title};
use crate::ui::draw::{TextLine, fitted};
use crate::ui::theme::Ink;

fn bar(value: i32, full: i32, width: i32) -> String {
    "█".repeat(
        (i64::from(value) * i64::from(width) / i64::from(full.max(1))).clamp(0, width.into())
            as usize,
    )
}

fn indented(ink: Ink, words: &str, width: u16) -> impl Iterator<Item = TextLine> + use<> {
    TextLine::wrapped(ink, words, width - 3)
        .into_iter()
        .map(|line| TextLine([vec![(Ink::Text, "   ".to_owned())], line.0].concat()))
}

pub fn morale(enemy: &EnemyFrame, backing: &Backing, turn: u32, area: Rect) -> Vec<TextLine> {
    let width = area.width;
    let mut lines = vec![title(enemy, width)];
    lines.extend(sum_lines(&enemy.morale, width, |_, _| false));
    lines
        .extend(enemy.morale.note.as_ref().map(|note| TextLine::of(Ink::Key, format!("  {note}"))));
    lines.extend(about(backing.rules, enemy, width));
    if !backing.history.is_empty() {
        let rows = usize::from(area.height).saturating_sub(lines.len() + 1);
        lines.extend(chart::lines(backing.history, turn, &backing.rules.bands, rows));
    }
    lines
}

pub fn utility(enemy: &EnemyFrame, width: u16) -> Vec<TextLine> {
    let mut lines = vec![title(enemy, width)];
    let best = enemy.mind.options.first().map_or(100, |option| option.score.max(100));
    for (rank, option) in enemy.mind.options.iter().enumerate() {
        let (ink, mark) = if rank == 0 { (Ink::Key, '>') } else { (Ink::Text, ' ') };
        lines.push(TextLine::of(
            ink,
            format!(
                "{mark}{:<16}{:>4} {}",
                spaced(option.action),
                option.score,
                bar(option.score, best, i32::from(width) - 23)
            ),
        ));
        let terms: Vec<String> =
            option.terms.iter().map(|term| format!("{} {:+}", term.name, term.value)).collect();
        lines.extend(indented(Ink::Dim, &terms.join(", "), width));
    }
    if enemy.mind.options.is_empty() {
        lines.push(TextLine::of(Ink::Dim, " It took no action this turn."));
        return lines;
    }
    lines.push(TextLine::of(Ink::Strong, " Closed"));
    lines.extend(enemy.mind.closed.iter().map(|closed| {
        TextLine::of(Ink::Text, format!(" {:<16}", spaced(closed.action)))
            .and(Ink::Dim, &closed.why)
    }));
    let why = if enemy.alert {
        format!("not open to {}", enemy.morale.stance.name())
    } else {
        "not alert".to_owned()
    };
    lines.push(TextLine::of(Ink::Text, format!(" {:<16}", "all others")).and(Ink::Dim, why));
    lines
}

pub fn mind(enemy: &EnemyFrame, width: u16) -> Vec<TextLine> {
    let mind = &enemy.mind;
    let mut lines = vec![title(enemy, width), TextLine::of(Ink::Strong, " Needs")];
    for (need, &percent) in &mind.needs {
        lines.push(TextLine::of(
            Ink::Text,
            format!("   {}{percent:>4}% {}", fitted(need, 8), bar(percent, 150, 24)),
        ));
    }
    lines.push(TextLine::of(Ink::Strong, " Believes"));
    let belief = mind.belief.map(|belief| {
        let (x, y, turn) = (belief.at.x, belief.at.y, belief.turn);
        match (belief.in_sight, belief.cold) {
            (true, _) => format!("You are at {x},{y}, in plain sight."),
            (_, true) => {
                format!("You were at {x},{y} on turn {turn}, but it has looked and you are gone.")
            }
            _ => format!("You were at {x},{y} on turn {turn}."),
        }
    });
    lines.extend(indented(
        Ink::Text,
        belief.as_deref().unwrap_or("It knows nothing of you."),
        width,
    ));
    if let Some(ghost) =
        mind.threat.filter(|&threat| mind.belief.is_none_or(|belief| belief.at != threat))
    {
        lines.extend(indented(
            Ink::Ghost,
            &format!("There is a ghost at {},{}.", ghost.x, ghost.y),
            width,
        ));
    }
    lines.push(TextLine::of(Ink::Strong, " Remembers"));
    for memory in &mind.memories {
        let feeling = if memory.grudge < 0 { "goodwill" } else { "grudge" };
        let settled = if memory.settled { ", now settled" } else { "" };
        let words = format!(
            "{}: {}, turn {} ({feeling} {}{settled})",
            memory.who,
            memory.deed,
            memory.turn,
            memory.grudge.unsigned_abs()
        );
        lines.extend(indented(Ink::Text, &words, width));
    }
    lines.extend(
        mind.memories
            .is_empty()
            .then(|| TextLine::of(Ink::Text, "   Nobody has wronged or helped it.")),
    );
    lines
}
