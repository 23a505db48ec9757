//! Plans and bombs as data: whole in a frame, and in a view as far as the player has got wind of them.

use crate::grid::Pos;
use crate::mind::PersonId;
use crate::rules::{Rules, Stance};
use crate::text::Name;
use crate::turn::bombs::noticed_within;
use crate::turn::plans::total_under_orders;
use crate::world::{Bomb, Knowledge, Part, Person, Plan, Weighing, World};
use serde::{Deserialize, Serialize};

/// A plan under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanFrame {
    /// The name of its rule.
    pub plan: Name,
    /// Who called it.
    pub by: PersonId,
    /// That person's name.
    pub leader: String,
    /// Where it will fall.
    pub at: Pos,
    /// The turns until it goes, counting the one on which it does. It is 0 once it has gone.
    pub goes_in: u32,
    /// The turns until it is called off.
    pub ends_in: u32,
    /// Who does what.
    pub parts: Vec<PartFrame>,
    /// Of those in sight without whom it would fail, the one who has the least nerve to lose.
    pub hangs_on: Option<PersonId>,
    /// Whether someone has been bullied or replaced, which it survives only once.
    pub patched: bool,
    /// Why it was chosen. A view leaves this out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) reasons: Vec<Weighing>,
}

/// One person's part in a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartFrame {
    /// Who plays it.
    pub who: PersonId,
    /// Their name, as it was called out.
    pub name: String,
    /// The part, as it was called out.
    pub told: String,
    /// Where they are to be when the plan goes.
    pub station: Pos,
    /// The stance below which they balk.
    pub needs: Stance,
    /// Whether the plan would now go on without them.
    pub optional: bool,
    /// The points that they must lose to balk, if they are in sight.
    pub margin: Option<i32>,
}

/// A bomb that has been thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BombFrame {
    #[serde(flatten)]
    pub at: Pos,
    pub radius: u8,
    /// The commands that the player has left to get clear.
    pub turns: u32,
}

impl PlanFrame {
    /// Whether it would fail without this person.
    pub fn needs(&self, who: PersonId) -> bool {
        self.goes_in > 0 && self.by == who
            || self.parts.iter().any(|part| part.who == who && !part.optional)
    }
}

impl BombFrame {
    /// It takes no account of walls, which the player may not have seen.
    pub fn may_catch(&self, pos: Pos) -> bool {
        pos.is_within(self.radius.into(), self.at)
    }
}

pub fn all_plans(rules: &Rules, world: &World) -> Vec<PlanFrame> {
    let plans = world.squads.iter().filter_map(|squad| squad.planning.plan.as_deref());
    let with_reasons = |plan: &Plan| {
        Some(PlanFrame { reasons: plan.reasons.clone(), ..framed(rules, world, plan, &|_| true)? })
    };
    plans.filter_map(with_reasons).collect()
}

pub fn known_plans(rules: &Rules, world: &World, known: &Knowledge) -> Vec<PlanFrame> {
    let is_seen = |person: &Person| world.player_sees(person.pos());
    known.plans_in(world).filter_map(|(_, plan)| framed(rules, world, plan, &is_seen)).collect()
}

fn framed(
    rules: &Rules,
    world: &World,
    plan: &Plan,
    is_seen: &dyn Fn(&Person) -> bool,
) -> Option<PlanFrame> {
    let leader = &world.people[plan.by];
    let rules = leader.rules(rules);
    let rule = rules.plan(plan.name)?;
    let has_gone = plan.has_gone(world.turn);
    let margin = |person: &Person, needs: Stance| {
        let floor = rules.bands.floor(needs)?;
        let total = total_under_orders(rules, world, person);
        is_seen(person).then(|| total.saturating_sub(floor - 1).max(1))
    };
    let part = |part: &Part| {
        let person = &world.people[part.who];
        let role = rule.parts.get(part.role)?;
        Some(PartFrame {
            who: part.who,
            name: person.name().to_owned(),
            told: plan.told(world, rule, part),
            station: part.station,
            needs: role.needs,
            optional: !plan.hangs_on(rule, part, has_gone),
            margin: margin(person, role.needs),
        })
    };
    let parts: Vec<PartFrame> = plan.parts.iter().filter_map(part).collect();
    let needed = parts.iter().filter(|part| !part.optional).map(|part| (part.margin, part.who));
    let needed = needed.chain((!has_gone).then(|| (margin(leader, Stance::Posture), plan.by)));
    let weakest = needed.filter_map(|(margin, who)| Some((margin?, who))).min();
    Some(PlanFrame {
        plan: plan.name,
        by: plan.by,
        leader: leader.name().to_owned(),
        at: plan.at,
        goes_in: plan.goes.saturating_sub(world.turn),
        ends_in: (plan.goes + u32::from(rule.turns) - 1).saturating_sub(world.turn),
        parts,
        hangs_on: weakest.map(|(_, who)| who),
        patched: plan.is_patched,
        reasons: Vec::new(),
    })
}

fn of_bomb(world: &World, bomb: &Bomb) -> BombFrame {
    BombFrame { at: bomb.at, radius: bomb.radius, turns: bomb.goes_off.saturating_sub(world.turn) }
}

pub fn all_bombs(world: &World) -> Vec<BombFrame> {
    world.bombs.iter().map(|bomb| of_bomb(world, bomb)).collect()
}

pub fn known_bombs(world: &World) -> Vec<BombFrame> {
    let is_known = |bomb: &&Bomb| {
        bomb.at.steps_to(world.player().pos()) <= noticed_within(**bomb)
            || world.player_sees(bomb.at)
    };
    world.bombs.iter().filter(is_known).map(|bomb| of_bomb(world, bomb)).collect()
}
