//! The names of the formats that maps come in.

use serde::Serialize;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    #[strum(to_string = "Cold Feet")]
    Coldfeet,
    #[strum(to_string = "plain drawing")]
    Drawing,
    #[strum(to_string = "Crawl .des")]
    Crawl,
    #[strum(to_string = "NetHack .des")]
    NethackDes,
    #[strum(to_string = "NetHack .lua")]
    NethackLua,
    #[strum(to_string = "Angband vault.txt")]
    Angband,
    #[strum(to_string = "Sil vault.txt")]
    Sil,
    #[strum(to_string = "Cataclysm mapgen JSON")]
    Cataclysm,
    Sokoban,
    #[strum(to_string = "REXPaint")]
    Rexpaint,
    #[strum(to_string = "Moving AI")]
    MovingAi,
    #[strum(to_string = "donjon TSV")]
    Donjon,
}

impl Format {
    /// Its files are collections of unrelated rooms, in no order that matters to a player.
    pub fn holds_vaults(self) -> bool {
        matches!(self, Self::Crawl | Self::Angband | Self::Sil)
    }
}
