//! The ways on from a block, and what the generator is asked for at the end of each.

use super::stakes::Casting;
use super::{BLOCKS, Campaign, Pack, acquaintance};
use crate::map::generate::{Brief, Stake, generate};
use crate::map::{Figure, Light, Map, Meaning};
use crate::rules::{Rules, Task};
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
    /// The block as a map file, if it was generated.
    pub text: Option<String>,
    pub setup: Setup,
    /// A kind that has not been met before.
    pub brings: Option<Name>,
    pub reward: Option<Reward>,
}

impl Campaign {
    pub fn roads(&self) -> Vec<Road> {
        match &self.pack {
            Some(pack) => self.roads_in(pack),
            None => self.generated_roads(),
        }
    }

    fn setup_for(&self, map: &Map, rules: &Rules, seed: u64) -> Setup {
        let carries_over = self.has_kit_and_perks() && (self.pack.is_none() || self.block() > 1);
        Setup {
            random_ghosts: self.random_ghosts,
            reputation: self.reputation,
            names_met: self.names_met.clone(),
            lines_heard: self.lines_heard.clone(),
            carried_over: carries_over.then(|| self.supplies.clone()),
            ..Setup::new(map, rules, seed)
        }
    }

    fn roads_in(&self, pack: &Pack) -> Vec<Road> {
        let rules = self.rules_now();
        let seed = u64::from(self.dice(1).random::<u32>());
        let partners = self.partner.iter();
        let recast =
            Vec::from_iter(partners.map(|one| (one.name().to_owned(), one.if_beside().cloned())));
        let road = |map: &Map| {
            let mut setup = self.setup_for(map, &rules, seed);
            setup.record = self.record;
            setup.recast = recast.clone();
            Road { text: None, setup, brings: None, reward: None }
        };
        pack.stages[self.block() - 1].iter().map(road).collect()
    }

    /// One to the first block. To any other there are two, one by day and one by night, and the
    /// second is more strongly held.
    fn generated_roads(&self) -> Vec<Road> {
        let rules = self.rules_now();
        let mut dice = self.dice(1);
        let mut lights = [Light::Day, Light::Night];
        let mut new_kinds = rules.campaign.blocks()[self.block() - 1].1.brings.clone();
        new_kinds.retain(|kind| !self.kinds_met.contains(kind));
        new_kinds.shuffle(&mut dice);
        let first_seed = u64::from(dice.random::<u32>());
        let perk = self.draw_perks(&rules, 1, &mut self.dice(2));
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
        let mut missions = rules.campaign.blocks()[self.block() - 1].1.missions.clone();
        missions.shuffle(&mut dice);
        let road = |nth: usize| {
            let seed = first_seed + nth as u64;
            let brings = new_kinds.get(nth).or(new_kinds.first()).copied();
            let tasks = missions.get(nth).or(missions.first()).map_or(&[][..], Vec::as_slice);
            let mut brief = self.brief(&rules, brings, nth, tasks);
            if nth > 0 && rewards[nth].is_some() {
                brief.enemies += usize::from(rules.campaign.harder_enemies);
                brief.conditioned += u32::from(rules.campaign.harder_conditioned);
            }
            let text = generate(&Brief { seed, light: lights[nth], ..brief })
                .expect("the rules' check leaves room in every block");
            let map = Map::from_bytes(text.as_bytes()).expect("the generator writes valid maps");
            let setup = self.setup_for(&map, &rules, seed);
            Road { text: Some(text), setup, brings, reward: rewards[nth] }
        };
        (0..self.block().min(2)).map(road).collect()
    }

    fn brief(&self, rules: &Rules, brings: Option<Name>, nth: usize, tasks: &[Task]) -> Brief {
        let block = rules.campaign.blocks()[self.block() - 1].1;
        let is_crewed = |kind: &Name| rules.kinds.get(kind).is_some_and(|kind| kind.crewed);
        let mut newcomer = brings.filter(|kind| !is_crewed(kind)).map(|kind| Figure {
            kind: Some(kind),
            ..if rules.kinds[&kind].leads { Meaning::Leader } else { Meaning::Enemy }.into()
        });
        let returning = acquaintance::returning(&self.acquaintances, rules, nth);
        let mut chief = newcomer.take_if(|figure| figure.is == Meaning::Leader);
        let stakes = self.stakes(rules, nth, tasks, &mut chief);
        let cast = Vec::from_iter(chief.into_iter().chain(newcomer).chain(returning));
        let at_stake = || stakes.iter().flat_map(|stake| &stake.figures);
        let people = cast.iter().chain(at_stake()).filter(|figure| figure.is.is_enemy()).count();
        let ghosts = at_stake().filter(|figure| figure.is == Meaning::Ghost).count();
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
            enemies: usize::from(block.enemies).saturating_sub(people),
            rivals: block.rivals.into(),
            ghosts: usize::from(block.ghosts).saturating_sub(ghosts),
            trained: block.trained.into(),
            conditioned: block.conditioned.into(),
            guns: self.kinds_met.iter().chain(&brings).any(is_crewed).into(),
            cast,
            intro: brings.map(introduce),
            record: self.record,
            supplies: self.supplies.clone(),
            partner: self.partner.as_ref().and_then(|partner| partner.if_beside().cloned()),
            rules: self.shares(rules, brings),
            stakes,
            ..Brief::default()
        }
    }

    /// Freeing a partner who was taken comes in place of any optional objective.
    fn stakes(
        &self,
        rules: &Rules,
        nth: usize,
        tasks: &[Task],
        chief: &mut Option<Figure>,
    ) -> Vec<Stake> {
        let mut names_taken = self.names_met.clone();
        names_taken.extend(self.partner.iter().map(|partner| partner.name().to_owned()));
        let mut casting = Casting { rules, dice: self.dice(3 + nth as u64), names_taken };
        let Some(&first) = tasks.first() else { return Vec::new() };
        let first = casting.stake(first, false, chief);
        let second = match self.partner.as_ref().and_then(|partner| partner.if_taken()) {
            Some(partner) => Some(casting.for_partner(partner)),
            None => tasks.get(1).map(|&task| casting.stake(task, true, chief)),
        };
        [first].into_iter().chain(second).collect()
    }

    /// The campaign's shares of each kind, and none of a kind that a block has yet to bring in.
    fn shares(&self, rules: &Rules, brings: Option<Name>) -> Value {
        let to_come = rules.campaign.blocks().into_iter().flat_map(|(_, block)| &block.brings);
        let strangers =
            to_come.filter(|&kind| !self.kinds_met.contains(kind) && Some(*kind) != brings);
        let shares = rules.campaign.shares.iter().chain(strangers.map(|kind| (kind, &0)));
        let kinds: Value =
            shares.map(|(kind, share)| (kind.as_str(), json!({ "share": share }))).collect();
        json!({ "kinds": kinds })
    }
}
