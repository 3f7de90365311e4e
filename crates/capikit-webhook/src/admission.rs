//! Answers an AdmissionReview: the bytes of the request come in, and a verdict or a patch of defaults goes out.
//!
//! kube-core's types for a review are not used, because they write the patch as a list of numbers, and deny without a
//! status code.

mod patch;
mod request;
mod response;
#[cfg(feature = "server")]
pub mod typed;
mod warnings;

use capikit_conversion_webhook::read_review;
use capikit_meta::{FieldPath, Finding, Severity};
use capikit_validate::{Admission, Lookup, UnknownKindError, Validator};
use serde_json::{Value, json};

use self::{
    request::{Operation, Request, Review},
    response::{Response, Status},
};
use crate::error::RequestError;

/// Answers AdmissionReviews.
///
/// ```
/// use capikit::validate::{Objects, Validator};
/// use capikit::webhook::AdmissionHandler;
///
/// let handler = AdmissionHandler::new(Validator::cluster_api());
/// let response = handler.validate(br#"{
///     "apiVersion": "admission.k8s.io/v1",
///     "kind": "AdmissionReview",
///     "request": {
///         "uid": "1",
///         "operation": "CREATE",
///         "object": {
///             "apiVersion": "cluster.x-k8s.io/v1beta2",
///             "kind": "Cluster",
///             "metadata": {"name": "edge"},
///             "spec": {"paused": "yes"}
///         }
///     }
/// }"#, &Objects::default())?;
///
/// let response = String::from_utf8(response)?;
/// assert!(response.contains(r#""allowed":false"#) && response.contains(r#""field":"spec.paused""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AdmissionHandler {
    validator: Validator,
}

/// Which of a cluster's two webhooks is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Mutating,
    Validating,
    Both,
}

impl AdmissionHandler {
    /// A handler for the kinds that a validator has rules for.
    pub fn new(validator: Validator) -> Self {
        Self { validator }
    }

    /// Answers as a mutating webhook: with the defaults as a JSON patch. It denies only what cannot be defaulted.
    ///
    /// # Errors
    ///
    /// The bytes are no AdmissionReview with a request.
    pub fn mutate(&self, body: &[u8], lookup: &dyn Lookup) -> Result<Vec<u8>, RequestError> {
        self.answer(body, Role::Mutating, lookup, || None)
    }

    /// Answers as a validating webhook: with a cause for each error, and the warnings.
    ///
    /// A kind without rules cannot be written. A change of scale is checked against the object that `lookup` has, and
    /// one of status is allowed.
    ///
    /// # Errors
    ///
    /// The bytes are no AdmissionReview with a request.
    pub fn validate(&self, body: &[u8], lookup: &dyn Lookup) -> Result<Vec<u8>, RequestError> {
        self.answer(body, Role::Validating, lookup, || None)
    }

    /// Answers as both webhooks together: with the patch, and the verdict and warnings on the patched object.
    ///
    /// # Errors
    ///
    /// The bytes are no AdmissionReview with a request.
    pub fn mutate_and_validate(&self, body: &[u8], lookup: &dyn Lookup) -> Result<Vec<u8>, RequestError> {
        self.answer(body, Role::Both, lookup, || None)
    }

    /// Denies a request that could not be judged, as an internal error with this message.
    ///
    /// # Errors
    ///
    /// The bytes are no AdmissionReview with a request.
    pub fn refuse(body: &[u8], message: &str) -> Result<Vec<u8>, RequestError> {
        let review: Review<'_> = read_review(body).map_err(RequestError)?;
        Ok(Response::from(Status::internal(format!("{}: {message}", review.request.subject()))).to(&review))
    }

