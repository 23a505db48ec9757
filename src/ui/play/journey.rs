//! The screens between a campaign's blocks: a kit, a perk, a road, a way in, and the ending.

use super::Session;
use super::chooser::Chooser;
use super::dialogs::save_and_leave;
use super::session::{Opening, Question};
use super::way_in::WayIn;
use crate::game::campaign::{Briefing, Campaign, Partner, Reward, Road};
use crate::map::{Light, Meaning};
use crate::rules::{KitChanges, Rules};
use crate::store::slots::Slot;
use crate::store::source::Source;
use crate::text::{Name, capitalised, counted, listed, spaced};
use crate::turn::setup::Setup;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::panel::Card;
use crate::ui::stack::{Exit, Next, Screen};
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::Page;
use crate::world::Supplies;

const HEADING: u16 = 12;

fn title_of(name: Name) -> String {
    capitalised(&spaced(name.as_str()))
}

/// A perk's name, and what it does.
pub fn perk_line(rules: &Rules, perk: Name) -> TextLine {
    let about = rules.perks.get(&perk).map_or("", |perk| &perk.about);
    TextLine::of(Ink::Good, format!("{}. ", title_of(perk))).and(Ink::Text, about)
}

fn supplies(rules: &Rules, changes: &KitChanges) -> String {
    let player = Supplies::new(rules, changes);
    let counts = [
        format!("{} health", changes.health.unwrap_or(rules.player.health)),
        counted(changes.ammo.unwrap_or(rules.player_weapon().rounds), "round"),
        counted(player.flashbangs, "flashbang"),
        format!("{} smoke", player.smoke),
        format!("{} cuffs", player.cuffs),
        counted(player.bandages, "bandage"),
    ];
    listed(&counts)
}

/// The first thing that has to be picked before a run begins.
pub fn open_run(session: &mut Session, opening: Opening) -> Next<Session> {
    match (&session.run.campaign, session.source.clone()) {
        (Some(campaign), _) if opening.needs_a_kit => Next::open(kits(campaign, opening)),
        (Some(campaign), _) => match &campaign.roads()[..] {
            [only] => Next::open(way_in(only.clone(), Some(opening))),
            _ => Next::open(roads(campaign, Some(opening))),
        },
        (None, Some(source)) => {
            let Ok(setup) = source.load(session.game().seed) else { return Next::Stay };
            let chosen = setup.clone();
            let go = move |session: &mut Session, context: &Context, way: usize| {
                session.source = Some(Source { entry: Some(way), ..source.clone() });
                session.question = Some(Question::Guesses);
                begin_run(session, context, opening);
                session.replace_game(Setup { entry: Some(way), ..chosen.clone() }.start());
            };
            Next::open(WayIn::new(&setup, go, |_| Next::Leave(Exit::Title)))
        }
        (None, None) => Next::Stay,
    }
}

fn begin_run(session: &mut Session, context: &Context, opening: Opening) {
    session.storage.save_in(Slot::fresh(&context.home));
    if opening.then_overlay {
        session.ask_for_overlay();
    }
}

/// The choice of roads or of ways in, whichever there is. `opening` is for the first map of a run.
fn onward(session: &mut Session, context: &Context, opening: Option<Opening>) -> Next<Session> {
    let Some(campaign) = &session.run.campaign else { return Next::Close };
    match &campaign.roads()[..] {
        [only] => take_road(session, context, only, opening),
        _ => Next::swap(roads(campaign, opening)),
    }
}

fn take_road(
    session: &mut Session,
    context: &Context,
    road: &Road,
    opening: Option<Opening>,
) -> Next<Session> {
    if road.setup.map.ways_in().len() > 1 {
        return Next::swap(way_in(road.clone(), opening));
    }
    set_out(session, context, road, opening);
    Next::Close
}

fn set_out(session: &mut Session, context: &Context, road: &Road, opening: Option<Opening>) {
    opening.into_iter().for_each(|opening| begin_run(session, context, opening));
    session.change_campaign(|campaign| campaign.set_out(road));
}

fn way_in(road: Road, opening: Option<Opening>) -> WayIn {
    let setup = road.setup.clone();
    let go = move |session: &mut Session, context: &Context, way: usize| {
        let mut road = road.clone();
        road.setup.entry = Some(way);
        set_out(session, context, &road, opening);
    };
    let back = move |session: &mut Session| match (&session.run.campaign, opening) {
        (Some(campaign), _) if campaign.roads().len() > 1 => Next::swap(roads(campaign, opening)),
        (Some(campaign), Some(opening)) if opening.needs_a_kit => {
            Next::swap(kits(campaign, opening))
        }
        (_, Some(_)) => Next::Leave(Exit::Title),
        (_, None) => Next::Close,
    };
    WayIn::new(&setup, go, back)
}

