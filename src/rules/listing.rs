//! The words that behaviour is written in, as the comments that end `coldfeet rules`.

use super::facts::{Condition, Measure, Moment};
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
    ]
    .join("#\n")
}
