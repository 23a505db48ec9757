//! Which actions are open to an enemy now, and what each would be aimed at.

use super::Plan;
use super::situation::Leads;
use crate::game::enemy::Flight;
use crate::game::squad::Help;
use crate::game::{Enemy, Game, Role};
use crate::grid::{Nearby, Opacity, Pos, SIGHT_RADIUS, Tile, cover_against};
use crate::mind::utility::Closed;
use crate::mind::{Actor, EnemyId};
use crate::rules::Action;

const TURNS_BETWEEN_PUNISHMENTS: u32 = 20;
/// One who cannot see the player still surrenders to news this near and this fresh.
const SURRENDER_RANGE: i32 = 8;
const SURRENDER_NEWS_TURNS: u32 = 6;

pub(super) fn require(holds: bool, otherwise: Closed) -> Result<(), Closed> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn can_shoot(enemy: &Enemy) -> Result<(), Closed> {
    require(enemy.armed, Closed::Unarmed)?;
    require(enemy.gun.loaded > 0, Closed::NothingLoaded)?;
    require(enemy.feelings.blind == 0, Closed::Blinded)
}

fn can_advance(enemy: &Enemy) -> Result<(), Closed> {
    require(enemy.feelings.pinned == 0, Closed::Pinned)
}

impl Game {
    pub(super) fn plan(
        &self,
        enemy: &Enemy,
        action: Action,
        leads: &Leads,
        standing: &Nearby<EnemyId>,
    ) -> Result<Plan, Closed> {
        let sees_player = || require(enemy.awareness.sees_player, Closed::CannotSeeYou);
        let stay = |open: Result<(), Closed>| open.map(|()| Plan::Stay);
        match action {
            Action::Hold | Action::Cower | Action::Guard => Ok(Plan::Stay),
            Action::Rearm => stay(require(!enemy.armed, Closed::AlreadyArmed)),
            Action::Aim => stay(
                sees_player()
                    .and(can_shoot(enemy))
                    .and(require(!enemy.aiming, Closed::AlreadyAiming)),
            ),
            Action::Fire => stay(
                sees_player().and(can_shoot(enemy)).and(require(enemy.aiming, Closed::HasNotAimed)),
            ),
            Action::FireHigh => stay(sees_player().and(can_shoot(enemy))),
            Action::Brandish => stay(sees_player().and(require(enemy.armed, Closed::Unarmed))),
            Action::Threaten => stay(require(
                enemy.awareness.sees_player || enemy.awareness.fears_ghost(),
                Closed::NothingInSight,
            )),
            Action::Reload => {
                let has_room = enemy.gun.loaded < enemy.weapon(self.rules()).magazine.into();
                stay(require(enemy.armed && enemy.gun.spare > 0 && has_room, Closed::NothingToLoad))
            }
            Action::Strike => {
                require(enemy.gun.rounds() == 0, Closed::StillHasAShot)?;
                sees_player()?;
                stay(require(
                    self.terrain.tiles().within_reach(enemy.pos, self.player.pos),
                    Closed::OutOfReach,
                ))
            }
            Action::Advance | Action::Search => {
                let has_lead = enemy.is_aware() && !enemy.awareness.lead_is_cold;
                require(has_lead || action == Action::Search, Closed::NoLeadOnYou)?;
                require(!has_lead || action == Action::Advance, Closed::StillHasALead)?;
                can_advance(enemy)?;
                leads
                    .approach
                    .filter(|&next| next != self.player.pos)
                    .map(Plan::Step)
                    .ok_or(Closed::NowhereBetter)
            }
            Action::Flank => {
                sees_player().and(can_advance(enemy))?;
                cover_against(self.terrain.tiles(), self.player.pos, enemy.pos)
                    .ok_or(Closed::YouHaveNoCover)?;
                self.flanking_spot(enemy).map(Plan::Go).ok_or(Closed::NowhereBetter)
            }
            Action::TakeCover => {
                require(enemy.record.witnesses.cover.is_none(), Closed::AlreadyThere)?;
                self.cover_spot(enemy).map(Plan::Go).ok_or(Closed::NowhereBetter)
            }
            Action::EdgeToFriends => {
                require(enemy.record.witnesses.friends[0].is_none(), Closed::AlreadyWithFriends)?;
                can_advance(enemy)?;
                let friend = self.nearest_mate(enemy, standing, |mate| !mate.is_broken());
                friend.map(|friend| Plan::Go(friend.pos)).ok_or(Closed::NobodyNear)
            }
            Action::Answer => {
                let (who, _) = leads.grudge.ok_or(Closed::NoGrudge)?;
                can_advance(enemy).map(|()| Plan::With(who))
            }
            Action::Help => {
                let (friend, _) = leads.friend_in_need.ok_or(Closed::NobodyInNeed)?;
                can_advance(enemy).map(|()| Plan::With(Actor::Enemy(friend)))
            }
            Action::WarnDeserter | Action::ShootDeserter => self.plan_punishment(enemy, action),
            Action::SendForHelp => stay(self.may_send_for_help(enemy)),
            Action::Run | Action::Hide | Action::ShutDoor | Action::Regroup => {
                self.plan_flight(enemy, action, leads)
            }
            Action::RaiseHands => stay(self.knows_player_is_near(enemy)),
            Action::Plead => {
                stay(sees_player().and(require(enemy.hands_up, Closed::HandsNotUpYet)))
            }
            Action::Eat | Action::Sleep | Action::Chat | Action::Quarrel | Action::Patrol => {
                self.plan_routine(enemy, action, standing)
            }
        }
    }

