//! Run, travel and auto-explore: many steps for one key, stopping for danger and for news.

use super::Session;
use crate::grid::{BuildingId, Dir, Pos, Tile};
use crate::mind::PersonId;
use crate::observe::{Danger, EnemyFrame, Tone, View};
use crate::rules::Primitive;
use crate::text::{counted, listed};
use crate::turn::{Command, EventKind};
use crate::world::COVER_SENSED;
use std::collections::BTreeMap;

const MOST_STEPS: usize = 200;
const LONGEST_WAIT: usize = 40;
/// Fewer steps on a crowded map, so that one key never takes long.
const MOST_ENEMY_TURNS: usize = 20_000;

/// A plan that falls this near is a reason to take one step at a time.
const PLAN_MATTERS: i32 = 4;

pub fn run(session: &mut Session, dir: Dir) {
    let mut first = true;
    walk(session, |view| {
        let here = view.player.pos;
        let next = view.player.pos.step(dir);
        let by_a_door = here.sides().any(|side| view.tiles.tile(side).is_door());
        let is_open =
            view.tiles.can_step(here, dir) && !view.active_enemies().any(|enemy| enemy.pos == next);
        (std::mem::take(&mut first) || is_open && !by_a_door).then_some(next)
    });
}

pub fn travel(session: &mut Session, goal: Pos) {
    // The way to an unexplored place is a guess, which is made again whenever it proves wrong.
    let way_to = |view: &View| match view.tiles.get(goal)? {
        Tile::Void => view.hopeful_path_to(goal),
        _ => view.path_to(goal),
    };
    match way_to(&session.shown.view) {
        Some(_) => follow(session, way_to),
        None => session.shown.say("You know no way there."),
    }
}

fn follow(session: &mut Session, plan: impl Fn(&View) -> Option<Vec<Pos>>) {
    let mut way = Vec::new();
    walk(session, |view| next_by_plan(&mut way, view, &plan));
}

fn next_by_plan(
    way: &mut Vec<Pos>,
    view: &View,
    plan: impl Fn(&View) -> Option<Vec<Pos>>,
) -> Option<Pos> {
    next_on(way, view).or_else(|| {
        *way = plan(view)?.into_iter().rev().collect();
        way.last().copied()
    })
}

/// Those that the player has yet to set foot in, with the name of each.
fn held_buildings(session: &Session) -> BTreeMap<BuildingId, String> {
    let mut held = BTreeMap::new();
    for squad in session.game().world.squads.to_clear().filter(|squad| !squad.entered) {
        held.extend(squad.building.map(|building| (building, squad.name.to_string())));
    }
    held
}

pub fn explore(session: &mut Session) {
    if let Some(danger) = danger(session) {
        return session.shown.say(format!("Not while {danger}."));
    }
    if is_waiting_them_out(session) {
        return wait_them_out(session);
    }
    let turn = session.shown.view.turn;
    let held = held_buildings(session);
    let map = session.game().world.map.clone();
    let way_in = |view: &View, next: Pos| {
        let building = map.layout().building_at(next)?;
        let is_outside = map.layout().building_at(view.player.pos) != Some(building);
        if is_outside && view.tiles.tile(next).is_door() { held.get(&building) } else { None }
    };
    let mut stopped_at = None;
    let mut way = Vec::new();
    walk(session, |view| {
        let next = next_by_plan(&mut way, view, way_onward)?;
        // Pressed again, it goes in.
        if view.turn != turn {
            stopped_at = way_in(view, next);
        }
        stopped_at.is_none().then_some(next)
    });
    if let Some(name) = stopped_at {
        return session
            .shown
            .say(format!("{name} is held. Wait here to look in, or find another way."));
    }
    let view = &session.shown.view;
    if session.shown.notice.is_some() || danger(session).is_some() || way_onward(view).is_some() {
        return;
    }
    let words = match (view.in_the_way(), view.lead) {
        (Some(who), _) => {
            let name = session.game().world.people[who].name();
            match view.active_enemies().any(|enemy| enemy.id == who) {
                true => format!("{name} is in the way."),
                false => format!("{name} was in the way, when you last looked."),
            }
        }
        _ if view.turn != turn => return,
        _ if view.open_objectives().any(|objective| objective.at == Some(view.player.pos)) => {
            "You are where you need to be.".to_owned()
        }
        _ if view.combed.is_some() => {
            "You have found everyone here. To search the dark for more, light the lantern."
                .to_owned()
        }
        (None, Some(_)) => {
            "There is nowhere left to explore. Look, and travel to the sound (^).".to_owned()
        }
        (None, None) => "There is nowhere left to explore.".to_owned(),
    };
    session.shown.say(words);
}

