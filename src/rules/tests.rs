use super::*;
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
        ("[factors.grit]\nvalue = 1", 1, 10, "`value` and `why`"),
        ("[factors.x]\nvalue = 1\nwhy = ''\nwhen = ['alert',\n 'wonded']", 5, 2, "`wounded`"),
        ("[factors.x]\nvalue = 1\nwhy = ''\nunless = ['is_cook']", 4, 11, "is_gunner"),
        ("[factors.x]\nvalue = 1\nwhy = ''\nper = 'friends'", 4, 1, "`friends_in_sight`"),
        ("[factors.x]\nvalue = 1\nwhy = ''\nfade_turns = 2", 4, 1, "without `after`"),
        ("[factors.x]\nvalue = 1\nwhy = 'saw {ghost}'", 3, 1, "friend, leader, fallen, bond"),
        ("[factors.x]\nvalue = 1\nwyh = ''", 3, 1, "`why`"),
        ("[kinds.x]\nweapon = 'sword'", 2, 1, "machine_gun, player and rifle"),
        ("[kinds.soldier]\nweapon = 'sword'", 2, 1, "rifle"),
        ("[kinds.x]\nfactors.dred = 2", 2, 9, "`dread`"),
        ("[kinds.x]\nutility.hodl.base = 2", 2, 9, "`hold`"),
        ("[traits.x]\nglyph = 'x'", 2, 1, "weight"),
        ("[weapons.riffle]\naccuracy = 5", 1, 10, "`rifle`"),
        ("[abilities.x]\nsays = ''\neffects = ['slam']", 3, 12, "`slam_doors`"),
        ("[ghost_state.x]\nchance = 0.1", 1, 2, "`ghost_states`"),
        ("[plans.rush]\nat = 'thret'", 2, 1, "`threat`"),
        ("[plans.rush]\nutility.campng = 1", 2, 9, "`camping`"),
        ("[plans.rush]\ncall = 'To {rom}!'", 2, 1, "`room`"),
        ("[plans.rush]\ncountdown = 0", 2, 1, "at least a turn"),
        ("[plans.rush]\nparts = [{ needs = 'fight', told = '' }]", 2, 1, "`until`"),
        ("[[plans.rush.parts]]\nneeds = 'flee'\ntold = ''", 2, 1, "fight or posture"),
        ("[[plans.rush.parts]]\nneeds = 'fight'\ntold = ''\nthen = ['strom']", 4, 9, "`storm`"),
        ("[plans.ambush]\ncall = ''", 1, 8, "`utility` and `parts`"),
        ("[factor.x]\nvalue = 1", 1, 2, "`factors`"),
        ("[needs.x]\nshortest = 1\nlongest = 1\nper_turn = 0", 4, 1, "`per_turn`"),
        ("[needs.nicotine]\nshortest = 1", 1, 8, "is new, so it needs `per_turn`"),
        ("[terms.x]\nwhen = ['rounds != 0']", 2, 9, "`unless`"),
        ("[deed_groups.help]\nanswered_with = ['spit']", 2, 1, "goodwill"),
        ("[ghost_states.x]\nchance = 0.1\nsays = '{ghost} weeps'", 3, 1, "as it is"),
        ("[actions.x]\nstances = ['clam']", 2, 12, "`calm`"),
        ("[actions.x]\nstances = ['calm']\nmeets = 'hungre'", 3, 1, "`hunger`"),
        ("[actions.x]\nstances = ['calm']\ntarget = 'widow'", 3, 1, "`window`"),
        ("[actions.x]\nstances = ['calm']\ndoes = ['sey']", 3, 9, "`say`"),
        ("[actions.x]\nstances = ['calm']\ndoes = ['cuff']", 3, 9, "threat, foe"),
        ("[actions.x]\nstances = ['calm']\ndoes = ['reload', 'say']", 3, 9, "come last"),
        ("[actions.x]\nstances = ['calm']\ntarget = 'mate'\ndeed = 'spitt'", 4, 1, "`spit`"),
        ("[utility.smoke]\nbase = 1", 1, 10, "guard"),
        ("[deeds.x]\ngroup = 'ofend'\nweight = 1", 2, 1, "`offend`"),
        ("[terms.x]\nof = 'round'", 2, 1, "`rounds`"),
        ("[terms.x]\nof = 'rounds'\ncurve = [[2, 0], [1, 9]]", 3, 1, "order"),
        ("[speech.x]\non = ['smoke']\nsay = []", 2, 7, "patrol"),
        ("[ghost_states.x]\nparent = 'travle'\nchance = 0.1", 2, 1, "`travel`"),
        ("[ghost_states.x]\nchance = 0.1\nnext = 'rome'", 3, 1, "roam"),
        ("[ghost_states.x]\nchance = 0.1\nwhen = ['wounded']", 3, 1, "in_its_room"),
        ("[ghost_states.x]\nchance = 1.5", 2, 1, "0 to 1"),
        ("[ghost_states.x]\nchance = 0.6\n[ghost_states.y]\nchance = 0.6", 4, 1, "sum past 1"),
        ("[ghost_states.x]\nnext = 'y'\n[ghost_states.y]\nnext = 'x'", 2, 1, "no way out"),
        ("[ghosts.x]\nsls_chance = nan", 2, 14, "`nan`"),
        ("[bands]\nfight = 99999999999999999999999", 2, 9, "too large for TOML"),
        ("[ghosts.x]\ndescription = 1851-03-02", 2, 15, "as a date"),
    ] {
        let problem = Rules::from_toml(toml).unwrap_err();
        assert_eq!((problem.line, problem.column), (line, column), "{toml}: {problem}");
        assert!(problem.message.contains(says), "{toml}: {problem}");
    }
}

