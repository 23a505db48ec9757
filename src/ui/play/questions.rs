//! What a session has to put to the player, whichever screen is up.

use super::debrief::DebriefScreen;
use super::dialogs::playing;
use super::guesses::Guesses;
use super::session::{Question, Rewrite, Session};
use super::{drills, journey, time, workbench};
use crate::turn::Command;
use crate::ui::stack::Next;
use crate::ui::widgets::{CONFIRM, Menu};

pub fn ask(question: Question, session: &mut Session) -> Next<Session> {
    let is_scored =
        session.run.campaign.as_ref().is_some_and(|run| run.is_scored() && run.outcome.is_none());
    match question {
        Question::Stay => Next::open(stay(session)),
        Question::Guesses => Guesses::of(session).map_or(Next::Stay, Next::open),
        Question::Opening(opening) => journey::open_run(session, opening),
        Question::Drills => {
            session.run.course.as_ref().map(drills::list).map_or(Next::Stay, Next::open)
        }
        Question::Debrief => Next::open(DebriefScreen::of(session)),
        Question::ChangeThePast(change) => Next::open(change_the_past(session, change)),
        Question::Overlay if is_scored && session.run.bot.is_none() => {
            Next::open(Menu::confirming(
                ("Open the overlay?", "It lifts the fog, so this campaign will not be scored."),
                "Yes",
                |session: &mut Session, _| Next::swap(workbench::open_overlay(session)),
            ))
        }
        Question::Overlay => Next::open(workbench::open_overlay(session)),
    }
}

fn stay(session: &Session) -> Menu<Session> {
    if let Some(objective) = session.shown.view.open_objectives().next() {
        let has_perks = session
            .run
            .campaign
            .as_ref()
            .is_some_and(|run| run.has_kit_and_perks() && run.block() < run.length());
        let points = session.game().rules.score.objective;
        let perk = if has_perks { ", and a perk" } else { "" };
        let text = format!("You could still {}, for {points} points{perk}.", objective.title);
        let menu =
            Menu::new("You have what you came for", &text).item('s', "Stay", |_, _| Next::Close);
        return menu.item('>', "Leave now", playing(Command::Leave));
    }
    let reward = session.game().rules.score.ghost_laid;
    let text = format!(
        "Every building is clear, but the dead are not at rest. Each ghost laid is worth {reward} points, and they can still hurt you."
    );
    let menu = Menu::new("All clear", &text).item('s', "Stay for the ghosts", |_, _| Next::Close);
    menu.item('>', "Leave now", playing(Command::Leave))
}

fn change_the_past(session: &mut Session, change: Rewrite) -> Menu<Session> {
    let shown = session.shown.view.turn;
    let present = session.run.timeline.present().turn();
    let text = format!(
        "You are looking at turn {shown} of {present}. Playing on from here replaces the later turns, in the save and in any recording."
    );
    session.bench.pace.running = false;
    Menu::new("Change the past?", &text)
        .item('r', format!("Return to turn {present}"), |session: &mut Session, _| {
            time::return_to_present(session);
            Next::Close
        })
        .item(CONFIRM, format!("Play on from turn {shown}"), move |session, _| {
            time::rewrite(session, &change);
            Next::Close
        })
}
