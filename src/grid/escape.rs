//! Where the frightened run.

use super::{Dir, Field, Grid, Layout, Pos, Rect, SIGHT_RADIUS, Terrain, Tile};
use smallvec::SmallVec;

/// How far from its threat an escape field reaches.
const RADIUS: i32 = SIGHT_RADIUS + 2;
/// Within this walking cost of the threat, a cell costs extra to cross.
const DANGER_ZONE: u32 = 12;
const DEAD_END_COST: u32 = 30;

impl Dir {
    /// Two for a straight step and three for a diagonal: coarse, but it keeps floods short.
    pub(crate) const fn coarse_cost(self) -> u8 {
        if self.is_diagonal() { 3 } else { 2 }
    }
}

/// What a runner is making for.
#[derive(Clone, Copy)]
pub enum Refuge<'a> {
    /// The way off the map, given as the walking field to it.
    OffMap(&'a Field),
    /// Anywhere far from the threat, and with a second way out if possible.
    Distance,
}

/// The cells that a threat's escape field covers.
pub fn escape_window(threat: Pos) -> Rect {
    Rect::around(threat, RADIUS)
}

/// Whether `pos` is inside the rim of the threat's escape field.
pub fn escape_reaches(threat: Pos, pos: Pos) -> bool {
    pos.steps_to(threat) < RADIUS
}

/// Downhill leads to safety. Passing the threat is dear but allowed, so a runner takes that
/// chance for open ground rather than back into a dead end.
pub fn escape_field(tiles: &Grid<Tile>, layout: &Layout, threat: Pos, refuge: Refuge) -> Field {
    let window = escape_window(threat).within(tiles.bounds());
    let door = |pos: Pos| u8::from(tiles.tile(pos) == Tile::Door) * 2;
    let horizon = 4 * RADIUS as u32;
    let limit = if matches!(refuge, Refuge::Distance) { horizon } else { DANGER_ZONE };
    let plain = tiles.on_foot(Dir::coarse_cost, |from, _| Some(door(from)));
    let from_threat = Field::flood(window, &[(threat, 0)], limit, plain);
    // On the rim, only where the way out does not turn back toward the threat.
    let leads_away = |way_out: &Field, pos: Pos| {
        let onward = || way_out.downhill(tiles, pos, Dir::octile_cost, |_| true);
        !escape_reaches(threat, pos) && onward().is_some_and(|next| !escape_reaches(threat, next))
    };
    let open = window.cells().filter(|&pos| tiles.is_walkable(pos));
    let seeds: Vec<(Pos, u32)> = match refuge {
        Refuge::OffMap(way_out) => open
            .filter(|&pos| tiles.is_way_off_map(pos) || leads_away(way_out, pos))
            .filter_map(|pos| Some((pos, way_out.cost(pos)? / 35)))
            .collect(),
        Refuge::Distance => open
            .map(|pos| {
                let closeness = horizon - from_threat.cost(pos).unwrap_or(horizon);
                (pos, closeness * 2 + if layout.is_dead_end(pos) { DEAD_END_COST } else { 0 })
            })
            .collect(),
    };
    let wary = tiles.on_foot(Dir::coarse_cost, |from, _| {
        let danger = DANGER_ZONE.saturating_sub(from_threat.cost(from).unwrap_or(DANGER_ZONE));
        (from != threat).then(|| door(from) + danger as u8)
    });
    Field::flood(window, &seeds, u32::MAX, wary).without_seeds()
}

/// Whether no cell out of the threat's sight can be reached without coming within its grasp.
pub fn is_trapped(terrain: &Terrain, at: Pos, threat: Pos, is_seen: impl Fn(Pos) -> bool) -> bool {
    const SIDE: usize = 2 * SIGHT_RADIUS as usize + 1;
    let window = Rect::around(threat, SIGHT_RADIUS);
    let mut visited = [false; SIDE * SIDE];
    let mut stack = SmallVec::<[Pos; 64]>::from_elem(at, 1);
    while let Some(pos) = stack.pop() {
        if terrain.tile(pos) == Tile::Door || !is_seen(pos) {
            return false;
        }
        let first_new = stack.len();
        for (_, next) in terrain.tiles().steps_from(pos).filter(|(_, p)| p.steps_to(threat) > 1) {
            let Some(index) = window.index(next) else { return false };
            if !std::mem::replace(&mut visited[index], true) {
                stack.push(next);
            }
        }
        // Trying the farthest cell first finds open ground in a dozen steps.
        stack[first_new..].sort_unstable_by_key(|next| next.distance_squared(threat));
    }
    true
}
