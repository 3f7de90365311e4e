//! Writes whose right answer is known, sent at a steady rate.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use capikit_testenv::eventually;
use kube::{
    Client,
    api::{Patch, PatchParams, PostParams, Request},
};
use serde_json::{Value, json};
use tokio::{task::JoinSet, time};

use super::{
    deployment::{Deployment, api_of},
    fleet::{self, BUSY, CLUSTER_API, CONTROL_PLANES, Fleet, NEXT},
};

/// Twenty writes a second.
const PAUSE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Write {
    CreateMachine,
    EditMachine,
    EditControlPlaneMachine,
    /// Into another Cluster, which is denied.
    MoveMachine,
    ScaleDeployment,
    EditControlPlane,
    EditCluster,
    UpgradeCluster,
    /// Denied, because one of its Machines has not finished the last upgrade.
    UpgradeBusyCluster,
    /// The Cluster is denied by what its class has said only since the moment before.
    ChangeClassThenUseIt,
    /// The class of the whole fleet.
    EditClass,
}

impl Write {
    pub(crate) const ALL: [Self; 11] = [
        Self::CreateMachine,
        Self::EditMachine,
        Self::EditControlPlaneMachine,
        Self::MoveMachine,
        Self::ScaleDeployment,
        Self::EditControlPlane,
        Self::EditCluster,
        Self::UpgradeCluster,
        Self::UpgradeBusyCluster,
        Self::ChangeClassThenUseIt,
        Self::EditClass,
    ];

    /// The rule that denies it.
    fn denial(self) -> Option<&'static str> {
        match self {
            Self::MoveMachine => Some("[machine/cluster-name-immutable]"),
            Self::UpgradeBusyCluster => Some("[cluster/topology-version-workers-busy]"),
            Self::ChangeClassThenUseIt => Some("is above 4"),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Right,
    /// A verdict other than the right one.
    Wrong(String),
    /// No verdict, so that the client would try again.
    Unanswered(String),
}

#[derive(Clone)]
pub(crate) struct Load {
    client: Client,
    fleet: Fleet,
    /// Makes each write differ from all earlier ones.
    serial: Arc<AtomicUsize>,
}

impl Load {
    pub(crate) fn new(client: Client, fleet: Fleet) -> Self {
        Self { client, fleet, serial: Arc::default() }
    }

    /// Sends all sorts of write in turn, without waiting for answers, until the work is done.
    pub(crate) async fn during(&self, work: impl Future<Output = Result<()>>) -> Result<Vec<Outcome>> {
        let mut writes = JoinSet::new();
        let send = async {
            let mut ticks = time::interval(PAUSE);
            for write in Write::ALL.into_iter().cycle() {
                ticks.tick().await;
                let load = self.clone();
                writes.spawn(async move { load.send(write).await });
            }
        };
        tokio::select! {
            done = work => done?,
            () = send => {}
        }
        Ok(writes.join_all().await)
    }

    /// How many reads one write costs, once the replicas have seen the class.
    pub(crate) async fn reads_of(&self, write: Write, deployment: &Deployment) -> Result<u64> {
        let mut fewest = u64::MAX;
        for _ in 0..3 {
            let before = deployment.reads().await?;
            let outcome = self.send(write).await;
            ensure!(outcome == Outcome::Right, "{write:?}: {outcome:?}");
            fewest = fewest.min(deployment.reads().await? - before);
        }
        Ok(fewest)
    }

    /// Waits until each sort of write gets its verdict, and each replica warns of a Machine that is stored only now.
    pub(crate) async fn wait_for_recovery(&self, deployment: &Deployment) -> Result<()> {
        for write in Write::ALL {
            let verdict = || async {
                match self.send(write).await {
                    Outcome::Unanswered(why) => bail!(why),
                    outcome => Ok(outcome),
                }
            };
            let outcome = eventually(verdict).await?;
            ensure!(outcome == Outcome::Right, "{write:?}: {outcome:?}");
        }

        let mut ancient = fleet::machine(2, 1_000_000 + self.serial.fetch_add(1, Ordering::Relaxed));
        (ancient["spec"]["version"], ancient["metadata"]["labels"]) = ("v1.20.0".into(), json!({}));
        self.create(&ancient, false).await?;
        let request = json!({"uid": "1", "operation": "CREATE", "object": fleet::cluster(2, "standard")});
        let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
        let name = ancient["metadata"]["name"].as_str().context("the Machine has no name")?;
        for replica in &deployment.replicas {
            let warns = || async {
                let request = Request::new("/validate").create(&Default::default(), review.to_string().into())?;
                let answer = replica.client.request_text(request).await?;
                ensure!(answer.contains(name), "no warning names {name}: {answer}");
                Ok(())
            };
            eventually(warns).await?;
        }
        api_of(&self.client, &ancient)?.delete(name, &Default::default()).await?;
        Ok(())
    }

