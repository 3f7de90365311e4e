//! Answers a ConversionReview: the bytes of the request come in, and the bytes of the response go out.
//!
//! kube-core's types for a review are not used, because they hold each object as a `Value`, which is slow and rounds
//! numbers.

use std::fmt;

use capikit_codec::json::Reader;
use capikit_meta::{
    FieldPath, ReadError,
    convert::{Resolver, TargetVersion},
    from_json,
};
use capikit_scheme::{ConvertOptions, Scheme, TypeMeta};
use serde::{Deserialize, de::MapAccess};
use serde_json::{Value, json, value::RawValue};

use crate::request::{RequestError, text_of};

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
    objects: Option<&'a RawValue>,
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
        let options = ConvertOptions::default().resolver(resolver).find_unknown_fields(false);
        let text = text_of(body)?;

        // Objects are written straight into the response, so its frame is written by hand.
        let mut response = Vec::with_capacity(body.len() + body.len() / 4 + 256);
        response.extend_from_slice(br#"{"response":{"#);
        let before_objects = response.len();
        let remainder = self.convert_in_one_pass(text, &options, &mut response);
        let Review { api_version, request, .. } =
            from_json(remainder.as_deref().unwrap_or(text)).map_err(RequestError)?;
        let converted = if remainder.is_some() {
            Ok(())
        } else {
            response.truncate(before_objects);
            let objects = &mut Reader::new(request.objects.map_or("[]", RawValue::get));
            self.convert_all(objects, &request.desired_api_version, &options, &mut response)
        };
        let result = match converted {
            Ok(()) => r#"{"status":"Success"}"#.to_owned(),
            Err(ObjectsError::Malformed) => {
                return Err(RequestError(ReadError::new(
                    FieldPath::from_iter(["request", "objects"]),
                    "expected a list",
                )));
            }
            Err(ObjectsError::Failure(message)) => {
                response.truncate(before_objects);
                json!({"status": "Failure", "message": message}).to_string()
            }
        };
        let version = match api_version {
            ReviewVersion::V1 => "v1",
            ReviewVersion::V1Beta1 => "v1beta1",
        };
        let uid = Value::from(request.uid).to_string();
        let tail = [
            r#""uid":"#,
            &uid,
            r#","result":"#,
            &result,
            r#"},"kind":"ConversionReview","apiVersion":"apiextensions.k8s.io/"#,
            version,
            r#""}"#,
        ];
        tail.iter().for_each(|part| response.extend_from_slice(part.as_bytes()));
        Ok(response)
    }

    /// Converts the objects during the first pass over a review, and returns the text of the review without them.
    ///
    /// The API server sends the desired version before the objects. If it comes later, or anything fails, the result
    /// is `None`, and the caller reads the review first and converts afterwards.
    fn convert_in_one_pass(&self, text: &str, options: &ConvertOptions<'_>, response: &mut Vec<u8>) -> Option<String> {
        let mut input = Reader::new(text);
        let mut review = input.object().ok()?;
        while review.key().ok()?? != "request" {
            review.reader.raw().ok()?;
        }
        let (mut request, mut desired) = (review.reader.object().ok()?, None);
        loop {
            match &*request.key().ok()?? {
                "objects" => break,
                "desiredAPIVersion" => desired = request.next_value::<Option<String>>().ok()?,
                _ => _ = request.reader.raw().ok()?,
            }
        }
        let before = request.reader.done();
        self.convert_all(request.reader, &desired?, options, response).ok()?;
        Some([before, "[]", request.reader.rest()].concat())
    }

    /// Converts a list of objects, and appends the entry `convertedObjects` to the response.
    fn convert_all(
        &self,
        input: &mut Reader<'_>,
        desired: &str,
        options: &ConvertOptions<'_>,
        response: &mut Vec<u8>,
    ) -> Result<(), ObjectsError> {
        response.extend_from_slice(br#""convertedObjects":["#);
        let (mut objects, mut index) = (input.list()?, 0);
        while objects.has_next()? {
            response.extend((index > 0).then_some(b','));
            match self.convert(objects.reader.rest(), desired, options, response) {
                Ok(length) => objects.reader.advance(length),
                Err(error) => {
                    return Err(ObjectsError::Failure(format!(
                        "{}: {error}",
                        describe(index, objects.reader.raw().unwrap_or_default())
                    )));
                }
            }
            index += 1;
        }
        response.extend_from_slice(b"],");
        Ok(())
    }

    /// Converts the object that a text starts with, and tells its length.
    fn convert(
        &self,
        text: &str,
        desired: &str,
        options: &ConvertOptions<'_>,
        response: &mut Vec<u8>,
    ) -> Result<usize, Box<dyn std::error::Error>> {
        let found @ TypeMeta { api_version, kind, .. } = &TypeMeta::of(text)?;
        let (group, version) = desired.split_once('/').unwrap_or((desired, ""));
        let home = self.scheme.kind(api_version, kind).map_or(group, |kind| kind.hub().group());
        if api_version.split('/').next() != Some(group) || home != group {
            return Err(
                format!("a webhook cannot convert {api_version} to {desired}: it stays within one group").into()
            );
        }
        Ok(self.scheme.convert_first(text, found, version, options, response)?.1)
    }
}

/// Why not all objects are converted.
enum ObjectsError {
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
