//! The maps that are built into the program.

use std::path::Path;

pub struct Bundled {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

macro_rules! bundled {
    ($name:literal, $about:literal) => {
        Bundled {
            name: $name,
            about: $about,
            text: include_str!(concat!("../../maps/", $name, ".txt")),
        }
    };
}

macro_rules! drill_files {
    ($($file:literal)*) => {
        &[$((concat!("drills/", $file), include_str!(concat!("../../maps/drills/", $file)))),*]
    };
}

/// The bundled pack, and the name that also starts it.
pub const DRILLS: &str = "drills";
pub const TUTORIAL: &str = "tutorial";

pub const DRILL_FILES: &[(&str, &str)] = drill_files! {
    "pack.toml" "demand.txt" "gunpoint.txt" "unaware.txt" "cuffs.txt" "aimed_at.txt" "pinned.txt"
    "suppress.txt" "flashbang.txt" "smoke.txt" "rally.txt" "strike.txt" "bandage.txt" "door.txt"
    "window.txt" "dark.txt" "lantern.txt" "plan.txt" "hostage.txt" "offer.txt" "appeal.txt"
    "order.txt" "mercy.txt" "taunt.txt" "partner.txt" "camera.txt" "hunt.txt" "accuse.txt"
    "call.txt"
};

pub const ALL: [Bundled; 9] = [
    Bundled {
        name: TUTORIAL,
        about: "the first lesson; playing it goes on to the rest",
        text: DRILL_FILES[1].1,
    },
    bundled!("tannery", "three held buildings and two ghosts, at night"),
    bundled!("ten", "one building, ten untrained enemies"),
    bundled!("pumphouse", "a garrison that is brave while the lights are on"),
    bundled!("manor", "nobody but ghosts, to be laid to rest"),
    bundled!("chapel", "a strong garrison and a ghost to lure"),
    bundled!("bank", "hostages, a zealot, and a partner at your side"),
    bundled!("feud", "two gangs, to be set on each other"),
    bundled!("arena", "no player: watch two sides try each other's nerve"),
];

/// Of a map, or of one of the pack's files, such as `drills/smoke.txt`.
pub fn text_of(name: &str) -> Option<&'static str> {
    let maps = ALL.iter().map(|map| (map.name, map.text));
    let mut all = maps.chain(DRILL_FILES.iter().copied());
    all.find(|(known, _)| Path::new(known) == Path::new(name)).map(|(_, text)| text)
}
