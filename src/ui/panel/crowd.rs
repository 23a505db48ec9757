//! A crowd as one table: a named row for each line of the sum, and a column for each person.

use super::content::{Panel, prospect, signed};
use super::sums::{RowKey, Sum, by_importance, nearest_to_breaking};
use crate::game::Prospect;
use crate::mind::PersonId;
use crate::rules::{LONGEST_LABEL, Stance};
use crate::text::counted;
use crate::ui::map::{side_name, stance_mark};
use crate::ui::style::{Ink, TextLine};
use crate::world::Status;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A column this wide has room for most names.
const WIDEST_COLUMN: u16 = 7;

pub struct CrowdTable {
    pub lines: Vec<TextLine>,
    /// How many of those are rows of the table. The rest says who was left out.
    pub rows: u16,
    /// Whose each column is, where it starts and how wide it is.
    pub columns: Vec<(PersonId, u16, u16)>,
}

struct Row {
    label: TextLine,
    cells: Vec<TextLine>,
}

impl Row {
    fn new(ink: Ink, label: &str, cells: impl Iterator<Item = TextLine>) -> Self {
        Self { label: TextLine::of(ink, label).cut(LONGEST_LABEL as u16), cells: cells.collect() }
    }

    fn unless_blank(self) -> Option<Self> {
        self.cells.iter().any(|cell| cell.width() > 0).then_some(self)
    }
}

impl CrowdTable {
    /// It keeps within `wanted` lines if that hides nothing that decides a stance, and else within `most`.
    pub fn of(panel: &Panel, everyone: &[Sum], width: u16, wanted: usize, most: usize) -> Self {
        let ranked = by_importance(panel, everyone);
        let heading = usize::from(panel.shows_sides());
        let wanted = wanted.saturating_sub(heading);
        let most = most.saturating_sub(heading);
        let mut count = ranked.len().min(usize::from(width) / 3);
        loop {
            let is_kept =
                |sum: &&Sum| ranked[..count].iter().any(|kept| kept.enemy.id == sum.enemy.id);
            let shown: Vec<&Sum> = everyone.iter().filter(is_kept).collect();
            let note = usize::from(count < everyone.len());
            let rows = rows(
                panel,
                everyone,
                &shown,
                wanted.saturating_sub(note),
                most.saturating_sub(note),
            );
            let labels = rows.iter().map(|row| row.label.width()).max().unwrap_or(0);
            let needed = |column: usize| rows.iter().map(|row| row.cells[column].width() + 1).max();
            let widths: Vec<u16> =
                (0..count).map(|column| needed(column).unwrap_or(0).max(3)).collect();
            if labels + widths.iter().sum::<u16>() <= width || count <= 1 {
                let mut table = Self::laid_out(panel, &shown, rows, widths, width, wanted);
                table.lines.extend(left_out(panel, &ranked[count..], width));
                return table;
            }
            count -= 1;
        }
    }

    pub fn rows_without_extras(panel: &Panel, everyone: &[Sum]) -> usize {
        let lines: BTreeSet<&RowKey> = everyone.iter().flat_map(|sum| sum.lines.keys()).collect();
        let tags_and_starts = 2;
        usize::from(panel.shows_sides())
            + tags_and_starts
            + lines.len()
            + results(panel, &Vec::from_iter(everyone)).len()
    }

    fn laid_out(
        panel: &Panel,
        shown: &[&Sum],
        mut rows: Vec<Row>,
        mut widths: Vec<u16>,
        width: u16,
        wanted: usize,
    ) -> Self {
        // As wide as the longest label there can be, so that columns hold still from turn to turn.
        let labels = width.saturating_sub(widths.iter().sum()).min(LONGEST_LABEL as u16);
        if panel.shows_sides() {
            make_room_for_sides(panel, shown, &mut widths, width - labels);
        }
        let fits =
            |share: u16| widths.iter().map(|&own| own.max(share)).sum::<u16>() <= width - labels;
        let share = (0..=WIDEST_COLUMN).rfind(|&share| fits(share)).unwrap_or(0);
        for own in &mut widths {
            *own = share.max(*own);
        }
        if share >= WIDEST_COLUMN - 1 && rows.len() < wanted {
            let name = |sum: &&Sum| TextLine::of(Ink::Dim, &sum.enemy.name).cut(share - 1);
            rows.insert(1, Row::new(Ink::Dim, "", shown.iter().map(name)));
        }
        let mut lines = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            let mut line = row.label.fitted(labels);
            for ((cell, &width), sum) in row.cells.into_iter().zip(&widths).zip(shown) {
                let is_pointed_at = index == 0 && panel.selected == Some(sum.enemy.id);
                let cell = TextLine::of(Ink::Key, if is_pointed_at { "›" } else { "" }).then(cell);
                let padding = width.saturating_sub(cell.width());
                line = line.then(cell.indented(padding));
            }
            lines.push(line);
        }
        let mut columns = Vec::new();
        let mut start = labels;
        for (sum, width) in shown.iter().zip(widths) {
            columns.push((sum.enemy.id, start, width));
            start += width;
        }
        if panel.shows_sides() {
            lines.insert(0, side_heading(panel, shown, &columns).indented(labels));
        }
        Self { rows: lines.len() as u16, lines, columns }
    }
}

