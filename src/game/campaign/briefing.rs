//! What is known of a block before setting out for it.

use super::{Reward, Road};
use crate::game::Game;
use crate::map::{Light, Past};
use crate::rules::{LEADER, SOLDIER};
use crate::text::{Name, counted, listed, spaced, with_article};
use std::collections::BTreeMap;

pub struct Briefing {
    pub place: String,
    pub light: Light,
    /// Each under a heading.
    pub facts: Vec<(&'static str, String)>,
}

impl Briefing {
    /// `game` is the road's block, just started.
    pub fn of(road: &Road, game: &Game) -> Self {
        let (world, rules) = (&game.world, &game.rules);
        let buildings: Vec<&str> = world.squads.iter().map(|squad| &*squad.name).collect();
        let new = road.brings.map(|kind| {
            format!(
                "{}. {}",
                with_article(&spaced(kind.as_str())),
                rules.about_kind(&rules.kinds[&kind])
            )
        });
        let reward = road.reward.map(|reward| match reward {
            Reward::Stores => "stores: a whole kit's rounds and supplies".to_owned(),
            Reward::Perk(perk) => {
                format!("{}. {}", spaced(perk.as_str()), rules.perks[&perk].about)
            }
        });
        let facts = [
            ("Held by", Some(format!("{}, in {}", world.people.npc_count(), listed(&buildings)))),
            ("Among them", specialists(game)),
            ("New", new),
            ("In charge", commander(game)),
            ("Back", returning(game)),
            ("Haunted", haunting(game)),
            ("Reward", reward),
        ];
        Self {
            place: world.map.name().to_owned(),
            light: world.map.blueprint.light,
            facts: facts
                .into_iter()
                .filter_map(|(heading, words)| Some((heading, words?)))
                .collect(),
        }
    }
}

/// How many there are of each kind but the plainest.
fn specialists(game: &Game) -> Option<String> {
    let mut counts: BTreeMap<Name, usize> = BTreeMap::new();
    for kind in game.world.people.npcs().map(|person| person.profile(&game.rules).kind) {
        *counts.entry(kind).or_default() += 1;
    }
    counts.retain(|kind, _| ![SOLDIER, LEADER].contains(&kind.as_str()));
    let words = counts.into_iter().map(|(kind, count)| match count {
        1 => with_article(&spaced(kind.as_str())),
        _ => counted(count, &spaced(kind.as_str())),
    });
    Some(listed(&words.collect::<Vec<_>>())).filter(|words| !words.is_empty())
}

/// The lines of the commander's sum that come of the run so far.
fn commander(game: &Game) -> Option<String> {
    let commander = super::ending::commander(&game.rules, &game.world)?;
    let earned = commander.breakdown().lines().iter().filter_map(|line| {
        let rule = game.rules.line(line.factor).filter(|rule| rule.origin().is_none())?;
        rule.per.map(|_| format!("{} ({:+})", rule.why.unnamed(), line.value))
    });
    let earned: Vec<String> = earned.collect();
    (!earned.is_empty()).then(|| format!("{}, who {}", commander.name(), listed(&earned)))
}

fn returning(game: &Game) -> Option<String> {
    let known = game.world.map.blueprint.figures.iter().filter_map(|(_, figure)| {
        let memory = match figure.past? {
            Past::Ran => "ran from you",
            Past::Shot => "shot by you",
            Past::Spared => "let go by you",
            Past::Murdered => "murdered by you",
            Past::Laid => "your ghost",
        };
        Some(format!("{} ({memory})", figure.name.as_ref()?))
    });
    Some(listed(&known.collect::<Vec<_>>())).filter(|words| !words.is_empty())
}

fn haunting(game: &Game) -> Option<String> {
    let (map, ghosts) = (&game.world.map, game.world.ghosts.iter().filter(|ghost| !ghost.at_rest));
    let mut homes: Vec<String> =
        ghosts.filter_map(|ghost| Some(map.building_name(ghost.home(map.layout())?))).collect();
    let count = homes.len();
    homes.sort();
    homes.dedup();
    (count > 0).then(|| format!("{}, in {}", counted(count, "ghost"), listed(&homes)))
}
