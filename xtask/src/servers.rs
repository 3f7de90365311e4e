//! The programs of a control plane, kubectl and kustomize, for the tests that need one.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail};

const PROGRAMS: [&str; 5] = ["etcd", "kube-apiserver", "kube-controller-manager", "kubectl", "kustomize"];
const PACKAGES: [&str; 4] = ["kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd", "kustomize=5.8.1"];

/// The directory that has all the programs: `KUBEBUILDER_ASSETS`, or the one of an earlier installation.
pub(crate) fn find() -> Result<PathBuf> {
    let given = env::var_os("KUBEBUILDER_ASSETS").map(PathBuf::from);
    let installed = prefix().join("bin");
    if let Some(complete) = given.iter().chain([&installed]).find(|directory| missing(directory).is_none()) {
        return Ok(std::path::absolute(complete)?);
    }
    match given {
        Some(given) => bail!("KUBEBUILDER_ASSETS has no {}", missing(&given).unwrap_or_default()),
        None => bail!("KUBEBUILDER_ASSETS is not set"),
    }
}

/// Like [`find`], but installs the programs with micromamba if no directory has them.
pub(crate) fn find_or_install() -> Result<PathBuf> {
    find().or_else(|why| {
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        crate::run(micromamba.arg(prefix()).args(PACKAGES))
            .with_context(|| format!("{why}, and micromamba did not install the programs"))?;
        let installed = prefix().join("bin");
        if let Some(program) = missing(&installed) {
            bail!("{why}, and what micromamba installed has no {program}");
        }
        Ok(installed)
    })
}

/// Where micromamba installs the programs.
fn prefix() -> PathBuf {
    crate::target_directory().join("servers")
}

fn missing(directory: &Path) -> Option<&'static str> {
    PROGRAMS.into_iter().find(|program| !directory.join(program).is_file())
}
