//! Recordings: a header line, then one frame a line. They hold what happened, so replaying
//! one simulates nothing.

use super::{Format, Stamp, Unreadable};
use crate::game::Game;
use crate::map::Map;
use crate::observe::Frame;
use crate::rules::Rules;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

const FORMAT: Format = Format { name: "coldfeet-recording", version: 1 };
/// More than a frame of the most crowded map there can be.
const MAX_LINE_BYTES: u64 = 64 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    stamp: Stamp,
    pub seed: u64,
    pub map: Map,
    pub rules: Rules,
}

pub struct Recorder {
    file: File,
    length: u64,
    /// The turn of each frame, and where it starts.
    frames: Vec<(u32, u64)>,
}

impl Recorder {
    /// Replaces an earlier recording, but no other kind of file.
    pub fn create(path: &Path, game: &Game) -> io::Result<Self> {
        if path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            let opening = super::read_at_most(File::open(path)?, 64)?;
            if !String::from_utf8_lossy(&opening).contains(FORMAT.name) {
                return Err(io::Error::new(
                    io::ErrorKind::AlreadyExists,
                    "the file exists and is not a recording",
                ));
            }
        }
        let mut recorder = Self { file: File::create(path)?, length: 0, frames: Vec::new() };
        let header = Header {
            stamp: FORMAT.stamp(),
            seed: game.seed,
            map: game.world.map.clone(),
            rules: game.rules.clone(),
        };
        recorder.write_line(&header)?;
        recorder.record(game)?;
        Ok(recorder)
    }

    /// Carries on a recording of this same run, and otherwise does what `create` does.
    pub fn resume(path: &Path, game: &Game) -> io::Result<Self> {
        let earlier = path.is_file().then(|| Recording::open(path).ok()).flatten();
        let Some(mut earlier) = earlier.filter(|earlier| earlier.is_on_map_of(game)) else {
            return Self::create(path, game);
        };
        // After a crash it can run a few turns past the save, and those are played again.
        let kept = earlier.frames.partition_point(|&(turn, _)| turn <= game.turn());
        let last = earlier.frame(kept.saturating_sub(1)).map_err(io::Error::other)?;
        let is_current = last.turn == game.turn();
        if is_current && last.player.pos != game.world.player.pos {
            return Self::create(path, game);
        }
        let end = earlier.frames.get(kept).map_or(earlier.end, |&(_, start)| start);
        earlier.frames.truncate(kept);
        let mut recorder = Self {
            file: File::options().write(true).open(path)?,
            length: end,
            frames: earlier.frames,
        };
        recorder.cut_at(end)?;
        if !is_current {
            recorder.record(game)?;
        }
        Ok(recorder)
    }

    /// Writes the game's frame, in place of any from this turn on.
    pub fn record(&mut self, game: &Game) -> io::Result<()> {
        let kept = self.frames.partition_point(|&(turn, _)| turn < game.turn());
        if let Some(&(_, start)) = self.frames.get(kept) {
            self.frames.truncate(kept);
            self.cut_at(start)?;
        }
        let start = self.write_line(&game.frame())?;
        self.frames.push((game.turn(), start));
        Ok(())
    }

    fn cut_at(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.length = self.file.seek(SeekFrom::End(0))?;
        Ok(())
    }

    /// Returns where the line starts.
    fn write_line(&mut self, value: &impl Serialize) -> io::Result<u64> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.file.write_all(&line)?;
        self.length += line.len() as u64;
        Ok(self.length - line.len() as u64)
    }
}

/// A recording opened for replay. Frames stay on disk until asked for, so any length will do.
pub struct Recording {
    pub header: Header,
    reader: BufReader<File>,
    /// The turn of each frame, and where it starts. Turns played with no recorder are missing.
    frames: Vec<(u32, u64)>,
    /// Where the last whole frame ends.
    end: u64,
    /// The line at which it stopped making sense, if it did.
    pub cut_off_at: Option<usize>,
}

impl Recording {
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        let mut reader = BufReader::new(File::open(path)?);
        let first = read_line(&mut reader)?;
        let header = FORMAT.read(&first).map_err(|why| match why {
            Unreadable::Damaged(_) if !first.starts_with(b"{") => {
                Unreadable::WrongKind(FORMAT.name)
            }
            why => why,
        })?;
        let mut recording = Self { header, reader, frames: Vec::new(), end: 0, cut_off_at: None };
        loop {
            recording.end = recording.reader.stream_position()?;
            let line = read_line(&mut recording.reader)?;
            if line.trim_ascii().is_empty() && recording.reader.fill_buf()?.is_empty() {
                break;
            }
            let Ok(frame) = serde_json::from_slice::<Frame>(&line) else {
                recording.cut_off_at = Some(recording.frames.len() + 2);
                break;
            };
            recording.frames.push((frame.turn, recording.end));
        }
        match recording.frames.is_empty() {
            true => {
                Err(Unreadable::Damaged("it is cut off before its first whole frame".to_owned()))
            }
            false => Ok(recording),
        }
    }

    fn is_on_map_of(&self, game: &Game) -> bool {
        self.header.seed == game.seed && self.header.map.tiles() == game.world.map.tiles()
    }

    pub fn last_turn(&self) -> u32 {
        self.frames.last().map_or(0, |&(turn, _)| turn)
    }

    /// The index of the first frame on or after a turn.
    pub fn index_of(&self, turn: u32) -> usize {
        self.frames.partition_point(|frame| frame.0 < turn)
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// The frame at `index`, or the last one.
    pub fn frame(&mut self, index: usize) -> Result<Frame, Unreadable> {
        self.reader.seek(SeekFrom::Start(self.frames[index.min(self.frames.len() - 1)].1))?;
        Ok(serde_json::from_slice(&read_line(&mut self.reader)?)?)
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    Ok(line)
}
