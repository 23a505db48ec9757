//! Sounds, which carry news of the player round corners and, muffled, through doors.

use crate::grid::{Dir, Field, Grid, Pos, Rect, Tile};
use crate::rules::Senses;
use crate::world::{Belief, Noise, World};

/// How some of one turn's sounds spread. Each cell hears the loudest.
#[derive(Debug)]
pub struct Soundscape {
    pub field: Field,
    /// The cost at which a sound has died away.
    pub silence: u32,
    noises: Vec<Noise>,
}

/// One flood for all the player's sounds and one for everyone else's, however many there are.
/// They are kept apart so that stale shouting cannot drown a fresh gunshot.
pub fn spread(senses: &Senses, world: &mut World) -> Vec<Soundscape> {
    let (own, others) = world.noises.drain(..).partition(|noise| noise.by_player);
    let tiles = world.terrain.tiles();
    [own, others].into_iter().filter_map(|noises| Soundscape::of(senses, tiles, noises)).collect()
}

impl Soundscape {
    fn of(senses: &Senses, tiles: &Grid<Tile>, noises: Vec<Noise>) -> Option<Self> {
        let loudest = noises.iter().map(|noise| noise.loudness).max()?;
        let window = Rect::enclosing(noises.iter().map(|noise| noise.at)).grown(loudest.into());
        let seed = |noise: &Noise| (noise.at, 2 * u32::from(loudest - noise.loudness));
        let seeds: Vec<(Pos, u32)> = noises.iter().map(seed).collect();
        let muffling = senses.door_muffling.saturating_mul(2);
        let silence = 2 * u32::from(loudest) + 1;
        let step = |from: Pos, dir: Dir| step_cost(tiles, muffling, from, dir);
        let field = Field::flood(window.within(tiles.bounds()), &seeds, silence, step);
        Some(Self { field, silence, noises })
    }

    pub fn news_at(&self, pos: Pos) -> Option<Belief> {
        self.field.seed(pos).map(|seed| self.noises[seed].news)
    }
}

fn step_cost(tiles: &Grid<Tile>, muffling: u8, from: Pos, dir: Dir) -> Option<u8> {
    let is_solid = |pos: Pos| matches!(tiles.tile(pos), Tile::Wall | Tile::Void);
    let to = from.step(dir);
    let squeezes = || {
        dir.is_diagonal() && (is_solid(Pos::new(from.x, to.y)) || is_solid(Pos::new(to.x, from.y)))
    };
    match tiles.tile(to) {
        Tile::Wall | Tile::Void => None,
        _ if squeezes() => None,
        Tile::Door | Tile::Window => Some(dir.coarse_cost().saturating_add(muffling)),
        _ => Some(dir.coarse_cost()),
    }
}
