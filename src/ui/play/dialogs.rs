//! The small menus of a game, and what follows from each answer.

use super::Session;
use crate::mind::PersonId;
use crate::turn::Command;
use crate::ui::context::Context;
use crate::ui::stack::{Exit, Next};
use crate::ui::widgets::Menu;
use crate::world::Status;

/// An answer that plays a command.
pub fn playing(command: Command) -> impl Fn(&mut Session, &Context) -> Next<Session> {
    move |session, _| {
        session.play(&command);
        Next::Close
    }
}

pub fn pause(session: &Session) -> Menu<Session> {
    let saves =
        if session.storage.is_saving() && !session.run.is_over() { "Save and " } else { "" };
    let label = |what: &str| crate::text::capitalised(&format!("{saves}{what}"));
    let leaving =
        |exit: Exit| move |session: &mut Session, _: &Context| save_and_leave(session, exit);
    let menu = Menu::new("Paused", "").item('r', "Resume", |_, _| Next::Close);
    if session.bench.is_trial {
        return menu.item('q', "Back to the sandbox", leaving(Exit::Quit));
    }
    menu.item('t', label("go to the title menu"), leaving(Exit::Title)).item(
        'q',
        label("quit"),
        leaving(Exit::Quit),
    )
}

pub fn about_prisoner(session: &mut Session) -> Next<Session> {
    let view = &session.shown.view;
    let game = session.game();
    let allowed = |command: &Command| game.check(command).is_ok();
    let held = view
        .people()
        .filter(|person| person.regard != crate::rules::Regard::Friend)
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
            Some(enemy.id) != session.shown.chosen,
        )
    }) else {
        session.shown.say("No prisoner is in reach. You cannot reach round a corner.");
        return Next::Stay;
    };
    let id = prisoner.id;
    let offers = [
        ('c', "Cuff: safe, unless they come for the prisoner", Command::Cuff(id)),
        ('a', "Ask: about the others, and what haunts the place", Command::Question(id)),
        ('j', "Join me: hates the leader, and would change sides", Command::Offer(id)),
        ('o', "Order: make them tell the squad to give up", Command::Order(id)),
        ('r', "Release: spreads word of mercy, but may fight again", Command::Release(id)),
    ];
    let open = offers.into_iter().filter(|(_, _, command)| allowed(command));
    let menu = open.fold(Menu::new(&prisoner.name, ""), |menu, (key, label, command)| {
        menu.item(key, label, playing(command))
    });
    Next::open(menu.item('X', "Kill", move |session, _| Next::swap(killing(session, id))))
}

pub fn killing(session: &Session, id: PersonId) -> Menu<Session> {
    let cost = session.game().rules.score.prisoner_killed;
    let text = format!(
        "It scores {cost}. Those who learn of it will fight harder, and the dead may come back."
    );
    Menu::confirming(("Kill a prisoner?", &text), "Kill", playing(Command::KillPrisoner(id)))
}

pub fn save_and_leave(session: &mut Session, exit: Exit) -> Next<Session> {
    session.save();
    let Some(failure) = session.storage.save_failure() else { return Next::Leave(exit) };
    let question = ("The game could not be saved. Leave?", failure);
    Next::open(Menu::confirming(question, "Leave anyway, and lose it", move |_, _| {
        Next::Leave(exit)
    }))
}
