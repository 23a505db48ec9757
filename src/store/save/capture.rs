//! From a run in play to its lasting facts.

use super::Save;
use super::v3::{self, Flag};
use crate::game::Game;
use crate::game::campaign::Campaign;
use crate::grid::Tile;
use crate::mind::fortitude::Reputation;
use crate::mind::needs::Need;
use crate::rules::{GhostType, Rules};
use crate::turn::speak::Talk;
use crate::world::{
    Assessment, Belief, Contact, Flight, Ghost, Gun, Help, Knowledge, Noise, Person, Route, Squad,
    Timer, World,
};

pub fn save(save: &Save) -> v3::Save {
    let lines = save.log.iter().map(|(turn, message)| {
        (*turn, v3::LogLine { text: message.text.clone(), tone: message.tone })
    });
    v3::Save {
        game: game(&save.game),
        campaign: save.campaign.as_ref().map(campaign),
        log: lines.collect(),
    }
}

fn campaign(campaign: &Campaign) -> v3::Campaign {
    let known = campaign.acquaintances.iter();
    let debriefs = campaign.debriefs.iter();
    v3::Campaign {
        seed: campaign.seed,
        rules: campaign.rules.stated().clone(),
        overrides: campaign.rules.overrides().clone(),
        random_ghosts: campaign.random_ghosts,
        reputation: campaign.reputation,
        upgrades: campaign.perks.clone(),
        debriefs: debriefs
            .map(|d| v3::Debrief { lines: d.lines.clone(), score: d.score })
            .collect(),
        offer: campaign.offer.clone(),
        outcome: campaign.outcome,
        unscored: campaign.unscored,
        journey: v3::Journey {
            kit: campaign.kit,
            supplies: campaign.supplies.clone(),
            record: campaign.record,
            kinds_met: campaign.kinds_met.clone(),
            names_met: campaign.names_met.clone(),
            acquaintances: known.map(|one| (one.figure.clone(), one.story.clone())).collect(),
            at_fork: campaign.at_fork,
            reward: campaign.reward,
            last_words: campaign.last_words.clone(),
            lines_heard: campaign.lines_heard.clone(),
            partner: campaign.partner.clone().map(|partner| (partner.figure, partner.whereabouts)),
            pack: (campaign.pack.as_ref())
                .map(|pack| super::v3_mission::Pack::of(pack, campaign.debriefs.len())),
        },
    }
}

fn game(game: &Game) -> v3::Game {
    let world = &game.world;
    let terrain = &game.world.terrain;
    v3::Game {
        map: world.map.clone(),
        rules: game.rules.stated().clone(),
        overrides: game.rules.overrides().clone(),
        ghost_types: world
            .lore
            .types
            .iter()
            .map(|(name, kind)| (name.clone(), ghost_type(kind)))
            .collect(),
        seed: game.seed,
        dice: game.dice.clone(),
        turn: world.turn,
        phase: world.phase,
        changed_cells: terrain.moved_doors().map(|pos| (pos, terrain.tile(pos).glyph())).collect(),
        slams: world.doors.slams.iter().map(|(&door, &times)| (door, times)).collect(),
        wedges: world.doors.wedges.iter().map(|(&door, &shoves)| (door, shoves)).collect(),
        smoke: terrain.smoke_left().collect(),
        flashes: world.lights.flashes.iter().map(|flash| (flash.at, flash.radius)).collect(),
        items: world.items.iter().collect(),
        player: player(world),
        knowledge: knowledge(&game.knowledge),
        people: world.people.npcs().map(|one| person(&game.rules, world, one)).collect(),
        squads: world.squads.iter().map(|one| squad(world, one)).collect(),
        ghosts: world.ghosts.iter().map(|one| ghost(world, one)).collect(),
        noises: world.noises.iter().map(noise).collect(),
        demands: world.demands.iter().map(|demand| demand.hearers.clone()).collect(),
        bombs: world.bombs.iter().map(Into::into).collect(),
        mission: super::v3_mission::Mission::of(world),
        story: Some((&*world.story).into()),
        record: Some(world.record),
        talk: talk(&game.talk),
    }
}

fn player(world: &World) -> v3::Player {
    let Person { body, mind, .. } = world.player();
    let supplies = &world.supplies;
    let pin = |from| v3::Pin { from, turns: mind.timers.left(Timer::Pinned) };
    v3::Player {
        pos: world.player().pos(),
        health: world.player_health().left,
        max_health: world.player_health().full,
        gun: gun(body.gun),
        flashbangs: supplies.flashbangs,
        smoke: supplies.smoke,
        cuffs: supplies.cuffs,
        bandages: supplies.bandages,
        has_camera: supplies.has_camera,
        camera: supplies.camera,
        lantern_lit: supplies.lantern_lit,
        wedges: Some(supplies.wedges),
        vest: body.vest,
        peephole: world.doors.peephole,
        sill: world.doors.sill,
        pinned: body.pinned_from.map(pin).filter(|pin| pin.turns > 0),
        shaken: mind.timers.left(Timer::Shaken),
        prisoners_killed: body.prisoners_killed,
        seen_empty_by: body.seen_empty_by.clone(),
    }
}

