//! Reads the contract labels of providers' CRDs, which decide where the controller puts a control plane's fields.

use capikit_v1beta2::contract::Contract;
use serde_json::Value;

use crate::{
    class::{Class, Reference},
    input::HUB,
    json::{group_and_version, text},
    rule::Rule,
    run::{Run, Stuck},
};

const CONTRACTS: [Contract; 2] = [Contract::V1Beta2, Contract::V1Beta1];
const LABEL_PREFIX: &str = "cluster.x-k8s.io/";

/// Checks that the server can serve a template at the version of its reference, and that the class can become ready.
pub(crate) fn check_reference(run: &mut Run<'_>, class: &Class, reference: &Reference) -> Result<(), Stuck> {
    let (api_version, kind) = (&reference.target.api_version, &reference.target.kind);
    let origin = |key| class.input.origin(reference.path.join(key));
    let is_served = if let Some(info) = run.renderer.scheme.kind(api_version, kind) {
        info.written_in(api_version).is_ok()
    } else if let Some(crd) = run.renderer.crds.facts(api_version, kind) {
        if crd.labels.is_some_and(|labels| CONTRACTS.iter().all(|one| text(&labels[one.label()]).is_empty())) {
            let message = format!(
                "the CRD of {kind} has neither the label {} nor {}, so {} never becomes ready; give the CRD as its \
                 provider releases it",
                Contract::V1Beta2.label(),
                Contract::V1Beta1.label(),
                class.input.title()
            );
            return Err(run.stuck(Rule::Contract.error(origin("kind"), message)));
        }
        crd.is_served
    } else {
        true
    };
    if !is_served {
        let message = format!("{} refers to {kind} in {api_version}, which is not served", class.input.title());
        return Err(run.stuck(Rule::TemplateVersion.error(origin("apiVersion"), message)));
    }
    Ok(())
}

/// The contract of the control plane that is made from a template.
pub(crate) fn of_control_plane(run: &mut Run<'_>, class: &Class, template: &Value) -> Result<Contract, Stuck> {
    let (api_version, template_kind) = (text(&template["apiVersion"]), text(&template["kind"]));
    let kind = template_kind.strip_suffix("Template").unwrap_or(template_kind);
    let (_, version) = group_and_version(api_version);
    let origin = || class.input.origin(class.control_plane.path.join_all(["templateRef", "apiVersion"]));
    let crds = &run.renderer.crds;

    if run.renderer.scheme.kind(api_version, kind).is_some() {
        return Ok(if version == HUB { Contract::V1Beta2 } else { Contract::V1Beta1 });
    }
    let labels_of = |kind| crds.facts(api_version, kind)?.labels;
    if let Some(labels) = labels_of(kind) {
        return claimed(labels, version).ok_or_else(|| {
            let message = format!(
                "the CRD of {kind} lists {version} in no contract label such as {}, so the controller cannot tell \
                 where its fields are",
                Contract::V1Beta2.label()
            );
            run.stuck(Rule::Contract.error(origin(), message))
        });
    }
    let of_template = labels_of(template_kind).and_then(|labels| claimed(labels, version));
    let contract = of_template.unwrap_or_else(|| guess(template, version));
    let (_, guessed) = group_and_version(contract.label());
    let message = format!("no released CRD of {kind} is given, so it is taken to keep the {guessed} contract");
    run.report(Rule::Contract.unchecked(origin(), message));
    Ok(contract)
}

/// The contract whose label lists a version. The controller treats any label but that of v1beta1 as the newest.
fn claimed(labels: &Value, version: &str) -> Option<Contract> {
    let lists_version = |value: &Value| text(value).split('_').any(|listed| listed == version);
    CONTRACTS.into_iter().find(|contract| lists_version(&labels[contract.label()])).or_else(|| {
        let mut labels = labels.as_object()?.iter();
        labels.any(|(key, value)| key.starts_with(LABEL_PREFIX) && lists_version(value)).then_some(Contract::V1Beta2)
    })
}

/// Goes by where the template has the settings of its machines, and else by the convention that a provider moves to
/// v1beta2 together with the contract.
fn guess(template: &Value, version: &str) -> Contract {
    const OLD_FIELDS: [&str; 5] =
        ["infrastructureRef", "nodeDrainTimeout", "nodeVolumeDetachTimeout", "nodeDeletionTimeout", "readinessGates"];
    let machines = &template["spec"]["template"]["spec"]["machineTemplate"];
    let is_old_version = version.starts_with("v1alpha") || version == "v1beta1";
    if machines.get("spec").is_none() && (is_old_version || OLD_FIELDS.iter().any(|key| machines.get(key).is_some())) {
        Contract::V1Beta1
    } else {
        Contract::V1Beta2
    }
}
