//! Microversions read back, and a negotiation stays within what a discovery document offers.

#![no_main]

use capikit::microversion::{Discovery, Microversion, nova};
use capikit_fuzz::assert_reads_back;

libfuzzer_sys::fuzz_target!(|text: &str| {
    text.parse::<Microversion>().iter().for_each(assert_reads_back);

    let Some(offered) = text.parse::<Discovery>().ok().and_then(|discovery| discovery.microversions(2)) else { return };
    assert!(offered.min() <= offered.max());
    if let Ok(negotiated) = nova::SERVICE.negotiate(Some(offered), &[nova::SERVER_TAGS], &[]) {
        assert!(offered.contains(negotiated.version()) && negotiated.has(nova::SERVER_TAGS));
    }
});
