//! Any template with any values is refused at a place that it has, or gives findings at places that it has.

#![no_main]

use std::sync::LazyLock;

use capikit::{
    manifest::{Manifest, Placeholders, Position, Validation},
    validate::Validator,
};

static VALIDATOR: LazyLock<Validator> = LazyLock::new(Validator::cluster_api);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // An env file may follow the template, after a NUL.
    let mut parts = bytes.split(|&byte| byte == 0);
    let template = parts.next().unwrap_or_default();
    let values = Placeholders::from_env_file(parts.next().unwrap_or_default()).unwrap_or_default();

    let is_inside = |position: Position| position.line + position.column <= template.len() + 2;
    let files = match Manifest::parse_filled(template, &values) {
        Ok(file) => [file],
        Err(error) => return assert!(is_inside(error.position), "{error}"),
    };
    for verdict in Validation::new(&VALIDATOR).run(&files).concat() {
        for finding in verdict.findings() {
            assert!(is_inside(verdict.object.excerpt(finding).position), "{finding}");
        }
    }
});
