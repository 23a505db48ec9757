//! Keys, and the table that binds them to verbs. The same table feeds the help.

use crate::grid::Dir;
use crate::mind::GhostId;
use crate::text;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// The middle of the numpad without NumLock.
    Centre,
    ShiftUp,
    ShiftDown,
    ShiftLeft,
    ShiftRight,
    ShiftHome,
    ShiftEnd,
    ShiftPageUp,
    ShiftPageDown,
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Function(u8),
    /// Never pressed: it stands for all four in a hint.
    Arrows,
}

const NAMED: [(&str, Key); 24] = [
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PgDn", Key::PageDown),
    ("Centre", Key::Centre),
    ("Shift-Up", Key::ShiftUp),
    ("Shift-Down", Key::ShiftDown),
    ("Shift-Left", Key::ShiftLeft),
    ("Shift-Right", Key::ShiftRight),
    ("Shift-Home", Key::ShiftHome),
    ("Shift-End", Key::ShiftEnd),
    ("Shift-PgUp", Key::ShiftPageUp),
    ("Shift-PgDn", Key::ShiftPageDown),
    ("Delete", Key::Delete),
    ("Enter", Key::Enter),
    ("Esc", Key::Esc),
    ("Tab", Key::Tab),
    ("Shift-Tab", Key::BackTab),
    ("Backspace", Key::Backspace),
    ("Space", Key::Char(' ')),
];

