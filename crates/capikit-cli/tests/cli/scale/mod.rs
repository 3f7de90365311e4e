//! Two replicas of `capikit serve` under load, on a small fleet. The benchmark `admission` runs the same on a large one.

mod deployment;
mod fleet;
mod writes;

use std::time::Duration;

use anyhow::{Context, Result};

use self::{
    deployment::Deployment,
    fleet::Fleet,
    writes::{Load, Outcome, Write},
};

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn reviews_read_little_and_stay_right_through_restarts() -> Result<()> {
    let fleet = Fleet { clusters: 12, machines: 120 };
    let mut deployment = Deployment::start(fleet).await?;
    let load = Load::new(deployment.client(), fleet);
    load.wait_for_recovery(&deployment).await.context("start")?;

    for write in Write::ALL {
        // A Cluster is reviewed twice, and each review asks for its class. An upgrade also needs the control plane,
        // and a denial the MachineDeployment and the Machine that it rests on.
        let at_most = match write {
            Write::EditCluster => 2,
            Write::UpgradeCluster => 3,
            Write::UpgradeBusyCluster => 5,
            Write::ChangeClassThenUseIt => 6,
            _ => 0,
        };
        let reads = load.reads_of(write, &deployment).await?;
        assert!(reads <= at_most && (reads > 0) == (at_most > 0), "{write:?} took {reads} reads");
    }

    let disturbed = load.during(deployment.restart_replica()).await.context("replica")?;
    assert!(disturbed.iter().all(|outcome| !matches!(outcome, Outcome::Wrong(_))), "{disturbed:?}");
    let disturbed = load.during(deployment.restart_api_server(Duration::from_secs(1))).await.context("API server")?;
    assert!(disturbed.iter().all(|outcome| !matches!(outcome, Outcome::Wrong(_))), "{disturbed:?}");
    load.wait_for_recovery(&deployment).await
}
