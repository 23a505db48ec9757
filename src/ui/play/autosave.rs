//! Saving and recording a session. A failure is a visible warning, and play goes on.

use super::Session;
use crate::game::Game;
use crate::store::recording::Recorder;
use crate::store::save::Save;
use crate::store::slots::Slot;
use crate::store::{Home, scores};
use std::path::PathBuf;

const TURNS_BETWEEN_SAVES: u32 = 5;

#[derive(Default)]
pub struct Autosave {
    pub slot: Option<Slot>,
    pub recording: Option<(PathBuf, Recorder)>,
    pub is_due: bool,
    turns_unsaved: u32,
    pub save_failure: Option<String>,
    pub recording_failure: Option<String>,
    /// Lines for the end of the debrief: the rank, and where the text was put.
    pub postscript: Vec<String>,
}

impl Autosave {
    pub fn note_turn(&mut self, game: &Game) {
        self.turns_unsaved += 1;
        self.is_due |= self.turns_unsaved >= TURNS_BETWEEN_SAVES || game.outcome().is_some();
        let written = self.recording.as_mut().map(|(_, recorder)| recorder.record(game));
        self.stop_recording_on(written.and_then(Result::err));
    }

    pub fn restart_recording(&mut self, game: &Game) {
        let made = self
            .recording
            .as_mut()
            .map(|(path, old)| Recorder::create(path, game).map(|new| *old = new));
        self.stop_recording_on(made.and_then(Result::err));
    }

    fn stop_recording_on(&mut self, error: Option<std::io::Error>) {
        if let Some(error) = error {
            (self.recording, self.recording_failure) =
                (None, Some(format!("RECORDING STOPPED: {error}")));
        }
    }

    pub fn warning(&self) -> Option<&str> {
        self.save_failure.as_deref().or(self.recording_failure.as_deref())
    }
}

impl Session {
    /// Called once the frame is drawn, so that the disk never delays it. Returns whether the
    /// warning on screen has changed.
    pub fn autosave(&mut self) -> bool {
        let failed_before = self.autosave.save_failure.is_some();
        if self.autosave.is_due {
            self.save();
        }
        failed_before != self.autosave.save_failure.is_some()
    }

    pub fn save(&mut self) {
        let is_over = self.run_is_over();
        let autosave = &mut self.autosave;
        (autosave.is_due, autosave.turns_unsaved) = (false, 0);
        let Some(slot) = &mut autosave.slot else { return };
        if is_over {
            return slot.retire();
        }
        let save = Save {
            game: self.timeline.game().clone(),
            campaign: self.campaign.clone(),
            log: self.log.clone(),
        };
        autosave.save_failure = slot.write(&save).err().map(|error| format!("NOT SAVED: {error}"));
    }

    pub(super) fn run_is_over(&self) -> bool {
        self.campaign.as_ref().map_or(self.game().outcome(), |campaign| campaign.outcome).is_some()
    }

    pub fn parting_words(&self) -> Option<String> {
        let saved = self.autosave.slot.is_some() && !self.run_is_over();
        let farewell = || {
            format!("Saved on turn {}. Resume with: coldfeet play --continue", self.game().turn())
        };
        self.autosave.warning().map(str::to_owned).or_else(|| saved.then(farewell))
    }

    /// A campaign takes in the end of a block at once, so that quitting cannot undo a death.
    pub(super) fn settle_block(&mut self, home: &Home) {
        let game = self.timeline.game();
        let Some(campaign) =
            self.campaign.as_mut().filter(|_| game.outcome().is_some() && !self.block_is_settled)
        else {
            return;
        };
        self.block_is_settled = true;
        campaign.finish_block(game);
        if campaign.outcome.is_none() || self.bot.is_some() {
            return;
        }
        let rank = (!campaign.unscored).then(|| match scores::enter(home, campaign) {
            Ok(rank) => format!("Number {rank} on the score table."),
            Err(why) => format!("The score table is unchanged, because {why}."),
        });
        let kept = match scores::keep_debrief(home, campaign) {
            Ok(path) => format!("This debrief is saved as {}", path.display()),
            Err(error) => format!("This debrief could not be saved: {error}"),
        };
        self.autosave.postscript = rank.into_iter().chain([kept]).collect();
    }
}
