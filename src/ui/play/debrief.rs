//! The debrief: the score, what became of everyone, and the place as it was left.

use super::Session;
use crate::observe::{Fate, Report};
use crate::rules::{GARRISON, Rules, Stance};
use crate::text::spaced;
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::map::{Tags, Truth, side_name};
use crate::ui::panel::Card;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, Paper, TextLine};
use crate::ui::viewport::Viewport;
use crate::ui::widgets::{Columns, Scroll, Side};
use crate::world::{Outcome, Status};
use ratatui::layout::Constraint::*;
use ratatui::layout::{Layout, Margin, Rect};

const WIDE: u16 = 120;
const FATES: [(Status, &str, Ink); 4] = [
    (Status::Captured, "taken alive", Ink::Good),
    (Status::Escaped, "got away", Ink::Stance(Stance::Flee)),
    (Status::Dead, "killed", Ink::Danger),
    (Status::Active, "still there", Ink::Text),
];

pub struct DebriefScreen {
    report: Report,
    truth: Truth,
    tags: Tags,
    scroll: Scroll,
}

impl DebriefScreen {
    pub fn of(session: &Session) -> Self {
        let game = session.game();
        let truth = Truth::of_game(session.game());
        let mut tags = session.shown.tags.clone();
        tags.update(&game.rules, truth.frame.people().filter(|enemy| enemy.is_active()));
        Self {
            report: Report::of(&game.rules, &game.world),
            truth,
            tags,
            scroll: Scroll::default(),
        }
    }

    fn opening(&self, session: &Session) -> Vec<TextLine> {
        let ink = if matches!(session.game().outcome(), Some(Outcome::Cleared | Outcome::Settled)) {
            Ink::Good
        } else {
            Ink::Danger
        };
        let run = session.run.campaign.iter().map(|campaign| campaign.headline());
        let stored =
            session.storage.postscript().into_iter().map(|words| TextLine::of(Ink::Key, words));
        let run = run.map(|words| TextLine::of(Ink::Strong, words));
        let objectives = self.report.objectives.iter().map(|(words, is_met)| {
            TextLine::of(if *is_met { Ink::Good } else { Ink::Danger }, format!("{words} "))
        });
        let objectives = objectives.reduce(TextLine::then);
        run.chain([TextLine::of(ink, &self.report.headline)])
            .chain(objectives)
            .chain(stored)
            .collect()
    }

    /// A pip for each enemy, by fate.
    fn fates(&self, width: u16) -> Vec<TextLine> {
        let people = Vec::from_iter(self.report.people.iter().filter(|person| person.is_enemy));
        let mut bar = TextLine::default();
        let mut words = TextLine::default();
        for (status, name, ink) in FATES {
            let count = people.iter().filter(|person| person.status == status).count();
            if count > 0 {
                let pips =
                    (count * people.len().min(usize::from(width) - 8)).div_ceil(people.len());
                bar = bar.and(ink, "■".repeat(pips) + " ");
                words = words.and(ink, count.to_string()).and(Ink::Text, format!(" {name}   "));
            }
        }
        if people.is_empty() { Vec::new() } else { vec![bar, words] }
    }

    fn score(&self, session: &Session, width: u16) -> Card {
        let report = &self.report;
        let inside = Card::inside(width);
        let earned = report.earnings.iter().map(|&(what, times, each)| {
            let sum = TextLine::of(Ink::Dim, format!("{times} x {each} "))
                .and(Ink::Text, format!("{:>6}", times as i64 * i64::from(each)));
            TextLine::of(Ink::Text, what).against(sum, inside)
        });
        let blocks =
            session.run.campaign.iter().flat_map(|campaign| campaign.debriefs.iter().zip(1..));
        let earlier = blocks.filter(|&(_, number)| Some(number) < session.run.block()).map(
            |(block, number)| {
                TextLine::of(Ink::Dim, format!("block {number}"))
                    .against(TextLine::of(Ink::Dim, block.score.to_string()), inside)
            },
        );
        let total = session.run.campaign.as_ref().map_or(report.score, |campaign| campaign.score());
        Card {
            aside: TextLine::of(Ink::Strong, total.to_string()),
            ..Card::note(Ink::Key, "Score", earned.chain(earlier))
        }
    }

