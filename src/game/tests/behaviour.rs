//! What enemies do, and why.

use super::*;
use crate::mind::Actor;
use crate::mind::memory::Memory;
use crate::mind::needs::Need;
use crate::text::name;
use crate::turn::deeds::do_deed;
use crate::world::Status;

/// Rules under which nothing but hunger draws a guard from the post.
const ONLY_HUNGER: &str = "[utility]\npatrol.restlessness = 0\nchat.loneliness = 0\n";

const KITCHEN: &str = "
    ###############
    #@..+a.......%#
    ###############";

#[test]
fn a_fighter_aims_for_a_turn_before_every_shot() {
    let mut scene = Scene::stage("######## #@....a# ########").fortitude('a', 20).start();
    let actions = [(); 4].map(|()| {
        scene.wait(1);
        scene.who('a').mind.action.unwrap().as_str()
    });
    assert_eq!(actions, ["aim", "fire", "aim", "fire"]);
}

#[test]
fn a_fighter_goes_to_where_the_player_was_and_not_where_the_player_is() {
    let mut scene = Scene::stage(
        "#############################
         #...........................#
         #.####################.####.#
         #.#.......@..........#.#..#a#
         #.+..................+.#..###
         #############################",
    )
    .fortitude('a', 20)
    .start();
    let was = scene.game.world.player().pos();
    // The player is spirited away into a sealed room, on the fighter's side of the map.
    scene.game.world.people.place(PersonId::PLAYER, Pos::new(24, 3));
    let arrived = scene.wait_until(40, |scene| scene.at('a').steps_to(was) <= 1);
    assert_eq!(
        scene.framed('a').mind.belief.map(|belief| (belief.at, belief.turn)),
        Some((was, 0))
    );
    assert!(arrived > 15 && scene.is_doing('a', "advance"));
    scene.wait(1);
    assert!(scene.framed('a').mind.belief.unwrap().cold);
}

#[test]
fn a_hungry_guard_leaves_the_post_and_a_gunshot_ends_the_meal() {
    let mut scene =
        Scene::stage(KITCHEN).calm().rules(&format!("{ONLY_HUNGER}[senses]\ngunshot = 20")).start();
    *scene.who_mut('a').mind.needs.get_mut(Name::new("hunger")).unwrap() = Need::new(0, 20);
    scene.wait(10);
    assert!(scene.is_doing('a', "guard") && scene.at('a') == Pos::new(5, 1));
    scene.wait_until(20, |scene| scene.who('a').mind.needs.get(Name::new("hunger")).is_under_way());
    assert_eq!(scene.at('a'), Pos::new(12, 1));
    scene.play(Command::Suppress(Pos::new(3, 1)));
    assert!(
        scene.who('a').mind.alert
            && !scene.who('a').mind.needs.get(Name::new("hunger")).is_under_way()
    );
}

#[test]
fn a_bigger_meal_delays_the_next() {
    let turns_between_meals = |bites: u8| {
        let rules = format!("{ONLY_HUNGER}[needs.hunger]\nshortest = {bites}\nlongest = {bites}");
        let mut scene = Scene::stage(KITCHEN).calm().rules(&rules).start();
        scene.wait_until(400, |scene| {
            scene.who('a').mind.needs.get(Name::new("hunger")).is_under_way()
        });
        let finished = scene.wait_until(20, |scene| {
            !scene.who('a').mind.needs.get(Name::new("hunger")).is_under_way()
        });
        scene.wait(1);
        scene.wait_until(400, |scene| scene.is_doing('a', "guard"));
        scene.wait_until(400, |scene| scene.is_doing('a', "eat")) - finished
    };
    let small = turns_between_meals(4);
    let big = turns_between_meals(8);
    assert!(big.abs_diff(2 * small) <= 1, "{small} and {big}");
}

