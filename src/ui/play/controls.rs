//! The bottom screen of a game, where its ordinary keys are.

use super::aim::{self, Aim};
use super::board::{Extras, HELP, draw_board, open_reference};
use super::journal::Journal;
use super::look::Look;
use super::options::{self, Preview};
use super::{Session, cases, cursor, debrief, dialogs, drills, files, time, travel};
use crate::grid::{Dir, Pos, Tile};
use crate::mind::PersonId;
use crate::rules::Verb;
use crate::turn::Command;
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key, Keymap, Tool};
use crate::ui::stack::{Exit, Next, Screen};
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::{CONFIRM, Page};
use crate::world::{Outcome, Phase};

#[derive(Default)]
pub struct Controls {
    previews: Vec<Preview>,
    /// The moment and the person that those were worked out for.
    previewed: Option<(u64, Option<PersonId>)>,
    /// What the last key asked for, if that would have been standing still for harm.
    flagged: Option<Command>,
}

impl Screen<Session> for Controls {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        if let Some(next) = open_reference(session, gesture, context) {
            return next;
        }
        let flagged = self.flagged.take();
        if let Some(next) = drills::handle(session, gesture, context) {
            return next;
        }
        let here = session.shown.view.player.pos;
        match (gesture, context.control(gesture)) {
            (Gesture::Key(Key::Char(CONFIRM)), _) if let Some(command) = flagged => {
                _ = session.play(&command)
            }
            _ if cursor::select(&mut session.shown, gesture) => {}
            (Gesture::Key(Key::Esc), _) => return Next::open(dialogs::pause(session)),
            (Gesture::Key(Key::Enter), _) if session.game().outcome().is_some() => {
                return Next::open(debrief::DebriefScreen::of(session));
            }
            (_, Some(Control::Quit)) => return dialogs::save_and_leave(session, Exit::Quit),
            (_, Some(Control::Restart)) => return files::ask_to_restart(session),
            (_, Some(Control::Journal)) => {
                return Next::open(Journal::at(cases::nearest_case(session)));
            }
            (_, Some(Control::Messages)) => return Next::open(messages(session)),
            (_, Some(Control::Look)) => return Next::open(Look::new(session)),
            _ if session.run.bot.is_some() => time::while_watching(session, gesture),
            (_, verb)
                if (gesture == Gesture::Cell(here)
                    || matches!(verb, Some(Control::Wait | Control::WaitOn)))
                    && let Some(harm) = travel::harm_in_waiting(session) =>
            {
                session
                    .shown
                    .say(format!("If you wait, {harm}. Press {CONFIRM} to wait all the same."));
                self.flagged = Some(Command::Wait);
            }
            (_, Some(Control::Move(dir)))
                if session.game().check(&Command::Move(dir)) == Ok(Command::Climb(dir))
                    && session.game().world.doors.sill.is_none()
                    && let Some(harm) = travel::harm_in_waiting(session) =>
            {
                session
                    .shown
                    .say(format!("If you climb, {harm}. Press {CONFIRM} to climb all the same."));
                self.flagged = Some(Command::Climb(dir));
            }
            (Gesture::Cell(pos), _) => click(session, pos),
            (_, Some(verb)) => return act(session, verb),
            (Gesture::Key(Key::Char(c)), None)
                if context.keymap.control(Key::Char(c.to_ascii_lowercase())).is_some() =>
            {
                session.shown.say(format!("{c} does nothing. Is Caps Lock on?"))
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        let verdict = drills::verdict(session);
        let prompt = match session.shown.view.phase {
            _ if verdict.is_some() => verdict.as_deref(),
            Phase::Over(Outcome::Died) => Some("You are dead. Enter for the debrief."),
            Phase::Over(Outcome::Settled) => {
                Some("D then r says who broke first. Enter for the debrief.")
            }
            Phase::Over(Outcome::Failed) => Some("The mission has failed. Enter for the debrief."),
            Phase::Over(Outcome::Cleared) => Some("You have won. Enter for the debrief."),
            Phase::Playing | Phase::Secured => session.shown.notice.as_deref(),
        };
        let prompt = Vec::from_iter(prompt.map(|words| TextLine::of(Ink::Key, words)));
        let offers = self.previews.iter().map(|preview| preview.offer(&context.keymap)).collect();
        let hints = key_hints(session, &context.keymap);
        let extras = Extras { prompt, hints, offers, ..Extras::default() };
        draw_board(session, canvas, context, extras, |_| {});
    }

    fn catch_up(&mut self, session: &mut Session) {
        let moment = Some((session.shown.revision, session.shown.chosen));
        if self.previewed != moment && !session.bench.overlay_is_open {
            self.previewed = moment;
            self.previews = options::previews(session);
        }
    }
}

/// Asks which of several doors to close.
struct WhichDoor;

impl Screen<Session> for WhichDoor {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        if let Some(Control::Move(dir)) = context.control(gesture) {
            session.play(&Command::Close(dir));
        }
        Next::Close
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        let prompt = vec![TextLine::of(Ink::Key, "Close which door? Press its direction.")];
        let extras = Extras { prompt, hints: vec![(Key::Esc, "cancel")], ..Extras::default() };
        draw_board(session, canvas, context, extras, |_| {});
    }
}

