//! Several maps on one life: five generated missions, or those of a pack. Between two of them the
//! player may take a perk, and then takes a road.

mod acquaintance;
mod briefing;
mod ending;
mod pack;
mod partner;
mod road;
mod stakes;

use super::Game;
use crate::map::Record;
use crate::mind::fortitude::Reputation;
use crate::observe::{self, Debrief, Fates};
use crate::rules::{KitChanges, Rules};
use crate::text::Name;
use crate::turn::Dice;
use crate::turn::setup::Setup;
use crate::turn::setup::enlist::fresh_name;
use crate::world::{Outcome, Standing, World};
pub use acquaintance::Acquaintance;
pub use briefing::{Briefing, objectives};
pub use pack::Pack;
pub use partner::{Partner, Whereabouts};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
pub use road::{Reward, Road};
use std::collections::BTreeSet;
use std::sync::Arc;

pub const BLOCKS: usize = 5;

#[derive(Clone, Debug)]
pub struct Campaign {
    pub seed: u64,
    /// Without the kit and the perks.
    pub rules: Rules,
    pub random_ghosts: bool,
    /// With none, the maps are generated.
    pub pack: Option<Arc<Pack>>,
    pub partner: Option<Partner>,
    /// A campaign that was begun in version 1 has none, and nor have most packs.
    pub kit: Option<Name>,
    pub perks: Vec<Name>,
    /// What the next block is begun with. Whatever is not given is as in the kit.
    pub supplies: KitChanges,
    pub reputation: Reputation,
    pub record: Record,
    pub kinds_met: BTreeSet<Name>,
    pub names_met: BTreeSet<String>,
    /// The fingerprint of each line of speech, so that none is heard twice.
    pub lines_heard: BTreeSet<u32>,
    pub acquaintances: Vec<Acquaintance>,
    /// One for each block that has been finished.
    pub debriefs: Vec<Debrief>,
    /// The perks to choose from before the next block.
    pub offer: Vec<Name>,
    /// A block is over, and the road to the next has yet to be taken.
    pub at_fork: bool,
    /// For clearing the block that is being played.
    pub reward: Option<Reward>,
    /// How it ended for whoever held the last block.
    pub last_words: Option<String>,
    pub outcome: Option<Outcome>,
    /// The overlay was opened, so the run stays off the score table.
    pub unscored: bool,
}

impl Campaign {
    /// With the kit that the rules name.
    pub fn new(seed: u64, rules: &Rules, random_ghosts: bool) -> Self {
        let mut campaign = Self::blank(seed, rules, random_ghosts);
        if rules.campaign.partner > 0 {
            let name = fresh_name(&BTreeSet::new(), &mut campaign.dice(5));
            campaign.partner = Some(Partner::new(&name, rules.campaign.partner));
        }
        campaign
    }

    pub fn of_pack(pack: Arc<Pack>, seed: u64, rules: &Rules, random_ghosts: bool) -> Self {
        let kit = pack.is_campaign.then_some(rules.campaign.kit);
        Self { kit, pack: Some(pack), ..Self::blank(seed, rules, random_ghosts) }
    }

    /// The same maps from the start, with another seed or other rules.
    pub fn afresh(&self, seed: u64, rules: &Rules) -> Self {
        match &self.pack {
            Some(pack) => Self::of_pack(pack.clone(), seed, rules, self.random_ghosts),
            None => Self::new(seed, rules, self.random_ghosts),
        }
    }

    fn blank(seed: u64, rules: &Rules, random_ghosts: bool) -> Self {
        Self {
            pack: None,
            partner: None,
            seed,
            rules: rules.clone(),
            random_ghosts,
            kit: Some(rules.campaign.kit),
            perks: Vec::new(),
            supplies: KitChanges::default(),
            reputation: Reputation::Unknown,
            record: Record::default(),
            kinds_met: BTreeSet::new(),
            names_met: BTreeSet::new(),
            lines_heard: BTreeSet::new(),
            acquaintances: Vec::new(),
            debriefs: Vec::new(),
            offer: Vec::new(),
            at_fork: false,
            reward: None,
            last_words: None,
            outcome: None,
            unscored: false,
        }
    }

