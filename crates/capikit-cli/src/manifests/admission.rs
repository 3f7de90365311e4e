//! Builds the mutating and the validating webhook configuration from the table of kinds. They decide which requests the
//! API server sends to `capikit serve`.

use capikit_scheme::{KindInfo, Scheme};
use capikit_v1beta2::{ClusterClass, KubeadmControlPlane};
use capikit_validate::{Stage, Validator};
use k8s_openapi::Resource;
use serde_json::{Value, json};

use super::{Installation, NAME, cluster_scoped};

const WRITES: &[&str] = &["CREATE", "UPDATE"];

impl Installation<'_> {
    pub(super) fn webhooks(&self, scheme: &Scheme) -> Vec<Value> {
        let known = Validator::cluster_api().rules();
        let (mut mutating, mut validating) = (Vec::new(), Vec::new());
        for kind in scheme.kinds() {
            let prefix = format!("{}/", kind.name().to_lowercase());
            if known.iter().any(|known| known.stage == Stage::Default && known.id.starts_with(&prefix)) {
                mutating.push(rule(kind, "", WRITES));
            }
            validating.push(rule(kind, "", WRITES));
            validating.extend(match kind.name() {
                ClusterClass::KIND => Some(rule(kind, "", &["DELETE"])),
                KubeadmControlPlane::KIND => Some(rule(kind, "/scale", &["UPDATE"])),
                _ => None,
            });
        }
        vec![
            self.configuration("MutatingWebhookConfiguration", "mutate", &mutating),
            self.configuration("ValidatingWebhookConfiguration", "validate", &validating),
        ]
    }

    fn configuration(&self, kind: &str, route: &str, rules: &[Value]) -> Value {
        let webhook = json!({
            "name": format!("{route}.{NAME}.cluster.x-k8s.io"),
            "admissionReviewVersions": ["v1"],
            "clientConfig": {"service": {"namespace": self.namespace, "name": NAME, "path": format!("/{route}")}},
            "failurePolicy": "Fail",
            "sideEffects": "None",
            "rules": rules,
        });
        self.with_ca_injection(cluster_scoped("admissionregistration.k8s.io/v1", kind, json!({"webhooks": [webhook]})))
    }
}

/// The webhook rule for one kind. It lists every API version, so that the API server sends objects unconverted and
/// findings have the field paths that the user wrote.
fn rule(kind: &KindInfo, subresource: &str, operations: &[&str]) -> Value {
    json!({
        "apiGroups": [kind.hub().group()],
        "apiVersions": Vec::from_iter(kind.versions().map(|version| version.definition().version())),
        "resources": [format!("{}{subresource}", kind.hub().plural)],
        "operations": operations,
    })
}
