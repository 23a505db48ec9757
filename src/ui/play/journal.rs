//! The ghost journal: taking readings, weighing suspects, and naming a ghost.

use super::dialogs::Choice;
use super::{Mode, Session};
use crate::ghost::Tether;
use crate::mind::GhostId;
use crate::observe::{CaseFile, View};
use crate::rules::{Evidence, GhostType, Rules, Site};
use crate::text::{capitalised, listed};
use crate::turn::{Command, Refusal};
use crate::ui::app::Gesture;
use crate::ui::draw::{TextLine, fitted};
use crate::ui::keys::{Key, Tool, Verb};
use crate::ui::popup::{Menu, PAGE_TEXT_WIDTH, Page};
use crate::ui::theme::Ink;
use strum::IntoEnumIterator;

pub const CALL: Key = Key::Char('n');

fn key_of(evidence: Evidence) -> char {
    ['e', 'c', 's', 'w', 'p', 'r'][evidence as usize]
}

pub fn agitation(case: &CaseFile, top: u8) -> String {
    match top.saturating_sub(case.agitation) {
        _ if case.angry => "HUNTING".to_owned(),
        1 => format!("agitation {} of {top}. One more reading, and it hunts", case.agitation),
        _ => format!("agitation {} of {top}", case.agitation),
    }
}

/// What there is to do about a ghost, without saying what it is.
pub fn next_step(case: &CaseFile, view: &View) -> String {
    let is_readable = |&evidence: &Evidence| {
        case.sites.contains(&evidence.site()) && !case.readings.contains_key(&evidence)
    };
    let readable: Vec<&str> = Evidence::iter().filter(is_readable).map(Evidence::name).collect();
    let suspects = case.suspects(&view.lore).len();
    match &case.lair {
        _ if case.angry => "Run: it tires, and it cannot leave its building.".to_owned(),
        _ if case.habit.is_some() && !case.readings.is_empty() && case.tethers.len() == 1 => {
            format!("Weigh its habit against the {suspects} left in the journal.")
        }
        _ if !readable.is_empty() => {
            format!("From the journal, you can read {} here.", listed(&readable))
        }
        Some((room, _)) if !case.in_lair() => format!("Try your instruments in {room}, or by a ~."),
        Some(_) => "Try beside a ~, or watch for it to act.".to_owned(),
        None => "Look for its room, and its keepsake (?).".to_owned(),
    }
}

fn columns(cell: impl Fn(Evidence) -> &'static str) -> String {
    let column = |evidence: Evidence| format!("{:^1$} ", cell(evidence), evidence.name().len());
    Evidence::iter().map(column).collect()
}

fn suspect_lines(rules: &Rules, (name, kind): &(String, GhostType)) -> Vec<TextLine> {
    let has = |evidence: Evidence| if kind.evidence.contains(&evidence) { "*" } else { "·" };
    let habit = rules.abilities.get(&kind.ability).map_or("", |ability| ability.sign());
    let mut words = vec![habit];
    words.extend((kind.description != habit).then_some(kind.description.as_str()));
    let start = format!("{}{}", fitted(name, 13), columns(has));
    let room = PAGE_TEXT_WIDTH - start.chars().count().min(60) as u16;
    let lines = words.into_iter().flat_map(|words| TextLine::wrapped(Ink::Text, words, room));
    let lead =
        |row: usize| if row == 0 { start.clone() } else { " ".repeat(start.chars().count()) };
    let indented =
        |(row, line): (usize, TextLine)| TextLine([vec![(Ink::Text, lead(row))], line.0].concat());
    lines.enumerate().map(indented).collect()
}

