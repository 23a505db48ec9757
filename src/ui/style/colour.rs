//! Arithmetic on colours and light.

use anstyle::RgbColor;
use anstyle_lossy::palette::Palette;
use std::sync::LazyLock;

/// The least that text may have against its background (WCAG 2, level AA).
const LEGIBLE: f32 = 4.5;
const FAINT_TINT: u8 = 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// Light, by channel. 1 shows a surface in its own colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glow(pub [f32; 3]);

impl Glow {
    pub fn times(self, strength: f32) -> Self {
        Self(self.0.map(|channel| channel * strength))
    }

    pub fn plus(self, other: Self) -> Self {
        Self([0, 1, 2].map(|channel| self.0[channel] + other.0[channel]))
    }
}

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    pub const fn hex(code: u32) -> Self {
        Self([(code >> 16) as u8, (code >> 8) as u8, code as u8])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let between = |from: u8, to: u8| f32::from(from) * (1.0 - share) + f32::from(to) * share;
        Self([0, 1, 2].map(|channel| (between(self.0[channel], other.0[channel]) + 0.5) as u8))
    }

    pub fn times(self, strength: f32) -> Self {
        self.under(Glow([strength; 3]))
    }

    pub fn under(self, light: Glow) -> Self {
        Self([0, 1, 2].map(|channel| (f32::from(self.0[channel]) * light.0[channel]) as u8))
    }

    pub fn grey(self) -> Self {
        let [red, green, blue] = self.0.map(u16::from);
        Self([((red + 2 * green + blue) / 4) as u8; 3])
    }

    fn luminance(self) -> f32 {
        static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|level| match level as f32 / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                value => ((value + 0.055) / 1.055).powf(2.4),
            })
        });
        let [red, green, blue] = self.0.map(|level| LINEAR[usize::from(level)]);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    pub fn contrast(self, other: Self) -> f32 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(1.0 / ratio)
    }

    /// The least lightening or darkening that can be read on `back`, once `shown` has rounded it.
    pub fn legible_on(self, back: Self, shown: impl Fn(Self) -> Self) -> Self {
        let extreme = if Self::WHITE.contrast(back) >= LEGIBLE { Self::WHITE } else { Self::BLACK };
        let mut steps = (0..12u8).map(|step| self.mix(extreme, f32::from(step) / 12.0));
        steps.find(|&front| shown(front).contrast(back) >= LEGIBLE).unwrap_or(extreme)
    }

    /// The nearest of the 256-colour palette's cube and greys.
    pub fn index(self) -> u8 {
        let [red, green, blue] = self.0;
        // The cube is too coarse for a faint tint: it would make stone pink and olive by turns.
        let tint = red.max(green).max(blue) - red.min(green).min(blue);
        let [red, green, blue] = if tint < FAINT_TINT { self.grey().0 } else { self.0 };
        anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index()
    }

    /// For an index of 16 or more. The first sixteen are each terminal's own.
    pub fn of_index(index: u8) -> Self {
        let RgbColor(red, green, blue) =
            anstyle_lossy::xterm_to_rgb(index.into(), Palette::default());
        Self([red, green, blue])
    }
}

/// A number from 0 to 1 that is always the same for a place, and unlike its neighbours'.
#[inline]
pub fn speckle(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    f32::from(((mixed ^ mixed >> 12).wrapping_mul(0x297a_2d39) >> 24) as u8) / 255.0
}

/// The same, but changing smoothly over patches of a width and height.
#[inline]
pub fn noise(x: i32, y: i32, (width, height): (i32, i32)) -> f32 {
    let column = x.div_euclid(width);
    let row = y.div_euclid(height);
    let across = x.rem_euclid(width) as f32 / width as f32;
    let down = y.rem_euclid(height) as f32 / height as f32;
    let along =
        |row: i32| speckle(column, row) * (1.0 - across) + speckle(column + 1, row) * across;
    along(row) * (1.0 - down) + along(row + 1) * down
}