    async fn send(&self, write: Write) -> Outcome {
        let error = self.attempt(write, self.serial.fetch_add(1, Ordering::Relaxed)).await.err();
        let verdict = match error.as_ref().and_then(|error| error.downcast_ref()) {
            Some(kube::Error::Api(status)) if status.code == 422 => Some(&status.message),
            _ => None,
        };
        match (&error, verdict, write.denial()) {
            (None, _, None) => Outcome::Right,
            (None, _, Some(rule)) => Outcome::Wrong(format!("allowed, despite {rule}")),
            (_, Some(message), Some(rule)) if message.contains(rule) => Outcome::Right,
            (_, Some(message), _) => Outcome::Wrong(message.clone()),
            (Some(error), None, _) => Outcome::Unanswered(error.to_string()),
        }
    }

    async fn attempt(&self, write: Write, serial: usize) -> Result<()> {
        // Every tenth write is to the Cluster with the most Machines. The others go round.
        let number = if serial % 10 == 9 { 0 } else { BUSY + 1 + serial % (self.fleet.clusters - BUSY - 1) };
        let touch = json!({"metadata": {"annotations": {"example.com/serial": serial.to_string()}}});
        let upgrade = json!({"spec": {"topology": {"version": NEXT}}});
        let (kind, name, change) = match write {
            Write::CreateMachine => return self.create(&fleet::machine(number, 1_000_000 + serial), false).await,
            Write::ChangeClassThenUseIt => return self.change_class_then_use_it(serial).await,
            Write::EditMachine => ("Machine", format!("c{number}-5"), touch),
            Write::EditControlPlaneMachine => ("Machine", format!("c{number}-0"), touch),
            Write::MoveMachine => ("Machine", format!("c{number}-4"), json!({"spec": {"clusterName": "other"}})),
            Write::ScaleDeployment => {
                ("MachineDeployment", format!("c{number}-web"), json!({"spec": {"replicas": serial}}))
            }
            Write::EditControlPlane => ("KubeadmControlPlane", format!("c{number}-plane"), touch),
            Write::EditCluster => ("Cluster", format!("c{number}"), touch),
            Write::UpgradeCluster => ("Cluster", format!("c{number}"), upgrade),
            Write::UpgradeBusyCluster => ("Cluster", format!("c{BUSY}"), upgrade),
            Write::EditClass => ("ClusterClass", "standard".into(), touch),
        };
        let api_version = if write == Write::EditControlPlane { CONTROL_PLANES } else { CLUSTER_API };
        let api = api_of(&self.client, &json!({"apiVersion": api_version, "kind": kind}))?;
        // An upgrade that was stored could not be repeated.
        let params = PatchParams { dry_run: write == Write::UpgradeCluster, ..Default::default() };
        api.patch(&name, &params, &Patch::Merge(change)).await?;
        Ok(())
    }

    async fn change_class_then_use_it(&self, serial: usize) -> Result<()> {
        let name = format!("tight-{serial}");
        let (class, cluster) = (fleet::class(&name, 64), fleet::cluster(self.fleet.clusters + serial, &name));
        self.create(&class, false).await?;
        // The replica now holds a copy of the class that allows the Cluster.
        self.create(&cluster, true).await?;
        let tightened = Patch::Merge(fleet::class(&name, 4));
        api_of(&self.client, &class)?.patch(&name, &Default::default(), &tightened).await?;
        self.create(&cluster, true).await
    }

    async fn create(&self, object: &Value, dry_run: bool) -> Result<()> {
        let (params, api) = (PostParams { dry_run, ..Default::default() }, api_of(&self.client, object)?);
        api.create(&params, &serde_json::from_value(object.clone())?).await?;
        Ok(())
    }
}
