//! Answers the rules' vocabulary of facts about a person, for lines and speech alike.

use crate::grid::{Pos, SIGHT_RADIUS, Tile, cover_against, is_trapped};
use crate::map::Tie;
use crate::mind::Actor;
use crate::mind::fortitude::Reputation;
use crate::rules::{Action, Condition, Mark, Measure, Moment, Rules, Stance, Subject, Training};
use crate::text::Name;
use crate::world::{Awareness, Person, Status, Tally, Timer, Witnesses, World};

/// Someone as they are, or as they would be on another cell or with fresher news.
pub struct PersonAt<'a> {
    pub rules: &'a Rules,
    pub world: &'a World,
    pub person: &'a Person,
    pub at: Pos,
    pub awareness: &'a Awareness,
    pub seen: &'a Witnesses,
}

impl<'a> PersonAt<'a> {
    pub fn now(rules: &'a Rules, world: &'a World, person: &'a Person) -> Self {
        let (awareness, seen) = (&person.mind.awareness, person.witnesses());
        Self { rules, world, person, at: person.pos(), awareness, seen }
    }

    /// Its worst foe, or the one that it would have if alerted.
    pub fn foe(&self) -> Option<&'a Person> {
        self.seen.threat.map(|id| &self.world.people[id])
    }

    fn foe_in_sight(&self) -> Option<&'a Person> {
        self.awareness.target().map(|contact| &self.world.people[contact.who])
    }

    fn threat(&self) -> Option<Pos> {
        self.awareness.threat().or_else(|| self.foe().map(Person::pos))
    }

    pub fn reputation(&self) -> Reputation {
        self.foe().map_or(Reputation::Unknown, |foe| self.person.mind.reputations.of(foe.side))
    }

    fn is_trapped(&self) -> bool {
        let Self { world, at, awareness, .. } = *self;
        let by =
            |threat: Pos| is_trapped(&world.terrain, at, threat, |cell| world.sees(threat, cell));
        (awareness.target().is_some() || awareness.fears_ghost())
            && !world.map.tiles().is_way_off_map(at)
            && self.threat().is_some_and(by)
    }

    fn has_crew(&self) -> bool {
        let person = self.person;
        let is_crew = |mate: &Person| {
            mate.id != person.id && mate.squad == person.squad && mate.is_standing()
        };
        person.profile(self.rules).crewed && self.world.people.beside(self.at).any(is_crew)
    }
}

