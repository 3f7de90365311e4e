//! `capikit explain`: takes the id of a rule, and prints what the rule demands.

use anyhow::Result;
use capikit_manifest::Validation;
use capikit_validate::{RuleInfo, Stage, Validator};

use crate::{Outcome, io};

const EXAMPLES: &str = "\
Examples:
  capikit explain cluster/class-missing
  capikit explain schema-enum";

/// Tell what a rule of `validate` or `render` demands
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The id in a finding, or the part of it after the slash
    rule: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let rules = Validation::new(&Validator::cluster_api()).explain(&self.rule)?;
        io::print(Vec::from_iter(rules.iter().map(paragraph)).join("\n")).map(|()| Outcome::Done)
    }
}

fn paragraph(rule: &RuleInfo) -> String {
    let stage = match rule.stage {
        Stage::Default => "a default that Cluster API's webhook fills in",
        Stage::Schema => "a check that the API server makes with the kind's CRD",
        Stage::Files => "a check of the files, which no cluster makes",
        Stage::Render => "a check of what the topology controller makes of a Cluster and its class",
        _ => "a rule of the kind",
    };
    format!("{}: {stage}\n  {}\n", io::escaped(&rule.id), rule.summary)
}
