//! The first turn of the game that a draft would start.

use crate::game::Game;
use crate::grid::Pos;
use crate::map::{Blueprint, Figure, Map, Meaning};
use crate::rules::Rules;
use crate::text::Problem;
use crate::turn::setup::Setup;
use crate::ui::map::Truth;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What the dice gave each person and ghost, by where they stand. People are rolled in reading order,
/// so without this, moving or adding one would change the names and the nerve of the rest.
#[derive(Clone, Default)]
pub struct Dealt(BTreeMap<Pos, Hand>);

#[derive(Clone)]
struct Hand {
    drawn: Figure,
    dealt: Figure,
}

impl Dealt {
    /// Someone as the sandbox shows them.
    pub fn at(&self, pos: Pos) -> Option<&Figure> {
        self.0.get(&pos).map(|hand| &hand.dealt)
    }

    /// Where those stand whose nerve, or type of ghost, the file leaves to the dice.
    pub fn rolled(&self) -> Vec<Pos> {
        let is_rolled = |hand: &Hand| {
            (hand.drawn.fortitude, &hand.drawn.ghost_type)
                != (hand.dealt.fortitude, &hand.dealt.ghost_type)
        };
        self.0.iter().filter(|(_, hand)| is_rolled(hand)).map(|(&pos, _)| pos).collect()
    }

    pub fn follow(&mut self, from: Pos, to: Pos) {
        if let Some(hand) = self.0.remove(&from) {
            self.0.insert(to, hand);
        }
    }

    /// Fills in what a figure leaves open, for as long as it is the same sort of person.
    fn fill_in(&self, pos: Pos, figure: &mut Figure, names_given: &BTreeSet<String>) {
        let Some(Hand { drawn, dealt }) =
            self.0.get(&pos).filter(|hand| hand.drawn.is == figure.is)
        else {
            return;
        };
        if figure.name.is_none() && drawn.name.is_none() {
            figure.name = dealt.name.clone().filter(|name| !names_given.contains(name));
        }
        if figure.life == drawn.life {
            figure.life = dealt.life.clone();
        }
        if figure.ghost_type.is_none() && drawn.ghost_type.is_none() {
            figure.ghost_type = dealt.ghost_type.clone();
        }
        let is_the_same_roll = (drawn.kind, drawn.training, drawn.quirk, drawn.fortitude)
            == (figure.kind, figure.training, figure.quirk, figure.fortitude);
        if is_the_same_roll {
            figure.fortitude = dealt.fortitude;
            figure.kind = dealt.kind;
            figure.quirk = dealt.quirk;
        }
    }
}

pub struct Stage {
    pub setup: Setup,
    pub game: Game,
    pub truth: Truth,
    pub dealt: Arc<Dealt>,
    /// What `check --strict` would fail on.
    pub warnings: Vec<String>,
}

impl Stage {
    /// `like` has the rules, the seed and the other options.
    pub fn of(drawn: &Map, like: &Setup, earlier: &Dealt) -> Result<Self, Problem> {
        let mut blueprint = Blueprint::clone(&drawn.blueprint);
        let names =
            blueprint.figures.iter().filter_map(|(_, figure)| figure.name.clone()).collect();
        for (pos, figure) in &mut blueprint.figures {
            earlier.fill_in(*pos, figure, &names);
        }
        Setup { map: drawn.clone(), ..like.clone() }.validate()?;
        let setup = Setup { map: Map { blueprint: Arc::new(blueprint) }, ..like.clone() };
        let game = setup.start();
        let mut truth = Truth::of_game(&game);
        if drawn.blueprint.figures.is_empty() {
            // A game would people it from the seed, which its warning says.
            truth.frame.enemies.clear();
            truth.frame.ghosts.clear();
        }
        let problems = drawn.warnings().iter().cloned().chain(setup.warnings_of_rules());
        let warnings =
            problems.map(|problem| problem.message).chain(setup.missing_rooms()).collect();
        Ok(Self { dealt: Arc::new(dealt_in(drawn, &game)), setup, game, truth, warnings })
    }

    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }

    /// With the player on a cell, in place of every way in.
    pub fn game_from(&self, start: Pos) -> Game {
        let mut blueprint = Blueprint::clone(&self.setup.map.blueprint);
        blueprint.start = start;
        blueprint.entries.clear();
        Setup { map: Map { blueprint: Arc::new(blueprint) }, entry: None, ..self.setup.clone() }
            .start()
    }
}

/// People and ghosts each come into the world in the order that they are drawn.
fn dealt_in(drawn: &Map, game: &Game) -> Dealt {
    let mut people = game.world.people.npcs();
    let mut ghosts = game.world.ghosts.iter();
    let mut hands = BTreeMap::new();
    for (pos, drawn) in &drawn.blueprint.figures {
        let mut dealt = drawn.clone();
        if drawn.is == Meaning::Ghost {
            let Some(ghost) = ghosts.next() else { continue };
            dealt.name = Some(ghost.life.name.clone());
            dealt.ghost_type = Some(game.world.lore.name_at(ghost.kind).to_owned());
        } else if let Some(person) = people.next() {
            let profile = person.profile(&game.rules);
            dealt.name = Some(person.name().to_owned());
            dealt.fortitude = u8::try_from(person.identity.fortitude).ok();
            dealt.quirk = profile.quirk;
            let life = game.world.story.lives.of(person.id).into_iter();
            dealt.life = Some(life.map(|(part, words)| (part, words.to_string())).collect());
            if drawn.is == Meaning::Enemy && profile.kind.as_str() != crate::rules::SOLDIER {
                dealt.kind = Some(profile.kind);
            }
        }
        hands.insert(*pos, Hand { drawn: drawn.clone(), dealt });
    }
    Dealt(hands)
}
