//! Decides whether a command can be carried out, and what a step into something really means.

use super::{Command, Enemy, Game, Phase, Refusal, Status};
use crate::grid::{Dir, Pos, Tile};
use crate::mind::EnemyId;

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Game {
    /// The command that will be carried out, or why none will.
    pub fn check(&self, command: &Command) -> Result<Command, Refusal> {
        require(self.outcome().is_none(), Refusal::GameOver)?;
        let (player, gun) = (&self.player, self.player.gun);
        match *command {
            Command::Wait | Command::Demand => {}
            Command::Move(dir) => return self.check_move(dir),
            Command::Close(dir) => {
                let door = player.pos.step(dir);
                require(self.terrain.tile(door) == Tile::OpenDoor, Refusal::NoDoor)?;
                require(self.is_free(door), Refusal::DoorwayInUse)?;
            }
            Command::Fire(id) => {
                self.resister(id)?;
                require(gun.loaded > 0, Refusal::EmptyMagazine)?;
            }
            Command::Suppress(spot) => {
                require(gun.loaded > 0, Refusal::EmptyMagazine)?;
                require(
                    gun.loaded >= self.rules().combat.burst_rounds.into(),
                    Refusal::TooFewForBurst,
                )?;
                self.check_spot(spot)?;
            }
            Command::Reload => {
                require(
                    gun.loaded < self.rules().weapons.player.magazine.into(),
                    Refusal::MagazineFull,
                )?;
                require(gun.spare > 0, Refusal::NoSpareRounds)?;
            }
            Command::Flashbang(spot) => {
                self.check_throw(spot, player.flashbangs > 0, Refusal::NoneLeft)?
            }
            Command::Smoke(spot) => self.check_throw(spot, player.smoke > 0, Refusal::NoneLeft)?,
            Command::Camera(spot) => {
                self.check_throw(spot, player.has_camera, Refusal::NoCamera)?;
                require(self.map.is_reachable(spot), Refusal::Blocked)?;
            }
            Command::Taunt(id) => _ = self.resister(id)?,
            Command::Strike(id) | Command::TakeDown(id) => {
                self.check_adjacent(self.resister(id)?)?
            }
            Command::Bandage => {
                require(player.bandages > 0, Refusal::NoneLeft)?;
                require(player.health < player.max_health, Refusal::NotHurt)?;
            }
            Command::Cuff(id) | Command::Release(id) => {
                let prisoner = self.prisoner(id)?;
                require(prisoner.is_active(), Refusal::NotAPrisoner)?;
                self.check_adjacent(prisoner)?;
                require(player.cuffs > 0 || *command == Command::Release(id), Refusal::NoCuffs)?;
            }
            Command::Question(id) => {
                self.check_adjacent(self.prisoner(id)?)?;
                require(!self.enemy(id).questioned, Refusal::NothingToTell)?;
            }
            Command::KillPrisoner(id) => _ = self.prisoner(id)?,
            Command::NameGhost(id, ref kind, _) => {
                let ghost =
                    self.ghosts.get(id.index()).filter(|ghost| ghost.case.open && !ghost.at_rest);
                let ghost = ghost
                    .filter(|_| self.lore.position(kind).is_some())
                    .ok_or(Refusal::NoSuchGhost)?;
                require(self.is_in_lair(ghost, player.pos), Refusal::NotInItsRoom)?;
                require(ghost.angry == 0, Refusal::GhostIsAngry)?;
            }
            Command::Leave => require(self.phase == Phase::Secured, Refusal::NotSecured)?,
        }
        Ok(command.clone())
    }

    fn check_move(&self, dir: Dir) -> Result<Command, Refusal> {
        let (from, to) = (self.player.pos, self.player.pos.step(dir));
        require(self.terrain.tile(to).is_walkable(), Refusal::Blocked)?;
        require(self.terrain.tiles().can_step(from, dir), Refusal::Corner)?;
        match self.enemy_at(to) {
            Some(enemy) if !enemy.hands_up => return Ok(Command::TakeDown(enemy.id)),
            Some(enemy) if self.player.cuffs > 0 => return Ok(Command::Cuff(enemy.id)),
            // With no cuffs the player squeezes past, so a prisoner never plugs a doorway.
            _ => {}
        }
        let advances = |shooter: Pos| to.steps_to(shooter) < from.steps_to(shooter);
        require(!self.player.pinned.is_some_and(|pin| advances(pin.from)), Refusal::Pinned)?;
        Ok(Command::Move(dir))
    }

    fn in_sight(&self, id: EnemyId) -> Result<&Enemy, Refusal> {
        let enemy = self.enemies.get(id.index()).filter(|enemy| self.player_sees(enemy.pos));
        enemy
            .filter(|enemy| matches!(enemy.status, Status::Active | Status::Captured))
            .ok_or(Refusal::NotInSight)
    }

    fn resister(&self, id: EnemyId) -> Result<&Enemy, Refusal> {
        Some(self.in_sight(id)?).filter(|enemy| !enemy.is_prisoner()).ok_or(Refusal::HasSurrendered)
    }

    fn prisoner(&self, id: EnemyId) -> Result<&Enemy, Refusal> {
        Some(self.in_sight(id)?).filter(|enemy| enemy.is_prisoner()).ok_or(Refusal::NotAPrisoner)
    }

    fn check_adjacent(&self, enemy: &Enemy) -> Result<(), Refusal> {
        let here = self.player.pos;
        require(here.steps_to(enemy.pos) <= 1, Refusal::NotAdjacent)?;
        require(
            here == enemy.pos || self.terrain.tiles().within_reach(here, enemy.pos),
            Refusal::Corner,
        )
    }

    fn check_spot(&self, spot: Pos) -> Result<(), Refusal> {
        require(
            self.map.tiles().bounds().contains(spot) && self.player_sees(spot),
            Refusal::NotInSight,
        )?;
        require(!self.terrain.tile(spot).is_opaque(), Refusal::Blocked)
    }

    fn check_throw(&self, spot: Pos, has_one: bool, otherwise: Refusal) -> Result<(), Refusal> {
        require(has_one, otherwise)?;
        self.check_spot(spot)?;
        require(
            self.player.pos.steps_to(spot) <= self.rules().combat.throw_range.into(),
            Refusal::TooFar,
        )
    }
}
