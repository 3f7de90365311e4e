//! Conversion of a MachinePool out of the experimental group.

use capikit_testdata::old_pool;
use serde_json::json;

use crate::support::try_convert;

#[test]
fn the_old_kind_converts_to_every_version_of_the_new_group() {
    let mut old = old_pool("a", false);
    let owner = |api_version| json!({"apiVersion": api_version, "kind": "MachinePool", "name": "b", "uid": "1"});
    old["metadata"]["ownerReferences"] =
        json!([owner("exp.cluster.x-k8s.io/v1alpha3".into()), owner("example.com/v1".into())]);

    for version in ["v1alpha3", "v1alpha4", "v1beta1", "v1beta2"] {
        let (new, api_version) = (try_convert(&old, version).unwrap(), format!("cluster.x-k8s.io/{version}"));
        assert_eq!(new.object["apiVersion"], api_version);
        assert_eq!(new.object["metadata"]["finalizers"], json!(["machinepool.cluster.x-k8s.io"]));
        assert_eq!(
            new.object["metadata"]["ownerReferences"],
            json!([owner(api_version), owner("example.com/v1".into())])
        );
        let paths = Vec::from_iter(new.report.warnings.iter().map(|warning| warning.path.to_string()));
        assert_eq!(paths[..2], ["apiVersion", "spec.template.spec.infrastructureRef.apiVersion"]);
    }
}
