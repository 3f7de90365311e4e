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
    let mut tree = cargo(["tree", "--locked", "--package", FACADE, "--no-default-features"]);
    let tree = output(tree.args(["--edges", "no-dev", "--prefix", "none"]).current_dir(root()))?;
    let names = BTreeSet::from_iter(tree.lines().filter_map(|line| line.split(' ').next()));
    ensure!(names.contains("capikit-v1beta2"), "cannot read the output of `cargo tree`:\n{tree}");

    let heavy = Vec::from_iter(names.iter().filter(|name| name.split(['-', '_']).any(|part| HEAVY.contains(&part))));
    ensure!(heavy.is_empty(), "a user of only the v1beta2 types would build {heavy:?}");
    Ok(())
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
