//! What all the screens of a game share: the game, what has been seen of it, and where it is kept.

use super::autosave::Autosave;
use super::dialogs::{Question, Rewrite};
use super::errand::Errand;
use crate::bot::{Bot, BotKind};
use crate::game::campaign::Campaign;
use crate::game::{Game, Outlook, Timeline};
use crate::map::CANNOT_BE_WON;
use crate::mind::{Actor, EnemyId};
use crate::observe::chronicle::Chronicle;
use crate::observe::{EnemyFrame, Message, Tone, View};
use crate::store::Home;
use crate::store::recording::Recorder;
use crate::store::save::Save;
use crate::store::slots::Slot;
use crate::store::source::{BadInput, Source};
use crate::text::capitalised;
use crate::turn::{Command, Event};
use crate::ui::map::{Backdrop, Effect, Picture, Scars, Tags};
use crate::ui::pace::Pace;
use crate::world::Phase;
use std::cell::RefCell;

const LOG_KEPT: usize = 300;
const INTRO_TURNS: u32 = 10;

pub struct Session {
    pub(super) timeline: Timeline,
    pub(super) view: View,
    pub(super) outlook: Outlook,
    pub(super) tags: Tags,
    pub(super) scars: Scars,
    backdrop: RefCell<Backdrop>,
    /// Goes up whenever what is shown of the game changes.
    pub(super) revision: u64,
    pub(super) log: Vec<(u32, Message)>,
    /// While looking at the past: the log as it really stands.
    pub(super) present_log: Option<Vec<(u32, Message)>>,
    /// Messages from this turn on came since the last key.
    pub(super) fresh_from: u32,
    /// A refusal or other reply to the last key.
    pub(super) notice: Option<String>,
    /// The map's advice, until it is replaced or no longer needed.
    pub(super) hint: Option<String>,
    /// Whom the player has picked this turn.
    pub(super) chosen: Option<EnemyId>,
    /// Whoever last lost nerve in the player's sight, for the overlay to open on.
    pub(super) last_broken: Option<EnemyId>,
    /// Whom the overlay should turn to.
    pub(super) spotlight: Option<Actor>,
    /// The overlay is open.
    pub(super) is_inspected: bool,
    /// Something to put to the player, once the screen that is up has acted.
    pub(super) question: Option<Question>,
    /// A new danger has come up, which keys typed ahead must not play through.
    alarm: bool,
    pub(super) effect: Option<Effect>,
    pub(super) campaign: Option<Campaign>,
    /// The block of a campaign that is on screen, from 1.
    pub(super) block: Option<usize>,
    /// Whether the campaign has taken in the end of this block.
    pub(super) block_is_settled: bool,
    /// Where the map and rules can be read again. A resumed game has only its own copies.
    pub(super) source: Option<Source>,
    pub(super) watch: Option<super::files::Watch>,
    pub(super) bot: Option<Bot>,
    pub(super) pace: Pace,
    pub(super) errand: Option<Errand>,
    pub(super) chronicle: Chronicle,
    pub(super) autosave: Autosave,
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
            let mut campaign = Campaign::new(seed, &source.load_rules()?, source.random_ghosts);
            let question = source.kit.is_none().then_some(Question::Kit);
            Self { question, ..Self::new(campaign.begin(), Some(campaign)) }
        } else {
            let game = source.load(seed)?.start();
            Self {
                source: Some(source),
                question: Some(Question::Guesses),
                ..Self::new(game, None)
            }
        };
        session.bot = bot.map(Bot::new);
        session.question.take_if(|_| bot.is_some());
        session.pace.running = bot.is_some();
        session.autosave.slot = bot.is_none().then(|| Slot::fresh(home));
        Ok(session)
    }

    pub fn resume(slot: Slot, save: Save) -> Self {
        let mut session = Self::new(save.game, save.campaign);
        session.log = save.log;
        session.autosave.slot = Some(slot);
        let is_between_blocks =
            |campaign: &Campaign| campaign.at_fork || campaign.outcome.is_some();
        if session.campaign.as_ref().is_some_and(is_between_blocks) {
            session.block_is_settled = true;
            session.save();
            session.question = Some(Question::Debrief);
        }
        session
    }

    pub fn new(game: Game, campaign: Option<Campaign>) -> Self {
        let mut session = Self {
            view: game.view(),
            timeline: Timeline::new(game),
            outlook: Outlook::default(),
            tags: Tags::default(),
            scars: Scars::default(),
            backdrop: RefCell::default(),
            revision: 0,
            log: Vec::new(),
            present_log: None,
            fresh_from: 0,
            notice: None,
            hint: None,
            chosen: None,
            last_broken: None,
            spotlight: None,
            is_inspected: false,
            question: None,
            alarm: false,
            effect: None,
            campaign,
            block: None,
            block_is_settled: false,
            source: None,
            watch: None,
            bot: None,
            pace: Pace::default(),
            errand: None,
            chronicle: Chronicle::default(),
            autosave: Autosave::default(),
        };
        session.introduce();
        session
    }

    /// Swaps in another game: the next block, or the same one reread from its files.
    pub(super) fn replace_game(&mut self, game: Game) {
        self.autosave.restart_recording(&game, self.campaign.as_ref().map(Campaign::block));
        self.timeline = Timeline::new(game);
        self.block_is_settled = false;
        self.last_broken = None;
        self.tags = Tags::default();
        self.backdrop = RefCell::default();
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
        let (blueprint, count) = (&game.world.map.blueprint, warnings.len());
        let unwinnable = blueprint.origin.cannot_be_won.then(|| capitalised(CANNOT_BE_WON) + ".");
        let summary = (count > 1).then(|| format!("There are {count} warnings in the messages."));
        let doubts =
            summary.or(warnings.first().cloned()).filter(|words| !words.contains(CANNOT_BE_WON));
        let intro = blueprint.intro.clone().filter(|_| game.turn() == 0);
        let hint =
            [unwinnable, doubts, blueprint.origin.levels_line(), intro].into_iter().flatten();
        self.hint = Some(Vec::from_iter(hint).join(" ")).filter(|hint| !hint.is_empty());
        let seed = self.campaign.as_ref().map_or(game.seed, |campaign| campaign.seed);
        let opening =
            warnings.into_iter().chain([format!("{}, seed {seed}.", game.world.map.name())]);
        self.log.extend(opening.map(|text| (0, Message { text, tone: Tone::Plain, own: false })));
        self.autosave.is_due = true;
        self.take_in_turn();
        self.refresh();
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

    pub fn ask_for_overlay(&mut self) {
        self.question = Some(Question::Overlay);
    }

    pub fn take_alarm(&mut self) -> bool {
        std::mem::take(&mut self.alarm)
    }

    pub fn note_dropped_key(&mut self) {
        self.say("Keys typed ahead were dropped. Look before you go on.");
    }

    pub(super) fn say(&mut self, words: impl ToString) {
        self.notice = Some(words.to_string());
    }

    /// Plays a command. Returns false, having said why, if it is not played.
    pub(super) fn play(&mut self, command: &Command) -> bool {
        if self.would_lose_turns() && self.game().check(command).is_ok() {
            self.question = Some(Question::ChangeThePast(Rewrite::Play(command.clone())));
            return false;
        }
        let played = self.timeline.command(command);
        match played {
            Ok(()) => self.after_turn(),
            Err(refusal) => self.say(refusal),
        }
        played.is_ok()
    }

    pub(super) fn after_turn(&mut self) {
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

    pub(super) fn take_in_turn(&mut self) {
        let before = std::mem::replace(&mut self.view, self.timeline.game().view());
        let (view, hints) = (&self.view, &self.timeline.game().world.map.blueprint.hints);
        // A room's advice ends on leaving it.
        let left = before.room.as_ref().filter(|&room| view.room.as_ref() != Some(room));
        if left.is_some_and(|room| hints.get(room) == self.hint.as_ref())
            || view.turn > INTRO_TURNS && hints.is_empty()
        {
            self.hint = None;
        }
        for event in &view.events {
            match *event {
                Event::Hint { ref text } => self.hint = Some(text.clone()),
                Event::Cleared { .. } | Event::Named { right: true, .. } => self.hint = None,
                Event::Stance { who, from, to, .. } if to < from => self.last_broken = Some(who),
                Event::Alerted { who, stance } if !stance.resists() => self.last_broken = Some(who),
                _ => {}
            }
        }
        let news = view.messages.iter().filter(|message| Some(&message.text) != self.hint.as_ref());
        self.log.extend(news.map(|message| (view.turn, message.clone())));
        self.log.drain(..self.log.len().saturating_sub(LOG_KEPT));
        if self.bot.is_none() && !self.is_inspected {
            self.alarm |= view.is_more_dangerous_than(&before);
            if view.phase == Phase::Secured && before.phase != Phase::Secured {
                self.question = Some(Question::Stay);
            }
        }
    }

    /// Once the turns for a key have been played, from `turn` on.
    pub(super) fn catch_up_from(&mut self, turn: u32, animates: bool) {
        if self.view.turn != turn {
            let was_played = self.bot.is_none() && !self.is_inspected;
            self.fresh_from =
                if was_played { (turn + 1).min(self.view.turn) } else { self.view.turn };
            self.chosen = None;
            self.refresh();
            let has_time =
                !self.is_inspected && self.errand.is_none() && self.pace.leaves_time_to_animate();
            self.effect =
                Effect::of(&self.view.events, &self.view.enemies).filter(|_| animates && has_time);
        }
    }

    /// Brings everything that is drawn up to date.
    pub(super) fn refresh(&mut self) {
        let game = self.timeline.game();
        self.outlook = game.outlook();
        self.scars = Scars::of(&self.chronicle, game.turn());
        self.tags.update(&game.rules, self.view.active_enemies());
        self.revision += 1;
    }

    /// Whom the player has picked, or else the greatest danger.
    pub(super) fn selected(&self) -> Option<&EnemyFrame> {
        let chosen = self.view.active_enemies().find(|enemy| Some(enemy.id) == self.chosen);
        chosen.or_else(|| self.view.greatest_danger())
    }

    pub(super) fn picture(&self) -> Picture<'_> {
        let mut picture = Picture::of_view(self.game(), &self.view, &self.tags);
        picture.selected = self.selected().map(|enemy| enemy.id);
        picture.scars = Some(&self.scars);
        picture.backdrop = Some(&self.backdrop);
        picture
    }
}
