//! Writes a recording as the game is played, so that it is whole up to the last turn at any moment.
//!
//! Only `create` and `cut_back` ever take turns out of a file, and the user asks for both.

use super::lines::{Block, FORMAT, Header, read_line, text_of};
use super::resume::{self, CannotAdd};
use crate::game::Game;
use crate::store::Unreadable;
use crate::text;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Recorder {
    path: PathBuf,
    out: Box<dyn Write>,
    lines: usize,
    /// The turn and line of each frame of the game being recorded.
    frames: Vec<(u32, usize)>,
    /// The line of that game's header, while no turn of it has been played.
    unplayed_from: Option<usize>,
    /// Whether each line goes to the file at once, so that a crash loses nothing.
    is_live: bool,
}

impl Recorder {
    /// Replaces an earlier recording, but no other kind of file. `-` is standard output, and a name
    /// that ends in `.gz` is compressed.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::writing(path, Box::new(io::stdout())));
        }
        if has_contents(path) {
            may_replace(path).map_err(|why| io::Error::new(io::ErrorKind::AlreadyExists, why))?;
        }
        Ok(Self::writing(path, packing(path, File::create(path)?)))
    }

    fn writing(path: &Path, out: Box<dyn Write>) -> Self {
        let path = path.to_owned();
        Self { path, out, lines: 0, frames: Vec::new(), unplayed_from: None, is_live: true }
    }

    /// For a game that is played in one go. It compresses better, and needs a `flush` at the end.
    pub fn batched(self) -> Self {
        Self { is_live: false, ..self }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// A new recording, with its first frame.
    pub fn starting(path: &Path, game: &Game, block: Option<Block>) -> io::Result<Self> {
        let mut recorder = Self::create(path)?;
        recorder.begin(game, block)?;
        Ok(recorder)
    }

    /// Adds to a recording of this same run. Any other file is refused, and left as it is.
    pub fn resume(path: &Path, game: &Game, block: Option<Block>) -> io::Result<Self> {
        if !has_contents(path) {
            return Self::starting(path, game, block);
        }
        let refused = |why: CannotAdd| {
            io::Error::other(format!("it was left as it is, because {why}; give another name"))
        };
        let earlier = resume::survey(path, game, block).map_err(refused)?;
        let mut recorder = Self::writing(path, Box::new(io::sink()));
        recorder.keep(earlier.lines)?;
        match earlier.leads_up {
            Some(frames) => {
                recorder.frames = frames;
                recorder.record(game)?;
            }
            None => recorder.begin(game, block)?,
        }
        Ok(recorder)
    }

    /// Starts on a game, after any that the recording already holds.
    pub fn begin(&mut self, game: &Game, block: Option<Block>) -> io::Result<()> {
        let header_line = self.lines;
        self.frames.clear();
        self.write_line(&Header::of(game, block))?;
        self.record(game)?;
        self.unplayed_from = Some(header_line);
        Ok(())
    }

    /// The same, but in place of a game that was begun and never played.
    pub fn begin_again(&mut self, game: &Game, block: Option<Block>) -> io::Result<()> {
        if let Some(line) = self.unplayed_from
            && self.path.is_file()
        {
            self.keep(line)?;
        }
        self.begin(game, block)
    }

    /// Writes the game's frame, unless that turn is already there.
    pub fn record(&mut self, game: &Game) -> io::Result<()> {
        if self.frames.last().is_some_and(|&(turn, _)| turn >= game.turn()) {
            return Ok(());
        }
        self.unplayed_from = None;
        self.frames.push((game.turn(), self.lines));
        self.write_line(&game.frame())
    }

    /// Drops the frames after a turn, for playing on from the past.
    pub fn cut_back(&mut self, last_turn: u32) -> io::Result<()> {
        let kept = self.frames.partition_point(|&(turn, _)| turn <= last_turn);
        if let Some(&(_, line)) = self.frames.get(kept) {
            self.keep(line)?;
            self.frames.truncate(kept);
        }
        Ok(())
    }

    /// Goes on writing after the file's first lines. It is copied to do so, since gzip cannot be
    /// cut, nor added to if it was never closed. A failure leaves the file as it was.
    fn keep(&mut self, lines: usize) -> io::Result<()> {
        let path = self.path.canonicalize()?;
        let copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        copy.as_file().set_permissions(path.metadata()?.permissions())?;
        let mut out = packing(&self.path, copy.as_file().try_clone()?);
        let mut text = text_of(&path)?;
        for _ in 0..lines {
            out.write_all(read_line(&mut text)?.trim_ascii_end())?;
            out.write_all(b"\n")?;
        }
        out.flush()?;
        copy.as_file().sync_data()?;
        drop(text);
        self.out = out;
        self.lines = lines;
        copy.persist(path).map(drop).map_err(|failure| failure.error)
    }

    fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let line = text::escaped_json(serde_json::to_string(value)?) + "\n";
        self.lines += 1;
        self.out.write_all(line.as_bytes())?;
        if self.is_live { self.flush() } else { Ok(()) }
    }
}

fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}

fn may_replace(path: &Path) -> Result<(), String> {
    let first = text_of(path).and_then(|mut text| read_line(&mut text)).unwrap_or_default();
    if let Err(newer @ Unreadable::Newer { .. }) = FORMAT.check(&first) {
        return Err(format!("it was left as it is, because {newer}"));
    }
    // One whose header was cut short is still a recording.
    let opening = &first[..first.len().min(64)];
    if String::from_utf8_lossy(opening).contains(FORMAT.name) {
        Ok(())
    } else {
        Err("the file exists and is not a recording".to_owned())
    }
}

fn packing(path: &Path, file: File) -> Box<dyn Write> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        Box::new(GzEncoder::new(file, Compression::best()))
    } else {
        Box::new(file)
    }
}
