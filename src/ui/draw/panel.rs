//! The morale panel: a row with the whole sum for everyone in view, and one spelled out.

use super::{Canvas, Target, TextLine, fitted};
use crate::game::{Forecast, Prospect};
use crate::mind::EnemyId;
use crate::observe::{EnemyFrame, Morale};
use crate::rules::{Bands, Factor, Rules, Stance};
use crate::text::{capitalised, spaced};
use crate::ui::theme::Ink;
use crate::world::Status;
use ratatui::layout::Rect;

pub const NARROW: u16 = 37;
pub const WIDE: u16 = 62;
/// Rows kept for the detail, however many enemies there are.
const LEAST_DETAIL: u16 = 10;

pub struct Panel<'a> {
    pub enemies: Vec<&'a EnemyFrame>,
    pub selected: Option<EnemyId>,
    pub rules: &'a Rules,
    /// What the next assessment gives if the player waits.
    pub waiting: &'a [Prospect],
    pub forecast: Option<&'a Forecast>,
    /// The forecast of taking the selected enemy down, if it is in reach.
    pub takedown: Option<&'a Forecast>,
    /// Shown underneath, as far as there is room.
    pub footer: Vec<TextLine>,
}

pub fn short(stance: Stance) -> &'static str {
    ["SUR", "FLE", "POS", "FGT"][stance as usize]
}

fn signed(value: i32) -> (Ink, String) {
    match value {
        0 => (Ink::Dim, ".".to_owned()),
        1.. => (Ink::Text, format!("{value:+}")),
        _ => (Ink::Flee, value.to_string()),
    }
}

pub fn rule(width: u16) -> TextLine {
    TextLine::of(Ink::Dim, "─".repeat(width.into()))
}

fn prospect(prospects: &[Prospect], id: EnemyId) -> Option<&Prospect> {
    prospects.binary_search_by_key(&id, |prospect| prospect.id).ok().map(|index| &prospects[index])
}

