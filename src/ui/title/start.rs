//! Starting a game from any of the title's screens.

use crate::bot::BotKind;
use crate::store::source::Source;
use crate::ui::context::Context;
use crate::ui::play::Session;
use crate::ui::stack::Next;
use crate::ui::widgets::Page;
use std::path::PathBuf;

/// What the title's screens share: the game that has been chosen, once one has.
pub type Started = Option<Box<Session>>;

pub fn notice(title: &str, words: impl ToString) -> Next<Started> {
    Next::open(Page::of_text(title, &[words.to_string()]))
}

pub fn start(
    started: &mut Started,
    map: PathBuf,
    bot: Option<BotKind>,
    context: &Context,
) -> Next<Started> {
    let source = Source { map, ..context.source.clone() };
    match Session::start(source, context.seed, bot, &context.home) {
        Ok(session) => {
            *started = Some(Box::new(session));
            Next::Stay
        }
        Err(error) => notice("That will not open", error),
    }
}
