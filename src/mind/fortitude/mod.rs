//! The fortitude model on its own: [`Facts`] in, a [`Breakdown`] and a [`Stance`] out.
//!
//! It knows nothing of maps or turns, so it fits other games. Here it runs a ship's boarding party:
//!
//! ```
//! use coldfeet::Rules;
//! use coldfeet::fortitude::{Facts, Leader, Nerve, Stance, assess};
//!
//! let rules = Rules::standard();
//! let mut pirate = Facts::new(14);
//! pirate.friend_in_sight = true;
//! pirate.leader = Leader::InSight;
//! let mut nerve = Nerve::new(&rules, assess(&rules, &pirate).total());
//! assert_eq!(nerve.stance(), Stance::Fight);
//!
//! // The captain goes over the rail, and a stance falls at once.
//! pirate.leader = Leader::Dead;
//! let breakdown = assess(&rules, &pirate);
//! for line in breakdown.lines() {
//!     println!("{:+} {}", line.value, line.why());
//! }
//! assert_eq!(breakdown.total(), 14);
//! assert_eq!(nerve.update(&rules, breakdown.total()), Stance::Posture);
//!
//! // It rises only after the total has held for four turns.
//! let stances = [20; 4].map(|total| nerve.update(&rules, total));
//! assert_eq!(stances, [Stance::Posture, Stance::Posture, Stance::Posture, Stance::Fight]);
//! ```

mod breakdown;
mod facts;
mod nerve;
#[cfg(test)]
mod tests;

pub use crate::rules::{Factor, Stance};
pub use breakdown::{Breakdown, Line};
pub use facts::{Facts, Leader, Reputation};
pub use nerve::Nerve;

use crate::rules::{LineRule, Measure, Profile, Rules, Subject};
use std::sync::Arc;

/// Works out someone's morale.
pub fn assess(rules: &Rules, facts: &Facts) -> Breakdown {
    sum(rules, &rules.lines, &[], facts)
}

/// The same for someone who has a kind, and of whom the whole vocabulary can be asked.
pub(crate) fn assess_person(rules: &Rules, profile: &Profile, subject: &impl Subject) -> Breakdown {
    sum(rules, &profile.lines, &profile.multipliers, subject)
}

fn sum(
    rules: &Rules,
    lines: &[Arc<LineRule>],
    multipliers: &[(Factor, f64)],
    subject: &impl Subject,
) -> Breakdown {
    let mut sum = Breakdown::of_start(subject.measure(Measure::Fortitude));
    let add = |sum: &mut Breakdown, line: &LineRule| {
        if let Some((value, why)) = line.case_for(subject) {
            sum.add(line.factor, Profile::felt(multipliers, line.factor, value), why);
        }
    };
    let mut last = smallvec::SmallVec::<[_; 2]>::new();
    for line in lines.iter().filter(|line| line.enabled) {
        match line.below {
            None => add(&mut sum, line),
            Some(stance) => last.push((line, stance)),
        }
    }
    let by_the_rest = rules.bands.stance(sum.total());
    for (line, _) in last.into_iter().filter(|&(_, below)| by_the_rest < below) {
        add(&mut sum, line);
    }
    sum
}
