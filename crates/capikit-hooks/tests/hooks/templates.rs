//! Typed templates and variables, and the patches that come of them.

use std::collections::BTreeMap;

use capikit_hooks::{Template, v1alpha1::*};
use capikit_meta::kit::*;
use capikit_v1beta2::KubeadmConfigTemplate;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::SECRET;

kind! {
    /// A provider's kind, of which the type knows only a part.
    pub(crate) struct BoxTemplate { spec: BoxSpec }
    const DEFINITION = Definition::new("example.com/v2", "BoxTemplate", "boxtemplates");
}

#[api]
pub(crate) struct BoxSpec {
    cores: i32,
    disks: Vec<Disk>,
}

#[api]
struct Disk {
    size: i32,
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(deny_unknown_fields)]
struct Variables {
    /// Labels for each node.
    labels: BTreeMap<String, String>,
    tier: Option<Tier>,
    #[serde(default)]
    spot: bool,
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
enum Tier {
    Gold,
}

fn template(api_version: &str, spec: Value, of_cluster: Value, overrides: Value) -> Template {
    let item = json!({
        "uid": "7",
        "holderReference": {"kind": "MachineDeployment", "name": "web"},
        "object": {"apiVersion": api_version, "kind": "BoxTemplate", "spec": spec},
        "variables": overrides,
    });
    let request: GeneratePatchesRequest =
        serde_json::from_value(json!({"variables": of_cluster, "items": [item]})).unwrap();
    request.templates().unwrap().remove(0)
}

fn with_spec(api_version: &str, spec: Value) -> Template {
    template(api_version, spec, Value::Null, Value::Null)
}

#[test]
fn a_patch_has_only_what_the_edits_changed() {
    let mut template = with_spec("example.com/v2", json!({"image": SECRET, "disks": [{"size": 1, "bus": "scsi"}]}));
    assert_eq!(template.edit(|_: &mut KubeadmConfigTemplate| ()), Ok(None));
    assert_eq!(template.edit(|object: &mut BoxTemplate| object.spec.cores), Ok(Some(0)));
    assert_eq!(GeneratePatchesResponse::from_edits([&template]).items, []);

    template.json_mut()["spec"]["zone"] = json!("a");
    template.edit(|object: &mut BoxTemplate| object.spec.disks[0].size = 2).unwrap();
    let item = GeneratePatchesResponse::from_edits([&template]).items.remove(0);

    assert_eq!((&*item.uid, item.patch_type), ("7", PatchType::JsonPatch));
    assert_eq!(
        serde_json::from_slice::<Value>(&item.patch.0).unwrap(),
        json!([
            {"op": "replace", "path": "/spec/disks/0/size", "value": 2},
            {"op": "add", "path": "/spec/zone", "value": "a"},
        ])
    );
    assert!(!format!("{template:?}").contains(SECRET));
}

#[test]
fn a_template_that_does_not_fit_its_type_is_an_error() {
    let read = |api_version, spec| with_spec(api_version, spec).read::<BoxTemplate>().map_err(|why| why.to_string());
    let error = |reason| Err(format!("the BoxTemplate for MachineDeployment web: {reason}"));

    assert_eq!(read("example.org/v2", json!({})), Ok(None));
    assert_eq!(
        read("example.com/v1", json!({})),
        error("it is at example.com/v1, and the handler reads example.com/v2")
    );
    assert_eq!(
        read("example.com/v2", json!({"cores": SECRET})),
        error("spec.cores: expected a 32-bit integer, found a string")
    );
}

#[test]
fn an_override_replaces_a_variable_and_builtins_add_up() {
    let of_cluster = json!([
        {"name": "labels", "value": {"a": "1"}},
        {"name": "tier", "value": "Gold"},
        {"name": "builtin", "value": {"cluster": {"name": "edge"}}},
    ]);
    let overrides = json!([
        {"name": "labels", "value": {"b": "2"}},
        {"name": "builtin", "value": {"machineDeployment": {"class": "general"}}},
    ]);
    let template = template("example.com/v2", json!({}), of_cluster, overrides);
    let builtins = template.builtins().unwrap();

    let labels = [("b".into(), "2".into())].into();
    assert_eq!(template.variables(), Ok(Variables { labels, tier: Some(Tier::Gold), spot: false }));
    assert_eq!([builtins.cluster.name, builtins.machine_deployment.unwrap().class], ["edge", "general"]);
}

#[test]
fn an_error_in_a_variable_shows_no_value() {
    for (variables, reason) in [
        (json!([]), "missing field `labels`"),
        (json!([{"name": "labels", "value": SECRET}]), "labels: expected an object, found a string"),
        (json!([{"name": "tier", "value": SECRET}]), "tier: the handler's type does not accept this value"),
    ] {
        let error = template("example.com/v2", json!({}), variables, Value::Null).variables::<Variables>().unwrap_err();
        assert_eq!(error.to_string(), format!("the variables of the BoxTemplate for MachineDeployment web: {reason}"));
    }
}

#[test]
fn each_field_of_a_struct_defines_a_variable() {
    let variable =
        |name, required, schema| json!({"name": name, "required": required, "schema": {"openAPIV3Schema": schema}});
    let labels =
        json!({"description": "Labels for each node.", "type": "object", "additionalProperties": {"type": "string"}});
    assert_eq!(
        json!(DiscoverVariablesResponse::of::<Variables>().unwrap().variables),
        json!([
            variable("labels", true, labels),
            variable("spot", false, json!({"type": "boolean", "default": false})),
            variable("tier", false, json!({"type": "string", "enum": ["Gold"]})),
        ])
    );
    assert!(DiscoverVariablesResponse::of::<Vec<String>>().is_err());
}
