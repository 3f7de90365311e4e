//! `capikit review`: reads one ConversionReview or AdmissionReview from standard input, and prints the response that
//! the webhook would give.

use std::io::{Read, stdin};

use anyhow::{Context, Result};
use capikit_manifest::Manifest;
use capikit_scheme::{Scheme, TypeMeta};
use capikit_validate::Objects;
use capikit_webhook::{AdmissionHandler, ConversionHandler, server::Server};

use crate::{
    Outcome, feature_gates,
    io::{self, Input, Reading},
};

const EXAMPLES: &str = "\
Examples:
  capikit review < conversion.json | jq .response.convertedObjects
  capikit review --with class.yaml < admission.json | jq .response.status
  capikit review --only mutate < admission.json | jq -r .response.patch | base64 -d";

/// Answer one ConversionReview or AdmissionReview from standard input, as the webhook would
///
/// An AdmissionReview gets the patch, the verdict and the warnings in one answer. An object that cannot be converted
/// or is denied gives an answer too. Only input that is no review is refused.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Objects that exist in the cluster, such as a Cluster's class
    #[arg(long, value_name = "PATH")]
    with: Vec<Input>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    gates: feature_gates::Args,
    /// Answer an AdmissionReview as one of the two webhooks alone
    #[arg(long, value_name = "WEBHOOK")]
    only: Option<Webhook>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Webhook {
    /// The patch with the defaults
    Mutate,
    /// The verdict and the warnings
    Validate,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        anyhow::ensure!(!self.with.contains(&Input::Stdin), "--with needs a file: standard input is for the review");
        let Some(manifests) = self.reading.manifests(&self.with, |_| true)? else { return Ok(Outcome::Refused) };
        let related = Objects::from_iter(manifests.iter().flat_map(Manifest::objects).map(|object| object.to_value()));

        let (mut body, limit) = (Vec::new(), Server::DEFAULT_MAX_BODY_BYTES);
        stdin().take(limit as u64 + 1).read_to_end(&mut body).context("cannot read standard input")?;
        if body.len() > limit {
            return Ok(refuse(format_args!("the review has more than {} MiB", limit >> 20)));
        }
        let body = io::as_utf8(body);
        // Either one tells, so that a mistake in the other gets the message of the right handler.
        let is_admission = |text| {
            TypeMeta::of(text)
                .is_ok_and(|found| found.kind == "AdmissionReview" || found.api_version.starts_with("admission."))
        };
        let response = if str::from_utf8(&body).is_ok_and(is_admission) {
            let handler = AdmissionHandler::new(self.gates.validator()?);
            match self.only {
                Some(Webhook::Mutate) => handler.mutate(&body, &related),
                Some(Webhook::Validate) => handler.validate(&body, &related),
                None => handler.mutate_and_validate(&body, &related),
            }
        } else {
            ConversionHandler::new(Scheme::cluster_api()).handle(&body)
        };
        match response {
            Ok(response) => io::print(io::json_line(str::from_utf8(&response)?)).map(|()| Outcome::Done),
            Err(error) => Ok(refuse(error)),
        }
    }
}

fn refuse(why: impl std::fmt::Display) -> Outcome {
    io::print_stderr(format_args!("{}: error: {why}", Input::Stdin));
    Outcome::Refused
}
