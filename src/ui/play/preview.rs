//! A forecast in words: what a command would gain over waiting, and what it would cost.

use super::{Session, talk};
use crate::game::{Backlash, Forecast, Prospect};
use crate::grid::Pos;
use crate::mind::PersonId;
use crate::observe::{CaseFile, EnemyFrame};
use crate::rules::{Factor, Regard, Rules};
use crate::text::{counted, listed};
use crate::turn::Command;
use crate::ui::style::{Ink, TextLine};
use crate::world::Status;

/// Someone now, after the command, and after a wait.
type Comparison<'a> = (&'a EnemyFrame, &'a Prospect, &'a Prospect);

/// What a command is called, and what it does that no total shows.
fn name(command: &Command) -> (&'static str, Option<&'static str>) {
    match command {
        Command::Fire(_) => ("Fire", None),
        Command::ShootOut(_) => ("Shoot out the lamp", Some("its light goes")),
        Command::Suppress(_) => ("Suppress", None),
        Command::Flashbang(_) => ("Flashbang", Some("pins and blinds")),
        Command::Smoke(_) => ("Smoke", Some("nobody sees through it")),
        Command::Camera(_) => ("Place the camera", Some("a ghost in the building will come to it")),
        Command::Call(..) => {
            ("Call the ghost", Some("if you have its type right, it strikes there"))
        }
        Command::Taunt(_) => ("Taunt", Some("they may come out to answer it")),
        Command::Appeal(_) => ("Appeal", None),
        Command::Offer(_) => ("Offer", None),
        Command::Accuse(_) => ("Accuse", None),
        Command::Strike(_) => ("Strike", None),
        Command::TakeDown(_) => ("Take down", None),
        Command::Lantern => ("Light the lantern", Some("you see in the dark around you")),
        _ => ("Demand surrender", None),
    }
}

/// What it uses up, and how far it is heard.
fn price(rules: &Rules, command: &Command) -> (Option<String>, u8) {
    let senses = &rules.senses;
    let words = |words: &str| Some(words.to_owned());
    match command {
        Command::Fire(_) | Command::ShootOut(_) => (words("1 round"), rules.player_gunshot()),
        Command::Suppress(_) => {
            (Some(counted(rules.combat.burst_rounds, "round")), rules.player_gunshot())
        }
        Command::Flashbang(_) => (words("1 flashbang"), senses.flashbang),
        Command::Smoke(_) => (words("1 smoke"), 0),
        Command::Demand | Command::DemandOf(_) | Command::Taunt(_) => (None, senses.shout),
        Command::Appeal(_) | Command::Offer(_) | Command::Accuse(_) => (None, senses.talk),
        Command::Strike(_) | Command::TakeDown(_) => (None, senses.scuffle),
        Command::Call(..) => {
            (words("it answers once, is then worth less, and hunts you if you are wrong"), 0)
        }
        Command::Lantern => (words("you are seen from afar"), 0),
        _ => (None, 0),
    }
}

/// A few phrases, or a count of many.
fn briefly(phrases: impl Iterator<Item = String>, many: &str) -> Option<String> {
    let phrases: Vec<String> = phrases.collect();
    match phrases.len() {
        0 => None,
        1..=3 => Some(listed(&phrases)),
        count => Some(format!("{count} {many}")),
    }
}

fn gains(people: &[Comparison]) -> impl Iterator<Item = String> {
    let falls = people.iter().filter_map(|(now, after, waited)| match after.status {
        Status::Active => (after.stance < waited.stance && now.is_against_player())
            .then(|| format!("{} {}", now.name, after.stance.verb())),
        Status::Dead => Some(format!("{} dies", now.name)),
        Status::Captured | Status::Escaped => Some(format!("{} is taken", now.name)),
    });
    let stopped =
        people.iter().filter(|(_, after, waited)| waited.shot.is_some() && after.shot.is_none());
    let stopped = stopped.map(|(now, ..)| format!("{} does not fire", now.name));
    briefly(falls, "lose their nerve").into_iter().chain(briefly(stopped, "do not fire"))
}

