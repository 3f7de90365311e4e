//! Upgrade plans.

use capikit_meta::KubernetesVersion;
use capikit_v1beta2::{Cluster, ClusterClass};
use capikit_validate::upgrade::{Error, Part, Step, plan};
use serde_json::{Value, json};

fn cluster(version: &str, workers: Value) -> Cluster {
    serde_json::from_value(
        json!({"metadata": {"name": "c"}, "spec": {"topology": {"version": version, "workers": workers}}}),
    )
    .unwrap()
}

fn class(versions: &[&str]) -> ClusterClass {
    serde_json::from_value(json!({"spec": {"kubernetesVersions": versions}})).unwrap()
}

fn steps(cluster: &Cluster, class: Option<&ClusterClass>, target: &str) -> Result<Vec<String>, String> {
    let steps = plan(cluster, class, &target.parse().unwrap()).map_err(|error| error.to_string())?.steps;
    Ok(steps.iter().map(|Step { name, from, to, .. }| format!("{name} {from} {to}")).collect())
}

/// The policy, stated again without the code under test.
fn is_allowed(kubelet: u64, api_server: u64) -> bool {
    kubelet <= api_server && api_server - kubelet <= if kubelet < 25 { 2 } else { 3 }
}

/// The fewest rollouts of one worker, by trying every sequence of moves.
fn fewest_rollouts(worker: u64, control_plane: u64, target: u64) -> Option<usize> {
    if (worker, control_plane) == (target, target) {
        return Some(0);
    }
    let advance = (control_plane < target && is_allowed(worker, control_plane + 1))
        .then(|| fewest_rollouts(worker, control_plane + 1, target));
    let roll = (worker + 1..=control_plane).map(|to| fewest_rollouts(to, control_plane, target).map(|rest| rest + 1));
    advance.into_iter().chain(roll).flatten().min()
}

#[test]
fn every_plan_keeps_the_policy_with_the_fewest_rollouts() {
    let spans = (18..32).flat_map(|from| (1..8).map(move |length| (from, from + length)));
    for (from, to, behind) in
        spans.flat_map(|(from, to)| [None, Some(0), Some(1), Some(2)].map(|behind| (from, to, behind)))
    {
        let pin = behind.map(|behind| from - behind);
        let pinned = Vec::from_iter(pin.map(|minor| json!({"name": "pinned", "version": format!("v1.{minor}.0")})));
        let cluster =
            cluster(&format!("v1.{from}.3"), json!({"machineDeployments": [{"name": "free"}], "machinePools": pinned}));

        let steps = match plan(&cluster, None, &KubernetesVersion::new(1, to, 1)).map(|plan| plan.steps) {
            Err(Error::Blocked(blockers)) => {
                let lowest = blockers[0].lowest.minor().minor;
                assert!(!is_allowed(pin.unwrap(), to) && is_allowed(lowest, to) && !is_allowed(lowest - 1, to));
                continue;
            }
            other => other.unwrap(),
        };
        let (mut control_plane, mut worker) = (from, from);
        for step in &steps {
            let (moved, reach) =
                if step.kind == Part::ControlPlane { (&mut control_plane, 1) } else { (&mut worker, 3) };
            assert!(
                step.name != "pinned" && step.from.minor().minor == *moved && step.to.minor().minor - *moved <= reach
            );
            *moved = step.to.minor().minor;
            assert!(pin.into_iter().chain([worker]).all(|kubelet| is_allowed(kubelet, control_plane)), "{steps:?}");
        }
        assert_eq!((control_plane, worker), (to, to));
        assert_eq!(Some(steps.iter().filter(|step| step.name == "free").count()), fewest_rollouts(from, from, to));
    }
}

#[test]
fn stops_are_the_latest_versions_that_the_class_lists() {
    let class = class(&["v1.29.0", "v1.30.1", "v1.30.7", "v1.31.2", "v1.32.0", "v1.33.1", "v1.33.4"]);
    let cluster = cluster("v1.29.0", json!({"machinePools": [{"name": "p"}]}));
    assert_eq!(
        steps(&cluster, Some(&class), "v1.33.1").unwrap(),
        [
            "c v1.29.0 v1.30.7",
            "c v1.30.7 v1.31.2",
            "c v1.31.2 v1.32.0",
            "p v1.29.0 v1.32.0",
            "c v1.32.0 v1.33.1",
            "p v1.32.0 v1.33.1"
        ]
    );
}

