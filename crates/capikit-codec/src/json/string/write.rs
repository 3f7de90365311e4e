//! Writes a JSON string, with escapes where it needs them.

use super::{
    CONTROLS,
    search::{VECTOR, copy_plain, special_bits},
};

/// Appends a string with its quotes.
#[inline]
pub(crate) fn write(text: &str, output: &mut Vec<u8>) {
    write_between(b"\"", text.as_bytes(), b"\"", output);
}

/// Appends a key with its quotes, between a comma and a colon.
#[inline]
pub(crate) fn write_key(key: &str, output: &mut Vec<u8>) {
    write_between(b",\"", key.as_bytes(), b"\":", output);
}

#[inline(always)]
fn write_between(open: &[u8], text: &[u8], close: &[u8], output: &mut Vec<u8>) {
    /// The longest short text, and two bytes on each side.
    const ROOM: usize = 64 + 4;
    let start = output.len();
    // Leaving growth to the slow path keeps this one free of calls.
    if output.capacity() - start >= ROOM {
        output.extend_from_slice(&[0; ROOM]);
        if let Some((opening, room)) = output.last_chunk_mut::<ROOM>().map(|room| room.split_at_mut(open.len()))
            && let Some(rest) = copy_short(text, room)
        {
            opening.copy_from_slice(open);
            rest[..close.len()].copy_from_slice(close);
            return output.truncate(start + open.len() + text.len() + close.len());
        }
        output.truncate(start);
    }
    write_escaped(open, text, close, output);
}

/// Copies a text of 2 to 64 bytes that needs no escape, as nearly all are, and gives the room after it.
#[inline(always)]
fn copy_short<'a>(text: &[u8], room: &'a mut [u8]) -> Option<&'a mut [u8]> {
    match text.len() {
        8..=16 => copy_ends::<8>(text, room),
        4..8 => copy_ends::<4>(text, room),
        17..=32 => copy_ends::<16>(text, room),
        33..=64 => copy_ends::<32>(text, room),
        2..4 => copy_ends::<2>(text, room),
        _ => None,
    }
}

/// [`copy_short`] for `N` to `2 * N` bytes. The first and the last `N` cover those, and their fixed size needs no loop.
#[inline(always)]
fn copy_ends<'a, const N: usize>(text: &[u8], room: &'a mut [u8]) -> Option<&'a mut [u8]> {
    let ends = [*text.first_chunk::<N>()?, *text.last_chunk::<N>()?];
    let (copy, rest) = room.split_at_mut_checked(text.len())?;
    (*copy.first_chunk_mut()?, *copy.last_chunk_mut()?) = ends.into();
    let mut bits = 0;
    for part in ends.as_flattened().chunks(VECTOR) {
        let mut vector = [b' '; VECTOR];
        vector[..part.len()].copy_from_slice(part);
        bits |= special_bits(&vector);
    }
    (bits == 0).then_some(rest)
}

#[inline(never)]
fn write_escaped(open: &[u8], mut bytes: &[u8], close: &[u8], output: &mut Vec<u8>) {
    output.extend_from_slice(open);
    while let [byte, rest @ ..] = copy_plain(bytes, output) {
        if *byte >= b' ' {
            output.extend_from_slice(&[b'\\', *byte]);
        } else if let Some((letter, _)) = CONTROLS.iter().find(|(_, control)| control == byte) {
            output.extend_from_slice(&[b'\\', *letter]);
        } else {
            output.extend_from_slice(format!("\\u{byte:04x}").as_bytes());
        }
        bytes = rest;
    }
    output.extend_from_slice(close);
}
