//! Builds the objects that run `capikit serve`: its RBAC, Deployment, Service and PodDisruptionBudget.

use serde_json::{Value, json};

use super::{Installation, NAME, TLS_SECRET, cluster_scoped, labels};

const PORT: u16 = 9443;
const PORT_NAME: &str = "https";
const TLS_DIRECTORY: &str = "/etc/capikit/tls";

/// The resources that the server may get, list and watch, by API group.
const READABLE_RESOURCES: [(&str, &[&str]); 4] = [
    ("apiextensions.k8s.io", &["customresourcedefinitions"]),
    (
        "cluster.x-k8s.io",
        &["clusters", "clusterclasses", "machines", "machinesets", "machinedeployments", "machinepools"],
    ),
    ("ipam.cluster.x-k8s.io", &["ipaddressclaims"]),
    // A wildcard, because each control plane provider has a kind of its own.
    ("controlplane.cluster.x-k8s.io", &["*"]),
];

impl Installation<'_> {
    pub(super) fn rbac(&self) -> Vec<Value> {
        let verbs = ["get", "list", "watch"];
        let rules = READABLE_RESOURCES
            .map(|(group, plurals)| json!({"apiGroups": [group], "resources": plurals, "verbs": verbs}));
        let binding = json!({
            "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": NAME},
            "subjects": [{"kind": "ServiceAccount", "name": NAME, "namespace": self.namespace}],
        });
        vec![
            self.namespaced("v1", "ServiceAccount", json!({})),
            cluster_scoped("rbac.authorization.k8s.io/v1", "ClusterRole", json!({"rules": rules})),
            cluster_scoped("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", binding),
        ]
    }

    pub(super) fn server(&self, container: Value) -> Vec<Value> {
        let selector = json!({"matchLabels": labels()});
        let deployment = json!({
            "replicas": 2,
            "selector": selector,
            "strategy": {"rollingUpdate": {"maxUnavailable": 0}},
            "template": {"metadata": {"labels": labels()}, "spec": pod(container, &selector)},
        });
        let service =
            json!({"selector": labels(), "ports": [{"name": PORT_NAME, "port": 443, "targetPort": PORT_NAME}]});
        let budget = json!({"selector": selector, "maxUnavailable": 1});
        vec![
            self.namespaced("apps/v1", "Deployment", json!({"spec": deployment})),
            self.namespaced("v1", "Service", json!({"spec": service})),
            self.namespaced("policy/v1", "PodDisruptionBudget", json!({"spec": budget})),
        ]
    }
}

fn pod(container: Value, selector: &Value) -> Value {
    json!({
        "serviceAccountName": NAME,
        // Enough for the `preStop` sleep, and then for the slowest request.
        "terminationGracePeriodSeconds": 40,
        "securityContext": {
            "runAsNonRoot": true,
            "runAsUser": 65532,
            "runAsGroup": 65532,
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "topologySpreadConstraints": [{
            "topologyKey": "kubernetes.io/hostname",
            "maxSkew": 1,
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": selector,
        }],
        "containers": [container],
        "volumes": [{"name": "tls", "secret": {"secretName": TLS_SECRET}}],
    })
}

/// The container that runs `capikit serve`, with `options` after those that every deployment needs.
pub(super) fn container(image: &str, options: impl Iterator<Item = String>) -> Value {
    let arguments = [
        format!("--listen=0.0.0.0:{PORT}"),
        format!("--tls-cert={TLS_DIRECTORY}/tls.crt"),
        format!("--tls-key={TLS_DIRECTORY}/tls.key"),
        "--in-cluster".into(),
    ];
    let probe = |path| json!({"httpGet": {"path": path, "port": PORT_NAME, "scheme": "HTTPS"}, "timeoutSeconds": 5});
    json!({
        "name": NAME,
        "image": image,
        "command": ["capikit", "serve"],
        "args": Vec::from_iter(arguments.into_iter().chain(options)),
        "ports": [{"name": PORT_NAME, "containerPort": PORT}],
        "livenessProbe": probe("/healthz"),
        "readinessProbe": probe("/readyz"),
        // Requests keep arriving until every node has removed the pod from the Service's endpoints.
        "lifecycle": {"preStop": {"sleep": {"seconds": 5}}},
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}},
        "securityContext": {
            "allowPrivilegeEscalation": false,
            "readOnlyRootFilesystem": true,
            "capabilities": {"drop": ["ALL"]},
        },
        "volumeMounts": [{"name": "tls", "mountPath": TLS_DIRECTORY, "readOnly": true}],
    })
}
