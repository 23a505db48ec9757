//! A recording, and the place in it that is being shown.

use crate::grid::Pos;
use crate::mind::PersonId;
use crate::observe::{EnemyFrame, Frame, Message, Tone};
use crate::store::Unreadable;
use crate::store::recording::Recording;
use crate::ui::advice;
use crate::ui::context::Context;
use crate::ui::help::stance_legend;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::map::{Flourish, Picture, Scars, Tags, Truth};
use crate::ui::overlay::{Backing, Inspected, Request};
use crate::ui::pace::Pace;
use crate::ui::panel::{Card, Panel};
use crate::ui::place::Place;
use crate::ui::stack::{Exit, Next};
use crate::ui::style::Ink;
use crate::ui::widgets::cycled;
use std::collections::VecDeque;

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
        let totals = frame.people().map(|enemy| enemy.morale.total).collect();
        Self {
            index,
            totals,
            log: frame.log.iter().map(|message| (frame.turn, message.clone())).collect(),
        }
    }
}

pub struct Reel {
    pub recording: Recording,
    pub index: usize,
    pub truth: Truth,
    /// The cells to which the player had a clear line. Sorted.
    pub in_view: Vec<Pos>,
    pub tags: Tags,
    pub scars: Scars,
    pub effect: Option<Flourish>,
    past: VecDeque<Past>,
    pub selected: Option<PersonId>,
    pub pace: Pace,
    pub notice: Option<String>,
}

impl Reel {
    pub fn new(mut recording: Recording, place: Place) -> Result<Self, Unreadable> {
        let has_reached = |recording: &Recording| {
            recording.parts.last().is_some_and(|last| last.block >= place.block)
        };
        let is_first_wanted = recording.parts[0].block >= place.block;
        recording.read_until(has_reached);
        let part = if is_first_wanted { 0 } else { recording.parts.len() - 1 };
        let index = recording.index_of(part, place.turn);
        let frame = recording.frame(index)?;
        recording.turn_to(recording.frames[index].part)?;
        let mut reel = Self {
            truth: Truth::new(&recording.header.map, frame),
            recording,
            index,
            in_view: Vec::new(),
            tags: Tags::default(),
            scars: Scars::default(),
            effect: None,
            past: VecDeque::new(),
            selected: None,
            pace: Pace::default(),
            notice: None,
        };
        reel.seek(index);
        let shown = reel.truth.frame.turn;
        if place.turn > shown || place.block > reel.recording.header.block {
            reel.notice =
                Some(format!("The recording does not hold that turn. This is turn {shown}."));
        }
        Ok(reel)
    }

    pub fn part_index(&self) -> usize {
        self.recording.frames[self.index].part
    }

    /// The last turn of this game, once it has been read that far.
    pub fn length(&self) -> Option<u32> {
        let is_read =
            self.recording.is_all_read() || self.part_index() + 1 < self.recording.parts.len();
        is_read.then(|| self.recording.last_turn(self.part_index()))
    }

    pub fn log(&self, context: &Context) -> Vec<(u32, Message)> {
        let mut log: Vec<_> = self.past.iter().flat_map(|past| past.log.iter().cloned()).collect();
        for (_, message) in log.iter_mut().filter(|(_, message)| message.tone == Tone::Hint) {
            message.text = advice::in_force(&message.text, context);
        }
        log
    }

    pub fn read_ahead(&mut self) {
        self.recording.reach(self.recording.frames.len() + READ_AHEAD);
        self.notice = self.cut_off().or(self.notice.take());
    }

    pub fn seek(&mut self, index: usize) {
        let has_more = self.recording.reach(index.saturating_add(1)) > index;
        self.pace.running &= has_more;
        let index = self.recording.reach(index);
        self.notice = if index == 0 || !has_more { self.cut_off() } else { None };
        if let Err(why) = self.load(index) {
            self.notice = Some(format!("That turn will not open: {why}."));
        }
    }

    fn cut_off(&self) -> Option<String> {
        let line = self.recording.cut_off_at?;
        let turn = self.recording.frames.last()?.turn;
        Some(format!("The recording is cut off at line {line}, so it replays only to turn {turn}."))
    }

    /// A step on crosses any gap in the turns, and the end of a block.
    fn seek_turn(&mut self, turn: u32) {
        let now = self.truth.frame.turn;
        let index = self.recording.index_of(self.part_index(), turn);
        self.seek(if turn > now { index.max(self.index + 1) } else { index });
    }

