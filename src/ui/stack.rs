//! A stack of screens. Each owns its own state, and all of them share one more, such as a game.

use super::canvas::Canvas;
use super::context::Context;
use super::input::Gesture;

pub trait Screen<S> {
    fn handle(&mut self, gesture: Gesture, shared: &mut S, context: &Context) -> Next<S>;

    fn draw(&self, canvas: &mut Canvas, shared: &S, context: &Context);

    /// A popup is drawn over the screen beneath it, and stops the clock.
    fn is_popup(&self) -> bool {
        false
    }

    /// Whether letters go into a text field.
    fn is_typing(&self) -> bool {
        false
    }

    /// Only a screen with a text field takes pasted text.
    fn paste(&mut self, _text: &str, _context: &Context) {}

    /// Called on every screen in the stack, once the top one has acted.
    fn catch_up(&mut self, _shared: &mut S) {}
}

/// What the top screen wants after some input. The bottom screen never closes.
pub enum Next<S> {
    Stay,
    Close,
    Open(Box<dyn Screen<S>>),
    Swap(Box<dyn Screen<S>>),
    Leave(Exit),
}

/// A way out of the whole stack.
#[derive(Clone, Copy)]
pub enum Exit {
    Title,
    Quit,
    /// This stack is kept, and is back when the sandbox closes.
    Sandbox,
}

impl<S> Next<S> {
    pub fn open(screen: impl Screen<S> + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn swap(screen: impl Screen<S> + 'static) -> Self {
        Self::Swap(Box::new(screen))
    }
}

pub struct Stack<S> {
    pub shared: S,
    /// Never empty.
    screens: Vec<Box<dyn Screen<S>>>,
}

impl<S> Stack<S> {
    pub fn new(shared: S, bottom: impl Screen<S> + 'static) -> Self {
        Self { shared, screens: vec![Box::new(bottom)] }
    }

    pub fn handle(&mut self, gesture: Gesture, context: &Context) -> Option<Exit> {
        let next = self.screens.last_mut()?.handle(gesture, &mut self.shared, context);
        self.follow(next)
    }

    pub fn follow(&mut self, next: Next<S>) -> Option<Exit> {
        if matches!(next, Next::Close | Next::Swap(_)) && self.screens.len() > 1 {
            self.screens.pop();
        }
        match next {
            Next::Stay | Next::Close => {}
            Next::Open(screen) | Next::Swap(screen) => self.screens.push(screen),
            Next::Leave(exit) => return Some(exit),
        }
        None
    }

    pub fn catch_up(&mut self) {
        self.screens.iter_mut().for_each(|screen| screen.catch_up(&mut self.shared));
    }

    pub fn paste(&mut self, text: &str, context: &Context) {
        self.screens.last_mut().into_iter().for_each(|screen| screen.paste(text, context));
    }

    pub fn is_typing(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_typing())
    }

    pub fn is_paused(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_popup())
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let lowest = self.screens.iter().rposition(|screen| !screen.is_popup()).unwrap_or(0);
        self.screens[lowest..].iter().for_each(|screen| screen.draw(canvas, &self.shared, context));
    }
}
