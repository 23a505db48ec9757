//! The save format: a header line with a checksum, then the run as one line of JSON.
//!
//! `v3` is what is written. An older body is read by its own types and converted, version by
//! version, until it is a `v3::Save`.

mod capture;
mod restore;
mod v1;
mod v2;
mod v3;
mod v3_mission;
mod v3_plans;
mod v3_story;

use super::{Format, Stamp, Unreadable};
use crate::game::Game;
use crate::game::campaign::Campaign;
use crate::observe::Message;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Read};

const FORMAT: Format = Format { name: "coldfeet-save", version: 3 };
const MAX_HEADER_BYTES: u64 = 4096;
const MAX_TITLE_CHARS: usize = 200;

#[derive(Clone, Debug)]
pub struct Save {
    pub game: Game,
    pub campaign: Option<Campaign>,
    pub log: Vec<(u32, Message)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    stamp: Stamp,
    pub title: String,
    crc32: u32,
}

impl Header {
    pub fn read(reader: &mut impl BufRead) -> Result<Self, Unreadable> {
        let mut line = Vec::new();
        reader.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        FORMAT.read(&line)
    }
}

impl Save {
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let block = self.campaign.as_ref().map(|run| {
            let name = run.pack.as_ref().map_or("Campaign", |pack| &pack.name);
            let name: String = name.chars().take(MAX_TITLE_CHARS).collect();
            format!("{name} block {}: ", run.latest_block())
        });
        let map: String = self.game.world.map.name().chars().take(MAX_TITLE_CHARS).collect();
        let title = format!("{}{map}, turn {}", block.unwrap_or_default(), self.game.turn());
        Self::sealed(title, &serde_json::to_vec(&capture::save(self))?)
    }

    pub(super) fn sealed(title: String, body: &[u8]) -> io::Result<Vec<u8>> {
        let header = Header { stamp: FORMAT.stamp(), title, crc32: crc32fast::hash(body) };
        Ok([&serde_json::to_vec(&header)?, b"\n".as_slice(), body, b"\n"].concat())
    }

    /// The body has no limit on its size, so that whatever was written can be opened.
    pub fn read(mut reader: impl BufRead) -> Result<Self, Unreadable> {
        let header = Header::read(&mut reader)?;
        let mut body = Vec::new();
        reader.read_to_end(&mut body)?;
        if crc32fast::hash(body.trim_ascii()) != header.crc32 {
            return Err(Unreadable::Damaged("its checksum does not match".to_owned()));
        }
        restore::save(migrated(header.stamp.version, &body)?)
    }
}

fn migrated(version: u64, body: &[u8]) -> serde_json::Result<v3::Save> {
    let mut save = match version {
        1 => serde_json::to_value(v3::Save::from(serde_json::from_slice::<v1::Save>(body)?))?,
        2 => {
            let mut save = serde_json::from_slice(body)?;
            v2::give_contacts(&mut save)?;
            save
        }
        _ => return serde_json::from_slice(body),
    };
    v2::migrate(&mut save);
    // By way of bytes, since each other way of reading these types would be compiled anew.
    serde_json::from_slice(&serde_json::to_vec(&save)?)
}
