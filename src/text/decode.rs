//! Bytes to text with `\n` line ends, however an editor saved them.

use super::{MAX_FILE_BYTES, Problem};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use oem_cp::code_table::DECODING_TABLE_CP437;

pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::whole_file("the file is larger than the limit of 4 MiB"));
    }
    let text = tidy(&characters(bytes));
    match text.find('\0') {
        None => Ok(text),
        Some(offset) => {
            let (line, column) = line_and_column(&text, offset);
            Err(Problem::at(line, column, "this is binary data, not text"))
        }
    }
}

pub(super) fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let on_this_line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, on_this_line.chars().count() + 1)
}

fn characters(bytes: &[u8]) -> String {
    if let Some(encoding) = Encoding::for_bom(bytes).map(|bom| bom.0).or_else(|| bare_utf16(bytes))
    {
        return encoding.decode(bytes).0.into_owned();
    }
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) if looks_like_dos(bytes) => {
            oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP437)
        }
        Err(_) => WINDOWS_1252.decode(bytes).0.into_owned(),
    }
}

/// Without a byte order mark, UTF-16 shows as zero bytes that all fall on one side of a pair.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let count = |pair: fn(&[u8]) -> bool| bytes.chunks_exact(2).filter(|p| pair(p)).count();
    let little = count(|pair| pair[1] == 0 && pair[0].is_ascii() && pair[0] != 0);
    let big = count(|pair| pair[0] == 0 && pair[1].is_ascii() && pair[1] != 0);
    let line_ends = count(|pair| matches!(pair, [b'\n' | b'\r', 0] | [0, b'\n' | b'\r']));
    let plausible = line_ends > 1 || little.max(big) * 4 > bytes.len();
    (plausible && bytes.len().is_multiple_of(2)).then_some(if little >= big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// DOS maps are drawn in runs of line and block characters. In a Windows code page the same
/// bytes are accented capitals, which do not come three in a row.
fn looks_like_dos(bytes: &[u8]) -> bool {
    let draws = |byte: &u8| matches!(byte, 0xb0..=0xb6 | 0xb8..=0xdf | 0xf9 | 0xfa | 0xfe);
    bytes.windows(3).any(|run| run.iter().all(draws))
}

fn tidy(text: &str) -> String {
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
        let text = "███\n█·█\n███\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            little,
            big,
            text.replace('\n', "\r").into_bytes(),
            b"\xdb\xdb\xdb\r\n\xdb\xfa\xdb\r\n\xdb\xdb\xdb\r\n\x1a".to_vec(),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn an_accent_from_windows_is_not_taken_for_dos_art() {
        assert_eq!(decode(b"Caf\xe9\xa0\xc9mile").unwrap(), "Café Émile");
    }

    #[test]
    fn binary_data_is_refused_at_its_first_zero() {
        let problem = decode(b"##\n#\0\x01###").unwrap_err();
        assert_eq!((problem.line, problem.column), (2, 2));
    }
}
