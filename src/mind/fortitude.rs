//! The fortitude model on its own: [`Facts`] in, a [`Breakdown`] and a [`Stance`] out.
//!
//! It knows nothing of maps or turns, so it fits other games. Here it runs a ship's boarding party:
//!
//! ```
//! use coldfeet::Rules;
//! use coldfeet::fortitude::{Facts, Leader, Nerve, Stance, assess};
//!
//! let rules = Rules::standard();
//! let mut pirate = Facts::new(14);
//! pirate.friend_in_sight = true;
//! pirate.leader = Leader::InSight;
//! let mut nerve = Nerve::new(&rules, assess(&rules, &pirate).total());
//! assert_eq!(nerve.stance(), Stance::Fight);
//!
//! // The captain goes over the rail, and a stance falls at once.
//! pirate.leader = Leader::Dead;
//! let breakdown = assess(&rules, &pirate);
//! for line in breakdown.lines() {
//!     println!("{:+} {}", line.value, line.why());
//! }
//! assert_eq!(breakdown.total(), 14);
//! assert_eq!(nerve.update(&rules, breakdown.total()), Stance::Posture);
//!
//! // It rises only after the total has held for four turns.
//! let stances = [20; 4].map(|total| nerve.update(&rules, total));
//! assert_eq!(stances, [Stance::Posture, Stance::Posture, Stance::Posture, Stance::Fight]);
//! ```

pub use super::factor::Factor;
use crate::rules::Factor as Id;
pub use crate::rules::Stance;
use crate::rules::{Condition, Count, Fact, Moment, Rules, Subject, WHY_SLOTS, faded, stacked};
use crate::text::Name;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// What has become of someone's leader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leader {
    /// Out of sight or surrendered, or there is none, or this is the leader.
    #[default]
    Absent,
    /// In sight and still resisting.
    InSight,
    /// Taken prisoner.
    Captured,
    /// Killed.
    Dead,
}

/// What someone knows of how their opponent treats prisoners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reputation {
    /// Nothing.
    #[default]
    Unknown,
    /// They are spared.
    Spares,
    /// They are killed.
    Kills,
}

/// Everything the model asks about one person at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// Starting fortitude, rolled once from 0 to 20.
    pub start: i32,
    /// Can see a friend who is alive and has not surrendered.
    pub friend_in_sight: bool,
    /// Has cover against the threat.
    pub in_cover: bool,
    /// Is pinned by fire.
    pub pinned: bool,
    /// Has been wounded.
    pub wounded: bool,
    /// Rounds left, or `None` for someone who needs none.
    pub rounds: Option<u32>,
    /// What has become of the leader.
    pub leader: Leader,
    /// Has had no training.
    pub untrained: bool,
    /// Squadmates lately seen to fall.
    pub shocks: u8,
    /// Turns since the last of them fell.
    pub turns_since_shock: u32,
    /// Squadmates in sight who are fleeing or have surrendered.
    pub broken_in_sight: u8,
    /// Has just been told to surrender.
    pub challenged: bool,
    /// Can reach nowhere out of the threat's sight. It counts only for one who would flee.
    pub trapped: bool,
    /// Turns since seeing or hearing a ghost.
    pub turns_since_ghost: Option<u32>,
    /// Is a gunner with a squadmate beside the gun.
    pub crewed: bool,
    /// Turns since seeing a deserter punished.
    pub turns_since_example: Option<u32>,
    /// What is known of the opponent.
    pub reputation: Reputation,
}

impl Facts {
    /// Someone alone in the open, to whom nothing has happened yet.
    pub fn new(start: i32) -> Self {
        Self { start, ..Self::default() }
    }
}

/// Lines that are written as data see these facts too. Any that they do not cover is false.
impl Subject for Facts {
    fn holds(&self, fact: Fact) -> bool {
        let Fact::Holds(condition) = fact else { return false };
        match condition {
            Condition::Wounded => self.wounded,
            Condition::Pinned => self.pinned,
            Condition::Challenged => self.challenged,
            Condition::InCover => self.in_cover,
            Condition::Exposed => self.pinned || !self.in_cover,
            Condition::OutOfAmmo => self.rounds == Some(0),
            Condition::Untrained => self.untrained,
            Condition::WithFriend => self.friend_in_sight,
            Condition::SeesRout => self.broken_in_sight > 0,
            Condition::SeesLeader | Condition::LeaderAlive => self.leader == Leader::InSight,
            Condition::LeaderDead => self.leader == Leader::Dead,
            Condition::LeaderCaptured => self.leader == Leader::Captured,
            Condition::Shocked => self.shocks > 0,
            Condition::FearsNoQuarter => self.reputation == Reputation::Kills,
            Condition::ExpectsMercy => self.reputation == Reputation::Spares,
            _ => false,
        }
    }

