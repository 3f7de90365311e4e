//! `capikit validate`: reads manifests, and prints the errors and warnings that a management cluster would give.

use std::mem;

use anyhow::{Context, Result};
use capikit_manifest::{DiagnosticFormat, Placeholders};
use clap::ValueEnum;

use crate::{
    Outcome, feature_gates,
    inputs::Inputs,
    io::{self, Input},
};

/// How many findings are formatted before they are written.
const PRINTED_AT_ONCE: usize = 256;

const EXAMPLES: &str = "\
Examples:
  capikit validate cluster.yaml class.yaml
  capikit validate --with class.yaml --old running.yaml cluster.yaml
  capikit validate --strict --crds crds/ --env-file ci.env -o github clusters/";

/// Tell what a management cluster would say to manifests
///
/// The objects of one run see each other. Objects of other kinds are checked against their CRDs; without one, they are
/// skipped and counted. A Cluster is also rendered if its class and templates are there.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format of the findings; with any but text, the count goes to standard error
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Refuse the input if anything was not checked, such as a kind without a CRD, or if a Cluster would stall
    #[arg(long)]
    strict: bool,
    /// Refuse the input for a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings of a rule, given by its id or by the part after the slash; can be repeated
    #[arg(long, value_name = "RULE")]
    allow: Vec<String>,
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

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For programs: one value on each line
    Json,
    /// A SARIF 2.1.0 log, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let validator = self.gates.validator()?;
        // Even without values, the defaults of placeholders are filled in.
        let values = self.inputs.placeholders()?.or(Some(Placeholders::default()));
        let (validation, files) = self.inputs.read(&validator, values.as_ref(), &self.old, &self.files)?;
        let validation = validation.strict(self.strict).deny_warnings(self.deny_warnings).without_defaulted();
        let validation = self.allow.iter().try_fold(validation, |validation, rule| validation.allow(rule));
        let report = validation.context("cannot use --allow")?.report(&files);

        report.broken.iter().for_each(io::print_stderr);
        let is_refused_by_strict = report.is_refused && report.summary.errors == 0 && !self.deny_warnings;
        let summary = format!("{}{}", report.summary, if is_refused_by_strict { "; refused by --strict" } else { "" });
        let for_programs = |format: DiagnosticFormat| {
            io::print(format.render(report.syntax_errors().iter().chain(&report.findings)))
                .inspect(|()| io::print_stderr(&summary))
        };
        match self.output {
            Format::Text => {
                let parts =
                    report.findings.chunks(PRINTED_AT_ONCE).map(|part| DiagnosticFormat::ColouredText.render(part));
                parts.chain([format!("{summary}\n")]).try_for_each(|part| io::print_styled(&part))
            }
            Format::Json => for_programs(DiagnosticFormat::Json),
            Format::Sarif => for_programs(DiagnosticFormat::Sarif),
            Format::Github => for_programs(DiagnosticFormat::Github),
        }?;
        let outcome = if report.is_refused { Outcome::Refused } else { Outcome::Done };
        // The process is about to exit, which frees the trees and the schemas much faster.
        mem::forget(report);
        mem::forget((files, validator));
        Ok(outcome)
    }
}
