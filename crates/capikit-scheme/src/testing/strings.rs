//! The strings that generated objects hold. The schema of a string comes in, and a few strings that fit it go out.

use std::{cell::RefCell, collections::HashMap};

use capikit_codec::schema::Hint;
use capikit_go::regexp;
use serde_json::Value;

use super::pattern;

/// Enough variety that one of them fits most schemas, and few enough that equal values are common.
pub(super) const STRINGS: [&str; 13] = [
    "",
    "a",
    "b",
    "edge-1",
    "default",
    "Linux",
    "Synced",
    "infrastructure.cluster.x-k8s.io",
    "example.com/v1",
    "[1-5]",
    "500m",
    "null",
    "tw\u{f6} \"lines\"\n\\",
];
const DURATIONS: [&str; 6] = ["0s", "30s", "10m0s", "1h0m1s", "1.5s", "1000000h0m0s"];
pub(super) const TIMES: [&str; 3] = ["2024-02-29T03:04:05Z", "1999-12-31T23:59:59Z", "9999-12-31T23:59:59Z"];

/// Finds strings for schemas, and remembers them because compiling a pattern is slow.
#[derive(Debug)]
pub(super) struct Strings {
    /// The `apiVersion` of each generated reference to another object.
    api_version: String,
    known: RefCell<HashMap<Demands, Vec<String>>>,
}

impl Strings {
    /// The strings for objects of one version, such as `v1beta1`.
    pub(super) fn new(version: &str) -> Self {
        Self { api_version: format!("example.com/{version}"), known: RefCell::default() }
    }

    /// The strings to choose from for the field with this key and schema.
    pub(super) fn fitting(&self, key: &str, schema: &Value) -> Vec<String> {
        let length = |keyword: &str| schema[keyword].as_u64().and_then(|length| usize::try_from(length).ok());
        let format =
            if Hint::of(schema) == Some(Hint::Duration) { Some("duration") } else { schema["format"].as_str() };
        let demands = Demands {
            // A reference's version does not survive the hub, so it must be the one that the resolver puts back.
            preferred: (key == "apiVersion" && format.is_none()).then(|| self.api_version.clone()),
            samples: match Hint::of(schema) {
                Some(Hint::JiffTimestamp) => &TIMES[..2],
                _ => format.and_then(samples).unwrap_or(&STRINGS),
            },
            pattern: schema["pattern"].as_str().map(str::to_owned),
            min_length: length("minLength").unwrap_or(0),
            max_length: length("maxLength").unwrap_or(usize::MAX),
        };
        self.known.borrow_mut().entry(demands).or_insert_with_key(Demands::strings).clone()
    }
}

/// What a schema asks of a string.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Demands {
    /// The only string to use, provided that it fits.
    preferred: Option<String>,
    /// Strings that have the right format.
    samples: &'static [&'static str],
    pattern: Option<String>,
    min_length: usize,
    max_length: usize,
}

impl Demands {
    /// The samples that fit. If only the empty one does, or none, strings are made up from the pattern.
    fn strings(&self) -> Vec<String> {
        let Ok(regex) = regexp::compile(self.pattern.as_deref().unwrap_or_default()) else { return Vec::new() };
        let lengths = self.min_length..=self.max_length;
        let fits = |text: &str| lengths.contains(&text.chars().count()) && regex.is_match(text);
        if let Some(preferred) = self.preferred.as_ref().filter(|text| fits(text)) {
            return vec![preferred.clone()];
        }
        let mut strings: Vec<_> = self.samples.iter().filter(|text| fits(text)).map(|&text| text.to_owned()).collect();
        if strings.iter().all(String::is_empty) {
            strings.extend(pattern::candidates(regex.as_str(), &lengths).filter(|text| fits(text)).take(4));
        }
        strings
    }
}

/// Strings in a format, spelled as the usual Rust types write them. As in Kubernetes, dashes in the name are ignored.
fn samples(format: &str) -> Option<&'static [&'static str]> {
    Some(match &*format.replace('-', "") {
        "bsonobjectid" => &["507f1f77bcf86cd799439011"],
        "byte" => &["YQ==", "AP8A"],
        "cidr" => &["192.0.2.0/24", "10.0.0.0/8", "2001:db8::/32"],
        "creditcard" => &["4111111111111111"],
        "date" => &["2024-02-29", "1999-12-31"],
        "datetime" => &TIMES,
        "duration" => &DURATIONS,
        "email" => &["a@example.com", "first.last@example.org"],
        "hexcolor" => &["#00ff7f", "#abc"],
        "hostname" | "k8slongname" => &["a", "example.com", "edge-1.example.org"],
        "ip" => &["192.0.2.1", "2001:db8::1"],
        "ipv4" => &["192.0.2.1", "10.0.0.255", "0.0.0.0"],
        "ipv6" => &["2001:db8::1", "::1"],
        "isbn" | "isbn13" => &["9780306406157"],
        "isbn10" => &["0306406152"],
        "k8sshortname" => &["a", "b", "edge-1"],
        "mac" => &["02:00:00:00:00:01", "02:42:ac:11:00:02"],
        "rgbcolor" => &["rgb(0,127,255)"],
        "ssn" => &["000-12-3456"],
        "uri" => &["https://example.com/", "http://example.org:8080/a?b=c"],
        "uuid" | "uuid4" => &["3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b", "00000000-0000-4000-8000-000000000001"],
        "uuid3" => &["3f2b8c1e-7a4d-3e6f-9b0a-5c1d2e3f4a5b"],
        "uuid5" => &["3f2b8c1e-7a4d-5e6f-9b0a-5c1d2e3f4a5b"],
        _ => return None,
    })
}
