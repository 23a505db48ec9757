//! Who is where, by side, so that nobody has to ask everyone whom they can see.

use crate::grid::{Nearby, Pos, RegionId};
use crate::mind::PersonId;
use crate::mind::fortitude::Leader;
use crate::rules::{Rules, SideId};
use crate::world::{CONTACTS, Person, SquadId, Status, Timer, Witnesses, World};
use smallvec::SmallVec;

/// In a crowd, counting stops here.
const MOST_COUNTED: u8 = 6;

/// Everyone in play at one moment, indexed by place.
pub struct Crowd {
    /// For each side, those who have not given up.
    standing: Vec<Nearby<Member>>,
    /// Those of any side who are fleeing or have surrendered.
    pub broken: Nearby<Member>,
    /// Two friends are enough to name, and more are sought only if a line counts them.
    friends_sought: u8,
}

/// What is most often asked about someone nearby. In a large town, looking the whole person up
/// for each question is what costs.
#[derive(Clone, Copy)]
pub struct Member {
    pub id: PersonId,
    pub squad: SquadId,
    pub region: Option<RegionId>,
    pub is_broken: bool,
}

/// Its friends, as one person sees them from a cell.
pub struct Company {
    pub from: Pos,
    pub seen: Witnesses,
    pub leader: Leader,
}

/// The nearest first.
pub type Foes = SmallVec<[PersonId; 2 * CONTACTS]>;

impl Crowd {
    pub fn of(rules: &Rules, world: &World) -> Self {
        let mut standing = vec![Vec::new(); world.sides.count()];
        let mut broken = Vec::new();
        for person in world.people.active() {
            let member = Member {
                id: person.id,
                squad: person.squad,
                region: person.region(),
                is_broken: person.is_broken(),
            };
            if person.is_standing() {
                standing[person.side.index()].push((person.pos(), member));
            }
            if member.is_broken {
                broken.push((person.pos(), member));
            }
        }
        Self {
            standing: standing.into_iter().map(Nearby::new).collect(),
            broken: Nearby::new(broken),
            friends_sought: world
                .sides
                .ids()
                .map(|side| rules.of_side(side).friends_worth_counting())
                .fold(2, u32::max)
                .min(MOST_COUNTED.into()) as u8,
        }
    }

    pub fn standing(&self, side: SideId) -> &Nearby<Member> {
        &self.standing[side.index()]
    }

    pub fn seen_by(&self, world: &World, person: &Person, from: Pos) -> Company {
        let blind = person.is(Timer::Blind);
        let sees = |pos: Pos| !blind && world.sees(from, pos);
        let leader = match world.leader_of(person).filter(|leader| leader.id != person.id) {
            _ if person.mind.mourns_leader => Leader::Dead,
            Some(leader) if leader.body.status == Status::Dead => Leader::Dead,
            Some(leader) if leader.body.status == Status::Captured => Leader::Captured,
            Some(leader) if leader.is_standing() && sees(leader.pos()) => Leader::InSight,
            _ => Leader::Absent,
        };
        let mut seen = Witnesses {
            leader: if leader == Leader::InSight {
                world.squads[person.squad].leader
            } else {
                None
            },
            fallen: person.witnesses().fallen,
            bond: person.identity.bond.map(|bond| bond.with),
            ..Witnesses::default()
        };
        if blind {
            return Company { from, seen, leader };
        }
        for side in world.sides.friends_of(person.side) {
            if seen.friend_count >= self.friends_sought {
                break;
            }
            self.standing(side).scan(from, |pos, Member { id, .. }| {
                if id != person.id && sees(pos) {
                    if let Some(named) = seen.friends.get_mut(usize::from(seen.friend_count)) {
                        *named = Some(id);
                    }
                    seen.friend_count += 1;
                }
                seen.friend_count < self.friends_sought
            });
        }
        self.broken.scan(from, |pos, Member { id, squad, .. }| {
            if id != person.id && squad == person.squad && sees(pos) {
                seen.broken.get_or_insert(id);
                seen.broken_count += 1;
            }
            seen.broken_count < MOST_COUNTED
        });
        Company { from, seen, leader }
    }

    /// The nearest few of a hostile side who have not given up, and any foe it already had in mind.
    pub fn foes_seen_by(&self, world: &World, person: &Person) -> Foes {
        let here = person.pos();
        let mut nearest: SmallVec<[(i32, PersonId); CONTACTS + 1]> = SmallVec::new();
        for side in world.sides.foes_of(person.side).iter() {
            self.standing(side).scan(here, |pos, Member { id, .. }| {
                let distance = pos.distance_squared(here);
                let place = nearest.partition_point(|&(other, _)| other <= distance);
                if place < CONTACTS && world.can_see(person, pos) {
                    nearest.insert(place, (distance, id));
                    nearest.truncate(CONTACTS);
                }
                true
            });
        }
        let mut foes: Foes = nearest.into_iter().map(|(_, id)| id).collect();
        for contact in person.mind.awareness.contacts() {
            let foe = &world.people[contact.who];
            if !foes.contains(&foe.id) && foe.is_active() && world.can_see(person, foe.pos()) {
                foes.push(foe.id);
            }
        }
        foes
    }

    /// A foe who has a prisoner in sight, and the nerve to keep it one.
    pub fn guard_over(&self, world: &World, prisoner: &Person) -> Option<PersonId> {
        let guards = |id: PersonId| {
            let foe = &world.people[id];
            foe.is_standing()
                && !foe.is_broken()
                && !foe.body.asleep
                && world.can_see(foe, prisoner.pos())
        };
        let known = prisoner.mind.awareness.contacts().map(|contact| contact.who);
        let mut guard = known.into_iter().find(|&id| guards(id));
        for side in world.sides.foes_of(prisoner.side).iter() {
            self.standing(side).scan(prisoner.pos(), |_, Member { id, .. }| {
                guard = guard.or_else(|| guards(id).then_some(id));
                guard.is_none()
            });
        }
        guard
    }
}
