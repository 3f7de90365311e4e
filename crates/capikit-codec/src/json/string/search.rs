//! Finds the bytes that a JSON string cannot hold without an escape, looking at a vector of bytes at a time.

use wide::u8x16;

pub(super) const VECTOR: usize = size_of::<u8x16>();

/// A bit for each quote, backslash and control character, with the lowest for the first byte.
#[inline(always)]
pub(super) fn special_bits(bytes: &[u8; VECTOR]) -> u32 {
    let bytes = u8x16::from_array(*bytes);
    let equal = |byte| bytes.simd_eq(u8x16::splat(byte));
    (bytes.simd_lt(u8x16::splat(b' ')) | equal(b'"') | equal(b'\\')).to_bitmask()
}

/// The position of the first quote, backslash or control character, unless that is near the end of the text.
#[inline(always)]
pub(crate) fn find_special(bytes: &[u8]) -> Option<usize> {
    // Nearly every string ends within two vectors, but which of the two is hard to predict.
    let [first, second, ..] = bytes.as_chunks().0 else { return None };
    let bits = special_bits(first) | special_bits(second) << VECTOR;
    if bits != 0 {
        return Some(bits.trailing_zeros() as usize);
    }
    let mut start = 2 * VECTOR;
    loop {
        match special_bits(bytes.get(start..start + VECTOR)?.try_into().ok()?) {
            0 => start += VECTOR,
            bits => return Some(start + bits.trailing_zeros() as usize),
        }
    }
}

/// How many bytes come before the first quote, backslash or control character.
#[inline(always)]
pub(crate) fn plain_length(bytes: &[u8]) -> usize {
    find_special(bytes).unwrap_or_else(|| {
        let searched = bytes.len().saturating_sub(2 * VECTOR);
        searched + plain_length_of_tail(&bytes[searched..])
    })
}

#[cold]
fn plain_length_of_tail(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte >= b' ' && byte != b'"' && byte != b'\\').count()
}

/// Appends the bytes that need no escape, and gives the rest.
#[inline(always)]
pub(super) fn copy_plain<'a>(mut bytes: &'a [u8], output: &mut Vec<u8>) -> &'a [u8] {
    while let Some((vector, after)) = bytes.split_first_chunk() {
        // Copying a whole vector is one instruction, while copying any other length is a function call.
        output.extend_from_slice(vector);
        let plain = special_bits(vector).trailing_zeros() as usize;
        if plain < VECTOR {
            output.truncate(output.len() - VECTOR + plain);
            return &bytes[plain..];
        }
        bytes = after;
    }
    let (plain, rest) = bytes.split_at(plain_length_of_tail(bytes));
    output.extend_from_slice(plain);
    rest
}
