//! The worked examples of docs/rules.md. Each is played, saved in the middle, and replayed.

use super::*;
use crate::observe::EnemyFrame;
use crate::store::recording::{Recorder, Recording};
use crate::store::save::Save;
use crate::turn::{Command, Event};
use crate::{Frame, Name};

const TURNS: u32 = 150;

struct Example {
    frames: Vec<Frame>,
    recording: tempfile::NamedTempFile,
}

fn start(name: &str) -> Game {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
    let read = |file: &str| std::fs::read_to_string(folder.join(file)).unwrap();
    assert!(include_str!("../../../docs/rules.md").contains(&read("rules.toml")));
    let map = Map::from_bytes(read("map.txt").as_bytes()).unwrap();
    let rules = Rules::from_toml(&read("rules.toml")).unwrap();
    assert_eq!(rules.warnings(), &[]);
    Setup::new(&map, &rules, 1).start()
}

impl Example {
    /// The game is saved and loaded on every turn, and must go as one that never was.
    fn play(name: &str) -> Self {
        let mut game = start(name);
        let mut resumed = game.clone();
        let recording = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::starting(recording.path(), &game, None).unwrap();
        let mut frames = vec![game.frame()];
        for turn in 0..TURNS {
            if turn % 7 == 0 {
                let save = Save { game: resumed, campaign: None, log: Vec::new() };
                resumed = Save::read(&save.to_bytes().unwrap()[..]).unwrap().game;
            }
            game.command(&Command::Wait).unwrap();
            resumed.command(&Command::Wait).unwrap();
            assert_eq!(game.frame().enemies, resumed.frame().enemies);
            assert_eq!(game.frame().events, resumed.frame().events);
            recorder.record(&game).unwrap();
            frames.push(game.frame());
        }
        Self { frames, recording }
    }

    #[track_caller]
    fn first(&self, after: usize, holds: impl Fn(&Frame) -> bool) -> usize {
        (after..self.frames.len()).find(|&turn| holds(&self.frames[turn])).expect("it happens")
    }

    fn replay_at(&self, turn: usize) -> Rig {
        let recording = Recording::open(self.recording.path()).unwrap();
        let replay = Replay::new(recording, Place::default(), false).unwrap();
        let mut rig = Rig::new(Settings::default(), |_| Scene::Replay(Box::new(replay)));
        let digits: Vec<String> = turn.to_string().chars().map(String::from).collect();
        rig.resize(160, 45).keys(&format!("D g {} Enter", digits.join(" ")));
        rig
    }
}

fn named<'a>(frame: &'a Frame, name: &str) -> &'a EnemyFrame {
    frame.enemies.iter().find(|enemy| enemy.name == name).unwrap()
}

#[test]
fn the_smoker_goes_to_the_window_each_time_that_the_need_has_grown() {
    let example = Example::play("smoker");
    let is_smoking = |frame: &Frame| named(frame, "Pia").action == Some(Name::new("smoke_break"));
    let at_window = |frame: &Frame| is_smoking(frame) && named(frame, "Pia").pos == Pos::new(7, 2);
    let first = example.first(1, at_window);
    let done = example.first(first, |frame| !is_smoking(frame));
    assert!(example.first(done, at_window) > done + 10);
    let rig = example.replay_at(first);
    for words in ["having a smoke", "nicotine", "crowded"] {
        rig.assert_shows(words);
    }
}

#[test]
fn the_thief_robs_the_sleeper_who_wakes_and_answers() {
    let example = Example::play("thief");
    let does = |frame: &Frame, doer: &str, name: &str| {
        let doer = named(frame, doer).id;
        frame.events.iter().any(|event| {
            matches!(event, Event::Deed { by, deed, .. } if by.person() == Some(doer) && deed.as_str() == name)
        })
    };
    let theft = example.first(1, |frame| does(frame, "Finn", "steal_rounds"));
    let rounds = |turn: usize, who| named(&example.frames[turn], who).rounds;
    let taken = rounds(0, "Odile") - rounds(theft, "Odile");
    assert!(taken > 0 && rounds(theft, "Finn") == rounds(0, "Finn") + taken);
    let answer = example.first(theft, |frame| does(frame, "Odile", "spit"));
    assert!(named(&example.frames[theft], "Odile").asleep && answer > theft);
    example.replay_at(theft).keys("5").assert_shows("Finn steals rounds from Odile");
}

#[test]
fn the_ghost_weeps_in_its_room_and_then_roams() {
    let example = Example::play("weeper");
    let is_in = |frame: &Frame, state: &str| frame.ghosts[0].state.as_str() == state;
    let weeps = example.first(1, |frame| is_in(frame, "weep"));
    let ends = example.first(weeps, |frame| !is_in(frame, "weep"));
    assert!(ends - weeps >= 3 && is_in(&example.frames[ends], "roam"));
    let last = &example.frames[ends - 1].ghosts[0];
    assert_eq!(last.room, example.frames[0].ghosts[0].room);
    example.replay_at(weeps).assert_shows("weep");
}
