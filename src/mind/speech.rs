//! Makes up lines from the grammar, and keeps them from repeating or crowding.

use super::PersonId;
use crate::grid::Pos;
use crate::rules::{Cue, Factor, LONGEST_LINE, MOST_EXPANSIONS, Rules, Slot, SpeechRule, Subject};
use crate::text;
use crate::text::Name;
use rand::Rng;
use rand::seq::IndexedRandom;
use std::collections::{BTreeMap, BTreeSet};

const TRIES: usize = 8;
/// Speech is tracked by squares of this side. A square and those around it are "in earshot".
const SQUARE: i32 = 12;

/// What is true of whoever is about to speak.
pub trait Speaker {
    fn subject(&self) -> &impl Subject;
    /// The words for a slot, if there are true ones.
    fn fill(&self, slot: Slot) -> Option<String>;
    /// Whether a name is of a part of everyone's life, and not just of a list.
    fn is_of_life(&self, name: &str) -> bool;
    /// That part of the life of whomever a slot names.
    fn detail(&self, whose: Slot, part: &str) -> Option<Detail>;
    /// The factor that costs the speaker the most.
    fn worst_fear(&self) -> Option<Factor>;
}

/// One part of one life.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub of: PersonId,
    pub part: Name,
    pub words: Name,
}

pub struct Utterance<'a> {
    pub reply: Option<Name>,
    pub lets_slip: Vec<Detail>,
    pub rule: &'a str,
    pub text: String,
    pub note: Option<String>,
    pub names_the_haunt: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Square {
    pub last_spoken: u32,
    /// The turn and fingerprint of each line still too fresh to repeat.
    pub said: Vec<(u32, u32)>,
}

/// What has been said lately, and where.
#[derive(Clone, Debug, Default, Hash)]
pub struct Chatter {
    pub squares: BTreeMap<Pos, Square>,
    /// The fingerprint of each line that the player has heard, here or on an earlier map. None is said again.
    pub heard: BTreeSet<u32>,
}

fn square_of(pos: Pos) -> Pos {
    Pos::new(pos.x / SQUARE, pos.y / SQUARE)
}

impl Chatter {
    pub fn is_quiet(&self, rules: &Rules, cue: Cue, at: Pos, now: u32) -> bool {
        let gap = if cue.is_urgent { 1 } else { u32::from(rules.talk.earshot_gap) + 1 };
        self.squares
            .get(&square_of(at))
            .is_none_or(|square| now.saturating_sub(square.last_spoken) >= gap)
    }

    /// A line for the cue whose conditions hold and that nobody near has said lately.
    pub fn speak<'a>(
        &mut self,
        rules: &'a Rules,
        cue: Cue,
        speaker: &impl Speaker,
        (at, now): (Pos, u32),
        rng: &mut impl Rng,
    ) -> Option<Utterance<'a>> {
        let fits = |rule: &SpeechRule| {
            let subject = speaker.subject();
            rule.on.contains(&cue.name)
                && subject.fits(&rule.when, &rule.unless)
                && rule.after.is_none_or(|moment| subject.turns_since(moment).is_some())
        };
        let fitting: Vec<_> = rules.speech.iter().filter(|(_, rule)| fits(rule)).collect();
        let here = square_of(at);
        let is_fresh = |turn: u32| now.saturating_sub(turn) < rules.talk.repeat_turns.into();
        for _ in 0..TRIES {
            let (name, rule) = fitting.choose(rng)?;
            let say = rule.say.choose(rng);
            let Some(Draft { line, lets_slip, .. }) =
                say.and_then(|say| drafted(say, &rules.words, speaker, rng))
            else {
                continue;
            };
            let print = fingerprint(&line);
            if self.heard.contains(&print) {
                continue;
            }
            let in_earshot =
                here.neighbours().chain([here]).filter_map(|square| self.squares.get(&square));
            if in_earshot
                .flat_map(|square| &square.said)
                .any(|said| said.1 == print && is_fresh(said.0))
            {
                continue;
            }
            let square = self.squares.entry(here).or_default();
            square.said.retain(|said| is_fresh(said.0));
            square.said.push((now, print));
            square.last_spoken = now;
            let note =
                rule.note.as_ref().and_then(|note| expanded(note, &rules.words, speaker, rng));
            let names_the_haunt = say.is_some_and(|say| say.contains("{haunt}"));
            return Some(Utterance {
                rule: name,
                reply: rule.reply,
                text: line,
                lets_slip,
                note,
                names_the_haunt,
            });
        }
        None
    }

    pub fn note_heard(&mut self, line: &str) {
        self.heard.insert(fingerprint(line));
    }
}

type Words = BTreeMap<String, Vec<String>>;

/// A template with its names filled in, unless one has no true filling or it grows too long.
pub fn expanded(
    template: &str,
    words: &Words,
    speaker: &impl Speaker,
    rng: &mut impl Rng,
) -> Option<String> {
    drafted(template, words, speaker, rng).map(|draft| draft.line)
}

#[derive(Default)]
struct Draft {
    line: String,
    lets_slip: Vec<Detail>,
    expansions: usize,
}

fn drafted(
    template: &str,
    words: &Words,
    speaker: &impl Speaker,
    rng: &mut impl Rng,
) -> Option<Draft> {
    let mut draft = Draft::default();
    draft.expand(template, words, speaker, rng)?;
    let line = text::plain(&text::capitalised(&draft.line));
    (draft.line.chars().count() <= LONGEST_LINE).then_some(Draft { line, ..draft })
}

impl Draft {
    fn expand(
        &mut self,
        template: &str,
        words: &Words,
        speaker: &impl Speaker,
        rng: &mut impl Rng,
    ) -> Option<()> {
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}')?;
            self.line.push_str(before);
            rest = after;
            self.expansions += 1;
            if self.expansions > MOST_EXPANSIONS
                || self.line.len() > LONGEST_LINE * char::MAX_LEN_UTF8
            {
                return None;
            }
            let start = self.line.len();
            self.fill(name, words, speaker, rng)?;
            // Whoever writes "a {kin}" cannot know which word will follow.
            let follows_a =
                matches!(before.rsplit(' ').nth(1), Some("a" | "A")) && before.ends_with(' ');
            if follows_a && text::takes_an(&self.line[start..]) {
                self.line.insert(start - 1, 'n');
            }
        }
        self.line.push_str(rest);
        Some(())
    }

    fn fill(
        &mut self,
        name: &str,
        words: &Words,
        speaker: &impl Speaker,
        rng: &mut impl Rng,
    ) -> Option<()> {
        let (whose, part) = name.split_once('.').unwrap_or((Slot::Me.as_ref(), name));
        let list = match name.parse() {
            Ok(Slot::Fear) => words.get(&format!("fear_{}", speaker.worst_fear()?.name()))?,
            // Files had lists of these names before they were slots.
            Ok(Slot::Seen | Slot::Plan | Slot::Grudge) if words.contains_key(name) => &words[name],
            Ok(slot) => {
                self.line.push_str(&speaker.fill(slot)?);
                return Some(());
            }
            Err(_) if speaker.is_of_life(part) => {
                let detail = speaker.detail(whose.parse().ok()?, part)?;
                self.line.push_str(detail.words.as_str());
                self.lets_slip.push(detail);
                return Some(());
            }
            Err(_) => words.get(name)?,
        };
        self.expand(list.choose(rng)?, words, speaker, rng)
    }
}

/// FNV-1a. It is stored in saves, so it cannot be the standard hasher, which may change.
fn fingerprint(line: &str) -> u32 {
    line.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
