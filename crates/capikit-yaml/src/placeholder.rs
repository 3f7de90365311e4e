//! Finds placeholders, such as `${NAME}`, `${NAME:=default}` and `$NAME`, in a string.
//!
//! Placeholders are filled in before anything parses the text. In a tree they are part of ordinary strings. clusterctl
//! fills in only those with braces, as [`fill`](crate::fill) does. `$NAME` is found too, because envsubst fills it in.

use std::ops::Range;

/// A placeholder that is longer than this, or nests more braces, is taken for ordinary text. That keeps the search for
/// closing braces linear.
const MAX_LENGTH: usize = 4096;
const MAX_BRACES: i32 = 16;

/// The byte range of each placeholder in a text. `$$` is an escaped dollar sign, and starts none.
pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find('$')?;
            let rest = &text[start..];
            let length = braced_length(rest).or_else(|| name_length(&rest[1..]).map(|length| length + 1));
            from = start + length.unwrap_or(if rest.starts_with("$$") { 2 } else { 1 });
            if length.is_some() {
                return Some(start..from);
            }
        }
    })
}

/// Whether a text has a placeholder.
pub fn is_in(text: &str) -> bool {
    find(text).next().is_some()
}

/// Whether a text has a `$NAME` without braces.
pub fn is_bare_in(text: &str) -> bool {
    find(text).any(|range| !text[range].starts_with("${"))
}

/// The first placeholder of a text as a message names it: `${NAME}`, without the default, which may be a secret.
pub fn label(text: &str) -> String {
    let first = find(text).next().map_or(text, |range| &text[range]).trim_start_matches(['$', '{', ' ', '#']);
    format!("${{{}}}", &first[..name_length(first).unwrap_or_default()])
}

/// The length of the variable name that a text starts with.
fn name_length(text: &str) -> Option<usize> {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    (length > 0 && !text.starts_with(|c: char| c.is_ascii_digit())).then_some(length)
}

/// The length of the `${NAME}` or `${NAME:=default}` that a text starts with.
pub(crate) fn braced_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("${")?.trim_start_matches([' ', '#']);
    inside[name_length(inside)?..].trim_start_matches(' ').strip_prefix(|c| "}:=-+?#%/^,[".contains(c))?;
    let line = text.bytes().take(MAX_LENGTH).take_while(|byte| !b"\r\n".contains(byte));
    let depths = line.skip(1).scan(0, |depth, byte| {
        *depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        (*depth <= MAX_BRACES).then_some(*depth)
    });
    depths.zip(2..).find_map(|(depth, length)| (depth == 0).then_some(length))
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn every_form_is_found_whole() {
        let text = r#"${A} ${ B } $C_1. ${D:=["x"]} ${E:=${F}-g} ${H%.*} $${NO} $$NO $$${I} ${ ${1} $1 ${J"#;
        let found: Vec<_> = find(text).map(|range| &text[range]).collect();
        assert_eq!(found, ["${A}", "${ B }", "$C_1", r#"${D:=["x"]}"#, "${E:=${F}-g}", "${H%.*}", "${I}"]);
    }
}
