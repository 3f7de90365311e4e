//! The `capikit` command. This file parses the arguments, runs a subcommand, and turns its outcome into the exit
//! status. Each subcommand has a module of its own, which is a thin layer over a library call.

mod completions;
mod convert;
mod crd_size;
mod crds;
mod default;
mod diff;
mod explain;
mod extensions;
mod feature_gates;
mod inputs;
mod io;
mod manifests;
mod pivot;
mod placeholders;
mod plan;
mod progress;
mod render;
mod review;
mod serve;
mod validate;

use std::{env, panic, process::ExitCode, thread};

use capikit_machinery::controls::is_control_or_bidi;
use clap::{Parser, Subcommand};

/// Objects are many small strings, which mimalloc allocates and frees much faster than glibc's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXIT_STATUS: &str =
    "Exit status: 0 done, 1 the input is refused, 2 wrong usage or a file that cannot be read or written.";

/// The stack that a subcommand or a handler of the server runs on. It is what Linux and macOS give the main thread, and
/// the limits on nesting count on it.
const STACK_BYTES: usize = 8 << 20;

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
    Render(render::Args),
    Diff(diff::Args),
    Explain(explain::Args),
    Plan(plan::Args),
    Pivot(pivot::Args),
    Crds(Box<crds::Args>),
    Manifests(manifests::Args),
    CrdSize(Box<crd_size::Args>),
    Review(review::Args),
    Serve(serve::Args),
    Completions(completions::Args),
}

/// How a subcommand ended, which decides the exit status. A subcommand returns `Err` instead for wrong usage, or for a
/// file that cannot be read or written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// Exit status 0.
    Done,
    /// Exit status 1: the input is refused, and the subcommand has printed why.
    Refused,
    /// Exit status 2, as for an `Err`, but the error has already been printed.
    Failed,
}

impl Outcome {
    fn failed(error: anyhow::Error) -> Self {
        io::print_stderr(format_args!("error: {error:#}"));
        Self::Failed
    }
}

impl Command {
    fn run(self) -> anyhow::Result<Outcome> {
        match self {
            Self::Convert(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Default(args) => args.run(),
            Self::Render(args) => args.run(),
            Self::Diff(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Plan(args) => args.run(),
            Self::Pivot(args) => args.run(),
            Self::Crds(args) => args.run(),
            Self::Manifests(args) => args.run(),
            Self::CrdSize(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}

/// Prints a usage error, with control characters escaped. clap quotes arguments verbatim, and a shell wildcard can turn
/// any file name into an argument.
fn wrong_usage(error: &clap::Error) -> Outcome {
    let is_plain = env::args_os().all(|argument| !argument.to_string_lossy().contains(is_control_or_bidi));
    if is_plain || !error.use_stderr() {
        error.exit();
    }
    error.to_string().lines().for_each(io::print_stderr);
    Outcome::Failed
}

fn run() -> Outcome {
    match Cli::try_parse() {
        Ok(cli) => cli.command.run().unwrap_or_else(Outcome::failed),
        Err(error) => wrong_usage(&error),
    }
}

fn run_on_large_stack() -> Outcome {
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(error) => Outcome::failed(anyhow::Error::new(error).context("cannot start a thread")),
    }
}

fn main() -> ExitCode {
    // Windows gives the main thread only 1 MiB.
    let outcome = if cfg!(windows) { run_on_large_stack() } else { run() };
    match outcome {
        Outcome::Done => ExitCode::SUCCESS,
        Outcome::Refused => ExitCode::from(1),
        Outcome::Failed => ExitCode::from(2),
    }
}