fn act(session: &mut Session, verb: Control) -> Next<Session> {
    let here = session.shown.view.player.pos;
    match verb {
        Control::Move(dir) => _ = session.play(&Command::Move(dir)),
        Control::Wait => _ = session.play(&Command::Wait),
        Control::WaitOn => travel::wait_on(session),
        Control::Reload => _ = session.play(&Command::Reload),
        Control::Bandage => _ = session.play(&Command::Bandage),
        Control::Leave => _ = session.play(&Command::Leave),
        // Lighting it can give the player away, so it has a forecast.
        Control::Lantern if !session.shown.view.player.lantern => {
            return Aim::begin(Tool::Use(Verb::Lantern), session);
        }
        Control::Lantern => _ = session.play(&Command::Lantern),
        Control::Switch => match switch_in_reach(session) {
            Some(switch) => _ = session.play(&switch),
            None => session.shown.say("No lamp or fuse box is in reach. You can fire at a lamp."),
        },
        Control::Run(dir) => travel::run(session, dir),
        Control::Explore => travel::explore(session),
        Control::Aim(tool) => return Aim::begin(tool, session),
        Control::Familiar => match aim::call_to_familiar(session) {
            Some(tool) => return Aim::begin(tool, session),
            None => session
                .shown
                .say("No ghost of your own will come. Call any other from the journal."),
        },
        Control::Prisoner => return dialogs::about_prisoner(session),
        Control::Shut => {
            let doors = |tile: Tile| {
                let is_there = |dir: &Dir| session.shown.view.tiles.tile(here.step(*dir)) == tile;
                Vec::from_iter(Dir::ALL.into_iter().filter(is_there))
            };
            let open = doors(Tile::OpenDoor);
            let doors = if open.is_empty() { doors(Tile::Door) } else { open };
            match doors[..] {
                [] => session.shown.say("No door is beside you."),
                [only] => _ = session.play(&Command::Close(only)),
                _ => return Next::open(WhichDoor),
            }
        }
        Control::Look | Control::Journal | Control::Messages | Control::Restart | Control::Quit => {
        }
    }
    Next::Stay
}

fn switch_in_reach(session: &Session) -> Option<Command> {
    session.shown.view.legal.iter().find(|command| matches!(command, Command::Switch(_))).cloned()
}