#[test]
fn a_patch_or_a_build_is_one_step_and_the_same_version_none() {
    let cluster = cluster("v1.33.1+a.1", json!({"machinePools": [{"name": "p"}]}));
    assert_eq!(
        steps(&cluster, None, "v1.33.1+a.2").unwrap(),
        ["c v1.33.1+a.1 v1.33.1+a.2", "p v1.33.1+a.1 v1.33.1+a.2"]
    );
    assert_eq!(steps(&cluster, None, "v1.33.1+a.1").unwrap(), [""; 0]);
}

#[test]
fn builds_of_one_release_are_in_the_order_of_the_class() {
    let class = class(&["v1.31.4+zeta", "v1.32.2+zeta", "v1.32.2+alpha", "v1.33.1+alpha", "v1.34.0", "v1.35.0"]);
    let route = |from, to| steps(&cluster(from, json!({})), Some(&class), to);
    assert_eq!(
        route("v1.31.4+zeta", "v1.33.1+alpha").unwrap(),
        ["c v1.31.4+zeta v1.32.2+alpha", "c v1.32.2+alpha v1.33.1+alpha"]
    );
    assert_eq!(route("v1.32.2+zeta", "v1.32.2+alpha").unwrap(), ["c v1.32.2+zeta v1.32.2+alpha"]);
    assert!(route("v1.32.2+alpha", "v1.32.2+zeta").unwrap_err().starts_with("there is no upgrade"));

    let pinned = cluster("v1.34.0", json!({"machinePools": [{"name": "p", "version": "v1.31.4+zeta"}]}));
    assert!(steps(&pinned, Some(&class), "v1.35.0").unwrap_err().ends_with("would do is v1.32.2+zeta"));
}

#[test]
fn without_a_class_only_the_numbers_of_a_build_have_an_order() {
    for (from, to, is_upgrade) in
        [("zeta", "alpha", true), ("alpha", "zeta", true), ("a.9", "a.10", true), ("a.10", "a.9", false)]
    {
        let plan = steps(&cluster(&format!("v1.33.1+{from}"), json!({})), None, &format!("v1.33.1+{to}"));
        assert_eq!(plan.is_ok(), is_upgrade, "{from} to {to}");
    }
}

#[test]
fn errors_name_what_is_in_the_way() {
    let pinned = |pin| cluster("v1.31.0", json!({"machineDeployments": [{"name": "gpu", "version": pin}]}));
    let listed = class(&["v1.29.0", "v1.30.1", "v1.30.7", "v1.31.0", "v1.32.0", "v1.33.0", "v1.35.0"]);
    for (cluster, class, target, message) in [
        (
            pinned("v1.29.0"),
            Some(&listed),
            "v1.33.0",
            "the MachineDeployment gpu is pinned at v1.29.0, and the lowest pin that would do is v1.30.1",
        ),
        (pinned("v1.31.0"), None, "v1.35.0", "would do is v1.32, which takes an upgrade in stages"),
        (pinned("v1.32.0"), None, "v1.33.0", "gpu is pinned at v1.32.0, ahead of the control plane"),
        (pinned("v1.31.0"), Some(&listed), "v1.32.1", "its class has no v1.32.1 among its kubernetesVersions"),
        (pinned("v1.31.0"), Some(&listed), "v1.35.0", "its class has no v1.34 among its kubernetesVersions"),
        (pinned("v1.31.0"), None, "v1.30.9", "there is no upgrade from v1.31.0 to v1.30.9"),
        (pinned("v1.31.0"), None, "v1.3100000000.0", "there is no upgrade from v1.31.0 to v1.3100000000.0"),
        (Cluster::default(), None, "v1.30.9", "it has no spec.topology"),
    ] {
        let error = steps(&cluster, class, target).unwrap_err();
        assert!(error.ends_with(message), "{error}");
    }
}
