//! What ghost types and ghost states must satisfy, and what in them could have no effect.

use super::check::blame;
use super::facts::{GHOSTS_CONDITIONS, GHOSTS_MEASURES};
use super::ghost_states::{Gait, GhostState, Spot};
use super::names::Names;
use super::{Count, Effect, Fact, GhostType};
use crate::text::{self, Name, Problem};
use serde_json::Value;

const MOST_TYPES: usize = 64;

impl Names<'_> {
    /// Returns the warnings, or the first error. `base` is the rule set that the file changes.
    pub fn check_ghosts(&self, base: &Value) -> Result<Vec<Problem>, Problem> {
        let tables = self.tables;
        let states: Vec<Name> = tables.ghost_states.names().collect();
        for (key, state) in tables.haunting.states() {
            self.one_of(state, &states, &["haunting", key])?;
        }
        let all: Vec<Name> = tables.ghost_states.all.iter().map(|state| state.name).collect();
        self.each_of(&tables.order.ghost_states, &all, &["order", "ghost_states"])?;
        for state in &tables.ghost_states.all {
            self.way_in(state)?;
            self.what_it_does(state)?;
            state.next.map_or(Ok(()), |next| self.one_of(next, &states, &key_of(state, "next")))?;
        }
        tables.ghost_states.all.iter().try_for_each(|state| self.way_out(state))?;
        self.chances_of_states()?;
        let is_any_enabled = tables.ghosts.values().any(|kind| kind.enabled);
        let message = format!("there must be from 1 to {MOST_TYPES} ghost types");
        self.require(is_any_enabled && tables.ghosts.len() <= MOST_TYPES, &["ghosts"], &message)?;
        tables.ghosts.iter().try_for_each(|(name, kind)| self.ghost_type(name, kind))?;
        for (name, ability) in &tables.abilities {
            let path = ["abilities", name.as_str(), "effects"];
            self.require(
                !ability.effects.is_empty(),
                &path,
                "an ability needs at least one effect",
            )?;
            if let Some(effect) = ability.effects.iter().find(|effect| effect.is_only_for_states())
            {
                let message = format!("`{}` is only for a ghost state", effect.as_ref());
                return Err(self.file.problem(&path, message));
            }
        }
        let message = "`hunts_at` must be at least 1";
        self.require(tables.haunting.hunts_at > 0, &["haunting", "hunts_at"], message)?;
        Ok([self.twins(), self.never_entered(base)].concat())
    }

    fn way_in(&self, state: &GhostState) -> Result<(), Problem> {
        let at = |key| key_of(state, key);
        let all = &self.tables.ghost_states.all;
        if let Some(parent) = state.parent {
            self.require(!state.group, &at("parent"), "a group cannot be in another")?;
            let groups = all.iter().filter(|other| other.group).map(|group| group.name);
            let valid = Vec::from_iter(groups.chain([Name::new("none")]));
            self.one_of(parent, &valid, &at("parent"))?;
        }
        let is_filled =
            !state.group || self.tables.ghost_states.chart.rolls_from(state.name).count() > 0;
        let message = "a group needs a state that has it as `parent`, and a `chance`";
        self.require(is_filled, &at("group"), message)?;
        if state.rest {
            let message =
                "this state takes the `rest` of its roll; lower the others' chances instead";
            self.require(state.chance.is_none(), &at("chance"), message)?;
            let rivals = all.iter().filter(|other| {
                other.rest && other.parent == state.parent && other.roll == state.roll
            });
            self.require(
                rivals.count() == 1,
                &at("rest"),
                "two states take the `rest` of one roll",
            )?;
        }
        if let Some([lowest, highest]) = state.randomised {
            let is_sound = lowest <= highest && highest <= 100 && state.chance.is_some();
            let message = "this is [lowest, highest] in percent, for a state that has a `chance`";
            self.require(is_sound, &at("randomised"), message)?;
        }
        self.ghosts_facts(&state.when, &at("when"))?;
        self.ghosts_facts(&state.unless, &at("unless"))?;
        self.ghosts_facts(&state.brief_when, &at("brief_when"))
    }

    fn ghosts_facts(&self, facts: &[Fact], path: &[&str]) -> Result<(), Problem> {
        let conditions = GHOSTS_CONDITIONS.map(|condition| Name::new(condition.as_ref()));
        let measures = GHOSTS_MEASURES.map(|measure| Name::new(measure.as_ref()));
        for &fact in facts {
            match fact {
                Fact::Compare(Count::Of(measure), ..) if GHOSTS_MEASURES.contains(&measure) => {}
                Fact::Compare(count, ..) => {
                    return Err(self.unknown(Name::new(&count.to_string()), &measures, path));
                }
                Fact::Holds(_) | Fact::Is(_) => {
                    self.one_of(Name::new(&fact.to_string()), &conditions, path)?;
                }
            }
        }
        Ok(())
    }

    fn what_it_does(&self, state: &GhostState) -> Result<(), Problem> {
        let at = |key| key_of(state, key);
        let has_somewhere = state.at.is_some() || matches!(state.gait(), Gait::Stay | Gait::Drift);
        self.require(has_somewhere, &at("moves"), "it needs somewhere to go; give it `at`")?;
        for (effect, spot) in [(Effect::MoveThing, Spot::LooseThing), (Effect::Play, Spot::Camera)]
        {
            let message = format!("`{}` needs `at = \"{}\"`", effect.as_ref(), spot.as_ref());
            let has_it = !state.effects.contains(&effect) || state.at == Some(spot);
            self.require(has_it, &at("effects"), &message)?;
        }
        let has_slots = state.says.iter().flat_map(|says| text::slots(says)).next().is_some();
        self.require(!has_slots, &at("says"), "this is printed as it is, so it takes no {names}")?;
        let has_time = state.turns() > 0 || state.effects.is_empty() || !state.gait().travels();
        self.require(has_time, &at("turns"), "with 0 turns there, its effects would never happen")
    }

    fn way_out(&self, state: &GhostState) -> Result<(), Problem> {
        let chart = &self.tables.ghost_states.chart;
        let resting = chart.resting();
        if state.name == resting {
            let message = format!(
                "every ghost comes back to `{resting}` and leaves it by the dice, so it takes no \
                 `next`, `at`, `when` or `unless`"
            );
            let is_plain = state.next.is_none()
                && state.at.is_none()
                && state.when.is_empty()
                && state.unless.is_empty();
            return self.require(is_plain, &["ghost_states", resting.as_str()], &message);
        }
        let mut way = vec![state.name];
        let mut next = chart.after(state.name);
        while next != resting && !way.contains(&next) {
            way.push(next);
            next = chart.after(next);
        }
        if next != state.name {
            return Ok(());
        }
        let message = format!(
            "`{next}` has no way out: `next` goes round from {} to {next} for ever. Leave it out \
             of one of them, which then goes back to `{resting}`",
            Vec::from_iter(way.iter().map(|name| name.as_str())).join(" to "),
        );
        let is_stated =
            |name: &Name| self.file.value["ghost_states"][name.as_str()]["next"].is_string();
        let culprit = way.iter().copied().find(is_stated).unwrap_or(next);
        Err(self.file.problem(&["ghost_states", culprit.as_str(), "next"], message))
    }

    /// The states of each roll that have a chance.
    fn rolls(&self) -> Vec<Vec<&GhostState>> {
        let all = &self.tables.ghost_states.all;
        let mut rolled: Vec<&GhostState> =
            all.iter().filter(|state| state.chance.is_some()).collect();
        rolled.sort_by_key(|state| (state.parent, state.roll));
        let rolls =
            rolled.chunk_by(|one, other| one.parent == other.parent && one.roll == other.roll);
        rolls.map(<[_]>::to_vec).collect()
    }

    fn chances_of_states(&self) -> Result<(), Problem> {
        for roll in self.rolls() {
            let chances: Vec<(Name, f64)> =
                roll.iter().map(|state| (state.name, state.chance.unwrap_or_default())).collect();
            if let Err((culprits, message)) = one_roll(&chances) {
                let is_stated =
                    |name: &&Name| self.file.value["ghost_states"].get(name.as_str()).is_some();
                let culprit = culprits.iter().rfind(is_stated).unwrap_or(&culprits[0]);
                return Err(self
                    .file
                    .problem(&["ghost_states", culprit.as_str(), "chance"], message));
            }
        }
        Ok(())
    }

    fn ghost_type(&self, name: &str, kind: &GhostType) -> Result<(), Problem> {
        let table = ["ghosts", name];
        for roll in self.rolls() {
            let chances: Vec<(Name, f64)> =
                roll.iter().map(|state| (state.chance_key(), kind.chance_of(state))).collect();
            if let Err((culprits, message)) = one_roll(&chances) {
                let keys: Vec<&str> = culprits.iter().map(|key| key.as_str()).collect();
                let message = format!("for `{name}`, {message}");
                return Err(blame(self.file, &table, &keys, &message));
            }
        }
        let abilities = Vec::from_iter(self.tables.abilities.keys().copied());
        self.one_of(kind.ability, &abilities, &["ghosts", name, "ability"])?;
        let has_three =
            kind.evidence.len() == 3 && kind.evidence.windows(2).all(|two| two[0] != two[1]);
        let message = "a type has three different kinds of evidence";
        self.require(has_three, &["ghosts", name, "evidence"], message)
    }

    fn twins(&self) -> Vec<Problem> {
        let enabled: Vec<(&String, &GhostType)> =
            self.tables.ghosts.iter().filter(|(_, kind)| kind.enabled).collect();
        let mut warnings = Vec::new();
        for (index, (name, kind)) in enabled.iter().enumerate() {
            let mut earlier = enabled[..index].iter();
            if let Some((twin, _)) = earlier.find(|(_, other)| self.tables.are_twins(other, kind)) {
                let stated =
                    if self.file.value["ghosts"].get(name).is_some() { name } else { twin };
                let message = format!(
                    "`{name}` and `{twin}` cannot be told apart, so either name will do for both"
                );
                warnings.push(self.file.problem(&["ghosts", stated, "evidence"], message));
            }
        }
        warnings
    }

    fn never_entered(&self, base: &Value) -> Vec<Problem> {
        let all = &self.tables.ghost_states.all;
        let has_way_in = |state: &&GhostState| {
            state.chance.is_some()
                || state.rest
                || all.iter().any(|other| other.next == Some(state.name))
                || self.tables.haunting.states().iter().any(|&(_, name)| name == state.name)
        };
        let added =
            all.iter().filter(|state| base["ghost_states"].get(state.name.as_str()).is_none());
        let warning = |state: &GhostState| {
            let name = state.name.as_str();
            let message = format!(
                "nothing leads to `{name}`; give it a `chance`, or make it another's `next`"
            );
            self.file.problem(&["ghost_states", name], message)
        };
        added.filter(|state| !has_way_in(state)).map(warning).collect()
    }
}

fn key_of<'a>(state: &GhostState, key: &'a str) -> [&'a str; 3] {
    ["ghost_states", state.name.as_str(), key]
}

/// An error gives the names at fault, and what is wrong.
fn one_roll(chances: &[(Name, f64)]) -> Result<(), (Vec<Name>, String)> {
    if let Some(&(name, _)) = chances.iter().find(|(_, chance)| !(0.0..=1.0).contains(chance)) {
        return Err((vec![name], format!("a chance runs from 0 to 1, and `{name}` does not")));
    }
    if chances.iter().map(|(_, chance)| chance).sum::<f64>() > 1.0 + 1e-9 {
        let parts: Vec<String> =
            chances.iter().map(|(name, chance)| format!("{name} {chance}")).collect();
        let names = chances.iter().map(|&(name, _)| name).collect();
        return Err((names, format!("{} sum past 1", text::listed(&parts))));
    }
    Ok(())
}
