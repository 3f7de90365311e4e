//! Cuts each description in a schema to a maximum length, to make a CRD smaller.

use serde_json::Value;

/// Shortens every description in a schema to at most `max` bytes, and removes one of which nothing is left.
pub(super) fn descriptions(schema: &mut Value, max: usize) {
    let Value::Object(keywords) = schema else { return };
    keywords.retain(|keyword, value| {
        match (keyword.as_str(), value) {
            ("description", Value::String(text)) => {
                text.truncate(shortened(text, max).len());
                return !text.is_empty();
            }
            ("properties", Value::Object(fields)) => fields.values_mut().for_each(|field| descriptions(field, max)),
            ("items" | "additionalProperties", child) => descriptions(child, max),
            _ => {}
        }
        true
    });
}

/// As many sentences as fit; failing that, words; failing that, characters.
fn shortened(text: &str, max: usize) -> &str {
    if text.len() <= max {
        return text;
    }
    let word_ends = text.match_indices(char::is_whitespace).map(|(at, _)| at).take_while(|&at| at <= max);
    let starts: Vec<_> = word_ends.map(|at| text[..at].trim_end()).collect();
    let is_sentence = |start: &&&str| {
        start.ends_with(['.', '!', '?']) && !["e.g.", "i.e."].iter().any(|short| start.ends_with(short))
    };
    starts.iter().rfind(is_sentence).or(starts.last()).copied().unwrap_or(&text[..text.floor_char_boundary(max)])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn cuts_at_a_sentence_then_a_word_then_a_character() {
        for (text, max, expected) in [
            ("One. Two. Three.", 16, "One. Two. Three."),
            ("One. Two. Three.", 9, "One. Two."),
            ("One. Two words.", 10, "One."),
            ("Like v1.2, e.g. this one.", 21, "Like v1.2, e.g. this"),
            ("Größe", 3, "Gr"),
        ] {
            assert_eq!(shortened(text, max), expected);
        }
    }

    #[test]
    fn leaves_fields_and_defaults_called_description_alone() {
        let mut schema = json!({"default": {"description": "a"}, "properties": {"description": {"description": "b"}}});
        descriptions(&mut schema, 0);
        assert_eq!(schema, json!({"default": {"description": "a"}, "properties": {"description": {}}}));
    }
}
