//! A game on screen, whether a person or a bot is playing it.

mod aim;
mod animation;
mod autosave;
mod dialogs;
mod draw;
mod errand;
mod input;
mod journal;
mod prompts;
mod travel;
mod workbench;

pub use errand::Place;

use super::overlay::Overlay;
use super::pace::Pace;
use super::popup::{Menu, Page};
use crate::bot::{Bot, BotKind};
use crate::game::campaign::Campaign;
use crate::game::{Game, Prospect, Timeline};
use crate::grid::Pos;
use crate::mind::EnemyId;
use crate::observe::chronicle::Chronicle;
use crate::observe::{Message, Tone, View};
use crate::store::Home;
use crate::store::recording::Recorder;
use crate::store::save::Save;
use crate::store::slots::Slot;
use crate::store::source::{BadInput, Source};
use crate::turn::{Command, Event};
use crate::world::Phase;
use std::time::Duration;

const LOG_KEPT: usize = 300;
const INTRO_TURNS: u32 = 10;

/// What the next key means.
enum Mode {
    Normal,
    Aiming(aim::Aim),
    Looking(Pos),
    WhichDoor,
    Menu(Menu<dialogs::Choice>),
    Page(Page),
    /// The debrief, after which the session moves on.
    Debrief(Page),
    /// The journal, open at a case.
    Journal(usize, Page),
}

pub struct Session {
    timeline: Timeline,
    view: View,
    /// What the next assessment gives if the player waits.
    waiting: Vec<Prospect>,
    log: Vec<(u32, Message)>,
    /// While looking at the past: the log as it really stands.
    present_log: Option<Vec<(u32, Message)>>,
    /// Messages from this turn on came since the last key.
    fresh_from: u32,
    /// A refusal or other reply to the last key.
    notice: Option<String>,
    /// The map's advice, until it is replaced or no longer needed.
    hint: Option<String>,
    selected: Option<EnemyId>,
    /// Whoever last lost nerve in the player's sight, for the overlay to open on.
    last_broken: Option<EnemyId>,
    mode: Mode,
    overlay: Option<Overlay>,
    animation: Option<animation::Animation>,
    campaign: Option<Campaign>,
    /// Whether the campaign has taken in the end of this block.
    block_is_settled: bool,
    /// Where the map and rules can be read again. A resumed game has only its own copies.
    source: Option<Source>,
    bot: Option<Bot>,
    pace: Pace,
    errand: Option<errand::Errand>,
    chronicle: Chronicle,
    /// The block of a campaign that is on screen, from 1.
    block: Option<usize>,
    autosave: autosave::Autosave,
    /// A new danger has come up, which keys typed ahead must not play through.
    pub alarm: bool,
}

impl Session {
    /// Starts a map or a campaign, for a person or for a bot.
    pub fn start(
        source: Source,
        seed: u64,
        bot: Option<BotKind>,
        home: &Home,
    ) -> Result<Self, BadInput> {
        let mut session = if source.is_campaign() {
            let campaign = Campaign::new(seed, &source.load_rules()?, source.random_ghosts);
            Self::new(campaign.start_block(), Some(campaign))
        } else {
            let game = source.load(seed)?.start();
            Self { source: Some(source), ..Self::new(game, None) }
        };
        session.bot = bot.map(Bot::new);
        session.pace.running = bot.is_some();
        session.autosave.slot = bot.is_none().then(|| Slot::fresh(home));
        Ok(session)
    }

    pub fn resume(slot: Slot, save: Save) -> Self {
        let mut session = Self::new(save.game, save.campaign);
        session.log = save.log;
        session.autosave.slot = Some(slot);
        let is_between_blocks =
            |campaign: &Campaign| !campaign.offer.is_empty() || campaign.outcome.is_some();
        if session.campaign.as_ref().is_some_and(is_between_blocks) {
            session.block_is_settled = true;
            session.save();
            session.show_debrief();
        }
        session
    }

    pub fn new(game: Game, campaign: Option<Campaign>) -> Self {
        let mut session = Self {
            view: game.view(),
            timeline: Timeline::new(game),
            waiting: Vec::new(),
            log: Vec::new(),
            present_log: None,
            fresh_from: 0,
            notice: None,
            hint: None,
            selected: None,
            last_broken: None,
            mode: Mode::Normal,
            overlay: None,
            animation: None,
            campaign,
            block_is_settled: false,
            source: None,
            bot: None,
            pace: Pace::default(),
            errand: None,
            chronicle: Chronicle::default(),
            block: None,
            autosave: autosave::Autosave::default(),
            alarm: false,
        };
        session.introduce();
        session
    }

    /// Swaps in another game: the next block, or the same one reread from its files.
    fn replace_game(&mut self, game: Game) {
        self.autosave.restart_recording(&game, self.campaign.as_ref().map(Campaign::block));
        self.timeline = Timeline::new(game);
        self.mode = Mode::Normal;
        self.block_is_settled = false;
        self.last_broken = None;
        self.bot = self.bot.take().map(|bot| Bot::new(bot.kind()));
        self.log.clear();
        self.present_log = None;
        self.introduce();
    }

