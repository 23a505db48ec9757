//! Version 2 of a save, and its migration to version 3.
//!
//! It held its rules as changes to the built-in ones of its time, and the reason for each line of a
//! sum as a code. Everyone's one foe was the player.

use super::v3;
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::mind::fortitude::Reputation;
use crate::rules::PLAYERS_SIDE;
use crate::text::{Name, merge};
use serde::Deserialize;
use serde_json::{Value, json};

const REASONS: [(&str, &str); 19] = [
    ("sees_friend", "sees {friends}"),
    ("alone", "no friend in sight"),
    ("in_cover", "{cover}"),
    ("pinned", "pinned down"),
    ("wounded", "wounded"),
    ("out_of_ammo", "out of ammunition"),
    ("sees_leader", "sees the leader"),
    ("leader_dead", "the leader is dead"),
    ("saw_fall", "saw {fallen} fall"),
    ("sees_rout", "sees {broken} give way"),
    ("challenged", "told to surrender"),
    ("cornered", "cornered"),
    ("haunted", "dreads a ghost"),
    ("low_ammo", "down to the last rounds"),
    ("leaderless", "untrained and leaderless"),
    ("crewed", "the gun is crewed"),
    ("saw_punishment", "saw a deserter shot at"),
    ("expects_no_quarter", "knows you kill prisoners"),
    ("expects_mercy", "knows you spare prisoners"),
];

/// What someone knew of the player.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Awareness {
    belief: Option<v3::Belief>,
    lead_is_cold: bool,
    pub glimpses: u16,
    sees_player: bool,
    last_saw_player: Option<u32>,
    pub fright: Option<Pos>,
}

impl Awareness {
    pub fn dealings(&self, is_aiming: bool, reputation: Reputation) -> v3::Dealings {
        let contact =
            |belief| v3::Contact { belief, in_sight: self.sees_player, is_cold: self.lead_is_cold };
        v3::Dealings {
            contacts: self.belief.map(contact).into_iter().collect(),
            has_seen_foe: self.last_saw_player.is_some(),
            glimpsed: (self.glimpses > 0).then_some(PersonId::PLAYER),
            reputations: [(Name::new(PLAYERS_SIDE), reputation)].into(),
            aim: is_aiming.then_some(PersonId::PLAYER),
            fist: Some(PersonId::PLAYER),
            challenger: Some(PersonId::PLAYER),
            ..v3::Dealings::default()
        }
    }
}

#[derive(Deserialize)]
pub struct Noise {
    at: Pos,
    loudness: u8,
    news: v3::Belief,
    by_player: bool,
}

impl From<Noise> for v3::Noise {
    fn from(Noise { at, loudness, news, by_player }: Noise) -> Self {
        // Which of the garrison made it was not kept, and only the player was its foe.
        let who = if by_player { PersonId::PLAYER } else { PersonId(0) };
        Self {
            source: v3::Belief { who, at, turn: news.turn },
            loudness,
            is_bang: false,
            news: Some(news),
        }
    }
}

/// The part of the migration that version 1 makes for itself.
pub fn give_contacts(save: &mut Value) -> serde_json::Result<()> {
    if let Some(noises) = save.pointer_mut("/game/noises") {
        let old = Vec::<Noise>::deserialize(&*noises)?;
        *noises = json!(old.into_iter().map(v3::Noise::from).collect::<Vec<_>>());
    }
    let mut saw_gun_empty = Vec::new();
    let people = save.pointer_mut("/game/people").and_then(Value::as_array_mut);
    for (id, person) in people.into_iter().flatten().enumerate() {
        let mut awareness = Awareness::deserialize(&*person)?;
        awareness.sees_player = take_flag(person, "sees_player");
        awareness.lead_is_cold = take_flag(person, "lead_is_cold");
        let reputation = Reputation::deserialize(&person["reputation"])?;
        person["dealings"] = json!(awareness.dealings(take_flag(person, "aiming"), reputation));
        if !person["moments"]["saw_gun_empty"].is_null() {
            saw_gun_empty.push(id);
        }
    }
    if let Some(Value::Object(player)) = save.pointer_mut("/game/player") {
        player.insert("seen_empty_by".to_owned(), json!(saw_gun_empty));
    }
    Ok(())
}

fn take_flag(person: &mut Value, flag: &str) -> bool {
    let flags = person.get_mut("flags").and_then(Value::as_array_mut);
    flags.is_some_and(|flags| flags.extract_if(.., |held| held == flag).count() > 0)
}

pub fn migrate(save: &mut Value) {
    for rules in ["/game/rules", "/campaign/rules"] {
        if let Some(changes) = save.pointer_mut(rules) {
            *changes = in_full(changes);
        }
    }
    let people = save.pointer_mut("/game/people").and_then(Value::as_array_mut);
    for person in people.into_iter().flatten() {
        for sum in ["/morale", "/last_change/before", "/last_change/after"] {
            if let Some(morale) = person.pointer_mut(sum) {
                put_reasons_in_words(morale);
                if let Some(morale) = morale.as_object_mut() {
                    morale.insert("threat".to_owned(), json!(PersonId::PLAYER));
                }
            }
        }
    }
}

fn in_full(changes: &Value) -> Value {
    let built_in: Value =
        serde_json::from_str(include_str!("v2_rules.json")).expect("the file is JSON");
    let mut rules = built_in["standard"].clone();
    if changes["extends"] == "classic" {
        merge(&mut rules, &built_in["classic"]);
    }
    merge(&mut rules, changes);
    rules
}

/// The words of lines that were written as data stood apart, in `stated`.
fn put_reasons_in_words(morale: &mut Value) {
    let mut stated = morale["stated"].as_array().cloned().unwrap_or_default().into_iter();
    let lines = morale.get_mut("lines").and_then(Value::as_array_mut);
    for reason in lines.into_iter().flatten().filter_map(|line| line.get_mut(2)) {
        *reason = match REASONS.iter().find(|(code, _)| reason == code) {
            Some(&(_, words)) => words.into(),
            None => stated.next().unwrap_or_default(),
        };
    }
}
