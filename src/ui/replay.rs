//! Steps through a recording, with the same panel and overlay as a live game.

use super::app::{Gesture, Next};
use super::draw::map::Truth;
use super::draw::panel::Panel;
use super::draw::{Areas, Canvas, TextLine, log};
use super::keys::Key;
use super::overlay::{Backing, Overlay, Request, cycled};
use super::pace::Pace;
use super::play::Place;
use super::popup::Page;
use super::theme::Ink;
use crate::grid::Opacity;
use crate::mind::EnemyId;
use crate::observe::{EnemyFrame, Frame, Message};
use crate::store::Unreadable;
use crate::store::recording::{Part, Recording};
use std::collections::VecDeque;
use std::time::Duration;

/// Frames kept behind the current one, for the log and the morale plot.
const LOOK_BACK: usize = 31;

/// How many more frames are read each time there is nothing else to do.
const READ_AHEAD: usize = 50;

/// What is kept of a frame that has gone by.
struct Past {
    index: usize,
    totals: Vec<i32>,
    log: Vec<(u32, Message)>,
}

impl Past {
    fn of(index: usize, frame: &Frame) -> Self {
        let totals = frame.enemies.iter().map(|enemy| enemy.morale.total).collect();
        Self {
            index,
            totals,
            log: frame.log.iter().map(|message| (frame.turn, message.clone())).collect(),
        }
    }
}

pub struct Replay {
    recording: Recording,
    index: usize,
    truth: Truth,
    past: VecDeque<Past>,
    selected: Option<EnemyId>,
    overlay: Option<Overlay>,
    help: Option<Page>,
    pace: Pace,
    notice: Option<String>,
}

impl Replay {
    pub fn new(
        mut recording: Recording,
        place: Place,
        with_overlay: bool,
    ) -> Result<Self, Unreadable> {
        let is_wanted = |part: &Part| part.header.block >= place.block;
        recording.read_until(|recording| recording.parts.iter().any(is_wanted));
        let part = recording.parts.iter().position(is_wanted).unwrap_or(recording.parts.len() - 1);
        let index = recording.index_of(part, place.turn);
        let frame = recording.frame(index)?;
        let map = &recording.parts[recording.frames[index].part].header.map;
        let mut overlay = with_overlay.then(|| Overlay::new(map, frame.clone(), None));
        overlay.iter_mut().for_each(|overlay| overlay.look_at(place.who));
        let truth = Truth::new(map, frame);
        let (past, pace) = (VecDeque::new(), Pace::default());
        let mut replay = Self {
            recording,
            index,
            truth,
            past,
            selected: None,
            overlay,
            help: None,
            pace,
            notice: None,
        };
        replay.seek(index);
        let shown = replay.truth.frame.turn;
        if place.turn > shown || place.block > replay.part().header.block {
            replay.notice =
                Some(format!("The recording does not hold that turn. This is turn {shown}."));
        }
        Ok(replay)
    }

    pub fn wake_after(&self) -> Option<Duration> {
        let reading = (!self.recording.is_all_read()).then_some(Duration::ZERO);
        self.pace.running.then(|| self.pace.delay()).or(reading)
    }

    /// Goes on to the next frame, if there is one.
    pub fn advance(&mut self) -> bool {
        let before = self.index;
        self.seek(before + 1);
        self.index > before
    }

    fn part_index(&self) -> usize {
        self.recording.frames[self.index].part
    }

    fn part(&self) -> &Part {
        &self.recording.parts[self.part_index()]
    }

    fn seek(&mut self, index: usize) {
        let has_more = self.recording.reach(index.saturating_add(1)) > index;
        self.pace.running &= has_more;
        let index = self.recording.reach(index);
        self.notice = self.cut_off().filter(|_| index == 0 || !has_more);
        if let Err(why) = self.load(index) {
            self.notice = Some(format!("That turn will not open: {why}."));
        }
    }

    fn cut_off(&self) -> Option<String> {
        let (line, turn) = (self.recording.cut_off_at?, self.recording.frames.last()?.turn);
        Some(format!("The recording is cut off at line {line}, so it replays only to turn {turn}."))
    }

    /// A step on crosses any gap in the turns, and the end of a block.
    fn seek_turn(&mut self, turn: u32) {
        let (now, index) =
            (self.truth.frame.turn, self.recording.index_of(self.part_index(), turn));
        self.seek(if turn > now { index.max(self.index + 1) } else { index });
    }

    fn load(&mut self, index: usize) -> Result<(), Unreadable> {
        let frame = self.recording.frame(index)?;
        let mut known = std::mem::take(&mut self.past);
        let part = self.recording.frames[index].part;
        let first = self.recording.frames.partition_point(|entry| entry.part < part);
        for earlier in index.saturating_sub(LOOK_BACK).max(first)..=index {
            let kept =
                known.iter().position(|past| past.index == earlier).and_then(|at| known.remove(at));
            self.past.push_back(match kept {
                Some(past) => past,
                None => Past::of(earlier, &self.recording.frame(earlier)?),
            });
        }
        let map = &self.recording.parts[part].header.map;
        self.overlay.iter_mut().for_each(|overlay| overlay.show(map, frame.clone()));
        self.index = index;
        self.truth = Truth::new(map, frame);
        let in_view: Vec<EnemyId> = self.in_view().iter().map(|enemy| enemy.id).collect();
        self.selected =
            self.selected.filter(|id| in_view.contains(id)).or(in_view.first().copied());
        Ok(())
    }

    /// Those whom the player could see.
    fn in_view(&self) -> Vec<&EnemyFrame> {
        let frame = &self.truth.frame;
        let terrain = self.truth.terrain();
        frame
            .enemies
            .iter()
            .filter(|enemy| enemy.is_active() && terrain.sees(frame.player.pos, enemy.pos))
            .collect()
    }

