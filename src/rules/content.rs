//! Checks that lines, kinds, traits, weapons and abilities name only things that exist, and that
//! nothing in a file would be ignored in silence.

use super::names::Names;
use super::{Effect, Factor, LineRule, Named, SOLDIER, Tables, Task, WHO};
use crate::text::{self, Name, Problem, TomlFile};
use serde_json::Value;
use std::collections::BTreeMap;
use strum::VariantNames;
use unicode_width::UnicodeWidthChar;

/// Of each sort of content.
const MOST: usize = 64;
const LARGEST_MULTIPLIER: f64 = 100.0;

/// Returns the warnings, or the first error. `base` is the rule set that the file changes.
pub fn check(tables: &Tables, base: &Value, file: &TomlFile) -> Result<Vec<Problem>, Problem> {
    let check = Check { tables, file };
    let names = Names { tables, file };
    for (sort, count) in [
        ("kinds", tables.kinds.len()),
        ("traits", tables.traits.len()),
        ("abilities", tables.abilities.len()),
        ("kits", tables.kits.len()),
        ("perks", tables.perks.len()),
        ("lives", tables.lives.len()),
        ("offers", tables.offers.len()),
    ] {
        check.require(count <= MOST, &[sort], &format!("there may be at most {MOST} {sort}"))?;
    }
    for line in &tables.lines {
        check_line(&names, line, &base["factors"][line.factor.name()])?;
    }
    for (name, rule) in &tables.speech {
        names.facts(&["speech", name], &rule.when, &rule.unless)?;
        rule.after.map_or(Ok(()), |mark| names.mark(mark, &["speech", name, "after"]))?;
    }
    for (name, offer) in &tables.offers {
        names.facts(&["offers", name.as_str()], &offer.when, &offer.unless)?;
        check.lines(&offer.say, &[WHO], &["offers", name.as_str(), "say"])?;
    }
    for (name, part) in &tables.lives {
        let name = name.as_str();
        let message = format!("a part of a life needs a list of that name, as `words.{name}`");
        check.require(tables.words.contains_key(name), &["lives", name], &message)?;
        check.lines(&part.appeal, &[WHO, name], &["lives", name, "appeal"])?;
        check.lines(std::slice::from_ref(&part.note), &[name], &["lives", name, "note"])?;
    }
    for (name, hunt) in
        tables.abilities.iter().filter_map(|(name, one)| Some((name, one.hunt.as_ref()?)))
    {
        let path = ["abilities", name.as_str(), "hunt"];
        names.facts(&path, &hunt.until, &[])?;
        let is_sound = |effect: &Effect| !effect.is_only_for_states() && *effect != Effect::Hunt;
        let message = "a hunt cannot begin with `hunt`, or with an effect that is only for states";
        check.require(hunt.effects.iter().all(is_sound), &path, message)?;
        check.require(!hunt.until.is_empty(), &path, "`until` needs at least one fact")?;
    }
    let idle = names.check_behaviour(base)?;
    names.check_plans()?;
    check.people()?;
    check.campaign()?;
    let of_ghosts = names.check_ghosts(base)?;
    Ok(check.near_misses(base).chain(check.unused(base)).chain(idle).chain(of_ghosts).collect())
}

/// The names that the file adds to a table of the base.
pub fn added<'a>(
    file: &'a TomlFile,
    base: &'a Value,
    sort: &'a str,
) -> impl Iterator<Item = &'a str> {
    let stated = file.value[sort].as_object().into_iter().flat_map(|table| table.keys());
    stated.map(String::as_str).filter(move |name| base[sort].get(name).is_none())
}

