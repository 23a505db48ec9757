//! The player's verbs, each declared once.

use serde::{Deserialize, Serialize};
use strum::{AsRefStr, EnumIter, EnumString, IntoStaticStr, VariantNames};

/// Hands the table of verbs to another macro. A row gives a verb its `Command`, its JSON, its place
/// in `legal` and its name for `--without`. One with a key is aimed by that key, with a forecast.
/// What is left to write is its arm in `turn/check.rs` and in `turn/act.rs`.
macro_rules! with_verbs {
    ($make:ident) => {
        $make! {
            alone {
                /// Tells everyone in sight to surrender, with the gun on the nearest who resists.
                Demand("d", "demand surrender (loud)");
                /// Uses a bandage.
                Bandage;
                /// Lights the lantern, or puts it out.
                Lantern;
            }
            at_someone {
                /// Fires one round.
                Fire("f", "fire");
                /// Takes someone adjacent alive, or earns a blow if they are too steady. It is never a roll.
                TakeDown("w", "wrestle down, alive");
                /// Insults someone in sight.
                Taunt("t", "talk: appeal, offer, accuse, taunt");
                /// Appeals to the dearest thing that is known of someone's life. It works once.
                Appeal;
                /// Makes whichever offer fits someone, once.
                Offer;
                /// Says a ghost's name to someone, as the one whom it is tied to. There is one try.
                Accuse;
                /// Hits someone adjacent, which offends them and spoils their aim.
                Strike("a", "strike: spoil an aim");
                /// Cuffs someone adjacent who has surrendered.
                Cuff;
                /// Questions an adjacent prisoner.
                Question;
                /// Lets an adjacent prisoner go.
                Release;
                /// Makes an adjacent leader who has surrendered tell the squad to give up.
                Order;
                /// Cuts an adjacent hostage loose, or puts a partner who was taken back on their feet.
                Free;
            }
            at_a_cell {
                /// Fires a burst that pins everyone at a spot and wounds nobody.
                Suppress("s", "suppress: pin with a burst");
                /// Throws a flashbang, which pins and blinds.
                Flashbang("g", "flashbang: pin and blind");
                /// Throws smoke.
                Smoke("m", "smoke: cut sight");
                /// Places or throws the SLS camera.
                Camera("v", "camera: draw a ghost");
                /// Tells a partner to go to a cell and hold it or, at the player's own, to follow.
                Direct("P", "partner: hold, go or follow");
            }
            to_one_side {
                /// Shuts the door on that side or, if it is shut, wedges it.
                Close;
                /// Looks through a shut door, unseen, until the next command.
                Peek;
                /// Gets onto a window's sill or, from there, drops through it with a crash.
                Climb;
                /// Wedges a shut door, so that it must be broken down.
                Wedge;
            }
        }
    };
}
pub(crate) use with_verbs;

macro_rules! declare_verb {
    ($($aimed:ident { $($(#[$doc:meta])* $verb:ident $(($key:literal, $help:literal))?;)* })*) => {
        /// Something that the player can be made to do without, to measure what it is worth.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(AsRefStr, EnumIter, EnumString, IntoStaticStr, VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum Verb {
            $($($verb,)*)*
            /// Putting out lights, by hand or by a shot.
            Douse,
            /// Taking a reading of a ghost.
            Read,
            /// Calling a ghost by its name.
            Call,
        }

        impl Verb {
            /// Those that are aimed by a key, each with that key and its line of the help.
            pub const AIMED_BY_KEY: &[(Self, &str, &str)] = &[$($($((Self::$verb, $key, $help),)?)*)*];
        }
    };
}
with_verbs!(declare_verb);
