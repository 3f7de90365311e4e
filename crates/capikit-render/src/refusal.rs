//! Tells what the API server would say to the rendered objects.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    sync::{Mutex, MutexGuard, PoisonError},
};

use capikit_machinery::names;
use capikit_meta::{FieldPath, Finding, Severity};
use capikit_structural::{Schema, values_with_schemas};
use capikit_v1beta2::labels;
use capikit_validate::Objects;
use serde_json::Value;

use crate::{
    input::title,
    json::{name_of, remove, text},
    renderer::Renderer,
    rendering::{Problem, RenderedObject},
    role::Role,
    run::Run,
};

/// Each error is traced through all operations on its object, so many of both would take quadratic time.
const MAX_ERRORS_PER_OBJECT: usize = 20;

/// Past this many fingerprints they are all forgotten, so that memory stays bounded.
const MAX_REMEMBERED: usize = 1 << 16;

/// Fingerprints of objects that had no error. Many Clusters of a class share an object apart from its name.
#[derive(Default)]
pub(crate) struct Accepted {
    hasher: RandomState,
    fingerprints: Mutex<HashSet<u64>>,
}

impl Accepted {
    /// Covers all but the names. The Cluster's was checked with the Cluster, and of the object's own it has the length.
    fn fingerprint(&self, object: &Value) -> Option<u64> {
        let (metadata, name) = (&object["metadata"], name_of(object));
        names::dns_subdomain(name).ok()?;
        let labels =
            Vec::from_iter(metadata["labels"].as_object()?.iter().filter(|(key, _)| *key != labels::CLUSTER_NAME));
        let content = [&object["apiVersion"], &object["kind"], &metadata["annotations"], &object["spec"]];
        Some(self.hasher.hash_one((content, labels, name.len())))
    }

    fn lock(&self) -> MutexGuard<'_, HashSet<u64>> {
        self.fingerprints.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn insert(&self, fingerprint: u64) {
        let mut fingerprints = self.lock();
        if fingerprints.len() >= MAX_REMEMBERED {
            fingerprints.clear();
        }
        fingerprints.insert(fingerprint);
    }
}

/// Reports the errors of each object. The Cluster itself has been admitted before.
pub(crate) fn report(run: &mut Run<'_>, objects: &mut [RenderedObject]) {
    let renderer = run.renderer;
    let accepted = &renderer.memory.accepted;
    for object in objects.iter_mut().filter(|object| object.role != Role::Cluster) {
        let Some(schema) = renderer.schema_of(&object.json) else { continue };
        let fingerprint = object.provenance.template.and_then(|_| accepted.fingerprint(&object.json));
        if fingerprint.is_some_and(|fingerprint| accepted.lock().contains(&fingerprint)) {
            continue;
        }
        let errors = errors(renderer, schema, &mut object.json);
        if let Some(fingerprint) = fingerprint.filter(|_| errors.is_empty()) {
            accepted.insert(fingerprint);
        }
        errors.into_iter().take(MAX_ERRORS_PER_OBJECT).for_each(|error| run.report(problem(object, error)));
    }
}

fn errors(renderer: &Renderer<'_>, schema: &Schema, object: &mut Value) -> Vec<Finding> {
    // The reference to the owner lacks a uid only because the Cluster does not exist yet.
    let owners = remove(object, "metadata", "ownerReferences");
    let admission = renderer.validator.admit(object, None, &Objects::default());
    let admission = admission.or_else(|_| renderer.crds.admit(object, None));
    if let Some(owners) = owners {
        object["metadata"]["ownerReferences"] = owners;
    }
    let mut errors = admission.map(|admission| admission.findings).unwrap_or_default();
    errors.retain(Finding::is_error);

    // A plain create drops a null, and the controller's server-side apply does not.
    let reported: HashSet<_> = errors.iter().map(|error| error.path.clone()).collect();
    let mut nulls = Vec::<FieldPath>::new();
    values_with_schemas(schema, object, &mut |at, field, value| {
        if value.is_null() && !field.nullable && field.default.is_none() && field.r#type.is_some() {
            nulls.push(at.iter().collect());
        }
    });
    errors.extend(nulls.into_iter().filter(|at| !reported.contains(at)).map(|at| {
        let rule = format!("{}/schema-type", text(&object["kind"]).to_lowercase());
        let message = "cannot be null, which is what a Go template with empty output gives; guard it with enabledIf";
        Finding::new(Severity::Error, rule, at, message)
    }));
    errors
}

fn problem(object: &RenderedObject, mut error: Finding) -> Problem {
    let origin = object.provenance.blame(&object.role, &error.path);
    let value = error.value.take().map(|value| format!(" (it is {value})")).unwrap_or_default();
    let culprit = origin.patch.as_ref().map(|patch| format!(", as patch {patch} leaves it")).unwrap_or_default();
    error.message = format!(
        "the API server would refuse {}{culprit}: {}{value} {}",
        title(&object.json),
        error.path,
        error.message
    );
    let problem = Problem::at(origin, error);
    if object.provenance.is_in_doubt { problem.in_doubt() } else { problem }
}
