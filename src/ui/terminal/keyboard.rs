//! A terminal's bytes as keys. `termina` reads them. It has no clock, and takes the tail of a sequence
//! that it does not know for typing, so it is told here where each sequence ends.

use super::mailbox::Happening;
use crate::ui::input::Input;
use crate::ui::keys::Key;
use std::time::Duration;
use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
/// A terminal sends each key in one piece, but a paste may trickle in.
const KEY_WAIT: Duration = Duration::from_millis(25);
const PASTE_WAIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Keyboard {
    parser: Parser,
    /// The bytes that have yet to come to anything.
    unread: Vec<u8>,
}

impl Keyboard {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Happening> {
        let mut found = Vec::new();
        for &byte in bytes {
            if byte == CTRL_C || byte == ESC && !self.unread.starts_with(PASTE_START) {
                found.extend(self.pause());
            }
            self.unread.push(byte);
            self.parser.parse(&[byte], true);
            if let Some(event) = self.parser.pop()
                && !self.is_tail_of_a_sequence(&event)
            {
                self.unread.clear();
                found.extend(meaning_of(event));
            }
        }
        found
    }

    fn is_tail_of_a_sequence(&self, event: &Event) -> bool {
        let is_typing = matches!(event, Event::Key(KeyEvent { code: KeyCode::Char(_), .. }));
        is_typing && self.unread.len() > 2 && self.unread[0] == ESC
    }

    /// How long to wait for the rest of what has been begun.
    pub fn patience(&self) -> Option<Duration> {
        match self.unread.as_slice() {
            [] => None,
            paste if paste.starts_with(PASTE_START) => Some(PASTE_WAIT),
            _ => Some(KEY_WAIT),
        }
    }

    /// No more is coming: a lone escape is the Esc key, and anything else unfinished is dropped.
    pub fn pause(&mut self) -> Vec<Happening> {
        match std::mem::take(self).unread[..] {
            [ESC] => vec![Happening::Input(Input::Key(Key::Esc))],
            _ => Vec::new(),
        }
    }
}

fn meaning_of(event: Event) -> Option<Happening> {
    let input = match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        Event::Key(key) if key.modifiers.contains(Modifiers::ALT) => return None,
        Event::Key(KeyEvent { code: KeyCode::Char(letter), modifiers, .. })
            if modifiers.contains(Modifiers::CONTROL) =>
        {
            return Happening::of_control(letter);
        }
        Event::Key(key) if key.modifiers.contains(Modifiers::SHIFT) => {
            Input::Key(key_of(key.code)?.with_shift())
        }
        Event::Key(key) => Input::Key(key_of(key.code)?),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Input::Click(mouse.column, mouse.row),
            MouseEventKind::Drag(MouseButton::Left) => Input::Drag(mouse.column, mouse.row),
            MouseEventKind::Down(MouseButton::Right) => Input::Key(Key::Esc),
            MouseEventKind::ScrollUp => Input::Scroll(-1),
            MouseEventKind::ScrollDown => Input::Scroll(1),
            _ => return None,
        },
        Event::Paste(text) => Input::Paste(text.replace(char::is_control, "")),
        _ => return None,
    };
    Some(Happening::Input(input))
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::KeypadBegin => Key::Centre,
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Function(number) => Key::Function(number),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// An empty piece is a pause.
    fn read(pieces: &[&[u8]]) -> String {
        let mut keyboard = Keyboard::default();
        let found = pieces.iter().flat_map(|bytes| match bytes {
            [] => keyboard.pause(),
            _ => keyboard.feed(bytes),
        });
        let words = found.map(|found| match found {
            Happening::Input(Input::Key(key)) => key.to_string(),
            Happening::Input(other) => format!("{other:?}"),
            other => format!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_terminals_spelling_of_a_key_is_read() {
        for (bytes, meaning) in [
            ("aé界\r\t\x7f\x08", "a é 界 Enter Tab Backspace Backspace"),
            ("\x1b", "Esc"),
            ("\x1b\x1b", "Esc Esc"),
            ("\x1b\x1b[B\x1b\x1bOD", "Esc Down Esc Left"),
            ("\x1b\x1b[<35;9;9M\x1b\x1b[MCDD", "Esc Esc"),
            ("\x1b[<0;9;4M\x1b[<0;9;4m\x1b[<65;1;1M", "Click(8, 3) Scroll(1)"),
            ("\x1b[1;2H\x1b[1;2F\x1b[5;2~\x1b[6;2~", "Shift-Home Shift-End Shift-PgUp Shift-PgDn"),
            ("\x1bOQ\x1b[[B\x1b[15~\x1b[24~\x1b[Z", "F2 F2 F5 F12 Shift-Tab"),
            ("\x1b]11;rgb:00/00/00\x07\x1b]10;rgb:ff/ff/ff\x1b\\\x1b[?1;2c\x1b[I.", "."),
            ("\x1b[200~go\x1a on\r\x1b[201~.", "Paste(\"go on\") ."),
            ("\x03\x1a\x0c\x01", "Quit Suspend Repaint"),
        ] {
            assert_eq!(read(&[bytes.as_bytes(), b""]), meaning, "{bytes:?}");
        }
    }

    #[test]
    fn a_key_that_cannot_be_read_is_dropped_whole_and_the_next_one_works() {
        let keys =
            ["[a", "[7$", "[3^", "O2R", "O1;2R", "Oa", "[E", "[G", "q", "R", "]1", "P", "[", "O"];
        for key in keys {
            assert_eq!(read(&[format!("\x1b{key}").as_bytes(), b"", b"."]), ".", "{key}");
        }
        assert_eq!(read(&[b"\xe9", b"", b"."]), ".");
    }

    #[test]
    fn a_paste_may_come_in_pieces_and_in_any_encoding() {
        assert_eq!(read(&[b"\x1b[200~a", b"b\x1b", b"[20", b"1~."]), "Paste(\"ab\") .");
        assert_eq!(read(&[b"\x1b[200~caf\xe9\x1b[201~."]), "Paste(\"caf\u{fffd}\") .");
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(500))]
        #[test]
        fn whatever_came_before_ctrl_c_quits_and_a_key_after_a_pause_works(
            noise in prop::collection::vec(prop::sample::select(b"\x1b\x1b[[[]OPM<?>;;:0012 ~$uRyq\x07\xe9".to_vec()), 1..14),
        ) {
            prop_assert!(read(&[&noise, b"\x03"]).ends_with("Quit"));
            prop_assert!(read(&[&noise, b"", b"."]).ends_with('.'));
        }
    }
}
