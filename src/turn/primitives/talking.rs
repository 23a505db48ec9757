//! What is done with words.

use super::{Code, Flow};
use crate::mind::PersonId;
use crate::mind::deliberation::{Closed, require};
use crate::turn::leads::where_to_answer;
use crate::turn::{Event, deeds, help};
use crate::world::Flight;

const TURNS_BETWEEN_REMARKS: u32 = 9;
const REMARK_RANGE: i32 = 4;

pub const SAY: Code = Code::unchecked(|doing| {
    doing.say();
    Flow::Next
});

/// Shouting at a ghost tells nobody anything.
pub const SHOUT: Code = Code::unchecked(|doing| {
    if doing.person().is_aware() {
        doing.world.makes_noise(doing.who, doing.at(), doing.rules.senses.shout);
    }
    Flow::Next
});

/// Those who are posted together pass a word now and then, each on their own beat.
pub const REMARK: Code = Code::unchecked(|doing| {
    if !(doing.world.turn + doing.who.0).is_multiple_of(TURNS_BETWEEN_REMARKS) {
        return Flow::Stop;
    }
    let is_close = |&id: &PersonId| {
        let friend = &doing.world.people[id];
        friend.pos().steps_to(doing.at()) <= REMARK_RANGE && !friend.body.asleep
    };
    doing.about = doing.person().witnesses().friends[0].filter(is_close);
    Flow::next_if(doing.about.is_some())
});

pub const SHARE: Code = Code::unchecked(|doing| {
    let Some(other) = doing.other().and_then(PersonId::npc) else { return Flow::Next };
    let mind = &mut doing.world.people[other].mind;
    if let Some(need) = doing.action.meets {
        mind.needs.ease(need, doing.world.turn);
    }
    if let Some(cue) = doing.rules.cue(doing.action.cue()) {
        mind.prompt(cue, Some(doing.who));
    }
    Flow::Next
});

pub const CALL_ALARM: Code = Code::unchecked(|doing| {
    if doing.person().mind.flight == Flight::AtHome {
        doing.say();
        let earshot = doing.rules.senses.shout.into();
        doing.events.emit_aloud(
            doing.world,
            doing.at(),
            earshot,
            Event::RunsToWarn { who: doing.who },
        );
    }
    Flow::Next
});

pub const ANSWER: Code = Code {
    check: |me, goal| {
        let wrong =
            goal.actor().and_then(|who| me.person.mind.memories.worst_wrong_by(who, me.world.turn));
        require(wrong.is_some(), Closed::NoGrudge)
    },
    effect: |doing| {
        let here = doing.at();
        let Some(other) = doing.goal.actor() else { return Flow::Stop };
        let Some(place) = where_to_answer(doing.world, doing.person(), other) else {
            return Flow::Stop;
        };
        if place != here && !doing.world.terrain.tiles().within_reach(here, place) {
            doing.step_toward(place);
            return Flow::Stop;
        }
        if let Some(gone) = other.person().filter(|&id| doing.world.people[id].pos() != place) {
            doing.me().mind.awareness.give_up_on(gone);
            return Flow::Stop;
        }
        deeds::answer(doing.rules, doing.world, doing.events, doing.who, other);
        Flow::Next
    },
};

pub const SEND_FOR_HELP: Code = Code {
    check: |me, _| {
        let squad = &me.world.squads[me.person.squad];
        require(squad.leader == Some(me.person.id), Closed::NotTheLeader)?;
        let wait =
            help::sends_for_help_in(me.rules, me.world, squad).ok_or(Closed::NobodyToSendFor)?;
        require(wait == 0 && squad.has_whistled && !me.person.sees_foe(), Closed::NotLeftInPeace)
    },
    effect: |doing| {
        help::send_for_help(doing.rules, doing.world, doing.events, doing.who);
        Flow::Next
    },
};
