//! The floods behind this turn's decisions, for the overlay to shade the map with.

use crate::grid::{Dir, Pos, escape_reaches};
use crate::rules::{Action, Primitive, Rules};
use crate::turn::escape::EscapeFields;
use crate::turn::sound::Soundscape;
use crate::world::{Person, World};

/// A digit from 0 to 9 for each cell that a layer covers.
pub type Shades = Vec<(Pos, u8)>;

/// The field that someone fled by, with 0 the safest.
pub fn escape(fields: &EscapeFields, enemy: &Person) -> Shades {
    let Some(field) = fields.followed_by(enemy) else { return Vec::new() };
    let costs = || field.reached().map(|(_, cost)| cost);
    let low = costs().min().unwrap_or(0);
    let high = costs().max().unwrap_or(0);
    field.reached().map(|(pos, cost)| (pos, ((cost - low) * 10 / (high - low + 1)) as u8)).collect()
}

/// What was heard at the last assessment, as cells of range left.
pub fn noise(sounds: &[Soundscape]) -> Shades {
    let mut loudest = std::collections::BTreeMap::new();
    for (pos, range) in sounds.iter().flat_map(Soundscape::range_left) {
        let most = loudest.entry(pos).or_default();
        *most = range.min(9).max(*most);
    }
    loudest.into_iter().map(|(pos, range)| (pos, range as u8)).collect()
}

pub(super) fn intended_path(
    rules: &Rules,
    world: &World,
    enemy: &Person,
) -> impl Iterator<Item = Pos> {
    let runs = is_fleeing(rules, enemy);
    let stands = !enemy.action(rules).is_some_and(Action::walks);
    let ahead = || enemy.mind.route.ahead();
    let on_route =
        ahead().next().is_some_and(|next| next.steps_to(enemy.pos()) <= 1) && !runs && !stands;
    let planned = ahead().filter(move |&cell| on_route && cell != enemy.pos());
    // Beyond the escape field a runner just heads for the way off the map. The overlay's
    // escape layer shows the part inside it, which is not kept from turn to turn.
    let is_clear =
        runs && enemy.threat().is_some_and(|threat| !escape_reaches(threat, enemy.pos()));
    let onward = |&at: &Pos| {
        world.map.field_off_map().downhill(world.map.tiles(), at, Dir::octile_cost, |_| true)
    };
    planned.chain(std::iter::successors(is_clear.then_some(enemy.pos()), onward).skip(1))
}

fn is_fleeing(rules: &Rules, person: &Person) -> bool {
    person.action(rules).is_some_and(|action| action.uses(Primitive::Flee))
}

/// The way a runner near its threat means to go.
pub fn flight_path(
    rules: &Rules,
    world: &World,
    fields: &EscapeFields,
    runner: &Person,
) -> Vec<Pos> {
    let field = if is_fleeing(rules, runner) { fields.followed_by(runner) } else { None };
    let Some(field) = field else { return Vec::new() };
    let onward = |&at: &Pos| field.downhill(world.map.tiles(), at, Dir::coarse_cost, |_| true);
    std::iter::successors(Some(runner.pos()), onward).skip(1).collect()
}
