//! Makes a client from a kubeconfig, with errors that show none of its credentials.
//!
//! kube's errors can quote the lines around a syntax error, the output of a credential plugin, or a proxy's URL. So an
//! error of kube is passed on only if it is known to quote nothing but names and paths.

use kube::{
    Client, Config,
    client::AuthError,
    config::{KubeConfigOptions, Kubeconfig, KubeconfigError},
};
use secrecy::ExposeSecret;

/// The client settings of a kubeconfig's current context.
///
/// # Errors
///
/// Why it has none, in words that are safe to show.
pub async fn current_context(kubeconfig: Kubeconfig) -> Result<Config, String> {
    Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.map_err(|error| match error {
        // If a certificate or key is pasted into a field for a file name, kube's error quotes it as that name.
        KubeconfigError::LoadCertificateAuthority(_) | KubeconfigError::ParseCertificates(_) => {
            "its certificate authority cannot be loaded".to_owned()
        }
        KubeconfigError::CurrentContextNotSet
        | KubeconfigError::LoadContext(_)
        | KubeconfigError::LoadClusterOfContext(_)
        | KubeconfigError::MissingClusterUrl
        | KubeconfigError::ParseClusterUrl(_)
        | KubeconfigError::ParseProxyUrl(_) => error.to_string(),
        _ => "its current context cannot be loaded".to_owned(),
    })
}

/// A client with these settings. This loads the user's key, and runs a credential plugin if there is one.
///
/// # Errors
///
/// Why the settings cannot be used, in words that are safe to show.
pub fn client(config: Config) -> Result<Client, String> {
    // kube panics on a token that is not a valid HTTP header value, such as a YAML block scalar that ends in a line
    // break.
    if config.auth_info.token.as_ref().map_or("", ExposeSecret::expose_secret).contains(char::is_control) {
        return Err("the user's token has a line break or another control character".to_owned());
    }

    Client::try_from(config).map_err(|error| match error {
        kube::Error::Auth(AuthError::AuthExecStart(error)) => format!("the credential plugin cannot start: {error}"),
        kube::Error::Auth(AuthError::AuthExecRun { out, .. }) => {
            format!("the credential plugin failed with {}; run it by hand to see why", out.status)
        }
        kube::Error::Auth(AuthError::ReadTokenFile(error, _)) => format!("the token file cannot be read: {error}"),
        kube::Error::Auth(_) => "the user's credentials are malformed".to_owned(),
        kube::Error::ProxyProtocolUnsupported { .. } | kube::Error::ProxyProtocolDisabled { .. } => {
            "the proxy's protocol is not supported".to_owned()
        }
        _ => "the client certificate, its key or the certificate authority cannot be used".to_owned(),
    })
}
