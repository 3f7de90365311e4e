//! Any bytes are refused at a place that they have, or give objects that read back from YAML and from JSON.

#![no_main]

use capikit::manifest::{Format, Manifest, Position};
use capikit_fuzz::values;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let is_inside = |position: Position| position.line + position.column <= bytes.len() + 2;
    let file = match Manifest::parse(bytes) {
        Ok(file) => file,
        Err(error) => return assert!(is_inside(error.position), "{error}"),
    };
    for object in file.objects() {
        let position = object.position(&Default::default());
        assert!(is_inside(position), "{position}");

        // Inside a map, because a document that is a list of objects stands for its items.
        let wrapped = serde_json::json!({"a": object.to_value()});
        let texts = [Format::Yaml.document(&wrapped), format!("{{\"a\":{}}}", object.to_json())];
        for text in texts.iter().filter(|_| depth(&wrapped) < 100) {
            assert_eq!(values(text), std::slice::from_ref(&wrapped), "{text}");
        }
    }
});

fn depth(value: &serde_json::Value) -> usize {
    let entries = value.as_object().into_iter().flat_map(|map| map.values());
    value.as_array().into_iter().flatten().chain(entries).map(|child| depth(child) + 1).max().unwrap_or_default()
}
