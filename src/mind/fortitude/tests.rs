use super::*;

/// The fixed tables, written out again without the rules file.
fn by_the_tables(facts: &Facts) -> (i32, Stance) {
    let spared = facts.start > 17;
    let total = facts.start
        + if facts.friend_in_sight { 2 } else { -2 }
        + if facts.pinned { -2 } else { 2 * i32::from(facts.in_cover) }
        - 2 * i32::from(facts.wounded && !spared)
        - 2 * i32::from(facts.rounds == Some(0) && !spared)
        + 2 * (i32::from(facts.leader == Leader::InSight)
            - i32::from(facts.leader == Leader::Dead));
    let stance = match total {
        17.. => Stance::Fight,
        11..=16 => Stance::Posture,
        5..=10 => Stance::Flee,
        _ => Stance::Surrender,
    };
    (total, stance)
}

#[test]
fn classic_is_the_two_tables_for_every_start_and_every_combination() {
    let rules = Rules::classic();
    let mut nerve = Nerve::new(&rules, 0);
    for start in 0..=20 {
        for leader in [Leader::Absent, Leader::InSight, Leader::Captured, Leader::Dead] {
            for (rounds, bits) in
                [0, 1, 9].into_iter().flat_map(|r| (0..1 << 13).map(move |b| (r, b)))
            {
                let bit = |n: u32| bits >> n & 1 == 1;
                let facts = Facts {
                    start,
                    leader,
                    rounds: Some(rounds),
                    friend_in_sight: bit(0),
                    in_cover: bit(1),
                    pinned: bit(2),
                    wounded: bit(3),
                    untrained: bit(4),
                    shocks: bit(5).into(),
                    turns_since_shock: 0,
                    broken_in_sight: bit(6).into(),
                    challenged: bit(7),
                    trapped: bit(8),
                    turns_since_ghost: bit(9).then_some(0),
                    crewed: bit(10),
                    turns_since_example: bit(11).then_some(0),
                    reputation: if bit(12) { Reputation::Kills } else { Reputation::Spares },
                };
                let total = assess(&rules, &facts).total();
                assert_eq!((total, nerve.update(&rules, total)), by_the_tables(&facts));
            }
        }
    }
}

#[test]
fn shock_stacks_to_its_limit_and_fades() {
    let shock = |shocks, turns_since_shock| {
        let facts = Facts { shocks, turns_since_shock, ..Facts::new(10) };
        assess(&Rules::standard(), &facts).value(Factor::Shock)
    };
    assert_eq!([shock(1, 0), shock(5, 0), shock(1, 8), shock(1, 999)], [-2, -6, -1, 0]);
}

#[test]
fn a_total_on_the_very_floor_of_a_band_never_rallies_and_a_dip_starts_the_count_again() {
    let rules = Rules::standard();
    let mut nerve = Nerve::new(&rules, 9);
    for total in [11, 11, 11, 11, 11, 12, 12, 12, 11, 12, 12, 12] {
        assert_eq!(nerve.update(&rules, total), Stance::Flee);
    }
    assert_eq!(nerve.update(&rules, 12), Stance::Posture);
}
