//! The dice that picked a ghost's state, as a frame has them.

use crate::rules::Rules;
use crate::states::Throw;
use crate::text::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    /// The die that picked the group.
    parent: f64,
    /// The one for the state that a camera lures it into, if that was thrown.
    camera: Option<f64>,
    /// The last of any others within the group.
    leaf: Option<f64>,
    result: Name,
    /// Every die. The first two releases recorded only those above.
    #[serde(default)]
    dice: Vec<Throw<Name>>,
}

impl Roll {
    pub fn of(dice: &[Throw<Name>], rules: &Rules) -> Option<Self> {
        let resting = rules.haunting.starts_in;
        let is_for_camera = |throw: &&Throw<Name>| {
            let roll = rules.ghost_states.chart.rolls_from(throw.from).nth(throw.nth);
            roll.is_some_and(|roll| roll.ways.iter().any(|way| way.0 == rules.haunting.when_lured))
        };
        let in_group = || dice.iter().filter(|throw| throw.from != resting);
        Some(Self {
            parent: dice.iter().rfind(|throw| throw.from == resting)?.die,
            camera: in_group().find(is_for_camera).map(|throw| throw.die),
            leaf: in_group().rfind(|throw| !is_for_camera(throw)).map(|throw| throw.die),
            result: dice.last()?.to.unwrap_or(resting),
            dice: dice.to_vec(),
        })
    }

    pub fn dice(&self) -> Vec<Throw<Name>> {
        if self.dice.is_empty() { self.migrated() } else { self.dice.clone() }
    }

    /// The first two releases had just the seven states.
    fn migrated(&self) -> Vec<Throw<Name>> {
        let (group, nth) = match self.result.as_str() {
            "idle" => ("idle", 0),
            "roam" | "return" => ("travel", 0),
            _ => ("interact", 1),
        };
        let from = Name::new(group);
        let first = Throw { from: Name::new("idle"), nth: 0, die: self.parent, to: Some(from) };
        let to = self.leaf.is_none().then_some(self.result);
        let second = self.camera.map(|die| Throw { from, nth: 0, die, to });
        let last = self.leaf.map(|die| Throw { from, nth, die, to: Some(self.result) });
        [Some(first), second, last].into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_of_the_first_releases_gives_the_dice_that_would_be_recorded_now() {
        for stored in [
            r#"{"parent": 0.9, "camera": null, "leaf": null, "result": "idle"}"#,
            r#"{"parent": 0.1, "camera": null, "leaf": 0.6, "result": "roam"}"#,
            r#"{"parent": 0.4, "camera": 0.2, "leaf": null, "result": "sls"}"#,
            r#"{"parent": 0.4, "camera": 0.9, "leaf": 0.3, "result": "disturb"}"#,
        ] {
            let old: Roll = serde_json::from_str(stored).unwrap();
            let new = Roll::of(&old.dice(), &Rules::standard()).unwrap();
            assert_eq!(Roll { dice: Vec::new(), ..new }, old);
        }
    }
}