    fn count(&self, count: Count) -> u32 {
        match count {
            Count::FriendsInSight => self.friend_in_sight.into(),
            Count::BrokenInSight => self.broken_in_sight.into(),
            Count::MatesFallen => self.shocks.into(),
            Count::TurnsPosturing
            | Count::SquadLosses
            | Count::TakenBefore
            | Count::KilledBefore
            | Count::EscapedBefore
            | Count::LaidBefore => 0,
            Count::Rounds => self.rounds.unwrap_or(0),
            Count::CellsFromThreat => crate::grid::SIGHT_RADIUS as u32,
        }
    }

    fn turns_since(&self, moment: Moment) -> Option<u32> {
        match moment {
            Moment::SawFall => (self.shocks > 0).then_some(self.turns_since_shock),
            Moment::SawGhost => self.turns_since_ghost,
            Moment::SawPunishment => self.turns_since_example,
            _ => None,
        }
    }
}

/// Why a line is in the sum. It displays as a short phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is put into words by `Display`")]
pub enum Reason {
    SeesFriend,
    Alone,
    InCover,
    Pinned,
    Wounded,
    OutOfAmmo,
    SeesLeader,
    LeaderDead,
    SawFall,
    SeesRout,
    Challenged,
    Cornered,
    Haunted,
    LowAmmo,
    Leaderless,
    Crewed,
    SawPunishment,
    ExpectsNoQuarter,
    ExpectsMercy,
    /// That of a line written as data, which [`Line::why`] gives.
    Stated,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(match self {
            Self::SeesFriend => "sees a friend",
            Self::Alone => "no friend in sight",
            Self::InCover => "under cover",
            Self::Pinned => "pinned down",
            Self::Wounded => "wounded",
            Self::OutOfAmmo => "out of ammunition",
            Self::SeesLeader => "sees the leader",
            Self::LeaderDead => "the leader is dead",
            Self::SawFall => "saw a squadmate fall",
            Self::SeesRout => "sees others give way",
            Self::Challenged => "told to surrender",
            Self::Cornered => "cornered",
            Self::Haunted => "dreads a ghost",
            Self::LowAmmo => "down to the last rounds",
            Self::Leaderless => "untrained and leaderless",
            Self::Crewed => "the gun is crewed",
            Self::SawPunishment => "saw a deserter shot at",
            Self::ExpectsNoQuarter => "knows you kill prisoners",
            Self::ExpectsMercy => "knows you spare prisoners",
            Self::Stated => "as the rules state",
        })
    }
}

impl Reason {
    /// A stated reason, about nobody in particular.
    pub(crate) fn unnamed(why: Name) -> String {
        Self::filled(why, ["a friend", "the leader", "a squadmate", "someone close"])
    }

    /// A stated reason with its friend, leader, fallen squadmate and bond named.
    pub(crate) fn filled(why: Name, names: [&str; 4]) -> String {
        let fill =
            |text: String, (slot, name): (&str, &str)| text.replace(&format!("{{{slot}}}"), name);
        WHY_SLOTS.into_iter().zip(names).fold(why.to_string(), fill)
    }
}

/// One named part of a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The rule it comes from.
    pub factor: Factor,
    /// What it adds. Never 0.
    pub value: i32,
    /// Which case of the rule holds.
    pub reason: Reason,
    /// The name and `why` of a line that is written as data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) added: Option<(Name, Name)>,
}

impl Line {
    /// The name of its rule, built in or not.
    pub fn name(&self) -> &'static str {
        self.id().name()
    }

    /// Its reason in words, built in or not.
    pub fn why(&self) -> String {
        self.added.map_or_else(|| self.reason.to_string(), |(_, why)| Reason::unnamed(why))
    }

    pub(crate) fn id(&self) -> Id {
        self.factor.built_in().unwrap_or_else(|| {
            Id::Added(self.added.map_or_else(|| Name::new("added"), |(name, _)| name))
        })
    }
}

