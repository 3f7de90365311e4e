//! `cargo xtask manifests`.

use std::path::PathBuf;

use anyhow::Result;

use crate::{capikit, target_directory};

/// Write the manifests that deploy `capikit serve` as a cluster's webhook
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  cargo xtask manifests --image registry.example.com/capikit:0.1.0
  kubectl apply --server-side -f target/manifests")]
pub(crate) struct Args {
    /// Where the files go; target/manifests by default
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The namespace of the server; capikit-system by default
    #[arg(long, value_name = "NS")]
    namespace: Option<String>,
    /// An image that has `capikit` on its PATH; capikit:VERSION by default
    #[arg(long)]
    image: Option<String>,
    /// The value of `capikit serve --feature-gates`; all gates are on by default
    #[arg(long, value_name = "LIST")]
    feature_gates: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let out = self.out.unwrap_or_else(|| target_directory().join("manifests"));
        let options = [("namespace", self.namespace), ("image", self.image), ("feature-gates", self.feature_gates)];
        let options = options.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value?)));
        crate::run(capikit("manifests").arg("--out").arg(&out).args(options))?;
        eprintln!("Wrote the manifests to {}", out.display());
        Ok(())
    }
}
