//! Between the bytes of a file and its text.

use std::borrow::Cow;

use crate::{SyntaxError, read::Problem};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// All that it takes to get a file's bytes back from its text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encoding {
    form: Form,
    has_mark: bool,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), SyntaxError> {
    let broken =
        |read: &str, cause| Problem(read.len(), format!("this is {cause} text; save the file as UTF-8")).in_text(read);
    let utf_16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let mut text = String::with_capacity(pairs.len());
        for character in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
            text.push(character.map_err(|_| broken(&text, "not UTF-16"))?);
        }
        if odd.is_empty() { Ok(text) } else { Err(broken(&text, "not UTF-16")) }
    };
    let (mut text, form) = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(broken("", "UTF-32")),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => (utf_16(u16::from_le_bytes)?, Form::Utf16Le),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => (utf_16(u16::from_be_bytes)?, Form::Utf16Be),
        _ => match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), Form::Utf8),
            Err(error) => return Err(broken(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]), "not UTF-8")),
        },
    };
    let has_mark = text.starts_with(BYTE_ORDER_MARK);
    if has_mark {
        text.remove(0);
    }
    Ok((text, Encoding { form, has_mark }))
}

impl Encoding {
    pub(crate) fn encode(self, text: &str) -> Cow<'_, [u8]> {
        let text = if self.has_mark { Cow::Owned(format!("{BYTE_ORDER_MARK}{text}")) } else { Cow::Borrowed(text) };
        match (self.form, text) {
            (Form::Utf8, Cow::Borrowed(text)) => text.as_bytes().into(),
            (Form::Utf8, Cow::Owned(text)) => text.into_bytes().into(),
            (Form::Utf16Le, text) => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            (Form::Utf16Be, text) => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
