//! The help page, built from the key table and the rules in force so that it cannot go stale.

use super::draw::TextLine;
use super::keys::{BINDINGS, Keymap, Verb};
use super::popup::{PAGE_TEXT_WIDTH, Page};
use super::theme::Ink;
use crate::grid::Dir;
use crate::mind::fortitude::Reason;
use crate::rules::{Factor, Rules, Stance};
use crate::text::{self, Name};
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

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
            "knows you kill prisoners / spare them".into(),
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
                Reason::unnamed(line.why),
                terms.unwrap_or_default()
            )),
        )
    });
    built_in.chain(added).collect()
}

/// A name, and text that wraps beside it.
fn entry(name: &str, lead: &str, text: &str) -> Vec<TextLine> {
    let head = format!("{name:<10} ");
    let indent = " ".repeat(11 + lead.len());
    let first = " ".repeat(head.width() + lead.len());
    let options = textwrap::Options::new(PAGE_TEXT_WIDTH.into())
        .initial_indent(&first)
        .subsequent_indent(&indent);
    let rows = textwrap::wrap(text, options).into_iter().enumerate();
    let line = |(nth, row): (usize, std::borrow::Cow<str>)| match nth {
        0 => TextLine::of(Ink::Key, &head).and(Ink::Text, format!("{lead}{}", row.trim_start())),
        _ => TextLine::of(Ink::Text, row),
    };
    rows.map(line).collect()
}

/// A sentence on a kind or trait, and how it bends the sum.
fn character(about: &str, factors: &BTreeMap<Name, f64>) -> String {
    let multiplied: Vec<String> =
        factors.iter().map(|(name, by)| format!("{name} x{by}")).collect();
    let multiplied = (!factors.is_empty()).then(|| format!(" ({})", multiplied.join(", ")));
    format!("{about}{}", multiplied.unwrap_or_default())
}

pub fn page(rules: &Rules, keymap: &Keymap) -> Page {
    let prose = |words: String| TextLine::wrapped(Ink::Text, &words, PAGE_TEXT_WIDTH);
    let heading = |words: &str| [TextLine::default(), TextLine::of(Ink::Strong, words)];
    let mut lines = prose(format!(
        "Clear every building. Once you are inside and nobody is left at fight or posture for {} turns, \
         the rest give up. Push their totals down:",
        rules.squads.give_up_turns
    ));
    for (stance, range, does) in stance_table(rules) {
        let glyph = super::draw::map::stance_glyph(stance);
        lines.push(
            TextLine::of(stance, format!("{glyph} {:<10}", stance.name()))
                .and(Ink::Text, format!("{range:<12}{does}")),
        );
    }
    lines.push(TextLine::default());
    lines.extend(key_lines(keymap));
    lines.extend(heading("The panel"));
    lines.extend(prose(
        "A row is one enemy's sum: st start, al allies, cv cover, wd wounds, am ammo, ld leader, ++ the rest. \
         * marks a line that will change next turn. After the stance, ! is aiming, ^ is rallying or held down, \
         z is asleep, ? is not alert and a digit is the turns until it notices you. While you aim, the panel forecasts each total."
            .to_owned(),
    ));
    lines.extend(heading("What moves a total"));
    for (factor, values, when) in factor_table(rules) {
        lines.extend(entry(factor.name(), &format!("{values:<15} "), &when));
    }
    if rules.rallying.turns > 0 {
        lines.extend(prose(format!(
            "A stance falls at once, but takes {} turns to rally.",
            rules.rallying.turns
        )));
    }
    lines.extend(prose(
        "Someone who has refused a demand ignores another until their total has fallen, or you are near enough for gunpoint. \
 A takedown is never a roll: it works on anyone unaware, not resisting, or blinded and not at fight. \
 A prisoner left uncuffed may be freed, or pick the gun up.".to_owned(),
    ));
    lines.extend(heading("Kinds and traits"));
    for (name, kind) in &rules.kinds {
        let about = format!(
            "Carries {}. {}",
            text::with_article(&text::spaced(kind.weapon.as_str())),
            kind.about
        );
        lines.extend(entry(
            name.as_str(),
            &format!("{}  ", kind.glyph),
            &character(about.trim_end(), &kind.factors),
        ));
    }
    for (name, quirk) in &rules.traits {
        lines.extend(entry(name.as_str(), "   ", &character(&quirk.about, &quirk.factors)));
    }
    lines.extend(heading("You"));
    lines.extend(prose(
        "PINNED halves your aim, and you cannot advance on the shooter. SHAKEN, after a ghost, spoils your aim. UNLIT means that you are seen only from close by, as is anyone in the dark.".to_owned(),
    ));
    lines.extend(heading("The map"));
    lines.extend(
        [
            "z        asleep; anyone else not yet alert shows their kind's letter",
            "c x      captured, dead       ^ someone heard     ~ touched by a ghost",
            "+ ' \" =  shut door, open door, window, low cover",
            "/ ! ?    supplies, bandage, keepsake: walk over them",
            "O 0 $    lamp, lamp that is out, fuse box",
            "X        a gun is trained here, and fires at once if you are seen by it",
            "* % _ &  loose object, food, bed, your camera",
        ]
        .map(|words| TextLine::of(Ink::Text, words)),
    );
    lines.extend(heading("Ghosts"));
    lines.extend(prose(
        "They frighten both sides, and come to the camera. Take readings from the journal, each in the place that it names. A ghost hides one of its three kinds of evidence, so its habit must decide among the last suspects. Every reading agitates it, and at the top it hunts. Its keepsake, the spirit box and prisoners rule out what might hold it. Name both in its favourite room to lay it, or first call it on your enemies, once.".to_owned(),
    ));
    for (name, ability) in &rules.abilities {
        lines.extend(entry(name.as_str(), "", &ability.says));
    }
    Page::new("Help", lines)
}

fn key_lines(keymap: &Keymap) -> Vec<TextLine> {
    use Dir::*;
    let moves: Vec<String> = [West, South, North, East, NorthWest, NorthEast, SouthWest, SouthEast]
        .map(|dir| keymap.key(Verb::Move(dir)).to_string())
        .into();
    let how = ", arrows or numpad: move, open, cuff, take down. Shift runs.";
    let bound = BINDINGS.iter().filter(|binding| !binding.help.is_empty());
    let mut entries: Vec<(String, &str)> =
        bound.map(|binding| (keymap.key(binding.verb).to_string(), binding.help)).collect();
    entries.insert(entries.len() / 2, ("Tab".to_owned(), "next enemy"));
    entries.insert(entries.len() / 2, ("D".to_owned(), "overlay: why did it do that?"));
    entries.extend(
        [("R", "reread the map and rules files"), ("Esc", "back")]
            .map(|(key, what)| (key.to_owned(), what)),
    );
    entries.resize(entries.len().next_multiple_of(2), Default::default());
    let (left, right) = entries.split_at(entries.len() / 2);
    let cell = |line: TextLine, (key, what): &(String, &str)| {
        line.and(Ink::Key, format!("{key:<4}")).and(Ink::Text, format!("{what:<34}"))
    };
    let rows =
        left.iter().zip(right).map(|(left, right)| cell(cell(TextLine::default(), left), right));
    [TextLine::of(Ink::Key, moves.concat()).and(Ink::Text, how)].into_iter().chain(rows).collect()
}
