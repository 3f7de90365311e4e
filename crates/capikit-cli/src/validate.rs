//! `capikit validate`: reads manifests, and prints the errors and warnings that a management cluster would give.
//! `capikit default` shares the reading and validating, through [`Inputs`].

use anyhow::Result;
use capikit_manifest::{Manifest, Validation, Verdict, files::Files};
use capikit_validate::Validator;

use crate::{
    Outcome,
    io::{self, Input, ReportFormat},
    report::{self, Tally},
};

const EXAMPLES: &str = "\
Examples:
  capikit validate cluster.yaml class.yaml
  capikit validate --with class.yaml --old running.yaml cluster.yaml
  capikit validate -o json --deny-warnings *.yaml";

/// Tell what a management cluster would say to manifests
///
/// The objects of one run see each other. Objects of other kinds are skipped and counted.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Each finding with its line of the file, or one on each line with the count on standard error
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: ReportFormat,
    /// Refuse the input for a warning too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    inputs: Inputs,
}

/// The files that `validate` and `default` take.
#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// The objects as they are stored, so that those of the same name are taken as updates
    #[arg(long, value_name = "PATH")]
    old: Vec<Input>,
    /// Objects that exist in the cluster, such as a Cluster's class; they are not checked themselves
    #[arg(long, value_name = "PATH")]
    with: Vec<Input>,
    /// YAML or JSON files, directories, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    files: Vec<Input>,
}

/// One input file: its name, its parsed content, and the validation result for each of its objects.
pub(crate) type ValidatedFile<'a> = (Input, &'a Manifest, Vec<Verdict<'a>>);

impl Inputs {
    /// Reads and validates the files, and passes the results and their totals to `then`. A file that is neither YAML
    /// nor JSON is reported and counted in the totals, so that the subcommand refuses the input.
    pub(crate) fn validate(
        &self,
        then: impl FnOnce(&[ValidatedFile<'_>], Tally) -> Result<Outcome>,
    ) -> Result<Outcome> {
        io::ensure_one_stdin(&[&self.old, &self.with, &self.files])?;
        let mut unparsed = 0;
        let mut read = |inputs| io::files(inputs).inspect(|files| unparsed += files.broken.len());
        let validator = Validator::cluster_api();
        let validation = read(&self.old)?.manifests.iter().fold(Validation::new(&validator), Validation::old);
        let validation = read(&self.with)?.manifests.iter().fold(validation, Validation::related);
        let Files { manifests, skipped, .. } = read(&self.files)?;

        let verdicts = manifests.iter().zip(validation.run(&manifests));
        let files: Vec<_> = verdicts.map(|(manifest, verdicts)| (Input::of(manifest), manifest, verdicts)).collect();
        then(&files, Tally::of(&files, unparsed, skipped.len()))
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        self.inputs.validate(|files, tally| {
            match self.output {
                ReportFormat::Text => io::print_styled(&format!("{}{tally}\n", report::each(files, report::text)))?,
                ReportFormat::Json => {
                    io::print(report::each(files, report::json))?;
                    io::print_stderr(&tally);
                }
            }
            let is_refused = tally.errors > 0 || self.deny_warnings && tally.warnings > 0;
            Ok(if is_refused { Outcome::Refused } else { Outcome::Done })
        })
    }
}
