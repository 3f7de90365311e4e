//! The rules of ClusterClass for its `templateRef` fields: each is well-formed, names the API version that its template
//! is written in, and stays compatible on update.

use std::collections::BTreeMap;

use capikit_class::{
    patches::definitions,
    templates::{TemplateUse, incompatibilities, template_uses},
};
use capikit_v1beta2::{
    ClusterClass,
    cluster::{PatchDefinition, TemplateReference},
};

use crate::{
    check::Check,
    rule::{CheckRule, rules},
};

pub(super) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// The `kind` of each `templateRef` is the name of a kind followed by `Template`.
        template_kind,
        /// Each `templateRef` has a well-formed `apiVersion` and a `name`.
        template_api_version,
        /// Warns of a `templateRef`, and of each patch selector that goes with it, at another version than the template
        /// is written in.
        template_version as Advisory,
        /// On update, templates keep their API group and kind, and the control plane neither gains nor loses its
        /// `machineInfrastructure`. Bootstrap templates are exempt.
        update_compatible,
    ]
}

/// The `apiVersion` that a template is written in. Many classes may share a large template, so it is read once.
struct ApiVersion(String);

fn template_version(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let mut outdated = BTreeMap::new();
    for TemplateUse { reference: TemplateReference { api_version, kind, name }, path: at, .. } in template_uses(class) {
        let group = api_version.split('/').next().unwrap_or_default();
        if let Some(found) = check.get_any(group, kind, check.namespace, name)
            && let Some(written) = found.derived(|| Some(ApiVersion(found.peek()["apiVersion"].as_str()?.into())))
            && let ApiVersion(written) = &*written
            && written != api_version
        {
            let message = format!(
                "{kind} {name} is written in {written}; move this reference, its selectors and their patches too"
            );
            check.warning(at.join("apiVersion"), message);
            outdated.insert((api_version, kind), written.to_owned());
        }
    }
    for (at, PatchDefinition { selector, .. }) in definitions(class) {
        if let Some(written) = outdated.get(&(&selector.api_version, &selector.kind)) {
            let message = format!("patches the fields of this version, although the template is written in {written}");
            check.warning(at.join("selector").join("apiVersion"), message);
        }
    }
}

fn template_kind(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for TemplateUse { reference, path: at, .. } in template_uses(class) {
        if reference.kind.strip_suffix("Template").is_none_or(str::is_empty) {
            check.error(at.join("kind"), "must be the kind of a template, like DockerMachineTemplate");
        }
    }
}

fn template_api_version(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for TemplateUse { reference: TemplateReference { api_version, name, .. }, path: at, .. } in template_uses(class) {
        if matches!(&**api_version, "" | "/") || api_version.matches('/').count() > 1 {
            let message = "must be a group and a version, like infrastructure.cluster.x-k8s.io/v1beta2";
            check.error(at.join("apiVersion"), message);
        }
        if name.is_empty() {
            check.error(at.join("name"), "cannot be empty; name the template");
        }
    }
}

fn update_compatible(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (field, why) in check.old.map(|old| incompatibilities(old, class)).unwrap_or_default() {
        check.error(field, format!("{why}; make a new ClusterClass for new Clusters"));
    }
}
