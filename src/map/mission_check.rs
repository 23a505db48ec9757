//! Finds the objectives that could not be met, and the triggers that would never fire.

use super::blueprint::Map;
use super::figure::Figure;
use super::meaning::Meaning;
use super::mission::{MOST_OF_EACH, Objective, Trigger, is_same_name};
use crate::grid::{Item, Pos};
use crate::rules::Task;
use crate::text::{self, Problem, TomlFile};
use serde_json::json;

#[derive(Default)]
pub struct Doubts {
    pub warnings: Vec<Problem>,
    /// An objective that is not optional is out of reach.
    pub cannot_be_won: bool,
}

struct Check<'a> {
    map: &'a Map,
    file: TomlFile<'a>,
    doubts: Doubts,
}

/// What makes no sense is an error, and what would only be in vain is a warning.
pub fn check(map: &Map) -> Result<Doubts, Problem> {
    let plan = &map.blueprint;
    if plan.objectives.is_empty() && plan.triggers.is_empty() {
        return Ok(Doubts::default());
    }
    let file = plan.settings_text.blaming(json!({}));
    let mut check = Check { map, file, doubts: Doubts::default() };
    for (table, count) in [("objectives", plan.objectives.len()), ("triggers", plan.triggers.len())]
    {
        let message = format!("there may be at most {MOST_OF_EACH} {table}");
        check.require(count <= MOST_OF_EACH, &[table], &message)?;
        let message = format!("an arena has no player, and so no {table}");
        check.require(count == 0 || !plan.arena, &[table], &message)?;
    }
    for (index, objective) in plan.objectives.iter().enumerate() {
        check.objective(objective, &["objectives", &index.to_string()], &[])?;
    }
    for (index, trigger) in plan.triggers.iter().enumerate() {
        check.trigger(trigger, &["triggers", &index.to_string()])?;
    }
    Ok(check.doubts)
}

