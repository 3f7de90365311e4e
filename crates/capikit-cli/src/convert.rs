use anyhow::{Result, ensure};
use capikit_manifest::{Format, Migration};
use capikit_scheme::Scheme;

use crate::{
    Outcome,
    io::{self, Input, Output},
};

const EXAMPLES: &str = "\
Examples:
  capikit convert cluster.yaml > cluster-v1beta2.yaml
  capikit convert --to v1beta1 -o json machine.yaml
  kubectl get machines.v1beta1.cluster.x-k8s.io -o yaml | capikit convert -";

/// Convert manifests to another API version
///
/// Objects of other kinds pass through unchanged. Values that the target version has no place for are listed on
/// standard error. If any object cannot be converted, nothing is written.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The version to convert to
    #[arg(long, value_name = "VERSION", default_value = "v1beta2")]
    to: String,
    /// The format of the result
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: Output,
    /// YAML or JSON files, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<Input>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let (scheme, format) = (Scheme::cluster_api(), Format::from(self.output));
        let versions = scheme.versions();
        ensure!(versions.contains(&&*self.to), "there is no version {}; choose from {}", self.to, versions.join(", "));

        let (mut result, mut outcome) = (String::new(), Outcome::Done);
        for input in &self.inputs {
            let converted = input.manifest()?.and_then(|manifest| {
                let conversion = Migration::new(&scheme, &self.to).format(format).run(&[manifest]).remove(0);
                conversion.notes.iter().for_each(|note| io::tell(format_args!("{input}:{note}")));
                conversion.text
            });
            match converted {
                Some(text) => format.append(&mut result, &text),
                None => outcome = Outcome::Refused,
            }
        }
        if outcome == Outcome::Done {
            io::print(result)?;
        }
        Ok(outcome)
    }
}
