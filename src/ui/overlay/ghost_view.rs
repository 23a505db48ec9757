//! The overlay's view of a ghost: the state tree, the last roll, and recent states.

use crate::ghost::{Roll, State};
use crate::grid::Pos;
use crate::map::Map;
use crate::observe::GhostFrame;
use crate::rules::GhostType;
use crate::text::spaced;
use crate::ui::panel::Card;
use crate::ui::style::{Ink, TextLine};
use strum::IntoEnumIterator;

pub fn card(ghost: &GhostFrame, map: &Map) -> Card {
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
    for parent in [None, Some("travel"), Some("interact")] {
        let states = State::iter().filter(|state| state.parent() == parent);
        lines.push(states.fold(
            TextLine::of(Ink::Dim, format!("{:<8}", parent.unwrap_or_default())),
            |line, state| match state == ghost.state {
                true => line.and(Ink::Key, format!(" [{}]", state.as_ref().to_uppercase())),
                false => line.and(Ink::Text, format!(" {}", state.as_ref())),
            },
        ));
    }
    lines.push(TextLine::of(Ink::Dim, format!("turn {} of at most {}", ghost.age, ghost.limit)));
    lines.push(TextLine::of(Ink::Strong, "Last roll"));
    let dice = ghost.roll.map(|roll| dice(&roll, &ghost.traits)).unwrap_or_default();
    lines.extend(dice.is_empty().then(|| TextLine::of(Ink::Dim, " none yet")));
    lines.extend(
        dice.into_iter().map(|(die, limits)| {
            TextLine::of(Ink::Key, format!(" {die:.2} ")).and(Ink::Text, limits)
        }),
    );
    lines.push(TextLine::of(Ink::Strong, "Recent states, latest first"));
    lines.extend(ghost.recent.iter().rev().map(|(state, ending)| {
        TextLine::of(Ink::Text, format!(" {:<10}", state.as_ref())).and(Ink::Dim, spaced(ending))
    }));
    let aside = TextLine::of(Ink::Ghost, format!("{} ({})", ghost.kind, ghost.traits.ability));
    Card { aside, indent: 6, ..Card::note(Ink::Strong, &ghost.name, lines) }
}

/// Each die of a roll, with the thresholds it was read against.
fn dice(roll: &Roll, kind: &GhostType) -> Vec<(f64, String)> {
    let (travel, disturb) = (kind.travel_chance, kind.disturb_chance);
    let parent =
        format!("travel <{travel:.2}, interact <{:.2}, else idle", travel + kind.interact_chance);
    let camera = roll.camera.map(|die| (die, format!("sls <{:.2}", kind.sls_chance)));
    let leaf = roll.leaf.map(|die| match roll.result.parent() {
        Some("travel") => (die, format!("return <{:.2}, else roam", kind.return_chance)),
        _ => (
            die,
            format!(
                "disturb <{disturb:.2}, manifest <{:.2}, else ability",
                disturb + kind.manifest_chance
            ),
        ),
    });
    [(roll.parent, parent)].into_iter().chain(camera).chain(leaf).collect()
}

pub fn sentence(ghost: &GhostFrame) -> String {
    let (name, state) = (&ghost.name, ghost.state.as_ref());
    match (ghost.roll, ghost.recent.last()) {
        (_, Some((last, ending))) if *last != State::Idle || ending.as_ref() == "interrupted" => {
            format!("{name} is in {state} because {} ended: {}.", last.as_ref(), spaced(ending))
        }
        (Some(roll), _) => {
            let thrown: Vec<String> =
                dice(&roll, &ghost.traits).iter().map(|(die, _)| format!("{die:.2}")).collect();
            format!(
                "{name} is in {state} because it rolled {} when idle ended.",
                thrown.join(", then ")
            )
        }
        _ => format!("{name} is in {state}, as every ghost starts."),
    }
}
