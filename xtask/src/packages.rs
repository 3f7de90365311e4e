//! The packages of a checkout, as `cargo metadata` describes them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::{cargo, output};

/// The package that users depend on.
pub(crate) const FACADE: &str = "capikit";

/// The package of the command.
pub(crate) const CLI: &str = "capikit-cli";

#[derive(Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) version: String,
    description: Option<String>,
    pub(crate) features: BTreeMap<String, Vec<String>>,
    pub(crate) dependencies: Vec<Dependency>,
    #[cfg(test)]
    pub(crate) metadata: serde_json::Value,
    manifest_path: PathBuf,
    /// The registries that it may go to, if not to all.
    publish: Option<Vec<String>>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    pub(crate) req: String,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

impl Package {
    /// Whether it has a library, other than one of procedural macros.
    pub(crate) fn is_library(&self) -> bool {
        self.targets.iter().any(|target| target.kind == ["lib"])
    }

    /// Whether only capikit's other crates may use it. Its description says so to those who find it in a registry.
    pub(crate) fn is_internal(&self) -> bool {
        self.description.as_ref().is_some_and(|description| description.starts_with("Internal to capikit"))
    }

    /// The folder of its manifest.
    pub(crate) fn folder(&self) -> Result<&Path> {
        self.manifest_path.parent().with_context(|| format!("the package {} has no folder", self.name))
    }

    /// The option that makes Cargo work on it.
    pub(crate) fn option(&self) -> String {
        format!("--package={}", self.name)
    }

    /// The name of its archive, and of the folder in that.
    pub(crate) fn stem(&self) -> String {
        format!("{}-{}", self.name, self.version)
    }
}

/// Every package of the workspace.
pub(crate) fn all(checkout: &Path) -> Result<Vec<Package>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let json = output(cargo(["metadata", "--no-deps", "--format-version", "1"]).current_dir(checkout))?;
    Ok(serde_json::from_str::<Metadata>(&json)?.packages)
}

/// The packages that go to a registry.
pub(crate) fn published(checkout: &Path) -> Result<Vec<Package>> {
    let mut packages = all(checkout)?;
    packages.retain(|package| package.publish.is_none());
    Ok(packages)
}

pub(crate) fn named<'a>(packages: &'a [Package], name: &str) -> Result<&'a Package> {
    packages.iter().find(|package| package.name == name).ok_or_else(|| anyhow::anyhow!("there is no package {name}"))
}
