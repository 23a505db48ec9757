//! Reads a recording only as far as it has been asked to, so a long one opens at once. Of all its
//! games, only the one being looked at is held in memory.

use super::lines::{FORMAT, Header, Outline, is_at_end, read_frame, read_line, text_of};
use crate::observe::Frame;
use crate::observe::chronicle::Chronicle;
use crate::store::Unreadable;
use crate::turn::Event;
use serde::Deserialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

/// One game within a recording.
pub struct Part {
    pub block: Option<usize>,
    /// Where its header starts in the copy.
    start: u64,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub part: usize,
    /// Turns played with no recorder are missing.
    pub turn: u32,
    /// Where its line starts in the copy.
    start: u64,
}

pub struct Recording {
    pub parts: Vec<Part>,
    /// The frames read so far.
    pub frames: Vec<Entry>,
    /// The line, from 1, at which it stopped making sense, if it did.
    pub cut_off_at: Option<usize>,
    /// The part that was last turned to, with its header and its events as far as they have been read.
    current: usize,
    pub header: Header,
    pub chronicle: Chronicle,
    unread: Option<Box<dyn BufRead>>,
    lines_read: usize,
    /// What has been read, in a temporary file, since neither gzip nor a pipe can be sought in.
    copy: File,
}

impl Recording {
    /// Reads the header and the first frame.
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        let mut text = text_of(path)?;
        let first = read_line(&mut text)?;
        if !first.starts_with(b"{") {
            return Err(Unreadable::WrongKind(FORMAT.name));
        }
        let header = Header::read(&first)?;
        let no_room = |error: io::Error| {
            let folder = std::env::temp_dir();
            io::Error::other(format!(
                "no working copy can be made in {}: {error}",
                folder.display()
            ))
        };
        let mut recording = Self {
            parts: Vec::new(),
            frames: Vec::new(),
            cut_off_at: None,
            current: 0,
            header,
            chronicle: Chronicle::default(),
            unread: Some(text),
            lines_read: 1,
            copy: tempfile::tempfile().map_err(no_room)?,
        };
        recording.take_in(&first)?;
        recording.read_until(|recording| !recording.frames.is_empty());
        if recording.frames.is_empty() {
            return Err(Unreadable::Damaged(
                "it is cut off before its first whole frame".to_owned(),
            ));
        }
        Ok(recording)
    }

    pub fn is_all_read(&self) -> bool {
        self.unread.is_none()
    }

    /// Reads on until something holds, or to the end.
    pub fn read_until(&mut self, enough: impl Fn(&Self) -> bool) {
        while !enough(self)
            && let Some(mut text) = self.unread.take()
        {
            self.lines_read += 1;
            match read_line(&mut text) {
                Ok(line) if self.take_in(&line).is_ok() => self.unread = Some(text),
                Ok(line)
                    if line.trim_ascii().is_empty() && is_at_end(&mut text).unwrap_or(false) => {}
                _ => self.cut_off_at = Some(self.lines_read),
            }
        }
    }

    /// Reads to the end of the game that is being looked at.
    pub fn read_this_part(&mut self) {
        self.read_until(|recording| recording.parts.len() > recording.current + 1);
    }

    fn take_in(&mut self, line: &[u8]) -> Result<(), Unreadable> {
        let outline = Outline::of(line)?;
        let start = self.copy.seek(SeekFrom::End(0))?;
        self.copy.write_all(line)?;
        match outline {
            Outline::Header { block } => self.parts.push(Part { block, start }),
            Outline::Frame { turn } => {
                let part = self.parts.len().saturating_sub(1);
                if part == self.current {
                    self.chronicle.note(turn, events_in(line)?);
                }
                self.frames.push(Entry { part, turn, start });
            }
        }
        Ok(())
    }

    /// Makes `header` and `chronicle` those of a part.
    pub fn turn_to(&mut self, part: usize) -> Result<(), Unreadable> {
        if part == self.current {
            return Ok(());
        }
        let header = Header::read(&self.line_at(self.parts[part].start)?)?;
        let mut chronicle = Chronicle::default();
        for entry in self.frames_of(part) {
            chronicle.note(entry.turn, events_in(&self.line_at(entry.start)?)?);
        }
        self.current = part;
        self.header = header;
        self.chronicle = chronicle;
        Ok(())
    }

    fn frames_of(&self, part: usize) -> &[Entry] {
        let first = self.frames.partition_point(|entry| entry.part < part);
        let end = self.frames.partition_point(|entry| entry.part <= part);
        &self.frames[first..end]
    }

    /// The last turn of a part, as far as has been read.
    pub fn last_turn(&self, part: usize) -> u32 {
        self.frames_of(part).last().map_or(0, |entry| entry.turn)
    }

    /// The index of the last frame of a part that is on or before a turn, or else of its first.
    pub fn index_of(&mut self, part: usize, turn: u32) -> usize {
        let is_past = |entry: &Entry| (entry.part, entry.turn) >= (part, turn);
        self.read_until(|recording| recording.frames.last().is_some_and(is_past));
        let first = self.frames.partition_point(|entry| entry.part < part);
        let through = self.frames.partition_point(|entry| (entry.part, entry.turn) <= (part, turn));
        through.saturating_sub(1).max(first).min(self.frames.len() - 1)
    }

    /// An index that there is a frame for: this one, or the last.
    pub fn reach(&mut self, index: usize) -> usize {
        self.read_until(|recording| recording.frames.len() > index);
        index.min(self.frames.len() - 1)
    }

    /// The frame at `index`, or the last one.
    pub fn frame(&mut self, index: usize) -> Result<Frame, Unreadable> {
        let index = self.reach(index);
        Ok(read_frame(&self.line_at(self.frames[index].start)?)?)
    }

    fn line_at(&self, start: u64) -> io::Result<Vec<u8>> {
        let mut copy = BufReader::new(&self.copy);
        copy.seek(SeekFrom::Start(start))?;
        read_line(&mut copy)
    }
}

fn events_in(frame: &[u8]) -> serde_json::Result<Vec<Event>> {
    #[derive(Deserialize)]
    struct Happenings {
        events: Vec<Event>,
    }
    serde_json::from_slice(frame).map(|frame: Happenings| frame.events)
}
