//! Starting again from the map and rules as they now are: when asked to, or whenever they are saved.

use super::Session;
use crate::store::source::{BadInput, Source};
use crate::ui::stack::Next;
use crate::ui::widgets::{Menu, Page};
use std::time::Duration;

pub const WATCH_EVERY: Duration = Duration::from_millis(250);

pub fn watch_files(session: &mut Session) {
    session.watched = session.source.as_ref().map(Source::stamp);
    session.shown.say("The map and rules are reread whenever they are saved, until you move.");
}

pub fn is_watching(session: &Session) -> bool {
    session.watched.is_some() && session.run.timeline.present().turn() == 0
}

pub fn reread_if_saved(session: &mut Session) {
    let Some(source) = session.source.clone() else { return };
    let now = Some(source.stamp());
    if session.watched == now {
        return;
    }
    session.watched = now;
    match start_again_from(session, source) {
        Ok(()) => session.shown.say("Reloaded the map and rules."),
        Err(error) => session.shown.say(format!("Not reloaded: {error}")),
    }
}

pub fn ask_to_restart(session: &mut Session) -> Next<Session> {
    let Some(source) = session.source.clone() else {
        session.shown.say("Only a map started from its file can be reread.");
        return Next::Stay;
    };
    let mut words = "This rereads the map and rules, and starts again on the same seed.".to_owned();
    if session.storage.is_saving() {
        words += " The run so far keeps its save.";
    }
    if session.storage.is_recording() {
        words += " It replaces nothing in the recording: the new game is added to it.";
    }
    let restart =
        move |session: &mut Session, _: &_| match start_again_from(session, source.clone()) {
            Ok(()) => {
                session.shown.say("Reloaded the map and rules, on the same seed.");
                Next::Close
            }
            Err(error) => Next::swap(Page::of_text(
                "Not reloaded",
                &[&error.to_string(), "Your game is as it was."],
            )),
        };
    Next::open(Menu::confirming(("Restart?", &words), "Restart", restart))
}

/// On the same seed. A broken file changes nothing.
pub fn start_again_from(session: &mut Session, source: Source) -> Result<(), BadInput> {
    let game = source.load(session.game().seed)?.start();
    if session.run.timeline.present().turn() > 0 {
        session.save();
        session.storage.take_fresh_slot();
    }
    session.source = Some(source);
    session.replace_game(game);
    Ok(())
}