impl Key {
    pub fn with_shift(self) -> Self {
        match self {
            Self::Up => Self::ShiftUp,
            Self::Down => Self::ShiftDown,
            Self::Left => Self::ShiftLeft,
            Self::Right => Self::ShiftRight,
            Self::Home => Self::ShiftHome,
            Self::End => Self::ShiftEnd,
            Self::PageUp => Self::ShiftPageUp,
            Self::PageDown => Self::ShiftPageDown,
            other => other,
        }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let named =
            NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key);
        let function = || name.strip_prefix('F')?.parse().ok().map(Self::Function);
        named
            .or_else(|| name.parse().ok().filter(|&c| !text::is_control(c)).map(Self::Char))
            .or_else(function)
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (NAMED.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => formatter.pad(name),
            (_, Self::Function(number)) => formatter.pad(&format!("F{number}")),
            (_, Self::Char(c)) => formatter.pad(&c.to_string()),
            _ => formatter.pad("arrows"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Move(Dir),
    Run(Dir),
    Wait,
    /// Until something happens.
    WaitOn,
    Explore,
    Look,
    Shut,
    Switch,
    Lantern,
    Aim(Tool),
    Reload,
    Bandage,
    Prisoner,
    Familiar,
    Journal,
    Messages,
    Leave,
    Restart,
    Quit,
}

/// A verb that is aimed, and so has a forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Fire,
    Suppress,
    Demand,
    Lantern,
    Flashbang,
    Smoke,
    Camera,
    /// Calling a ghost by name, as the nth type of the lore.
    Call(GhostId, usize),
    Taunt,
    Strike,
    TakeDown,
}

pub struct Binding {
    pub verb: Verb,
    /// What the settings file calls it.
    pub name: &'static str,
    keys: &'static str,
    /// Empty for the moves, which the help lists together.
    pub help: &'static str,
}

const fn bind(verb: Verb, name: &'static str, keys: &'static str, help: &'static str) -> Binding {
    Binding { verb, name, keys, help }
}

pub const BINDINGS: [Binding; 40] = [
    bind(Verb::Move(Dir::West), "west", "h Left 4", ""),
    bind(Verb::Move(Dir::South), "south", "j Down 2", ""),
    bind(Verb::Move(Dir::North), "north", "k Up 8", ""),
    bind(Verb::Move(Dir::East), "east", "l Right 6", ""),
    bind(Verb::Move(Dir::NorthWest), "north_west", "y Home 7", ""),
    bind(Verb::Move(Dir::NorthEast), "north_east", "u PgUp 9", ""),
    bind(Verb::Move(Dir::SouthWest), "south_west", "b End 1", ""),
    bind(Verb::Move(Dir::SouthEast), "south_east", "n PgDn 3", ""),
    bind(Verb::Run(Dir::West), "run_west", "H Shift-Left", ""),
    bind(Verb::Run(Dir::South), "run_south", "J Shift-Down", ""),
    bind(Verb::Run(Dir::North), "run_north", "K Shift-Up", ""),
    bind(Verb::Run(Dir::East), "run_east", "L Shift-Right", ""),
    bind(Verb::Run(Dir::NorthWest), "run_north_west", "Y Shift-Home", ""),
    bind(Verb::Run(Dir::NorthEast), "run_north_east", "U Shift-PgUp", ""),
    bind(Verb::Run(Dir::SouthWest), "run_south_west", "B Shift-End", ""),
    bind(Verb::Run(Dir::SouthEast), "run_south_east", "N Shift-PgDn", ""),
    bind(Verb::Aim(Tool::Demand), "demand", "d", "demand surrender (loud)"),
    bind(Verb::Aim(Tool::Suppress), "suppress", "s", "suppress: pin with a burst"),
    bind(Verb::Aim(Tool::Fire), "fire", "f", "fire"),
    bind(Verb::Reload, "reload", "r", "reload"),
    bind(Verb::Aim(Tool::Flashbang), "flashbang", "g", "flashbang: pin and blind"),
    bind(Verb::Aim(Tool::Smoke), "smoke", "m", "smoke: cut sight"),
    bind(Verb::Aim(Tool::TakeDown), "take_down", "w", "wrestle down, alive"),
    bind(Verb::Aim(Tool::Taunt), "taunt", "t", "taunt: draw someone out"),
    bind(Verb::Aim(Tool::Strike), "strike", "a", "strike: spoil an aim"),
    bind(Verb::Prisoner, "prisoner", "p", "cuff, question or release"),
    bind(Verb::Wait, "wait", ". 5 Centre", "wait"),
    bind(Verb::WaitOn, "wait_on", ",", "wait until something happens"),
    bind(Verb::Explore, "explore", "o", "explore"),
    bind(Verb::Look, "look", "x", "look, and travel there"),
    bind(Verb::Shut, "shut", "c", "close a door"),
    bind(Verb::Switch, "switch", "z", "switch a lamp or a fuse box"),
    bind(Verb::Lantern, "lantern", "Z", "lantern on or off"),
    bind(Verb::Bandage, "bandage", "e", "bandage yourself"),
    bind(Verb::Aim(Tool::Camera), "camera", "v", "camera: draw a ghost"),
    bind(Verb::Familiar, "familiar", "V", "call a ghost of your own"),
    bind(Verb::Journal, "journal", "i", "journal: read and name ghosts"),
    bind(Verb::Messages, "messages", "M", "past messages"),
    bind(Verb::Leave, "leave", ">", "leave a cleared map"),
    bind(Verb::Quit, "quit", "q Q", "save and quit"),
];

const ADDED_LATER: [Verb; 4] = [Verb::Switch, Verb::Lantern, Verb::Familiar, Verb::WaitOn];

/// These mean the same everywhere, so no setting can take them.
const FIXED: [Key; 8] = [
    Key::Char('.'),
    Key::Char('?'),
    Key::Char('D'),
    Key::Tab,
    Key::BackTab,
    Key::Esc,
    Key::Enter,
    RESTART,
];
pub const RESTART: Key = Key::Char('R');

#[derive(Clone, Debug)]
pub struct Keymap(Vec<(Key, Verb)>);

impl Keymap {
    /// The defaults with some verbs rebound. A rebound key is taken from the verb that had it.
    /// An error names the verb at fault.
    pub fn new(rebound: &BTreeMap<String, Vec<String>>) -> Result<Self, (String, String)> {
        let mut keys: Vec<(Key, Verb)> =
            vec![(Key::Char('.'), Verb::Wait), (RESTART, Verb::Restart)];
        for (name, chosen) in rebound {
            let fault = |message: String| (name.clone(), message);
            let binding =
                BINDINGS.iter().find(|binding| binding.name == name).ok_or_else(|| {
                    fault(text::unknown(name, BINDINGS.iter().map(|binding| binding.name)))
                })?;
            for written in chosen {
                let key = Key::parse(written)
                    .ok_or_else(|| fault(format!("`{written}` is not the name of a key")))?;
                let taken = FIXED.contains(&key) || keys.iter().any(|&(other, _)| other == key);
                if taken && !keys.contains(&(key, binding.verb)) {
                    return Err(fault(format!(
                        "`{key}` is fixed, or already given to another verb"
                    )));
                }
                keys.push((key, binding.verb));
            }
        }
        for binding in BINDINGS.iter().filter(|binding| !rebound.contains_key(binding.name)) {
            let free = binding
                .keys
                .split(' ')
                .filter_map(Key::parse)
                .filter(|key| keys.iter().all(|(taken, _)| taken != key));
            let free: Vec<(Key, Verb)> = free.map(|key| (key, binding.verb)).collect();
            keys.extend(free);
            // Settings that were written before a verb existed may have taken its key.
            if ADDED_LATER.contains(&binding.verb)
                && keys.iter().all(|&(_, verb)| verb != binding.verb)
            {
                let is_spare = |key: &Key| {
                    !FIXED.contains(key)
                        && keys.iter().all(|(taken, _)| taken != key)
                        && BINDINGS.iter().all(|other| {
                            !other.keys.split(' ').any(|own| Key::parse(own) == Some(*key))
                        })
                };
                let spare = ('!'..='~').rev().map(Key::Char).find(is_spare);
                keys.extend(spare.map(|key| (key, binding.verb)));
            }
            if keys.iter().all(|&(_, verb)| verb != binding.verb) {
                let thief = rebound.iter().find(|(_, chosen)| {
                    chosen.iter().any(|key| binding.keys.split(' ').any(|own| own == key))
                });
                let message =
                    format!("this leaves `{}` with no key; give it one too", binding.name);
                return Err((thief.map(|(name, _)| name.clone()).unwrap_or_default(), message));
            }
        }
        Ok(Self(keys))
    }

    pub fn verb(&self, key: Key) -> Option<Verb> {
        self.0.iter().find(|&&(bound, _)| bound == key).map(|&(_, verb)| verb)
    }

    /// The first key bound to a verb.
    pub fn key(&self, verb: Verb) -> Key {
        self.0.iter().find(|&&(_, bound)| bound == verb).map_or(Key::Char('?'), |&(key, _)| key)
    }
}

impl Default for Keymap {
    fn default() -> Self {
        Self::new(&BTreeMap::new()).expect("the default keys do not clash")
    }
}