/// A total and everything that went into it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakdown {
    start: i32,
    lines: SmallVec<[Line; 6]>,
}

impl Breakdown {
    /// The starting fortitude.
    pub fn start(&self) -> i32 {
        self.start
    }

    /// The lines that are not 0.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The start plus every line, never clamped.
    pub fn total(&self) -> i32 {
        self.lines.iter().fold(self.start, |total, line| total.saturating_add(line.value))
    }

    /// What one factor adds, or 0.
    pub fn value(&self, factor: Factor) -> i32 {
        let lines = self.lines.iter().filter(|line| line.factor == factor);
        lines.fold(0, |sum, line| sum.saturating_add(line.value))
    }

    pub(crate) fn value_of(&self, id: Id) -> i32 {
        self.lines.iter().find(|line| line.id() == id).map_or(0, |line| line.value)
    }

    pub(crate) fn add_stated(&mut self, name: Name, value: i32, why: Name) {
        if value != 0 {
            self.lines.push(Line {
                factor: Factor::Added,
                value,
                reason: Reason::Stated,
                added: Some((name, why)),
            });
        }
    }

    pub(crate) fn of_start(start: i32) -> Self {
        Self { start, lines: SmallVec::new() }
    }

    pub(crate) fn add(&mut self, applies: bool, factor: Id, value: impl Into<i32>, reason: Reason) {
        let value = value.into();
        if applies && value != 0 {
            self.lines.push(Line { factor: Factor::of(factor), value, reason, added: None });
        }
    }

    /// Multiplies the lines from `first` on, rounding toward zero.
    fn multiply(&mut self, first: usize, multipliers: &[(Id, f64)]) {
        for &(factor, by) in multipliers {
            for line in self.lines[first..].iter_mut().filter(|line| line.id() == factor) {
                line.value = ((f64::from(line.value) * by) as i16).into();
            }
        }
        if !multipliers.is_empty() {
            self.lines.retain(|line| line.value != 0);
        }
    }
}

/// Works out someone's morale.
pub fn assess(rules: &Rules, facts: &Facts) -> Breakdown {
    assess_person(rules, facts, facts, &[], || facts.trapped)
}

/// The same for someone who has a kind, and of whom the whole vocabulary can be asked.
/// `is_trapped` is a search, so it is called only if it could matter.
pub(crate) fn assess_person(
    rules: &Rules,
    facts: &Facts,
    subject: &impl Subject,
    multipliers: &[(Id, f64)],
    is_trapped: impl FnOnce() -> bool,
) -> Breakdown {
    let mut sum = Breakdown::of_start(facts.start);
    add_core_lines(&mut sum, rules, facts);
    add_standard_lines(&mut sum, rules, facts);
    for (name, line) in &rules.added_lines {
        sum.add_stated(*name, line.value_for(subject), line.why);
    }
    sum.multiply(0, multipliers);
    // Last, because it depends on whether the rest has already set them running.
    let (cornered, others) = (&rules.factors.cornered, sum.lines.len());
    if cornered.enabled && !rules.bands.stance(sum.total()).resists() && is_trapped() {
        sum.add(true, Id::Cornered, cornered.value, Reason::Cornered);
        sum.multiply(others, multipliers);
    }
    sum
}

fn add_core_lines(sum: &mut Breakdown, rules: &Rules, facts: &Facts) {
    let rule = &rules.factors;
    let minds_harm = facts.start <= rule.exempt_over.into();
    let (value, reason) = match facts.friend_in_sight {
        true => (rule.allies.value, Reason::SeesFriend),
        false => (rule.allies.otherwise, Reason::Alone),
    };
    sum.add(rule.allies.enabled, Id::Allies, value, reason);
    let (value, reason) = match facts.pinned {
        true => (rule.cover.pinned, Reason::Pinned),
        false => (rule.cover.value, Reason::InCover),
    };
    sum.add(rule.cover.enabled && (facts.pinned || facts.in_cover), Id::Cover, value, reason);
    let hurt = rule.wounds.enabled && minds_harm && facts.wounded;
    sum.add(hurt, Id::Wounds, rule.wounds.value, Reason::Wounded);
    let dry = rule.ammo.enabled && minds_harm && facts.rounds == Some(0);
    sum.add(dry, Id::Ammo, rule.ammo.value, Reason::OutOfAmmo);
    let (value, reason) = match facts.leader {
        Leader::InSight => (rule.leader.value, Reason::SeesLeader),
        Leader::Dead => (rule.leader.dead, Reason::LeaderDead),
        Leader::Absent | Leader::Captured => return,
    };
    sum.add(rule.leader.enabled, Id::Leader, value, reason);
}

