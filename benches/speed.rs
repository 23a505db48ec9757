//! Speed and memory as ratios within one run: `cargo bench`.
//!
//! A turn cannot be repeated without changing the game, so this times the same stretch of turns
//! on fresh games, alternating with its baseline, rather than using a harness that loops one call.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use coldfeet::Map;
use coldfeet::internal::GameBench;
use std::hint::black_box;
use std::time::Instant;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const ROUNDS: usize = 9;
const TURNS: u32 = 30;
const CELLS_AN_ENEMY: usize = 40;

/// A square map, which is also what the baseline casts its fields of view on.
struct Square {
    side: usize,
    cells: Vec<u8>,
}

impl Square {
    /// Rooms of 7x7 with an open doorway in every wall.
    fn lattice(enemies: usize) -> Self {
        let side = ((enemies * CELLS_AN_ENEMY) as f64 / 64.0).sqrt().round() as usize * 8 + 1;
        Self::drawn(side, enemies, |x, y| (x % 8 == 0 || y % 8 == 0) && x % 8 != 4 && y % 8 != 4)
    }

    /// One room, with an enemy on about every other cell.
    fn hall(enemies: usize) -> Self {
        Self::drawn((enemies * 2).isqrt() + 3, enemies, |_, _| false)
    }

    fn drawn(side: usize, enemies: usize, is_wall: impl Fn(usize, usize) -> bool) -> Self {
        let solid =
            |x: usize, y: usize| [x, y].iter().any(|&n| n == 0 || n == side - 1) || is_wall(x, y);
        let mut cells: Vec<u8> =
            (0..side * side).map(|i| if solid(i % side, i / side) { b'#' } else { b'.' }).collect();
        let middle = side / 16 * 8 + 4;
        cells[middle * side + middle] = b'@';
        let mut floor: Vec<usize> = (0..cells.len()).filter(|&i| cells[i] == b'.').collect();
        floor.sort_by_key(|&i| {
            (i as u64)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(23)
                .wrapping_mul(0xff51_afd7_ed55_8ccd)
        });
        floor.iter().take(enemies).for_each(|&i| cells[i] = b'e');
        cells[floor[0]] = b'L';
        Self { side, cells }
    }

    fn start(&self) -> GameBench {
        let rows = self.cells.chunks(self.side).flat_map(|row| [row, b"\n"]).flatten().copied();
        let text: Vec<u8> =
            rows.chain(*b"[map]\nalert = true\n[player]\nhealth = 1000000\n").collect();
        GameBench::new(&Map::from_bytes(&text).expect("the benchmark's map is valid"), 1)
    }
}

impl BaseMap for Square {
    fn is_opaque(&self, index: usize) -> bool {
        self.cells[index] == b'#'
    }
}

impl Algorithm2D for Square {
    fn dimensions(&self) -> Point {
        Point::new(self.side, self.side)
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

/// The mean turn and one field of view for each enemy, in microseconds, and the peak megabytes.
fn measure(square: &Square) -> [f64; 3] {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let mut game = square.start();
    let turn = micros(|| (0..TURNS).for_each(|_| game.wait())) / f64::from(TURNS);
    let megabytes = (HEAP.peak_usage() - before) as f64 / 1e6;
    let enemies = game.enemies();
    assert!(enemies.iter().all(|&(_, _, alert)| alert), "everyone is alert");
    let view = |&(x, y, _): &(i32, i32, bool)| {
        FieldOfViewAlg::SymmetricShadowcasting.field_of_view_set(Point::new(x, y), 12, square)
    };
    [turn, micros(|| enemies.iter().for_each(|enemy| _ = black_box(view(enemy)))), megabytes]
}

fn turns() {
    let cases = [
        ("20 on a lattice", Square::lattice(20)),
        ("1,000 on a lattice", Square::lattice(1_000)),
        ("10,000 on a lattice", Square::lattice(10_000)),
        ("1,000 in one hall", Square::hall(1_000)),
    ];
    let rounds: Vec<[[f64; 3]; 4]> =
        (0..ROUNDS).map(|_| cases.each_ref().map(|(_, square)| measure(square))).collect();
    let of = |figure: &dyn Fn(&[[f64; 3]; 4]) -> f64| median(rounds.iter().map(figure).collect());
    println!("{:<22}{:>12}{:>20}{:>12}", "alert enemies", "turn", "fields of view", "memory");
    for (case, (name, _)) in cases.iter().enumerate() {
        let [turn, views, memory] = [0, 1, 2].map(|column| of(&|round| round[case][column]));
        println!("{name:<22}{turn:>9.0} us{views:>17.0} us{memory:>9.2} MB");
    }
    println!(
        "turn / fields of view, at 1,000  {:>6.2}  (at most 0.33)",
        of(&|r| r[1][0] / r[1][1])
    );
    println!("time, 10,000 / 1,000             {:>6.2}  (at most 13)", of(&|r| r[2][0] / r[1][0]));
    println!("memory, 10,000 / 1,000           {:>6.2}  (at most 13)", of(&|r| r[2][2] / r[1][2]));
    println!("time, hall / lattice             {:>6.2}  (at most 3)", of(&|r| r[3][0] / r[1][0]));
}

fn screen() {
    let tannery = Map::bundled("tannery").expect("tannery is bundled");
    let fights: Vec<GameBench> =
        (1..=5).flat_map(|seed| GameBench::new(&tannery, seed).fights()).collect();
    let samples: Vec<[f64; 4]> = fights
        .iter()
        .map(|fight| {
            let mut screen = fight.on_screen(200, 50);
            let aim = micros(|| screen.press('f'));
            let fire = micros(|| screen.press('f'));
            // The first bare frame replaces the game's, and so has more to flush than a steady one.
            screen.draw_bare();
            [micros(|| screen.draw_bare()), aim, fire, micros(|| _ = black_box(fight.forecast()))]
        })
        .collect();
    let [bare, aim, fire, forecast] =
        [0, 1, 2, 3].map(|i| median(samples.iter().map(|sample| sample[i]).collect()));
    println!("\ntannery at 200x50, median of {} moments in a fight", samples.len());
    println!("bare full-screen draw            {bare:>6.0} us");
    println!("forecast of a shot               {forecast:>6.0} us");
    println!(
        "key to frame, aiming             {aim:>6.0} us  {:.2} x bare  (at most 3)",
        aim / bare
    );
    println!(
        "key to frame, playing a turn     {fire:>6.0} us  {:.2} x bare  (at most 3)",
        fire / bare
    );
}

fn main() {
    turns();
    screen();
}
