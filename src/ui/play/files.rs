//! Starting again from the map and rules as they now are: when asked to, or whenever they are saved.

use super::Session;
use crate::store::slots::Slot;
use crate::store::source::{BadInput, Source};
use crate::ui::stack::Next;
use crate::ui::widgets::{Menu, Page};
use std::time::{Duration, SystemTime};

pub const WATCH_EVERY: Duration = Duration::from_millis(250);

/// How the files stood when they were last read.
pub struct Watch(Vec<Option<(SystemTime, u64)>>);

impl Session {
    pub fn watch_files(&mut self) {
        self.watch = self.source.as_ref().map(|source| Watch(source.stamp()));
        self.say("The map and rules are reread whenever they are saved, until you move.");
    }

    pub(super) fn is_watching(&self) -> bool {
        self.watch.is_some() && self.timeline.present().turn() == 0
    }

    pub(super) fn reread_if_saved(&mut self) {
        let (Some(source), Some(Watch(stamp))) = (self.source.clone(), &mut self.watch) else {
            return;
        };
        let now = source.stamp();
        if std::mem::replace(stamp, now.clone()) != now {
            match self.start_again_from(source) {
                Ok(()) => self.say("Reloaded the map and rules."),
                Err(error) => self.say(format!("Not reloaded: {error}")),
            }
        }
    }

    pub(super) fn ask_to_restart(&mut self) -> Next<Self> {
        let Some(source) = self.source.clone() else {
            self.say("Only a map started from its file can be reread.");
            return Next::Stay;
        };
        let question =
            ("Restart?", "This rereads the map and rules, and starts again on the same seed.");
        Next::open(Menu::confirming(
            question,
            "Restart",
            move |session: &mut Self, _| match session.start_again_from(source.clone()) {
                Ok(()) => {
                    session.say("Reloaded the map and rules, on the same seed.");
                    Next::Close
                }
                Err(error) => Next::swap(Page::of_text(
                    "Not reloaded",
                    &[&error.to_string(), "Your game is as it was."],
                )),
            },
        ))
    }

    /// On the same seed. A broken file changes nothing.
    pub(super) fn start_again_from(&mut self, source: Source) -> Result<(), BadInput> {
        let game = source.load(self.game().seed)?.start();
        // The run so far keeps its save, and the restart gets one of its own.
        if self.timeline.present().turn() > 0 {
            self.save();
            self.autosave.slot = self.autosave.slot.take().map(|slot| Slot::fresh(slot.home()));
        }
        self.source = Some(source);
        self.replace_game(game);
        Ok(())
    }
}