fn knowledge(known: &Knowledge) -> v3::Knowledge {
    v3::Knowledge {
        tiles: known.tiles.rows(Tile::glyph).iter().map(|row| row.trim_end().to_owned()).collect(),
        unseen: known.unseen.as_ref().map(|cells| cells.rows(|is| if is { '?' } else { ' ' })),
        items: known.items.iter().collect(),
        lead: known.lead,
        heard: known.heard,
        found: known.found.iter().map(|(&who, &place)| (who, place)).collect(),
        resisters: known.resisters.iter().map(|(&id, squad)| (id, squad.0)).collect(),
        accounted_for: known.accounted_for.clone(),
        notes: known
            .notes
            .iter()
            .map(|((who, rule), note)| (*who, rule.clone(), note.clone()))
            .collect(),
        plans: known.plans.iter().map(|(squad, &called)| (squad.0, called)).collect(),
        turns_alone: known.turns_alone,
        hinted: known.hinted.iter().map(|room| room.0).collect(),
    }
}

fn person(rules: &Rules, world: &World, person: &Person) -> v3::Person {
    let Person { identity, habits, body, mind, .. } = person;
    let awareness = &mind.awareness;
    v3::Person {
        name: identity.name.to_string(),
        kind: person.profile(rules).kind,
        quirk: person.profile(rules).quirk,
        squad: person.squad.0,
        training: identity.training,
        fortitude: identity.fortitude,
        bond: identity.bond.map(|bond| (bond.with, bond.tie)),
        post: habits.post,
        table: habits.table,
        bed: habits.bed,
        status: body.status,
        pos: person.pos(),
        came_from: body.came_from,
        gun: gun(body.gun),
        vest: body.vest,
        flags: v3::flags([
            (Flag::Hostage, identity.is_hostage),
            (Flag::Rolled, identity.rolled),
            (Flag::Leads, identity.leads),
            (Flag::Sentry, habits.sentry),
            (Flag::OnGun, habits.on_gun),
            (Flag::Wounded, body.wounded),
            (Flag::Armed, body.armed),
            (Flag::HasBandage, body.has_bandage),
            (Flag::Asleep, body.asleep),
            (Flag::HandsUp, body.hands_up),
            (Flag::Released, body.released),
            (Flag::Questioned, body.questioned),
            (Flag::HasJoined, mind.flight == Flight::Spent),
            (Flag::Alert, mind.alert),
            (Flag::MournsLeader, mind.mourns_leader),
            (Flag::HasLantern, world.lights.has_lantern(person.id)),
        ]),
        covering: body.covering,
        warned: body.warned,
        joining: if let Flight::Joining(goal) = mind.flight { Some(goal) } else { None },
        dealings: dealings(rules, person),
        glimpses: awareness.glimpses,

        fright: awareness.fright,
        timers: mind
            .timers
            .running()
            .map(|(timer, turns)| (timer.as_ref().to_owned(), turns))
            .collect(),
        moments: mind
            .moments
            .all()
            .map(|(moment, turn)| (crate::text::Name::from(moment).as_str().to_owned(), turn))
            .collect(),
        tallies: mind.tallies.running().map(|(tally, n)| (tally.as_ref().to_owned(), n)).collect(),
        refused_at: mind.refused_at,
        shocks: mind.shocks,

        needs: mind.needs.iter().map(|(name, held)| (name, need(held))).collect(),
        memories: (mind.memories.all().iter())
            .map(|m| v3::Memory {
                who: m.who,
                deed: m.deed,
                turn: m.turn,
                weight: m.weight,
                seen: m.to.map(|to| (to, m.is_news)),
                told_by: m.told_by,
            })
            .collect(),
        morale: morale(&mind.morale),
        stance: mind.nerve.stance,
        rallying: mind.nerve.rallying,
        last_change: person.trace.last_change.as_ref().map(|change| v3::StanceChange {
            turn: change.turn,
            from: change.from,
            to: change.to,
            before: morale(&change.before),
            after: morale(&change.after),
            cause: change.cause,
        }),
        action: mind.action.map(|action| action.as_str().to_owned()),
        cue: mind.cue.map(|(cue, about)| (cue.name.as_str().to_owned(), about)),
        errand: mind.errand,
        route: route(&mind.route),
    }
}

fn dealings(rules: &Rules, Person { body, mind, .. }: &Person) -> v3::Dealings {
    let contact = |contact: Contact| v3::Contact {
        belief: belief(contact.belief()),
        in_sight: contact.in_sight,
        is_cold: contact.is_cold,
    };
    let sides = &rules.relations;
    let reputations = sides.ids().map(|side| (sides.name(side), mind.reputations.of(side)));
    v3::Dealings {
        contacts: mind.awareness.contacts().map(contact).collect(),
        has_seen_foe: mind.awareness.has_seen_foe,
        glimpsed: mind.awareness.glimpsed,
        reputations: reputations.filter(|&(_, known)| known != Reputation::Unknown).collect(),
        aim: body.aim,
        fist: body.fist,
        challenger: mind.challenger,
        felled_by: body.felled_by,
        frights: mind.frights.to_vec(),
        seen_empty_by: body.seen_empty_by.clone(),
    }
}

