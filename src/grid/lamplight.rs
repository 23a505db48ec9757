//! Which cells the lamps light. It is kept up to date lamp by lamp, so that asking costs nothing.

use super::{Grid, Pos, Rect, SIGHT_RADIUS, Tile};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Lamplight {
    /// The radius of each lamp that is burning.
    burning: Arc<BTreeMap<Pos, u8>>,
    /// How many lamps reach each cell.
    beams: Arc<Grid<u16>>,
}

impl Lamplight {
    pub(super) fn new(tiles: &Grid<Tile>) -> Self {
        Self { burning: Arc::default(), beams: Arc::new(tiles.map(|_, _| 0)) }
    }

    #[inline]
    pub fn reaches(&self, pos: Pos) -> bool {
        self.beams.get(pos) > Some(0)
    }

    pub fn lamps(&self) -> impl Iterator<Item = (Pos, u8)> {
        self.burning.iter().map(|(&pos, &radius)| (pos, radius))
    }

    /// The lamps near enough to light a cell, if nothing is in the way.
    pub(super) fn reaching(&self, pos: Pos) -> Vec<(Pos, u8)> {
        let area = Rect::around(pos, SIGHT_RADIUS);
        let near = self
            .burning
            .range(area.corner..=area.far_corner())
            .map(|(&lamp, &radius)| (lamp, radius));
        near.filter(|&(lamp, radius)| pos.is_within(radius.into(), lamp)).collect()
    }

    /// `tiles` must be as they were when this lamp was last set, as far as it reaches.
    pub(super) fn set(&mut self, tiles: &Grid<Tile>, lamp: Pos, radius: u8) {
        let old = self.burning.get(&lamp).copied().unwrap_or(0);
        if old == radius {
            return;
        }
        let burning = Arc::make_mut(&mut self.burning);
        let beams = Arc::make_mut(&mut self.beams);
        burning.remove(&lamp);
        burning.extend((radius > 0).then_some((lamp, radius)));
        for (radius, change) in
            [(old, -1), (radius, 1)].into_iter().filter(|&(radius, _)| radius > 0)
        {
            for cell in tiles.field_within(lamp, radius.into()) {
                beams.set(cell, beams.get(cell).unwrap_or(0).saturating_add_signed(change));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Terrain;
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(100))]
        #[test]
        fn light_kept_up_to_date_is_light_worked_out_afresh(
            solid in prop::collection::vec((0..16, 0..16, any::<bool>()), 0..90),
            changes in prop::collection::vec((0..16, 0..16, 0..15u8), 0..60),
        ) {
            let mut tiles = Grid::filled(16, 16, Tile::Floor);
            solid.iter().for_each(|&(x, y, door)| tiles.set(Pos::new(x, y), if door { Tile::Door } else { Tile::Wall }));
            let mut terrain = Terrain::new(tiles.into());
            terrain.darken();
            for (pos, number) in changes.into_iter().map(|(x, y, number)| (Pos::new(x, y), number)) {
                match terrain.tile(pos) {
                    Tile::Floor => terrain.set_lamp(pos, number),
                    _ if number == 0 => terrain.unhinge(pos),
                    tile => terrain.set_door(pos, tile == Tile::Door),
                }
            }
            let light = terrain.lamplight().unwrap();
            let tiles = terrain.tiles();
            let lit: Vec<Pos> = light.lamps().flat_map(|(lamp, radius)| tiles.field_within(lamp, radius.into())).collect();
            prop_assert!(tiles.bounds().cells().all(|pos| light.reaches(pos) == lit.contains(&pos)));
        }
    }
}