/// A click selects someone, and otherwise walks there.
fn click(session: &mut Session, pos: Pos) {
    let here = session.shown.view.player.pos;
    let clicked =
        session.shown.view.active_people().find(|enemy| enemy.pos == pos).map(|enemy| enemy.id);
    match clicked {
        Some(id)
            if pos.steps_to(here) > 1
                || session.shown.selected().is_none_or(|enemy| enemy.id != id) =>
        {
            session.shown.chosen = Some(id)
        }
        _ if pos == here => _ = session.play(&Command::Wait),
        _ => travel::travel(session, pos),
    }
}

fn messages(session: &Session) -> Page {
    let lines = session.shown.log.iter().map(|(turn, message)| {
        TextLine::of(Ink::Dim, format!("{turn:>4} ")).and(message.tone, &message.text)
    });
    Page::new("Messages", lines.collect(), 5).scrolled_to_end()
}

fn key_hints(session: &Session, keymap: &Keymap) -> Vec<Hint<'static>> {
    let quit = (keymap.key(Control::Quit), if session.bench.is_trial { "back" } else { "quit" });
    let last = [(Key::Char('D'), "why?"), quit, HELP];
    let mut first = match session.shown.view.phase {
        Phase::Over(_) if session.run.course.is_some() => Vec::new(),
        Phase::Over(_) => vec![(Key::Enter, "debrief")],
        _ if session.run.bot.is_some() => session.bench.pace.key_hints().to_vec(),
        _ => {
            let verbs = useful_verbs(session).map(|(verb, what)| (keymap.key(verb), what));
            verbs
                .chain(
                    (session.shown.view.active_people().count() > 1).then_some((Key::Tab, "next")),
                )
                .collect()
        }
    };
    if session.run.course.is_some() {
        first.splice(..0, drills::hints(session));
    } else if session.bench.is_trial {
        first.insert(0, quit);
        return [&first[..], &[last[0], HELP]].concat();
    }
    [&first[..], &last].concat()
}

fn useful_verbs(session: &Session) -> impl Iterator<Item = (Control, &'static str)> {
    let view = &session.shown.view;
    let player = &session.shown.view.player;
    let fighting = view.active_enemies().any(|enemy| !enemy.hands_up);
    let has_prisoner =
        view.active_enemies().any(|enemy| enemy.hands_up && enemy.pos.steps_to(player.pos) <= 1);
    let by_a_door = player.pos.neighbours().any(|pos| view.tiles.tile(pos) == Tile::OpenDoor);
    let allows = |command: Command| session.game().check(&command).is_ok();
    let can_peek = view.legal.iter().any(|command| matches!(command, Command::Peek(_)));
    let can_wedge = view.legal.iter().any(|command| matches!(command, Command::Wedge(_)));
    let is_haunted = !fighting && !view.cases.is_empty();
    let verbs = [
        (view.phase == Phase::Secured, Control::Leave, "leave"),
        (has_prisoner, Control::Prisoner, "prisoner"),
        (allows(Command::Reload) && (!fighting || player.loaded < 2), Control::Reload, "reload"),
        (switch_in_reach(session).is_some(), Control::Switch, "switch"),
        (!fighting, Control::Explore, if view.is_mission { "go on" } else { "explore" }),
        (allows(Command::Direct(player.pos)), Control::Aim(Tool::Use(Verb::Direct)), "partner"),
        (player.lantern || player.in_dark && !fighting, Control::Lantern, "lantern"),
        (allows(Command::Bandage), Control::Bandage, "bandage"),
        (is_haunted, Control::Journal, "journal"),
        (is_haunted && player.has_camera, Control::Aim(Tool::Use(Verb::Camera)), "camera"),
        (by_a_door, Control::Shut, "close"),
        (!by_a_door && can_wedge, Control::Shut, "wedge"),
        (true, Control::Look, "look"),
        (true, Control::Wait, if can_peek { "peek" } else { "wait" }),
        (true, Control::WaitOn, "wait on"),
    ];
    verbs.into_iter().filter(|verb| verb.0).map(|(_, verb, what)| (verb, what))
}
