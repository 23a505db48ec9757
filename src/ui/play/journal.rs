//! The ghost journal: taking readings, weighing suspects, and naming a ghost.

use super::aim::Aim;
use super::cases::{agitation, is_worth_reading};
use super::dialogs::playing;
use super::{Session, dossiers};
use crate::ghost::Tether;
use crate::observe::{CaseFile, Danger, View};
use crate::rules::{Evidence, GhostType, Rules, Site};
use crate::text::{capitalised, with_article};
use crate::turn::{Command, Refusal};
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key, Tool};
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::{Columns, Menu, Scroll, Side};
use ratatui::layout::Constraint::*;
use ratatui::layout::Layout;
use strum::IntoEnumIterator;

const CALL: Key = Key::Char('n');
const THE_LIVING: Key = Key::Char('l');
const WIDEST: u16 = 96;
/// Rows kept for the table, however much else there is to say.
const LEAST_TABLE: usize = 7;

fn key_of(evidence: Evidence) -> char {
    ['e', 'c', 's', 'w', 'p', 'r'][evidence as usize]
}

pub struct Journal {
    /// Which of the view's cases it is open at.
    page: usize,
    scroll: Scroll,
}

impl Journal {
    pub fn at(page: usize) -> Self {
        Self { page, scroll: Scroll::default() }
    }
}

impl Screen<Session> for Journal {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        let case = session
            .shown
            .view
            .cases
            .get(self.page)
            .filter(|case| !case.at_rest && session.run.bot.is_none());
        let instrument =
            Evidence::iter().find(|&kind| gesture == Gesture::Key(Key::Char(key_of(kind))));
        match (gesture, case.cloned(), instrument) {
            (Gesture::Key(Key::Tab), ..) => {
                *self = Self::at((self.page + 1) % session.shown.view.cases.len().max(1))
            }
            (Gesture::Key(THE_LIVING), ..) => return Next::open(dossiers::page(session)),
            (_, Some(case), Some(evidence)) => return read(session, &case, evidence),
            (Gesture::Key(Key::Enter | CALL), Some(case), _) if case.angry => {
                session.shown.say(Refusal::GhostIsAngry)
            }
            (Gesture::Key(Key::Enter), Some(case), _) if !case.in_lair() => {
                session.shown.say(Refusal::NotInItsRoom)
            }
            (Gesture::Key(Key::Enter), Some(case), _) => {
                return Next::swap(ask_to_lay(&session.shown.view, case));
            }
            (Gesture::Key(CALL), Some(case), _) if case.life.is_none() => {
                session.shown.say(Refusal::NameUnknown)
            }
            (Gesture::Key(CALL), Some(case), _) if case.called => {
                session.shown.say(Refusal::AlreadyCalled)
            }
            (Gesture::Key(CALL), Some(case), _) => {
                return Next::swap(ask_what_it_is(&session.shown.view, &case, None));
            }
            (Gesture::Key(Key::Esc | Key::Enter | Key::Char('q')), ..) => return Next::Close,
            _ if context.control(gesture) == Some(Control::Journal) => return Next::Close,
            _ => self.scroll.handle(gesture),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, _: &Context) {
        let view = &session.shown.view;
        let rules = &session.game().rules;
        let screen = canvas.area();
        let case = view.cases.get(self.page);
        let width = WIDEST.min(screen.width - 4);
        let wrapped = |lines: Vec<TextLine>| -> Vec<TextLine> {
            lines.iter().flat_map(|line| line.wrap_under(2, width)).collect()
        };
        let none = || vec![TextLine::of(Ink::Key, "You have felt no ghost yet.")];
        let mut above = wrapped(case.map_or_else(none, |case| instruments(session, case, width)));
        let mut below = wrapped(case.map(|case| findings(session, case)).unwrap_or_default());
        let room = usize::from(screen.height) - 3;
        if room >= above.len() + view.lore.types.len() + below.len() + 4 {
            above.push(TextLine::default());
            below.insert(0, TextLine::default());
        }
        below.truncate(room.saturating_sub(above.len() + LEAST_TABLE));
        let (table, count) = suspects(rules, view, case);
        let rows = count.min(room.saturating_sub(above.len() + below.len() + 1));
        let first = self.scroll.fit(count, rows);

        let open = case.filter(|case| !case.at_rest && !case.angry);
        let hints = [
            open.filter(|case| case.in_lair()).map(|_| (Key::Enter, "lay it to rest")),
            open.filter(|case| case.life.is_some() && !case.called)
                .map(|_| (CALL, "call it on them")),
            view.dossiers.first().map(|_| (THE_LIVING, "the living")),
            view.cases.get(1).map(|_| (Key::Tab, "next ghost")),
        ];
        let hints: Vec<Hint> = hints
            .into_iter()
            .flatten()
            .chain(self.scroll.hints())
            .chain([(Key::Esc, "close")])
            .collect();
        let title = case.map_or("Journal".to_owned(), |case| match &case.life {
            Some(life) => format!("Ghost {}: {}", case.id.number(), life.name),
            None => format!("Ghost {}", case.id.number()),
        });
        let inside = canvas.popup(&title, (width, above.len() + rows + 1 + below.len()), &hints);
        let parts = [Length(above.len() as u16), Fill(1), Length(below.len() as u16)];
        let [top, middle, bottom] = inside.layout(&Layout::vertical(parts));
        canvas.lines(top, &above);
        let table = if table.clone().airy().width() <= width { table.airy() } else { table };
        table.within(width).draw(canvas, middle, first);
        self.scroll.draw_bar(canvas, middle);
        canvas.lines(bottom, &below);
    }

