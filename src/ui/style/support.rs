//! What the terminal can show, as far as the libraries can tell.

use super::Glyphs;
use crate::store::settings::{Background, Settings};
use std::time::Duration;
use terminal_colorsaurus::{QueryOptions, ThemeMode};
use termprofile::{DetectorSettings, TermProfile, TermVars};

/// A later answer is skipped by the key reader, so a slow link costs only the guess.
const ANSWER_WAIT: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    None,
    Sixteen,
    Indexed,
    Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Support {
    pub depth: Depth,
    pub glyphs: Glyphs,
    pub is_light: bool,
}

impl Support {
    pub const FULL: Self = Self { depth: Depth::Rgb, glyphs: Glyphs::Unicode, is_light: false };

    /// It reads the terminal's answer to a question, so it must come before the input thread starts.
    pub fn of_terminal(settings: &Settings) -> Self {
        let asks = settings.background == Background::Auto;
        Self { depth: depth(), glyphs: glyphs(), is_light: asks && is_light() }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn depth() -> Depth {
    let settings = DetectorSettings::new().enable_tmux_info(false);
    let profile = TermProfile::detect_with_vars(TermVars::from_env(&std::io::stdout(), settings));
    match (profile, variable("COLORTERM").as_deref()) {
        _ if variable("NO_COLOR").is_some() => Depth::None,
        _ if variable("TERM").is_some_and(|name| name.starts_with("vt1")) => Depth::None,
        // The library doubts this inside tmux, which in fact converts what it cannot pass on.
        (TermProfile::TrueColor, _) | (_, Some("truecolor" | "24bit")) => Depth::Rgb,
        (TermProfile::Ansi256, _) => Depth::Indexed,
        (TermProfile::Ansi16, _) => Depth::Sixteen,
        (TermProfile::NoColor | TermProfile::NoTty, _) => Depth::None,
    }
}

fn glyphs() -> Glyphs {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
    match locale.split(['_', '.']).next() {
        _ if !supports_unicode::supports_unicode() => Glyphs::Ascii,
        Some("ja" | "zh" | "ko") => Glyphs::Unambiguous,
        _ => Glyphs::Unicode,
    }
}

fn is_light() -> bool {
    let mut options = QueryOptions::default();
    options.timeout = ANSWER_WAIT;
    match variable("COLORFGBG") {
        Some(pair) => matches!(pair.rsplit(';').next(), Some("7" | "15")),
        None => {
            terminal_colorsaurus::theme_mode(options).is_ok_and(|mode| mode == ThemeMode::Light)
        }
    }
}
