//! What each verb would do right now, so that comparing them needs no aiming.

use super::aim::{call_to_familiar, command_for, first_target};
use super::{Session, talk};
use crate::game::{Backlash, Forecast, Prospect};
use crate::observe::EnemyFrame;
use crate::rules::Verb;
use crate::turn::Command;
use crate::ui::board::Offer;
use crate::ui::keys::{Control, Keymap, Tool};
use crate::ui::style::{Ink, TextLine};
use crate::world::Status;

/// A verb, and its forecast in a few characters.
pub struct Preview {
    verb: Control,
    name: String,
    /// The most telling first.
    effects: Vec<TextLine>,
}

impl Preview {
    pub fn offer(&self, keymap: &Keymap) -> Offer {
        Offer { key: keymap.key(self.verb), name: self.name.clone(), effects: self.effects.clone() }
    }
}

/// For each verb that can be used on whoever is selected. With nobody to face there are none.
pub fn previews(session: &Session) -> Vec<Preview> {
    let view = &session.shown.view;
    if session.run.bot.is_some() || view.active_enemies().all(|enemy| enemy.hands_up) {
        return Vec::new();
    }
    let aimed = |tool: Tool, name| (Control::Aim(tool), Some(tool), name);
    let (words, hearer) = talk::opening(session).unzip();
    let verbs = [
        aimed(Tool::Use(Verb::Demand), "demand"),
        aimed(Tool::Use(Verb::Suppress), "suppress"),
        aimed(Tool::Use(Verb::Fire), "fire"),
        (Control::Aim(talk::KEYED), words, words.and_then(talk::name).unwrap_or_default()),
        aimed(Tool::Use(Verb::TakeDown), "take down"),
        (Control::Familiar, call_to_familiar(session), "ghost"),
        aimed(Tool::Use(Verb::Flashbang), "flash"),
        aimed(Tool::Use(Verb::Smoke), "smoke"),
    ];
    let preview = |(verb, tool, name): (Control, Option<Tool>, &str)| {
        let tool = tool?;
        let hearer = if Some(tool) == words { hearer } else { None };
        let spot = hearer.unwrap_or_else(|| first_target(session, tool));
        let command = command_for(session, tool, spot).ok()?;
        let forecast = session.game().forecast(&command).ok()?;
        let name = match (&command, forecast.odds) {
            (Command::Fire(_), Some(odds)) => format!("{name} {odds}%"),
            _ => name.to_owned(),
        };
        Some(Preview { verb, name, effects: effects(session, &command, &forecast) })
    };
    verbs.into_iter().filter_map(preview).collect()
}

fn effects(session: &Session, command: &Command, forecast: &Forecast) -> Vec<TextLine> {
    if let Some(points) = forecast.short_by {
        return vec![TextLine::of(Ink::Dim, format!("{points} short"))];
    }
    let shown = &session.shown;
    let people: Vec<(&EnemyFrame, (&Prospect, &Prospect))> = shown
        .view
        .active_people()
        .zip(forecast.success.iter().zip(&shown.outlook.waiting))
        .collect();
    let mut effects = Vec::new();
    for &(enemy, (after, waited)) in &people {
        let tag = shown.tags.of(enemy.id);
        match after.status {
            Status::Dead => effects.push(TextLine::of(Ink::Danger, format!("kills {tag}"))),
            Status::Captured | Status::Escaped => {
                effects.push(TextLine::of(Ink::Good, format!("takes {tag}")))
            }
            Status::Active if !enemy.is_against_player() => {}
            Status::Active if after.stance < waited.stance => {
                effects.push(shown.tags.token_at(enemy, after.stance));
            }
            Status::Active if waited.shot.is_some() && after.shot.is_none() => {
                effects.push(TextLine::of(Ink::Good, format!("stops {tag}")));
            }
            Status::Active if *command == Command::Fire(enemy.id) => {
                effects.push(TextLine::of(Ink::Text, format!("wounds {tag}")));
            }
            Status::Active => {}
        }
    }
    if let Command::Offer(id) = *command
        && let Some((now, (after, _))) = people.iter().find(|(now, _)| now.id == id)
        && (now.hands_up || !after.stance.resists())
    {
        let does = if after.side == now.side { "walks" } else { "joins you" };
        effects = vec![TextLine::of(Ink::Good, format!("{} {does}", shown.tags.of(id)))];
    }
    let upshot = &forecast.upshot;
    if upshot.wrecks.len() > shown.outlook.upshot.wrecks.len() {
        effects.insert(0, TextLine::of(Ink::Good, "WRECKS"));
    } else if let Some(&who) = upshot.bullied.first() {
        effects.push(TextLine::of(Ink::Dim, format!("{} bullied", shown.tags.of(who))));
    }
    let anyway = &shown.outlook.upshot;
    if upshot.loses.len() > anyway.loses.len() {
        effects.insert(0, TextLine::of(Ink::Danger, "FAILS"));
    } else if upshot.wins.len() > anyway.wins.len() {
        effects.insert(0, TextLine::of(Ink::Good, "DONE"));
    } else if upshot.stops.len() > anyway.stops.len() {
        // A death is never what is left out for want of room.
        let kills = forecast.success.iter().any(|after| after.status == Status::Dead);
        effects.insert(if kills { effects.len() } else { 0 }, TextLine::of(Ink::Good, "STOPS IT"));
    }
    if let Some(who) = forecast.if_it_fails.as_ref().and_then(|missed| missed.hits) {
        effects.insert(0, TextLine::of(Ink::Danger, format!("risks {}", shown.tags.of(who))));
    }
    if let Command::TakeDown(id) = *command
        && people.iter().any(|(now, _)| now.id == id && now.promised)
    {
        effects.insert(0, TextLine::of(Ink::Danger, "breaks word"));
    }
    if upshot.defied
        && matches!(command, Command::Demand | Command::DemandOf(_) | Command::Offer(_))
    {
        effects.insert(0, TextLine::of(Ink::Danger, "defied"));
    }
    if effects.is_empty() {
        let fall = |(_, (after, waited)): &(_, (&Prospect, &Prospect))| {
            after.breakdown.free_total().saturating_sub(waited.breakdown.free_total())
        };
        let words = match people.iter().map(fall).min() {
            Some(points @ ..0) => format!("only {points}"),
            _ => "nothing".to_owned(),
        };
        effects.push(TextLine::of(Ink::Dim, words));
    }
    if forecast.backlash.contains(&Backlash::Jammed) {
        effects.insert(0, TextLine::of(Ink::Danger, "jams you"));
    }
    effects
}
