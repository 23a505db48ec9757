//! The objectives of a generated mission, and the people whom each is about.

use crate::map::generate::Stake;
use crate::map::{Figure, Meaning, Objective};
use crate::rules::{Rules, Task};
use crate::turn::Dice;
use crate::turn::setup::enlist::fresh_name;
use rand::RngExt;
use std::collections::BTreeSet;

pub struct Casting<'a> {
    pub rules: &'a Rules,
    pub dice: Dice,
    pub names_taken: BTreeSet<String>,
}

impl Casting<'_> {
    /// `chief` is taken, and made the one to arrest, if there is such a person and such an objective.
    pub fn stake(&mut self, task: Task, optional: bool, chief: &mut Option<Figure>) -> Stake {
        let campaign = &self.rules.campaign;
        let mut objective = Objective { optional, ..Objective::to(task) };
        let mut figures = Vec::new();
        match task {
            Task::Clear => objective.clock = Some(campaign.help_turns),
            Task::Hold => objective.by_turn = Some(campaign.hold_turns.into()),
            Task::Rescue => {
                let count = if optional { 1 } else { 2 };
                figures
                    .extend((0..count).map(|_| self.someone(Meaning::Hostage, campaign.hostage)));
                objective.who = if count == 1 { figures[0].name.clone() } else { None };
                figures.push(self.gaoler(&mut objective));
            }
            Task::Arrest => {
                let wanted = match chief.take() {
                    Some(chief) => self.named(chief),
                    None => self.someone(Meaning::Enemy, campaign.steady),
                };
                objective.who = wanted.name.clone();
                figures.push(wanted);
            }
            Task::Seize => {
                let clerk = self.someone(Meaning::Enemy, campaign.steady);
                objective.guard = clerk.name.clone();
                figures.push(clerk);
            }
            Task::Lay => {
                let ghost = Figure { sentry: None, ..self.named(Meaning::Ghost.into()) };
                objective.who = ghost.name.clone();
                figures.push(ghost);
            }
        }
        Stake { objective, figures }
    }

    /// An optional objective to free a partner who was taken.
    pub fn for_partner(&mut self, partner: &Figure) -> Stake {
        let mut objective =
            Objective { optional: true, who: partner.name.clone(), ..Objective::to(Task::Rescue) };
        let hostage = Figure { is: Meaning::Hostage, ..partner.clone() };
        let figures = vec![hostage, self.gaoler(&mut objective)];
        Stake { objective, figures }
    }

    fn gaoler(&mut self, objective: &mut Objective) -> Figure {
        let kind = Some(self.rules.campaign.gaoler);
        let gaoler = self.named(Figure { kind, ..Meaning::Enemy.into() });
        objective.guard = gaoler.name.clone();
        gaoler
    }

    fn someone(&mut self, is: Meaning, [lowest, highest]: [u8; 2]) -> Figure {
        let fortitude = Some(self.dice.random_range(lowest..=highest));
        self.named(Figure { fortitude, ..is.into() })
    }

    /// Each keeps to their place, so that the briefing is right about it.
    fn named(&mut self, figure: Figure) -> Figure {
        let name = fresh_name(&self.names_taken, &mut self.dice);
        self.names_taken.insert(name.clone());
        Figure { name: Some(name), sentry: Some(true), ..figure }
    }
}
