//! The commands that would be taken now.

use crate::ghost::Tether;
use crate::grid::{Dir, Rect, SIGHT_RADIUS};
use crate::rules::Rules;
use crate::turn::Command;
use crate::turn::check::check;
use crate::world::{Person, World};

/// A verb that is aimed at a cell is listed once for each enemy in sight, though any cell will do.
pub fn legal(rules: &Rules, world: &World, in_sight: &[&Person]) -> Vec<Command> {
    use Command::*;
    let mut commands = vec![Wait, Demand, Reload, Bandage, Lantern, Leave];
    commands.extend(Dir::ALL.map(Move));
    commands.extend(Dir::ALL.map(Close));
    for person in in_sight {
        let (who, at) = (person.id, person.pos());
        if person.is_active() {
            commands.extend([
                Fire(who),
                Taunt(who),
                Suppress(at),
                Flashbang(at),
                Smoke(at),
                Camera(at),
            ]);
        }
        if at.steps_to(world.player.pos) <= 1 {
            commands.extend([
                Strike(who),
                TakeDown(who),
                Cuff(who),
                Question(who),
                Release(who),
                Order(who),
            ]);
        }
        commands.push(KillPrisoner(who));
    }
    let around = world.items.within(Rect::around(world.player.pos, SIGHT_RADIUS));
    for (at, _) in around.filter(|(_, item)| item.switched().is_some()) {
        commands.extend([Switch(at), ShootOut(at)]);
    }
    let nameable = world
        .ghosts
        .known()
        .filter(|ghost| !ghost.at_rest && ghost.is_lair(world.map.layout(), world.player.pos));
    for ghost in nameable {
        for (kind, _) in &world.lore.0 {
            commands.extend(Tether::ALL.map(|tether| NameGhost(ghost.id, kind.clone(), tether)));
        }
    }
    commands.retain(|command| check(rules, world, command).is_ok());
    commands
}