    pub fn handle(&mut self, gesture: Gesture) -> Next {
        if gesture == Gesture::Tick && !self.pace.running {
            self.recording.reach(self.recording.frames.len() + READ_AHEAD);
            self.notice = self.cut_off().or(self.notice.take());
            return Next::Stay;
        }
        if let Some(page) = &mut self.help {
            self.help = if page.handle(gesture) { None } else { self.help.take() };
            return Next::Stay;
        }
        if gesture == Gesture::Key(Key::Char('e')) {
            self.recording.read_until(|_| false);
        }
        let chronicle = &self.recording.parts[self.part_index()].chronicle;
        match self
            .overlay
            .as_mut()
            .map_or(Request::Unhandled, |overlay| overlay.handle(gesture, chronicle))
        {
            Request::Nothing => {}
            Request::Close => self.overlay = None,
            Request::Say(words) => self.notice = Some(words.to_owned()),
            Request::Help => self.help = Some(Overlay::help()),
            Request::Seek(turn) => self.seek_turn(turn),
            // All that will happen is already known.
            Request::RunUntil(_) => return self.handle(Gesture::Key(Key::Char('e'))),
            Request::Edit(_) => {
                self.notice =
                    Some("A recording holds only what happened, so there is no what-if.".to_owned())
            }
            Request::Unhandled => return self.navigate(gesture),
        }
        Next::Stay
    }

    fn navigate(&mut self, gesture: Gesture) -> Next {
        let ids: Vec<EnemyId> = self.in_view().iter().map(|enemy| enemy.id).collect();
        match gesture {
            Gesture::Key(Key::Char('q' | 'Q') | Key::Esc) => return Next::Quit,
            Gesture::Key(Key::Char('D')) => {
                self.overlay = Some(Overlay::new(
                    &self.part().header.map,
                    self.truth.frame.clone(),
                    self.selected,
                ));
            }
            Gesture::Key(Key::Char('?')) => self.help = Some(Overlay::help()),
            Gesture::Tick
            | Gesture::Key(Key::Char('.' | 'l') | Key::Right)
            | Gesture::Scroll(1..) => self.seek(self.index + 1),
            Gesture::Key(Key::Char(',' | 'h') | Key::Left) | Gesture::Scroll(_) => {
                self.seek(self.index.saturating_sub(1))
            }
            Gesture::Key(Key::Char('>') | Key::PageDown) => self.seek(self.index + 10),
            Gesture::Key(Key::Char('<') | Key::PageUp) => self.seek(self.index.saturating_sub(10)),
            Gesture::Key(Key::Home) => self.seek(0),
            Gesture::Key(Key::End) => self.seek(usize::MAX),
            Gesture::Key(Key::Tab) => self.selected = cycled(&ids, self.selected, 1),
            Gesture::Key(Key::BackTab) => self.selected = cycled(&ids, self.selected, -1),
            Gesture::Key(key) => self.pace.handle(key),
            Gesture::Enemy(id) => self.selected = Some(id),
            Gesture::Cell(pos) => {
                self.selected =
                    self.in_view().iter().find(|e| e.pos == pos).map(|e| e.id).or(self.selected)
            }
        }
        Next::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (map, rules, notice) =
            (&self.part().header.map, &self.part().header.rules, self.notice.as_deref());
        let last_turn = self.recording.last_turn(self.part_index());
        match &self.overlay {
            Some(overlay) => {
                let totals = |id: EnemyId| {
                    self.past
                        .iter()
                        .filter_map(|past| past.totals.get(id.index()).copied())
                        .collect()
                };
                let history: Vec<i32> =
                    overlay.enemy().map(|enemy| totals(enemy.id)).unwrap_or_default();
                let (chronicle, running) = (&self.part().chronicle, self.pace.running);
                overlay.draw(
                    canvas,
                    &Backing {
                        map,
                        rules,
                        game: None,
                        history: &history,
                        chronicle,
                        last_turn,
                        running,
                        notice,
                    },
                );
            }
            None => {
                let (areas, frame, picture) =
                    (Areas::of(canvas.area()), &self.truth.frame, self.truth.picture());
                let is_read = self.recording.is_all_read()
                    || self.part_index() + 1 < self.recording.parts.len();
                let total = if is_read { format!("of {last_turn} ") } else { String::new() };
                let header = format!(" Replay: turn {} {total}", frame.turn);
                canvas.line(
                    areas.header,
                    0,
                    &TextLine::of(Ink::Strong, header).and(Ink::Text, format!("- {}", map.name())),
                );
                let port = picture.draw_ground(canvas, areas.map, frame.player.pos);
                picture.draw_figures(canvas, port, rules);
                picture.draw_speech(canvas, port);
                let (enemies, selected) = (self.in_view(), self.selected);
                enemies
                    .iter()
                    .filter(|enemy| Some(enemy.id) == selected)
                    .for_each(|enemy| port.highlight(canvas, enemy.pos));
                Panel {
                    enemies,
                    selected,
                    rules,
                    waiting: &[],
                    forecast: None,
                    takedown: None,
                    footer: Vec::new(),
                }
                .draw(canvas, areas.panel);
                let messages: Vec<_> =
                    self.past.iter().flat_map(|past| past.log.iter().cloned()).collect();
                log::draw(canvas, areas.log, &messages, frame.turn, notice);
                log::status(canvas, areas.status, &frame.player, frame.turn);
                let others =
                    [(Key::End, "last"), (Key::Char('D'), "why?"), (Key::Char('q'), "quit")];
                canvas.key_hints(areas.keys, &[self.pace.key_hints().as_slice(), &others].concat());
            }
        }
        self.help.iter().for_each(|page| page.draw(canvas, &[]));
    }
}
