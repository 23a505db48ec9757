//! What a terminal's bytes mean. `anstyle_parse` finds the sequences, and the tables here name them.
//!
//! Crossterm's reader drops the middle of the numpad, and takes Esc with an arrow for Esc and two
//! letters, which are then played.

use super::Happening;
use crate::ui::app::Input;
use crate::ui::keys::Key;
use anstyle_parse::{Params, Parser, Perform};

pub const ESC: u8 = 0x1b;

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    meanings: Meanings,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Happening> {
        for (index, &byte) in bytes.iter().enumerate() {
            // `]1` starts a late answer to the question about the terminal's colours, and `\` ends it.
            let opens_sequence =
                matches!(bytes[index + 1..], [b'[' | b'O' | b'\\', ..] | [b']', b'1', ..]);
            match byte {
                ESC if !opens_sequence => self.meanings.press(Key::Esc),
                _ => self.parser.advance(&mut self.meanings, byte),
            }
        }
        std::mem::take(&mut self.meanings.found)
    }
}

/// What the next characters are, where a sequence runs on past its formal end.
#[derive(Default)]
enum Awaiting {
    #[default]
    Keys,
    /// After `ESC O`.
    Letter,
    /// After the Linux console's `ESC [ [`.
    FunctionLetter,
    /// An old terminal's mouse report, which has this many characters to come.
    Report(u8),
    Paste(String),
}

#[derive(Default)]
struct Meanings {
    found: Vec<Happening>,
    awaiting: Awaiting,
}

impl Meanings {
    fn input(&mut self, input: Option<Input>) {
        if !matches!(self.awaiting, Awaiting::Paste(_)) {
            self.found.extend(input.map(Happening::Input));
        }
    }

    fn press(&mut self, key: Key) {
        self.input(Some(Input::Key(key)));
    }
}

impl Perform for Meanings {
    fn print(&mut self, c: char) {
        match std::mem::take(&mut self.awaiting) {
            Awaiting::Keys if c == '\x7f' => self.press(Key::Backspace),
            Awaiting::Keys => self.press(Key::Char(c)),
            Awaiting::Letter => self.input(lettered(c).map(Input::Key)),
            Awaiting::FunctionLetter => self.press(Key::Function(c as u8 % 32)),
            Awaiting::Report(left @ 2..) => self.awaiting = Awaiting::Report(left - 1),
            Awaiting::Report(_) => {}
            Awaiting::Paste(mut text) => {
                text.push(c);
                self.awaiting = Awaiting::Paste(text);
            }
        }
    }

    fn execute(&mut self, byte: u8) {
        // The letter that is typed with Ctrl.
        match byte | 0x40 {
            b'C' => self.found.push(Happening::Quit),
            _ if matches!(self.awaiting, Awaiting::Paste(_)) => {}
            b'Z' => self.found.push(Happening::Suspend),
            b'L' => self.found.push(Happening::Repaint),
            b'J' | b'M' => self.press(Key::Enter),
            b'I' => self.press(Key::Tab),
            b'H' => self.press(Key::Backspace),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        if byte == b'O' && matches!(self.awaiting, Awaiting::Keys) {
            self.awaiting = Awaiting::Letter;
        }
    }

    fn csi_dispatch(&mut self, params: &Params, marks: &[u8], _: bool, action: u8) {
        let numbers: Vec<u16> = params.iter().map(|group| group[0]).collect();
        let held =
            |key: Key| Input::Key(if numbers.get(1) == Some(&2) { key.with_shift() } else { key });
        match (marks, numbers.as_slice(), action) {
            ([], [201], b'~') => {
                if let Awaiting::Paste(text) = std::mem::take(&mut self.awaiting) {
                    self.input(Some(Input::Paste(text)));
                }
            }
            _ if matches!(self.awaiting, Awaiting::Paste(_)) => {}
            ([], [200], b'~') => self.awaiting = Awaiting::Paste(String::new()),
            ([], _, b'[') => self.awaiting = Awaiting::FunctionLetter,
            ([], [0], b'M') => self.awaiting = Awaiting::Report(3),
            (b"<", &[button, x, y], b'M') => self.input(pointed(button, x, y)),
            ([], &[number, ..], b'~') => self.input(numbered(number).map(held)),
            ([], [0 | 1, ..], letter) => self.input(lettered(letter.into()).map(held)),
            _ => {}
        }
    }
}

fn lettered(letter: char) -> Option<Key> {
    Some(match letter {
        'A' => Key::Up,
        'B' => Key::Down,
        'C' => Key::Right,
        'D' => Key::Left,
        'E' | 'G' | 'u' => Key::Centre,
        'F' => Key::End,
        'H' => Key::Home,
        'M' => Key::Enter,
        'P'..='S' => Key::Function(letter as u8 - b'O'),
        'Z' => Key::BackTab,
        _ => return None,
    })
}

fn numbered(number: u16) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        11..=15 => Key::Function(number as u8 - 10),
        17..=21 => Key::Function(number as u8 - 11),
        23..=26 => Key::Function(number as u8 - 12),
        57427 => Key::Centre,
        _ => return None,
    })
}

