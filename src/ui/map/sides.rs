//! Telling sides apart on the screen.

use crate::observe::EnemyFrame;
use crate::rules::{CIVILIANS, GARRISON, PLAYERS_SIDE, Regard, Rules};
use crate::text::{Name, spaced};
use crate::ui::style::{Hue, Ink, TextLine};
use strum::IntoEnumIterator;

/// A side that is named for a colour has it, and the rest share out those that are left. The
/// garrison has none, since on most maps it is all there is.
pub fn hue_of(rules: &Rules, side: Name) -> Option<Hue> {
    let named_for = |side: Name| Hue::iter().find(|hue| side.as_str().starts_with(hue.as_ref()));
    let fixed = |side: Name| match side.as_str() {
        GARRISON => Some(None),
        PLAYERS_SIDE => Some(Some(Hue::Blue)),
        CIVILIANS => Some(Some(Hue::Grey)),
        _ => named_for(side).map(Some),
    };
    fixed(side).unwrap_or_else(|| {
        let sides = || rules.sides.keys().copied();
        let spare: Vec<Hue> =
            Hue::iter().filter(|&hue| sides().all(|side| fixed(side) != Some(Some(hue)))).collect();
        let nth = sides().filter(|&side| fixed(side).is_none()).position(|other| other == side)?;
        spare.get(nth % spare.len().max(1)).copied()
    })
}

pub fn side_name(rules: &Rules, side: Name) -> TextLine {
    let ink = hue_of(rules, side).map_or(Ink::Dim, Ink::Side);
    TextLine::of(ink, if side.as_str() == PLAYERS_SIDE { "yours".to_owned() } else { spaced(side) })
}

/// How many of each side still resist, as in "resisting:  reds 4  blues 2".
pub fn standings(rules: &Rules, people: &[&EnemyFrame]) -> TextLine {
    let enemies: Vec<&EnemyFrame> =
        people.iter().copied().filter(|person| person.regard == Regard::Foe).collect();
    let mut sides: Vec<Name> = Vec::new();
    for enemy in &enemies {
        if !sides.contains(&enemy.side) {
            sides.push(enemy.side);
        }
    }
    let mut line = TextLine::of(Ink::Dim, "resisting:");
    for side in sides {
        let count = enemies.iter().filter(|enemy| enemy.side == side && enemy.resists()).count();
        line = line
            .and(Ink::Text, "  ")
            .then(side_name(rules, side))
            .and(Ink::Strong, format!(" {count}"));
    }
    line
}
