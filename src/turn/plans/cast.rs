//! Finding someone for each part of a plan, and their way to its station.

use super::stations::Ground;
use crate::grid::{Dir, Field, Pos, Rect, Tile};
use crate::mind::{PersonId, fortitude};
use crate::rules::{Condition, Mark, Measure, Moment, PartRule, PlanRule, Rules, Subject};
use crate::text::Name;
use crate::turn::facts::PersonAt;
use crate::turn::sound;
use crate::world::{Belief, Part, Person, Route, Witnesses, World};

/// Costs are in halves of a step. A planner would sooner send someone who has this much further to go.
const STAYS_BACK: u32 = 12;
const IN_THE_FOES_SIGHT: u8 = 3;
const OPENING_A_DOOR: u8 = 2;

/// A part, with the way to its station.
pub struct Cast {
    pub part: Part,
    way: Vec<Pos>,
}

pub struct Casting<'a> {
    rules: &'a Rules,
    world: &'a World,
    rule: &'a PlanRule,
    planner: &'a Person,
    ground: Ground<'a>,
}

/// The planner, and those of its squad who would hear a call and still resist.
pub fn in_earshot(rules: &Rules, world: &World, planner: &Person) -> Vec<PersonId> {
    let loudness = rules.senses.order;
    let carries_to = sound::earshot(&rules.senses, world, planner.pos(), loudness);
    let mut near = world.people.npcs_near(planner.pos(), loudness.into());
    near.retain(|&id| {
        let mate = &world.people[id];
        super::can_lead(mate, planner.squad) && (id == planner.id || carries_to(mate.pos()))
    });
    near
}

impl<'a> Casting<'a> {
    /// The places are where it falls, where the foe is, and where that is known from.
    pub fn new(
        rules: &'a Rules,
        world: &'a World,
        rule: &'a PlanRule,
        planner: &'a Person,
        places: [Pos; 3],
    ) -> Self {
        Self { rules, world, rule, planner, ground: Ground::new(world, places) }
    }

    /// Or why the plan cannot be called.
    pub fn all_parts(&self, hearers: &[PersonId]) -> Result<Vec<Cast>, String> {
        let roles = self.rule.parts.iter();
        let fit: Vec<Vec<PersonId>> = roles.map(|role| self.fit_for(role, hearers)).collect();
        let lacking = |role: usize| {
            format!("nobody at {} for part {}", self.rule.parts[role].needs.name(), role + 1)
        };
        let is_needed = |role: usize| !self.rule.parts[role].optional;
        if let Some(role) = (0..fit.len()).find(|&role| is_needed(role) && fit[role].is_empty()) {
            return Err(lacking(role));
        }
        let mut all: Vec<Cast> = Vec::new();
        for (role, fit) in fit.iter().enumerate() {
            let taken: Vec<Part> = all.iter().map(|cast| cast.part).collect();
            match self.one_part(role, fit, &taken) {
                Some(cast) => all.push(cast),
                None if is_needed(role) => return Err(lacking(role)),
                None => {}
            }
        }
        Ok(all)
    }

    pub fn fit_for(&self, role: &PartRule, hearers: &[PersonId]) -> Vec<PersonId> {
        let is_fit = |&id: &PersonId| {
            let person = &self.world.people[id];
            let now = PersonAt::now(self.rules, self.world, person);
            now.fits(&role.when, &role.unless)
                && now.fits(&[], &self.rules.planning.unless)
                && self.has_the_nerve(now, role)
        };
        hearers.iter().copied().filter(is_fit).collect()
    }

    fn has_the_nerve(&self, now: PersonAt, role: &PartRule) -> bool {
        let by_itself = Witnesses { threat: now.seen.threat, ..Witnesses::default() };
        let out_of_cover = Witnesses { cover: None, ..*now.seen };
        let seen = if role.alone { &by_itself } else { &out_of_cover };
        let profile = now.person.profile(self.rules);
        let ordered = Ordered { person: PersonAt { seen, ..now }, has_lantern: role.lantern };
        let total = fortitude::assess_person(self.rules, profile, &ordered).total();
        self.rules.bands.stance(total) >= role.needs
    }