fn page(rules: &Rules, view: &View, case: Option<&CaseFile>) -> Page {
    let prose = |ink: Ink, words: String| TextLine::wrapped(ink, &words, PAGE_TEXT_WIDTH);
    let heading = TextLine::of(Ink::Dim, format!("{:13}{}habit", "", columns(Evidence::name)));
    let Some(case) = case else {
        let mut lines = vec![TextLine::of(Ink::Key, "You have felt no ghost yet."), heading];
        lines.extend(view.lore.0.iter().flat_map(|kind| suspect_lines(rules, kind)));
        return Page::new("Journal", lines);
    };
    let mut lines = Vec::new();
    for site in Site::iter() {
        let instruments = Evidence::iter().filter(|evidence| evidence.site() == site);
        let line = instruments.fold(TextLine::default(), |line, evidence| {
            line.and(Ink::Key, format!("{} ", key_of(evidence)))
                .and(Ink::Text, format!("{:10}", evidence.name()))
        });
        let room = case.lair.as_ref().filter(|_| site == Site::InItsRoom);
        let here = if case.sites.contains(&site) { " (here)" } else { "" };
        let place = room.map_or_else(|| site.words().to_owned(), |(name, _)| format!("in {name}"));
        lines.push(line.and(Ink::Dim, place).and(Ink::Good, here));
    }
    let reading = |evidence: Evidence| {
        case.readings.get(&evidence).map_or("?", |&found| if found { "yes" } else { "no" })
    };
    let seen = case.habit.and_then(|habit| rules.abilities.get(&habit));
    lines.extend([
        heading,
        TextLine::of(Ink::Ghost, format!("{:13}{}", "readings", columns(reading))),
    ]);
    let suspects = case.suspects(&view.lore);
    lines.extend(suspects.iter().flat_map(|kind| suspect_lines(rules, kind)));
    let seen =
        seen.map_or("no habit yet. Watch it, or stir it with readings.", |ability| &ability.says);
    lines.extend(prose(Ink::Ghost, format!("Seen: {}", crate::text::plain(seen))));
    if suspects.len() < view.lore.0.len() {
        let struck = view.lore.0.iter().filter(|(_, kind)| !case.allows(kind));
        let struck: Vec<&str> = struck.map(|(name, _)| name.as_str()).collect();
        lines.extend(prose(Ink::Dim, format!("Struck out: {}.", struck.join(", "))));
    } else if rules.haunting.withholds {
        lines.extend(prose(
            Ink::Dim,
            "It hides one of its three, so a single no strikes nothing out.".to_owned(),
        ));
    }
    let tethers: Vec<&str> = case.tethers.iter().map(|tether| tether.name()).collect();
    lines.extend(prose(Ink::Text, format!("It may be held by: {}.", tethers.join(", "))));
    if let Some(life) = &case.life {
        lines.extend(prose(Ink::Text, format!("It was {}.", life.story())));
        lines.extend(case.scraps.iter().flat_map(|scrap| prose(Ink::Dim, scrap.sentence(life))));
    }
    let state = if case.at_rest { "at rest".to_owned() } else { agitation(case, view.hunts_at) };
    Page::new(format!("Ghost {}: {state}", case.id.number()), lines)
}

impl Session {
    /// The case that matters most where the player stands.
    pub(super) fn nearest_case(&self) -> Option<usize> {
        let here = self.view.player.pos;
        let urgency = |case: &CaseFile| {
            let distance = case.whereabouts().map_or(i32::MAX, |pos| pos.distance_squared(here));
            (case.at_rest, !case.angry, !case.in_lair(), distance)
        };
        (0..self.view.cases.len()).min_by_key(|&index| urgency(&self.view.cases[index]))
    }

    pub(super) fn open_journal(&mut self, at: Option<usize>) {
        let index = at.or(self.nearest_case()).unwrap_or(0);
        let page = page(&self.game().rules, &self.view, self.view.cases.get(index));
        self.mode = Mode::Journal(index, page);
    }

    pub(super) fn in_journal(
        &mut self,
        index: usize,
        mut page: Page,
        gesture: Gesture,
        verb: Option<Verb>,
    ) {
        let case = self.view.cases.get(index).filter(|case| !case.at_rest && self.bot.is_none());
        let instrument =
            Evidence::iter().find(|&kind| gesture == Gesture::Key(Key::Char(key_of(kind))));
        match (gesture, case, instrument) {
            (Gesture::Key(Key::Tab), ..) => {
                self.open_journal(Some((index + 1) % self.view.cases.len().max(1)))
            }
            (_, Some(case), Some(evidence)) => _ = self.play(&Command::Read(case.id, evidence)),
            (Gesture::Key(Key::Enter), Some(case), _) if !case.in_lair() => {
                self.notice = Some(Refusal::NotInItsRoom.to_string())
            }
            (Gesture::Key(Key::Enter), Some(case), _) => {
                let choose = |_, name: &str| Choice::GhostType(case.id, name.to_owned());
                self.mode =
                    Mode::Menu(self.ask_for_type(case, "Lay it to rest: what is it?", choose));
            }
            (Gesture::Key(CALL), Some(case), _) if case.life.is_none() => {
                self.notice = Some(Refusal::NameUnknown.to_string())
            }
            (Gesture::Key(CALL), Some(case), _) => {
                let choose = |kind, _: &str| Choice::Aim(Tool::Call(case.id, kind));
                self.mode = Mode::Menu(self.ask_for_type(case, "Call it: what is it?", choose));
            }
            _ if verb == Some(Verb::Journal) || page.handle(gesture) => {}
            _ => self.mode = Mode::Journal(index, page),
        }
    }

    /// Lists the suspects in the journal's order, and gives no hint among them.
    fn ask_for_type(
        &self,
        case: &CaseFile,
        title: &str,
        choose: impl Fn(usize, &str) -> Choice,
    ) -> Menu<Choice> {
        let suspects =
            self.view.lore.0.iter().enumerate().filter(|(_, (_, kind))| case.allows(kind));
        let entries = suspects.map(|(index, (name, _))| (capitalised(name), choose(index, name)));
        Menu::new(title, "A wrong answer sets it hunting.").items(entries)
    }

    pub(super) fn ask_what_holds(&mut self, id: GhostId, kind: &str) {
        let entry = |&tether: &Tether| {
            (
                capitalised(tether.name()),
                Choice::Play(Command::NameGhost(id, kind.to_owned(), tether)),
            )
        };
        let cases = self.view.cases.iter().filter(|case| case.id == id);
        let entries = cases.flat_map(|case| case.tethers.iter().map(entry));
        self.mode = Mode::Menu(Menu::new("What holds it?", "").items(entries));
    }
}
