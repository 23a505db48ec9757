//! A map that was read with guesses: its drawing, its unknown glyphs, and what they make.

use super::{Session, dialogs, files};
use crate::grid::{Grid, Pos};
use crate::map::Meaning::*;
use crate::map::{Meaning, spelling};
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::map::{Tags, Truth};
use crate::ui::panel::Card;
use crate::ui::stack::{Exit, Next, Screen};
use crate::ui::style::{Ink, Paper, TextLine};
use crate::ui::viewport::Viewport;
use crate::ui::widgets::Field;
use ratatui::layout::Constraint::*;
use ratatui::layout::{Layout, Rect};
use std::io::Write;
use std::path::PathBuf;
use unicode_width::UnicodeWidthChar;

const LIST_WIDTH: u16 = 26;
const KEYS: [(char, Meaning); 9] = [
    ('w', Wall),
    ('f', Floor),
    ('d', Door),
    ('v', Void),
    ('g', Ground),
    ('c', Cover),
    ('i', Window),
    ('e', Enemy),
    ('@', Player),
];

struct Unknown {
    glyph: char,
    /// What it was guessed to be, at one place or another.
    guessed: Vec<Meaning>,
    /// The first guess, and the other meaning.
    likely: [Meaning; 2],
    chosen: Option<Meaning>,
    at: Pos,
}

pub struct Guesses {
    drawing: Grid<char>,
    unknowns: Vec<Unknown>,
    cursor: usize,
    truth: Truth,
    tags: Tags,
    revision: Option<u64>,
    /// The name to save as, while it is being typed.
    saving: Option<Field>,
}

impl Guesses {
    /// None if nothing was guessed.
    pub fn of(session: &Session) -> Option<Self> {
        let drawing = session.game().world.map.blueprint.origin.drawing.clone()?;
        Some(Self {
            drawing,
            unknowns: Vec::new(),
            cursor: 0,
            truth: Truth::of_game(session.game()),
            tags: Tags::default(),
            revision: None,
            saving: None,
        })
    }

    fn choose(&mut self, session: &mut Session, pick: impl Fn(&Unknown) -> Meaning) {
        let (Some(unknown), Some(mut source)) =
            (self.unknowns.get_mut(self.cursor), session.source.clone())
        else {
            return;
        };
        let meaning = pick(unknown);
        source.legend.set(unknown.glyph, meaning);
        match files::start_again_from(session, source) {
            Ok(()) => unknown.chosen = Some(meaning),
            Err(error) => session.shown.say(error),
        }
    }

    fn save(&mut self, session: &mut Session, path: PathBuf) {
        let map = &session.game().world.map;
        let text = map.written(&map.blueprint.figures);
        match std::fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()))
        {
            Ok(()) => {
                self.saving = None;
                session.shown.say(format!("Saved as {}.", path.display()));
            }
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                session.shown.say("That file exists, and is never replaced. Give another name.")
            }
            Err(error) => session.shown.say(format!("Not saved: {error}.")),
        }
    }

    fn draw_drawing(&self, canvas: &mut Canvas, area: Rect, focus: Pos) {
        let shown = Viewport::new(
            area,
            crate::store::settings::Cells::Narrow,
            self.drawing.bounds(),
            focus,
        )
        .shown();
        let current = self.unknowns.get(self.cursor).map(|unknown| unknown.glyph);
        let cell = |line: TextLine, pos: Pos| {
            let glyph = self.drawing.get(pos);
            // A tile's number, or a wide character, has no room here.
            let narrow = glyph.filter(|&glyph| {
                glyph.width() == Some(1)
                    && spelling(glyph).len() <= glyph.len_utf8()
                    && !('\u{e000}'..='\u{f8ff}').contains(&glyph)
            });
            match (glyph, narrow) {
                (None, _) => line.and(Ink::Text, " "),
                _ if glyph == current => line
                    .and(Ink::Key, narrow.filter(|&glyph| glyph != ' ').unwrap_or('■').to_string()),
                _ => line.and(Ink::Dim, narrow.unwrap_or('·').to_string()),
            }
        };
        let row = |y: i32| {
            (0..shown.width).map(|x| shown.corner.offset(x, y)).fold(TextLine::default(), cell)
        };
        canvas.lines(area, &Vec::from_iter((0..shown.height).map(row)));
    }
}

