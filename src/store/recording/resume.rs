//! Finds where a resumed run goes on in its recording, and refuses any file that adding to would harm.

use super::lines::{Block, FORMAT, Header, Outline, is_at_end, read_frame, read_line, text_of};
use crate::game::Game;
use crate::observe::Frame;
use crate::store::Unreadable;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum CannotAdd {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("it is a recording of another run")]
    AnotherRun,
    #[error("it is damaged at line {0}")]
    DamagedAt(usize),
}

/// What a recording already holds.
pub struct Earlier {
    /// Whole lines. Only a last one that a crash cut short is not counted.
    pub lines: usize,
    /// The turn and line of each frame of its last game, if that leads up to the resumed one.
    pub leads_up: Option<Vec<(u32, usize)>>,
}

pub fn survey(path: &Path, game: &Game, block: Option<Block>) -> Result<Earlier, CannotAdd> {
    let mut text = text_of(path).map_err(Unreadable::from)?;
    let mut lines = 0;
    let mut header = None;
    let mut last_frame = Vec::new();
    let mut frames = Vec::new();
    loop {
        let line = read_line(&mut text).map_err(|_| CannotAdd::DamagedAt(lines + 1))?;
        match Outline::of(&line) {
            Ok(Outline::Header { .. }) => {
                header = Some(line);
                frames.clear();
            }
            Ok(Outline::Frame { .. }) if lines == 0 => break,
            Ok(Outline::Frame { turn }) => {
                last_frame = line;
                frames.push((turn, lines));
            }
            Err(why @ Unreadable::Newer { .. }) => return Err(why.into()),
            Err(why) if lines == 0 => return Err(why.into()),
            Err(_) => {
                let is_cut_short = !line.ends_with(b"\n") || line.trim_ascii().is_empty();
                if is_cut_short && is_at_end(&mut text).unwrap_or(false) {
                    break;
                }
                return Err(CannotAdd::DamagedAt(lines + 1));
            }
        }
        lines += 1;
    }
    let header = Header::read(&header.ok_or(Unreadable::WrongKind(FORMAT.name))?)?;
    let is_this_game = header.seed == game.seed && header.map.tiles() == game.world.map.tiles();
    if !is_this_game && !is_of_campaign(&header, block) {
        return Err(CannotAdd::AnotherRun);
    }
    let last = read_frame(&last_frame).ok();
    let leads_up =
        is_this_game && !frames.is_empty() && last.is_some_and(|last| leads_to(&last, game));
    Ok(Earlier { lines, leads_up: leads_up.then_some(frames) })
}

/// A recording that does not name its campaign is taken at its word.
fn is_of_campaign(header: &Header, block: Option<Block>) -> bool {
    let Some(block) = block else { return false };
    match &header.campaign_seed {
        Some(seed) => *seed == block.campaign_seed.to_string(),
        None => header.block.is_some_and(|number| number < block.number),
    }
}

/// After a crash, a recording can run a few turns past the save.
fn leads_to(last: &Frame, game: &Game) -> bool {
    last.turn < game.turn()
        || last.turn == game.turn() && last.player.pos == game.world.player().pos()
}
