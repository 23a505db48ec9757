//! What each thing on the map is, and what it means for the fight. The help, the panel and looking
//! all say it in these words.

use super::Picture;
use super::art::{self, Art, Flooring, Furniture};
use crate::grid::{Dir, Item, Pos, Tile};
use crate::rules::{Rules, Sort};
use crate::text::with_article;
use crate::ui::style::{Ink, TextLine, Theme};
use crate::world::Status;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning {
    art: Art,
    ink: Ink,
    pub name: String,
    pub means: String,
}

impl Meaning {
    fn new((art, ink): (Art, Ink), name: impl Into<String>, means: impl Into<String>) -> Self {
        Self { art, ink, name: name.into(), means: means.into() }
    }

    /// A line for a legend.
    pub fn line(&self, theme: &Theme, is_square: bool) -> TextLine {
        let glyphs = String::from_iter(self.art.glyphs(theme, is_square));
        let name =
            self.name.strip_prefix("a ").or(self.name.strip_prefix("an ")).unwrap_or(&self.name);
        let line = TextLine::of(self.ink, glyphs).and(Ink::Text, format!(" {name}"));
        line.and(Ink::Dim, format!(": {}", self.means))
    }
}

fn of_item(rules: &Rules, item: Item) -> Meaning {
    let means = match item {
        Item::Object => "a ghost may throw it".to_owned(),
        Item::Keepsake => "take it to learn a ghost's story".to_owned(),
        Item::Food => "the hungry come to eat here".to_owned(),
        Item::Bed => "the tired come to sleep here".to_owned(),
        Item::Bandage => format!("heals {}; walk over it", rules.combat.bandage_heals),
        Item::Ammo => format!("{} rounds; walk over it", rules.combat.ammo_box_rounds),
        Item::Flashbang | Item::Smoke | Item::Cuffs => "walk over it to take it".to_owned(),
        Item::Papers => "walk over them to take them".to_owned(),
        Item::Vest => format!("stops {} bullets; walk over it", rules.combat.vest_hits),
        Item::Lamp => "switch it off, or shoot it out".to_owned(),
        Item::DeadLamp | Item::PulledFuse if rules.has_someone_seek(Sort::LightToMend) => {
            "someone will come to mend it".to_owned()
        }
        Item::DeadLamp | Item::PulledFuse => "it stays out".to_owned(),
        Item::Fuse => "switch it to darken the building".to_owned(),
    };
    Meaning::new(art::of_item(item), item.noun(), means)
}

fn of_tile(rules: &Rules, tile: Tile, furniture: Furniture) -> Option<Meaning> {
    let cover = || format!("cover, -{}% to shots", rules.combat.cover_penalty);
    Some(match tile {
        Tile::Door => {
            Meaning::new((art::DOOR, Ink::Wood), "a shut door", "wait beside it to look through")
        }
        Tile::OpenDoor => {
            Meaning::new((art::OPEN_DOOR, Ink::Wood), "an open door", "close it to break an aim")
        }
        Tile::Window => Meaning::new(
            (art::WINDOW, Ink::Glass),
            "a window",
            format!("{}; climb it, loudly", cover()),
        ),
        Tile::Cover => {
            Meaning::new((furniture.art, Ink::Wood), with_article(furniture.name), cover())
        }
        Tile::Exit => Meaning::new((art::EXIT, Ink::Glass), "an exit", "runners get away here"),
        Tile::Void | Tile::Wall | Tile::Floor | Tile::Ground => return None,
    })
}

fn of_fallen(name: Option<&str>, status: Status) -> Option<Meaning> {
    let means = "raises the alarm if found";
    match status {
        Status::Dead => Some(Meaning::new(
            (art::BODY, Ink::Danger),
            name.map_or("a body".to_owned(), |name| format!("{name}'s body")),
            means,
        )),
        Status::Captured => Some(Meaning::new(
            (art::CAPTIVE, Ink::Good),
            name.unwrap_or("a captive"),
            "taken, unless they come for it",
        )),
        Status::Active | Status::Escaped => None,
    }
}

