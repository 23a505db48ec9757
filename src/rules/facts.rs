//! The one vocabulary that lines, terms, actions, deeds, ghost states and speech are written in.
//! `coldfeet rules` lists it from the comments here, and `turn/facts.rs` answers it.

use strum::{AsRefStr, EnumCount, EnumIter, EnumMessage, EnumString};

/// What can be asked of a ghost too. `turn/haunt/surroundings.rs` answers it.
pub const GHOSTS_CONDITIONS: [Condition; 10] = [
    Condition::InItsRoom,
    Condition::CameraNear,
    Condition::KnowsThreat,
    Condition::SeesThreat,
    Condition::HatesThreat,
    Condition::ThreatHurt,
    Condition::InDark,
    Condition::InSmoke,
    Condition::Outdoors,
    Condition::InArena,
];
pub const GHOSTS_MEASURES: [Measure; 2] = [Measure::CellsFromThreat, Measure::Agitation];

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
    /// sees the threat, who has not given up
    HasTarget,
    /// has such a target, or a ghost to fear
    FacesDanger,
    /// knows where to look for the threat
    HasLead,
    /// has faced a foe too long with nothing changing, or postured at one unchecked in the open
    OutOfPatience,
    /// is neither alert nor asleep
    AtEase,
    /// has been wounded
    Wounded,
    /// has a total below its starting fortitude
    BelowStart,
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
    /// is in the room where it was posted or, as a ghost, in its favourite room
    InItsRoom,
    /// your camera is running in its building
    CameraNear,
    /// was told by the map to keep its post
    Sentry,
    /// is a sentry, and awake
    OnWatch,
    /// is at its post, on or beside a crewed gun
    ManningGun,
    /// is in a fight with no player
    InArena,
    /// has lately been offended
    Sulking,
    /// is being warned that it will be shot as a deserter
    Condemned,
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
    /// has its gun in hand
    HoldsGun,
    /// has used up the rounds that its weapon came with
    RunDry,
    /// is of a kind that `mends`
    Mends,
    /// mends, or has a bandage
    CanBandage,
    /// has no rounds at all
    OutOfAmmo,
    /// has had no training
    Untrained,

    /// sees a friend who has not surrendered
    WithFriend,
    /// is alert, and sees a friend whose action `looks` like attacking
    MateAhead,
    /// its rival is near, and at ease
    RivalNear,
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
    /// last knew the threat to be in a doorway, or beside one
    ThreatByDoor,
    /// last knew the threat to be in a cell that is unlit
    ThreatInDark,
    /// has a part in a plan, or a duty
    UnderOrders,
    /// has the duty against one of your objectives, since the alarm
    OnDuty,
    /// is on your side, and sees a threat who is better taken alive: one who is broken, or to be arrested
    ThreatIsWanted,
    /// is on your side, and sees a threat who has not been alerted
    LyingLow,
    /// is someone whom you are to arrest
    Wanted,
    /// has a gun on a hostage
    HasHostage,
    /// holds a grudge against its leader, or is its leader's rival
    HatesLeader,
    /// stands next to low cover
    BesideCover,
    /// stands next to anyone
    BesideSomeone,
    /// was let go, or cut loose
    LetGo,
    /// as a partner, has been told to hold a spot
    HoldsPost,
    /// has seen a friend kill a prisoner, here or in an earlier block
    SawMurder,
    /// has such a part, and the plan has gone
    UnderWay,
    /// balked at its part, and was forced back into it
    Bullied,
    /// is where its plan wants it to be
    AtStation,
    /// in choosing an action: its next step toward the threat would take it out of its building
    WouldStepOutside,
    /// in choosing an action: that step would cost it its stance
    NerveWouldFail,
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
    /// those that are not loaded
    SpareRounds,
    /// the percentage of its magazine that is empty
    MagazineSpent,
    /// turns since its last shot, not counting the one straight after
    TurnsHoldingFire,
    /// its chance to hit its target
    Odds,
    /// 50 for a target at posture and 100 for a runner, and 40 more if wounded, up to 100
    ThreatWeakness,
    /// turns since its last news of the threat
    AgeOfLead,
    /// turns for which its squad has known its foe to keep within two cells of one spot
    TurnsThreatStill,
    /// turns since it had a foe in sight, or since the game began
    TurnsWithoutFoe,
    /// points of starting fortitude from `squads.zealot` up
    PointsOfZeal,
    /// in choosing an action: the size of the worst grudge that it could answer
    WorstGrudge,
    /// in choosing an action: 60 plus its goodwill, if it has a friend in need
    Concern,
    /// cells to the threat
    CellsFromThreat,
    /// turns spent posturing at a foe since its total last fell
    TurnsPosturing,
    /// times that the ghost which last frightened it had done so before
    EarlierFrights,
    /// squadmates who went to mend a light, and were killed or taken, or gave up
    MendersLost,
    /// as a ghost, the readings that it has put up with since it last hunted
    Agitation,
    /// people taken alive in earlier blocks of a campaign
    TakenBefore,
    /// people killed in earlier blocks
    KilledBefore,
    /// people who got away in earlier blocks
    EscapedBefore,
    /// ghosts laid in earlier blocks
    LaidBefore,
    /// earlier missions that you failed
    FailedBefore,
    /// demands that it has heard with its gun on a hostage
    DemandsHeard,
    /// promises that it knows you to have broken, here or in earlier blocks
    PromisesBroken,
    /// of your appeal to it
    PullOfAppeal,
    /// of your offer to it
    WorthOfOffer,
    /// foes that it has in sight, up to 3
    FoesInSight,
}

/// Something seen or done, of which only the latest time matters. A save stores these by name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, AsRefStr, EnumCount, EnumIter, EnumMessage, EnumString,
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
    /// heard a demand that was refused, and to which nobody gave way
    SawDefiance,
    /// was given a part in a plan
    GotOrders,
    /// was in a plan that was wrecked, or saw that happen
    SawPlanFail,
    /// was in a plan that worked
    SawPlanWork,
    /// fired its gun
    Fired,
    /// hit a foe

    #[strum(to_string = "hit_threat", serialize = "hit_player")]
    HitThreat,
    /// had a foe in sight
    SawThreat,

    /// threatened a deserter
    Punished,

    /// was pushed aside
    Shoved,
    /// had something to say
    Spoke,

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

    /// was saved from being shot as a deserter
    Rescued,
    /// was found, dead or captured, by someone who suspected nothing
    Found,
    /// was on the way to a light that it has not yet mended
    WentToMend,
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
    /// saw a friend kill a prisoner
    Sickened,
    /// as a partner, was told to hold a spot
    Posted,
    /// as a hostage, was dragged off the map
    CarriedOff,
    /// heard you appeal to something in its life
    Appealed,
    /// heard your offer
    Offered,
    /// heard the name of the ghost that it is tied to
    Accused,
    /// heard a friend accused
    HeardAccusation,
    /// reloaded
    Reloaded,
    /// made a demand
    Shouted,
    /// shut a door
    ShutDoor,
    /// was let go by you in an earlier block
    SparedBefore,
}
