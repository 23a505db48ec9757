//! Gathers the facts that the fortitude model asks for, about someone standing on some cell.

use crate::grid::{Nearby, Pos, RegionId, cover_against, is_trapped};
use crate::mind::PersonId;
use crate::mind::fortitude::{self, Facts, Leader};
use crate::rules::Moment;
use crate::rules::{Count, Rules, Training};
use crate::turn::facts::PersonAt;
use crate::world::{
    Assessment, Awareness, People, Person, SquadId, Status, Timer, Witnesses, World,
};

/// In a crowd, counting stops here.
const MOST_COUNTED: u8 = 6;

/// Who is a comfort and who is a discouragement, indexed by place.
pub struct Crowd {
    pub standing: Nearby<Member>,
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
    /// Awake, and not alert.
    pub is_at_ease: bool,
}

/// The others as one person sees them from a cell.
pub struct Company {
    from: Pos,
    pub seen: Witnesses,
    leader: Leader,
}

impl Company {
    pub fn leader_is_dead(&self) -> bool {
        self.leader == Leader::Dead
    }
}

impl Crowd {
    pub fn of(rules: &Rules, people: &People) -> Self {
        let (mut standing, mut broken) =
            (Vec::with_capacity(people.npc_count()), Vec::with_capacity(16));
        for person in people.active_npcs() {
            let member = Member {
                id: person.id,
                squad: person.squad,
                region: person.region(),
                is_broken: person.is_broken(),
                is_at_ease: !person.body.asleep && !person.mind.alert,
            };
            let entry = (person.pos(), member);
            if person.is_standing() {
                standing.push(entry);
            }
            if member.is_broken {
                broken.push(entry);
            }
        }
        // Each friend sought costs a line of sight, so it stops at the last that any line can use.
        let counting =
            rules.added_lines.iter().filter(|(_, line)| line.per == Some(Count::FriendsInSight));
        let useful = counting.map(|(_, line)| line.count_at_limit()).fold(2, u32::max);
        let friends_sought = useful.min(MOST_COUNTED.into()) as u8;
        Self { standing: Nearby::new(standing), broken: Nearby::new(broken), friends_sought }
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
            leader: world.squads[person.squad].leader.filter(|_| leader == Leader::InSight),
            fallen: person.witnesses().fallen,
            bond: person.identity.bond.map(|bond| bond.with),
            ..Witnesses::default()
        };
        if blind {
            return Company { from, seen, leader };
        }
        self.standing.scan(from, |pos, Member { id, .. }| {
            if id != person.id && sees(pos) {
                if let Some(named) = seen.friends.get_mut(usize::from(seen.friend_count)) {
                    *named = Some(id);
                }
                seen.friend_count += 1;
            }
            seen.friend_count < self.friends_sought
        });
        self.broken.scan(from, |pos, Member { id, squad, .. }| {
            if id != person.id && squad == person.squad && sees(pos) {
                seen.broken.get_or_insert(id);
                seen.broken_count += 1;
            }
            seen.broken_count < MOST_COUNTED
        });
        Company { from, seen, leader }
    }
}

/// Someone's morale on the cell from which they see this company.
pub fn assess(
    rules: &Rules,
    world: &World,
    person: &Person,
    awareness: &Awareness,
    company: &Company,
) -> Assessment {
    let (mind, at) = (&person.mind, company.from);
    // Someone who suspects nothing is assessed as if they had just spotted the player.
    let threat = awareness.threat().unwrap_or(world.player().pos());
    let seen =
        Witnesses { cover: cover_against(world.terrain.tiles(), at, threat), ..company.seen };
    let profile = person.profile(rules);
    let since = |moment: Moment| mind.moments.turns_since(moment, world.turn);
    let is_crew =
        |mate: &Person| mate.id != person.id && mate.squad == person.squad && mate.is_standing();
    let facts = Facts {
        friend_in_sight: seen.friends[0].is_some(),
        in_cover: seen.cover.is_some(),
        pinned: person.is(Timer::Pinned),
        wounded: person.body.wounded,
        rounds: Some(person.body.gun.rounds()),
        leader: company.leader,
        untrained: person.identity.training == Training::Untrained,
        shocks: mind.shocks,
        turns_since_shock: since(Moment::SawFall).unwrap_or(world.turn),
        broken_in_sight: seen.broken_count,
        challenged: person.is(Timer::Challenged),
        turns_since_ghost: since(Moment::SawGhost),
        crewed: profile.crewed && world.people.beside(at).any(is_crew),
        turns_since_example: since(Moment::SawPunishment),
        reputation: mind.reputation,
        ..Facts::new(person.identity.fortitude.into())
    };
    let faces_threat = awareness.sees_player || awareness.fears_ghost();
    let is_trapped =
        || faces_threat && is_trapped(&world.terrain, at, threat, |cell| world.sees(threat, cell));
    let subject = PersonAt { rules, world, person, at, awareness, seen: &seen };
    let breakdown =
        fortitude::assess_person(rules, &facts, &subject, &profile.multipliers, is_trapped);
    Assessment { breakdown, witnesses: seen }
}

/// Whether a stance of fight or posture would survive a move to this cell.
pub fn nerve_holds_at(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    cell: Pos,
) -> bool {
    let floor = rules.bands.floor(person.stance()).filter(|_| person.stance().resists());
    floor.is_none_or(|floor| {
        let company = crowd.seen_by(world, person, cell);
        let there = assess(rules, world, person, &person.mind.awareness, &company);
        there.breakdown.total() >= floor.min(person.breakdown().free_total())
    })
}
