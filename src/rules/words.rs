//! Short words for lines and for what a kind of person is like, as the rules in force have them.

use super::{Factor, Kind, Tables, Trait};
use crate::text::{Name, listed, spaced};
use std::collections::BTreeMap;

/// The most columns in the name of a row of the panel's table.
pub const LONGEST_LABEL: usize = 14;

impl Tables {
    /// The name of a line's row, which tells its two cases apart by their sign.
    pub(crate) fn label(&self, factor: Factor, value: i32) -> String {
        let rule = &self.factors;
        let is = |case: i16| value.signum() == i32::from(case.signum());
        let label = match factor {
            Factor::Allies => "friends",
            Factor::Cover if is(rule.cover.value) => "in cover",
            Factor::Cover => "pinned",
            Factor::Wounds => "wounded",
            Factor::Ammo => "no rounds",
            Factor::Leader if is(rule.leader.value) => "sees leader",
            Factor::Leader => "leader dead",
            Factor::Shock => "saw one fall",
            Factor::Rout => "others broke",
            Factor::Challenged => "told to yield",
            Factor::Cornered => "cornered",
            Factor::Dread => "dread",
            Factor::LowAmmo => "last rounds",
            Factor::Leaderless => "leaderless",
            Factor::Crew => "gun is crewed",
            Factor::Example => "deserter shot",
            Factor::Reputation if is(rule.reputation.kills) => "no quarter",
            Factor::Reputation => "expects mercy",
            Factor::Held => "still shaken",
            Factor::Added(name) => {
                let line = self.added_lines.iter().find(|(known, _)| *known == name);
                let label = line.and_then(|(_, line)| line.label.clone());
                return label.unwrap_or_else(|| spaced(name.as_str()));
            }
        };
        label.to_owned()
    }

    pub(crate) fn about_kind(&self, kind: &Kind) -> String {
        let mut sentences = vec![kind.about.clone()];
        if kind.leads && !self.knacks.cuts_off_help && self.squads.help_size > 0 {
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