impl Panel<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.divider(area);
        let wide = area.width >= WIDE;
        let chosen = self.enemies.iter().position(|enemy| Some(enemy.id) == self.selected);
        let most = usize::from(area.height - LEAST_DETAIL - 2);
        let first = chosen.map_or(0, |index| (index + 1).saturating_sub(most));
        let mut lines = vec![self.heading(wide)];
        for enemy in self.enemies.iter().skip(first).take(most) {
            canvas.on_click(
                Rect { y: area.y + lines.len() as u16, height: 1, ..area },
                Target::Enemy(enemy.id),
            );
            lines.push(self.row(enemy, wide));
        }
        if self.enemies.len() > most {
            let more = format!("─ +{} more (Tab) ", self.enemies.len() - most);
            lines.push(TextLine::of(Ink::Key, more).and(Ink::Dim, "─".repeat(area.width.into())));
        } else if !self.enemies.is_empty() {
            lines.push(rule(area.width));
        }
        if let Some(index) = chosen {
            let room = usize::from(area.height) - lines.len();
            lines.extend(self.detail(self.enemies[index], area.width, room));
        }
        let room = usize::from(area.height).saturating_sub(lines.len());
        if !self.footer.is_empty() && room > 1 {
            lines.push(rule(area.width));
            lines.extend(self.footer.iter().cloned());
        }
        canvas.lines(area, &lines);
    }

    fn heading(&self, wide: bool) -> TextLine {
        TextLine::of(
            Ink::Dim,
            match self.forecast.map(|forecast| forecast.odds.filter(|odds| (1..100).contains(odds)))
            {
                _ if self.enemies.is_empty() => " Nobody in sight.".to_owned(),
                Some(Some(odds)) => {
                    format!("      wait > {:<13}miss {}%", format!("hit {odds}%"), 100 - odds)
                }
                Some(None) => "      wait > do it".to_owned(),
                None if wide => "           start ally cover wound ammo lead rest  =".to_owned(),
                None => "        st al cv wd am ld ++   =".to_owned(),
            },
        )
    }

    fn row(&self, enemy: &EnemyFrame, wide: bool) -> TextLine {
        let is_selected = Some(enemy.id) == self.selected;
        let name = fitted(&enemy.name, if wide && self.forecast.is_none() { 10 } else { 6 });
        let line = TextLine::of(Ink::Key, if is_selected { ">" } else { " " })
            .and(if is_selected { Ink::Strong } else { Ink::Text }, name);
        match self.forecast {
            Some(forecast) => self.forecast_row(line, enemy, forecast),
            None => self.sum_row(line, enemy, wide),
        }
    }

    fn sum_row(&self, mut line: TextLine, enemy: &EnemyFrame, wide: bool) -> TextLine {
        let (morale, next) =
            (&enemy.morale, prospect(self.waiting, enemy.id).map(|next| &next.breakdown));
        line = line.and(
            Ink::Text,
            if wide { format!("{:>5} ", morale.start) } else { format!("{:>3} ", morale.start) },
        );
        let core = Factor::CORE
            .map(|factor| (morale.value_of(factor), next.map(|next| next.value_of(factor))));
        let rest = |total: i32, core: i32| total.saturating_sub(morale.start).saturating_sub(core);
        let rest_now =
            rest(morale.total, core.iter().fold(0, |sum, cell| sum.saturating_add(cell.0)));
        let rest_next =
            next.map(|next| rest(next.total(), core.iter().filter_map(|cell| cell.1).sum()));
        let widths = if wide { [4, 5, 5, 4, 4, 4] } else { [2; 6] };
        for ((value, next), width) in core.into_iter().chain([(rest_now, rest_next)]).zip(widths) {
            let (ink, number) = signed(value);
            let mark = if next.is_some_and(|next| next != value) { "*" } else { " " };
            let overflows = number.len() > width;
            line = line
                .and(ink, format!("{number:>width$}"))
                .and(Ink::Key, if overflows { "" } else { mark });
        }
        let word = if wide { morale.stance.name() } else { short(morale.stance) };
        let (word, flag) = match () {
            () if enemy.asleep => (word.to_lowercase(), "z"),
            () if !enemy.alert => match enemy.notices_in {
                Some(turns) => (format!("{}{}", word.to_lowercase(), turns.min(9)), ""),
                None => (word.to_lowercase(), "?"),
            },
            () if enemy.aim.is_some() || enemy.warned.is_some() || enemy.winding_up => {
                (word.to_uppercase(), "!")
            }
            () => (word.to_uppercase(), if morale.note.is_some() { "^" } else { "" }),
        };
        let total =
            if wide { format!("{:>2} ", morale.total) } else { format!("{:>3} ", morale.total) };
        line.and(Ink::Strong, total).and(morale.stance, word + flag)
    }

    fn forecast_row(&self, line: TextLine, enemy: &EnemyFrame, forecast: &Forecast) -> TextLine {
        let (Some(waiting), Some(success)) =
            (prospect(self.waiting, enemy.id), prospect(&forecast.success, enemy.id))
        else {
            return line;
        };
        let outcome = |after: &Prospect| match after.status {
            Status::Dead => (Ink::Danger, "KILLED".to_owned()),
            Status::Captured | Status::Escaped => (Ink::Good, "TAKEN".to_owned()),
            Status::Active if after.stance != waiting.stance => (
                after.stance.into(),
                format!("{} {}", after.breakdown.total(), after.stance.verb().to_uppercase()),
            ),
            Status::Active => {
                (Ink::Dim, format!("{} {}", after.breakdown.total(), after.stance.verb()))
            }
        };
        let (ink, words) = outcome(success);
        let line = line
            .and(Ink::Text, format!("{:>3} > ", waiting.breakdown.total()))
            .and(ink, format!("{words:<13}"));
        let failure = forecast
            .failure
            .as_ref()
            .filter(|_| forecast.short_by.is_none())
            .and_then(|failure| prospect(failure, enemy.id))
            .map(outcome);
        failure.into_iter().fold(line, |line, (ink, words)| line.and(ink, words))
    }

    /// The extras go first when there is not room for everything.
    fn detail(&self, enemy: &EnemyFrame, width: u16, room: usize) -> Vec<TextLine> {
        let next = prospect(self.waiting, enemy.id).map(|next| &next.breakdown);
        let mut lines = vec![title(enemy, width)];
        lines.extend(sum_lines(&enemy.morale, width, |factor, value| {
            next.is_some_and(|next| next.value_of(factor) != value)
        }));
        let doing = match (enemy.aim, enemy.action) {
            (Some(odds), _) => {
                let when = enemy.aim_left.map_or("next turn".to_owned(), |turns| {
                    format!("in {} turns", u16::from(turns) + 1)
                });
                Some(TextLine::of(Ink::Danger, format!(" aiming at you: {odds}% {when}")))
            }
            (_, action) => action
                .filter(|_| !enemy.asleep)
                .map(|action| TextLine::of(Ink::Text, format!(" {}", enemy.doing(action)))),
        };
        let note =
            enemy.morale.note.as_ref().map(|note| TextLine::of(Ink::Key, format!(" {note}")));
        let takedown = self.takedown.map(|forecast| match forecast.short_by {
            None => TextLine::of(Ink::Good, " walk in to take down"),
            Some(points) => {
                TextLine::of(Ink::Text, format!(" too steady to take down, by {points}"))
            }
        });
        let changing = next.filter(|next| next.total() != enemy.morale.total);
        let changing = changing.map(|next| {
            TextLine::of(Ink::Key, format!(" * {} next turn, if you wait", next.total()))
        });
        let mut extras = [
            (5, Some(gauge(enemy.morale.total, &self.rules.bands))),
            (3, margin(&enemy.morale, &self.rules.bands)),
            (0, note),
            (1, doing),
            (2, takedown),
            (4, changing),
        ];
        for dropped in (0..=5).rev() {
            if lines.len() + extras.iter().filter(|(_, line)| line.is_some()).count() > room {
                extras
                    .iter_mut()
                    .filter(|(rank, _)| *rank == dropped)
                    .for_each(|(_, line)| *line = None);
            }
        }
        lines.extend(extras.into_iter().filter_map(|(_, line)| line));
        let overheard = enemy.overheard.iter().flat_map(|note| {
            let rows = textwrap::wrap(&format!("Overheard: {note}"), usize::from(width) - 2)
                .into_iter()
                .map(|row| format!(" {row}"))
                .collect::<Vec<_>>();
            rows.into_iter().map(|row| TextLine::of(Ink::Speech, row))
        });
        for more in [about(self.rules, enemy, width), overheard.collect()] {
            if lines.len() + more.len() <= room {
                lines.splice(1..1, more);
            }
        }
        lines
    }
}

