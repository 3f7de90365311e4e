use anyhow::Result;
use capikit_scheme::Scheme;
use capikit_webhook::ConversionHandler;

use crate::{
    Outcome,
    io::{self, Input},
};

const EXAMPLES: &str = "\
Examples:
  capikit review < request.json
  capikit review < request.json | jq .response.convertedObjects";

/// Answer one ConversionReview from standard input, as the webhook would
///
/// An object that cannot be converted gives an answer too, with the status `Failure`. Only input that is no review
/// is refused.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        match ConversionHandler::new(Scheme::cluster_api()).handle(&Input::Stdin.read()?) {
            Ok(mut response) => {
                response.push(b'\n');
                io::print(response).map(|()| Outcome::Done)
            }
            Err(error) => {
                io::tell(format_args!("{}: error: {error}", Input::Stdin));
                Ok(Outcome::Refused)
            }
        }
    }
}
