//! Finds the words written on a grid, which are floor and name their rooms.

use crate::grid::{Grid, Pos};

/// Returns the labels, having replaced each with `floor`. `is_glyph` tells the letters that mean
/// something, and `wall` is a letter that draws the walls and so belongs to no word.
pub fn lift(
    glyphs: &mut Grid<char>,
    floor: char,
    wall: Option<char>,
    is_glyph: impl Fn(char) -> bool,
) -> Vec<(Pos, String)> {
    let mut labels: Vec<(Pos, String)> = Vec::new();
    for (row, y) in glyphs.rows(|glyph| glyph).iter().zip(0..) {
        let row: Vec<char> = row.chars().collect();
        let mut x = 0;
        let mut last_word_end = None;
        while x < row.len() {
            let rest = &row[x..];
            let letters =
                rest.iter().take_while(|&&c| c.is_alphabetic() && Some(c) != wall).count();
            let word: String = rest[..letters].iter().collect();
            // Capitals make a word only where they stand apart, and can be said.
            let is_apart = [x.checked_sub(1), Some(x + letters)].iter().all(|side| {
                side.and_then(|side| row.get(side)).is_some_and(|c| " .#|│".contains(*c))
            });
            let is_capitals = is_apart
                && word.chars().all(char::is_uppercase)
                && word.contains(['A', 'E', 'I', 'O', 'U', 'Y'])
                && word.chars().any(|c| !is_glyph(c) && word.matches(c).count() < 3);
            let word = if is_capitals && is_label_shaped(&word.to_lowercase()) {
                word.to_lowercase()
            } else {
                word
            };
            let (length, text) = match bracketed(rest) {
                Some(text) if !is_glyph('(') => (text.len() + 2, text.iter().collect()),
                _ if is_label_shaped(&word) && !word.chars().all(&is_glyph) => (letters, word),
                _ => {
                    x += letters.max(1);
                    continue;
                }
            };
            let start = Pos::new(x as i32, y);
            (0..length as i32).for_each(|dx| glyphs.set(start.offset(dx, 0), floor));
            let follows_word = x > 0 && last_word_end == Some(x - 1) && row[x - 1] == ' ';
            match labels.last_mut() {
                Some((_, earlier)) if follows_word => *earlier = format!("{earlier} {text}"),
                _ => labels.push((start.offset(length as i32 / 2, 0), text.trim().to_owned())),
            }
            x += length;
            last_word_end = Some(x);
        }
    }
    labels.retain(|(_, text)| !text.is_empty());
    labels
}

/// At least three distinct letters, and no capital after the first.
pub fn is_label_shaped(word: &str) -> bool {
    let mut letters: Vec<char> = word.to_lowercase().chars().collect();
    letters.sort_unstable();
    letters.dedup();
    letters.len() >= 3 && !word.chars().skip(1).any(char::is_uppercase)
}

fn bracketed(rest: &[char]) -> Option<&[char]> {
    let inside = rest.strip_prefix(&['('])?;
    let end = inside.iter().take(80).position(|c| "()#|".contains(*c))?;
    (inside[end] == ')').then(|| &inside[..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_labels_and_crowds_are_not() {
        let row = "#boiler room.eLm.elm.eee.(A1)#";
        let mut glyphs = Grid::filled(row.len() as i32, 1, ' ');
        row.chars().zip(0..).for_each(|(glyph, x)| glyphs.set(Pos::new(x, 0), glyph));
        let labels = lift(&mut glyphs, '.', None, |c| "elm".contains(c));
        assert_eq!(labels.iter().map(|l| &l.1).collect::<Vec<_>>(), ["boiler room", "A1"]);
        assert_eq!(glyphs.rows(|glyph| glyph), ["#...... .....eLm.elm.eee.....#"]);
    }
}