pub fn title(enemy: &EnemyFrame, width: u16) -> TextLine {
    let role = if enemy.kind() == "soldier" {
        String::new()
    } else {
        format!(", {}", spaced(enemy.kind()))
    };
    let state = match enemy.status {
        Status::Active => enemy.morale.stance.name(),
        Status::Captured => "captured",
        Status::Dead => "dead",
        Status::Escaped => "escaped",
    };
    let about = format!(" {}{role}, {}", enemy.name, crate::text::counted(enemy.rounds, "round"));
    let about = fitted(&about, usize::from(width).saturating_sub(state.len() + 2));
    TextLine::of(Ink::Strong, about).and(enemy.morale.stance, format!(" {}", state.to_uppercase()))
}

/// What the rules say of its kind and trait.
pub fn about(rules: &Rules, enemy: &EnemyFrame, width: u16) -> Vec<TextLine> {
    let kind = rules.kinds.get(&enemy.kind_name()).map(|kind| kind.about.clone());
    let quirk = enemy.quirk.map(|name| {
        let about = rules.traits.get(&name).map_or("", |quirk| quirk.about.as_str());
        format!("{}. {about}", capitalised(&spaced(name.as_str())))
    });
    let sentences: Vec<String> =
        kind.into_iter().chain(quirk).filter(|words| !words.is_empty()).collect();
    let rows = sentences.iter().flat_map(|words| textwrap::wrap(words, usize::from(width) - 2));
    rows.map(|row| TextLine::of(Ink::Dim, format!(" {row}"))).collect()
}

/// The start, each line with its reason, and the total.
pub fn sum_lines(
    morale: &Morale,
    width: u16,
    will_change: impl Fn(Factor, i32) -> bool,
) -> Vec<TextLine> {
    let label = |ink: Ink, words: &str| {
        TextLine::of(ink, fitted(&format!("  {words}"), usize::from(width) - 5))
    };
    let lines = morale.lines.iter().map(|line| {
        let (ink, number) = signed(line.value);
        label(Ink::Text, &line.why)
            .and(ink, format!("{number:>4}"))
            .and(Ink::Key, if will_change(line.id(), line.value) { "*" } else { "" })
    });
    let start =
        label(Ink::Text, "starting fortitude").and(Ink::Text, format!("{:>4}", morale.start));
    let total = label(Ink::Strong, "total").and(morale.stance, format!("{:>4}", morale.total));
    [start].into_iter().chain(lines).chain([total]).collect()
}

fn margin(morale: &Morale, bands: &Bands) -> Option<TextLine> {
    let floor = bands.floor(morale.stance).filter(|&floor| morale.total >= floor)?;
    let below = bands.stance(floor - 1);
    Some(
        TextLine::of(Ink::Text, format!(" {} less to ", morale.total.saturating_sub(floor - 1)))
            .and(below, below.name()),
    )
}

/// The bands from 0 to 24, with the total marked.
fn gauge(total: i32, bands: &Bands) -> TextLine {
    let mark = total.clamp(0, 24);
    let cell = |point: i32| {
        let stance = bands.stance(point);
        let glyph = if point == mark {
            "█"
        } else if bands.floor(stance) == Some(point) {
            "│"
        } else {
            "─"
        };
        (stance.into(), glyph.to_owned())
    };
    let mut line = TextLine::of(Ink::Dim, "  0 ");
    line.0.extend((0..=24).map(cell));
    line.and(Ink::Dim, " 24")
}
