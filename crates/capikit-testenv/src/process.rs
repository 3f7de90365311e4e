//! A server that ends with its owner.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};

/// The path of one of the programs in `KUBEBUILDER_ASSETS`.
pub fn program_path(program: &str) -> Result<PathBuf> {
    let assets = env::var_os("KUBEBUILDER_ASSETS").context("KUBEBUILDER_ASSETS is not set; run `cargo xtask test`")?;
    Ok(Path::new(&assets).join(program))
}

pub(crate) struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    /// Starts one of the programs in `KUBEBUILDER_ASSETS`, with its log in `directory`.
    pub(crate) fn start(program: &str, flags: &[(&str, &str)], directory: &Path) -> Result<Self> {
        let (path, log) = (program_path(program)?, directory.join(format!("{program}.log")));
        let child = Command::new(&path)
            .args(flags.iter().map(|(flag, value)| format!("--{flag}={value}")))
            // Nothing of the caller's, such as a proxy or a kubeconfig, may reach the server.
            .env_clear()
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log)?)
            .spawn()
            .with_context(|| format!("cannot start {}", path.display()))?;
        Ok(Self { child, log })
    }

    pub(crate) fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// The end of its log.
    pub(crate) fn last_words(&self) -> String {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        format!("{}:\n{}\n", self.log.display(), lines[lines.len().saturating_sub(10)..].join("\n"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