/// What is sure to be tried on a player who waits, as a clause.
pub fn harm_in_waiting(session: &Session) -> Option<String> {
    let shown = &session.shown;
    let mut harms = Vec::new();
    for (enemy, next) in shown.view.active_people().zip(&shown.outlook.waiting) {
        if let Some(odds) = next.shot {
            harms.push(format!("{} fires at you ({odds}%)", enemy.name));
        } else if enemy.winding_up
            && shown.outlook.intent_of(enemy.id).is_some_and(|intent| {
                session
                    .game()
                    .rules
                    .of_side_named(enemy.side)
                    .involves(Some(intent.action), Primitive::Strike)
            })
        {
            harms.push(format!("{} strikes you", enemy.name));
        }
    }
    if shown.view.bombs.iter().any(|bomb| bomb.may_catch(shown.view.player.pos)) {
        harms.push("the bomb may catch you".to_owned());
    }
    match harms.len() {
        0 => None,
        1 | 2 => Some(listed(&harms)),
        many => Some(format!("{many} of them attack you")),
    }
}

/// Waits until there is something new to look at.
pub fn wait_on(session: &mut Session) {
    let who_is_there =
        |view: &View| Vec::from_iter(view.active_enemies().map(|enemy| (enemy.id, enemy.danger())));
    let turns = most_turns(session).min(LONGEST_WAIT);
    for _ in 0..turns {
        let before = session.shown.view.clone();
        if !session.play(&Command::Wait) || session.question.is_some() {
            return;
        }
        let view = &session.shown.view;
        let is_told_something = view.messages.iter().any(|message| message.tone != Tone::Speech);
        let is_attacked =
            view.greatest_danger().is_some_and(|enemy| enemy.danger() == Danger::Attacking);
        if is_told_something
            || is_attacked
            || view.is_more_dangerous_than(&before)
            || who_is_there(view) != who_is_there(&before)
            || view.clocks.iter().any(|clock| clock.turns <= 1)
        {
            return;
        }
    }
    session.shown.say(format!("Nothing happens for {}.", counted(turns, "turn")));
}

fn most_turns(session: &Session) -> usize {
    (MOST_ENEMY_TURNS / session.game().world.people.npc_count().max(1)).clamp(1, MOST_STEPS)
}

fn is_waiting_them_out(session: &Session) -> bool {
    let is_giving_up =
        session.shown.view.squad.as_ref().is_some_and(|squad| squad.gives_up_in.is_some());
    is_giving_up && session.question.is_none() && danger(session).is_none()
}

/// Standing over a beaten squad until the last of it gives up holds no choice.
fn wait_them_out(session: &mut Session) {
    for _ in 0..MOST_STEPS {
        if !session.play(&Command::Wait)
            || !is_waiting_them_out(session)
            || has_news(&session.shown.view)
        {
            return;
        }
    }
}