#[test]
fn what_would_have_no_effect_is_a_warning() {
    for (toml, says) in [
        ("[kinds.gunnr]\nshare = 1", "to change `gunner`"),
        (
            "[weapons.bow]\naccuracy = 1\nfalloff = 1\ndamage = 1\nmagazine = 1\nrounds = 1",
            "nobody carries",
        ),
        ("[needs.x]\nper_turn = 1\nshortest = 1\nlongest = 1", "nothing meets"),
        ("[terms.x]\nwhen = ['alert']", "carries no weight"),
        ("[actions.x]\nstances = ['calm']", "has no weights"),
        ("[deeds.x]\ngroup = 'help'\nweight = 1", "nobody does"),
        ("[ghost_states.x]\nturns = 2", "nothing leads to"),
        ("[abilities.sigh]\neffects = ['pin']\nsays = ''", "no ghost type has"),
        (
            "[words]\nloop = ['{loop}']\n[speech.x]\non = ['aim']\nsay = ['{loop}']",
            "limit of 1000 characters",
        ),
    ] {
        let rules = Rules::from_toml(toml).unwrap();
        assert!(
            rules.warnings().len() == 1 && rules.warnings()[0].message.contains(says),
            "{:?}",
            rules.warnings()
        );
    }
}

#[test]
fn a_setting_is_a_toml_value_or_else_a_string() {
    let set = |settings: &[&str]| {
        Rules::classic()
            .overridden(&settings.iter().map(|one| one.parse().unwrap()).collect::<Vec<_>>())
    };
    let rules =
        set(&["factors.allies.value=3", "factors.x.value = -1", "factors.x.why=it is late"])
            .unwrap();
    assert_eq!(
        (rules.line(Factor::Allies).unwrap().value, rules.lines.last().unwrap().why.0.as_str()),
        (3, "it is late")
    );
    assert!(!rules.line(Factor::Dread).unwrap().enabled);
    assert!(set(&["factors.allies.valeu=3"]).unwrap_err().message.contains("`value`"));
}

#[test]
fn a_printed_rule_set_reads_back_the_same() {
    for (name, rules) in [("standard", Rules::standard()), ("classic", Rules::classic())] {
        assert_eq!(
            Rules::from_toml(&commented_toml(name).unwrap()).unwrap().values(),
            rules.values()
        );
        assert!(rules.warnings().is_empty());
    }
}

#[test]
fn a_new_type_takes_the_defaults_and_evidence_of_its_own() {
    let rules =
        Rules::from_toml("[ghosts.drifter]\ntravel_chance = 0.6\ninteract_chance = 0.2").unwrap();
    assert_eq!(rules.ghosts["drifter"].chances[&crate::Name::new("disturb_chance")], 0.5);
    assert!(rules.warnings().is_empty());
    let like_a_shade = "[ghosts.twin]\nevidence = ['sls', 'cold', 'emf']";
    assert!(Rules::from_toml(like_a_shade).unwrap().warnings().is_empty());
    let twin = Rules::from_toml(&format!("{like_a_shade}\nability = 'slam'")).unwrap();
    assert!(twin.warnings()[0].message.contains("cannot be told apart"));
}

#[test]
fn a_retired_key_loads_with_a_warning() {
    let rules = Rules::from_toml("[combat]\ntakedown_base = 99").unwrap();
    assert_eq!((rules.warnings()[0].line, rules.values()), (2, Rules::standard().values()));
}

