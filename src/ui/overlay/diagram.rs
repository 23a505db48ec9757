//! A ghost's state machine as a tree: each die's chances, and the way that the last dice fell.

use crate::observe::GhostFrame;
use crate::rules::{GhostState, Rules};
use crate::states::Roll;
use crate::text::{Name, spaced};
use crate::ui::style::{Ink, TextLine};

struct Diagram<'a> {
    ghost: &'a GhostFrame,
    rules: &'a Rules,
    lines: Vec<TextLine>,
}

pub fn of_states(ghost: &GhostFrame, rules: &Rules) -> Vec<TextLine> {
    let resting = rules.haunting.starts_in;
    let mut diagram = Diagram { ghost, rules, lines: Vec::new() };
    diagram.lines.push(diagram.name(resting).and(Ink::Dim, ", and when it ends"));
    diagram.branches(resting, "");
    let unrolled =
        rules.ghost_states.all.iter().filter(|state| state.chance.is_none() && !state.rest);
    for state in unrolled.filter(|state| state.name != resting) {
        diagram.lines.push(diagram.name(state.name).then(diagram.notes(state)));
    }
    diagram.lines
}

impl Diagram<'_> {
    /// The present state is in capitals, so that it shows with no colour.
    fn name(&self, state: Name) -> TextLine {
        if state == self.ghost.state {
            TextLine::of(Ink::Key, format!("[{}]", state.to_string().to_uppercase()))
        } else {
            TextLine::of(Ink::Text, state)
        }
    }

    fn notes(&self, state: &GhostState) -> TextLine {
        let mut notes = TextLine::default();
        if let Some(next) = state.next {
            notes = notes.and(Ink::Dim, " → ").and(Ink::Text, next);
        }
        for (word, facts) in [("if", &state.when), ("unless", &state.unless)] {
            for fact in facts {
                notes = notes.and(Ink::Dim, format!(" {word} {}", spaced(fact.to_string())));
            }
        }
        notes
    }

    fn chances(&self, roll: &Roll<Name>) -> Vec<(Name, f64)> {
        let own = |&(name, _): &(Name, f64)| {
            (name, self.ghost.traits.chance_of(self.rules.ghost_state(name)))
        };
        let mut chances: Vec<(Name, f64)> = roll.ways.iter().map(own).collect();
        let left = 1.0 - chances.iter().map(|(_, chance)| chance).sum::<f64>();
        chances.extend(roll.rest.map(|rest| (rest, left.max(0.0))));
        chances
    }

    /// `stem` is the part of each line that belongs to the branches above.
    fn branches(&mut self, from: Name, stem: &str) {
        let rolls: Vec<&Roll<Name>> = self.rules.ghost_states.chart.rolls_from(from).collect();
        for (nth, roll) in rolls.iter().enumerate() {
            let mut dice = self.ghost.roll.iter().flat_map(|roll| roll.dice());
            let throw = dice.find(|throw| throw.from == from && throw.nth == nth);
            let die = throw.map(|throw| format!(" « rolled {:.2}", throw.die)).unwrap_or_default();
            let chances = self.chances(roll);
            let is_last_roll = nth + 1 == rolls.len();
            for (index, &(name, chance)) in chances.iter().enumerate() {
                let is_last = is_last_roll && index + 1 == chances.len();
                let is_taken = throw.is_some_and(|throw| throw.to == Some(name));
                let state = self.rules.ghost_state(name);
                let fork = format!("{}{:>3.0}% ", if is_last { '└' } else { '├' }, chance * 100.0);
                let label = if name == self.rules.haunting.starts_in {
                    TextLine::of(Ink::Text, format!("{name} again"))
                } else {
                    self.name(name)
                };
                self.lines.push(
                    TextLine::of(Ink::Dim, stem)
                        .and(if is_taken { Ink::Key } else { Ink::Dim }, fork)
                        .then(label)
                        .then(self.notes(state))
                        .and(Ink::Key, if is_taken { die.as_str() } else { "" }),
                );
                if state.group {
                    self.branches(name, &format!("{stem}{}    ", if is_last { ' ' } else { '│' }));
                }
            }
            if !is_last_roll {
                let went_on = throw.is_some_and(|throw| throw.to.is_none());
                let line = TextLine::of(Ink::Dim, format!("{stem}│ or else"));
                self.lines.push(line.and(Ink::Key, if went_on { die.as_str() } else { "" }));
            }
        }
    }
}
