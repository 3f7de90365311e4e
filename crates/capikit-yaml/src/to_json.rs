//! Turns YAML into JSON as `sigs.k8s.io/yaml` does.

use crate::{error::Error, stream::Stream};

/// The JSON that Kubernetes makes of the first document of a text.
///
/// # Errors
///
/// Kubernetes would refuse the text, or it is beyond our limits.
pub fn yaml_to_json(bytes: &[u8]) -> Result<serde_json::Value, Error> {
    let stream = Stream::parse(bytes)?;
    let root = stream.documents().first().map(|document| &document.root);
    Ok(root.map(crate::Node::to_value).unwrap_or_default())
}
