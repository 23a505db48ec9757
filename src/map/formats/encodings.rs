//! Two formats of map that are known by their bytes: DOS art, and UTF-16 with no byte order mark.

use crate::map::format::Format;
use crate::text::{self, Problem};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use oem_cp::code_table::DECODING_TABLE_CP437;

/// The text of a map file.
pub fn text_of(bytes: &[u8]) -> Result<String, Problem> {
    if Encoding::for_bom(bytes).is_some() {
        text::decode(bytes)
    } else if let Some(encoding) = unmarked_utf16(bytes) {
        text::decode_with(bytes, |bytes| encoding.decode(bytes).0.into_owned())
    } else if is_dos_art(bytes) {
        text::decode_with(bytes, |bytes| {
            oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP437)
        })
    } else {
        text::decode(bytes)
    }
}

/// Which of the two a file is, if either.
pub fn format_of(bytes: &[u8]) -> Option<Format> {
    match Encoding::for_bom(bytes) {
        Some(_) => None,
        None if unmarked_utf16(bytes).is_some() => Some(Format::UnmarkedUtf16),
        None => is_dos_art(bytes).then_some(Format::DosArt),
    }
}

/// It shows as zero bytes that all fall on one side of a pair.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let count = |pair: fn(&[u8]) -> bool| bytes.chunks_exact(2).filter(|p| pair(p)).count();
    let little = count(|pair| pair[1] == 0 && pair[0].is_ascii() && pair[0] != 0);
    let big = count(|pair| pair[0] == 0 && pair[1].is_ascii() && pair[1] != 0);
    let line_ends = count(|pair| matches!(pair, [b'\n' | b'\r', 0] | [0, b'\n' | b'\r']));
    let plausible = line_ends > 1 || little.max(big) * 4 > bytes.len();
    let encoding = if little >= big { UTF_16LE } else { UTF_16BE };
    (plausible && bytes.len().is_multiple_of(2)).then_some(encoding)
}

/// It is drawn in runs of line and block characters. In a Western code page the same bytes are
/// accented capitals, which do not come three in a row.
fn is_dos_art(bytes: &[u8]) -> bool {
    let draws = |byte: &u8| matches!(byte, 0xb0..=0xb6 | 0xb8..=0xdf | 0xf9 | 0xfa | 0xfe);
    str::from_utf8(bytes).is_err() && bytes.windows(3).any(|run| run.iter().all(draws))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dos_art_and_unmarked_utf16_give_the_drawing() {
        let text = "███\n█·█\n███\n";
        for bytes in [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            b"\xdb\xdb\xdb\r\n\xdb\xfa\xdb\r\n\xdb\xdb\xdb\r\n\x1a".to_vec(),
        ] {
            assert_eq!(text_of(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn a_drawing_saved_by_windows_keeps_its_dots_hard_spaces_and_accents() {
        for text in [
            "######\n#@···#\n#··e·#\n######\n",
            "######\n#@\u{a0}\u{a0}\u{a0}#\n#\u{a0}\u{a0}e\u{a0}#\n######\n",
            "#########\n#café..e#\n#########\n",
            "######\n#@.§e#\n#.¤..#\n######\n",
            "######\n#@••e#\n#••••#\n######\n",
            "; Zoë’s map – draft\n#@.e#\n",
        ] {
            let bytes = encoding_rs::WINDOWS_1252.encode(text).0;
            assert_eq!(text_of(&bytes).unwrap(), text.replace('\u{a0}', " "));
        }
    }
}