    fn is_popup(&self) -> bool {
        true
    }
}

/// The keys for each sort of place, and whether the player is in it.
fn instruments(session: &Session, case: &CaseFile, width: u16) -> Vec<TextLine> {
    let world = &session.game().world;
    if case.at_rest {
        let kind = with_article(world.lore.name_at(world.ghosts[case.id].kind));
        return vec![TextLine::of(Ink::Good, format!("It was {kind}, and it is at rest."))];
    }
    let line = |site: Site| {
        let keys = Evidence::iter().filter(|evidence| evidence.site() == site).fold(
            TextLine::default(),
            |line, evidence| {
                let ink = match is_worth_reading(case, evidence) {
                    true if case.loathes == Some(evidence) => Ink::Danger,
                    true => Ink::Text,
                    false => Ink::Dim,
                };
                line.and(Ink::Key, format!("{} ", key_of(evidence)))
                    .and(ink, format!("{:10}", evidence.name()))
            },
        );
        let room = if site == Site::InItsRoom { case.lair.as_ref() } else { None };
        let place = room.map_or_else(|| site.words().to_owned(), |(name, _)| format!("in {name}"));
        keys.and(Ink::Dim, place)
            .and(Ink::Good, if case.sites.contains(&site) { " (here)" } else { "" })
    };
    let mut lines: Vec<TextLine> = Site::iter().map(line).collect();
    lines[0] =
        std::mem::take(&mut lines[0]).against(agitation(case, session.shown.view.hunts_at), width);
    lines
}

/// The readings, those still suspected and then those struck out, and how many rows that is.
fn suspects(rules: &Rules, view: &View, case: Option<&CaseFile>) -> (Columns, usize) {
    let stands = |kind: &GhostType| case.is_none_or(|case| case.allows(kind));
    let mut kinds: Vec<&(String, GhostType)> = view.lore.types.iter().collect();
    kinds.sort_by_key(|(_, kind)| !stands(kind));
    let column =
        |first: TextLine, cell: &dyn Fn(&str, &GhostType) -> (Ink, String)| -> Vec<TextLine> {
            let cells = kinds.iter().map(|(name, kind)| {
                let (ink, words) = cell(name, kind);
                TextLine::of(if stands(kind) { ink } else { Ink::Dim }, words)
            });
            case.map(|_| first).into_iter().chain(cells).collect()
        };
    let name = |name: &str, kind: &GhostType| {
        (Ink::Strong, format!("{} {name}", if stands(kind) { ' ' } else { '✗' }))
    };
    let mut table =
        Columns::default().with("", Side::Left, column(TextLine::of(Ink::Ghost, "  found"), &name));
    for evidence in Evidence::iter() {
        let found = match case.and_then(|case| case.readings.get(&evidence)) {
            Some(true) => TextLine::of(Ink::Good, "yes"),
            Some(false) => TextLine::of(Ink::Danger, "no"),
            None => TextLine::of(Ink::Dim, "?"),
        };
        let has = |_: &str, kind: &GhostType| match kind.evidence.contains(&evidence) {
            true => (Ink::Ghost, "■".to_owned()),
            false => (Ink::Dim, "·".to_owned()),
        };
        table = table.with(evidence.name(), Side::Center, column(found, &has));
    }
    let habit = |_: &str, kind: &GhostType| {
        let sign = rules.abilities.get(&kind.ability).map_or("", |ability| ability.sign());
        let more = Some(&kind.description).filter(|words| !words.is_empty() && *words != sign);
        (Ink::Text, more.map_or(sign.to_owned(), |more| format!("{sign}; {more}")))
    };
    (
        table.with("habit", Side::Left, column(TextLine::default(), &habit)),
        kinds.len() + usize::from(case.is_some()),
    )
}

