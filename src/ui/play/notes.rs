//! The heading, and the cards of the panel that are not people.

use super::Session;
use super::cases::{self, agitation, next_step};
use crate::observe::{self, CaseFile};
use crate::rules::Verb;
use crate::text::{counted, spaced};
use crate::ui::advice;
use crate::ui::context::Context;
use crate::ui::help::stance_legend;
use crate::ui::keys::{Control, Keymap, Tool};
use crate::ui::panel::Card;
use crate::ui::style::{Ink, TextLine};
use crate::world::{Phase, Standing};

pub fn heading(session: &Session) -> TextLine {
    let view = &session.shown.view;
    let world = &session.game().world;
    if let Some(warning) = session.storage.warning() {
        return TextLine::of(Ink::Danger, warning);
    }
    if let Some(course) = &session.run.course {
        return super::drills::heading(course);
    }
    if world.is_arena() {
        return TextLine::of(Ink::Strong, world.map.name());
    }
    let block = session.run.block().map(|block| format!("{block}. ")).unwrap_or_default();
    let squad = view.squad.as_ref().filter(|squad| !squad.clear);
    let place =
        squad.map_or_else(|| format!("{block}{}", world.map.name()), |squad| squad.name.clone());
    let (ink, state) = match (squad, view.progress) {
        // The panel may have no room left for it.
        _ if let Some(plan) = view.plans.iter().min_by_key(|plan| plan.goes_in) => {
            let when =
                if plan.goes_in > 0 { format!("in {}", plan.goes_in) } else { "now".to_owned() };
            (Ink::Danger, format!("{} {when}", spaced(plan.plan)))
        }
        (None, _) if !world.mission.objectives.is_empty() => {
            let all = &world.mission.objectives;
            let met = all.iter().filter(|objective| objective.standing == Standing::Won).count();
            (Ink::Text, format!("{met} of {} met", all.len()))
        }
        (None, (_, 0)) => {
            (Ink::Ghost, format!("{} at rest", counted(observe::ghosts_laid(world), "ghost")))
        }
        (None, (clear, all)) => (Ink::Text, format!("{clear} of {all} clear")),
        (Some(squad), _) => match (squad.gives_up_in, squad.resisting) {
            (Some(turns), _) => (Ink::Good, format!("falls in {turns}")),
            (None, 0) => (Ink::Key, "not yet clear".to_owned()),
            (None, count) => (Ink::Key, format!("{count} resisting")),
        },
    };
    TextLine::of(Ink::Strong, place).and(Ink::Dim, " · ").and(ink, state)
}

pub fn urgent_notes(session: &Session) -> Vec<Card> {
    let view = &session.shown.view;
    let mut cards = Vec::new();
    for bomb in view.bombs.iter().filter(|bomb| bomb.may_catch(view.player.pos)) {
        let card = Card::note(Ink::Danger, "Bomb", [TextLine::of(Ink::Text, "Get off the red.")]);
        cards.push(Card {
            aside: TextLine::of(Ink::Danger, format!("GOES OFF IN {}", bomb.turns)),
            ..card
        });
    }
    if !view.clocks.is_empty() {
        let clocks = view.clocks.iter().map(|clock| TextLine::of(Ink::Key, clock.to_string()));
        cards.push(Card::note(Ink::Key, "Countdown", clocks));
    }
    cards.extend(open_case(session).filter(|case| case.angry).map(|case| case_card(session, case)));
    cards
}

pub fn advice(session: &Session, context: &Context) -> Option<Card> {
    let hint = advice::in_force(session.shown.hint.as_ref()?, context);
    Some(Card::note(Ink::Key, "Advice", [TextLine::of(Ink::Speech, hint)]))
}

pub fn other_notes(session: &Session, context: &Context) -> Vec<Card> {
    if session.game().world.is_arena() {
        return vec![Card {
            indent: 2,
            ..Card::note(Ink::Dim, "Nerve", stance_legend(&session.game().rules))
        }];
    }
    let keymap = &context.keymap;
    let case = open_case(session).filter(|case| !case.angry);
    let stances = (session.shown.view.progress.1 > 0).then(|| Card {
        indent: 2,
        ..Card::note(Ink::Dim, "Nerve", stance_legend(&session.game().rules))
    });
    let mut cards = Vec::from_iter(case.map(|case| case_card(session, case)));
    cards.push(place_card(session, keymap));
    // With someone to face, the strip under the log says what each verb would do.
    if session.shown.view.active_enemies().all(|enemy| enemy.hands_up) {
        cards.push(kit_card(session, keymap));
    }
    cards.extend(perks_card(session));
    cards.extend(stances);
    cards
}

fn perks_card(session: &Session) -> Option<Card> {
    let campaign = session.run.campaign.as_ref()?;
    let rules = &session.game().rules;
    let of_kit =
        campaign.kit.and_then(|kit| rules.kits.get(&kit)).into_iter().flat_map(|kit| &kit.perks);
    let lines = of_kit.chain(&campaign.perks).map(|&perk| super::journey::perk_line(rules, perk));
    Some(Card { indent: 2, ..Card::note(Ink::Dim, "Perks", lines) })
        .filter(|card| !card.lines.is_empty())
}

