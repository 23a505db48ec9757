//! Run, travel and auto-explore: many steps for one key, stopping for danger and for news.

use super::Session;
use crate::grid::{Dir, Pos, Tile};
use crate::observe::{Danger, Tone, View};
use crate::turn::{Command, EventKind};
use crate::world::COVER_SENSED;

const MOST_STEPS: usize = 200;
/// Fewer steps on a crowded map, so that one key never takes long.
const MOST_ENEMY_TURNS: usize = 40_000;

pub fn run(session: &mut Session, dir: Dir) {
    let mut first = true;
    walk(session, |view| {
        let (here, next) = (view.player.pos, view.player.pos.step(dir));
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
    walk(session, |view| {
        next_on(&mut way, view).or_else(|| {
            way = plan(view)?.into_iter().rev().collect();
            way.last().copied()
        })
    });
}

pub fn explore(session: &mut Session) {
    if let Some(danger) = danger(&session.shown.view) {
        return session.shown.say(format!("Not while {danger}."));
    }
    if is_waiting_them_out(session) {
        return wait_them_out(session);
    }
    let turn = session.shown.view.turn;
    follow(session, way_onward);
    if session.shown.notice.is_none()
        && danger(&session.shown.view).is_none()
        && way_onward(&session.shown.view).is_none()
    {
        match session.shown.view.in_the_way() {
            Some(enemy) => session.shown.say(format!("{} is in the way.", enemy.name)),
            None if session.shown.view.turn == turn => {
                session.shown.say("There is nowhere left to explore.")
            }
            None => {}
        }
    }
}

fn is_waiting_them_out(session: &Session) -> bool {
    let is_giving_up =
        session.shown.view.squad.as_ref().is_some_and(|squad| squad.gives_up_in.is_some());
    is_giving_up && session.question.is_none() && danger(&session.shown.view).is_none()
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
    for step in
        0..MOST_STEPS.min(MOST_ENEMY_TURNS / session.game().world.people.len().max(1)).max(1)
    {
        let Some(to) = next(&session.shown.view) else { return };
        // Only a deliberate first step may lay hands on someone.
        let bumps = step > 0 && session.shown.view.active_enemies().any(|enemy| enemy.pos == to);
        let Some(dir) = session.shown.view.player.pos.dir_to(to).filter(|_| !bumps) else { return };
        if !session.play(&Command::Move(dir))
            || session.question.is_some()
            || session.shown.view.outcome.is_some()
        {
            return;
        }
        if let Some(danger) = danger(&session.shown.view) {
            return session.shown.say(format!("You stop: {danger}."));
        }
        let is_new = |enemy: &&crate::EnemyFrame| !met.contains(&enemy.id);
        let strangers: Vec<_> = session.shown.view.active_enemies().filter(is_new).collect();
        if strangers.iter().any(|enemy| !enemy.hands_up) || has_news(&session.shown.view) {
            return;
        }
        met.extend(strangers.iter().map(|enemy| enemy.id));
    }
}

/// Why the player should not walk on without looking, as a clause.
fn danger(view: &View) -> Option<String> {
    let worst = view.greatest_danger().map(|enemy| (enemy.danger(), &enemy.name));
    Some(match worst {
        _ if view.is_hunted() => "a ghost is hunting".to_owned(),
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

/// Once only ghosts are left, a known one's room comes before the far side of the street.
fn way_onward(view: &View) -> Option<Vec<Pos>> {
    let way = view.explore();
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
