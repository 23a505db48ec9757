//! What the sandbox's screens share: the draft with its history, and what is being done to it.

use super::stage::{Dealt, Stage};
use crate::game::Game;
use crate::grid::{Pos, SIGHT_RADIUS};
use crate::map::{Draft, Drill, Meaning, Undrawable};
use crate::observe::EnemyFrame;
use crate::rules::Rules;
use crate::store::Home;
use crate::store::draft_file::DraftFile;
use crate::text::{Problem, plain};
use crate::turn::setup::Setup;
use crate::ui::context::Context;
use crate::ui::map::Tags;
use crate::ui::overlay::{Layer, Subject};
use std::cell::Cell;
use std::sync::Arc;

/// Past this much text, the oldest edits can no longer be undone.
const MOST_HISTORY_BYTES: usize = 64 << 20;
const MOST_IN_THE_PANEL: usize = 10;

/// The draft as it was before or after one edit.
struct Version {
    text: Arc<str>,
    dealt: Arc<Dealt>,
    cursor: Pos,
}

/// What the cursor is in the middle of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Free,
    /// Whatever is on this cell follows the cursor.
    Carrying(Pos),
    /// From this corner to the cursor.
    Room(Pos),
}

/// A game that is to be played over the sandbox.
pub struct Trial {
    pub game: Game,
    pub with_overlay: bool,
}

pub struct Sandbox {
    pub(super) file: DraftFile,
    pub(super) draft: Draft,
    pub(super) stage: Stage,
    pub(super) tags: Tags,
    past: Vec<Version>,
    undone: Vec<Version>,
    /// Edits join the last one while a line is being drawn or someone carried, and are undone as one.
    pub(super) joins_last_edit: bool,
    pub(super) cursor: Pos,
    /// The middle of the view, which moves only when the cursor leaves it.
    pub(super) focus: Cell<Pos>,
    pub(super) mode: Mode,
    /// With none, the mouse picks and drags.
    pub(super) brush: Option<Meaning>,
    pub(super) layer: Layer,
    pub(super) notice: Option<String>,
    /// The user has chosen to leave without saving.
    pub(super) is_abandoned: bool,
    pub trial: Option<Trial>,
    pub parting_words: Option<String>,
}

impl Sandbox {
    pub fn new(
        file: DraftFile,
        draft: Draft,
        rules: Rules,
        context: &Context,
    ) -> Result<Self, Problem> {
        let like = Setup {
            entry: context.source.entry.or(Some(0)),
            random_ghosts: context.source.random_ghosts,
            ..Setup::new(draft.map(), &rules, context.seed.unwrap_or(Drill::SEED))
        };
        let cursor = draft.map().blueprint.start;
        let notice =
            file.path().is_none().then(|| "This is a copy. Saving it asks for a name.".to_owned());
        let mut sandbox = Self {
            stage: Stage::of(draft.map(), &like, &Dealt::default())?,
            file,
            draft,
            tags: Tags::default(),
            past: Vec::new(),
            undone: Vec::new(),
            joins_last_edit: false,
            cursor,
            focus: Cell::new(cursor),
            mode: Mode::Free,
            brush: None,
            layer: Layer::Sight,
            notice,
            is_abandoned: false,
            trial: None,
            parting_words: None,
        };
        sandbox.point_at(cursor);
        Ok(sandbox)
    }

    pub(super) fn say(&mut self, words: impl Into<String>) {
        self.notice = Some(words.into());
    }

    pub(super) fn point_at(&mut self, pos: Pos) {
        let last = self.draft.map().tiles().bounds().far_corner();
        self.cursor = Pos::new(pos.x.clamp(0, last.x), pos.y.clamp(0, last.y));
        let mut people = Vec::from_iter(self.stage.truth.frame.people());
        people.sort_by_key(|person| person.pos.distance_squared(self.cursor));
        self.tags.update(self.stage.rules(), people.into_iter());
    }

    /// Those near the cursor, nearest first.
    pub(super) fn people_near(&self) -> Vec<&EnemyFrame> {
        let mut people = Vec::from_iter(self.stage.truth.frame.people());
        people.sort_by_key(|person| person.pos.distance_squared(self.cursor));
        let near = people.iter().filter(|person| person.pos.steps_to(self.cursor) <= SIGHT_RADIUS);
        people.truncate(near.count().clamp(1, MOST_IN_THE_PANEL));
        people
    }

    /// A ghost under the cursor, or else the nearest person.
    pub(super) fn subject(&self) -> Option<Subject> {
        let ghost = self.stage.truth.frame.ghosts.iter().find(|ghost| ghost.pos == self.cursor);
        let person = || self.people_near().first().map(|person| Subject::Enemy(person.id));
        ghost.map(|ghost| Subject::Ghost(ghost.id)).or_else(person)
    }

    /// Takes an edited draft, or says why not and changes nothing. Returns whether it was taken.
    pub(super) fn edit(&mut self, edited: Result<Draft, Undrawable>) -> bool {
        self.edit_with(edited, &self.stage.dealt.clone())
    }

    pub(super) fn edit_with(&mut self, edited: Result<Draft, Undrawable>, dealt: &Dealt) -> bool {
        let before = self.version();
        match edited.and_then(|draft| self.show(draft, dealt)) {
            Ok(()) if *self.draft.text() == before.text => {}
            Ok(()) => self.remember(before),
            Err(why) => {
                self.say(format!("Not done: {why}."));
                return false;
            }
        }
        true
    }

    fn version(&self) -> Version {
        Version {
            text: self.draft.text().clone(),
            dealt: self.stage.dealt.clone(),
            cursor: self.cursor,
        }
    }

    fn remember(&mut self, before: Version) {
        self.undone.clear();
        if !std::mem::replace(&mut self.joins_last_edit, true) {
            let most = MOST_HISTORY_BYTES / before.text.len().max(1);
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(most));
        }
    }

    fn show(&mut self, draft: Draft, dealt: &Dealt) -> Result<(), Undrawable> {
        self.stage = Stage::of(draft.map(), &self.stage.setup, dealt)?;
        self.draft = draft;
        // People are numbered afresh, so their tags are too.
        self.tags = Tags::default();
        self.tags.update(self.stage.rules(), self.stage.truth.frame.people());
        self.point_at(self.cursor);
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        match self.past.pop() {
            Some(version) => {
                self.undone.push(self.version());
                self.restore(version);
            }
            None => self.say("There is nothing to undo."),
        }
    }

    pub(super) fn redo(&mut self) {
        match self.undone.pop() {
            Some(version) => {
                self.past.push(self.version());
                self.restore(version);
            }
            None => self.say("There is nothing to redo."),
        }
    }

    fn restore(&mut self, Version { text, dealt, cursor }: Version) {
        self.cursor = cursor;
        self.mode = Mode::Free;
        let restored = self.draft.with_text(text).and_then(|draft| self.show(draft, &dealt));
        restored.expect("it was read once, and reading depends on nothing else");
    }

    pub fn rescue(&mut self, home: &Home) {
        self.parting_words = None;
        if self.file.has_unsaved(&self.draft) && !self.is_abandoned {
            self.parting_words = Some(plain(&match self.file.rescue(home, &self.draft) {
                Ok(path) => format!("The map was not saved, so a copy is in {}", path.display()),
                Err(error) => format!("The map was not saved, and no copy could be kept: {error}"),
            }));
        }
    }
}
