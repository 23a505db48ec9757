//! A replay as an asciicast (version 2), which needs no terminal to make.

use super::canvas::Canvas;
use super::{Context, Replay};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::json;
use std::io::{self, Write};

/// How every asciicast of this version that is written here starts.
pub const OPENING: &str = r#"{"version": 2,"#;
const SCREEN: Rect = Rect::new(0, 0, 100, 30);
const SECONDS_A_TURN: f64 = 0.25;
const CLEAR_AND_HIDE_CURSOR: &str = "\x1b[2J\x1b[?25l";

/// Writes the turn that the replay is on, and at most `turns` more.
pub fn write(
    mut replay: Replay,
    context: &Context,
    turns: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    crossterm::style::force_color_output(true);
    writeln!(out, r#"{OPENING} "width": {}, "height": {}}}"#, SCREEN.width, SCREEN.height)?;
    writeln!(out, "{}", json!([0.0, "o", CLEAR_AND_HIDE_CURSOR]))?;
    let mut shown = Buffer::empty(SCREEN);
    for nth in 0..=turns {
        replay.find_length();
        let mut screen = Buffer::empty(SCREEN);
        let mut bytes = Vec::new();
        let mut canvas = Canvas::new(&mut screen, &context.theme);
        replay.stack.draw(&mut canvas, context);
        canvas.finish();
        CrosstermBackend::new(&mut bytes).draw(shown.diff(&screen).into_iter())?;
        let time = nth as f64 * SECONDS_A_TURN;
        writeln!(out, "{}", json!([time, "o", String::from_utf8_lossy(&bytes)]))?;
        shown = screen;
        if !replay.advance() {
            break;
        }
    }
    out.flush()
}
