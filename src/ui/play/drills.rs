//! What a drill adds to the board: its lesson, undo, its verdict and the list of the others.

use super::course::Course;
use super::session::Session;
use crate::text::counted;
use crate::ui::advice;
use crate::ui::canvas::Hint;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::{Key, RESTART};
use crate::ui::stack::{Exit, Next};
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::Menu;
use crate::world::Outcome;

const UNDO: Key = Key::Backspace;

/// Nothing, if it is no key of a drill's.
pub fn handle(session: &mut Session, gesture: Gesture, context: &Context) -> Option<Next<Session>> {
    let current = session.run.course.as_ref()?.current;
    match gesture {
        Gesture::Key(UNDO) if context.control(gesture).is_none() => undo(session),
        Gesture::Key(RESTART) => turn_to(session, current),
        Gesture::Key(Key::Esc) => return Some(Next::open(pause(session))),
        Gesture::Key(Key::Enter) => match session.game().outcome()? {
            Outcome::Cleared => return Some(go_on(session)),
            _ => show_answer(session),
        },
        _ => return None,
    }
    Some(Next::Stay)
}

fn undo(session: &mut Session) {
    let Some(turn) = session.game().turn().checked_sub(1) else {
        return session.shown.say("This is the start.");
    };
    session.run.timeline.rewind(turn);
    session.run.timeline.abandon_present();
    session.run.note_events();
    session.shown.look_back(session.run.game());
    session.shown.forget_later_log();
    session.storage.drop_later_turns(&session.run);
}

fn turn_to(session: &mut Session, index: usize) {
    if let Some(game) = session.run.course.as_mut().map(|course| course.start(index)) {
        session.replace_game(game);
    }
}

/// It is for the start, so the drill begins again.
fn show_answer(session: &mut Session) {
    let Some(course) = &mut session.run.course else { return };
    course.shows_answer = true;
    let current = course.current;
    turn_to(session, current);
}

fn go_on(session: &mut Session) -> Next<Session> {
    let Some(course) = &session.run.course else { return Next::Stay };
    if course.current + 1 == course.count() {
        return Next::open(list(course));
    }
    turn_to(session, course.current + 1);
    Next::Stay
}

fn pause(session: &Session) -> Menu<Session> {
    let doing = |deed: fn(&mut Session)| {
        move |session: &mut Session, _: &Context| {
            deed(session);
            Next::Close
        }
    };
    let mut menu = Menu::new("Paused", "").item('r', "Resume", |_, _| Next::Close).item(
        'u',
        "Undo a turn",
        doing(undo),
    );
    if session
        .run
        .course
        .as_ref()
        .is_some_and(|course| course.drill(course.current).answer.is_some())
    {
        menu = menu.item('a', "Start again, with the answer", doing(show_answer));
    }
    menu.item('d', "Pick another drill", |session, _| match &session.run.course {
        Some(course) => Next::swap(list(course)),
        None => Next::Close,
    })
    .item('t', "Go to the title menu", |_, _| Next::Leave(Exit::Title))
    .item('q', "Quit", |_, _| Next::Leave(Exit::Quit))
}

pub fn list(course: &Course) -> Menu<Session> {
    let won = (0..course.count()).filter(|&index| course.best_of(index).is_some()).count();
    let title = format!("Drills: {won} of {} won", course.count());
    let mut menu =
        Menu::new(title, "").item('t', "Go to the title menu", |_, _| Next::Leave(Exit::Title));
    for index in 0..course.count() {
        let par = course.par_of(index);
        let result = match course.best_of(index) {
            Some(best) if best <= par => format!("best {best} ✓"),
            Some(best) => format!("best {best}"),
            None => String::new(),
        };
        let label =
            format!("{:>2}. {:<30} par {par:<3} {result}", index + 1, course.title_of(index));
        menu = menu.unkeyed_item(label, move |session, _| {
            turn_to(session, index);
            Next::Close
        });
    }
    menu.starting_on(course.first_not_won().map_or(0, |index| index + 1))
}

pub fn heading(course: &Course) -> TextLine {
    let number = match course.count() {
        1 => String::new(),
        count => format!("{}/{count} ", course.current + 1),
    };
    TextLine::of(Ink::Dim, number)
        .and(Ink::Strong, course.title_of(course.current))
        .and(Ink::Dim, " · ")
        .and(Ink::Key, format!("par {}", course.par_of(course.current)))
}

pub fn lesson(session: &Session, context: &Context) -> Option<TextLine> {
    let drill = session.game().world.map.blueprint.drill.as_ref()?;
    let shows_answer = session.run.course.as_ref().is_some_and(|course| course.shows_answer);
    let (ink, words) = match &drill.answer {
        Some(answer) if shows_answer => (Ink::Key, answer),
        _ => (Ink::Speech, drill.lesson.as_ref()?),
    };
    Some(TextLine::of(ink, advice::in_force(words, context)))
}

/// What is said once the drill is over.
pub fn verdict(session: &Session) -> Option<String> {
    let course = session.run.course.as_ref()?;
    let turns = session.game().turn();
    let par = course.par_of(course.current);
    let won = format!("Won in {}", counted(turns, "turn"));
    let words = match session.game().outcome()? {
        Outcome::Cleared if turns < par => format!("{won}, under par! Enter goes on."),
        Outcome::Cleared if turns == par => format!("{won}: par. Enter goes on."),
        Outcome::Cleared => {
            format!("{won}; par is {par}. Enter goes on, and {RESTART} tries again.")
        }
        lost => {
            let how = if lost == Outcome::Died { "You are dead" } else { "The drill is lost" };
            format!("{how}. {UNDO} undoes a turn, and Enter starts again with the answer.")
        }
    };
    Some(words + &course.failure.as_ref().map(|why| format!(" {why}")).unwrap_or_default())
}

pub fn hints(session: &Session) -> Vec<Hint<'static>> {
    let next = match session.game().outcome() {
        Some(Outcome::Cleared) => Some((Key::Enter, "go on")),
        Some(_) => Some((Key::Enter, "answer")),
        None => None,
    };
    next.into_iter().chain([(UNDO, "undo"), (RESTART, "again"), (Key::Esc, "menu")]).collect()
}
