//! Choosing one of the bundled maps.

use super::preview::{self, Preview};
use crate::bot::BotKind;
use crate::map::bundled;
use crate::text::capitalised;
use crate::ui::app::{Context, Gesture};
use crate::ui::canvas::Canvas;
use crate::ui::stack::{Next, Screen};
use crate::ui::widgets::Choices;

pub struct Maps {
    choices: Choices<()>,
    preview: Preview,
}

fn preview_of(index: usize, context: &Context) -> Preview {
    match bundled::ALL.get(index) {
        Some(map) => Preview::of(map.name.as_ref(), context)
            .without_people()
            .with_words(&format!("{}.", capitalised(map.about))),
        None => Preview::saying("Five generated blocks, on one life."),
    }
}

impl Maps {
    /// A bot can be watched on the campaign too.
    pub fn new(bot: Option<BotKind>, context: &Context) -> Self {
        let mut choices = Choices::default();
        for name in bundled::ALL.iter().map(|map| map.name).chain(bot.map(|_| "campaign")) {
            choices.add(None, name, move |_, context| super::start(name.into(), bot, context));
        }
        Self { choices, preview: preview_of(0, context) }
    }
}

impl Screen<()> for Maps {
    fn handle(&mut self, gesture: Gesture, shared: &mut (), context: &Context) -> Next<()> {
        let before = self.choices.cursor;
        let next = self.choices.handle(gesture, shared, context);
        if self.choices.cursor != before {
            self.preview = preview_of(self.choices.cursor, context);
        }
        next
    }

    fn draw(&self, canvas: &mut Canvas, _: &(), _: &Context) {
        let [_, list, place] = preview::frame(canvas, "Which map?", 14, &Choices::<()>::HINTS);
        self.preview.draw(canvas, place);
        self.choices.draw(canvas, list);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
