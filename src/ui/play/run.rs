//! The run itself: the game with its past, and the campaign that it is part of. It knows no screen or file.

use super::course::Course;
use crate::bot::Bot;
use crate::game::campaign::Campaign;
use crate::game::{Game, Timeline};
use crate::observe::chronicle::Chronicle;
use crate::world::Outcome;

pub struct Run {
    pub timeline: Timeline,
    pub campaign: Option<Campaign>,
    pub course: Option<Course>,
    /// Who plays, if not a person.
    pub bot: Option<Bot>,
    pub chronicle: Chronicle,
}

impl Run {
    pub fn new(game: Game, campaign: Option<Campaign>) -> Self {
        let timeline = Timeline::new(game);
        let mut run =
            Self { timeline, campaign, course: None, bot: None, chronicle: Chronicle::default() };
        run.note_events();
        run
    }

    /// Swaps in another game: the next block, or the same one reread from its files.
    pub fn replace_game(&mut self, game: Game) {
        let bot = self.bot.as_ref().map(|bot| Bot::new(bot.kind()));
        *self = Self { bot, course: self.course.take(), ..Self::new(game, self.campaign.take()) };
    }

    /// The turn that is being looked at, which a rewind puts in the past.
    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn note_events(&mut self) {
        let game = self.timeline.game();
        self.chronicle.note(game.turn(), game.events.iter().map(|noticed| noticed.event.clone()));
    }

    /// A win that a what-if went into is no result.
    pub fn note_drill(&mut self) {
        let game = self.timeline.game();
        if let Some(course) = &mut self.course
            && game.outcome() == Some(Outcome::Cleared)
            && !self.timeline.is_edited()
        {
            course.note_win(game.turn());
        }
    }

    /// The block of a campaign that the game is, from 1.
    pub fn block(&self) -> Option<usize> {
        self.campaign.as_ref().map(Campaign::latest_block)
    }

    /// Whether the campaign has taken in the end of this block.
    pub fn is_between_blocks(&self) -> bool {
        self.campaign.as_ref().is_some_and(Campaign::is_between_blocks)
    }

    /// Has the campaign take in a block that has just ended. Returns whether there was one.
    pub fn settle_block(&mut self) -> bool {
        let game = self.timeline.game();
        match &mut self.campaign {
            Some(campaign) if game.outcome().is_some() && !campaign.is_between_blocks() => {
                campaign.finish_block(game);
                true
            }
            _ => false,
        }
    }

    pub fn is_over(&self) -> bool {
        match &self.campaign {
            Some(campaign) => campaign.outcome.is_some(),
            None => self.timeline.present().outcome().is_some(),
        }
    }
}
