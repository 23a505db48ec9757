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
use crate::rules::{LineRule, Measure, Profile, Rules, Subject};
pub use breakdown::{Breakdown, Line};
pub use facts::{Facts, Leader, Reputation};
pub use nerve::Nerve;

/// Works out someone's morale.
pub fn assess(rules: &Rules, facts: &Facts) -> Breakdown {
    sum(rules, rules.lines_to_judge(), &[], facts)
}

/// The same for someone who has a kind, and of whom the whole vocabulary can be asked.
pub(crate) fn assess_person(rules: &Rules, profile: &Profile, subject: &impl Subject) -> Breakdown {
    sum(rules, &profile.lines, &profile.multipliers, subject)
}

/// The lines come as `LineRule::in_order_of_judging` gives them.
fn sum(
    rules: &Rules,
    lines: &[LineRule],
    multipliers: &[(Factor, f64)],
    subject: &impl Subject,
) -> Breakdown {
    let mut sum = Breakdown::of_start(subject.measure(Measure::Fortitude));
    let mut by_the_rest = None;
    for line in lines {
        if let Some(below) = line.below {
            let stance = *by_the_rest.get_or_insert_with(|| rules.bands.stance(sum.total()));
            if stance >= below {
                continue;
            }
        }
        if let Some((value, why)) = line.case_for(subject) {
            sum.add(line.factor, Profile::felt(multipliers, line.factor, value), why);
        }
    }
    sum
}
