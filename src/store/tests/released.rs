//! Files that earlier releases wrote. Never regenerate them: if a test here fails, the change needs
//! a migration.

use super::*;
use crate::rules::{REBALANCE, Rules, settings_in};

const SAVES: [&str; 10] = [
    "v1/campaign",
    "v1/mid-fight",
    "v1/between-blocks",
    "v1/random-ghosts",
    "v1/house-rules",
    "v2/night-fight",
    "v2/mid-case",
    "v2/mid-campaign",
    "v2/between-blocks",
    "v2/house-rules",
];

fn read(name: &str) -> Vec<u8> {
    std::fs::read(fixture("..").join(name)).unwrap()
}

/// Each `NAME.facts.json` is what the release itself said of `NAME.save`.
#[test]
fn saves_hold_the_same_facts_and_play_on() {
    for name in SAVES {
        let save = open(&read(&format!("{name}.save"))).unwrap();
        let again = open(&save.to_bytes().unwrap()).unwrap();
        let mut then: Value = serde_json::from_slice(&read(&format!("{name}.facts.json"))).unwrap();
        for enemy in then["frame"]["enemies"].as_array_mut().unwrap() {
            if let Some(role) = enemy.as_object_mut().unwrap().remove("role") {
                enemy["kind"] = role;
            }
        }
        // A room's name is put into words when it is shown. Its place is what was stored.
        for case in then.get_mut("cases").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(lair) = case["lair"].as_object_mut() {
                lair.remove("name");
            }
        }
        assert_holds(&without_held_lines(facts_of(&save), &mut then), &then, name);
        assert_holds(&without_held_lines(facts_of(&again), &mut then), &then, name);
        play_on(save);
    }
}

/// What holds a stance was a note in those releases, and is now the last line of the sum.
fn without_held_lines(mut now: Value, then: &mut Value) -> Value {
    let enemies = now["frame"]["enemies"].as_array_mut().unwrap();
    for (enemy, was) in enemies.iter_mut().zip(then["frame"]["enemies"].as_array_mut().unwrap()) {
        let lines = enemy["morale"]["lines"].as_array_mut().unwrap();
        if let Some(held) = lines.pop_if(|line| line["factor"] == "stance_held") {
            let total = enemy["morale"]["total"].as_i64().unwrap();
            enemy["morale"]["total"] = json!(total - held["value"].as_i64().unwrap());
            was["morale"].as_object_mut().unwrap().remove("note");
        }
    }
    now
}

/// Moves every built-in number, the bands past any that a user's could sit beside.
fn rebalance(values: &mut Value) {
    for leaf in crate::leaves(values) {
        if let Some(whole) = leaf.as_i64() {
            *leaf = json!(whole + 1);
        } else if let Some(chance) = leaf.as_f64() {
            *leaf = json!(chance * 1.1);
        }
    }
    values["bands"] = json!({ "fight": 40, "posture": 30, "flee": 20 });
}

#[test]
fn whatever_the_built_in_numbers_become_each_file_opens_with_the_values_that_its_user_stated() {
    let stated = ["bands.fight=12", "combat.cover_penalty=20"].map(|rule| rule.parse().unwrap());
    let rules = Rules::standard().overridden(&stated).unwrap();
    let setup = crate::turn::setup::Setup::new(&crate::Map::bundled("ten").unwrap(), &rules, 1);
    let todays = save_of(&setup.start()).to_bytes().unwrap();
    let rules_in_everything = || {
        let mut all = Vec::new();
        for bytes in SAVES.map(|name| read(&format!("{name}.save"))).iter().chain([&todays]) {
            let save = open(bytes).unwrap();
            all.push(json!([&save.game.rules, &save.campaign.map(|run| run.rules_now())]));
        }
        all
    };
    let before = rules_in_everything();
    REBALANCE.set(Some(rebalance));
    let after = rules_in_everything();
    assert_holds(&after[SAVES.len()], &before[SAVES.len()], "today's rules");
    // A key that is newer than a save takes the built-in value, whatever that is.
    let released = crate::text::TomlFile::parse(
        &String::from_utf8(read("v2/standard-printed.toml")).unwrap(),
        0,
    )
    .unwrap()
    .value;
    for (path, _) in settings_in(&released) {
        for (before, after) in before.iter().zip(&after) {
            for run_or_game in ["/0/", "/1/"] {
                let key = format!("{run_or_game}{}", path.join("/"));
                assert_eq!(after.pointer(&key), before.pointer(&key), "{key}");
            }
        }
    }
    let [bands, combat] = ["bands", "combat"].map(|table| &after[SAVES.len()][0][table]);
    assert_eq!((&bands["fight"], &combat["cover_penalty"]), (&json!(12), &json!(20)));
    for release in ["v1", "v2"] {
        let in_force =
            json!(open(&read(&format!("{release}/house-rules.save"))).unwrap().game.rules);
        let text = String::from_utf8(read(&format!("{release}/house-rules.toml"))).unwrap();
        let text = text.replace("sees_player", "sees_threat");
        let mut file = crate::text::TomlFile::parse(&text, 0).unwrap().value;
        file["combat"].as_object_mut().unwrap().remove("takedown_base");
        for (path, value) in settings_in(&file) {
            let found = in_force.pointer(&format!("/{}", path.join("/"))).unwrap();
            assert!(
                found == value || found.is_number() && found.as_f64() == value.as_f64(),
                "{path:?}"
            );
        }
    }
    let recording = Recording::open(&fixture("../v2/campaign.jsonl.gz")).unwrap();
    assert_eq!(recording.header.rules.bands.posture, 11);
    assert_eq!(Rules::from_bytes(&read("v2/standard-printed.toml")).unwrap().bands.posture, 11);
}

