//! Playing on to a turn or an event, a batch at a time so that any key can stop it.

use super::Session;
use crate::mind::Actor;
use crate::observe::chronicle::subject_of;
use crate::turn::EventKind;

const TURNS_A_BATCH: usize = 200;

/// Where a game or recording is first shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub block: Option<usize>,
    pub turn: u32,
    pub who: Option<Actor>,
}

#[derive(Clone, Copy, Debug)]
pub enum Errand {
    Reach(Place),
    /// With no kind, anything that the timeline lists.
    Until(Option<EventKind>),
}

impl Session {
    pub fn open_at(&mut self, place: Place) {
        self.begin_errand(Errand::Reach(place));
        self.catch_up_from(0, false);
    }

    pub(super) fn begin_errand(&mut self, errand: Errand) {
        self.pace.running = false;
        self.errand = Some(errand);
        self.run_errand();
    }

    pub(super) fn run_errand(&mut self) {
        let Some(errand) = self.errand.take() else { return };
        for _ in 0..TURNS_A_BATCH {
            let before = (self.block, self.view.turn);
            match errand {
                Errand::Reach(place) if place.block > self.block => self.settle_block(),
                Errand::Reach(place) if place.turn <= self.view.turn => {
                    return self.spotlight = place.who;
                }
                _ if self.game().outcome().is_some() => return self.give_up_errand(),
                _ => {}
            }
            self.step();
            let now = self.view.turn;
            if (self.block, now) == before {
                return self.give_up_errand();
            }
            if let Errand::Until(kind) = errand {
                let found = self.chronicle.of_kind(kind).find(|entry| entry.0 == now);
                if let Some(who) = found.map(|(_, event)| subject_of(event)) {
                    return self.spotlight = who;
                }
            }
        }
        self.errand = Some(errand);
        self.say("Playing on. Any key stops.");
    }

    fn give_up_errand(&mut self) {
        if self.game().outcome().is_some() {
            self.say(format!("The game ended first, on turn {}.", self.view.turn));
        }
    }
}
