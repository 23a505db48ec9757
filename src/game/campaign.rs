//! Five generated blocks on one life, with upgrades between them.

use super::Game;
use crate::map::Map;
use crate::map::generate::{Brief, generate};
use crate::mind::fortitude::Reputation;
use crate::observe::{self, Debrief, Fates};
use crate::rules::{Change, Rules, Training};
use crate::text::Name;
use crate::turn::setup::Setup;
use crate::world::Outcome;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use serde_json::json;
use strum::{AsRefStr, EnumIter, EnumString, IntoEnumIterator};

pub const BLOCKS: usize = 5;
/// Taking this many alive in a block earns a wider choice, and a name for mercy.
const MANY_PRISONERS: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Upgrade {
    Vest,
    Flashbangs,
    Bandolier,
    Loudhailer,
    Wrestling,
    Medic,
    Sights,
    SoftBoots,
}

impl Upgrade {
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Vest => ("Padded vest", "4 more health"),
            Self::Flashbangs => ("Grenade pouch", "1 more flashbang and smoke"),
            Self::Bandolier => ("Bandolier", "12 more rounds, and 3 more in the magazine"),
            Self::Loudhailer => ("Loudhailer", "a demand to surrender costs them 1 more"),
            Self::Wrestling => ("Wrestling", "standing over someone costs them 1 more"),
            Self::Medic => ("Field dressing", "1 more bandage"),
            Self::Sights => ("Zeroed sights", "shots are 10 points likelier to hit"),
            Self::SoftBoots => ("Soft boots", "they take 1 turn longer to notice you"),
        }
    }

    /// An upgrade is a change to the rules, so the forecast and help need know nothing of it.
    fn change(self, rules: &Rules) -> Change {
        let (kit, gun) = (&rules.player, rules.player_weapon());
        Change::of(match self {
            Self::Vest => json!({ "player": { "health": (kit.health + 4).min(1_000_000) } }),
            Self::Flashbangs => json!({ "player": {
                "flashbangs": kit.flashbangs.saturating_add(1),
                "smoke": kit.smoke.saturating_add(1),
            } }),
            Self::Bandolier => json!({ "weapons": { "player": {
                "rounds": gun.rounds.saturating_add(12),
                "magazine": gun.magazine.saturating_add(3),
            } } }),
            Self::Loudhailer => {
                let value = rules.factors.challenged.value.saturating_sub(1);
                json!({ "factors": { "challenged": { "value": value } } })
            }
            Self::Wrestling => {
                let value = rules.value_of_added(Name::new("pressed")).saturating_sub(1);
                json!({ "factors": { "pressed": { "value": value } } })
            }
            Self::Medic => json!({ "player": { "bandages": kit.bandages.saturating_add(1) } }),
            Self::Sights => {
                json!({ "weapons": { "player": { "accuracy": gun.accuracy.saturating_add(10) } } })
            }
            Self::SoftBoots => {
                json!({ "senses": { "notice_turns": rules.senses.notice_turns.saturating_add(1) } })
            }
        })
    }
}

#[derive(Clone, Debug)]
pub struct Campaign {
    pub seed: u64,
    pub rules: Rules,
    pub random_ghosts: bool,
    pub reputation: Reputation,
    pub upgrades: Vec<Upgrade>,
    /// One for each block that has been finished.
    pub debriefs: Vec<Debrief>,
    /// The upgrades to choose from before the next block.
    pub offer: Vec<Upgrade>,
    pub outcome: Option<Outcome>,
    /// The overlay was opened, so the run stays off the score table.
    pub unscored: bool,
}

impl Campaign {
    pub fn new(seed: u64, rules: &Rules, random_ghosts: bool) -> Self {
        Self {
            seed,
            rules: rules.clone(),
            random_ghosts,
            reputation: Reputation::Unknown,
            upgrades: Vec::new(),
            debriefs: Vec::new(),
            offer: Vec::new(),
            outcome: None,
            unscored: false,
        }
    }

