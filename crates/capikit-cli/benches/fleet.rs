//! `render` and `validate` from start to exit, on many Clusters of the sample fleet's class.

mod support;

use std::fs;

use anyhow::{Context, Result};
use capikit_benches::sample;
use tempfile::TempDir;

use self::support::{HEADING, measure};

fn main() -> Result<()> {
    let directory = TempDir::new()?;
    let shared = [sample("fleet/crds.yaml")?, sample("fleet/class.yaml")?, sample("fleet/templates.yaml")?];
    let clusters = sample("fleet/clusters.yaml")?;
    let (_, with_two_workers) = clusters.split_once("---\n").context("the sample has two Clusters")?;
    let cluster = |number| with_two_workers.replace("name: core,", &format!("name: core-{number},"));

    println!("{HEADING}");
    for count in [1000, 10_000] {
        let path = directory.path().join(format!("{count}.yaml"));
        let stream = Vec::from_iter(shared.iter().cloned().chain((0..count).map(cluster))).join("---\n");
        fs::write(&path, &stream)?;
        for command in ["render", "render -o json", "validate"] {
            measure(command, &format!("{count} Clusters of 10 objects"), &path, stream.len(), 5)?;
        }
    }
    Ok(())
}