/// The likely other meaning, or from there back to the guess.
fn next_meaning(unknown: &Unknown) -> Meaning {
    let [guess, other] = unknown.likely;
    if unknown.chosen == Some(other) { guess } else { other }
}

impl Screen<Session> for Guesses {
    fn handle(&mut self, gesture: Gesture, session: &mut Session, _: &Context) -> Next<Session> {
        let count = self.unknowns.len().max(1);
        let keyed = KEYS.iter().find(|entry| gesture == Gesture::Key(Key::Char(entry.0)));
        match (&mut self.saving, gesture, keyed) {
            (Some(_), Gesture::Key(Key::Esc), _) => self.saving = None,
            (Some(field), Gesture::Key(Key::Enter), _) => {
                let path = field.text().trim().into();
                self.save(session, path);
            }
            (Some(field), Gesture::Key(key), _) => field.press(key),
            (_, _, Some(&(_, meaning))) => self.choose(session, |_| meaning),
            (_, Gesture::Key(Key::Char(' ') | Key::Right), _) => self.choose(session, next_meaning),
            (_, Gesture::Key(Key::Enter | Key::Esc), _) => return Next::Close,
            (_, Gesture::Key(Key::Char('q')), _) => {
                return dialogs::save_and_leave(session, Exit::Quit);
            }
            (_, Gesture::Key(Key::Char('s')), _) => {
                let original = session
                    .source
                    .as_ref()
                    .map(|source| source.map.with_extension(""))
                    .unwrap_or_default();
                self.saving = Some(Field::holding(&format!("{}-coldfeet.txt", original.display())));
            }
            (
                _,
                Gesture::Key(Key::Down | Key::Tab | Key::Char('j' | '2')) | Gesture::Scroll(1..),
                _,
            ) => self.cursor = (self.cursor + 1) % count,
            (
                _,
                Gesture::Key(Key::Up | Key::BackTab | Key::Char('k' | '8')) | Gesture::Scroll(_),
                _,
            ) => self.cursor = (self.cursor + count - 1) % count,
            (_, Gesture::Entry(index), _) => self.cursor = index % count,
            _ => {}
        }
        Next::Stay
    }

    fn is_typing(&self) -> bool {
        self.saving.is_some()
    }

    fn paste(&mut self, text: &str, _: &Context) {
        self.saving.iter_mut().for_each(|field| field.paste(text));
    }

