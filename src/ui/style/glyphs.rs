//! Which characters the terminal can be given, and what stands in for the rest.

use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    /// For East Asian terminals, which may draw lines, blocks and shapes two columns wide.
    Unambiguous,
    Ascii,
}

const STAND_INS: [(&str, &str); 4] = [
    ("▲◆▼Ψ△◇▽ψ", "FPRSfprs"),
    ("│─╭╮╰╯┌┐└┘├┤┬┴┼", "|-+++++++++++++"),
    ("■□█▀▄░·•✓✗", "#o#'.:.*+x"),
    ("→←›…«»†", "><>~<>x"),
];

impl Glyphs {
    /// Replaces whatever was drawn that the terminal cannot show.
    pub fn restrict(self, buffer: &mut Buffer) {
        if self == Self::Unicode {
            return;
        }
        for index in 0..buffer.content.len() {
            let symbol = buffer.content[index].symbol();
            let (Some(first), false) = (symbol.chars().next(), symbol.is_ascii()) else { continue };
            let stand_in = STAND_INS.iter().find_map(|(fancy, plain)| {
                fancy.chars().zip(plain.chars()).find(|pair| pair.0 == first).map(|pair| pair.1)
            });
            let width = symbol.width();
            if stand_in.is_some() || self == Self::Ascii || symbol.width_cjk() != width {
                let plain = buffer.content[index].set_char(stand_in.unwrap_or('?')).clone();
                buffer
                    .content
                    .iter_mut()
                    .skip(index)
                    .take(width)
                    .for_each(|cell| *cell = plain.clone());
            }
        }
    }
}