    /// `caveat` is asked after the rules have run, for a warning about what the lookup could not tell them.
    pub(crate) fn answer(
        &self,
        body: &[u8],
        role: Role,
        lookup: &dyn Lookup,
        caveat: impl FnOnce() -> Option<String>,
    ) -> Result<Vec<u8>, RequestError> {
        let review: Review<'_> = read_review(body).map_err(RequestError)?;
        let request = &review.request;
        let response = match (request.operation, request.sub_resource.as_deref().unwrap_or_default()) {
            (Operation::Create | Operation::Update, "") => self.write(request, role, lookup),
            (Operation::Update, "scale") if role != Role::Mutating => self.scale(request, lookup),
            (Operation::Delete, "") if role != Role::Mutating => self.delete(request, lookup),
            _ => Ok(Response::default()),
        };
        Ok(response
            .unwrap_or_else(|why| Status::bad_request(format!("{}: {why}", request.subject())).into())
            .with_caveat(caveat())
            .to(&review))
    }

    fn write(&self, request: &Request<'_>, role: Role, lookup: &dyn Lookup) -> Result<Response, String> {
        let (sent, old) = (request.object()?, request.old_object()?);
        let placed = request.placed(&sent);
        // Other mutating webhooks may yet mend the object, so the verdict waits for the validating one.
        let admit = if role == Role::Mutating { Validator::admit_for_defaults } else { Validator::admit };
        let Admission { defaulted, findings, .. } = match admit(&self.validator, &placed, old.as_ref(), lookup) {
            Err(UnknownKindError { .. }) if role == Role::Mutating => return Ok(Response::default()),
            admission => admission.map_err(|unknown| unknown.to_string())?,
        };
        let verdict = Response::verdict(request.subject(), &findings);
        Ok(match defaulted.filter(|_| role != Role::Validating) {
            Some(defaulted) => verdict.patched(&patch::defaults(&sent, &placed, defaulted)),
            None => verdict,
        })
    }

    /// What has no rules can be deleted: denying that would only trap it in the cluster.
    fn delete(&self, request: &Request<'_>, lookup: &dyn Lookup) -> Result<Response, String> {
        let Some(stored) = request.old_object()? else { return Ok(Response::default()) };
        let findings = self.validator.validate_delete(&request.placed(&stored), lookup).unwrap_or_else(|unknown| {
            vec![Finding::new(Severity::Warning, "unchecked", FieldPath::default(), unknown.to_string())]
        });
        Ok(Response::verdict(request.subject(), &findings))
    }

    /// A Scale holds only the number, so it is judged as that change to the stored object.
    fn scale(&self, request: &Request<'_>, lookup: &dyn Lookup) -> Result<Response, String> {
        let field = FieldPath::from_iter(["spec", "replicas"]);
        let replicas = field.find(&request.object()?).cloned().unwrap_or(json!(0));
        let mut subject = request.subject();
        let resource = request.resource.as_ref().ok_or("request.resource is missing")?;
        let mut hubs = self.validator.scheme().kinds().iter().map(|kind| kind.hub());
        let hub = hubs
            .find(|hub| hub.group() == resource.group && hub.plural == resource.resource)
            .ok_or_else(|| format!("there are no rules for {} of {:?}", resource.resource, resource.group))?;
        (subject.group, subject.kind) = (hub.group().into(), hub.kind.into());

        let Some(stored) = lookup.get(hub.group(), hub.kind, &subject.namespace, &subject.name) else {
            let message = format!("is not checked, because {subject} was not found");
            return Ok(Response::verdict(subject, &[Finding::new(Severity::Warning, "unchecked", field, message)]));
        };
        let mut scaled = stored.json().clone();
        if let Some(spec) = scaled.get_mut("spec").and_then(Value::as_object_mut) {
            spec.insert("replicas".into(), replicas);
        }
        let findings = self.validator.validate_update(&scaled, stored.json(), lookup);
        let mut findings = findings.map_err(|unknown| unknown.to_string())?;
        findings.retain(|finding| finding.path == field);
        Ok(Response::verdict(subject, &findings))
    }
}
