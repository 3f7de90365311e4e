//! `cargo xtask crds`.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{capikit, root, target_directory};

/// Every schema, without what would bury a change to one.
const SNAPSHOT_OPTIONS: [&str; 6] =
    ["--versions", "all", "--retired", "--no-descriptions", "--webhook-service", "capikit-system/capikit"];

/// Write one YAML file for each kind
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask crds
  cargo xtask crds --out config/crds --versions all --webhook-service capi-system/capikit
  cargo xtask crds --check")]
pub(crate) struct Args {
    /// [--out DIR] [--check] [--snapshot], and any option of `capikit crds`
    ///
    /// --out DIR    Where the files go; target/crds by default.
    /// --check      Write nothing, and fail if the files in DIR differ. Without --out, checks the snapshot.
    /// --snapshot   Rewrite the snapshot in testdata/crds.
    #[arg(allow_hyphen_values = true, value_name = "OPTION", verbatim_doc_comment)]
    options: Vec<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (mut out, mut check, mut snapshot, mut options) = (None, false, false, Vec::new());
        let mut words = self.options.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value))) {
                ("--out", value) => out = Some(value.or_else(|| words.next()).context("--out needs a directory")?),
                ("--check", None) => check = true,
                ("--snapshot", None) => snapshot = true,
                _ => options.push(word),
            }
        }
        match out {
            Some(out) if check && !snapshot => compare(Path::new(out), &options, "the same command without --check"),
            _ if check || snapshot => {
                ensure!(out.is_none() && options.is_empty(), "the snapshot has its own directory and options");
                if check { check_snapshot() } else { write_snapshot() }
            }
            _ => {
                let out = out.map_or_else(|| target_directory().join("crds"), PathBuf::from);
                generate(&out, &options).inspect(|()| eprintln!("Wrote the CRDs to {}", out.display()))
            }
        }
    }
}

fn snapshot() -> PathBuf {
    root().join("testdata/crds")
}

pub(crate) fn check_snapshot() -> Result<()> {
    compare(&snapshot(), &SNAPSHOT_OPTIONS, "`cargo xtask crds --snapshot`")
}

fn write_snapshot() -> Result<()> {
    let fresh = generated(&SNAPSHOT_OPTIONS)?;
    for stale in files(&snapshot()).unwrap_or_default().keys() {
        fs::remove_file(snapshot().join(stale))?;
    }
    fs::create_dir_all(snapshot())?;
    Ok(fresh.iter().try_for_each(|(name, content)| fs::write(snapshot().join(name), content))?)
}

fn generate(directory: &Path, options: &[&str]) -> Result<()> {
    crate::run(capikit("crds").arg("--out").arg(directory).args(options))
}

fn generated(options: &[&str]) -> Result<BTreeMap<OsString, Vec<u8>>> {
    let directory = tempfile::tempdir()?;
    generate(directory.path(), options)?;
    files(directory.path())
}

fn compare(directory: &Path, options: &[&str], remedy: &str) -> Result<()> {
    let (kept, fresh) = (files(directory)?, generated(options)?);
    let names = kept.keys().chain(fresh.keys().filter(|name| !kept.contains_key(*name)));
    let differing: Vec<_> = names.filter(|name| kept.get(*name) != fresh.get(*name)).collect();
    ensure!(differing.is_empty(), "{} is out of date in {differing:?}; run {remedy}", directory.display());
    Ok(())
}

fn files(directory: &Path) -> Result<BTreeMap<OsString, Vec<u8>>> {
    let entries = fs::read_dir(directory).with_context(|| format!("cannot read {}", directory.display()))?;
    entries.map(|entry| Ok(entry.and_then(|entry| Ok((entry.file_name(), fs::read(entry.path())?)))?)).collect()
}
