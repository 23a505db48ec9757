//! Saving and recording a session. A failure is a visible warning, and play goes on.

use super::Session;
use crate::game::Game;
use crate::store::recording::Recorder;
use crate::store::save::Save;
use crate::store::scores;
use crate::store::slots::Slot;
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
    /// Once a campaign has ended: where its score and debrief went, or why they did not.
    pub result: Option<Result<Vec<String>, String>>,
}

impl Autosave {
    pub fn note_turn(&mut self, game: &Game) {
        self.turns_unsaved += 1;
        self.is_due |= self.turns_unsaved >= TURNS_BETWEEN_SAVES || game.outcome().is_some();
        let written = self.recording.as_mut().map(|(_, recorder)| recorder.record(game));
        self.stop_recording_on(written.and_then(Result::err));
    }

    /// A campaign's next block is added to the recording, and a restarted map replaces it.
    pub fn restart_recording(&mut self, game: &Game, block: Option<usize>) {
        let Some((path, mut recorder)) = self.recording.take() else { return };
        let made = if block > Some(1) {
            recorder.begin(game, block).map(|()| recorder)
        } else {
            // A compressed file gets its last bytes as it closes, which must not land in the new one.
            drop(recorder);
            Recorder::starting(&path, game, block)
        };
        match made {
            Ok(recorder) => self.recording = Some((path, recorder)),
            Err(error) => self.stop_recording_on(Some(error)),
        }
    }

    fn stop_recording_on(&mut self, error: Option<std::io::Error>) {
        if let Some(error) = error {
            self.recording = None;
            self.recording_failure = Some(format!("RECORDING STOPPED: {error}"));
        }
    }

    pub fn warning(&self) -> Option<&str> {
        self.save_failure.as_deref().or(self.recording_failure.as_deref())
    }

    /// Lines for the top of the debrief.
    pub fn postscript(&self) -> Vec<String> {
        self.result.clone().map(|result| result.unwrap_or_else(|why| vec![why])).unwrap_or_default()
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

    /// Saves the present, wherever in the past the player is looking.
    pub fn save(&mut self) {
        let is_over = self.run_is_over();
        let autosave = &mut self.autosave;
        autosave.is_due = false;
        autosave.turns_unsaved = 0;
        let Some(slot) = &mut autosave.slot else { return };
        if is_over && (self.campaign.is_none() || matches!(autosave.result, Some(Ok(_)))) {
            autosave.save_failure = None;
            return slot.retire();
        }
        let save = Save {
            game: self.timeline.present().clone(),
            campaign: self.campaign.clone(),
            log: self.present_log.as_ref().unwrap_or(&self.log).clone(),
        };
        autosave.save_failure = slot.write(&save).err().map(|error| format!("NOT SAVED: {error}"));
        // The save goes only once the score and debrief that replace it are on the disk.
        if let Some(campaign) = self.campaign.as_ref().filter(|_| is_over) {
            let result = scores::store_result(slot.home(), &slot.run(), campaign);
            if result.is_ok() {
                slot.retire();
                autosave.save_failure = None;
            }
            autosave.result = Some(result.map_err(|why| why.to_string()));
        }
    }

    pub(super) fn run_is_over(&self) -> bool {
        let outcome = self.timeline.present().outcome();
        self.campaign.as_ref().map_or(outcome, |campaign| campaign.outcome).is_some()
    }

    pub fn parting_words(&self) -> Option<String> {
        let unstored = self.autosave.result.clone().and_then(Result::err);
        let saved = self.autosave.slot.is_some() && !self.run_is_over();
        let turn = self.timeline.present().turn();
        let farewell = || format!("Saved on turn {turn}. Resume with: coldfeet play --continue");
        unstored.or(self.autosave.warning().map(str::to_owned)).or_else(|| saved.then(farewell))
    }

    /// A campaign takes in the end of a block at once, so that quitting cannot undo a death.
    pub(super) fn settle_block(&mut self) {
        let game = self.timeline.game();
        let has_ended = game.outcome().is_some() && !self.block_is_settled;
        if let Some(campaign) = self.campaign.as_mut().filter(|_| has_ended) {
            self.block_is_settled = true;
            campaign.finish_block(game);
            self.save();
        }
    }
}
