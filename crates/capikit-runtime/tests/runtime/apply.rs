//! Server-side apply of only what was set.

use anyhow::Result;
use capikit::{
    runtime::only_set,
    v1beta2::{self, Machine, MachineDeployment},
};
use capikit_testenv::TestEnv;
use kube::{
    Api,
    api::{Patch, PatchParams},
};
use serde_json::json;

use crate::support::{machine_spec, typed};

#[test]
fn an_object_with_only_a_name_has_no_other_field() {
    macro_rules! check {
        ($($kind:ident),*) => {$(
            let body = only_set(&typed::<v1beta2::$kind>(json!({"metadata": {"name": "a"}}))).unwrap();
            let keys = Vec::from_iter(body.as_object().unwrap().keys());
            assert_eq!(keys, ["apiVersion", "kind", "metadata"], "{body}");
        )*};
    }
    check!(Cluster, ClusterClass, ClusterResourceSet, ClusterResourceSetBinding, ExtensionConfig, IPAddress);
    check!(IPAddressClaim, KubeadmConfig, KubeadmConfigTemplate, KubeadmControlPlane, KubeadmControlPlaneTemplate);
    check!(Machine, MachineDeployment, MachineDrainRule, MachineHealthCheck, MachinePool, MachineSet);
}

#[test]
fn zeros_that_were_set_stay_at_any_depth() {
    let spec =
        json!({"paused": false, "replicas": 0, "template": {"spec": {"version": "v1.34.0", "minReadySeconds": 0}}});
    let metadata = json!({"name": "a", "labels": {"empty": ""}});
    let body = only_set(&typed::<MachineDeployment>(json!({"metadata": metadata, "spec": spec}))).unwrap();
    assert_eq!((&body["metadata"], &body["spec"]), (&metadata, &spec));

    let only_zeros = json!({"replicas": 0});
    assert_eq!(only_set(&typed::<MachineDeployment>(json!({"spec": only_zeros}))).unwrap()["spec"], only_zeros);

    let ready = json!({"type": "Ready", "status": "True", "reason": "Ready", "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"});
    let status = json!({"conditions": [ready]});
    assert_eq!(only_set(&typed::<Machine>(json!({"status": status}))).unwrap()["status"], status);
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn a_second_manager_leaves_the_selector_to_its_owner() -> Result<()> {
    let env = TestEnv::cluster_api().await?;
    let api = Api::<MachineDeployment>::default_namespaced(env.client());
    let object = |spec| typed::<MachineDeployment>(json!({"metadata": {"name": "web"}, "spec": spec}));
    let selector = json!({"matchLabels": {"app": "web"}});
    let whole = object(json!({"clusterName": "edge", "selector": selector, "template": {"spec": machine_spec()}}));
    api.patch("web", &PatchParams::apply("owner"), &Patch::Apply(only_set(&whole)?)).await?;

    let (scaled, scaler) = (object(json!({"replicas": 0})), PatchParams::apply("scaler"));
    let error = api.patch("web", &scaler, &Patch::Apply(&scaled)).await.unwrap_err();
    assert!(error.to_string().contains(".spec.selector"), "{error}");

    let stored = api.patch("web", &scaler, &Patch::Apply(only_set(&scaled)?)).await?;
    assert_eq!((stored.spec.replicas, json!(stored.spec.selector)), (Some(0), selector));
    let managers = stored.metadata.managed_fields.unwrap_or_default();
    let owned = managers.iter().find(|entry| entry.manager.as_deref() == Some("scaler")).map(|entry| &entry.fields_v1);
    assert_eq!(json!(owned), json!({"f:spec": {"f:replicas": {}}}));
    Ok(())
}
