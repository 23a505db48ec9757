//! Writes a recording as the game is played, so that it is whole up to the last turn at any moment.

use super::read::{Recording, read_line, text_of};
use super::{FORMAT, Header};
use crate::game::Game;
use crate::store::read_at_most;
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
    /// Whether each line goes to the file at once, so that a crash loses nothing.
    is_live: bool,
}

impl Recorder {
    /// Replaces an earlier recording, but no other kind of file. `-` is standard output, and a name
    /// that ends in `.gz` is compressed.
    pub fn create(path: &Path) -> io::Result<Self> {
        let out: Box<dyn Write> = if path == Path::new("-") {
            Box::new(io::stdout())
        } else {
            if path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
                let opening = read_at_most(text_of(path)?, 64).unwrap_or_default();
                if !String::from_utf8_lossy(&opening).contains(FORMAT.name) {
                    return Err(io::Error::new(
                        io::ErrorKind::AlreadyExists,
                        "the file exists and is not a recording",
                    ));
                }
            }
            packing(path, File::create(path)?)
        };
        Ok(Self { path: path.to_owned(), out, lines: 0, frames: Vec::new(), is_live: true })
    }

    /// For a game that is played in one go. It compresses better, and needs a `flush` at the end.
    pub fn batched(self) -> Self {
        Self { is_live: false, ..self }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// A new recording, with its first frame.
    pub fn starting(path: &Path, game: &Game, block: Option<usize>) -> io::Result<Self> {
        let mut recorder = Self::create(path)?;
        recorder.begin(game, block).map(|()| recorder)
    }

    /// Starts on a game, after any that the recording already holds.
    pub fn begin(&mut self, game: &Game, block: Option<usize>) -> io::Result<()> {
        self.frames.clear();
        self.write_line(&Header {
            stamp: FORMAT.stamp(),
            seed: game.seed,
            seed_text: game.seed.to_string(),
            block,
            map: game.world.map.clone(),
            rules: game.rules.clone(),
        })?;
        self.record(game)
    }

    /// Carries on a recording of this same run, and replaces any other.
    pub fn resume(path: &Path, game: &Game, block: Option<usize>) -> io::Result<Self> {
        let earlier = path.is_file().then(|| Recording::open(path).ok()).flatten();
        let Some(mut recorder) = earlier.and_then(|earlier| Self::after(earlier, path, game))
        else {
            return Self::starting(path, game, block);
        };
        recorder.keep(recorder.lines)?;
        if recorder.frames.last().is_none_or(|&(turn, _)| turn < game.turn()) {
            recorder.record(game)?;
        }
        Ok(recorder)
    }

    /// A recorder that would go on from this game's turn in an earlier recording, if it is there.
    fn after(mut earlier: Recording, path: &Path, game: &Game) -> Option<Self> {
        earlier.read_until(|_| false);
        let is_this_game = |header: &Header| {
            header.seed == game.seed && header.map.tiles() == game.world.map.tiles()
        };
        let part = earlier.parts.iter().rposition(|part| is_this_game(&part.header))?;
        // After a crash it can run a few turns past the save, and those are played again.
        let index = earlier.index_of(part, game.turn());
        let last = earlier.frame(index).ok()?;
        if last.turn > game.turn()
            || last.turn == game.turn() && last.player.pos != game.world.player.pos
        {
            return None;
        }
        let kept = earlier.frames[..=index].iter().filter(|entry| entry.part == part);
        let frames = kept.map(|entry| (entry.turn, entry.line)).collect();
        Some(Self {
            path: path.to_owned(),
            out: Box::new(io::sink()),
            lines: earlier.frames[index].line + 1,
            frames,
            is_live: true,
        })
    }

    /// Writes the game's frame, in place of any from this turn on.
    pub fn record(&mut self, game: &Game) -> io::Result<()> {
        let kept = self.frames.partition_point(|&(turn, _)| turn < game.turn());
        if let Some(&(_, line)) = self.frames.get(kept) {
            self.frames.truncate(kept);
            self.keep(line)?;
        }
        self.frames.push((game.turn(), self.lines));
        self.write_line(&game.frame())
    }

    /// Cuts the file to its first lines. It is copied to do so, since gzip cannot be cut.
    fn keep(&mut self, lines: usize) -> io::Result<()> {
        let path = self.path.canonicalize()?;
        let copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        copy.as_file().set_permissions(path.metadata()?.permissions())?;
        self.out = packing(&self.path, copy.as_file().try_clone()?);
        let mut text = text_of(&path)?;
        for _ in 0..lines {
            self.out.write_all(read_line(&mut text)?.trim_ascii_end())?;
            self.out.write_all(b"\n")?;
        }
        self.out.flush()?;
        drop(text);
        self.lines = lines;
        copy.persist(path).map(drop).map_err(|failure| failure.error)
    }

    fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.lines += 1;
        self.out.write_all(&line)?;
        if self.is_live { self.flush() } else { Ok(()) }
    }
}

fn packing(path: &Path, file: File) -> Box<dyn Write> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        Box::new(GzEncoder::new(file, Compression::best()))
    } else {
        Box::new(file)
    }
}
