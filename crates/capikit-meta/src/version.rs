//! Parses and compares Kubernetes versions such as `v1.34.1`.

use std::{borrow::Cow, cmp::Ordering, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A Kubernetes version: a `v` and a semantic version, like `v1.34.1` or `v1.17.3+vmware.2`.
///
/// It has no `Ord`, because there are two orders: [`Self::cmp_release`] and [`Self::cmp_build`].
///
/// serde writes it as a string, and reads it with [`Self::parse_tolerant`]. Its schema admits only the strict form, so
/// that what an API server stores is always readable, and is written back unchanged.
///
/// ```
/// # use capikit::KubernetesVersion;
/// let k0s: KubernetesVersion = "v1.33.1+k0s".parse()?;
/// let plain = KubernetesVersion::parse_tolerant("1.33.1")?;
///
/// assert_eq!(plain.to_string(), "v1.33.1");
/// assert!(k0s.cmp_release(&plain).is_eq());
/// assert!(k0s.cmp_build(&plain).is_gt());
/// # Ok::<(), capikit::ParseVersionError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KubernetesVersion(semver::Version);

/// Text that is not a [`KubernetesVersion`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a version like v1.34.1: {cause}")]
pub struct ParseVersionError {
    text: String,
    cause: String,
}

impl KubernetesVersion {
    /// A release without a pre-release or build part.
    pub const fn new(major: u64, minor: u64, patch: u64) -> Self {
        Self(semver::Version::new(major, minor, patch))
    }

    /// Also reads a version with blanks around it, without the `v`, with leading zeros, or cut short as in `1.22`.
    ///
    /// # Errors
    ///
    /// Even so it is no semantic version. A short one cannot have a pre-release or build part.
    pub fn parse_tolerant(text: &str) -> Result<Self, ParseVersionError> {
        let trimmed = text.trim();
        let mut parts = trimmed.strip_prefix('v').unwrap_or(trimmed).splitn(3, '.').map(|part| {
            let zeros = part.len() - part.trim_start_matches('0').len();
            let keeps_one = !part[zeros..].starts_with(|c: char| c.is_ascii_digit());
            &part[zeros.saturating_sub(keeps_one.into())..]
        });
        let [major, minor, patch] = [(); 3].map(|()| parts.next().unwrap_or("0"));
        Self::semantic(&format!("{major}.{minor}.{patch}"), text)
    }

    fn semantic(version: &str, text: &str) -> Result<Self, ParseVersionError> {
        version.parse().map(Self).map_err(|cause| ParseVersionError { text: text.to_owned(), cause: cause.to_string() })
    }

    /// The first number.
    pub const fn major(&self) -> u64 {
        self.0.major
    }

    /// The second number, which the skew policy counts in.
    pub const fn minor(&self) -> u64 {
        self.0.minor
    }

    /// The third number.
    pub const fn patch(&self) -> u64 {
        self.0.patch
    }

    /// What follows the `-`, as in `rc.1`; empty for a release.
    pub fn pre_release(&self) -> &str {
        &self.0.pre
    }

    /// What follows the `+`, as in `vmware.2`; empty if there is none.
    pub fn build(&self) -> &str {
        &self.0.build
    }

    /// Which is the later release of Kubernetes. A distribution's build part does not count.
    pub fn cmp_release(&self, other: &Self) -> Ordering {
        self.0.cmp_precedence(&other.0)
    }

    /// Which is the later build. Within one release, `+vmware.2` is later than `+vmware.1`, and that than no build part.
    pub fn cmp_build(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

/// Reads strictly, as Cluster API does in a spec.
impl FromStr for KubernetesVersion {
    type Err = ParseVersionError;

    fn from_str(text: &str) -> Result<Self, ParseVersionError> {
        let no_v = || ParseVersionError { text: text.to_owned(), cause: "it does not start with v".into() };
        Self::semantic(text.strip_prefix('v').ok_or_else(no_v)?, text)
    }
}

impl fmt::Display for KubernetesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("v{}", self.0))
    }
}

