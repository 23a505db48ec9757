//! From lasting facts to a run in play.
//!
//! Each thing starts as the engine would make it new, and the saved facts are laid over that. So a
//! field that the engine gains needs nothing here.

use super::Save;
use super::v3::{self, Flag};
use crate::game::Game;
use crate::game::campaign::{Acquaintance, Campaign, Partner, Reward};
use crate::ghost::{Life, Lore, Scrap, Stay};
use crate::grid::{BuildingId, Pos, RoomId, Tile};
use crate::mind::PersonId;
use crate::mind::fortitude::{Breakdown, Nerve};
use crate::mind::memory::Memory;
use crate::mind::needs::Need;
use crate::mind::speech::{Chatter, Square};
use crate::observe::{Debrief, Message};
use crate::rules::{GhostType, KitChanges, Rules};
use crate::store::Unreadable;
use crate::text::Name;
use crate::turn::Dice;
use crate::turn::speak::Talk;
use crate::world::{
    Assessment, Belief, Bond, Contact, Demand, Flight, Gun, Health, Help, Identity, Knowledge,
    Lives, Noise, Person, Route, Squad, SquadId, StanceChange, Status, Story, Supplies, Timer,
    Trace, World,
};
use rand::SeedableRng;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;

fn misfit() -> Unreadable {
    Unreadable::Damaged("its parts do not fit together".to_owned())
}

pub fn save(saved: v3::Save) -> Result<Save, Unreadable> {
    let lines = saved.log.into_iter();
    Ok(Save {
        game: game(saved.game)?,
        campaign: saved.campaign.map(campaign).transpose()?,
        log: lines
            .map(|(turn, line)| (turn, Message { text: line.text, tone: line.tone, own: false }))
            .collect(),
    })
}

fn rules(stated: Value, overrides: Value) -> Result<Rules, Unreadable> {
    let overrides = if overrides.is_object() { overrides } else { json!({}) };
    Rules::from_stored(stated, overrides).map_err(|problem| Unreadable::Damaged(problem.message))
}

fn campaign(saved: v3::Campaign) -> Result<Campaign, Unreadable> {
    let rules = rules(saved.rules, saved.overrides)?;
    let journey = saved.journey;
    let promised = journey.reward.iter().filter_map(|reward| match reward {
        Reward::Perk(perk) => Some(perk),
        Reward::Stores => None,
    });
    let mut perks = saved.upgrades.iter().chain(&saved.offer).chain(promised);
    let is_whole = perks.all(|perk| rules.perks.contains_key(perk))
        && journey.kit.is_none_or(|kit| rules.kits.contains_key(&kit));
    if !is_whole {
        return Err(misfit());
    }
    let pack = journey.pack.map(|pack| pack.restored(saved.debriefs.len()).ok_or_else(misfit));
    let known = journey.acquaintances.into_iter();
    let debriefs = saved.debriefs.into_iter();
    Ok(Campaign {
        seed: saved.seed,
        rules,
        random_ghosts: saved.random_ghosts,
        pack: pack.transpose()?.map(Arc::new),
        partner: journey.partner.map(|(figure, whereabouts)| Partner { figure, whereabouts }),
        kit: journey.kit,
        perks: saved.upgrades,
        supplies: journey.supplies,
        reputation: saved.reputation,
        record: journey.record,
        kinds_met: journey.kinds_met,
        names_met: journey.names_met,
        lines_heard: journey.lines_heard,
        acquaintances: known.map(|(figure, story)| Acquaintance { figure, story }).collect(),
        debriefs: debriefs.map(|d| Debrief { lines: d.lines, score: d.score }).collect(),
        at_fork: journey.at_fork || !saved.offer.is_empty(),
        offer: saved.offer,
        reward: journey.reward,
        last_words: journey.last_words,
        outcome: saved.outcome,
        unscored: saved.unscored,
    })
}

