//! Decides whether a command can be carried out, and what a step into something really means.

use super::command::{Command, Refusal};
use super::facts::PersonAt;
use super::story::{accusing, appeals, offers};
use super::{odds, partners};
use crate::grid::{Dir, Item, Pos, Tile};
use crate::mind::{GhostId, PersonId};
use crate::rules::{Measure, Moment, Regard, Rules, Site, Stance, Subject};
use crate::world::{Clue, Ghost, Person, Phase, Status, Timer, World};

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// The command that will be carried out, or why none will.
pub fn check(rules: &Rules, world: &World, command: &Command) -> Result<Command, Refusal> {
    require(world.outcome().is_none(), Refusal::GameOver)?;
    require(
        command.verb().is_none_or(|verb| !rules.player.without.contains(&verb)),
        Refusal::NotAllowed,
    )?;
    require(!world.is_arena() || *command == Command::Wait, Refusal::NoPlayer)?;
    let here = world.player().pos();
    let gun = world.player().body.gun;
    let supplies = &world.supplies;
    match *command {
        Command::Wait => {
            let mut peeks =
                Dir::ALL.into_iter().map(|dir| check(rules, world, &Command::Peek(dir)));
            return peeks.find(Result::is_ok).unwrap_or(Ok(Command::Wait));
        }
        Command::Demand => {}
        Command::Peek(dir) => check_shut_door(world, dir)?,
        Command::Wedge(dir) => {
            check_shut_door(world, dir)?;
            require(!world.doors.wedges.contains_key(&here.step(dir)), Refusal::AlreadyWedged)?;
            require(supplies.wedges > 0, Refusal::NoWedges)?;
        }
        Command::Climb(dir) => {
            let window = here.step(dir);
            let beyond = window.step(dir);
            require(
                world.terrain.tile(window) == Tile::Window && !dir.is_diagonal(),
                Refusal::Blocked,
            )?;
            // What the map has sealed off stays so.
            let has_landing = world.map.layout().connected(here, beyond)
                && world.terrain.tile(beyond) != Tile::Door;
            require(has_landing, Refusal::Barred)?;
            require(world.is_free(beyond), Refusal::Blocked)?;
            require(!world.player().is(Timer::Pinned), Refusal::Pinned)?;
        }
        Command::Close(dir) if check_shut_door(world, dir).is_ok() => {
            return check(rules, world, &Command::Wedge(dir));
        }
        Command::Move(dir) => return check_move(rules, world, dir),
        Command::Close(dir) => {
            let door = here.step(dir);
            require(world.terrain.tile(door) == Tile::OpenDoor, Refusal::NoDoor)?;
            require(world.is_free(door), Refusal::DoorwayInUse)?;
        }
        Command::Fire(id) => {
            resister(world, id)?;
            require(gun.loaded > 0, Refusal::EmptyMagazine)?;
        }
        Command::Suppress(spot) => {
            require(gun.loaded > 0, Refusal::EmptyMagazine)?;
            require(gun.loaded >= rules.combat.burst_rounds.into(), Refusal::TooFewForBurst)?;
            check_spot(world, spot)?;
        }
        Command::Reload => {
            require(gun.loaded < rules.player_weapon().magazine.into(), Refusal::MagazineFull)?;
            require(gun.spare > 0, Refusal::NoSpareRounds)?;
        }
        Command::Flashbang(spot) => {
            require(supplies.flashbangs > 0, Refusal::NoneLeft)?;
            check_throw(rules, world, spot)?;
        }
        Command::Smoke(spot) => {
            require(supplies.smoke > 0, Refusal::NoneLeft)?;
            check_throw(rules, world, spot)?;
        }
        Command::Camera(spot) => {
            require(supplies.has_camera, Refusal::NoCamera)?;
            check_throw(rules, world, spot)?;
            require(world.map.is_reachable(spot), Refusal::Blocked)?;
        }
        Command::Taunt(id) | Command::DemandOf(id) => _ = resister(world, id)?,
        Command::Appeal(id) => {
            let person = resister(world, id)?;
            require(!person.mind.moments.has_come(Moment::Appealed), Refusal::AlreadyAppealed)?;
            require(appeals::lever(rules, world, id).is_some(), Refusal::NothingKnown)?;
        }
        Command::Offer(id) => {
            let person = no_friend(world, id)?;
            require(person.is_active(), Refusal::AlreadyTaken)?;
            let broken = PersonAt::now(rules, world, person).measure(Measure::PromisesBroken);
            let refusal = if broken > 0 { Refusal::NoTrust } else { Refusal::NoOffer };
            require(offers::open_to(rules, world, person).is_some(), refusal)?;
        }
        Command::Accuse(id) => _ = accusing::ghost_for(world, resister(world, id)?.id)?,
        // A promise can be broken.
        Command::TakeDown(id) if world.story.has_promised(id) => {
            check_adjacent(world, in_sight(world, id)?)?;
        }
        Command::Strike(id) => check_adjacent(world, resister(world, id)?)?,
        Command::TakeDown(id) => {
            let person = resister(world, id)?;
            check_adjacent(world, person)?;
            check_not_under_the_gun(world, person)?;
        }
        Command::Bandage => {
            require(supplies.bandages > 0, Refusal::NoneLeft)?;
            let health = world.player_health();
            require(health.left < health.full, Refusal::NotHurt)?;
        }
        Command::Cuff(id) | Command::Release(id) => {
            let prisoner = prisoner(world, id)?;
            require(prisoner.is_active(), Refusal::AlreadyTaken)?;
            let steps = prisoner.pos().steps_to(here);
            let is_a_throw = *command == Command::Cuff(id)
                && (2..=rules.perk_effects.cuff_range.into()).contains(&steps);
            if !is_a_throw {
                check_adjacent(world, prisoner)?;
            }
            check_not_under_the_gun(world, prisoner)?;
            require(supplies.cuffs > 0 || *command == Command::Release(id), Refusal::NoCuffs)?;
        }
        Command::Question(id) => {
            let prisoner = prisoner(world, id)?;
            check_adjacent(world, prisoner)?;
            let was_taken_down = prisoner.body.questioned && !prisoner.body.hands_up;
            require(!was_taken_down, Refusal::OutCold)?;
            require(!prisoner.body.questioned, Refusal::NothingToTell)?;
        }
        Command::Order(id) => {
            let leader = prisoner(world, id)?;
            check_adjacent(world, leader)?;
            let can_speak =
                leader.body.hands_up && !leader.mind.moments.has_come(Moment::GaveOrder);
            require(
                world.squads[leader.squad].leader == Some(id) && can_speak,
                Refusal::NoOrderToGive,
            )?;
        }
        Command::Free(id) => {
            let person = in_sight(world, id)?;
            require(partners::wants_freeing(rules, world, person), Refusal::NotHeld)?;
            check_adjacent(world, person)?;
            require(person.is_active() || world.is_free(person.pos()), Refusal::Blocked)?;
            check_not_under_the_gun(world, person)?;
        }
        Command::Direct(spot) => {
            let partner = partners::nearest_to(rules, world, spot).ok_or(Refusal::NoPartner)?;
            if spot != here && spot != partner.pos() {
                if !(world.map.blueprint.known && world.map.tiles().bounds().contains(spot)) {
                    check_spot(world, spot)?;
                }
                require(world.map.is_reachable(spot), Refusal::Blocked)?;
            }
        }
        Command::KillPrisoner(id) => {
            require(no_friend(world, id)?.is_spared(), Refusal::NotAPrisoner)?;
            require(gun.loaded > 0, Refusal::EmptyMagazine)?;
        }
        Command::Lantern => require(world.is_night(), Refusal::Daylight)?,
        Command::Switch(spot) => {
            light_at(world, spot)?;
            require(
                spot == here || world.terrain.tiles().within_reach(here, spot),
                Refusal::NotAdjacent,
            )?;
        }
        Command::ShootOut(spot) => {
            require(light_at(world, spot)? == Item::Lamp, Refusal::NoLight)?;
            require(gun.loaded > 0, Refusal::EmptyMagazine)?;
        }
        Command::Read(id, evidence) => require(
            listening_ghost(world, id)?.is_worth_reading(&rules.haunting, evidence),
            Refusal::AlreadyRead,
        )?,
        Command::NameGhost(id, ref kind, _) => {
            require(world.lore.position(kind).is_some(), Refusal::NoSuchGhost)?;
            let ghost = listening_ghost(world, id)?;
            let is_there = ghost.is_readable(&rules.haunting, world, Site::InItsRoom, world.turn);
            require(is_there, Refusal::NotInItsRoom)?;
        }
        Command::Call(id, ref kind, spot) => {
            require(world.lore.position(kind).is_some(), Refusal::NoSuchGhost)?;
            match world.ghosts.get(id).and_then(|ghost| ghost.calls_owed) {
                Some(calls) => require(calls > 0, Refusal::AlreadyCalled)?,
                None => {
                    let case = &listening_ghost(world, id)?.case;
                    require(case.knows(Clue::Life), Refusal::NameUnknown)?;
                    require(!case.called, Refusal::AlreadyCalled)?;
                }
            }
            check_throw(rules, world, spot)?;
            require(world.map.is_reachable(spot), Refusal::Blocked)?;
        }
        Command::Leave => require(world.phase == Phase::Secured, Refusal::NotSecured)?,
    }
    Ok(command.clone())
}

