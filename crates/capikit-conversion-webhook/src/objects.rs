//! Converts the objects of one review, and writes them one after another.

use capikit_codec::json::Reader;
use capikit_meta::convert::Resolver;
use capikit_scheme::{ConvertOptions, Scheme, TypeMeta};
use serde_json::Value;

/// Converts objects to the API version that a review asks for.
pub(crate) struct Converter<'a> {
    scheme: &'a Scheme,
    resolver: &'a dyn Resolver,
    /// `group/version`.
    desired: &'a str,
    group: &'a str,
    version: &'a str,
}

/// Why not all objects are converted.
pub(crate) enum ObjectsError {
    /// `request.objects` is no list, so the request is no review.
    Malformed,
    /// An object cannot be converted. The message goes into the response.
    Failure(String),
}

impl From<serde_json::Error> for ObjectsError {
    fn from(_: serde_json::Error) -> Self {
        Self::Malformed
    }
}

impl<'a> Converter<'a> {
    pub(crate) fn new(scheme: &'a Scheme, resolver: &'a dyn Resolver, desired: &'a str) -> Self {
        let (group, version) = desired.split_once('/').unwrap_or((desired, ""));
        Self { scheme, resolver, desired, group, version }
    }

    /// Reads a list of objects, and appends the converted ones with commas between them.
    pub(crate) fn convert_all(&self, input: &mut Reader<'_>, output: &mut Vec<u8>) -> Result<(), ObjectsError> {
        let (mut objects, mut index) = (input.list()?, 0);
        while objects.has_next()? {
            output.extend((index > 0).then_some(b','));
            match self.convert(objects.reader.rest(), output) {
                Ok(length) => objects.reader.advance(length),
                Err(error) => {
                    let name = describe(index, objects.reader.raw().unwrap_or_default());
                    return Err(ObjectsError::Failure(format!("{name}: {error}")));
                }
            }
            index += 1;
        }
        Ok(())
    }

    /// Converts the object that a text starts with, and tells its length.
    pub(crate) fn convert(&self, text: &str, output: &mut Vec<u8>) -> Result<usize, Box<dyn std::error::Error>> {
        let Self { scheme, desired, group, version, .. } = *self;
        let found @ TypeMeta { api_version, kind, .. } = &TypeMeta::of(text)?;
        let home = scheme.kind(api_version, kind).map_or(group, |kind| kind.hub().group());
        if api_version.split('/').next() != Some(group) || home != group {
            return Err(
                format!("a webhook cannot convert {api_version} to {desired}: it stays within one group").into()
            );
        }
        let options = ConvertOptions::default().resolver(self).find_unknown_fields(false);
        Ok(scheme.convert_first(text, found, version, &options, output)?.1)
    }
}

/// Makes the guess that conversion would make, which spares it writing a warning that a response has no place for.
impl Resolver for Converter<'_> {
    fn version_of(&self, group: &str, kind: &str) -> Option<&str> {
        self.resolver.version_of(group, kind).or(Some(self.version))
    }
}

/// Names an object in a message, as well as it can be read.
fn describe(index: usize, object: &str) -> String {
    let object: Value = object.parse().unwrap_or_default();
    let [kind, namespace, name] =
        ["/kind", "/metadata/namespace", "/metadata/name"].map(|field| object.pointer(field)?.as_str());
    match (kind, namespace, name) {
        (Some(kind), Some(namespace), Some(name)) => format!("{kind} {namespace}/{name}"),
        (Some(kind), None, Some(name)) => format!("{kind} {name}"),
        _ => format!("request.objects[{index}]"),
    }
}
