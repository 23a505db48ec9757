//! The stances and the lines of the sum, in words, as the rules in force have them.

use crate::rules::{Factor, Rules, Stance};

/// The range of totals and the behaviour of each stance.
pub fn stance_table(rules: &Rules) -> [(Stance, String, &'static str); 4] {
    let (fight, posture, flee) =
        (i32::from(rules.bands.fight), i32::from(rules.bands.posture), i32::from(rules.bands.flee));
    [
        (Stance::Fight, format!("{fight} and over"), "aims for a turn, then fires to kill"),
        (
            Stance::Posture,
            format!("{posture} to {}", fight - 1),
            "threatens and fires high: pins you, never hits",
        ),
        (
            Stance::Flee,
            format!("{flee} to {}", posture - 1),
            "runs, and may join the next building",
        ),
        (
            Stance::Surrender,
            format!("{} and under", flee - 1),
            "drops the gun: walk into them to cuff them",
        ),
    ]
}

/// Each line that is switched on, with its values and when it applies.
pub fn factor_table(rules: &Rules) -> Vec<(Factor, String, String)> {
    let rule = &rules.factors;
    let (one, two) = (|value: i16| format!("{value:+}"), |a: i16, b: i16| format!("{a:+} / {b:+}"));
    let up_to = |each: i16, limit: i16| format!("{each:+} each, to {limit:+}");
    let exempt = format!("unless the start is over {}", rule.exempt_over);
    let fades = |turns: u8| format!("fades a point every {turns} turns");
    let rows: [(bool, Factor, String, String); 15] = [
        (
            rule.allies.enabled,
            Factor::Allies,
            two(rule.allies.value, rule.allies.otherwise),
            "a friend in sight / none".into(),
        ),
        (
            rule.cover.enabled,
            Factor::Cover,
            two(rule.cover.value, rule.cover.pinned),
            "under cover from the threat / pinned".into(),
        ),
        (rule.wounds.enabled, Factor::Wounds, one(rule.wounds.value), format!("wounded, {exempt}")),
        (rule.ammo.enabled, Factor::Ammo, one(rule.ammo.value), format!("no rounds, {exempt}")),
        (
            rule.leader.enabled,
            Factor::Leader,
            two(rule.leader.value, rule.leader.dead),
            "the leader in sight / dead".into(),
        ),
        (
            rule.shock.enabled,
            Factor::Shock,
            up_to(rule.shock.value, rule.shock.limit),
            format!("saw a mate fall; {}", fades(rule.shock.fade_turns)),
        ),
        (
            rule.rout.enabled,
            Factor::Rout,
            up_to(rule.rout.value, rule.rout.limit),
            "mates in sight flee or have surrendered".into(),
        ),
        (
            rule.challenged.enabled,
            Factor::Challenged,
            one(rule.challenged.value),
            format!("told to surrender; lasts {} turns", rule.challenged.turns),
        ),
        (
            rule.cornered.enabled,
            Factor::Cornered,
            one(rule.cornered.value),
            "would flee, but cannot get out of sight".into(),
        ),
        (
            rule.dread.enabled,
            Factor::Dread,
            one(rule.dread.value),
            format!("met a ghost; {}", fades(rule.dread.fade_turns)),
        ),
        (
            rule.low_ammo.enabled,
            Factor::LowAmmo,
            one(rule.low_ammo.value),
            format!("last {} rounds, {exempt}", rule.low_ammo.rounds),
        ),
        (
            rule.leaderless.enabled,
            Factor::Leaderless,
            one(rule.leaderless.value),
            "untrained, with the leader dead or captured".into(),
        ),
        (
            rule.crew.enabled,
            Factor::Crew,
            one(rule.crew.value),
            "a gunner with a mate beside the gun".into(),
        ),
        (
            rule.example.enabled,
            Factor::Example,
            one(rule.example.value),
            format!("saw a deserter shot; {}", fades(rule.example.fade_turns)),
        ),
        (
            rule.reputation.enabled,
            Factor::Reputation,
            two(rule.reputation.kills, rule.reputation.spares),
            "knows that the threat's side kills prisoners / spares them".into(),
        ),
    ];
    let built_in = rows
        .into_iter()
        .filter(|row| row.0)
        .map(|(_, factor, values, when)| (factor, values, when));
    let added = rules.added_lines.iter().filter(|(_, line)| line.enabled).map(|(name, line)| {
        let values = match (line.per, line.limit) {
            (Some(_), Some(limit)) => up_to(line.value, limit),
            (Some(_), None) => format!("{:+} each", line.value),
            (None, _) => one(line.value),
        };
        let terms =
            Some(line.terms()).filter(|terms| !terms.is_empty()).map(|terms| format!(" ({terms})"));
        (
            Factor::Added(*name),
            values,
            line.about.clone().unwrap_or(format!(
                "{}{}",
                line.why.unnamed(),
                terms.unwrap_or_default()
            )),
        )
    });
    built_in.chain(added).collect()
}