fn open_case(session: &Session) -> Option<&CaseFile> {
    session.shown.view.cases.get(cases::nearest_case(session)).filter(|case| !case.at_rest)
}

fn case_card(session: &Session, case: &CaseFile) -> Card {
    let step = TextLine::of(Ink::Ghost, next_step(case, &session.shown.view));
    let warning = (case.agitation + 1 == session.shown.view.hunts_at && !case.angry)
        .then(|| TextLine::of(Ink::Danger, "One more reading, and it hunts."));
    let card = Card::note(
        Ink::Ghost,
        &format!("Ghost {}", case.id.number()),
        warning.into_iter().chain([step]),
    );
    Card { aside: agitation(case, session.shown.view.hunts_at), ..card }
}

/// What is left to use, with its key.
fn kit_card(session: &Session, keymap: &Keymap) -> Card {
    let player = &session.shown.view.player;
    let is_night = session.shown.view.lit.is_some();
    let has_enemies = session.shown.view.progress.1 > 0;
    let kit = [
        (has_enemies, Control::Aim(Tool::Use(Verb::Demand)), "demand", "tell them to give up"),
        (
            has_enemies && player.loaded > 0,
            Control::Aim(Tool::Use(Verb::Suppress)),
            "suppress",
            "pin them with a burst",
        ),
        (
            has_enemies && player.flashbangs > 0,
            Control::Aim(Tool::Use(Verb::Flashbang)),
            "flashbang",
            "pin and blind",
        ),
        (
            has_enemies && player.smoke > 0,
            Control::Aim(Tool::Use(Verb::Smoke)),
            "smoke",
            "hide them from each other",
        ),
        (player.has_camera, Control::Aim(Tool::Use(Verb::Camera)), "camera", "draw a ghost"),
        (is_night, Control::Lantern, "lantern", "see, and be seen"),
        (true, Control::Journal, "journal", "read and name ghosts"),
    ];
    let line = |(_, verb, name, does): (bool, Control, &str, &str)| {
        TextLine::of(Ink::Key, format!("{} ", keymap.key(verb)))
            .and(Ink::Text, format!("{name:<10}"))
            .and(Ink::Dim, does)
    };
    let familiars = session.shown.view.familiars.iter().map(|ghost| {
        line((
            true,
            Control::Familiar,
            &ghost.kind,
            &format!("your ghost: {}", counted(ghost.calls, "call")),
        ))
    });
    Card::note(
        Ink::Dim,
        "To hand",
        familiars.chain(kit.into_iter().filter(|entry| entry.0).map(line)),
    )
}

/// Where the player stands, and what that means.
fn place_card(session: &Session, keymap: &Keymap) -> Card {
    let view = &session.shown.view;
    let game = session.game();
    let player = &view.player;
    let near = game.rules.light.dark_sight;
    let light = match (view.lit.is_some(), player.in_dark) {
        (false, _) => None,
        (true, true) => {
            Some((Ink::Good, format!("It is dark here: you are seen only from {near} cells.")))
        }
        (true, false) => Some((Ink::Key, "You are lit, and can be seen from afar.".to_owned())),
    };
    let goal = match (view.phase, view.progress) {
        (Phase::Over(_), _) => None,
        (Phase::Secured, _) if view.is_mission => Some(format!(
            "You may leave ({}), or stay for what is optional.",
            keymap.key(Control::Leave)
        )),
        _ if view.is_mission && session.run.course.is_some() => None,
        _ if view.is_mission => {
            Some(format!("{} goes on toward the star.", keymap.key(Control::Explore)))
        }
        (Phase::Secured, _) if view.cases.iter().any(|case| !case.at_rest) => Some(format!(
            "All is clear. Lay the ghosts from the journal ({}), or leave ({}).",
            keymap.key(Control::Journal),
            keymap.key(Control::Leave)
        )),
        (Phase::Secured, _) => Some(format!(
            "All is clear. Explore ({}) to find the ghosts, or leave ({}).",
            keymap.key(Control::Explore),
            keymap.key(Control::Leave)
        )),
        (_, (_, 0)) => Some("Lay every ghost to rest.".to_owned()),
        (_, (clear, all)) => Some(format!("{} left to clear.", counted(all - clear, "building"))),
    };
    let advancing = if game.rules.perk_effects.advances_pinned { "" } else { ", and no advancing" };
    let states = [
        player.pinned.then(|| (Ink::Danger, format!("Pinned: half your aim{advancing}."))),
        player.shaken.then(|| (Ink::Danger, "Shaken by a ghost: your aim is worse.".to_owned())),
        light,
        goal.map(|goal| (Ink::Text, goal)),
    ];
    let lines = states.into_iter().flatten().map(|(ink, words)| TextLine::of(ink, words));
    let map = &game.world.map;
    let place = if map.tiles().tile(player.pos).is_door() {
        "a doorway".to_owned()
    } else {
        map.place_name(player.pos)
    };
    let card = Card::note(Ink::Dim, &format!("In {place}"), lines);
    Card { aside: TextLine::of(Ink::Dim, format!("score {}", view.score)), ..card }
}