impl Check<'_> {
    fn require(&self, holds: bool, path: &[&str], message: &str) -> Result<(), Problem> {
        if holds { Ok(()) } else { Err(self.file.problem(path, message)) }
    }

    fn warn(&mut self, path: &[&str], message: impl AsRef<str>) {
        self.doubts.warnings.push(self.file.problem(path, message));
    }

    /// `brought` are those who come with it, if a trigger adds it.
    fn objective(
        &mut self,
        objective: &Objective,
        table: &[&str],
        brought: &[Figure],
    ) -> Result<(), Problem> {
        let at = |key| [table, &[key]].concat();
        let Objective { task, who, room, by_turn, guard, .. } = objective;
        let takes_a_name = matches!(task, Task::Rescue | Task::Arrest | Task::Lay);
        let message = "only `rescue`, `arrest` and `lay` take `who`";
        self.require(who.is_none() || takes_a_name, &at("who"), message)?;
        let message = "`arrest` needs `who`: a `name` from the legend";
        self.require(who.is_some() || *task != Task::Arrest, table, message)?;
        let takes_a_room = matches!(task, Task::Hold | Task::Seize);
        let message = "only `hold` and `seize` take `room`";
        self.require(room.is_none() || takes_a_room, &at("room"), message)?;
        self.require(*by_turn != Some(0), &at("by_turn"), "`by_turn` must be at least 1")?;
        if let Some(guard) = guard {
            let message = "the one to arrest sees to their own escape, so there is no `guard`";
            self.require(*task != Task::Arrest, &at("guard"), message)?;
            self.called(guard, Meaning::is_enemy, "enemy", &at("guard"), brought)?;
        }
        let places = self.places(objective, table, brought)?;
        let title = objective.title();
        if let Some(cut_off) = places.iter().find(|&&place| !self.map.is_reachable(place)) {
            let Pos { x, y } = cut_off;
            self.warn(table, format!("nobody could {title}: {x},{y} is out of reach"));
            self.doubts.cannot_be_won |= !objective.optional;
        } else if let Some(turn) = *by_turn
            && *task != Task::Hold
            && let Some(steps) = places.iter().map(|&place| self.fewest_steps_to(place)).max()
            && steps > turn
        {
            let message =
                format!("nobody could {title} by turn {turn}: it is at least {steps} steps away");
            self.warn(&at("by_turn"), message);
            self.doubts.cannot_be_won |= !objective.optional;
        }
        Ok(())
    }

    /// To the cell beside it, as the crow flies from the nearest way in.
    fn fewest_steps_to(&self, place: Pos) -> u32 {
        let ways = self.map.ways_in().into_iter();
        ways.map(|way| (way.at.steps_to(place) - 1).max(0) as u32).min().unwrap_or(0)
    }

    /// Where the player would have to get to.
    fn places(
        &self,
        objective: &Objective,
        table: &[&str],
        brought: &[Figure],
    ) -> Result<Vec<Pos>, Problem> {
        let at = |key| [table, &[key]].concat();
        let room =
            objective.room.as_deref().map(|room| self.place(room, &at("room"))).transpose()?;
        let people = |is_it: fn(Meaning) -> bool, noun: &str| match &objective.who {
            Some(who) => self.called(who, is_it, noun, &at("who"), brought),
            None => self.all_who_are(is_it, noun, table, brought),
        };
        match objective.task {
            Task::Clear => Ok(Vec::new()),
            Task::Hold => Ok(Vec::from_iter(room)),
            Task::Arrest => people(Meaning::is_enemy, "enemy"),
            Task::Rescue => people(|is| is == Meaning::Hostage, "hostage"),
            Task::Lay => people(|is| is == Meaning::Ghost, "ghost"),
            Task::Seize => {
                let layout = self.map.layout();
                let counts = |&&(pos, item): &&(Pos, Item)| {
                    item == Item::Papers
                        && room.is_none_or(|room| layout.room_at(room) == layout.room_at(pos))
                };
                let items = self.map.blueprint.items.iter();
                let papers: Vec<Pos> = items.filter(counts).map(|&(pos, _)| pos).collect();
                let message = match room {
                    Some(_) => "there are no papers to seize in that `room`",
                    None => "there are no papers to seize; name a glyph \"papers\" under [legend]",
                };
                self.require(!papers.is_empty(), table, message).map(|()| papers)
            }
        }
    }

    fn all_who_are(
        &self,
        is_it: fn(Meaning) -> bool,
        noun: &str,
        path: &[&str],
        brought: &[Figure],
    ) -> Result<Vec<Pos>, Problem> {
        let drawn = self.map.blueprint.figures.iter().filter(|(_, figure)| is_it(figure.is));
        let places: Vec<Pos> = drawn.map(|&(pos, _)| pos).collect();
        let has_any = !places.is_empty() || brought.iter().any(|figure| is_it(figure.is));
        let message = format!("the map has no {noun}; name a glyph \"{noun}\" under [legend]");
        self.require(has_any, path, &message).map(|()| places)
    }

    /// Where the one person of this name is drawn, unless they are brought.
    fn called(
        &self,
        name: &str,
        is_it: fn(Meaning) -> bool,
        noun: &str,
        path: &[&str],
        brought: &[Figure],
    ) -> Result<Vec<Pos>, Problem> {
        let drawn = self.map.blueprint.figures.iter().map(|(pos, figure)| (Some(*pos), figure));
        let everyone = drawn.chain(brought.iter().map(|figure| (None, figure)));
        let named = everyone
            .filter(|(_, figure)| is_it(figure.is))
            .filter_map(|(pos, figure)| Some((pos, figure.name.as_deref()?)));
        let found = Vec::from_iter(named.clone().filter(|(_, known)| is_same_name(known, name)));
        let message = match found[..] {
            [(pos, _)] => return Ok(Vec::from_iter(pos)),
            [] => {
                let unknown = text::unknown(name, named.map(|(_, known)| known));
                format!("no {noun} on the map is called that: {unknown}")
            }
            _ => format!("more than one {noun} is called `{}`", text::plain(name)),
        };
        Err(self.file.problem(path, message))
    }

    fn place(&self, place: &str, path: &[&str]) -> Result<Pos, Problem> {
        match self.map.place_called(place) {
            Some(pos) if self.map.tiles().is_walkable(pos) => Ok(pos),
            Some(_) => Err(self.file.problem(path, "nobody can stand on that cell")),
            None => {
                let labels = self.map.blueprint.labels.iter().map(|(_, label)| label.as_str());
                let unknown = text::unknown(place, labels);
                Err(self.file.problem(path, format!("no room has that label: {unknown}")))
            }
        }
    }

    fn trigger(&mut self, trigger: &Trigger, table: &[&str]) -> Result<(), Problem> {
        let at = |key| [table, &[key]].concat();
        let Trigger { on_turn, entering, settled, won, lost, say, bring, objective, .. } = trigger;
        let causes = [
            on_turn.is_some(),
            entering.is_some(),
            settled.is_some(),
            won.is_some(),
            lost.is_some(),
        ];
        let message =
            "a trigger has exactly one of `on_turn`, `entering`, `settled`, `won` and `lost`";
        self.require(causes.into_iter().filter(|&is_given| is_given).count() == 1, table, message)?;
        let does_anything = say.is_some() || !bring.is_empty() || objective.is_some();
        self.require(does_anything, table, "a trigger needs `say`, `bring` or `objective`")?;
        let message = format!("a trigger may bring at most {MOST_OF_EACH} people");
        self.require(bring.len() <= MOST_OF_EACH, &at("bring"), &message)?;
        if let Some(place) = &trigger.at {
            self.require(!bring.is_empty(), &at("at"), "`at` means nothing without `bring`")?;
            if !self.map.is_reachable(self.place(place, &at("at"))?) {
                self.warn(&at("at"), "whoever is brought here would be out of reach");
            }
        } else if !bring.is_empty() {
            let has_a_gate = self.map.way_off_from(self.map.blueprint.start).is_some();
            let message = "the map has no way off for them to come in by, so this needs `at`";
            self.require(has_a_gate, &at("bring"), message)?;
        }
        if let Some(objective) = objective {
            self.objective(objective, &at("objective"), bring)?;
        }
        if let Some(why) = self.why_it_never_fires(trigger, &at("entering"))? {
            self.warn(table, format!("this trigger never fires: {why}"));
        }
        Ok(())
    }

    fn why_it_never_fires(
        &self,
        trigger: &Trigger,
        entering: &[&str],
    ) -> Result<Option<String>, Problem> {
        let objectives = &self.map.blueprint.objectives;
        if let Some(room) = &trigger.entering {
            let is_reachable = self.map.is_reachable(self.place(room, entering)?);
            return Ok((!is_reachable).then(|| "that room is out of reach".to_owned()));
        }
        if let Some(turn) = trigger.on_turn {
            let adds_more = self.map.blueprint.triggers.iter().any(|one| one.objective.is_some());
            let last = last_turn(objectives).filter(|&last| last < turn && !adds_more);
            return Ok(last.map(|last| format!("the game is over by turn {last}")));
        }
        let number = trigger.settled.or(trigger.won).or(trigger.lost).unwrap_or_default();
        let count = objectives.len().max(1);
        Ok((!(1..=count).contains(&number))
            .then(|| format!("objectives are numbered from 1, and the map has {count}")))
    }
}

/// The turn by which all are settled, if each has one.
fn last_turn(objectives: &[Objective]) -> Option<u32> {
    let turns: Option<Vec<u32>> = objectives.iter().map(|objective| objective.by_turn).collect();
    if objectives.iter().any(|objective| !objective.optional) {
        turns?.into_iter().max()
    } else {
        None
    }
}
