//! Speed and memory as ratios within one run: `cargo bench`.
//!
//! A turn cannot be repeated without changing the game, so this times the same stretch of turns
//! on fresh games, taking the cases in rotation, rather than using a harness that loops one call.

use coldfeet::internal::GameBench;
use coldfeet::{Map, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use std::time::Instant;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const ROUNDS: usize = 7;
const BATTLE_TURNS: u32 = 40;
/// Long enough for meals, sleep, chats and patrols all to be under way.
const CALM_TURNS: u32 = 200;
const CELLS_AN_ENEMY: usize = 40;
const WHOLE_GAMES: u64 = 40;

/// A square map, as text.
struct Square {
    side: usize,
    cells: Vec<u8>,
    alert: bool,
    is_arena: bool,
}

impl Square {
    /// Rooms of 7x7 with an open doorway in every wall, and the player in the middle.
    fn battle(enemies: usize) -> Self {
        Self::rooms(enemies, b'.').peopled(enemies)
    }

    /// The same rooms with no player, and two sides scattered through them.
    fn arena(people: usize) -> Self {
        let mut arena = Self { is_arena: true, ..Self::rooms(people, b'.') };
        arena.scatter(b'r', people / 2);
        arena.scatter(b'b', people / 2);
        arena
    }

    /// One room, with an enemy on about every other cell.
    fn hall(enemies: usize) -> Self {
        Self::drawn((enemies * 2).isqrt() + 3, |_, _| b'.').peopled(enemies)
    }

    /// Rooms with doors, a table to 20 people and a bed to 4. The player is walled in, so that
    /// nobody is ever alarmed.
    fn town(people: usize) -> Self {
        let mut town = Self { alert: false, ..Self::rooms(people, b'+') };
        let side = town.side;
        let player = town.middle();
        for cell in
            [player - side, player, player + side].into_iter().flat_map(|at| at - 1..=at + 1)
        {
            town.cells[cell] = b'#';
        }
        let mut town = town.peopled(people);
        town.scatter(b'%', people / 20);
        town.scatter(b'_', people / 4);
        town
    }

    fn rooms(enemies: usize, doorway: u8) -> Self {
        let side = ((enemies * CELLS_AN_ENEMY) as f64 / 64.0).sqrt().round() as usize * 8 + 1;
        Self::drawn(side, |x, y| match (x % 8, y % 8) {
            (0, 4) | (4, 0) => doorway,
            (0, _) | (_, 0) => b'#',
            _ => b'.',
        })
    }

    fn drawn(side: usize, glyph: impl Fn(usize, usize) -> u8) -> Self {
        let is_edge = |n: usize| n == 0 || n == side - 1;
        let cell = |(x, y)| if is_edge(x) || is_edge(y) { b'#' } else { glyph(x, y) };
        Self {
            side,
            cells: (0..side * side).map(|i| cell((i % side, i / side))).collect(),
            alert: true,
            is_arena: false,
        }
    }

    fn middle(&self) -> usize {
        (self.side / 16 * 8 + 4) * (self.side + 1)
    }

    fn peopled(mut self, enemies: usize) -> Self {
        let middle = self.middle();
        self.cells[middle] = b'@';
        self.scatter(b'L', 1);
        self.scatter(b'e', enemies - 1);
        self
    }

    fn scatter(&mut self, glyph: u8, count: usize) {
        let mut floor: Vec<usize> =
            (0..self.cells.len()).filter(|&i| self.cells[i] == b'.').collect();
        floor.sort_by_key(|&i| {
            (i as u64)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(23)
                .wrapping_mul(0xff51_afd7_ed55_8ccd)
        });
        floor.iter().take(count).for_each(|&i| self.cells[i] = glyph);
    }

    fn start(&self) -> GameBench {
        let rows = self.cells.chunks(self.side).flat_map(|row| [row, b"\n"]).flatten().copied();
        let mut settings = format!("[map]\nalert = {}\narena = {}\n", self.alert, self.is_arena);
        settings += if self.is_arena {
            "[sides.reds]\nhostile = ['blues']\n[sides.blues]\n[legend]\n\
             r = { is = 'enemy', side = 'reds' }\nb = { is = 'enemy', side = 'blues' }\n"
        } else {
            "[player]\nhealth = 1000000\nammo = 999\n"
        };
        let text: Vec<u8> = rows.chain(settings.bytes()).collect();
        GameBench::new(&Map::from_bytes(&text).expect("the benchmark's map is valid"), 1)
    }
}

fn micros(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e6
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The mean turn in microseconds, and the peak megabytes.
fn measure(square: &Square) -> [f64; 2] {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let mut game = square.start();
    let turn = if square.alert {
        micros(|| assert_eq!(game.rush(BATTLE_TURNS), BATTLE_TURNS)) / f64::from(BATTLE_TURNS)
    } else {
        micros(|| (0..CALM_TURNS).for_each(|_| game.wait())) / f64::from(CALM_TURNS)
    };
    let (alert, all) = game.alert();
    assert_eq!(alert, if square.alert { all } else { 0 });
    [turn, (HEAP.peak_usage() - before) as f64 / 1e6]
}

fn crowds() {
    let cases = [
        ("battle of 1,000", Square::battle(1_000)),
        ("battle of 10,000", Square::battle(10_000)),
        ("1,000 in one hall", Square::hall(1_000)),
        ("calm town of 1,000", Square::town(1_000)),
        ("calm town of 10,000", Square::town(10_000)),
        ("arena of 1,000", Square::arena(1_000)),
        ("arena of 10,000", Square::arena(10_000)),
    ];
    let rounds: Vec<[[f64; 2]; 7]> =
        (0..ROUNDS).map(|_| cases.each_ref().map(|(_, square)| measure(square))).collect();
    let of = |figure: &dyn Fn(&[[f64; 2]; 7]) -> f64| median(rounds.iter().map(figure).collect());
    println!("{:<22}{:>12}{:>12}", "", "turn", "memory");
    for (case, (name, _)) in cases.iter().enumerate() {
        let [turn, memory] = [0, 1].map(|column| of(&|round| round[case][column]));
        println!("{name:<22}{turn:>9.0} us{memory:>9.2} MB");
    }
    for (what, over, under, column, limit) in [
        ("ten times the battle, time", 1, 0, 0, 13),
        ("ten times the battle, memory", 1, 0, 1, 13),
        ("ten times the town, time", 4, 3, 0, 13),
        ("ten times the town, memory", 4, 3, 1, 13),
        ("ten times the arena, time", 6, 5, 0, 13),
        ("ten times the arena, memory", 6, 5, 1, 13),
        ("hall / battle, time", 2, 0, 0, 3),
    ] {
        let ratio = of(&|round| round[over][column] / round[under][column]);
        println!("{what:<33}{ratio:>6.2}  (at most {limit})");
    }
}

fn whole_games() {
    let tannery = Map::bundled("tannery").expect("tannery is bundled");
    let mut turns = 0;
    let spent = micros(|| {
        turns = (1..=WHOLE_GAMES).map(|seed| GameBench::new(&tannery, seed).play_through()).sum();
    });
    let rate = f64::from(turns) / spent * 1e6;
    println!("\n{WHOLE_GAMES} games of tannery by tactician  {rate:>6.0} turns a second");
}

/// Ten lines, in pairs that cancel so that the same games are played with and without them.
fn added_lines() {
    let terms = [
        "when = ['wounded']\nunless = ['with_friend']",
        "when = ['sees_player']",
        "when = ['sees_player']\nwithin = 5",
        "per = 'friends_in_sight'\nlimit = 3",
        "after = 'shot_at'\nturns = 4",
    ];
    let pair = |(nth, terms): (usize, &str)| {
        [("up", 1), ("down", -1)].map(|(way, value)| {
            format!("[factors.{way}_{nth}]\nvalue = {value}\nwhy = 'a reason'\n{terms}\n")
        })
    };
    let text: String = terms.into_iter().enumerate().flat_map(pair).collect();
    let sets = [Rules::standard(), Rules::from_toml(&text).expect("the lines are valid")];
    let tannery = Map::bundled("tannery").expect("tannery is bundled");
    let round = |_| {
        let mut spent = [0.0; 2];
        for seed in 1..=WHOLE_GAMES {
            for (rules, spent) in sets.iter().zip(&mut spent) {
                *spent += micros(|| _ = GameBench::under(rules, &tannery, seed).play_through());
            }
        }
        spent[1] / spent[0]
    };
    let ratio = median((0..ROUNDS).map(round).collect());
    println!("with ten lines added as data     {ratio:>6.3} x the time  (at most 1.1)");
}

/// A perfect maze with one table and one bed for everyone, so that every walk is a long one.
fn maze(side: usize, people: usize) -> Square {
    let mut maze = Square { alert: false, ..Square::drawn(side, |_, _| b'#') };
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut trail = vec![side + 1];
    maze.cells[side + 1] = b'.';
    while let Some(&at) = trail.last() {
        let x = at % side;
        let y = at / side;
        let ways = [
            (x > 1).then(|| at - 2),
            (x < side - 2).then(|| at + 2),
            (y > 1).then(|| at - 2 * side),
            (y < side - 2).then(|| at + 2 * side),
        ];
        match ways.into_iter().flatten().filter(|&to| maze.cells[to] == b'#').choose(&mut dice) {
            Some(to) => {
                maze.cells[(at + to) / 2] = b'.';
                maze.cells[to] = b'.';
                trail.push(to);
            }
            None => _ = trail.pop(),
        }
    }
    for (glyph, count) in [(b'@', 1), (b'%', 1), (b'_', 1), (b'e', people)] {
        maze.scatter(glyph, count);
    }
    maze
}

/// From reading the map to the hundredth turn.
fn mazes() {
    let mazes = [maze(129, 400), maze(513, 6400)];
    let play = |maze: &Square| {
        micros(|| {
            let mut game = maze.start();
            (0..100).for_each(|_| game.wait());
        })
    };
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| mazes.each_ref().map(play)).collect();
    let [small, large] = [0, 1].map(|nth| median(rounds.iter().map(|round| round[nth]).collect()));
    let ratio = median(rounds.iter().map(|round| round[1] / round[0]).collect());
    println!("\nmaze of 400, and of 6,400        {:.0} ms, {:.0} ms", small / 1e3, large / 1e3);
    println!("sixteen times the maze, time     {ratio:>6.2}  (at most 25)");
}

/// `cargo bench -- NAME` runs one part.
fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let parts: [(&str, fn()); 4] =
        [("crowds", crowds), ("games", whole_games), ("lines", added_lines), ("mazes", mazes)];
    parts
        .iter()
        .filter(|part| wanted.as_ref().is_none_or(|name| name == part.0))
        .for_each(|part| part.1());
}
