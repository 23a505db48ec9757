//! Choosing a map file: a path to type, the files that match it, and a preview.

use super::preview::{self, Preview};
use super::start::{Started, start};
use crate::store::pack;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::{Field, typed_path, unquoted};
use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};

const MOST_FILES: usize = 2000;
/// Files that are left out of the list, by how their names end.
const NEVER_MAPS: [&str; 7] = [".png", ".jpg", ".gif", ".pdf", ".zip", ".exe", ".mp4"];

struct Entry {
    /// A folder's ends in a separator.
    name: String,
    path: PathBuf,
}

impl Entry {
    fn is_folder(&self) -> bool {
        self.name.ends_with(is_separator)
    }

    /// A folder that holds a `pack.toml`, or that file.
    fn is_pack(&self) -> bool {
        !self.name.starts_with("..") && pack::folder_of(&self.path).is_some_and(pack::is_in)
    }
}

#[derive(Default)]
pub struct Picker {
    field: Field,
    entries: Vec<Entry>,
    cursor: usize,
    preview: Preview,
}

impl Picker {
    pub fn new(context: &Context) -> Self {
        let mut picker = Self::default();
        picker.list(context);
        picker
    }

    /// What has been typed: a folder, and part of a name in it.
    fn typed(&self) -> (&str, &str) {
        let typed = unquoted(self.field.text());
        typed.split_at(typed.rfind(is_separator).map_or(0, |index| index + 1))
    }

    fn list(&mut self, context: &Context) {
        let (folder, part) = self.typed();
        let folder = typed_path(folder);
        let wanted = part.to_lowercase();
        let entry = |found: std::fs::DirEntry| {
            let path = found.path();
            let name = found.file_name().to_string_lossy().into_owned();
            let is_shown = name.to_lowercase().contains(&wanted)
                && (!name.starts_with('.') || wanted.starts_with('.'))
                && !NEVER_MAPS.iter().any(|ending| name.ends_with(ending));
            is_shown.then(|| Entry {
                name: if path.is_dir() { format!("{name}{MAIN_SEPARATOR}") } else { name },
                path,
            })
        };
        let mut entries: Vec<Entry> = folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(entry)
            .take(MOST_FILES)
            .collect();
        entries.sort_by_cached_key(|entry| {
            (
                entry.name.trim_end_matches(is_separator) != part,
                !entry.is_folder(),
                entry.name.to_lowercase(),
            )
        });
        if "..".starts_with(part) {
            entries
                .insert(0, Entry { name: format!("..{MAIN_SEPARATOR}"), path: folder.join("..") });
        }
        let manifest = entries.iter().position(|entry| entry.is_pack() && !entry.is_folder());
        let first_file = manifest.or(entries.iter().position(|entry| !entry.is_folder()));
        let first_file = if part.is_empty() { first_file } else { None };
        self.entries = entries;
        self.point_at(first_file.unwrap_or(0), context);
    }

    fn point_at(&mut self, index: usize, context: &Context) {
        self.cursor = index.min(self.entries.len().saturating_sub(1));
        self.preview = match self.entries.get(self.cursor) {
            Some(entry) if entry.is_pack() => Preview::of_pack(&entry.path, context),
            Some(entry) if entry.is_folder() => Preview::saying("A folder. Enter opens it."),
            Some(entry) => Preview::of(&entry.path, context),
            None => Preview::saying("No file here has that in its name."),
        };
    }

    fn complete(&mut self, context: &Context) {
        if let Some(entry) = self.entries.get(self.cursor) {
            self.field = Field::holding(&format!("{}{}", self.typed().0, entry.name));
            self.list(context);
        }
    }

    fn open(&mut self, started: &mut Started, context: &Context) -> Next<Started> {
        match self.entries.get(self.cursor) {
            Some(entry) if entry.is_pack() => {
                return start(started, entry.path.clone(), None, context);
            }
            Some(entry) if entry.is_folder() => self.complete(context),
            // Reading a pipe or a device would hang the screen.
            Some(entry) if !entry.path.is_file() => {}
            Some(entry) => return start(started, entry.path.clone(), None, context),
            None => return start(started, typed_path(self.field.text()), None, context),
        }
        Next::Stay
    }
}

impl Screen<Started> for Picker {
    fn handle(
        &mut self,
        gesture: Gesture,
        started: &mut Started,
        context: &Context,
    ) -> Next<Started> {
        match gesture {
            Gesture::Key(Key::Esc) => return Next::Close,
            Gesture::Key(Key::Enter) => return self.open(started, context),
            Gesture::Entry(index) if index == self.cursor => return self.open(started, context),
            Gesture::Entry(index) => self.point_at(index, context),
            Gesture::Key(Key::Tab) => self.complete(context),
            Gesture::Key(Key::Down) | Gesture::Scroll(1..) => {
                self.point_at(self.cursor + 1, context)
            }
            Gesture::Key(Key::Up) | Gesture::Scroll(_) => {
                self.point_at(self.cursor.saturating_sub(1), context)
            }
            Gesture::Key(Key::PageDown) => self.point_at(self.cursor + 10, context),
            Gesture::Key(Key::PageUp) => self.point_at(self.cursor.saturating_sub(10), context),
            Gesture::Key(key) => {
                self.field.press(key);
                self.list(context);
            }
            Gesture::Cell(_) | Gesture::Drag(_) | Gesture::Enemy(_) | Gesture::Tick => {}
        }
        Next::Stay
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, context: &Context) {
        self.field.paste(text);
        self.list(context);
    }

    fn draw(&self, canvas: &mut Canvas, _: &Started, _: &Context) {
        let hints = [
            (Key::Enter, "open"),
            (Key::Arrows, "move"),
            (Key::Tab, "complete"),
            (Key::Esc, "back"),
        ];
        let width = (canvas.area().width / 5).clamp(20, 32);
        let [top, list, place] = preview::frame(canvas, "Open a map", width, &hints);
        let name = |entry: &Entry| {
            TextLine::of(if entry.is_folder() { Ink::Glass } else { Ink::Text }, &entry.name)
                .cut(width)
        };
        canvas.list(list, &Vec::from_iter(self.entries.iter().map(name)), self.cursor);
        self.preview.draw(canvas, place);
        self.field.draw(canvas, top, "Path: ");
    }

    fn is_popup(&self) -> bool {
        true
    }
}
