//! The `capikit` command. Each subcommand is a thin layer over a library call.

mod completions;
mod convert;
mod crd_size;
mod crds;
mod default;
mod io;
mod manifests;
mod pivot;
mod plan;
mod progress;
mod report;
mod review;
mod serve;
mod validate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXIT_STATUS: &str =
    "Exit status: 0 done, 1 the input is refused, 2 wrong usage or a file that cannot be read or written.";

/// Converts and validates Kubernetes Cluster API manifests, and generates their CRDs.
#[derive(Parser)]
#[command(name = "capikit", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Convert(convert::Args),
    Validate(validate::Args),
    Default(default::Args),
    Plan(plan::Args),
    Pivot(pivot::Args),
    Crds(Box<crds::Args>),
    Manifests(manifests::Args),
    CrdSize(Box<crd_size::Args>),
    Review(review::Args),
    Serve(serve::Args),
    Completions(completions::Args),
}

/// How a command ends. An `Err` beside it is wrong usage, or a file that cannot be read or written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Done,
    /// The command has said why.
    Refused,
    /// Like an `Err`, but the command has said why.
    Failed,
}

impl Outcome {
    fn failed(error: anyhow::Error) -> Self {
        io::tell(format_args!("error: {error:#}"));
        Self::Failed
    }
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Convert(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Default(args) => args.run(),
        Command::Plan(args) => args.run(),
        Command::Pivot(args) => args.run(),
        Command::Crds(args) => args.run(),
        Command::Manifests(args) => args.run(),
        Command::CrdSize(args) => args.run(),
        Command::Review(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Completions(args) => args.run(),
    };
    match outcome.unwrap_or_else(Outcome::failed) {
        Outcome::Done => ExitCode::SUCCESS,
        Outcome::Refused => ExitCode::from(1),
        Outcome::Failed => ExitCode::from(2),
    }
}
