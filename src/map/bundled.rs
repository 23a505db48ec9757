//! The maps that are built into the program.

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

pub const ALL: [Bundled; 9] = [
    bundled!("tutorial", "learn the panel by causing each stance"),
    bundled!("tannery", "three held buildings and two ghosts, at night"),
    bundled!("ten", "one building, ten untrained enemies"),
    bundled!("pumphouse", "a garrison that is brave while the lights are on"),
    bundled!("manor", "nobody but ghosts, to be laid to rest"),
    bundled!("chapel", "a strong garrison and a ghost to lure"),
    bundled!("bank", "hostages, a zealot, and a partner at your side"),
    bundled!("feud", "two gangs, to be set on each other"),
    bundled!("arena", "no player: watch two sides try each other's nerve"),
];

pub fn find(name: &str) -> Option<&'static Bundled> {
    ALL.iter().find(|map| map.name == name)
}