    fn knows_player_is_near(&self, enemy: &Enemy) -> Result<(), Closed> {
        let near = enemy.awareness.belief.is_some_and(|belief| {
            belief.at.steps_to(enemy.pos) <= SURRENDER_RANGE
                && self.turn.saturating_sub(belief.turn) <= SURRENDER_NEWS_TURNS
        });
        require(enemy.awareness.sees_player || enemy.hands_up || near, Closed::YouAreNotNear)
    }

    fn plan_punishment(&self, enemy: &Enemy, action: Action) -> Result<Plan, Closed> {
        require(enemy.start >= self.rules().squads.zealot.into(), Closed::NotAZealot)?;
        let deserter = match action {
            Action::ShootDeserter => enemy.warned.ok_or(Closed::NobodyWarned)?,
            _ => {
                let rested = enemy
                    .lately
                    .punished
                    .is_none_or(|turn| self.turn.saturating_sub(turn) > TURNS_BETWEEN_PUNISHMENTS);
                require(rested, Closed::JustDidThat)?;
                // Running from a ghost is no desertion.
                enemy
                    .record
                    .witnesses
                    .broken
                    .filter(|&id| self.enemy(id).is_aware())
                    .ok_or(Closed::NoDeserterInSight)?
            }
        };
        let target = self.enemy(deserter);
        let in_sight =
            target.is_active() && target.is_broken() && self.terrain.sees(enemy.pos, target.pos);
        require(in_sight, Closed::NoDeserterInSight)?;
        can_shoot(enemy).and(can_advance(enemy)).map(|()| Plan::With(Actor::Enemy(deserter)))
    }

    fn may_send_for_help(&self, enemy: &Enemy) -> Result<(), Closed> {
        let squad = self.squad(enemy.squad);
        require(
            enemy.role == Role::Leader && squad.leader == Some(enemy.id),
            Closed::NotTheLeader,
        )?;
        let peace = squad.last_contact.map_or(0, |turn| self.turn.saturating_sub(turn));
        let left_alone = enemy.is_aware() && !enemy.awareness.sees_player;
        require(
            left_alone && peace >= self.rules().squads.peace_turns.into(),
            Closed::NotLeftInPeace,
        )?;
        let road_is_open = self.map.field_off_map().cost(squad.rally_point).is_some();
        require(squad.help == Help::NotSentFor && road_is_open, Closed::NobodyToSendFor)
    }

    fn plan_flight(&self, enemy: &Enemy, action: Action, leads: &Leads) -> Result<Plan, Closed> {
        let has_seen_threat =
            enemy.awareness.last_saw_player.is_some() || enemy.awareness.fears_ghost();
        if action == Action::Hide {
            require(!has_seen_threat, Closed::HasSeenTheThreat)?;
            let spot = self.cover_spot(enemy).filter(|_| enemy.record.witnesses.cover.is_none());
            return Ok(spot.map_or(Plan::Stay, Plan::Go));
        }
        require(has_seen_threat, Closed::HasNotSeenTheThreat)?;
        match action {
            Action::ShutDoor => {
                let door = enemy.came_from.filter(|&door| {
                    self.is_worth_shutting(enemy, door) && leads.escape != Some(door)
                });
                door.map(Plan::Step).ok_or(Closed::NoDoorBehind)
            }
            Action::Regroup => {
                let goal = match enemy.flight {
                    Flight::Joining(goal) => goal,
                    Flight::Spent => return Err(Closed::NoBuildingToJoin),
                    Flight::AtHome => {
                        require(
                            enemy.is_aware() && self.terrain.tile(enemy.pos) == Tile::Ground,
                            Closed::StillInDanger,
                        )?;
                        self.squad(self.squad_to_join(enemy).ok_or(Closed::NoBuildingToJoin)?)
                            .rally_point
                    }
                };
                let leads_away = enemy.pos.steps_to(goal) + 3 <= self.player.pos.steps_to(goal);
                require(
                    enemy.released || !enemy.awareness.sees_player || leads_away,
                    Closed::StillInDanger,
                )
                .map(|()| Plan::Go(goal))
            }
            _ => leads.escape.map(Plan::Step).ok_or(Closed::NoWayOut),
        }
    }

    /// An open door between it and the threat, with no other runner about to use it.
    fn is_worth_shutting(&self, enemy: &Enemy, door: Pos) -> bool {
        let pursued =
            |threat: Pos| threat.steps_to(door) <= SIGHT_RADIUS && threat.steps_to(door) > 1;
        let followed = || {
            door.neighbours().filter_map(|pos| self.enemy_at(pos)).any(|other| other.id != enemy.id)
        };
        self.terrain.tile(door) == Tile::OpenDoor
            && self.is_free(door)
            && enemy.threat().is_some_and(pursued)
            && !followed()
    }
}
