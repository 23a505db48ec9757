//! The session's side of the overlay: stepping, rewinding, what-if edits and rereading files.

use super::dialogs::Choice;
use super::errand::{Errand, Place};
use super::{Mode, Session};
use crate::game::Seat;
use crate::ghost::State;
use crate::store::slots::Slot;
use crate::turn::Command;
use crate::turn::edit::Edit;
use crate::ui::app::{Gesture, Next};
use crate::ui::keys::{Key, Verb};
use crate::ui::overlay::{Overlay, Request, Subject};
use crate::ui::popup::{Menu, Page};
use strum::IntoEnumIterator;

impl Session {
    pub(super) fn open_overlay(&mut self) {
        if let Some(campaign) = self.campaign.as_mut().filter(|campaign| campaign.outcome.is_none())
        {
            campaign.unscored = true;
            self.autosave.is_due = true;
        }
        let game = self.timeline.game();
        let lately_broken = self.last_broken.filter(|id| {
            let change =
                game.world.people.get(*id).and_then(|enemy| enemy.trace.last_change.as_ref());
            change.is_some_and(|change| self.selected.is_none() || change.turn + 10 >= game.turn())
        });
        self.overlay =
            Some(Overlay::new(&game.world.map, game.frame(), lately_broken.or(self.selected)));
    }

    pub(super) fn in_overlay(&mut self, gesture: Gesture, verb: Option<Verb>) -> Next {
        let Some(overlay) = &mut self.overlay else { return Next::Stay };
        match overlay.handle(gesture, &self.chronicle) {
            Request::Nothing => {}
            Request::Close => {
                self.pace.running &= self.bot.is_some();
                self.overlay = None;
                let warning =
                    "Your what-if stays in this game. To drop it, rewind past it and play on.";
                let (shown, present) = (self.view.turn, self.timeline.present().turn());
                let looking_back = format!(
                    "This is turn {shown} of {present}. Nothing is lost unless you play on from here."
                );
                self.notice = (shown < present)
                    .then_some(looking_back)
                    .or(self.timeline.is_edited().then(|| warning.to_owned()));
            }
            Request::Say(words) => self.notice = Some(words.to_owned()),
            Request::Help => self.mode = Mode::Page(Overlay::help()),
            Request::Seek(turn) => self.seek(turn),
            Request::RunUntil(kind) => self.begin_errand(Errand::Until(kind)),
            Request::Edit(edit) => self.edit(edit),
            Request::Unhandled => match (gesture, verb, overlay.subject()) {
                (Gesture::Key(Key::Char('f')), _, Some(Subject::Ghost(id))) => {
                    let states = State::iter().map(|state| {
                        (state.as_ref().to_owned(), Choice::Edit(Edit::Force(id, state)))
                    });
                    self.mode = Mode::Menu(Menu::new("Force which state?", "").items(states));
                }
                (_, Some(Verb::Quit), _) => return self.choose(Choice::Quit),
                (_, Some(Verb::Restart), _) => self.reread_files(),
                (_, Some(Verb::Move(dir)), _) if self.bot.is_none() => {
                    _ = self.play(&Command::Move(dir))
                }
                _ => self.while_watching(gesture),
            },
        }
        Next::Stay
    }

    pub(super) fn while_watching(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Tick => self.step(),
            Gesture::Key(Key::Char('.')) => self.seek(self.view.turn + 1),
            Gesture::Key(Key::Char(',')) => self.seek(self.view.turn.saturating_sub(1)),
            Gesture::Key(key) => self.pace.handle(key),
            _ => {}
        }
    }

    /// One turn on: what was played before a rewind, else the bot's choice, else a wait.
    pub(super) fn step(&mut self) {
        let offer = self
            .campaign
            .as_ref()
            .map(|campaign| &campaign.offer)
            .filter(|offer| !offer.is_empty());
        if let Some(pick) = self.bot.as_ref().zip(offer).map(|(bot, offer)| bot.pick(offer)) {
            self.start_next_block(pick);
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
            self.notice =
                Some("The campaign has taken this block in, so it cannot be rewound.".to_owned());
        } else if self.campaign.as_ref().is_none_or(|campaign| campaign.unscored)
            || self.bot.is_some()
        {
            self.timeline.rewind(turn);
            let now = self.game().turn();
            if now < self.view.turn {
                self.present_log.get_or_insert_with(|| self.log.clone());
                self.log.retain(|(turn, _)| *turn < now);
                self.take_in_turn();
                self.refresh();
            }
            self.notice = (turn < now).then(|| format!("This game goes back only to turn {now}."));
        }
    }

    /// Whether changing the turn on screen would cut short a person's run, or a recording.
    pub(super) fn would_lose_turns(&self) -> bool {
        self.timeline.is_in_past() && (self.bot.is_none() || self.autosave.recording.is_some())
    }

    pub(super) fn ask_before_changing_the_past(&mut self, change: Choice) {
        let (shown, present) = (self.view.turn, self.timeline.present().turn());
        let text = format!(
            "You are looking at turn {shown} of {present}. Playing on from here replaces the later turns, in the save and in any recording."
        );
        let menu = Menu::new("Change the past?", &text)
            .item('r', format!("Return to turn {present}"), Choice::Present)
            .item(
                'P',
                format!("Play on from turn {shown}"),
                Choice::ChangeThePast(Box::new(change)),
            );
        self.pace.running = false;
        self.mode = Mode::Menu(menu);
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
            return self.ask_before_changing_the_past(Choice::Edit(edit));
        }
        self.notice = Some(match self.timeline.edit(edit) {
            Ok(done) => format!("{done} It shows in the sum next turn: press . to play on."),
            Err(why) => why.to_string(),
        });
        self.view = self.game().view();
        self.refresh();
    }

    /// Starts again from the files as they now are, on the same seed. A broken file changes nothing.
    pub(super) fn reread_files(&mut self) {
        let Some(source) = &self.source else {
            return self.notice =
                Some("Only a map started from its file can be reread.".to_owned());
        };
        match source.load(self.game().seed) {
            Err(error) => {
                self.mode = Mode::Page(Page::of_text(
                    "Not reloaded",
                    &[error.to_string(), "Your game is as it was.".to_owned()],
                ))
            }
            Ok(setup) => {
                // The run so far keeps its save, and the restart gets one of its own.
                if self.view.turn > 0 {
                    self.save();
                    self.autosave.slot =
                        self.autosave.slot.take().map(|slot| Slot::fresh(slot.home()));
                }
                self.replace_game(setup.start());
                self.notice = Some("Reloaded the map and rules, on the same seed.".to_owned());
            }
        }
    }
}
