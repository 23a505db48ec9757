//! A replay as one web page. Everything on it is drawn and worded here, by the screens' own code, and
//! `page.js` only steps through it.

use super::Replay;
use super::reel::Reel;
use super::stock::Stock;
use crate::grid::Pos;
use crate::mind::Actor;
use crate::store::settings::{Cells, Settings};
use crate::ui::board::{objectives, status};
use crate::ui::canvas::{Canvas, Hotspots};
use crate::ui::context::Context;
use crate::ui::overlay::{Inspected, Overlay, Subject};
use crate::ui::style::{Ink, Support, TextLine, Theme};
use crate::ui::viewport::Viewport;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;
use serde::{Serialize, Serializer};

/// Near the start of every such page.
pub const MARK: &str = r#"<meta name="generator" content="coldfeet replay">"#;

/// A larger map is shown around the player, and a larger crowd is those nearest.
const MOST_CELLS: (i32, i32) = (100, 60);
const MOST_PEOPLE: usize = 60;
const MOST_TURNS: usize = 5000;
const CARD_WIDTH: u16 = 48;
const PANEL_ROWS: u16 = 26;
const LOG_TURNS: u32 = 3;
/// Of a colour's 255 steps.
const FLICKER: u8 = 14;

#[derive(Serialize)]
struct Page {
    title: String,
    /// Whom it opens on.
    who: Option<u32>,
    turns: Vec<Turn>,
    #[serde(flatten)]
    stock: Stock,
}

/// Lines, blocks, looks and cells are numbers from the `Stock`.
#[derive(Serialize)]
struct Turn {
    turn: u32,
    /// Which game of the recording it is in.
    game: usize,
    heading: u32,
    objectives: u32,
    /// The map's columns and rows.
    size: [u16; 2],
    /// For each cell that is not as it was the turn before: how far on it is from the last such, and
    /// what it has become.
    changes: Vec<u32>,
    panel: u32,
    /// Someone's id, and the column, row, width and height of their part of the panel.
    picks: Vec<[u32; 5]>,
    status: u32,
    log: u32,
    /// Whom the panel has chosen.
    chosen: Option<u32>,
    people: Vec<Someone>,
}

struct Someone {
    id: u32,
    name: u32,
    /// Its column and row on the map.
    at: Option<[u16; 2]>,
    /// Its total, and the look of its stance.
    total: Option<(i32, u32)>,
    why: u32,
    cards: Vec<u32>,
}

/// As a list, since there are thousands.
impl Serialize for Someone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.id, self.name, self.at, self.total, self.why, &self.cards).serialize(serializer)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a page holds at most {MOST_TURNS} turns; pick some with --turn and --turns")]
pub struct TooLong;

/// The turn that the replay is on, and at most `turns` more.
pub fn write(
    mut replay: Replay,
    context: &Context,
    turns: usize,
    who: Option<Actor>,
) -> Result<String, TooLong> {
    let Reel { recording, index, .. } = &mut replay.stack.shared;
    if turns >= MOST_TURNS && recording.reach(*index + MOST_TURNS) == *index + MOST_TURNS {
        return Err(TooLong);
    }
    // It is seen in someone else's browser, so the settings of this terminal do not apply.
    let mut press = Press {
        theme: Theme::new(&Settings::default(), Support::FULL),
        stock: Stock::default(),
        map: Buffer::default(),
    };
    let title = replay.stack.shared.recording.header.map.name().to_owned();
    let mut all = Vec::new();
    for _ in 0..=turns {
        replay.find_length();
        all.push(press.turn(&replay.stack.shared, context));
        if !replay.advance() {
            break;
        }
    }
    let page = Page { title, who: who.and_then(Actor::number), turns: all, stock: press.stock };
    let json = serde_json::to_string(&page).expect("it has no map with odd keys");
    // With no `<` left in it, nothing that a map or a rules file says can end its element.
    let json = crate::text::escaped_json(json).replace('<', "\\u003c");
    Ok(include_str!("page.html")
        .replacen("/* style */", include_str!("page.css"), 1)
        .replacen("/* script */", include_str!("page.js"), 1)
        .replacen("/* replay */", &json, 1))
}

struct Press {
    theme: Theme,
    stock: Stock,
    /// As the page has it so far.
    map: Buffer,
}

impl Press {
    fn turn(&mut self, reel: &Reel, context: &Context) -> Turn {
        let frame = &reel.truth.frame;
        let (port, changes) = self.map(reel);
        let (panel, hotspots) = self.drawn(CARD_WIDTH, PANEL_ROWS, |canvas| {
            reel.panel().draw(canvas, canvas.area());
        });
        let pick = |(area, id): (Rect, crate::mind::PersonId)| {
            [id.0, area.x.into(), area.y.into(), area.width.into(), area.height.into()]
        };
        let (status, _) = self.drawn(90, 1, |canvas| {
            status::draw(canvas, canvas.area(), &reel.picture(), frame.turn);
        });
        let heading = TextLine::of(Ink::Strong, reel.recording.header.map.name())
            .and(Ink::Dim, " · ")
            .and(Ink::Text, format!("turn {} of {}", frame.turn, reel.backing().last_turn));
        let asked = objectives::lines(&frame.objectives, frame.turn, &self.theme, 70);
        Turn {
            turn: frame.turn,
            game: reel.part_index(),
            heading: self.stock.line(&self.theme, &heading),
            objectives: self.stock.block(&self.theme, &asked),
            size: [port.area.width, port.area.height],
            changes,
            panel: self.stock.drawn_block(&panel),
            picks: hotspots.people().map(pick).collect(),
            status: self.stock.drawn_block(&status),
            log: self.log(reel, context),
            chosen: reel.selected.map(|id| id.0),
            people: self.people(reel, port),
        }
    }

