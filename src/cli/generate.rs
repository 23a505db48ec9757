//! `generate`: prints a made-up block.

use super::args::Generate;
use super::output::Failure;
use crate::game::campaign::Campaign;
use crate::map::generate::{Brief, generate};
use crate::rules::Rules;
use std::io::Write;

pub fn run(args: &Generate, out: &mut impl Write) -> Result<(), Failure> {
    let seed = args.seed.unwrap_or_else(crate::store::random_seed);
    let map = match args.block {
        Some(block) => {
            let mut roads =
                Campaign::at_block(seed, &Rules::standard(), block.into()).roads().into_iter();
            let road = roads.nth(usize::from(args.road) - 1);
            let text = road.and_then(|road| road.text);
            text.ok_or_else(|| Failure::Usage("only one road leads to block 1".to_owned()))?
        }
        None => generate(&brief(args, seed)).map_err(|why| Failure::Usage(why.to_string()))?,
    };
    Ok(write!(out, "; Generated from seed {seed}\n{map}")?)
}

fn brief(args: &Generate, seed: u64) -> Brief {
    let enemies = args.enemies.unwrap_or(usize::from(args.width) * usize::from(args.height) / 90);
    Brief {
        seed,
        width: args.width.into(),
        height: args.height.into(),
        enemies,
        ghosts: args.ghosts,
        trained: 20,
        guns: enemies / 15,
        ..Brief::default()
    }
}
