//! The title's picture: the game's name over a street at night. Each cell holds two pixels.

use crate::ui::canvas::Canvas;
use crate::ui::style::{Ink, Rgb, TextLine, noise, speckle};
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::widgets::Widget;

const NAME: [&str; 8] = [
    " ####   ####  ##     #####      ###### ###### ###### ######",
    "##  ## ##  ## ##     ##  ##     ##     ##     ##       ##  ",
    "##     ##  ## ##     ##  ##     ##     ##     ##       ##  ",
    "##     ##  ## ##     ##  ##     #####  #####  #####    ##  ",
    "##     ##  ## ##     ##  ##     ##     ##     ##       ##  ",
    "##     ##  ## ##     ##  ##     ##     ##     ##       ##  ",
    "##  ## ##  ## ##     ##  ##     ##     ##     ##       ##  ",
    " ####   ####  ###### #####      ##     ###### ######   ##  ",
];
const GHOST: [&str; 9] = [
    "  ###  ", " ##### ", " # # # ", " ##### ", "#######", "#######", " ##### ", " ##### ",
    " # # # ",
];
const MOTTO: &str = "They are afraid, and you can read exactly why.";
const HOUSE_WIDTH: i32 = 16;
const LAMPLIGHT: Rgb = Rgb::hex(0xffb24a);

fn is_set(drawing: &[&str], x: i32, y: i32) -> bool {
    let row = usize::try_from(y).ok().and_then(|y| drawing.get(y));
    row.zip(usize::try_from(x).ok()).is_some_and(|(row, x)| row.as_bytes().get(x) == Some(&b'#'))
}

/// From 1 at a centre to 0 at a radius.
fn halo((x, y): (i32, i32), (centre_x, centre_y): (i32, i32), radius: f32) -> f32 {
    (1.0 - ((x - centre_x) as f32).hypot((y - centre_y) as f32) / radius).max(0.0).powi(2)
}

/// Measured in pixels.
struct Street {
    width: i32,
    height: i32,
    kerb: i32,
    /// The name's top left, and the size of each of its dots.
    name: (i32, i32, i32),
}

impl Street {
    fn letter(&self, x: i32, y: i32) -> Option<Rgb> {
        let (left, top, size) = self.name;
        let frost = (y - top) as f32 / (8 * size) as f32;
        is_set(&NAME, (x - left).div_euclid(size), (y - top).div_euclid(size))
            .then(|| Rgb::hex(0xf0f8ff).mix(Rgb::hex(0x4a9ad8), frost))
    }

    fn sky(&self, x: i32, y: i32) -> Rgb {
        let moon = (self.width - self.width / 16 - 1, self.height / 10 + 1);
        let size = 2.0 + self.width as f32 / 45.0;
        let sky =
            Rgb::hex(0x060814).mix(Rgb::hex(0x2c3462), (y as f32 / self.kerb as f32).min(1.0));
        let sky =
            sky.mix(Rgb::hex(0x3a4270), 0.5 * noise(x, y, (23, 4)) * noise(x + 50, y, (9, 3)));
        let (left, top, dot) = self.name;
        let is_behind_name = (left - 2..self.width - left + 2).contains(&x)
            && (top - 1..top + 8 * dot + 5).contains(&y);
        match () {
            () if halo((x, y), moon, size) > 0.0 => {
                Rgb::hex(0xe4e8dc).times(0.8 + 0.2 * noise(x, y, (2, 2)))
            }
            () if speckle(x, y) > 0.992 && !is_behind_name => {
                sky.mix(Rgb::WHITE, 0.1 + 0.3 * speckle(y, x))
            }
            () => sky.mix(Rgb::hex(0x7888c0), 0.6 * halo((x, y), moon, 5.0 * size)),
        }
    }

    fn house(&self, x: i32, y: i32) -> Option<Rgb> {
        let number = x.div_euclid(HOUSE_WIDTH);
        let across = x.rem_euclid(HOUSE_WIDTH);
        let eaves = self.kerb - (self.height as f32 * (0.2 + 0.18 * speckle(number, 3))) as i32;
        let gable = ((HOUSE_WIDTH - (2 * across + 1 - HOUSE_WIDTH).abs()) as f32
            * (0.2 + 0.25 * speckle(number, 5))) as i32;
        let chimney = if (11..13).contains(&across) && speckle(number, 9) > 0.4 { 3 } else { 0 };
        let down = y - eaves - 2;
        let wall = Rgb::hex(0x14141f).times(0.75 + 0.5 * speckle(number, 1));
        let is_window = down >= 0
            && down % 6 < 3
            && y < self.kerb - 2
            && (2..15).contains(&across)
            && (across - 2) % 5 < 2;
        (y >= eaves - gable - chimney).then(|| {
            match speckle(number * 7 + (across - 2) / 5, down / 6) {
                _ if y < eaves => wall.times(0.6),
                _ if !is_window => wall,
                0.72.. => LAMPLIGHT.times(0.85 - 0.08 * (down % 6) as f32),
                0.66.. => Rgb::hex(0x7f8ce0),
                _ => Rgb::hex(0x1c2238),
            }
        })
    }

