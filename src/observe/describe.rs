//! Each event as a short sentence, with the fog lifted, for the overlay's timeline.

use crate::grid::Item;
use crate::mind::{Actor, GhostId, PersonId};
use crate::rules::{Factor, Origin, Rules, Stance};
use crate::text::{Name, capitalised, listed, possessive, spaced};
use crate::turn::{Event, Missile, Undoing};

/// Gives anyone's name.
pub type Names<'a> = &'a dyn Fn(PersonId) -> String;

/// A few words on an event, naming everyone.
pub fn describe(rules: &Rules, event: &Event, names: Names) -> String {
    let actor = |actor: Actor| match actor {
        Actor::PLAYER => "you".to_owned(),
        Actor::Person(id) => names(id),
        Actor::Ghost(id) => format!("ghost {}", id.number()),
    };
    let ghost = |who: GhostId| actor(Actor::Ghost(who));
    let or_you = |who: Option<PersonId>| who.map_or_else(|| "you".to_owned(), names);
    let does = |who: PersonId, what: &str| format!("{} {what}", names(who));
    let words = match *event {
        Event::Alerted { who, stance } if !stance.resists() => {
            format!("{} {} at the first alarm", names(who), stance.verb())
        }
        Event::Alerted { who, stance } => {
            format!("{} is alerted, and {}", names(who), stance.verb())
        }
        Event::Stance { who, from, to, .. } if to > from => {
            format!("{} {}", names(who), to.rise())
        }
        Event::Stance { who, to, cause, source, .. } => {
            fall(rules, &names(who), to, cause, source, &actor)
        }
        Event::Speech { who, ref text, .. } => format!("{}: \"{text}\"", names(who)),
        Event::Shot { by, at, hit, .. } => {
            format!("{} shot at {}: {}", actor(by), actor(at), if hit { "a hit" } else { "a miss" })
        }
        Event::Deed { by, to, deed } => rules.deed_in_words(deed, &actor(by), &actor(to)),
        Event::Killed { who, by, .. } if by == Actor::Person(who) => format!("{} dies", names(who)),
        Event::Killed { who, by, .. } => format!("{} is killed by {}", names(who), actor(by)),
        Event::Aim { who, odds, at } => format!("{} aims at {} ({odds}%)", names(who), or_you(at)),
        Event::FireHigh { who, .. } => format!("{} fires high", names(who)),
        Event::Demand { by: None } => "you demand surrender".to_owned(),
        Event::Demand { by: Some(who) } => does(who, "demands surrender"),
        Event::Grabbed { who, at } => {
            format!("{} grabs {} gun", names(who), possessive(&or_you(at)))
        }
        Event::Settled { ref winners } => verdict(winners),
        Event::Burst { .. } => "you fire a burst".to_owned(),
        Event::GhostAppeared { who, .. } => format!("{} appears", actor(Actor::Ghost(who))),
        Event::TakeDown { who, success: true } => format!("you take {} down", names(who)),
        Event::TakeDown { who, .. } => format!("{} throws you off", names(who)),
        Event::Warned { who, deserter } => {
            format!("{} threatens to shoot {}", names(who), names(deserter))
        }
        Event::DeserterShot { who, deserter } => {
            format!("{} fires on {}, a deserter", names(who), names(deserter))
        }
        Event::PlayerHurt { by, damage } => format!("{} hits you for {damage}", actor(by)),
        Event::Cleared { ref building, .. } => format!("cleared: {building}"),
        Event::GhostState { who, from, to, .. } => {
            format!("{} goes from {from} to {to}", ghost(who))
        }
        Event::GhostActed { who, state, .. } => format!("{} is heard, in {state}", ghost(who)),
        Event::GhostAbility { who, ability, .. } => {
            format!("{} uses its ability, {ability}", ghost(who))
        }
        Event::StoodDown { who } => does(who, "stands down"),
        Event::Covering { who, .. } => does(who, "trains a gun on a door or corner"),
        Event::WindUp { who, at } => format!("{} raises a hand to {}", names(who), or_you(at)),
        Event::Refused { who } => does(who, "has heard that demand before"),
        Event::Defied { who } => does(who, "refuses, and nobody gives way"),
        Event::TookOver { who } => does(who, "takes charge"),
        Event::PlanCalled { who, plan, turns, .. } => {
            format!("{} calls a plan: {}, in {turns}", names(who), spaced(plan))
        }
        Event::Countdown { who, plan, turns } => {
            format!("{} counts {} down: {turns}", names(who), spaced(plan))
        }
        Event::Balked { who, plan } => format!("{} balks at {}", names(who), spaced(plan)),
        Event::Bullied { who, by } => format!("{} bullies {} back in", names(by), names(who)),
        Event::Swapped { who, instead_of } => {
            format!("{} is sent in place of {}", names(who), names(instead_of))
        }
        Event::PlanDone { who, plan } => format!("{} works, by {}", spaced(plan), names(who)),
        Event::PlanFailed { who, plan, why } => match why {
            Undoing::Nerve => {
                format!("{} fails with {} nerve", spaced(plan), possessive(&names(who)))
            }
            Undoing::Loss => format!("{} fails, with {} gone", spaced(plan), names(who)),
            Undoing::Time => format!("{} comes to nothing", spaced(plan)),
        },
        Event::BombThrown { who, .. } => does(who, "throws a bomb"),
        Event::Blast { .. } => "a bomb goes off".to_owned(),
        Event::Wounded { who } => does(who, "is wounded"),
        Event::HandsUp { who } => does(who, "gives up"),
        Event::Rearmed { who } => does(who, "picks the gun up again"),
        Event::Cuffed { who, by } => format!("{} is taken prisoner by {}", names(who), or_you(by)),
        Event::Ordered { who } => does(who, "orders the squad to give up"),
        Event::Released { who } => does(who, "is let go"),
        Event::Questioned { who, .. } => does(who, "is questioned"),
        Event::Rescued { who } => does(who, "is saved from being shot"),
        Event::RunsToWarn { who } => does(who, "runs to rouse the next building"),
        Event::Escaped { who } => does(who, "gets away"),
        Event::Joined { who } => does(who, "runs in with the news"),
        Event::SentForHelp { who } => does(who, "sends for help"),
        Event::Announced { ref text } => text.clone(),
        Event::ObjectiveSet { ref title } => format!("a new objective: {title}"),
        Event::ObjectiveWon { ref title } => format!("done: {title}"),
        Event::ObjectiveLost { ref title, ref why } => format!("failed to {title}: {why}"),
        Event::DutyTaken { who, ref title } => does(who, &format!("sets to work against: {title}")),
        Event::DutyHurried { who, ref title } => does(who, &format!("hurries against: {title}")),
        Event::DutyDropped { who, ref title } => does(who, &format!("stops work against: {title}")),
        Event::Appealed { who, .. } => format!("you appeal to {}", names(who)),
        Event::Offered { who, .. } => format!("you make {} an offer", names(who)),
        Event::Confided { who, ref text } => does(who, &format!("says that {text}")),
        Event::PromiseGiven { who } => does(who, "takes your offer"),
        Event::PromiseKept { who } => format!("you keep your word to {}", names(who)),
        Event::PromiseBroken { who } => format!("you break your word to {}", names(who)),
        Event::ChangedSides { who } => does(who, "changes sides"),
        Event::Accused { who, right: true, .. } => does(who, "is accused"),
        Event::Accused { who, right: false, .. } => does(who, "is wrongly accused"),
        Event::Told { who, to, by, deed } => {
            does(who, &format!("tells {} of {}: {}", names(to), actor(by), spaced(deed)))
        }
        Event::CutLoose { who } => format!("you free {}", names(who)),
        Event::CarriedOff { who, by } => format!("{} drags {} off", names(by), names(who)),
        Event::Directed { who, to: Some(_) } => does(who, "is told to hold a spot"),
        Event::Directed { who, to: None } => does(who, "is told to follow"),
        Event::StrayShot { who, by } => {
            format!("{} runs into {} shot", names(who), possessive(&actor(by)))
        }
        Event::VestHit { who } => format!("{} vest stops a bullet", possessive(&actor(who))),
        Event::Wedged { .. } => "you wedge a door".to_owned(),
        Event::Battered { who, .. } => does(who, "batters a wedged door"),
        Event::Climbed { is_through: false, .. } => "you get onto a sill".to_owned(),
        Event::Climbed { .. } => "you drop through a window".to_owned(),
        Event::DoorKicked { who, .. } => does(who, "kicks a door in"),
        Event::GhostThrew { who, .. } => format!("{} throws something", ghost(who)),
        Event::GhostAtCamera { who } => format!("{} comes to the camera", ghost(who)),
        Event::GhostFelt { who } => format!("{} makes your skin prickle", ghost(who)),
        Event::GhostRose { who } => format!("{} rises", ghost(who)),
        Event::Reading { who, .. } => format!("{} is read", ghost(who)),
        Event::Learned { who, .. } => format!("{} gives something of itself away", ghost(who)),
        Event::Misread { who, .. } => format!("{} is read in the wrong place", ghost(who)),
        Event::Scrap { who, .. } => format!("{} gives up a scrap of its story", ghost(who)),
        Event::Angered { who } => format!("{} begins to hunt", ghost(who)),
        Event::Calmed { who } => format!("{} gives up the hunt", ghost(who)),
        Event::Named { who, right: true } => format!("you lay {} to rest", ghost(who)),
        Event::Called { who, right: true } => format!("you call {}", ghost(who)),
        Event::Named { who, .. } | Event::Called { who, .. } => {
            format!("you misname {}", ghost(who))
        }
        Event::Found { who, victim } => format!("{} finds {}", names(who), names(victim)),
        Event::Freed { who, by } => format!("{} frees {}", names(by), names(who)),
        Event::Thrown { what: Missile::Flashbang, .. } => "you throw a flashbang".to_owned(),
        Event::Thrown { what: Missile::Smoke, .. } => "you throw smoke".to_owned(),
        Event::Thrown { what: Missile::Camera, .. } => "you place the camera".to_owned(),
        Event::Whistle { ref building, .. } => format!("a whistle blows in {building}"),
        Event::HelpArrived { count } => format!("help arrives, {count} strong"),
        Event::Door { by, open: true, .. } => format!("a door is opened by {}", actor(by)),
        Event::Door { by, .. } => format!("a door is shut by {}", actor(by)),
        Event::Switched { by, item: Item::Lamp | Item::Fuse, .. } => {
            format!("a light is put on by {}", actor(by))
        }
        Event::Switched { by, .. } => format!("a light is put out by {}", actor(by)),
        Event::Lantern { lit: true } => "you light the lantern".to_owned(),
        Event::Lantern { .. } => "you put out the lantern".to_owned(),
        Event::Guttered { .. } => "a lamp gutters as a ghost passes".to_owned(),
        Event::Reloaded { who: Actor::PLAYER } => "you reload".to_owned(),
        Event::Reloaded { who } => format!("{} reloads", actor(who)),
        Event::Bandaged => "you bandage yourself".to_owned(),
        Event::Jammed => "a ghost jams your gun".to_owned(),
        Event::PickedUp { item } => format!("you pick up {}", item.noun()),
        Event::CameraRecovered => "you pick up the camera".to_owned(),
        Event::Movement { .. } => "you hear someone".to_owned(),
        Event::Hint { .. } => "the map gives its advice".to_owned(),
    };
    capitalised(&words)
}

