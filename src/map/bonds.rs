//! The bonds that a map's legend ties between people.

use super::Figure;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{AsRefStr, EnumIter, EnumString, VariantNames};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumIter,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Tie {
    Siblings,
    Sweethearts,
    Rivals,
}

/// Two people, by their places in a list of figures.
pub type Pair = (usize, usize, Tie);

/// Those who name the same tie pair off in reading order. One who names a person is their sibling,
/// unless that person names a tie. An error gives the figure at fault.
pub fn pairs<'a>(figures: impl Iterator<Item = &'a Figure>) -> Result<Vec<Pair>, (usize, String)> {
    let figures: Vec<&Figure> = figures.collect();
    let people =
        figures.iter().enumerate().filter(|(_, figure)| figure.is != super::Meaning::Ghost);
    let named: BTreeMap<&str, usize> =
        people.filter_map(|(index, figure)| Some((figure.name.as_deref()?, index))).collect();
    let tie_of =
        |index: usize| figures[index].bond.as_ref().and_then(|bond| bond.parse::<Tie>().ok());
    let mut partners: BTreeMap<usize, (usize, Tie)> = BTreeMap::new();
    for (index, figure) in figures.iter().enumerate().filter(|&(index, _)| tie_of(index).is_none())
    {
        let Some(bond) = figure.bond.as_deref() else { continue };
        let unknown = || text::unknown(bond, Tie::VARIANTS.iter().chain(named.keys()).copied());
        let other = named
            .get(bond)
            .copied()
            .filter(|&other| other != index)
            .ok_or_else(|| (index, unknown()))?;
        for (one, partner) in [(index, other), (other, index)] {
            let entry = (partner, tie_of(other).unwrap_or(Tie::Siblings));
            if partners.insert(one, entry).is_some_and(|old| old != entry) {
                return Err((
                    index,
                    "a bond joins two people, and nobody has more than one".to_owned(),
                ));
            }
        }
    }
    let mut pairs: Vec<Pair> = partners
        .iter()
        .filter(|(one, (other, _))| *one < other)
        .map(|(&one, &(other, tie))| (one, other, tie))
        .collect();
    let mut waiting: BTreeMap<Tie, usize> = BTreeMap::new();
    for index in (0..figures.len()).filter(|index| !partners.contains_key(index)) {
        let Some(tie) = tie_of(index) else { continue };
        match waiting.remove(&tie) {
            Some(first) => pairs.push((first, index, tie)),
            None => _ = waiting.insert(tie, index),
        }
    }
    match waiting.pop_first() {
        Some((tie, index)) => Err((
            index,
            format!("a bond joins two people: give one more `bond = \"{}\"`", tie.as_ref()),
        )),
        None => Ok(pairs),
    }
}
