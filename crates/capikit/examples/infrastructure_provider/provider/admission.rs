//! The defaults and rules that a schema cannot state.

use capikit::{
    FieldPath, Finding, Severity,
    webhook::typed::{Request, Result, Webhooks},
};
use kube::ResourceExt;

use super::api::v1alpha2::{DemoCluster, DemoClusterTemplate, DemoMachine, DemoMachineTemplate};

/// A DemoCluster with this annotation cannot be deleted.
const PROTECTED: &str = "infrastructure.cluster.x-k8s.io/demo-protected";

pub(super) fn webhooks() -> Webhooks {
    Webhooks::new()
        .defaults(default_machine)
        .validate(validate_machine)
        .validate_delete(keep_protected_cluster)
        .validate(async |request: Request<DemoClusterTemplate>| Ok(request.check_immutable_template()))
        .validate(async |request: Request<DemoMachineTemplate>| Ok(request.check_immutable_template()))
}

async fn default_machine(Request { mut object, .. }: Request<DemoMachine>) -> Result<DemoMachine> {
    object.spec.cores.get_or_insert(2);
    Ok(object)
}

async fn validate_machine(request: Request<DemoMachine>) -> Result<Vec<Finding>> {
    let mut findings = ["image", "cores"].map(|field| request.check_immutable(["spec", field])).concat();
    if request.object.spec.image.ends_with(":latest") {
        let path = FieldPath::from_iter(["spec", "image"]);
        findings.push(Finding::new(
            Severity::Warning,
            "moving-image",
            path,
            "may differ between machines; name a version",
        ));
    }
    Ok(findings)
}

async fn keep_protected_cluster(request: Request<DemoCluster>) -> Result<Vec<Finding>> {
    let path = FieldPath::from_iter(["metadata", "annotations", PROTECTED]);
    let refusal = Finding::new(Severity::Error, "protected", path, "must be removed before the deletion");
    Ok(Vec::from_iter(request.object.annotations().contains_key(PROTECTED).then_some(refusal)))
}
