//! A server that ends with its owner.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use crate::error::Error;

/// The path of one of the programs in `KUBEBUILDER_ASSETS`.
pub(crate) fn find(program: &str) -> Result<PathBuf, Error> {
    let directory = env::var_os("KUBEBUILDER_ASSETS").filter(|assets| !assets.is_empty()).map(PathBuf::from);
    let path = directory.as_ref().map(|directory| directory.join(program).with_extension(env::consts::EXE_EXTENSION));
    path.filter(|path| path.is_file()).ok_or_else(|| Error::MissingProgram { program: program.into(), directory })
}

pub(crate) struct Process {
    child: Child,
    #[cfg_attr(not(feature = "_internal"), expect(dead_code, reason = "only our own tests start a server again"))]
    command: Command,
    log: PathBuf,
}

impl Process {
    /// Starts one of the programs in `KUBEBUILDER_ASSETS`, with its log in `directory`.
    pub(crate) fn start(program: &str, flags: &[(&str, &str)], directory: &Path) -> Result<Self, Error> {
        let (path, log) = (find(program)?, directory.join(format!("{program}.log")));
        let mut command = Command::new(&path);
        let child = command
            .args(flags.iter().map(|(flag, value)| format!("--{flag}={value}")))
            // Nothing of the caller's, such as a proxy or a kubeconfig, may reach the server.
            .env_clear()
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log).map_err(Error::while_trying(format!("create {}", log.display())))?)
            .spawn()
            .map_err(Error::while_trying(format!("start {}", path.display())))?;
        Ok(Self { child, command, log })
    }

    pub(crate) fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Starts it again, with the same flags and log.
    #[cfg(feature = "_internal")]
    pub(crate) fn revive(&mut self) -> Result<(), Error> {
        self.kill();
        self.child = self.command.spawn().map_err(Error::while_trying("start a server again"))?;
        Ok(())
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
        self.kill();
    }
}
