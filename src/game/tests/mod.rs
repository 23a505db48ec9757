//! Tests of whole turns, most of them drawn as small scenes.

mod added;
mod arenas;
mod behaviour;
mod campaign;
mod clearing;
mod content;
mod faults;
mod ghosts;
mod hunts;
mod investigation;
mod knowledge;
mod learning;
mod light;
mod lines;
mod missions;
mod partners;
mod people;
mod perks;
mod plans;
mod properties;
mod sides;
mod standoff;
mod story;
mod totals;
mod verbs;
mod ways_in;
mod words;

use super::{Game, Seat};
use crate::bot::{Bot, BotKind};
use crate::grid::{Dir, Pos};
use crate::map::Map;
use crate::mind::{GhostId, PersonId};
use crate::observe::{EnemyFrame, Fates};
use crate::rules::{Factor, Rules, Stance};
use crate::text::{Name, name};
use crate::turn::setup::Setup;
use crate::turn::{Command, Event, EventKind};
use crate::world::{Person, Timer};
use std::collections::BTreeMap;

/// A scene being described. `a` to `d` are soldiers, `l` their leader and `m` a gunner, each named
/// by its letter, with a fortitude of 14, and already alert.
#[derive(Clone)]
pub struct Stage {
    drawing: String,
    figures: BTreeMap<char, BTreeMap<&'static str, String>>,
    alert: bool,
    light: &'static str,
    /// The map's further tables.
    tables: String,
    rules: String,
    perk: Option<Name>,
}

impl Stage {
    pub fn set(mut self, letter: char, key: &'static str, value: impl ToString) -> Self {
        self.figures.entry(letter).or_default().insert(key, value.to_string());
        self
    }

    pub fn fortitude(self, letter: char, start: u8) -> Self {
        self.set(letter, "fortitude", start)
    }

    /// Puts each of some letters on a side.
    pub fn side(self, letters: &str, side: &str) -> Self {
        letters.chars().fold(self, |stage, letter| stage.set(letter, "side", format!("'{side}'")))
    }

    pub fn calm(self) -> Self {
        Self { alert: false, ..self }
    }

    /// `O` is a lamp, and `0` a fuse box.
    pub fn night(self) -> Self {
        Self { light: "night", ..self }.set('O', "is", "'lamp'").set('0', "is", "'fuse'")
    }

    pub fn rules(self, toml: &str) -> Self {
        Self { rules: toml.to_owned(), ..self }
    }

    /// Such as its objectives. `h` and `i` are hostages, `p` is a partner, and `~` the papers.
    pub fn mission(self, toml: &str) -> Self {
        let cast = [('h', "hostage"), ('i', "hostage"), ('p', "partner")];
        let stage = cast.into_iter().fold(self, |stage, (letter, is)| {
            stage
                .set(letter, "is", format!("'{is}'"))
                .set(letter, "name", format!("'{letter}'"))
                .fortitude(letter, 14)
        });
        Self { tables: toml.to_owned(), ..stage }.set('~', "is", "'papers'")
    }

    pub fn perk(self, perk: &str) -> Self {
        Self { perk: Some(Name::new(perk)), ..self }
    }

    pub fn start(self) -> Scene {
        let entry = |(letter, fields): (&char, &BTreeMap<&str, String>)| {
            let fields: Vec<String> =
                fields.iter().map(|(key, value)| format!("{key} = {value}")).collect();
            format!("'{letter}' = {{ {} }}\n", fields.join(", "))
        };
        let legend: String = self.figures.iter().map(entry).collect();
        let text = format!(
            "{}\n[map]\nalert = {}\nlight = '{}'\n[player]\nhealth = 1000000\n[legend]\n{legend}{}",
            self.drawing, self.alert, self.light, self.tables
        );
        // A perk that is retired is there for rules that name it.
        let named = self.perk.map(|perk| format!("\n[perks.{perk}]")).unwrap_or_default();
        let rules = format!("{}{named}", self.rules);
        let map = Map::from_bytes(text.as_bytes()).unwrap();
        let rules = Rules::from_toml(&rules).unwrap();
        let rules = self.perk.map_or(Ok(rules.clone()), |perk| rules.with_perk(perk)).unwrap();
        // So that no scene's luck depends on how many dice it took to set it up.
        let dice = rand::SeedableRng::seed_from_u64(1);
        Scene { game: Game { dice, ..Setup::new(&map, &rules, 1).start() } }
    }
}

pub struct Scene {
    pub game: Game,
}

impl Scene {
    pub fn new(drawing: &str) -> Self {
        Self::stage(drawing).start()
    }

    pub fn stage(drawing: &str) -> Stage {
        let drawing = drawing.split_whitespace().collect::<Vec<_>>().join("\n");
        let stage = Stage {
            drawing,
            figures: BTreeMap::new(),
            alert: true,
            light: "day",
            tables: String::new(),
            rules: String::new(),
            perk: None,
        };
        let cast = [
            ('a', "enemy"),
            ('b', "enemy"),
            ('c', "enemy"),
            ('d', "enemy"),
            ('l', "leader"),
            ('m', "gunner"),
        ];
        cast.into_iter().fold(stage, |stage, (letter, is)| {
            stage
                .set(letter, "is", format!("'{is}'"))
                .set(letter, "name", format!("'{letter}'"))
                .fortitude(letter, 14)
        })
    }

    pub fn play(&mut self, command: Command) {
        self.game.command(&command).unwrap();
    }

    pub fn wait(&mut self, turns: u32) {
        (0..turns).for_each(|_| self.play(Command::Wait));
    }

