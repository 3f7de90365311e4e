//! The text of fields that are split, spread or turned into items.

use super::{migrate, migrate_to, text::assert_becomes, text_of};

#[test]
fn a_value_for_several_fields_takes_its_comments_to_the_first() {
    let old = "\
spec:
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        # Images are pulled first.
        timeoutForControlPlane: 20m # measured
";
    let new = "\
spec:
  kubeadmConfigSpec:
    initConfiguration:
      timeouts:
        # Images are pulled first.
        controlPlaneComponentHealthCheckSeconds: 1200 # measured
    joinConfiguration:
      timeouts:
        controlPlaneComponentHealthCheckSeconds: 1200
";
    assert_becomes(old, new);
}

#[test]
fn a_block_that_is_split_leaves_its_comments_to_its_namesake() {
    let old = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
spec:
  selector: {}
  strategy: # no downtime
    rollingUpdate: # one by one
      maxSurge: 1
      deletePolicy: Oldest # by age
";
    let new = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
spec:
  selector: {}
  rollout:
    strategy: # no downtime
      rollingUpdate: # one by one
        maxSurge: 1
  deletion:
    order: Oldest # by age
";
    assert_eq!(text_of(&migrate(old)), new);
    assert_eq!(text_of(&migrate_to("v1beta1", new)), old);
}

#[test]
fn what_is_split_off_an_alias_comes_after_the_name() {
    let cluster = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
spec:
  topology:
    workers:
      machineDeployments:
      - name: a
        strategy: &shared
          rollingUpdate: {maxSurge: 1, deletePolicy: Oldest}
      - name: b
        strategy: *shared
";
    let second =
        "- name: b\n        deletion:\n          order: Oldest\n        rollout:\n          strategy: *shared\n";
    assert!(text_of(&migrate(cluster)).ends_with(second), "{}", text_of(&migrate(cluster)));
}

#[test]
fn blocks_that_become_items_keep_their_fields_comments() {
    let cluster = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
status:
  failureDomains:
    east:
      attributes: # from the cloud
        rack: '7' # upper
";
    let converted = migrate(cluster);
    assert!(text_of(&converted).contains("attributes: # from the cloud\n"), "{}", text_of(&converted));
    assert!(text_of(&converted).contains("rack: '7' # upper\n"), "{}", text_of(&converted));
}

#[test]
fn a_step_that_sees_the_whole_object_moves_no_comment() {
    let old = "\
apiVersion: ipam.cluster.x-k8s.io/v1alpha1 # version
kind: IPAddressClaim
metadata: # who
  name: a
spec: # what
  poolRef:
    kind: Pool
    name: 'lan' # the pool
";
    let new = old.replace("v1alpha1", "v1beta2");
    assert_eq!(text_of(&migrate(old)), new);
    assert_eq!(text_of(&migrate_to("v1alpha1", &new)), old);
}
