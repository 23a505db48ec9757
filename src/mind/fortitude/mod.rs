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
mod factor;
mod facts;
mod nerve;
#[cfg(test)]
mod tests;

pub use crate::rules::Stance;
pub use breakdown::{Breakdown, Line, Reason};
pub use factor::Factor;
pub use facts::{Facts, Leader, Reputation};
pub use nerve::Nerve;

use crate::rules::{Factor as Id, Rules, Subject, faded, stacked};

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
    multipliers: &[(Id, f64)],
    is_trapped: impl FnOnce() -> bool,
) -> Breakdown {
    let mut sum = Breakdown::of_start(facts.start);
    add_core_lines(&mut sum, rules, facts);
    add_standard_lines(&mut sum, rules, facts);
    for (name, line) in &rules.added_lines {
        sum.add_stated(*name, line.value_for(subject), line.why);
    }
    sum.multiply(0, multipliers);
    // Last, because it depends on whether the rest has already set them running.
    let (cornered, others) = (&rules.factors.cornered, sum.lines().len());
    if cornered.enabled && !rules.bands.stance(sum.total()).resists() && is_trapped() {
        sum.add(true, Id::Cornered, cornered.value, Reason::Cornered);
        sum.multiply(others, multipliers);
    }
    sum
}

fn add_core_lines(sum: &mut Breakdown, rules: &Rules, facts: &Facts) {
    let rule = &rules.factors;
    let minds_harm = facts.start <= rule.exempt_over.into();
    let (value, reason) = match facts.friend_in_sight {
        true => (rule.allies.value, Reason::SeesFriend),
        false => (rule.allies.otherwise, Reason::Alone),
    };
    sum.add(rule.allies.enabled, Id::Allies, value, reason);
    let (value, reason) = match facts.pinned {
        true => (rule.cover.pinned, Reason::Pinned),
        false => (rule.cover.value, Reason::InCover),
    };
    sum.add(rule.cover.enabled && (facts.pinned || facts.in_cover), Id::Cover, value, reason);
    let hurt = rule.wounds.enabled && minds_harm && facts.wounded;
    sum.add(hurt, Id::Wounds, rule.wounds.value, Reason::Wounded);
    let dry = rule.ammo.enabled && minds_harm && facts.rounds == Some(0);
    sum.add(dry, Id::Ammo, rule.ammo.value, Reason::OutOfAmmo);
    let (value, reason) = match facts.leader {
        Leader::InSight => (rule.leader.value, Reason::SeesLeader),
        Leader::Dead => (rule.leader.dead, Reason::LeaderDead),
        Leader::Absent | Leader::Captured => return,
    };
    sum.add(rule.leader.enabled, Id::Leader, value, reason);
}

fn add_standard_lines(sum: &mut Breakdown, rules: &Rules, facts: &Facts) {
    let rule = &rules.factors;
    let shock = shock_value(rules, facts.shocks, facts.turns_since_shock);
    sum.add(rule.shock.enabled, Id::Shock, shock, Reason::SawFall);
    let rout = stacked(rule.rout.value, facts.broken_in_sight.into(), rule.rout.limit);
    sum.add(rule.rout.enabled, Id::Rout, rout, Reason::SeesRout);
    let challenged = rule.challenged.enabled && facts.challenged;
    sum.add(challenged, Id::Challenged, rule.challenged.value, Reason::Challenged);
    if let Some(turns) = facts.turns_since_ghost {
        let dread = faded(rule.dread.value.into(), turns, rule.dread.fade_turns);
        sum.add(rule.dread.enabled, Id::Dread, dread, Reason::Haunted);
    }
    let low = facts.start <= rule.exempt_over.into()
        && facts.rounds.is_some_and(|rounds| (1..=rule.low_ammo.rounds.into()).contains(&rounds));
    sum.add(rule.low_ammo.enabled && low, Id::LowAmmo, rule.low_ammo.value, Reason::LowAmmo);
    let lost = facts.untrained && matches!(facts.leader, Leader::Dead | Leader::Captured);
    sum.add(
        rule.leaderless.enabled && lost,
        Id::Leaderless,
        rule.leaderless.value,
        Reason::Leaderless,
    );
    sum.add(rule.crew.enabled && facts.crewed, Id::Crew, rule.crew.value, Reason::Crewed);
    if let Some(turns) = facts.turns_since_example {
        let example = faded(rule.example.value.into(), turns, rule.example.fade_turns);
        sum.add(rule.example.enabled, Id::Example, example, Reason::SawPunishment);
    }
    let (value, reason) = match facts.reputation {
        Reputation::Kills => (rule.reputation.kills, Reason::ExpectsNoQuarter),
        Reputation::Spares => (rule.reputation.spares, Reason::ExpectsMercy),
        Reputation::Unknown => return,
    };
    sum.add(rule.reputation.enabled, Id::Reputation, value, reason);
}

pub(crate) fn shock_value(rules: &Rules, shocks: u8, turns_since: u32) -> i32 {
    let rule = &rules.factors.shock;
    faded(stacked(rule.value, shocks.into(), rule.limit), turns_since, rule.fade_turns)
}
