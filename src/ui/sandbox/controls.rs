//! The bottom screen of the sandbox, where its keys and clicks are.

use super::brush::{self, BRUSHES};
use super::state::{Mode, Sandbox, Trial};
use super::{draw, figures, objectives, saving, settings, strokes};
use crate::grid::Pos;
use crate::map::Meaning;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::help::Help;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key};
use crate::ui::overlay::Layer;
use crate::ui::stack::{Next, Screen};
use crate::ui::widgets::{Menu, cycled};

const LAYERS: [Layer; 4] = [Layer::Sight, Layer::Cover, Layer::Rooms, Layer::None];

pub struct Controls;

impl Screen<Sandbox> for Controls {
    fn handle(
        &mut self,
        gesture: Gesture,
        sandbox: &mut Sandbox,
        context: &Context,
    ) -> Next<Sandbox> {
        sandbox.notice = None;
        let control = context.control(gesture);
        let goes_on = match control {
            Some(Control::Run(_)) => true,
            Some(Control::Move(_)) => matches!(sandbox.mode, Mode::Carrying(_)),
            _ => matches!(gesture, Gesture::Drag(_)),
        };
        sandbox.joins_last_edit &= goes_on;
        match (gesture, sandbox.mode) {
            (Gesture::Cell(pos), _) => return click(sandbox, pos),
            (Gesture::Drag(pos), _) => drag(sandbox, pos),
            (Gesture::Entry(index), _) => {
                sandbox.brush = index.checked_sub(1).map(|index| BRUSHES[index].0)
            }
            (Gesture::Enemy(id), _) => {
                let place = sandbox.stage.truth.frame.person(id).map(|person| person.pos);
                sandbox.point_at(place.unwrap_or(sandbox.cursor));
            }
            (Gesture::Scroll(lines), _) => sandbox.point_at(sandbox.cursor.offset(0, 3 * lines)),
            (Gesture::Key(Key::Enter | Key::Char(' ' | 'r')), Mode::Room(corner)) => {
                strokes::build_room(sandbox, corner);
            }
            (Gesture::Key(Key::Enter | Key::Esc | Key::Char(' ' | 'm')), Mode::Carrying(pos)) => {
                sandbox.mode = Mode::Free;
                sandbox.point_at(pos);
            }
            (Gesture::Key(Key::Esc), Mode::Room(_)) => sandbox.mode = Mode::Free,
            (Gesture::Key(key), _) => {
                if let Some(next) = press(sandbox, key) {
                    if matches!(sandbox.mode, Mode::Carrying(_)) && key != Key::Char('m') {
                        sandbox.mode = Mode::Free;
                    }
                    return next;
                }
                steer(sandbox, control);
            }
            (Gesture::Tick, _) => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, sandbox: &Sandbox, _: &Context) {
        draw::draw(canvas, sandbox);
    }
}

/// Nothing, if it is no key of the sandbox's.
fn press(sandbox: &mut Sandbox, key: Key) -> Option<Next<Sandbox>> {
    let is_on_a_person =
        sandbox.stage.dealt.at(sandbox.cursor).is_some_and(|one| one.fortitude.is_some());
    match key {
        Key::Char('?') => return Some(Next::open(Help::of_sandbox())),
        Key::Enter => return Some(figures::change(sandbox)),
        Key::Char('a') => return Some(Next::open(all_brushes())),
        Key::Char('o') => return Some(Next::open(objectives::list(sandbox))),
        Key::Char('t') => return Some(Next::open(settings::menu(sandbox))),
        Key::Char('s') => return Some(saving::save(sandbox)),
        Key::Char('S') => return Some(saving::save_as(sandbox)),
        Key::Char('q' | 'Q') => return Some(saving::leave(sandbox)),
        Key::Char('+') if is_on_a_person => figures::embolden(sandbox, 1),
        Key::Char('-') if is_on_a_person => figures::embolden(sandbox, -1),
        Key::Char('x') | Key::Delete => strokes::erase(sandbox),
        Key::Char('z') | Key::Backspace => sandbox.undo(),
        Key::Char('Z') => sandbox.redo(),
        Key::Char('m') => strokes::pick_up(sandbox),
        Key::Char('r') => sandbox.mode = Mode::Room(sandbox.cursor),
        Key::Char('v') => sandbox.layer = cycled(&LAYERS, Some(sandbox.layer), 1)?,
        Key::Char(key @ ('p' | 'D')) => {
            sandbox.trial =
                Some(Trial { game: sandbox.stage.game.clone(), with_overlay: key == 'D' });
        }
        Key::Char('P') => play_from_the_cursor(sandbox),
        Key::Esc => sandbox.brush = None,
        Key::Tab | Key::BackTab => {
            let all = Vec::from_iter([None].into_iter().chain(BRUSHES.map(|brush| Some(brush.0))));
            sandbox.brush =
                cycled(&all, Some(sandbox.brush), if key == Key::Tab { 1 } else { -1 })?;
        }
        Key::Char(' ') => match sandbox.brush {
            Some(meaning) => strokes::put(sandbox, meaning),
            None => sandbox.say("Pick a brush first: press its key, or Tab."),
        },
        Key::Char(key) => {
            let meaning = brush::with_key(key)?;
            sandbox.brush = Some(meaning);
            strokes::put(sandbox, meaning);
        }
        _ => return None,
    }
    Some(Next::Stay)
}

fn steer(sandbox: &mut Sandbox, control: Option<Control>) {
    let Some(Control::Move(dir) | Control::Run(dir)) = control else { return };
    let next = sandbox.cursor.step(dir);
    let draws = sandbox.brush.is_some_and(|brush| brush.tile().is_some());
    match (sandbox.mode, control) {
        (Mode::Carrying(from), _) => strokes::carry(sandbox, from, next),
        (Mode::Free, Some(Control::Run(_))) if draws => strokes::draw_to(sandbox, next),
        (_, Some(Control::Run(_))) => sandbox.point_at((0..4).fold(next, |pos, _| pos.step(dir))),
        _ => sandbox.point_at(next),
    }
}

fn click(sandbox: &mut Sandbox, pos: Pos) -> Next<Sandbox> {
    if !sandbox.draft.map().tiles().bounds().contains(pos) {
        sandbox.say("That is off the map. t makes it larger.");
        return Next::Stay;
    }
    let is_again = pos == sandbox.cursor;
    sandbox.point_at(pos);
    match (sandbox.mode, sandbox.brush) {
        (Mode::Room(corner), _) => strokes::build_room(sandbox, corner),
        (Mode::Carrying(from), _) => {
            strokes::carry(sandbox, from, pos);
            sandbox.mode = Mode::Free;
        }
        (Mode::Free, Some(meaning)) => strokes::put(sandbox, meaning),
        (Mode::Free, None) if is_again => return figures::change(sandbox),
        (Mode::Free, None) => {}
    }
    Next::Stay
}

/// With no brush, whatever is under the cursor is moved, and the cursor stays on it.
fn drag(sandbox: &mut Sandbox, pos: Pos) {
    match (sandbox.mode, sandbox.brush) {
        _ if pos == sandbox.cursor => {}
        (Mode::Free, Some(_)) => strokes::draw_to(sandbox, pos),
        (Mode::Free, None) if strokes::is_movable(sandbox, sandbox.cursor) => {
            let from = sandbox.cursor;
            strokes::carry(sandbox, from, pos);
            let has_moved = std::mem::replace(&mut sandbox.mode, Mode::Free) != Mode::Free;
            sandbox.point_at(if has_moved { pos } else { from });
        }
        _ => {}
    }
}

fn play_from_the_cursor(sandbox: &mut Sandbox) {
    let map = sandbox.draft.map();
    let is_someone = sandbox.draft.at(sandbox.cursor).is_some_and(|figure| figure.is.is_figure());
    if map.blueprint.arena {
        sandbox.say("An arena has no player. p runs it.");
    } else if is_someone || !map.tiles().is_walkable(sandbox.cursor) {
        sandbox.say("You could not stand there.");
    } else {
        sandbox.trial =
            Some(Trial { game: sandbox.stage.game_from(sandbox.cursor), with_overlay: false });
    }
}

fn all_brushes() -> Menu<Sandbox> {
    let mut menu = Menu::new("Draw with", "");
    for (meaning, key) in BRUSHES {
        let take = move |sandbox: &mut Sandbox, _: &Context| take_brush(sandbox, meaning);
        menu = match key {
            Some(key) => menu.item(key, brush::name_of(meaning), take),
            None => menu.unkeyed_item(brush::name_of(meaning), take),
        };
    }
    menu
}

fn take_brush(sandbox: &mut Sandbox, meaning: Meaning) -> Next<Sandbox> {
    sandbox.brush = Some(meaning);
    sandbox.say("Space or a click draws it.");
    Next::Close
}
