//! The bottom screen of a game, where its ordinary keys are.

use super::aim::Aim;
use super::journal::Journal;
use super::look::Look;
use super::{Session, debrief, dialogs};
use crate::game::Forecast;
use crate::grid::{Dir, Pos, Tile};
use crate::turn::Command;
use crate::ui::app::{Context, Gesture};
use crate::ui::board::{Board, Log};
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::help::Help;
use crate::ui::keys::{Key, Keymap, Tool, Verb};
use crate::ui::map::Sheet;
use crate::ui::panel::Panel;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::{Page, cycled};
use crate::world::{Outcome, Phase};

pub const HELP: Hint = (Key::Char('?'), "help");

/// What a screen adds to the board.
#[derive(Default)]
pub struct Extras<'a> {
    pub prompt: Vec<TextLine>,
    pub hints: Vec<Hint<'a>>,
    pub cursor: Option<Pos>,
    pub forecast: Option<&'a Forecast>,
}

pub struct Table;

impl Screen<Session> for Table {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        if let Some(next) = session.open_reference(gesture, context) {
            return next;
        }
        match (gesture, context.verb(gesture)) {
            _ if session.select(gesture) => {}
            (Gesture::Key(Key::Esc), _) => return Next::open(dialogs::pause(session)),
            (Gesture::Key(Key::Enter), _) if session.game().outcome().is_some() => {
                return Next::open(debrief::DebriefScreen::of(session));
            }
            (_, Some(Verb::Quit)) => return session.save_and_leave(dialogs::Way::Out, context),
            (_, Some(Verb::Restart)) => return session.ask_to_restart(),
            (_, Some(Verb::Journal)) => return Next::open(Journal::at(session.nearest_case())),
            (_, Some(Verb::Messages)) => return Next::open(session.messages()),
            (_, Some(Verb::Look)) => return Next::open(Look::new(session)),
            _ if session.bot.is_some() => session.while_watching(gesture),
            (Gesture::Cell(pos), _) => session.click(pos),
            (_, Some(verb)) => return session.act(verb),
            (Gesture::Key(Key::Char(c)), None)
                if context.keymap.verb(Key::Char(c.to_ascii_lowercase())).is_some() =>
            {
                session.say(format!("{c} does nothing. Is Caps Lock on?"))
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        let prompt = match session.view.phase {
            Phase::Over(Outcome::Died) => Some("You are dead. Enter for the debrief."),
            Phase::Over(_) => Some("You have won. Enter for the debrief."),
            Phase::Playing | Phase::Secured => session.notice.as_deref(),
        };
        let prompt = Vec::from_iter(prompt.map(|words| TextLine::of(Ink::Key, words)));
        let extras =
            Extras { prompt, hints: session.key_hints(&context.keymap), ..Extras::default() };
        session.draw_board(canvas, context, extras, |_| {});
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
        if let Some(Verb::Move(dir)) = context.verb(gesture) {
            session.play(&Command::Close(dir));
        }
        Next::Close
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        let prompt = vec![TextLine::of(Ink::Key, "Close which door? Press its direction.")];
        let extras = Extras { prompt, hints: vec![(Key::Esc, "cancel")], ..Extras::default() };
        session.draw_board(canvas, context, extras, |_| {});
    }
}

impl Session {
    pub(super) fn draw_board(
        &self,
        canvas: &mut Canvas,
        context: &Context,
        extras: Extras,
        decorate: impl FnOnce(&mut Sheet),
    ) {
        let (picture, view) = (self.picture(), &self.view);
        let takedown =
            picture.selected.and_then(|id| self.game().forecast(&Command::TakeDown(id)).ok());
        let panel = Panel {
            rules: &self.game().rules,
            tags: &self.tags,
            enemies: self.tags.sorted(view.active_enemies()),
            selected: picture.selected,
            outlook: Some(&self.outlook),
            forecast: extras.forecast,
            takedown: takedown.as_ref(),
            urgent: self.urgent_notes(),
            notes: self.other_notes(&context.keymap),
        };
        let more = context.keymap.key(Verb::Messages);
        let board = Board {
            heading: self.heading(),
            picture,
            panel,
            log: Log {
                entries: &self.log,
                fresh_from: self.fresh_from,
                prompt: extras.prompt,
                more,
            },
            turn: view.turn,
            hints: extras.hints,
            cursor: extras.cursor,
            in_view: &view.visible,
        };
        board.draw(canvas, |sheet| {
            decorate(sheet);
            self.effect.iter().for_each(|effect| effect.lay(sheet, |pos| view.sees(pos)));
        });
    }

    /// The help and the overlay, which open from any screen of the board.
    pub(super) fn open_reference(
        &mut self,
        gesture: Gesture,
        context: &Context,
    ) -> Option<Next<Self>> {
        match gesture {
            Gesture::Key(Key::Char('?')) => {
                Some(Next::open(Help::of_game(&self.game().rules, context)))
            }
            Gesture::Key(Key::Char('D')) => {
                self.ask_for_overlay();
                Some(Next::Close)
            }
            _ => None,
        }
    }

    /// Returns whether the gesture was one that picks an enemy.
    pub(super) fn select(&mut self, gesture: Gesture) -> bool {
        let ids: Vec<_> =
            self.tags.sorted(self.view.active_enemies()).iter().map(|enemy| enemy.id).collect();
        let current = self.selected().map(|enemy| enemy.id);
        self.chosen = match gesture {
            Gesture::Key(Key::Tab) | Gesture::Scroll(1..) => cycled(&ids, current, 1),
            Gesture::Key(Key::BackTab) | Gesture::Scroll(_) => cycled(&ids, current, -1),
            Gesture::Enemy(id) => Some(id),
            _ => return false,
        };
        true
    }