    /// Whoever can reach a fitting station soonest and least seen, of those who have no part yet.
    pub fn one_part(&self, role: usize, fit: &[PersonId], taken: &[Part]) -> Option<Cast> {
        let Self { world, ground, .. } = self;
        let is_spare = |id: &&PersonId| taken.iter().all(|part| part.who != **id);
        let seed = |&id: &PersonId| {
            (world.people[id].pos(), if id == self.planner.id { STAYS_BACK } else { 0 })
        };
        let seeds: Vec<(Pos, u32)> = fit.iter().filter(is_spare).map(seed).collect();
        let starts: Vec<Pos> = seeds.iter().map(|&(pos, _)| pos).collect();
        let mut stations = ground.stations(self.rule.parts[role].station, &starts, taken);
        stations.retain(|choice| {
            (world.is_free(choice.cell) || starts.contains(&choice.cell))
                && taken.iter().all(|part| part.station != choice.cell)
        });
        if seeds.is_empty() || stations.is_empty() {
            return None;
        }
        let field = self.flood(&seeds);
        let cost = |cell: Pos, drawback: u32| Some(field.cost(cell)? + drawback);
        let reached = stations.iter().filter_map(|one| Some((cost(one.cell, one.drawback)?, one)));
        let (_, station) = reached.min_by_key(|&(cost, _)| cost)?;
        let tiles = world.terrain.tiles();
        let back = |&at: &Pos| field.downhill(tiles, at, Dir::coarse_cost, |_| true);
        let mut way: Vec<Pos> = std::iter::successors(Some(station.cell), back).collect();
        let who = world.people.at(way.pop()?)?.id;
        way.reverse();
        let part =
            Part { who, role, station: station.cell, watched: station.watched, is_bullied: false };
        (way.len() <= self.rules.planning.reach.into()).then_some(Cast { part, way })
    }

    fn flood(&self, seeds: &[(Pos, u32)]) -> Field {
        let tiles = self.world.terrain.tiles();
        let ground = &self.ground;
        let toll = |_, to: Pos| {
            let seen = if ground.foe_sees(to) { IN_THE_FOES_SIGHT } else { 0 };
            let door = if tiles.tile(to) == Tile::Door { OPENING_A_DOOR } else { 0 };
            (to != ground.threat).then_some(seen + door)
        };
        let reach = self.rules.planning.reach;
        let window = Rect::around(ground.at, reach.into()).within(tiles.bounds());
        let going = tiles.on_foot(Dir::coarse_cost, toll);
        Field::flood(window, seeds, 3 * u32::from(reach) + STAYS_BACK, going)
    }
}

/// Until the last of them is in place.
pub fn turns_to_gather(world: &World, rule: &PlanRule, parts: &[Cast]) -> u32 {
    let turns = |cast: &Cast| {
        let doors = cast.way.iter().filter(|&&cell| world.terrain.tile(cell) == Tile::Door);
        (cast.way.len() + doors.count() + 1) as u32
    };
    parts.iter().map(turns).fold(rule.countdown.into(), u32::max)
}

pub fn give_orders(world: &mut World, cast: &Cast, news: Belief) {
    let mind = &mut world.people[cast.part.who].mind;
    mind.awareness.learn(news);
    mind.route = Route::along(&cast.way);
    mind.moments.mark(Moment::GotOrders, world.turn);
}

/// Someone as they would be with a part to play.
struct Ordered<'a> {
    person: PersonAt<'a>,
    has_lantern: bool,
}

impl Subject for Ordered<'_> {
    fn condition(&self, condition: Condition) -> bool {
        match condition {
            Condition::UnderOrders | Condition::Alert => true,
            Condition::InDark if self.has_lantern => false,
            _ => self.person.condition(condition),
        }
    }

    fn measure(&self, measure: Measure) -> i32 {
        self.person.measure(measure)
    }

    fn turns_since(&self, mark: Mark) -> Option<u32> {
        self.person.turns_since(mark)
    }

    fn is(&self, fact: Name) -> bool {
        self.person.is(fact)
    }

    fn need(&self, need: Name) -> i32 {
        self.person.need(need)
    }
}
