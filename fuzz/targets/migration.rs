//! Any text migrates up, and the result down, with its comments and its layout.

#![no_main]

use capikit_fuzz::check_migration;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(new) = check_migration(text, "v1beta2").and_then(|conversion| conversion.text) {
        check_migration(&new, "v1beta1");
    }
});
