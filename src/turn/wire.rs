//! A command as JSON: `{"do": "fire", "who": 3}`.

use super::command::Command;
use crate::ghost::Tether;
use crate::grid::{Dir, Pos};
use crate::mind::{GhostId, PersonId};
use crate::rules::Evidence;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
                    $($($command)::+ $(($($parts)*))? => Wire::$name { $($field),* }),+
                };
                wire.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Command {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(match Wire::deserialize(deserializer)? {
                    $(Wire::$name { $($field),* } => $($command)::+ $(($($parts)*))?),+
                })
            }
        }
    };
}

wire! {
    Wait {} <=> Command::Wait;
    Move { dir: Dir } <=> Command::Move(dir);
    Close { dir: Dir } <=> Command::Close(dir);
    Fire { who: PersonId } <=> Command::Fire(who);
    Suppress { x: i32, y: i32 } <=> Command::Suppress(Pos { x, y });
    Reload {} <=> Command::Reload;
    Demand {} <=> Command::Demand;
    Flashbang { x: i32, y: i32 } <=> Command::Flashbang(Pos { x, y });
    Smoke { x: i32, y: i32 } <=> Command::Smoke(Pos { x, y });
    Camera { x: i32, y: i32 } <=> Command::Camera(Pos { x, y });
    Taunt { who: PersonId } <=> Command::Taunt(who);
    Strike { who: PersonId } <=> Command::Strike(who);
    TakeDown { who: PersonId } <=> Command::TakeDown(who);
    Bandage {} <=> Command::Bandage;
    Cuff { who: PersonId } <=> Command::Cuff(who);
    Question { who: PersonId } <=> Command::Question(who);
    Release { who: PersonId } <=> Command::Release(who);
    KillPrisoner { who: PersonId } <=> Command::KillPrisoner(who);
    NameGhost { who: GhostId, #[serde(rename = "type")] kind: String, tether: Tether } <=> Command::NameGhost(who, kind, tether);
    Order { who: PersonId } <=> Command::Order(who);
    Switch { x: i32, y: i32 } <=> Command::Switch(Pos { x, y });
    ShootOut { x: i32, y: i32 } <=> Command::ShootOut(Pos { x, y });
    Lantern {} <=> Command::Lantern;
    Read { who: GhostId, evidence: Evidence } <=> Command::Read(who, evidence);
    Call { who: GhostId, #[serde(rename = "type")] kind: String, x: i32, y: i32 } <=> Command::Call(who, kind, Pos { x, y });
    Leave {} <=> Command::Leave;
}
