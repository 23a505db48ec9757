//! The overlay's three views of an enemy: morale, utility and mind.

use super::{chart, curve};
use crate::observe::EnemyFrame;
use crate::observe::describe::Names;
use crate::rules::Rules;
use crate::text::spaced;
use crate::ui::panel::{about, meter, sum_lines};
use crate::ui::style::{Ink, TextLine};

pub(super) fn bar(ink: Ink, value: i32, full: i32, pips: u16) -> TextLine {
    meter(ink, (value.max(0) as u64, full.max(1) as u64), pips.into())
}

pub(super) fn heading(words: &str) -> TextLine {
    TextLine::of(Ink::Strong, words)
}

pub(super) fn point(ink: Ink, words: impl AsRef<str>) -> TextLine {
    TextLine::of(ink, words).indented(2)
}

pub fn morale(enemy: &EnemyFrame, rules: &Rules, totals: &[i32], width: u16) -> Vec<TextLine> {
    let rules = rules.of_side_named(enemy.side);
    let mut lines = sum_lines(&rules.bands, &enemy.morale, width);
    lines.extend(enemy.morale.note.iter().map(|note| TextLine::of(Ink::Key, note)));
    lines.extend(about(rules, enemy).into_iter().chain(chart::trail(totals, &rules.bands)));
    lines
}

/// The curve of each term that was weighed, those of the best actions first.
fn curves(enemy: &EnemyFrame, rules: &Rules) -> Vec<TextLine> {
    let behaviour = &rules.of_side_named(enemy.side).behaviour;
    let mut inputs = Vec::from_iter(&enemy.mind.inputs);
    inputs.sort_by_key(|(term, _)| {
        let name = spaced(term.as_str());
        let mut options = enemy.mind.options.iter();
        let rank = options.position(|option| option.terms.iter().any(|term| term.name == name));
        rank.unwrap_or(usize::MAX)
    });
    let mut lines = Vec::new();
    for (&name, &count) in inputs {
        if let Some(term) = behaviour.term(name)
            && let Some(points) = &term.curve
        {
            lines.extend(curve::plot(term, points, count));
        }
    }
    if !lines.is_empty() {
        lines.insert(0, heading("Curves"));
    }
    lines
}

/// `of_plan` goes between its own options and the curves.
pub fn utility(
    enemy: &EnemyFrame,
    rules: &Rules,
    of_plan: Vec<TextLine>,
    width: u16,
) -> Vec<TextLine> {
    let mind = &enemy.mind;
    let mut lines = Vec::new();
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
    lines.extend(of_plan);
    lines.extend(curves(enemy, rules));
    lines.push(heading("Closed"));
    lines.extend(mind.closed.iter().map(|action| closed(spaced(action.action), &action.why)));
    lines.push(closed("all others".to_owned(), &why));
    lines
}

pub fn mind(enemy: &EnemyFrame, names: Names) -> Vec<TextLine> {
    let mind = &enemy.mind;
    let mut lines = vec![heading("Needs")];
    for (need, &percent) in &mind.needs {
        lines.push(point(Ink::Text, format!("{need:<8} {percent:>3}% ")).then(bar(
            Ink::Wood,
            percent,
            150,
            24,
        )));
    }
    lines.push(heading("Believes"));
    for belief in mind.belief.iter().chain(&mind.other_beliefs) {
        let (is, was) = match belief.who {
            Some(id) => (format!("{} is", names(id)), format!("{} was", names(id))),
            None => ("You are".to_owned(), "You were".to_owned()),
        };
        let place = format!("at {},{}", belief.at.x, belief.at.y);
        let words = match (belief.in_sight, belief.cold) {
            (true, _) => format!("{is} {place}, in plain sight."),
            (_, true) => {
                format!("{was} {place} on turn {}, but that lead has gone cold.", belief.turn)
            }
            _ => format!("{was} {place} on turn {}.", belief.turn),
        };
        lines.push(point(Ink::Text, words));
    }
    if mind.belief.is_none() {
        lines.push(point(Ink::Text, "It knows of no foe."));
    }
    let ghost = mind.threat.filter(|&threat| mind.belief.is_none_or(|belief| belief.at != threat));
    lines.extend(
        ghost.map(|at| point(Ink::Ghost, format!("There is a ghost at {},{}.", at.x, at.y))),
    );
    lines.push(heading("Remembers"));
    for memory in &mind.memories {
        let feeling = if memory.grudge < 0 { "goodwill" } else { "grudge" };
        let strength = memory.grudge.unsigned_abs();
        let settled = if memory.settled { ", now settled" } else { "" };
        let source = match (&memory.to, &memory.told_by) {
            (Some(to), Some(teller)) => format!(" {to}, as told by {teller}"),
            (Some(to), None) => format!(" {to}, as seen"),
            (None, _) => String::new(),
        };
        lines.push(point(
            Ink::Text,
            format!(
                "{}: {}{source}, turn {} ({feeling} {strength}{settled})",
                memory.who, memory.deed, memory.turn
            ),
        ));
    }
    lines.extend(
        mind.memories.is_empty().then(|| point(Ink::Text, "Nobody has wronged or helped it.")),
    );
    lines
}
