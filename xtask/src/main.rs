//! The chores of capikit's developers: `cargo xtask --help`.

mod crds;
#[cfg(test)]
mod examples;
mod features;
mod fuzz;
mod manifests;
mod outside;
mod packages;
#[cfg(test)]
mod packaging;
mod release;
mod semver;
mod servers;
mod test;
mod upstream;

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Test(test::Args),
    Crds(crds::Args),
    Fuzz(fuzz::Args),
    Manifests(manifests::Args),
    Features(features::Args),
    /// Package the last commit, and use and install it from the packages and from Git; publishes nothing
    Release,
    Semver(semver::Args),
    Upstream(upstream::Args),
}

fn main() -> Result<ExitCode> {
    let outcome = match Task::parse() {
        Task::Test(args) => args.run(),
        Task::Crds(args) => args.run(),
        Task::Fuzz(args) => args.run(),
        Task::Manifests(args) => args.run(),
        Task::Features(args) => args.run(),
        Task::Release => release::run(),
        Task::Semver(args) => args.run(),
        Task::Upstream(args) => return args.run(),
    };
    outcome.map(|()| ExitCode::SUCCESS)
}

/// The top of the repository.
fn root() -> PathBuf {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.parent().unwrap_or(own).to_owned()
}

fn target_directory() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

fn cargo(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Build scripts watch these, so passing on xtask's own would rebuild crates that a plain `cargo` has built.
    let own = env::vars_os().map(|(name, _)| name).filter(|name| {
        ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix))
    });
    for name in own {
        command.env_remove(name);
    }
    command.args(arguments);
    command
}

/// The command line, built from this checkout.
fn capikit(subcommand: &str) -> Command {
    cargo(["run", "--quiet", "--package", "capikit-cli", "--", subcommand])
}

/// The hash of the commit that a revision names.
fn commit(revision: &str) -> Result<String> {
    let mut git = Command::new("git");
    git.args(["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]);
    Ok(output(git.current_dir(root())).with_context(|| format!("there is no commit {revision}"))?.trim().to_owned())
}

fn run(command: &mut Command) -> Result<()> {
    output(command.stdin(Stdio::inherit()).stdout(Stdio::inherit())).map(drop)
}

/// What a command prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let line = line(command);
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed");
    Ok(String::from_utf8(output.stdout)?)
}

fn line(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy);
    words.collect::<Vec<_>>().join(" ")
}
