//! Weighted floods over part of the grid. bracket's `DijkstraMap` takes seconds once cells have
//! weights, so this is a bucket queue on flat arrays.

use super::{Dir, Grid, Pos, Rect, Tile};
use std::cmp::Reverse;

/// No step costs this much, so the costs that are waiting never wrap round onto each other.
const BUCKETS: usize = 256;
const NOTHING: u32 = u32::MAX;

/// Cells waiting by cost, as a linked stack for each cost within one array.
struct BucketQueue {
    tops: [u32; BUCKETS],
    /// Each cell, and the entry under it.
    entries: Vec<(Pos, u32)>,
    /// The top of the stack of entries that can be used again.
    free: u32,
    waiting: usize,
}

impl BucketQueue {
    fn new() -> Self {
        Self {
            tops: [NOTHING; BUCKETS],
            entries: Vec::with_capacity(256),
            free: NOTHING,
            waiting: 0,
        }
    }

    fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    #[inline]
    fn push(&mut self, cost: u32, pos: Pos) {
        let top = &mut self.tops[cost as usize % BUCKETS];
        let entry = (pos, *top);
        if let Some(spare) = self.entries.get_mut(self.free as usize) {
            *top = self.free;
            self.free = std::mem::replace(spare, entry).1;
        } else {
            *top = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.waiting += 1;
    }

    #[inline]
    fn pop(&mut self, cost: u32) -> Option<Pos> {
        let top = &mut self.tops[cost as usize % BUCKETS];
        let (pos, under) = self.entries.get_mut(*top as usize)?;
        let popped = std::mem::replace(top, *under);
        *under = std::mem::replace(&mut self.free, popped);
        self.waiting -= 1;
        Some(*pos)
    }
}

/// How a flood gets from cell to cell.
pub struct Going<'a, Open, Price, Toll> {
    pub tiles: &'a Grid<Tile>,
    /// Whether it can enter a tile.
    pub open: Open,
    /// Of a step in a direction, and at least 1.
    pub price: Price,
    /// What a step from one cell to the next costs on top, or none if it is barred.
    pub toll: Toll,
}

impl Grid<Tile> {
    /// The going on foot.
    pub fn on_foot<Price, Toll: Fn(Pos, Pos) -> Option<u8>>(
        &self,
        price: Price,
        toll: Toll,
    ) -> Going<'_, impl Fn(Tile) -> bool, Price, Toll> {
        Going { tiles: self, open: Tile::is_walkable, price, toll }
    }
}

/// For each cell, the cheapest cost from any seed, and which seed that is.
#[derive(Debug)]
pub struct Field {
    window: Rect,
    /// The window and a rim, whose cost of 0 nothing improves on. So no step checks its bounds.
    padded: Rect,
    cost: Vec<u32>,
    seed: Vec<u32>,
}

impl Field {
    fn unreached(window: Rect) -> Self {
        let padded = window.grown(1);
        let mut cost = vec![0; padded.area()];
        for row in cost.chunks_mut(padded.width as usize).skip(1).take(window.height as usize) {
            row[1..=window.width as usize].fill(u32::MAX);
        }
        Self { window, padded, cost, seed: vec![0; padded.area()] }
    }

    /// Spreads from `seeds` (a cell and its starting cost) while the cost stays under `limit`.
    pub fn flood(
        window: Rect,
        seeds: &[(Pos, u32)],
        limit: u32,
        going: Going<impl Fn(Tile) -> bool, impl Fn(Dir) -> u8, impl Fn(Pos, Pos) -> Option<u8>>,
    ) -> Self {
        Self::flood_until(&[], window, seeds, limit, going)
    }

