//! What a rule set must satisfy beyond having the right keys and types.

use super::{GhostType, LONGEST_LINE, MOST_EXPANSIONS, Slot, Tables, Training};
use crate::text::{self, Problem, TomlFile};
use std::collections::BTreeMap;
use strum::{IntoEnumIterator, VariantNames};

const MAX_GHOST_TYPES: usize = 64;

/// Returns the warnings, or the first error.
pub fn tables(tables: &Tables, file: &TomlFile) -> Result<Vec<Problem>, Problem> {
    numbers(tables, file)?;
    speech(tables, file)?;
    Ok([ghosts(tables, file)?, unspeakable(tables, file)].concat())
}

/// Blames the first of `keys` in `table` that the file itself sets.
fn blame(file: &TomlFile, table: &[&str], keys: &[&str], message: &str) -> Problem {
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
    let needs = &tables.needs;
    for (name, need) in
        [("hunger", &needs.hunger), ("fatigue", &needs.fatigue), ("company", &needs.company)]
    {
        let sound = need.per_turn > 0 && (1..=need.longest).contains(&need.shortest);
        let message = "a need takes per_turn of at least 1, and 1 <= shortest <= longest";
        require(sound, &["needs", name], &["shortest", "longest", "per_turn"], message)?;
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
            if name.parse::<Slot>().is_err() && !tables.words.contains_key(name) {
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
            let [names, length] =
                if name.parse::<Slot>().is_ok() { [0, 0] } else { *least.get(name)? };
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

fn ghosts(tables: &Tables, file: &TomlFile) -> Result<Vec<Problem>, Problem> {
    let enabled: Vec<(&String, &GhostType)> =
        tables.ghosts.iter().filter(|(_, k)| k.enabled).collect();
    if enabled.is_empty() || tables.ghosts.len() > MAX_GHOST_TYPES {
        let message = format!("there must be from 1 to {MAX_GHOST_TYPES} ghost types");
        return Err(file.problem(&["ghosts"], message));
    }
    for (name, kind) in &tables.ghosts {
        ghost_type(kind, |keys, message| blame(file, &["ghosts", name], keys, message))?;
    }
    if tables.haunting.hunts_at == 0 {
        return Err(file.problem(&["haunting", "hunts_at"], "`hunts_at` must be at least 1"));
    }
    let mut warnings = Vec::new();
    for (index, (name, kind)) in enabled.iter().enumerate() {
        if let Some((twin, _)) = enabled[..index].iter().find(|(_, k)| tables.are_twins(k, kind)) {
            let stated = if file.value["ghosts"].get(name).is_some() { name } else { twin };
            let message = format!(
                "`{name}` and `{twin}` cannot be told apart, so either name will do for both"
            );
            warnings.push(file.problem(&["ghosts", stated, "evidence"], message));
        }
    }
    Ok(warnings)
}

fn ghost_type(kind: &GhostType, blame: impl Fn(&[&str], &str) -> Problem) -> Result<(), Problem> {
    let rolls: [&[(&str, f64)]; 4] = [
        &[("travel_chance", kind.travel_chance), ("interact_chance", kind.interact_chance)],
        &[("disturb_chance", kind.disturb_chance), ("manifest_chance", kind.manifest_chance)],
        &[("return_chance", kind.return_chance)],
        &[("sls_chance", kind.sls_chance)],
    ];
    for roll in rolls {
        if let Some((key, _)) = roll.iter().find(|(_, chance)| !(0.0..=1.0).contains(chance)) {
            return Err(blame(&[key], &format!("`{key}` runs from 0 to 1")));
        }
        if roll.iter().map(|(_, chance)| chance).sum::<f64>() > 1.0 + 1e-9 {
            let parts: Vec<String> =
                roll.iter().map(|(key, chance)| format!("{key} {chance}")).collect();
            let keys: Vec<&str> = roll.iter().map(|&(key, _)| key).collect();
            return Err(blame(&keys, &format!("{} sum past 1", text::listed(&parts))));
        }
    }
    if kind.evidence.len() != 3 || kind.evidence.windows(2).any(|two| two[0] == two[1]) {
        return Err(blame(&["evidence"], "a type has three different kinds of evidence"));
    }
    Ok(())
}
