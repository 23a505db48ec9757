//! The questions that a session asks, and what follows from each answer.

use super::Session;
use super::debrief::DebriefScreen;
use crate::mind::EnemyId;
use crate::turn::Command;
use crate::turn::edit::Edit;
use crate::ui::app::{Context, Scene};
use crate::ui::stack::{Exit, Next};
use crate::ui::widgets::{CONFIRM, Menu};
use crate::world::Status;

/// What a session needs to put to the player, whichever screen is up.
pub enum Question {
    /// Whether to stay for the ghosts.
    Stay,
    Overlay,
    /// What the glyphs that were guessed at mean.
    Guesses,
    Debrief,
    Kit,
    ChangeThePast(Rewrite),
}

pub enum Rewrite {
    Play(Command),
    Edit(Edit),
}

/// Where leaving a game goes.
#[derive(Clone, Copy)]
pub enum Way {
    Title,
    Out,
}

impl Way {
    pub(super) fn take(self, context: &Context) -> Next<Session> {
        Next::Leave(match self {
            Self::Title => Exit::To(Scene::title(context)),
            Self::Out => Exit::Quit,
        })
    }
}

/// An answer that plays a command.
pub fn playing(command: Command) -> impl Fn(&mut Session, &Context) -> Next<Session> {
    move |session, _| {
        session.play(&command);
        Next::Close
    }
}

pub fn ask(question: Question, session: &mut Session) -> Next<Session> {
    let is_scored =
        session.campaign.as_ref().is_some_and(|run| !run.unscored && run.outcome.is_none());
    match question {
        Question::Stay => Next::open(stay(session)),
        Question::Guesses => super::guesses::Guesses::of(session).map_or(Next::Stay, Next::open),
        Question::Kit => {
            // No run has begun yet, and its save would hide the last one from `--continue`.
            session.autosave.slot = None;
            session.campaign.as_ref().map(super::journey::kits).map_or(Next::Stay, Next::open)
        }
        Question::Debrief => Next::open(DebriefScreen::of(session)),
        Question::ChangeThePast(change) => Next::open(change_the_past(session, change)),
        Question::Overlay if is_scored && session.bot.is_none() => Next::open(Menu::confirming(
            ("Open the overlay?", "It lifts the fog, so this campaign will not be scored."),
            "Yes",
            |session: &mut Session, _| Next::swap(session.open_overlay()),
        )),
        Question::Overlay => Next::open(session.open_overlay()),
    }
}

fn stay(session: &Session) -> Menu<Session> {
    let reward = session.game().rules.score.ghost_laid;
    let text = format!(
        "Every building is clear, but the dead are not at rest. Each ghost laid is worth {reward} points, and they can still hurt you."
    );
    let menu = Menu::new("All clear", &text).item('s', "Stay for the ghosts", |_, _| Next::Close);
    menu.item('>', "Leave now", playing(Command::Leave))
}

fn change_the_past(session: &mut Session, change: Rewrite) -> Menu<Session> {
    let (shown, present) = (session.view.turn, session.timeline.present().turn());
    let text = format!(
        "You are looking at turn {shown} of {present}. Playing on from here replaces the later turns, in the save and in any recording."
    );
    session.pace.running = false;
    Menu::new("Change the past?", &text)
        .item('r', format!("Return to turn {present}"), |session: &mut Session, _| {
            session.return_to_present();
            Next::Close
        })
        .item(CONFIRM, format!("Play on from turn {shown}"), move |session, _| {
            session.abandon_present();
            match &change {
                Rewrite::Play(command) => _ = session.play(command),
                Rewrite::Edit(edit) => session.edit(*edit),
            }
            Next::Close
        })
}

pub fn pause(session: &Session) -> Menu<Session> {
    let saves =
        if session.autosave.slot.is_some() && !session.run_is_over() { "Save and " } else { "" };
    let label = |what: &str| crate::text::capitalised(&format!("{saves}{what}"));
    let leaving = |way: Way| {
        move |session: &mut Session, context: &Context| session.save_and_leave(way, context)
    };
    Menu::new("Paused", "")
        .item('r', "Resume", |_, _| Next::Close)
        .item('t', label("go to the title menu"), leaving(Way::Title))
        .item('q', label("quit"), leaving(Way::Out))
}

pub fn about_prisoner(session: &mut Session) -> Next<Session> {
    let (view, game) = (&session.view, session.game());
    let allowed = |command: &Command| game.check(command).is_ok();
    let held = view
        .enemies
        .iter()
        .filter(|enemy| enemy.status == Status::Captured || enemy.is_active() && enemy.hands_up);
    let beside = held.filter(|enemy| {
        let here = view.player.pos;
        enemy.pos == here
            || view.tiles.within_reach(here, enemy.pos)
            || allowed(&Command::Cuff(enemy.id))
    });
    let Some(prisoner) = beside.min_by_key(|enemy| {
        (
            !enemy.is_active(),
            !allowed(&Command::Order(enemy.id)),
            !allowed(&Command::Question(enemy.id)),
            Some(enemy.id) != session.chosen,
        )
    }) else {
        session.say("No prisoner is in reach. You cannot reach round a corner.");
        return Next::Stay;
    };
    let id = prisoner.id;
    let offers = [
        ('c', "Cuff: safe for good", Command::Cuff(id)),
        ('a', "Ask: who else is here, and what haunts the place", Command::Question(id)),
        ('o', "Order: make them tell the squad to give up", Command::Order(id)),
        ('r', "Release: spreads word of mercy, but may fight again", Command::Release(id)),
    ];
    let open = offers.into_iter().filter(|(_, _, command)| allowed(command));
    let menu = open.fold(Menu::new(&prisoner.name, ""), |menu, (key, label, command)| {
        menu.item(key, label, playing(command))
    });
    Next::open(menu.item('X', "Kill", move |session, _| Next::swap(killing(session, id))))
}

pub fn killing(session: &Session, id: EnemyId) -> Menu<Session> {
    let cost = session.game().rules.score.prisoner_killed;
    let text = format!(
        "It scores {cost}. Those who learn of it will fight harder, and the dead may come back."
    );
    Menu::confirming(("Kill a prisoner?", &text), "Kill", playing(Command::KillPrisoner(id)))
}

impl Session {
    pub(super) fn save_and_leave(&mut self, way: Way, context: &Context) -> Next<Self> {
        self.save();
        let Some(failure) = &self.autosave.save_failure else { return way.take(context) };
        let question = ("The game could not be saved. Leave?", failure.as_str());
        Next::open(Menu::confirming(question, "Leave anyway, and lose it", move |_, context| {
            way.take(context)
        }))
    }
}
