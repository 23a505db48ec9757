//! The commands that would be taken now.

use super::{CaseFile, EnemyFrame};
use crate::grid::{Dir, Rect, SIGHT_RADIUS};
use crate::rules::{Evidence, Rules, Verb};
use crate::turn::check::check;
use crate::turn::{Aimed, Command};
use crate::world::World;
use strum::IntoEnumIterator;

/// A verb that is aimed at a cell is listed once for each enemy in sight, though any cell will do.
/// Names that the journal has struck out are left out too.
pub fn legal(
    rules: &Rules,
    world: &World,
    in_sight: &[&EnemyFrame],
    cases: &[CaseFile],
) -> Vec<Command> {
    use Command::*;
    let mut commands = vec![Wait, Reload, Leave, Direct(world.player().pos())];
    commands.extend(Dir::ALL.map(Move));
    let spots = || in_sight.iter().filter(|person| person.is_active()).map(|person| person.pos);
    for aimed in
        Verb::iter().filter_map(Aimed::of).chain([DemandOf, KillPrisoner].map(Aimed::AtSomeone))
    {
        match aimed {
            Aimed::Alone(command) => commands.push(command),
            Aimed::AtSomeone(make) => {
                commands.extend(in_sight.iter().map(|person| make(person.id)))
            }
            Aimed::AtACell(make) => commands.extend(spots().map(make)),
            Aimed::ToOneSide(make) => commands.extend(Dir::ALL.map(make)),
        }
    }
    for ghost in world.ghosts.familiars() {
        let kind = world.lore.name_at(ghost.kind);
        commands.extend(spots().map(|at| Call(ghost.id, kind.to_owned(), at)));
    }
    let around = world.items.within(Rect::around(world.player().pos(), SIGHT_RADIUS));
    for (at, _) in around.filter(|(_, item)| item.switched().is_some()) {
        commands.extend([Switch(at), ShootOut(at)]);
    }
    for case in cases.iter().filter(|case| !case.at_rest) {
        commands.extend(Evidence::iter().map(|evidence| Read(case.id, evidence)));
        let may_name = case.in_lair();
        let may_call = case.life.is_some() && !case.called;
        for (kind, _) in case.suspects(&world.lore) {
            if may_name {
                let tethers = case.tethers.iter();
                commands.extend(tethers.map(|&tether| NameGhost(case.id, kind.clone(), tether)));
            }
            if may_call {
                let targets = in_sight.iter().filter(|person| person.is_active());
                commands.extend(targets.map(|person| Call(case.id, kind.clone(), person.pos)));
            }
        }
    }
    // A program that closes whatever it can should not spend its wedges by that.
    commands.retain(|command| match check(rules, world, command) {
        Ok(Wedge(_)) => matches!(command, Wedge(_)),
        verdict => verdict.is_ok(),
    });
    commands
}
