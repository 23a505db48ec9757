//! Plays as the game means to be played: reads the forecast, breaks nerve, takes prisoners.

use super::appraise::{best_move, can_bear};
use super::candidates::Scruples;
use super::errand::{self, Errand};
use super::exorcist::Exorcist;
use super::medium::Medium;
use super::navigation::{Navigation, opponents, patch_up, secure_prisoner, step};
use super::stalemate::Stalemate;
use super::stealth::{Stealth, put_out_a_light};
use super::talker::Talker;
use super::ways_in::WaysIn;
use super::{Policy, Seat, counter, quarry};
use crate::grid::{Dir, Pos, Tile};
use crate::observe::{CaseFile, EnemyFrame, ObjectiveFrame};
use crate::rules::{Stance, Task, Verb};
use crate::turn::Command;
use crate::world::Phase;

/// It gives fighters this long to come to it, and regains that patience with each one taken.
const PATIENCE: u32 = 23;
const AMBUSH_TURNS: u32 = 3;
/// It will cross this many cells to get out of sight.
const DASH: usize = 4;
/// From beyond this a shooter cannot be rushed, and is better hidden from.
const LONG_SHOT: i32 = 10;
const CHASE: i32 = 10;
/// With no more health than this, it does not stay for what is optional.
const TOO_HURT_TO_STAY: u32 = 8;

#[derive(Default)]
pub struct Tactician {
    scruples: Scruples,
    errand: Errand,
    navigation: Navigation,
    exorcist: Exorcist,
    medium: Medium,
    stealth: Stealth,
    talker: Talker,
    ways_in: WaysIn,
    stalemate: Stalemate,
    /// The cells that its last three steps were taken from, the latest first.
    trail: [Option<Pos>; 3],
    last_seen: Option<Pos>,
    /// Turns spent falling back and waiting since it last got anywhere.
    turns_lurking: u32,
    /// Turns left of waiting round the corner.
    ambush: u32,
}

impl Policy for Tactician {
    fn choose(&mut self, seat: &Seat) -> Option<Command> {
        let command = self.think(seat)?;
        let here = seat.view.player.pos;
        let Command::Move(dir) = command else { return Some(command) };
        // Caught between two aims, it lets a turn pass rather than pace.
        let paces = self.trail[0] == Some(here.step(dir))
            && self.trail[1] == Some(here)
            && self.trail[2] == self.trail[0];
        self.trail = if paces { [None; 3] } else { [Some(here), self.trail[0], self.trail[1]] };
        (!paces).then_some(command)
    }
}

impl Tactician {
    pub fn with(scruples: Scruples) -> Self {
        Self { scruples, ..Self::default() }
    }

