//! Fills in the values that a management cluster adds to a kubeadm config: the defaults of older releases, and the zero
//! values that Go writes when a webhook encodes the object.

use capikit_codec::Field;
use capikit_v1beta2::bootstrap::{Format, ImagePullPolicy, JoinConfiguration, KubeConfigAuthExec, KubeadmConfigSpec};
use serde_json::Value;

use super::embedding::EmbedsConfig;
use crate::check::path;

const EXEC_API_VERSION: &str = "client.authentication.k8s.io/v1";

/// Fills in what older releases defaulted, which stored objects may still have.
pub(in crate::kinds) fn fill_legacy(config: &mut KubeadmConfigSpec) {
    fill(&mut config.format, Format::CloudConfig);
    let init = config.init_configuration.get_or_insert_default();
    let join = config.join_configuration.get_or_insert_default();
    for registration in [&mut init.node_registration, &mut join.node_registration] {
        fill(&mut registration.get_or_insert_default().image_pull_policy, ImagePullPolicy::IfNotPresent);
    }
    if let Some(exec) = exec_user(join).filter(|exec| !exec.is_blank()) {
        fill(&mut exec.api_version, EXEC_API_VERSION.to_owned());
    }
}

fn exec_user(join: &mut JoinConfiguration) -> Option<&mut KubeConfigAuthExec> {
    join.discovery.as_mut()?.file.as_mut()?.kube_config.as_mut()?.user.exec.as_mut()
}

fn fill<T: Field>(field: &mut Option<T>, value: T) {
    if field.is_blank() {
        *field = Some(value);
    }
}

/// The fields of a list item that Go writes even when they are unset. Each is the JSON pointer of the enclosing block
/// within the item, the key, and the zero value.
type ZeroValues = [(&'static str, &'static str, &'static str)];

const OF_TAINT: &ZeroValues = &[("", "key", ""), ("", "effect", "")];
const OF_ENV_VAR: &ZeroValues = &[
    ("", "name", ""),
    ("/valueFrom/fieldRef", "fieldPath", ""),
    ("/valueFrom/resourceFieldRef", "resource", ""),
    ("/valueFrom/resourceFieldRef", "divisor", "0"),
    ("/valueFrom/configMapKeyRef", "key", ""),
    ("/valueFrom/secretKeyRef", "key", ""),
    ("/valueFrom/fileKeyRef", "volumeName", ""),
    ("/valueFrom/fileKeyRef", "path", ""),
    ("/valueFrom/fileKeyRef", "key", ""),
];

/// The lists in a kubeadm config whose items are Kubernetes' own types. Their paths are the same in every API version.
const KUBERNETES_LISTS: [(&str, &ZeroValues); 6] = [
    ("initConfiguration/nodeRegistration/taints", OF_TAINT),
    ("joinConfiguration/nodeRegistration/taints", OF_TAINT),
    ("clusterConfiguration/apiServer/extraEnvs", OF_ENV_VAR),
    ("clusterConfiguration/controllerManager/extraEnvs", OF_ENV_VAR),
    ("clusterConfiguration/scheduler/extraEnvs", OF_ENV_VAR),
    ("clusterConfiguration/etcd/local/extraEnvs", OF_ENV_VAR),
];

/// Adds the zero values that appear when upstream's webhook encodes the config. They satisfy the schema's `required`,
/// so a cluster accepts an object that omitted those fields.
pub(in crate::kinds) fn write_zero_values<K: EmbedsConfig>(object: &mut Value) {
    let config = path(K::CONFIG).to_json_pointer();
    for (list, zero_values) in KUBERNETES_LISTS {
        let Some(Value::Array(items)) = object.pointer_mut(&format!("{config}/{list}")) else { continue };
        for item in items {
            for &(block, key, zero) in zero_values {
                if let Some(Value::Object(block)) = item.pointer_mut(block) {
                    block.entry(key).or_insert_with(|| zero.into());
                }
            }
        }
    }
}
