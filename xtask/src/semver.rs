//! `cargo xtask semver`.

mod exports;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{
    cargo, commit, output,
    outside::{self, Outside},
    packages::{self, Package},
    root,
};

/// The flags with which cargo-semver-checks itself has rustdoc describe a crate.
const RUSTDOC_FLAGS: &str =
    "-Z unstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow";

/// Check that the working tree breaks no code that was written for a commit; needs cargo-semver-checks
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The commit, branch or tag to compare with, such as that of the last release
    commit: String,
}

/// A library, and the file in which rustdoc describes it.
struct Api {
    package: Package,
    rustdoc: PathBuf,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let commit = commit(&self.commit)?;
        output(&mut cargo(["semver-checks", "--version"]))
            .context("run `cargo install --locked cargo-semver-checks`")?;
        let outside = Outside::open()?;

        let checkout = outside.empty("baseline")?;
        let archive = checkout.join("baseline.tar");
        crate::run(Command::new("git").args(["archive", &commit, "--output"]).arg(&archive).current_dir(root()))?;
        outside::unpack(&archive, &checkout)?;
        let old = describe(&outside, &checkout, &outside.empty("old-api")?)?;
        let new = describe(&outside, &root(), &outside.empty("new-api")?)?;

        // cargo-semver-checks does not look into what a crate exports from another, so each is checked by itself.
        let mut broken = Vec::new();
        for old in &old {
            let name = &old.package.name;
            eprintln!("\nComparing {name}");
            match new.iter().find(|new| new.package.name == *name) {
                Some(new) => broken.extend(breaks(old, new)?.into_iter().map(|what| format!("{name}: {what}"))),
                None => broken.push(format!("{name}: the crate is gone")),
            }
        }
        ensure!(broken.is_empty(), "this breaks users of {}:\n  {}", self.commit, broken.join("\n  "));
        eprintln!("\nNothing in the {} libraries breaks users of {}.", old.len(), self.commit);
        Ok(())
    }
}

/// One build for all libraries. Left to itself, cargo-semver-checks would build the dependencies again for each.
fn describe(outside: &Outside, checkout: &Path, into: &Path) -> Result<Vec<Api>> {
    let mut packages = packages::published(checkout)?;
    outside.forget(checkout, &packages)?;
    packages.retain(Package::is_library);

    let mut doc = outside.cargo(checkout, ["doc", "--quiet", "--locked", "--no-deps", "--lib", "--all-features"]);
    // rustdoc's JSON is unstable.
    doc.args(packages::selection(&packages)).envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTDOCFLAGS", RUSTDOC_FLAGS)]);
    eprintln!("Describing {}", checkout.display());
    crate::run(&mut doc)?;

    let keep = |package: Package| {
        let file = format!("{}.json", package.name.replace('-', "_"));
        fs::rename(outside.target().join("doc").join(&file), into.join(&file))?;
        Ok(Api { package, rustdoc: into.join(file) })
    };
    packages.into_iter().map(keep).collect()
}

fn breaks(old: &Api, new: &Api) -> Result<Vec<String>> {
    let (before, after) = (old.names()?, new.names()?);
    let mut found = Vec::from_iter(before.difference(&after).map(|name| format!("{name} is gone")));

    let mut checks = cargo(["semver-checks", "--release-type", "minor"]);
    checks.arg("--baseline-rustdoc").arg(&old.rustdoc).arg("--current-rustdoc").arg(&new.rustdoc);
    if !checks.status()?.success() {
        found.push("cargo-semver-checks failed; see above".into());
    }
    Ok(found)
}

impl Api {
    /// Its features and paths. cargo-semver-checks sees neither the former nor a path that leads to another crate.
    fn names(&self) -> Result<BTreeSet<String>> {
        let mut names = exports::paths(&fs::read_to_string(&self.rustdoc)?)?;
        names.extend(self.package.features.keys().map(|feature| format!("feature {feature}")));
        let defaults = self.package.features.get("default").into_iter().flatten();
        names.extend(defaults.map(|feature| format!("default feature {feature}")));
        Ok(names)
    }
}
