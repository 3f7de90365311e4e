//! The JSON reader and writer of conversion, which sits on the API server's read path.
//!
//! They agree with serde_json, and do two things that it cannot: read one object out of a longer text without a pass
//! to find its end, and copy a value as text without checking it twice. They support only those parts of
//! serde that API types use.

mod de;
mod raw_value;
mod reader;
mod ser;
mod string;

pub use self::{
    raw_value::RAW_VALUE,
    reader::{Failure, Members, Reader},
    ser::Writer,
};

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{Reader, Writer};

    const TOKENS: [&str; 30] = [
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        " ",
        "\n",
        "\"",
        "\\",
        "\"a\":",
        "\"long enough for a word\"",
        "\"\\n\\\"\\/\"",
        "\"\\u00e9\\ud83d\\ude00\"",
        "\"\\ud83d\"",
        "\\u12",
        "\u{e9}",
        "\u{1}",
        "null",
        "true",
        "false",
        "0",
        "7",
        "-",
        ".5",
        "e3",
        "18446744073709551616",
        "-9223372036854775808",
        "[1]",
        "{\"b\":2}",
    ];

    #[test]
    fn reads_and_skips_what_serde_json_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..200_000 {
            let text: String = (0..random.usize(1..6)).map(|_| TOKENS[random.usize(..TOKENS.len())]).collect();
            let expected = serde_json::from_str::<Value>(&text).ok();
            assert_eq!(Reader::whole::<Value>(&text).ok(), expected, "{text}");
            let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
            assert_eq!(Reader::whole::<serde::de::IgnoredAny>(&text).is_ok(), is_json, "{text}");
            accepted += usize::from(expected.is_some());
        }
        assert!(accepted > 10_000);
    }

    #[test]
    fn reads_long_strings_wherever_their_escapes_fall() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let mut piece = |_| match random.u8(..) {
                rare @ 0..3 => ["\\", "\n", "\u{e9}"][usize::from(rare)],
                3..80 => "\"",
                _ => "a",
            };
            let strings = [0, 1].map(|_| String::from_iter((0..300).map(&mut piece)));
            assert_eq!(Reader::whole::<Vec<String>>(&json!(strings).to_string()).unwrap(), strings);
        }
    }

    #[test]
    fn writes_what_serde_json_does() {
        let ascii: String = ('\0'..='\u{7f}').collect();
        let value = json!({"": [], "a\"b": {}, "c": [null, true, -1, u64::MAX, 1.5, ascii, "\u{e9}\u{1f600}", "just plain text"]});
        let mut output = Vec::new();
        Writer::new(&mut output).value(&value).unwrap();
        assert_eq!(String::from_utf8(output).unwrap(), value.to_string());
    }

    #[test]
    fn nesting_is_limited() {
        let deep = "[".repeat(100_000) + &"]".repeat(100_000);
        assert!(Reader::whole::<Value>(&deep).is_err());
        assert!(Reader::whole::<serde::de::IgnoredAny>(&deep).is_err());
    }
}