    fn act(&mut self, verb: Verb) -> Next<Self> {
        let here = self.view.player.pos;
        match verb {
            Verb::Move(dir) => _ = self.play(&Command::Move(dir)),
            Verb::Wait => _ = self.play(&Command::Wait),
            Verb::Reload => _ = self.play(&Command::Reload),
            Verb::Bandage => _ = self.play(&Command::Bandage),
            Verb::Leave => _ = self.play(&Command::Leave),
            // Lighting it can give the player away, so it has a forecast.
            Verb::Lantern if !self.view.player.lantern => return Aim::begin(Tool::Lantern, self),
            Verb::Lantern => _ = self.play(&Command::Lantern),
            Verb::Switch => match self.switch_in_reach() {
                Some(switch) => _ = self.play(&switch),
                None => self.say("No lamp or fuse box is in reach. You can fire at a lamp."),
            },
            Verb::Run(dir) => self.run(dir),
            Verb::Explore => self.explore(),
            Verb::Aim(tool) => return Aim::begin(tool, self),
            Verb::Familiar => match self.call_to_familiar() {
                Some(tool) => return Aim::begin(tool, self),
                None => {
                    self.say("No ghost of your own will come. Call any other from the journal.")
                }
            },
            Verb::Prisoner => return dialogs::about_prisoner(self),
            Verb::Shut => {
                let is_open = |dir: &Dir| self.view.tiles.tile(here.step(*dir)) == Tile::OpenDoor;
                match Vec::from_iter(Dir::ALL.into_iter().filter(is_open))[..] {
                    [] => self.say("No open door is beside you."),
                    [only] => _ = self.play(&Command::Close(only)),
                    _ => return Next::open(WhichDoor),
                }
            }
            Verb::Look | Verb::Journal | Verb::Messages | Verb::Restart | Verb::Quit => {}
        }
        Next::Stay
    }

    fn switch_in_reach(&self) -> Option<Command> {
        self.view.legal.iter().find(|command| matches!(command, Command::Switch(_))).cloned()
    }

    /// A click selects someone, and otherwise walks there.
    fn click(&mut self, pos: Pos) {
        let here = self.view.player.pos;
        let clicked =
            self.view.active_enemies().find(|enemy| enemy.pos == pos).map(|enemy| enemy.id);
        match clicked {
            Some(id)
                if pos.steps_to(here) > 1 || self.selected().is_none_or(|enemy| enemy.id != id) =>
            {
                self.chosen = Some(id)
            }
            _ if pos == here => _ = self.play(&Command::Wait),
            _ => self.travel(pos),
        }
    }

    fn messages(&self) -> Page {
        let lines = self.log.iter().map(|(turn, message)| {
            TextLine::of(Ink::Dim, format!("{turn:>4} ")).and(message.tone, &message.text)
        });
        Page::new("Messages", lines.collect(), 5).scrolled_to_end()
    }

    fn key_hints(&self, keymap: &Keymap) -> Vec<Hint<'static>> {
        let last = [(Key::Char('D'), "why?"), (keymap.key(Verb::Quit), "quit"), HELP];
        let first = match self.view.phase {
            Phase::Over(_) => vec![(Key::Enter, "debrief")],
            _ if self.bot.is_some() => self.pace.key_hints().to_vec(),
            _ => {
                let verbs = self.useful_verbs().map(|(verb, what)| (keymap.key(verb), what));
                verbs
                    .chain((self.view.active_enemies().count() > 1).then_some((Key::Tab, "next")))
                    .collect()
            }
        };
        [&first[..], &last].concat()
    }

    fn useful_verbs(&self) -> impl Iterator<Item = (Verb, &'static str)> {
        let (view, player) = (&self.view, &self.view.player);
        let fighting = view.active_enemies().any(|enemy| !enemy.hands_up);
        let has_prisoner = view
            .active_enemies()
            .any(|enemy| enemy.hands_up && enemy.pos.steps_to(player.pos) <= 1);
        let by_a_door = player.pos.neighbours().any(|pos| view.tiles.tile(pos) == Tile::OpenDoor);
        let allows = |command: Command| self.game().check(&command).is_ok();
        let is_haunted = !fighting && !view.cases.is_empty();
        let verbs = [
            (view.phase == Phase::Secured, Verb::Leave, "leave"),
            (has_prisoner, Verb::Prisoner, "prisoner"),
            (allows(Command::Reload) && (!fighting || player.loaded < 2), Verb::Reload, "reload"),
            (self.switch_in_reach().is_some(), Verb::Switch, "switch"),
            (fighting, Verb::Aim(Tool::Demand), "demand"),
            (fighting, Verb::Aim(Tool::Suppress), "suppress"),
            (fighting, Verb::Aim(Tool::Fire), "fire"),
            (fighting && player.flashbangs > 0, Verb::Aim(Tool::Flashbang), "flash"),
            (fighting && !view.familiars.is_empty(), Verb::Familiar, "ghost"),
            (!fighting, Verb::Explore, "explore"),
            (player.lantern || player.in_dark && !fighting, Verb::Lantern, "lantern"),
            (allows(Command::Bandage), Verb::Bandage, "bandage"),
            (is_haunted, Verb::Journal, "journal"),
            (is_haunted && player.has_camera, Verb::Aim(Tool::Camera), "camera"),
            (by_a_door, Verb::Shut, "close"),
            (true, Verb::Look, "look"),
            (!fighting, Verb::Wait, "wait"),
        ];
        verbs.into_iter().filter(|verb| verb.0).map(|(_, verb, what)| (verb, what))
    }
}
