//! Sends each key or click to whatever mode is up, and handles the ordinary play keys.

use super::animation::Animation;
use super::dialogs::Choice;
use super::{Mode, Session};
use crate::grid::{Dir, Pos, Tile};
use crate::turn::Command;
use crate::ui::app::{Context, Gesture, Next};
use crate::ui::draw::TextLine;
use crate::ui::keys::{Key, Verb};
use crate::ui::popup::{Answer, PAGE_TEXT_WIDTH, Page};

impl Session {
    pub fn handle(&mut self, gesture: Gesture, context: &Context) -> Next {
        if gesture == Gesture::Tick && self.animation.is_some() {
            self.animation = self.animation.take().and_then(Animation::advanced);
            return Next::Stay;
        }
        let turn = self.view.turn;
        self.animation = None;
        self.notice = None;
        let next = match (self.errand, gesture) {
            (None, _) => self.dispatch(gesture, context),
            (Some(_), Gesture::Tick) => {
                self.run_errand();
                Next::Stay
            }
            (Some(_), _) => {
                self.errand = None;
                Next::Stay
            }
        };
        if self.view.turn != turn {
            self.fresh_from = (turn + 1).min(self.view.turn);
            self.selected = None;
            self.refresh();
            let shows = context.settings.animation
                && self.overlay.is_none()
                && self.errand.is_none()
                && self.pace.leaves_time_to_animate();
            self.animation = shows.then(|| Animation::of(&self.view)).flatten();
        }
        self.settle_block();
        next
    }

    fn dispatch(&mut self, gesture: Gesture, context: &Context) -> Next {
        let verb = if let Gesture::Key(key) = gesture { context.keymap.verb(key) } else { None };
        match std::mem::replace(&mut self.mode, Mode::Normal) {
            Mode::Menu(mut menu) => match menu.handle(gesture) {
                Answer::Pending => self.mode = Mode::Menu(menu),
                Answer::Back => {}
                Answer::Chosen(choice) => return self.choose(choice),
            },
            Mode::Page(mut page) => {
                self.mode = if page.handle(gesture) { Mode::Normal } else { Mode::Page(page) }
            }
            Mode::Debrief(_) if gesture == Gesture::Key(Key::Enter) => return self.move_on(),
            Mode::Debrief(mut page) => {
                self.mode = if page.handle(gesture) { Mode::Normal } else { Mode::Debrief(page) }
            }
            Mode::Journal(case, page) => self.in_journal(case, page, gesture, verb),
            _ if gesture == Gesture::Key(Key::Char('?')) && self.overlay.is_none() => {
                self.mode = Mode::Page(crate::ui::help::page(&self.game().rules, &context.keymap));
            }
            _ if gesture == Gesture::Key(Key::Char('D')) && self.overlay.is_none() => {
                self.ask_for_overlay()
            }
            Mode::Aiming(aim) => self.while_aiming(aim, gesture, verb),
            Mode::Looking(cursor) => self.while_looking(cursor, gesture, verb),
            Mode::WhichDoor => {
                if let Some(Verb::Move(dir)) = verb {
                    self.play(&Command::Close(dir));
                }
            }
            Mode::Normal if self.overlay.is_some() => return self.in_overlay(gesture, verb),
            Mode::Normal => return self.on_the_map(gesture, verb),
        }
        Next::Stay
    }

    fn on_the_map(&mut self, gesture: Gesture, verb: Option<Verb>) -> Next {
        match (gesture, verb) {
            (Gesture::Key(Key::Tab) | Gesture::Scroll(1..), _) => self.select_next(1),
            (Gesture::Key(Key::BackTab) | Gesture::Scroll(_), _) => self.select_next(-1),
            (Gesture::Enemy(id), _) => self.selected = Some(id),
            (Gesture::Key(Key::Esc), _) => self.pause(),
            (Gesture::Key(Key::Enter), _) if self.game().outcome().is_some() => self.show_debrief(),
            (_, Some(Verb::Quit)) => return self.choose(Choice::Quit),
            (_, Some(Verb::Restart)) => self.reread_files(),
            (_, Some(Verb::Journal)) => self.open_journal(None),
            (_, Some(Verb::Messages)) => self.show_messages(),
            _ if self.bot.is_some() => self.while_watching(gesture),
            (Gesture::Cell(pos), _) => self.click(pos),
            (_, Some(verb)) => self.act(verb),
            _ => {}
        }
        Next::Stay
    }