fn pointed(button: u16, x: u16, y: u16) -> Option<Input> {
    const SHIFT_ALT_CTRL: u16 = 4 | 8 | 16;
    match button & !SHIFT_ALT_CTRL {
        0 => Some(Input::Click(x.checked_sub(1)?, y.checked_sub(1)?)),
        2 => Some(Input::Key(Key::Esc)),
        64 => Some(Input::Scroll(-1)),
        65 => Some(Input::Scroll(1)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(chunks: &[&[u8]]) -> String {
        let mut decoder = Decoder::default();
        let words = chunks.iter().flat_map(|bytes| decoder.feed(bytes)).map(|found| match found {
            Happening::Input(Input::Key(key)) => key.to_string(),
            Happening::Input(other) => format!("{other:?}"),
            other => format!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_terminals_spelling_of_a_key_is_read_and_nothing_strays() {
        for (bytes, meaning) in [
            ("aé界\r\t\x7f\x08", "a é 界 Enter Tab Backspace Backspace"),
            ("\x1b", "Esc"),
            ("\x1b\x1b", "Esc Esc"),
            ("\x1bq\x1bP\x1b].", "Esc q Esc P Esc ] ."),
            ("\x1b\x1b[B\x1b\x1bOD", "Esc Down Esc Left"),
            ("\x1b\x1b[<35;9;9M\x1b\x1b[MCDD", "Esc Esc"),
            ("\x1b[<0;9;4M\x1b[<0;9;4m\x1b[<65;1;1M", "Click(8, 3) Scroll(1)"),
            ("\x1b[E\x1bOE\x1b[G\x1bOu\x1b[57427~", "Centre Centre Centre Centre Centre"),
            ("\x1b[1;2H\x1b[1;2F\x1b[5;2~\x1b[6;2~", "Shift-Home Shift-End Shift-PgUp Shift-PgDn"),
            ("\x1bOQ\x1b[[B\x1b[15~\x1b[24~\x1b[Z", "F2 F2 F5 F12 Shift-Tab"),
            ("\x1b]11;rgb:00/00/00\x07\x1b]10;rgb:ff/ff/ff\x1b\\\x1b[?1;2c\x1b[I.", "."),
            ("\x1b[200~go\x1b[A\x1a on\r\x1b[201~.", "Paste(\"go on\") ."),
            ("\x03\x1a\x0c\x01", "Quit Suspend Repaint"),
        ] {
            assert_eq!(read(&[bytes.as_bytes()]), meaning, "{bytes:?}");
        }
    }

    #[test]
    fn a_sequence_may_come_in_pieces() {
        assert_eq!(read(&[b"\x1b[1", b";2A\xe7", b"\x95\x8c"]), "Shift-Up 界");
        assert_eq!(read(&[b"\x1b[200~a", b"b\x1b[20", b"1~"]), "Paste(\"ab\")");
    }
}
