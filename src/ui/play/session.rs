//! What all the screens of a game share: the run, how it is shown and how it is stored. The methods
//! here are those that touch more than one of the three.

use super::course::Course;
use super::run::Run;
use super::shown::Shown;
use super::storage::Storage;
use crate::bot::{Bot, BotKind};
use crate::game::Game;
use crate::game::campaign::Campaign;
use crate::map::Drill;
use crate::mind::Actor;
use crate::store;
use crate::store::Home;
use crate::store::save::Save;
use crate::store::slots::Slot;
use crate::store::source::{BadInput, Source, Stamps};
use crate::turn::edit::Edit;
use crate::turn::setup::Setup;
use crate::turn::{Command, EventKind};
use crate::ui::map::Flourish;
use crate::ui::pace::Pace;
use crate::ui::place::Place;
use crate::world::Phase;
use std::path::Path;

pub struct Session {
    pub run: Run,
    pub shown: Shown,
    pub storage: Storage,
    /// Where the map and rules can be read again. A resumed game has only its own copies.
    pub(super) source: Option<Source>,
    /// How those files stood when last read, if they are being watched.
    pub(super) watched: Option<Stamps>,
    pub(super) bench: Bench,
    /// Something to put to the player, once the screen that is up has acted.
    pub(super) question: Option<Question>,
}

/// The state of turns that play themselves, for a bot or under the overlay.
#[derive(Default)]
pub struct Bench {
    pub pace: Pace,
    pub errand: Option<Errand>,
    pub overlay_is_open: bool,
    /// It was started from the sandbox, and leaving goes back there.
    pub is_trial: bool,
    /// Whom the overlay should turn to.
    pub spotlight: Option<Actor>,
}

/// Where playing on by itself is to stop.
#[derive(Clone, Copy, Debug)]
pub enum Errand {
    Reach(Place),
    /// With no kind, anything that the timeline lists.
    Until(Option<EventKind>),
}

/// What a session needs to put to the player, whichever screen is up.
pub enum Question {
    /// Whether to stay for the ghosts, or for what is optional.
    Stay,
    Overlay,
    /// What the glyphs that were guessed at mean.
    Guesses,
    Debrief,
    /// Which drill, for someone who has won some already.
    Drills,
    /// What has to be picked before a run begins: a kit, a road, a way in.
    Opening(Opening),
    ChangeThePast(Rewrite),
}

#[derive(Clone, Copy)]
pub struct Opening {
    pub needs_a_kit: bool,
    pub then_overlay: bool,
}

pub enum Rewrite {
    Play(Command),
    Edit(Edit),
}

impl Session {
    pub fn new(game: Game, campaign: Option<Campaign>) -> Self {
        let run = Run::new(game, campaign);
        Self {
            shown: Shown::of(&run, 0),
            run,
            storage: Storage::default(),
            source: None,
            watched: None,
            bench: Bench::default(),
            question: None,
        }
    }

    /// A game from the sandbox, which is not saved.
    pub fn trial(game: Game, with_overlay: bool) -> Self {
        let mut session = Self::new(game, None);
        session.bench.is_trial = true;
        if session.game().world.is_arena() {
            session.run.bot = Some(Bot::new(BotKind::Idle));
            session.bench.pace.running = !with_overlay;
        }
        if with_overlay {
            session.ask_for_overlay();
        }
        session
    }

    /// Drills are short and have undo, so only their results are kept.
    fn of_course(mut course: Course, source: &Source, seed: u64, home: &Home) -> Self {
        if source.is_as_written() && seed == Drill::SEED {
            course.keep_results_in(home);
        }
        let mut session = Self::new(course.start(course.current), None);
        if course.count() > 1 && course.first_not_won() != Some(0) {
            session.question = Some(Question::Drills);
        }
        session.run.course = Some(course);
        session
    }

    /// Starts a map, a campaign or drills, for a person or for a bot.
    pub fn start(
        source: Source,
        given_seed: Option<u64>,
        bot: Option<BotKind>,
        home: &Home,
    ) -> Result<Self, BadInput> {
        let source = if bot.is_none() { source.for_a_player() } else { source };
        let seed = given_seed.unwrap_or_else(store::random_seed);
        let drill_seed = given_seed.unwrap_or(Drill::SEED);
        let mut needs_a_kit = false;
        let has_choices;
        let mut session = if source.is_series() {
            let mut campaign = source.load_series(seed)?;
            if bot.is_none()
                && let Some(course) = Course::of_pack(&campaign, drill_seed)
            {
                return Ok(Self::of_course(course, &source, drill_seed, home));
            }
            needs_a_kit = campaign.has_kit_and_perks() && source.kit.is_none();
            let roads = campaign.roads();
            has_choices = needs_a_kit || roads.len() > 1 || roads[0].setup.map.ways_in().len() > 1;
            let game = match bot {
                Some(kind) => campaign.move_on_by(|setup| kind.briefed(setup)),
                None => campaign.set_out(&roads[0]),
            };
            Self::new(game, Some(campaign))
        } else {
            let setup = source.load(seed)?;
            let as_drill = Setup { seed: drill_seed, ..setup.clone() };
            if bot.is_none()
                && let Some(course) = Course::of(String::new(), vec![as_drill])
            {
                return Ok(Self::of_course(course, &source, drill_seed, home));
            }
            has_choices = setup.map.ways_in().len() > 1 && setup.entry.is_none();
            let game = match bot {
                Some(kind) => kind.briefed(setup).start(),
                None => setup.start(),
            };
            Self { source: Some(source), ..Self::new(game, None) }
        };
        // With nobody to play, it is watched.
        let idle = session.game().world.is_arena().then_some(BotKind::Idle);
        match bot.or(idle) {
            Some(kind) => {
                session.run.bot = Some(Bot::new(kind));
                session.bench.pace.running = true;
            }
            // No run has begun yet, and its save would hide the last one from `--continue`.
            None if has_choices => {
                let opening = Opening { needs_a_kit, then_overlay: false };
                session.question = Some(Question::Opening(opening));
            }
            None => {
                session.storage.save_in(Slot::fresh(home));
                session.question = session.source.is_some().then_some(Question::Guesses);
            }
        }
        Ok(session)
    }

