//! Reads the escapes of a Go pattern that stand for one character, such as `\n`, `\x41` and `\101`.

use super::input::Input;

/// Reads an escape whose backslash has already been read, and returns its code point. The result is not a `char`,
/// because Go allows surrogates here.
pub(super) fn code_point(input: &mut Input<'_>) -> Result<u32, String> {
    let letter = input.next().ok_or("it ends in a backslash")?;
    match letter {
        'a' => Ok(0x07),
        't' => Ok(0x09),
        'n' => Ok(0x0A),
        'v' => Ok(0x0B),
        'f' => Ok(0x0C),
        'r' => Ok(0x0D),
        'x' => hexadecimal(input).ok_or_else(|| r"`\x` needs two hexadecimal digits, or a code point in braces".into()),
        '0'..='7' if letter == '0' || input.0.starts_with(|c: char| c.is_digit(8)) => Ok(octal(letter, input)),
        '1'..='9' => Err("there are no back-references".into()),
        _ if letter.is_ascii() && !letter.is_ascii_alphanumeric() => Ok(letter.into()),
        _ => Err(format!(r"`\{letter}` is not an escape that can stand here")),
    }
}

fn octal(first: char, input: &mut Input<'_>) -> u32 {
    let digits = Vec::from_iter([first].into_iter().chain(input.0.chars()).take(3).map_while(|c| c.to_digit(8)));
    for _ in 1..digits.len() {
        input.next();
    }
    digits.iter().fold(0, |code, digit| code * 8 + digit)
}

fn hexadecimal(input: &mut Input<'_>) -> Option<u32> {
    if !input.eat("{") {
        return Some(input.next()?.to_digit(16)? * 16 + input.next()?.to_digit(16)?);
    }
    let digits = input.until("}").filter(|digits| !digits.starts_with('+'))?;
    u32::from_str_radix(digits, 16).ok().filter(|code| *code <= char::MAX.into())
}
