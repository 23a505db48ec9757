//! What a rule set must satisfy beyond having the right keys and types.

use super::{LONGEST_LINE, MOST_EXPANSIONS, Slot, Tables, Training};
use crate::text::{self, Problem, TomlFile};
use std::collections::BTreeMap;
use strum::{IntoEnumIterator, VariantNames};

/// Returns the warnings, or the first error.
pub fn tables(tables: &Tables, file: &TomlFile) -> Result<Vec<Problem>, Problem> {
    numbers(tables, file)?;
    speech(tables, file)?;
    Ok(unspeakable(tables, file))
}

/// Blames the first of `keys` in `table` that the file itself sets.
pub fn blame(file: &TomlFile, table: &[&str], keys: &[&str], message: &str) -> Problem {
    let stated = table.iter().fold(&file.value, |value, key| &value[key]);
    let key = keys.iter().find(|key| stated.get(key).is_some()).unwrap_or(&keys[0]);
    file.problem(&[table, &[key]].concat(), message)
}

fn numbers(tables: &Tables, file: &TomlFile) -> Result<(), Problem> {
    let require = |holds: bool, table: &[&str], keys: &[&str], message: &str| match holds {
        true => Ok(()),
        false => Err(blame(file, table, keys, message)),
    };
    let (bands, overlap) =
        (&tables.bands, "the bands overlap: they must run fight > posture > flee");
    require(bands.fight > bands.posture, &["bands"], &["fight", "posture"], overlap)?;
    require(bands.posture > bands.flee, &["bands"], &["posture", "flee"], overlap)?;
    for training in Training::iter() {
        let weights = tables.training.weights(training);
        let sound = weights.len() == 21 && weights.iter().any(|&weight| weight > 0);
        let message = "a roll needs 21 weights, for 0 to 20, and not all zero";
        require(sound, &["training"], &[&training.to_string()], message)?;
    }
    for (name, weapon) in &tables.weapons {
        require(
            weapon.magazine > 0,
            &["weapons", name.as_str()],
            &["magazine"],
            "a magazine holds at least 1",
        )?;
    }

    let sound = (1..=1_000_000).contains(&tables.player.health);
    require(sound, &["player"], &["health"], "health runs from 1 to 1000000")?;
    require(
        tables.curves.near < tables.curves.far,
        &["curves"],
        &["near", "far"],
        "near must be less than far",
    )
}

fn speech(tables: &Tables, file: &TomlFile) -> Result<(), Problem> {
    let known = || Slot::VARIANTS.iter().copied().chain(tables.words.keys().map(String::as_str));
    let rules = tables.speech.iter().flat_map(|(name, rule)| {
        [
            (vec!["speech", name, "say"], rule.say.as_slice()),
            (vec!["speech", name, "note"], rule.note.as_slice()),
        ]
    });
    for (path, lines) in
        rules.chain(tables.words.iter().map(|(name, list)| (vec!["words", name], list.as_slice())))
    {
        for after_brace in lines.iter().flat_map(|line| line.split('{').skip(1)) {
            let Some((name, _)) = after_brace.split_once('}') else {
                return Err(file.problem(&path, "a { is never closed"));
            };
            if let Some((whose, part)) = name.split_once('.') {
                let people = || Slot::PEOPLE.iter().map(|slot| slot.as_ref());
                let parts = || tables.lives.keys().map(|part| part.as_str());
                if !people().any(|person| person == whose) {
                    return Err(file.problem(&path, text::unknown(whose, people())));
                } else if !parts().any(|known| known == part) {
                    return Err(file.problem(&path, text::unknown(part, parts())));
                }
            } else if name.parse::<Slot>().is_err() && !tables.words.contains_key(name) {
                return Err(file.problem(&path, text::unknown(name, known())));
            }
        }
    }
    Ok(())
}

/// Warns of each line that is too long to be spoken, however its lists are drawn on.
fn unspeakable(tables: &Tables, file: &TomlFile) -> Vec<Problem> {
    type Least<'a> = BTreeMap<&'a str, [usize; 2]>;
    /// The fewest names that must be filled in, and the characters that then come of it.
    fn cost(line: &str, least: &Least) -> Option<[usize; 2]> {
        let mut parts = line.split('{');
        let mut sum = [0, parts.next()?.chars().count()];
        for (name, after) in parts.filter_map(|part| part.split_once('}')) {
            let [names, length] = if name.parse::<Slot>().is_ok() || name.contains('.') {
                [0, 0]
            } else {
                *least.get(name)?
            };
            sum = [sum[0] + 1 + names, sum[1] + length + after.chars().count()];
        }
        (sum[0] <= MOST_EXPANSIONS && sum[1] <= LONGEST_LINE).then_some(sum)
    }
    let mut least = Least::new();
    for _ in 0..MOST_EXPANSIONS {
        let cheapest = |list: &[String]| list.iter().filter_map(|line| cost(line, &least)).min();
        let next: Least = tables
            .words
            .iter()
            .filter_map(|(name, list)| Some((name.as_str(), cheapest(list)?)))
            .collect();
        if std::mem::replace(&mut least, next) == least {
            break;
        }
    }
    let message = format!(
        "this line can never be spoken: it draws on an empty list, or passes the limit of \
         {LONGEST_LINE} characters or of {MOST_EXPANSIONS} {{names}}"
    );
    let stated = tables.speech.iter().filter(|(name, _)| file.value["speech"].get(name).is_some());
    let lines =
        stated.flat_map(|(name, rule)| rule.say.iter().enumerate().map(move |line| (name, line)));
    lines
        .filter(|(_, (_, line))| cost(line, &least).is_none())
        .map(|(name, (index, _))| {
            file.problem(&["speech", name, "say", &index.to_string()], &message)
        })
        .collect()
}
