//! Drills, one or a whole pack: which is being played, and the best result of each.

use crate::game::Game;
use crate::game::campaign::Campaign;
use crate::map::Drill;
use crate::store::Home;
use crate::store::bests::{self, Bests};
use crate::turn::setup::Setup;

pub struct Course {
    /// The pack's. A drill that is played alone has none.
    pub name: String,
    drills: Vec<Setup>,
    pub current: usize,
    pub shows_answer: bool,
    bests: Bests,
    /// None if the command line has changed the game, so that its results say nothing of the drill.
    home: Option<Home>,
    pub failure: Option<String>,
}

impl Course {
    /// If it is a pack of nothing but drills.
    pub fn of_pack(campaign: &Campaign, seed: u64) -> Option<Self> {
        let pack = campaign.pack.as_ref().filter(|pack| !pack.is_campaign)?;
        let setup = |map| Setup {
            random_ghosts: campaign.random_ghosts,
            ..Setup::new(map, &campaign.rules, seed)
        };
        Self::of(pack.name.clone(), pack.stages.iter().flatten().map(setup).collect())
    }

    pub fn of(name: String, drills: Vec<Setup>) -> Option<Self> {
        drills.iter().all(|setup| setup.map.blueprint.drill.is_some()).then(|| Self {
            name,
            drills,
            current: 0,
            shows_answer: false,
            bests: Bests::default(),
            home: None,
            failure: None,
        })
    }

    /// Reads the results so far, and turns to the first drill that has none.
    pub fn keep_results_in(&mut self, home: &Home) {
        self.bests = Bests::load(home).unwrap_or_default();
        self.home = Some(home.clone());
        self.current = self.first_not_won().unwrap_or(0);
    }

    pub fn count(&self) -> usize {
        self.drills.len()
    }

    pub fn title_of(&self, index: usize) -> &str {
        self.drills[index].map.name()
    }

    pub fn drill(&self, index: usize) -> &Drill {
        self.drills[index].map.blueprint.drill.as_ref().expect("a course holds only drills")
    }

    pub fn par_of(&self, index: usize) -> u32 {
        self.drill(index).par.get().into()
    }

    pub fn best_of(&self, index: usize) -> Option<u32> {
        self.bests.of(&self.name, self.title_of(index))
    }

    pub fn first_not_won(&self) -> Option<usize> {
        (0..self.count()).find(|&index| self.best_of(index).is_none())
    }

    pub fn start(&mut self, index: usize) -> Game {
        self.shows_answer &= index == self.current;
        self.current = index;
        self.drills[index].start()
    }

    pub fn note_win(&mut self, turns: u32) {
        let title = self.title_of(self.current).to_owned();
        self.bests.note(&self.name, &title, turns);
        if let Some(home) = &self.home {
            let path = bests::table_path(home);
            let stored = self.bests.store(home);
            self.failure =
                stored.err().map(|why| format!("Not kept in {}: {why}.", path.display()));
        }
    }
}
