//! The session's side of the overlay: stepping, rewinding, what-if edits and rereading files.

use super::Session;
use super::dialogs::{Question, Rewrite, Way};
use super::errand::{Errand, Place};
use crate::game::Seat;
use crate::game::campaign::Campaign;
use crate::ghost::State;
use crate::mind::{Actor, EnemyId};
use crate::turn::Command;
use crate::turn::edit::Edit;
use crate::ui::app::{Context, Gesture};
use crate::ui::keys::{Key, Verb};
use crate::ui::map::Truth;
use crate::ui::overlay::{Backing, Inspected, Overlay, Request, Subject};
use crate::ui::stack::Next;
use crate::ui::widgets::Menu;
use strum::IntoEnumIterator;

impl Inspected for Session {
    fn revision(&self) -> u64 {
        self.revision
    }

    fn truth(&self) -> Truth {
        Truth::new(&self.game().world.map, self.game().frame())
    }

    fn backing(&self) -> Backing<'_> {
        Backing {
            map: &self.game().world.map,
            rules: &self.game().rules,
            game: Some(self.game()),
            chronicle: &self.chronicle,
            scars: &self.scars,
            last_turn: self.timeline.last_turn(),
            running: self.pace.running,
            notice: self.notice.as_deref().or(self.autosave.warning()),
        }
    }

    fn totals(&self, who: EnemyId) -> Vec<i32> {
        let person = self.game().world.people.get(who).filter(|person| person.is_active());
        person.map(|person| person.trace.totals(self.game().turn())).unwrap_or_default()
    }

    fn take_spotlight(&mut self) -> Option<Actor> {
        self.spotlight.take()
    }

    fn serve(&mut self, request: Request, context: &Context) -> Next<Self> {
        match request {
            Request::Close => self.close_overlay(),
            Request::Say(words) => self.say(words),
            Request::Seek(turn) => self.seek(turn),
            Request::RunUntil(kind) => self.begin_errand(Errand::Until(kind)),
            Request::Edit(edit) => self.edit(edit),
            Request::Unhandled(gesture, subject) => match (gesture, context.verb(gesture), subject)
            {
                (Gesture::Key(Key::Char('f')), _, Some(Subject::Ghost(id))) => {
                    return Next::open(State::iter().fold(
                        Menu::new("Force which state?", ""),
                        |menu, state| {
                            menu.item(None, state.as_ref(), move |session: &mut Self, _| {
                                session.edit(Edit::Force(id, state));
                                Next::Close
                            })
                        },
                    ));
                }
                (_, Some(Verb::Quit), _) => return self.save_and_leave(Way::Out, context),
                (_, Some(Verb::Restart), _) => return self.ask_to_restart(),
                (_, Some(Verb::Move(dir)), _) if self.bot.is_none() => {
                    _ = self.play(&Command::Move(dir))
                }
                _ => self.while_watching(gesture),
            },
        }
        Next::Stay
    }
}

impl Session {
    pub(super) fn open_overlay(&mut self) -> Overlay {
        if let Some(campaign) = self.campaign.as_mut().filter(|campaign| campaign.outcome.is_none())
        {
            campaign.unscored = true;
            self.autosave.is_due = true;
        }
        self.is_inspected = true;
        let (game, selected) = (self.game(), self.selected().map(|enemy| enemy.id));
        let lately_broken = self.last_broken.filter(|id| {
            let change =
                game.world.people.get(*id).and_then(|enemy| enemy.trace.last_change.as_ref());
            change.is_some_and(|change| selected.is_none() || change.turn + 10 >= game.turn())
        });
        Overlay::new(self, self.tags.clone(), lately_broken.or(selected))
    }

    fn close_overlay(&mut self) {
        self.pace.running &= self.bot.is_some();
        self.is_inspected = false;
        let (shown, present) = (self.view.turn, self.timeline.present().turn());
        if shown < present {
            self.say(format!(
                "This is turn {shown} of {present}. Nothing is lost unless you play on from here."
            ));
        } else if self.timeline.is_edited() {
            self.say("Your what-if stays in this game. To drop it, rewind past it and play on.");
        }
    }

    pub(super) fn while_watching(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Tick if self.errand.is_some() => self.run_errand(),
            Gesture::Tick if self.pace.running => self.step(),
            Gesture::Key(Key::Char('.')) => self.seek(self.view.turn + 1),
            Gesture::Key(Key::Char(',')) => self.seek(self.view.turn.saturating_sub(1)),
            Gesture::Key(key) => self.pace.handle(key),
            _ => {}
        }
    }

    /// One turn on: what was played before a rewind, else the bot's choice, else a wait.
    pub(super) fn step(&mut self) {
        let is_at_fork = self.campaign.as_ref().is_some_and(|campaign| campaign.at_fork);
        if is_at_fork && self.bot.is_some() {
            self.change_campaign(Campaign::move_on);
        } else if self.timeline.redo() {
            self.after_turn();
        } else {
            let command = self
                .bot
                .as_mut()
                .map_or(Command::Wait, |bot| bot.choose(&Seat::at(self.timeline.game())));
            self.pace.running &= self.play(&command);
        }
    }

    fn seek(&mut self, turn: u32) {
        self.pace.running = false;
        if turn > self.view.turn {
            // Stepping on from the end of a block begins the next.
            if self.game().outcome().is_some() {
                self.step()
            } else {
                self.begin_errand(Errand::Reach(Place { turn, ..Place::default() }))
            }
        } else if self.block_is_settled {
            self.say("The campaign has taken this block in, so it cannot be rewound.");
        } else if self.campaign.as_ref().is_none_or(|campaign| campaign.unscored)
            || self.bot.is_some()
        {
            self.timeline.rewind(turn);
            let now = self.game().turn();
            if now < self.view.turn {
                self.present_log.get_or_insert_with(|| self.log.clone());
                self.log.retain(|(turn, _)| *turn < now);
                self.take_in_turn();
            }
            self.notice = (turn < now).then(|| format!("This game goes back only to turn {now}."));
        }
    }

    /// Whether changing the turn on screen would cut short a person's run, or a recording.
    pub(super) fn would_lose_turns(&self) -> bool {
        self.timeline.is_in_past() && (self.bot.is_none() || self.autosave.recording.is_some())
    }

    pub(super) fn abandon_present(&mut self) {
        self.timeline.abandon_present();
        self.present_log = None;
        self.autosave.note_turn(self.timeline.game());
    }

    pub(super) fn return_to_present(&mut self) {
        self.timeline.return_to_present();
        self.view = self.game().view();
        if let Some(log) = self.present_log.take() {
            self.log = log;
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        if self.would_lose_turns() {
            return self.question = Some(Question::ChangeThePast(Rewrite::Edit(edit)));
        }
        match self.timeline.edit(edit) {
            Ok(done) => {
                self.say(format!("{done} It shows in the sum next turn: press . to play on."))
            }
            Err(why) => self.say(why),
        }
        self.view = self.game().view();
        self.refresh();
    }
}
