//! Hub to spoke to hub gives the same object, also for one that came from a spoke.

#![no_main]

use capikit_fuzz::{Route, convert};

libfuzzer_sys::fuzz_target!(|input: (Route, &[u8])| {
    let (route, bytes) = input;
    route.assert_round_trip(&route.object(route.hub, bytes));
    route.assert_round_trip(&convert(&route.object(route.spoke, bytes), route.hub).expect("the way up").object);
});
