//! Sounds, which carry news of the player round corners and, muffled, through doors.

use super::Game;
use super::enemy::Belief;
use crate::grid::{Dir, Field, Pos, Rect, Tile};
use crate::mind::EnemyId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Noise {
    at: Pos,
    loudness: u8,
    /// What a hearer learns.
    news: Belief,
    by_player: bool,
}

/// How one turn's sounds spread. Each cell hears the loudest.
#[derive(Debug)]
pub struct Soundscape {
    pub field: Field,
    /// The cost at which a sound has died away.
    pub silence: u32,
    noises: Vec<Noise>,
}

impl Soundscape {
    pub fn news_at(&self, pos: Pos) -> Option<Belief> {
        self.field.seed(pos).map(|seed| self.noises[seed].news)
    }
}

impl Game {
    /// A hearer takes the player to be where the sound was, so a thrown flashbang misleads.
    pub(super) fn player_noise(&mut self, at: Pos, loudness: u8) {
        self.noises.push(Noise {
            at,
            loudness,
            news: Belief { at, turn: self.turn },
            by_player: true,
        });
    }

    pub(super) fn enemy_noise(&mut self, id: EnemyId, loudness: u8) {
        let enemy = self.enemy(id);
        if let Some(news) = enemy.awareness.belief {
            self.noises.push(Noise { at: enemy.pos, loudness, news, by_player: false });
        }
    }

    /// One flood for all the player's sounds and one for everyone else's, however many there are.
    /// They are kept apart so that stale shouting cannot drown a fresh gunshot.
    pub(super) fn spread_noises(&mut self) -> Vec<Soundscape> {
        let (own, others) =
            std::mem::take(&mut self.noises).into_iter().partition(|noise| noise.by_player);
        [own, others].into_iter().filter_map(|noises| self.soundscape(noises)).collect()
    }

    fn soundscape(&self, noises: Vec<Noise>) -> Option<Soundscape> {
        let loudest = noises.iter().map(|noise| noise.loudness).max()?;
        let tiles = self.terrain.tiles();
        let window = Rect::enclosing(noises.iter().map(|noise| noise.at)).grown(loudest.into());
        let seed = |noise: &Noise| (noise.at, 2 * u32::from(loudest - noise.loudness));
        let seeds: Vec<(Pos, u32)> = noises.iter().map(seed).collect();
        let muffling = self.rules().senses.door_muffling.saturating_mul(2);
        let is_solid = |pos: Pos| matches!(tiles.tile(pos), Tile::Wall | Tile::Void);
        let silence = 2 * u32::from(loudest) + 1;
        let field =
            Field::flood(window.within(tiles.bounds()), &seeds, silence, |from, dir: Dir| {
                let to = from.step(dir);
                let squeezes = dir.is_diagonal()
                    && (is_solid(Pos::new(from.x, to.y)) || is_solid(Pos::new(to.x, from.y)));
                match tiles.tile(to) {
                    Tile::Wall | Tile::Void => None,
                    _ if squeezes => None,
                    Tile::Door | Tile::Window => Some(dir.coarse_cost().saturating_add(muffling)),
                    _ => Some(dir.coarse_cost()),
                }
            });
        Some(Soundscape { field, silence, noises })
    }
}
