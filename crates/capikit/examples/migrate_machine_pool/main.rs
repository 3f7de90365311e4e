//! Moves a live MachinePool from `exp.cluster.x-k8s.io` to `cluster.x-k8s.io`. If it is interrupted, run it again.
//!
//! ```text
//! cargo run --example migrate_machine_pool -- KUBECONFIG NAMESPACE NAME
//! ```

mod mover;

use anyhow::{Result, bail};
use kube::{Config, config::Kubeconfig};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [kubeconfig, namespace, name] = arguments.as_slice() else {
        bail!("usage: migrate_machine_pool KUBECONFIG NAMESPACE NAME");
    };
    let config = Config::from_custom_kubeconfig(Kubeconfig::read_from(kubeconfig)?, &Default::default()).await?;
    let mover = mover::Mover::new(config.try_into()?, namespace).await?;

    let plan = mover.plan(name).await?;
    plan.report.losses.iter().for_each(|loss| println!("lost: {loss}"));
    for (done, step) in plan.steps.iter().enumerate() {
        mover.carry_out(name, step).await?;
        println!("step {} of {} is done", done + 1, plan.steps.len());
    }
    println!("{namespace}/{name} is in cluster.x-k8s.io");
    Ok(())
}
