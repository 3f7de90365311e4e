//! Building outside the checkout, where its Cargo configuration does not reach.

use std::{
    env, fs,
    io::ErrorKind,
    path::{self, Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{
    packages::{self, FACADE, Package},
    root,
};

/// A directory that is kept between runs, so that other people's crates are built once.
pub(crate) struct Outside(PathBuf);

impl Outside {
    pub(crate) fn open() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
        let directory = variable("CAPIKIT_XTASK_DIR").or_else(|| Some(cache()?.join("capikit-xtask")));
        let directory = path::absolute(directory.context("there is no home directory; set CAPIKIT_XTASK_DIR")?)?;
        ensure!(
            !directory.starts_with(root()),
            "{} is inside the checkout; set CAPIKIT_XTASK_DIR",
            directory.display()
        );
        eprintln!("Building in {}", directory.display());
        Ok(Self(directory))
    }

    pub(crate) fn target(&self) -> PathBuf {
        self.0.join("target")
    }

    /// A folder with what earlier runs left in it.
    pub(crate) fn kept(&self, name: &str) -> Result<PathBuf> {
        let folder = self.0.join("capikit").join(name);
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }

    /// A folder without it.
    pub(crate) fn empty(&self, name: &str) -> Result<PathBuf> {
        remove(&self.kept(name)?)?;
        self.kept(name)
    }

    /// Cargo as it runs in a directory for someone who has set nothing, but with small builds.
    pub(crate) fn cargo<const N: usize>(&self, directory: &Path, arguments: [&str; N]) -> Command {
        let mut command = crate::cargo(arguments);
        command
            .current_dir(directory)
            .env_remove("K8S_OPENAPI_ENABLED_VERSION")
            .env("CARGO_TARGET_DIR", self.target())
            .envs([("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0")]);
        command
    }

    /// Deletes the builds of our own crates, which Cargo would take for those of another copy with the same version.
    pub(crate) fn forget(&self, checkout: &Path, packages: &[Package]) -> Result<()> {
        crate::run(self.cargo(checkout, ["clean", "--quiet"]).args(packages.iter().map(Package::option)))
    }

    /// A new crate that depends on the facade in the way that the entries of a TOML table say.
    pub(crate) fn user(&self, name: &str, packages: &[Package], facade: &str, main: &str) -> Result<PathBuf> {
        let mut dependencies = packages::named(packages, FACADE)?.dependencies.iter();
        let k8s = dependencies.find(|dependency| dependency.name == "k8s-openapi").context("no k8s-openapi")?;
        self.program(name, &format!("{FACADE} = {{ {facade} }}\nk8s-openapi = \"{}\"\n", k8s.req), main)
    }

    /// A new binary crate with these lines as its `[dependencies]`.
    pub(crate) fn program(&self, name: &str, dependencies: &str, main: &str) -> Result<PathBuf> {
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[workspace]\n\n[dependencies]\n{dependencies}"
        );
        let folder = self.empty(name)?;
        fs::create_dir(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src/main.rs"), main)?;
        Ok(folder)
    }
}

/// Deletes a folder, if it is there.
pub(crate) fn remove(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove {}", folder.display()))
        }
        _ => Ok(()),
    }
}

/// Unpacks a tar archive, compressed or not. Its files get the present time, so that Cargo sees them as changed.
pub(crate) fn unpack(archive: &Path, into: &Path) -> Result<()> {
    crate::run(Command::new("tar").arg("-xmf").arg(archive).current_dir(into))
}

/// A path as a TOML string.
pub(crate) fn quoted(path: &Path) -> String {
    serde_json::Value::from(path.to_string_lossy()).to_string()
}
