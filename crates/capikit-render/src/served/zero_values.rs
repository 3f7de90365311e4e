//! The zero values that Go writes when it converts a kubeadm template down from v1beta2.
//!
//! They mean nothing, but patches depend on them: `add` at `…/clusterConfiguration/dns/imageTag` works only because an
//! empty `dns` is always there.

use serde_json::{Map, Value};

use crate::json::{get_mut, keys};

/// Blocks, each with the blocks that it always has inside. A parent comes before its children.
type Blocks = [(&'static str, &'static [&'static str])];

const IN_ANY_TEMPLATE: &Blocks = &[("spec", &["template"]), ("spec.template", &["metadata", "spec"])];

const IN_CONTROL_PLANE: &Blocks = &[
    ("spec.template.spec", &["kubeadmConfigSpec", "machineTemplate"]),
    ("spec.template.spec.machineTemplate", &["metadata"]),
];

const IN_CONFIG: &Blocks = &[
    ("clusterConfiguration", &["apiServer", "controllerManager", "dns", "etcd", "networking", "scheduler"]),
    ("initConfiguration", &["localAPIEndpoint", "nodeRegistration"]),
    ("joinConfiguration", &["discovery", "nodeRegistration"]),
    ("joinConfiguration.controlPlane", &["localAPIEndpoint"]),
    ("joinConfiguration.discovery.file.kubeConfig", &["user"]),
];

pub(super) fn add(template: &mut Value) {
    if let Some(fields) = template.as_object_mut() {
        fields.entry("spec").or_insert_with(|| Map::new().into());
    }
    add_blocks(template, IN_ANY_TEMPLATE);
    let config = if template["kind"] == "KubeadmControlPlaneTemplate" {
        add_blocks(template, IN_CONTROL_PLANE);
        if let Some(Value::Object(remediation)) = get_mut(template, keys("spec.template.spec.remediationStrategy")) {
            remediation.entry("retryPeriod").or_insert("0s".into());
        }
        "spec.template.spec.kubeadmConfigSpec"
    } else {
        "spec.template.spec"
    };
    if let Some(config) = get_mut(template, keys(config)) {
        add_blocks(config, IN_CONFIG);
    }
}

fn add_blocks(root: &mut Value, blocks: &Blocks) {
    for (parent, children) in blocks {
        let Some(Value::Object(fields)) = get_mut(root, keys(parent)) else { continue };
        for child in *children {
            fields.entry(*child).or_insert_with(|| Map::new().into());
        }
    }
}
