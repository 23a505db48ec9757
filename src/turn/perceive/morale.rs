//! Gathers the facts that the fortitude model asks for, about someone standing on some cell.

use crate::grid::{Nearby, Opacity, Pos, RegionId, cover_against, is_trapped};
use crate::mind::EnemyId;
use crate::mind::fortitude::{self, Facts, Leader};
use crate::rules::{Rules, Training};
use crate::world::{
    Assessment, Awareness, Moment, People, Person, Role, SquadId, Status, Timer, Witnesses, World,
};

/// In a crowd, the count of broken squadmates stops here.
const MOST_BROKEN_COUNTED: u8 = 6;

/// Who is a comfort and who is a discouragement, indexed by place.
pub struct Crowd {
    pub standing: Nearby<Member>,
    broken: Nearby<Member>,
}

/// What is most often asked about someone nearby. In a large town, looking the whole person up
/// for each question is what costs.
#[derive(Clone, Copy)]
pub struct Member {
    pub id: EnemyId,
    pub squad: SquadId,
    pub region: Option<RegionId>,
    pub is_broken: bool,
    /// Awake, and not alert.
    pub is_at_ease: bool,
}

/// The others as one person sees them from a cell.
pub struct Company {
    from: Pos,
    pub friends: [Option<EnemyId>; 2],
    first_broken: Option<EnemyId>,
    broken: u8,
    leader: Leader,
}

impl Company {
    pub fn leader_is_dead(&self) -> bool {
        self.leader == Leader::Dead
    }
}

impl Crowd {
    pub fn of(people: &People) -> Self {
        let (mut standing, mut broken) = (Vec::with_capacity(people.len()), Vec::new());
        for person in people.active() {
            let member = Member {
                id: person.id,
                squad: person.squad,
                region: person.region(),
                is_broken: person.is_broken(),
                is_at_ease: !person.body.asleep && !person.mind.alert,
            };
            let entry = (person.pos(), member);
            standing.extend(person.is_standing().then_some(entry));
            broken.extend(member.is_broken.then_some(entry));
        }
        Self { standing: Nearby::new(standing), broken: Nearby::new(broken) }
    }

    pub fn seen_by(&self, world: &World, person: &Person, from: Pos) -> Company {
        let blind = person.is(Timer::Blind);
        let sees = |pos: Pos| !blind && world.terrain.sees(from, pos);
        let leader = match world.leader_of(person).filter(|leader| leader.id != person.id) {
            _ if person.mind.mourns_leader => Leader::Dead,
            Some(leader) if leader.body.status == Status::Dead => Leader::Dead,
            Some(leader) if leader.body.status == Status::Captured => Leader::Captured,
            Some(leader) if leader.is_standing() && sees(leader.pos()) => Leader::InSight,
            _ => Leader::Absent,
        };
        let mut company =
            Company { from, friends: [None; 2], first_broken: None, broken: 0, leader };
        if blind {
            return company;
        }
        let mut friends = 0;
        self.standing.scan(from, |pos, Member { id, .. }| {
            if id != person.id && sees(pos) {
                company.friends[friends] = Some(id);
                friends += 1;
            }
            friends < company.friends.len()
        });
        self.broken.scan(from, |pos, Member { id, squad, .. }| {
            if id != person.id && squad == person.squad && sees(pos) {
                company.first_broken.get_or_insert(id);
                company.broken += 1;
            }
            company.broken < MOST_BROKEN_COUNTED
        });
        company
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
    let threat = awareness.threat().unwrap_or(world.player.pos);
    let cover = cover_against(world.terrain.tiles(), at, threat);
    let since = |moment: Moment| mind.moments.turns_since(moment, world.turn);
    let is_crew =
        |mate: &Person| mate.id != person.id && mate.squad == person.squad && mate.is_standing();
    let mut facts = Facts {
        friend_in_sight: company.friends[0].is_some(),
        in_cover: cover.is_some(),
        pinned: person.is(Timer::Pinned),
        wounded: person.body.wounded,
        rounds: Some(person.body.gun.rounds()),
        leader: company.leader,
        untrained: person.identity.training == Training::Untrained,
        shocks: mind.shocks,
        turns_since_shock: since(Moment::SawFall).unwrap_or(world.turn),
        broken_in_sight: company.broken,
        challenged: person.is(Timer::Challenged),
        turns_since_ghost: since(Moment::SawGhost),
        crewed: person.identity.role == Role::Gunner && world.people.beside(at).any(is_crew),
        turns_since_example: since(Moment::SawPunishment),
        reputation: mind.reputation,
        ..Facts::new(person.identity.fortitude.into())
    };
    let mut breakdown = fortitude::assess(rules, &facts);
    // The search for a way out is the one costly fact, so it waits until it could matter.
    let faces_threat = awareness.sees_player || awareness.fears_ghost();
    let would_run = !rules.bands.stance(breakdown.total()).resists();
    if faces_threat && would_run && is_trapped(&world.terrain, at, threat) {
        facts.trapped = true;
        breakdown = fortitude::assess(rules, &facts);
    }
    let witnesses = Witnesses {
        friends: company.friends,
        broken: company.first_broken,
        leader: world.squads[person.squad].leader.filter(|_| company.leader == Leader::InSight),
        fallen: person.witnesses().fallen,
        cover,
    };
    Assessment { breakdown, witnesses }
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
        there.breakdown.total() >= floor.min(person.breakdown().total())
    })
}
