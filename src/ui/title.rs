//! The title menu, and the choices that lead from it to a game.

use super::Session;
use super::app::{Context, Gesture, Next};
use super::draw::{Canvas, TextLine};
use super::keys::Key;
use super::popup::{Answer, Menu, Page};
use super::theme::Ink;
use crate::bot::BotKind;
use crate::game::campaign::BLOCKS;
use crate::map::bundled;
use crate::store::save::Save;
use crate::store::slots::{CannotContinue, Listing, Slot};
use crate::store::{self, scores, source::Source};
use ratatui::layout::{Position, Rect};
use std::path::PathBuf;

const BANNER: [&str; 5] = [
    " ████  ███  █     ████     █████ █████ █████ █████",
    "█     █   █ █     █   █    █     █     █       █  ",
    "█     █   █ █     █   █    ████  ████  ████    █  ",
    "█     █   █ █     █   █    █     █     █       █  ",
    " ████  ███  █████ ████     █     █████ █████   █  ",
];

#[derive(Clone)]
enum Choice {
    Continue(Listing),
    ContinuePrevious(Listing),
    Saves,
    Manage(Listing),
    Delete(Listing),
    Start(PathBuf, Option<BotKind>),
    Maps(Option<BotKind>),
    Bots,
    Open,
    Scores,
    Help,
    Back,
    Quit,
}

enum Popup {
    Menu(Menu<Choice>),
    Page(Page),
    Path(String),
}

pub struct Title {
    menu: Menu<Choice>,
    popup: Option<Popup>,
}

impl Title {
    pub fn new(context: &Context) -> Self {
        let saves = Listing::all(&context.home);
        let mut menu = Menu::new("", "");
        if let Some(latest) = saves.first() {
            menu = menu.item(
                'c',
                format!("Continue: {}", latest.title),
                Choice::Continue(latest.clone()),
            );
        }
        menu = menu
            .item('t', "Tutorial", Choice::Start("tutorial".into(), None))
            .item(
                'n',
                "New campaign: five blocks, one life",
                Choice::Start("campaign".into(), None),
            )
            .item('m', "Bundled maps", Choice::Maps(None))
            .item('o', "Open a map of your own", Choice::Open)
            .item('w', "Watch a bot", Choice::Bots);
        if !saves.is_empty() {
            menu = menu.item('s', format!("Saved games ({})", saves.len()), Choice::Saves);
        }
        menu = menu.item('h', "High scores", Choice::Scores).item('?', "Help", Choice::Help).item(
            'q',
            "Quit",
            Choice::Quit,
        );
        Self { menu, popup: None }
    }

    /// The title menu, offering the save before one that is damaged.
    pub fn after_damage(context: &Context, listing: &Listing, error: &CannotContinue) -> Self {
        Self { popup: Some(cannot_continue(listing, error)), ..Self::new(context) }
    }

    pub fn handle(&mut self, gesture: Gesture, context: &Context) -> Next {
        let answer = match (&mut self.popup, gesture) {
            (None, _) => self.menu.handle(gesture),
            (Some(Popup::Menu(menu)), _) => menu.handle(gesture),
            (Some(Popup::Page(page)), _) => {
                if page.handle(gesture) {
                    Answer::Back
                } else {
                    Answer::Pending
                }
            }
            (Some(Popup::Path(_)), Gesture::Key(Key::Esc)) => Answer::Back,
            (Some(Popup::Path(path)), Gesture::Key(Key::Enter)) => {
                Answer::Chosen(Choice::Start(typed_path(path), None))
            }
            (Some(Popup::Path(path)), _) => {
                match gesture {
                    Gesture::Key(Key::Char(c)) => path.push(c),
                    Gesture::Key(Key::Backspace) => _ = path.pop(),
                    _ => {}
                }
                Answer::Pending
            }
        };
        match answer {
            Answer::Pending => Next::Stay,
            Answer::Back => self.choose(Choice::Back, context),
            Answer::Chosen(choice) => self.choose(choice, context),
        }
    }

