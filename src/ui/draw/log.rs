//! The message log and the status line.

use super::{Canvas, TextLine};
use crate::observe::{Message, PlayerFrame, Tone};
use crate::ui::theme::Ink;
use ratatui::layout::Rect;

/// Draws the end of the log. Messages from turn `fresh_from` on are bright.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    log: &[(u32, Message)],
    fresh_from: u32,
    notice: Option<&str>,
) {
    let inner = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let notice =
        notice.map(|words| TextLine::wrapped(Ink::Key, words, inner.width)).unwrap_or_default();
    let room = usize::from(area.height).saturating_sub(notice.len());
    let fresh = log.iter().rev().take_while(|(turn, _)| *turn >= fresh_from).count();
    let recent = &log[log.len().saturating_sub(fresh.max(room).min(4 * room))..];
    let wrap = |(turn, message): &(u32, Message)| {
        let is_fresh = *turn >= fresh_from;
        let ink = if is_fresh { message.tone.into() } else { Ink::Dim };
        let weight = match message.tone {
            _ if !is_fresh => 0,
            Tone::Speech => 1,
            Tone::Plain => 2,
            _ => 3,
        };
        (weight, TextLine::wrapped(ink, &message.text, inner.width))
    };
    let mut shown: Vec<(u8, Vec<TextLine>)> = recent.iter().map(wrap).collect();
    // When a turn says too much, old news goes first, then talk, and danger last.
    while shown.len() > 1 && shown.iter().map(|(_, lines)| lines.len()).sum::<usize>() > room {
        let least = (0..shown.len()).min_by_key(|&index| shown[index].0).unwrap_or(0);
        shown.remove(least);
    }
    let mut lines: Vec<TextLine> =
        shown.into_iter().flat_map(|(_, lines)| lines).take(room).collect();
    lines.extend(notice);
    let top = area.height.saturating_sub(lines.len() as u16);
    canvas.lines(Rect { y: inner.y + top, height: inner.height - top, ..inner }, &lines);
}

pub fn status(canvas: &mut Canvas, area: Rect, player: &PlayerFrame, turn: u32) {
    let hurt = u64::from(player.health) * 3 <= u64::from(player.max_health);
    let mut line = TextLine::of(Ink::Dim, " HP ").and(
        if hurt { Ink::Danger } else { Ink::Strong },
        format!("{}/{}", player.health, player.max_health),
    );
    let kit = [
        ("ammo", format!("{}+{}", player.loaded, player.spare)),
        ("flash", player.flashbangs.to_string()),
        ("smoke", player.smoke.to_string()),
        ("cuffs", player.cuffs.to_string()),
        ("bandage", player.bandages.to_string()),
        ("turn", turn.to_string()),
    ];
    let gap = if area.width >= 100 { "   " } else { " " };
    for (name, count) in kit {
        line = line.and(Ink::Dim, format!("{gap}{name} ")).and(Ink::Strong, count);
    }
    for (_, word) in [(player.pinned, " PINNED"), (player.shaken, " SHAKEN")]
        .into_iter()
        .filter(|(holds, _)| *holds)
    {
        line = line.and(Ink::Danger, word);
    }
    if player.in_dark {
        line = line.and(Ink::Good, " UNLIT");
    }
    canvas.line(area, 0, &line);
}
