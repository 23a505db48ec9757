//! Builds the frame: everything that the overlay and recordings are given.

use super::frame_types::*;
use super::narrator::Narrator;
use super::person_frame::*;
use super::roll::Roll;
use super::{layers, narrate, plans};
use crate::mind::PersonId;
use crate::mind::deliberation::{Closed, Deliberation};
use crate::rules::{Moment, Regard, Rules, Weighed};
use crate::text::spaced;
use crate::turn::{Events, arena, haunt, odds};
use crate::world::{Ghost, Life, Person, Squad, Timer, World};

/// A frame shows this much of an intended path.
const PATH_SHOWN: usize = 16;

pub fn frame(rules: &Rules, world: &World, events: &Events) -> Frame {
    let narrator = Narrator::all_seeing(rules, world);
    let with_mind = |enemy: &Person| EnemyFrame {
        mind: narrator.mind(enemy),
        life: world.story.lives.of(enemy.id),
        ..narrator.person(enemy)
    };
    let changed = |at| ChangedCell { at, glyph: world.terrain.tile(at).glyph() };
    let (enemies, others): (Vec<&Person>, Vec<&Person>) =
        world.people.npcs().partition(|person| world.is_enemy(person));
    Frame {
        turn: world.turn,
        player: player_frame(world),
        enemies: enemies.into_iter().map(with_mind).collect(),
        others: others.into_iter().map(with_mind).collect(),
        winners: arena::winners(world),
        ghosts: world.ghosts.restless().map(|ghost| ghost_frame(rules, world, ghost)).collect(),
        plans: plans::all_plans(rules, world),
        objectives: super::objectives::stated(rules, world),
        bombs: plans::all_bombs(world),
        events: events.iter().map(|noticed| noticed.event.clone()).collect(),
        log: narrate::messages(rules, world, events),
        cells: world.terrain.moved_doors().map(changed).collect(),
        smoke: world.terrain.smoke().collect(),
        wedged: world.doors.wedges.keys().copied().collect(),
        lights: world.light_sources().collect(),
        items: world.items.iter().collect(),
        squads: world.squads.iter().map(|squad| squad_frame(rules, squad)).collect(),
        phase: world.phase,
    }
}

pub(super) fn player_frame(world: &World) -> PlayerFrame {
    if world.is_arena() {
        return PlayerFrame::default();
    }
    let player = world.player();
    let supplies = &world.supplies;
    let health = world.player_health();
    PlayerFrame {
        lantern: supplies.lantern_lit,
        in_dark: !world.is_lit(player.pos()),
        pos: player.pos(),
        health: health.left,
        max_health: health.full,
        loaded: player.body.gun.loaded,
        spare: player.body.gun.spare,
        flashbangs: supplies.flashbangs,
        smoke: supplies.smoke,
        cuffs: supplies.cuffs,
        bandages: supplies.bandages,
        wedges: supplies.wedges,
        vest: player.body.vest,
        has_camera: supplies.has_camera,
        camera: supplies.camera,
        pinned: player.is(Timer::Pinned),
        shaken: player.is(Timer::Shaken),
    }
}

pub(super) fn squad_frame(rules: &Rules, squad: &Squad) -> SquadFrame {
    let rules = rules.of_side(squad.side);
    let counting = squad.quiet_turns > 0 && !squad.clear;
    SquadFrame {
        name: squad.name.to_string(),
        building: squad.building.map(|building| building.0),
        entered: squad.entered,
        resisting: squad.resisting,
        gives_up_in: counting.then(|| rules.squads.give_up_turns.saturating_sub(squad.quiet_turns)),
        clear: squad.clear,
    }
}

fn ghost_frame(rules: &Rules, world: &World, ghost: &Ghost) -> GhostFrame {
    let kind = world.lore.name_at(ghost.kind).to_owned();
    let traits = world.lore.type_at(ghost.kind).clone();
    let state = ghost.state(rules);
    let prey = haunt::prey(rules, world, ghost).map(|prey| world.position_of(prey));
    let goal =
        prey.or(state.at.map(|_| haunt::Surroundings { rules, world, ghost }.present_goal(state)));
    let is_walking = goal != Some(ghost.pos) && (prey.is_some() || state.gait().travels());
    GhostFrame {
        id: ghost.id,
        kind,
        pos: ghost.pos,
        room: world.map.layout().room_at(ghost.pos).map(|room| room.0),
        tied_to: ghost.tied_to,
        state: ghost.machine.state,
        name: ghost.life.name.clone(),
        shown: ghost.shown,
        lair: ghost.lair,
        goal,
        path: ghost
            .route
            .ahead()
            .filter(|&cell| is_walking && cell != ghost.pos)
            .take(PATH_SHOWN)
            .collect(),
        age: ghost.machine.age,
        limit: ghost.stay.limit,
        roll: Roll::of(&ghost.machine.dice, rules),
        recent: ghost.machine.recent.clone(),
        traits,
    }
}

