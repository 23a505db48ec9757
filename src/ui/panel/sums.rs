//! Each person's sum as the table shows it: as it is or, while aiming, as it would then be.

use super::content::{Panel, prospect};
use crate::game::Prospect;
use crate::observe::EnemyFrame;
use crate::rules::{Factor, Origin, Rules, Stance};
use crate::ui::style::{Ink, TextLine};
use crate::world::Status;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Rows are in the order of the sum.
pub type RowKey = (Factor, String);

pub struct Sum<'a> {
    pub enemy: &'a EnemyFrame,
    /// As its side has them.
    rules: &'a Rules,
    /// What it would be after the action being aimed.
    pub after: Option<&'a Prospect>,
    /// Each line's value now, and as shown.
    pub lines: BTreeMap<RowKey, [i32; 2]>,
    pub total: i32,
    pub stance: Stance,
}

fn row_key(rules: &Rules, factor: Factor, value: i32, why: &str) -> RowKey {
    match factor {
        // What holds a stance is named by its reason, less any count of turns.
        Factor::Held => (factor, why.split(',').next().unwrap_or(why).to_owned()),
        _ => (factor, rules.label(factor, value)),
    }
}

impl<'a> Sum<'a> {
    pub fn of(panel: &Panel<'a>, enemy: &'a EnemyFrame) -> Self {
        let after = panel.forecast.and_then(|forecast| prospect(&forecast.success, enemy.id));
        let morale = &enemy.morale;
        let rules = panel.rules.of_side_named(enemy.side);
        let mut lines: BTreeMap<RowKey, [i32; 2]> = BTreeMap::new();
        for line in &morale.lines {
            let shown = if after.is_some() { 0 } else { line.value };
            lines.insert(row_key(rules, line.factor, line.value, &line.why), [line.value, shown]);
        }
        for line in after.iter().flat_map(|after| after.breakdown.lines()) {
            let key = row_key(rules, line.factor, line.value, &line.why());
            lines.entry(key).or_default()[1] = line.value;
        }
        Self {
            enemy,
            rules,
            after,
            lines,
            total: after.map_or(morale.total, |after| after.breakdown.total()),
            stance: after.map_or(morale.stance, |after| after.stance),
        }
    }

    pub fn is_in_play(&self) -> bool {
        self.after.is_none_or(|after| after.status == Status::Active)
    }

    /// For its widest number, and the space before that.
    pub fn column_width(&self) -> u16 {
        let lines = self.lines.values().map(|values| format!("{:+}", values[1]));
        let widest = lines.chain([self.total.to_string()]).map(|number| number.len()).max();
        widest.unwrap_or(0).max(2) as u16 + 1
    }

    fn free_total(&self) -> i32 {
        self.after.map_or(self.enemy.morale.free_total(), |after| after.breakdown.free_total())
    }

    /// Whether the stance would be another without this line.
    pub fn is_decided_by(&self, key: &RowKey) -> bool {
        let rules = self.rules;
        let value = self.lines.get(key).map_or(0, |values| values[1]);
        rules.bands.stance(self.total.saturating_sub(value)) != rules.bands.stance(self.total)
    }

    /// The points that it must lose to run or, if it is running, to give up.
    pub fn margin(&self) -> Option<i32> {
        let floor = self.rules.bands.floor(self.stance.min(Stance::Posture))?;
        self.is_in_play().then(|| self.free_total().saturating_sub(floor - 1).max(1))
    }

    /// Its worst line and, if that is not the half of it, its start.
    fn weakness(&self) -> String {
        let start = self.enemy.morale.start;
        let causes = self.lines.iter().filter(|((factor, _), _)| *factor != Factor::Held);
        let worst = causes.min_by_key(|(_, values)| values[1]);
        let Some(((line, label), &[_, value @ ..0])) = worst else {
            return format!("starts at {start}");
        };
        let is_alone = self.rules.origin(*line) == Some(Origin::Friend);
        let label = if is_alone { "alone" } else { label };
        if self.rules.bands.stance(start).resists() {
            format!("{label} {value}")
        } else {
            format!("start {start}, {label} {value}")
        }
    }
}

/// From the person who matters most to the one who matters least.
pub fn by_importance<'a, 'b>(panel: &Panel, sums: &'b [Sum<'a>]) -> Vec<&'b Sum<'a>> {
    let nearest = nearest_to_breaking(sums).map(|sum| sum.enemy.id);
    let mut order: Vec<&Sum> = sums.iter().collect();
    order.sort_by_key(|sum| {
        let id = Some(sum.enemy.id);
        let changes = sum.stance != sum.enemy.morale.stance || !sum.is_in_play();
        let is_attacking = panel.attacks_in(sum.enemy).is_some();
        Reverse((id == panel.selected, id == nearest, is_attacking, changes, sum.enemy.danger()))
    });
    order
}

/// Of the foes who resist or, if none do, of those who run.
pub fn nearest_to_breaking<'a, 'b>(sums: &'b [Sum<'a>]) -> Option<&'b Sum<'a>> {
    let foes = sums.iter().filter(|sum| sum.enemy.is_against_player());
    let margins = foes.filter_map(|sum| Some((sum, sum.margin()?)));
    let nearest =
        margins.min_by_key(|&(sum, margin)| (!sum.stance.resists(), sum.enemy.asleep, margin));
    nearest.map(|(sum, _)| sum)
}

/// Who is nearest to breaking, by how much, and why.
pub fn verdict(panel: &Panel, sums: &[Sum], width: u16) -> Vec<TextLine> {
    let Some(sum) = nearest_to_breaking(sums) else { return Vec::new() };
    let next = if sum.stance.resists() { Stance::Flee } else { Stance::Surrender };
    let heading =
        if sum.after.is_some() { "Then nearest to breaking: " } else { "Nearest to breaking: " };
    let who = TextLine::of(Ink::Key, heading)
        .then(panel.tags.token_at(sum.enemy, sum.stance))
        .and(Ink::Strong, format!(" {}", sum.enemy.name));
    let why = TextLine::of(Ink::Text, format!("{} less to ", sum.margin().unwrap_or(0)))
        .and(next, next.name())
        .and(Ink::Text, format!("; {}", sum.weakness()));
    vec![who.cut(width), why.indented(1).cut(width)]
}