    fn drawn(&self, width: u16, height: u16, draw: impl FnOnce(&mut Canvas)) -> (Buffer, Hotspots) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let mut canvas = Canvas::new(&mut buffer, &self.theme);
        draw(&mut canvas);
        let (hotspots, _) = canvas.finish();
        (buffer, hotspots)
    }

    fn map(&mut self, reel: &Reel) -> (Viewport, Vec<u32>) {
        let mut picture = reel.picture();
        picture.selected = None;
        let whole = picture.tiles.bounds();
        let columns = 2 * whole.width.min(MOST_CELLS.0) as u16;
        let area = Rect::new(0, 0, columns, whole.height.min(MOST_CELLS.1) as u16);
        let port = Viewport::new(area, Cells::Square, whole, picture.centre());
        let (map, _) =
            self.drawn(area.width, area.height, |canvas| picture.draw(canvas, port, |_| {}));
        let mut changes = Vec::new();
        let mut last = 0;
        if self.map.area != map.area {
            self.map = Buffer::empty(map.area);
        }
        for ((shown, cell), place) in self.map.content.iter_mut().zip(map.content).zip(0..) {
            if !looks_the_same(shown, &cell) {
                changes.extend([place - last, self.stock.cell(&cell)]);
                last = place;
                *shown = cell;
            }
        }
        (port, changes)
    }

    fn log(&mut self, reel: &Reel, context: &Context) -> u32 {
        let now = reel.truth.frame.turn;
        let mut lines = Vec::new();
        for (turn, message) in reel.log(context) {
            if turn + LOG_TURNS > now {
                let ink = if turn == now { message.tone.into() } else { Ink::Dim };
                lines.push(TextLine::of(ink, message.text));
            }
        }
        self.stock.block(&self.theme, &lines)
    }

    fn people(&mut self, reel: &Reel, port: Viewport) -> Vec<Someone> {
        let frame = &reel.truth.frame;
        let mut people = Vec::from_iter(frame.people());
        let centre = reel.picture().centre();
        people.sort_by_key(|one| (!one.is_active(), one.pos.distance_squared(centre)));
        people.truncate(MOST_PEOPLE);
        people.sort_by_key(|one| one.id);

        let mut overlay = Overlay::new(reel, reel.tags.clone(), None);
        let mut all = Vec::new();
        for person in people {
            let name = if person.is_active() {
                reel.tags.token(person).and(Ink::Text, format!(" {}", person.name))
            } else {
                TextLine::of(Ink::Dim, &person.name)
            };
            let subject = Subject::Enemy(person.id);
            let mut someone = self.someone(reel, &mut overlay, subject, &name);
            if person.status != crate::world::Status::Escaped {
                someone.at = place_of(port, person.pos);
            }
            if person.is_active() {
                let look = self.stock.look_of(&self.theme, person.morale.stance.into());
                someone.total = Some((person.morale.total, look));
            }
            all.push(someone);
        }
        for ghost in frame.ghosts.iter().take(MOST_PEOPLE) {
            let name = TextLine::of(Ink::Ghost, &ghost.name);
            let someone = self.someone(reel, &mut overlay, Subject::Ghost(ghost.id), &name);
            all.push(Someone { at: place_of(port, ghost.pos), ..someone });
        }
        all
    }

    fn someone(
        &mut self,
        reel: &Reel,
        overlay: &mut Overlay,
        subject: Subject,
        name: &TextLine,
    ) -> Someone {
        let Self { theme, stock, .. } = self;
        let account = overlay.account_of(subject, &reel.backing(), CARD_WIDTH);
        let actor = match subject {
            Subject::Enemy(id) => Actor::Person(id),
            Subject::Ghost(id) => Actor::Ghost(id),
        };
        Someone {
            id: actor.number().unwrap_or_default(),
            name: stock.line(theme, name),
            at: None,
            total: None,
            why: stock.block(theme, &account.why),
            cards: account.cards.iter().map(|card| stock.card(theme, card, CARD_WIDTH)).collect(),
        }
    }
}

/// Lamps flicker a little on every turn, which would be most of a night's page.
fn looks_the_same(one: &Cell, other: &Cell) -> bool {
    let is_near = |colours: [Color; 2]| match colours {
        [Color::Rgb(r, g, b), Color::Rgb(red, green, blue)] => {
            r.abs_diff(red).max(g.abs_diff(green)).max(b.abs_diff(blue)) <= FLICKER
        }
        [one, other] => one == other,
    };
    one.symbol() == other.symbol()
        && one.modifier == other.modifier
        && is_near([one.bg, other.bg])
        && (one.symbol() == " " || is_near([one.fg, other.fg]))
}

fn place_of(port: Viewport, pos: Pos) -> Option<[u16; 2]> {
    port.place(pos).map(|place| [place.x, place.y])
}
