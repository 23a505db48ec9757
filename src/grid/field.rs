//! Weighted floods over part of the grid. bracket's `DijkstraMap` takes seconds once cells have
//! weights, so this is a bucket queue on flat arrays.

use super::{Dir, Grid, Pos, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub corner: Pos,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    /// The rectangle with these two cells as its top left and bottom right.
    pub fn spanning(low: Pos, high: Pos) -> Self {
        Self {
            corner: low,
            width: (high.x - low.x + 1).max(0),
            height: (high.y - low.y + 1).max(0),
        }
    }

    pub fn around(centre: Pos, radius: i32) -> Self {
        Self::spanning(centre, centre).grown(radius)
    }

    pub fn enclosing(cells: impl IntoIterator<Item = Pos>) -> Self {
        let corners = cells.into_iter().map(|pos| (pos, pos)).reduce(|(low, high), (pos, _)| {
            let low = Pos::new(low.x.min(pos.x), low.y.min(pos.y));
            (low, Pos::new(high.x.max(pos.x), high.y.max(pos.y)))
        });
        corners.map(|(low, high)| Self::spanning(low, high)).unwrap_or_default()
    }

    pub fn far_corner(self) -> Pos {
        self.corner.offset(self.width - 1, self.height - 1)
    }

    pub fn centre(self) -> Pos {
        self.corner.offset(self.width / 2, self.height / 2)
    }

    pub fn grown(self, by: i32) -> Self {
        Self::spanning(self.corner.offset(-by, -by), self.far_corner().offset(by, by))
    }

    pub fn within(self, other: Self) -> Self {
        let (a, b) = (self.far_corner(), other.far_corner());
        let low = Pos::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        Self::spanning(low, Pos::new(a.x.min(b.x), a.y.min(b.y)))
    }

    pub fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.index(pos).is_some()
    }

    #[inline]
    pub fn index(self, pos: Pos) -> Option<usize> {
        let (x, y) = (pos.x.wrapping_sub(self.corner.x), pos.y.wrapping_sub(self.corner.y));
        ((x as u32) < self.width as u32 && (y as u32) < self.height as u32)
            .then(|| (y * self.width + x) as usize)
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| self.corner.offset(x, y)))
    }
}

/// For each cell, the cheapest cost from any seed, and which seed that is.
#[derive(Debug)]
pub struct Field {
    window: Rect,
    cost: Vec<u32>,
    seed: Vec<u32>,
}

impl Field {
    /// Spreads from `seeds` (a cell and its starting cost) while the cost stays under `limit`.
    /// `step` prices leaving a cell in a direction, from 1 to 255, or forbids it.
    pub fn flood(
        window: Rect,
        seeds: &[(Pos, u32)],
        limit: u32,
        step: impl Fn(Pos, Dir) -> Option<u8>,
    ) -> Self {
        const RING: usize = 256;
        let mut field =
            Self { window, cost: vec![u32::MAX; window.area()], seed: vec![0; window.area()] };
        let mut waiting: Vec<u32> = (0..seeds.len() as u32).collect();
        waiting.sort_by_key(|&seed| std::cmp::Reverse((seeds[seed as usize].1, seed)));
        let mut ring: Vec<Vec<Pos>> = vec![Vec::new(); RING];
        let (mut now, mut queued, mut batch) = (0, 0, Vec::new());
        loop {
            if queued == 0 {
                let Some(&next) = waiting.last() else { return field };
                now = seeds[next as usize].1;
            }
            std::mem::swap(&mut batch, &mut ring[now as usize % RING]);
            queued -= batch.len();
            while let Some(seed) = waiting.pop_if(|seed| seeds[*seed as usize].1 == now) {
                let pos = seeds[seed as usize].0;
                if field.improve(pos, now, seed) {
                    batch.push(pos);
                }
            }
            for pos in batch.drain(..) {
                let Some(index) = window.index(pos).filter(|&i| field.cost[i] == now) else {
                    continue;
                };
                for dir in Dir::ALL {
                    let next = pos.step(dir);
                    if window.index(next).is_none_or(|i| field.cost[i] <= now) {
                        continue;
                    }
                    let Some(price) = step(pos, dir) else { continue };
                    let cost = now + u32::from(price.max(1));
                    if cost < limit && field.improve(next, cost, field.seed[index]) {
                        ring[cost as usize % RING].push(next);
                        queued += 1;
                    }
                }
            }
            now += 1;
        }
    }

    fn improve(&mut self, pos: Pos, cost: u32, seed: u32) -> bool {
        let better = self.window.index(pos).filter(|&index| cost < self.cost[index]);
        if let Some(index) = better {
            self.cost[index] = cost;
            self.seed[index] = seed;
        }
        better.is_some()
    }

    pub fn cost(&self, pos: Pos) -> Option<u32> {
        self.window.index(pos).map(|index| self.cost[index]).filter(|&cost| cost != u32::MAX)
    }

    /// The index of the seed that reached `pos`.
    pub fn seed(&self, pos: Pos) -> Option<usize> {
        self.cost(pos).and(self.window.index(pos)).map(|index| self.seed[index] as usize)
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
        let lower = Dir::ALL.into_iter().filter_map(|dir| {
            let to = from.step(dir);
            let cost = self.cost(to).filter(|&cost| cost < here)?;
            (tiles.can_step(from, dir) && allowed(to)).then(|| (cost + u32::from(price(dir)), to))
        });
        lower.min_by_key(|&(cost, _)| cost).map(|(_, to)| to)
    }
}
