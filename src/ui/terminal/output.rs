//! Standard output, a frame at a time.
//!
//! Crossterm spells even the sixteen basic colours as 256-colour codes, which a terminal with only
//! sixteen does not know. They are spelled the old way here.

use std::io::{self, Write};

#[derive(Default)]
pub struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = respelled(&String::from_utf8_lossy(&std::mem::take(&mut self.0)));
        io::stdout().write_all(frame.as_bytes())?;
        io::stdout().flush()
    }
}

/// Ratatui sets both colours in one sequence, and the theme never mixes basic ones with others.
fn respelled(frame: &str) -> String {
    const OPENING: &str = "\x1b[38;5;";
    let basic = |index: &str, first: u8| match index.parse::<u8>().ok()? {
        dark @ 0..8 => Some(first + dark),
        bright @ 8..16 => Some(first + 52 + bright),
        _ => None,
    };
    let respell = |rest: &str| {
        let (colours, text) = rest.split_once('m')?;
        let (front, back) = colours.split_once(";48;5;")?;
        Some(format!("\x1b[{};{}m{text}", basic(front, 30)?, basic(back, 40)?))
    };
    let mut parts = frame.split(OPENING);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |whole, rest| {
        whole + &respell(rest).unwrap_or_else(|| [OPENING, rest].concat())
    })
}
