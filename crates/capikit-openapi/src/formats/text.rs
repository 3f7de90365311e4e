//! Helpers that the checks of several formats share: fixed regular expressions, hexadecimal digits and whitespace.

/// Whether a fixed regular expression, compiled on first use, matches.
macro_rules! is_match {
    ($pattern:expr, $text:expr) => {
        $crate::formats::text::lazy_regex!($pattern).is_some_and(|regex| regex.is_match($text))
    };
}

/// A fixed regular expression, compiled on first use.
macro_rules! lazy_regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<Option<regex::Regex>> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).ok());
        REGEX.as_ref()
    }};
}

pub(super) use {is_match, lazy_regex};

/// Whether a text is hexadecimal digits, of one of these lengths.
pub(super) fn is_hex(text: &str, lengths: &[usize]) -> bool {
    lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether Go's `\s` matches a character.
pub(super) fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}