    fn introduce(&mut self) {
        let game = self.timeline.game();
        self.fresh_from = game.turn();
        self.block = self.campaign.as_ref().map(Campaign::block);
        self.chronicle.note(game.turn(), game.events.iter().map(|noticed| noticed.event.clone()));
        let warnings = game.world.map.warnings().iter().chain(game.rules.warnings());
        let warnings: Vec<String> =
            warnings.map(|warning| format!("Warning: {warning}.")).collect();
        let intro = game.world.map.blueprint.intro.clone().filter(|_| game.turn() == 0);
        self.hint = Some(warnings.iter().cloned().chain(intro).collect::<Vec<_>>().join(" "))
            .filter(|hint| !hint.is_empty());
        let opening = format!(
            "{}, seed {}.",
            game.world.map.name(),
            self.campaign.as_ref().map_or(game.seed, |c| c.seed)
        );
        self.log.extend(
            warnings
                .into_iter()
                .chain([opening])
                .map(|text| (0, Message { text, tone: Tone::Plain, own: false })),
        );
        self.autosave.is_due = true;
        self.take_in_turn();
        self.refresh();
    }

    pub fn note_dropped_key(&mut self) {
        self.notice = Some("Danger: keys typed ahead were dropped.".to_owned());
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn record_to(&mut self, path: &std::path::Path) -> Result<(), BadInput> {
        let recorder = match self.game().turn() == 0 && self.block <= Some(1) {
            true => Recorder::starting(path, self.game(), self.block),
            false => Recorder::resume(path, self.game(), self.block),
        };
        let recorder = recorder.map_err(|error| BadInput::file(path, error))?;
        self.autosave.recording = Some((path.to_owned(), recorder));
        Ok(())
    }

    pub fn wake_after(&self) -> Option<Duration> {
        if self.errand.is_some() {
            return Some(Duration::ZERO);
        }
        let plays_itself = matches!(self.mode, Mode::Normal) && self.pace.running;
        self.animation.as_ref().map(|_| animation::STEP).or(plays_itself.then(|| self.pace.delay()))
    }

    /// Plays a command. Returns false, having said why, if it is refused.
    fn play(&mut self, command: &Command) -> bool {
        if self.would_lose_turns() && self.game().check(command).is_ok() {
            self.ask_before_changing_the_past(dialogs::Choice::Play(command.clone()));
            return false;
        }
        match self.timeline.command(command) {
            Ok(()) => self.after_turn(),
            Err(refusal) => self.notice = Some(refusal.to_string()),
        }
        self.notice.is_none()
    }

    fn after_turn(&mut self) {
        self.notice = None;
        if !self.timeline.is_in_past() {
            self.present_log = None;
            let game = self.timeline.game();
            self.autosave.note_turn(game);
            self.chronicle
                .note(game.turn(), game.events.iter().map(|noticed| noticed.event.clone()));
        }
        self.take_in_turn();
    }

    fn take_in_turn(&mut self) {
        let was_secured = self.view.phase == Phase::Secured;
        let view = self.game().view();
        self.alarm |=
            self.bot.is_none() && self.overlay.is_none() && view.is_more_dangerous_than(&self.view);
        let left = std::mem::replace(&mut self.view, view)
            .room
            .filter(|room| self.view.room.as_ref() != Some(room));
        let turn = self.view.turn;
        // A room's advice ends on leaving it.
        let hints = &self.timeline.game().world.map.blueprint.hints;
        if left
            .and_then(|room| hints.get(&room))
            .is_some_and(|advice| self.hint.as_ref() == Some(advice))
        {
            self.hint = None;
        }
        for event in &self.view.events {
            match *event {
                Event::Hint { ref text } => self.hint = Some(text.clone()),
                Event::Cleared { .. } => self.hint = None,
                Event::Stance { who, from, to, .. } if to < from => self.last_broken = Some(who),
                Event::Alerted { who, stance } if !stance.resists() => self.last_broken = Some(who),
                _ => {}
            }
        }
        let is_shown_as_hint = |message: &&Message| Some(&message.text) == self.hint.as_ref();
        self.log.extend(
            self.view
                .messages
                .iter()
                .filter(|m| !is_shown_as_hint(m))
                .map(|message| (turn, message.clone())),
        );
        self.log.drain(..self.log.len().saturating_sub(LOG_KEPT));
        if turn > INTRO_TURNS && self.game().world.map.blueprint.hints.is_empty() {
            self.hint = None;
        }
        if self.view.phase == Phase::Secured
            && !was_secured
            && self.bot.is_none()
            && self.overlay.is_none()
        {
            self.offer_to_stay();
        }
    }

    /// Brings everything that is drawn up to date, once the turns for a key have been played.
    fn refresh(&mut self) {
        self.waiting = self
            .game()
            .forecast(&Command::Wait)
            .map(|forecast| forecast.success)
            .unwrap_or_default();
        let (view, here) = (&self.view, self.view.player.pos);
        let in_view = |id: &EnemyId| view.active_enemies().any(|enemy| enemy.id == *id);
        let pressing = view.active_enemies().min_by_key(|enemy| {
            let adjacent = enemy.pos.steps_to(here) <= 1;
            (
                enemy.hands_up,
                !adjacent,
                enemy.aim.is_none(),
                !enemy.resists(),
                enemy.pos.distance_squared(here),
            )
        });
        self.selected = self.selected.filter(in_view).or(pressing.map(|enemy| enemy.id));
        if let Some(overlay) = &mut self.overlay {
            overlay.show(&self.timeline.game().world.map, self.timeline.game().frame());
        }
    }
}
