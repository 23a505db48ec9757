//! Moving through a run by other means than playing it: stepping, rewinding, and playing on to a turn
//! or an event.

use super::session::{Errand, Question, Rewrite, Session};
use crate::bot::Bot;
use crate::game::Seat;
use crate::game::campaign::Campaign;
use crate::observe::chronicle::subject_of;
use crate::turn::Command;
use crate::turn::edit::Edit;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::place::Place;

/// An errand is run a batch at a time, so that any key or signal can stop it.
const TURNS_A_BATCH: usize = 200;
const PERSON_TURNS_A_BATCH: usize = 20_000;

pub fn open_at(session: &mut Session, place: Place) {
    begin_errand(session, Errand::Reach(place));
    session.catch_up_from(0, false);
}

/// The keys and ticks of a game that plays itself.
pub fn while_watching(session: &mut Session, gesture: Gesture) {
    let turn = session.shown.view.turn;
    match gesture {
        Gesture::Tick if session.bench.errand.is_some() => run_errand(session),
        Gesture::Tick if session.bench.pace.running => step(session),
        Gesture::Key(Key::Char('.')) => seek(session, turn + 1),
        Gesture::Key(Key::Char(',')) => seek(session, turn.saturating_sub(1)),
        Gesture::Key(key) => session.bench.pace.handle(key),
        _ => {}
    }
}

/// One turn on: what was played before a rewind, else the bot's choice, else a wait.
fn step(session: &mut Session) {
    let run = &mut session.run;
    let is_at_fork = run.campaign.as_ref().is_some_and(|campaign| campaign.at_fork);
    if is_at_fork && let Some(kind) = run.bot.as_ref().map(Bot::kind) {
        session.change_campaign(|campaign| campaign.move_on_by(|setup| kind.briefed(setup)));
    } else if run.timeline.redo() {
        session.after_turn();
    } else {
        let command = match &mut run.bot {
            Some(bot) => bot.choose(&Seat::at(run.timeline.game())),
            None => Command::Wait,
        };
        session.bench.pace.running &= session.play(&command);
    }
}

pub fn seek(session: &mut Session, turn: u32) {
    session.bench.pace.running = false;
    if turn <= session.shown.view.turn {
        rewind(session, turn);
    } else if session.game().outcome().is_some() {
        // Stepping on from the end of a block begins the next.
        step(session);
    } else {
        begin_errand(session, Errand::Reach(Place { turn, ..Place::default() }));
    }
}

fn rewind(session: &mut Session, turn: u32) {
    let Session { run, shown, .. } = session;
    if run.is_between_blocks() {
        return shown.say("The campaign has taken this block in, so it cannot be rewound.");
    }
    let is_scored = run.campaign.as_ref().is_some_and(Campaign::is_scored);
    if is_scored && run.bot.is_none() {
        return;
    }
    run.timeline.rewind(turn);
    let now = run.game().turn();
    if now < shown.view.turn {
        shown.look_back(run.game());
    }
    shown.notice = (turn < now).then(|| format!("This game goes back only to turn {now}."));
}

pub fn return_to_present(session: &mut Session) {
    session.run.timeline.return_to_present();
    session.shown.return_to(session.run.game());
}

/// Makes the turn on screen the present, and then a change to it.
pub fn rewrite(session: &mut Session, change: &Rewrite) {
    session.run.timeline.abandon_present();
    session.shown.forget_later_log();
    session.storage.drop_later_turns(&session.run);
    match change {
        Rewrite::Play(command) => _ = session.play(command),
        Rewrite::Edit(change) => edit(session, *change),
    }
}

pub fn edit(session: &mut Session, edit: Edit) {
    if session.would_lose_turns() {
        session.question = Some(Question::ChangeThePast(Rewrite::Edit(edit)));
        return;
    }
    let Session { run, shown, .. } = session;
    match run.timeline.edit(edit) {
        Ok(done) => shown.say(format!("{done} It shows in the sum next turn: press . to play on.")),
        Err(why) => shown.say(why),
    }
    shown.view = run.game().view();
    shown.refresh(run);
}

pub fn begin_errand(session: &mut Session, errand: Errand) {
    session.bench.pace.running = false;
    session.bench.errand = Some(errand);
    run_errand(session);
}

fn run_errand(session: &mut Session) {
    let Some(errand) = session.bench.errand.take() else { return };
    let crowd = session.game().world.people.npc_count().max(1);
    for _ in 0..(PERSON_TURNS_A_BATCH / crowd).clamp(1, TURNS_A_BATCH) {
        let before = (session.run.block(), session.shown.view.turn);
        match errand {
            Errand::Reach(place) if place.block > session.run.block() => session.settle_block(),
            Errand::Reach(place) if place.turn <= session.shown.view.turn => {
                session.bench.spotlight = place.who;
                return;
            }
            _ if session.game().outcome().is_some() => return give_up_errand(session),
            _ => {}
        }
        step(session);
        let now = session.shown.view.turn;
        if (session.run.block(), now) == before {
            return give_up_errand(session);
        }
        if let Errand::Until(kind) = errand
            && let Some((_, event)) =
                session.run.chronicle.of_kind(kind).find(|entry| entry.0 == now)
        {
            session.bench.spotlight = subject_of(event);
            return;
        }
    }
    session.bench.errand = Some(errand);
    session.shown.say("Playing on. Any key stops.");
}

fn give_up_errand(session: &mut Session) {
    if session.game().outcome().is_some() {
        let turn = session.shown.view.turn;
        session.shown.say(format!("The game ended first, on turn {turn}."));
    }
}
