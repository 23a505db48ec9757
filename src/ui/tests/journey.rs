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
    assert_eq!(rig.game().view().familiars[0].calls, 12);
    rig.resize(120, 45).assert_shows("Night owl");
}

#[test]
fn a_cleared_block_leads_to_a_perk_and_then_a_road_and_esc_loses_neither() {
    let mut rig = nearly_through(1);
    rig.keys("l Enter Enter").assert_shows("Take a perk");
    rig.keys("Esc Enter Enter").assert_shows("Take a perk");
    insta::assert_snapshot!("roads", rig.keys("Enter").text());
    rig.keys("Esc Enter Enter").assert_shows("Choose block 2 of 5");
    rig.keys("Down Enter");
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
fn a_campaign_is_saved_only_once_it_has_a_kit() {
    let mut rig = Rig::title();
    let saves_after = |rig: &mut Rig, keys: &str| {
        rig.keys(keys).app.save();
        Listing::all(&rig.app.context.home).len()
    };
    assert_eq!(saves_after(&mut rig, "n"), 0);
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
        let mut session = Session::start(source, 1, None, &context.home).unwrap();
        session.ask_for_overlay();
        Scene::play(session)
    });
    rig.assert_shows("Choose a kit");
    rig.keys("Enter").assert_shows("Open the overlay?");
}
