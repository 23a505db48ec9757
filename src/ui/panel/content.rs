//! What the panel is given to show.

use super::card::Card;
use crate::game::{Forecast, Outlook, Prospect};
use crate::mind::PersonId;
use crate::observe::{Danger, EnemyFrame, Frame, PlanFrame};
use crate::rules::{GARRISON, Rules, Stance};
use crate::ui::map::Tags;
use crate::ui::style::{Ink, TextLine};

pub struct Panel<'a> {
    pub rules: &'a Rules,
    pub tags: &'a Tags,
    /// In the order of their rows.
    pub enemies: Vec<&'a EnemyFrame>,
    pub has_player: bool,
    pub plans: &'a [PlanFrame],
    pub selected: Option<PersonId>,
    /// What happens if the player waits. A recording has none.
    pub outlook: Option<&'a Outlook>,
    pub forecast: Option<&'a Forecast>,
    /// The forecast of taking the selected enemy down, if it is in reach.
    pub takedown: Option<&'a Forecast>,
    /// Cards that the enemies leave room for, such as countdowns.
    pub urgent: Vec<Card>,
    /// Shown if every sum can be too.
    pub advice: Option<Card>,
    /// Cards for whatever room is left, the most useful first.
    pub notes: Vec<Card>,
}

pub fn prospect(prospects: &[Prospect], id: PersonId) -> Option<&Prospect> {
    prospects.binary_search_by_key(&id, |prospect| prospect.id).ok().map(|index| &prospects[index])
}

impl<'a> Panel<'a> {
    /// The sums of some people of a frame, and no more.
    pub fn of(
        rules: &'a Rules,
        tags: &'a Tags,
        frame: &Frame,
        enemies: Vec<&'a EnemyFrame>,
    ) -> Self {
        Self {
            rules,
            tags,
            enemies,
            has_player: !frame.player.is_absent(),
            plans: &[],
            selected: None,
            outlook: None,
            forecast: None,
            takedown: None,
            urgent: Vec::new(),
            advice: None,
            notes: Vec::new(),
        }
    }

    pub(super) fn rules_of(&self, person: &EnemyFrame) -> &Rules {
        self.rules.of_side_named(person.side)
    }

    /// Whether there is more to tell apart than the garrison.
    pub(super) fn shows_sides(&self) -> bool {
        self.enemies.iter().any(|person| person.side.as_str() != GARRISON)
    }

    /// It is aiming, but is about to lose the nerve for it.
    pub(super) fn holds_fire(&self, enemy: &EnemyFrame) -> bool {
        enemy.aim.is_some() && self.waiting(enemy).is_some_and(|next| next.stance < Stance::Fight)
    }

    /// Turns until it fires or strikes, if the player waits.
    pub(super) fn attacks_in(&self, enemy: &EnemyFrame) -> Option<u16> {
        let attacks = enemy.danger() == Danger::Attacking && !self.holds_fire(enemy);
        attacks.then(|| u16::from(enemy.aim_left.unwrap_or(0)) + 1)
    }

    pub(super) fn waiting(&self, enemy: &EnemyFrame) -> Option<&Prospect> {
        prospect(&self.outlook?.waiting, enemy.id)
    }
}

/// A number of a sum, in the ink of its sign.
pub fn signed(value: i32) -> TextLine {
    match value {
        0 => TextLine::of(Ink::Dim, "."),
        1.. => TextLine::of(Ink::Text, format!("{value:+}")),
        _ => TextLine::of(Stance::Flee, value.to_string()),
    }
}
