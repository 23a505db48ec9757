//! The overlay's view of a ghost: where it is, its chart of states, and how it came to this one.

use super::diagram;
use crate::ghost::ExitReason;
use crate::grid::Pos;
use crate::map::Map;
use crate::observe::GhostFrame;
use crate::rules::Rules;
use crate::text::spaced;
use crate::ui::panel::Card;
use crate::ui::style::{Ink, TextLine};

pub fn card(ghost: &GhostFrame, map: &Map, rules: &Rules) -> Card {
    let room = |pos: Pos| {
        map.layout().room_at(pos).map_or_else(|| "no room".to_owned(), |room| map.room_name(room))
    };
    let mut lines = vec![TextLine::of(
        Ink::Text,
        format!("in {}; favours {}", room(ghost.pos), room(ghost.lair)),
    )];
    lines.extend(ghost.goal.map(|goal| {
        TextLine::of(Ink::Text, format!("its goal is {},{}, in {}", goal.x, goal.y, room(goal)))
    }));
    let time = format!(", turn {} of at most {}", ghost.age, ghost.limit);
    lines.push(TextLine::of(Ink::Key, ghost.state.to_string().to_uppercase()).and(Ink::Dim, time));
    lines.extend(diagram::of_states(ghost, rules));
    lines.push(TextLine::of(Ink::Strong, "Recent states, latest first"));
    lines.extend(ghost.recent.iter().rev().map(|(state, ending)| {
        TextLine::of(Ink::Text, format!(" {state:<9} ")).and(Ink::Dim, spaced(ending))
    }));
    let aside = TextLine::of(Ink::Ghost, format!("{} ({})", ghost.kind, ghost.traits.ability));
    Card { aside, indent: 6, ..Card::note(Ink::Strong, &ghost.name, lines) }
}

pub fn sentence(ghost: &GhostFrame, rules: &Rules) -> String {
    let GhostFrame { name, state, .. } = ghost;
    let resting = rules.haunting.starts_in;
    match (ghost.recent.last(), &ghost.roll) {
        (Some(&(last, ending)), _) if last != resting || ending == ExitReason::Interrupted => {
            format!("{name} is in {state} because {last} ended: {}.", spaced(ending))
        }
        (_, None) => format!("{name} is in {state}, as every ghost starts."),
        (_, Some(roll)) => {
            let thrown = roll.dice().into_iter().map(|throw| format!("{:.2}", throw.die));
            let thrown = Vec::from_iter(thrown).join(", then ");
            format!("{name} is in {state} because it rolled {thrown} when {resting} ended.")
        }
    }
}
