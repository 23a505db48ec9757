//! A command as JSON: `{"do": "fire", "who": 3}`.

use super::command::Command;
use crate::ghost::Tether;
use crate::grid::{Dir, Pos};
use crate::mind::{GhostId, PersonId};
use crate::rules::{Evidence, with_verbs};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// The one command with a field that may be left out.
#[derive(Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum DemandOf {
    Demand { who: PersonId },
}

/// Lists each command once, with its fields' names, and makes both directions from that.
macro_rules! wire {
    ($($name:ident { $($(#[$rename:meta])* $field:ident: $kind:ty),* } <=> $($command:tt)::+ $(($($parts:tt)*))?;)+) => {
        #[derive(Serialize, Deserialize)]
        #[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
        enum Wire {
            $($name { $($(#[$rename])* $field: $kind),* }),+
        }

        impl Serialize for Command {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let wire = match self.clone() {
                    Command::DemandOf(who) => return DemandOf::Demand { who }.serialize(serializer),
                    $($($command)::+ $(($($parts)*))? => Wire::$name { $($field),* }),+
                };
                wire.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Command {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let fields = Value::deserialize(deserializer)?;
                if fields["do"] == "demand" && fields.get("who").is_some() {
                    let DemandOf::Demand { who } = DemandOf::deserialize(fields).map_err(D::Error::custom)?;
                    return Ok(Command::DemandOf(who));
                }
                Ok(match Wire::deserialize(fields).map_err(D::Error::custom)? {
                    $(Wire::$name { $($field),* } => $($command)::+ $(($($parts)*))?),+
                })
            }
        }
    };
}

macro_rules! declare_wire {
    (
        alone { $($(#[$doc1:meta])* $alone:ident $(($($key1:tt)*))?;)* }
        at_someone { $($(#[$doc2:meta])* $at_someone:ident $(($($key2:tt)*))?;)* }
        at_a_cell { $($(#[$doc3:meta])* $at_a_cell:ident $(($($key3:tt)*))?;)* }
        to_one_side { $($(#[$doc4:meta])* $to_one_side:ident $(($($key4:tt)*))?;)* }
    ) => {
        wire! {
            Wait {} <=> Command::Wait;
            Move { dir: Dir } <=> Command::Move(dir);
            Reload {} <=> Command::Reload;
            $($alone {} <=> Command::$alone;)*
            $($at_someone { who: PersonId } <=> Command::$at_someone(who);)*
            $($at_a_cell { x: i32, y: i32 } <=> Command::$at_a_cell(Pos { x, y });)*
            $($to_one_side { dir: Dir } <=> Command::$to_one_side(dir);)*
            KillPrisoner { who: PersonId } <=> Command::KillPrisoner(who);
            Switch { x: i32, y: i32 } <=> Command::Switch(Pos { x, y });
            ShootOut { x: i32, y: i32 } <=> Command::ShootOut(Pos { x, y });
            Read { who: GhostId, evidence: Evidence } <=> Command::Read(who, evidence);
            Call { who: GhostId, #[serde(rename = "type")] kind: String, x: i32, y: i32 } <=> Command::Call(who, kind, Pos { x, y });
            NameGhost { who: GhostId, #[serde(rename = "type")] kind: String, tether: Tether } <=> Command::NameGhost(who, kind, tether);
            Leave {} <=> Command::Leave;
        }
    };
}
with_verbs!(declare_wire);
