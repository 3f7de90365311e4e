//! The JSON reader and writer of conversion, which sits on the API server's read path.
//!
//! They agree with serde_json, and do two things that it cannot: read one object out of a longer text without a pass
//! to find its end, and copy a value as text without checking it twice. They support only those parts of
//! serde that API types use.
//!
//! Converting one object runs through more code than a processor's first cache holds. So the functions that many fields
//! call are marked `#[inline(never)]`, unless a constant argument makes them short.

mod de;
mod raw_value;
mod reader;
mod ser;
mod skip;
mod string;

pub use self::{
    raw_value::RAW_VALUE,
    reader::{Failure, Members, Reader},
    ser::{Compound, Writer},
};

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use serde::{Serializer, de::IgnoredAny, ser::SerializeMap};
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
        let mut random = Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..200_000 {
            let text: String = (0..random.usize(1..6)).map(|_| TOKENS[random.usize(..TOKENS.len())]).collect();
            let expected = serde_json::from_str::<Value>(&text).ok();
            assert_eq!(Reader::whole::<Value>(&text).ok(), expected, "{text}");
            let is_json = serde_json::from_str::<IgnoredAny>(&text).is_ok();
            assert_eq!(Reader::whole::<IgnoredAny>(&text).is_ok(), is_json, "{text}");
            accepted += usize::from(expected.is_some());
        }
        assert!(accepted > 10_000);
    }

    #[test]
    fn reads_long_strings_wherever_their_escapes_fall() {
        let mut random = Rng::with_seed(2);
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

    /// A value with every kind of token, and strings of every length up to a few vectors.
    fn any_value(random: &mut Rng, depth: u8) -> Value {
        match random.u8(..if depth == 0 { 4 } else { 7 }) {
            0 => [json!(null), json!(true), json!(false), json!(-1.5)][random.usize(..4)].clone(),
            1 => json!(random.u64(..) >> random.u8(..64)),
            2 | 3 => json!(any_string(random)),
            4 => (0..random.usize(..4)).map(|_| any_value(random, depth - 1)).collect(),
            _ => (0..random.usize(..4)).map(|_| (any_string(random), any_value(random, depth - 1))).collect(),
        }
    }

    fn any_string(random: &mut Rng) -> String {
        let length = random.usize(..70);
        let piece = |_| *["\"", "\\", "\n", "\u{1f}", "\u{e9}", " "].get(random.usize(..200)).unwrap_or(&"a");
        (0..length).map(piece).collect()
    }

    #[test]
    fn reads_and_skips_long_texts_as_serde_json_does_also_with_one_byte_changed() {
        let mut random = Rng::with_seed(3);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let value = any_value(&mut random, 3);
            let text = if random.bool() { format!("{value}") } else { format!("{value:#}") };
            // JSON inside a string is the form of the conversion annotation.
            let mut bytes = if random.bool() { text } else { json!(text).to_string() }.into_bytes();
            let at = random.usize(..bytes.len() * 2);
            if let Some(byte) = bytes.get_mut(at).filter(|byte| byte.is_ascii()) {
                *byte = *random.choice(b"{}[],: \n\"\\0-.nu").unwrap();
            }
            let text = String::from_utf8(bytes).unwrap();
            let expected = serde_json::from_str::<Value>(&text).ok();
            assert_eq!(Reader::whole::<Value>(&text).ok(), expected, "{text}");
            let is_json = serde_json::from_str::<IgnoredAny>(&text).is_ok();
            assert_eq!(Reader::whole::<IgnoredAny>(&text).is_ok(), is_json, "{text}");
            accepted += usize::from(is_json);
        }
        assert!((12_000..18_000).contains(&accepted), "{accepted}");
    }

    #[test]
    fn reads_numbers_inside_a_list_as_serde_json_does() {
        for number in ["0", "00", "01", "10", "-0", "+1", "1.", "1e2", "9999999999999999999", "18446744073709551616"] {
            let text = format!("[{number},{number}]");
            assert_eq!(Reader::whole::<Value>(&text).ok(), text.parse().ok(), "{text}");
        }
    }

    #[test]
    fn writes_keys_and_strings_of_any_length_however_full_the_buffer_is() {
        let mut random = Rng::with_seed(4);
        for _ in 0..20_000 {
            let (key, value) = (any_string(&mut random), any_value(&mut random, 1));
            let mut output = Vec::with_capacity(random.usize(..400));
            let mut writer = Writer::new(&mut output);
            let mut object = writer.serialize_map(None).unwrap();
            object.entry(&key).value(&value).unwrap();
            object.end().unwrap();
            assert_eq!(String::from_utf8(output).unwrap(), json!({key: value}).to_string());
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
        for (depth, is_allowed) in [(127, true), (128, false), (100_000, false)] {
            for (open, innermost, close) in [("[", "[]", "]"), ("{\"a\":", "{}", "}")] {
                let text = open.repeat(depth - 1) + innermost + &close.repeat(depth - 1);
                assert_eq!(Reader::whole::<Value>(&text).is_ok(), is_allowed, "{depth} of {open}");
                assert_eq!(Reader::whole::<IgnoredAny>(&text).is_ok(), is_allowed, "{depth} of {open}");
            }
        }
    }
}
