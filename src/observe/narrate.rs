//! Turns the events that the player noticed into lines for the log.

use super::describe::verdict;
use super::narrator::Narrator;
use super::{Message, Tone};
use crate::grid::{Item, Pos, Tile};
use crate::mind::{Actor, PersonId};
use crate::rules::{Rules, Stance};
use crate::text::{capitalised, counted, listed, name, possessive};
use crate::turn::{Event, Events, Missile, Notice, Noticed};
use crate::world::World;

/// More changes of stance than this in a turn are told together.
const STANCES_TOLD_SINGLY: usize = 2;

pub fn messages(rules: &Rules, world: &World, events: &Events) -> Vec<Message> {
    // Whoever is named once in a turn is named all through it.
    let seen = events.noticed().filter(|noticed| noticed.notice == Notice::Seen);
    let seen: Vec<PersonId> = seen.flat_map(|noticed| noticed.event.people()).collect();
    let narrator = Narrator::for_player(rules, world).having_seen(&seen);
    let new_stance = |noticed: &Noticed| match noticed.event {
        Event::Alerted { who, stance: to } | Event::Stance { who, to, .. } => Some((who, to)),
        _ => None,
    };
    // Taking an offer is told in place of the fall that led to it.
    let walks = |who: PersonId| events.iter().any(|one| one.event == Event::PromiseGiven { who });
    let stances = events.noticed().filter_map(new_stance);
    let stances: Vec<(PersonId, Stance)> = stances.filter(|&(who, _)| !walks(who)).collect();
    let mut together =
        (stances.len() > STANCES_TOLD_SINGLY).then(|| narrator.stances_together(&stances));
    let is_implied = |event: &Event| matches!(*event, Event::HandsUp { who } if stances.contains(&(who, Stance::Surrender)) || walks(who));
    let refusal = |noticed: &Noticed| match noticed.event {
        Event::Refused { who } => Some(narrator.name(who)),
        _ => None,
    };
    let deaf: Vec<&str> = events.noticed().filter_map(refusal).collect();
    let mut messages: Vec<Message> = Vec::new();
    for noticed in events.noticed() {
        let told = match new_stance(noticed) {
            Some((who, _)) if walks(who) => None,
            Some(_) if stances.len() > STANCES_TOLD_SINGLY => {
                together.take().map(|text| (Tone::Plain, text))
            }
            _ if is_implied(&noticed.event) => None,
            _ if deaf.len() > 1 && refusal(noticed).is_some() => {
                Some((Tone::Plain, format!("{} have heard it before.", listed(&deaf))))
            }
            _ => narrator.tell(noticed),
        };
        let own = noticed.own;
        messages.extend(told.map(|(tone, text)| Message { text: capitalised(&text), tone, own }));
    }
    messages.dedup();
    messages
}

