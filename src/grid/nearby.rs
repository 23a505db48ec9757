//! Finds who is within sight range of a cell without asking everyone.

use super::{Pos, Rect, SIGHT_RADIUS};

const BUCKET: i32 = 8;

/// A snapshot of positions, sorted into square buckets.
pub struct Nearby<T> {
    buckets: Rect,
    /// Where each bucket's entries start, with the end of the last as an extra.
    starts: Vec<u32>,
    entries: Vec<(Pos, T)>,
}

fn bucket_of(pos: Pos) -> Pos {
    Pos::new(pos.x.div_euclid(BUCKET), pos.y.div_euclid(BUCKET))
}

impl<T: Copy> Nearby<T> {
    pub fn new(people: Vec<(Pos, T)>) -> Self {
        if people.is_empty() {
            return Self { buckets: Rect::default(), starts: Vec::new(), entries: people };
        }
        let buckets = Rect::enclosing(people.iter().map(|&(pos, _)| bucket_of(pos)));
        let slot = |pos: Pos| buckets.index(bucket_of(pos)).unwrap_or(0);
        let mut starts = vec![0u32; buckets.area() + 1];
        people.iter().for_each(|&(pos, _)| starts[slot(pos)] += 1);
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut entries = people.clone();
        for &person in people.iter().rev() {
            let start = &mut starts[slot(person.0)];
            *start -= 1;
            entries[*start as usize] = person;
        }
        Self { buckets, starts, entries }
    }

    /// Offers `visit` everyone who might be in sight of `centre`, until it returns false.
    /// Its own bucket comes first, so that in a crowd the first few answers are enough.
    pub fn scan(&self, centre: Pos, visit: impl FnMut(Pos, T) -> bool) {
        self.scan_within(centre, SIGHT_RADIUS, visit);
    }

    pub fn scan_within(&self, centre: Pos, range: i32, mut visit: impl FnMut(Pos, T) -> bool) {
        let reach = Rect::around(centre, range);
        let span = Rect::spanning(bucket_of(reach.corner), bucket_of(reach.far_corner()));
        let span = span.within(self.buckets);
        if span.area() == 0 {
            return;
        }
        let mut offer = |first: usize, end: usize| {
            let entries = &self.entries[self.starts[first] as usize..self.starts[end] as usize];
            entries.iter().all(|&(pos, who)| !reach.contains(pos) || visit(pos, who))
        };
        let own = self.buckets.index(bucket_of(centre));
        if own.is_some_and(|own| !offer(own, own + 1)) {
            return;
        }
        for row in 0..span.height {
            let first = self.buckets.index(span.corner.offset(0, row)).unwrap_or(0);
            let end = first + span.width as usize;
            let go_on = match own.filter(|own| (first..end).contains(own)) {
                Some(own) => offer(first, own) && offer(own + 1, end),
                None => offer(first, end),
            };
            if !go_on {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(100))]
        #[test]
        fn a_scan_offers_everyone_in_range_once(
            cells in prop::collection::vec((0..60, 0..60), 0..80),
            (x, y) in (0..60, 0..60),
        ) {
            let people: Vec<_> = cells.iter().zip(0..).map(|(c, i)| (Pos::new(c.0, c.1), i)).collect();
            let mut offered = Vec::new();
            Nearby::new(people.clone()).scan(Pos::new(x, y), |_, who: u32| {
                offered.push(who);
                true
            });
            offered.sort_unstable();
            let near = people.iter().filter(|p| p.0.steps_to(Pos::new(x, y)) <= SIGHT_RADIUS);
            prop_assert_eq!(offered, near.map(|p| p.1).collect::<Vec<_>>());
        }
    }
}
