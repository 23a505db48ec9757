//! The end of the message log, cut to fit without losing what the player did.

use crate::observe::{Message, Tone};
use crate::ui::keys::Key;
use crate::ui::style::{Ink, TextLine};

/// The most rows that the log may grow to, for a question and the player's own result.
const TALLEST: usize = 9;

pub struct Log<'a> {
    pub entries: &'a [(u32, Message)],
    /// Messages from this turn on came since the last key.
    pub fresh_from: u32,
    /// What is being asked, or the reply to the last key.
    pub prompt: Vec<TextLine>,
    /// The key that shows all of it.
    pub more: Key,
}

/// From the first to be cut to the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Old,
    Talk,
    Plain,
    News,
    Danger,
    Own,
}

impl Log<'_> {
    /// Exactly `rows` lines, unless the prompt and the player's own result need more.
    pub fn lines(&self, width: u16, rows: usize) -> Vec<TextLine> {
        let mut prompt: Vec<TextLine> =
            self.prompt.iter().flat_map(|line| line.wrap(width)).collect();
        let fresh =
            self.entries.iter().rev().take_while(|(turn, _)| *turn >= self.fresh_from).count();
        let recent = &self.entries[self.entries.len().saturating_sub(fresh.max(rows))..];
        let acted = recent.iter().rfind(|(_, message)| message.own).map(|(turn, _)| *turn);
        let weigh = |(turn, message): &(u32, Message)| {
            let worth = match message.tone {
                _ if *turn < self.fresh_from => Worth::Old,
                _ if message.own && Some(*turn) == acted => Worth::Own,
                Tone::Danger => Worth::Danger,
                Tone::Speech => Worth::Talk,
                Tone::Plain => Worth::Plain,
                _ => Worth::News,
            };
            let ink = if worth == Worth::Old { Ink::Dim } else { message.tone.into() };
            (worth, TextLine::of(ink, &message.text))
        };
        let mut shown: Vec<(Worth, TextLine)> = recent.iter().map(weigh).collect();
        // The parts of one result share a line.
        shown.dedup_by(|later, earlier| {
            let is_one = later.0 == Worth::Own && earlier.0 == Worth::Own;
            if is_one {
                earlier.1 =
                    std::mem::take(&mut earlier.1).and(Ink::Text, " ").then(later.1.clone());
            }
            is_one
        });
        let wrapped = |line: &TextLine| line.wrap_under(1, width);
        let own = shown
            .iter()
            .filter(|entry| entry.0 == Worth::Own)
            .flat_map(|entry| wrapped(&entry.1))
            .count();
        prompt.truncate(TALLEST.max(rows).saturating_sub(own + 1).max(1));
        let mut cut = 0;
        let mut runs_on = false;
        let kept = loop {
            let each = shown.iter().map(|entry| entry.1.clone());
            let lines = match runs_on {
                true => wrapped(
                    &each
                        .reduce(|all, next| all.and(Ink::Text, " ").then(next))
                        .unwrap_or_default(),
                ),
                false => each.flat_map(|line| wrapped(&line)).collect(),
            };
            let is_over = lines.len() + usize::from(cut > 0) + prompt.len() > rows;
            let least = (0..shown.len()).min_by_key(|&index| shown[index].0);
            match least.filter(|&index| is_over && shown[index].0 < Worth::Own) {
                // News runs on as a paragraph before any of it is cut.
                Some(index) if shown[index].0 > Worth::Old && !runs_on => runs_on = true,
                Some(index) => cut += usize::from(shown.remove(index).0 > Worth::Old),
                None => break lines,
            }
        };
        let note =
            format!("{} cut: {} shows all.", crate::text::counted(cut, "more line"), self.more);
        let mut lines: Vec<TextLine> = kept.into_iter().take(TALLEST.max(rows)).collect();
        lines.extend((cut > 0).then(|| TextLine::of(Ink::Dim, note)).into_iter().chain(prompt));
        lines.splice(..0, vec![TextLine::default(); rows.saturating_sub(lines.len())]);
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_still_does_not_fit_is_cut_from_the_least_urgent_and_counted() {
        let entry =
            |text: &str, tone: Tone, own: bool| (1, Message { text: text.into(), tone, own });
        let mut entries =
            vec![entry("You miss.", Tone::Plain, true), entry("Tam aims.", Tone::Danger, false)];
        entries
            .extend(vec![entry("Mira says something that fills a row.", Tone::Speech, false); 4]);
        let log =
            Log { entries: &entries, fresh_from: 1, prompt: Vec::new(), more: Key::Char('M') };
        let lines = Vec::from_iter(
            log.lines(40, 2).iter().map(|line| String::from_iter(line.parts().map(|part| part.1))),
        );
        assert_eq!(lines, ["You miss. Tam aims.", "4 more lines cut: M shows all."]);
    }
}
