//! Cover, which counts only against a threat on its far side.

use super::{Dir, Grid, Pos, Tile};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    Crate,
    Window,
    Corner,
}

pub fn cover_against(tiles: &Grid<Tile>, at: Pos, threat: Pos) -> Option<Cover> {
    if at.steps_to(threat) <= 1 {
        return None;
    }
    let tx = threat.x - at.x;
    let ty = threat.y - at.y;
    let facing = match (tx > 0, ty > 0) {
        (true, false) => [Dir::North, Dir::East, Dir::NorthEast],
        (true, true) => [Dir::East, Dir::South, Dir::SouthEast],
        (false, true) => [Dir::South, Dir::West, Dir::SouthWest],
        (false, false) => [Dir::North, Dir::West, Dir::NorthWest],
    };
    facing.into_iter().find_map(|dir| {
        let (dx, dy) = dir.delta();
        // Within 45 degrees for a cell straight ahead, and narrower for one on a diagonal.
        let along = dx * tx + dy * ty;
        let across = (dx * ty - dy * tx).abs();
        if along <= 0 || across > along || dir.is_diagonal() && across * 2 > along {
            return None;
        }
        let shield = at.step(dir);
        let wall_ends = |side: i32| !tiles.tile(shield.offset(dy * side, dx * side)).is_opaque();
        match tiles.tile(shield) {
            Tile::Cover => Some(Cover::Crate),
            Tile::Window => Some(Cover::Window),
            Tile::Wall if !dir.is_diagonal() && (wall_ends(1) || wall_ends(-1)) => {
                Some(Cover::Corner)
            }
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_shields_from_the_front_and_not_from_the_flank() {
        let (grid, at) = Grid::drawn(
            "f...=e..b
             .........
             .........
             .....s...",
        );
        assert_eq!(cover_against(&grid, at('e'), at('f')), Some(Cover::Crate));
        assert_eq!(cover_against(&grid, at('e'), at('s')), None);
        assert_eq!(cover_against(&grid, at('e'), at('b')), None);
    }

    #[test]
    fn a_wall_shields_at_its_corner_and_not_along_a_corridor() {
        let (grid, at) = Grid::drawn(
            "t.........
             ....#e....
             ##########
             u.....c...
             ##########",
        );
        assert_eq!(cover_against(&grid, at('e'), at('t')), Some(Cover::Corner));
        assert_eq!(cover_against(&grid, at('c'), at('u')), None);
    }
}
