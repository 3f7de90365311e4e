//! `cargo xtask fuzz`, and the lints of the cargo project under `fuzz/`.

use std::{
    env, fs,
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::{cargo, root, target_directory};

/// Run fuzz targets, one after another, until one finds a fault
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How long each one runs
    #[arg(long, default_value = "120")]
    seconds: NonZeroU32,
    /// The targets [default: all]
    targets: Vec<Target>,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Target {
    Duration,
    Version,
    Microversion,
    Cel,
    Template,
    Manifest,
    Placeholder,
    Fill,
    Migration,
    Layout,
    Review,
    Annotation,
    RoundTrip,
    Patch,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let is_installed = cargo(["fuzz", "--version"]).output().is_ok_and(|output| output.status.success());
        ensure!(is_installed, "cargo-fuzz is missing; install it with `cargo install --locked cargo-fuzz`");
        env::set_current_dir(root())?;
        share_versions()?;
        let targets = if self.targets.is_empty() { Target::value_variants() } else { &self.targets };
        targets.iter().try_for_each(|target| target.run(self.seconds))
    }
}

impl Target {
    fn run(self, seconds: NonZeroU32) -> Result<()> {
        let name = self.to_possible_value().context("a target has a name")?.get_name().to_owned();
        let corpus = Path::new("fuzz/corpus").join(&name);
        fs::create_dir_all(&corpus)?;
        let mut seeds = vec![Path::new("fuzz/seeds").join(&name)];
        if matches!(self, Self::Manifest | Self::Migration | Self::Review) {
            add_samples(&corpus)?;
            seeds.push(PathBuf::from("fuzz/seeds/manifests"));
        }
        // There is no unsafe code for a sanitizer to check, and without one the stable toolchain will do.
        let mut command = cargo(["fuzz", "run", "--dev", "--sanitizer", "none", "--target-dir"]);
        command.arg(target_directory().join("fuzz")).arg(name).arg(corpus);
        command.args(seeds.iter().filter(|directory| directory.is_dir()));
        command.args(["--", "-max_len=4000", "-len_control=0", "-timeout=20", "-print_final_stats=1"]);
        crate::run(command.arg(format!("-max_total_time={seconds}")))
    }
}

/// Each document becomes a seed of its own, because small inputs run faster.
fn add_samples(corpus: &Path) -> Result<()> {
    for sample in fs::read_dir("testdata/samples")?.chain(fs::read_dir("testdata/samples/fleet")?) {
        let sample = sample?;
        if sample.path().is_dir() {
            continue;
        }
        for (index, document) in fs::read_to_string(sample.path())?.split("\n---\n").enumerate() {
            fs::write(corpus.join(format!("{index}-{}", sample.file_name().display())), document)?;
        }
    }
    Ok(())
}

/// Starts the project's lock file from the workspace's, so that the same versions are fuzzed and their builds shared.
fn share_versions() -> Result<()> {
    let [own, workspace] = ["fuzz/Cargo.lock", "Cargo.lock"];
    let modified = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(own) < modified(workspace) {
        fs::copy(workspace, own)?;
    }
    Ok(())
}

/// Holds the targets to rustfmt and clippy, from the top of the repository.
pub(crate) fn lint() -> Result<()> {
    const PROJECT: [&str; 2] = ["--manifest-path", "fuzz/Cargo.toml"];
    share_versions()?;
    crate::run(cargo(["fmt", "--check"]).args(PROJECT))?;
    let mut clippy = cargo(["clippy", "--no-default-features", "--target-dir"]);
    crate::run(clippy.arg(target_directory()).args(PROJECT).args(["--", "--deny", "warnings"]))
}