fn check_move(rules: &Rules, world: &World, dir: Dir) -> Result<Command, Refusal> {
    let player = world.player();
    let from = player.pos();
    let to = from.step(dir);
    if world.terrain.tile(to) == Tile::Window {
        return check(rules, world, &Command::Climb(dir));
    }
    require(world.terrain.tile(to).is_walkable(), Refusal::Blocked)?;
    require(world.terrain.tiles().can_step(from, dir), Refusal::Corner)?;
    let is_held =
        |person: &&Person| person.pos() == to && partners::wants_freeing(rules, world, person);
    let standing = world.people.at(to);
    if let Some(held) = standing.or_else(|| world.partners().find(is_held)).filter(is_held) {
        match check(rules, world, &Command::Free(held.id)) {
            Err(Refusal::NotAllowed) => {}
            verdict => return verdict,
        }
    }
    match standing {
        // Nobody lays hands on a friend or a bystander by walking into them.
        Some(person) if world.sides.regard(player.side, person.side) != Regard::Foe => {
            let resists = person.alert_stance().is_some_and(Stance::resists);
            require(!resists || !world.is_foe_to(person, player), Refusal::InTheWay)?;
        }
        Some(person) if !person.is_spared() => {
            let takedown = check(rules, world, &Command::TakeDown(person.id))?;
            let is_sure = odds::takedown_shortfall(rules, person).is_none();
            return require(is_sure, Refusal::TooSteady).map(|()| takedown);
        }
        Some(person) if check(rules, world, &Command::Cuff(person.id)).is_ok() => {
            return Ok(Command::Cuff(person.id));
        }
        // With no cuffs the player squeezes past, so a prisoner never plugs a doorway.
        _ => {}
    }
    let advances = |shooter: Pos| to.steps_to(shooter) < from.steps_to(shooter);
    let is_held = player.is(Timer::Pinned) && player.body.pinned_from.is_some_and(advances);
    require(!is_held || rules.perk_effects.advances_pinned, Refusal::Pinned)?;
    Ok(Command::Move(dir))
}

