//! Makes up a city block, and writes it as ordinary map text.

mod brief;
mod building;
mod floor_plans;
mod garrison;
mod outdoors;
mod pieces;
mod purposes;
mod site;
mod staging;

use super::{Light, MAX_FIGURES, MAX_SIDE};
use crate::grid::{Grid, Pos, Rect, Tile};
use crate::rules::{GARRISON, PLAYERS_SIDE};
pub use brief::{Brief, Impossible, Stake};
use brief::{MIN_HEIGHT, MIN_WIDTH};
use building::Built;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::json;
use site::Site;

/// The least plot for a building, with its share of the streets around it.
const PLOT: (i32, i32) = (24, 15);
const PIECE_PERCENT: u32 = 30;

impl Site {
    /// On the left edge, where the least can be seen from indoors.
    fn hidden_start(&mut self, rows: i32) -> Pos {
        let mut edge: Vec<Pos> = (0..rows).map(|y| Pos::new(0, y)).collect();
        edge.shuffle(&mut self.rng);
        let tiles = self.glyphs.map(|_, glyph| Tile::from_glyph(glyph).unwrap_or(Tile::Floor));
        let floors_seen = |pos: &Pos| {
            tiles.field_of_view(*pos).into_iter().filter(|&at| self.at(at) == '.').count()
        };
        edge.into_iter().min_by_key(floors_seen).unwrap_or_default()
    }

    /// In rows, like bricks, from the corner where the player starts.
    fn plots(&mut self) -> Vec<Rect> {
        let area = self.glyphs.bounds().grown(-1);
        let mut plots = Vec::new();
        for (y, height) in self.shares(area.height, PLOT.1) {
            let row = self.shares(area.width, PLOT.0).into_iter();
            plots.extend(row.map(|(x, width)| Rect {
                corner: area.corner.offset(x, y),
                width,
                height,
            }));
        }
        plots
    }

    /// Cuts a length into as many parts of at least `least` as it holds: the start and size of each.
    fn shares(&mut self, length: i32, least: i32) -> Vec<(i32, i32)> {
        let count = (length / least).max(1);
        let play = (length / count - least).max(0) / 2;
        let cuts = (1..count).map(|nth| nth * length / count + self.rng.random_range(-play..=play));
        let edges: Vec<i32> = [0].into_iter().chain(cuts).chain([length]).collect();
        edges.windows(2).map(|two| (two[0], two[1] - two[0])).collect()
    }

    /// About one plot in four is left open, but never the farthest.
    fn build_on(&mut self, plots: &[Rect], has_stronghold: bool) -> Vec<Built> {
        let mut open: Vec<usize> = (0..plots.len() - 1).collect();
        open.shuffle(&mut self.rng);
        open.truncate((plots.len() + 1) / 4);
        let mut purposes = Vec::from_iter(&purposes::ALL);
        let mut unused = Vec::from_iter(&pieces::ALL[1..]);
        purposes.shuffle(&mut self.rng);
        unused.shuffle(&mut self.rng);
        let mut built = Vec::new();
        for (index, &plot) in plots.iter().enumerate() {
            if open.contains(&index) {
                self.lay_out_grounds(plot);
                continue;
            }
            let piece = if has_stronghold && index + 1 == plots.len() {
                Some(&pieces::ALL[0])
            } else if !unused.is_empty() && self.chance(PIECE_PERCENT) {
                unused.pop()
            } else {
                None
            };
            built.push(match piece.filter(|piece| pieces::fits(piece, plot)) {
                Some(piece) => self.stamp(plot, piece),
                None => self.build(plot, purposes[built.len() % purposes.len()]),
            });
        }
        built
    }
}

pub fn generate(brief: &Brief) -> Result<String, Impossible> {
    let most = MAX_SIDE as i32;
    if !(MIN_WIDTH..=most).contains(&brief.width) || !(MIN_HEIGHT..=most).contains(&brief.height) {
        return Err(Impossible::Size);
    }
    let particular =
        brief.cast.len() + brief.stakes.iter().map(|one| one.figures.len()).sum::<usize>();
    if !(1..=MAX_FIGURES)
        .contains(&brief.enemies.saturating_add(brief.ghosts).saturating_add(particular))
    {
        return Err(Impossible::Count);
    }
    let rng = Xoshiro256PlusPlus::seed_from_u64(brief.seed);
    let mut site = Site {
        glyphs: Grid::filled(brief.width, brief.height, ','),
        labels: Vec::new(),
        cast: Vec::new(),
        rng,
    };
    let plots = site.plots();
    let built = site.build_on(&plots, brief.is_commanded());
    site.litter();
    let has_rivals = brief.rivals > 0 && built.len() > 1 && !brief.is_siege();
    let (rivals, held) = built.split_at(usize::from(has_rivals));
    let mut staged = staging::Staged::default();
    if brief.stakes.is_empty() {
        let start = site.hidden_start(plots[0].height);
        site.glyphs.set(start, '@');
    } else {
        staged = site.stage(held, brief);
    }
    rivals.iter().for_each(|building| site.post_rivals(building, brief));
    site.garrison(held, brief)?;
    if brief.light == Light::Night {
        site.light_streets(&plots);
        built.iter().for_each(|building| site.light_rooms(building));
    }
    // Seeds that follow each other, as those of a campaign's two roads do, never share a name.
    let street = purposes::STREETS[(brief.seed % purposes::STREETS.len() as u64) as usize];
    let sort = ["Street", "Lane", "Row", "Yard", "Walk"].choose(&mut site.rng).unwrap_or(&"");
    let name = format!("{street} {sort}");
    let record = Some(brief.record).filter(|record| !record.is_empty());
    let is_mission = !brief.stakes.is_empty();
    let feud = json!({ garrison::RIVALS: { "hostile": [GARRISON, PLAYERS_SIDE] } });
    let labels =
        site.labels.iter().map(|(pos, label)| (format!("{},{}", pos.x, pos.y), json!(label)));
    let names = built.iter().map(|building| (building.main_label.clone(), json!(building.name)));
    Ok(super::write::text(
        &site.glyphs,
        &[
            (
                "map",
                json!({ "name": name, "intro": brief.intro, "light": brief.light, "record": record, "known": is_mission.then_some(true), "alert": brief.is_siege().then_some(true) }),
            ),
            ("player", json!(brief.supplies)),
            ("sides", if has_rivals { feud } else { json!({}) }),
            ("rules", brief.rules.clone()),
            ("legend", garrison::legend(&site, brief)),
            ("labels", labels.collect()),
            ("buildings", names.collect()),
            ("objectives", json!(staged.objectives)),
            ("triggers", json!(staged.triggers)),
        ],
    ))
}
