//! Unescapes or skips a JSON string.

use std::array;

use wide::u8x64;

use super::{
    CONTROLS,
    search::{copy_plain, find_special, plain_length},
};

/// Appends the value of a string whose opening quote has been read, and gives what follows the closing one.
pub(crate) fn unescape<'a>(mut bytes: &'a [u8], output: &mut Vec<u8>) -> Option<&'a [u8]> {
    loop {
        bytes = match copy_plain(copy_quoted(bytes, output), output) {
            [b'\\', byte @ (b'"' | b'\\' | b'/'), rest @ ..] => {
                output.push(*byte);
                rest
            }
            [b'\\', rest @ ..] => {
                let (character, rest) = escaped(rest)?;
                output.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                rest
            }
            rest => return rest.strip_prefix(b"\""),
        };
    }
}

/// Appends bytes for as long as the only escapes are those of quotes, as in JSON inside JSON, and gives the rest.
///
/// Such text has an escaped quote every few bytes, so it is quicker to find those of a whole block at once.
fn copy_quoted<'a>(mut bytes: &'a [u8], output: &mut Vec<u8>) -> &'a [u8] {
    const BLOCK: usize = size_of::<u8x64>();
    // With a second block in view, each piece between two backslashes can be copied as if it were a whole block.
    while let Some(view) = bytes.first_chunk::<{ 2 * BLOCK }>() {
        let block = u8x64::from_array(array::from_fn(|at| view[at]));
        let [mut backslashes, quotes] = [b'\\', b'"'].map(|byte| block.simd_eq(u8x64::splat(byte)).to_bitmask());
        if quotes != backslashes << 1 || block.simd_lt(u8x64::splat(b' ')).any() {
            break;
        }
        let mut start = 0;
        // The last byte waits for the next block, because it may start an escape.
        backslashes |= 1 << (BLOCK - 1);
        while backslashes != 0 {
            let (end, length) = (backslashes.trailing_zeros() as usize, output.len());
            output.extend_from_slice(&view[start..start + BLOCK]);
            output.truncate(length + end - start);
            (start, backslashes) = (end + 1, backslashes & (backslashes - 1));
        }
        bytes = &bytes[BLOCK - 1..];
        // A quote there belongs to an escape, and the next block would take it for the end of the string.
        if let [b'"', rest @ ..] = bytes {
            output.push(b'"');
            bytes = rest;
        }
    }
    bytes
}

fn escaped(bytes: &[u8]) -> Option<(char, &[u8])> {
    let (letter, rest) = bytes.split_first()?;
    if *letter != b'u' {
        return Some((CONTROLS.iter().find(|(name, _)| name == letter)?.1.into(), rest));
    }
    let (first, rest) = code_unit(rest)?;
    if let Some(character) = char::from_u32(first.into()) {
        return Some((character, rest));
    }
    let (second, rest) = code_unit(rest.strip_prefix(b"\\u")?)?;
    Some((char::decode_utf16([first, second]).next()?.ok()?, rest))
}

fn code_unit(bytes: &[u8]) -> Option<(u16, &[u8])> {
    let (digits, rest) = bytes.split_first_chunk::<4>()?;
    let unit = digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))?;
    Some((unit, rest))
}

/// Like [`unescape`], for a string whose value is not wanted.
#[inline(always)]
pub(crate) fn skip(bytes: &[u8]) -> Option<&[u8]> {
    match bytes.get(find_special(bytes).unwrap_or(0)..)? {
        [b'"', rest @ ..] => Some(rest),
        rest => skip_escaped(rest),
    }
}

#[cold]
#[inline(never)]
fn skip_escaped(mut bytes: &[u8]) -> Option<&[u8]> {
    loop {
        bytes = match &bytes[plain_length(bytes)..] {
            [b'"', rest @ ..] => return Some(rest),
            [b'\\', b'u', rest @ ..] => code_unit(rest)?.1,
            [b'\\', b'"' | b'\\' | b'/' | b'n' | b't' | b'r' | b'b' | b'f', rest @ ..] => rest,
            _ => return None,
        };
    }
}