    /// A choice can change what is guessed of other glyphs, and a watched file can change anything.
    fn catch_up(&mut self, session: &mut Session) {
        if self.revision.replace(session.shown.revision) == Some(session.shown.revision) {
            return;
        }
        let game = session.game();
        let origin = &session.game().world.map.blueprint.origin;
        self.drawing = origin.drawing.clone().unwrap_or_else(|| self.drawing.clone());
        self.unknowns.iter_mut().for_each(|unknown| unknown.guessed.clear());
        for guess in &origin.guesses {
            match self.unknowns.iter_mut().find(|unknown| unknown.glyph == guess.glyph) {
                Some(unknown) => unknown.guessed.push(guess.meaning),
                None => self.unknowns.push(Unknown {
                    glyph: guess.glyph,
                    guessed: vec![guess.meaning],
                    likely: [guess.meaning, guess.other],
                    chosen: None,
                    at: guess.at,
                }),
            }
        }
        let current = self.unknowns.get(self.cursor).map(|unknown| unknown.glyph);
        self.unknowns.retain(|unknown| unknown.chosen.is_some() || !unknown.guessed.is_empty());
        self.cursor =
            self.unknowns.iter().position(|unknown| Some(unknown.glyph) == current).unwrap_or(0);
        self.truth = Truth::of_game(session.game());
        // Those placed from the seed would hide what the glyphs make.
        if game.world.map.blueprint.figures.is_empty() {
            self.truth.frame.enemies.clear();
            self.truth.frame.ghosts.clear();
        }
        self.tags.update(&game.rules, self.truth.frame.people());
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, _: &Context) {
        let game = session.game();
        let screen = canvas.area();
        let [heading, body, reply, _] =
            screen.layout(&Layout::vertical([Length(1), Fill(1), Length(2), Length(1)]));
        let [side, views] =
            body.layout(&Layout::horizontal([Length(LIST_WIDTH), Fill(1)]).spacing(1));
        let beside = i32::from(views.width) > 2 * self.drawing.width() + 4;
        let halves = if beside {
            Layout::horizontal([Fill(1); 2]).spacing(1)
        } else {
            Layout::vertical([Fill(1); 2])
        };
        let title = TextLine::of(Ink::Strong, format!(" {}", game.world.map.name()));
        canvas.paper(heading, Paper::Bar);
        canvas.line(
            heading,
            &title.and(Ink::Text, ": what do these glyphs mean?").cut(heading.width),
        );

        let focus =
            self.unknowns.get(self.cursor).map_or(game.world.player().pos(), |unknown| unknown.at);
        let [drawn, read] = [(0, "As drawn"), (1, "As read")].map(|(half, name)| {
            let area = halves.split(views)[half];
            Card::note(Ink::Dim, name, []).draw(canvas, area);
            Rect { y: area.y + 1, height: area.height - 1, ..area }
        });
        self.draw_drawing(canvas, drawn, focus);
        let port = Viewport::overview(read, self.truth.tiles.bounds(), focus);
        self.truth.picture(&game.world.map, &game.rules, &self.tags).draw(canvas, port, |_| {});

        let entry = |unknown: &Unknown| {
            let glyph =
                if unknown.glyph == ' ' { "space".to_owned() } else { spelling(unknown.glyph) };
            let guessed =
                Vec::from_iter(unknown.guessed.iter().map(|&meaning| <&str>::from(meaning)))
                    .join(" or ")
                    + "?";
            let meaning = unknown.chosen.map_or(TextLine::of(Ink::Text, guessed), |chosen| {
                TextLine::of(Ink::Good, <&str>::from(chosen))
            });
            TextLine::of(Ink::Key, format!(" {glyph}")).fitted(7).then(meaning).cut(LIST_WIDTH)
        };
        let key = |&(key, meaning): &(char, Meaning)| {
            TextLine::of(Ink::Key, format!("{key} "))
                .and(Ink::Text, format!("{:<9}", <&str>::from(meaning)))
        };
        let keys = Card::note(
            Ink::Dim,
            "Make it",
            KEYS.chunks(2).map(|two| two.iter().map(key).fold(TextLine::default(), TextLine::then)),
        );
        let [list, legend] =
            side.layout(&Layout::vertical([Fill(1), Length(keys.height() as u16)]));
        canvas.paper(side, Paper::Panel);
        keys.draw(canvas, legend);
        canvas.list(list, &Vec::from_iter(self.unknowns.iter().map(entry)), self.cursor);

        let unwinnable = game
            .world
            .map
            .blueprint
            .origin
            .cannot_be_won
            .then_some("As read, this map cannot be won.");
        let words = session.shown.notice.as_deref().or(unwinnable).unwrap_or_default();
        let other =
            self.unknowns.get(self.cursor).map_or("change", |unknown| next_meaning(unknown).into());
        let mut lines = TextLine::of(Ink::Key, words).wrap(reply.width);
        let hints: &[Hint] = match &self.saving {
            Some(field) => {
                lines.insert(0, TextLine::default());
                field.draw(canvas, reply, "Save as: ");
                &[(Key::Enter, "save"), (Key::Esc, "cancel")]
            }
            None => &[
                (Key::Enter, "play"),
                (Key::Arrows, "choose"),
                (Key::Char(' '), other),
                (Key::Char('s'), "save as a new map"),
                (Key::Char('q'), "quit"),
            ],
        };
        canvas.lines(reply, &lines);
        canvas.keys(hints);
    }
}
