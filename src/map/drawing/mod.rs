//! Plain drawings, which have no format to say where they are or what their glyphs mean.

mod code;
pub mod dialect;
pub mod doubts;
mod find;
pub mod key;
pub mod labels;
mod margins;
pub mod marks;
mod notes;
mod numbers;
pub mod spaces;
mod split;

use super::Legend;
use super::cells::{Cells, Row};
use super::level::{Drawn, Level};
use crate::text::Problem;
pub use notes::{heading, is_comment};
use std::rc::Rc;

pub fn levels<'a>(text: &'a str, legend: &Legend) -> Result<Vec<Level<'a>>, Problem> {
    let grids = find::grids(text, legend)?;
    let has_player = |rows: &[Row]| rows.iter().any(|row| row.text.contains('@'));
    let size = |rows: &[Row]| rows.iter().map(|row| row.width()).sum::<usize>();
    let any_has_player = grids.iter().any(|grid| has_player(&grid.rows));
    let rivals = grids.iter().filter(|grid| has_player(&grid.rows) == any_has_player);
    let largest = rivals.map(|grid| size(&grid.rows)).max().unwrap_or(0);
    let legend = Rc::new(legend.clone());
    let stated = Rc::new(key::stated(text));
    let level = |grid: find::Found<'a>| {
        // A sketch or a key before the map is much smaller, or lacks the player.
        let is_likely = has_player(&grid.rows) == any_has_player
            && size(&grid.rows) * if any_has_player { 12 } else { 3 } >= largest;
        let legend = legend.clone();
        let stated = stated.clone();
        let draw = move || {
            let cells = margins::cut(split::cells(&grid.rows, &legend)?, &legend);
            Ok(Drawn {
                stated: (*stated).clone(),
                warnings: grid.warnings.clone(),
                ..Drawn::new(cells, None)
            })
        };
        let mut level = Level::new(grid.heading, draw);
        level.is_likely = is_likely;
        level
    };
    Ok(grids.into_iter().map(level).collect())
}

/// Every line but the comments, a character to a cell.
pub fn exact(text: &str) -> Level<'_> {
    Level::new(None, move || {
        let rows =
            Row::all(text).filter(|row| !row.text.starts_with(';') && !row.text.starts_with("```"));
        let mut rows: Vec<Row> = rows.skip_while(|row| row.text.is_empty()).collect();
        while rows.pop_if(|row| row.text.is_empty()).is_some() {}
        Ok(Drawn::new(Cells::of_rows(&rows)?, None))
    })
}
