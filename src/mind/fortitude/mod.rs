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

use crate::rules::{Rules, Subject, Why, faded, stacked};
use crate::text::name;

/// Works out someone's morale.
pub fn assess(rules: &Rules, facts: &Facts) -> Breakdown {
    assess_person(rules, facts, facts, &[], || facts.trapped)
}

/// The same for someone who has a kind, and of whom the whole vocabulary can be asked.
/// `is_trapped` is a search, so it is called only if it could matter.
pub(crate) fn assess_person(
    rules: &Rules,
    facts: &Facts,
    subject: &impl Subject,
    multipliers: &[(Factor, f64)],
    is_trapped: impl FnOnce() -> bool,
) -> Breakdown {
    let mut sum = Breakdown::of_start(facts.start);
    add_core_lines(&mut sum, rules, facts);
    add_standard_lines(&mut sum, rules, facts);
    for (name, line) in &rules.added_lines {
        sum.add(Factor::Added(*name), line.value_for(subject), line.why);
    }
    sum.multiply(0, multipliers);
    // Last, because it depends on whether the rest has already set them running.
    let cornered = &rules.factors.cornered;
    let others = sum.lines().len();
    if cornered.enabled && !rules.bands.stance(sum.total()).resists() && is_trapped() {
        sum.add(Factor::Cornered, cornered.value, Why(name!("cornered")));
        sum.multiply(others, multipliers);
    }
    sum
}

fn add_core_lines(sum: &mut Breakdown, rules: &Rules, facts: &Facts) {
    let rule = &rules.factors;
    let minds_harm = facts.start <= rule.exempt_over.into();
    if rule.allies.enabled && facts.friend_in_sight {
        sum.add(Factor::Allies, rule.allies.value, Why(name!("sees {friends}")));
    } else if rule.allies.enabled {
        sum.add(Factor::Allies, rule.allies.otherwise, Why(name!("no friend in sight")));
    }
    if rule.cover.enabled && facts.pinned {
        sum.add(Factor::Cover, rule.cover.pinned, Why(name!("pinned down")));
    } else if rule.cover.enabled && facts.in_cover {
        sum.add(Factor::Cover, rule.cover.value, Why(name!("{cover}")));
    }
    if rule.wounds.enabled && minds_harm && facts.wounded {
        sum.add(Factor::Wounds, rule.wounds.value, Why(name!("wounded")));
    }
    if rule.ammo.enabled && minds_harm && facts.rounds == Some(0) {
        sum.add(Factor::Ammo, rule.ammo.value, Why(name!("out of ammunition")));
    }
    if rule.leader.enabled && facts.leader == Leader::InSight {
        sum.add(Factor::Leader, rule.leader.value, Why(name!("sees the leader")));
    } else if rule.leader.enabled && facts.leader == Leader::Dead {
        sum.add(Factor::Leader, rule.leader.dead, Why(name!("the leader is dead")));
    }
}

fn add_standard_lines(sum: &mut Breakdown, rules: &Rules, facts: &Facts) {
    let rule = &rules.factors;
    if rule.shock.enabled {
        let shock = shock_value(rules, facts.shocks, facts.turns_since_shock);
        sum.add(Factor::Shock, shock, Why(name!("saw {fallen} fall")));
    }
    if rule.rout.enabled {
        let rout = stacked(rule.rout.value, facts.broken_in_sight.into(), rule.rout.limit);
        sum.add(Factor::Rout, rout, Why(name!("sees {broken} give way")));
    }
    if rule.challenged.enabled && facts.challenged {
        sum.add(Factor::Challenged, rule.challenged.value, Why(name!("told to surrender")));
    }
    if rule.dread.enabled
        && let Some(turns) = facts.turns_since_ghost
    {
        let dread = faded(rule.dread.value.into(), turns, rule.dread.fade_turns);
        sum.add(Factor::Dread, dread, Why(name!("dreads a ghost")));
    }
    let is_low =
        facts.rounds.is_some_and(|rounds| (1..=rule.low_ammo.rounds.into()).contains(&rounds));
    if rule.low_ammo.enabled && is_low && facts.start <= rule.exempt_over.into() {
        sum.add(Factor::LowAmmo, rule.low_ammo.value, Why(name!("down to the last rounds")));
    }
    let has_lost_leader = matches!(facts.leader, Leader::Dead | Leader::Captured);
    if rule.leaderless.enabled && facts.untrained && has_lost_leader {
        sum.add(Factor::Leaderless, rule.leaderless.value, Why(name!("untrained and leaderless")));
    }
    if rule.crew.enabled && facts.crewed {
        sum.add(Factor::Crew, rule.crew.value, Why(name!("the gun is crewed")));
    }
    if rule.example.enabled
        && let Some(turns) = facts.turns_since_example
    {
        let example = faded(rule.example.value.into(), turns, rule.example.fade_turns);
        sum.add(Factor::Example, example, Why(name!("saw a deserter shot at")));
    }
    if rule.reputation.enabled && facts.reputation == Reputation::Kills {
        sum.add(
            Factor::Reputation,
            rule.reputation.kills,
            Why(name!("knows {foes} kill prisoners")),
        );
    } else if rule.reputation.enabled && facts.reputation == Reputation::Spares {
        sum.add(
            Factor::Reputation,
            rule.reputation.spares,
            Why(name!("knows {foes} spare prisoners")),
        );
    }
}

pub(crate) fn shock_value(rules: &Rules, shocks: u8, turns_since: u32) -> i32 {
    let rule = &rules.factors.shock;
    faded(stacked(rule.value, shocks.into(), rule.limit), turns_since, rule.fade_turns)
}