    fn choose(&mut self, choice: Choice, context: &Context) -> Next {
        let resume = |listing: &Listing, opened: Result<(Slot, Save), CannotContinue>| {
            opened
                .map(|(slot, save)| Session::resume(slot, save))
                .map_err(|error| cannot_continue(listing, &error))
        };
        let menu = |menu: Menu<Choice>| Err(Popup::Menu(menu));
        let started =
            match choice {
                Choice::Quit => return Next::Quit,
                Choice::Back => {
                    self.popup = None;
                    return Next::Stay;
                }
                Choice::Continue(listing) => resume(&listing, listing.open()),
                Choice::ContinuePrevious(listing) => resume(&listing, listing.open_previous()),
                Choice::Start(map, bot) => {
                    let (source, seed) = (
                        Source { map, ..context.source.clone() },
                        context.seed.unwrap_or_else(store::random_seed),
                    );
                    Session::start(source, seed, bot, &context.home)
                        .map_err(|error| notice("That will not open", &error))
                }
                Choice::Saves => {
                    let saves = Listing::all(&context.home).into_iter();
                    menu(Menu::new("Saved games", "").items(
                        saves.map(|listing| (listing.title.clone(), Choice::Manage(listing))),
                    ))
                }
                Choice::Manage(listing) => menu(
                    Menu::new(listing.title.clone(), "")
                        .item('c', "Continue it", Choice::Continue(listing.clone()))
                        .item('X', "Delete it for good", Choice::Delete(listing)),
                ),
                Choice::Delete(listing) => match listing.delete() {
                    Ok(()) => return Next::Title,
                    Err(error) => Err(notice("Not deleted", &error)),
                },
                Choice::Maps(bot) => {
                    let maps = bundled::ALL
                        .iter()
                        .map(|map| (map.name, map.about))
                        .chain(bot.map(|_| ("campaign", "five generated blocks")));
                    let entries = maps.map(|(name, about)| {
                        (format!("{name:<10}{about}"), Choice::Start(name.into(), bot))
                    });
                    menu(Menu::new("Which map?", "").items(entries))
                }
                Choice::Bots => menu(
                    Menu::new("Which bot?", "")
                        .item(
                            't',
                            "tactician: reads the forecast and takes prisoners",
                            Choice::Maps(Some(BotKind::Tactician)),
                        )
                        .item(
                            's',
                            "skirmisher: has its footwork, but cannot read fear",
                            Choice::Maps(Some(BotKind::Skirmisher)),
                        )
                        .item(
                            'r',
                            "rusher: shoots well and ignores morale",
                            Choice::Maps(Some(BotKind::Rusher)),
                        )
                        .item(
                            'i',
                            "idle: waits, so that you can watch everyone else",
                            Choice::Maps(Some(BotKind::Idle)),
                        ),
                ),
                Choice::Open => Err(Popup::Path(String::new())),
                Choice::Scores => Err(score_page(context)),
                Choice::Help => Err(Popup::Page(super::help::page(
                    &context.source.load_rules().unwrap_or_default(),
                    &context.keymap,
                ))),
            };
        started.map(|session| Next::Play(Box::new(session))).unwrap_or_else(|popup| {
            self.popup = Some(popup);
            Next::Stay
        })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let screen = canvas.area();
        let area = Rect::new((screen.width - 56) / 2, (screen.height - 21) / 2, 56, 20);
        let mut lines: Vec<TextLine> =
            BANNER.iter().map(|row| TextLine::of(Ink::Flee, format!("   {row}"))).collect();
        lines.extend([
            TextLine::default(),
            TextLine::of(Ink::Speech, "    They are afraid, and you can read exactly why."),
        ]);
        canvas.lines(area, &lines);
        self.menu.draw_items(canvas, Rect { y: area.y + 9, height: 11, ..area });
        let keys = Rect::new(0, screen.height - 1, screen.width, 1);
        canvas.key_hints(
            keys,
            &[(Key::Enter, "choose"), (Key::Arrows, "move"), (Key::Char('q'), "quit")],
        );
        match &self.popup {
            None => {}
            Some(Popup::Menu(menu)) => menu.draw(canvas),
            Some(Popup::Page(page)) => page.draw(canvas, &[]),
            Some(Popup::Path(path)) => {
                let tail: String =
                    path.chars().skip(path.chars().count().saturating_sub(66)).collect();
                Page::new(
                    "Open a map",
                    vec![TextLine::of(Ink::Dim, "Path: ").and(Ink::Strong, &tail)],
                )
                .draw(canvas, &[(Key::Enter, "open")]);
                canvas.cursor = canvas
                    .cursor
                    .map(|at| Position::new(at.x + 6 + tail.chars().count() as u16, at.y));
            }
        }
    }
}

/// No shell stands between this prompt and the path, so quotes and `~` are dealt with here.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None if typed == "-" => "./-".into(),
        None => typed.into(),
    }
}

fn notice(title: &str, error: &impl ToString) -> Popup {
    Popup::Page(Page::of_text(title, &[error.to_string()]))
}

fn cannot_continue(listing: &Listing, error: &CannotContinue) -> Popup {
    match error {
        CannotContinue::Unreadable { has_previous: true, .. } => Popup::Menu(
            Menu::new("A damaged save", &error.to_string())
                .item(
                    'y',
                    "Continue from the save before it",
                    Choice::ContinuePrevious(listing.clone()),
                )
                .item('n', "Leave it for now", Choice::Back),
        ),
        _ => notice("That will not continue", error),
    }
}

fn score_page(context: &Context) -> Popup {
    let row = |(score, rank): (&scores::Score, usize)| {
        let how = if score.won {
            "won".to_owned()
        } else {
            format!("fell in block {} of {BLOCKS}", score.blocks)
        };
        format!("{rank:>3}. {:>7}  {how:<22}seed {}", score.score, score.seed)
    };
    match scores::load(&context.home) {
        Err(why) => notice(
            "High scores",
            &format!(
                "{} was kept, but {why}. Mend it, or move it away to start a new table.",
                scores::table_path(&context.home).display()
            ),
        ),
        Ok(scores) if scores.is_empty() => {
            notice("High scores", &"No campaign has been finished yet.")
        }
        Ok(scores) => Popup::Page(Page::of_text(
            "High scores",
            &scores.iter().zip(1..).map(row).collect::<Vec<_>>(),
        )),
    }
}
