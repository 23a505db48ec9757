//! A game as its player has it. The game itself is private here, so no bot can look behind the view.

use super::guesswork::{guess_at_nerve, overlook_plans};
use super::{Forecast, Forecaster, Game};
use crate::grid::{Dir, Pos, Rect};
use crate::observe::{EnemyFrame, View, wordless_view};
use crate::rules::{Profile, Rules, Verb};
use crate::turn::{Command, odds};

pub struct Seat<'a> {
    game: &'a Game,
    forecaster: Forecaster<'a>,
    /// It has no log, and no list of commands: ask `allowed`.
    pub view: View,
}

impl<'a> Seat<'a> {
    pub fn at(game: &'a Game) -> Self {
        let view = wordless_view(&game.rules, &game.world, &game.knowledge, &game.events);
        Self { game, forecaster: Forecaster::of(game), view }
    }

    /// Lends the seat of someone who goes by appearances. Its sums and forecasts are of a game in
    /// which everyone in view has the nerve that they look to have.
    pub fn blind_to_morale<T>(&self, choose: impl FnOnce(&Seat) -> T) -> T {
        let mut game = self.game.clone();
        for person in self.view.active_people() {
            guess_at_nerve(&game.rules, &mut game.world, person.id);
        }
        choose(&Seat::at(&game))
    }

    /// Lends the same seat with no plan, clock or objective shown, nor any forecast of what wrecking one would do.
    pub fn blind_to_plans<T>(&self, choose: impl FnOnce(&Seat) -> T) -> T {
        let view = View {
            plans: Vec::new(),
            clocks: Vec::new(),
            objectives: Vec::new(),
            is_mission: false,
            ..self.view.clone()
        };
        if self.game.world.squads.iter().all(|squad| squad.planning.plan.is_none()) {
            return choose(&Self { game: self.game, forecaster: Forecaster::of(self.game), view });
        }
        let mut game = self.game.clone();
        overlook_plans(&mut game.world);
        choose(&Seat { game: &game, forecaster: Forecaster::of(&game), view })
    }

    pub fn forecast(&self, command: &Command) -> Option<Forecast> {
        self.forecaster.forecast(command).ok()
    }

    /// The command, if it would not be refused. A refusal costs a player nothing either.
    pub fn allowed(&self, command: Command) -> Option<Command> {
        self.game.check(&command).is_ok().then_some(command)
    }

    /// Whether a command could work at all, which is far quicker to ask than its forecast.
    pub fn has_a_chance(&self, command: &Command) -> bool {
        let Game { rules, world, .. } = self.game;
        self.game
            .check(command)
            .is_ok_and(|command| odds::of_command(rules, world, &command) != Some(0))
    }

    /// Closes the door on one side, if it is open. Closing a shut one would wedge it.
    pub fn shut(&self, dir: Dir) -> Option<Command> {
        self.game.check(&Command::Close(dir)).ok().filter(|command| *command == Command::Close(dir))
    }

    /// The lamps and fuse boxes within a range that a verb could now be used on.
    pub fn lights(&self, verb: fn(Pos) -> Command, range: i32) -> impl Iterator<Item = Pos> {
        let near = self.view.items.within(Rect::around(self.view.player.pos, range));
        near.filter(move |&(at, item)| {
            item.switched().is_some() && self.allowed(verb(at)).is_some()
        })
        .map(|(at, _)| at)
    }

    /// The orders that a captive leader could now be made to give.
    pub fn orders(&self) -> impl Iterator<Item = Command> {
        let beside =
            self.view.enemies.iter().filter(|enemy| enemy.pos.steps_to(self.view.player.pos) <= 1);
        beside.filter_map(|enemy| self.allowed(Command::Order(enemy.id)))
    }

    /// Whether the rules allow a verb at all.
    pub fn may(&self, verb: Verb) -> bool {
        !self.rules().player.without.contains(&verb)
    }

    /// What their kind and trait come to, both of which are in the view.
    pub fn profile_of(&self, enemy: &EnemyFrame) -> &Profile {
        self.game.world.people[enemy.id].profile(self.rules())
    }

    /// What the help page tells a person.
    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }
}