/// `built_in` is the line as it was before the file changed it.
fn check_line(names: &Names, line: &LineRule, built_in: &Value) -> Result<(), Problem> {
    let name = line.factor.name();
    let at = |key| ["factors", name, key];
    let message = "this is the name of the line that holds a stance in its band";
    names.require(line.factor != Factor::Held, &["factors", name], message)?;
    names.facts(&["factors", name], &line.when, &line.unless)?;
    line.per.map_or(Ok(()), |count| names.count(count, &at("per")))?;
    line.dulls.map_or(Ok(()), |dulling| names.count(dulling.per, &at("dulls")))?;
    line.after.map_or(Ok(()), |mark| names.mark(mark, &at("after")))?;
    for (key, is_set, needed, has_it) in [
        ("every", line.every.is_some(), "per", line.per.is_some()),
        ("limit", line.limit.is_some(), "per", line.per.is_some()),
        ("turns", line.turns.is_some(), "after", line.after.is_some()),
        ("fade_turns", line.fade_turns.is_some(), "after", line.after.is_some()),
    ] {
        let message = format!("`{key}` means nothing without `{needed}`");
        names.require(!is_set || has_it || built_in.get(key).is_some(), &at(key), &message)?;
    }
    let mut reasons = vec![("why", line.why)];
    if let Some(case) = &line.second {
        names.facts(&at("else"), &case.when, &case.unless)?;
        reasons.push(("else", case.why));
    }
    for (key, why) in reasons {
        if let Some(slot) = why.slots().find(|slot| !Named::VARIANTS.contains(slot)) {
            let message = text::unknown(slot, Named::VARIANTS.iter().copied());
            return Err(names.file.problem(&at(key), message));
        }
    }
    Ok(())
}

struct Check<'a> {
    tables: &'a Tables,
    file: &'a TomlFile<'a>,
}

