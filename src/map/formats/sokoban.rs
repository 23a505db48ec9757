//! Sokoban levels, known by having a player and as many boxes as goals.

use crate::grid::Pos;
use crate::map::Meaning::*;
use crate::map::cells::{Cells, Row};
use crate::map::drawing::heading;
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, Meaning};

const GLYPHS: [(&str, Meaning); 4] =
    [(" ", Void), ("#", Wall), ("@+pP", Player), ("-_.$*bB", Floor)];

fn is_board(row: &Row) -> bool {
    let text = row.text.trim();
    (text.contains('#') || text == "-")
        && text.chars().all(|c| GLYPHS.iter().any(|entry| entry.0.contains(c)))
}

fn is_puzzle(board: &[Row]) -> bool {
    let count = |glyphs: &str| {
        board.iter().flat_map(|row| row.text.chars()).filter(|&c| glyphs.contains(c)).count()
    };
    let is_outer_wall = |row: Option<&Row>| {
        row.is_some_and(|row| row.text.trim().chars().all(|c| "# -_*".contains(c)))
    };
    is_outer_wall(board.first())
        && is_outer_wall(board.last())
        && count("@+pP") == 1
        && count("$b") == count(".+P")
        && count("$b*B") > 0
}

pub fn read<'a>(text: &'a str, legend: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let rows: Vec<Row> = Row::all(text).collect();
    let runs: Vec<&[Row]> =
        rows.chunk_by(|above, below| is_board(above) == is_board(below)).collect();
    let boards =
        (0..runs.len()).filter(|&index| is_board(&runs[index][0]) && runs[index].len() > 2);
    let puzzles = boards.clone().filter(|&index| is_puzzle(runs[index])).count();
    if puzzles * 2 <= boards.clone().count()
        || "$*bB".chars().any(|glyph| legend.get(glyph).is_some())
    {
        return None;
    }
    let level = |index: usize| {
        let title = runs
            .get(index + 1)
            .into_iter()
            .flat_map(|notes| notes.iter().take_while(|row| !row.text.trim().is_empty()));
        let title = title.filter_map(|row| row.after("Title:")).map(|row| row.text).next();
        let above = runs[..index]
            .last()
            .and_then(|notes| notes.iter().rfind(|row| !row.text.trim().is_empty()));
        let board = runs[index].to_vec();
        Level::new(title.or(above.map(|row| heading(row.text))), move || {
            Ok(Drawn::new(with_floor(Cells::of_rows(&board)?).trimmed()?, Some(Key::of(&GLYPHS))))
        })
    };
    Some((Format::Sokoban, boards.map(level).collect()))
}

/// The floor is what the player can walk to. The rest is outside, whatever is drawn there.
fn with_floor(mut cells: Cells) -> Cells {
    let glyphs = cells.glyphs.clone();
    let is_player = |pos: &Pos| glyphs.get(*pos).is_some_and(|glyph| "@+pP".contains(glyph));
    for area in glyphs.components(|_, glyph| glyph != '#') {
        let is_inside = area.iter().any(is_player);
        for pos in area.into_iter().filter(|&pos| !is_inside || glyphs.get(pos) == Some(' ')) {
            cells.glyphs.set(pos, if is_inside { '-' } else { ' ' });
        }
    }
    cells
}
