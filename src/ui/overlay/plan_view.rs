//! Why a leader chose the plan that someone is in.

use super::enemy_views::{bar, heading, point};
use crate::observe::{EnemyFrame, Frame, PlanFrame};
use crate::text::spaced;
use crate::ui::style::{Ink, TextLine};
use crate::world::Weighing;

fn plan_of<'a>(frame: &'a Frame, enemy: &EnemyFrame) -> Option<&'a PlanFrame> {
    let is_in = |plan: &&PlanFrame| {
        plan.by == enemy.id || plan.parts.iter().any(|part| part.who == enemy.id)
    };
    frame.plans.iter().find(is_in)
}

fn terms(weighing: &Weighing) -> String {
    let terms = weighing.terms.iter().map(|&(term, value)| format!("{} {value:+}", spaced(term)));
    Vec::from_iter(terms).join(", ")
}

pub fn choice(frame: &Frame, enemy: &EnemyFrame, width: u16) -> Vec<TextLine> {
    let Some(plan) = plan_of(frame, enemy) else { return Vec::new() };
    let mut lines = vec![heading(&format!("The plans that {} weighed", plan.leader))];
    for weighing in &plan.reasons {
        let (ink, mark) =
            if weighing.plan == plan.plan { (Ink::Key, '›') } else { (Ink::Text, ' ') };
        let name = TextLine::of(ink, format!("{mark} {:<15} ", spaced(weighing.plan)));
        let closed = weighing.closed.as_deref().unwrap_or_default();
        let Some(score) = weighing.score else {
            lines.push(name.and(Ink::Dim, closed));
            continue;
        };
        let name = name.and(ink, format!("{score:>4} "));
        let pips = width.saturating_sub(name.width());
        lines.push(name.then(bar(ink, score, 100, pips)));
        let but = if closed.is_empty() { String::new() } else { format!("; but {closed}") };
        lines.push(point(Ink::Dim, terms(weighing) + &but));
    }
    lines
}

pub fn sentence(frame: &Frame, enemy: &EnemyFrame) -> Option<String> {
    let plan = plan_of(frame, enemy)?;
    let place = plan.reasons.iter().position(|weighing| weighing.plan == plan.plan)?;
    let chosen = &plan.reasons[place];
    let against = |other: &Weighing| {
        let name = spaced(other.plan);
        let score = other.score?;
        Some(match &other.closed {
            Some(why) => format!(", since {name} ({score}) had {why}"),
            None => format!(" over {name} ({score})"),
        })
    };
    let rival = plan.reasons[..place].first().or(plan.reasons.get(place + 1));
    Some(format!(
        "{} chose {} ({}: {}){}.",
        plan.leader,
        spaced(plan.plan),
        chosen.score?,
        terms(chosen),
        rival.and_then(against).unwrap_or_default()
    ))
}
