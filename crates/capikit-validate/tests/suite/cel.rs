//! What the recorded cases do not show of CEL rules. The language itself is tested beside its code.

use serde_json::{Value, json};

use crate::support::{findings, summary};

fn class(schema: &Value) -> Value {
    let template = |kind| json!({"templateRef": {"apiVersion": "acme.test/v1", "kind": kind, "name": "t"}});
    json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "ClusterClass",
        "metadata": {"name": "grove", "namespace": "demo"},
        "spec": {
            "infrastructure": template("BoxClusterTemplate"),
            "controlPlane": template("BoxPlaneTemplate"),
            "variables": [{"name": "x", "required": false, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

#[test]
fn every_fault_of_a_rule_is_reported_at_its_field() {
    let rule = json!({"rule": "self.size()", "message": "a\nb", "messageExpression": "1", "fieldPath": ".a"});
    let class = class(&json!({"type": "string", "x-kubernetes-validations": [rule]}));

    let mut found = summary(&class, None, &[]);
    found.sort();
    let at = "spec.variables[0].schema.openAPIV3Schema.x-kubernetes-validations[0]";
    let expected =
        [("compile", "messageExpression"), ("compile", "rule"), ("field-path", "fieldPath"), ("text", "message")];
    assert_eq!(found, expected.map(|(rule, field)| format!("error clusterclass/variable-cel-{rule} {at}.{field}")));
}

#[test]
fn a_default_gets_the_message_of_the_rule_that_it_breaks() {
    let rule = json!({"rule": "self.size() > 2", "messageExpression": "'has %d letters'.format([self.size()])"});
    let class = class(&json!({"type": "string", "maxLength": 9, "default": "éé", "x-kubernetes-validations": [rule]}));

    let found = findings(&class, None, &[]);
    assert!(matches!(&*found, [one] if one.message.contains("has 2 letters")), "{found:?}");
}
