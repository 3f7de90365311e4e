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
use capikit_scheme::Scheme;
use serde::{Deserialize, de::MapAccess};
use serde_json::{Value, json, value::RawValue};

use crate::{
    objects::{Converter, ObjectsError},
    parallel,
    request::{RequestError, text_of},
    threads::Allowance,
};

/// Answers ConversionReviews.
///
/// The objects of a review of 256 KiB or more are converted on several cores, by threads that end with the call.
pub struct ConversionHandler {
    scheme: Scheme,
    resolver: Box<dyn Resolver>,
    workers: Allowance,
}

/// Lets a handler start at most so many threads, whatever cores the machine has.
///
/// This is for tests and benchmarks. It is no method, because the facade would export that.
pub fn with_workers(handler: ConversionHandler, workers: usize) -> ConversionHandler {
    ConversionHandler { workers: Allowance::of(workers), ..handler }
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
        Self { scheme, resolver: Box::new(TargetVersion), workers: Allowance::default() }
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
        let text = text_of(body)?;

        // Objects are written straight into the response, so its frame is written by hand.
        let mut response = Vec::with_capacity(body.len() + body.len() / 4 + 256);
        response.extend_from_slice(br#"{"response":{"#);
        let before_objects = response.len();
        response.extend_from_slice(br#""convertedObjects":["#);
        let first_object = response.len();
        let remainder = self.convert_in_one_pass(text, resolver, &mut response);
        let Review { api_version, request, .. } =
            from_json(remainder.as_deref().unwrap_or(text)).map_err(RequestError)?;
        let converted = if remainder.is_some() {
            Ok(())
        } else {
            response.truncate(first_object);
            let objects = &mut Reader::new(request.objects.map_or("[]", RawValue::get));
            Converter::new(&self.scheme, resolver, &request.desired_api_version).convert_all(objects, &mut response)
        };
        response.extend_from_slice(b"],");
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
    fn convert_in_one_pass(&self, text: &str, resolver: &dyn Resolver, response: &mut Vec<u8>) -> Option<String> {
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
        let converter = Converter::new(&self.scheme, resolver, desired.as_deref()?);
        parallel::convert_all(&converter, &self.workers, request.reader, response)
            .or_else(|| converter.convert_all(request.reader, response).ok())?;
        Some([before, "[]", request.reader.rest()].concat())
    }
}

impl fmt::Debug for ConversionHandler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConversionHandler").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
