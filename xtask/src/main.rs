//! The chores of capikit's developers: `cargo xtask --help`.

mod crds;
mod fuzz;
mod manifests;
mod servers;
mod test;

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting, lints, docs and the CRD snapshot, and run every test
    Test,
    Crds(crds::Args),
    Fuzz(fuzz::Args),
    Manifests(manifests::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test => test::run(),
        Task::Crds(args) => args.run(),
        Task::Fuzz(args) => args.run(),
        Task::Manifests(args) => args.run(),
    }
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

fn run(command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy);
    let line = words.collect::<Vec<_>>().join(" ");
    ensure!(command.status().with_context(|| format!("cannot start `{line}`"))?.success(), "`{line}` failed");
    Ok(())
}
