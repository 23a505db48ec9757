//! The state machine on its own: a resting state throws dice to pick the next, by way of groups.
//!
//! The states and the reasons that they end are the caller's own types. Here it runs a cat:
//!
//! ```
//! use coldfeet::states::{Chart, Host, Machine};
//!
//! let chart = Chart::new("sit")
//!     .roll("sit", [("prowl", 0.25), ("play", 0.5)], None) // otherwise it sits again
//!     .roll("play", [("pounce", 0.8)], Some("chase")) // `play` has a roll, so it is a group
//!     .then("pounce", "wash");
//!
//! struct Cat(Vec<f64>);
//!
//! impl Host<&str> for Cat {
//!     type Why = &'static str;
//!
//!     fn die(&mut self) -> f64 {
//!         self.0.remove(0)
//!     }
//!
//!     fn ending(&self, _state: &str, age: u8) -> Option<Self::Why> {
//!         (age >= 1).then_some("bored")
//!     }
//! }
//!
//! let mut cat = Cat(vec![0.6, 0.1]);
//! let mut machine = Machine::new("sit");
//! let day = [(); 4].map(|()| {
//!     machine.step(&chart, &mut cat);
//!     machine.state
//! });
//! assert_eq!(day, ["sit", "pounce", "wash", "sit"]);
//! assert_eq!(Vec::from_iter(machine.dice.iter().map(|throw| throw.die)), [0.6, 0.1]);
//! ```

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

const STATES_REMEMBERED: usize = 8;

/// One die, and the ways that it can fall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Roll<State> {
    /// The resting state, or a group.
    pub from: State,
    /// States or groups, each with its chance.
    pub ways: Vec<(State, f64)>,
    /// Where it goes otherwise. With none, it is on to the next roll from the same place.
    pub rest: Option<State>,
}

/// Which states there are ways between.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart<State> {
    resting: State,
    rolls: Vec<Roll<State>>,
    sequels: Vec<(State, State)>,
}

impl<State: Copy + PartialEq> Chart<State> {
    /// Every state goes back to `resting` unless told otherwise, as does a die that picks nothing.
    pub fn new(resting: State) -> Self {
        Self { resting, rolls: Vec::new(), sequels: Vec::new() }
    }

    /// Adds a die. Several from one place are thrown in turn, until one picks something.
    #[must_use]
    pub fn roll(
        mut self,
        from: State,
        ways: impl IntoIterator<Item = (State, f64)>,
        rest: Option<State>,
    ) -> Self {
        self.rolls.push(Roll { from, ways: ways.into_iter().collect(), rest });
        self
    }

    /// Makes one state follow another.
    #[must_use]
    pub fn then(mut self, state: State, next: State) -> Self {
        self.sequels.push((state, next));
        self
    }

    /// The state at whose end the dice are thrown.
    pub fn resting(&self) -> State {
        self.resting
    }

    /// The rolls of the resting state or of a group, in order.
    pub fn rolls_from(&self, from: State) -> impl Iterator<Item = &Roll<State>> {
        self.rolls.iter().filter(move |roll| roll.from == from)
    }

    /// What follows any state but the resting one.
    pub fn after(&self, state: State) -> State {
        let sequel = self.sequels.iter().find(|sequel| sequel.0 == state);
        sequel.map_or(self.resting, |sequel| sequel.1)
    }

    fn pick(&self, host: &mut impl Host<State>, dice: &mut Vec<Throw<State>>) -> State {
        let mut from = self.resting;
        // Only groups that lead to each other could need more rounds than there are rolls.
        for _ in 0..self.rolls.len() {
            match self.pick_within(from, host, dice) {
                Some(group) if group != self.resting && self.rolls_from(group).next().is_some() => {
                    from = group;
                }
                Some(state) => return state,
                None => break,
            }
        }
        self.resting
    }

    fn pick_within(
        &self,
        from: State,
        host: &mut impl Host<State>,
        dice: &mut Vec<Throw<State>>,
    ) -> Option<State> {
        for (nth, roll) in self.rolls_from(from).enumerate() {
            let mut states = roll.ways.iter().map(|way| way.0).chain(roll.rest);
            if !states.any(|state| host.is_open(state)) {
                continue;
            }
            let die = host.die();
            let mut threshold = 0.0;
            let landed = roll.ways.iter().find(|&&(state, usual)| {
                threshold += host.chance(state, usual);
                die < threshold
            });
            let mut picks = landed.map(|way| way.0).into_iter().chain(roll.rest);
            let to = picks.find(|&state| host.is_open(state));
            dice.push(Throw { from, nth, die, to });
            if to.is_some() {
                return to;
            }
        }
        None
    }
}

