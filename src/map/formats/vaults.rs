//! The vault.txt of Angband and of Sil, whose rows start with `D:`. The glyphs are those that each
//! file's own header lists, and those that Angband's gen-room.c passes over.

use crate::map::Meaning::*;
use crate::map::cells::{Cells, Row};
use crate::map::format::Format;
use crate::map::level::{Drawn, Key, Level};
use crate::map::{Legend, Meaning};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALL: [(&str, Meaning); 6] =
    [(" ", Void), ("#%", Wall), (":", Cover), ("+", Door), (".^<", Floor), (">", Exit)];
const ANGBAND: [(&str, Meaning); 5] = [
    (LETTERS, Enemy),
    ("1246890", Enemy),
    ("@*", Wall),
    ("`", Cover),
    ("&357~$]|=\"!?_-,/;xX", Floor),
];
/// Up to version 3, with `X` for the hardest rock.
const OLD_ANGBAND: [(&str, Meaning); 3] = [("X", Wall), ("&@89,", Enemy), ("*", Floor)];
/// A room template picks one digit to be its doors, and may leave out its optional walls. This is the
/// room with the first digit and without those walls, in the glyphs of old versions and of new.
const TEMPLATE: [(&str, Meaning); 4] =
    [("1)-", Door), ("234567", Wall), ("89~!", Enemy), ("x(=[*", Floor)];
const SIL: [(&str, Meaning); 6] = [
    (LETTERS, Enemy),
    ("1234?@", Enemy),
    ("$", Wall),
    ("s", Door),
    ("7", Cover),
    (",;0*&!~S", Floor),
];

pub fn read<'a>(text: &'a str, _: &Legend) -> Option<(Format, Vec<Level<'a>>)> {
    let mut vaults: Vec<(Option<&str>, Vec<Row>)> = vec![(None, Vec::new())];
    for row in Row::all(text) {
        let name = row.after("name:").or(row.after("N:")).map(|rest| without_serial(rest.text));
        match (name, row.after("D:")) {
            (Some(name), _) => vaults.push((Some(name), Vec::new())),
            (_, Some(drawn)) => vaults.last_mut()?.1.push(drawn),
            _ => {}
        }
    }
    vaults.retain(|(_, rows)| rows.len() > 1);
    let rows = || vaults.iter().flat_map(|vault| &vault.1).map(|row| row.text.trim());
    let edged = |edge: char| rows().filter(|row| row.starts_with(edge)).count();
    // The games' other files use `D:` for prose.
    if 2 * "#%$@X.".chars().map(edged).sum::<usize>() <= rows().count() {
        return None;
    }
    let has = |mark: &str| text.lines().any(|line| line.starts_with(mark));
    // Sil's `X:` line has three numbers, a vault of Angband's has four, and a room template six.
    let has_numbers = |count: usize| {
        text.lines().any(|line| line.starts_with("X:") && line.matches(':').count() == count)
    };
    let (format, own): (Format, &[(&str, Meaning)]) = match () {
        () if edged('$') > edged('%')
            || has("N:") && (has("F:") || has_numbers(3)) && edged('%') == 0 =>
        {
            (Format::Sil, &SIL)
        }
        () if has("doors:") || has_numbers(6) => (Format::Angband, &TEMPLATE),
        () if has("N:") || !has("name:") && rows().any(|row| row.contains("XX")) => {
            (Format::Angband, &OLD_ANGBAND)
        }
        () => (Format::Angband, &ANGBAND),
    };
    let levels = vaults.into_iter().map(|(name, rows)| {
        Level::new(name, move || {
            Ok(Drawn::new(Cells::of_rows(&rows)?.trimmed()?, Some(Key::of(&[&ALL, own].concat()))))
        })
    });
    Some((format, levels.collect()))
}

fn without_serial(name: &str) -> &str {
    match name.split_once(':') {
        Some((serial, rest)) if serial.trim().parse::<u32>().is_ok() => rest,
        _ => name,
    }
}
