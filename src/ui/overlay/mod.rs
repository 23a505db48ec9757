//! The debug overlay, which answers "why did it do that?" from a frame.

mod chart;
mod curve;
mod diagram;
mod draw;
mod enemy_views;
mod events;
mod ghost_view;
mod input;
mod inspected;
mod layers;
mod plan_view;
mod state;
mod words;

use super::canvas::Canvas;
use super::context::Context;
use super::help::Help;
use super::input::Gesture;
use super::keys::Key;
use super::stack::{Next, Screen};
pub use ghost_view::card as ghost_card;
pub use inspected::{Backing, Inspected, Request, Subject};
pub use layers::{Layer, lay_layer};
pub use state::Overlay;

impl<S: Inspected> Screen<S> for Overlay {
    fn handle(&mut self, gesture: Gesture, shared: &mut S, context: &Context) -> Next<S> {
        if gesture == Gesture::Key(Key::Char('?')) && self.typing.is_none() {
            return Next::open(Help::of_overlay());
        }
        let request = self.take_input(gesture, &shared.backing());
        match request {
            None => Next::Stay,
            Some(Request::Close) => {
                shared.serve(Request::Close, context);
                Next::Close
            }
            Some(request) => shared.serve(request, context),
        }
    }

    fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    fn paste(&mut self, text: &str, _: &Context) {
        self.typing.iter_mut().for_each(|(_, field)| field.paste(text));
    }

    fn catch_up(&mut self, shared: &mut S) {
        if self.revision != shared.revision() {
            self.truth = shared.truth();
            self.revision = shared.revision();
        }
        if let Some(who) = shared.take_spotlight() {
            self.look_at(Some(who));
        }
        self.settle(shared.backing().rules);
    }

    fn draw(&self, canvas: &mut Canvas, shared: &S, _: &Context) {
        let totals = self.enemy().map(|enemy| shared.totals(enemy.id)).unwrap_or_default();
        draw::draw_all(self, canvas, &shared.backing(), &totals);
    }
}
