//! The settings file, which the user writes and the game only reads.

use super::Home;
use super::source::{BadInput, read_file};
use crate::text::{self, Problem, TomlFile};
use serde::Deserialize;
use std::collections::BTreeMap;

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    #[default]
    Auto,
    None,
    #[serde(rename = "16")]
    Sixteen,
    #[serde(rename = "256")]
    Indexed,
    Rgb,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Background {
    #[default]
    Auto,
    Dark,
    Light,
}

/// Whether a cell of the map is two columns wide or one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cells {
    #[default]
    Auto,
    Square,
    Narrow,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u64,
    pub colours: Colours,
    pub background: Background,
    pub cells: Cells,
    pub ascii: bool,
    pub animation: bool,
    pub mouse: bool,
    /// The keys for each verb that is rebound.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            colours: Colours::Auto,
            background: Background::Auto,
            cells: Cells::Auto,
            ascii: false,
            animation: true,
            mouse: true,
            keys: BTreeMap::new(),
        }
    }
}

/// Says what is wrong with a set of rebound keys, and under which verb.
pub type KeyCheck = fn(&BTreeMap<String, Vec<String>>) -> Result<(), (String, String)>;

impl Settings {
    /// The defaults, if there is no file.
    pub fn load(home: &Home, check_keys: KeyCheck) -> Result<Self, BadInput> {
        let path = home.config.join("settings.toml");
        if !path.exists() {
            return Ok(Self::default());
        }
        let bytes = read_file(&path)?;
        Self::from_bytes(&bytes, check_keys)
            .map_err(|problem| BadInput::at(&path.to_string_lossy(), &bytes, problem))
    }

    pub fn from_bytes(bytes: &[u8], check_keys: KeyCheck) -> Result<Self, Problem> {
        let text = text::decode(bytes)?;
        let file = TomlFile::parse(&text, 0)?;
        if let Some(version) = file.value["version"].as_u64().filter(|&version| version > VERSION) {
            let message = format!(
                "these settings are from a newer Cold Feet (format {version}; this one reads up to {VERSION})"
            );
            return Err(file.problem(&["version"], message));
        }
        // One key may be given bare, and a number of colours unquoted.
        let mut value = file.value.clone();
        let bindings =
            value.get_mut("keys").and_then(|keys| keys.as_object_mut()).into_iter().flatten();
        bindings
            .filter(|(_, keys)| keys.is_string())
            .for_each(|(_, keys)| *keys = vec![keys.take()].into());
        if let Some(count) = value.get_mut("colours").filter(|colours| colours.is_number()) {
            *count = count.to_string().into();
        }
        let settings: Self = file.typed(&value)?;
        check_keys(&settings.keys)
            .map_err(|(verb, message)| file.problem(&["keys", &verb], message))?;
        Ok(settings)
    }
}
