//! Answers the rules' vocabulary about a person, for lines, terms, actions, deeds and speech alike.

use super::leads::Leads;
use super::odds;
use super::perceive::morale::nerve_holds_at;
use super::targets::{fair_target, rival_at_hand};
use crate::grid::{Pos, SIGHT_RADIUS, Tile, cover_against, is_trapped};
use crate::map::Tie;
use crate::mind::Actor;
use crate::mind::fortitude::Reputation;
use crate::rules::{Condition, Looks, Mark, Measure, Moment, Rules, Stance, Subject, Training};
use crate::text::{Name, name};
use crate::world::{Awareness, Bond, Contact, Person, Status, Tally, Timer, Witnesses, World};

/// Someone as they are, or as they would be on another cell or with fresher news.
#[derive(Clone, Copy)]
pub struct PersonAt<'a> {
    pub rules: &'a Rules,
    pub world: &'a World,
    pub person: &'a Person,
    pub at: Pos,
    pub awareness: &'a Awareness,
    pub seen: &'a Witnesses,
    /// Only while it chooses an action.
    pub leads: Option<&'a Leads<'a>>,
}

impl<'a> PersonAt<'a> {
    pub fn now(rules: &'a Rules, world: &'a World, person: &'a Person) -> Self {
        let awareness = &person.mind.awareness;
        let seen = person.witnesses();
        Self {
            rules: person.rules(rules),
            world,
            person,
            at: person.pos(),
            awareness,
            seen,
            leads: None,
        }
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

    fn target(&self) -> Option<&'a Person> {
        self.foe_in_sight().filter(|foe| foe.is_active() && !foe.is_spared())
    }

    /// In a stalemate, or a posturer who has been let be, and has no cover to give up.
    fn is_out_of_patience(&self) -> bool {
        let mind = &self.person.mind;
        let patience = self.rules.curves.patience;
        let is_far =
            |foe: Contact| self.at.steps_to(foe.at) > self.rules.combat.gunpoint_range.into();
        mind.tallies.get(Tally::Stalled) >= patience
            || self.awareness.target().is_some_and(is_far)
                && self.seen.cover.is_none()
                && mind.tallies.get(Tally::Posturing) >= patience / 2
                && mind.moments.is_older_than(
                    Moment::Stepped,
                    (patience / 2).into(),
                    self.world.turn,
                )
    }

    fn next_step(&self) -> Option<(Pos, &'a Leads<'a>)> {
        Some((self.leads?.ways.approach?, self.leads?))
    }

    fn would_step_outside(&self) -> bool {
        let Self { world, person, .. } = *self;
        let is_outdoors = |pos| world.terrain.tile(pos) == Tile::Ground;
        let has_a_roof =
            world.squads[person.squad].building.is_some() && !is_outdoors(person.habits.post);
        has_a_roof && self.next_step().is_some_and(|(next, _)| is_outdoors(next))
    }