    /// The same, but it stops once it has reached all of some cells, if there are any. Costs higher
    /// than theirs may be left too high.
    pub fn flood_until(
        wanted: &[Pos],
        window: Rect,
        seeds: &[(Pos, u32)],
        limit: u32,
        going: Going<impl Fn(Tile) -> bool, impl Fn(Dir) -> u8, impl Fn(Pos, Pos) -> Option<u8>>,
    ) -> Self {
        let Going { tiles, open, price, toll } = going;
        let mut field = Self::unreached(window);
        let mut waiting: Vec<(u32, u32)> = seeds.iter().map(|&(_, cost)| cost).zip(0..).collect();
        waiting
            .sort_unstable_by_key(|&(cost, seed)| Reverse(u64::from(cost) << 32 | u64::from(seed)));
        let mut queue = BucketQueue::new();
        let mut now = 0;
        let stride = field.padded.width;
        loop {
            if queue.is_empty() {
                let Some(&(cost, _)) = waiting.last() else { return field };
                now = cost;
            }
            while let Some((_, seed)) = waiting.pop_if(|(cost, _)| *cost == now) {
                let pos = seeds[seed as usize].0;
                if field.index(pos).is_some_and(|index| field.improve(index, now, seed)) {
                    queue.push(now, pos);
                }
            }
            let is_settled = |&cell: &Pos| field.cost(cell).is_some_and(|cost| cost <= now);
            if !wanted.is_empty() && wanted.iter().all(is_settled) {
                return field;
            }
            while let Some(pos) = queue.pop(now) {
                let Some(index) = field.padded.index(pos).filter(|&i| field.cost[i] == now) else {
                    continue;
                };
                let beside = |dir: Dir| {
                    let (dx, dy) = dir.delta();
                    index.wrapping_add_signed((dy * stride + dx) as isize)
                };
                let may_gain =
                    |dir: Dir| now + u32::from(price(dir)) < field.cost[beside(dir)].min(limit);
                for dir in tiles.ways_from(pos, &open).only(may_gain) {
                    let Some(toll) = toll(pos, pos.step(dir)) else { continue };
                    let cost = now + u32::from(price(dir).saturating_add(toll));
                    if cost < limit && field.improve(beside(dir), cost, field.seed[index]) {
                        queue.push(cost, pos.step(dir));
                    }
                }
            }
            now += 1;
        }
    }

    #[inline]
    fn improve(&mut self, index: usize, cost: u32, seed: u32) -> bool {
        let is_better = cost < self.cost[index];
        if is_better {
            self.cost[index] = cost;
            self.seed[index] = seed;
        }
        is_better
    }

    #[inline]
    fn index(&self, pos: Pos) -> Option<usize> {
        if self.window.contains(pos) { self.padded.index(pos) } else { None }
    }

    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        self.index(pos).map(|index| self.cost[index]).filter(|&cost| cost != u32::MAX)
    }

    /// Halves the size of a field that is kept only for its costs.
    pub fn without_seeds(self) -> Self {
        Self { seed: Vec::new(), ..self }
    }

    /// The index of the seed that reached `pos`.
    pub fn seed(&self, pos: Pos) -> Option<usize> {
        let index = self.cost(pos).and(self.index(pos))?;
        self.seed.get(index).map(|&seed| seed as usize)
    }

    pub fn reached(&self) -> impl Iterator<Item = (Pos, u32)> {
        self.window.cells().filter_map(|pos| Some((pos, self.cost(pos)?)))
    }

    /// The best step toward a seed among those `allowed`. It always lowers the cost, so following
    /// it cannot loop. `price` is what the flood charged for a step in that direction.
    pub fn downhill(
        &self,
        tiles: &Grid<Tile>,
        from: Pos,
        price: impl Fn(Dir) -> u8,
        allowed: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        let here = self.cost(from)?;
        let lower = tiles.steps_from(from).filter_map(|(dir, to)| {
            let cost = self.cost(to).filter(|&cost| cost < here && allowed(to))?;
            Some((cost + u32::from(price(dir)), to))
        });
        lower.min_by_key(|&(cost, _)| cost).map(|(_, to)| to)
    }
}
