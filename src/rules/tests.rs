use super::*;
use crate::text::TomlFile;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

#[test]
fn each_kind_of_mistake_is_reported_where_it_stands() {
    for (toml, line, column, says) in [
        ("\n[factors.alies]\nvalue = 1", 2, 10, "`allies`"),
        ("[factors.dread]\n  valeu = 1", 2, 3, "`value`"),
        ("[utility.run]\nthreat_naer = 1", 2, 1, "`threat_near`"),
        ("[ghosts.x]\nability = 'wale'", 2, 1, "`wail`"),
        ("[bands]\nfight = 'high'", 2, 1, "a whole number"),
        ("[bands]\nposture = 17", 2, 1, "overlap"),
        ("[ghosts.x]\n\ntravel_chance = 0.6", 3, 1, "sum past 1"),
        ("[ghosts.x]\nsls_chance = -0.1", 2, 1, "0 to 1"),
        ("extends = 'clasic'", 1, 1, "`classic`"),
        ("[speech.x]\non = ['aim']\nsay = ['{freind}']", 3, 1, "`friend`"),
        ("[bands\n", 1, 7, "]"),
    ] {
        let problem = Rules::from_toml(toml).unwrap_err();
        assert_eq!((problem.line, problem.column), (line, column), "{toml}: {problem}");
        assert!(problem.message.contains(says), "{toml}: {problem}");
    }
}

#[test]
fn a_printed_rule_set_reads_back_the_same() {
    for (name, rules) in [("standard", Rules::standard()), ("classic", Rules::classic())] {
        assert_eq!(Rules::from_toml(&commented_toml(name).unwrap()).unwrap().book, rules.book);
        assert!(rules.warnings().is_empty());
    }
}

#[test]
fn a_new_type_takes_the_defaults_and_evidence_of_its_own() {
    let rules =
        Rules::from_toml("[ghosts.drifter]\ntravel_chance = 0.6\ninteract_chance = 0.2").unwrap();
    assert_eq!(rules.book.ghosts["drifter"].disturb_chance, 0.5);
    assert!(rules.warnings().is_empty());
    let twin = Rules::from_toml("[ghosts.twin]\nevidence = ['sls', 'cold', 'emf']").unwrap();
    assert!(twin.warnings()[0].message.contains("same evidence"));
}

#[test]
fn a_retired_key_loads_with_a_warning() {
    let file = TomlFile::parse("[combat]\nbayonets = 1", 0).unwrap();
    let rules = Rules::from_file(&file, &[&["combat", "bayonets"]]).unwrap();
    assert_eq!((rules.warnings()[0].line, rules.book.clone()), (2, Rules::standard().book));
}

#[test]
fn stored_rules_take_built_in_values_for_keys_they_lack() {
    let mut stored = serde_json::to_value(Rules::classic()).unwrap();
    stored.as_object_mut().unwrap().remove("senses");
    assert_eq!(serde_json::from_value::<Rules>(stored).unwrap().book, Rules::classic().book);
}

#[test]
fn training_puts_the_stated_shares_in_the_fight_band() {
    let rolls = &Rules::standard().book.training;
    let share = |training, least: usize| {
        let sum = |weights: &[u16]| weights.iter().sum::<u16>();
        sum(&rolls.weights(training)[least..]) * 100 / sum(rolls.weights(training))
    };
    assert_eq!(share(Training::Untrained, 17), 19);
    assert_eq!(share(Training::Trained, 17), 50);
    assert_eq!(share(Training::Conditioned, 17), 90);
    // A crewed gun has +4 for the crew and +2 for seeing them.
    assert_eq!(share(Training::Gunner, 17 - 6), 98);
}

/// Fails if an upgrade of `rand` changes its sampling, and with it every seeded game.
#[test]
fn a_seed_still_rolls_the_same_fortitudes() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let rolls = [0; 8].map(|_| Rules::standard().book.training.roll(Training::Untrained, &mut rng));
    insta::assert_compact_debug_snapshot!(rolls, @"");
}
