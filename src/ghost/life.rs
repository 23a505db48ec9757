//! Who a ghost was.

use crate::rules::{Evidence, Haunting};
use crate::text::listed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// What holds a ghost to the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// What the one whom it is tied to did.
    pub(crate) fn tie(self) -> &'static str {
        match self {
            Self::Revenge => "killed them, and thought that nobody knew",
            Self::Love => "loved them, and has not said that name since",
            Self::Guilt => "loved them once, and never forgave what they did",
            Self::Debt => "owed them some patience, and hounded them for a loan",
            Self::Duty => "owed it to them to finish their work",
        }
    }

    /// What is said of a ghost that this does not hold.
    fn denial(self) -> &'static str {
        match self {
            Self::Guilt => "died with a clear conscience",
            Self::Revenge => "bore nobody a grudge",
            Self::Love => "left no sweetheart behind",
            Self::Debt => "owed nobody a penny",
            Self::Duty => "left no work undone",
        }
    }
}

/// Where a scrap of a life came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Teller {
    Keepsake,
    SpiritBox,
    Frost,
    Prisoner,
    Talk,
}

/// Something learned of a life, which rules out some of what might hold the ghost.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scrap {
    pub from: Teller,
    pub rules_out: Vec<Tether>,
}

impl Scrap {
    pub fn sentence(&self, life: &Life) -> String {
        let denials: Vec<&str> = self.rules_out.iter().map(|tether| tether.denial()).collect();
        let opening = match self.from {
            Teller::Keepsake => format!("You gather from {} that", life.keepsake),
            Teller::SpiritBox => "The static spells out that".to_owned(),
            Teller::Frost => "Letters in the frost say that".to_owned(),
            Teller::Prisoner => "Your prisoner swears that".to_owned(),
            Teller::Talk => "Talk has it that".to_owned(),
        };
        format!("{opening} it {}.", listed(&denials))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
const DEATHS: [&str; 16] = [
    "fell from the bell tower",
    "went through the ice",
    "was struck by lightning",
    "was found in the well",
    "choked on the stove's fumes",
    "was caught in the mill wheel",
    "never woke from a nap",
    "was shot on the doorstep",
    "drowned in a vat",
    "fell on the cellar stairs",
    "died of the winter fever",
    "was poisoned at supper",
    "was locked in and forgotten",
    "died in the great fire",
    "froze at the gate",
    "was crushed by a cart",
];
/// None hints at what holds its owner.
const KEEPSAKES: [&str; 6] = [
    "a water-stained diary",
    "a bundle of letters",
    "a family prayer book",
    "a pocket almanac",
    "a parish notice",
    "an unsigned will",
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
            keepsake: pick(&KEEPSAKES),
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

    /// The tethers that do not hold it, in the order that scraps rule them out. The order is
    /// shuffled, or a gap in it would give the answer away.
    pub fn false_tethers(&self) -> Vec<Tether> {
        let mut tethers = Tether::ALL.to_vec();
        tethers.shuffle(&mut self.dice(0));
        tethers.retain(|&tether| tether != self.tether);
        tethers
    }

    /// The instrument that it cannot abide. One in three will not have the spirit box.
    pub fn loathing(&self, rules: &Haunting) -> Option<Evidence> {
        let dice = &mut self.dice(1);
        let others = Evidence::iter().filter(|&evidence| evidence != Evidence::Whispers);
        let loathed =
            if dice.random_ratio(1, 3) { Some(Evidence::Whispers) } else { others.choose(dice) };
        if rules.loathes { loathed } else { None }
    }

    /// The reading that gives a scrap each time it is taken. One that will not speak writes in the frost.
    pub fn medium(&self, rules: &Haunting) -> (Evidence, Teller) {
        match self.loathing(rules) {
            Some(Evidence::Whispers) => (Evidence::Cold, Teller::Frost),
            _ => (Evidence::Whispers, Teller::SpiritBox),
        }
    }

    /// The same for the same life, so that what follows from them need not be stored.
    fn dice(&self, purpose: u64) -> Xoshiro256PlusPlus {
        let bytes = self.story_in_parts().into_iter().flat_map(str::bytes);
        let seed = bytes.fold(purpose, |sum, byte| sum.wrapping_mul(31) ^ u64::from(byte));
        Xoshiro256PlusPlus::seed_from_u64(seed)
    }

    fn story_in_parts(&self) -> [&str; 5] {
        [&self.name, ", ", &self.trade, " who ", &self.death]
    }

    pub fn story(&self) -> String {
        self.story_in_parts().concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_life_reads_as_one_phrase() {
        for (trade, death) in TRADES.iter().flat_map(|trade| DEATHS.map(|death| (trade, death))) {
            let trade = trade.to_string();
            let death = death.to_owned();
            let life = Life { trade, death, ..Life::of_prisoner("Ada", "", "") };
            let sentence = format!("It was {}.", life.story());
            assert_eq!(crate::text::grammar::slip_in(&sentence), None, "{sentence}");
            assert!(sentence.matches(',').count() == 1 && sentence.contains(" who "), "{sentence}");
        }
    }
}
