//! Text back to bytes, in the manner of the file that it came from.

use super::decode::{encoding_of, tidy};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::collections::HashMap;

/// `text` is what `decode` gave for `original`, perhaps since changed. The result keeps the file's
/// encoding, byte order mark and line ends, and each line that is unchanged is as it was written.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (written, encoding, _) = encoding_of(original).decode(original);
    if tidy(&written) == text {
        return original.to_vec();
    }
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| written.contains(ending));
    let mut as_written = HashMap::new();
    for line in written.split_inclusive('\n').rev() {
        as_written.insert(tidy(line), line);
    }
    let mut whole = String::new();
    if Encoding::for_bom(original).is_some() {
        whole.push('\u{feff}');
    }
    for line in text.split_inclusive('\n') {
        match as_written.get(line) {
            Some(line) => whole += line,
            None => whole += &line.replace('\n', ending.unwrap_or("\n")),
        }
    }
    match encoding {
        _ if encoding == UTF_16LE => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ if encoding == UTF_8 => whole.into_bytes(),
        // A code page may lack a new letter, or be taken for another one once the text has changed.
        _ => match encoding.encode(&whole) {
            (bytes, _, false) if super::decode(&bytes).is_ok_and(|back| back == text) => {
                bytes.into()
            }
            _ => whole.into_bytes(),
        },
    }
}