#[derive(Clone, Copy, strum::EnumIter)]
enum Mark {
    Bomb,
    Objective,
    Optional,
    Post,
    Station,
    Planned,
    Ghost,
    Watched,
    Wedge,
    Lead,
    Sign,
    Camera,
    Smoke,
}

impl Mark {
    fn meaning(self) -> Meaning {
        let (art, ink, name, means) = match self {
            Self::Bomb => (art::BOMB, Ink::Strong, "a bomb", "get off the red before it goes off"),
            Self::Objective => {
                (art::OBJECTIVE, Ink::Key, "your objective", "somewhere in that room")
            }
            Self::Optional => (art::OPTIONAL, Ink::Key, "an optional objective", "for more reward"),
            Self::Post => (art::POST, Ink::Good, "a post", "your partner holds it"),
            Self::Station => {
                (art::arrow(Dir::East), Ink::Key, "a station", "one in a plan starts from here")
            }
            Self::Planned => (art::PLANNED, Ink::Key, "pink ground", "where a plan will fall"),
            Self::Ghost => {
                (art::GHOST, Ink::Ghost, "a ghost", "frightens them, and shakes your aim")
            }
            Self::Watched => (
                art::single('X', 'X'),
                Ink::Danger,
                "a trained gun (red)",
                "be seen on or beside it, and it fires at once",
            ),
            Self::Wedge => (art::WEDGED_DOOR, Ink::Good, "a wedged door", "must be battered down"),
            Self::Lead => (art::LEAD, Ink::Key, "a sound", "someone was heard here"),
            Self::Sign => (art::SIGN, Ink::Ghost, "a ghost's touch", "read prints or residue"),
            Self::Camera => (art::CAMERA, Ink::Ghost, "your camera", "draws a ghost to it"),
            Self::Smoke => (art::SMOKE, Ink::Text, "smoke", "cuts all sight through it"),
        };
        Meaning::new((art, ink), name, means)
    }
}

/// Everything that a map can show.
pub fn all(rules: &Rules) -> Vec<Meaning> {
    use Item::*;
    use strum::IntoEnumIterator;
    let items = [
        Lamp, DeadLamp, Fuse, Ammo, Flashbang, Smoke, Cuffs, Bandage, Vest, Papers, Keepsake,
        Object, Food, Bed,
    ];
    let fallen = [Status::Captured, Status::Dead];
    (Tile::iter().filter_map(|tile| of_tile(rules, tile, art::CRATE)))
        .chain(items.map(|item| of_item(rules, item)))
        .chain(fallen.into_iter().filter_map(|status| of_fallen(None, status)))
        .chain(Mark::iter().map(Mark::meaning))
        .collect()
}

