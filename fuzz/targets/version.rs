//! Kubernetes versions read back, and the tolerant parser takes all that the strict one does.

#![no_main]

use capikit::KubernetesVersion;
use capikit_fuzz::assert_reads_back;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tolerant = KubernetesVersion::parse_tolerant(text);
    if let Ok(strict) = text.parse::<KubernetesVersion>() {
        assert_eq!(strict.to_string(), text);
        assert_eq!(tolerant, Ok(strict));
    }
    tolerant.iter().for_each(assert_reads_back);
});
