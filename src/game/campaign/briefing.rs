//! What is known of a block before setting out for it.

use super::{Reward, Road};
use crate::game::Game;
use crate::map::{Light, Past};
use crate::rules::{LEADER, SOLDIER, Task};
use crate::text::{Name, counted, listed, plain, spaced, with_article};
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
        let world = &game.world;
        let rules = &game.rules;
        let buildings: Vec<&str> = world.squads.to_clear().map(|squad| &*squad.name).collect();
        let drawn = world.people.npcs().filter(|person| world.is_enemy(person)).count();
        let enemies = drawn + world.map.latecomers().filter(|one| one.is.is_enemy()).count();
        let against =
            (!buildings.is_empty()).then(|| format!("{enemies}, at {}", listed(&buildings)));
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
            ("Objective", objectives(game, false)),
            ("Optional", objectives(game, true)),
            ("Against", against),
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

/// Each with where it lies, and what the other side will do about it.
pub fn objectives(game: &Game, optional: bool) -> Option<String> {
    let world = &game.world;
    let frames = game.view().objectives;
    let all = world.mission.objectives.iter().zip(&frames);
    let told = all.filter(|(_, frame)| frame.optional == optional).map(|(objective, frame)| {
        let mut words = frame.title.clone();
        if frame.task != Task::Hold
            && let Some(at) = frame.at
        {
            words += &format!(" in {}", world.map.place_name(at));
        }
        if let Some(turn) = frame.by_turn {
            words +=
                &format!(", {} turn {turn}", if frame.task == Task::Hold { "until" } else { "by" });
        }
        if let Some(duty) = objective.duty {
            let keeper = match frame.task {
                Task::Arrest => ", who",
                _ => {
                    &format!(", or {}", duty.keeper.map_or("someone", |id| world.people[id].name()))
                }
            };
            let threat = plain(&objective.rule(&game.rules).threat);
            words += &match frame.task {
                Task::Hold => format!("{keeper} {threat}"),
                _ => {
                    let rule = objective.rule(&game.rules);
                    let turns = u32::from(duty.left) + u32::from(!rule.then.is_empty());
                    let sooner =
                        if rule.on_sight.is_some() { ", or soon after seeing you" } else { "" };
                    format!("{keeper} {threat} {turns} turns after the alarm{sooner}")
                }
            };
        }
        words
    });
    Some(Vec::from_iter(told).join("; ")).filter(|words| !words.is_empty())
}

/// How many there are of each kind but the plainest.
fn specialists(game: &Game) -> Option<String> {
    let mut counts: BTreeMap<Name, usize> = BTreeMap::new();
    let enemies = game.world.people.npcs().filter(|person| game.world.is_enemy(person));
    for kind in enemies.map(|person| person.profile(&game.rules).kind) {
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
            Past::Sickened => return None,
        };
        Some(format!("{} ({memory})", figure.name.as_ref()?))
    });
    Some(listed(&known.collect::<Vec<_>>())).filter(|words| !words.is_empty())
}

fn haunting(game: &Game) -> Option<String> {
    let map = &game.world.map;
    let ghosts = game.world.ghosts.iter().filter(|ghost| !ghost.at_rest);
    let mut homes: Vec<String> =
        ghosts.filter_map(|ghost| Some(map.building_name(ghost.home(map.layout())?))).collect();
    let count = homes.len();
    homes.sort();
    homes.dedup();
    (count > 0).then(|| format!("{}, in {}", counted(count, "ghost"), listed(&homes)))
}