impl Picture<'_> {
    fn marks(&self) -> impl Iterator<Item = (Pos, Mark)> {
        let gathering = self.plans.iter().filter(|plan| plan.goes_in > 0);
        (self.bombs.iter().map(|bomb| (bomb.at, Mark::Bomb)))
            .chain(self.objectives.iter().filter_map(|objective| {
                let at = objective.at?;
                // Whoever is the objective stands on its star.
                let is_hidden = self.people.iter().any(|one| one.pos == at && one.is_active());
                let mark = if objective.optional { Mark::Optional } else { Mark::Objective };
                (!is_hidden).then_some((at, mark))
            }))
            .chain(self.people.iter().filter_map(|person| Some((person.post?, Mark::Post))))
            .chain(gathering.flat_map(|plan| &plan.parts).map(|part| (part.station, Mark::Station)))
            .chain(self.plans.iter().map(|plan| (plan.at, Mark::Planned)))
            .chain(self.ghosts.iter().map(|ghost| (ghost.pos, Mark::Ghost)))
            .chain(self.covered.iter().map(|&pos| (pos, Mark::Watched)))
            .chain(self.wedged.iter().map(|&pos| (pos, Mark::Wedge)))
            .chain(self.view.and_then(|view| view.lead).map(|pos| (pos, Mark::Lead)))
            .chain(self.signs().map(|pos| (pos, Mark::Sign)))
            .chain(self.player.camera.map(|pos| (pos, Mark::Camera)))
            .chain(self.smoke.iter().map(|&pos| (pos, Mark::Smoke)))
    }

    fn of_cell(&self, pos: Pos) -> Option<Meaning> {
        let tile = self.tiles.tile(pos);
        let furniture =
            if tile == Tile::Cover { art::furniture_at(self.map, pos) } else { art::CRATE };
        of_tile(self.rules, tile, furniture)
    }

    /// What is at a cell, top first, but for anyone standing there and the floor.
    pub fn meanings_at(&self, pos: Pos) -> Vec<Meaning> {
        (self.marks().filter(|mark| mark.0 == pos).map(|mark| mark.1.meaning()))
            .chain(
                self.people
                    .iter()
                    .filter(|enemy| enemy.pos == pos)
                    .filter_map(|enemy| of_fallen(Some(&enemy.name), enemy.status)),
            )
            .chain(self.items.at(pos).map(|item| of_item(self.rules, item)))
            .chain(self.of_cell(pos))
            .collect()
    }

    /// What a cell is made of, if it has no meaning of its own.
    pub fn surface_at(&self, pos: Pos) -> Option<String> {
        let surface = match self.tiles.tile(pos) {
            Tile::Void => "unexplored",
            Tile::Wall => "a wall: it stops sight, and its corners are cover",
            Tile::Floor => Flooring::at(self.map, pos).name(),
            Tile::Ground => "open ground",
            _ => return None,
        };
        let can_show = self.tiles.is_walkable(pos) && self.sees(pos);
        let scar = if can_show { self.scars.and_then(|scars| scars.at(pos)) } else { None };
        Some(scar.map_or(surface.to_owned(), |scar| format!("{} on {surface}", scar.name())))
    }

    /// One of each kind of thing among some cells, those that matter most first.
    pub fn meanings_among(&self, cells: &[Pos]) -> Vec<Meaning> {
        let is_among = |pos: &Pos| cells.binary_search(pos).is_ok();
        let is_near = |pos: Pos| pos.steps_to(self.player.pos) <= crate::grid::SIGHT_RADIUS;
        let mut items: Vec<Item> = cells.iter().filter_map(|&pos| self.items.at(pos)).collect();
        items.sort_by_key(|&item| (!item.is_portable(), item.switched().is_none(), item as u8));
        items.dedup();
        let mut fixtures: Vec<Pos> = cells.to_vec();
        fixtures.retain(|&pos| {
            !matches!(self.tiles.tile(pos), Tile::Wall | Tile::Floor | Tile::Ground)
        });
        fixtures.sort_by_key(|&pos| (self.tiles.tile(pos) as u8, self.map.layout().room_at(pos)));
        fixtures.dedup_by_key(|pos| (self.tiles.tile(*pos), self.map.layout().room_at(*pos)));
        let found = (self.marks().filter(|mark| is_near(mark.0)).map(|mark| mark.1.meaning()))
            .chain(items.into_iter().map(|item| of_item(self.rules, item)))
            .chain(
                self.people
                    .iter()
                    .filter(|enemy| is_among(&enemy.pos))
                    .filter_map(|enemy| of_fallen(None, enemy.status)),
            )
            .chain(fixtures.into_iter().filter_map(|pos| self.of_cell(pos)));
        found.fold(Vec::new(), |mut unique, meaning| {
            if !unique.contains(&meaning) {
                unique.push(meaning);
            }
            unique
        })
    }
}
