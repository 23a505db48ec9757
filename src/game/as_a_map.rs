//! One moment of a game as the start of another, for the sandbox.

use super::Game;
use crate::grid::Pos;
use crate::map::{Blueprint, Figure, Map, Meaning, Objective};
use crate::rules::Task;
use crate::world::{Person, Undertaking};
use std::sync::Arc;

impl Game {
    /// Everyone who is still in it, where they stand and with what they have. A map cannot say what
    /// they remember or are planning, so that is left behind, and so are the triggers.
    pub fn as_a_map(&self) -> Map {
        let world = &self.world;
        let is_in_it = |person: &&Person| person.is_active() && !person.is_spared();
        let people = world.people.npcs().filter(is_in_it);
        let mut figures: Vec<(Pos, Figure)> =
            people.clone().map(|person| (person.pos(), self.figure_of(person))).collect();
        for ghost in
            world.ghosts.iter().filter(|ghost| !ghost.at_rest && ghost.calls_owed.is_none())
        {
            let figure = Figure {
                name: Some(ghost.life.name.clone()),
                ghost_type: Some(world.lore.name_at(ghost.kind).to_owned()),
                ..Meaning::Ghost.into()
            };
            let tiles = world.terrain.tiles();
            let is_clear = |pos: &Pos| {
                tiles.is_walkable(*pos) && !tiles.tile(*pos).is_door() && world.is_free(*pos)
            };
            let place = [ghost.pos].into_iter().chain(ghost.pos.neighbours()).find(is_clear);
            figures.extend(place.map(|place| (place, figure)));
        }
        let open = world.mission.objectives.iter().filter(|objective| objective.is_open());
        let objectives = open.filter_map(|objective| self.rest_of(objective, &figures)).collect();

        let mut blueprint = Blueprint::clone(&world.map.blueprint);
        if !world.is_arena() {
            let player = world.player();
            blueprint.start = player.pos();
            blueprint.kit.health = Some(world.player_health().left.max(1));
            blueprint.kit.ammo = u16::try_from(player.body.gun.rounds()).ok();
            blueprint.kit.flashbangs = Some(world.supplies.flashbangs);
            blueprint.kit.smoke = Some(world.supplies.smoke);
            blueprint.kit.cuffs = Some(world.supplies.cuffs);
            blueprint.kit.bandages = Some(world.supplies.bandages);
        }
        blueprint.tiles = world.terrain.shared_tiles().clone();
        blueprint.items = world.items.iter().collect();
        blueprint.alert = people.clone().any(Person::is_aware);
        blueprint.record = world.record;
        blueprint.figures = figures;
        blueprint.objectives = objectives;
        blueprint.triggers.clear();
        blueprint.entries.clear();
        blueprint.drill = None;
        Map { blueprint: Arc::new(blueprint) }
    }

    fn figure_of(&self, person: &Person) -> Figure {
        let Person { identity, body, .. } = person;
        let profile = person.profile(&self.rules);
        let is = match () {
            () if identity.is_hostage => Meaning::Hostage,
            () if identity.is_civilian => Meaning::Civilian,
            () if person.side == self.world.player().side => Meaning::Partner,
            () if identity.leads => Meaning::Leader,
            () => Meaning::Enemy,
        };
        let side = self.world.sides.name(person.side);
        Figure {
            name: Some(person.name().to_owned()),
            fortitude: u8::try_from(identity.fortitude).ok(),
            training: Some(identity.training),
            kind: Some(profile.kind),
            quirk: profile.quirk,
            side: (side != Figure::from(is).side()).then_some(side),
            ammo: if identity.is_civilian { None } else { u16::try_from(body.gun.rounds()).ok() },
            wounded: body.wounded.then_some(true),
            asleep: body.asleep.then_some(true),
            sentry: person.habits.sentry.then_some(true),
            ..is.into()
        }
    }

    /// With what is left of its time, unless whoever it is about is gone.
    fn rest_of(&self, objective: &Undertaking, figures: &[(Pos, Figure)]) -> Option<Objective> {
        let terms = &objective.terms;
        let is_meant = |figure: &Figure| match terms.task {
            Task::Rescue if figure.is != Meaning::Hostage => false,
            Task::Lay if figure.is != Meaning::Ghost => false,
            _ => terms.who.as_deref().is_none_or(|who| {
                figure.name.as_deref().is_some_and(|name| crate::map::is_same_name(who, name))
            }),
        };
        figures.iter().any(|(_, figure)| is_meant(figure)).then(|| Objective {
            by_turn: terms.by_turn.map(|turn| turn.saturating_sub(self.turn()).max(1)),
            clock: objective.duty.map(|duty| duty.left.max(1)),
            guard: None,
            ..terms.clone()
        })
    }
}
