//! Finds the patches of a ClusterClass that a cluster admits and that cannot work, whatever a Cluster's values are.

use std::collections::{HashMap, HashSet};

use capikit_meta::Finding;
use capikit_structural::Schema;
use capikit_v1beta2::ClusterClass;
use capikit_yaml::{Node, placeholder};

use super::{Role, Verdict, rendered::RenderWarning, rules::Rule, run::Run};
use crate::{
    class_patches::{IP_FAMILY_IS_GONE, Reader, items, patches, readers},
    migrate::{pointer, shape::Shape},
    object_id::group_kind,
};

/// The warnings on all classes, without those on an operation that has an error or one of the `rendered` warnings.
pub(super) fn warnings<'a>(
    run: &Run<'_>,
    verdicts: &[Vec<Verdict<'a>>],
    rendered: &[RenderWarning<'_>],
) -> Vec<RenderWarning<'a>> {
    let is_class = |verdict: &&Verdict<'_>| {
        matches!(verdict.role, Role::Checked) && verdict.object.group_kind() == Some(group_kind::<ClusterClass>())
    };
    let (mut warnings, mut stalls) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for warning in rendered.iter().filter(|warning| warning.stalls) {
        stalls.entry(warning.object.address()).or_default().push(&warning.finding);
    }
    for verdict in verdicts.iter().flatten().filter(is_class) {
        let object = verdict.object;
        let stalls = stalls.get(&object.address()).into_iter().flatten().copied();
        let errors = verdict.findings().iter().filter(|finding| finding.is_error());
        let reported = stalls.chain(errors).map(|finding| &finding.path);
        let reported = HashSet::<_>::from_iter(reported);

        let mut findings = unknown_paths(run, object.node);
        findings.retain(|finding| {
            !reported.contains(&finding.path) && finding.path.parent().is_none_or(|parent| !reported.contains(&parent))
        });
        findings.extend(gone_builtins(object.node));
        findings.sort_by_cached_key(|finding| object.position(&finding.path));
        warnings.extend(findings.into_iter().map(|finding| RenderWarning { object, finding, stalls: true }));
    }
    warnings
}

fn unknown_paths(run: &Run<'_>, class: &Node) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (path, definition) in patches(class).flat_map(|(path, patch)| items(&path, patch, "definitions")) {
        let selected = definition.get("selector").and_then(|one| one.string("apiVersion").zip(one.string("kind")));
        let Some((api_version, kind)) = selected else { continue };
        let Some(shape) = schema_of(run, api_version, kind).map(Shape::of_schema) else { continue };
        for (path, operation) in items(&path, definition, "jsonPatches") {
            let written = operation.string("path").filter(|written| !placeholder::is_in(written));
            if written.is_some_and(|written| pointer::parse(written, shape).is_none()) {
                let message = format!("does not exist in {kind} at {api_version}; rewrite the patch for that version");
                findings.push(Rule::PatchUnknownPath.warning(path.join("path"), message));
            }
        }
    }
    findings
}

/// The schema of one of our kinds, or else that of a CRD at hand.
fn schema_of<'r>(run: &'r Run<'_>, api_version: &str, kind: &str) -> Option<&'r Schema> {
    match run.validator.scheme().kind(api_version, kind) {
        Some(info) => Some(info.written_in(api_version).ok()?.structure()),
        None => run.kinds_for_rendering.facts(api_version, kind)?.schema,
    }
}

/// Admission itself refuses such a name in `valueFrom.variable`.
fn gone_builtins(class: &Node) -> impl Iterator<Item = Finding> {
    let templates = readers(class).into_iter().filter(|(_, reader)| !matches!(reader, Reader::Variable(_)));
    let gone = templates.filter(|(_, reader)| reader.reads_ip_family());
    gone.map(|(path, _)| Rule::PatchGoneBuiltin.warning(path, IP_FAMILY_IS_GONE))
}