fn game(saved: v3::Game) -> Result<Game, Unreadable> {
    let rules = rules(saved.rules, saved.overrides)?;
    let types = saved.ghost_types.into_iter().map(|(name, kind)| (name, ghost_type(kind)));
    let mut world =
        World::new(&rules, saved.map, Lore { types: types.collect() }, &KitChanges::default());
    restore_player(&mut world, saved.player);
    world.turn = saved.turn;
    world.phase = saved.phase;
    for (pos, glyph) in saved.changed_cells {
        match Tile::from_glyph(glyph) {
            Some(Tile::Floor) => world.terrain.unhinge(pos),
            tile => world.terrain.set_door(pos, tile == Some(Tile::OpenDoor)),
        }
    }
    world.doors.slams.extend(saved.slams);
    world.doors.wedges.extend(saved.wedges);
    saved.smoke.into_iter().for_each(|(pos, turns)| world.terrain.add_smoke(pos, turns));
    world.items = saved.items.into_iter().collect();
    world.noises = saved.noises.into_iter().map(noise).collect();
    world.demands = saved.demands.into_iter().map(|hearers| Demand { hearers }).collect();
    world.bombs = saved.bombs.into_iter().map(Into::into).collect();
    for saved in saved.squads {
        world.squads.add(squad(&rules, saved)?);
    }
    for saved in saved.people {
        add_person(&rules, &mut world, saved)?;
    }
    saved.ghosts.into_iter().try_for_each(|saved| add_ghost(&rules, &mut world, saved))?;
    world.mission = Arc::new(saved.mission.restored_in(&world));
    world.story =
        Arc::new(saved.story.map_or_else(|| untold_story(&rules, saved.seed), Story::from));
    world.record = saved.record.unwrap_or(world.record);
    if !world.is_consistent() {
        return Err(misfit());
    }
    world.light_lamps();
    saved.flashes.into_iter().for_each(|(at, radius)| world.flash(at, radius));
    let knowledge = knowledge(&world, saved.knowledge);
    Ok(Game::resume(rules, saved.seed, world, knowledge, saved.dice, talk(saved.talk)))
}

/// For a save from before anyone had a life.
fn untold_story(rules: &Rules, seed: u64) -> Story {
    let lives = Lives::dealt(rules, BTreeMap::new(), &mut Dice::seed_from_u64(seed));
    Story { lives: Arc::new(lives), ..Story::default() }
}

fn restore_player(world: &mut World, saved: v3::Player) {
    world.supplies = Supplies {
        flashbangs: saved.flashbangs,
        smoke: saved.smoke,
        cuffs: saved.cuffs,
        bandages: saved.bandages,
        has_camera: saved.has_camera,
        camera: saved.camera,
        lantern_lit: saved.lantern_lit,
        wedges: saved.wedges.unwrap_or(world.supplies.wedges),
    };
    world.doors.peephole = saved.peephole;
    world.doors.sill = saved.sill;
    world.people.place(PersonId::PLAYER, saved.pos);
    let player = world.player_mut();
    player.body.health = Some(Health { left: saved.health, full: saved.max_health });
    player.body.gun = gun(saved.gun);
    player.body.vest = saved.vest;
    player.body.prisoners_killed = saved.prisoners_killed;
    player.body.seen_empty_by = saved.seen_empty_by;
    player.mind.timers.set(Timer::Shaken, saved.shaken);
    if let Some(pin) = saved.pinned {
        player.pin(pin.from, pin.turns);
    }
    if saved.health == 0 && player.is_active() {
        player.retire(Status::Dead);
    }
}

