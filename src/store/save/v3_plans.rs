//! Plans and bombs as a save has them, and the way to and from that.

use crate::grid::Pos;
use crate::mind::PersonId;
use crate::text::Name;
use crate::world::{self, Weighing};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Default, Serialize, Deserialize)]
pub struct Planning {
    planner: Option<PersonId>,
    turns_unled: u8,
    next_call: u32,
    last: Option<Name>,
    foe_still: Option<(Pos, u32)>,
    plan: Option<Plan>,
}

#[derive(Serialize, Deserialize)]
struct Plan {
    name: Name,
    by: PersonId,
    at: Pos,
    threat: Pos,
    prisoner: Option<PersonId>,
    called: u32,
    goes: u32,
    parts: Vec<Part>,
    patched: bool,
    reasons: Vec<Weighing>,
}

#[derive(Serialize, Deserialize)]
struct Part {
    who: PersonId,
    role: usize,
    station: Pos,
    watched: Option<Pos>,
    bullied: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Bomb {
    by: PersonId,
    at: Pos,
    radius: u8,
    goes_off: u32,
}

impl From<&world::Planning> for Planning {
    fn from(live: &world::Planning) -> Self {
        let part = |&world::Part { who, role, station, watched, is_bullied }: &world::Part| Part {
            who,
            role,
            station,
            watched,
            bullied: is_bullied,
        };
        let plan = live.plan.as_deref().map(|plan| Plan {
            name: plan.name,
            by: plan.by,
            at: plan.at,
            threat: plan.threat,
            prisoner: plan.prisoner,
            called: plan.called,
            goes: plan.goes,
            parts: plan.parts.iter().map(part).collect(),
            patched: plan.is_patched,
            reasons: plan.reasons.clone(),
        });
        let world::Planning { planner, turns_unled, next_call, last, foe_still, .. } = *live;
        Self { planner, turns_unled, next_call, last, foe_still, plan }
    }
}

impl From<Planning> for world::Planning {
    fn from(saved: Planning) -> Self {
        let part = |Part { who, role, station, watched, bullied }| world::Part {
            who,
            role,
            station,
            watched,
            is_bullied: bullied,
        };
        let plan = saved.plan.map(|plan| world::Plan {
            name: plan.name,
            by: plan.by,
            at: plan.at,
            threat: plan.threat,
            prisoner: plan.prisoner,
            called: plan.called,
            goes: plan.goes,
            parts: plan.parts.into_iter().map(part).collect(),
            is_patched: plan.patched,
            reasons: plan.reasons,
        });
        let Planning { planner, turns_unled, next_call, last, foe_still, .. } = saved;
        Self { planner, turns_unled, next_call, last, foe_still, plan: plan.map(Arc::new) }
    }
}

impl From<&world::Bomb> for Bomb {
    fn from(&world::Bomb { by, at, radius, goes_off }: &world::Bomb) -> Self {
        Self { by, at, radius, goes_off }
    }
}

impl From<Bomb> for world::Bomb {
    fn from(Bomb { by, at, radius, goes_off }: Bomb) -> Self {
        Self { by, at, radius, goes_off }
    }
}
