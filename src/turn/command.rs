//! What the player can ask for, and why it can be refused.

use crate::ghost::Tether;
use crate::grid::{Dir, Pos};
use crate::mind::{GhostId, PersonId};
use crate::rules::{Evidence, Verb};

/// One turn's action by the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Lets a turn pass.
    Wait,
    /// Steps, or does the obvious thing to what is in the way: opens, cuffs, or takes down if that is sure.
    Move(Dir),
    /// Shuts the door on that side.
    Close(Dir),
    /// Fires one round.
    Fire(PersonId),
    /// Fires a burst that pins everyone at a spot and wounds nobody.
    Suppress(Pos),
    /// Fills the magazine.
    Reload,
    /// Tells everyone in sight to surrender.
    Demand,
    /// Throws a flashbang, which pins and blinds.
    Flashbang(Pos),
    /// Throws smoke.
    Smoke(Pos),
    /// Places or throws the SLS camera.
    Camera(Pos),
    /// Insults someone in sight.
    Taunt(PersonId),
    /// Hits someone adjacent, which offends them and spoils their aim.
    Strike(PersonId),
    /// Takes someone adjacent alive, or earns a blow if they are too steady. It is never a roll.
    TakeDown(PersonId),
    /// Uses a bandage.
    Bandage,
    /// Cuffs someone adjacent who has surrendered.
    Cuff(PersonId),
    /// Questions an adjacent prisoner.
    Question(PersonId),
    /// Lets an adjacent prisoner go.
    Release(PersonId),
    /// Kills someone who has surrendered.
    KillPrisoner(PersonId),
    /// In a ghost's favourite room, names its type and what holds it.
    NameGhost(GhostId, String, Tether),
    /// Ends a game whose buildings are clear, leaving its ghosts.
    Leave,
    /// Makes an adjacent leader who has surrendered tell the squad to give up.
    Order(PersonId),
    /// Puts out a lamp or a fuse box within reach, or puts it on again.
    Switch(Pos),
    /// Puts out a lamp in sight with one round, which never misses.
    ShootOut(Pos),
    /// Lights the lantern, or puts it out.
    Lantern,
    /// Takes a reading of a ghost with one instrument, which agitates it.
    Read(GhostId, Evidence),
    /// Calls a ghost whose name is known, as a type, to use its ability on a spot. It answers once.
    Call(GhostId, String, Pos),
}

impl Command {
    /// The cell that it is aimed at, if at a cell.
    pub(crate) fn spot(&self) -> Option<Pos> {
        match *self {
            Self::Suppress(spot)
            | Self::Flashbang(spot)
            | Self::Smoke(spot)
            | Self::Camera(spot)
            | Self::Switch(spot)
            | Self::ShootOut(spot)
            | Self::Call(_, _, spot) => Some(spot),
            _ => None,
        }
    }

    /// The verb that it uses, if it is one that a game can go without.
    pub(crate) fn verb(&self) -> Option<Verb> {
        Some(match self {
            Self::Close(_) => Verb::Close,
            Self::Fire(_) => Verb::Fire,
            Self::Suppress(_) => Verb::Suppress,
            Self::Demand => Verb::Demand,
            Self::Flashbang(_) => Verb::Flashbang,
            Self::Smoke(_) => Verb::Smoke,
            Self::Camera(_) => Verb::Camera,
            Self::Taunt(_) => Verb::Taunt,
            Self::Strike(_) => Verb::Strike,
            Self::TakeDown(_) => Verb::TakeDown,
            Self::Bandage => Verb::Bandage,
            Self::Cuff(_) => Verb::Cuff,
            Self::Question(_) => Verb::Question,
            Self::Release(_) => Verb::Release,
            Self::Order(_) => Verb::Order,
            Self::Switch(_) | Self::ShootOut(_) => Verb::Douse,
            Self::Lantern => Verb::Lantern,
            Self::Read(..) => Verb::Read,
            Self::Call(..) => Verb::Call,
            _ => return None,
        })
    }
}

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
    #[error("There are still buildings to clear.")]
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
    #[error("An arena has no player. Wait, and it plays on.")]
    NoPlayer,
}
