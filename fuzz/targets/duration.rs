//! Go's durations print as they read, and read as they print.

#![no_main]

use capikit::Duration;
use capikit_fuzz::assert_reads_back;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(nanos) = bytes.first_chunk() {
        assert_reads_back(&Duration::from_nanos(i64::from_le_bytes(*nanos)));
    }
    let text = String::from_utf8_lossy(bytes);
    let Ok(duration) = text.parse::<Duration>() else { return };
    assert_reads_back(&duration);
    if !text.starts_with(['+', '-']) {
        assert_eq!(format!("-{text}").parse(), Ok(Duration::from_nanos(-duration.as_nanos())));
    }
});
