//! A decision as one plain sentence, from nothing but its frame.

use super::{EnemyFrame, ScoredAction};
use crate::rules::Rules;
use crate::text::spaced;

impl EnemyFrame {
    /// What it did, what came second, and which term decided it.
    pub(crate) fn decision_sentence(&self, rules: &Rules) -> String {
        let name = &self.name;
        match self.mind.options.as_slice() {
            [] if self.is_active() => format!("{name} has not acted yet."),
            [] => format!("{name} is out of play."),
            [only] => format!(
                "{name} is {} ({}): nothing else was open.",
                self.doing(rules, only.action),
                only.score
            ),
            [best, second, ..] => format!(
                "{name} is {} ({}) rather than {} ({}): {}.",
                self.doing(rules, best.action),
                best.score,
                self.doing(rules, second.action),
                second.score,
                decider(best, second),
            ),
        }
    }
}

/// The term with the widest gap in the winner's favour. The base is named only if nothing else helped.
fn decider(best: &ScoredAction, second: &ScoredAction) -> String {
    if best.score == second.score {
        return format!("a tie, which goes to {}", spaced(best.action));
    }
    let value = |option: &ScoredAction, name: &str| -> i64 {
        option.terms.iter().filter(|term| term.name == name).map(|term| i64::from(term.value)).sum()
    };
    let gaps = best
        .terms
        .iter()
        .chain(&second.terms)
        .map(|term| (&term.name, value(best, &term.name) - value(second, &term.name)));
    let lead = i64::from(best.score) - i64::from(second.score);
    let decisive = |&(name, gap): &(&String, i64)| (name != "base" && gap >= lead, gap);
    let Some((name, _)) = gaps.max_by_key(decisive) else { return "it scored higher".to_owned() };
    let term = if name == "base" { "the base score".to_owned() } else { format!("\"{name}\"") };
    format!("{term} decided it, {:+} to {:+}", value(best, name), value(second, name))
}