fn morale(Assessment { breakdown, witnesses }: &Assessment) -> v3::Morale {
    let lines = breakdown.lines().iter();
    v3::Morale {
        start: breakdown.start() as i16,
        lines: lines.map(|line| (line.factor, line.value as i16, line.why)).collect(),
        friends: witnesses.friends.into_iter().flatten().collect(),
        friend_count: witnesses.friend_count,
        broken: witnesses.broken,
        broken_count: witnesses.broken_count,
        leader: witnesses.leader,
        fallen: witnesses.fallen,
        bond: witnesses.bond,
        threat: witnesses.threat,
        cover: witnesses.cover,
    }
}

fn route(route: &Route) -> Option<v3::Route> {
    let cells: Vec<_> = route.ahead().collect();
    let (&first, rest) = cells.split_first()?;
    Some(v3::Route::along(first, rest, route.goal()?))
}

fn squad(world: &World, squad: &Squad) -> v3::Squad {
    v3::Squad {
        side: world.sides.name(squad.side),
        name: squad.name.to_string(),
        building: squad.building.map(|building| building.0),
        rally_point: squad.rally_point,
        leader: squad.leader,
        counts: squad.counts,
        entered: squad.entered,
        has_seen_foe: squad.has_seen_foe,
        last_contact: squad.last_contact,
        remaining: squad.remaining,
        resisting: squad.resisting,
        losses: squad.losses,
        menders_lost: squad.menders_lost,
        quiet_turns: squad.quiet_turns,
        has_whistled: squad.has_whistled,
        help: match squad.help {
            Help::NotSentFor => v3::Help::NotSentFor,
            Help::Coming { turn, news } => v3::Help::Coming { turn, news: belief(news) },
            Help::Spent => v3::Help::Spent,
        },
        planning: (&squad.planning).into(),
        clear: squad.clear,
    }
}

fn ghost_type(kind: &GhostType) -> v3::GhostType {
    v3::GhostType {
        description: kind.description.clone(),
        evidence: kind.evidence.clone(),
        ability: kind.ability,
        chances: kind.chances.clone(),
    }
}

fn ghost(world: &World, ghost: &Ghost) -> v3::Ghost {
    let Ghost { life, machine, stay, case, .. } = ghost;
    v3::Ghost {
        kind: world.lore.name_at(ghost.kind).to_owned(),
        pos: ghost.pos,
        lair: ghost.lair,
        life: v3::Life {
            name: life.name.clone(),
            trade: life.trade.clone(),
            death: life.death.clone(),
            tether: life.tether,
            keepsake: life.keepsake.clone(),
        },
        machine: v3::Machine {
            state: machine.state,
            age: machine.age,
            limit: stay.limit,
            goal: stay.goal,
            turns_there: stay.turns_there,
        },
        route: route(&ghost.route),
        keepsakes: ghost.keepsakes.clone(),
        withheld: ghost.withheld,
        agitation: ghost.agitation,
        asleep: ghost.asleep,
        grudge: ghost.grudge,
        tied_to: ghost.tied_to,
        quarry: ghost.quarry,
        angry: ghost.angry,
        shown: ghost.shown,
        at_rest: ghost.at_rest,
        calls_owed: ghost.calls_owed,
        case: v3::Case {
            open: case.open,
            readings: case.readings.clone(),
            facts: case.facts.clone(),
            scraps: case.scraps.iter().map(|scrap| (scrap.from, scrap.rules_out.clone())).collect(),
            signs: case.signs.clone(),
            last_act: case.last_act,
            called: case.called,
            has_accused: case.has_accused,
        },
    }
}

fn talk(talk: &Talk) -> v3::Talk {
    let squares = talk.chatter.squares.iter().map(|(&pos, square)| {
        (pos, v3::TalkSquare { last_spoken: square.last_spoken, said: square.said.clone() })
    });
    let latest = talk.chatter.heard.iter().copied().collect();
    v3::Talk { dice: talk.dice.clone(), squares: squares.collect(), latest }
}

fn noise(&Noise { source, loudness, is_bang, news }: &Noise) -> v3::Noise {
    v3::Noise { source: belief(source), loudness, is_bang, news: news.map(belief) }
}

fn belief(Belief { who, at, turn }: Belief) -> v3::Belief {
    v3::Belief { who, at, turn }
}

fn gun(Gun { loaded, spare }: Gun) -> v3::Gun {
    v3::Gun { loaded, spare }
}

fn need(Need { last, size, turns_left }: Need) -> v3::Need {
    v3::Need { last, size, turns_left }
}
