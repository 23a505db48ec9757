//! Measures the terms that someone weighs.

use super::leads::Leads;
use crate::grid::{Tile, cover_against};
use crate::mind::PersonId;
use crate::mind::utility::Situation;
use crate::rules::Moment;
use crate::rules::{Action, Rules, Stance, Term};
use crate::turn::odds;
use crate::turn::perceive::crowd::Crowd;
use crate::turn::perceive::morale::nerve_holds_at;
use crate::world::{Person, Timer, World};

pub fn measure(
    rules: &Rules,
    world: &World,
    crowd: &Crowd,
    person: &Person,
    leads: &Leads,
) -> Situation {
    let needs = &person.mind.needs;
    let unfinished = match person.mind.action {
        Some(Action::Eat) => needs.hunger.is_under_way(),
        // A sentry whom the map put to sleep stays so until woken.
        Some(Action::Sleep) => needs.fatigue.is_under_way() || person.habits.sentry,
        Some(Action::Chat) => needs.company.is_under_way(),
        _ => false,
    };
    let mut situation = Situation::after(person.mind.action, unfinished);
    measure_threat(&mut situation, rules, world, person);
    measure_self(&mut situation, rules, person, world.turn);
    if let Some(next) = leads.ways.approach {
        let is_outdoors = |pos| world.terrain.tile(pos) == Tile::Ground;
        let has_a_roof =
            world.squads[person.squad].building.is_some() && !is_outdoors(person.habits.post);
        situation.set_if(Term::Outdoors, has_a_roof && is_outdoors(next));
        situation.set_if(Term::NerveWouldFail, !nerve_holds_at(rules, world, crowd, person, next));
    }
    if super::routine::rival_at_hand(world, person).is_some() {
        situation.set(
            Term::Rivalry,
            needs.company.percent(world.turn).min(rules.curves.need_cap.into()),
        );
    }
    let is_on_the_way = |id: PersonId| {
        matches!(
            world.people[id].mind.action,
            Some(Action::Advance | Action::CoverApproach | Action::Aim | Action::Fire)
        )
    };
    situation.set_if(
        Term::MateAhead,
        person.mind.alert && person.witnesses().friends.into_iter().flatten().any(is_on_the_way),
    );
    situation.set(Term::Grudge, leads.grudge.map_or(0, |(_, grudge)| grudge.min(100)));
    situation.set(Term::FriendInNeed, leads.friend_in_need.map_or(0, |(_, care)| care.min(100)));
    situation
}

fn measure_threat(situation: &mut Situation, rules: &Rules, world: &World, person: &Person) {
    let here = person.pos();
    if let Some(threat) = person.threat() {
        let (near, far) = (i32::from(rules.curves.near), i32::from(rules.curves.far));
        let nearness = ((far - here.steps_to(threat)) * 100 / (far - near)).clamp(0, 100);
        situation.set(Term::ThreatNear, nearness);
        situation.set(Term::ThreatFar, 100 - nearness);
    }
    if let Some(belief) = person.mind.awareness.worst() {
        let age = world.turn.saturating_sub(belief.turn).min(255) as i32;
        situation
            .set(Term::FreshLead, 100 - 100 * age / i32::from(rules.curves.lead_memory.max(1)));
    }
    // Against a player, waiting is a tactic. In an arena both sides could do it for ever.
    if world.is_arena() {
        let unseen_for = person.mind.moments.turns_since(Moment::SawThreat, world.turn);
        let patience = i32::from(rules.curves.patience.max(1));
        let overdue = unseen_for.unwrap_or(world.turn).min(10_000) as i32 - patience;
        situation.set(Term::Impatience, (overdue * 50 / patience).min(100));
    }
    if let Some(foe) = person.target().filter(|foe| !world.people[foe.who].is_spared()) {
        situation.set(Term::ThreatWavering, wavering(&world.people[foe.who]));
        let odds = odds::of_shot(rules, &world.terrain, person, foe.at);
        let covered = cover_against(world.terrain.tiles(), foe.at, here).is_some();
        situation.set_if(Term::ThreatInSight, true);
        situation.set(Term::GoodOdds, odds.into());
        situation.set_if(Term::TargetInCover, covered);
        situation.set_if(Term::Exposed, person.witnesses().cover.is_none());
    }
}

/// How near to giving up someone looks.
fn wavering(foe: &Person) -> i32 {
    let by_stance = match foe.alert_stance() {
        Some(Stance::Flee | Stance::Surrender) => 100,
        Some(Stance::Posture) => 50,
        Some(Stance::Fight) | None => 0,
    };
    (by_stance + if foe.body.wounded { 40 } else { 0 }).min(100)
}

fn measure_self(situation: &mut Situation, rules: &Rules, person: &Person, now: u32) {
    let (body, seen, habits) = (&person.body, person.witnesses(), &person.habits);
    situation.set_if(Term::InCover, seen.cover.is_some());
    situation.set_if(Term::Pinned, person.is(Timer::Pinned));
    situation.set_if(Term::Wounded, body.wounded);
    situation.set_if(Term::Alone, seen.friends[0].is_none());
    situation.set_if(Term::ManningGun, habits.on_gun && person.pos() == habits.post);
    situation.set_if(Term::OutOfAmmo, body.gun.rounds() == 0);
    let magazine = i32::from(person.weapon(rules).magazine);
    situation.set(Term::MagazineEmpty, 100 - 100 * i32::from(body.gun.loaded) / magazine);
    let since_shot = person.mind.moments.turns_since(Moment::Fired, now).unwrap_or(255).min(255);
    let faded = 100 * since_shot.saturating_sub(1) / u32::from(rules.curves.shot_memory.max(1));
    situation.set(Term::FiredLately, 100 - faded as i32);
    let zeal = i32::from(person.identity.fortitude) - i32::from(rules.squads.zealot) + 1;
    situation.set(Term::Zeal, (zeal * 25).min(100));
    let needs = &person.mind.needs;
    for (term, need) in [
        (Term::Hunger, needs.hunger),
        (Term::Fatigue, needs.fatigue),
        (Term::Loneliness, needs.company),
        (Term::Restlessness, needs.exercise),
    ] {
        situation.set(term, need.percent(now).min(rules.curves.need_cap.into()));
    }
}