    fn load(&mut self, index: usize) -> Result<(), Unreadable> {
        let frame = self.recording.frame(index)?;
        let part = self.recording.frames[index].part;
        let mut known = std::mem::take(&mut self.past);
        let first = self.recording.frames.partition_point(|entry| entry.part < part);
        for earlier in index.saturating_sub(LOOK_BACK).max(first)..=index {
            let kept =
                known.iter().position(|past| past.index == earlier).and_then(|at| known.remove(at));
            self.past.push_back(match kept {
                Some(past) => past,
                None => Past::of(earlier, &self.recording.frame(earlier)?),
            });
        }
        let is_another_game = part != self.part_index();
        self.recording.turn_to(part)?;
        if is_another_game {
            self.tags = Tags::default();
        }
        let Recording { header, chronicle, .. } = &self.recording;
        self.index = index;
        self.scars = Scars::of(chronicle, frame.turn);
        self.truth = Truth::new(&header.map, frame);
        let frame = &self.truth.frame;
        if frame.player.is_absent() {
            self.in_view = self.truth.tiles.bounds().cells().collect();
            self.in_view.sort_unstable();
        } else {
            self.in_view = self.truth.terrain().field_of_view(frame.player.pos);
        }
        let mut everyone: Vec<&EnemyFrame> =
            frame.people().filter(|enemy| enemy.is_active()).collect();
        everyone.sort_by_key(|enemy| {
            (
                self.in_view.binary_search(&enemy.pos).is_err(),
                enemy.pos.distance_squared(frame.player.pos),
            )
        });
        self.tags.update(&header.rules, everyone.into_iter());
        let people = self.people_in_view();
        let kept = people.iter().find(|enemy| Some(enemy.id) == self.selected);
        self.selected =
            kept.or(people.iter().max_by_key(|enemy| enemy.danger())).map(|enemy| enemy.id);
        Ok(())
    }

    pub fn people_in_view(&self) -> Vec<&EnemyFrame> {
        let people = self.truth.frame.people();
        self.tags.sorted(
            people.filter(|enemy| {
                enemy.is_active() && self.in_view.binary_search(&enemy.pos).is_ok()
            }),
        )
    }

    pub fn picture(&self) -> Picture<'_> {
        let header = &self.recording.header;
        let mut picture = self.truth.picture(&header.map, &header.rules, &self.tags);
        picture.selected = self.selected;
        picture.scars = Some(&self.scars);
        picture
    }

    pub fn panel(&self) -> Panel<'_> {
        let rules = &self.recording.header.rules;
        Panel {
            notes: vec![Card::note(Ink::Dim, "Nerve", stance_legend(rules))],
            plans: &self.truth.frame.plans,
            selected: self.selected,
            ..Panel::of(rules, &self.tags, &self.truth.frame, self.people_in_view())
        }
    }

    /// The keys that work with or without the overlay.
    pub fn navigate(&mut self, gesture: Gesture) -> Next<Self> {
        let people: Vec<(PersonId, Pos)> =
            self.people_in_view().iter().map(|enemy| (enemy.id, enemy.pos)).collect();
        let ids: Vec<PersonId> = people.iter().map(|person| person.0).collect();
        match gesture {
            Gesture::Key(Key::Char('q' | 'Q')) => return Next::Leave(Exit::Quit),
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
                self.selected = people
                    .iter()
                    .find(|person| person.1 == pos)
                    .map(|person| person.0)
                    .or(self.selected)
            }
            Gesture::Entry(_) | Gesture::Drag(_) => {}
        }
        Next::Stay
    }
}

impl Inspected for Reel {
    fn revision(&self) -> u64 {
        self.index as u64
    }

    fn truth(&self) -> Truth {
        Truth::new(&self.recording.header.map, self.truth.frame.clone())
    }

    fn backing(&self) -> Backing<'_> {
        let Recording { header, chronicle, .. } = &self.recording;
        Backing {
            map: &header.map,
            rules: &header.rules,
            game: None,
            chronicle,
            scars: &self.scars,
            last_turn: self.recording.last_turn(self.part_index()),
            running: self.pace.running,
            notice: self.notice.as_deref(),
        }
    }

    fn totals(&self, who: PersonId) -> Vec<i32> {
        self.past.iter().filter_map(|past| past.totals.get(who.index()).copied()).collect()
    }

    fn serve(&mut self, request: Request, _: &Context) -> Next<Self> {
        match request {
            Request::Close | Request::RunUntil(_) => {}
            Request::Say(words) => self.notice = Some(words.to_owned()),
            Request::Seek(turn) => self.seek_turn(turn),
            Request::Edit(_) => {
                self.notice =
                    Some("A recording holds only what happened, so there is no what-if.".to_owned())
            }
            Request::Unhandled(gesture, _) => return self.navigate(gesture),
        }
        Next::Stay
    }
}
