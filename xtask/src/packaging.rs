//! The checks of a release that build nothing, and so run with the other tests.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::{
    cargo, output,
    packages::{self, FACADE, Package},
    root,
};

/// Parts of the names of YAML, CEL, async and TLS crates.
const HEAVY: [&str; 13] = [
    "yaml", "saphyr", "granit", "cel", "async", "futures", "tokio", "hyper", "mio", "tls", "rustls", "openssl", "ring",
];

#[test]
fn each_package_has_what_a_registry_needs() -> Result<()> {
    packages::published(&root())?.iter().try_for_each(check_package)
}

#[test]
fn the_types_alone_need_no_yaml_cel_async_or_tls() -> Result<()> {
    let crates = crates_built_for("")?;
    let names = crates.iter().map(|(name, _)| name);
    let heavy = Vec::from_iter(names.filter(|name| name.split(['-', '_']).any(|part| HEAVY.contains(&part))));
    ensure!(heavy.is_empty(), "a user of only the v1beta2 types would build {heavy:?}");
    Ok(())
}

#[test]
fn a_conversion_webhook_needs_at_most_90_crates() -> Result<()> {
    let crates = crates_built_for("default,conversion-webhook")?;
    ensure!(crates.iter().any(|(name, _)| name == "capikit-conversion-webhook"), "the feature lacks its handler");
    ensure!(crates.len() <= 90, "a conversion webhook would build {} crates: {crates:?}", crates.len());
    Ok(())
}

/// The name and version of each crate that a user of these features of the facade compiles.
fn crates_built_for(features: &str) -> Result<BTreeSet<(String, String)>> {
    let mut tree = cargo(["tree", "--locked", "--package", FACADE, "--no-default-features", "--features", features]);
    let tree = output(tree.args(["--edges", "normal,build", "--prefix", "none"]).current_dir(root()))?;
    let lines = tree.lines().map(|line| line.split(' ').map(str::to_owned));
    let crates = BTreeSet::from_iter(lines.filter_map(|mut words| words.next().zip(words.next())));
    ensure!(
        crates.iter().any(|(name, _)| name == "capikit-v1beta2"),
        "cannot read the output of `cargo tree`:\n{tree}"
    );
    Ok(crates)
}

fn check_package(package: &Package) -> Result<()> {
    let name = &package.name;
    let files =
        output(cargo(["package", "--list", "--quiet", "--allow-dirty", "--package", name]).current_dir(root()))?;
    for needed in ["LICENSE", "README.md"] {
        ensure!(files.lines().any(|file| file == needed), "the package {name} lacks {needed}");
    }

    let needs_version = package.dependencies.iter().any(|dependency| dependency.name == "k8s-openapi");
    let features = package.metadata["docs"]["rs"]["features"].as_array();
    let has_version = features.is_some_and(|features| features.contains(&"k8s-openapi/latest".into()));
    ensure!(
        has_version || !needs_version || !package.is_library(),
        "docs.rs cannot build {name}: list k8s-openapi/latest in the features of [package.metadata.docs.rs]"
    );
    Ok(())
}
