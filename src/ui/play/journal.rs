//! The ghost journal: evidence, suspects, and naming a ghost.

use super::dialogs::Choice;
use super::{Mode, Session};
use crate::ghost::{Lore, Tether};
use crate::mind::GhostId;
use crate::observe::CaseFile;
use crate::rules::Evidence;
use crate::turn::{Command, Refusal};
use crate::ui::app::Gesture;
use crate::ui::draw::{TextLine, fitted};
use crate::ui::keys::{Key, Verb};
use crate::ui::popup::{Menu, PAGE_TEXT_WIDTH, Page};
use crate::ui::theme::Ink;
use strum::IntoEnumIterator;

/// The one thing to do next about a ghost.
pub fn next_step(case: &CaseFile, lore: &Lore) -> String {
    let untested = |evidence: Evidence| case.readings[evidence as usize].is_none();
    match (case.verdict(lore), case.tether, &case.lair) {
        _ if case.at_rest => "It is at rest.".to_owned(),
        _ if case.angry => "It is angry: keep away for now.".to_owned(),
        (Some(_), Some(_), _) if case.in_lair => "Name it here, from the journal.".to_owned(),
        (Some(_), Some(_), Some((room, _))) => format!("Go to {room} and name it."),
        (_, None, _) => "Its keepsake, a ? on the map, tells what holds it.".to_owned(),
        (Some(_), _, None) => "Find its favourite room.".to_owned(),
        (None, _, Some((room, _))) if untested(Evidence::Cold) => {
            format!("Take a reading in {room}.")
        }
        (None, ..) if untested(Evidence::Sls) => "Stay near it (~), or set the camera.".to_owned(),
        (None, ..) => "Stay near it (~) for evidence.".to_owned(),
    }
}

fn page(cases: &[CaseFile], index: usize, lore: &Lore) -> Page {
    let prose = |ink: Ink, words: String| TextLine::wrapped(ink, &words, PAGE_TEXT_WIDTH);
    let case = cases.get(index);
    let mut lines = Vec::new();
    if let Some(case) = case {
        let unknown = || "not known".to_owned();
        lines.extend(prose(
            Ink::Text,
            format!(
                "Who:            {}",
                case.life.as_ref().map_or_else(unknown, |life| life.story())
            ),
        ));
        lines.extend(prose(
            Ink::Text,
            format!(
                "Held by:        {}",
                case.tether.map_or_else(unknown, |tether| tether.name().to_owned())
            ),
        ));
        lines.extend(prose(
            Ink::Text,
            format!(
                "Favourite room: {}",
                case.lair.as_ref().map_or_else(unknown, |lair| lair.0.clone())
            ),
        ));
        lines.push(TextLine::default());
    }
    let columns = |cell: &dyn Fn(Evidence) -> &'static str| -> String {
        Evidence::iter()
            .map(|evidence| format!("{:^1$} ", cell(evidence), evidence.name().len()))
            .collect()
    };
    lines.push(TextLine::of(Ink::Dim, format!("{:14}{}", "", columns(&Evidence::name))));
    if let Some(case) = case {
        let reading = |evidence: Evidence| {
            case.readings[evidence as usize].map_or("?", |found| if found { "yes" } else { "no" })
        };
        lines.push(TextLine::of(Ink::Ghost, format!("{:<14}{}", "  readings", columns(&reading))));
    }
    for (name, kind) in &lore.0 {
        let (ink, mark) = match case.map(|case| case.allows(&kind.evidence)) {
            Some(false) => (Ink::Dim, "x"),
            Some(true) => (Ink::Strong, ">"),
            None => (Ink::Text, " "),
        };
        let has = |evidence: Evidence| if kind.evidence.contains(&evidence) { "*" } else { "·" };
        lines.push(TextLine::of(
            ink,
            format!("{mark} {}{}{}", fitted(name, 12), columns(&has), kind.description),
        ));
    }
    lines.push(TextLine::default());
    let advice =
        case.map_or_else(|| "You have felt no ghost yet.".to_owned(), |case| next_step(case, lore));
    lines.extend(prose(Ink::Key, advice));
    Page::new(
        case.map_or_else(
            || "Journal".to_owned(),
            |case| format!("Journal: ghost {}", case.id.number()),
        ),
        lines,
    )
}

impl Session {
    /// The case that matters most where the player stands.
    pub(super) fn nearest_case(&self) -> Option<usize> {
        let here = self.view.player.pos;
        let urgency = |case: &CaseFile| {
            let place = case.last_sign.or(case.lair.as_ref().map(|lair| lair.1));
            (case.at_rest, !case.in_lair, place.map_or(i32::MAX, |pos| pos.distance_squared(here)))
        };
        (0..self.view.cases.len()).min_by_key(|&index| urgency(&self.view.cases[index]))
    }

    pub(super) fn open_journal(&mut self, at: Option<usize>) {
        let index = at.or(self.nearest_case()).unwrap_or(0);
        self.mode = Mode::Journal(index, page(&self.view.cases, index, &self.view.lore));
    }

    pub(super) fn in_journal(
        &mut self,
        index: usize,
        mut page: Page,
        gesture: Gesture,
        verb: Option<Verb>,
    ) {
        match (
            gesture,
            self.view.cases.get(index).filter(|case| !case.at_rest && self.bot.is_none()),
        ) {
            (Gesture::Key(Key::Tab), _) => {
                self.open_journal(Some((index + 1) % self.view.cases.len().max(1)))
            }
            (Gesture::Key(Key::Enter), Some(case)) if !case.in_lair => {
                self.notice = Some(Refusal::NotInItsRoom.to_string())
            }
            (Gesture::Key(Key::Enter), Some(case)) => {
                let mut kinds: Vec<_> = self
                    .view
                    .lore
                    .0
                    .iter()
                    .map(|(name, kind)| (!case.allows(&kind.evidence), name))
                    .collect();
                kinds.sort();
                let entry = |(struck, name): (bool, &String)| {
                    (
                        format!("{name}{}", if struck { " (ruled out)" } else { "" }),
                        Choice::GhostType(case.id, name.clone()),
                    )
                };
                self.mode = Mode::Menu(
                    Menu::new("What is it?", "A wrong answer angers it.")
                        .items(kinds.into_iter().map(entry)),
                );
            }
            _ if verb == Some(Verb::Journal) || page.handle(gesture) => {}
            _ => self.mode = Mode::Journal(index, page),
        }
    }

    pub(super) fn ask_what_holds(&mut self, id: GhostId, kind: &str) {
        let known = self.view.cases.iter().find(|case| case.id == id).and_then(|case| case.tether);
        let entry = |tether: Tether| {
            let note = if known == Some(tether) { " (as you have learned)" } else { "" };
            (
                format!("{}{note}", tether.name()),
                Choice::Play(Command::NameGhost(id, kind.to_owned(), tether)),
            )
        };
        let mut menu = Menu::new("What holds it?", "").items(Tether::ALL.map(entry));
        menu.cursor = Tether::ALL.iter().position(|&tether| Some(tether) == known).unwrap_or(0);
        self.mode = Mode::Menu(menu);
    }
}