/// A hostage cannot be snatched from a gaoler, by whatever means. A deserter who is warned can.
fn check_not_under_the_gun(world: &World, person: &Person) -> Result<(), Refusal> {
    let holds_them =
        |other: &Person| world.hostage_held_by(other).is_some_and(|held| held.id == person.id);
    require(!world.people.beside(person.pos()).any(holds_them), Refusal::AtGunpoint)
}

fn check_shut_door(world: &World, dir: Dir) -> Result<(), Refusal> {
    let door = world.player().pos().step(dir);
    require(world.terrain.tile(door) == Tile::Door && !dir.is_diagonal(), Refusal::NoShutDoor)
}

fn light_at(world: &World, spot: Pos) -> Result<Item, Refusal> {
    require(world.is_night(), Refusal::Daylight)?;
    check_spot(world, spot)?;
    require(world.player_sees(spot), Refusal::NotInSight)?;
    world.items.at(spot).filter(|item| item.switched().is_some()).ok_or(Refusal::NoLight)
}

fn listening_ghost(world: &World, id: GhostId) -> Result<&Ghost, Refusal> {
    let ghost = world.ghosts.get(id).filter(|ghost| ghost.case.open && !ghost.at_rest);
    let ghost = ghost.ok_or(Refusal::NoSuchGhost)?;
    require(!ghost.angry, Refusal::GhostIsAngry).map(|()| ghost)
}

fn in_sight(world: &World, id: PersonId) -> Result<&Person, Refusal> {
    let person = id.npc().and_then(|id| world.people.get(id));
    let person = person.filter(|person| world.player_sees(person.pos()));
    let person = person.ok_or(Refusal::NotInSight)?;
    require(world.terrain.sees(world.player().pos(), person.pos()), Refusal::BehindTheDoor)?;
    match person.body.status {
        Status::Active | Status::Captured => Ok(person),
        Status::Dead => Err(Refusal::Dead),
        Status::Escaped => Err(Refusal::NotInSight),
    }
}

fn no_friend(world: &World, id: PersonId) -> Result<&Person, Refusal> {
    let person = in_sight(world, id)?;
    require(!world.are_friends(world.player(), person), Refusal::OnYourSide).map(|()| person)
}

fn resister(world: &World, id: PersonId) -> Result<&Person, Refusal> {
    let person = no_friend(world, id)?;
    require(person.is_active(), Refusal::AlreadyTaken)?;
    require(!person.is_spared(), Refusal::HasSurrendered).map(|()| person)
}

fn prisoner(world: &World, id: PersonId) -> Result<&Person, Refusal> {
    let person = no_friend(world, id)?;
    require(person.is_prisoner() || !person.body.released, Refusal::LetGo)?;
    require(person.is_prisoner(), Refusal::NotAPrisoner).map(|()| person)
}

fn check_adjacent(world: &World, person: &Person) -> Result<(), Refusal> {
    let here = world.player().pos();
    let there = person.pos();
    require(here.steps_to(there) <= 1, Refusal::NotAdjacent)?;
    require(here == there || world.terrain.tiles().within_reach(here, there), Refusal::Corner)
}

fn check_spot(world: &World, spot: Pos) -> Result<(), Refusal> {
    let on_map = world.map.tiles().bounds().contains(spot);
    // A clear line is enough: one can throw or fire into the dark.
    require(on_map && world.terrain.sees(world.player().pos(), spot), Refusal::NotInSight)?;
    require(!world.terrain.tile(spot).is_opaque(), Refusal::Blocked)
}

fn check_throw(rules: &Rules, world: &World, spot: Pos) -> Result<(), Refusal> {
    check_spot(world, spot)?;
    require(world.player().pos().steps_to(spot) <= rules.combat.throw_range.into(), Refusal::TooFar)
}
