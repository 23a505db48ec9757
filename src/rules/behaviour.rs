//! The needs, terms, actions and deeds of a rule set, and the weights between them.

use super::actions::{Action, Doers, Mood};
use super::deeds::{Deed, Group};
use super::entries::Entries;
use super::targets::Sort;
use super::{Condition, Count, Fact, Subject, Tables, table};
use crate::text::{Name, Problem, name};
use crate::utility::{Chooser, Curve};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

table!(NeedRule { per_turn: u8, shortest: u8, longest: u8 });
table!(Curves { near: u8, far: u8, need_cap: u8, lead_memory: u8, patience: u8, shot_memory: u8 });
table!(Order { needs: Vec<Name>, actions: Vec<Name>, ghost_states: Vec<Name> });

/// For each action, the weight of each term.
pub type Weights = BTreeMap<Name, BTreeMap<Name, i16>>;

/// Something that is weighed, as a percentage.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Term {
    #[serde(skip)]
    pub name: Name,
    pub when: Vec<Fact>,
    pub unless: Vec<Fact>,
    pub of: Option<Count>,
    pub curve: Option<Curve>,
}

/// A count with no curve is a percentage as it is, up to this.
const MOST_PERCENT: i32 = 255;

impl Term {
    /// The percentage, and the count that was put through the curve if one was.
    pub fn read(&self, subject: &impl Subject) -> (i32, Option<i32>) {
        if !subject.fits(&self.when, &self.unless) {
            return (0, None);
        }
        match (self.of.map(|count| subject.count(count)), &self.curve) {
            (Some(count), Some(curve)) => (curve.at(count), Some(count)),
            (Some(count), None) => (count.clamp(0, MOST_PERCENT), None),
            (None, _) => (100, None),
        }
    }
}

/// What a weight is on. The first three differ from action to action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weighed {
    Base,
    Sticking,
    Unfinished,
    /// A place in `Behaviour::terms`.
    Term(u16),
}

impl Weighed {
    pub(super) fn of_any_action() -> [(Name, Self); 3] {
        [
            (name!("base"), Self::Base),
            (name!("sticking"), Self::Sticking),
            (name!("unfinished"), Self::Unfinished),
        ]
    }
}

/// A place in `Behaviour::actions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionId(u16);

#[derive(Debug, Default)]
pub struct Behaviour {
    pub needs: Vec<(Name, NeedRule)>,
    /// Those of `[terms]`, and then one for each need, fact or count that carries a weight.
    pub terms: Vec<Term>,
    pub actions: Vec<Action>,
    pub deeds: Vec<Deed>,
    pub groups: Vec<Name>,
    /// The deeds that make a friend one in need, if any of them fits.
    pub aid: Vec<Name>,
    places: FxHashMap<Name, ActionId>,
}

impl std::ops::Index<ActionId> for Behaviour {
    type Output = Action;

    fn index(&self, id: ActionId) -> &Action {
        &self.actions[usize::from(id.0)]
    }
}

impl Behaviour {
    /// Takes its tables out of the rules.
    pub(super) fn take(values: &mut Value, entries: &Entries) -> Result<Self, Problem> {
        let order: Order = entries.file.typed_at(&["order"], &values["order"])?;
        let needs = entries.take(values, "needs", &["per_turn", "shortest", "longest"])?;
        let terms = entries.take::<Term>(values, "terms", &[])?;
        let actions =
            in_order(entries.take::<Action>(values, "actions", &["stances"])?, &order.actions);
        let actions: Vec<Action> =
            actions.into_iter().map(|(name, action)| action.named(name)).collect();
        let groups = entries.take::<Group>(values, "deed_groups", &[])?;
        let mut deeds = Vec::new();
        for (name, deed) in entries.take::<Deed>(values, "deeds", &["group", "weight"])? {
            let group = groups.iter().find(|(name, _)| *name == deed.group);
            let taken = group.map(|(_, group)| group.clone()).unwrap_or_default();
            deeds.push(Deed { name, taken, ..deed });
        }
        let helping = actions.iter().filter(|action| action.seeks(Sort::FriendInNeed));
        Ok(Self {
            needs: in_order(needs, &order.needs),
            terms: terms.into_iter().map(|(name, term)| Term { name, ..term }).collect(),
            aid: helping.flat_map(|action| action.deed.iter().copied()).collect(),
            places: actions
                .iter()
                .zip(0..)
                .map(|(action, place)| (action.name, ActionId(place)))
                .collect(),
            actions,
            deeds,
            groups: groups.into_iter().map(|(name, _)| name).collect(),
        })
    }