/// Widens the first column of any side whose name would be cut, as far as `room` allows.
fn make_room_for_sides(panel: &Panel, shown: &[&Sum], widths: &mut [u16], room: u16) {
    let mut first = 0;
    for side in shown.chunk_by(|one, other| one.enemy.side == other.enemy.side) {
        let wanted = side_name(panel.rules, side[0].enemy.side).width() + 1;
        let lacking = wanted.saturating_sub(widths[first..first + side.len()].iter().sum());
        widths[first] += lacking.min(room.saturating_sub(widths.iter().sum()));
        first += side.len();
    }
}

/// Each side's name, ruled over its columns.
fn side_heading(panel: &Panel, shown: &[&Sum], columns: &[(PersonId, u16, u16)]) -> TextLine {
    let people: Vec<_> =
        shown.iter().zip(columns).map(|(sum, column)| (sum.enemy.side, column.2)).collect();
    let mut line = TextLine::default();
    for side in people.chunk_by(|one, other| one.0 == other.0) {
        let width = side.iter().map(|&(_, width)| width).sum::<u16>() - 1;
        let name = side_name(panel.rules, side[0].0).cut(width);
        let rule = "─".repeat(usize::from(width - name.width()));
        line = line.and(Ink::Text, " ").then(name).and(Ink::Faint, rule);
    }
    line
}

fn rows(panel: &Panel, everyone: &[Sum], shown: &[&Sum], wanted: usize, most: usize) -> Vec<Row> {
    let tokens = shown.iter().map(|sum| panel.tags.token(sum.enemy));
    let starts =
        shown.iter().map(|sum| TextLine::of(Ink::Text, sum.enemy.morale.start.to_string()));
    let mut rows = vec![Row::new(Ink::Dim, "", tokens), Row::new(Ink::Text, "start", starts)];
    let results = results(panel, shown);
    let fixed = rows.len() + results.len();
    let (kept, folded) =
        lines_to_keep(shown, wanted.saturating_sub(fixed), most.saturating_sub(fixed));
    rows.extend(kept.iter().map(|key| line_row(shown, key)));
    if !folded.is_empty() {
        let together = |sum: &&Sum| {
            let values = folded.iter().filter_map(|&key| sum.lines.get(key));
            signed(values.fold(0, |total: i32, values| total.saturating_add(values[1])))
        };
        rows.push(Row::new(
            Ink::Dim,
            &counted(folded.len(), "other line"),
            shown.iter().map(together),
        ));
    }
    rows.extend(results);
    let spare = wanted.saturating_sub(rows.len());
    rows.extend(extras(panel, everyone, shown).into_iter().take(spare));
    rows
}

/// The lines that get a row each, in order, and those that must share one.
fn lines_to_keep<'a>(
    shown: &[&'a Sum],
    wanted: usize,
    most: usize,
) -> (Vec<&'a RowKey>, Vec<&'a RowKey>) {
    let all: BTreeSet<&RowKey> = shown.iter().flat_map(|sum| sum.lines.keys()).collect();
    let mut kept: Vec<&RowKey> = all.into_iter().collect();
    let decides = |key: &RowKey| shown.iter().any(|sum| sum.is_decided_by(key));
    let deciding = kept.iter().filter(|key| decides(key)).count();
    let room = wanted.max(deciding + 1).min(most).max(1);
    if kept.len() <= room {
        return (kept, Vec::new());
    }
    kept.sort_by_cached_key(|&key| {
        let values = || shown.iter().filter_map(|sum| sum.lines.get(key));
        let size: u64 = values().map(|values| u64::from(values[1].unsigned_abs())).sum();
        Reverse((decides(key), values().any(|[now, then]| now != then), size))
    });
    let folded = kept.split_off(room - 1);
    kept.sort();
    (kept, folded)
}