fn risks(people: &[Comparison], command: &Command) -> Vec<String> {
    let names = |is_wanted: &dyn Fn(&Comparison) -> bool| {
        let chosen =
            people.iter().filter(|person| person.1.status == Status::Active && is_wanted(person));
        briefly(chosen.map(|(now, ..)| now.name.clone()), "of them")
    };
    let is_deaf = |(now, after, _): &Comparison| {
        matches!(command, Command::Demand | Command::DemandOf(_))
            && now.is_against_player()
            && !now.hands_up
            && after.breakdown.value(Factor::Challenged) == 0
    };
    let shots = people.iter().filter_map(|(now, after, _)| {
        Some(format!("{} fires at you ({}%)", now.name, after.shot?))
    });
    let risks = [
        briefly(shots, "fire at you"),
        names(&|(now, after, waited)| !now.is_against_player() && after.stance < waited.stance)
            .map(|who| format!("frightens {who}")),
        names(&|(_, after, waited)| after.alert && !waited.alert)
            .map(|who| format!("alerts {who}")),
        names(&|(_, after, waited)| after.stance > waited.stance)
            .map(|who| format!("stiffens {who}")),
        names(&is_deaf).map(|who| format!("{who} will not listen")),
    ];
    risks.into_iter().flatten().collect()
}

/// What it gains and loses by orders and defiance, beyond what waiting would.
fn of_plans(session: &Session, forecast: &Forecast) -> (Vec<String>, Vec<String>) {
    let upshot = &forecast.upshot;
    let anyway = &session.shown.outlook.upshot;
    let names = |ids: &[PersonId], does: &str| {
        let people = session.shown.view.people().filter(|person| ids.contains(&person.id));
        Vec::from_iter(people.map(|person| format!("{} {does}", person.name)))
    };
    let mut won = Vec::new();
    if upshot.wrecks.len() > anyway.wrecks.len() {
        won.push("wrecks the plan".to_owned());
    } else if upshot.bullied.is_empty() {
        won = names(&upshot.balks, "balks");
    }
    let mut lost = names(&upshot.bullied, "balks, but is bullied on");
    lost.extend(names(&upshot.replaced, "is replaced"));
    if upshot.defied {
        lost.insert(0, "defied, so all who hear take heart".to_owned());
    }
    (won, lost)
}

/// What it does for the objectives and against them, beyond what waiting would.
fn of_objectives(session: &Session, forecast: &Forecast) -> (Vec<String>, Vec<String>) {
    let anyway = &session.shown.outlook.upshot;
    let titles = |places: &[usize], besides: &[usize], words: &str| {
        let new = places.iter().filter(|place| !besides.contains(place));
        let objectives = new.filter_map(|&place| session.shown.view.objectives.get(place));
        Vec::from_iter(objectives.map(|objective| format!("{words} {}", objective.title)))
    };
    let mut won = titles(&forecast.upshot.wins, &anyway.wins, "you");
    if forecast.upshot.stops.len() > anyway.stops.len() {
        won.push("stops the clock".to_owned());
    }
    let mut lost = titles(&forecast.upshot.loses, &anyway.loses, "you fail to");
    if let Some(missed) = &forecast.if_it_fails {
        lost.extend(titles(&missed.loses, &forecast.upshot.loses, "on a miss you fail to"));
    }
    (won, lost)
}

/// A bystander whom a miss would hit.
fn in_the_line(session: &Session, forecast: &Forecast) -> Option<String> {
    let who = forecast.if_it_fails.as_ref()?.hits?;
    let person = session.shown.view.people().find(|person| person.id == who)?;
    Some(format!("a miss hits {}", person.name))
}

