//! Picks the places and people that actions are aimed at.

use crate::grid::{Opacity, Pos, Rect, SIGHT_RADIUS, cover_against, straight_path};
use crate::mind::EnemyId;
use crate::rules::Rules;
use crate::turn::perceive::morale::{Crowd, Member, nerve_holds_at};
use crate::world::{Person, Timer, World};

/// How far someone will dash for cover or for a clear shot.
const DASH: i32 = 3;
/// In a crowd, the nearest of this many squadmates is near enough.
const MATES_CONSIDERED: usize = 6;

pub fn of_cover(rules: &Rules, world: &World, crowd: &Crowd, person: &Person) -> Option<Pos> {
    let here = person.pos();
    // Against a threat beyond sight no side of a crate is the safe one, and against one this
    // close, taking cover would only be a chase round the crate.
    let matters = |threat: &Pos| (DASH + 1..=SIGHT_RADIUS).contains(&threat.steps_to(here));
    let threat = person.threat().filter(matters)?;
    let friend = person.witnesses().friends[0].map(|id| world.people[id].pos());
    nearest_spot(rules, world, crowd, person, |spot| {
        let advances = spot.steps_to(threat) < here.steps_to(threat);
        !(advances && person.is(Timer::Pinned))
            && cover_against(world.terrain.tiles(), spot, threat).is_some()
            && friend.is_none_or(|friend| world.terrain.sees(spot, friend))
    })
}

pub fn to_flank(rules: &Rules, world: &World, crowd: &Crowd, person: &Person) -> Option<Pos> {
    nearest_spot(rules, world, crowd, person, |spot| {
        cover_against(world.terrain.tiles(), world.player.pos, spot).is_none()
            && world.player_sees(spot)
    })
}

fn nearest_spot(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    suits: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let (tiles, here) = (world.terrain.tiles(), person.pos());
    let mut best: Option<Pos> = None;
    for spot in Rect::around(here, DASH).cells() {
        if best.is_none_or(|best| spot.distance_squared(here) < best.distance_squared(here))
            && tiles.is_walkable(spot)
            && !tiles.tile(spot).is_door()
            && suits(spot)
            && world.is_free(spot)
            && straight_path(tiles, here, spot, |pos| world.is_free(pos)).is_some()
            && nerve_holds_at(rules, world, crowd, person, spot)
        {
            best = Some(spot);
        }
    }
    best
}

/// The nearest squadmate it could walk to, whether in sight or through a wall.
pub fn nearest_mate(
    crowd: &Crowd,
    person: &Person,
    range: i32,
    suits: impl Fn(Member) -> bool,
) -> Option<EnemyId> {
    let here = person.pos();
    let mut best: Option<(i32, EnemyId)> = None;
    let mut considered = 0;
    crowd.standing.scan_within(here, range, |pos, mate| {
        let distance = pos.distance_squared(here);
        if mate.id != person.id && mate.squad == person.squad && suits(mate) {
            considered += 1;
            if best.is_none_or(|(least, _)| distance < least) && mate.region == person.region() {
                best = Some((distance, mate.id));
            }
        }
        considered < MATES_CONSIDERED
    });
    best.map(|(_, id)| id)
}
