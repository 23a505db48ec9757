//! The stances and the lines of the sum, in words, as the rules in force have them.

use crate::rules::{Factor, LineRule, Rules, Stance};

/// The range of totals and the behaviour of each stance.
pub fn stance_table(rules: &Rules) -> [(Stance, String, &'static str); 4] {
    let fight = i32::from(rules.bands.fight);
    let posture = i32::from(rules.bands.posture);
    let flee = i32::from(rules.bands.flee);
    [
        (Stance::Fight, format!("{fight} and over"), "aims for a turn, then fires to kill"),
        (
            Stance::Posture,
            format!("{posture} to {}", fight - 1),
            "threatens and fires high: pins you, never hits",
        ),
        (
            Stance::Flee,
            format!("{flee} to {}", posture - 1),
            "runs, and may join the next building",
        ),
        (
            Stance::Surrender,
            format!("{} and under", flee - 1),
            "drops the gun: walk into them to cuff them",
        ),
    ]
}

/// Each line that is switched on, with its values and when it applies.
pub fn factor_table(rules: &Rules) -> Vec<(Factor, String, String)> {
    let lines = rules.lines.iter().filter(|line| line.enabled);
    lines.map(|line| (line.factor, values(line), about(line))).collect()
}

fn values(line: &LineRule) -> String {
    let each = match &line.second {
        Some(case) => format!("{:+} / {:+}", line.value, case.value),
        None => format!("{:+}", line.value),
    };
    match (line.per, line.limit) {
        (Some(_), Some(limit)) => format!("{each} each, to {limit:+}"),
        (Some(_), None) => format!("{each} each"),
        (None, _) => each,
    }
}

fn about(line: &LineRule) -> String {
    match (&line.about, line.terms()) {
        (Some(about), _) => about.clone(),
        (None, terms) if terms.is_empty() => line.why.unnamed(),
        (None, terms) => format!("{} ({terms})", line.why.unnamed()),
    }
}