impl Check<'_> {
    fn require(&self, holds: bool, path: &[&str], message: &str) -> Result<(), Problem> {
        if holds { Ok(()) } else { Err(self.file.problem(path, message)) }
    }

    /// There must be one, and each may name only these slots.
    fn lines(&self, lines: &[String], slots: &[&str], path: &[&str]) -> Result<(), Problem> {
        self.require(!lines.is_empty(), path, "this needs at least one line")?;
        match lines.iter().flat_map(|line| text::slots(line)).find(|slot| !slots.contains(slot)) {
            Some(slot) => Err(self.file.problem(path, text::unknown(slot, slots.iter().copied()))),
            None => Ok(()),
        }
    }

    fn is_one_of<T>(
        &self,
        name: Name,
        all: &BTreeMap<Name, T>,
        path: &[&str],
    ) -> Result<(), Problem> {
        let unknown = || text::unknown(name.as_str(), all.keys().map(|name| name.as_str()));
        if all.contains_key(&name) { Ok(()) } else { Err(self.file.problem(path, unknown())) }
    }

    fn people(&self) -> Result<(), Problem> {
        let tables = self.tables;
        // The soldier comes first, since a mistake there is inherited by every other kind.
        let mut kinds: Vec<_> =
            tables.kinds.iter().map(|(name, kind)| (name.as_str(), kind)).collect();
        kinds.sort_by_key(|&(name, _)| name != SOLDIER);
        for (name, kind) in kinds {
            let at = |key| ["kinds", name, key];
            self.is_one_of(kind.weapon, &tables.weapons, &at("weapon"))?;
            self.multipliers(&kind.factors, at("factors"))?;
            let shows = kind.glyph.width() == Some(1) && !kind.glyph.is_whitespace();
            self.require(shows, &at("glyph"), "a glyph is one character, one column wide")?;
            let in_order = kind.fortitude.is_none_or(|[low, high]| low <= high && high <= 20);
            self.require(
                in_order,
                &at("fortitude"),
                "fortitude is [lowest, highest], from 0 to 20",
            )?;
            self.require(kind.share <= 100, &at("share"), "a share is a percentage, up to 100")?;
        }
        for (name, quirk) in &tables.traits {
            let at = |key| ["traits", name.as_str(), key];
            quirk
                .weapon
                .into_iter()
                .try_for_each(|name| self.is_one_of(name, &tables.weapons, &at("weapon")))?;
            self.multipliers(&quirk.factors, at("factors"))?;
        }
        Ok(())
    }

    fn campaign(&self) -> Result<(), Problem> {
        let tables = self.tables;
        let campaign = &self.tables.campaign;
        for (&kind, &share) in &campaign.shares {
            let path = ["campaign", "shares", kind.as_str()];
            self.is_one_of(kind, &tables.kinds, &path)?;
            self.require(share <= 100, &path, "a share is a percentage, up to 100")?;
        }
        self.is_one_of(campaign.kit, &tables.kits, &["campaign", "kit"])?;
        self.is_one_of(campaign.gaoler, &tables.kinds, &["campaign", "gaoler"])?;
        let message = "starting fortitude runs from 0 to 20";
        self.require(campaign.partner <= 20, &["campaign", "partner"], message)?;
        self.require(campaign.hold_turns > 0, &["campaign", "hold_turns"], "this is at least 1")?;
        for (key, [low, high]) in [("steady", campaign.steady), ("hostage", campaign.hostage)] {
            let message = "fortitude is [lowest, highest], from 0 to 20";
            self.require(low <= high && high <= 20, &["campaign", key], message)?;
        }
        for (name, block) in campaign.blocks() {
            let is_sound = |mission: &Vec<Task>| match mission[..] {
                [_] => true,
                [first, second] => first != second && second != Task::Hold,
                _ => false,
            };
            let message = "a mission is one objective or two different ones, of which the second is not `hold`";
            self.require(
                block.missions.iter().all(is_sound),
                &["campaign", name, "missions"],
                message,
            )?;
            let ([width, height], at) =
                (block.size.map(usize::from), |key| ["campaign", name, key]);
            block
                .brings
                .iter()
                .try_for_each(|&kind| self.is_one_of(kind, &tables.kinds, &at("brings")))?;
            self.require(width >= 30 && height >= 18, &at("size"), "a block is at least [30, 18]")?;
            let crowd = [
                block.enemies,
                block.rivals,
                block.ghosts,
                campaign.harder_enemies,
                campaign.most_returning,
            ]
            .map(usize::from)
            .iter()
            .sum::<usize>();
            let message =
                "a block holds at least one enemy, and at most one enemy or ghost to 25 cells";
            self.require(
                block.enemies > 0 && crowd * 25 <= width * height,
                &at("enemies"),
                message,
            )?;
        }
        Ok(())
    }

    fn multipliers(&self, factors: &BTreeMap<Name, f64>, table: [&str; 3]) -> Result<(), Problem> {
        let valid = || self.tables.lines.iter().map(|line| line.factor.name());
        for (name, by) in factors {
            let path = [table.as_slice(), &[name.as_str()]].concat();
            if !valid().any(|known| known == name.as_str()) {
                return Err(self.file.problem(&path, text::unknown(name.as_str(), valid())));
            }
            self.require(
                by.abs() <= LARGEST_MULTIPLIER,
                &path,
                "a multiplier runs from -100 to 100",
            )?;
        }
        Ok(())
    }

    /// A new name that is one slip from a built-in one was probably meant to change it.
    fn near_misses<'a>(&'a self, base: &'a Value) -> impl Iterator<Item = Problem> {
        [
            "factors",
            "kinds",
            "traits",
            "ghosts",
            "kits",
            "perks",
            "needs",
            "terms",
            "actions",
            "plans",
            "deeds",
            "ghost_states",
        ]
        .into_iter()
        .flat_map(move |sort| {
            added(self.file, base, sort).filter_map(move |name| {
                let built_in = base[sort].as_object()?.keys().map(String::as_str);
                let close = built_in
                    .filter(|known| known.len() > 4)
                    .find(|known| text::is_one_slip(name, known))?;
                let message = format!("this adds `{name}`; to change `{close}`, spell it so");
                Some(self.file.problem(&[sort, name], message))
            })
        })
    }

    fn unused<'a>(&'a self, base: &'a Value) -> impl Iterator<Item = Problem> {
        let tables = self.tables;
        let is_carried = |name: Name| {
            tables.kinds.values().any(|kind| kind.weapon == name)
                || tables.traits.values().any(|quirk| quirk.weapon == Some(name))
        };
        let weapons =
            added(self.file, base, "weapons").filter(move |name| !is_carried(Name::new(name)));
        let weapons = weapons.map(|name| {
            let message = format!("nobody carries `{name}`; give a kind `weapon = \"{name}\"`");
            self.file.problem(&["weapons", name], message)
        });
        let is_used = |name: &str| tables.ghosts.values().any(|kind| kind.ability.as_str() == name);
        let abilities =
            added(self.file, base, "abilities").filter(move |name| !is_used(name)).map(|name| {
                let message =
                    format!("no ghost type has `{name}`; give one `ability = \"{name}\"`");
                self.file.problem(&["abilities", name], message)
            });
        weapons.chain(abilities)
    }
}
