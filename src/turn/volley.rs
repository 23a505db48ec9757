//! What people do to their foes in a turn. It all lands once everyone has acted, so that acting
//! first is no edge: two who fire at each other both get their shot away.

use super::attack::{Attack, Shot};
use super::dice::Dice;
use super::harm::{self, Harm};
use super::{Event, Events, deeds, gunfire, parley};
use crate::mind::Actor;
use crate::rules::Rules;
use crate::text::name;
use crate::world::World;

pub type Volley = Vec<Attack>;

pub fn land(
    rules: &Rules,
    world: &mut World,
    dice: &mut Dice,
    events: &mut Events,
    volley: Volley,
) {
    for attack in volley {
        match attack {
            Attack::Shot(Shot { at, .. })
            | Attack::Pin { at, .. }
            | Attack::Blow { at, .. }
            | Attack::Grab { at, .. }
                if !world.people[at].is_active() => {}
            Attack::Shot(shot) => gunfire::land(rules, world, dice, events, shot),
            Attack::Pin { by, at } => {
                let from = world.people[by].pos();
                let target = &mut world.people[at];
                target.pin(from, target.rules(rules).combat.near_miss_pin_turns);
            }
            Attack::Blow { by, at } => {
                let striker = Actor::Person(by);
                let points = world.people[by].rules(rules).combat.blow_damage;
                deeds::do_deed(rules, world, events, striker, Actor::Person(at), name!("strike"));
                harm::hurt(rules, world, dice, events, striker, at, Harm { points, wounds: 1 });
            }
            Attack::Grab { by, at } => {
                world.people[at].body.gun.jam();
                world.people[at].body.lower_gun();
                world.reveal(by, at);
                deeds::remember(rules, world, at, Actor::Person(by), name!("wrestle"));
                events.emit(
                    world,
                    world.people[at].pos(),
                    Event::Grabbed { who: by, at: at.npc() },
                );
            }
            Attack::Demand { by, at } => parley::demand_surrender(rules, world, events, by, at),
        }
    }
}
