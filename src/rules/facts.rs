//! The one vocabulary that lines, terms, actions, deeds, ghost states and speech are written in.
//! `coldfeet rules` lists it from the comments here, and `turn/facts.rs` answers it.

use strum::{AsRefStr, EnumCount, EnumIter, EnumMessage, EnumString};

/// Something that is true or false of a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter, EnumMessage, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Condition {
    /// alert, and at fight (in a line, the stance before this sum)
    Fight,
    /// alert, and at posture
    Posture,
    /// alert, and at flee
    Flee,
    /// alert, and at surrender
    Surrender,
    /// knows of no threat
    Calm,
    /// knows of a foe, or is frightened by a ghost
    Alert,
    /// knows that a foe is about; the worst that it knows of is the threat
    #[strum(to_string = "knows_threat", serialize = "knows_player")]
    KnowsThreat,
    /// has the threat in sight
    #[strum(to_string = "sees_threat", serialize = "sees_player")]
    SeesThreat,
    /// has been wounded
    Wounded,
    /// is pinned by fire
    Pinned,
    /// is blinded by a flashbang
    Blinded,
    /// has just been told to surrender
    Challenged,
    /// has just been told to surrender at gunpoint, from close by
    HeldUp,
    /// sees the threat with a gun in hand that it takes to be loaded
    FacesGun,
    /// has no cover against the threat, or is pinned
    Exposed,
    /// has cover against the threat
    InCover,
    /// stands in an unlit cell at night; a moment's flash does not count
    InDark,
    /// stands in smoke
    InSmoke,
    /// stands on open ground
    Outdoors,
    /// stands where it was posted
    AtPost,
    /// is asleep
    Asleep,
    /// is aiming at someone
    Aiming,
    /// is on the run, and not just hiding
    Running,
    /// has its hands up
    HandsUp,
    /// is of a kind that has no gun
    Unarmed,
    /// has no rounds at all
    OutOfAmmo,
    /// has had no training
    Untrained,
    /// is overdue for a meal
    Hungry,
    /// is overdue for sleep
    Tired,
    /// sees a friend who has not surrendered
    WithFriend,
    /// sees a squadmate flee or surrender
    SeesRout,
    /// has a sibling on the map
    HasSibling,
    /// has a sweetheart on the map
    HasSweetheart,
    /// has a rival on the map
    HasRival,
    /// sees that sibling, sweetheart or rival give up or be taken
    SeesBondTaken,
    /// was put in charge of a squad
    IsLeader,
    /// sees its leader
    SeesLeader,
    /// its leader is in play and has not surrendered
    LeaderAlive,
    /// its leader is dead
    LeaderDead,
    /// its leader has been captured
    LeaderCaptured,
    /// its leader is dead or has been captured
    LostLeader,
    /// is of a kind that has a crew, and a squadmate stands beside it
    Crewed,
    /// faces the threat, and can reach nowhere out of its sight
    Trapped,
    /// is still shaken from seeing a squadmate fall
    Shocked,
    /// is frightened by a ghost
    Haunted,
    /// holds a grudge against the threat
    #[strum(to_string = "hates_threat", serialize = "hates_player")]
    HatesThreat,
    /// knows that the threat's side kills prisoners
    FearsNoQuarter,
    /// knows that the threat's side spares prisoners
    ExpectsMercy,
    /// sees the threat wounded, or you at half your health or less
    #[strum(to_string = "threat_hurt", serialize = "player_hurt")]
    ThreatHurt,
    /// sees the threat pinned
    #[strum(to_string = "threat_pinned", serialize = "player_pinned")]
    ThreatPinned,
    /// sees the threat under cover
    #[strum(to_string = "threat_in_cover", serialize = "player_in_cover")]
    ThreatInCover,
}

/// Something of which a person has a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter, EnumMessage, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    /// its starting fortitude
    Fortitude,
    /// friends in sight who have not surrendered, up to 6
    FriendsInSight,
    /// squadmates in sight who flee or have surrendered, up to 6
    BrokenInSight,
    /// squadmates seen to fall since it was last free of shock
    MatesFallen,
    /// squadmates who are dead or captured, as of last turn
    SquadLosses,
    /// rounds left
    Rounds,
    /// cells to the threat
    CellsFromThreat,
    /// turns spent posturing at a foe since its total last fell
    TurnsPosturing,
    /// people taken alive in earlier blocks of a campaign
    TakenBefore,
    /// people killed in earlier blocks
    KilledBefore,
    /// people who got away in earlier blocks
    EscapedBefore,
    /// ghosts laid in earlier blocks
    LaidBefore,
}

/// Something seen or done, of which only the latest time matters. A save stores these by name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumCount, EnumIter, EnumMessage, EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum Moment {
    /// saw a squadmate killed or taken down
    SawFall,
    /// was frightened by a ghost
    SawGhost,
    /// saw a deserter shot at
    SawPunishment,
    /// was shot at, hit or not
    ShotAt,
    /// was wounded
    Hurt,
    /// was told to surrender, and listened
    HeardDemand,
    /// fired its gun
    Fired,
    /// hit a foe

    #[strum(to_string = "hit_threat", serialize = "hit_player")]
    HitThreat,
    /// had a foe in sight
    SawThreat,
    /// told a foe to surrender
    Demanded,
    /// threatened a deserter
    Punished,
    /// picked a quarrel
    Quarrelled,
    /// was pushed aside
    Shoved,
    /// had something to say
    Spoke,
    /// had a meal
    Ate,
    /// heard its captured leader order it to give up
    HeardOrder,
    /// was made to order its squad to give up
    GaveOrder,
    /// saw a foe's gun run dry, since it was last reloaded
    SawGunEmpty,
    /// was freed by a squadmate after surrendering
    Freed,
    /// saw its sibling, sweetheart or rival killed
    SawBondKilled,
    /// was steadied by a medic
    Steadied,
    /// was saved from being shot as a deserter
    Rescued,
    /// was found, dead or captured, by someone who suspected nothing
    Found,
    /// took a step
    Stepped,
    /// went back to its routine after an alarm
    StoodDown,
    /// was talked round by a squadmate whom you released
    TalkedRound,
    /// knew you again, from an earlier block
    Recognised,
    /// fell to flee or surrender
    Broke,
    /// ran from you in an earlier block
    RanBefore,
    /// got away in an earlier block, with your bullet in it
    ShotBefore,
    /// was let go by you in an earlier block
    SparedBefore,
}