/// A value that the action would change is picked out, and its row has an arrow.
fn line_row(shown: &[&Sum], key: &RowKey) -> Row {
    let values = || shown.iter().map(|sum| sum.lines.get(key).copied().unwrap_or_default());
    let cell = |[now, then]: [i32; 2]| match then {
        _ if then == now => signed(now),
        0 => TextLine::of(Ink::Key, "0"),
        _ => TextLine::of(Ink::Key, format!("{then:+}")),
    };
    match values().any(|[now, then]| now != then) {
        true if key.1.chars().count() < LONGEST_LABEL => {
            Row::new(Ink::Key, &format!("→{}", key.1), values().map(cell))
        }
        true => Row::new(Ink::Key, &key.1, values().map(cell)),
        false => Row::new(Ink::Text, &key.1, values().map(cell)),
    }
}

/// The rows under the lines that are never left out.
fn results(panel: &Panel, shown: &[&Sum]) -> Vec<Row> {
    let totals = shown.iter().map(|sum| TextLine::of(sum.stance, sum.total.to_string()));
    let is_aiming = panel.forecast.is_some();
    let mut rows =
        vec![Row::new(Ink::Strong, if is_aiming { "total then" } else { "total" }, totals)];
    if is_aiming {
        let changes = shown.iter().map(|sum| change(sum, sum.after));
        rows.extend(Row::new(Ink::Key, "so becomes", changes).unless_blank());
    }
    let attack = |sum: &&Sum| {
        let turns = match sum.after {
            Some(after) => after.shot.map(|_| 1),
            None => panel.attacks_in(sum.enemy),
        };
        turns.map(|turns| TextLine::of(Ink::Danger, turns.to_string())).unwrap_or_default()
    };
    rows.extend(Row::new(Ink::Danger, "attacks in", shown.iter().map(attack)).unless_blank());
    rows
}

/// The mark of what someone would become, if that is not what they are.
fn change(sum: &Sum, after: Option<&Prospect>) -> TextLine {
    let Some(after) = after else { return TextLine::default() };
    match after.status {
        Status::Dead => TextLine::of(Ink::Danger, "†"),
        Status::Captured | Status::Escaped => TextLine::of(Ink::Good, "c"),
        Status::Active if after.stance == sum.enemy.morale.stance => TextLine::default(),
        Status::Active => {
            TextLine::of(after.stance, stance_mark(after.stance, after.alert).to_string())
        }
    }
}

/// Rows for whatever room is left, the most useful first.
fn extras(panel: &Panel, everyone: &[Sum], shown: &[&Sum]) -> Vec<Row> {
    let total_in = |sum: &Sum, other: Option<&Prospect>| {
        // A prisoner's total matters only if it is about to rise.
        let matters = |other: &&Prospect| sum.stance.max(other.stance) > Stance::Surrender;
        let other = other.filter(matters).filter(|other| other.breakdown.total() != sum.total);
        other
            .map(|other| TextLine::of(other.stance, other.breakdown.total().to_string()))
            .unwrap_or_default()
    };
    let mut rows = Vec::new();
    if let Some(forecast) = panel.forecast {
        let now = |sum: &&Sum| TextLine::of(Ink::Dim, sum.enemy.morale.total.to_string());
        rows.push(Row::new(Ink::Dim, "total now", shown.iter().map(now)));
        if let (Some(failure), None) = (&forecast.failure, forecast.short_by) {
            let missed = |sum: &&Sum| total_in(sum, prospect(failure, sum.enemy.id));
            rows.push(Row::new(Ink::Dim, "on a miss", shown.iter().map(missed)));
        }
    } else {
        let notice = |sum: &&Sum| {
            sum.enemy
                .notices_in
                .map(|turns| TextLine::of(Ink::Key, turns.to_string()))
                .unwrap_or_default()
        };
        rows.push(Row::new(Ink::Dim, "notices you in", shown.iter().map(notice)));
        let waited = |sum: &&Sum| total_in(sum, panel.waiting(sum.enemy));
        rows.push(Row::new(Ink::Dim, "if you wait", shown.iter().map(waited)));
    }
    let nearest = nearest_to_breaking(everyone).map(|sum| sum.enemy.id);
    let margin = |sum: &&Sum| match sum.margin() {
        Some(points) if sum.stance > Stance::Flee => TextLine::of(
            if nearest == Some(sum.enemy.id) { Ink::Key } else { Ink::Dim },
            points.to_string(),
        ),
        _ => TextLine::default(),
    };
    rows.push(Row::new(Ink::Dim, "less to flee", shown.iter().map(margin)));
    rows.into_iter().filter_map(Row::unless_blank).collect()
}

fn left_out(panel: &Panel, rest: &[&Sum], width: u16) -> Option<TextLine> {
    let mut line = TextLine::of(Ink::Key, format!("{} more (Tab):", rest.len()));
    for sum in rest.iter().take(usize::from(width) / 3) {
        line = line.and(Ink::Text, " ").then(panel.tags.token(sum.enemy));
    }
    (!rest.is_empty()).then(|| line.cut(width))
}
