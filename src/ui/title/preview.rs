//! A look at a map before it is played.

use crate::game::Game;
use crate::map::{Light, Meaning};
use crate::store::pack::{self, Manifest};
use crate::store::source::Source;
use crate::text::counted;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::map::{Tags, Truth};
use crate::ui::style::{Ink, TextLine};
use crate::ui::viewport::Viewport;
use ratatui::layout::Constraint::*;
use ratatui::layout::{Layout, Rect};
use std::path::Path;

/// A larger file would make moving through a list slow.
const LARGEST: u64 = 200_000;

#[derive(Default)]
pub struct Preview {
    words: Vec<TextLine>,
    scene: Option<(Game, Truth, Tags)>,
}

impl Preview {
    pub fn saying(words: impl AsRef<str>) -> Self {
        Self { words: vec![TextLine::of(Ink::Dim, words)], scene: None }
    }

    pub fn of(map: &Path, context: &Context) -> Self {
        Self::of_source(&Source { map: map.to_owned(), ..context.source.clone() })
    }

    fn of_source(source: &Source) -> Self {
        match source.map.metadata() {
            Ok(found) if !found.is_file() => return Self::saying("This is not an ordinary file."),
            Ok(found) if found.len() > LARGEST => {
                return Self::saying("This is too large to preview, but may open.");
            }
            _ => {}
        }
        let game = match source.load(1) {
            Ok(setup) => setup.start(),
            Err(error) => {
                return Self {
                    words: vec![TextLine::of(Ink::Danger, error.to_string())],
                    scene: None,
                };
            }
        };
        let world = &game.world;
        let mut tags = Tags::default();
        let truth = Truth::new(&world.map, game.frame());
        tags.update(&game.rules, truth.frame.people());
        let drawn = &world.map.blueprint.figures;
        let ghosts = drawn.iter().filter(|(_, figure)| figure.is == Meaning::Ghost).count();
        let facts = format!(
            " · {}x{}, {}, {}, {}",
            truth.tiles.width(),
            truth.tiles.height(),
            if world.map.blueprint.light == Light::Night { "night" } else { "day" },
            counted(drawn.len() - ghosts, "enemy"),
            counted(ghosts, "ghost"),
        );
        let warnings = world
            .map
            .warnings()
            .iter()
            .take(2)
            .map(|warning| TextLine::of(Ink::Key, format!("Warning: {warning}.")));
        let words = [TextLine::of(Ink::Strong, world.map.name()).and(Ink::Dim, facts)]
            .into_iter()
            .chain(warnings)
            .collect();
        Self { words, scene: Some((game, truth, tags)) }
    }

    /// Its first map, under its own rules.
    pub fn of_pack(path: &Path, context: &Context) -> Self {
        let manifest = match Manifest::read(pack::folder_of(path).unwrap_or(path)) {
            Ok(manifest) => manifest,
            Err(error) => {
                return Self {
                    words: vec![TextLine::of(Ink::Danger, error.to_string())],
                    scene: None,
                };
            }
        };
        let rules = context.source.rules.clone().or(manifest.rules);
        let source = Source { map: manifest.stages[0][0].clone(), rules, ..context.source.clone() };
        let mut preview = Self::of_source(&source).without_people();
        let maps = counted(manifest.stages.len(), "map");
        let words = format!(" · a pack of {maps}. Enter plays it, and Tab looks inside.");
        preview.words.insert(0, TextLine::of(Ink::Strong, manifest.name).and(Ink::Dim, words));
        preview
    }

    /// Leaves out who is where, for a map that the player did not draw.
    pub fn without_people(mut self) -> Self {
        if let Some((_, truth, _)) = &mut self.scene {
            truth.frame.enemies.clear();
            truth.frame.others.clear();
            truth.frame.ghosts.clear();
        }
        self
    }

    pub fn with_words(mut self, words: &str) -> Self {
        self.words.push(TextLine::of(Ink::Text, words));
        self
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let lines: Vec<TextLine> =
            self.words.iter().flat_map(|line| line.wrap(area.width)).collect();
        let Some((game, truth, tags)) = &self.scene else { return canvas.lines(area, &lines) };
        let [words, place] =
            area.layout(&Layout::vertical([Length(lines.len().min(6) as u16), Fill(1)]));
        canvas.lines(words, &lines);
        let port = Viewport::overview(place, truth.tiles.bounds(), truth.frame.player.pos);
        truth.picture(&game.world.map, &game.rules, tags).draw(canvas, port, |_| {});
    }
}

/// Draws a box as large as is useful, and returns a narrow part for a list and a wide one for a preview.
pub fn frame(
    canvas: &mut Canvas,
    title: &str,
    list_width: u16,
    hints: &[crate::ui::canvas::Hint],
) -> [Rect; 3] {
    let screen = canvas.area();
    let inside = canvas.popup(title, ((screen.width - 4).min(150), 34), hints);
    let [top, rest] = inside.layout(&Layout::vertical([Length(1), Fill(1)]));
    let [list, preview] =
        rest.layout(&Layout::horizontal([Length(list_width), Fill(1)]).spacing(2));
    [top, list, preview]
}
