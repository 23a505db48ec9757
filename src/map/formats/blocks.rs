//! The `MAP` blocks that the .des files of Crawl and of NetHack both draw in.

use crate::map::cells::Row;

/// The rows between each `MAP` and its `ENDMAP`, with the lines since the last block, and until the next.
pub fn map_blocks<'a, 'b>(rows: &'b [Row<'a>]) -> Vec<[&'b [Row<'a>]; 3]> {
    let parts: Vec<&[Row]> = rows.split(|row| row.text.trim() == "MAP").collect();
    let end_of = |part: &[Row]| part.iter().position(|row| row.text.trim() == "ENDMAP");
    let block = |two: &[&'b [Row<'a>]]| {
        let before = &two[0][end_of(two[0]).map_or(0, |end| end + 1)..];
        let end = end_of(two[1])?;
        (end > 0).then(|| [before, &two[1][..end], &two[1][end + 1..]])
    };
    parts.windows(2).filter_map(block).collect()
}