/// What is known besides the readings, most pressing first.
fn findings(session: &Session, case: &CaseFile) -> Vec<TextLine> {
    let rules = &session.game().rules;
    let view = &session.shown.view;
    let results = view
        .messages
        .iter()
        .filter(|message| message.own && message.tone == crate::observe::Tone::Ghostly)
        .map(|message| message.text.as_str());
    let story: Vec<String> = match &case.life {
        Some(life) => {
            let scraps = case.scraps.iter().map(|scrap| scrap.sentence(life));
            [format!("It was {}.", life.story())].into_iter().chain(scraps).collect()
        }
        None => Vec::new(),
    };
    let results = results.filter(|result| !story.iter().any(|told| result.ends_with(told)));
    let reply = session.shown.notice.clone().unwrap_or_else(|| Vec::from_iter(results).join(" "));
    let labelled =
        |label: &str, ink: Ink, words: &str| TextLine::of(Ink::Dim, label).and(ink, words);
    let habit = case.habit.and_then(|habit| rules.abilities.get(&habit));
    let habit =
        habit.map_or("none yet. Watch it, or stir it with readings.", |ability| &ability.says);
    let tethers: Vec<&str> = case.tethers.iter().map(|tether| tether.name()).collect();
    let mut lines = Vec::from_iter((!reply.is_empty()).then(|| TextLine::of(Ink::Key, reply)));
    if !case.at_rest
        && let Some(evidence) = case.loathes
    {
        let loathed = evidence.name();
        let medium = case.medium.name();
        let words =
            format!("a reading of {loathed}, which sets it hunting. Read {medium} for scraps.");
        lines.push(labelled("Cannot abide: ", Ink::Danger, &words));
    } else if rules.haunting.loathes && !case.at_rest {
        let words = "one reading, which sets it hunting. Its keepsake would say which.";
        lines.push(labelled("Cannot abide: ", Ink::Key, words));
    }
    let named = case.tied_to.as_ref().map(|(_, name)| name.clone());
    let tie = named.or(case.trail.as_ref().map(|trail| format!("someone who {trail}")));
    lines.extend(tie.map(|tie| labelled("Tied to: ", Ink::Ghost, &tie)));
    lines.push(labelled("Habit noticed: ", Ink::Ghost, habit));
    lines.push(labelled(
        if tethers.len() > 1 { "Held by one of: " } else { "Held by: " },
        Ink::Ghost,
        &tethers.join(", "),
    ));
    if rules.haunting.withholds && !case.at_rest {
        lines.push(TextLine::of(
            Ink::Dim,
            "A ghost hides one of its three signs, so a single \"no\" rules out nothing.",
        ));
    }
    for (index, sentence) in story.into_iter().enumerate() {
        lines.push(TextLine::of(if index == 0 { Ink::Text } else { Ink::Speech }, sentence));
    }
    lines
}

/// What holds it is asked only if there is any doubt.
fn ask_to_lay(view: &View, case: CaseFile) -> Menu<Session> {
    if let [only] = case.tethers[..] {
        return ask_what_it_is(view, &case, Some(only));
    }
    let menu = Menu::new("Lay it to rest: what holds it?", "A wrong answer sets it hunting.");
    case.tethers.iter().fold(menu, |menu, &tether| {
        let case = case.clone();
        menu.item(None, capitalised(tether.name()), move |session: &mut Session, _| {
            Next::swap(ask_what_it_is(&session.shown.view, &case, Some(tether)))
        })
    })
}

/// Lists the suspects in the journal's order, and gives no hint among them. With no tether, it is to call it.
fn ask_what_it_is(view: &View, case: &CaseFile, tether: Option<Tether>) -> Menu<Session> {
    let menu = match tether {
        None => Menu::new(
            "Call it: what is it?",
            "It comes to use its ability where you point. You have one try, and a wrong answer sets it hunting.",
        ),
        Some(_) => Menu::new("Lay it to rest: what is it?", "A wrong answer sets it hunting."),
    };
    let suspects = view.lore.types.iter().enumerate().filter(|(_, (_, kind))| case.allows(kind));
    let id = case.id;
    suspects.fold(menu, |menu, (index, (name, _))| match tether {
        Some(tether) => menu.item(
            None,
            capitalised(name),
            playing(Command::NameGhost(id, name.clone(), tether)),
        ),
        None => menu.item(None, capitalised(name), move |session: &mut Session, _| {
            Aim::begin(Tool::Call(id, index), session)
        }),
    })
}

/// The journal stays open for the next reading, unless there is something to face.
fn read(session: &mut Session, case: &CaseFile, evidence: Evidence) -> Next<Session> {
    match &case.lair {
        Some((room, _)) if evidence.site() == Site::InItsRoom && !case.in_lair() => {
            session.shown.say(format!(
                "The {} would prove nothing here. It works in {room}.",
                evidence.instrument()
            ))
        }
        _ if session.play(&Command::Read(case.id, evidence)) => {
            let is_watched = session
                .shown
                .view
                .greatest_danger()
                .is_some_and(|enemy| enemy.danger() >= Danger::Noticing);
            if is_watched || session.shown.view.is_hunted() || session.shown.view.outcome.is_some()
            {
                return Next::Close;
            }
        }
        _ => {}
    }
    Next::Stay
}
