//! The response of an AdmissionReview: whether the object is allowed, with warnings and a patch.

use base64::{Engine, prelude::BASE64_STANDARD};
use capikit_meta::Finding;
use json_patch::Patch;
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    request::{Review, Subject},
    warnings,
};

/// By default it allows the request as it is.
#[derive(Default)]
pub(super) struct Response {
    denial: Option<Status>,
    /// In base64.
    patch: Option<String>,
    warnings: Vec<String>,
}

/// Why a request is denied.
#[derive(Serialize)]
#[serde(tag = "status", rename = "Failure")]
pub(super) struct Status {
    code: u16,
    reason: Reason,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Value>,
}

#[derive(Serialize)]
enum Reason {
    BadRequest,
    Invalid,
    InternalError,
}

impl Status {
    pub(super) fn bad_request(message: String) -> Self {
        Self { code: 400, reason: Reason::BadRequest, message, details: None }
    }

    pub(super) fn internal(message: String) -> Self {
        Self { code: 500, reason: Reason::InternalError, message, details: None }
    }

    /// kubectl shows the causes and other clients the message, so each has all errors.
    fn invalid(subject: &Subject, errors: &[&Finding]) -> Self {
        let cause = |error: &&Finding| json!({"reason": "FieldValueInvalid", "field": error.path, "message": explanation(error)});
        let causes = Vec::from_iter(errors.iter().map(cause));
        let details = json!({"group": subject.group, "kind": subject.kind, "name": subject.name, "causes": causes});
        let message = format!("{subject} is invalid: {}", Vec::from_iter(errors.iter().copied().map(line)).join("; "));
        Self { code: 422, reason: Reason::Invalid, message, details: Some(details) }
    }
}

impl From<Status> for Response {
    fn from(denial: Status) -> Self {
        Self { denial: Some(denial), ..Self::default() }
    }
}

impl Response {
    pub(super) fn verdict(subject: Subject, findings: &[Finding]) -> Self {
        let (errors, warnings): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.is_error());
        Self {
            denial: (!errors.is_empty()).then(|| Status::invalid(&subject, &errors)),
            patch: None,
            warnings: warnings.into_iter().map(line).collect(),
        }
    }

    /// Puts a warning about the review itself before those of the rules.
    pub(super) fn with_caveat(mut self, caveat: Option<String>) -> Self {
        self.warnings.splice(..0, caveat.map(|caveat| format!("{caveat} [unchecked]")));
        self
    }

    pub(super) fn patched(self, patch: &Patch) -> Self {
        Self { patch: (!patch.is_empty()).then(|| BASE64_STANDARD.encode(json!(patch).to_string())), ..self }
    }

    /// The bytes that answer a review.
    pub(super) fn to(self, review: &Review<'_>) -> Vec<u8> {
        let mut response = json!({"uid": review.request.uid, "allowed": self.denial.is_none()});
        if let Some(denial) = self.denial {
            response["status"] = json!(denial);
        }
        if let Some(patch) = self.patch {
            response["patchType"] = "JSONPatch".into();
            response["patch"] = patch.into();
        }
        if !self.warnings.is_empty() {
            response["warnings"] = warnings::fit(self.warnings).into();
        }
        json!({"apiVersion": review.api_version, "kind": review.kind, "response": response}).to_string().into_bytes()
    }
}

fn explanation(finding: &Finding) -> String {
    format!("{} [{}]", finding.message, finding.rule)
}

fn line(finding: &Finding) -> String {
    match finding.path.segments() {
        [] => explanation(finding),
        _ => format!("{}: {}", finding.path, explanation(finding)),
    }
}