#[test]
fn a_blow_is_answered_the_same_way_from_a_squadmate_as_from_the_player() {
    let answer_to = |striker: fn(&Scene) -> Actor| {
        let mut scene =
            Scene::stage("####### #.@ab.# #######").fortitude('a', 16).fortitude('b', 16).start();
        let striker = striker(&scene);
        let struck = Actor::Person(scene.id('a'));
        let Game { rules, world, events, .. } = &mut scene.game;
        do_deed(rules, world, events, striker, struck, name!("strike"));
        scene.wait(1);
        let deed = if striker == Actor::PLAYER { name!("spit") } else { name!("strike") };
        assert!(scene.happened(|event| *event == Event::Deed { by: struck, to: striker, deed }));
        scene.framed('a').mind.options.swap_remove(0)
    };
    let to_player = answer_to(|_| Actor::PLAYER);
    assert_eq!(to_player.action.as_str(), "answer");
    assert_eq!(to_player, answer_to(|scene| Actor::Person(scene.id('b'))));
}

#[test]
fn a_taunt_draws_a_posturer_out_of_cover() {
    let mut scene = Scene::stage("########## #@.....=a# #........# ##########")
        .set('a', "ammo", 0)
        .fortitude('a', 16)
        .start();
    scene.play(Command::Taunt(scene.id('a')));
    scene.wait_until(3, |scene| {
        scene.is_doing('a', "answer") && scene.line('a', Factor::Cover) == 0
    });
}

#[test]
fn a_squadmate_bandages_a_friend_but_leaves_an_enemy() {
    let is_bandaged = |quarrel: bool| {
        let mut scene =
            Scene::stage("####### #@#.ab# #######").calm().set('a', "wounded", true).start();
        scene.who_mut('b').body.has_bandage = true;
        if quarrel {
            let wrong = Memory::of(
                Actor::Person(scene.id('a')),
                scene.game.rules.deed(name!("threaten")),
                0,
            )
            .weighing(10);
            scene.who_mut('b').mind.memories.remember(wrong);
        }
        scene.wait(3);
        !scene.who('a').body.wounded
    };
    assert_eq!([is_bandaged(false), is_bandaged(true)], [true, false]);
}

#[test]
fn a_runner_passes_a_dead_end_by_and_gets_off_the_map() {
    let mut scene = Scene::stage(
        "###################,
         #@..a.............+,
         ######.############,
         #####...#########b#,
         #####...###########,
         ###################,",
    )
    .fortitude('a', 9)
    .rules("[squads]\ngive_up_turns = 99")
    .start();
    scene.wait_until(25, |scene| {
        assert_eq!(scene.at('a').y, 1);
        scene.who('a').body.status == Status::Escaped
    });
}

#[test]
fn with_no_way_off_the_map_a_runner_takes_the_loop_and_not_the_dead_end() {
    // The side rooms mirror each other, but only one has a second door, on a passage round to the hall.
    let drawing = "
        #########################
        #########################
        #.....#...........#.....#
        #.....'.....a.....'.....#
        #.....#...........#.....#
        #######...........###'###
        #######...........###.###
        #######...........###.###
        #######.....@.....###.###
        #######...........'...###
        #########################";
    let mirrored: String =
        drawing.split_whitespace().flat_map(|row| row.chars().rev().chain(['\n'])).collect();
    let ends_at = |drawing: &str| {
        let mut scene =
            Scene::stage(drawing).fortitude('a', 9).rules("[squads]\ngive_up_turns = 99").start();
        let layout = |scene: &Scene, pos| scene.game.world.map.layout().is_dead_end(pos);
        let mut through_side_room = false;
        for _ in 0..9 {
            scene.wait(1);
            assert!(!layout(&scene, scene.at('a')));
            through_side_room |= (scene.at('a').x - 12).abs() > 5;
        }
        assert!(through_side_room);
        scene.at('a').x
    };
    assert!(ends_at(drawing) > 16 && ends_at(&mirrored) < 8);
}

#[test]
fn one_who_breaks_at_a_noise_hides_and_runs_on_seeing_the_threat() {
    let mut scene =
        Scene::stage("##########, #@+..a...+, ##########,").calm().fortitude('a', 9).start();
    scene.play(Command::Demand);
    assert!(scene.is_doing('a', "hide"));
    scene.play(Command::Move(Dir::East));
    assert!(scene.is_doing('a', "run"));
}