fn of_order(session: &Session, spot: Pos) -> TextLine {
    let view = &session.shown.view;
    let words = match view.active_people().find(|person| person.pos == spot) {
        _ if spot == view.player.pos => "Follow me. Aim at a cell to post your partner there.",
        Some(person) if person.regard == Regard::Friend => {
            "Hold here: guard prisoners, and cover the way in. Aim elsewhere to send them."
        }
        _ => "Go there, and hold it. Aim at yourself for \"follow\".",
    };
    TextLine::of(Ink::Key, words)
}

pub fn in_words(session: &Session, command: &Command, forecast: &Forecast) -> Vec<TextLine> {
    if let Command::Direct(spot) = *command {
        return vec![of_order(session, spot)];
    }
    let familiar = session
        .shown
        .view
        .familiars
        .iter()
        .find(|familiar| matches!(command, Command::Call(who, ..) if *who == familiar.id));
    let (rules, (verb, purpose)) = (&session.game().rules, name(command));
    let purpose = if familiar.is_none() { purpose } else { None };
    let compared = |prospects| {
        let people = session
            .shown
            .view
            .active_people()
            .zip::<&[Prospect]>(prospects)
            .zip(&session.shown.outlook.waiting);
        people.map(|((now, after), waited)| (now, after, waited)).collect::<Vec<Comparison>>()
    };
    let people = compared(&forecast.success);
    let missed = if forecast.short_by.is_none() { forecast.failure.as_deref() } else { None };
    let if_missed = missed.and_then(|missed| gains(&compared(missed)).next());
    let mut gains: Vec<String> =
        purpose.map(str::to_owned).into_iter().chain(gains(&people)).collect();
    let mut risks = risks(&people, command);
    for (won, lost) in [of_plans(session, forecast), of_objectives(session, forecast)] {
        gains.splice(0..0, won);
        risks.splice(0..0, lost);
    }
    let (gain, cost) = talk::terms(session, command);
    gains.extend(gain);
    risks.splice(0..0, cost.into_iter().chain(in_the_line(session, forecast)));
    let is_on_edge = |case: &CaseFile| {
        !case.at_rest
            && !case.angry
            && case.agitation + rules.haunting.violence >= session.shown.view.hunts_at
    };
    if matches!(command, Command::Fire(_)) && session.shown.view.cases.iter().any(is_on_edge) {
        risks.push("blood may set the ghost on you".to_owned());
    }
    risks.extend(forecast.backlash.iter().map(|backlash| match backlash {
        Backlash::Jammed => "your own gun jams".to_owned(),
        Backlash::Shaken => "it shakes your aim".to_owned(),
    }));
    if let Some(points) = forecast.short_by {
        gains = vec![format!("sure to fail. Their total must fall by {points}")];
        risks.insert(0, format!("{} health", rules.combat.blow_damage));
    }
    let fall_anyway = people.iter().any(|(now, after, _)| after.stance < now.morale.stance);
    let gains = match (gains.is_empty(), fall_anyway) {
        (false, _) => gains.join("; "),
        (true, true) => "no stance falls further than if you wait".to_owned(),
        (true, false) => "no stance falls".to_owned(),
    };
    let gains = gains + &if_missed.map(|gain| format!(". On a miss, {gain}")).unwrap_or_default();
    let odds =
        forecast.odds.filter(|odds| (1..100).contains(odds)).map(|odds| format!(" ({odds}%)"));
    let (mut spent, noise) = price(rules, command);
    if let Some(familiar) = familiar {
        spent = Some(format!("1 call of {}", familiar.calls));
    }
    let noise = (noise > 0).then(|| format!("heard {noise} cells off"));
    let plain = Vec::from_iter(spent.into_iter().chain(noise)).join("; ");
    let joint = if risks.is_empty() || plain.is_empty() { "" } else { "; " };
    let cost = TextLine::of(Ink::Dim, "Cost: ")
        .and(Ink::Danger, risks.join("; "))
        .and(Ink::Text, format!("{joint}{plain}."));
    let result = TextLine::of(Ink::Key, format!("{verb}{}: {gains}.", odds.unwrap_or_default()));
    [result].into_iter().chain((!risks.is_empty() || !plain.is_empty()).then_some(cost)).collect()
}
