//! The words that behaviour is written in, as the comments that end `coldfeet rules`.

use super::facts::{Condition, GHOSTS_CONDITIONS, GHOSTS_MEASURES, Measure, Moment};
use super::{DeedEffect, Effect, Focus, Gait, Primitive, Sort, Spot, Station};
use strum::{EnumMessage, IntoEnumIterator};

fn row(word: &str, meaning: &str) -> String {
    format!("#   {word:<20}{meaning}\n")
}

fn section<T: IntoEnumIterator + AsRef<str> + EnumMessage>(title: &str) -> String {
    let of_word = |word: T| row(word.as_ref(), word.get_documentation().unwrap_or_default());
    format!("# {title}\n{}", T::iter().map(of_word).collect::<String>())
}

pub fn listing() -> String {
    [
        section::<Condition>("Facts, for `when` and `unless`, and to carry weights:")
            + &row("is_NAME", "is of that kind, or has that trait")
            + &row("COUNT < 3", "a count against a number or a rule, with <, <=, =, >= or >"),
        section::<Measure>("Counts, for `per`, `of` and comparisons:")
            + &row("NEED", "how pressing that need is, as a percentage")
            + &row("since_EVENT", "turns since that event, or a million if it has never been"),
        section::<Moment>("Events, for `after`:")
            + &row("NAME", "whatever an action or a deed `marks`"),
        section::<Sort>("Targets, which are people down to `yielding_foe`, and then places:"),
        section::<Primitive>(
            "Primitives, for `does`. From `follow` on, each takes the turn, and so comes last:",
        ),
        section::<Focus>("Where a plan can be `at`:"),
        section::<Station>("The `station` of a part, where the place is what the plan is `at`:"),
        section::<DeedEffect>("The `effects` of deeds:"),
        format!(
            "# A ghost state can ask about these, for which the threat is whom the ghost would go for:\n\
             #   {}\n#   {}\n",
            GHOSTS_CONDITIONS.each_ref().map(AsRef::as_ref).join(", "),
            GHOSTS_MEASURES.each_ref().map(AsRef::as_ref).join(", "),
        ),
        section::<Spot>("Where a ghost state can be `at`:"),
        section::<Gait>("How it `moves`:"),
        section::<Effect>(
            "The `effects` of abilities and ghost states, which fall on all within `haunting.reach`:",
        ),
    ]
    .join("#\n")
}
