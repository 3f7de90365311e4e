//! `capikit diff`: reads old and new manifests, and prints what applying the new ones would do.

use anyhow::Result;
use capikit_manifest::{DiffFormat, DiffReport};
use capikit_render::diff::Effect;
use capikit_validate::Validator;
use clap::ValueEnum;

use crate::{
    Outcome,
    inputs::Inputs,
    io::{self, Input},
};

const EXAMPLES: &str = "\
Examples:
  capikit diff ../main/clusters/ clusters/
  git show HEAD:cluster.yaml | capikit diff --with classes/ - cluster.yaml
  capikit diff --deny-rollout --crds crds/ -o markdown base/ head/ > comment.md";

/// Tell what a change to manifests does, and which machines it replaces
///
/// Both sides may be at any API versions. Each Cluster with a topology is rendered on both. Without --deny-rollout, the
/// input is refused only if a file does not parse or there is nothing to compare.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format of the changes; with json, the summary and the notes go to standard error
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Refuse the input if a change replaces machines, is refused, gets stuck, or has an unknown effect
    #[arg(long)]
    deny_rollout: bool,
    /// With --deny-rollout, let changes with an unknown effect pass
    #[arg(long, requires = "deny_rollout")]
    allow_unknown: bool,
    #[command(flatten)]
    inputs: Inputs,
    /// What runs now: a YAML or JSON file, a directory, or `-` for standard input
    #[arg(value_name = "OLD")]
    old: Input,
    /// What is to be applied, in the same forms
    #[arg(value_name = "NEW")]
    new: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For programs: one change on each line
    Json,
    /// For a comment on a pull request
    Markdown,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let validator = Validator::cluster_api();
        // Even without values, the defaults of placeholders are filled in.
        let values = self.inputs.placeholders()?.unwrap_or_default();
        let (diff, [old, new]) = self.inputs.read_for_diff(&validator, &values, &self.old, &self.new)?;
        let report = diff.run(&old, &new);

        if !report.broken.is_empty() {
            report.broken.iter().for_each(io::print_stderr);
            return Ok(Outcome::Refused);
        }
        if !io::has_objects(&old) && !io::has_objects(&new) {
            io::print_stderr(format_args!("error: neither {} nor {} has an object to compare", self.old, self.new));
            return Ok(Outcome::Refused);
        }

        match self.output {
            Format::Text => io::print(DiffFormat::Text.render(&report))?,
            Format::Markdown => io::print(DiffFormat::Markdown.render(&report))?,
            Format::Json => {
                io::print(DiffFormat::Json.render(&report))?;
                report.notes.iter().for_each(|note| io::print_stderr(format_args!("note: {note}")));
                io::print_stderr(&report);
            }
        }
        let denial = self.denial(&report);
        denial.inspect(|reason| io::print_stderr(format_args!("refused by --deny-rollout: {reason}")));
        Ok(if denial.is_some() { Outcome::Refused } else { Outcome::Done })
    }

    /// Why `--deny-rollout` refuses the input, if it does.
    fn denial(&self, report: &DiffReport) -> Option<&'static str> {
        if !self.deny_rollout {
            None
        } else if report.has(Effect::Rollout) {
            Some("machines are replaced")
        } else if report.has(Effect::Refused) {
            Some("a change is refused or gets stuck")
        } else if report.has(Effect::Unknown) && !self.allow_unknown {
            Some("a change has an unknown effect; --allow-unknown lets that pass")
        } else {
            None
        }
    }
}
