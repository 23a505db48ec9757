//! The title menu, and the choices that lead from it to a game.

mod maps;
mod picker;
mod preview;
mod start;
mod street;

use super::canvas::Canvas;
use super::context::Context;
use super::help::Help;
use super::input::Gesture;
use super::keys::Key;
use super::play::Session;
use super::stack::{Exit, Next, Screen, Stack};
use super::style::{Ink, Paper, TextLine};
use super::widgets::{Choices, Menu, Page};
use crate::bot::BotKind;
use crate::game::campaign::BLOCKS;
use crate::store::save::Save;
use crate::store::scores;
use crate::store::slots::{CannotContinue, Listing, Slot};
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Block, BorderType};
pub use start::Started;
use start::{notice, start};

const LEAST_WIDTH: u16 = 48;

struct Title(Choices<Started>);

pub fn stack(context: &Context) -> Stack<Started> {
    let saves = Listing::all(&context.home);
    let mut menu = Choices::default();
    if let Some(latest) = saves.first().cloned() {
        menu.add(Some('c'), format!("Continue: {}", latest.title), move |started, _| {
            resume(started, &latest, latest.open())
        });
    }
    menu.add(Some('t'), "Tutorial: short drills, with undo", |started, context| {
        start(started, "tutorial".into(), None, context)
    });
    menu.add(Some('n'), "New campaign: five missions, one life", |started, context| {
        start(started, "campaign".into(), None, context)
    });
    menu.add(Some('m'), "Bundled maps", |_, context| Next::open(maps::Maps::new(None, context)));
    menu.add(Some('o'), "Open a map or a pack of your own", |_, context| {
        Next::open(picker::Picker::new(context))
    });
    menu.add(Some('d'), "Draw a map in the sandbox", |_, _| Next::Leave(Exit::Sandbox));
    menu.add(Some('w'), "Watch a bot", |_, _| Next::open(bots()));
    if !saves.is_empty() {
        menu.add(Some('s'), format!("Saved games ({})", saves.len()), move |_, _| {
            Next::open(saved_games(&saves))
        });
    }
    menu.add(Some('h'), "High scores", |_, context| high_scores(context));
    menu.add(Some('?'), "Help", |_, context| {
        Next::open(Help::of_game(&context.source.load_rules().unwrap_or_default(), context))
    });
    menu.add(Some('q'), "Quit", |_, _| Next::Leave(Exit::Quit));
    Stack::new(None, Title(menu))
}

impl Screen<Started> for Title {
    fn handle(
        &mut self,
        gesture: Gesture,
        shared: &mut Started,
        context: &Context,
    ) -> Next<Started> {
        self.0.handle(gesture, shared, context)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Started, _: &Context) {
        let screen = canvas.area();
        let below = street::draw(canvas, Rect { height: screen.height - 1, ..screen });
        let place = below.centered(
            Constraint::Length(LEAST_WIDTH.max(self.0.width().saturating_add(3))),
            Constraint::Length(self.0.count() as u16 + 2),
        );
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(canvas.theme.style(Ink::Faint));
        let inside = block.inner(place);
        canvas.cover(place, Paper::Panel);
        canvas.render(block, place);
        self.0.draw(canvas, inside);
        canvas.keys(&[(Key::Enter, "choose"), (Key::Arrows, "move"), (Key::Char('q'), "quit")]);
    }
}

fn resume(
    started: &mut Started,
    listing: &Listing,
    opened: Result<(Slot, Save), CannotContinue>,
) -> Next<Started> {
    match opened {
        Ok((slot, save)) => {
            *started = Some(Box::new(Session::resume(slot, save)));
            Next::Stay
        }
        Err(error) => cannot_continue(listing, &error),
    }
}

pub fn cannot_continue(listing: &Listing, error: &CannotContinue) -> Next<Started> {
    let (CannotContinue::Unreadable { has_previous: true, .. }, listing) = (error, listing.clone())
    else {
        return notice("That will not continue", error);
    };
    let menu = Menu::new("A damaged save", &error.to_string())
        .item('y', "Continue from the save before it", move |started, _| {
            resume(started, &listing, listing.open_previous())
        })
        .item('n', "Leave it for now", |_, _| Next::Close);
    Next::open(menu)
}

fn saved_games(saves: &[Listing]) -> Menu<Started> {
    saves.iter().cloned().fold(Menu::new("Saved games", ""), |menu, listing| {
        menu.item(None, listing.title.clone(), move |_, _| Next::open(manage(&listing)))
    })
}

fn manage(listing: &Listing) -> Menu<Started> {
    let kept = listing.clone();
    let doomed = listing.clone();
    Menu::new(&listing.title, "")
        .item('c', "Continue it", move |started, _| resume(started, &kept, kept.open()))
        .item(super::widgets::CONFIRM, "Delete it for good", move |_, _| match doomed.delete() {
            Ok(()) => Next::Leave(Exit::Title),
            Err(error) => notice("Not deleted", error),
        })
}

fn bots() -> Menu<Started> {
    let bots = [
        ('t', BotKind::Tactician, "tactician: reads the forecast and takes prisoners"),
        ('s', BotKind::Skirmisher, "skirmisher: has its footwork, but cannot read fear"),
        ('r', BotKind::Rusher, "rusher: shoots well and ignores morale"),
        ('i', BotKind::Idle, "idle: waits, so that you can watch everyone else"),
    ];
    bots.into_iter().fold(Menu::new("Which bot?", ""), |menu, (key, bot, label)| {
        menu.item(key, label, move |_, context| Next::swap(maps::Maps::new(Some(bot), context)))
    })
}

fn high_scores(context: &Context) -> Next<Started> {
    let row = |(score, rank): (&scores::Score, usize)| {
        let (ink, how) = match score.won {
            true => (Ink::Good, "won".to_owned()),
            false => (Ink::Text, format!("lost in block {} of {BLOCKS}", score.blocks)),
        };
        TextLine::of(Ink::Dim, format!("{rank:>3}. "))
            .and(Ink::Strong, format!("{:>7}  ", score.score))
            .and(ink, format!("{how:<22}"))
            .and(Ink::Dim, format!("seed {}", score.seed))
    };
    match scores::load(&context.home) {
        Err(why) => {
            let path = scores::table_path(&context.home);
            notice(
                "High scores",
                format!(
                    "{} was kept, but {why}. Mend it, or move it away to start a new table.",
                    path.display()
                ),
            )
        }
        Ok(scores) if scores.is_empty() => {
            notice("High scores", "No campaign has been finished yet.")
        }
        Ok(scores) => {
            Next::open(Page::new("High scores", scores.iter().zip(1..).map(row).collect(), 0))
        }
    }
}