    fn think(&mut self, seat: &Seat) -> Option<Command> {
        let view = &seat.view;
        let objective = self.errand.next(seat);
        if view.progress.0 == view.progress.1 {
            return self.with_nobody_to_fight(seat, objective);
        }
        if let Some(command) = errand::at_hand(seat) {
            return Some(command);
        }
        if view.phase == Phase::Secured && view.player.health <= TOO_HURT_TO_STAY {
            return Some(Command::Leave);
        }
        let opponents = opponents(seat);
        let is_pressed = objective.is_some_and(|objective| errand::is_pressing(seat, objective));
        let key = objective.and_then(|objective| errand::key_figure(objective, &opponents));
        let key = match key {
            None if !is_pressed => counter::worth_going_for(seat, &opponents),
            key => key,
        };
        // With a clock running, it walks past anyone who would only fire high.
        let stands_in_the_way = |enemy: &&EnemyFrame| {
            enemy.resists() && (!is_pressed || enemy.morale.stance == Stance::Fight && enemy.aware)
        };
        let nearest = key.or(opponents.iter().copied().find(stands_in_the_way));
        let nearest =
            nearest.filter(|enemy| objective.is_none_or(|one| !errand::is_too_far(one, enemy)));
        self.last_seen = nearest.map(|enemy| enemy.pos).or(self.last_seen);
        if let Some(command) = counter::get_clear_of_bombs(seat) {
            return Some(command);
        }
        let is_aimed_at = opponents.iter().any(|enemy| enemy.aim.is_some());
        if !is_aimed_at && let Some(command) = quarry::way_out(seat) {
            return Some(command);
        }
        if !is_aimed_at && let Some(command) = self.shoot_prisoner(seat) {
            return Some(command);
        }
        if let Some(command) =
            self.talker.listen(seat, &opponents).or_else(|| self.talker.ask(seat, &opponents))
        {
            return Some(command);
        }
        if let Some(command) = self.ways_in.climb(seat, &mut self.navigation) {
            return Some(command);
        }
        if let Some(command) = self.medium.haunt(seat, &opponents) {
            return Some(command);
        }
        self.note_progress(seat);
        if let Some(command) = self.stalemate.break_off(seat, &opponents) {
            return Some(command);
        }
        let best = best_move(seat, &opponents, self.turns_lurking < PATIENCE, self.scruples);
        self.turns_lurking += u32::from(matches!(best, Some((_, Command::Move(_)))));
        let is_decisive = best.as_ref().is_some_and(|&(gain, _)| gain > 0);
        if !is_decisive
            && !is_pressed
            && let Some(command) = counter::prepare(seat, &opponents, &mut self.navigation)
        {
            return Some(command);
        }
        let retreat =
            (!is_decisive && key.is_none()).then(|| self.fall_back(seat, &opponents)).flatten();
        if let Some(command) = retreat.or(best.map(|(_, command)| command)) {
            return Some(command);
        }
        let command = match nearest {
            Some(target) => self.close_in(seat, target),
            None if is_pressed => patch_up(seat)
                .or_else(|| self.work_on(seat, objective))
                .or_else(|| self.navigation.explore(seat)),
            None => self
                .catch_runner(seat, &opponents)
                .or_else(|| patch_up(seat))
                .or_else(|| errand::mind_partner(seat, objective, &mut self.navigation))
                .or_else(|| self.lie_in_wait())
                .or_else(|| self.medium.fetch_camera(seat, &mut self.navigation))
                .or_else(|| self.exorcist.on_the_way(seat, &mut self.navigation))
                .or_else(|| view.squad.as_ref()?.gives_up_in.map(|_| Command::Wait))
                .or_else(|| secure_prisoner(seat, &mut self.navigation))
                .or_else(|| self.work_on(seat, objective))
                .or_else(|| put_out_a_light(seat, &mut self.navigation))
                .or_else(|| self.navigation.chase(seat, &mut self.last_seen))
                .or_else(|| self.navigation.explore(seat)),
        };
        let command = command?;
        if is_pressed {
            return Some(command);
        }
        self.ways_in.before(seat, &command).or_else(|| Some(self.stealth.cautiously(seat, command)))
    }

    /// One who kills freely spends a round sooner than walk over with the cuffs.
    fn shoot_prisoner(&self, seat: &Seat) -> Option<Command> {
        let is_fair_game = |enemy: &&EnemyFrame| {
            self.scruples == Scruples::KillsFreely
                && enemy.hands_up
                && !errand::is_wanted(seat, enemy.id)
        };
        let mut prisoners = seat.view.active_enemies().filter(is_fair_game);
        prisoners.find_map(|enemy| seat.allowed(Command::KillPrisoner(enemy.id)))
    }

    fn with_nobody_to_fight(
        &mut self,
        seat: &Seat,
        objective: Option<&ObjectiveFrame>,
    ) -> Option<Command> {
        errand::at_hand(seat)
            .or_else(|| self.work_on(seat, objective))
            .or_else(|| self.exorcist.investigate(seat, &mut self.navigation))
    }

    fn work_on(&mut self, seat: &Seat, objective: Option<&ObjectiveFrame>) -> Option<Command> {
        let objective = objective?;
        let is_its_ghost =
            |case: &&CaseFile| objective.task == Task::Lay && !case.at_rest && case.lair.is_some();
        match seat.view.cases.iter().find(is_its_ghost) {
            Some(_) => self.exorcist.investigate(seat, &mut self.navigation),
            None => errand::go_to(seat, objective, &mut self.navigation),
        }
    }