    /// Waits until something holds, and returns the turn on which it did.
    #[track_caller]
    pub fn wait_until(&mut self, most_turns: u32, holds: impl Fn(&Self) -> bool) -> u32 {
        for _ in 0..most_turns {
            self.wait(1);
            if holds(self) {
                return self.game.world.turn;
            }
        }
        panic!("it did not happen within {most_turns} turns");
    }

    pub fn who(&self, letter: char) -> &Person {
        self.game.world.people.npcs().find(|enemy| enemy.name() == letter.to_string()).unwrap()
    }

    pub fn who_mut(&mut self, letter: char) -> &mut Person {
        let id = self.id(letter);
        &mut self.game.world.people[id]
    }

    pub fn id(&self, letter: char) -> PersonId {
        self.who(letter).id
    }

    pub fn at(&self, letter: char) -> Pos {
        self.who(letter).pos()
    }

    pub fn line(&self, letter: char, factor: Factor) -> i32 {
        self.who(letter).breakdown().value(factor)
    }

    /// The value of a line that is written as data.
    pub fn named(&self, letter: char, line: &str) -> i32 {
        self.line(letter, Factor::named(Name::new(line)))
    }

    pub fn stance(&self, letter: char) -> Stance {
        self.who(letter).stance()
    }

    pub fn is_doing(&self, letter: char, action: &str) -> bool {
        self.who(letter).mind.action == Some(crate::text::Name::new(action))
    }

    pub fn framed(&self, letter: char) -> EnemyFrame {
        self.game.frame().person(self.id(letter)).unwrap().clone()
    }

    pub fn happened(&self, wanted: impl Fn(&Event) -> bool) -> bool {
        self.game.events.iter().map(|noticed| &noticed.event).any(wanted)
    }
}

/// Rules under which a broken squad does not end the scene.
pub const HOLD_OUT: &str = "[squads]\ngive_up_turns = 99\n";

/// Rules under which the player never misses and kills with one shot.
pub const DEAD_SHOT: &str = "[weapons.player]\naccuracy = 255\nfalloff = 0\ndamage = 2\n";

/// A bundled map or "gang war", which has every sort of side.
fn bundled_map(name: &str) -> Map {
    match name {
        "gang war" => Map::from_bytes(sides::GANG_WAR.as_bytes()).unwrap(),
        _ => Map::bundled(name).unwrap(),
    }
}

pub fn bundled(name: &str, seed: u64) -> Game {
    Setup::new(&bundled_map(name), &Rules::standard(), seed).start()
}

/// A game some way in, as a bot left it.
pub fn played(name: &str, seed: u64, turns: u32) -> Game {
    let mut game = bundled(name, seed);
    let mut bot = Bot::new(BotKind::Rusher);
    while game.turn() < turns && game.outcome().is_none() {
        game.command(&bot.choose(&Seat::at(&game))).unwrap();
    }
    game
}

/// Any command at all, aimed where it has a fair chance of being allowed.
pub fn arbitrary_command(game: &Game, dice: u32) -> Command {
    let view = game.view();
    let target = view.enemies.get((dice / 32) as usize % view.enemies.len().max(1));
    let id = target.map_or(PersonId(dice % 50), |enemy| enemy.id);
    let dir = Dir::ALL[(dice / 32) as usize % 8];
    let spot = target.map_or(view.player.pos.step(dir), |enemy| enemy.pos);
    let lights = view
        .legal
        .iter()
        .filter(|command| matches!(command, Command::Switch(_) | Command::ShootOut(_)));
    match dice % 32 {
        28 => lights.cycle().nth(dice as usize / 32 % 5).cloned().unwrap_or(Command::Order(id)),
        29 if (dice / 32).is_multiple_of(4) => Command::Lantern,
        29 => {
            let is_right = |id| game.world.ghosts.iter().all(|ghost| ghost.tied_to == Some(id));
            let is_talk = |command: &&Command| match **command {
                Command::Accuse(id) => is_right(id),
                Command::Appeal(_) | Command::Offer(_) => true,
                _ => false,
            };
            let mut commands = view.legal.iter().filter(is_talk).cycle();
            commands.nth(dice as usize / 128 % 9).cloned().unwrap_or(Command::Lantern)
        }
        30 => {
            let about_ghosts = |command: &&Command| match command {
                Command::Call(who, kind, _) => {
                    // A forecast goes by what the player knows of its type and of its tie.
                    let ghost = &game.world.ghosts[*who];
                    game.world.lore.position(kind) == Some(ghost.kind)
                        && game.world.known_tie(ghost) == ghost.tied_to
                }
                other => matches!(other, Command::Read(..)),
            };
            let mut commands = view.legal.iter().rev().filter(about_ghosts).cycle();
            commands.nth(dice as usize / 32 % 9).cloned().unwrap_or(Command::Move(dir))
        }
        0 => Command::Close(dir),
        1 | 2 => Command::Fire(id),
        3 | 4 => Command::Suppress(spot),
        5 => Command::Reload,
        6 | 7 => Command::Demand,
        8 => Command::Flashbang(spot),
        9 => Command::Smoke(spot),
        10 => Command::Camera(spot),
        11 => Command::Taunt(id),
        12 => Command::Strike(id),
        13 => Command::TakeDown(id),
        14 => Command::Bandage,
        15 => Command::Cuff(id),
        16 => Command::Question(id),
        17 => Command::Release(id),
        18 => Command::KillPrisoner(id),
        19 => Command::NameGhost(
            GhostId::nth(dice as usize / 32 % 3),
            "shade".to_owned(),
            crate::Tether::Duty,
        ),
        20 | 21 => Command::Wait,
        22..=27 => Command::Move(view.player.pos.dir_to(spot).unwrap_or(dir)),
        _ => Command::Move(dir),
    }
}
