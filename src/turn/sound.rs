//! Sounds, which carry news round corners and, muffled, through doors.

use crate::grid::{Dir, Field, Going, Grid, Pos, Rect, Tile};
use crate::mind::PersonId;
use crate::rules::{Senses, SideId};
use crate::world::{Belief, Noise, World};
use std::sync::{Arc, OnceLock};

/// How the sounds that one side made in a turn spread. Each cell hears the loudest.
///
/// The flood waits until someone needs it. In a fight most hearers can already see a foe, and
/// most forecasts never flood at all.
#[derive(Debug)]
pub struct Soundscape {
    noises: Vec<Noise>,
    tiles: Arc<Grid<Tile>>,
    muffling: u8,
    loudest: u8,
    pub side: SideId,
    /// The turn of the freshest news that it has for that side's friends.
    pub freshest: Option<u32>,
    /// Nothing outside this hears it.
    window: Rect,
    /// The only cells that will be asked about, at which the flood stops. With none, any may be.
    hearers: Vec<Pos>,
    field: OnceLock<Field>,
}

/// One flood for each side's sounds, however many there are. They are kept apart so that a
/// friend's stale shouting cannot drown a foe's fresh gunshot.
pub fn spread(senses: &Senses, world: &mut World) -> Vec<Soundscape> {
    let noises = std::mem::take(&mut world.noises);
    let of_side = |side: SideId| {
        let own = noises.iter().filter(|noise| world.people[noise.source.who].side == side);
        Soundscape::of(senses, world, side, own.copied().collect())
    };
    world.sides.ids().filter_map(of_side).collect()
}

/// Says of any cell whether one sound carries to it.
pub fn earshot(
    senses: &Senses,
    world: &World,
    at: Pos,
    loudness: u8,
) -> impl Fn(Pos) -> bool + use<> {
    let sound = Soundscape::of_one(senses, world, at, loudness);
    move |pos| sound.as_ref().is_some_and(|sound| sound.heard_at(pos).is_some())
}

/// The same for the player alone, which takes a smaller flood.
pub fn reaches_player(senses: &Senses, world: &World, at: Pos, loudness: u8) -> bool {
    let here = world.player().pos();
    at.steps_to(here) <= loudness.into()
        && Soundscape::of_one(senses, world, at, loudness)
            .is_some_and(|sound| sound.narrowed_to(&[here]).heard_at(here).is_some())
}

fn carries_sound(tile: Tile) -> bool {
    !matches!(tile, Tile::Wall | Tile::Void)
}

impl Soundscape {
    fn of_one(senses: &Senses, world: &World, at: Pos, loudness: u8) -> Option<Self> {
        // Only how far it carries is asked, so whose it is makes no difference.
        let source = Belief { who: PersonId::PLAYER, at, turn: world.turn };
        Self::of(
            senses,
            world,
            world.player().side,
            vec![Noise { source, loudness, is_bang: false, news: None }],
        )
    }

    fn of(senses: &Senses, world: &World, side: SideId, noises: Vec<Noise>) -> Option<Self> {
        let tiles = world.terrain.shared_tiles();
        let loudest = noises.iter().map(|noise| noise.loudness).max()?;
        let around =
            Rect::enclosing(noises.iter().map(|noise| noise.source.at)).grown(loudest.into());
        Some(Self {
            tiles: tiles.clone(),
            muffling: senses.door_muffling.saturating_mul(2),
            loudest,
            side,
            freshest: noises.iter().filter_map(|noise| Some(noise.news?.turn)).max(),
            window: around.within(tiles.bounds()),
            hearers: Vec::new(),
            field: OnceLock::new(),
            noises,
        })
    }

    /// The cost at which a sound has died away.
    fn silence(&self) -> u32 {
        2 * u32::from(self.loudest) + 1
    }

    fn field(&self) -> &Field {
        self.field.get_or_init(|| {
            let seed =
                |noise: &Noise| (noise.source.at, 2 * u32::from(self.loudest - noise.loudness));
            let seeds: Vec<(Pos, u32)> = self.noises.iter().map(seed).collect();
            let toll = |_, to: Pos| Some(self.muffling_at(to));
            let going =
                Going { tiles: &self.tiles, open: carries_sound, price: Dir::coarse_cost, toll };
            Field::flood_until(&self.hearers, self.window, &seeds, self.silence(), going)
        })
    }

    fn muffling_at(&self, pos: Pos) -> u8 {
        if matches!(self.tiles.tile(pos), Tile::Door | Tile::Window) { self.muffling } else { 0 }
    }

    /// Leaves out what cannot matter to these hearers: no way to them strays from both its ends by
    /// more than half its length.
    pub fn narrowed_to(mut self, hearers: &[Pos]) -> Self {
        self.hearers = hearers.iter().copied().filter(|&pos| self.may_reach(pos)).collect();
        let sources = self.noises.iter().map(|noise| noise.source.at);
        let ends = Rect::enclosing(sources.chain(hearers.iter().copied()));
        self.window = ends.grown(i32::from(self.loudest) / 2 + 1).within(self.window);
        self
    }

    pub fn heard_at(&self, pos: Pos) -> Option<Noise> {
        if let [only] = self.noises[..]
            && self.carries_straight(only.source.at, pos)
        {
            return Some(only);
        }
        let seed = self.may_reach(pos).then(|| self.field().seed(pos))??;
        Some(self.noises[seed])
    }

    /// Whether any of it would be heard there with nothing in the way.
    fn may_reach(&self, pos: Pos) -> bool {
        let carries = |noise: &Noise| {
            let dx = noise.source.at.x.abs_diff(pos.x);
            let dy = noise.source.at.y.abs_diff(pos.y);
            2 * dx.max(dy) + dx.min(dy) <= 2 * u32::from(noise.loudness)
        };
        self.window.contains(pos) && (self.field.get().is_some() || self.noises.iter().any(carries))
    }

    /// Whether the most direct way is open and short enough, which saves asking the flood.
    fn carries_straight(&self, mut from: Pos, to: Pos) -> bool {
        let mut cost = 0;
        while from != to && cost < self.silence() {
            let toward = from.offset((to.x - from.x).signum(), (to.y - from.y).signum());
            let mut ways = self.tiles.ways_from(from, carries_sound);
            let Some(dir) = ways.find(|&dir| from.step(dir) == toward) else { return false };
            cost += u32::from(dir.coarse_cost().saturating_add(self.muffling_at(toward)));
            from = toward;
        }
        cost < self.silence()
    }

    /// Each cell that it reaches, with the cells of range left in it there.
    pub fn range_left(&self) -> impl Iterator<Item = (Pos, u32)> {
        self.field().reached().map(|(pos, cost)| (pos, (self.silence() - cost) / 2))
    }
}
