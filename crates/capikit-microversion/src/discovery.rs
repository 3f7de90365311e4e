//! Parses the JSON document in which an OpenStack service lists its API versions, into the range of microversions that
//! each major version offers.

use std::str::FromStr;

use serde_json::Value;

use crate::{Microversion, Range};

/// The version document that a service returns at its root URL, or at the root of one major version. Parse it from the
/// JSON text.
///
/// ```
/// # use capikit::microversion::Discovery;
/// let discovery: Discovery = r#"{"versions": [
///     {"id": "v2.0", "min_version": "", "version": ""},
///     {"id": "v2.1", "min_version": "2.1", "version": "2.104"}
/// ]}"#.parse()?;
///
/// assert_eq!(discovery.versions()[0].microversions, None);
/// assert_eq!(discovery.microversions(2).unwrap().to_string(), "2.1 to 2.104");
/// # Ok::<(), capikit::microversion::ParseDiscoveryError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discovery(Vec<MajorVersion>);

/// One entry of a [`Discovery`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MajorVersion {
    /// Its name, like `v2.1`.
    pub id: String,
    /// The microversions that it offers; `None` if it has none.
    pub microversions: Option<Range>,
}

/// The error for text that is not a version document.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a discovery document: {0}")]
pub struct ParseDiscoveryError(String);

impl Discovery {
    /// Its entries, in the order of the document.
    pub fn versions(&self) -> &[MajorVersion] {
        &self.0
    }

    /// The microversions on offer under one major version; `None` if there are none.
    pub fn microversions(&self, major: u32) -> Option<Range> {
        let ranges = self.0.iter().filter_map(|entry| entry.microversions);
        ranges.filter(|range| range.max().major() == major).max_by_key(|range| range.max())
    }
}

impl FromStr for Discovery {
    type Err = ParseDiscoveryError;

    fn from_str(json: &str) -> Result<Self, ParseDiscoveryError> {
        let root: Value = json.parse().map_err(|error| ParseDiscoveryError(format!("{error}")))?;
        // Keystone nests its list under `values`, the root of a major version has a single entry under `version`, and
        // Ironic's document is the entry itself.
        let entries = match (root["versions"].as_array().or(root["versions"]["values"].as_array()), &root["version"]) {
            (Some(list), _) => list.iter().collect(),
            (None, one @ Value::Object(_)) => vec![one],
            (None, _) if root.get("id").is_some() => vec![&root],
            (None, _) => return Err(ParseDiscoveryError("it has no `versions`, `version` or `id`".into())),
        };
        entries.into_iter().map(entry).collect::<Result<_, _>>().map(Self).map_err(ParseDiscoveryError)
    }
}

fn entry(entry: &Value) -> Result<MajorVersion, String> {
    let id = entry["id"].as_str().ok_or("a version has no `id`")?;
    let read = |key: &str| match &entry[key] {
        Value::Null => Ok(None),
        Value::String(text) if text.is_empty() => Ok(None),
        Value::String(text) => {
            text.parse::<Microversion>().map(Some).map_err(|error| format!("{key} of {id}: {error}"))
        }
        _ => Err(format!("{key} of {id} is no string")),
    };
    // Placement and OpenStack's API guidelines call the highest microversion `max_version`. Nova, and the services that
    // copied it, call it `version`.
    let max = read("max_version")?.map_or_else(|| read("version"), |max| Ok(Some(max)))?;
    let microversions = match (read("min_version")?, max) {
        (_, None) => None,
        (Some(min), Some(max)) => {
            Some(Range::new(min, max).ok_or(format!("{id} starts at {min}, above its end {max}"))?)
        }
        (None, Some(max)) => return Err(format!("{id} ends at {max}, and has no min_version")),
    };
    Ok(MajorVersion { id: id.to_owned(), microversions })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Discovery;

    #[test]
    fn every_shape_is_read() {
        let (nova, placement) = (
            json!({"id": "v7", "min_version": "7.2", "version": "7.30"}),
            json!({"id": "v7", "min_version": "7.2", "max_version": "7.30"}),
        );
        let without = json!({"id": "v7.0", "min_version": "", "version": ""});
        for (document, expected) in [
            (json!({"versions": [without, nova]}), Some("7.2 to 7.30")),
            (json!({"versions": [placement]}), Some("7.2 to 7.30")),
            (json!({"default_version": nova, "versions": [nova]}), Some("7.2 to 7.30")),
            (json!({"version": nova}), Some("7.2 to 7.30")),
            (json!({"id": "v7", "nodes": [], "version": nova}), Some("7.2 to 7.30")),
            (json!({"version": without}), None),
            (json!({"versions": {"values": [{"id": "v7.6", "status": "stable"}]}}), None),
            (json!({"id": "v7", "nodes": []}), None),
        ] {
            let discovery: Discovery = document.to_string().parse().unwrap();
            assert_eq!(discovery.microversions(7).map(|range| range.to_string()).as_deref(), expected, "{document}");
            assert!(discovery.microversions(6).is_none() && !discovery.versions().is_empty());
        }
    }

    #[test]
    fn a_broken_document_says_what_is_wrong() {
        for (json, cause) in [
            ("<html>", "expected value"),
            (r#"{"error": {"code": 401}}"#, "it has no `versions`"),
            (r#"{"versions": [{}]}"#, "a version has no `id`"),
            (r#"{"id": "v2", "min_version": "2.1", "version": 2.10}"#, "version of v2 is no string"),
            (r#"{"id": "v2", "min_version": "2.10", "version": "2.9"}"#, "v2 starts at 2.10, above its end 2.9"),
            (r#"{"id": "v2", "version": "2.9"}"#, "has no min_version"),
        ] {
            let error = json.parse::<Discovery>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
