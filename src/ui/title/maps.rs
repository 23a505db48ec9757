//! Choosing one of the bundled maps.

use super::preview::{self, Preview};
use super::start::{Started, start};
use crate::bot::BotKind;
use crate::map::bundled;
use crate::text::capitalised;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::stack::{Next, Screen};
use crate::ui::widgets::Choices;

pub struct Maps {
    choices: Choices<Started>,
    preview: Preview,
}

fn preview_of(index: usize, context: &Context) -> Preview {
    match bundled::ALL.get(index) {
        Some(map) => Preview::of(map.name.as_ref(), context)
            .without_people()
            .with_words(&format!("{}.", capitalised(map.about))),
        None => Preview::saying("Five generated missions, on one life."),
    }
}

impl Maps {
    /// A bot can be watched on the campaign too.
    pub fn new(bot: Option<BotKind>, context: &Context) -> Self {
        let mut choices = Choices::default();
        for name in bundled::ALL.iter().map(|map| map.name).chain(bot.map(|_| "campaign")) {
            choices
                .add(None, name, move |started, context| start(started, name.into(), bot, context));
        }
        Self { choices, preview: preview_of(0, context) }
    }
}

impl Screen<Started> for Maps {
    fn handle(
        &mut self,
        gesture: Gesture,
        shared: &mut Started,
        context: &Context,
    ) -> Next<Started> {
        let before = self.choices.cursor;
        let next = self.choices.handle(gesture, shared, context);
        if self.choices.cursor != before {
            self.preview = preview_of(self.choices.cursor, context);
        }
        next
    }

    fn draw(&self, canvas: &mut Canvas, _: &Started, _: &Context) {
        let [_, list, place] = preview::frame(canvas, "Which map?", 14, &Choices::<Started>::HINTS);
        self.preview.draw(canvas, place);
        self.choices.draw(canvas, list);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
