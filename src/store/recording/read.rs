//! Reads a recording only as far as it has been asked to, so a long one opens at once.

use super::{FORMAT, Header};
use crate::observe::Frame;
use crate::observe::chronicle::Chronicle;
use crate::store::Unreadable;
use crate::turn::Event;
use flate2::bufread::MultiGzDecoder;
use serde::Deserialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// More than a frame of the most crowded map there can be.
const MAX_LINE_BYTES: u64 = 64 << 20;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// A recording's text, unpacked if it is compressed.
pub(super) fn text_of(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(File::open(path)?);
    let is_compressed = file.fill_buf()?.starts_with(&GZIP_MARK);
    Ok(if is_compressed {
        Box::new(BufReader::new(MultiGzDecoder::new(file)))
    } else {
        Box::new(file)
    })
}

pub(super) fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    Ok(line)
}

/// One game within a recording.
pub struct Part {
    pub header: Header,
    pub chronicle: Chronicle,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub part: usize,
    /// Turns played with no recorder are missing.
    pub turn: u32,
    /// Its line of the file, from 0, and where that starts in the copy.
    pub(super) line: usize,
    start: u64,
}

pub struct Recording {
    pub parts: Vec<Part>,
    /// The frames read so far.
    pub frames: Vec<Entry>,
    /// The line, from 1, at which it stopped making sense, if it did.
    pub cut_off_at: Option<usize>,
    unread: Option<Box<dyn BufRead>>,
    lines_read: usize,
    /// What has been read, in a temporary file, since neither gzip nor a pipe can be sought in.
    copy: File,
}

/// The part of a frame that is indexed.
#[derive(Deserialize)]
struct Outline {
    turn: u32,
    events: Vec<Event>,
}

impl Recording {
    /// Reads the header and the first frame.
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        let mut text = text_of(path)?;
        let first = read_line(&mut text)?;
        let header = FORMAT.read(&first).map_err(|why| match why {
            Unreadable::Damaged(_) if !first.starts_with(b"{") => {
                Unreadable::WrongKind(FORMAT.name)
            }
            why => why,
        })?;
        let mut recording = Self {
            parts: vec![Part { header, chronicle: Chronicle::default() }],
            frames: Vec::new(),
            cut_off_at: None,
            unread: Some(text),
            lines_read: 1,
            copy: tempfile::tempfile()?,
        };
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
            let line = read_line(&mut text);
            self.lines_read += 1;
            let is_end = line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty())
                && text.fill_buf().is_ok_and(<[u8]>::is_empty);
            match line.map_err(Unreadable::from).and_then(|line| self.take_in(&line)) {
                Ok(()) => self.unread = Some(text),
                Err(_) if is_end => {}
                Err(_) => self.cut_off_at = Some(self.lines_read),
            }
        }
    }

    fn take_in(&mut self, line: &[u8]) -> Result<(), Unreadable> {
        let Ok(Outline { turn, events }) = serde_json::from_slice(line) else {
            self.parts.push(Part { header: FORMAT.read(line)?, chronicle: Chronicle::default() });
            return Ok(());
        };
        let (part, start) = (self.parts.len() - 1, self.copy.seek(SeekFrom::End(0))?);
        self.copy.write_all(line)?;
        self.frames.push(Entry { part, turn, line: self.lines_read - 1, start });
        self.parts[part].chronicle.note(turn, events);
        Ok(())
    }

    /// The last turn of a part, as far as has been read.
    pub fn last_turn(&self, part: usize) -> u32 {
        self.frames.iter().rfind(|entry| entry.part == part).map_or(0, |entry| entry.turn)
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
        self.copy.seek(SeekFrom::Start(self.frames[index].start))?;
        Ok(serde_json::from_slice(&read_line(&mut BufReader::new(&self.copy))?)?)
    }
}
