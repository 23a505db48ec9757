//! One person, the player or any other: who they are, and what follows from body and mind together.

use super::awareness::{Awareness, Contact};
use super::body::{Body, Health, Status};
use super::clocks::{Moments, Tallies, Tally, Timer, Timers};
use super::gun::Gun;
use super::mind::{Flight, Mind, Trace};
use super::morale::{Assessment, Witnesses};
use super::regard::Reputations;
use super::route::Route;
use super::squad::SquadId;
use crate::grid::{Pos, RegionId};
use crate::map::Tie;
use crate::mind::fortitude::{Breakdown, Facts, Nerve, Stance, assess};
use crate::mind::memory::Memories;
use crate::mind::needs::Needs;
use crate::mind::{Actor, PersonId};
use crate::rules::{
    Action, KitChanges, Looks, Profile, ProfileId, Rules, SideId, Training, Weapon, Why,
};
use crate::text::{Name, counted, name};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Person {
    pub id: PersonId,
    pub identity: Identity,
    pub side: SideId,
    pub squad: SquadId,
    /// Only `People` moves anyone, so that it always knows who stands where.
    pub(super) pos: Pos,
    /// Nobody ever leaves theirs, so it is looked up once, on being added to the world.
    pub(super) region: Option<RegionId>,
    pub habits: Habits,
    pub body: Body,
    pub mind: Mind,
    pub trace: Trace,
}

/// What is settled when someone enters the game.
#[derive(Clone, Debug, Hash)]
pub struct Identity {
    pub name: Arc<str>,
    pub profile: ProfileId,
    /// Was put in charge of a squad.
    pub leads: bool,
    /// Has no gun, and never will.
    pub is_civilian: bool,
    /// Was drawn as one, and so is someone whom a rescue is about.
    pub is_hostage: bool,
    pub training: Training,
    pub fortitude: i16,
    /// Whether the fortitude was rolled, rather than set by the map.
    pub rolled: bool,
    pub bond: Option<Bond>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bond {
    pub with: PersonId,
    pub tie: Tie,
}

impl Identity {
    pub fn new(name: Arc<str>, profile: ProfileId, training: Training, fortitude: i16) -> Self {
        Self {
            name,
            profile,
            leads: false,
            is_civilian: false,
            is_hostage: false,
            training,
            fortitude,
            rolled: false,
            bond: None,
        }
    }
}

/// Where someone spends a quiet day.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Habits {
    pub post: Pos,
    pub table: Option<Pos>,
    pub bed: Option<Pos>,
    pub sentry: bool,
    /// A gunner, or posted beside one.
    pub on_gun: bool,
}

impl Person {
    /// Someone at their post, armed and unhurt, to whom nothing has happened yet.
    pub fn new(
        rules: &Rules,
        id: PersonId,
        identity: Identity,
        side: SideId,
        squad: SquadId,
        pos: Pos,
    ) -> Self {
        let rules = rules.of_side(side);
        let breakdown = assess(rules, &Facts::new(identity.fortitude.into()));
        let profile = rules.profile(identity.profile);
        let identity = Identity { is_civilian: !profile.armed, ..identity };
        let mut body = Body::new(Gun::new(&profile.weapon, None));
        if identity.is_civilian {
            body.armed = false;
            body.gun = Gun::default();
        }
        Self {
            id,
            side,
            squad,
            pos,
            region: None,
            habits: Habits { post: pos, ..Habits::default() },
            body,
            mind: Mind {
                awareness: Awareness::default(),
                alert: false,
                nerve: Nerve::new(rules, breakdown.total()),
                morale: Assessment { breakdown, witnesses: Witnesses::default() },
                timers: Timers::default(),
                moments: Moments::default(),
                tallies: Tallies::default(),
                refused_at: None,
                challenger: None,
                shocks: 0,
                frights: SmallVec::new(),
                mourns_leader: false,
                reputations: Reputations::default(),
                needs: Needs::default(),
                memories: Memories::default(),
                action: None,
                flight: Flight::AtHome,
                route: Route::default(),
                errand: None,
                cue: None,
            },
            trace: Trace::new(identity.fortitude.into()),
            identity,
        }
    }

    /// The one whom the keyboard moves. Its mind keeps its timers, and is never assessed.
    pub fn player(rules: &Rules, pos: Pos, changes: &KitChanges) -> Self {
        let identity = Identity::new("you".into(), ProfileId::PLAYER, Training::Conditioned, 20);
        let side = rules.players_side();
        let mut player = Self::new(rules, PersonId::PLAYER, identity, side, SquadId::PLAYERS, pos);
        player.body.night_eyes = rules.light.night_eyes;
        let health = changes.health.unwrap_or(rules.player.health);
        player.body.health = Some(Health { left: health, full: health });
        player.body.vest = changes.vest.unwrap_or(rules.player.vest);
        player.body.gun = Gun::new(rules.player_weapon(), changes.ammo);
        player
    }

    pub fn pos(&self) -> Pos {
        self.pos
    }

    pub fn region(&self) -> Option<RegionId> {
        self.region
    }

    pub fn name(&self) -> &str {
        &self.identity.name
    }

