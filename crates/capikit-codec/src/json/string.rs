//! Escapes and unescapes JSON strings. For speed, the search for special characters looks at eight bytes at a time.

const WORD: usize = size_of::<u64>();
const ONES: u64 = u64::MAX / 0xFF;

/// How many of the first eight bytes need no escape. The end of the text counts as one that does.
#[inline(always)]
fn plain_in_word(bytes: &[u8]) -> usize {
    let Some(word) = bytes.first_chunk() else {
        return bytes.iter().take_while(|&&byte| byte >= b' ' && byte != b'"' && byte != b'\\').count();
    };
    let word = u64::from_le_bytes(*word);
    // A byte that is below a bound borrows when that is subtracted, which sets its top bit.
    let below = |word: u64, bound: u8| word.wrapping_sub(ONES * u64::from(bound)) & !word;
    let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    ((below(word, b' ') | equal(b'"') | equal(b'\\')) & (ONES << 7)).trailing_zeros() as usize / 8
}

/// How many bytes come before the first quote, backslash or control character.
#[inline(always)]
pub(super) fn plain_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        let plain = plain_in_word(&bytes[length..]);
        length += plain;
        if plain < WORD {
            return length;
        }
    }
}

/// Appends the bytes that need no escape, and gives the rest.
#[inline(always)]
fn copy_plain<'a>(mut bytes: &'a [u8], output: &mut Vec<u8>) -> &'a [u8] {
    loop {
        let (plain, length) = (plain_in_word(bytes), output.len());
        // Copying a whole word is one instruction, while copying any other length is a function call.
        match bytes.first_chunk::<WORD>() {
            Some(word) => output.extend_from_slice(word),
            None => output.extend_from_slice(bytes),
        }
        output.truncate(length + plain);
        bytes = &bytes[plain..];
        if plain < WORD {
            return bytes;
        }
    }
}

/// Appends bytes for as long as the only escapes are those of quotes, as in JSON inside JSON, and gives the rest.
///
/// Such text has an escaped quote every few bytes, so a copy without branches is quicker than a search for each.
fn copy_quoted<'a>(mut bytes: &'a [u8], output: &mut Vec<u8>) -> &'a [u8] {
    const BLOCK: usize = 128;
    while let Some(block) = bytes.first_chunk::<{ BLOCK + 1 }>() {
        let pairs = || block[..BLOCK].iter().zip(&block[1..]);
        let is_odd = |(&byte, &next): (&u8, &u8)| (byte < b' ') | ((byte == b'\\') != (next == b'"'));
        if block[0] == b'"' || pairs().fold(false, |any, pair| any | is_odd(pair)) {
            break;
        }
        let (mut plain, mut length) = ([0; BLOCK], 0);
        for &byte in &block[..BLOCK] {
            plain[length % BLOCK] = byte;
            length += usize::from(byte != b'\\');
        }
        output.extend_from_slice(&plain[..length]);
        let ends_in_escape = block[BLOCK - 1] == b'\\';
        output.extend(ends_in_escape.then_some(b'"'));
        bytes = &bytes[BLOCK + usize::from(ends_in_escape)..];
    }
    bytes
}

/// Appends the value of a string whose opening quote has been read, and gives what follows the closing one.
pub(super) fn unescape<'a>(mut bytes: &'a [u8], output: &mut Vec<u8>) -> Option<&'a [u8]> {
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

/// The control characters that are escaped by a letter, each after its letter.
const CONTROLS: [(u8, u8); 5] = [(b'n', b'\n'), (b't', b'\t'), (b'r', b'\r'), (b'b', 0x08), (b'f', 0x0C)];

fn code_unit(bytes: &[u8]) -> Option<(u16, &[u8])> {
    let (digits, rest) = bytes.split_first_chunk::<4>()?;
    let unit = digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))?;
    Some((unit, rest))
}

/// Like [`unescape`], for a string whose value is not wanted.
#[inline]
pub(super) fn skip(mut bytes: &[u8]) -> Option<&[u8]> {
    loop {
        bytes = match &bytes[plain_length(bytes)..] {
            [b'"', rest @ ..] => return Some(rest),
            [b'\\', b'u', rest @ ..] => code_unit(rest)?.1,
            [b'\\', b'"' | b'\\' | b'/' | b'n' | b't' | b'r' | b'b' | b'f', rest @ ..] => rest,
            _ => return None,
        };
    }
}

/// Appends a string with its quotes.
pub(super) fn write(text: &str, output: &mut Vec<u8>) {
    output.push(b'"');
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = copy_plain(bytes, output) {
        match (byte, CONTROLS.iter().find(|(_, control)| *byte < b' ' && control == byte)) {
            (b'"' | b'\\', _) => output.extend_from_slice(&[b'\\', *byte]),
            (_, Some((letter, _))) => output.extend_from_slice(&[b'\\', *letter]),
            (_, None) => output.extend_from_slice(format!("\\u{byte:04x}").as_bytes()),
        }
        bytes = rest;
    }
    output.push(b'"');
}
