//! `cargo xtask test`.

use std::env;

use anyhow::Result;

use crate::{cargo, crds, fuzz, root, servers};

const EVERYTHING: [&str; 3] = ["--workspace", "--all-features", "--locked"];

pub(crate) fn run() -> Result<()> {
    env::set_current_dir(root())?;
    let servers = match servers::find_or_install() {
        Err(error) if env::var("CI").is_ok_and(|ci| ci == "true") => {
            return Err(error.context("CI must run the tests on a real API server"));
        }
        servers => servers,
    };

    crate::run(&mut cargo(["fmt", "--all", "--check"]))?;
    crate::run(cargo(["clippy", "--all-targets"]).args(EVERYTHING).args(["--", "--deny", "warnings"]))?;
    fuzz::lint()?;
    crate::run(cargo(["doc", "--no-deps"]).args(EVERYTHING).env("RUSTDOCFLAGS", "--deny warnings"))?;

    let mut tests = cargo(["test"]);
    tests.args(EVERYTHING);
    if let Ok(directory) = &servers {
        tests.args(["--", "--include-ignored"]).env("KUBEBUILDER_ASSETS", directory);
    }
    crate::run(&mut tests)?;
    crds::check_snapshot()?;

    if let Err(error) = servers {
        eprintln!("\nSkipped the tests listed as `ignored` above, which need a real API server or kubectl: {error:#}");
    }
    Ok(())
}
