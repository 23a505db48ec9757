//! The screens between a campaign's blocks.

use super::*;
use crate::game::campaign::{BLOCKS, Campaign};
use crate::store::save::Save;
use crate::store::slots::{Listing, Slot};
use crate::world::Status;

/// A campaign whose block is one prisoner, who is beside the player, and one who has got away.
fn nearly_through(block: usize) -> Rig {
    let mut scene = Stage::stage("###### #@a.b# ######").fortitude('a', 0).start();
    scene.who_mut('b').body.status = Status::Escaped;
    let campaign = Campaign::at_block(1, &Rules::standard(), block);
    let mut settings = Settings::default();
    settings.animation = false;
    Rig::new(settings, |_| Scene::play(Session::new(scene.game, Some(campaign))))
}

#[test]
fn a_campaign_opens_on_its_kits_and_starts_with_the_one_chosen() {
    let mut rig = Rig::title();
    insta::assert_snapshot!("kits", rig.keys("n").text());
    rig.click_on("Medium");
    insta::assert_snapshot!("way_in", rig.text());
    rig.keys("Enter");
    assert_eq!(rig.game().view().familiars[0].calls, 12);
    rig.resize(120, 45).assert_shows("Night owl");
}

#[test]
fn a_cleared_block_leads_to_a_perk_and_then_a_road_and_esc_loses_neither() {
    let mut rig = nearly_through(1);
    rig.keys("l Enter Enter").assert_shows("Take a perk");
    rig.keys("Esc Enter Enter").assert_shows("Take a perk");
    insta::assert_snapshot!("roads", rig.keys("Enter").text());
    rig.keys("Esc Enter Enter").assert_shows("Choose mission 2 of 5");
    rig.keys("Down Enter").assert_shows("Pick a way in");
    rig.keys("Esc").assert_shows("Choose mission 2 of 5");
    rig.keys("Down Enter b");
    assert_eq!((rig.game().turn(), rig.game().outcome()), (0, None));
}

#[test]
fn the_last_block_leads_to_the_ending_and_then_the_title() {
    let mut rig = nearly_through(BLOCKS);
    rig.keys("l Enter").assert_shows("The district is yours");
    rig.keys("Enter").assert_shows("b ran from");
    assert!(rig.keys("Enter").app.session().is_none());
}

#[test]
fn esc_on_the_kits_goes_back_to_the_title_and_starts_nothing() {
    let mut rig = Rig::title();
    let title = rig.text();
    assert!(rig.keys("n Esc").app.session().is_none());
    assert_eq!(rig.text(), title);
}

#[test]
fn a_campaign_is_saved_only_once_it_has_a_kit_and_a_way_in() {
    let mut rig = Rig::title();
    let saves_after = |rig: &mut Rig, keys: &str| {
        rig.keys(keys).app.save();
        Listing::all(&rig.app.context.home).len()
    };
    assert_eq!(saves_after(&mut rig, "n"), 0);
    assert_eq!(saves_after(&mut rig, "Enter"), 0);
    assert_eq!(saves_after(&mut rig, "Enter"), 1);
    let name = Listing::all(&rig.app.context.home)[0].title.clone();
    rig.app = App::new(Rig::title().app.context, Scene::title(&rig.app.context));
    rig.resize(80, 24).assert_shows(&format!("Continue: {name}"));
}

#[test]
fn a_campaign_resumed_between_blocks_shows_the_same_debrief() {
    let mut rig = nearly_through(2);
    let home = rig.app.context.home.clone();
    let debrief = rig.keys("l Enter").text();
    let run = &rig.app.session().unwrap().run;
    let save = Save { game: run.game().clone(), campaign: run.campaign.clone(), log: Vec::new() };
    Slot::fresh(&home).write(&save).unwrap();
    assert!(Listing::all(&home)[0].title.starts_with("Campaign block 2"));
    rig.app = App::new(Rig::title().app.context, Scene::title(&rig.app.context));
    assert_eq!(rig.keys("c").text(), debrief);
}

#[test]
fn a_campaign_started_with_the_overlay_still_asks_for_its_kit() {
    let mut rig = Rig::new(Settings::default(), |context| {
        let source = Source { map: "campaign".into(), ..Source::default() };
        let mut session = Session::start(source, Some(1), None, &context.home).unwrap();
        session.ask_for_overlay();
        Scene::play(session)
    });
    rig.assert_shows("Choose a kit");
    rig.keys("Enter Enter").assert_shows("Open the overlay?");
}

fn at_the_bank() -> Rig {
    Rig::new(Settings::default(), |context| {
        let source = Source { map: "bank".into(), ..Source::default() };
        Scene::play(Session::start(source, Some(1), None, &context.home).unwrap())
    })
}

#[test]
fn a_mission_opens_on_its_plan_with_nobody_on_it_and_then_shows_its_objectives() {
    let mut rig = at_the_bank();
    insta::assert_snapshot!("briefing", rig.text());
    rig.keys("b").assert_shows("★ Free the hostages");
    assert_eq!(rig.game().world.player().pos(), rig.game().world.map.ways_in()[1].at);
}

#[test]
fn the_partners_key_twice_says_hold_and_twice_more_says_follow() {
    let mut rig = at_the_bank();
    let post = |rig: &Rig| rig.game().view().others[0].post;
    assert!(post(rig.keys("a P P")).is_some());
    assert!(post(rig.keys("P P")).is_none());
}

#[test]
fn the_picker_plays_a_folder_that_is_a_pack() {
    let mut rig = Rig::title();
    let typed: Vec<String> = "examples/the_d".chars().map(String::from).collect();
    rig.keys("o").keys(&typed.join(" ")).assert_shows("a pack of 3 maps");
    rig.keys("Enter a");
    assert_eq!(rig.game().world.map.name(), "The Dock Gate");
}
