//! What the player can ask for, and why it can be refused.

use crate::ghost::Tether;
use crate::grid::{Dir, Pos};
use crate::mind::{GhostId, PersonId};
use crate::rules::{Evidence, Verb, with_verbs};

/// How to make a verb's command, from whatever it is aimed at.
#[derive(Clone, Debug)]
pub enum Aimed {
    Alone(Command),
    AtSomeone(fn(PersonId) -> Command),
    AtACell(fn(Pos) -> Command),
    ToOneSide(fn(Dir) -> Command),
}

/// The commands that are written out here are those that fit no row of the table of verbs.
macro_rules! declare_command {
    (
        alone { $($(#[$doc1:meta])* $alone:ident $(($($key1:tt)*))?;)* }
        at_someone { $($(#[$doc2:meta])* $at_someone:ident $(($($key2:tt)*))?;)* }
        at_a_cell { $($(#[$doc3:meta])* $at_a_cell:ident $(($($key3:tt)*))?;)* }
        to_one_side { $($(#[$doc4:meta])* $to_one_side:ident $(($($key4:tt)*))?;)* }
    ) => {
        /// One turn's action by the player.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Command {
            /// Lets a turn pass. Beside a shut door, it looks through.
            Wait,
            /// Steps, or does the obvious thing to what is in the way: opens, climbs, cuffs, frees, or takes down if that is sure.
            Move(Dir),
            /// Fills the magazine.
            Reload,
            $($(#[$doc1])* $alone,)*
            $($(#[$doc2])* $at_someone(PersonId),)*
            $($(#[$doc3])* $at_a_cell(Pos),)*
            $($(#[$doc4])* $to_one_side(Dir),)*
            /// A demand, with the gun on one person.
            DemandOf(PersonId),
            /// Kills someone who has surrendered.
            KillPrisoner(PersonId),
            /// Puts out a lamp or a fuse box within reach, or puts it on again.
            Switch(Pos),
            /// Puts out a lamp in sight with one round, which never misses.
            ShootOut(Pos),
            /// Takes a reading of a ghost with one instrument, which agitates it.
            Read(GhostId, Evidence),
            /// Calls a ghost whose name is known, as a type, to use its ability on a spot. It answers once.
            Call(GhostId, String, Pos),
            /// In a ghost's favourite room, names its type and what holds it.
            NameGhost(GhostId, String, Tether),
            /// Ends a game that is won, leaving its ghosts and any optional objective.
            Leave,
        }

        impl Aimed {
            pub fn of(verb: Verb) -> Option<Self> {
                match verb {
                    $(Verb::$alone => Some(Self::Alone(Command::$alone)),)*
                    $(Verb::$at_someone => Some(Self::AtSomeone(Command::$at_someone)),)*
                    $(Verb::$at_a_cell => Some(Self::AtACell(Command::$at_a_cell)),)*
                    $(Verb::$to_one_side => Some(Self::ToOneSide(Command::$to_one_side)),)*
                    Verb::Douse | Verb::Read | Verb::Call => None,
                }
            }
        }

        impl Command {
            /// The cell that it is aimed at, if at a cell.
            pub(crate) fn spot(&self) -> Option<Pos> {
                match *self {
                    $(Self::$at_a_cell(spot) => Some(spot),)*
                    Self::Switch(spot) | Self::ShootOut(spot) | Self::Call(_, _, spot) => Some(spot),
                    _ => None,
                }
            }

            /// The verb that it uses, if it is one that a game can go without.
            pub(crate) fn verb(&self) -> Option<Verb> {
                match self {
                    $(Self::$alone => Some(Verb::$alone),)*
                    $(Self::$at_someone(_) => Some(Verb::$at_someone),)*
                    $(Self::$at_a_cell(_) => Some(Verb::$at_a_cell),)*
                    $(Self::$to_one_side(_) => Some(Verb::$to_one_side),)*
                    Self::Switch(_) | Self::ShootOut(_) => Some(Verb::Douse),
                    Self::DemandOf(_) => Some(Verb::Demand),
                    Self::Read(..) => Some(Verb::Read),
                    Self::Call(..) => Some(Verb::Call),
                    Self::Wait
                    | Self::Move(_)
                    | Self::Reload
                    | Self::KillPrisoner(_)
                    | Self::NameGhost(..)
                    | Self::Leave => None,
                }
            }
        }
    };
}
with_verbs!(declare_command);

/// Why a command was refused. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("The way is blocked.")]
    Blocked,
    #[error("You cannot cut the corner.")]
    Corner,
    #[error("You are pinned: this turn you cannot advance on the shooter.")]
    Pinned,
    #[error("There is no open door there.")]
    NoDoor,
    #[error("There is no shut door there.")]
    NoShutDoor,
    #[error("It is already wedged.")]
    AlreadyWedged,
    #[error("You have no wedges left.")]
    NoWedges,
    #[error("That window is barred.")]
    Barred,
    #[error("The door is in the way.")]
    BehindTheDoor,
    #[error("Someone is in the doorway.")]
    DoorwayInUse,
    #[error("You cannot see that.")]
    NotInSight,
    #[error("There is nobody there to aim at.")]
    NobodyThere,
    #[error("That is too far to throw.")]
    TooFar,
    #[error("You must be next to them.")]
    NotAdjacent,
    #[error("Your magazine is empty.")]
    EmptyMagazine,
    #[error("Too few rounds are loaded for a burst.")]
    TooFewForBurst,
    #[error("Your magazine is already full.")]
    MagazineFull,
    #[error("You have no spare rounds.")]
    NoSpareRounds,
    #[error("You have none left.")]
    NoneLeft,
    #[error("You have no cuffs left. Watch, question or release them instead.")]
    NoCuffs,
    #[error("You are not carrying the camera.")]
    NoCamera,
    #[error("You are not hurt.")]
    NotHurt,
    #[error("They have surrendered.")]
    HasSurrendered,
    #[error("They have not surrendered.")]
    NotAPrisoner,
    #[error("They have nothing more to tell you.")]
    NothingToTell,
    #[error("You know of no such ghost.")]
    NoSuchGhost,
    #[error("You must stand in its favourite room.")]
    NotInItsRoom,
    #[error("Not while it is hunting. Keep away until it tires.")]
    GhostIsAngry,
    #[error("What you came for is not done yet.")]
    NotSecured,
    #[error("These rules do not allow that.")]
    NotAllowed,
    #[error("They would throw you off. Break their nerve first.")]
    TooSteady,
    #[error("Only a leader who has surrendered can give that order, and only once.")]
    NoOrderToGive,
    #[error("It is broad day.")]
    Daylight,
    #[error("There is no light there to put out.")]
    NoLight,
    #[error("You already have that reading.")]
    AlreadyRead,
    #[error("You do not know its name. A keepsake, the spirit box or a prisoner would tell it.")]
    NameUnknown,
    #[error("It will not listen to another call.")]
    AlreadyCalled,
    #[error("They are already taken, and out of the fight for good.")]
    AlreadyTaken,
    #[error("They are out cold.")]
    OutCold,
    #[error("You have let them go.")]
    LetGo,
    #[error("They are dead.")]
    Dead,
    #[error("They are on your side.")]
    OnYourSide,
    #[error("They will not let you by.")]
    InTheWay,
    #[error("They are in no need of freeing.")]
    NotHeld,
    #[error("Not while there is a gun to their head.")]
    AtGunpoint,
    #[error("You have no partner in earshot who will take an order.")]
    NoPartner,
    #[error("You know nothing of their life. Listen, or ask a prisoner.")]
    NothingKnown,
    #[error("They have heard your appeal.")]
    AlreadyAppealed,
    #[error(
        "They will hear no offer: it takes a hostage to trade, or someone close by, at posture and out of their leader's sight."
    )]
    NoOffer,
    #[error("They know that you have broken a promise.")]
    NoTrust,
    #[error("You have no ghost's name to use on anyone.")]
    NoNameToUse,
    #[error("You know that the ghost is tied to someone else.")]
    NotTheOne,
    #[error("An arena has no player. Wait, and it plays on.")]
    NoPlayer,
}
