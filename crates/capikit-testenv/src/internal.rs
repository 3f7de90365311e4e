//! What only capikit's own tests use.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    Error, TestEnv, control_plane,
    process::{self, Process},
    wait,
};

#[doc(hidden)]
impl TestEnv {
    /// Ends the API server without warning. etcd goes on.
    pub fn kill_api_server(&mut self) {
        self.control_plane.api_server().into_iter().for_each(Process::kill);
    }

    /// Starts the API server again at its address, and waits until it is ready.
    pub async fn revive_api_server(&mut self) -> Result<(), Error> {
        self.control_plane.api_server().into_iter().try_for_each(Process::revive)?;
        self.control_plane.wait_until_ready().await
    }
}

/// Tries until it succeeds. After two minutes, the last error stands.
pub async fn eventually<T, F: Future<Output = Result<T>>>(attempt: impl FnMut() -> F) -> Result<T> {
    wait::retry(attempt).await
}

/// Ports on 127.0.0.1 that were free a moment ago, all different.
pub fn free_ports<const N: usize>() -> Result<[u16; N]> {
    Ok(control_plane::free_ports()?)
}

/// The path of one of the programs in `KUBEBUILDER_ASSETS`.
pub fn program_path(program: &str) -> Result<PathBuf> {
    Ok(process::find(program)?)
}
