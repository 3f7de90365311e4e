//! Decodes bytes to text, and encodes a changed text as the original was.
//!
//! Text is UTF-8, unless a byte-order mark says that it is UTF-16.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, OffsetError};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// How some bytes were encoded, which is all that it takes to get them back from their text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_byte_order_mark: bool,
}

/// Decodes bytes. The text has no byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), Error> {
    let refuse = |before: &str, cause: &str| {
        Err(OffsetError::new(before.len(), format!("this is {cause}; save the file as UTF-8")).locate(before))
    };
    let (text, charset, is_malformed) = UTF_8.decode(bytes);
    // UTF-32 and unmarked UTF-16 can decode without an error, to text with a NUL beside each ASCII character.
    if text.chars().take(2).any(|c| c == '\0') {
        let is_utf_32 = matches!(bytes, [0, 0, ..] | [_, _, 0, 0, ..]);
        return refuse("", if is_utf_32 { "UTF-32 text" } else { "UTF-16 text without a byte-order mark" });
    }
    if is_malformed {
        return refuse(&well_formed_start(bytes), if charset == UTF_8 { "not UTF-8 text" } else { "not UTF-16 text" });
    }
    let has_byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    Ok((text.into_owned(), Encoding { charset, has_byte_order_mark }))
}

/// The text before the first malformed bytes. Looking for U+FFFD in the decoded text would not do, because a valid text
/// may have that character too.
fn well_formed_start(bytes: &[u8]) -> String {
    let mut decoder = UTF_8.new_decoder();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.unwrap_or_default());
    let _ = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    text
}

impl Encoding {
    /// Encodes a text. encoding_rs follows the web's standard, which has no encoder for UTF-16, so it is not used here.
    pub(crate) fn encode(self, text: &str) -> Cow<'_, [u8]> {
        if !self.has_byte_order_mark {
            return text.as_bytes().into();
        }
        let marked = format!("{BYTE_ORDER_MARK}{text}");
        if self.charset == UTF_16LE {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.charset == UTF_16BE {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            marked.into_bytes().into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    fn refusal(bytes: impl IntoIterator<Item = u8>) -> String {
        decode(&Vec::from_iter(bytes)).unwrap_err().to_string()
    }

    #[test]
    fn unmarked_utf_16_and_any_utf_32_are_refused_by_name() {
        for text in ["a: b\n", "a: \u{e9}\n"] {
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                let expected = "1:1: this is UTF-16 text without a byte-order mark; save the file as UTF-8";
                assert_eq!(refusal(text.encode_utf16().flat_map(unit)), expected);
            }
            for unit in [u32::to_le_bytes, u32::to_be_bytes] {
                for mark in ["", "\u{feff}"] {
                    let bytes = mark.chars().chain(text.chars()).map(u32::from).flat_map(unit);
                    assert_eq!(refusal(bytes), "1:1: this is UTF-32 text; save the file as UTF-8");
                }
            }
        }
    }

    #[test]
    fn malformed_bytes_are_found_after_a_real_replacement_character() {
        let start = "\u{feff}a: \u{fffd}\nb: ";
        assert_eq!(refusal(start.bytes().chain([0xE9, b'\n'])), "2:4: this is not UTF-8 text; save the file as UTF-8");
        let (lone_surrogate, half_a_unit) = (&[0x00, 0xD8, b'\n', 0][..], &[b'c'][..]);
        for end in [lone_surrogate, half_a_unit] {
            let bytes = start.encode_utf16().flat_map(u16::to_le_bytes).chain(end.iter().copied());
            assert_eq!(refusal(bytes), "2:4: this is not UTF-16 text; save the file as UTF-8");
        }
    }
}
