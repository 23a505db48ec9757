//! The overlay's three views of an enemy: morale, utility and mind.

use super::chart;
use crate::observe::EnemyFrame;
use crate::rules::Rules;
use crate::text::spaced;
use crate::ui::panel::{about, meter, sum_lines};
use crate::ui::style::{Ink, TextLine};

fn bar(ink: Ink, value: i32, full: i32, pips: u16) -> TextLine {
    meter(ink, (value.max(0) as u64, full.max(1) as u64), pips.into())
}

fn heading(words: &str) -> TextLine {
    TextLine::of(Ink::Strong, words)
}

fn point(ink: Ink, words: impl AsRef<str>) -> TextLine {
    TextLine::of(ink, words).indented(2)
}

pub fn morale(enemy: &EnemyFrame, rules: &Rules, totals: &[i32], width: u16) -> Vec<TextLine> {
    let mut lines = sum_lines(&rules.bands, &enemy.morale, width);
    lines.extend(enemy.morale.note.iter().map(|note| TextLine::of(Ink::Key, note)));
    lines.extend(about(rules, enemy).into_iter().chain(chart::trail(totals, &rules.bands)));
    lines
}

pub fn utility(enemy: &EnemyFrame, width: u16) -> Vec<TextLine> {
    let (mind, mut lines) = (&enemy.mind, Vec::new());
    let Some(best) = mind.options.first() else {
        return vec![TextLine::of(Ink::Dim, "It took no action this turn.")];
    };
    for (rank, option) in mind.options.iter().enumerate() {
        let (ink, mark) = if rank == 0 { (Ink::Key, '›') } else { (Ink::Text, ' ') };
        let name =
            TextLine::of(ink, format!("{mark} {:<15} {:>4} ", spaced(option.action), option.score));
        let pips = width.saturating_sub(name.width());
        lines.push(name.then(bar(ink, option.score, best.score.max(100), pips)));
        let terms: Vec<String> =
            option.terms.iter().map(|term| format!("{} {:+}", term.name, term.value)).collect();
        lines.push(point(Ink::Dim, terms.join(", ")));
    }
    let closed =
        |name: String, why: &str| point(Ink::Text, format!("{name:<15} ")).and(Ink::Dim, why);
    let why = if enemy.alert {
        format!("not open to {}", enemy.morale.stance.name())
    } else {
        "not alert".to_owned()
    };
    lines.push(heading("Closed"));
    lines.extend(mind.closed.iter().map(|action| closed(spaced(action.action), &action.why)));
    lines.push(closed("all others".to_owned(), &why));
    lines
}

pub fn mind(enemy: &EnemyFrame) -> Vec<TextLine> {
    let (mind, mut lines) = (&enemy.mind, vec![heading("Needs")]);
    for (need, &percent) in &mind.needs {
        lines.push(point(Ink::Text, format!("{need:<8} {percent:>3}% ")).then(bar(
            Ink::Wood,
            percent,
            150,
            24,
        )));
    }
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
    lines.extend([
        heading("Believes"),
        point(Ink::Text, belief.as_deref().unwrap_or("It knows nothing of you.")),
    ]);
    let ghost = mind.threat.filter(|&threat| mind.belief.is_none_or(|belief| belief.at != threat));
    lines.extend(
        ghost.map(|at| point(Ink::Ghost, format!("There is a ghost at {},{}.", at.x, at.y))),
    );
    lines.push(heading("Remembers"));
    for memory in &mind.memories {
        let feeling = if memory.grudge < 0 { "goodwill" } else { "grudge" };
        let (strength, settled) =
            (memory.grudge.unsigned_abs(), if memory.settled { ", now settled" } else { "" });
        lines.push(point(
            Ink::Text,
            format!(
                "{}: {}, turn {} ({feeling} {strength}{settled})",
                memory.who, memory.deed, memory.turn
            ),
        ));
    }
    lines.extend(
        mind.memories.is_empty().then(|| point(Ink::Text, "Nobody has wronged or helped it.")),
    );
    lines
}