impl Subject for PersonAt<'_> {
    fn condition(&self, condition: Condition) -> bool {
        let Self { rules, world, person, at, awareness, seen } = *self;
        let Person { body, mind, .. } = person;
        let is = |stance: Stance| person.alert_stance() == Some(stance);
        let leader_is = |status: Status| {
            world.leader_of(person).is_some_and(|leader| leader.body.status == status)
        };
        let has = |tie: Tie| person.identity.bond.is_some_and(|bond| bond.tie == tie);
        match condition {
            Condition::Fight => is(Stance::Fight),
            Condition::Posture => is(Stance::Posture),
            Condition::Flee => is(Stance::Flee),
            Condition::Surrender => is(Stance::Surrender),
            Condition::Calm => awareness.threat().is_none(),
            Condition::Alert => awareness.threat().is_some(),
            Condition::KnowsThreat => awareness.worst().is_some(),
            Condition::SeesThreat => awareness.target().is_some(),
            Condition::Wounded => body.wounded,
            Condition::Pinned => person.is(Timer::Pinned),
            Condition::Blinded => person.is(Timer::Blind),
            Condition::Challenged => person.is(Timer::Challenged),
            Condition::HeldUp => person.is(Timer::HeldUp),
            Condition::FacesGun => self.foe_in_sight().is_some_and(|foe| person.fears_gun_of(foe)),
            Condition::Exposed => seen.cover.is_none() || person.is(Timer::Pinned),
            Condition::InCover => seen.cover.is_some(),
            Condition::InDark => !world.is_lit_steadily(at),
            Condition::InSmoke => world.terrain.has_smoke(at),
            Condition::Outdoors => world.terrain.tile(at) == Tile::Ground,
            Condition::AtPost => at == person.habits.post,
            Condition::Asleep => body.asleep,
            Condition::Aiming => body.aim.is_some(),
            Condition::Running => {
                matches!(
                    mind.action,
                    Some(Action::Run | Action::Bolt | Action::Regroup | Action::RaiseAlarm)
                )
            }
            Condition::HandsUp => body.hands_up,
            Condition::Unarmed => person.identity.is_civilian,
            Condition::OutOfAmmo => body.gun.rounds() == 0,
            Condition::Untrained => person.identity.training == Training::Untrained,
            Condition::Hungry => mind.needs.hunger.percent(world.turn) >= 100,
            Condition::Tired => mind.needs.fatigue.percent(world.turn) >= 100,
            Condition::WithFriend => seen.friends[0].is_some(),
            Condition::SeesRout => seen.broken.is_some(),
            Condition::HasSibling => has(Tie::Siblings),
            Condition::HasSweetheart => has(Tie::Sweethearts),
            Condition::HasRival => has(Tie::Rivals),
            Condition::SeesBondTaken => {
                seen.bond.map(|id| &world.people[id]).is_some_and(|other| {
                    other.is_prisoner()
                        && other.body.status != Status::Dead
                        && !person.is(Timer::Blind)
                        && world.sees(at, other.pos())
                })
            }
            Condition::IsLeader => person.identity.leads,
            Condition::SeesLeader => seen.leader.is_some(),
            Condition::LeaderAlive => world.leader_of(person).is_some_and(Person::is_standing),
            Condition::LeaderDead => mind.mourns_leader || leader_is(Status::Dead),
            Condition::LeaderCaptured => leader_is(Status::Captured),
            Condition::LostLeader => {
                mind.mourns_leader || leader_is(Status::Dead) || leader_is(Status::Captured)
            }
            Condition::Crewed => self.has_crew(),
            Condition::Trapped => self.is_trapped(),
            Condition::Shocked => {
                let since = mind.moments.turns_since(Moment::SawFall, world.turn);
                since.is_some_and(|since| rules.is_shocking(mind.shocks, since))
            }
            Condition::Haunted => awareness.fright.is_some(),
            Condition::HatesThreat => self.foe().is_some_and(|foe| {
                mind.memories.grudge_against(Actor::Person(foe.id), world.turn, &rules.deeds) > 0
            }),
            Condition::FearsNoQuarter => self.reputation() == Reputation::Kills,
            Condition::ExpectsMercy => self.reputation() == Reputation::Spares,
            Condition::ThreatHurt => {
                self.foe_in_sight().is_some_and(|foe| foe.body.is_badly_hurt())
            }
            Condition::ThreatPinned => self.foe_in_sight().is_some_and(|foe| foe.is(Timer::Pinned)),
            Condition::ThreatInCover => awareness
                .target()
                .is_some_and(|foe| cover_against(world.terrain.tiles(), foe.at, at).is_some()),
        }
    }
    fn is(&self, fact: Name) -> bool {
        self.person.profile(self.rules).is(fact)
    }

    fn measure(&self, measure: Measure) -> i32 {
        let Self { world, person, at, seen, .. } = *self;
        let record = &world.map.blueprint.record;
        let whole = |count: u32| count.try_into().unwrap_or(i32::MAX);
        match measure {
            Measure::Fortitude => person.identity.fortitude.into(),
            Measure::FriendsInSight => seen.friend_count.into(),
            Measure::BrokenInSight => seen.broken_count.into(),
            Measure::MatesFallen if self.condition(Condition::Shocked) => person.mind.shocks.into(),
            Measure::MatesFallen => 0,
            Measure::TurnsPosturing => person.mind.tallies.get(Tally::Posturing).into(),
            Measure::SquadLosses => whole(world.squads[person.squad].losses),
            Measure::TakenBefore => whole(record.taken),
            Measure::KilledBefore => whole(record.killed),
            Measure::EscapedBefore => whole(record.escaped),
            Measure::LaidBefore => whole(record.laid),
            Measure::Rounds => whole(person.body.gun.rounds()),
            Measure::CellsFromThreat => {
                self.threat().map_or(SIGHT_RADIUS, |threat| at.steps_to(threat))
            }
        }
    }

    fn turns_since(&self, mark: Mark) -> Option<u32> {
        let Mark::Known(moment) = mark else { return None };
        self.person.mind.moments.turns_since(moment, self.world.turn)
    }
}
