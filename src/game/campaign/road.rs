//! The ways on from a block, and what the generator is asked for at the end of each.

use super::{BLOCKS, Campaign, acquaintance, draw_perks};
use crate::map::generate::{Brief, generate};
use crate::map::{Figure, Light, Map, Meaning};
use crate::rules::{Change, Rules};
use crate::text::{Name, capitalised, spaced, with_article};
use crate::turn::setup::Setup;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// For clearing a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    /// A whole kit's supplies instead of a ration.
    Stores,
    Perk(Name),
}

#[derive(Clone, Debug)]
pub struct Road {
    /// The block, as a map file.
    pub text: String,
    pub setup: Setup,
    /// A kind that has not been met before.
    pub brings: Option<Name>,
    pub reward: Option<Reward>,
}

impl Campaign {
    /// One to the first block. To any other there are two, one by day and one by night, and the
    /// second is more strongly held.
    pub fn roads(&self) -> Vec<Road> {
        let (rules, mut dice) = (self.rules_now(), self.dice(1));
        let mut lights = [Light::Day, Light::Night];
        let mut new_kinds = rules.campaign.blocks()[self.block() - 1].1.brings.clone();
        new_kinds.retain(|kind| !self.kinds_met.contains(kind));
        new_kinds.shuffle(&mut dice);
        let first_seed = u64::from(dice.random::<u32>());
        let perk = draw_perks(&rules, 1, &mut self.dice(2));
        let rewards = match self.block() {
            1 | BLOCKS => [None; 2],
            _ => [
                Some(Reward::Stores),
                Some(perk.first().map_or(Reward::Stores, |&perk| Reward::Perk(perk))),
            ],
        };
        if self.block() > 1 {
            lights.shuffle(&mut dice);
        }
        let road = |nth: usize| {
            let seed = first_seed + nth as u64;
            let brings = new_kinds.get(nth).or(new_kinds.first()).copied();
            let extra = nth
                * usize::from(rules.campaign.harder_enemies)
                * usize::from(rewards[nth].is_some());
            let brief = self.brief(&rules, brings, nth, extra);
            let text = generate(&Brief { seed, light: lights[nth], ..brief })
                .expect("the rules' check leaves room in every block");
            let map = Map::from_bytes(text.as_bytes()).expect("the generator writes valid maps");
            let setup = Setup {
                random_ghosts: self.random_ghosts,
                reputation: self.reputation,
                names_met: self.names_met.clone(),
                carried_over: Some(self.supplies.clone()),
                ..Setup::new(&map, &self.with_shares(&rules, brings), seed)
            };
            Road { text, setup, brings, reward: rewards[nth] }
        };
        (0..self.block().min(2)).map(road).collect()
    }

    fn brief(&self, rules: &Rules, brings: Option<Name>, nth: usize, extra: usize) -> Brief {
        let block = rules.campaign.blocks()[self.block() - 1].1;
        let is_crewed = |kind: &Name| rules.kinds.get(kind).is_some_and(|kind| kind.crewed);
        let newcomer = brings.filter(|kind| !is_crewed(kind)).map(|kind| Figure {
            kind: Some(kind),
            ..if rules.kinds[&kind].leads { Meaning::Leader } else { Meaning::Enemy }.into()
        });
        let returning = acquaintance::returning(&self.acquaintances, rules, nth);
        let cast = Vec::from_iter(newcomer.into_iter().chain(returning));
        let people = cast.iter().filter(|figure| figure.is != Meaning::Ghost).count();
        let introduce = |kind: Name| {
            let about = rules.about_kind(&rules.kinds[&kind]);
            format!(
                "{} is somewhere in this block. {about}",
                capitalised(&with_article(&spaced(kind.as_str())))
            )
        };
        Brief {
            width: block.size[0].into(),
            height: block.size[1].into(),
            enemies: (usize::from(block.enemies) + extra).saturating_sub(people),
            ghosts: block.ghosts.into(),
            trained: block.trained.into(),
            conditioned: block.conditioned.into(),
            guns: self.kinds_met.iter().chain(&brings).any(is_crewed).into(),
            cast,
            intro: brings.map(introduce),
            record: self.record,
            supplies: self.supplies.clone(),
            ..Brief::default()
        }
    }

    /// With the campaign's shares of each kind, and none of a kind that a block has yet to bring in.
    fn with_shares(&self, rules: &Rules, brings: Option<Name>) -> Rules {
        let to_come = rules.campaign.blocks().into_iter().flat_map(|(_, block)| &block.brings);
        let strangers =
            to_come.filter(|&kind| !self.kinds_met.contains(kind) && Some(*kind) != brings);
        let shares = rules.campaign.shares.iter().chain(strangers.map(|kind| (kind, &0)));
        let kinds: Value =
            shares.map(|(kind, share)| (kind.as_str(), json!({ "share": share }))).collect();
        rules
            .changed(&Change::of(json!({ "kinds": kinds })))
            .expect("the rules' check covers shares")
    }
}