#[test]
fn a_sleeper_wakes_only_to_noise() {
    let mut scene = Scene::stage("###### #@..a# ######").calm().set('a', "asleep", true).start();
    scene.wait(10);
    assert!(!scene.who('a').mind.alert);
    scene.play(Command::Demand);
    assert!(scene.who('a').mind.alert);
}

#[test]
fn a_prisoner_stays_down_while_watched_and_rearms_when_left() {
    let mut scene = Scene::stage("############ #@'..a...#b# ############")
        .fortitude('a', 13)
        .rules("[squads]\ngive_up_turns = 99")
        .start();
    scene.play(Command::Demand);
    assert!(scene.who('a').body.hands_up);
    scene.wait(12);
    assert!(scene.who('a').body.hands_up && scene.framed('a').morale.free_total() >= 11);
    scene.play(Command::Close(Dir::East));
    scene.wait_until(5, |scene| scene.is_doing('a', "rearm"));
}

#[test]
fn a_fighter_will_not_step_where_its_nerve_would_fail() {
    let mut scene = Scene::stage(
        "###########
         #@#......b#
         #.#####.###
         #.......###
         ###########",
    )
    .fortitude('b', 19)
    .start();
    scene.wait_until(20, |scene| scene.who('b').sees_foe());
    let mut pair = Scene::stage("########### #@#.....ab# #.#####.### #.......### ###########")
        .fortitude('a', 15)
        .fortitude('b', 10)
        .rules("planning.enabled = false")
        .start();
    pair.wait(20);
    assert_eq!(
        (pair.stance('a'), pair.at('a').y),
        (Stance::Fight, 2),
        "the last cell from which it sees its friend"
    );
}

#[test]
fn a_fighter_knows_that_leaving_the_gun_crew_would_cost_its_nerve() {
    let mut scene = Scene::stage("############ #@........m# #.........a# ############")
        .fortitude('m', 12)
        .set('a', "ammo", 0)
        .rules("[utility]\nadvance.manning_gun = 0")
        .start();
    scene.wait(1);
    let terms = |scene: &Scene| {
        let options = scene.framed('m').mind.options;
        options.into_iter().find(|option| option.action.as_str() == "advance").unwrap().terms
    };
    assert!(terms(&scene).iter().all(|term| term.name != "nerve would fail"));
    let gunner = scene.id('m');
    let mate = scene.id('a');
    scene.game.world.people.place(gunner, Pos::new(9, 1));
    scene.game.world.people.place(mate, Pos::new(10, 2));
    scene.wait(1);
    assert_eq!(scene.line('m', Factor::Crew), 4);
    assert!(terms(&scene).iter().any(|term| term.name == "nerve would fail"));
}

#[test]
fn people_use_the_nearest_table_and_bed_on_foot_however_many_there_are() {
    let scene = Scene::new(&format!(
        "{walls} #{tables}# #{beds}# {floor} {floor} #@#{gap}_# #{split}.# #{gap}._%# #ab%__{rest}# {walls}",
        walls = "#".repeat(72),
        tables = "%".repeat(70),
        beds = "_".repeat(70),
        floor = format_args!("#{}#", ".".repeat(70)),
        gap = ".".repeat(67),
        split = "#".repeat(69),
        rest = ".".repeat(65),
    ));
    let habits = |letter| (scene.who(letter).habits.table, scene.who(letter).habits.bed);
    assert_eq!(habits('a'), (Some(Pos::new(3, 8)), Some(Pos::new(4, 8))));
    assert_eq!(habits('b'), (Some(Pos::new(3, 8)), Some(Pos::new(5, 8))));
}

#[test]
fn the_frame_keeps_the_memory_that_a_decision_used_and_names_its_target() {
    let mut scene = Scene::stage("####### #.@a.b# #######").start();
    scene.play(Command::Taunt(scene.id('a')));
    scene.play(Command::Strike(scene.id('a')));
    let framed = scene.framed('a');
    assert!(framed.decision_sentence(&scene.game.rules).contains("settling a grudge with you"));
    assert!(framed.mind.memories.iter().any(|memory| memory.deed == "strike" && memory.settled));
}
