//! The account of a whole campaign, and of what became of everyone in it.

use super::{Acquaintance, Campaign};
use crate::map::{Past, Record};
use crate::mind::fortitude::Reputation;
use crate::observe::Debrief;
use crate::rules::Rules;
use crate::text::counted;
use crate::world::{Outcome, Person, Status, World};

/// Someone of a leading kind that the last block brings in.
pub(super) fn commander<'a>(rules: &Rules, world: &'a World) -> Option<&'a Person> {
    let is_brought =
        |person: &&Person| rules.campaign.last.brings.contains(&person.profile(rules).kind);
    world.people.npcs().filter(is_brought).find(|person| person.identity.leads)
}

pub(super) fn of_commander(rules: &Rules, world: &World) -> Option<String> {
    let commander = commander(rules, world)?;
    let fate = match commander.body.status {
        Status::Captured => "was taken alive, and will stand trial",
        Status::Dead => "died holding it, and some will make a martyr of that",
        Status::Escaped if commander.body.released => "walked out of it with your leave",
        Status::Escaped => "fled from it, and nobody will follow a runner again",
        Status::Active => "holds it still",
    };
    Some(format!("{}, who commanded the district, {fate}.", commander.name()))
}

impl Campaign {
    pub fn headline(&self) -> String {
        let played = self.debriefs.len();
        let length = self.length();
        let state = match (self.outcome, &self.pack) {
            (Some(Outcome::Cleared), None) => "The district is yours".to_owned(),
            (Some(Outcome::Cleared), Some(pack)) => format!("You have finished {}", pack.name),
            (Some(Outcome::Failed), _) => "You live, but the last mission has failed".to_owned(),
            (Some(_), _) => format!("You fell in mission {played} of {length}"),
            (None, _) => format!("{played} of {length} missions played"),
        };
        let unscored = if self.unscored { " (unscored)" } else { "" };
        format!("{state}. Score {}{unscored}, seed {}.", self.score(), self.seed)
    }

    /// What is said of the player afterwards.
    pub fn epitaph(&self) -> Vec<String> {
        let Record { taken, killed, escaped, laid, .. } = self.record;
        let name = match self.reputation {
            Reputation::Kills => "They say that it is no use giving up to you.",
            _ if killed > taken => "They remember the gunfire.",
            _ if killed == 0 && taken > 0 => "They say that you never had to kill anyone.",
            Reputation::Spares => "They say that you can be surrendered to.",
            Reputation::Unknown => "Few had learned your name.",
        };
        let ghosts = counted(laid, "ghost");
        let sum = format!(
            "{taken} taken alive, {escaped} got away, {killed} killed, and {ghosts} laid. {name}"
        );
        let partner = self.partner.iter().map(|partner| match partner.if_beside() {
            Some(_) => format!("{}, your partner, came through.", partner.name()),
            None => partner.told(),
        });
        self.last_words.iter().cloned().chain([sum]).chain(partner).collect()
    }

    /// The longest stories first, and the dead who are merely at rest last.
    pub fn stories(&self) -> Vec<&Acquaintance> {
        let mut all: Vec<&Acquaintance> = self.acquaintances.iter().collect();
        all.sort_by_key(|known| {
            (
                known.figure.past != Some(Past::Murdered),
                std::cmp::Reverse(known.story.len()),
                known.figure.is as u8,
            )
        });
        all
    }

    /// The whole run so far, block by block.
    pub fn debrief(&self) -> Debrief {
        let mut lines = vec![self.headline(), String::new()];
        lines.extend(self.epitaph());
        lines.extend(self.stories().into_iter().map(Acquaintance::told));
        for block in self.debriefs.iter().rev() {
            lines.push(String::new());
            lines.extend(block.lines.iter().cloned());
        }
        Debrief { lines, score: self.score() }
    }
}