fn explain(rules: &Rules, deliberation: &Deliberation, mind: &mut MindFrame) {
    let behaviour = &rules.behaviour;
    let decision = &deliberation.decision;
    for &(id, verdict) in decision.verdicts() {
        let action = &behaviour[id];
        let terms = decision.terms(id).filter(|&(_, value)| value != 0);
        let named =
            |(term, value)| NamedValue { name: spaced(behaviour.name_of(term).as_str()), value };
        match verdict {
            Ok(score) => mind.options.push(ScoredAction {
                action: action.name,
                score,
                terms: terms.map(named).collect(),
            }),
            // These would be closed to nearly everyone on every turn.
            Err(Closed::NotOrdered | Closed::NoBombNear) => {}
            Err(why) => {
                let why = why.in_words(&action.when, &action.unless);
                mind.closed.push(ClosedAction { action: action.name, why });
            }
        }
    }
    for reading in &deliberation.readings {
        let term = behaviour.name_of(Weighed::Term(reading.term));
        mind.inputs.extend(reading.input.map(|count| (term, count)));
    }
}

impl Narrator<'_> {
    /// What can be told of an enemy from outside.
    pub fn person(self, enemy: &Person) -> EnemyFrame {
        let odds =
            || odds::of_shot(self.rules, &self.world.terrain, enemy, self.world.player().pos());
        let profile = enemy.profile(self.rules);
        let player = self.world.player();
        let aims_at_player = enemy.body.aim == Some(player.id);
        EnemyFrame {
            id: enemy.id,
            name: enemy.name().to_string(),
            pos: enemy.pos(),
            side: self.world.sides.name(enemy.side),
            squad: self.world.squads[enemy.squad].name.clone(),
            regard: self.regard(enemy),
            facing: enemy
                .mind
                .awareness
                .worst()
                .and_then(|foe| foe.who.npc())
                .map(|id| self.name(id).to_owned()),
            aiming_at: enemy.body.aim.and_then(PersonId::npc).filter(|&id| self.knows(id)),
            status: enemy.body.status,
            alert: enemy.mind.alert,
            morale: self.morale(enemy),
            action: enemy.mind.action,
            target: match enemy.trace.target {
                Some(target) if enemy.trace.decision.is_some() => {
                    Some(self.actor(target).to_owned())
                }
                _ => None,
            },
            kind: profile.kind,
            quirk: profile.quirk,
            rounds: enemy.body.gun.rounds(),
            wounded: enemy.body.wounded,
            aware: enemy.is_aware(),
            asleep: enemy.body.asleep,
            hands_up: enemy.body.hands_up,
            aim: aims_at_player.then(odds),
            covering: enemy.body.covering,
            aim_left: Some(enemy.aim_left(self.rules, player.id, player.pos()))
                .filter(|&turns| turns > 0 && aims_at_player),
            overheard: Vec::new(),
            life: Life::new(),
            pull: None,
            haunted_by: None,
            promised: self.world.story.has_promised(enemy.id),
            winding_up: enemy.is(Timer::WindingUp)
                && enemy.body.fist == Some(player.id)
                && enemy.is_active(),
            notices_in: self.notices_player_in(enemy),
            vest: enemy.body.vest,
            hostage: enemy.identity.is_hostage,
            is_held: crate::turn::partners::wants_freeing(self.rules, self.world, enemy),
            post: enemy.mind.moments.has_come(Moment::Posted).then_some(enemy.habits.post),
            warned: enemy.body.warned,
            mind: MindFrame::default(),
        }
    }

    fn regard(self, person: &Person) -> Regard {
        if self.world.is_arena() && self.world.is_enemy(person) {
            return Regard::Foe;
        }
        self.world.sides.regard(person.side, self.world.player().side)
    }

    fn mind(self, enemy: &Person) -> MindFrame {
        let rules = enemy.rules(self.rules);
        let now = self.world.turn;
        let mut mind = MindFrame::default();
        if let Some(deliberation) = &enemy.trace.decision {
            explain(rules, deliberation, &mut mind);
        }
        mind.options.sort_by_key(|option| -option.score);
        mind.last_change = enemy.trace.last_change.as_ref().map(|change| LastChange {
            turn: change.turn,
            to: change.to,
            why: self.stance_change(enemy.name(), change),
        });
        if !enemy.is_active() {
            return mind;
        }
        mind.needs.extend(enemy.mind.needs.iter().map(|(name, need)| (name, need.percent(now))));
        let held = enemy.mind.memories.all().iter().map(|memory| (memory, false));
        let settled = enemy.trace.settled.iter().map(|memory| (memory, true));
        mind.memories.extend(held.chain(settled).map(|(memory, settled)| MemoryFrame {
            settled,
            who: self.actor(memory.who).to_owned(),
            deed: spaced(memory.deed.as_str()),
            to: memory.to.map(|id| self.name(id).to_owned()),
            told_by: memory.told_by.map(|id| self.name(id).to_owned()),
            turn: memory.turn,
            grudge: memory.grudge(now),
        }));
        let aware = &enemy.mind.awareness;
        let seen = enemy.witnesses();
        let mut beliefs = aware.contacts().map(|foe| BeliefFrame {
            who: foe.who.npc(),
            at: foe.at,
            turn: foe.turn,
            in_sight: foe.in_sight,
            cold: foe.is_cold,
        });
        mind.belief = beliefs.next();
        mind.other_beliefs = beliefs.collect();
        mind.sees =
            seen.friends.into_iter().chain([seen.leader]).filter_map(|id| id?.npc()).collect();
        mind.bond = enemy.identity.bond.map(|bond| (bond.tie, self.name(bond.with).to_owned()));
        mind.threat = enemy.threat();
        mind.path = layers::intended_path(rules, self.world, enemy).take(PATH_SHOWN).collect();
        mind
    }
}
