//! String formats, as Kubernetes' validator of custom resources defines them.

/// Whether text fits a format. A format that Kubernetes does not know accepts anything.
pub(crate) fn accepts(format: &str, text: &str) -> bool {
    match format {
        "date-time" => text.parse::<capikit_meta::Time>().is_ok(),
        "byte" => serde_json::from_value::<capikit_meta::Base64>(text.into()).is_ok(),
        _ => true,
    }
}