    /// As if the blocks before this one had been cleared with nobody in them.
    pub fn at_block(seed: u64, rules: &Rules, block: usize) -> Self {
        let debriefs = vec![Debrief { lines: Vec::new(), score: 0 }; block - 1];
        Self { debriefs, ..Self::new(seed, rules, false) }
    }

    pub fn length(&self) -> usize {
        self.pack.as_ref().map_or(BLOCKS, |pack| pack.stages.len())
    }

    pub fn has_kit_and_perks(&self) -> bool {
        self.pack.as_ref().is_none_or(|pack| pack.is_campaign)
    }

    /// Whether it is bound for the score table.
    pub fn is_scored(&self) -> bool {
        self.pack.is_none() && !self.unscored
    }

    /// The number of the block being played or about to be, from 1.
    pub fn block(&self) -> usize {
        (self.debriefs.len() + 1).min(self.length())
    }

    /// Whether the last block that was begun has ended.
    pub fn is_between_blocks(&self) -> bool {
        self.at_fork || self.outcome.is_some()
    }

    /// The number of the last block that was begun.
    pub fn latest_block(&self) -> usize {
        if self.is_between_blocks() { self.debriefs.len() } else { self.block() }
    }

    pub fn score(&self) -> i64 {
        self.debriefs.iter().fold(0, |sum, debrief| sum.saturating_add(debrief.score))
    }

    /// For one purpose in this block, so that no choice changes what another would have led to.
    fn dice(&self, purpose: u64) -> Dice {
        let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Dice::seed_from_u64(seed.wrapping_add(self.block() as u64 * 8 + purpose))
    }

    /// The rules with the kit and the perks. One that would push a number out of range does nothing.
    pub fn rules_now(&self) -> Rules {
        let kitted = self.kit.and_then(|kit| self.rules.with_kit(kit).ok());
        let rules = kitted.unwrap_or_else(|| self.rules.clone());
        self.perks.iter().fold(rules, |rules, &perk| rules.with_perk(perk).unwrap_or(rules))
    }

    /// Starts the block at the end of one of `roads`.
    pub fn set_out(&mut self, road: &Road) -> Game {
        self.offer.clear();
        self.at_fork = false;
        self.reward = road.reward;
        road.setup.start()
    }

    /// Starts the first block.
    pub fn begin(&mut self) -> Game {
        self.set_out(&self.roads()[0])
    }

    /// Chooses for a bot: the first perk on offer, and the road to the stores if rounds are short.
    /// The seed picks the way in.
    pub fn move_on(&mut self) -> Game {
        self.move_on_by(|setup| setup)
    }

    /// The same, with the way in that `brief` picks.
    pub fn move_on_by(&mut self, brief: impl FnOnce(Setup) -> Setup) -> Game {
        self.take_perk(0);
        let mut roads = self.roads();
        let full = roads[0].setup.rules.player_weapon().rounds;
        let is_short = self.supplies.ammo.is_some_and(|rounds| rounds < full);
        let mut road = roads.swap_remove(if is_short { 0 } else { roads.len() - 1 });
        road.setup = brief(road.setup);
        self.set_out(&road)
    }