/// Whatever the machine drives, which knows the facts.
pub trait Host<State> {
    /// Why a state ended.
    type Why: Copy;

    /// A random number from 0 up to 1.
    fn die(&mut self) -> f64;

    /// Why a state that has run for `age` turns is now over, if it is.
    fn ending(&self, state: State, age: u8) -> Option<Self::Why>;

    /// Whether a die can pick this state or group now. One that lands on it otherwise goes on.
    fn is_open(&self, _state: State) -> bool {
        true
    }

    /// Lets one host's chances differ from the chart's.
    fn chance(&self, _state: State, usual: f64) -> f64 {
        usual
    }

    /// Makes ready for a state, or says why it must end at once and go back to resting.
    fn enter(&mut self, _state: State) -> Result<(), Self::Why> {
        Ok(())
    }
}

/// A die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw<State> {
    /// The resting state, or a group.
    pub from: State,
    /// Which of the rolls from there it was, from 0.
    pub nth: usize,
    /// From 0 up to 1.
    pub die: f64,
    /// What it picked.
    pub to: Option<State>,
}

/// A change of state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition<State, Why> {
    /// The state that ended.
    pub from: State,
    /// The state that began.
    pub to: State,
    /// Why the first ended.
    pub why: Why,
}

/// Where one host is in a chart, and how it came there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Machine<State, Why> {
    /// The present state.
    pub state: State,
    /// The turns stepped in it.
    pub age: u8,
    /// Those thrown when the resting state last ended.
    pub dice: Vec<Throw<State>>,
    /// The last few states to end, oldest first.
    pub recent: Vec<(State, Why)>,
}

/// Only what decides its future. The dice and the recent states explain its past.
impl<State: Hash, Why> Hash for Machine<State, Why> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, self.age).hash(hasher);
    }
}

impl<State: Copy + PartialEq, Why: Copy> Machine<State, Why> {
    /// One that has just come into a state.
    pub fn new(state: State) -> Self {
        Self { state, age: 0, dice: Vec::new(), recent: Vec::new() }
    }

    /// Begins a turn, moving on if the state is over. Then do whatever `state` calls for.
    pub fn step(
        &mut self,
        chart: &Chart<State>,
        host: &mut impl Host<State, Why = Why>,
    ) -> Vec<Transition<State, Why>> {
        let mut changes = Vec::new();
        if let Some(why) = host.ending(self.state, self.age) {
            let next = if self.state == chart.resting {
                self.dice.clear();
                chart.pick(host, &mut self.dice)
            } else {
                chart.after(self.state)
            };
            changes = self.switch(chart, host, next, why);
        }
        self.age = self.age.saturating_add(1);
        changes
    }

    /// Ends the present state for a reason, and enters another.
    pub fn switch(
        &mut self,
        chart: &Chart<State>,
        host: &mut impl Host<State, Why = Why>,
        to: State,
        why: Why,
    ) -> Vec<Transition<State, Why>> {
        let mut changes = vec![Transition { from: self.state, to, why }];
        self.recent.push((self.state, why));
        if self.recent.len() > STATES_REMEMBERED {
            self.recent.remove(0);
        }
        self.state = to;
        self.age = 0;
        if let Err(obstacle) = host.enter(to)
            && to != chart.resting
        {
            changes.extend(self.switch(chart, host, chart.resting, obstacle));
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every state ends at once, `x` is closed, and nothing can be entered but `a` and `b`.
    struct Loaded(f64);

    impl Host<char> for Loaded {
        type Why = ();

        fn die(&mut self) -> f64 {
            self.0
        }

        fn ending(&self, _: char, _: u8) -> Option<()> {
            Some(())
        }

        fn is_open(&self, state: char) -> bool {
            state != 'x'
        }

        fn enter(&mut self, state: char) -> Result<(), ()> {
            if "ab".contains(state) { Ok(()) } else { Err(()) }
        }
    }

    fn entered(chart: &Chart<char>, die: f64) -> String {
        Machine::new('r').step(chart, &mut Loaded(die)).iter().map(|change| change.to).collect()
    }

    #[test]
    fn a_die_that_lands_on_a_closed_state_goes_on_to_the_next_roll() {
        let chart = Chart::new('r').roll('r', [('x', 0.5), ('a', 0.2)], None);
        let chart = chart.roll('r', [('b', 0.8)], Some('c'));
        assert_eq!([0.1, 0.6, 0.9].map(|die| entered(&chart, die)), ["b", "a", "cr"]);
    }

    #[test]
    fn groups_that_lead_to_each_other_come_back_to_rest() {
        let chart = Chart::new('r').roll('r', [], Some('g')).roll('g', [], Some('h'));
        assert_eq!(entered(&chart.roll('h', [], Some('g')), 0.5), "r");
    }
}
