//! The talk key, which stands for four verbs.

use super::session::Session;
use crate::grid::Pos;
use crate::observe::EnemyFrame;
use crate::rules::{Bargain, Verb};
use crate::turn::Command;
use crate::turn::story::offers;
use crate::ui::keys::{Key, Tool};

/// Goes on to the next of them, while one is being aimed.
pub const OTHER_WORDS: Key = Key::Char(' ');

/// The one whose key it is comes last, since it can always be used.
const VERBS: [(Verb, &str); 4] = [
    (Verb::Accuse, "accuse"),
    (Verb::Appeal, "appeal"),
    (Verb::Offer, "offer"),
    (Verb::Taunt, "taunt"),
];

pub const KEYED: Tool = Tool::Use(Verb::Taunt);

pub fn name(tool: Tool) -> Option<&'static str> {
    VERBS.iter().find(|&&(verb, _)| tool == Tool::Use(verb)).map(|&(_, name)| name)
}

pub fn after(tool: Tool) -> Tool {
    let place = VERBS.iter().position(|&(verb, _)| tool == Tool::Use(verb)).unwrap_or(0);
    Tool::Use(VERBS[(place + 1) % VERBS.len()].0)
}

/// The most telling thing that there is to say, and to whom. It is never a guess or a taunt.
pub fn opening(session: &Session) -> Option<(Tool, Pos)> {
    let shown = &session.shown;
    let view = &session.shown.view;
    let picked = view.active_enemies().find(|enemy| shown.chosen == Some(enemy.id));
    let can_say = |verb: Verb, enemy: &EnemyFrame| match verb {
        Verb::Accuse => {
            enemy.haunted_by.is_some() && view.legal.contains(&Command::Accuse(enemy.id))
        }
        Verb::Appeal => view.legal.contains(&Command::Appeal(enemy.id)),
        Verb::Offer => view.legal.contains(&Command::Offer(enemy.id)),
        _ => false,
    };
    VERBS.into_iter().find_map(|(verb, _)| {
        let hearers = view.active_enemies().filter(|enemy| {
            picked.is_none_or(|picked| picked.id == enemy.id) && can_say(verb, enemy)
        });
        Some((Tool::Use(verb), view.greatest_danger_among(hearers)?.pos))
    })
}

/// What comes of some words that no total shows: the gain, and the cost.
pub fn terms(session: &Session, command: &Command) -> (Option<String>, Option<String>) {
    let game = session.game();
    let view = &session.shown.view;
    let person = |id| view.people().find(|person| person.id == id);
    let words = |words: &str| Some(words.to_owned());
    match *command {
        Command::Appeal(_) => (None, words("they will listen only once")),
        Command::Accuse(id) if person(id).is_some_and(|one| one.haunted_by.is_none()) => {
            (words("if they are the one"), words("if not, they take heart and the ghost hunts you"))
        }
        Command::Offer(id) => {
            let hearer = &game.world.people[id];
            let offer = offers::open_to(&game.rules, &game.world, hearer);
            if offer.is_some_and(|offer| offer.buys == Bargain::Service) {
                return (words("they change sides"), None);
            }
            let gain = match game.world.hostage_held_by(hearer) {
                Some(_) => "once at flee, they give up the hostage and the gun",
                None => "once at flee, they drop the gun and walk",
            };
            let cost = match game.world.is_wanted(hearer) {
                true => "keep your word, and you fail to arrest them",
                false => "you promise to let them go, so they count as got away",
            };
            (words(gain), words(cost))
        }
        Command::TakeDown(id) if person(id).is_some_and(|one| one.promised) => {
            (None, words("it breaks your word, and that gets about"))
        }
        _ => (None, None),
    }
}