    pub fn action(&self, name: Name) -> Option<&Action> {
        self.places.get(&name).map(|&id| &self[id])
    }

    pub fn deed(&self, name: Name) -> Option<&Deed> {
        self.deeds.iter().find(|deed| deed.name == name)
    }

    pub fn need(&self, name: Name) -> Option<&NeedRule> {
        self.needs.iter().find(|(need, _)| *need == name).map(|(_, rule)| rule)
    }

    pub fn term(&self, name: Name) -> Option<&Term> {
        self.terms.iter().find(|term| term.name == name)
    }

    pub fn name_of(&self, weighed: Weighed) -> Name {
        match weighed {
            Weighed::Base => name!("base"),
            Weighed::Sticking => name!("sticking"),
            Weighed::Unfinished => name!("unfinished"),
            Weighed::Term(place) => self.terms[usize::from(place)].name,
        }
    }

    pub(super) fn weighed(&self, name: Name) -> Option<Weighed> {
        let own = Weighed::of_any_action().into_iter().find(|(known, _)| *known == name);
        let place = || self.terms.iter().position(|term| term.name == name);
        own.map(|(_, weighed)| weighed).or_else(|| Some(Weighed::Term(place()? as u16)))
    }

    /// The actions of someone in one mood. One that has no weights is not its way.
    pub(super) fn chooser(
        &self,
        mood: Mood,
        is_armed: bool,
        weights: &Weights,
    ) -> Chooser<ActionId, Weighed> {
        let others = if is_armed { Doers::Unarmed } else { Doers::Armed };
        let mut chooser = Chooser::new();
        for (action, place) in self.actions.iter().zip(0..) {
            let Some(own) = weights.get(&action.name).filter(|own| !own.is_empty()) else {
                continue;
            };
            if action.stances.contains(&mood) && action.doers != others {
                chooser = chooser.with(ActionId(place), self.terms_of(own));
            }
        }
        chooser
    }

    /// A row of weights, with the base first.
    pub(super) fn terms_of(&self, row: &BTreeMap<Name, i16>) -> Vec<(Weighed, i32)> {
        let weighed = |(&term, &weight): (&Name, &i16)| Some((self.weighed(term)?, weight.into()));
        let mut terms: Vec<(Weighed, i32)> = row.iter().filter_map(weighed).collect();
        if let Some(base) = terms.iter().position(|term| term.0 == Weighed::Base) {
            terms[..=base].rotate_right(1);
        }
        terms
    }
}

/// Those that are listed first, and then the rest as they were.
pub(super) fn in_order<T>(mut entries: Vec<(Name, T)>, order: &[Name]) -> Vec<(Name, T)> {
    let mut ordered = Vec::with_capacity(entries.len());
    for wanted in order {
        if let Some(place) = entries.iter().position(|(name, _)| name == wanted) {
            ordered.push(entries.remove(place));
        }
    }
    ordered.append(&mut entries);
    ordered
}

impl Tables {
    /// The weights of everyone, of each kind and of each trait, each with the keys that lead to it.
    pub(super) fn weight_tables(&self) -> Vec<(Vec<&str>, &Weights)> {
        let mut all = vec![(vec!["utility"], &self.utility)];
        for (name, kind) in &self.kinds {
            all.push((vec!["kinds", name.as_str(), "utility"], &kind.utility));
        }
        for (name, quirk) in &self.traits {
            all.push((vec!["traits", name.as_str(), "utility"], &quirk.utility));
        }
        all
    }

