//! A generated object in any ordinary style of YAML reads as itself, and migrates with its comments and its layout.

#![no_main]

use capikit_fuzz::{Route, check_migration, styled, values};

libfuzzer_sys::fuzz_target!(|input: (Route, bool, &[u8], &[u8])| {
    let (route, is_up, object, choices) = input;
    let [from, to] = if is_up { [route.spoke, route.hub] } else { [route.hub, route.spoke] };
    let object = route.object(from, object);
    let text = styled(&object, choices);
    assert_eq!(values(&text), [object], "{text}");
    assert!(check_migration(&text, to.definition().version()).is_some(), "this is refused:\n{text}");
});
