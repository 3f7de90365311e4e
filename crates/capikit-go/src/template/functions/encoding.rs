//! Sprig's hashes, and its base64 and base32.

use data_encoding::{BASE32, BASE64, Encoding, HEXLOWER};
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use super::{Table, Type::String as Str, fixed};
use crate::template::value::Value;

pub(super) const FUNCTIONS: Table = &[
    ("sha1sum", fixed(&[Str], |_, args| Ok(HEXLOWER.encode(&Sha1::digest(args.text(0))).into()))),
    ("sha256sum", fixed(&[Str], |_, args| Ok(HEXLOWER.encode(&Sha256::digest(args.text(0))).into()))),
    ("sha512sum", fixed(&[Str], |_, args| Ok(HEXLOWER.encode(&Sha512::digest(args.text(0))).into()))),
    ("adler32sum", fixed(&[Str], |_, args| Ok(adler2::adler32_slice(args.text(0)).to_string().into()))),
    ("b64enc", fixed(&[Str], |_, args| Ok(BASE64.encode(args.text(0)).into()))),
    ("b32enc", fixed(&[Str], |_, args| Ok(BASE32.encode(args.text(0)).into()))),
    ("b64dec", fixed(&[Str], |_, args| Ok(decode_base64(args.text(0))))),
    ("b32dec", fixed(&[Str], |_, args| Ok(decode_base32(args.text(0))))),
];

/// For bad input, Sprig gives the text of Go's error as if it were the result. That text has an offset, which is why
/// the faults are found here and not by the decoder.
fn decode_base64(text: &[u8]) -> Value {
    let (offsets, symbols): (Vec<_>, Vec<_>) = text.iter().enumerate().filter(|(_, byte)| !is_line_end(byte)).unzip();
    let offset = |index: usize| offsets.get(index).copied().unwrap_or(text.len());
    let count = symbols.iter().take_while(|byte: &&u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte)).count();
    let fault = match (count % 4, &symbols[count..]) {
        (0, []) | (2, b"==") | (3, b"=") => return decode(&BASE64, &symbols[..count]),
        (in_group, []) => text.len() - in_group,
        (2, b"=") => text.len(),
        (2, [b'=', b'=', ..]) => offset(count + 2),
        (2, [b'=', ..]) => offset(count + 1) - 1,
        (3, [b'=', ..]) => offset(count + 1),
        _ => offset(count),
    };
    format!("illegal base64 data at input byte {fault}").into()
}

/// Here Go's offsets do not count line ends.
fn decode_base32(text: &[u8]) -> Value {
    let symbols = Vec::from_iter(text.iter().copied().filter(|byte| !is_line_end(byte)));
    let count = symbols.iter().take_while(|byte| matches!(byte, b'A'..=b'Z' | b'2'..=b'7')).count();
    let (in_group, rest) = (count % 8, &symbols[count..]);
    let (padding, needed) = (rest.iter().take_while(|byte| **byte == b'=').count(), 8 - in_group);
    let fault = match rest.len() {
        0 if in_group == 0 => return decode(&BASE32, &symbols),
        0 => count - in_group,
        length if padding == 0 || in_group < 2 || length > 8 => count,
        length if length < needed => symbols.len(),
        _ if padding < needed => count + padding - 1,
        _ if matches!(in_group, 3 | 6) => count,
        _ => return decode(&BASE32, &symbols[..count]),
    };
    format!("illegal base32 data at input byte {fault}").into()
}

fn is_line_end(byte: &u8) -> bool {
    b"\r\n".contains(byte)
}

/// Decodes valid symbols without padding. Go ignores the bits that are left over, so the last group is filled up with
/// the symbol for zero and the surplus bytes are dropped.
fn decode(encoding: &Encoding, symbols: &[u8]) -> Value {
    let mut filled = symbols.to_vec();
    filled.resize(symbols.len().next_multiple_of(8), b'A');
    let mut bytes = encoding.decode(&filled).unwrap_or_default();
    bytes.truncate(symbols.len() * encoding.bit_width() / 8);
    bytes.into()
}
