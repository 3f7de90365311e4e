//! Any text as a Go template is parsed and run, and its output is read as YAML, without a panic or a hang. A second run
//! gives the same, so the first has changed nothing that they share.

#![no_main]

use std::sync::LazyLock;

use capikit_go::template::{Data, Functions, MissingKey, Template};
use serde_json::json;

static DATA: LazyLock<Data> = LazyLock::new(|| {
    Data::from_json(&json!({"s": "é Moss", "n": 3, "v": "v1.34.0", "l": ["a", null, 2.5], "m": {"a": {"b": true}}}))
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (functions, missing_key) in [(Functions::Sprig, MissingKey::Default), (Functions::Builtin, MissingKey::Error)] {
        let Ok(template) = Template::parse(text, functions) else { continue };
        template.top_level_fields();
        let output = template.render(&DATA, missing_key);
        assert_eq!(template.render(&DATA, missing_key), output);
        _ = capikit_yaml::yaml_to_json(&output.unwrap_or_default());
    }
});
