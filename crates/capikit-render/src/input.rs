//! An input in the form in which the controller reads it, with the way back to the paths that the user wrote.

use std::sync::{Arc, OnceLock};

use capikit_meta::{FieldPath, Finding, convert::Moves};
use capikit_scheme::{ConvertOptions, Scheme};
use capikit_validate::{Admission, Lookup, Related};
use serde_json::Value;

use crate::{
    json::{name_of, text, type_of},
    origin::Origin,
    renderer::Renderer,
    rendering::Problem,
    rule::Rule,
};

/// The version at which the controller reads Clusters and classes, and at which the server stores all of our kinds.
pub(crate) const HUB: &str = "v1beta2";

/// A Cluster, a class or a template.
pub(crate) struct Input {
    pub(crate) written: Arc<Related>,
    /// The object with its defaults, at the version that the controller asks for.
    pub(crate) json: Value,
    scheme: Arc<Scheme>,
    /// Where the fields of `json` and of `written` are in the hub version, for each that is at another version.
    moves: OnceLock<[Option<Moves>; 2]>,
}

impl Input {
    pub(crate) fn new(renderer: &Renderer<'_>, written: &Arc<Related>, json: Value) -> Self {
        Self { written: written.clone(), json, scheme: renderer.scheme.clone(), moves: OnceLock::new() }
    }

    /// Passes a Cluster or a class through admission, and converts it to the hub version.
    pub(crate) fn admit(
        renderer: &Renderer<'_>,
        written: &Arc<Related>,
        lookup: &dyn Lookup,
    ) -> Result<Self, Vec<Problem>> {
        let admission = renderer.validator.admit(&written.peek(), None, lookup);
        let admission = admission.map_err(|error| unreadable(written, &error))?;
        let is_allowed = admission.is_allowed();
        match admission {
            Admission { defaulted: Some(defaulted), .. } if is_allowed => {
                let hub = convert(&renderer.scheme, defaulted, HUB).map_err(|error| unreadable(written, &error))?;
                Ok(Self::new(renderer, written, hub))
            }
            Admission { findings, .. } => Err(refusals(written, findings)),
        }
    }

    /// The kind and the name, for a message.
    pub(crate) fn title(&self) -> String {
        title(&self.json)
    }

    /// The written place of a field of [`Self::json`].
    pub(crate) fn origin(&self, mut path: FieldPath) -> Origin {
        let [read, written] = self.moves.get_or_init(|| {
            let written = self.written.peek();
            let is_converted = self.json["apiVersion"] != written["apiVersion"];
            [&self.json, &written].map(|object| is_converted.then(|| self.moves_of(object)).flatten())
        });
        if let Some(moves) = read {
            path = moves.to_hub(&path);
        }
        if let Some(moves) = written {
            path = moves.nearest_in_spoke(&path);
        }
        Origin { object: self.written.clone(), path, patch: None }
    }

    fn moves_of(&self, object: &Value) -> Option<Moves> {
        let [api_version, kind] = type_of(object);
        let info = self.scheme.kind(api_version, kind)?;
        let version = info.written_in(api_version).ok().filter(|version| version.definition() != info.hub())?;
        info.moves(version, object).ok()
    }
}

/// An object of one of our kinds at a version such as `v1beta2`.
pub(crate) fn convert(scheme: &Scheme, object: Value, version: &str) -> Result<Value, capikit_scheme::Error> {
    if text(&object["apiVersion"]).rsplit('/').next() == Some(version) {
        return Ok(object);
    }
    Ok(scheme.convert_value(&object, version, &ConvertOptions::default().find_unknown_fields(false))?.object)
}

/// The kind and the name of an object, for a message.
pub(crate) fn title(object: &Value) -> String {
    format!("{} {}", text(&object["kind"]), name_of(object))
}

/// The errors among the findings of an input's admission.
pub(crate) fn refusals(written: &Arc<Related>, findings: Vec<Finding>) -> Vec<Problem> {
    let refusal = |mut finding: Finding| {
        let origin = Origin { object: written.clone(), path: finding.path.clone(), patch: None };
        finding.message = format!("{} is refused: {} {}", title(written.json()), finding.path, finding.message);
        Problem { finding, origin, is_from_admission: true }
    };
    findings.into_iter().filter(Finding::is_error).map(refusal).collect()
}

/// The problem of an input that cannot be converted or decoded.
pub(crate) fn unreadable(written: &Arc<Related>, why: &dyn std::error::Error) -> Vec<Problem> {
    let origin = Origin { object: written.clone(), path: FieldPath::default(), patch: None };
    vec![Rule::Shape.error(origin, format!("{} cannot be read: {why}", title(written.json())))]
}
