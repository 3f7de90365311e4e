//! `cargo xtask upstream`: takes folders with Cluster API's CRDs, and prints how they differ from ours as a checklist.

mod compare;
mod crd;
mod keywords;
mod read;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;

use crate::{capikit, output};

/// List each kind, version, field and bound in which upstream's CRDs differ from ours
#[derive(clap::Args)]
#[command(after_help = "\
Exits with status 1 if something differs. Kinds and versions that only capikit has, and versions that upstream does not
serve, are no differences: they get a note on standard error.

Example, with a checkout of Cluster API:
  cargo xtask upstream ../cluster-api/{core,bootstrap/kubeadm,controlplane/kubeadm}/config/crd")]
pub(crate) struct Args {
    /// A folder, which is searched to any depth for CRDs in YAML and JSON files; or one such file
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let mut upstream = Vec::new();
        for folder in &self.folders {
            upstream.extend(read::folder(folder)?);
        }
        // The webhook is not compared, but without one the command warns that several versions lose data.
        let options = ["--versions", "all", "--webhook-service", "capikit-system/capikit", "-o", "json"];
        let ours = read::json(&output(capikit("crds").args(options))?)?;

        let report = compare::report(&upstream, &ours);
        for difference in &report.differences {
            println!("- [ ] {difference}");
        }
        for note in &report.notes {
            eprintln!("Note: {note}");
        }
        eprintln!("Differences from upstream: {}", report.differences.len());
        Ok(if report.differences.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
