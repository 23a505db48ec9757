//! The things that actions are made of. `turn/primitives` has the check and the effect of each.

use serde::Deserialize;
use strum::{AsRefStr, EnumIter, EnumMessage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, AsRefStr, EnumIter, EnumMessage)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Primitive {
    /// walks until it is on the target, or as near as it can get
    GoTo,
    /// walks until it is beside the target
    GoBeside,
    /// the same for a person, but counts the action done if the way is long
    StrollBeside,
    /// walks toward the target, pushing past whoever is in the way
    HeadFor,
    /// goes to the target, and sleeps there
    LieDown,
    /// cues speech now, and not once the rest is done
    Say,
    /// makes a noise that tells friends and foes where it is
    Shout,
    /// goes no further, except now and then with a friend close by
    Remark,
    /// the need that it meets is eased for the target too, who answers
    Share,
    /// calls out as it sets off for another building
    CallAlarm,
    /// takes the loose object or the ammunition on the target
    Take,
    /// keeps within two cells of the target
    Follow,
    /// takes the step, even if that is straight back
    Edge,
    /// takes the step with its gun up, and aims at once if that shows it the threat
    Charge,
    /// goes to the `flank`
    Flank,
    /// takes the step, or leaves the map if it is at the edge
    Flee,
    /// goes to another building, joins its squad and tells what it knows
    Join,
    /// walks to another room of its building
    Wander,
    /// goes to another room, and stays there
    GoApart,
    /// picks up the gun that it dropped
    Rearm,
    /// fills its magazine
    Reload,
    /// aims at the target
    Aim,
    /// fires at the target, once it has aimed
    Fire,
    /// fires over the target, which pins and never hits
    FireHigh,
    /// holds its aim on a cell, ready for whoever steps there
    Cover,
    /// raises a fist, and strikes on the next turn
    Strike,
    /// the same, to make the target reload
    Grab,
    /// tells all its foes in sight to surrender, with its gun on the target, if that one would listen
    Demand,
    /// takes the target prisoner, if their hands are up
    Cuff,
    /// gives a squadmate who has surrendered new heart
    Free,
    /// works at a prisoner, cuffed or out cold, until they are back in the fight
    CutFree,
    /// throws a bomb at the cell, going nearer first if it must
    Throw,
    /// holds the target at gunpoint as a deserter
    Warn,
    /// shoots whoever it has warned, once their time is up
    Punish,
    /// goes to the target, and pays back its grudge
    Answer,
    /// as a leader who has been left in peace, sends for help
    SendForHelp,
    /// takes a turn off the clock of its duty
    Work,
    /// the same, with its gun to the target's head
    HoldHostage,
    /// kills whoever it has been holding so
    Execute,
    /// drags whoever it has been holding toward the edge of the map, and off it
    Drag,
    /// shuts the door
    Shut,
    /// works at a lamp or a fuse until it goes on, or off
    Switch,
}

/// What a primitive must be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wants {
    Nothing,
    AnyTarget,
    Place,
    Person,
    /// One whom it can touch.
    PersonInReach,
}

impl Primitive {
    pub fn wants(self) -> Wants {
        use Primitive::*;
        match self {
            Say | Shout | Remark | CallAlarm | Wander | GoApart | Rearm | Reload | SendForHelp
            | Work => Wants::Nothing,
            GoTo | GoBeside | HeadFor => Wants::AnyTarget,
            LieDown | Take | Edge | Charge | Flank | Flee | Join | Cover | Shut | Switch
            | Throw => Wants::Place,
            StrollBeside | Follow | Aim | Fire | FireHigh | Demand | Warn | Punish | Answer => {
                Wants::Person
            }
            Share | Strike | Grab | Cuff | Free | CutFree | HoldHostage | Execute | Drag => {
                Wants::PersonInReach
            }
        }
    }

    /// Whether it takes the turn even when it is done, so that nothing can come after it.
    pub fn comes_last(self) -> bool {
        self as u8 >= Self::Follow as u8
    }

    pub fn walks(self) -> bool {
        use Primitive::*;
        matches!(
            self,
            GoTo | GoBeside
                | StrollBeside
                | HeadFor
                | LieDown
                | Follow
                | Edge
                | Charge
                | Flank
                | Flee
                | Join
                | Wander
                | GoApart
                | Answer
        )
    }
}
