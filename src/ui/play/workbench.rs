//! The session's side of the overlay.

use super::session::{Errand, Session};
use super::{dialogs, files, time};
use crate::mind::{Actor, PersonId};
use crate::turn::Command;
use crate::turn::edit::Edit;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key};
use crate::ui::map::Truth;
use crate::ui::overlay::{Backing, Inspected, Overlay, Request, Subject};
use crate::ui::stack::{Exit, Next};
use crate::ui::widgets::Menu;

impl Inspected for Session {
    fn revision(&self) -> u64 {
        self.shown.revision
    }

    fn truth(&self) -> Truth {
        Truth::of_game(self.game())
    }

    fn backing(&self) -> Backing<'_> {
        Backing {
            map: &self.game().world.map,
            rules: &self.game().rules,
            game: Some(self.game()),
            chronicle: &self.run.chronicle,
            scars: &self.shown.scars,
            last_turn: self.run.timeline.last_turn(),
            running: self.bench.pace.running,
            notice: self.shown.notice.as_deref().or(self.storage.warning()),
        }
    }

    fn totals(&self, who: PersonId) -> Vec<i32> {
        let person = self.game().world.people.get(who).filter(|person| person.is_active());
        person.map(|person| person.trace.totals(self.game().turn())).unwrap_or_default()
    }

    fn take_spotlight(&mut self) -> Option<Actor> {
        self.bench.spotlight.take()
    }

    fn serve(&mut self, request: Request, context: &Context) -> Next<Self> {
        match request {
            Request::Close => close_overlay(self),
            Request::Say(words) => self.shown.say(words),
            Request::Seek(turn) => time::seek(self, turn),
            Request::RunUntil(kind) => time::begin_errand(self, Errand::Until(kind)),
            Request::Edit(edit) => time::edit(self, edit),
            Request::Unhandled(gesture, subject) => {
                match (gesture, context.control(gesture), subject) {
                    (Gesture::Key(Key::Char('f')), _, Some(Subject::Ghost(id))) => {
                        return Next::open(self.game().rules.ghost_states.names().fold(
                            Menu::new("Force which state?", ""),
                            |menu, state| {
                                menu.item(None, state.to_string(), move |session: &mut Self, _| {
                                    time::edit(session, Edit::Force(id, state));
                                    Next::Close
                                })
                            },
                        ));
                    }
                    (Gesture::Key(Key::Char('S')), ..) => {
                        self.save();
                        return Next::Leave(Exit::Sandbox);
                    }
                    (_, Some(Control::Quit), _) => {
                        return dialogs::save_and_leave(self, Exit::Quit);
                    }
                    (_, Some(Control::Restart), _) => return files::ask_to_restart(self),
                    (_, Some(Control::Move(dir)), _) if self.run.bot.is_none() => {
                        _ = self.play(&Command::Move(dir))
                    }
                    _ => time::while_watching(self, gesture),
                }
            }
        }
        Next::Stay
    }
}

pub fn open_overlay(session: &mut Session) -> Overlay {
    if let Some(campaign) = &mut session.run.campaign
        && campaign.outcome.is_none()
    {
        campaign.unscored = campaign.pack.is_none();
        session.storage.save_soon();
    }
    session.bench.overlay_is_open = true;
    let game = session.game();
    let selected = session.shown.selected().map(|enemy| enemy.id);
    let lately_broken = session.shown.last_broken.filter(|id| {
        let change = game.world.people.get(*id).and_then(|enemy| enemy.trace.last_change.as_ref());
        change.is_some_and(|change| selected.is_none() || change.turn + 10 >= game.turn())
    });
    Overlay::new(session, session.shown.tags.clone(), lately_broken.or(selected))
}

fn close_overlay(session: &mut Session) {
    session.bench.pace.running &= session.run.bot.is_some();
    session.bench.overlay_is_open = false;
    let shown = session.shown.view.turn;
    let present = session.run.timeline.present().turn();
    if shown < present {
        session.shown.say(format!(
            "This is turn {shown} of {present}. Nothing is lost unless you play on from here."
        ));
    } else if session.run.timeline.is_edited() {
        session
            .shown
            .say("Your what-if stays in this game. To drop it, rewind past it and play on.");
    }
}
