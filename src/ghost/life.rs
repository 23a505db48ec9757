//! Who a ghost was.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde::{Deserialize, Serialize};

/// What holds a ghost to the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tether {
    /// Something it did.
    Guilt,
    /// Something done to it.
    Revenge,
    /// Someone it waits for.
    Love,
    /// Something it never paid.
    Debt,
    /// Work left unfinished.
    Duty,
}

impl Tether {
    pub(crate) const ALL: [Self; 5] =
        [Self::Guilt, Self::Revenge, Self::Love, Self::Debt, Self::Duty];

    pub(crate) fn name(self) -> &'static str {
        ["guilt", "revenge", "love", "debt", "duty"][self as usize]
    }

    fn keepsakes(self) -> [&'static str; 3] {
        match self {
            Self::Guilt => ["an unsent confession", "a child's shoe, hidden", "a prayer worn thin"],
            Self::Revenge => ["a list of names", "a portrait, eyes cut out", "a notched knife"],
            Self::Love => ["a locket", "a ring never worn", "a bundle of letters"],
            Self::Debt => ["a pawn ticket", "a ledger in red ink", "an empty purse"],
            Self::Duty => ["a ring of keys", "a watch stopped at six", "a half-filled rota"],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Life {
    pub name: String,
    pub trade: String,
    pub death: String,
    pub tether: Tether,
    pub keepsake: String,
}

const FIRST_NAMES: [&str; 16] = [
    "Agnes", "Barnaby", "Clemence", "Dorcas", "Ezra", "Fenna", "Gideon", "Hester", "Isaak",
    "Josepha", "Lemuel", "Marthe", "Noll", "Ottilie", "Phineas", "Rhoda",
];
const LAST_NAMES: [&str; 12] = [
    "Thorne", "Weck", "Ashby", "Crake", "Dunnock", "Fell", "Garrow", "Hask", "Lowry", "Mudge",
    "Pell", "Sallow",
];
const TRADES: [&str; 10] = [
    "a tanner",
    "a midwife",
    "a bell-ringer",
    "a clerk",
    "a dyer",
    "a lamplighter",
    "a cook",
    "a schoolteacher",
    "a carter",
    "a night porter",
];
const DEATHS: [&str; 8] = [
    "drowned in a vat",
    "fell on the cellar stairs",
    "died of the winter fever",
    "was poisoned at supper",
    "was locked in and forgotten",
    "died in the great fire",
    "froze at the gate",
    "was crushed by a cart",
];

impl Life {
    pub fn generated(name: Option<&str>, rng: &mut impl Rng) -> Self {
        let tether = Tether::ALL.into_iter().choose(rng).unwrap_or(Tether::Duty);
        let mut pick = |words: &[&str]| words.choose(rng).copied().unwrap_or_default().to_owned();
        let rolled = format!("{} {}", pick(&FIRST_NAMES), pick(&LAST_NAMES));
        Self {
            name: name.map_or(rolled, str::to_owned),
            trade: pick(&TRADES),
            death: pick(&DEATHS),
            tether,
            keepsake: pick(&tether.keepsakes()),
        }
    }

    pub fn of_prisoner(name: &str, trade: &str, killer: &str) -> Self {
        Self {
            name: name.to_owned(),
            trade: trade.to_owned(),
            death: format!("was killed by {killer} after surrendering"),
            tether: Tether::Revenge,
            keepsake: "a bloodied name tag".to_owned(),
        }
    }

    pub fn story(&self) -> String {
        format!("{}, {} who {}", self.name, self.trade, self.death)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_life_reads_as_one_phrase() {
        for (trade, death) in TRADES.iter().flat_map(|trade| DEATHS.map(|death| (trade, death))) {
            let (trade, death) = (trade.to_string(), death.to_owned());
            let life = Life { trade, death, ..Life::of_prisoner("Ada", "", "") };
            let sentence = format!("It was {}.", life.story());
            assert_eq!(crate::text::grammar::slip_in(&sentence), None, "{sentence}");
            assert!(sentence.matches(',').count() == 1 && sentence.contains(" who "), "{sentence}");
        }
    }
}
