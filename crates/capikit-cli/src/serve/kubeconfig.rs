//! Makes a client from a kubeconfig, with errors that show none of its credentials.
//!
//! kube's errors can quote the lines around a syntax error, the output of a credential plugin, or a proxy's URL. So an
//! error of kube is passed on only if it is known to quote nothing but names and paths.

use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};
use capikit_manifest::Manifest;
use kube::{
    Client, Config,
    client::AuthError,
    config::{KubeConfigOptions, Kubeconfig, KubeconfigError},
};
use secrecy::ExposeSecret;

/// Reads the client settings of a kubeconfig's current context.
pub(super) async fn read(path: &Path) -> Result<Config> {
    let read =
        async { Config::from_custom_kubeconfig(Kubeconfig::read_from(path)?, &KubeConfigOptions::default()).await };
    read.await.map_err(|error| match error {
        KubeconfigError::Parse(_) => syntax_error(path),
        // If a certificate or key is pasted into a field for a file name, kube's error quotes it as that name.
        KubeconfigError::LoadCertificateAuthority(_) | KubeconfigError::ParseCertificates(_) => {
            anyhow!("its certificate authority cannot be loaded")
        }
        KubeconfigError::ReadConfig(error, _) => error.into(),
        KubeconfigError::CurrentContextNotSet
        | KubeconfigError::LoadContext(_)
        | KubeconfigError::LoadClusterOfContext(_)
        | KubeconfigError::MissingClusterUrl
        | KubeconfigError::ParseClusterUrl(_)
        | KubeconfigError::ParseProxyUrl(_) => anyhow!("{error}"),
        _ => anyhow!("its current context cannot be loaded"),
    })
}

/// A client with these settings. This loads the user's key, and runs a credential plugin if there is one.
pub(super) fn client(config: Config) -> Result<Client> {
    // kube panics on a token that is not a valid HTTP header value, such as a YAML block scalar that ends in a line
    // break.
    let token = config.auth_info.token.as_ref().map_or("", ExposeSecret::expose_secret);
    ensure!(!token.contains(char::is_control), "the user's token has a line break or another control character");

    Client::try_from(config).map_err(|error| match error {
        kube::Error::Auth(AuthError::AuthExecStart(error)) => anyhow!("the credential plugin cannot start: {error}"),
        kube::Error::Auth(AuthError::AuthExecRun { out, .. }) => {
            anyhow!("the credential plugin failed with {}; run it by hand to see why", out.status)
        }
        kube::Error::Auth(AuthError::ReadTokenFile(error, _)) => anyhow!("the token file cannot be read: {error}"),
        kube::Error::Auth(_) => anyhow!("the user's credentials are malformed"),
        kube::Error::ProxyProtocolUnsupported { .. } | kube::Error::ProxyProtocolDisabled { .. } => {
            anyhow!("the proxy's protocol is not supported")
        }
        _ => anyhow!("the client certificate, its key or the certificate authority cannot be used"),
    })
}

/// Explains why a kubeconfig does not parse. The file is parsed again with capikit's own readers, whose messages give a
/// position and quote no value.
fn syntax_error(path: &Path) -> Error {
    let wrong_type = |manifest: Manifest| {
        manifest.objects().find_map(|object| {
            let error = capikit_meta::from_json::<Kubeconfig>(&object.to_json()).err()?;
            Some(anyhow!("{}: {} is not what a kubeconfig has there", object.position(&error.path), error.path))
        })
    };
    let found = std::fs::read(path).ok().and_then(|bytes| match Manifest::parse(&bytes) {
        Ok(manifest) => wrong_type(manifest),
        Err(error) => Some(error.into()),
    });
    found.unwrap_or_else(|| anyhow!("it is not a kubeconfig"))
}