fn knowledge(world: &World, saved: v3::Knowledge) -> Knowledge {
    let mut known = Knowledge::blank(world.map.tiles());
    let tiles = Arc::make_mut(&mut known.tiles);
    for (row, y) in saved.tiles.iter().zip(0..) {
        for (glyph, x) in row.chars().zip(0..) {
            tiles.set(Pos::new(x, y), Tile::from_glyph(glyph).unwrap_or_default());
        }
    }
    known.unseen = saved.unseen.map(|rows| {
        let mark = |pos: Pos| rows.get(pos.y as usize)?.as_bytes().get(pos.x as usize);
        Arc::new(world.map.tiles().map(|pos, _| mark(pos) == Some(&b'?')))
    });
    known.items = saved.items.into_iter().collect();
    known.lead = saved.lead;
    known.heard = saved.heard;
    known.found = Arc::new(saved.found.into_iter().collect());
    known.resisters = saved.resisters.into_iter().map(|(id, squad)| (id, SquadId(squad))).collect();
    known.accounted_for = saved.accounted_for;
    known.notes =
        Arc::new(saved.notes.into_iter().map(|(who, rule, note)| ((who, rule), note)).collect());
    known.plans = saved.plans.into_iter().map(|(squad, called)| (SquadId(squad), called)).collect();
    known.turns_alone = saved.turns_alone;
    known.hinted = saved.hinted.into_iter().map(RoomId).collect();
    known
}

fn add_person(rules: &Rules, world: &mut World, saved: v3::Person) -> Result<(), Unreadable> {
    let is = |flag: Flag| saved.flags.contains(&flag);
    let squad = SquadId(saved.squad);
    let side = world.squads.get(squad).ok_or_else(misfit)?.side;
    let identity = Identity::new(
        saved.name.as_str().into(),
        rules.profile_id(saved.kind, saved.quirk),
        saved.training,
        saved.fortitude,
    );
    let mut person = Person::new(rules, world.people.next_id(), identity, side, squad, saved.pos);
    let Person { identity, habits, body, .. } = &mut person;
    identity.rolled = is(Flag::Rolled);
    identity.leads = is(Flag::Leads);
    identity.is_hostage = is(Flag::Hostage);
    body.vest = saved.vest;
    identity.bond = saved.bond.map(|(with, tie)| Bond { with, tie });
    habits.post = saved.post;
    habits.table = saved.table;
    habits.bed = saved.bed;
    habits.sentry = is(Flag::Sentry);
    habits.on_gun = is(Flag::OnGun);
    body.status = saved.status;
    body.came_from = saved.came_from;
    body.gun = gun(saved.gun);
    body.covering = saved.covering;
    body.warned = saved.warned;
    body.wounded = is(Flag::Wounded);
    body.armed = is(Flag::Armed);
    body.has_bandage = is(Flag::HasBandage);
    body.asleep = is(Flag::Asleep);

    body.hands_up = is(Flag::HandsUp);
    body.released = is(Flag::Released);
    body.questioned = is(Flag::Questioned);
    world.lights.hand_lantern(world.people.next_id(), is(Flag::HasLantern));
    restore_dealings(rules, &mut person, &saved.dealings);
    restore_mind(rules, &mut person, saved);
    // Earlier versions had no line for what holds a stance.
    if person.rules(rules).bands.stance(person.breakdown().total()) != person.stance() {
        person.square_total(rules, Some(PersonId::PLAYER));
    }
    world.people.add(world.map.layout(), person);
    Ok(())
}

fn restore_dealings(rules: &Rules, Person { body, mind, .. }: &mut Person, saved: &v3::Dealings) {
    let contact = |saved: &v3::Contact| {
        let v3::Belief { who, at, turn } = saved.belief;
        Contact { who, at, turn, in_sight: saved.in_sight, is_cold: saved.is_cold }
    };
    mind.awareness.keep(saved.contacts.iter().map(contact));
    mind.awareness.has_seen_foe = saved.has_seen_foe;
    mind.awareness.glimpsed = saved.glimpsed;
    for (&side, &known) in &saved.reputations {
        if let Some(side) = rules.relations.named(side) {
            mind.reputations.learn(side, known);
        }
    }
    mind.challenger = saved.challenger;
    mind.frights = saved.frights.as_slice().into();
    body.aim = saved.aim;
    body.fist = saved.fist;
    body.felled_by = saved.felled_by;
    body.seen_empty_by = saved.seen_empty_by.clone();
}

