//! The lines of a recording, and getting them out of a file that may be compressed.

use crate::game::Game;
use crate::map::Map;
use crate::observe::Frame;
use crate::rules::Rules;
use crate::store::{Format, Stamp, Unreadable};
use flate2::bufread::MultiGzDecoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub const FORMAT: Format = Format { name: "coldfeet-recording", version: 1 };
/// More than a frame of the most crowded map there can be.
const MAX_LINE_BYTES: u64 = 64 << 20;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// Which part of which campaign a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub campaign_seed: u64,
    /// From 1.
    pub number: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    stamp: Stamp,
    pub seed: u64,
    /// The seed again, for readers whose numbers lose digits past 2^53.
    #[serde(default)]
    seed_text: String,
    /// The block of a campaign, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign_seed: Option<String>,
    pub map: Map,
    pub rules: Rules,
}

impl Header {
    pub fn of(game: &Game, block: Option<Block>) -> Self {
        Self {
            stamp: FORMAT.stamp(),
            seed: game.seed,
            seed_text: game.seed.to_string(),
            block: block.map(|block| block.number),
            campaign_seed: block.map(|block| block.campaign_seed.to_string()),
            map: game.world.map.clone(),
            rules: game.rules.clone(),
        }
    }

    pub fn read(line: &[u8]) -> Result<Self, Unreadable> {
        FORMAT.read(line)
    }
}

/// As much of a line as it takes to find one's way about a recording.
pub enum Outline {
    Header { block: Option<usize> },
    Frame { turn: u32 },
}

impl Outline {
    pub fn of(line: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Either {
            turn: Option<u32>,
            block: Option<usize>,
        }
        if !line.starts_with(b"{") {
            return Err(Unreadable::WrongKind(FORMAT.name));
        }
        match serde_json::from_slice(line)? {
            Either { turn: Some(turn), .. } => Ok(Self::Frame { turn }),
            Either { block, .. } => FORMAT.check(line).map(|()| Self::Header { block }),
        }
    }
}

/// A recording's text, unpacked if it is compressed.
pub fn text_of(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(File::open(path)?);
    let is_compressed = file.fill_buf()?.starts_with(&GZIP_MARK);
    Ok(if is_compressed {
        Box::new(BufReader::new(MultiGzDecoder::new(file)))
    } else {
        Box::new(file)
    })
}

/// Empty at the end. A compressed file that was never closed ends where its data does.
pub fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    match reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => Err(error),
        _ => Ok(line),
    }
}

/// Whether nothing but blank lines is left.
pub fn is_at_end(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        match read_line(reader)? {
            line if line.is_empty() => return Ok(true),
            line if line.trim_ascii().is_empty() => {}
            _ => return Ok(false),
        }
    }
}

/// The first release called a person's kind its `role`.
pub fn read_frame(line: &[u8]) -> serde_json::Result<Frame> {
    serde_json::from_slice(line).or_else(|_| {
        let mut frame: Value = serde_json::from_slice(line)?;
        let enemies = frame.get_mut("enemies").and_then(Value::as_array_mut);
        for enemy in enemies.into_iter().flatten().filter_map(Value::as_object_mut) {
            let role = enemy.remove("role").unwrap_or_default();
            enemy.entry("kind").or_insert(role);
        }
        serde_json::from_slice(&serde_json::to_vec(&frame)?)
    })
}
