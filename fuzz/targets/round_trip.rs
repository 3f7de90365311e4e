//! Hub to spoke to hub gives the same object, also for one that came from a spoke.

#![no_main]

use capikit_fuzz::{Route, convert};

libfuzzer_sys::fuzz_target!(|input: (Route, &[u8])| {
    let (route, bytes) = input;
    assert_eq!(route.assert_round_trip(&route.object(route.hub, bytes)), []);
    // This one may break the hub's schema, as a reference without a group does, and that is reported as a loss.
    route.assert_round_trip(&convert(&route.object(route.spoke, bytes), route.hub).expect("the way up").object);
});