impl fmt::Debug for KubernetesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for KubernetesVersion {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for KubernetesVersion {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::parse_tolerant(&String::deserialize(input)?).map_err(de::Error::custom)
    }
}

impl JsonSchema for KubernetesVersion {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "KubernetesVersion".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "pattern": STRICT_FORM})
    }
}

/// What [`FromStr`] reads, as a regular expression. Each number has at most 19 digits, so that it fits a `u64`.
const STRICT_FORM: &str = concat!(
    r"^v(0|[1-9][0-9]{0,18})(\.(0|[1-9][0-9]{0,18})){2}",
    // The pre-release part, in which a number has no leading zero.
    r"(-(0|[1-9][0-9]*|[0-9]*[A-Za-z-][0-9A-Za-z-]*)(\.(0|[1-9][0-9]*|[0-9]*[A-Za-z-][0-9A-Za-z-]*))*)?",
    // The build part.
    r"(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$",
);

#[cfg(test)]
mod tests {
    use capikit_codec::patterns::LazyRegex;
    use garde::rules::pattern::Matcher;
    use serde_json::{from_value, json};

    use super::{KubernetesVersion, STRICT_FORM};

    #[test]
    fn serde_reads_tolerantly_and_writes_the_strict_form() {
        assert_eq!(json!(from_value::<KubernetesVersion>(json!("1.34")).unwrap()), "v1.34.0");
        for value in [json!("latest"), json!(""), json!(1.34), json!(null)] {
            assert!(from_value::<KubernetesVersion>(value.clone()).is_err(), "{value}");
        }
    }

    #[test]
    fn the_schema_admits_exactly_what_is_written_back_unchanged() {
        const STARTS: [&str; 6] = ["v1.2.3", "v0.0.0", "v1.2", "1.2.3", "v01.2.3", "v1.18446744073709551616.0"];
        const PIECES: [&str; 9] = ["-", "-", "+", ".", "0", "7", "rc", "_", "\n"];
        assert_eq!(schemars::schema_for!(KubernetesVersion).get("pattern"), Some(&json!(STRICT_FORM)));

        let (pattern, mut random) = (LazyRegex::new(STRICT_FORM), fastrand::Rng::with_seed(1));
        for _ in 0..3000 {
            let mut text = random.choice(STARTS).unwrap().to_owned();
            text.extend((0..random.usize(..6)).map(|_| random.choice(PIECES).unwrap()));
            let is_kept = from_value::<KubernetesVersion>(json!(text)).is_ok_and(|version| json!(version) == text);
            assert_eq!(pattern.is_match(&text), is_kept, "{text:?}");
        }
    }

    #[test]
    fn strict_parsing_wants_the_v_and_three_plain_numbers() {
        for text in ["1.22.4", "v1.22", "v1.32.01", "v1.32.0.1", "v1.32.0abc", "v1.32.0_x", " v1.32.0", "v"] {
            assert!(text.parse::<KubernetesVersion>().is_err(), "{text}");
        }
        assert_eq!("v1.32.0-rc.1+a.2".parse::<KubernetesVersion>().unwrap().to_string(), "v1.32.0-rc.1+a.2");
    }

    #[test]
    fn tolerant_parsing_fills_in_and_trims() {
        for (text, read) in
            [("1.22.4", "v1.22.4"), (" v1.22 ", "v1.22.0"), ("1", "v1.0.0"), ("01.02.00-rc.1", "v1.2.0-rc.1")]
        {
            assert_eq!(KubernetesVersion::parse_tolerant(text).unwrap().to_string(), read);
        }
        for text in ["", "vv1.2.3", "1.22-rc", "1.22+a", "1.2.3.4", "latest"] {
            assert!(KubernetesVersion::parse_tolerant(text).is_err(), "{text}");
        }
    }

    #[test]
    fn builds_count_only_in_the_build_order() {
        let [ninth, tenth] =
            ["v1.17.3+vmware.9", "v1.17.3+vmware.10"].map(|text| text.parse::<KubernetesVersion>().unwrap());
        assert!(tenth.cmp_release(&ninth).is_eq());
        assert!(tenth.cmp_build(&ninth).is_gt());
    }
}
