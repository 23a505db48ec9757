//! A plan's card: who is in it, from where, in how many turns, and whom it hangs on.

use super::{Card, Panel};
use crate::game::Upshot;
use crate::mind::PersonId;
use crate::observe::{PartFrame, PlanFrame};
use crate::text::{capitalised, listed, spaced};
use crate::ui::style::{Ink, TextLine};

/// In an arena there may be many.
const PLANS_SHOWN: usize = 2;

impl Panel<'_> {
    pub(super) fn plan_cards(&self, width: u16) -> Vec<Card> {
        let is_about_the_chosen = |plan: &PlanFrame| {
            self.selected
                .is_some_and(|id| plan.by == id || plan.parts.iter().any(|part| part.who == id))
        };
        let mut plans = Vec::from_iter(self.plans);
        plans.sort_by_key(|plan| !is_about_the_chosen(plan));
        plans.into_iter().take(PLANS_SHOWN).map(|plan| self.plan_card(plan, width)).collect()
    }

    fn plan_card(&self, plan: &PlanFrame, width: u16) -> Card {
        let inside = Card::inside(width);
        let upshot = match self.forecast {
            Some(forecast) => Some(&forecast.upshot),
            None => self.outlook.map(|outlook| &outlook.upshot),
        };
        let title = TextLine::of(Ink::Danger, capitalised(&spaced(plan.plan)))
            .and(Ink::Dim, format!(", by {}", plan.leader));
        let aside = match plan.goes_in {
            _ if upshot.is_some_and(|upshot| upshot.wrecks.contains(&plan.plan)) => {
                TextLine::of(Ink::Key, "→ ").and(Ink::Good, "WRECKED")
            }
            0 => TextLine::of(Ink::Danger, "UNDER WAY"),
            turns => TextLine::of(Ink::Danger, format!("GOES IN {turns}")),
        };
        let mut lines: Vec<TextLine> =
            plan.parts.iter().map(|part| self.part_line(plan, part, upshot, inside)).collect();
        lines.extend(self.weak_point(plan).map(|line| line.cut(inside)));
        Card { title, aside, lines, ..Card::default() }
    }

    fn token_of(&self, who: PersonId) -> TextLine {
        let seen = self.enemies.iter().find(|enemy| enemy.id == who);
        seen.map_or(TextLine::of(Ink::Dim, "? "), |enemy| self.tags.token(enemy))
    }

    fn part_line(
        &self,
        plan: &PlanFrame,
        part: &PartFrame,
        upshot: Option<&Upshot>,
        width: u16,
    ) -> TextLine {
        let comes = |list: fn(&Upshot) -> &[PersonId]| {
            upshot.is_some_and(|upshot| list(upshot).contains(&part.who))
        };
        let state = match part.margin {
            _ if comes(|upshot| &upshot.bullied) => TextLine::of(Ink::Danger, "→ bullied on"),
            _ if comes(|upshot| &upshot.replaced) => TextLine::of(Ink::Key, "→ replaced"),
            _ if comes(|upshot| &upshot.balks) => TextLine::of(Ink::Good, "→ balks"),
            Some(points) if plan.hangs_on == Some(part.who) => {
                TextLine::of(Ink::Key, format!("{points} less to balk"))
            }
            Some(_) if part.optional && plan.goes_in > 0 => TextLine::of(Ink::Dim, "not needed"),
            Some(points) => TextLine::of(Ink::Dim, format!("{points} less to balk")),
            None => TextLine::default(),
        };
        let who = self.token_of(part.who).and(Ink::Text, format!(" {}", part.told));
        who.cut(width.saturating_sub(state.width() + 1)).against(state, width)
    }

    /// How to stop it.
    fn weak_point(&self, plan: &PlanFrame) -> Option<TextLine> {
        match plan.hangs_on {
            Some(who) if let Some(part) = plan.parts.iter().find(|part| part.who == who) => {
                Some(self.token_of(who).and(Ink::Key, format!(" It hangs on {}", part.name)))
            }
            Some(who) => Some(
                self.token_of(who)
                    .and(Ink::Key, format!(" It hangs on {}, who leads", plan.leader)),
            ),
            None if plan.goes_in > 0 => {
                let needed = plan.parts.iter().filter(|part| !part.optional && part.who != plan.by);
                let names = Vec::from_iter(needed.map(|part| &part.name).chain([&plan.leader]));
                Some(TextLine::of(Ink::Dim, format!("It hangs on {}.", listed(&names))))
            }
            None if plan.parts.iter().all(|part| part.optional) => {
                Some(TextLine::of(Ink::Dim, "Too late to wreck: stop each of them."))
            }
            None => None,
        }
    }
}
