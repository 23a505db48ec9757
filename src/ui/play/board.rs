//! The board of a game in play, which the controls, aiming and looking all draw.

use super::{Session, notes};
use crate::game::Forecast;
use crate::grid::Pos;
use crate::turn::Command;
use crate::ui::board::{Board, Log, Offer};
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::context::Context;
use crate::ui::help::Help;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key};
use crate::ui::map::Sheet;
use crate::ui::panel::Panel;
use crate::ui::stack::Next;
use crate::ui::style::TextLine;

pub const HELP: Hint = (Key::Char('?'), "help");

/// What a screen adds to the board.
#[derive(Default)]
pub struct Extras<'a> {
    pub prompt: Vec<TextLine>,
    pub hints: Vec<Hint<'a>>,
    pub cursor: Option<Pos>,
    pub forecast: Option<&'a Forecast>,
    pub offers: Vec<Offer>,
}

pub fn draw_board(
    session: &Session,
    canvas: &mut Canvas,
    context: &Context,
    extras: Extras,
    decorate: impl FnOnce(&mut Sheet),
) {
    let picture = session.shown.picture(session.game());
    let view = &session.shown.view;
    let takedown =
        picture.selected.and_then(|id| session.game().forecast(&Command::TakeDown(id)).ok());
    let panel = Panel {
        rules: &session.game().rules,
        tags: &session.shown.tags,
        enemies: session.shown.tags.sorted(view.active_people()),
        has_player: !view.player.is_absent(),
        plans: &view.plans,
        selected: picture.selected,
        outlook: Some(&session.shown.outlook),
        forecast: extras.forecast,
        takedown: takedown.as_ref(),
        urgent: notes::urgent_notes(session),
        advice: notes::advice(session, context),
        notes: notes::other_notes(session, context),
    };
    let more = context.keymap.key(Control::Messages);
    let board = Board {
        heading: notes::heading(session),
        lesson: super::drills::lesson(session, context),
        picture,
        panel,
        log: Log {
            entries: &session.shown.log,
            fresh_from: session.shown.fresh_from,
            prompt: extras.prompt,
            more,
        },
        offers: extras.offers,
        turn: view.turn,
        hints: extras.hints,
        cursor: extras.cursor,
        in_view: &view.visible,
    };
    board.draw(canvas, |sheet| {
        decorate(sheet);
        session.shown.effect.iter().for_each(|effect| effect.lay(sheet, |pos| view.sees(pos)));
    });
}

/// The help and the overlay, which open from any screen of the board.
pub fn open_reference(
    session: &mut Session,
    gesture: Gesture,
    context: &Context,
) -> Option<Next<Session>> {
    match gesture {
        Gesture::Key(Key::Char('?')) => {
            Some(Next::open(Help::of_game(&session.game().rules, context)))
        }
        Gesture::Key(Key::Char('D')) => {
            session.ask_for_overlay();
            Some(Next::Close)
        }
        _ => None,
    }
}