    /// The weights of each action and of each plan.
    pub(super) fn rows_of_weights(&self) -> impl Iterator<Item = &BTreeMap<Name, i16>> {
        let of_actions = self.weight_tables().into_iter().flat_map(|(_, weights)| weights.values());
        of_actions.chain(self.plans.iter().map(|plan| &plan.utility))
    }

    /// Makes a term of each need, fact or count that carries a weight.
    pub(super) fn add_plain_terms(&mut self) {
        let mut plain: Vec<Term> = Vec::new();
        for &name in self.rows_of_weights().flat_map(|row| row.keys()) {
            if self.behaviour.weighed(name).is_none() && plain.iter().all(|term| term.name != name)
            {
                plain.extend(self.plain_term(name));
            }
        }
        self.behaviour.terms.append(&mut plain);
    }

    fn plain_term(&self, name: Name) -> Option<Term> {
        let term = Term { name, ..Term::default() };
        let of_fact = |fact: Fact| Term { name, when: vec![fact], ..Term::default() };
        let cap = self.curves.need_cap.into();
        let sorts = || self.kinds.keys().chain(self.traits.keys());
        if self.behaviour.need(name).is_some() {
            Some(Term {
                of: Some(Count::Need(name)),
                curve: Curve::new([[0, 0], [cap, cap]]).ok(),
                ..term
            })
        } else if let Some(&fact) = self.facts.get(&name) {
            Some(of_fact(fact))
        } else if let Ok(condition) = name.as_str().parse::<Condition>() {
            Some(of_fact(Fact::Holds(condition)))
        } else if let count @ Count::Of(_) = Count::from(name) {
            Some(Term { of: Some(count), ..term })
        } else {
            sorts()
                .any(|&sort| super::kinds::is_fact(sort) == name)
                .then(|| of_fact(Fact::Is(name)))
        }
    }

    /// Whether anything at all speaks for an action with such a target.
    pub(crate) fn has_someone_seek(&self, sort: Sort) -> bool {
        let actions = self.behaviour.actions.iter().filter(|action| action.seeks(sort));
        let mut weights = actions
            .filter_map(|action| self.utility.get(&action.name))
            .flat_map(|row| row.values());
        weights.any(|&weight| weight > 0)
    }

    /// Whether the action of this name has that among its primitives.
    pub(crate) fn involves(&self, action: Option<Name>, primitive: super::Primitive) -> bool {
        action
            .and_then(|name| self.behaviour.action(name))
            .is_some_and(|action| action.uses(primitive))
    }

    /// One that the game itself does, which a file can change but not take away.
    pub(crate) fn deed(&self, name: Name) -> &Deed {
        self.behaviour.deed(name).expect("the deed is in the built-in rules")
    }

    /// Completes "She is ...", even for an action that these rules lack.
    pub(crate) fn doing(&self, action: Name, threat: &str, target: Option<&str>) -> String {
        match self.behaviour.action(action) {
            Some(action) => action.in_words(threat, target),
            None => crate::text::spaced(action),
        }
    }

    pub(crate) fn deed_of_any_side(&self, name: Name) -> Option<&Deed> {
        let mut sides = self.side_rules.iter().flatten();
        self.behaviour.deed(name).or_else(|| sides.find_map(|rules| rules.behaviour.deed(name)))
    }

    pub(crate) fn deed_in_words(&self, deed: Name, by: &str, to: &str) -> String {
        match self.deed_of_any_side(deed) {
            Some(deed) => deed.in_words(by, to),
            None => format!("{by}: {deed}, to {to}"),
        }
    }
}

/// Two tables of weights, added up.
pub(super) fn plus(weights: &Weights, more: &Weights) -> Weights {
    let mut sums = weights.clone();
    for (&action, terms) in more {
        let row = sums.entry(action).or_default();
        for (&term, &weight) in terms {
            let sum = row.entry(term).or_default();
            *sum = sum.saturating_add(weight);
        }
    }
    sums
}
