//! ConversionReview. kube-core's types for it hold each object as a `Value`, which is slow and rounds numbers.

use std::fmt;

use capikit_meta::convert::{Resolver, TargetVersion};
use capikit_scheme::{ConvertOptions, Scheme, TypeMeta};
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use crate::{RequestError, read_review};

/// Answers ConversionReviews.
pub struct ConversionHandler {
    scheme: Scheme,
    resolver: Box<dyn Resolver>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Review<'a> {
    api_version: ReviewVersion,
    #[serde(rename = "kind")]
    _kind: ReviewKind,
    #[serde(borrow)]
    request: Request<'a>,
}

#[derive(Deserialize)]
enum ReviewVersion {
    #[serde(rename = "apiextensions.k8s.io/v1")]
    V1,
    #[serde(rename = "apiextensions.k8s.io/v1beta1")]
    V1Beta1,
}

#[derive(Deserialize)]
enum ReviewKind {
    ConversionReview,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Request<'a> {
    uid: String,
    #[serde(rename = "desiredAPIVersion")]
    desired_api_version: String,
    #[serde(borrow)]
    objects: Option<Vec<&'a RawValue>>,
}

impl ConversionHandler {
    /// A handler for the kinds of a scheme.
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, resolver: Box::new(TargetVersion) }
    }

    /// Where references get their versions on the way down; [`TargetVersion`] by default.
    #[must_use]
    pub fn resolver(self, resolver: impl Resolver + 'static) -> Self {
        Self { resolver: Box::new(resolver), ..self }
    }

    /// Answers one review. If an object cannot be converted, the answer says which and why, and holds no objects.
    ///
    /// # Errors
    ///
    /// The bytes are no ConversionReview with a request.
    pub fn handle(&self, body: &[u8]) -> Result<Vec<u8>, RequestError> {
        self.handle_with(body, &*self.resolver)
    }

    /// Like [`handle`](Self::handle), with a resolver for this review alone.
    ///
    /// # Errors
    ///
    /// The bytes are no ConversionReview with a request.
    pub fn handle_with(&self, body: &[u8], resolver: &dyn Resolver) -> Result<Vec<u8>, RequestError> {
        let Review { api_version, request, .. } = read_review(body)?;
        let options = ConvertOptions::default().resolver(resolver).find_unknown_fields(false);
        let version = match api_version {
            ReviewVersion::V1 => "v1",
            ReviewVersion::V1Beta1 => "v1beta1",
        };

        // Objects are written straight into the response, so its frame is written by hand.
        let mut response = Vec::with_capacity(body.len() + body.len() / 4 + 256);
        let mut write = |parts: &[&str]| parts.iter().for_each(|part| response.extend_from_slice(part.as_bytes()));
        write(&[r#"{"apiVersion":"apiextensions.k8s.io/"#, version, r#"","kind":"ConversionReview","#]);
        write(&[r#""response":{"uid":"#, &Value::from(&*request.uid).to_string(), r#","result":"#]);
        let before_result = response.len();

        response.extend_from_slice(br#"{"status":"Success"},"convertedObjects":["#);
        match self.convert_all(&request, &options, &mut response) {
            Ok(()) => response.push(b']'),
            Err(message) => {
                response.truncate(before_result);
                response.extend(json!({"status": "Failure", "message": message}).to_string().into_bytes());
            }
        }
        response.extend_from_slice(b"}}");
        Ok(response)
    }

    fn convert_all(
        &self,
        request: &Request<'_>,
        options: &ConvertOptions<'_>,
        response: &mut Vec<u8>,
    ) -> Result<(), String> {
        for (index, object) in request.objects.iter().flatten().enumerate() {
            if index > 0 {
                response.push(b',');
            }
            let converted = self.convert(object.get(), &request.desired_api_version, options, response);
            converted.map_err(|error| format!("{}: {error}", describe(index, object.get())))?;
        }
        Ok(())
    }

    fn convert(
        &self,
        object: &str,
        desired: &str,
        options: &ConvertOptions<'_>,
        response: &mut Vec<u8>,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let TypeMeta { api_version, kind, .. } = TypeMeta::of(object)?;
        let (group, version) = desired.split_once('/').unwrap_or((desired, ""));
        let home = self.scheme.kind(&api_version, &kind).map_or(group, |kind| kind.hub().group());
        if api_version.split('/').next() != Some(group) || home != group {
            return Err(
                format!("a webhook cannot convert {api_version} to {desired}: it stays within one group").into()
            );
        }
        self.scheme.convert_into(object, version, options, response)?;
        Ok(())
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

impl fmt::Debug for ConversionHandler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConversionHandler").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
