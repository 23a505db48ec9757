//! Keys, and the table that binds them to verbs. The same table feeds the help.

use crate::grid::Dir;
use crate::mind::GhostId;
use crate::rules::Verb;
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

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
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
    Use(Verb),
    /// Calling a ghost by name, as the nth type of the lore.
    Call(GhostId, usize),
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub control: Control,
    /// What the settings file calls it.
    pub name: &'static str,
    keys: &'static str,
    /// Empty for the moves, which the help lists together.
    pub help: &'static str,
}

const fn bind(
    control: Control,
    name: &'static str,
    keys: &'static str,
    help: &'static str,
) -> Binding {
    Binding { control, name, keys, help }
}

pub fn bindings() -> impl Iterator<Item = Binding> {
    let aimed = |&(verb, key, help): &(Verb, &'static str, &'static str)| {
        bind(Control::Aim(Tool::Use(verb)), verb.into(), key, help)
    };
    Verb::AIMED_BY_KEY.iter().map(aimed).chain(UNAIMED)
}

const UNAIMED: [Binding; 31] = [
    bind(Control::Move(Dir::West), "west", "h Left 4", ""),
    bind(Control::Move(Dir::South), "south", "j Down 2", ""),
    bind(Control::Move(Dir::North), "north", "k Up 8", ""),
    bind(Control::Move(Dir::East), "east", "l Right 6", ""),
    bind(Control::Move(Dir::NorthWest), "north_west", "y Home 7", ""),
    bind(Control::Move(Dir::NorthEast), "north_east", "u PgUp 9", ""),
    bind(Control::Move(Dir::SouthWest), "south_west", "b End 1", ""),
    bind(Control::Move(Dir::SouthEast), "south_east", "n PgDn 3", ""),
    bind(Control::Run(Dir::West), "run_west", "H Shift-Left", ""),
    bind(Control::Run(Dir::South), "run_south", "J Shift-Down", ""),
    bind(Control::Run(Dir::North), "run_north", "K Shift-Up", ""),
    bind(Control::Run(Dir::East), "run_east", "L Shift-Right", ""),
    bind(Control::Run(Dir::NorthWest), "run_north_west", "Y Shift-Home", ""),
    bind(Control::Run(Dir::NorthEast), "run_north_east", "U Shift-PgUp", ""),
    bind(Control::Run(Dir::SouthWest), "run_south_west", "B Shift-End", ""),
    bind(Control::Run(Dir::SouthEast), "run_south_east", "N Shift-PgDn", ""),
    bind(Control::Reload, "reload", "r", "reload"),
    bind(Control::Prisoner, "prisoner", "p", "cuff, question or release"),
    bind(Control::Wait, "wait", ". 5 Centre", "wait; at a shut door, peek"),
    bind(Control::WaitOn, "wait_on", ",", "wait until something happens"),
    bind(Control::Explore, "explore", "o", "explore"),
    bind(Control::Look, "look", "x", "look, and travel there"),
    bind(Control::Shut, "shut", "c", "close a door; again to wedge it"),
    bind(Control::Switch, "switch", "z", "switch a lamp or a fuse box"),
    bind(Control::Lantern, "lantern", "Z", "lantern on or off"),
    bind(Control::Bandage, "bandage", "e", "bandage yourself"),
    bind(Control::Familiar, "familiar", "V", "call a ghost of your own"),
    bind(Control::Journal, "journal", "i", "journal: read and name ghosts"),
    bind(Control::Messages, "messages", "M", "past messages"),
    bind(Control::Leave, "leave", ">", "leave a cleared map"),
    bind(Control::Quit, "quit", "q Q", "save and quit"),
];

const ADDED_LATER: [Control; 5] = [
    Control::Aim(Tool::Use(Verb::Direct)),
    Control::Switch,
    Control::Lantern,
    Control::Familiar,
    Control::WaitOn,
];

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
pub struct Keymap(Vec<(Key, Control)>);

impl Keymap {
    /// The defaults with some verbs rebound. A rebound key is taken from the verb that had it.
    /// An error names the verb at fault.
    pub fn new(rebound: &BTreeMap<String, Vec<String>>) -> Result<Self, (String, String)> {
        let mut keys: Vec<(Key, Control)> =
            vec![(Key::Char('.'), Control::Wait), (RESTART, Control::Restart)];
        for (name, chosen) in rebound {
            let fault = |message: String| (name.clone(), message);
            let binding = bindings().find(|binding| binding.name == name).ok_or_else(|| {
                fault(text::unknown(name, bindings().map(|binding| binding.name)))
            })?;
            for written in chosen {
                let key = Key::parse(written)
                    .ok_or_else(|| fault(format!("`{written}` is not the name of a key")))?;
                let taken = FIXED.contains(&key) || keys.iter().any(|&(other, _)| other == key);
                if taken && !keys.contains(&(key, binding.control)) {
                    return Err(fault(format!(
                        "`{key}` is fixed, or already given to another verb"
                    )));
                }
                keys.push((key, binding.control));
            }
        }
        for binding in bindings().filter(|binding| !rebound.contains_key(binding.name)) {
            let free = binding
                .keys
                .split(' ')
                .filter_map(Key::parse)
                .filter(|key| keys.iter().all(|(taken, _)| taken != key));
            let free: Vec<(Key, Control)> = free.map(|key| (key, binding.control)).collect();
            keys.extend(free);
            // Settings that were written before a verb existed may have taken its key.
            if ADDED_LATER.contains(&binding.control)
                && keys.iter().all(|&(_, verb)| verb != binding.control)
            {
                let is_spare = |key: &Key| {
                    !FIXED.contains(key)
                        && keys.iter().all(|(taken, _)| taken != key)
                        && bindings().all(|other| {
                            !other.keys.split(' ').any(|own| Key::parse(own) == Some(*key))
                        })
                };
                let spare = ('!'..='~').rev().map(Key::Char).find(is_spare);
                keys.extend(spare.map(|key| (key, binding.control)));
            }
            if keys.iter().all(|&(_, verb)| verb != binding.control) {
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

    pub fn control(&self, key: Key) -> Option<Control> {
        self.0.iter().find(|&&(bound, _)| bound == key).map(|&(_, verb)| verb)
    }

    /// The first key bound to a verb.
    pub fn key(&self, verb: Control) -> Key {
        self.0.iter().find(|&&(_, bound)| bound == verb).map_or(Key::Char('?'), |&(key, _)| key)
    }
}

impl Default for Keymap {
    fn default() -> Self {
        Self::new(&BTreeMap::new()).expect("the default keys do not clash")
    }
}