    /// Takes in a block that has ended, and draws up an offer of perks if there is more to come.
    pub fn finish_block(&mut self, game: &Game) {
        let world = &game.world;
        let rules = &game.rules;
        let fates = Fates::of(world);
        let laid = observe::ghosts_laid(world);
        self.debriefs.push(Debrief::of(rules, world));
        self.record.taken += fates.captured as u32;
        self.record.killed += fates.killed as u32;
        self.record.escaped += fates.escaped as u32;
        self.record.laid += laid as u32;
        self.record.failed += u32::from(game.outcome() == Some(Outcome::Failed));
        self.record.broken += world.story.promises_broken();
        self.lines_heard.extend(&game.talk.chatter.heard);
        self.partner = self.partner.take().or_else(|| Partner::met_in(world));
        self.partner.iter_mut().for_each(|partner| partner.take_in(rules, world));
        self.kinds_met.extend(world.people.npcs().map(|person| person.profile(rules).kind));
        self.names_met.extend(world.people.npcs().map(|person| person.name().to_owned()));
        acquaintance::take_in(&mut self.acquaintances, rules, world);
        let is_merciful = fates.captured >= rules.campaign.many_prisoners.into();
        self.reputation = match self.reputation {
            _ if world.player().body.prisoners_killed > 0 => Reputation::Kills,
            Reputation::Unknown if is_merciful => Reputation::Spares,
            known => known,
        };
        self.outcome = match game.outcome() {
            Some(Outcome::Cleared | Outcome::Failed) if self.debriefs.len() < self.length() => None,
            ended => ended.or(Some(Outcome::Died)),
        };
        if self.pack.is_none() && self.debriefs.len() == BLOCKS {
            self.last_words = ending::of_commander(rules, world);
        }
        if self.outcome.is_some() {
            return;
        }
        self.at_fork = true;
        if !self.has_kit_and_perks() {
            return;
        }
        if game.outcome() == Some(Outcome::Failed) {
            self.reward = None;
        }
        self.supplies = self.restocked(rules, world);
        if let Some(Reward::Perk(perk)) = self.reward {
            self.perks.push(perk);
        }
        if world.mission.objectives.iter().any(|objective| objective.standing != Standing::Won) {
            return;
        }
        let count = usize::from(rules.campaign.perks_offered);
        let count = count + usize::from(fates.killed == 0) + usize::from(laid > 0);
        self.offer = self.draw_perks(&self.rules_now(), count, &mut self.dice(0));
    }

    /// What is left, and a ration. Health and the camera always come back.
    fn restocked(&self, rules: &Rules, world: &World) -> KitChanges {
        let supplies = &world.supplies;
        let percent = match self.reward {
            Some(Reward::Stores) => 100,
            _ => u32::from(rules.campaign.ration_percent),
        };
        let more = |left: u32, full: u16| {
            Some((left + (u32::from(full) * percent).div_ceil(100)).min(u16::MAX.into()) as u16)
        };
        KitChanges {
            ammo: more(world.player().body.gun.rounds(), rules.player_weapon().rounds),
            flashbangs: more(supplies.flashbangs.into(), rules.player.flashbangs),
            smoke: more(supplies.smoke.into(), rules.player.smoke),
            cuffs: more(supplies.cuffs.into(), rules.player.cuffs),
            bandages: more(supplies.bandages.into(), rules.player.bandages),
            vest: Some(world.player().body.vest.max(rules.player.vest)).filter(|&hits| hits > 0),
            ..KitChanges::default()
        }
    }

    /// Takes one of the perks on offer, if there is such an offer.
    pub fn take_perk(&mut self, index: usize) {
        if let Some(&perk) = self.offer.get(index) {
            self.perks.push(perk);
            self.offer.clear();
        }
    }

    /// From those that would change something.
    fn draw_perks(&self, rules: &Rules, count: usize, dice: &mut Dice) -> Vec<Name> {
        let has_partner = self.partner.as_ref().and_then(Partner::if_beside).is_some();
        let mut open = rules.perks_to_offer(has_partner);
        let mut drawn = Vec::new();
        while drawn.len() < count
            && let Ok(&(perk, _)) = open.choose_weighted(dice, |&(_, weight)| u32::from(weight))
        {
            open.retain(|&(other, _)| other != perk);
            drawn.push(perk);
        }
        drawn
    }
}