    fn pixel(&self, x: i32, y: i32) -> Rgb {
        let road = Rgb::hex(0x1c1f2e).times(0.75 + 0.35 * speckle((x + y) / 2, y));
        let mut colour =
            if y >= self.kerb { road } else { self.house(x, y).unwrap_or_else(|| self.sky(x, y)) };
        let tall = self.height / 5;
        for post in [self.width / 11, self.width - self.width / 7] {
            let head = (post, self.kerb + 2 - tall);
            let pool = halo((x, y * 4), (post, (self.kerb + 3) * 4), 2.0 * tall as f32);
            colour =
                colour.mix(LAMPLIGHT, 0.55 * halo((x, y), head, 1.5 * tall as f32) + 0.4 * pool);
            colour = match (x - post, y - head.1) {
                (-1..=1, -1..=0) => Rgb::hex(0xfff0c0),
                (-1..=1, -2) => Rgb::hex(0x0a0a10),
                (0, down) if (1..=tall).contains(&down) => Rgb::hex(0x0a0a10),
                _ => colour,
            };
        }
        let left = self.width - self.width / 7 + self.width / 30 + 2;
        let top = self.kerb - 7;
        colour = colour.mix(Rgb::hex(0x8890ff), 0.3 * halo((x, y), (left + 3, top + 4), 11.0));
        if is_set(&GHOST, x - left, y - top) {
            colour = colour.mix(Rgb::hex(0xdde4ff), 0.75 - 0.06 * (y - top) as f32);
        }
        let mist = (1.0 - (y - self.kerb).abs() as f32 / 7.0).max(0.0) * noise(x, y, (13, 3));
        self.letter(x, y).unwrap_or(colour.mix(Rgb::hex(0x58628c), 0.3 * mist))
    }
}

/// Returns the part under the name, for the menu.
pub fn draw(canvas: &mut Canvas, area: Rect) -> Rect {
    let width = i32::from(area.width);
    let height = 2 * i32::from(area.height);
    let theme = canvas.theme;
    let size = if width >= 150 && height >= 80 { 2 } else { 1 };
    let name = ((width - NAME[0].len() as i32 * size) / 2, height / 16 * 2, size);
    let street = Street { width, height, kerb: height - height / 9, name };
    for Position { x, y } in area.positions() {
        let [upper, lower] = [0, 1].map(|half| (i32::from(x), 2 * i32::from(y) + half));
        let cell = &mut canvas.buffer[(x, y)];
        if theme.is_rich() {
            let [upper, lower] = [upper, lower].map(|(x, y)| street.pixel(x, y));
            let (front, back) =
                theme.paint(upper, if theme.is_unicode() { lower } else { upper }, false);
            cell.set_char(if theme.is_unicode() && front != back { '▀' } else { ' ' })
                .set_fg(front)
                .set_bg(back);
        } else {
            let halves = [upper, lower].map(|(x, y)| street.letter(x, y).is_some());
            let glyph = [[' ', '▄'], ['▀', '█']][usize::from(halves[0])][usize::from(halves[1])];
            cell.set_char(glyph).set_style(theme.style(Ink::Glass));
        }
    }
    let under = (name.1 / 2 + 4 * size + 1) as u16;
    let motto = Rect { y: under, height: 1, ..area }
        .centered_horizontally(Constraint::Length(MOTTO.len() as u16));
    theme.line(&TextLine::of(Ink::Speech, MOTTO)).render(motto, canvas.buffer);
    if theme.is_rich() {
        for Position { x, y } in motto.positions() {
            let (front, back) =
                theme.paint(Ink::Speech.rgb(), street.pixel(x.into(), 2 * i32::from(y)), true);
            canvas.buffer[(x, y)].set_fg(front).set_bg(back);
        }
    }
    Rect { y: under + 1, height: area.height - under - 1, ..area }
}
