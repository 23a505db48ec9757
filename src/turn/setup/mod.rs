//! Peoples a world from a map, rules and a seed.

mod character;
pub mod enlist;
mod habits;

use super::arena;
use super::dice::Dice;
use super::haunt::summon;
use crate::ghost::Lore;
use crate::grid::Pos;
use crate::map::{Figure, Map, Meaning, NO_TWO_SIDES, Record, Sort, is_same_name};
use crate::mind::PersonId;
use crate::mind::fortitude::Reputation;
use crate::rules::{KitChanges, Rules, SideSet};
use crate::text::{self, Problem};
use crate::world::World;
use serde_json::json;
use std::collections::BTreeSet;

/// Everything that decides how a game starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub map: Map,
    pub rules: Rules,
    pub seed: u64,
    pub random_ghosts: bool,
    /// What everyone has already heard of the player.
    pub reputation: Reputation,
    /// From earlier blocks of a campaign. Nobody new is given one.
    pub names_met: BTreeSet<String>,
    /// The fingerprint of each line that was heard in them.
    pub lines_heard: BTreeSet<u32>,
    /// What is left from those blocks, in place of the supplies that the map gives.
    pub carried_over: Option<KitChanges>,
    /// What was done on the earlier maps of a pack, besides what this map records.
    pub record: Record,
    /// People from those maps, by name: as they now are, or none if they are gone.
    pub recast: Vec<(String, Option<Figure>)>,
    /// Which of the map's ways in, from 0. Unless it is given, the seed picks.
    pub entry: Option<usize>,
}

impl Setup {
    pub fn new(map: &Map, rules: &Rules, seed: u64) -> Self {
        Self {
            map: map.clone(),
            rules: rules.clone(),
            seed,
            random_ghosts: false,
            reputation: Reputation::Unknown,
            names_met: BTreeSet::new(),
            lines_heard: BTreeSet::new(),
            carried_over: None,
            record: Record::default(),
            recast: Vec::new(),
            entry: None,
        }
    }

    /// Warns of each action that goes to a room which this map does not have.
    pub fn missing_rooms(&self) -> Vec<String> {
        let labels = &self.map.blueprint.labels;
        let mut warnings = Vec::new();
        for action in &self.rules.behaviour.actions {
            for wanted in action.target.iter().filter_map(|target| target.named.as_deref()) {
                if !labels.iter().any(|(_, label)| label.eq_ignore_ascii_case(wanted)) {
                    let unknown = text::unknown(wanted, labels.iter().map(|(_, label)| &**label));
                    let name = action.name;
                    warnings.push(format!("`{name}` goes to a room that the map lacks: {unknown}"));
                }
            }
        }
        warnings
    }

    /// The rules, with the map's changes and its sides.
    pub fn rules_in_force(&self) -> Result<Rules, Problem> {
        self.rules_and_warnings().map(|(rules, _)| rules)
    }

    /// What is doubtful in the map's own changes to the rules.
    pub fn warnings_of_rules(&self) -> Vec<Problem> {
        self.rules_and_warnings().map(|(_, warnings)| warnings).unwrap_or_default()
    }

    fn rules_and_warnings(&self) -> Result<(Rules, Vec<Problem>), Problem> {
        let blueprint = &self.map.blueprint;
        let mut rules = self.rules.clone();
        let mut warnings = Vec::new();
        if !blueprint.rules.is_empty() {
            let tables = blueprint.settings_text.blaming(json!({}));
            let changes = tables.part(&["rules"], json!(blueprint.rules));
            (rules, warnings) = rules.changed_by_map(&changes)?;
        }
        if !blueprint.sides.is_empty() {
            let sides = blueprint.settings_text.blaming(json!({ "sides": blueprint.sides }));
            (rules, _) = rules.changed_by_map(&sides)?;
        }
        Ok((rules, warnings))
    }