/// How an arena ended, as a clause.
pub fn verdict(winners: &[Name]) -> String {
    let sides: Vec<String> = winners.iter().map(spaced).collect();
    if sides.is_empty() { "a draw".to_owned() } else { format!("won by the {}", listed(&sides)) }
}

fn fall(
    rules: &Rules,
    name: &str,
    to: Stance,
    cause: Option<Factor>,
    source: Option<Actor>,
    actor: &dyn Fn(Actor) -> String,
) -> String {
    let Some(cause) = cause else { return format!("{name} {}", to.verb()) };
    let why = match (rules.origin(cause), source.map(actor)) {
        (Some(Origin::Friend | Origin::Leader | Origin::Cover), _)
            if source == Some(Actor::PLAYER) =>
        {
            "blinded by you".to_owned()
        }
        (Some(Origin::Broken), Some(other)) => format!("saw {other} give way"),
        (Some(Origin::Fallen), Some(other)) => format!("saw {other} fall"),
        (Some(Origin::Friend | Origin::Crew), Some(other)) => format!("lost {other}'s company"),
        (Some(Origin::Leader), Some(other)) => format!("lost {other}'s lead"),
        (Some(Origin::Demand), Some(other)) => format!("{other} demanded surrender"),
        (Some(Origin::Demand), None) => "told to surrender".to_owned(),
        (Some(Origin::Cover), _) => "lost cover, or was pinned".to_owned(),
        (Some(Origin::Ghost), _) => "dread of a ghost".to_owned(),
        _ => rules.label(cause, -1),
    };
    format!("{name} {}: {why}", to.verb())
}