impl Narrator<'_> {
    pub(super) fn direction(self, at: Pos) -> String {
        if self.world.is_arena() {
            return format!("in {}", self.world.map.place_name(at));
        }
        self.world
            .player()
            .pos()
            .dir_to(at)
            .map_or_else(|| "right here".to_owned(), |dir| format!("to the {}", dir.name()))
    }

    fn stances_together(self, changes: &[(PersonId, Stance)]) -> String {
        let groups = Stance::ALL.into_iter().filter_map(|stance| {
            let those = changes.iter().filter(|change| change.1 == stance);
            let names: Vec<&str> = those.clone().map(|change| self.name(change.0)).collect();
            let who = match names.len() {
                0 => return None,
                1 => format!("{} {}", names[0], stance.verb()),
                2 | 3 => format!("{} {}", listed(&names), stance.name()),
                many => format!("{many} {}", stance.name()),
            };
            let mut causes = those.map(|change| self.cause_of_change(change.0));
            let shared =
                causes.next().flatten().filter(|first| causes.all(|c| c.as_ref() == Some(first)));
            Some(shared.map(|cause| format!("{who} ({cause})")).unwrap_or(who))
        });
        groups.collect::<Vec<_>>().join("; ") + "."
    }

    /// Nothing, for someone who has only been alerted and has the nerve for it.
    fn cause_of_change(self, who: PersonId) -> Option<String> {
        let change = self.world.people.get(who)?.trace.last_change.as_ref()?;
        match change.from {
            None if change.to.resists() => None,
            Some(from) if change.to > from => Some(self.cause_of_rise(change)),
            _ => Some(self.cause(change)),
        }
    }

    /// "(4: told to surrender)".
    fn total_and_cause(self, who: PersonId) -> String {
        let total = self.world.people[who].breakdown().total();
        let cause = self.cause_of_change(who);
        cause.map_or(format!("({total})"), |cause| format!("({total}: {cause})"))
    }

    fn tell(self, noticed: &Noticed) -> Option<(Tone, String)> {
        let name = |id: PersonId| self.name(id);
        let seen = noticed.notice != Notice::Heard;
        Some(match noticed.event {
            Event::Alerted { who, stance } => {
                let verb = stance.verb();
                let why = self.total_and_cause(who);
                (Tone::Stance(stance), format!("{} is alerted, and {verb} {why}.", name(who)))
            }
            Event::Stance { who, from, to, .. } if to > from => (
                Tone::Stance(to),
                format!("{} {} {}.", name(who), to.rise(), self.total_and_cause(who)),
            ),
            Event::Stance { who, to, .. } => (
                Tone::Stance(to),
                format!("{} {} {}.", name(who), to.verb(), self.total_and_cause(who)),
            ),
            Event::StoodDown { who } => (Tone::Plain, format!("{} stands down.", name(who))),
            Event::Speech { who, ref text, .. } if !self.knows(who) => {
                (Tone::Speech, format!("A voice {}: \"{text}\"", self.direction(noticed.at)))
            }
            Event::Speech { who, ref text, .. } => {
                (Tone::Speech, format!("{}: \"{text}\"", name(who)))
            }
            Event::Aim { who, odds, at: Some(at) } => {
                (self.tone_toward(at), format!("{} aims at {} ({odds}%).", name(who), name(at)))
            }
            Event::Aim { who, odds, at: None } => {
                (Tone::Danger, format!("{} aims at you ({odds}%).", name(who)))
            }
            Event::Shot { by, at, hit, .. }
                if let (Some(by), Some(at)) = (by.npc(), at.npc())
                    && (seen || self.knows(at)) =>
            {
                let result = if hit { "" } else { ", and misses" };
                (self.tone_toward(at), format!("{} fires at {}{result}.", name(by), name(at)))
            }
            Event::Shot { .. } if !seen => {
                (Tone::Plain, format!("A shot, {}.", self.direction(noticed.at)))
            }
            Event::Shot { by: Actor::PLAYER, at, hit: false, .. } => {
                (Tone::Plain, format!("You miss, but {} is pinned.", self.actor(at)))
            }
            Event::Shot { by, at: Actor::PLAYER, hit: false, .. } => {
                (Tone::Plain, format!("{} misses, and pins you.", self.actor(by)))
            }
            // The map marks every spot, and the log would be full of them.
            Event::Covering { at, .. } if self.world.terrain.tile(at) != Tile::Door => return None,
            Event::Covering { who, .. } if !self.is_against_player(who) => return None,
            Event::Covering { at, .. } => {
                (Tone::Danger, format!("A gun is trained on the door {}.", self.direction(at)))
            }
            Event::WindUp { who, at } => {
                let foe = at.unwrap_or(PersonId::PLAYER);
                let words = match self.world.people[who].identity.is_civilian {
                    true => format!("{} reaches for {} gun.", name(who), possessive(name(foe))),
                    false => format!("{} raises a fist to {}.", name(who), name(foe)),
                };
                (self.tone_toward(foe), words)
            }
            Event::Grabbed { who, at } => {
                let foe = at.unwrap_or(PersonId::PLAYER);
                let words = format!(
                    "{} grabs {} gun, which must be reloaded.",
                    name(who),
                    possessive(name(foe))
                );
                (self.tone_toward(foe), words)
            }
            Event::Settled { ref winners } => {
                (Tone::Good, format!("It is over: {}.", verdict(winners)))
            }
            Event::Wedged { .. } => {
                let left = counted(self.world.supplies.wedges, "wedge");
                (Tone::Plain, format!("You wedge the door, and have {left} left."))
            }
            Event::Battered { left, .. } => {
                (Tone::Danger, format!("The wedged door is battered. It will take {left} more."))
            }
            Event::Climbed { is_through: false, .. } => (
                Tone::Plain,
                "You get onto the sill. Go on, and you drop through with a crash.".to_owned(),
            ),
            Event::Climbed { .. } => (Tone::Plain, "You crash through the window.".to_owned()),
            Event::DoorKicked { who, .. } => {
                (Tone::Danger, format!("{} kicks the door off its hinges.", name(who)))
            }
            Event::Freed { .. } if !seen => (
                Tone::Danger,
                format!("A prisoner is being freed, {}.", self.direction(noticed.at)),
            ),
            Event::Freed { who, by } => (
                Tone::Danger,
                format!("{} puts a gun back in the hands of {}.", name(by), name(who)),
            ),
            Event::Ordered { who } => {
                (Tone::Speech, format!("{} orders the others to give up.", name(who)))
            }
            Event::Whistle { ref building, turns } => {
                let turns = counted(turns, "turn");
                (
                    Tone::Danger,
                    format!(
                        "A whistle! {building} will send for help after {turns} with no sight of you."
                    ),
                )
            }
            Event::FireHigh { who, shrugged_off: true, .. } => {
                (Tone::Plain, format!("{} fires high.", name(who)))
            }
            Event::FireHigh { who, at, .. } => {
                let foe = name(at.unwrap_or(PersonId::PLAYER));
                (Tone::Plain, format!("{} fires high, pinning {foe}.", name(who)))
            }
            Event::Burst { .. } => (Tone::Plain, "You fire a burst over their heads.".to_owned()),
            Event::Thrown { what: Missile::Flashbang, .. } => {
                (Tone::Plain, "The flashbang goes off.".to_owned())
            }
            Event::Thrown { what: Missile::Smoke, .. } => {
                (Tone::Plain, "Smoke billows out.".to_owned())
            }
            Event::Thrown { what: Missile::Camera, .. } => {
                (Tone::Ghostly, "The camera is running.".to_owned())
            }
            Event::Demand { by: Some(_) } if !seen => (
                Tone::Speech,
                format!("Someone {} shouts for a surrender.", self.direction(noticed.at)),
            ),
            Event::Demand { by: Some(who) } => {
                (Tone::Plain, format!("{} shouts for a surrender.", name(who)))
            }
            Event::Demand { by: None } => {
                (Tone::Plain, "You tell them to drop their guns.".to_owned())
            }
            Event::Refused { who } => (Tone::Plain, format!("{} has heard it before.", name(who))),
            Event::TakeDown { who, success: true } => {
                (Tone::Good, format!("You take {} down, alive.", name(who)))
            }
            Event::TakeDown { who, success: false } => {
                (Tone::Danger, format!("{} throws you off.", name(who)))
            }
            Event::Deed { to: Actor::PLAYER, deed, .. } if deed == name!("strike") => return None,
            Event::Deed { by, to, deed } => {
                (Tone::Plain, self.rules.deed_in_words(deed, self.actor(by), self.actor(to)) + ".")
            }
            Event::PlayerHurt { by, damage } => {
                (Tone::Danger, format!("{} hits you for {damage}.", self.actor(by)))
            }
            Event::Wounded { who } => (Tone::Plain, format!("{} is wounded.", name(who))),
            Event::Killed { who, .. } => (Tone::Danger, format!("{} is killed.", name(who))),
            Event::Found { who, victim } => (
                Tone::Danger,
                format!(
                    "{} finds {}, and raises the alarm.",
                    name(who),
                    if self.knows(victim) { name(victim) } else { "one of their own" }
                ),
            ),
            Event::HandsUp { who } if self.world.people[who].identity.is_civilian => {
                (Tone::Stance(Stance::Surrender), format!("{} freezes, hands up.", name(who)))
            }
            Event::HandsUp { who } => {
                (Tone::Stance(Stance::Surrender), format!("{} drops the gun, hands up.", name(who)))
            }
            Event::Rearmed { who } => {
                (Tone::Danger, format!("{} picks the gun up again.", name(who)))
            }
            Event::Cuffed { who, by: Some(by) } => {
                (self.tone_toward(who), format!("{} takes {} prisoner.", name(by), name(who)))
            }
            Event::Cuffed { who, by: None } => (Tone::Good, format!("You cuff {}.", name(who))),
            Event::Released { who } => {
                (Tone::Good, format!("You let {} go, to tell of it.", name(who)))
            }
            Event::Questioned { who, others, nearest } => {
                let place = nearest.map(|at| self.world.map.place_name(at));
                let answer = match (others, place) {
                    (0, _) => "is nobody else".to_owned(),
                    (1, Some(place)) => format!("is one more, in {place}"),
                    (1, None) => "is only the one you can see".to_owned(),
                    (_, Some(place)) => format!("are {others} more, and one is in {place}"),
                    (_, None) => format!("are {others} more, all here"),
                };
                (Tone::Speech, format!("{} says that there {answer}.", name(who)))
            }
            Event::Warned { .. } if !seen => (
                Tone::Danger,
                format!("Someone {} is about to shoot a deserter!", self.direction(noticed.at)),
            ),
            Event::Rescued { who } => {
                (Tone::Good, format!("{} is saved, and knows whom to thank.", name(who)))
            }
            Event::RunsToWarn { who } => {
                (Tone::Danger, format!("{} runs to rouse the next building!", name(who)))
            }
            Event::Warned { who, deserter } => {
                (Tone::Danger, format!("{} is about to shoot {}!", name(who), self.name(deserter)))
            }
            Event::Escaped { who } => {
                (Tone::Stance(Stance::Flee), format!("{} gets away.", name(who)))
            }
            Event::Joined { who } => (Tone::Plain, format!("{} runs in with the news.", name(who))),
            Event::SentForHelp { who } => {
                (Tone::Danger, format!("{} is sending for help.", name(who)))
            }
            Event::HelpArrived { count } => {
                (Tone::Danger, format!("Boots in the street: {} more.", count))
            }
            Event::Door { by, open: false, .. } if let Some(who) = by.npc() => {
                (Tone::Plain, format!("{} shuts the door.", name(who)))
            }
            Event::Reloaded { who: Actor::PLAYER } => (Tone::Plain, "You reload.".to_owned()),
            Event::Jammed => (Tone::Danger, "Your gun jams, and must be reloaded.".to_owned()),
            Event::Switched { by, item, at } => (Tone::Plain, self.switching(by, at, item)),
            Event::Lantern { lit: true } => {
                (Tone::Plain, "You light the lantern. Anyone can see you now.".to_owned())
            }
            Event::Lantern { lit: false } => (Tone::Plain, "You put out the lantern.".to_owned()),
            Event::Guttered { at } => {
                (Tone::Ghostly, format!("A lamp gutters, {}.", self.direction(at)))
            }
            Event::Bandaged => (Tone::Good, "You bandage yourself.".to_owned()),
            Event::PickedUp { item } => (Tone::Good, format!("You pick up {}.", item.noun())),
            Event::CameraRecovered => (Tone::Plain, "You pick up the camera.".to_owned()),
            Event::Movement { at } => {
                (Tone::Hint, format!("You hear someone {}.", self.direction(at)))
            }
            Event::Hint { ref text } => (Tone::Hint, text.clone()),
            Event::Cleared { ref building, gave_up: 0 } => {
                (Tone::Good, format!("Cleared: {building}."))
            }
            Event::Cleared { ref building, gave_up } => (
                Tone::Good,
                format!("Cleared: {building}, with {} secured.", counted(gave_up, "prisoner")),
            ),
            _ => return self.tell_mission(noticed),
        })
    }

    pub(super) fn is_against_player(self, who: PersonId) -> bool {
        let player = self.world.player();
        player.is_active() && self.world.is_foe_to(&self.world.people[who], player)
    }

    /// What is done to the player's own side is a danger, and what others do to each other is not.
    fn tone_toward(self, victim: PersonId) -> Tone {
        let is_ours = self.world.are_friends(self.world.player(), &self.world.people[victim]);
        if is_ours { Tone::Danger } else { Tone::Plain }
    }

    fn switching(self, by: Actor, at: Pos, now: Item) -> String {
        let (verb, rest) = match (now, by) {
            (_, Actor::Ghost(_)) => return "A lamp goes out by itself.".to_owned(),
            (Item::DeadLamp, _) if at.steps_to(self.world.player().pos()) > 1 => {
                ("shoot", "out the lamp")
            }
            (Item::DeadLamp, _) => ("put", "out the lamp"),
            (Item::PulledFuse, _) => ("pull", "the fuse, and the building goes dark"),
            (Item::Fuse, _) => ("mend", "the fuse, and the lights come on"),
            _ => ("relight", "the lamp"),
        };
        format!("{} {verb}{} {rest}.", self.actor(by), if by == Actor::PLAYER { "" } else { "s" })
    }
}
