//! The option `--feature-gates`, which the subcommands that validate or deploy share.

use capikit_validate::{FeatureGates, ParseFeatureGatesError, Validator};

#[derive(clap::Args)]
#[group(id = "gates")]
pub(crate) struct Args {
    /// Cluster API's feature gates, as NAME=true,NAME=false; all are on by default, and AllAlpha=false gives upstream's
    /// defaults
    #[arg(long, value_name = "LIST", value_parser = checked)]
    feature_gates: Vec<String>,
}

/// Keeps the text, because a repeated option continues the list, as it does in Kubernetes.
fn checked(list: &str) -> Result<String, ParseFeatureGatesError> {
    list.parse::<FeatureGates>().map(|_| list.into())
}

impl Args {
    pub(crate) fn validator(&self) -> Result<Validator, ParseFeatureGatesError> {
        Ok(Validator::cluster_api().feature_gates(self.feature_gates.join(",").parse()?))
    }

    /// The same option, as arguments for another `capikit`.
    pub(crate) fn arguments(&self) -> impl Iterator<Item = String> {
        self.feature_gates.iter().map(|list| format!("--feature-gates={list}"))
    }
}
