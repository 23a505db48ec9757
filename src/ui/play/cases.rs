//! What both the panel and the journal say of a ghost's case.

use super::Session;
use crate::observe::{CaseFile, View};
use crate::rules::Evidence;
use crate::text::{listed, plain};
use crate::ui::panel::meter;
use crate::ui::style::{Ink, TextLine};
use strum::IntoEnumIterator;

/// The case that matters most where the player stands.
pub fn nearest_case(session: &Session) -> usize {
    let here = session.shown.view.player.pos;
    let urgency = |case: &CaseFile| {
        let distance = case.whereabouts().map_or(i32::MAX, |pos| pos.distance_squared(here));
        (case.at_rest, !case.angry, !case.in_lair(), distance)
    };
    (0..session.shown.view.cases.len())
        .min_by_key(|&index| urgency(&session.shown.view.cases[index]))
        .unwrap_or(0)
}

pub fn agitation(case: &CaseFile, top: u8) -> TextLine {
    match case.angry {
        true => TextLine::of(Ink::Danger, "HUNTING"),
        false => TextLine::of(Ink::Dim, format!("agitation {} of {top} ", case.agitation))
            .then(meter(Ink::Ghost, (case.agitation.into(), top.into()), top.min(8).into())),
    }
}

/// What there is to do about a ghost, without saying what it is.
pub fn next_step(case: &CaseFile, view: &View) -> String {
    let is_readable = |&evidence: &Evidence| {
        case.sites.contains(&evidence.site())
            && is_worth_reading(case, evidence)
            && case.loathes != Some(evidence)
    };
    let name = |evidence: Evidence| match case.readings.contains_key(&evidence) {
        true => format!("{} again, for what holds it", evidence.name()),
        false => evidence.name().to_owned(),
    };
    let readable: Vec<String> = Evidence::iter().filter(is_readable).map(name).collect();
    let suspects = case.suspects(&view.lore).len();
    match &case.lair {
        _ if let Some(hunt) = &case.hunt => format!("{} Or run: it tires.", plain(&hunt.way_out)),
        _ if case.hunts_player() => "Run: it tires, and it cannot leave its building.".to_owned(),
        _ if case.angry => "It is after someone else.".to_owned(),
        _ if case.can_accuse
            && let Some((_, name)) = case.tied_to.as_ref() =>
        {
            format!("It is tied to {name}. Talk, to accuse them.")
        }
        _ if case.habit.is_some() && !case.readings.is_empty() && case.tethers.len() == 1 => {
            format!("Weigh its habit against the {suspects} left in the journal.")
        }
        _ if !readable.is_empty() => {
            format!("From the journal, you can read {} here.", listed(&readable))
        }
        Some((room, _)) if !case.in_lair() => {
            format!("Try your instruments in {room}, or by something it has touched.")
        }
        Some(_) => "Try by something it has touched, or watch for it to act.".to_owned(),
        None => "Look for its room, and its keepsake (?).".to_owned(),
    }
}

/// One instrument tells a little more each time.
pub fn is_worth_reading(case: &CaseFile, evidence: Evidence) -> bool {
    !case.readings.contains_key(&evidence) || evidence == case.medium && case.tethers.len() > 1
}
