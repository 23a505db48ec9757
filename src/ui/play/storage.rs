//! How a run is stored: its save, its recording and its score. A failure is a visible warning, and
//! play goes on.

use super::run::Run;
use crate::observe::Message;
use crate::store::recording::{Block, Recorder};
use crate::store::save::Save;
use crate::store::scores;
use crate::store::slots::Slot;
use std::io;
use std::path::Path;

const TURNS_BETWEEN_SAVES: u32 = 5;

#[derive(Default)]
pub struct Storage {
    /// A bot's run has none, and nor has a campaign until it has a kit.
    slot: Option<Slot>,
    recorder: Option<Recorder>,
    /// The run came from a save, so a recording of it may already exist.
    is_resumed: bool,
    is_due: bool,
    turns_unsaved: u32,
    save_failure: Option<String>,
    recording_failure: Option<String>,
    /// Once a campaign has ended: where its score and debrief went, or why they did not.
    result: Option<Result<Vec<String>, String>>,
}

impl Storage {
    pub fn resumed(slot: Slot) -> Self {
        Self { slot: Some(slot), is_resumed: true, ..Self::default() }
    }

    pub fn save_in(&mut self, slot: Slot) {
        self.slot = Some(slot);
        self.is_due = true;
    }

    /// Leaves the run so far its save, for a restart.
    pub fn take_fresh_slot(&mut self) {
        self.slot = self.slot.take().map(|slot| Slot::fresh(slot.home()));
    }

    pub fn is_saving(&self) -> bool {
        self.slot.is_some()
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub fn save_soon(&mut self) {
        self.is_due = true;
    }

    pub fn is_due(&self) -> bool {
        self.is_due
    }

    pub fn record_to(&mut self, path: &Path, run: &Run) -> io::Result<()> {
        let open = if self.is_resumed { Recorder::resume } else { Recorder::starting };
        self.recorder = Some(open(path, run.game(), block_of(run))?);
        Ok(())
    }

    pub fn note_turn(&mut self, run: &Run) {
        self.turns_unsaved += 1;
        self.is_due |= self.turns_unsaved >= TURNS_BETWEEN_SAVES || run.game().outcome().is_some();
        self.record(|recorder| recorder.record(run.game()));
    }

    /// The next block, or a restarted map, is added to the recording.
    pub fn note_new_game(&mut self, run: &Run) {
        self.is_due = true;
        self.record(|recorder| recorder.begin_again(run.game(), block_of(run)));
    }

    /// The player has agreed to lose the turns after the one on screen.
    pub fn drop_later_turns(&mut self, run: &Run) {
        self.is_due = true;
        self.record(|recorder| recorder.cut_back(run.game().turn()));
    }

    fn record(&mut self, write: impl FnOnce(&mut Recorder) -> io::Result<()>) {
        if let Some(Err(error)) = self.recorder.as_mut().map(write) {
            self.recorder = None;
            self.recording_failure = Some(format!("RECORDING STOPPED: {error}"));
        }
    }

    /// Saves the present, wherever in the past the player is looking.
    pub fn save(&mut self, run: &Run, log: &[(u32, Message)]) {
        self.is_due = false;
        self.turns_unsaved = 0;
        let Some(slot) = &mut self.slot else { return };
        if run.is_over() && (run.campaign.is_none() || matches!(self.result, Some(Ok(_)))) {
            self.save_failure = None;
            return slot.retire();
        }
        let save = Save {
            game: run.timeline.present().clone(),
            campaign: run.campaign.clone(),
            log: log.to_vec(),
        };
        self.save_failure = slot.write(&save).err().map(|error| format!("NOT SAVED: {error}"));
        // The save goes only once the score and debrief that replace it are on the disk.
        if let Some(campaign) = &run.campaign
            && run.is_over()
        {
            let result = scores::store_result(slot.home(), &slot.run(), campaign);
            if result.is_ok() {
                slot.retire();
                self.save_failure = None;
            }
            self.result = Some(result.map_err(|why| why.to_string()));
        }
    }

    pub fn save_failure(&self) -> Option<&str> {
        self.save_failure.as_deref()
    }

    pub fn warning(&self) -> Option<&str> {
        self.save_failure().or(self.recording_failure.as_deref())
    }

    /// Lines for the top of the debrief.
    pub fn postscript(&self) -> Vec<String> {
        match &self.result {
            None => Vec::new(),
            Some(Ok(lines)) => lines.clone(),
            Some(Err(why)) => vec![why.clone()],
        }
    }

    /// What to tell the user once the screen is gone.
    pub fn parting_words(&self, run: &Run) -> Option<String> {
        if let Some(Err(why)) = &self.result {
            return Some(why.clone());
        }
        if let Some(warning) = self.warning() {
            return Some(warning.to_owned());
        }
        let turn = run.timeline.present().turn();
        (self.is_saving() && !run.is_over())
            .then(|| format!("Saved on turn {turn}. Resume with: coldfeet play --continue"))
    }
}

fn block_of(run: &Run) -> Option<Block> {
    let campaign = run.campaign.as_ref()?;
    Some(Block { campaign_seed: campaign.seed, number: campaign.latest_block() })
}
