//! Behaviour made up at random from the whole vocabulary.

use super::*;
use crate::rules::{
    Condition, DeedEffect, Effect, GHOSTS_CONDITIONS, Gait, Measure, Primitive, Sort, Spot, Wants,
};
use crate::store::save::Save;
use crate::turn::Dice;
use proptest::prelude::*;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use strum::IntoEnumIterator;

struct Author(Dice);

impl Author {
    fn word<T: AsRef<str>>(&mut self, words: impl IntoIterator<Item = T>) -> String {
        format!("'{}'", words.into_iter().choose(&mut self.0).unwrap().as_ref())
    }

    fn words<T: AsRef<str>>(
        &mut self,
        most: u8,
        words: impl IntoIterator<Item = T> + Clone,
    ) -> String {
        let picked = Vec::from_iter((0..self.up_to(most)).map(|_| self.word(words.clone())));
        format!("[{}]", picked.join(", "))
    }

    fn up_to(&mut self, most: u8) -> u8 {
        self.0.random_range(0..=most)
    }

    fn action(&mut self, nth: u8) -> String {
        let sort = Sort::iter().choose(&mut self.0).unwrap();
        let suits = |primitive: &Primitive| match primitive.wants() {
            Wants::Nothing | Wants::AnyTarget => true,
            Wants::Place => !sort.is_person(),
            Wants::Person | Wants::PersonInReach => sort.is_person(),
        };
        let first = self.word(Primitive::iter().filter(|it| suits(it) && !it.comes_last()));
        let last = self.word(Primitive::iter().filter(suits));
        let named = if sort == Sort::Room { ", named = 'kitchen'" } else { "" };
        let deed = if sort.is_person() { "deed = 'prank'" } else { "" };
        format!(
            "[actions.act{nth}]\nstances = ['calm', 'fight', 'posture', 'flee', 'surrender']\n\
             unless = {}\ntarget = {{ is = '{}', range = {}{named} }}\ndoes = [{first}, {last}]\n\
             {deed}\nmeets = 'itch'\nmarks = 'did{nth}'\n\
             [utility.act{nth}]\nbase = {}\nitch = 60\nbent = 50\n",
            self.words(1, Condition::iter()),
            sort.as_ref(),
            self.up_to(40),
            self.up_to(250),
        )
    }

    fn ghost_state(&mut self, nth: u8) -> String {
        let at_any_spot = |effect: &Effect| !matches!(effect, Effect::MoveThing | Effect::Play);
        format!(
            "[ghost_states.state{nth}]\nparent = {}\nchance = 0.{}\nunless = {}\nat = {}\n\
             moves = {}\nturns = {}\neffects = {}\nnext = {}\n",
            self.word(["travel", "interact", "none"]),
            self.up_to(3),
            self.words(1, GHOSTS_CONDITIONS),
            self.word(Spot::iter()),
            self.word(Gait::iter()),
            self.up_to(4) + 1,
            self.words(2, Effect::iter().filter(at_any_spot)),
            if nth < 2 {
                format!("'state{}'", nth + 1)
            } else {
                self.word(["idle", "roam", "sls"])
            },
        )
    }

    fn rules(&mut self) -> String {
        let mut text = format!(
            "[needs.itch]\nper_turn = {}\nshortest = 1\nlongest = 3\n\
             [terms.bent]\nof = {}\ncurve = [[0, -100], [{}, 300]]\n\
             [deed_groups.pranks]\ninsults = true\nupsets = true\nanswered_with = ['prank']\n\
             [deeds.prank]\ngroup = 'pranks'\nweight = {}\neffects = {}\n",
            self.up_to(50) + 1,
            self.word(Measure::iter()),
            self.up_to(9) + 1,
            self.up_to(255),
            self.words(2, DeedEffect::iter()),
        );
        for nth in 0..6 {
            text += &self.action(nth);
        }
        for nth in 0..3 {
            text += &self.ghost_state(nth);
        }
        text
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(40))]
    #[test]
    fn any_valid_behaviour_plays_a_step_at_a_time_and_saves(
        seed: u64,
        map in prop::sample::select(vec!["chapel", "gang war", "ten"]),
        dice in prop::collection::vec(any::<u32>(), 30),
    ) {
        let text = Author(Dice::seed_from_u64(seed)).rules();
        let rules = Rules::from_toml(&text).unwrap_or_else(|problem| panic!("{problem}\n{text}"));
        let mut game = Setup::new(&bundled_map(map), &rules, seed).start();
        for die in dice {
            let before = game.frame();
            let _refusal = game.command(&arbitrary_command(&game, die));
            let after = game.frame();
            let actors = after.enemies.len() + after.others.len() + after.ghosts.len();
            prop_assert!(after.events.len() <= 12 * (actors + 1));
            for (was, is) in before.people().zip(after.people()) {
                // Its own step, and a shove from each side.
                prop_assert!(was.pos.steps_to(is.pos) <= 3, "{} jumped\n{text}", is.name);
            }
            let mut standing = Vec::from_iter(game.world.people.active_npcs().map(Person::pos));
            prop_assert!(standing.iter().all(|&at| game.world.terrain.tiles().is_walkable(at)));
            standing.sort();
            prop_assert!(standing.windows(2).all(|pair| pair[0] != pair[1]), "{text}");
        }
        let save = Save { game: game.clone(), campaign: None, log: Vec::new() };
        prop_assert_eq!(Save::read(&save.to_bytes().unwrap()[..]).unwrap().game.turn(), game.turn());
    }
}