fn add_standard_lines(sum: &mut Breakdown, rules: &Rules, facts: &Facts) {
    let rule = &rules.factors;
    let shock = shock_value(rules, facts.shocks, facts.turns_since_shock);
    sum.add(rule.shock.enabled, Id::Shock, shock, Reason::SawFall);
    let rout = stacked(rule.rout.value, facts.broken_in_sight.into(), rule.rout.limit);
    sum.add(rule.rout.enabled, Id::Rout, rout, Reason::SeesRout);
    let challenged = rule.challenged.enabled && facts.challenged;
    sum.add(challenged, Id::Challenged, rule.challenged.value, Reason::Challenged);
    if let Some(turns) = facts.turns_since_ghost {
        let dread = faded(rule.dread.value.into(), turns, rule.dread.fade_turns);
        sum.add(rule.dread.enabled, Id::Dread, dread, Reason::Haunted);
    }
    let low = facts.start <= rule.exempt_over.into()
        && facts.rounds.is_some_and(|rounds| (1..=rule.low_ammo.rounds.into()).contains(&rounds));
    sum.add(rule.low_ammo.enabled && low, Id::LowAmmo, rule.low_ammo.value, Reason::LowAmmo);
    let lost = facts.untrained && matches!(facts.leader, Leader::Dead | Leader::Captured);
    sum.add(
        rule.leaderless.enabled && lost,
        Id::Leaderless,
        rule.leaderless.value,
        Reason::Leaderless,
    );
    sum.add(rule.crew.enabled && facts.crewed, Id::Crew, rule.crew.value, Reason::Crewed);
    if let Some(turns) = facts.turns_since_example {
        let example = faded(rule.example.value.into(), turns, rule.example.fade_turns);
        sum.add(rule.example.enabled, Id::Example, example, Reason::SawPunishment);
    }
    let (value, reason) = match facts.reputation {
        Reputation::Kills => (rule.reputation.kills, Reason::ExpectsNoQuarter),
        Reputation::Spares => (rule.reputation.spares, Reason::ExpectsMercy),
        Reputation::Unknown => return,
    };
    sum.add(rule.reputation.enabled, Id::Reputation, value, reason);
}

pub(crate) fn shock_value(rules: &Rules, shocks: u8, turns_since: u32) -> i32 {
    let rule = &rules.factors.shock;
    faded(stacked(rule.value, shocks.into(), rule.limit), turns_since, rule.fade_turns)
}

/// A stance with a memory: it falls at once, and rises only by rallying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nerve {
    pub(crate) stance: Stance,
    pub(crate) rallying: u8,
}

impl Nerve {
    /// The nerve of someone who has just come upon trouble with this total.
    pub fn new(rules: &Rules, total: i32) -> Self {
        Self { stance: rules.bands.stance(total), rallying: 0 }
    }

    /// The stance to act on.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// For how many turns running the total has been high enough to rise.
    pub fn rallying(&self) -> u32 {
        self.rallying.into()
    }

    /// Takes one turn's total, and returns the stance to act on.
    pub fn update(&mut self, rules: &Rules, total: i32) -> Stance {
        let (bands, rule) = (&rules.bands, &rules.rallying);
        if rule.turns == 0 || bands.stance(total) < self.stance {
            *self = Self::new(rules, total);
        } else {
            self.rally(rules, bands.stance(total.saturating_sub(rule.margin.into())));
        }
        self.stance
    }

    /// One with hands up takes heart only unwatched, and only enough to take up arms again.
    pub(crate) fn update_prisoner(&mut self, rules: &Rules, total: i32, watched: bool) {
        let band = rules.bands.stance(total);
        self.stance = Stance::Surrender;
        self.rally(rules, if band.resists() && !watched { band } else { Stance::Surrender });
    }

    fn rally(&mut self, rules: &Rules, toward: Stance) {
        self.rallying = if toward > self.stance { self.rallying.saturating_add(1) } else { 0 };
        if self.rallying >= rules.rallying.turns.max(1) {
            *self = Self { stance: toward, rallying: 0 };
        }
    }
}