#[test]
fn stored_rules_take_built_in_values_for_keys_they_lack() {
    let mut stored = serde_json::to_value(Rules::classic()).unwrap();
    stored.as_object_mut().unwrap().remove("senses");
    assert_eq!(
        serde_json::from_value::<Rules>(stored).unwrap().values(),
        Rules::classic().values()
    );
}

#[test]
fn training_puts_the_stated_shares_in_the_fight_band() {
    let rolls = &Rules::standard().training;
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
    let rolls = [0; 8].map(|_| Rules::standard().training.roll(Training::Untrained, &mut rng));
    insta::assert_compact_debug_snapshot!(rolls, @"[17, 15, 2, 15, 3, 12, 20, 10]");
}

#[test]
fn a_rules_file_survives_being_saved_again() {
    let text = commented_toml("classic").unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [
        text.replace('\n', " \r\n\t").into_bytes(),
        text.replace(" = ", "\u{a0}=\u{a0}").replace('\n', "\r").into_bytes(),
        utf16,
    ] {
        assert_eq!(Rules::from_bytes(&bytes).unwrap().values(), Rules::classic().values());
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded_cases(30))]
    #[test]
    fn no_numbers_or_bytes_in_a_rules_file_cause_a_panic(
        changes in proptest::collection::vec((0..400usize, proptest::sample::select(vec!["0", "1", "255", "255", "0", "32767", "-32768"])), 0..40),
        noise in proptest::collection::vec(proptest::prelude::any::<u8>(), 0..40),
    ) {
        proptest::prop_assert!(Rules::from_bytes(&noise).err().is_none_or(|problem| problem.line > 0));
        let mut values = serde_json::to_value(Rules::standard()).unwrap();
        let mut rules = Rules::standard();
        for (nth, number) in changes {
            let mut changed = values.clone();
            let mut numbers = crate::leaves(&mut changed);
            numbers.retain(|leaf| leaf.is_i64());
            let nth = nth % numbers.len();
            *numbers[nth] = number.parse().unwrap();
            if let Ok(valid) = serde_json::from_value(changed.clone()) {
                (values, rules) = (changed, valid);
            }
        }
        let mut game = crate::turn::setup::Setup::new(&crate::Map::bundled("chapel").unwrap(), &rules, 1).start();
        let mut bot = crate::bot::Bot::new(crate::bot::BotKind::Rusher);
        while game.turn() < 25 && game.command(&bot.choose(&crate::game::Seat::at(&game))).is_ok() {}
        proptest::prop_assert!(game.frame().turn > 0);
    }
}

/// The docs give a tunable number as "5 turns (`squads.give_up_turns`)".
#[test]
fn every_number_that_the_docs_attribute_to_a_rule_is_that_rules() {
    let tables = serde_json::to_value(Rules::standard()).unwrap();
    let docs = [include_str!("../../docs/playing.md"), include_str!("../../docs/ai.md")].concat();
    let mut checked = 0;
    for (end, _) in docs.match_indices("(`") {
        let Some((key, _)) = docs[end + 2..]
            .split_once("`)")
            .filter(|(key, _)| key.contains('.') && key.len() > 3 && !key.contains(' '))
        else {
            continue;
        };
        let stated = docs[..end]
            .rsplit(|c: char| !c.is_ascii_digit() && c != '-')
            .find_map(|word| word.parse::<i64>().ok());
        assert_eq!(
            stated,
            tables.pointer(&format!("/{}", key.replace('.', "/"))).unwrap().as_i64(),
            "{key}"
        );
        checked += 1;
    }
    assert!(checked > 20);
    for (name, kind) in &Rules::standard().ghosts {
        let evidence: Vec<&str> = kind.evidence.iter().map(|evidence| evidence.name()).collect();
        assert!(
            docs.contains(&format!("| {name} | {} | {} |", evidence.join(", "), kind.description)),
            "{name}"
        );
    }
}

#[test]
fn the_docs_example_of_a_kit_and_a_perk_does_what_it_says() {
    let page = include_str!("../../docs/rules.md");
    let example = page.split("```").find(|block| block.contains("[kits.sheriff]")).unwrap();
    let rules = Rules::from_toml(example.trim_start_matches("toml")).unwrap();
    let rules = rules.with_kit(crate::text::Name::new("sheriff")).unwrap();
    assert_eq!(
        (rules.combat.gunpoint_range, rules.player.cuffs, rules.perk_effects.cuff_range),
        (6, 9, 6)
    );
    assert_eq!(rules.line(Factor::named(Name::new("long_arm"))).unwrap().value, -2);
}
