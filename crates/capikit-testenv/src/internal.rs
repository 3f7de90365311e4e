//! What only capikit's own tests use.

use std::path::PathBuf;

use anyhow::Result;

use crate::{control_plane, process, wait};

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