    /// How near to giving up its target looks.
    fn threat_weakness(&self) -> i32 {
        let Some(foe) = self.target() else { return 0 };
        let by_stance = match foe.alert_stance() {
            Some(Stance::Flee | Stance::Surrender) => 100,
            Some(Stance::Posture) => 50,
            Some(Stance::Fight) | None => 0,
        };
        (by_stance + if foe.body.wounded { 40 } else { 0 }).min(100)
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
        let Self { rules, world, person, at, awareness, seen, .. } = *self;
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
            Condition::InItsRoom => {
                let room = world.map.layout().room_at(at);
                room.is_some() && room == world.map.layout().room_at(person.habits.post)
            }
            Condition::CameraNear => world.supplies.camera.is_some_and(|camera| {
                let building = world.map.layout().building_at(at);
                building.is_some() && building == world.map.layout().building_at(camera)
            }),
            Condition::Asleep => body.asleep,
            Condition::Aiming => body.aim.is_some(),
            Condition::Running => person.looks(rules) == Some(Looks::Running),
            Condition::HasTarget => self.target().is_some(),
            Condition::FacesDanger => self.target().is_some() || awareness.fears_ghost(),
            Condition::HasLead => awareness.lead().is_some(),
            Condition::OutOfPatience => self.is_out_of_patience(),
            Condition::AtEase => !mind.alert && !body.asleep,
            Condition::BelowStart => {
                person.breakdown().free_total() < person.identity.fortitude.into()
            }
            Condition::Sentry => person.habits.sentry,
            Condition::OnWatch => person.habits.sentry && !body.asleep,
            Condition::ManningGun => person.habits.on_gun && at == person.habits.post,
            Condition::InArena => world.is_arena(),
            Condition::Sulking => person.is(Timer::Sulking),
            Condition::Condemned => person.is(Timer::Condemned),
            Condition::HoldsGun => body.armed,
            Condition::RunDry => {
                body.gun.rounds() == 0
                    && !person.identity.is_civilian
                    && person.weapon(rules).rounds > 0
            }
            Condition::Mends => person.profile(rules).mends,
            Condition::CanBandage => body.has_bandage || person.profile(rules).mends,
            Condition::MateAhead => {
                let mut friends = seen.friends.into_iter().flatten();
                mind.alert
                    && friends.any(|id| world.people[id].looks(rules) == Some(Looks::Attacking))
            }
            Condition::RivalNear => rival_at_hand(world, person).is_some(),
            Condition::ThreatByDoor => awareness.lead().is_some_and(|foe| {
                foe.at.sides().chain([foe.at]).any(|cell| world.map.tiles().tile(cell).is_door())
            }),
            Condition::ThreatInDark => {
                awareness.worst().is_some_and(|foe| !world.is_lit_steadily(foe.at))
            }
            Condition::UnderOrders => {
                world.part_of(person).is_some() || world.duty_of(person).is_some()
            }
            Condition::OnDuty => world.duty_of(person).is_some(),
            Condition::ThreatIsWanted => self.foe_in_sight().is_some_and(|foe| {
                world.are_friends(person, world.player())
                    && (foe.is_broken() || world.is_wanted(foe))
            }),
            Condition::Wanted => world.is_wanted(person),
            Condition::HasHostage => world.hostage_held_by(person).is_some(),
            Condition::HatesLeader => world.leader_of(person).is_some_and(|leader| {
                person.identity.bond == Some(Bond { with: leader.id, tie: Tie::Rivals })
                    || mind.memories.grudge_against(Actor::Person(leader.id), world.turn) > 0
            }),
            Condition::BesideCover => {
                at.neighbours().any(|pos| world.terrain.tile(pos) == Tile::Cover)
            }
            Condition::BesideSomeone => world.people.beside(at).next().is_some(),
            Condition::LyingLow => awareness.target().is_some_and(|foe| {
                world.are_friends(person, world.player()) && !world.people[foe.who].mind.alert
            }),
            Condition::LetGo => body.released,
            Condition::HoldsPost => mind.moments.has_come(Moment::Posted),
            Condition::SawMurder => mind.moments.has_come(Moment::Sickened),
            Condition::UnderWay => {
                let has_gone = world.plan_of(person).is_some_and(|plan| world.turn > plan.goes);
                has_gone && world.part_of(person).is_some()
            }
            Condition::Bullied => world.part_of(person).is_some_and(|part| part.is_bullied),
            Condition::AtStation => world.part_of(person).is_some_and(|part| part.station == at),
            Condition::WouldStepOutside => self.would_step_outside(),
            Condition::NerveWouldFail => self.next_step().is_some_and(|(next, leads)| {
                !nerve_holds_at(rules, world, leads.crowd, person, next)
            }),
            Condition::HandsUp => body.hands_up,
            Condition::Unarmed => person.identity.is_civilian,
            Condition::OutOfAmmo => body.gun.rounds() == 0,
            Condition::Untrained => person.identity.training == Training::Untrained,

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
                mind.memories.grudge_against(Actor::Person(foe.id), world.turn) > 0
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
        let Self { rules, world, person, at, seen, .. } = *self;
        let since = |moment: Moment| person.mind.moments.turns_since(moment, world.turn);
        let record = &world.record;
        let whole = |count: u32| count.try_into().unwrap_or(i32::MAX);
        match measure {
            Measure::Fortitude => person.identity.fortitude.into(),
            Measure::FriendsInSight => seen.friend_count.into(),
            Measure::BrokenInSight => seen.broken_count.into(),
            Measure::MatesFallen if self.condition(Condition::Shocked) => person.mind.shocks.into(),
            Measure::MatesFallen | Measure::Agitation => 0,
            Measure::TurnsPosturing => person.mind.tallies.get(Tally::Posturing).into(),
            Measure::SquadLosses => whole(world.squads[person.squad].losses),
            Measure::MendersLost => whole(world.squads[person.squad].menders_lost),
            Measure::EarlierFrights => {
                person.mind.frights.last().map_or(0, |&(_, times)| i32::from(times) - 1)
            }
            Measure::TakenBefore => whole(record.taken),
            Measure::KilledBefore => whole(record.killed),
            Measure::EscapedBefore => whole(record.escaped),
            Measure::LaidBefore => whole(record.laid),
            Measure::FailedBefore => whole(record.failed),
            Measure::DemandsHeard => person.mind.tallies.get(Tally::DemandsHeard).into(),
            Measure::PromisesBroken => {
                let known = person.mind.memories.all().iter();
                let here = known.filter(|memory| memory.deed == name!("betray")).count();
                whole(record.broken.saturating_add(here as u32))
            }
            Measure::PullOfAppeal => person.mind.tallies.get(Tally::Pull).into(),
            Measure::WorthOfOffer => person.mind.tallies.get(Tally::Worth).into(),
            Measure::FoesInSight => {
                let is_armed = |foe: &Contact| foe.in_sight && world.people[foe.who].is_standing();
                self.awareness.contacts().filter(is_armed).count() as i32
            }
            Measure::Rounds => whole(person.body.gun.rounds()),
            Measure::SpareRounds => person.body.gun.spare.into(),
            Measure::MagazineSpent => {
                100 - 100 * i32::from(person.body.gun.loaded)
                    / i32::from(person.weapon(rules).magazine)
            }
            Measure::TurnsHoldingFire => {
                whole(since(Moment::Fired).map_or(999, |turns| turns.saturating_sub(1)))
            }
            Measure::Odds => fair_target(world, person)
                .map_or(0, |foe| odds::of_shot(rules, &world.terrain, person, foe.at).into()),
            Measure::ThreatWeakness => self.threat_weakness(),
            Measure::AgeOfLead => {
                whole(self.awareness.worst().map_or(0, |news| world.turn.saturating_sub(news.turn)))
            }
            Measure::TurnsThreatStill => {
                let still = world.squads[person.squad].planning.foe_still;
                whole(still.map_or(0, |(_, since)| world.turn.saturating_sub(since)))
            }
            Measure::TurnsWithoutFoe => whole(since(Moment::SawThreat).unwrap_or(world.turn)),
            Measure::PointsOfZeal => {
                (i32::from(person.identity.fortitude) - i32::from(rules.squads.zealot) + 1).max(0)
            }
            Measure::WorstGrudge => {
                self.leads.and_then(|leads| leads.grudge).map_or(0, |(_, size)| size)
            }
            Measure::Concern => {
                self.leads.and_then(|leads| leads.friend_in_need).map_or(0, |(_, care)| care)
            }
            Measure::CellsFromThreat => {
                self.threat().map_or(SIGHT_RADIUS, |threat| at.steps_to(threat))
            }
        }
    }

    fn turns_since(&self, mark: Mark) -> Option<u32> {
        self.person.mind.moments.turns_since(mark, self.world.turn)
    }

    fn need(&self, need: Name) -> i32 {
        self.person.mind.needs.get(need).percent(self.world.turn)
    }
}
