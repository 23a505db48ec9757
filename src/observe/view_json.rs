//! A view as JSON, for programs that play. Fields may be added, but never renamed or removed.

use super::{CaseFile, View};
use crate::grid::Pos;
use crate::rules::Evidence;
use crate::world::Phase;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sensed = self
            .sensed
            .iter()
            .map(|sensed| json!({ "kind": sensed.kind, "seen": false, "toward": sensed.toward }));
        let at = |pos: Pos, key: &str, value: Value| json!({ "x": pos.x, "y": pos.y, key: value });
        let mut in_sight = self.tiles.map(|_, _| '0');
        self.visible.iter().for_each(|&pos| in_sight.set(pos, '1'));
        let lit = self
            .lit
            .as_ref()
            .map(|_| in_sight.map(|pos, mark| if self.is_lit(pos) { mark } else { '0' }));
        let types = self.lore.types.iter().map(|(name, kind)| {
            json!({ "type": name, "evidence": kind.evidence, "ability": kind.ability, "description": kind.description })
        });
        json!({
            "turn": self.turn,
            "outcome": self.outcome,
            "secured": self.phase == Phase::Secured,
            "score": self.score,
            "player": (!self.player.is_absent()).then_some(&self.player),
            "enemies": self.enemies,
            "others": self.others,
            "winners": self.winners,
            "grid": self.grid(),
            "in_sight": in_sight.rows(|mark| mark),
            "lit": lit.map(|lit| lit.rows(|mark| mark)),
            "items": self.items.iter().map(|(pos, item)| at(pos, "item", json!(item))).collect::<Value>(),
            "smoke": self.smoke,
            "covered": self.covered,
            "wedged": self.wedged,
            "plans": self.plans,
            "objectives": self.objectives,
            "bombs": self.bombs,
            "clocks": self.clocks,
            "ghosts": self.ghosts.iter().map(|ghost| at(ghost.pos, "hunting", json!(ghost.hunting))).collect::<Value>(),
            "familiars": self.familiars,
            "lead": self.lead,
            "room": self.room,
            "squad": self.squad,
            "buildings": { "clear": self.progress.0, "all": self.progress.1 },
            "events": self.events.iter().map(|event| json!(event)).chain(sensed).collect::<Value>(),
            "log": self.messages,
            "journal": {
                "emf": self.emf,
                "hunts_at": self.hunts_at,
                "cases": self.cases.iter().map(|case| self.case_json(case)).collect::<Value>(),
                "people": self.dossiers,
                "types": types.collect::<Value>(),
            },
            "legal": self.legal,
        })
        .serialize(serializer)
    }
}

impl View {
    fn case_json(&self, case: &CaseFile) -> Value {
        let readings = Evidence::iter()
            .map(|kind| (kind.name().to_lowercase(), json!(case.readings.get(&kind))));
        let readable = Evidence::iter().filter(|kind| case.sites.contains(&kind.site()));
        json!({
            "id": case.id,
            "readings": readings.collect::<Map<_, _>>(),
            "readable": readable.collect::<Vec<_>>(),
            "suspects": case.suspects(&self.lore).iter().map(|(name, _)| json!(name)).collect::<Value>(),
            "habit": case.habit,
            "life": case.life.as_ref().map(|life| life.story()),
            "scraps": case.scraps,
            "tethers": case.tethers,
            "lair": case.lair.as_ref().map(|(name, at)| json!({ "name": name, "x": at.x, "y": at.y })),
            "in_lair": case.in_lair(),
            "signs": case.signs,
            "agitation": case.agitation,
            "loathes": case.loathes,
            "scraps_by": case.medium,
            "trail": case.trail,
            "tied_to": case.tied_to.as_ref().map(|(id, _)| id),
            "accused": case.has_accused,
            "way_out": case.hunt.as_ref().map(|hunt| &hunt.way_out),
            "called": case.called,
            "angry": case.angry,
            "at_rest": case.at_rest,
        })
    }
}
