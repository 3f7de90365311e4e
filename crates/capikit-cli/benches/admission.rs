//! Two replicas of `serve` as the admission webhook of a real API server that stores a large fleet.
//!
//! It needs `KUBEBUILDER_ASSETS`, as the tests do.

#[path = "../tests/cli/scale/deployment.rs"]
mod deployment;
#[path = "../tests/cli/scale/fleet.rs"]
mod fleet;
#[path = "../tests/cli/scale/writes.rs"]
mod writes;

use std::{fs, time::Duration};

use anyhow::{Context, Result, ensure};
use capikit_benches::{megabytes_of, percentile};
use futures::FutureExt;
use tokio::time::{self, Instant};

use self::{
    deployment::Deployment,
    fleet::Fleet,
    writes::{Load, Outcome, Write},
};

const FLEET: Fleet = Fleet { clusters: 1_000, machines: 10_000 };
const STEADY: Duration = Duration::from_secs(60);
const OUTAGE: Duration = Duration::from_secs(15);

#[tokio::main]
async fn main() -> Result<()> {
    let mut deployment = Deployment::start(FLEET).await?;
    let load = Load::new(deployment.client(), FLEET);
    load.wait_for_recovery(&deployment).await?;

    println!("write                     reads    median   slowest");
    for write in Write::ALL {
        let earlier = review_times(&deployment)?;
        let reads = load.reads_of(write, &deployment).await?;
        let times = review_times_since(&earlier, &deployment)?;
        let [median, slowest] = [percentile(times.clone(), 50), times.into_iter().max().unwrap_or_default()];
        println!("{:<25} {reads:>5} {median:>9.1?} {slowest:>9.1?}", format!("{write:?}"));
    }

    let earlier = review_times(&deployment)?;
    report("steady", &load.during(time::sleep(STEADY).map(Ok)).await?, &deployment)?;
    let times = review_times_since(&earlier, &deployment)?;
    let [median, slow] = [50, 99].map(|percent| percentile(times.clone(), percent));
    println!("{} reviews: median {median:.1?}, 99th percentile {slow:.1?}", times.len());

    let restart = async {
        deployment.restart_replica().await?;
        load.wait_for_recovery(&deployment).await
    };
    report("one replica restarts", &load.during(restart).await?, &deployment)?;

    let outage = async {
        deployment.restart_api_server(OUTAGE).await?;
        let back = Instant::now();
        load.wait_for_recovery(&deployment).await?;
        println!("warnings are current {:.0?} after the API server is ready again", back.elapsed());
        Ok(())
    };
    report("the API server is killed", &load.during(outage).await?, &deployment)
}

fn report(phase: &str, outcomes: &[Outcome], deployment: &Deployment) -> Result<()> {
    let wrong = Vec::from_iter(outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Wrong(_))));
    let unanswered = outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Unanswered(_))).count();
    let peaks = deployment.replicas.iter().map(|replica| megabytes_of(replica.process.id(), "VmHWM"));
    let peaks = peaks.collect::<Result<Vec<_>>>()?;
    println!("{phase}: {} writes, {} wrong, {unanswered} unanswered; peak MB {peaks:.0?}", outcomes.len(), wrong.len());
    ensure!(wrong.is_empty(), "{wrong:#?}");
    Ok(())
}

/// For each replica, how long each of its reviews took by its own log.
fn review_times(deployment: &Deployment) -> Result<Vec<Vec<Duration>>> {
    let time = |line: &str| {
        let elapsed =
            line.rsplit_once("elapsed=").context("a line has no time")?.1.parse::<capikit_meta::Duration>()?;
        Ok(Duration::from_nanos(elapsed.as_nanos().try_into()?))
    };
    let of_log = |log: String| log.lines().filter(|line| line.contains("elapsed=")).map(time).collect();
    deployment.replicas.iter().map(|replica| of_log(fs::read_to_string(&replica.log)?)).collect()
}

fn review_times_since(earlier: &[Vec<Duration>], deployment: &Deployment) -> Result<Vec<Duration>> {
    let all = review_times(deployment)?.into_iter().zip(earlier);
    Ok(all.flat_map(|(times, earlier)| times.into_iter().skip(earlier.len())).collect())
}
