//! Turns the world into the facts that `mind::utility` weighs. Deciding changes nothing.

mod flight;
mod foes;
mod leads;
mod options;
mod routine;
mod situation;
mod spots;

pub use foes::has_waited_long_enough;
pub use leads::{Objective, Ways, where_to_answer};
pub use options::about_to_fire_at;

use super::perceive::crowd::Crowd;
use crate::mind::utility::{self, Decision};
use crate::rules::Rules;
use crate::world::{Person, World};
use leads::Leads;

/// The best action open to someone, and what it is aimed at.
pub fn decide(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    ways: Ways,
) -> (Decision, Objective) {
    let leads = Leads::of(rules, world, person, ways);
    let situation = situation::measure(rules, world, crowd, person, &leads);
    let open = |action| options::open(rules, world, crowd, person, &leads, action);
    let repertoire = utility::repertoire(person.alert_stance(), person.identity.is_civilian);
    utility::decide(repertoire, situation, &person.profile(rules).weights, open)
}
