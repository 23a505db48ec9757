//! How a run is shown: what the player knows of it, the log, and who is picked out.

use super::run::Run;
use crate::game::{Game, Outlook};
use crate::map::CANNOT_BE_WON;
use crate::mind::PersonId;
use crate::observe::{EnemyFrame, Message, Tone, View};
use crate::text::capitalised;
use crate::turn::Event;
use crate::ui::map::{Flourish, Picture, Scars, Tags};

const LOG_KEPT: usize = 300;
const INTRO_TURNS: u32 = 10;

pub type Log = Vec<(u32, Message)>;

pub struct Shown {
    pub view: View,
    pub outlook: Outlook,
    pub tags: Tags,
    pub scars: Scars,
    /// Goes up whenever what is shown of the game changes.
    pub revision: u64,
    pub log: Log,
    /// While looking at the past: the log as it really stands.
    log_put_aside: Option<Log>,
    /// Messages from this turn on came since the last key.
    pub fresh_from: u32,
    /// A refusal or other reply to the last key.
    pub notice: Option<String>,
    /// The map's advice, until it is replaced or no longer needed.
    pub hint: Option<String>,
    /// Whom the player has picked this turn.
    pub chosen: Option<PersonId>,
    /// Whoever last lost nerve in the player's sight, for the overlay to open on.
    pub last_broken: Option<PersonId>,
    pub effect: Option<Flourish>,
    /// A new danger has come up, which keys typed ahead must not play through.
    alarm: bool,
}

impl Shown {
    /// The opening of a game. `revision` follows on from whatever was shown before it.
    pub fn of(run: &Run, revision: u64) -> Self {
        let game = run.game();
        let warnings = game.world.map.warnings().iter().chain(game.rules.warnings());
        let warnings: Vec<String> =
            warnings.map(|warning| format!("Warning: {warning}.")).collect();
        let hint = opening_hint(game, &warnings);
        let seed = run.campaign.as_ref().map_or(game.seed, |campaign| campaign.seed);
        let opening =
            warnings.into_iter().chain([format!("{}, seed {seed}.", game.world.map.name())]);
        let mut shown = Self {
            view: game.view(),
            outlook: Outlook::default(),
            tags: Tags::default(),
            scars: Scars::default(),
            revision,
            log: opening.map(|text| (0, Message { text, tone: Tone::Plain, own: false })).collect(),
            log_put_aside: None,
            fresh_from: game.turn(),
            notice: None,
            hint,
            chosen: None,
            last_broken: None,
            effect: None,
            alarm: false,
        };
        shown.take_in_turn(game);
        shown.refresh(run);
        shown
    }

    /// Logs the turn that the game is on, and returns the view of the one before.
    pub fn take_in_turn(&mut self, game: &Game) -> View {
        let before = std::mem::replace(&mut self.view, game.view());
        let view = &self.view;
        let hints = &game.world.map.blueprint.hints;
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
        let is_advice = |message: &Message| hints.values().any(|hint| *hint == message.text);
        let news = view.messages.iter().filter(|message| !is_advice(message));
        self.log.extend(news.map(|message| (view.turn, message.clone())));
        self.log.drain(..self.log.len().saturating_sub(LOG_KEPT));
        before
    }

    /// Brings everything that is drawn up to date.
    pub fn refresh(&mut self, run: &Run) {
        let game = run.game();
        self.outlook = game.outlook();
        self.scars = Scars::of(&run.chronicle, game.turn());
        self.tags.update(&game.rules, self.view.active_people());
        self.revision += 1;
    }

    /// Shows an earlier turn, and keeps the later part of the log for when the present is back.
    pub fn look_back(&mut self, past: &Game) {
        self.log_put_aside.get_or_insert_with(|| self.log.clone());
        self.log.retain(|(turn, _)| *turn < past.turn());
        self.take_in_turn(past);
    }

    pub fn return_to(&mut self, present: &Game) {
        self.view = present.view();
        if let Some(log) = self.log_put_aside.take() {
            self.log = log;
        }
    }

    /// The turn on screen has become the present.
    pub fn forget_later_log(&mut self) {
        self.log_put_aside = None;
    }

    pub fn present_log(&self) -> &Log {
        self.log_put_aside.as_ref().unwrap_or(&self.log)
    }

    pub fn say(&mut self, words: impl ToString) {
        self.notice = Some(words.to_string());
    }

    pub fn raise_alarm(&mut self) {
        self.alarm = true;
    }

    pub fn take_alarm(&mut self) -> bool {
        std::mem::take(&mut self.alarm)
    }

    /// Whom the player has picked, or else the greatest danger.
    pub fn selected(&self) -> Option<&EnemyFrame> {
        let chosen = self.view.active_people().find(|enemy| Some(enemy.id) == self.chosen);
        chosen.or_else(|| self.view.greatest_danger())
    }

    pub fn picture<'a>(&'a self, game: &'a Game) -> Picture<'a> {
        let mut picture = Picture::of_view(game, &self.view, &self.tags);
        picture.selected = self.selected().map(|enemy| enemy.id);
        picture.scars = Some(&self.scars);
        picture
    }
}

fn opening_hint(game: &Game, warnings: &[String]) -> Option<String> {
    let blueprint = &game.world.map.blueprint;
    let mut sentences = Vec::new();
    if blueprint.origin.cannot_be_won {
        sentences.push(capitalised(CANNOT_BE_WON) + ".");
    }
    match warnings {
        [] => {}
        [only] if only.contains(CANNOT_BE_WON) => {}
        [only] => sentences.push(only.clone()),
        _ => sentences.push(format!("There are {} warnings in the messages.", warnings.len())),
    }
    sentences.extend(blueprint.origin.levels_line());
    if game.turn() == 0 {
        sentences.extend(blueprint.intro.clone());
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
