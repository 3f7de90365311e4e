//! `capikit default`: reads manifests, and prints them with the defaults that a management cluster would fill in.
//! Validation errors and warnings go to standard error.

use anyhow::Result;
use capikit_manifest::Format;

use crate::{
    Outcome, feature_gates,
    inputs::Inputs,
    io::{self, Input, ManifestFormat},
};

const EXAMPLES: &str = "\
Examples:
  capikit default machine-deployment.yaml
  capikit default --with class.yaml -o json cluster.yaml";

/// Fill in what a management cluster would
///
/// Objects keep their API version, and those of kinds without a CRD pass through. Findings go to standard error, and
/// only an object that is too broken to be defaulted refuses the input.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format of the result
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: ManifestFormat,
    /// The objects as they are stored, so that those of the same name are taken as updates
    #[arg(long, value_name = "PATH")]
    old: Vec<Input>,
    #[command(flatten)]
    gates: feature_gates::Args,
    #[command(flatten)]
    inputs: Inputs,
    /// YAML or JSON files, directories, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    files: Vec<Input>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let format = Format::from(self.output);
        let (validator, values) = (self.gates.validator()?, self.inputs.placeholders()?);
        let (validation, files) = self.inputs.read(&validator, values.as_ref(), &self.old, &self.files)?;
        let report = validation.render(false).report(&files);
        report.broken.iter().for_each(io::print_stderr);
        report.findings.iter().for_each(io::print_stderr);

        let with_verdicts = files.manifests.iter().zip(&report.verdicts);
        let texts: Option<Vec<_>> =
            with_verdicts.map(|(file, verdicts)| file.with_defaults(verdicts, format)).collect();
        let Some(texts) = texts.filter(|_| report.broken.is_empty()) else { return Ok(Outcome::Refused) };

        let mut result = String::new();
        texts.iter().for_each(|text| format.append(&mut result, text));
        io::print(result).map(|()| Outcome::Done)
    }
}