#[test]
fn the_second_releases_recording_of_a_campaign_opens_whole() {
    let mut recording = read_whole(&fixture("../v2/campaign.jsonl.gz"));
    let blocks: Vec<_> = recording.parts.iter().filter_map(|part| part.block).collect();
    assert_eq!((blocks, recording.cut_off_at), (vec![1, 2, 3, 4, 5], None));
    for index in 0..recording.frames.len() {
        recording.turn_to(recording.frames[index].part).unwrap();
        assert_eq!(recording.frame(index).unwrap().turn, recording.frames[index].turn);
    }
}

#[test]
fn the_second_releases_rules_files_load_without_a_warning() {
    for name in ["standard-printed", "classic-printed", "house-rules"] {
        let rules = Rules::from_bytes(&read(&format!("v2/{name}.toml"))).unwrap();
        assert_eq!(rules.warnings(), [], "{name}");
    }
    let rules = Rules::from_bytes(&read("v2/house-rules.toml")).unwrap();
    let with_old_perks = rules.with_kit(crate::text::Name::new("quartermaster")).unwrap();
    assert_eq!(with_old_perks.player.health, rules.player.health + 4);
}

#[test]
fn files_of_the_first_release_still_open() {
    let Save { mut game, campaign, log } =
        open(&std::fs::read(fixture("campaign.save")).unwrap()).unwrap();
    let campaign = campaign.unwrap();
    let mut recording = Recording::open(&fixture("recording.jsonl")).unwrap();
    let last = recording.frame(usize::MAX).unwrap();
    let home = Home::at(fixture(""));
    let settings = Settings::load(&home, |keys| crate::ui::Keymap::new(keys).map(drop)).unwrap();
    insta::assert_debug_snapshot!((
        (
            game.world.map.name(),
            game.turn(),
            Fates::of(&game.world),
            game.frame().player.health,
            log.len()
        ),
        (campaign.seed, campaign.block(), campaign.score(), &campaign.perks),
        (
            recording.cut_off_at,
            last.turn,
            last.enemies.iter().map(|enemy| enemy.morale.total).sum::<i32>()
        ),
        scores::load(&home).unwrap(),
        settings,
    ));
    game.command(&Command::Wait).unwrap();
}

fn facts_of(Save { game, campaign, log }: &Save) -> Value {
    let view = game.view();
    let page = |case: &crate::observe::CaseFile| {
        json!({
            "id": case.id, "at_rest": case.at_rest,
            "readings": Evidence::iter().take(5).map(|kind| case.readings.get(&kind)).collect::<Vec<_>>(),
            "tether": if let [only] = case.tethers[..] { Some(only) } else { None },
            "name": case.life.as_ref().map(|life| &life.name),
            "lair": case.lair.as_ref().map(|lair| lair.1),
        })
    };
    let run = |campaign: &Campaign| {
        json!({
            "seed": campaign.seed, "block": campaign.block(), "score": campaign.score(),
            "upgrades": campaign.perks, "offer": campaign.offer, "kit": campaign.kit,
            "record": campaign.record, "supplies": campaign.supplies,
            "acquaintances": campaign.acquaintances.iter().map(|known| known.told()).collect::<Vec<_>>(),
        })
    };
    json!({
        "frame": game.frame(), "seed": game.seed, "score": observe::score(&game.rules, &game.world), "log": log,
        "journal": view.cases.iter().map(page).collect::<Vec<_>>(),
        "cases": json!(view)["journal"]["cases"], "familiars": view.familiars,
        "known": view.tiles.rows(crate::grid::Tile::glyph),
        "campaign": campaign.as_ref().map(run),
    })
}

/// Everything in `then` is in `now`, which may have gained fields.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, value)| assert_holds(&now[key], value, &format!("{path}/{key}"))),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (index, item) in items.iter().enumerate() {
                assert_holds(&now[index], item, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

fn play_on(Save { mut game, campaign, .. }: Save) {
    if let Some(mut campaign) = campaign.filter(|campaign| !campaign.offer.is_empty()) {
        let earned = [&campaign.perks[..], &campaign.offer[..1]].concat();
        let kit = campaign.kit;
        game = campaign.move_on();
        assert_eq!((campaign.kit, campaign.perks), (kit, earned));
    }
    let mut bot = Bot::new(BotKind::Tactician);
    let first = game.turn();
    while game.outcome().is_none() && game.turn() < first + 60 {
        game.command(&bot.choose(&Seat::at(&game))).unwrap();
    }
    assert!(game.turn() > first);
}

#[test]
fn the_rules_that_the_first_release_printed_still_load() {
    let printed = std::fs::read(fixture("standard-printed.toml")).unwrap();
    assert_eq!(json!(crate::Rules::from_bytes(&printed).unwrap())["combat"]["cover_penalty"], 20);
}
