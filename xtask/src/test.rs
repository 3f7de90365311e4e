//! `cargo xtask test`: every check that a change must pass, or the quick ones for one crate.

use std::{env, path::PathBuf};

use anyhow::{Context, Result};

use crate::{cargo, crds, fuzz, packages, root, servers};

/// What the name of most crates starts with, and may be left out.
const PREFIX: &str = "capikit-";

const EVERY_FEATURE: [&str; 2] = ["--all-features", "--locked"];

/// Check formatting, lints, docs and the CRD snapshot, and run every test
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Check only the formatting, lints and tests of this crate, such as `validate` or `capikit-validate`
    #[arg(value_name = "CRATE")]
    name: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        env::set_current_dir(root())?;
        self.name.as_deref().map_or_else(check_workspace, check_crate)
    }
}

fn check_workspace() -> Result<()> {
    let servers = match servers::find_or_install() {
        Err(error) if env::var("CI").is_ok_and(|ci| ci == "true") => {
            return Err(error.context("CI must run the tests on a real API server"));
        }
        servers => servers,
    };

    crate::run(&mut cargo(["fmt", "--all", "--check"]))?;
    clippy("--workspace")?;
    fuzz::lint()?;
    crate::run(cargo(["doc", "--no-deps", "--workspace"]).args(EVERY_FEATURE).env("RUSTDOCFLAGS", "--deny warnings"))?;
    run_tests("--workspace", &servers)?;
    crds::check_snapshot()?;
    report_skipped(&servers);
    Ok(())
}

/// The quick form. It uses the servers where they are at hand, and never downloads them.
fn check_crate(name: &str) -> Result<()> {
    let packages = packages::all(&root())?;
    let names = Vec::from_iter(packages.iter().map(|package| package.name.as_str()));
    let selection = packages::named(&packages, full_name(name, &names)?)?.option();
    let servers = servers::find();

    crate::run(&mut cargo(["fmt", "--check", &selection]))?;
    clippy(&selection)?;
    run_tests(&selection, &servers)?;
    report_skipped(&servers);
    Ok(())
}

/// The crate that has this name, with or without the prefix.
fn full_name<'a>(name: &str, crates: &[&'a str]) -> Result<&'a str> {
    let found = crates.iter().copied().find(|full| *full == name || full.strip_prefix(PREFIX) == Some(name));
    found.with_context(|| {
        let mut short = Vec::from_iter(crates.iter().map(|full| full.strip_prefix(PREFIX).unwrap_or(full)));
        short.sort_unstable();
        format!("there is no crate {name:?}; the crates are {}", short.join(", "))
    })
}

/// Lints the packages that Cargo's option `selection` chooses.
fn clippy(selection: &str) -> Result<()> {
    crate::run(cargo(["clippy", "--all-targets", selection]).args(EVERY_FEATURE).args(["--", "--deny", "warnings"]))
}

/// Runs the tests of the chosen packages, and the `#[ignore]`d ones too if there is a directory with the servers.
fn run_tests(selection: &str, servers: &Result<PathBuf>) -> Result<()> {
    let mut tests = cargo(["test", selection]);
    tests.args(EVERY_FEATURE);
    if let Ok(directory) = servers {
        tests.args(["--", "--include-ignored"]).env("KUBEBUILDER_ASSETS", directory);
    }
    crate::run(&mut tests)
}

fn report_skipped(servers: &Result<PathBuf>) {
    if let Err(error) = servers {
        eprintln!("\nSkipped any tests listed as `ignored` above, which need real servers or tools: {error:#}");
    }
}

#[cfg(test)]
mod tests {
    use super::full_name;

    const CRATES: [&str; 3] = ["xtask", "capikit-validate", "capikit"];

    #[test]
    fn the_prefix_of_a_name_is_optional() {
        let found = ["validate", "capikit-validate", "capikit", "xtask"].map(|name| full_name(name, &CRATES).unwrap());
        assert_eq!(found, ["capikit-validate", "capikit-validate", "capikit", "xtask"]);
    }

    #[test]
    fn an_unknown_name_fails_and_lists_the_crates() {
        let error = full_name("valid", &CRATES).unwrap_err();
        assert_eq!(error.to_string(), r#"there is no crate "valid"; the crates are capikit, validate, xtask"#);
    }
}
