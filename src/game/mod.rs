//! Owns the state of play, and runs the steps of a turn in order.

mod as_a_map;
pub mod campaign;
mod fingerprint;
mod forecast;
mod guesswork;
mod seat;
#[cfg(test)]
pub mod tests;
mod timeline;

use crate::grid::Tile;
use crate::mind::PersonId;
use crate::mind::speech::Chatter;
use crate::observe::{self, Frame, View};
use crate::rules::Rules;
use crate::turn::edit::{self, Edit, Impossible};
use crate::turn::escape::EscapeFields;
use crate::turn::setup::Setup;
use crate::turn::sound::{self, Soundscape};
use crate::turn::speak::{self, Talk};
use crate::turn::{
    Command, Dice, Events, Refusal, act, arena, check, enemies, haunt, look, mission, odds,
    perceive, plans, squads, story, succeeds,
};
use crate::world::{Knowledge, Outcome, World};
use forecast::Forecaster;
pub use forecast::{Backlash, Forecast, Intent, Outlook, Prospect, Upshot};
use rand::SeedableRng;
pub use seat::Seat;
use std::sync::Arc;
pub use timeline::Timeline;

#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Rules,
    pub seed: u64,
    pub world: World,
    pub knowledge: Knowledge,
    pub dice: Dice,
    pub talk: Talk,
    /// What happened in the last turn.
    pub events: Events,
    /// The floods of the last turn, which the overlay shows. A game plays the same without them.
    pub sounds: Arc<[Soundscape]>,
    pub escape_fields: EscapeFields,
}

impl Setup {
    pub fn start(&self) -> Game {
        let rules = self.rules_in_force().unwrap_or_else(|_| self.rules.clone());
        let mut dice = Dice::seed_from_u64(self.seed);
        let chatter = Chatter { heard: self.lines_heard.clone(), ..Chatter::default() };
        let mut talk = Talk { dice: Dice::from_rng(&mut dice), chatter: Arc::new(chatter) };
        let world = self.world(&rules, &mut dice, &mut talk.dice);
        let knowledge = match self.map.blueprint.known {
            true => Knowledge::of_floor_plan(self.map.tiles()),
            false => Knowledge::blank(self.map.tiles()),
        };
        let mut game = Game::resume(rules, self.seed, world, knowledge, dice, talk);
        game.perceive();
        squads::count(&mut game.world);
        mission::update(&game.rules, &mut game.world, &mut game.dice, &mut game.events);
        game.look();
        game
    }
}

impl Game {
    /// A game between two turns, from its lasting state.
    pub fn resume(
        rules: Rules,
        seed: u64,
        world: World,
        mut knowledge: Knowledge,
        dice: Dice,
        talk: Talk,
    ) -> Self {
        look::look_around(&world, &mut knowledge);
        Self {
            rules,
            seed,
            world,
            knowledge,
            dice,
            talk,
            events: Events::default(),
            sounds: Arc::default(),
            escape_fields: EscapeFields::default(),
        }
    }

    /// Plays one turn. A refused command changes nothing.
    pub fn command(&mut self, command: &Command) -> Result<(), Refusal> {
        let command = self.check(command)?;
        let odds = odds::of_command(&self.rules, &self.world, &command);
        let lucky = odds.is_some_and(|odds| succeeds(&mut self.dice, odds));
        self.events.clear();
        self.world.begin_turn();
        act::act(&self.rules, &mut self.world, &mut self.dice, &mut self.events, &command, lucky);
        self.events.credit_to_player();
        for step in [Self::perceive, Self::move_enemies, Self::move_ghosts, Self::settle] {
            if squads::phase_of(&self.world).is_over() {
                break;
            }
            step(self);
        }
        self.world.phase = squads::phase_of(&self.world);
        self.look();
        Ok(())
    }

    fn perceive(&mut self) {
        let Self { rules, world, events, .. } = self;
        self.sounds = sound::spread(&rules.senses, world).into();
        let everyone = Vec::from_iter(world.people.npc_ids());
        perceive::assess(rules, world, events, &self.sounds, &everyone);
    }

    fn move_enemies(&mut self) {
        let Self { rules, world, dice, events, escape_fields, .. } = self;
        enemies::act(rules, world, dice, events, escape_fields);
    }

    fn move_ghosts(&mut self) {
        haunt::haunt(&self.rules, &mut self.world, &mut self.dice, &mut self.events);
    }

    fn settle(&mut self) {
        let Self { rules, world, dice, events, talk, .. } = self;
        story::offers::update(rules, world, events);
        story::hearsay::spread(world, events);
        speak::speak(rules, world, talk, events);
        squads::update(rules, world, dice, events);
        mission::update(rules, world, dice, events);
        if world.is_arena() {
            arena::update(rules, world, events);
        }
        if !world.phase.is_over() {
            plans::update(rules, world, events);
        }
    }

    fn look(&mut self) {
        let Self { world, knowledge, events, .. } = self;
        look::look_around(world, knowledge);
        look::note_plans(world, knowledge, events);
        if world.phase.is_over() || world.is_arena() {
            return;
        }
        look::listen_for_holdouts(world, knowledge, events);
        look::give_hint(world, knowledge, events);
        haunt::signs::feel(world, events);
    }

    /// The command that would be carried out, or why none would.
    pub fn check(&self, command: &Command) -> Result<Command, Refusal> {
        let verdict = check::check(&self.rules, &self.world, command);
        // Any other answer would tell what is there.
        let is_unseen =
            command.spot().is_some_and(|spot| self.knowledge.tiles.tile(spot) == Tile::Void);
        match verdict {
            Ok(_) | Err(Refusal::Blocked | Refusal::TooFar | Refusal::NoLight) if is_unseen => {
                Err(Refusal::NotInSight)
            }
            verdict => verdict,
        }
    }

    /// The odds alone, for a command that is allowed and can fail.
    pub fn chance(&self, command: &Command) -> Option<u8> {
        odds::of_command(&self.rules, &self.world, &self.check(command).ok()?)
    }

    pub fn forecast(&self, command: &Command) -> Result<Forecast, Refusal> {
        Forecaster::of(self).forecast(command)
    }

    /// Plays the enemies' half of a wait on a copy.
    pub fn outlook(&self) -> Outlook {
        let in_view = forecast::in_view(&self.world);
        if in_view.is_empty() || self.outcome().is_some() {
            return Outlook::default();
        }
        let mut next = self.clone();
        next.events.clear();
        next.world.begin_turn();
        act::act(
            &next.rules,
            &mut next.world,
            &mut next.dice,
            &mut next.events,
            &Command::Wait,
            false,
        );
        next.perceive();
        let waiting = forecast::prospects(&next.rules, &next.world, &in_view);
        let upshot = Upshot::of(self, &next.world, &next.events, &in_view);
        next.move_enemies();
        let intent = |id: PersonId| {
            let person = &next.world.people[id];
            Some((id, Intent { action: person.mind.action?, foe: person.witnesses().threat }))
        };
        Outlook { waiting, upshot, intents: in_view.into_iter().filter_map(intent).collect() }
    }

    pub fn edit(&mut self, edit: Edit) -> Result<String, Impossible> {
        edit::apply(&self.rules, &mut self.world, &mut self.dice, &mut self.events, edit)
    }

    pub fn view(&self) -> View {
        observe::view(&self.rules, &self.world, &self.knowledge, &self.events)
    }

    pub fn frame(&self) -> Frame {
        observe::frame(&self.rules, &self.world, &self.events)
    }

    pub fn turn(&self) -> u32 {
        self.world.turn
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.world.outcome()
    }
}
