//! The briefing: the floor plan with nobody on it, what is asked, and a way in to pick.

use super::session::Session;
use crate::game::Game;
use crate::game::campaign::objectives;
use crate::grid::{Pos, Tile};
use crate::map::{Entry, Map};
use crate::text::capitalised;
use crate::turn::setup::Setup;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::map::{Picture, Tags, Truth, star_of};
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, Paper, TextLine};
use crate::ui::viewport::Viewport;
use crate::ui::widgets::Choices;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use std::rc::Rc;

const SIDE_WIDTH: u16 = 27;

/// Opens the screen that came before.
type Back = Box<dyn Fn(&mut Session) -> Next<Session>>;

pub struct WayIn {
    game: Game,
    /// With a known floor plan. Otherwise only what is seen from the first way in is drawn.
    plan: Option<Truth>,
    ways: Vec<Entry>,
    choices: Choices<Session>,
    back: Back,
}

impl WayIn {
    /// `go` is given the number of the way that was picked, from 0.
    pub fn new(
        setup: &Setup,
        go: impl Fn(&mut Session, &Context, usize) + 'static,
        back: impl Fn(&mut Session) -> Next<Session> + 'static,
    ) -> Self {
        let game = Setup { entry: Some(0), ..setup.clone() }.start();
        let ways = setup.map.ways_in();
        let go = Rc::new(go);
        let mut choices = Choices::default();
        for ((index, way), key) in ways.iter().enumerate().zip('a'..) {
            let go = go.clone();
            let name = name_of(&setup.map, way);
            let is_shared = ways.iter().filter(|one| name_of(&setup.map, one) == name).count() > 1;
            let name = if is_shared { capitalised(&side_of(&setup.map, way)) } else { name };
            choices.add(Some(key), name, move |session, context| {
                go(session, context, index);
                Next::Close
            });
        }
        let plan = setup.map.blueprint.known.then(|| Truth::of_game(&game));
        Self { game, plan, ways, choices, back: Box::new(back) }
    }

    fn words(&self, canvas: &Canvas) -> Vec<TextLine> {
        let mut lines = vec![TextLine::of(Ink::Strong, self.game.world.map.name())];
        let frames = self.game.frame().objectives;
        for optional in [false, true] {
            let Some(first) = frames.iter().find(|one| one.optional == optional) else { continue };
            let (star, ink) = star_of(first, canvas.theme);
            let words = objectives(&self.game, optional).unwrap_or_default();
            let opening =
                if optional { format!("Optional: {words}.") } else { capitalised(&words) + "." };
            lines.push(TextLine::of(ink, format!("{star} ")).and(Ink::Text, opening));
        }
        lines
    }

    fn draw_plan(&self, canvas: &mut Canvas, area: Rect) {
        let world = &self.game.world;
        let tags = Tags::default();
        let view = self.game.view();
        let mut picture = match &self.plan {
            Some(plan) => plan.picture(&world.map, &self.game.rules, &tags),
            None => Picture::of_view(&self.game, &view, &tags),
        };
        let nobody = Default::default();
        picture.people.clear();
        picture.ghosts.clear();
        picture.covered.clear();
        picture.events = &[];
        picture.player = &nobody;
        let chosen = self.ways[self.choices.cursor].at;
        let port = Viewport::overview(area, world.map.tiles().bounds(), chosen);
        picture.draw(canvas, port, |sheet| {
            for (way, key) in self.ways.iter().zip('a'..) {
                sheet.letter(way.at, key, way.at == chosen);
            }
        });
    }
}

/// As the map names it, or else by the room that it leads to.
fn name_of(map: &Map, way: &Entry) -> String {
    let layout = map.layout();
    let is_door = |&side: &Pos| map.tiles().tile(side).is_door();
    let beyond = way.at.sides().filter(is_door).find_map(|door| layout.room_around(door));
    capitalised(&match (&way.name, beyond) {
        (Some(name), _) => name.clone(),
        _ if map.tiles().tile(way.at) != Tile::Ground => format!("in {}", map.place_name(way.at)),
        (None, Some(room)) => format!("by {}", map.room_name(room)),
        (None, None) => side_of(map, way),
    })
}

fn side_of(map: &Map, way: &Entry) -> String {
    let side = map.tiles().bounds().centre().dir_to(way.at).map_or("middle", |dir| dir.name());
    format!("from the {side}")
}

impl Screen<Session> for WayIn {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        let clicked = self.ways.iter().position(|way| gesture == Gesture::Cell(way.at));
        match gesture {
            Gesture::Key(Key::Esc) => (self.back)(session),
            _ => self.choices.handle(clicked.map_or(gesture, Gesture::Entry), session, context),
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Session, _: &Context) {
        let screen = canvas.area();
        let body = Rect { height: screen.height - 1, ..screen };
        canvas.cover(body, Paper::Panel);
        canvas.aim_clicks(screen, Target::Nothing);
        let width = (screen.width / 4).clamp(SIDE_WIDTH, 44);
        let [plan, side] = body.layout(&Layout::horizontal([Fill(1), Length(width)]).spacing(1));
        self.draw_plan(canvas, plan);
        let side = side.inner(Margin::new(0, u16::from(screen.height > 30)));
        let paragraphs = self.words(canvas).into_iter();
        let spaced = |line: TextLine| {
            line.wrap_under(2, side.width).into_iter().chain([TextLine::default()])
        };
        let mut words: Vec<TextLine> = paragraphs.flat_map(spaced).collect();
        let count = self.choices.count() as u16;
        words.truncate(side.height.saturating_sub(count + 1).into());
        words.push(TextLine::of(Ink::Strong, "Pick a way in"));
        let [top, list] =
            side.layout(&Layout::vertical([Length(words.len() as u16), Length(count)]));
        canvas.lines(top, &words);
        self.choices.draw(canvas, list);
        canvas.keys(&Choices::<Session>::HINTS);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
