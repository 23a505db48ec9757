//! Bytes to text with `\n` line ends, however an editor saved them.

use super::{MAX_FILE_BYTES, Problem};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Reads UTF-8, UTF-16 with its byte order mark, and the Windows code pages.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::whole_file("the file is larger than the limit of 4 MiB"));
    }
    let text = tidy(&encoding_of(bytes).decode(bytes).0);
    match text.find('\0') {
        None => Ok(text),
        Some(offset) => {
            let (line, column) = line_and_column(&text, offset);
            Err(Problem::at(
                line,
                column,
                "this is binary data, or UTF-16 with no byte order mark; save it as UTF-8",
            ))
        }
    }
}

/// Unless the bytes start with a byte order mark, which decoding heeds first.
pub(super) fn encoding_of(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

pub(super) fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let on_this_line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, on_this_line.chars().count() + 1)
}

pub(super) fn tidy(text: &str) -> String {
    let text = text.trim_end_matches(['\x1a', '\0']).replace("\r\r\n", "\n").replace("\r\n", "\n");
    let tidied = |c: char| match c {
        '\r' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '\n' | '\t' => Some(c),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    };
    text.chars().filter_map(tidied).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "name = \"Café Émile\" # the neighbour’s\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            text.replace('\n', "\r").into_bytes(),
            b"name\xa0= \"Caf\xe9 \xc9mile\" # the neighbour\x92s\r\n\x1a".to_vec(),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn a_short_cyrillic_name_beside_a_drawing_is_known() {
        let text = "#######\n#@...e#\n#######\n\n[map]\nname = \"Штаб МВД\"\n";
        assert_eq!(decode(&encoding_rs::WINDOWS_1251.encode(text).0).unwrap(), text);
    }

    #[test]
    fn a_drawing_saved_by_windows_keeps_its_dots_hard_spaces_and_accents() {
        for text in [
            "######\n#@···#\n#··e·#\n######\n",
            "######\n#@\u{a0}\u{a0}\u{a0}#\n#\u{a0}\u{a0}e\u{a0}#\n######\n",
            "#########\n#café..e#\n#########\n",
            "######\n#@.§e#\n#.¤..#\n######\n",
            "; Zoë’s map – draft\n#@.e#\n",
        ] {
            let bytes = encoding_rs::WINDOWS_1252.encode(text).0;
            assert_eq!(decode(&bytes).unwrap(), text.replace('\u{a0}', " "));
        }
    }

    #[test]
    fn utf16_with_no_byte_order_mark_is_refused_with_what_to_do() {
        let bytes: Vec<u8> = "###\n#@#\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(decode(&bytes).unwrap_err().message.ends_with("save it as UTF-8"));
    }

    #[test]
    fn binary_data_is_refused_at_its_first_zero() {
        let problem = decode(b"##\n#\0\x01###").unwrap_err();
        assert_eq!((problem.line, problem.column), (2, 2));
    }
}
