//! `capikit default`: reads manifests, and prints them with the defaults that a management cluster would fill in.
//! Validation errors and warnings go to standard error.

use anyhow::Result;
use capikit_manifest::Format;

use crate::{
    Outcome,
    io::{self, ManifestFormat},
    report,
    validate::Inputs,
};

const EXAMPLES: &str = "\
Examples:
  capikit default machine-deployment.yaml
  capikit default --with class.yaml -o json cluster.yaml";

/// Fill in what a management cluster would
///
/// Objects keep their API version, and those of other kinds pass through. Findings go to standard error, and only an
/// object that is too broken to be defaulted refuses the input.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format of the result
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: ManifestFormat,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let format = Format::from(self.output);
        self.inputs.validate(|files, tally| {
            report::each(files, report::line).lines().for_each(io::print_stderr);
            let texts: Option<Vec<_>> =
                files.iter().map(|(_, manifest, verdicts)| manifest.with_defaults(verdicts, format)).collect();
            let Some(texts) = texts.filter(|_| tally.unparsed == 0) else { return Ok(Outcome::Refused) };

            let mut result = String::new();
            texts.iter().for_each(|text| format.append(&mut result, text));
            io::print(result).map(|()| Outcome::Done)
        })
    }
}
