//! Conditions that are derived from others, and their order. The expected texts are those that Cluster API gives.

use capikit_meta::{Condition, ConditionStatus, Time};
use capikit_v1beta2::{
    Cluster, ClusterClass, Machine, MachineDeployment, MachinePool, annotations,
    conditions::{self, Aggregate, HasConditions, Mirror, Priority, Summary},
    labels,
};
use kube_core::{DynamicObject, ResourceExt};
use serde_json::{Value, json};

use crate::support::typed;

fn condition(r#type: &str, status: &str, message: &str) -> Condition {
    Condition::new(r#type, status, "Observed").with_message(message)
}

fn object<K: HasConditions + Default>(name: &str, conditions: impl IntoIterator<Item = Condition>) -> K {
    let mut object = K::default();
    object.meta_mut().name = Some(name.into());
    object.conditions_mut().extend(conditions);
    object
}

/// An object whose only condition is `Ready`.
fn ready<K: HasConditions + Default>(name: &str, status: &str, message: &str) -> K {
    object(name, [condition("Ready", status, message)])
}

fn in_control_plane(mut machine: Machine) -> Machine {
    machine.labels_mut().insert(labels::CONTROL_PLANE.into(), String::new());
    machine
}

fn state(condition: &Condition) -> (&str, &str, &str) {
    (condition.status.as_str(), &condition.reason, &condition.message)
}

#[test]
fn unknown_types_sort_by_name_between_the_well_known_ones() {
    let sorted = ["Available", "Ready", "NodeReady", "ScalingUp", "Attached", "Zoned", "Paused", "Deleting"];
    let mut list = sorted.map(|r#type| condition(r#type, "True", ""));
    list.reverse();
    conditions::sort(&mut list);
    assert_eq!(list.map(|condition| condition.r#type), sorted);
}

#[test]
fn paused_names_each_cause() {
    let [running, stopped]: [Cluster; 2] = [false, true].map(|paused| typed(json!({"spec": {"paused": paused}})));
    let annotated: MachinePool = typed(json!({"metadata": {"annotations": {annotations::PAUSED: "false"}}}));
    let own = "MachinePool has the cluster.x-k8s.io/paused annotation";
    let both = format!("Cluster spec.paused is set to true, {own}");

    assert_eq!(conditions::paused(&running, &running), Condition::new("Paused", false, "NotPaused"));
    assert_eq!(state(&conditions::paused(None, &annotated)), ("True", "Paused", own));
    assert_eq!(state(&conditions::paused(&stopped, &annotated)), ("True", "Paused", &*both));
}

#[test]
fn the_worst_condition_decides_a_summary() {
    let machine: Machine = object(
        "m",
        [
            condition("Disk", "False", ""),
            condition("Port", "Unknown", "No answer"),
            condition("Image", "True", "Cached"),
            condition("Boot", "True", ""),
            condition("Fan", "Spinning", "Loud"),
        ],
    );
    for (types, expected) in [
        (&["Port", "Image", "Disk"][..], ("False", "IssuesReported", "* Port: No answer\n* Disk: Observed")),
        (&["Port", "Disk", "Port"], ("False", "IssuesReported", "* Disk: Observed\n* Port: No answer")),
        (&["Image", "Gone"], ("Unknown", "UnknownReported", "* Gone: Condition not yet reported")),
        (&["Fan"], ("Unknown", "UnknownReported", "* Fan: Loud")),
        (&["Boot", "Image"], ("True", "InfoReported", "* Image: Cached")),
    ] {
        assert_eq!(state(&Summary::new("Ready", types).of(&machine)), expected);
    }
}

#[test]
fn a_summary_follows_its_options() {
    let machine: Machine = object("m", [condition("Deleting", "True", "Draining"), condition("Disk", "False", "Lost")]);
    let summary = || {
        Summary::new("Ready", ["Deleting", "Disk", "Gate"])
            .negative_polarity(["Deleting"])
            .ignore_if_missing(["Gate", "Disk"])
            .reasons("NotReady", "ReadyUnknown", "Ready")
    };
    assert_eq!(state(&summary().of(&machine)), ("False", "NotReady", "* Deleting: Draining\n* Disk: Lost"));

    let lenient = || summary().priority(|condition| (condition.r#type == "Disk").then_some(Priority::Info));
    assert_eq!(state(&lenient().of(&machine)), ("False", "NotReady", "* Deleting: Draining"));
    let overridden = lenient().overriding(condition("Deleting", "False", "")).of(&machine);
    assert_eq!(state(&overridden), ("True", "Ready", "* Disk: Lost"));
}

#[test]
fn what_cluster_api_refuses_to_merge_has_a_result() {
    let machine: Machine = object("m", [condition("Ready", "False", "Earlier"), condition("Disk", "True", "")]);
    assert_eq!(state(&Summary::new("Ready", ["Ready", "Disk"]).of(&machine)), ("True", "InfoReported", ""));

    let gate = || Summary::new("Ready", ["Gate"]).ignore_if_missing(["Gate"]);
    assert_eq!(state(&gate().of(&machine)), ("Unknown", "UnknownReported", ""));
    let overridden = gate().overriding(condition("Gate", "True", "")).overriding(condition("Gate", "False", "Shut"));
    assert_eq!(overridden.of(&machine).message, "* Gate: Shut");

    let none: [Machine; 0] = [];
    assert_eq!(state(&Aggregate::new("Ready").of(&none)), ("True", "InfoReported", ""));
    assert_eq!(Aggregate::new("ScalingUp").negative_polarity().of(&none).status, ConditionStatus::False);
}

#[test]
fn lists_and_several_lines_are_nested() {
    for (message, expected) in [
        ("a*b *", "* Ready: a*b *"),
        ("* one", "* Ready:\n  * one"),
        ("2 * 3", "* Ready:\n  2 * 3"),
        ("* one\n  * two", "* Ready:\n  * one\n    * two"),
        ("one\ntwo\n", "* Ready:\n  * one\n  * two\n  * "),
        ("Blocked by\n* a pod", "* Ready:\n  * Blocked by\n    * a pod"),
    ] {
        assert_eq!(Summary::new("Available", ["Ready"]).of(&ready::<Machine>("m", "False", message)).message, expected);
    }
}

#[test]
fn a_mirror_keeps_the_transition_time_but_not_the_generation() {
    let source = Condition { last_transition_time: Time::now(), ..condition("Ready", "False", "Booting") };
    let machine: Machine = object("m", [Condition { observed_generation: Some(7), ..source.clone() }]);
    let mirror = |r#type| Mirror::new(r#type).target_type("HostReady").fallback(true, "Assumed", "No news");

    assert_eq!(Mirror::new("Ready").of(&machine), source);
    assert_eq!(mirror("Ready").of(&machine), Condition { r#type: "HostReady".into(), ..source });
    assert_eq!(mirror("Up").of(&machine), Condition::new("HostReady", true, "Assumed").with_message("No news"));
}

fn mirror_status(status: Value) -> Result<Condition, String> {
    let object: DynamicObject = typed(json!({"metadata": {}, "status": status}));
    Mirror::new("Ready").of_dynamic(&object).map_err(|error| error.to_string())
}

#[test]
fn a_mirror_reads_either_contract() {
    let old = json!([7, {"type": "Ready", "status": "True", "severity": "", "lastTransitionTime": ""}]);
    let new = json!([{"type": "Ready", "status": "False", "reason": "Off"}]);
    let missing = ("Unknown", "NotYetReported", "Condition Ready not yet reported");
    for (status, expected) in [
        (json!({"conditions": old}), ("True", "NoReasonReported", "")),
        (json!({"conditions": old, "v1beta2": {"conditions": new}}), ("False", "Off", "")),
        (json!({"conditions": new, "v1beta2": {"conditions": "none"}}), ("False", "Off", "")),
        (json!({"conditions": old, "v1beta2": {"conditions": []}}), missing),
        (Value::Null, missing),
    ] {
        assert_eq!(state(&mirror_status(status).unwrap()), expected);
    }
}

#[test]
fn a_mirror_names_the_field_of_a_malformed_condition() {
    for (malformed, error) in [
        (json!({"status": "True"}), "type: a condition needs a type"),
        (json!({"type": "Up", "status": "Yes"}), "status: expected True, False or Unknown"),
        (json!({"type": "Up", "status": "True", "reason": 1}), "reason: expected a string, found an integer"),
    ] {
        let status = json!({"conditions": [{"type": "Ready", "status": "True"}, malformed]});
        assert_eq!(mirror_status(status), Err(format!("status.conditions[1].{error}")));
    }
}

#[test]
fn an_aggregate_shows_the_control_plane_then_issues_then_larger_groups() {
    let machines = [
        ready("a", "False", "Lost"),
        ready("b", "False", "Full"),
        ready("d", "False", "Slow"),
        ready("c", "False", "Slow"),
        ready("e", "True", "Fine"),
        ready("f", "Unknown", "Silent"),
        in_control_plane(ready("z", "Unknown", "Silent")),
        object("g", []),
        object("h", []),
    ];
    let message = "* Machines z, f: Silent\n* Machines c, d: Slow\n* Machine a: Lost\n\
                   And 1 Machine with other issues\nAnd 2 Machines with status unknown";
    assert_eq!(state(&Aggregate::new("Ready").of(&machines)), ("False", "IssuesReported", message));
}

#[test]
fn equal_groups_are_ordered_by_the_name_of_their_oldest_member() {
    let mut machines: [Machine; 4] =
        [("a", "Lost"), ("d", "Lost"), ("b", "Full"), ("c", "Full")].map(|(name, text)| ready(name, "False", text));
    machines[0].conditions_mut()[0].last_transition_time = Time::now();
    assert_eq!(Aggregate::new("Ready").of(&machines).message, "* Machines b, c: Full\n* Machines a, d: Lost");
}

#[test]
fn kinds_share_the_three_groups_in_the_order_of_their_names() {
    let pools: [MachinePool; 2] = [ready("p", "True", "One"), ready("q", "True", "Two")];
    let deployments: [MachineDeployment; 2] = [ready("d", "True", "Three"), ready("e", "True", "")];
    let classes: [ClusterClass; 2] = [ready("x", "True", "Four"), ready("y", "True", "Four")];
    let message = "* ClusterClasses x, y: Four\n* MachineDeployment d: Three\n* MachinePool p: One\n\
                   And 1 MachinePool with additional info";
    let aggregate = Aggregate::new("Ready").including(&pools).including(&classes).of(&deployments);
    assert_eq!(state(&aggregate), ("True", "InfoReported", message));
}

#[test]
fn an_aggregate_follows_its_options() {
    let pools: [MachinePool; 2] = [("p", "True", "From 1 to 2"), ("q", "False", "")]
        .map(|(name, status, message)| object(name, [condition("ScalingUp", status, message)]));
    let aggregate =
        || Aggregate::new("ScalingUp").target_type("Growing").negative_polarity().reasons("Yes", "Maybe", "No");
    let growing = Condition::new("Growing", true, "Yes").with_message("* MachinePool p: From 1 to 2");

    assert_eq!(aggregate().of(&pools), growing);
    assert_eq!(state(&aggregate().of(&pools[1..])), ("False", "No", ""));
    let doubted = aggregate().priority(|_| Some(Priority::Unknown)).of(&pools[1..]);
    assert_eq!(state(&doubted), ("Unknown", "Maybe", "* MachinePool q: "));
}

#[test]
fn the_message_for_ten_thousand_objects_stays_short() {
    let message = |number: usize| if number < 5_000 { "Common".to_owned() } else { format!("Rare {number}") };
    let machines: Vec<Machine> = (0..10_000).rev().map(|n| ready(&format!("m{n:04}"), "False", &message(n))).collect();
    assert_eq!(
        Aggregate::new("Ready").of(&machines).message,
        "* Machines m0000, m0001, m0002, ... (4997 more): Common\n* Machine m5000: Rare 5000\n\
         * Machine m5001: Rare 5001\nAnd 4998 Machines with other issues"
    );
}
