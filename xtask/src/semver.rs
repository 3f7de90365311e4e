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

        let old = baseline(&outside, &commit)?;
        let new = libraries(&root(), &outside.empty("api")?)?;
        describe(&outside, &root(), &new)?;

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

/// The libraries of a commit, which each toolchain describes only once.
fn baseline(outside: &Outside, commit: &str) -> Result<Vec<Api>> {
    let checkout = outside.empty("baseline")?;
    let archive = checkout.join("baseline.tar");
    crate::run(Command::new("git").args(["archive", commit, "--output"]).arg(&archive).current_dir(root()))?;
    outside::unpack(&archive, &checkout)?;

    let toolchain = output(&mut cargo(["--version"]))?.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let apis = libraries(&checkout, &outside.kept(&format!("api-{commit}-{toolchain}"))?)?;
    if !apis.iter().all(|api| api.rustdoc.exists()) {
        // To Cargo the two trees are the same workspace, so it must have neither's builds when it turns to the other.
        let packages = packages::published(&checkout)?;
        outside.forget(&checkout, &packages)?;
        let described = describe(outside, &checkout, &apis);
        outside.forget(&checkout, &packages).and(described)?;
    }
    Ok(apis)
}

/// The libraries that promise stability.
fn libraries(checkout: &Path, descriptions: &Path) -> Result<Vec<Api>> {
    let is_stable = |package: &Package| package.is_library() && !package.is_internal();
    let libraries = packages::published(checkout)?.into_iter().filter(is_stable);
    Ok(libraries.map(|package| Api { rustdoc: descriptions.join(file_name(&package)), package }).collect())
}

fn file_name(package: &Package) -> String {
    format!("{}.json", package.name.replace('-', "_"))
}

/// One build for all libraries. Left to itself, cargo-semver-checks would build the dependencies again for each.
fn describe(outside: &Outside, checkout: &Path, apis: &[Api]) -> Result<()> {
    eprintln!("Describing {}", checkout.display());
    let mut doc = outside.cargo(checkout, ["doc", "--locked", "--no-deps", "--lib", "--all-features"]);
    doc.args(apis.iter().map(|api| api.package.option()));
    // rustdoc's JSON is unstable.
    crate::run(doc.envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTDOCFLAGS", RUSTDOC_FLAGS)]))?;
    for api in apis {
        fs::copy(outside.target().join("doc").join(file_name(&api.package)), &api.rustdoc)?;
    }
    Ok(())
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
