//! The test of nerve: whoever has fallen below their part balks, and the leader answers that.

use super::cast::{self, Casting};
use super::{call_out, end, plan_mut};
use crate::mind::{Actor, PersonId};
use crate::rules::{Moment, Occasion, PlanRule, Rules, Stance};
use crate::text::name;
use crate::turn::perceive::Perceptions;
use crate::turn::{Event, Events, Undoing, deeds};
use crate::world::{Part, Plan, SquadId, Timer, World};

/// It comes between perceiving and taking that in, and sums afresh for all whom it touches, so that
/// nobody acts for a turn on orders that they have just thrown over.
/// Returns those whose nerve has taken them out of a plan.
pub fn judge(
    rules: &Rules,
    world: &mut World,
    events: &mut Events,
    minds: &mut Perceptions,
) -> Vec<PersonId> {
    let mut backed_out = Vec::new();
    for squad in world.squads.ids() {
        let rules = rules.of_side(world.squads[squad].side);
        if let Some(plan) = world.squads[squad].planning.plan.clone()
            && let Some(rule) = rules.plan(plan.name)
        {
            let mut trial = Trial { rules, rule, squad, plan: &plan, world, events, minds };
            trial.hold(&mut backed_out);
        }
    }
    backed_out
}

struct Trial<'a> {
    rules: &'a Rules,
    rule: &'a PlanRule,
    squad: SquadId,
    /// As it stood when the turn began.
    plan: &'a Plan,
    world: &'a mut World,
    events: &'a mut Events,
    minds: &'a mut Perceptions,
}

impl Trial<'_> {
    fn hold(&mut self, backed_out: &mut Vec<PersonId>) {
        let is_under_way = self.world.turn > self.plan.goes;
        if !is_under_way && let Some(why) = self.lapse(self.plan.by, Stance::Posture) {
            backed_out.push(self.plan.by);
            return self.give_up(self.plan.by, why);
        }
        let mut is_patched = self.plan.is_patched;
        for &part in &self.plan.parts {
            let Some(role) = self.rule.parts.get(part.role) else { continue };
            let Some(why) = self.lapse(part.who, role.needs) else { continue };
            if why == Undoing::Nerve {
                self.world.people[part.who].mind.prompt(Occasion::Balk, None);
                self.tell(part.who, Event::Balked { who: part.who, plan: self.plan.name });
            }
            let plan = self.world.squads[self.squad].planning.plan.as_deref().unwrap_or(self.plan);
            let is_needed = plan.hangs_on(self.rule, &part, is_under_way);
            if is_needed && !is_patched && self.bully(part, role.needs, why) {
                is_patched = true;
                continue;
            }
            backed_out.push(part.who);
            if !is_needed {
                self.replace(part.who, None);
            } else if !is_patched && self.swap(part) {
                is_patched = true;
            } else {
                return self.give_up(part.who, why);
            }
        }
        if is_patched != self.plan.is_patched
            && let Some(plan) = plan_mut(self.world, self.squad)
        {
            plan.is_patched = true;
        }
    }

    /// Why someone can no longer be counted on to keep a stance, if they cannot.
    fn lapse(&self, who: PersonId, needs: Stance) -> Option<Undoing> {
        let person = &self.world.people[who];
        if !person.is_active() || person.squad != self.squad {
            return Some(Undoing::Loss);
        }
        let band = self.minds.band_of(self.rules, self.world, who)?;
        (band < needs).then_some(Undoing::Nerve)
    }

    fn tell(&mut self, speaker: PersonId, event: Event) {
        call_out(self.rules, self.world, self.events, speaker, event);
    }

    fn replace(&mut self, who: PersonId, with: Option<Part>) {
        let Some(plan) = plan_mut(self.world, self.squad) else { return };
        let Some(place) = plan.parts.iter().position(|part| part.who == who) else { return };
        plan.parts.splice(place..=place, with);
        self.minds.sum_afresh(self.rules, self.world, who);
    }

    /// It takes a leader who is near and can lift its head, and is done only if it would be enough.
    fn bully(&mut self, part: Part, needs: Stance, why: Undoing) -> bool {
        let by = self.plan.by;
        let who = part.who;
        let leader = &self.world.people[by];
        let distance = leader.pos().steps_to(self.world.people[who].pos());
        if why != Undoing::Nerve
            || self.lapse(by, Stance::Posture).is_some()
            || by == who
            || leader.is(Timer::Pinned)
            || distance > self.rules.senses.shout.into()
        {
            return false;
        }
        self.replace(who, Some(Part { is_bullied: true, ..part }));
        if self.lapse(who, needs).is_some() {
            self.replace(who, Some(part));
            return false;
        }
        self.world.people[by].mind.prompt(Occasion::Bully, Some(who));
        deeds::remember(self.rules, self.world, who, Actor::Person(by), name!("bully"));
        self.tell(by, Event::Bullied { who, by });
        true
    }

    /// Only before it goes, which is then put off until the newcomer can be in place.
    fn swap(&mut self, part: Part) -> bool {
        let rules = self.rules;
        let plan = self.plan;
        let world = &*self.world;
        let leader = &world.people[plan.by];
        if plan.has_gone(world.turn) {
            return false;
        }
        let Some(news) = leader.mind.awareness.worst() else { return false };
        let role = &self.rule.parts[part.role];
        let casting =
            Casting::new(rules, world, self.rule, leader, [plan.at, plan.threat, leader.pos()]);
        let mut spare = casting.fit_for(role, &cast::in_earshot(rules, world, leader));
        spare.retain(|&id| plan.parts.iter().all(|part| part.who != id));
        let others =
            Vec::from_iter(plan.parts.iter().copied().filter(|other| other.who != part.who));
        let Some(cast) = casting.one_part(part.role, &spare, &others) else { return false };
        let ready =
            world.turn + cast::turns_to_gather(world, self.rule, std::slice::from_ref(&cast));
        cast::give_orders(self.world, &cast, news.belief());
        self.replace(part.who, Some(cast.part));
        self.minds.sum_afresh(rules, self.world, cast.part.who);
        if let Some(plan) = plan_mut(self.world, self.squad) {
            plan.goes = plan.goes.max(ready);
        }
        self.tell(plan.by, Event::Swapped { who: cast.part.who, instead_of: part.who });
        true
    }

    /// It costs all who were in it, and any squadmate who saw it come apart.
    fn give_up(&mut self, who: PersonId, why: Undoing) {
        let world = &mut *self.world;
        let mut shaken = world.onlookers(world.people[who].pos());
        shaken.retain(|&id| world.people[id].squad == self.squad);
        shaken.extend(world.squads[self.squad].planning.plan.iter().flat_map(|plan| plan.people()));
        end(self.rules, world, self.squad);
        for id in shaken {
            world.people[id].mind.moments.mark(Moment::SawPlanFail, world.turn);
            self.minds.sum_afresh(self.rules, world, id);
        }
        self.tell(who, Event::PlanFailed { who, plan: self.plan.name, why });
    }
}
