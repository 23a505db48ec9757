//! The journal's page on the living.

use super::session::Session;
use crate::text::listed;
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::Page;
use crate::world::Word;

pub fn page(session: &Session) -> Page {
    let view = &session.shown.view;
    let mut lines = Vec::new();
    for known in &view.dossiers {
        let mut line = TextLine::of(Ink::Strong, &known.name);
        if !known.notes.is_empty() {
            line = line.and(Ink::Text, format!(" {}.", listed(&known.notes)));
        }
        let promise = known.promise.and_then(|word| match word {
            Word::Given => Some(" Has your word."),
            Word::Kept => Some(" You kept your word."),
            Word::Broken => Some(" You broke your word."),
            Word::Offered | Word::Void => None,
        });
        let appeal = known.pull.map(|pull| format!(" An appeal: -{pull}."));
        lines.push(
            line.and(Ink::Key, promise.unwrap_or("")).and(Ink::Dim, appeal.unwrap_or_default()),
        );
    }
    if lines.is_empty() {
        lines.push(TextLine::of(
            Ink::Key,
            "You know nothing of anyone yet. Listen, or ask a prisoner.",
        ));
    }
    Page::new("The living", lines, 2)
}