/// A timer, action, deed or cue that the engine or the rules no longer have is let go.
fn restore_mind(rules: &Rules, Person { mind, trace, side, .. }: &mut Person, saved: v3::Person) {
    let is = |flag: Flag| saved.flags.contains(&flag);

    mind.awareness.glimpses = saved.glimpses;

    mind.awareness.fright = saved.fright;
    mind.alert = is(Flag::Alert);
    mind.mourns_leader = is(Flag::MournsLeader);
    mind.flight = match saved.joining {
        Some(goal) => Flight::Joining(goal),
        None if is(Flag::HasJoined) => Flight::Spent,
        None => Flight::AtHome,
    };
    for (name, turns) in saved.timers {
        name.parse().into_iter().for_each(|timer| mind.timers.set(timer, turns));
    }
    for (name, turn) in saved.moments {
        mind.moments.mark(Name::new(&name), turn);
    }
    for (name, count) in saved.tallies {
        name.parse().into_iter().for_each(|tally| mind.tallies.set(tally, count));
    }
    mind.refused_at = saved.refused_at;
    mind.shocks = saved.shocks;

    mind.needs = saved.needs.into_iter().map(|(name, saved)| (name, need(saved))).collect();
    for v3::Memory { who, deed, turn, weight, seen, told_by } in saved.memories {
        if let Some(deed) =
            rules.of_side(*side).behaviour.deed(deed).or(rules.deed_of_any_side(deed))
        {
            let mut memory = Memory::of(who, deed, turn).weighing(weight);
            if let Some((victim, is_news)) = seen {
                memory = memory.seen_done_to(victim, 100);
                memory.is_news = is_news;
                memory.told_by = told_by;
            }
            mind.memories.remember(memory);
        }
    }
    mind.morale = morale(saved.morale);
    mind.nerve = Nerve { stance: saved.stance, rallying: saved.rallying };
    mind.action = saved.action.map(|name| Name::new(&name));
    mind.cue = saved
        .cue
        .and_then(|(name, about)| Some((rules.of_side(*side).cue(Name::new(&name))?, about)));
    mind.errand = saved.errand;
    mind.route = route(saved.route);
    *trace = Trace::new(mind.morale.breakdown.total());
    trace.last_change = saved.last_change.map(|change| {
        let v3::StanceChange { turn, from, to, before, after, cause } = change;
        Arc::new(StanceChange {
            turn,
            from,
            to,
            before: morale(before),
            after: morale(after),
            cause,
        })
    });
}

fn morale(saved: v3::Morale) -> Assessment {
    let mut breakdown = Breakdown::of_start(saved.start.into());
    for (factor, value, why) in saved.lines {
        breakdown.add(factor, value, why);
    }
    let mut morale = Assessment { breakdown, ..Assessment::default() };
    let seen = &mut morale.witnesses;
    seen.friends = std::array::from_fn(|index| saved.friends.get(index).copied());
    seen.friend_count = saved.friend_count;
    seen.broken = saved.broken;
    seen.broken_count = saved.broken_count;
    seen.leader = saved.leader;
    seen.fallen = saved.fallen;
    seen.bond = saved.bond;
    seen.threat = saved.threat;
    seen.cover = saved.cover;
    morale
}