    /// The number of the block being played or about to be, from 1.
    pub fn block(&self) -> usize {
        (self.debriefs.len() + 1).min(BLOCKS)
    }

    pub fn score(&self) -> i64 {
        self.debriefs.iter().fold(0, |sum, debrief| sum.saturating_add(debrief.score))
    }

    fn block_seed(&self) -> u64 {
        self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(self.block() as u64)
    }

    /// What the generator is asked for. Training, leaders, gun crews and hauntings all grow.
    pub fn brief(&self) -> Brief {
        let (width, height, enemies, ghosts, trained, guns) = [
            (44, 20, 10, 1, 0, 0),
            (50, 22, 14, 1, 20, 0),
            (56, 22, 15, 1, 30, 1),
            (60, 24, 16, 2, 40, 1),
            (64, 26, 20, 3, 55, 2),
        ][self.block() - 1];
        let veterans =
            if self.block() == BLOCKS { Training::Conditioned } else { Training::Trained };
        Brief {
            seed: self.block_seed(),
            width,
            height,
            enemies,
            ghosts,
            veterans: (trained, veterans),
            guns,
            ..Brief::default()
        }
    }

    pub fn start_block(&self) -> Game {
        let text = generate(&self.brief()).expect("every block's brief can be met");
        let map = Map::from_bytes(text.as_bytes()).expect("the generator writes valid maps");
        let rules = self.upgrades.iter().fold(self.rules.clone(), |rules, upgrade| {
            rules.changed(&[upgrade.change(&rules)]).expect("an upgrade keeps each number in range")
        });
        let setup = Setup::new(&map, &rules, self.block_seed());
        Setup { random_ghosts: self.random_ghosts, reputation: self.reputation, ..setup }.start()
    }

    /// Takes in a block that has ended, and draws up the offer of upgrades if there is more to come.
    pub fn finish_block(&mut self, game: &Game) {
        let mut upgrades: Vec<Upgrade> = Upgrade::iter().collect();
        upgrades.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.block_seed()));
        self.debriefs.push(Debrief::of(&game.rules, &game.world));
        let merciful = Fates::of(&game.world).captured >= MANY_PRISONERS;
        self.reputation = match self.reputation {
            _ if game.world.player.prisoners_killed > 0 => Reputation::Kills,
            Reputation::Unknown if merciful => Reputation::Spares,
            known => known,
        };
        self.outcome = match game.outcome() {
            Some(Outcome::Cleared) if self.debriefs.len() < BLOCKS => None,
            ended => ended.or(Some(Outcome::Died)),
        };
        upgrades.truncate(
            3 + usize::from(merciful) + usize::from(observe::ghosts_laid(&game.world) > 0),
        );
        self.offer = if self.outcome.is_none() { upgrades } else { Vec::new() };
    }

    /// Takes one of the upgrades on offer. Returns false if there is no such offer.
    pub fn choose(&mut self, index: usize) -> bool {
        let Some(&upgrade) = self.offer.get(index) else { return false };
        self.upgrades.push(upgrade);
        self.offer.clear();
        true
    }

    /// The whole run so far, block by block.
    pub fn debrief(&self) -> Debrief {
        let headline = match self.outcome {
            Some(Outcome::Cleared) => "The district is yours".to_owned(),
            Some(Outcome::Died) => format!("You fell in block {} of {BLOCKS}", self.debriefs.len()),
            None => format!("{} of {BLOCKS} blocks cleared", self.debriefs.len()),
        };
        let unscored = if self.unscored { " (unscored)" } else { "" };
        let mut lines =
            vec![format!("{headline}. Score {}{unscored}, seed {}.", self.score(), self.seed)];
        for block in self.debriefs.iter().rev() {
            lines.push(String::new());
            lines.extend(block.lines.iter().cloned());
        }
        Debrief { lines, score: self.score() }
    }
}