    /// Fails if the map names a ghost type, kind, trait or side that the rules lack, or is an arena
    /// with nobody to fight.
    pub fn validate(&self) -> Result<(), Problem> {
        let rules = &self.rules_in_force()?;
        let lore = Lore::of(rules);
        let blueprint = &self.map.blueprint;
        for mention in &blueprint.mentions {
            let valid: Vec<&str> = match mention.sort {
                Sort::GhostType => lore.types.iter().map(|(name, _)| name.as_str()).collect(),
                Sort::Kind => rules.kinds.keys().map(|name| name.as_str()).collect(),
                Sort::Trait => rules.traits.keys().map(|name| name.as_str()).collect(),
                Sort::LifePart => rules.lives.keys().map(|name| name.as_str()).collect(),
                Sort::Person => blueprint
                    .figures
                    .iter()
                    .filter(|(_, figure)| figure.is != Meaning::Ghost)
                    .filter_map(|(_, figure)| figure.name.as_deref())
                    .collect(),
                Sort::Side => rules.sides.keys().map(|name| name.as_str()).collect(),
            };
            let is_meant = |name: &&str| match mention.sort {
                Sort::Person => is_same_name(name, &mention.name),
                _ => *name == mention.name,
            };
            if !valid.iter().any(is_meant) {
                let line = mention.place.line;
                let column = mention.place.column;
                return Err(Problem::at(line, column, text::unknown(&mention.name, valid)));
            }
        }
        if blueprint.arena && !self.has_two_hostile_sides(rules) {
            return Err(blueprint
                .settings_text
                .blaming(json!({}))
                .problem(&["map", "arena"], NO_TWO_SIDES));
        }
        Ok(())
    }

    fn has_two_hostile_sides(&self, rules: &Rules) -> bool {
        let mut drawn = SideSet::default();
        for (_, figure) in
            self.map.blueprint.figures.iter().filter(|(_, figure)| figure.is != Meaning::Ghost)
        {
            drawn.insert(enlist::side_of(rules, figure));
        }
        drawn.iter().any(|side| rules.relations.foes_of(side).iter().any(|foe| drawn.contains(foe)))
    }

    /// The world before anyone has been assessed. A name that `validate` would refuse is
    /// taken as not given.
    pub fn world(&self, rules: &Rules, dice: &mut Dice, name_dice: &mut Dice) -> World {
        let blueprint = &self.map.blueprint;
        let mut lore = Lore::of(rules);
        if self.random_ghosts {
            lore.randomise(rules, dice);
        }
        let mapped = || rules.supplies_from_map(&blueprint.kit);
        let supplies = self.carried_over.clone().unwrap_or_else(mapped);

        let mut world = World::new(rules, self.map.clone(), lore, &supplies);
        world.record += self.record;
        let ways = self.map.ways_in();
        let way = self.entry.unwrap_or((self.seed % ways.len() as u64) as usize);
        let start = ways[way.min(ways.len() - 1)].at;
        world.people.place(PersonId::PLAYER, start);
        let figures = self.cast();
        let (ghosts, people): (Vec<_>, Vec<_>) =
            figures.iter().partition(|(_, figure)| figure.is == Meaning::Ghost);
        enlist::muster(rules, &mut world, dice, name_dice, &people, &self.names_met);
        character::tie_bonds(rules, &mut world, name_dice, &people);
        if ways.len() > 1 {
            gather_partners(&mut world, start);
        }
        habits::settle_in(rules, &mut world);
        summon::summon(rules, &mut world, dice, &ghosts);
        world.light_lamps();
        for person in world.people.npcs_mut() {
            person.mind.reputations.learn(rules.players_side(), self.reputation);
        }
        if blueprint.alert {
            let everyone: Vec<PersonId> = world.people.npc_ids().collect();
            for (who, foe) in arena::nearest_foes(&world, &everyone) {
                let news = world.whereabouts(foe);
                world.people[who].mind.awareness.learn(news);
            }
        }
        super::mission::begin(rules, &mut world);
        super::story::begin(rules, &mut world, name_dice, &people, &ghosts);
        world
    }

    /// Who is on the map, as earlier maps have left them.
    fn cast(&self) -> Vec<(Pos, Figure)> {
        let as_now = |(pos, drawn): &(Pos, Figure)| {
            let is_them = |(name, _): &&(String, _)| match &drawn.name {
                Some(own) => drawn.is == Meaning::Partner && is_same_name(own, name),
                None => drawn.is == Meaning::Partner,
            };
            match self.recast.iter().find(is_them) {
                Some((_, now)) => {
                    let Figure { name, fortitude, past, life, .. } = now.clone()?;
                    Some((*pos, Figure { name, fortitude, past, life, ..drawn.clone() }))
                }
                None => Some((*pos, drawn.clone())),
            }
        };
        self.map.figures(self.seed).iter().filter_map(as_now).collect()
    }
}

/// Partners come in by the same way as the player.
fn gather_partners(world: &mut World, start: Pos) {
    for id in Vec::from_iter(world.partners().map(|partner| partner.id)) {
        if let Some(pos) = enlist::free_cell_near(world, start) {
            world.people.place(id, pos);
            world.people[id].habits.post = pos;
        }
    }
}
