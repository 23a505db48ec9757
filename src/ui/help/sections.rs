//! What the help says, built from the key table and the rules in force so that it cannot go stale.

use super::tables::{factor_table, stance_table};
use crate::grid::Dir;
use crate::rules::{Rules, SOLDIER, Stance};
use crate::text;
use crate::ui::context::Context;
use crate::ui::keys::{Control, Keymap, bindings};
use crate::ui::map::{meanings, stance_mark};
use crate::ui::style::{Ink, TextLine};

/// The width of a column of the help.
pub const COLUMN: u16 = 76;

type Sections = Vec<(&'static str, Vec<TextLine>)>;

fn prose(words: &str) -> Vec<TextLine> {
    TextLine::of(Ink::Text, words).wrap(COLUMN)
}

/// A name, and text that wraps beside it.
fn entry(name: &str, lead: &str, text: &str) -> Vec<TextLine> {
    let head = TextLine::of(Ink::Key, format!("{name:<10} ")).and(Ink::Strong, lead);
    head.and(Ink::Text, text).wrap_under(11 + lead.len() as u16, COLUMN)
}

fn stance_line(stance: Stance, range: &str) -> TextLine {
    let name = TextLine::of(Ink::Band(stance), stance_mark(stance, true).to_string())
        .and(stance, format!(" {:<10}", stance.name()));
    name.and(Ink::Text, format!("{range:<12}"))
}

/// Short enough for the panel.
pub fn stance_legend(rules: &Rules) -> Vec<TextLine> {
    let rows = stance_table(rules).into_iter().zip(["shoots", "threatens", "runs", "hands up"]);
    rows.map(|((stance, range, _), does)| stance_line(stance, &range).and(Ink::Dim, does)).collect()
}

pub fn of_game(rules: &Rules, context: &Context) -> Sections {
    let things = meanings::all(rules)
        .into_iter()
        .flat_map(|thing| thing.line(&context.theme, false).wrap_under(3, COLUMN));
    let people = prose(
        "A person is a tag and a mark, which their card repeats. The tag is a number, or the letter of their kind. \
         The mark is their stance: hollow or in lower case until they are alert, and z asleep. Red ground is a shot that is coming.",
    );
    vec![
        ("Keys", [aim(rules), keys(&context.keymap)].concat()),
        ("Nerve", nerve(rules)),
        ("Plans", plans(rules)),
        ("Missions", missions()),
        ("Talk", talk()),
        ("People", kinds(rules)),
        ("Map", people.into_iter().chain(things).collect()),
        ("Ghosts", ghosts(rules)),
    ]
}

fn aim(rules: &Rules) -> Vec<TextLine> {
    let turns = crate::text::counted(rules.squads.give_up_turns, "turn");
    let goal = prose(&format!(
        "Meet the objectives, or else clear every building: once nobody inside is at fight or posture for {turns}, \
         the rest give up. Push their totals down:"
    ));
    let stances = stance_table(rules)
        .map(|(stance, range, does)| stance_line(stance, &range).and(Ink::Dim, does));
    goal.into_iter().chain(stances).collect()
}

fn keys(keymap: &Keymap) -> Vec<TextLine> {
    use Dir::*;
    let moves = [West, South, North, East, NorthWest, NorthEast, SouthWest, SouthEast]
        .map(|dir| keymap.key(Control::Move(dir)).to_string());
    let how = ", arrows or numpad: move, open, cuff, take down. Shift runs.";
    let bound = bindings().filter(|binding| !binding.help.is_empty());
    let fixed = [
        ("Tab", "next enemy"),
        ("D", "overlay: why did it do that?"),
        ("R", "reread the files, and restart"),
        ("Esc", "back"),
    ];
    let entries = bound.map(|binding| (keymap.key(binding.control).to_string(), binding.help));
    let entries = entries.chain(fixed.map(|(key, what)| (key.to_owned(), what)));
    let cells: Vec<TextLine> = entries
        .map(|(key, what)| {
            TextLine::of(Ink::Key, format!("{key:<3} ")).and(Ink::Text, what).fitted(COLUMN / 2 - 1)
        })
        .collect();
    let (left, right) = cells.split_at(cells.len().div_ceil(2));
    let row = |(nth, cell): (usize, &TextLine)| {
        cell.clone().then(right.get(nth).cloned().unwrap_or_default().indented(1))
    };
    [TextLine::of(Ink::Key, moves.concat()).and(Ink::Text, how)]
        .into_iter()
        .chain(left.iter().enumerate().map(row))
        .collect()
}

fn nerve(rules: &Rules) -> Vec<TextLine> {
    let mut lines = prose(
        "A card adds up one enemy's total, which always lies in the band of its stance. A crowd is one table, with a row \
         for each line and a column for each person. While you aim, it shows the sums as they would then be.",
    );
    for (factor, values, when) in factor_table(rules) {
        lines.extend(entry(&text::spaced(factor.name()), &format!("{values:<15} "), &when));
    }
    if rules.rallying.turns > 0 {
        lines.extend(prose(&format!(
            "A stance falls at once, but takes {} turns to rise. Until then, \"still shaken\" takes up whatever would lift \
             the total out of its band, as \"under your eye\" does for a prisoner.",
            rules.rallying.turns
        )));
    }
    lines.extend(prose(
        "All in sight hear a demand, but gunpoint falls only on the one you aim at. If nobody gives way, they are all the bolder. \
         Someone who has refused a demand ignores another until their total has fallen, or you are near enough for gunpoint. \
         A takedown is never a roll: it works on anyone unaware, not resisting, or blinded and not at fight. \
         A prisoner left uncuffed may be freed, or pick the gun up.",
    ));
    let advancing =
        if rules.perk_effects.advances_pinned { "" } else { ", and cannot advance on the shooter" };
    lines.extend(entry("PINNED", "", &format!("You have half your aim{advancing}.")));
    lines.extend(entry("SHAKEN", "", "A ghost has spoiled your aim."));
    lines.extend(entry("UNLIT", "", "You are seen only from close by, as is anyone in the dark."));
    lines
}

fn plans(rules: &Rules) -> Vec<TextLine> {
    let mut lines = prose(
        "A leader calls a plan aloud. If you hear it, the panel says who is in it and when it goes, pink ground is where it \
         will fall, and arrows are where they start from. Whoever drops below the stance of their part balks. Break one of them, \
         or the leader, before it goes, and it is wrecked, though a leader may bully or replace one person. Once it is under way, \
         each must be stopped.",
    );
    for plan in rules.plans.iter().filter(|plan| plan.enabled && rules.planning.enabled) {
        let name = TextLine::of(Ink::Key, format!("{:<14} ", text::spaced(plan.name)));
        lines.extend(name.and(Ink::Text, text::plain(&plan.about)).wrap_under(15, COLUMN));
    }
    lines
}

fn missions() -> Vec<TextLine> {
    let mut lines = prose(
        "One of them works against each objective, on a clock that starts with the alarm and jumps once they see you. \
         Break that one and it stops, until another takes it up. A pin holds up any work but a gun to a hostage.",
    );
    let ways = [
        ("clear", "Leave nobody resisting."),
        (
            "rescue",
            "Walk into each hostage. Whoever holds a gun to one is a sure shot, or hears one demand after another.",
        ),
        ("arrest", "Cuff them, or take them down. Dead will not do."),
        ("seize", "Walk over the papers."),
        ("hold", "Let nobody work in the room until the time is up."),
        ("lay", "Name the ghost, and lay it to rest."),
        (
            "partner",
            "Has a sum like theirs. Point at a cell to send them there, at them to hold, or at yourself to be followed.",
        ),
    ];
    lines.extend(ways.into_iter().flat_map(|(name, way)| entry(name, "", way)));
    lines
}

fn talk() -> Vec<TextLine> {
    let mut lines = prose(
        "Whatever you overhear of someone's life, or get from a prisoner, goes on their card and in the journal. \
         The talk key opens on the best thing to say, and Space goes through the others.",
    );
    let ways = [
        ("appeal", "To something that you know of them. It works once, on anyone."),
        (
            "offer",
            "To walk free: for a hostage, or to someone at posture who cannot see their leader. Break your word, and it gets about. A prisoner who hates the leader will change sides.",
        ),
        ("accuse", "Say a ghost's name to the one whom it is tied to. Its scraps say who."),
        ("taunt", "They may come out to answer it."),
    ];
    lines.extend(ways.into_iter().flat_map(|(name, way)| entry(name, "", way)));
    lines
}

fn kinds(rules: &Rules) -> Vec<TextLine> {
    let kinds = rules.kinds.iter().flat_map(|(name, kind)| {
        let weapon = text::with_article(&text::spaced(kind.weapon.as_str()));
        let carries = if kind.armed { format!("Carries {weapon}. ") } else { String::new() };
        let about = format!("{carries}{}", rules.about_kind(kind));
        let tag = if name.as_str() == SOLDIER { '1' } else { kind.glyph };
        entry(name.as_str(), &format!("{tag}  "), about.trim_end())
    });
    let traits = rules
        .traits
        .iter()
        .flat_map(|(name, quirk)| entry(name.as_str(), "   ", &rules.about_trait(quirk)));
    kinds.chain(traits).collect()
}

fn ghosts(rules: &Rules) -> Vec<TextLine> {
    let steps = [
        (
            "Read",
            "From the journal, each instrument in the place that it names. EMF is the field meter, and SLS the viewer that shows a figure. Every reading agitates the ghost, as does bloodshed, and at the top it hunts whoever did it. So does the one instrument that it cannot abide.",
        ),
        (
            "Watch",
            "A ghost hides one of its three kinds of evidence, so its habit must decide among the last suspects. Any ghost may slam one door or throw one thing: the journal notes only a true habit.",
        ),
        (
            "Listen",
            "Its keepsake, prisoners, talk and each use of the spirit box give a scrap. Scraps rule out some of what might hold it, and point to whom it is tied to.",
        ),
        (
            "Name",
            "Give its type and what holds it, in its favourite room, to lay it. Once the fighting is over, anywhere will do.",
        ),
        (
            "Use",
            "Ghosts frighten both sides, and come to the camera. Once you know who one was, you can call it on your enemies, once.",
        ),
    ];
    let steps = steps.into_iter().flat_map(|(name, words)| entry(name, "", words));
    let habits = rules.abilities.values().flat_map(|ability| {
        TextLine::of(Ink::Ghost, format!("{:<22} ", ability.habit.as_deref().unwrap_or("a habit")))
            .and(Ink::Text, &ability.says)
            .wrap_under(23, COLUMN)
    });
    steps.chain([TextLine::default()]).chain(habits).collect()
}

/// Some keys, and a last word.
fn section(keys: &[(&str, &str)], last: &str) -> Vec<TextLine> {
    keys.iter().flat_map(|(key, what)| entry(key, "", what)).chain(prose(last)).collect()
}

pub fn of_sandbox() -> Sections {
    let drawing = [
        ("arrows", "move the cursor; with Shift, draw as it goes"),
        ("Space, click", "draw with the brush; drag for a line"),
        ("Tab, a", "the next brush, or a list of them all"),
        ("# + = e ...", "draw what the strip shows for that key"),
        ("r", "a room: press it at one corner, and then at the other"),
        ("x", "erase"),
        ("z Z", "undo, redo"),
    ];
    let changing = [
        ("Enter", "change whoever is here, or name this room"),
        ("m", "pick up whoever is here; again to put them down"),
        ("+ -", "on a person: braver, weaker"),
        ("o", "objectives"),
        ("t", "the map: name, size, night, alarm"),
    ];
    let trying = [
        ("v", "map layer: sight, cover, rooms"),
        ("p P", "play; or play with you at the cursor"),
        ("D", "play, with the overlay open"),
        ("s S", "save; or save under another name"),
        ("q", "leave a game for the sandbox, or leave the sandbox"),
    ];
    vec![
        ("Drawing", section(&drawing, "A lamp matters only at night.")),
        (
            "Changing",
            section(
                &changing,
                "Esc puts the brush away. The mouse then drags people and things, and a second click changes them.",
            ),
        ),
        (
            "Trying",
            section(
                &trying,
                "What the file leaves to the dice is rolled once, and stays put while you edit. Each game rolls afresh, unless t keeps everyone as shown.",
            ),
        ),
    ]
}

pub fn of_overlay() -> Sections {
    let looking = [
        ("Tab, click", "choose any enemy or ghost: those in play first, nearest first"),
        ("1 2 3 4", "its morale, its utility scores, its mind; a ghost's states"),
        ("5", "the timeline of events"),
        ("PgDn PgUp", "scroll a long view"),
        ("v V", "map layer: sight, cover, escape, noise, path, rooms"),
    ];
    let time = [
        (". ,  > <", "one turn on or back, or ten"),
        ("Space [ ]", "run or pause, slower, faster"),
        ("g", "go to a turn"),
        ("s", "jump to this enemy's last change of stance"),
        ("e E", "the next event, or the one before"),
        ("t", "narrow the timeline to one kind of event"),
        ("U", "run until such an event happens"),
        ("r", "who started this rout? Again to walk back along the causes"),
    ];
    let what_if = [
        ("arrows", "move the player"),
        ("+ -", "what if its starting fortitude were higher, or lower?"),
        ("w a x", "what if it were wounded, had no ammo, had no leader?"),
        ("f", "force a ghost into a state"),
        ("S", "take this moment to the sandbox, to move anyone or redraw it"),
        ("R", "reread the map and rules files, and restart on the same seed"),
    ];
    vec![
        ("Looking", section(&looking, "The term \"sticking\" is for doing what it did last turn.")),
        (
            "Time",
            section(
                &time,
                "After a rewind and an edit, . replays your own moves in the changed world.",
            ),
        ),
        ("What-if", section(&what_if, "A replay has no what-if, and no escape or noise layer.")),
    ]
}
