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
    let vars = TermVars::from_env(&std::io::stdout(), DetectorSettings::new());
    // Sixteen is the library's guess for any terminal at all, even one that terminfo gives no colours.
    let is_monochrome = cfg!(unix) && vars.terminfo.max_colors.is_none();
    match TermProfile::detect_with_vars(vars) {
        _ if variable("NO_COLOR").is_some() => Depth::None,
        TermProfile::TrueColor => Depth::Rgb,
        TermProfile::Ansi256 => Depth::Indexed,
        TermProfile::Ansi16 if !is_monochrome => Depth::Sixteen,
        TermProfile::Ansi16 | TermProfile::NoColor | TermProfile::NoTty => Depth::None,
    }
}

fn glyphs() -> Glyphs {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
    let is_utf8 = cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8");
    // The Linux console's font lacks most of the shapes.
    let has_shapes = variable("TERM").is_none_or(|name| name != "linux");
    match locale.split(['_', '.']).next() {
        _ if !is_utf8 || !has_shapes => Glyphs::Ascii,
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