    pub fn weapon<'a>(&self, rules: &'a Rules) -> &'a Weapon {
        &self.profile(rules).weapon
    }

    pub fn profile<'a>(&self, rules: &'a Rules) -> &'a Profile {
        self.rules(rules).profile(self.identity.profile)
    }

    /// The game's rules, as its side has them.
    pub fn rules<'a>(&self, rules: &'a Rules) -> &'a Rules {
        rules.of_side(self.side)
    }

    /// What it last did.
    pub fn action<'a>(&self, rules: &'a Rules) -> Option<&'a Action> {
        self.rules(rules).behaviour.action(self.mind.action?)
    }

    pub fn looks(&self, rules: &Rules) -> Option<Looks> {
        self.action(rules)?.looks
    }

    /// The sum it last acted on.
    pub fn breakdown(&self) -> &Breakdown {
        &self.mind.morale.breakdown
    }

    pub fn witnesses(&self) -> &Witnesses {
        &self.mind.morale.witnesses
    }

    pub fn is(&self, timer: Timer) -> bool {
        self.mind.timers.left(timer) > 0
    }

    pub fn is_active(&self) -> bool {
        self.body.status == Status::Active
    }

    pub fn is_prisoner(&self) -> bool {
        self.body.hands_up || self.body.status == Status::Captured
    }

    /// Has given up, and is still owed quarter although it may have been let go.
    pub fn is_spared(&self) -> bool {
        self.is_prisoner() || self.body.released
    }

    /// Has given up too often to take heart again.
    pub fn stays_down(&self, rules: &Rules) -> bool {
        let most = self.rules(rules).rallying.most_surrenders;
        self.body.hands_up && self.mind.tallies.get(Tally::Surrenders) >= most
    }

    pub fn is_aware(&self) -> bool {
        self.mind.awareness.worst().is_some()
    }

    /// Its worst foe, if in sight.
    pub fn target(&self) -> Option<Contact> {
        self.mind.awareness.target()
    }

    pub fn sees_foe(&self) -> bool {
        self.target().is_some()
    }

    /// An empty gun works on anyone who has not seen it run dry.
    pub fn fears_gun_of(&self, other: &Person) -> bool {
        let body = &other.body;
        let may_be_loaded = body.gun.loaded > 0 || !body.seen_empty_by.contains(&self.id);
        may_be_loaded && body.armed && !body.hands_full
    }

    pub fn pin(&mut self, from: Pos, turns: u8) {
        self.mind.timers.extend(Timer::Pinned, turns);
        self.body.pinned_from = Some(from);
    }

    /// For how long it has been aiming, as far as someone on a cell is concerned.
    pub fn turns_aimed_at(&self, who: PersonId, at: Pos) -> u8 {
        if self.body.aim == Some(who) {
            return self.mind.tallies.get(Tally::Aiming).max(1);
        }
        self.body.covering.is_some_and(|spot| spot.steps_to(at) <= 1).into()
    }

    /// Turns of aiming left before it can fire at someone on a cell.
    pub fn aim_left(&self, rules: &Rules, who: PersonId, at: Pos) -> u8 {
        self.weapon(rules).aim_turns.get().saturating_sub(self.turns_aimed_at(who, at))
    }

    pub fn threat(&self) -> Option<Pos> {
        self.mind.awareness.threat()
    }

    /// The stance it acts on, or would if alerted. One who is let go only wants to be gone.
    pub fn stance(&self) -> Stance {
        if self.body.released { Stance::Flee } else { self.mind.nerve.stance() }
    }

    /// The stance that governs it, which someone calm does not have.
    pub fn alert_stance(&self) -> Option<Stance> {
        self.mind.alert.then(|| self.stance())
    }

    /// Fleeing or surrendered, for all to see.
    pub fn is_broken(&self) -> bool {
        self.alert_stance().is_some_and(|stance| !stance.resists())
    }

    /// Whether the sight of this person is any comfort to others.
    pub fn is_standing(&self) -> bool {
        self.is_active() && !self.body.released && self.alert_stance() != Some(Stance::Surrender)
    }

    /// Everyone that it refers to.
    pub(super) fn thinks_of(&self) -> impl Iterator<Item = Actor> {
        let changes =
            self.trace.last_change.iter().flat_map(|change| [&change.before, &change.after]);
        let seen = changes.chain([&self.mind.morale]).flat_map(|morale| morale.witnesses.people());
        let about = self.mind.cue.and_then(|(_, about)| about);
        let people = seen
            .chain(
                [self.body.warned, self.body.aim, self.body.fist, self.body.felled_by]
                    .into_iter()
                    .flatten(),
            )
            .chain(self.body.seen_empty_by.iter().copied())
            .chain(self.mind.challenger)
            .chain(self.mind.awareness.glimpsed)
            .chain(self.mind.awareness.contacts().map(|contact| contact.who))
            .chain(self.identity.bond.map(|bond| bond.with))
            .chain(about)
            .chain(self.mind.memories.all().iter().flat_map(|one| [one.to, one.told_by]).flatten())
            .map(Actor::Person);
        people.chain(self.mind.memories.all().iter().map(|memory| memory.who))
    }

    /// Makes its total lie in the band of its stance, whatever keeps the two apart.
    pub fn square_total(&mut self, rules: &Rules, guard: Option<PersonId>) {
        let rules = self.rules(rules);
        let stance = self.stance();
        let stays_down = self.stays_down(rules);
        let Self { body, mind, .. } = self;
        let why = || match mind.nerve.rallying() {
            _ if body.released => name!("let go, and wants only to be gone"),
            _ if stays_down => name!("has had enough, for good"),
            turns @ 1.. => {
                let left = u32::from(rules.rallying.turns).saturating_sub(turns).max(1);
                Name::new(&format!("still shaken, {}", counted(left, "turn")))
            }
            _ if guard == Some(PersonId::PLAYER) && body.hands_up => name!("under your eye"),
            _ if guard.is_some() && body.hands_up => name!("under guard"),
            _ => name!("still shaken"),
        };
        mind.morale.breakdown.hold(&rules.bands, stance, || Why(why()));
    }

    /// Takes it out of play.
    pub fn retire(&mut self, status: Status) {
        self.body.status = status;
        self.body.lower_gun();
        self.mind.action = None;
        self.trace.decision = None;
    }
}