    fn people(&self, rules: &Rules) -> Columns {
        let people = || self.report.people.iter();
        let ink = |status: Status| {
            FATES.iter().find(|fate| fate.0 == status).map_or(Ink::Text, |fate| fate.2)
        };
        let name = |who: &Fate| match who.side.as_str() {
            side if side == GARRISON || !who.is_enemy => TextLine::of(Ink::Strong, &who.name),
            _ => TextLine::of(Ink::Strong, &who.name)
                .and(Ink::Dim, ", ")
                .then(side_name(rules, who.side)),
        };
        Columns::default()
            .airy()
            .with("who", Side::Left, people().map(name))
            .with(
                "kind",
                Side::Left,
                people().map(|who| TextLine::of(Ink::Dim, spaced(who.kind.as_str()))),
            )
            .with(
                "nerve",
                Side::Right,
                people().map(|who| TextLine::of(Ink::Text, who.fortitude.to_string())),
            )
            .with("fate", Side::Left, people().map(|who| TextLine::of(ink(who.status), who.fate)))
            .with("why", Side::Left, people().map(|who| TextLine::of(Ink::Text, &who.story)))
    }
}

impl Screen<Session> for DebriefScreen {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        self.scroll.handle(gesture);
        match gesture {
            Gesture::Key(Key::Enter) => super::journey::move_on(session, context),
            Gesture::Key(Key::Esc | Key::Char('q')) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, _: &Context) {
        let screen = canvas.area();
        let body = Rect { height: screen.height - 1, ..screen };
        canvas.cover(body, Paper::Panel);
        canvas.aim_clicks(screen, crate::ui::canvas::Target::Nothing);
        let body = body.inner(Margin::new(2, u16::from(screen.width >= WIDE)));
        let opening: Vec<TextLine> =
            self.opening(session).iter().flat_map(|line| line.wrap(body.width)).collect();
        let opening = [opening, self.fates(body.width)].concat();
        let [top, rest] = body.layout(
            &Layout::vertical([Length(opening.len() as u16), Fill(1)])
                .spacing(u16::from(screen.height > 30)),
        );
        canvas.lines(top, &opening);
        canvas.cursor = Some(top.as_position());

        let people = self.people(&session.game().rules);
        let table_width = if self.report.people.is_empty() {
            0
        } else {
            people.width().min(rest.width * 3 / 5) + 1
        };
        let [left, right] =
            rest.layout(&Layout::horizontal([Fill(1), Length(table_width)]).spacing(2));
        let mut area = if screen.width >= WIDE { left } else { rest };
        let ghosts = self.report.ghosts.iter().map(|words| TextLine::of(Ink::Ghost, words));
        let cards = [
            if session.game().world.is_arena() {
                Card::default()
            } else {
                self.score(session, area.width)
            },
            Card::note(Ink::Key, "The dead", ghosts).wrapped(area.width),
        ];
        for card in cards.iter().filter(|card| card.aside.width() > 0 || !card.lines.is_empty()) {
            if area.height > 5 {
                let used = card.draw(canvas, Rect { height: area.height - 4, ..area }).height;
                area = Rect { y: area.y + used, height: area.height - used, ..area };
            }
        }
        let below = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        let (map, table) = match () {
            () if self.report.people.is_empty() => (Some(below), None),
            () if screen.width >= WIDE => (Some(below), Some(right)),
            () => (None, Some(below)),
        };
        if let Some(place) = map {
            let game = session.game();
            let mut picture = self.truth.picture(&game.world.map, &game.rules, &self.tags);
            picture.scars = Some(&session.shown.scars);
            picture.events = &[];
            picture.draw(
                canvas,
                Viewport::overview(place, self.truth.tiles.bounds(), game.world.player().pos()),
                |_| {},
            );
        }
        if let Some(place) = table {
            let first = self
                .scroll
                .fit(self.report.people.len(), usize::from(place.height).saturating_sub(1));
            people.within(place.width).draw(canvas, place, first);
            self.scroll.draw_bar(canvas, place);
        }
        let hints: Vec<Hint> = [(Key::Enter, "go on")]
            .into_iter()
            .chain(self.scroll.hints())
            .chain([(Key::Esc, "close")])
            .collect();
        canvas.keys(&hints);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
