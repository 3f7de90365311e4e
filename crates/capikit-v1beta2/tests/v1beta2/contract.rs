//! References, and readers of a provider's objects.

use capikit_meta::convert::Resolver;
use capikit_v1beta2::{
    cluster::{ContractVersionedObjectReference, TemplateReference},
    contract::{Contract::*, *},
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube_core::DynamicObject;
use serde_json::{Value, json};

use crate::support::typed;

const GROUP: &str = "infrastructure.cluster.x-k8s.io";

/// The CRD of a provider's kind, whose version v1alpha1 follows the v1beta2 contract.
fn provider_crd() -> CustomResourceDefinition {
    typed(json!({
        "metadata": {"name": format!("democlusters.{GROUP}"), "labels": {V1Beta2.label(): "v1alpha1"}},
        "spec": {
            "group": GROUP,
            "scope": "Namespaced",
            "names": {"kind": "DemoCluster", "plural": "democlusters"},
            "versions": [{"name": "v1alpha1", "served": true, "storage": true}],
        },
    }))
}

#[test]
fn the_newest_contract_and_its_highest_version_win() {
    let (mut versions, mut crd) = (CrdVersions::default(), provider_crd());
    for (old, new, resolved) in [
        ("v2", "v1beta10_v1beta2_v2alpha1", Some((V1Beta2, "v1beta10"))),
        ("v1_v1beta1", "", Some((V1Beta1, "v1"))),
        ("", "", None),
    ] {
        crd.metadata.labels = typed(json!({V1Beta1.label(): old, V1Beta2.label(): new}));
        versions.insert(&crd);
        assert_eq!(
            versions.contract(GROUP, "DemoCluster").ok().zip(versions.version_of(GROUP, "DemoCluster")),
            resolved
        );
    }
    assert!(matches!(versions.api_resource(GROUP, "DemoCluster"), Err(ResolveError::NoContract { .. })));
    versions.remove(&crd);
    assert!(matches!(versions.api_resource(GROUP, "DemoCluster"), Err(ResolveError::NoCrd { .. })));
}

#[test]
fn a_reference_leads_back_to_its_resource() {
    let versions = CrdVersions::from_iter([&provider_crd()]);
    let resource = versions.api_resource(GROUP, "DemoCluster").unwrap();
    let mut object = DynamicObject::new("a", &resource);
    let reference = ContractVersionedObjectReference::to(&object, &resource).unwrap();
    assert_eq!(json!(reference), json!({"apiGroup": GROUP, "kind": "DemoCluster", "name": "a"}));
    assert_eq!(reference.api_resource(&versions).unwrap().plural, "democlusters");
    assert_eq!(TemplateReference::to(&object, &resource).unwrap().api_version, format!("{GROUP}/v1alpha1"));
    object.metadata.name = None;
    assert_eq!(ContractVersionedObjectReference::to(&object, &resource), None);
}

#[test]
fn each_contract_has_its_own_flags() {
    let flags = |status: Value, contract| {
        let object = json!({"status": status});
        [
            InfrastructureCluster::read(&object, contract).unwrap().provisioned,
            InfrastructureMachine::read(&object, contract).unwrap().provisioned,
            InfrastructureMachinePool::read(&object, contract).unwrap().provisioned,
            BootstrapConfig::read(&object, contract).unwrap().data_secret_created,
            ControlPlane::read(&object, contract).unwrap().initialized,
        ]
    };
    let new =
        json!({"initialization": {"provisioned": true, "dataSecretCreated": true, "controlPlaneInitialized": true}});
    assert_eq!((flags(new.clone(), V1Beta2), flags(new, V1Beta1)), ([true; 5], [false; 5]));
    assert_eq!(flags(json!({"ready": true}), V1Beta1), [true, true, true, true, false]);
    assert_eq!(flags(json!({"ready": true, "initialized": true}), V1Beta2), [false, false, true, false, false]);
    assert_eq!(flags(json!({"initialized": true}), V1Beta1), [false, false, false, false, true]);
    assert_eq!(flags(Value::Null, V1Beta2), [false; 5]);
}

#[test]
fn the_shapes_of_v1beta1_are_read_into_those_of_v1beta2() {
    let object = json!({
        "spec": {"controlPlaneEndpoint": {"host": "", "port": 0}, "providerID": "demo://1", "failureDomain": "a"},
        "status": {
            "failureDomains": {"b": {"controlPlane": true}, "a": {}},
            "addresses": [{"type": "InternalIP", "address": "10.0.0.1"}],
            "conditions": [{"type": "Ready", "status": "False", "severity": "Error"}],
            "failureReason": "CreateError",
            "updatedReplicas": 2,
        },
    });
    let cluster = InfrastructureCluster::read(&object, V1Beta1).unwrap();
    assert_eq!(json!(cluster.failure_domains), json!([{"name": "a"}, {"name": "b", "controlPlane": true}]));
    assert_eq!(cluster.control_plane_endpoint, None);
    assert_eq!((cluster.health.conditions.len(), cluster.health.failure_reason.as_deref()), (1, Some("CreateError")));
    let machine = InfrastructureMachine::read(&object, V1Beta1).unwrap();
    assert_eq!((machine.provider_id.as_deref(), machine.failure_domain.as_deref()), (Some("demo://1"), Some("a")));
    assert_eq!(machine.addresses[0].r#type, MachineAddressType::InternalIP);
    assert_eq!(ControlPlane::read(&object, V1Beta1).unwrap().up_to_date_replicas, Some(2));
}

#[test]
fn failure_domains_come_in_the_order_of_their_names() {
    let object = json!({"status": {"failureDomains": [{"name": "b"}, {"name": "a"}]}});
    let domains = InfrastructureCluster::read(&object, V1Beta2).unwrap().failure_domains;
    assert_eq!(json!(domains), json!([{"name": "a"}, {"name": "b"}]));
}

#[test]
fn a_control_plane_runs_the_first_of_its_versions() {
    let versions = json!([{"version": "v1.32.0", "replicas": 2}, {"version": "v1.33.0"}]);
    for contract in [V1Beta1, V1Beta2] {
        let read = |status: Value| ControlPlane::read(&json!({"status": status}), contract).unwrap();
        let rolling = read(json!({"version": "v1.31.0", "versions": versions}));
        assert_eq!((rolling.version.as_deref(), &json!(rolling.versions)), (Some("v1.32.0"), &versions));
        assert_eq!(read(json!({"version": "v1.31.0", "versions": []})).version.as_deref(), Some("v1.31.0"));
        assert_eq!(read(json!({})).version, None);
    }
}

#[test]
fn under_v1beta1_available_replicas_follow_from_the_unavailable_ones() {
    for (desired, unavailable, available) in
        [(Some(3), Some(1), Some(2)), (Some(1), Some(2), Some(0)), (Some(3), None, None), (None, Some(1), None)]
    {
        let status = json!({"replicas": 4, "unavailableReplicas": unavailable, "availableReplicas": 9});
        let object = json!({"spec": {"replicas": desired}, "status": status});
        let read = [V1Beta1, V1Beta2].map(|contract| ControlPlane::read(&object, contract).unwrap().available_replicas);
        assert_eq!(read, [available, Some(9)], "{object}");
    }
}

#[test]
fn a_machine_pool_writes_the_flag_that_cluster_api_reads() {
    #[derive(serde::Deserialize, schemars::JsonSchema, serde::Serialize)]
    struct Status {
        #[serde(flatten)]
        provisioning: MachinePoolProvisioning,
        replicas: i32,
    }
    let flags = |status: &Value| {
        let pool = InfrastructureMachinePool::read(&json!({"status": status}), V1Beta2).unwrap();
        let stored: Status = serde_json::from_value(status.clone()).unwrap();
        [pool.provisioned, pool.ready, stored.provisioning.is_provisioned()]
    };
    for provisioned in [true, false] {
        let status = Status { provisioning: MachinePoolProvisioning::new(provisioned), replicas: 1 };
        assert_eq!(flags(&json!(status)), [provisioned; 3]);
    }
    assert_eq!(flags(&json!({"initialization": {"provisioned": true}, "replicas": 1})), [true, false, false]);

    // The API server would prune a field that the provider's CRD lacks.
    let properties = &json!(schemars::schema_for!(Status))["properties"];
    assert_eq!(properties["ready"]["type"], "boolean");
    assert_eq!(properties["initialization"]["properties"]["provisioned"]["type"], "boolean");
}

#[test]
fn a_field_of_the_wrong_type_is_named() {
    for (status, message) in [
        (json!({"initialization": true}), "status.initialization: expected an object"),
        (
            json!({"failureDomains": [{"name": 1}]}),
            "status.failureDomains[0].name: expected a string, found an integer",
        ),
    ] {
        assert_eq!(InfrastructureCluster::read(&json!({"status": status}), V1Beta2).unwrap_err().to_string(), message);
    }
}