fn kits(campaign: &Campaign, opening: Opening) -> Chooser {
    let missions = capitalised(&counted(campaign.length(), "mission"));
    let words = format!(
        "{missions}, and one life. Between them you heal, and keep what you have not used."
    );
    let mut chooser = Chooser::new("Choose a kit", [TextLine::of(Ink::Dim, words)]);
    chooser.back = Some(Exit::Title);
    for (&name, kit) in &campaign.rules.kits {
        let Ok(rules) = campaign.rules.with_kit(name) else { continue };
        let lines = [TextLine::of(Ink::Text, &kit.about)]
            .into_iter()
            .chain(kit.perks.iter().map(|&perk| perk_line(&rules, perk)))
            .chain([TextLine::of(Ink::Dim, supplies(&rules, &KitChanges::default()))]);
        if campaign.kit == Some(name) {
            chooser.choices.cursor = chooser.choices.count();
        }
        let first_block = Campaign { kit: Some(name), ..campaign.clone() }.begin();
        chooser.add(
            Card::note(Ink::Strong, &title_of(name), lines),
            Some(first_block),
            move |session, context| {
                session.run.campaign.iter_mut().for_each(|campaign| campaign.kit = Some(name));
                onward(session, context, Some(opening))
            },
        );
    }
    chooser
}

fn perks(campaign: &Campaign) -> Chooser {
    let rules = &campaign.rules;
    let earned = match campaign.reward {
        Some(Reward::Perk(perk)) => Some(perk_line(rules, perk)),
        Some(Reward::Stores) => Some(TextLine::of(Ink::Good, "the stores.")),
        None => None,
    };
    let earned = earned.map(|line| TextLine::of(Ink::Text, "Your reward: ").then(line));
    let words = "You met every objective. A mission in which nobody dies widens this choice, and so does laying a ghost.";
    let mut chooser =
        Chooser::new("Take a perk", earned.into_iter().chain([TextLine::of(Ink::Dim, words)]));
    for (index, &perk) in campaign.offer.iter().enumerate() {
        let about = TextLine::of(Ink::Text, &rules.perks[&perk].about);
        chooser.add(
            Card::note(Ink::Strong, &title_of(perk), [about]),
            None,
            move |session, context| {
                session.run.campaign.iter_mut().for_each(|campaign| campaign.take_perk(index));
                session.storage.save_soon();
                move_on(session, context)
            },
        );
    }
    chooser
}

fn roads(campaign: &Campaign, opening: Option<Opening>) -> Chooser {
    let kit = || format!("You have {}.", supplies(&campaign.rules_now(), &campaign.supplies));
    let kit = campaign.has_kit_and_perks().then(kit);
    let words = Vec::from_iter(kit.into_iter().chain(campaign.partner.iter().map(Partner::told)));
    let title = format!("Choose mission {} of {}", campaign.block(), campaign.length());
    let mut chooser = Chooser::new(title, [TextLine::of(Ink::Dim, words.join(" "))]);
    chooser.back = opening.map(|_| Exit::Title);
    for road in campaign.roads() {
        let game = road.setup.start();
        let Briefing { place, light, facts } = Briefing::of(&road, &game);
        let lines = facts.into_iter().map(|(heading, words)| {
            TextLine::of(Ink::Dim, heading).fitted(HEADING).and(Ink::Text, capitalised(&words))
        });
        let aside = match light {
            Light::Day => TextLine::of(Ink::Key, "by day"),
            Light::Night => TextLine::of(Ink::Ghost, "by night"),
        };
        let card = Card { aside, indent: HEADING, ..Card::note(Ink::Strong, &place, lines) };
        chooser.add(card, Some(game), move |session, context| {
            take_road(session, context, &road, opening)
        });
    }
    chooser
}

/// The last page of a campaign. Closing it leaves the game.
struct Ending(Page);

impl Screen<Session> for Ending {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        match self.0.handle(gesture, session, context) {
            Next::Close => save_and_leave(session, Exit::Title),
            next => next,
        }
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        self.0.draw(canvas, session, context);
    }

    fn is_popup(&self) -> bool {
        true
    }
}

fn ending(campaign: &Campaign) -> Ending {
    let mut lines = vec![TextLine::of(Ink::Strong, campaign.headline()), TextLine::default()];
    lines.extend(campaign.epitaph().into_iter().map(|words| TextLine::of(Ink::Text, words)));
    lines.push(TextLine::default());
    for known in campaign.stories() {
        let ink = if known.figure.is == Meaning::Ghost { Ink::Ghost } else { Ink::Key };
        lines.push(
            TextLine::of(ink, known.name()).and(Ink::Text, &known.told()[known.name().len()..]),
        );
    }
    Ending(Page::new("What became of them", lines, 2))
}

/// From a debrief to whatever is next to choose, or out.
pub fn move_on(session: &mut Session, context: &Context) -> Next<Session> {
    match &session.run.campaign {
        Some(campaign) if !campaign.offer.is_empty() => Next::swap(perks(campaign)),
        Some(campaign) if campaign.at_fork => onward(session, context, None),
        Some(campaign) => Next::swap(ending(campaign)),
        None => save_and_leave(session, Exit::Title),
    }
}