    /// With nothing better to do about someone who resists: reload, walk up, and failing that shoot.
    fn close_in(&mut self, seat: &Seat, target: &EnemyFrame) -> Option<Command> {
        let player = &seat.view.player;
        let is_short = player.loaded < seat.rules().combat.burst_rounds.into();
        if is_short && let Some(reload) = seat.allowed(Command::Reload) {
            return Some(reload);
        }
        let mut beside = seat
            .view
            .active_enemies()
            .filter(|enemy| enemy.hands_up && enemy.pos.steps_to(player.pos) <= 1);
        beside
            .find_map(|enemy| seat.allowed(Command::Cuff(enemy.id)))
            .or_else(|| self.navigation.walk_to(seat, target.pos))
            .or_else(|| {
                let shot = Command::Fire(target.id);
                let is_near =
                    target.pos.steps_to(player.pos) <= 2 && !errand::is_wanted(seat, target.id);
                (is_near && can_bear(&seat.forecast(&shot)?, self.scruples)).then_some(shot)
            })
            .or_else(|| patch_up(seat))
    }

    /// A runner who is pinned or cornered can be walked up to and taken.
    fn catch_runner(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        let stays =
            |enemy: &&&EnemyFrame| matches!(enemy.action(), Some("cower" | "hide")) || !enemy.alert;
        if !seat.may(Verb::TakeDown) {
            return None;
        }
        let runner = opponents.iter().find(stays)?;
        (runner.pos.steps_to(seat.view.player.pos) <= CHASE)
            .then(|| self.navigation.walk_to(seat, runner.pos))?
    }

    fn note_progress(&mut self, seat: &Seat) {
        let out_of_play = seat.view.events.iter().any(|event| {
            use crate::turn::Event::{Cleared, Cuffed, Killed, TakeDown};
            matches!(
                event,
                TakeDown { success: true, .. } | Killed { .. } | Cuffed { .. } | Cleared { .. }
            )
        });
        if out_of_play {
            self.turns_lurking = 0;
            self.stalemate = Stalemate::default();
        }
    }

    /// Trading shots across a room is a bad deal. Out of sight, fighters must leave their cover,
    /// their friends and their leader to come and find it.
    fn fall_back(&mut self, seat: &Seat, opponents: &[&EnemyFrame]) -> Option<Command> {
        let view = &seat.view;
        let here = seat.view.player.pos;
        let can_shoot = |enemy: &&&EnemyFrame| {
            enemy.aware && enemy.morale.stance == Stance::Fight && enemy.rounds > 0
        };
        let shooters: Vec<Pos> =
            opponents.iter().filter(can_shoot).map(|enemy| enemy.pos).collect();
        if shooters.iter().all(|shooter| shooter.steps_to(here) <= LONG_SHOT)
            || self.turns_lurking >= PATIENCE
        {
            return None;
        }
        let is_hidden = |pos: Pos| !shooters.iter().any(|&shooter| view.tiles.sees(shooter, pos));
        let screens = |dir: &Dir| {
            let mut tiles = (*view.tiles).clone();
            tiles.set(here.step(*dir), Tile::Door);
            !shooters.iter().any(|&shooter| tiles.sees(shooter, here))
        };
        let shut = Dir::ALL.into_iter().filter(|&dir| seat.shut(dir).is_some()).find(screens);
        let command = shut.map(Command::Close).or_else(|| {
            let way = view.path_to_nearest(|pos| {
                pos.steps_to(here) > DASH as i32
                    || is_hidden(pos) && view.tiles.tile(pos) != Tile::Door
            })?;
            if way.len() <= DASH { step(seat, way[0]) } else { None }
        })?;
        self.turns_lurking += 1;
        self.ambush = AMBUSH_TURNS;
        Some(command)
    }

    fn lie_in_wait(&mut self) -> Option<Command> {
        self.ambush = self.ambush.checked_sub(1)?;
        self.turns_lurking += 1;
        Some(Command::Wait)
    }
}