fn walk(session: &mut Session, mut next: impl FnMut(&View) -> Option<Pos>) {
    let mut met: Vec<_> = session.shown.view.active_enemies().map(|enemy| enemy.id).collect();
    for step in 0..most_turns(session) {
        let Some(to) = next(&session.shown.view) else { return };
        let heed_before = heed(&session.shown.view);
        // Only a deliberate first step may lay hands on someone.
        if step > 0 && session.shown.view.active_enemies().any(|enemy| enemy.pos == to) {
            return;
        }
        let Some(dir) = session.shown.view.player.pos.dir_to(to) else { return };
        if !session.play(&Command::Move(dir))
            || session.question.is_some()
            || session.shown.view.outcome.is_some()
        {
            return;
        }
        if let Some(danger) = danger(session) {
            return session.shown.say(format!("You stop: {danger}."));
        }
        if let Some(words) = newly_heedful(&session.shown.view, &heed_before) {
            return session.shown.say(format!("You stop: {words}."));
        }
        let is_new = |enemy: &&EnemyFrame| !met.contains(&enemy.id);
        let strangers: Vec<_> = session.shown.view.active_enemies().filter(is_new).collect();
        if strangers.iter().any(|enemy| !enemy.hands_up) || has_news(&session.shown.view) {
            return;
        }
        met.extend(strangers.iter().map(|enemy| enemy.id));
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Heed {
    Noticing,
    Aware,
}

/// Those in sight who have noticed the player, or are about to.
fn heed(view: &View) -> BTreeMap<PersonId, Heed> {
    let mut heed = BTreeMap::new();
    for enemy in view.active_enemies().filter(|enemy| !enemy.hands_up) {
        if enemy.aware {
            heed.insert(enemy.id, Heed::Aware);
        } else if enemy.notices_in.is_some() {
            heed.insert(enemy.id, Heed::Noticing);
        }
    }
    heed
}

/// Someone who takes more heed of the player than they did, as a clause.
fn newly_heedful(view: &View, before: &BTreeMap<PersonId, Heed>) -> Option<String> {
    let now = heed(view);
    let enemy = view.active_enemies().find(|enemy| now.get(&enemy.id) > before.get(&enemy.id))?;
    let does = if enemy.aware { "has noticed" } else { "is starting to notice" };
    Some(format!("{} {does} you", enemy.name))
}

/// Why the player should not walk on without looking, as a clause.
fn danger(session: &Session) -> Option<String> {
    let view = &session.shown.view;
    let map = &session.game().world.map;
    let can_do_harm = |enemy: &&EnemyFrame| enemy.rounds > 0 || map.is_reachable(enemy.pos);
    let worst = view.active_enemies().filter(can_do_harm).max_by_key(|enemy| enemy.danger());
    let worst = worst.map(|enemy| (enemy.danger(), &enemy.name));
    Some(match worst {
        _ if view.is_hunted() => "a ghost is hunting".to_owned(),
        _ if !view.bombs.is_empty() => "there is a bomb".to_owned(),
        _ if view.plans.iter().any(|plan| plan.at.steps_to(view.player.pos) <= PLAN_MATTERS) => {
            "they have a plan for you".to_owned()
        }
        Some((Danger::Noticing, name)) => format!("{name} is starting to notice you"),
        Some((Danger::Posturing | Danger::Fighting | Danger::Attacking, name)) => {
            format!("{name} is facing you")
        }
        _ if view.covered.iter().any(|spot| spot.steps_to(view.player.pos) <= COVER_SENSED) => {
            "a gun is trained on a spot beside you".to_owned()
        }
        _ => return None,
    })
}

/// An objective comes first. Once only ghosts are left, a known one's room comes before the far side of the street.
fn way_onward(view: &View) -> Option<Vec<Pos>> {
    let mut objectives = Vec::from_iter(view.open_objectives());
    objectives.sort_by_key(|objective| objective.optional);
    if let Some(at) = objectives.first().and_then(|objective| objective.at) {
        // Once there, a ghost is worked on and a room is held, by other keys.
        return if at == view.player.pos { None } else { view.hopeful_path_to(at) };
    }
    let way = view.explore_afresh();
    let leads_indoors = way
        .as_ref()
        .and_then(|way| way.last())
        .is_some_and(|&end| view.tiles.tile(end) != Tile::Ground);
    let cases = view.cases.iter().filter(|case| !case.at_rest);
    let lairs = cases.filter_map(|case| Some((case.in_lair(), case.lair.as_ref()?.1)));
    match lairs.max_by_key(|&(is_here, at)| (is_here, -at.distance_squared(view.player.pos))) {
        _ if leads_indoors || view.progress.0 < view.progress.1 => way,
        Some((true, _)) => None,
        Some((false, lair)) => view.hopeful_path_to(lair).or(way),
        None => way,
    }
}

fn next_on(way: &mut Vec<Pos>, view: &View) -> Option<Pos> {
    way.pop_if(|next| *next == view.player.pos);
    way.last().copied().filter(|&next| view.tiles.within_reach(view.player.pos, next))
}

fn has_news(view: &View) -> bool {
    use EventKind::{Cleared, GhostAppeared, GhostFelt, Hint, Learned, PlayerHurt};
    let mut kinds =
        view.events.iter().map(EventKind::from).chain(view.sensed.iter().map(|sensed| sensed.kind));
    kinds.any(|kind| {
        matches!(kind, Cleared | GhostAppeared | GhostFelt | Hint | Learned | PlayerHurt)
    }) || view.messages.iter().any(|message| message.tone == Tone::Danger)
}