    pub fn resume(slot: Slot, save: Save) -> Self {
        let mut session = Self::new(save.game, save.campaign);
        session.shown.log = save.log;
        session.storage = Storage::resumed(slot);
        session.storage.save_soon();
        if session.run.is_between_blocks() {
            session.save();
            session.question = Some(Question::Debrief);
        }
        session
    }

    pub fn game(&self) -> &Game {
        self.run.game()
    }

    pub fn record_to(&mut self, path: &Path) -> Result<(), BadInput> {
        self.storage.record_to(path, &self.run).map_err(|error| BadInput::file(path, error))
    }

    /// Whatever has to be picked before the run begins comes first.
    pub fn ask_for_overlay(&mut self) {
        self.question = Some(match self.question {
            Some(Question::Opening(opening)) => {
                Question::Opening(Opening { then_overlay: true, ..opening })
            }
            _ => Question::Overlay,
        });
    }

    pub(super) fn replace_game(&mut self, game: Game) {
        self.run.replace_game(game);
        self.shown = Shown::of(&self.run, self.shown.revision);
        self.storage.note_new_game(&self.run);
    }

    /// Makes a choice that starts a block.
    pub(super) fn change_campaign(&mut self, choose: impl FnOnce(&mut Campaign) -> Game) {
        if let Some(game) = self.run.campaign.as_mut().map(choose) {
            self.replace_game(game);
        }
    }

    /// Plays a command. Returns false, having said why, if it is not played.
    pub(super) fn play(&mut self, command: &Command) -> bool {
        if self.would_lose_turns() && self.game().check(command).is_ok() {
            self.question = Some(Question::ChangeThePast(Rewrite::Play(command.clone())));
            return false;
        }
        let played = self.run.timeline.command(command);
        match played {
            Ok(()) => self.after_turn(),
            Err(refusal) => self.shown.say(refusal),
        }
        played.is_ok()
    }

    /// Whether changing the turn on screen would cut short a person's run, or a recording.
    pub(super) fn would_lose_turns(&self) -> bool {
        self.run.timeline.is_in_past() && (self.run.bot.is_none() || self.storage.is_recording())
    }

    fn is_played_by_hand(&self) -> bool {
        self.run.bot.is_none() && !self.bench.overlay_is_open
    }

    pub(super) fn after_turn(&mut self) {
        self.shown.notice = None;
        if !self.run.timeline.is_in_past() {
            self.shown.forget_later_log();
            self.storage.note_turn(&self.run);
            self.run.note_events();
            self.run.note_drill();
        }
        let before = self.shown.take_in_turn(self.run.game());
        if !self.is_played_by_hand() {
            return;
        }
        if self.shown.view.is_more_dangerous_than(&before) {
            self.shown.raise_alarm();
        }
        if self.shown.view.phase == Phase::Secured && before.phase != Phase::Secured {
            self.question = Some(Question::Stay);
        }
    }

    /// Once the turns for a key have been played, from `turn` on.
    pub(super) fn catch_up_from(&mut self, turn: u32, animates: bool) {
        let now = self.shown.view.turn;
        if now == turn {
            return;
        }
        self.shown.fresh_from = if self.is_played_by_hand() { (turn + 1).min(now) } else { now };
        self.shown.chosen = None;
        self.shown.refresh(&self.run);
        let Bench { pace, errand, overlay_is_open, .. } = &self.bench;
        if animates && !overlay_is_open && errand.is_none() && pace.leaves_time_to_animate() {
            self.shown.effect = Flourish::of(&self.shown.view.events, self.shown.view.people());
        }
    }

    /// A campaign takes in the end of a block at once, so that quitting cannot undo a death.
    pub(super) fn settle_block(&mut self) {
        if self.run.settle_block() {
            self.save();
        }
    }

    pub fn save(&mut self) {
        self.storage.save(&self.run, self.shown.present_log());
    }

    /// Called once the frame is drawn, so that the disk never delays it. Returns whether the
    /// warning on screen has changed.
    pub fn autosave(&mut self) -> bool {
        let failed_before = self.storage.save_failure().is_some();
        if self.storage.is_due() {
            self.save();
        }
        failed_before != self.storage.save_failure().is_some()
    }
}
