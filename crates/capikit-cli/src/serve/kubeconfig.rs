//! Reads a kubeconfig file, with errors that show none of its credentials.

use std::path::Path;

use anyhow::{Error, Result, anyhow};
use capikit_client::kubeconfig;
use capikit_manifest::Manifest;
use kube::{
    Config,
    config::{Kubeconfig, KubeconfigError},
};

/// Reads the client settings of a kubeconfig's current context.
pub(super) async fn read(path: &Path) -> Result<Config> {
    let file = Kubeconfig::read_from(path).map_err(|error| match error {
        KubeconfigError::ReadConfig(error, _) => error.into(),
        // kube's own message can quote the lines around a syntax error.
        _ => syntax_error(path),
    })?;
    kubeconfig::current_context(file).await.map_err(Error::msg)
}

/// Explains why a kubeconfig does not parse. The file is parsed again with capikit's own readers, whose messages give a
/// position and quote no value.
fn syntax_error(path: &Path) -> Error {
    let wrong_type = |manifest: Manifest| {
        manifest.objects().find_map(|object| {
            let error = capikit_meta::from_json::<Kubeconfig>(&object.to_json()).err()?;
            let field = if error.path.segments().is_empty() { "this".to_owned() } else { error.path.to_string() };
            Some(anyhow!("{}: {field} is not what a kubeconfig has there", object.position(&error.path)))
        })
    };
    let found = std::fs::read(path).ok().and_then(|bytes| match Manifest::parse(&bytes) {
        Ok(manifest) => wrong_type(manifest),
        Err(error) => Some(error.into()),
    });
    found.unwrap_or_else(|| anyhow!("it is not a kubeconfig"))
}
