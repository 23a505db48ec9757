//! Cold Feet: a roguelike about breaking nerve, and the [`fortitude`] model behind it.
//!
//! Load a [`Map`] and [`Rules`], start a [`Game`], send it a [`Command`], and read a [`Frame`]:
//!
//! ```
//! use coldfeet::fortitude::Stance;
//! use coldfeet::{Command, Game, Map, Rules};
//!
//! let text = r#"
//!     +--------+
//!     |@......s|
//!     +--------+
//!
//!     [legend]
//!     s = { is = "enemy", name = "Tam", fortitude = 9 }
//! "#;
//! let map = Map::from_bytes(text.as_bytes())?;
//! let mut game = Game::new(&map, &Rules::standard(), 7)?;
//! game.command(&Command::Demand)?;
//!
//! let frame = game.frame();
//! let tam = &frame.enemies[0];
//! assert_eq!(tam.morale.stance, Stance::Surrender);
//! assert!(tam.morale.lines.iter().any(|line| line.why == "told to surrender"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With `default-features = false` the crate builds without any terminal or command-line crates.

#![warn(missing_docs)]
// Much of the engine exists to serve the screen and the command line.
#![cfg_attr(not(feature = "terminal"), expect(dead_code, unused_imports))]

// Each module imports only from those before it.
mod text;

mod grid;

pub mod states;

pub mod utility;

mod rules;

mod map;

mod mind;

mod ghost;

mod world;

mod turn;

mod observe;

mod game;

mod api;

mod bot;

mod measure;

#[cfg(feature = "terminal")]
mod store;

#[cfg(feature = "terminal")]
mod ui;

#[cfg(feature = "terminal")]
mod cli;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod internal;

pub use api::Game;
pub use game::{Backlash, Forecast, Prospect, Upshot};
pub use ghost::Tether;
pub use grid::{Dir, Pos};
pub use map::Map;
pub use mind::{GhostId, PersonId as EnemyId, fortitude};
pub use observe::{
    ClockFrame, EnemyFrame, Frame, GhostFrame, Morale, MoraleLine, ObjectiveFrame, PartFrame,
    PlanFrame, PlayerFrame, View,
};
pub use rules::{Evidence, Rules, Task};
pub use text::{Name, Problem};
pub use turn::{Command, Refusal};
pub use world::{Outcome, Standing, Status};

/// Property tests run the same cases every time, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` say otherwise.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let from_environment = Config::default();
    let is_set = |name| std::env::var_os(name).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { from_environment.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") {
            from_environment.rng_seed
        } else {
            RngSeed::Fixed(1)
        },
        failure_persistence: None,
        ..from_environment
    }
}

/// Every number, string and flag in some JSON, for tests that tamper with one.
#[cfg(test)]
fn leaves(value: &mut serde_json::Value) -> Vec<&mut serde_json::Value> {
    match value {
        serde_json::Value::Object(table) => table.values_mut().flat_map(leaves).collect(),
        serde_json::Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}
