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
    first_turn: u32,
    /// Where the header and then each frame ends.
    ends: Vec<u64>,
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
        let mut recorder =
            Self { file: File::create(path)?, first_turn: game.turn(), ends: Vec::new() };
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

    /// Writes the game's frame. After a rewind it replaces the frames that were undone.
    pub fn record(&mut self, game: &Game) -> io::Result<()> {
        let earlier_lines = game.turn().saturating_sub(self.first_turn) as usize + 1;
        if earlier_lines < self.ends.len() {
            self.ends.truncate(earlier_lines);
            self.file.set_len(self.ends[earlier_lines - 1])?;
            self.file.seek(SeekFrom::End(0))?;
        }
        self.write_line(&game.frame())
    }

    fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.file.write_all(&line)?;
        self.ends.push(self.ends.last().unwrap_or(&0) + line.len() as u64);
        Ok(())
    }
}

/// A recording opened for replay. Frames stay on disk until asked for, so any length will do.
pub struct Recording {
    pub header: Header,
    reader: BufReader<File>,
    starts: Vec<u64>,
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
        let mut recording = Self { header, reader, starts: Vec::new(), cut_off_at: None };
        loop {
            let start = recording.reader.stream_position()?;
            let line = read_line(&mut recording.reader)?;
            if line.trim_ascii().is_empty() && recording.reader.fill_buf()?.is_empty() {
                break;
            }
            if serde_json::from_slice::<Frame>(&line).is_err() {
                recording.cut_off_at = Some(recording.starts.len() + 2);
                break;
            }
            recording.starts.push(start);
        }
        match recording.starts.is_empty() {
            true => {
                Err(Unreadable::Damaged("it is cut off before its first whole frame".to_owned()))
            }
            false => Ok(recording),
        }
    }

    pub fn frame_count(&self) -> usize {
        self.starts.len()
    }

    /// The frame at `index`, or the last one.
    pub fn frame(&mut self, index: usize) -> Result<Frame, Unreadable> {
        self.reader.seek(SeekFrom::Start(self.starts[index.min(self.starts.len() - 1)]))?;
        Ok(serde_json::from_slice(&read_line(&mut self.reader)?)?)
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    Ok(line)
}