fn squad(rules: &Rules, saved: v3::Squad) -> Result<Squad, Unreadable> {
    let side = rules.relations.named(saved.side).ok_or_else(misfit)?;
    let mut squad =
        Squad::new(saved.name.into(), side, saved.building.map(BuildingId), saved.rally_point);
    squad.leader = saved.leader;
    squad.counts = saved.counts;
    squad.entered = saved.entered;
    squad.has_seen_foe = saved.has_seen_foe;
    squad.last_contact = saved.last_contact;
    squad.remaining = saved.remaining;
    squad.resisting = saved.resisting;
    squad.losses = saved.losses;
    squad.menders_lost = saved.menders_lost;
    squad.quiet_turns = saved.quiet_turns;
    squad.has_whistled = saved.has_whistled;
    squad.help = match saved.help {
        v3::Help::NotSentFor => Help::NotSentFor,
        v3::Help::Coming { turn, news } => Help::Coming { turn, news: belief(news) },
        v3::Help::Spent => Help::Spent,
    };
    squad.planning = saved.planning.into();
    squad.clear = saved.clear;
    Ok(squad)
}

fn ghost_type(saved: v3::GhostType) -> GhostType {
    GhostType {
        description: saved.description,
        evidence: saved.evidence,
        ability: saved.ability,
        chances: saved.chances,
        ..GhostType::default()
    }
}

fn add_ghost(rules: &Rules, world: &mut World, saved: v3::Ghost) -> Result<(), Unreadable> {
    let kind = world.lore.position(&saved.kind).ok_or_else(misfit)?;
    let v3::Life { name, trade, death, tether, keepsake } = saved.life;
    let life = Life { name, trade, death, tether, keepsake };
    let v3::Machine { state, age, limit, goal, turns_there } = saved.machine;
    rules.ghost_states.names().find(|&known| known == state).ok_or_else(misfit)?;
    let ghost = world.ghosts.add(kind, life, state, saved.pos, saved.lair);
    ghost.machine.age = age;
    ghost.stay = Stay { limit, goal, turns_there };
    ghost.route = route(saved.route);
    ghost.keepsakes = saved.keepsakes;
    ghost.withheld = saved.withheld;
    ghost.agitation = saved.agitation;
    ghost.asleep = saved.asleep;
    ghost.grudge = saved.grudge;
    ghost.tied_to = saved.tied_to;
    ghost.quarry = saved.quarry;
    ghost.angry = saved.angry;
    ghost.shown = saved.shown;
    ghost.at_rest = saved.at_rest;
    ghost.calls_owed = saved.calls_owed;
    let case = &mut ghost.case;
    case.readings = saved.case.readings;
    case.open = saved.case.open;
    case.facts = saved.case.facts;
    case.scraps =
        saved.case.scraps.into_iter().map(|(from, rules_out)| Scrap { from, rules_out }).collect();
    case.signs = saved.case.signs;
    case.last_act = saved.case.last_act;
    case.called = saved.case.called;
    case.has_accused = saved.case.has_accused;
    Ok(())
}

fn talk(saved: v3::Talk) -> Talk {
    let squares = saved
        .squares
        .into_iter()
        .map(|(pos, square)| (pos, Square { last_spoken: square.last_spoken, said: square.said }));
    let chatter = Chatter { squares: squares.collect(), heard: saved.latest.into_iter().collect() };
    Talk { dice: saved.dice, chatter: Arc::new(chatter) }
}

fn route(saved: Option<v3::Route>) -> Route {
    match saved {
        None => Route::default(),
        Some(route @ v3::Route { goal: Some(goal), .. }) => Route::toward(goal, &route.cells()),
        Some(route) => Route::along(&route.cells()),
    }
}

fn noise(v3::Noise { source, loudness, is_bang, news }: v3::Noise) -> Noise {
    Noise { source: belief(source), loudness, is_bang, news: news.map(belief) }
}

fn belief(v3::Belief { who, at, turn }: v3::Belief) -> Belief {
    Belief { who, at, turn }
}

fn gun(v3::Gun { loaded, spare }: v3::Gun) -> Gun {
    Gun { loaded, spare }
}

fn need(v3::Need { last, size, turns_left }: v3::Need) -> Need {
    Need { last, size, turns_left }
}
