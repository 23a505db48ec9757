//! A game as its player has it. The game itself is private here, so no bot can look behind the view.

use super::{Forecast, Forecaster, Game};
use crate::grid::{Dir, Pos, Rect};
use crate::observe::{EnemyFrame, Morale, View, wordless_view};
use crate::rules::{Looks, Profile, Rules, Stance, Verb};
use crate::turn::Command;

pub struct Seat<'a> {
    game: &'a Game,
    forecaster: Forecaster<'a>,
    /// It has no log, and no list of commands: ask `allowed`.
    pub view: View,
    reads_morale: bool,
}

impl<'a> Seat<'a> {
    pub fn at(game: &'a Game) -> Self {
        let view = wordless_view(&game.rules, &game.world, &game.knowledge, &game.events);
        Self { game, forecaster: Forecaster::of(game), view, reads_morale: true }
    }

    /// The same seat for someone who goes by appearances: whoever is not plainly running or giving
    /// up is taken for a fighter, and a forecast gives only the odds.
    pub fn blind_to_morale(&self) -> Self {
        let mut view = self.view.clone();
        for enemy in view.enemies.iter_mut().chain(&mut view.others) {
            let behaviour = &self.rules().of_side_named(enemy.side).behaviour;
            let stance = match enemy.action.and_then(|name| behaviour.action(name)?.looks) {
                _ if enemy.hands_up => Stance::Surrender,
                Some(Looks::Running | Looks::Hiding) => Stance::Flee,
                _ => Stance::Fight,
            };
            enemy.morale = Morale { start: 0, total: 0, stance, lines: Vec::new(), note: None };
        }
        Self { game: self.game, forecaster: Forecaster::of(self.game), view, reads_morale: false }
    }

    pub fn forecast(&self, command: &Command) -> Option<Forecast> {
        if !self.reads_morale {
            let odds = self.game.check(command).map(|command| self.game.chance(&command)).ok()?;
            return Some(Forecast {
                odds,
                short_by: None,
                success: Vec::new(),
                failure: None,
                backlash: Vec::new(),
            });
        }
        self.forecaster.forecast(command).ok()
    }

    /// The command, if it would not be refused. A refusal costs a player nothing either.
    pub fn allowed(&self, command: Command) -> Option<Command> {
        self.game.check(&command).is_ok().then_some(command)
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
