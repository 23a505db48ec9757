//! Which wins when the command line, a rules file, a kit, a perk and a map set the same thing.

use super::*;
use crate::rules::{Change, Rules, settings_in};
use crate::store::source::Source;
use crate::text::Name;

/// A value for a rule that is not what a kit or perk makes it.
fn other_than(value: &Value) -> Value {
    match value {
        Value::Bool(flag) => json!(!flag),
        _ => json!(value.as_f64().unwrap() as i64 + 3),
    }
}

fn at<'a>(rules: &'a Value, path: &[String]) -> &'a Value {
    path.iter().fold(rules, |table, key| &table[key])
}

#[test]
fn the_command_line_wins_over_every_kit_and_perk_and_the_campaigns_shares() {
    let standard = Rules::standard();
    let kits = standard.kits.iter().map(|(&name, kit)| (name, vec![], json!([kit.set, kit.add])));
    let perks = standard
        .perks
        .iter()
        .map(|(&name, perk)| (standard.campaign.kit, vec![name], json!([perk.set, perk.add])));
    let shares = standard.campaign.shares.keys().map(|kind| {
        (standard.campaign.kit, vec![], json!([{ "kinds": { kind.as_str(): { "share": 0 } } }]))
    });
    let mut checked = 0;
    for (kit, perks, changes) in kits.chain(perks).chain(shares) {
        let in_force = |changes: Vec<Change>| {
            let source =
                Source { map: "campaign".into(), kit: Some(kit), changes, ..Source::default() };
            let mut campaign = Campaign::new(1, &source.load_rules().unwrap(), false);
            campaign.perks = perks.clone();
            json!(campaign.roads()[0].setup.rules)
        };
        let usual = in_force(Vec::new());
        let paths = changes.as_array().unwrap().iter().flat_map(settings_in).map(|(path, _)| path);
        let wanted: Vec<_> = paths.map(|path| (other_than(at(&usual, &path)), path)).collect();
        let setting = |(value, path): &(Value, Vec<String>)| {
            Change::setting(&path.join("."), &value.to_string())
        };
        let rules = in_force(wanted.iter().map(|one| setting(one).unwrap()).collect());
        for (value, path) in &wanted {
            let found = at(&rules, path);
            assert!(
                found == value || found.is_number() && found.as_f64() == value.as_f64(),
                "{path:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 30);
}

fn source_of(folder: &tempfile::TempDir, rules: &str, settings: &[&str]) -> Source {
    let supplies =
        "health = 1\nammo = 1\nflashbangs = 1\nsmoke = 1\ncuffs = 1\nbandages = 1\ncamera = false";
    let [map, file] = ["map.txt", "rules.toml"].map(|name| folder.path().join(name));
    std::fs::write(&map, format!("#####\n#@.e#\n#####\n[player]\n{supplies}")).unwrap();
    std::fs::write(&file, rules).unwrap();
    let changes = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    Source { map, rules: Some(file), changes, kit: Some(Name::new("medium")), ..Source::default() }
}

#[test]
fn the_command_line_wins_over_a_maps_supplies_and_a_kit_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let settings = "player.health=7 weapons.player.rounds=7 player.flashbangs=7 player.smoke=7 \
                    player.cuffs=7 player.bandages=7 player.camera=true";
    let settings: Vec<&str> = settings.split(' ').collect();
    let supplies = |settings: &[&str]| {
        let world = source_of(&folder, "", settings).load(1).unwrap().start().world;
        let player = &world.supplies;
        let counts = [player.flashbangs, player.smoke, player.cuffs, player.bandages];
        (world.player_health().left, world.player().body.gun.rounds(), counts, player.has_camera)
    };
    assert_eq!(supplies(&settings), (7, 7, [7; 4], true));
    assert_eq!(supplies(&settings[..1]), (7, 1, [1; 4], false));
}

#[test]
fn the_command_line_still_wins_over_a_perk_taken_after_a_save() {
    let settings = ["knacks.cuff_range=2", "knacks.door_pins=0"].map(|text| text.parse().unwrap());
    let rules = Rules::standard().overridden(&settings).unwrap();
    let mut campaign = Campaign::new(1, &rules, false);
    let save = Save { game: campaign.begin(), campaign: Some(campaign), log: Vec::new() };
    let rules = open(&save.to_bytes().unwrap()).unwrap().campaign.unwrap().rules;
    let perk = Name::new("thrown_cuffs");
    assert_eq!(rules.with_perk(perk).unwrap().perk_effects.cuff_range, 2);
    let needless = Name::new("boot");
    assert!(rules.perks_to_offer(true).iter().all(|offered| offered.0 != needless));
}

#[test]
fn a_files_value_that_is_replaced_gets_a_warning_on_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "[combat]\ngunpoint_range = 9\nburst_rounds = 3\n[player]\nsmoke = 9\n[light]\nnight_eyes = 1";
    let warnings = |rules: &str, settings: &[&str]| {
        let rules = source_of(&folder, rules, settings).load(1).unwrap().rules;
        rules.warnings().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let found = warnings(rules, &[]);
    let expected =
        [("line 2", "the kit medium"), ("line 7", "the perk night_owl"), ("line 5", "the map's")];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    for (warning, (line, who)) in found.iter().zip(expected) {
        assert!(warning.starts_with(line) && warning.contains(who), "{warning}");
    }
    assert_eq!(warnings(rules, &["player.smoke=9"]).len(), 2);
    assert_eq!(warnings(&crate::rules::commented_toml("standard").unwrap(), &[]), [""; 0]);
}
