//! Short words for lines and for what a kind of person is like, as the rules in force have them.

use super::{Factor, Kind, Tables, Trait};
use crate::text::{Name, listed, plain, spaced};
use std::collections::BTreeMap;

/// The most columns in the name of a row of the panel's table.
pub const LONGEST_LABEL: usize = 14;

impl Tables {
    /// The name of a line's row, which tells its two cases apart by their sign.
    pub(crate) fn label(&self, factor: Factor, value: i32) -> String {
        let Some(line) = self.line(factor) else { return spaced(factor.name()) };
        let is_first = value.signum() == i32::from(line.value.signum());
        let second = match &line.second {
            Some(case) if !is_first => case.label.as_ref(),
            _ => None,
        };
        second.or(line.label.as_ref()).map_or_else(|| spaced(factor.name()), |label| plain(label))
    }

    pub(crate) fn about_kind(&self, kind: &Kind) -> String {
        let mut sentences = vec![kind.about.clone()];
        if kind.leads && !self.perk_effects.cuts_off_help && self.squads.help_size > 0 {
            sentences.push("Sends for help.".to_owned());
        }
        if kind.flashproof {
            sentences.push("No flashbang blinds it.".to_owned());
        }
        self.with_multipliers(sentences, &kind.factors)
    }

    pub(crate) fn about_trait(&self, quirk: &Trait) -> String {
        self.with_multipliers(vec![quirk.about.clone()], &quirk.factors)
    }

    fn with_multipliers(
        &self,
        mut sentences: Vec<String>,
        factors: &BTreeMap<Name, f64>,
    ) -> String {
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (&name, &by) in factors {
            let heading = match by {
                1.0 => continue,
                0.0 => "Ignores".to_owned(),
                2.0 => "Counts double".to_owned(),
                _ => format!("Counts {by} times"),
            };
            groups.entry(heading).or_default().push(self.label(Factor::named(name), 1));
        }
        sentences
            .extend(groups.iter().map(|(heading, lines)| format!("{heading}: {}.", listed(lines))));
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }
}