    fn act(&mut self, verb: Verb) {
        let here = self.view.player.pos;
        match verb {
            Verb::Move(dir) => _ = self.play(&Command::Move(dir)),
            Verb::Wait => _ = self.play(&Command::Wait),
            Verb::Reload => _ = self.play(&Command::Reload),
            Verb::Bandage => _ = self.play(&Command::Bandage),
            Verb::Lantern => _ = self.play(&Command::Lantern),
            Verb::Switch => {
                match self.view.legal.iter().find(|command| matches!(command, Command::Switch(_))) {
                    Some(switch) => _ = self.play(&switch.clone()),
                    None => {
                        self.notice = Some(
                            "No lamp or fuse box is in reach. You can fire at a lamp.".to_owned(),
                        )
                    }
                }
            }
            Verb::Leave => _ = self.play(&Command::Leave),
            Verb::Run(dir) => self.run(dir),
            Verb::Explore => self.explore(),
            Verb::Look => {
                self.mode = Mode::Looking(self.selected_enemy().map_or(here, |enemy| enemy.pos))
            }
            Verb::Aim(tool) => self.begin_aiming(tool),
            Verb::Prisoner => self.ask_about_prisoner(),
            Verb::Shut => {
                let mut doors = Dir::ALL
                    .into_iter()
                    .filter(|&dir| self.view.tiles.tile(here.step(dir)) == Tile::OpenDoor);
                match (doors.next(), doors.next()) {
                    (Some(_), Some(_)) => self.mode = Mode::WhichDoor,
                    (Some(only), None) => _ = self.play(&Command::Close(only)),
                    (None, _) => self.notice = Some("No open door is beside you.".to_owned()),
                }
            }
            Verb::Journal | Verb::Messages | Verb::Restart | Verb::Quit => {}
        }
    }

    /// A click selects someone far off, and otherwise walks there.
    fn click(&mut self, pos: Pos) {
        let here = self.view.player.pos;
        let clicked =
            self.view.active_enemies().find(|enemy| enemy.pos == pos).map(|enemy| enemy.id);
        match clicked {
            Some(id) if pos.steps_to(here) > 1 || self.selected != Some(id) => {
                self.selected = Some(id)
            }
            _ if pos == here => _ = self.play(&Command::Wait),
            _ => self.travel(pos),
        }
    }

    fn while_looking(&mut self, cursor: Pos, gesture: Gesture, verb: Option<Verb>) {
        match (gesture, verb) {
            (Gesture::Key(Key::Esc), _) => {}
            (Gesture::Key(Key::Enter), _) | (_, Some(Verb::Look)) => self.travel(cursor),
            _ => self.mode = Mode::Looking(self.steer(cursor, gesture, verb)),
        }
    }

    /// Moves a cursor, and selects whoever is under it.
    pub(super) fn steer(&mut self, cursor: Pos, gesture: Gesture, verb: Option<Verb>) -> Pos {
        match gesture {
            Gesture::Key(Key::Tab) | Gesture::Scroll(1..) => self.select_next(1),
            Gesture::Key(Key::BackTab) | Gesture::Scroll(_) => self.select_next(-1),
            Gesture::Enemy(id) => self.selected = Some(id),
            Gesture::Key(_) | Gesture::Cell(_) | Gesture::Tick => {
                let moved = match (gesture, verb) {
                    (Gesture::Cell(pos), _) => pos,
                    (_, Some(Verb::Move(dir))) => cursor.step(dir),
                    (_, Some(Verb::Run(dir))) => (0..5).fold(cursor, |pos, _| pos.step(dir)),
                    _ => cursor,
                };
                let moved = Pos::new(
                    moved.x.clamp(0, self.view.tiles.width() - 1),
                    moved.y.clamp(0, self.view.tiles.height() - 1),
                );
                self.selected = self
                    .view
                    .active_enemies()
                    .find(|enemy| enemy.pos == moved)
                    .map(|enemy| enemy.id)
                    .or(self.selected);
                return moved;
            }
        }
        self.selected_enemy().map_or(cursor, |enemy| enemy.pos)
    }

    pub(super) fn selected_enemy(&self) -> Option<&crate::observe::EnemyFrame> {
        self.view.active_enemies().find(|enemy| Some(enemy.id) == self.selected)
    }

    fn select_next(&mut self, step: isize) {
        let ids: Vec<_> = self.view.active_enemies().map(|enemy| enemy.id).collect();
        self.selected = crate::ui::overlay::cycled(&ids, self.selected, step);
    }

    fn show_messages(&mut self) {
        let lines = self.log.iter().flat_map(|(turn, message)| {
            TextLine::wrapped(
                message.tone.into(),
                &format!("{turn:>4} {}", message.text),
                PAGE_TEXT_WIDTH,
            )
        });
        self.mode = Mode::Page(Page::new("Messages", lines.collect()).scrolled_to_end());
    }
}
