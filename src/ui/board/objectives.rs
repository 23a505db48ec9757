//! The objectives that are still open, a line each, with whatever is counting down.

use crate::observe::{ObjectiveFrame, is_short};
use crate::rules::Task;
use crate::text::capitalised;
use crate::ui::map::star_of;
use crate::ui::style::{Ink, TextLine, Theme};

/// Past this many, those with the least time left are shown.
const MOST_SHOWN: usize = 3;

pub fn lines(all: &[ObjectiveFrame], turn: u32, theme: &Theme, width: u16) -> Vec<TextLine> {
    let mut open: Vec<&ObjectiveFrame> = all.iter().filter(|one| one.is_open()).collect();
    if open.len() > MOST_SHOWN {
        open.sort_by_key(|objective| objective.turns_left(turn).unwrap_or(u32::MAX));
        open.truncate(MOST_SHOWN);
    }
    let line = |objective: &ObjectiveFrame| {
        let (star, ink) = star_of(objective, theme);
        let countdown = countdown(objective, turn).and(Ink::Text, " ");
        let titled =
            |words: &str| TextLine::of(ink, format!(" {star} ")).and(Ink::Text, capitalised(words));
        let titles = [objective.title.as_str(), objective.task.as_ref()].map(titled);
        let fitting = titles.into_iter().find(|title| title.width() + countdown.width() < width);
        fitting.unwrap_or_else(|| titled("")).against(countdown, width)
    };
    open.into_iter().map(line).collect()
}

fn countdown(objective: &ObjectiveFrame, turn: u32) -> TextLine {
    let left = objective.by_turn.map(|last| last.saturating_sub(turn));
    let ink = if is_short(objective.turns_left(turn)) { Ink::Danger } else { Ink::Key };
    let is_hold = objective.task == Task::Hold;
    match (&objective.clock, left) {
        (Some(clock), _) if is_hold && clock.running => {
            TextLine::of(ink, format!("{} in {}", clock.threat, clock.turns))
        }
        (_, Some(left)) if is_hold => TextLine::of(Ink::Text, format!("for {left} more")),
        (_, Some(left)) if objective.turns_left(turn) == Some(left) => {
            TextLine::of(ink, format!("too late in {left}"))
        }
        (Some(clock), _) if clock.keeper.is_none() => TextLine::of(Ink::Good, "clock stopped"),
        (Some(clock), _) if clock.turns == 1 && objective.task == Task::Arrest => {
            TextLine::of(ink, format!("{} now", clock.threat))
        }
        (Some(clock), _) => {
            let ink = if clock.running || ink == Ink::Danger { ink } else { Ink::Dim };
            TextLine::of(ink, format!("{} in {}", clock.threat, clock.turns))
        }
        (None, _) => TextLine::of(Ink::Dim, if objective.optional { "optional" } else { "" }),
    }
}
