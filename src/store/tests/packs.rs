//! Packs: the docs' example, broken ones, and saves that outlive their folder.

use super::*;
use crate::store::source::Source;
use crate::world::{Outcome, Phase, Status};
use std::fs;

fn copy_of_the_example() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/the_docks");
    for file in fs::read_dir(example).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

fn load(folder: &Path) -> Result<Campaign, String> {
    Source { map: folder.to_owned(), ..Source::default() }
        .load_series(1)
        .map_err(|why| why.to_string())
}

fn end(campaign: &mut Campaign, game: &mut Game, outcome: Outcome) {
    game.world.phase = Phase::Over(outcome);
    campaign.finish_block(game);
}

#[test]
fn the_docs_pack_draws_no_warning_and_a_bot_plays_it_to_its_end() {
    let folder = copy_of_the_example();
    let mut campaign = load(&folder.path().join("pack.toml")).unwrap();
    let mut played = Vec::new();
    while campaign.outcome.is_none() {
        let mut game = campaign.move_on();
        assert!(game.world.map.warnings().is_empty() && game.rules.warnings().is_empty());
        let mut bot = Bot::new(BotKind::Tactician);
        while game.outcome().is_none() && game.turn() < 300 {
            game.command(&bot.choose(&Seat::at(&game))).unwrap();
        }
        played.push(game.world.map.name().to_owned());
        campaign.finish_block(&game);
    }
    assert_eq!(played, ["The Dock Gate", "The Sheds", "The Harbour Office"]);
    assert!(campaign.offer.is_empty() && !campaign.is_scored());
}

#[test]
fn the_docs_show_the_packs_files_as_they_are() {
    let folder = copy_of_the_example();
    let page = include_str!("../../../docs/missions.md");
    for file in ["pack.toml", "gate.txt"] {
        let text = std::fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(page.contains(&text), "{file}");
    }
}

#[test]
fn a_save_plays_on_through_every_map_after_the_folder_has_gone() {
    let folder = copy_of_the_example();
    let mut campaign = load(folder.path()).unwrap();
    let game = campaign.move_on();
    let bytes = Save { game, campaign: Some(campaign), log: Vec::new() }.to_bytes().unwrap();
    folder.close().unwrap();
    let Save { mut game, campaign, .. } = open(&bytes).unwrap();
    let mut campaign = campaign.unwrap();
    end(&mut campaign, &mut game, Outcome::Failed);
    let mut game = campaign.move_on();
    assert_eq!((game.world.map.name(), game.rules.duties.rescue.turns), ("The Sheds", 30));
    let partner = game.world.partners().next().unwrap().id;
    assert_eq!(game.world.people[partner].identity.fortitude, 14);
    game.world.people[partner].retire(Status::Dead);
    end(&mut campaign, &mut game, Outcome::Cleared);
    let mut game = campaign.move_on();
    assert_eq!(game.world.partners().count(), 0);
    end(&mut campaign, &mut game, Outcome::Cleared);
    assert!(campaign.headline().starts_with("You have finished The Docks"));
}

#[test]
fn a_broken_pack_is_blamed_on_a_file_and_a_line() {
    let many = format!("name = 'x'\nmaps = [{}]", "'gate.txt', ".repeat(201));
    for (file, text, words) in [
        ("pack.toml", "name = 'x'\nmaps = [\n'gate.txt',\n'gone.txt']", "pack.toml: line 4"),
        ("pack.toml", "name = 'x'\nmaps = ['../gate.txt']", "leaves the pack's folder"),
        ("pack.toml", "name = 'x'\nmaps = ['..\\gate.txt']", "leaves the pack's folder"),
        (
            "pack.toml",
            "name = 'x'\nmaps = ['gate.txt']\nrules = '/rules.toml'",
            "leaves the pack's",
        ),
        ("pack.toml", "name = 'x'\nmap = ['gate.txt']", "did you mean `maps`"),
        ("pack.toml", "name = 'x'\nmaps = []", "from 1 to 200 maps"),
        ("pack.toml", &many, "from 1 to 200 maps"),
        ("rules.toml", "\n[duties.rescue]\nturns = 'soon'", "rules.toml: line 3"),
        ("sheds.txt", "#@e#\n[[objectives]]\ndo = 'seize'", "sheds.txt: line 2"),
    ] {
        let folder = copy_of_the_example();
        fs::write(folder.path().join(file), text).unwrap();
        let error = load(folder.path()).unwrap_err();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_followed() {
    let folder = copy_of_the_example();
    let elsewhere = copy_of_the_example();
    let map = folder.path().join("gate.txt");
    fs::remove_file(&map).unwrap();
    std::os::unix::fs::symlink(elsewhere.path().join("gate.txt"), map).unwrap();
    assert!(load(folder.path()).unwrap_err().contains("leaves the pack's folder"));
}

#[test]
fn a_pack_may_fork_and_have_a_kit_and_perks_as_the_campaign_does() {
    let folder = copy_of_the_example();
    let manifest = "name = 'x'\ncampaign = true\nrules = 'rules.toml'\n\
                    maps = ['gate.txt', ['sheds.txt', 'office.txt']]";
    fs::write(folder.path().join("pack.toml"), manifest).unwrap();
    let mut campaign = load(folder.path()).unwrap();
    let mut game = campaign.move_on();
    assert_eq!(game.rules.combat.gunpoint_range, 6, "the negotiator's");
    game.world.mission_mut().objectives[0].standing = crate::Standing::Won;
    end(&mut campaign, &mut game, Outcome::Cleared);
    assert_eq!((campaign.offer.len(), campaign.roads().len()), (4, 2));
}
