//! Fetches the objects that an object belongs to.
//!
//! Each function asks the API server, and gives `None` if the object is not named or does not exist. Both are usual:
//! Cluster API adds an owner some time after an object is created, and an owner can be deleted first.
//!
//! ```no_run
//! use capikit::{runtime::find, v1beta2::{KubeadmConfig, Machine}};
//!
//! # async fn run(client: kube::Client, config: KubeadmConfig) -> Result<(), capikit::runtime::Error> {
//! let Some(machine) = find::owner::<Machine>(&client, &config).await? else { return Ok(()) };
//! let Some(cluster) = find::cluster(&client, &machine).await? else { return Ok(()) };
//! let workload = find::workload_client(&client, &cluster).await?;
//! # Ok(())
//! # }
//! ```

use capikit_client::kubeconfig;
use capikit_v1beta2::{
    Cluster,
    relations::{self, Key},
    secrets::{Purpose, VALUE_KEY},
};
use k8s_openapi::{NamespaceResourceScope, api::core::v1::Secret};
use kube::{Client, Resource, ResourceExt, config::Kubeconfig};
use serde::de::DeserializeOwned;

use crate::{error::Error, location::Location};

/// An object's owner of the kind `K`, such as `Machine`, `MachinePool` or `Cluster`.
///
/// # Errors
///
/// The request fails.
pub async fn owner<K>(client: &Client, object: &impl Resource) -> Result<Option<K>, Error>
where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope> + DeserializeOwned,
{
    fetch(client, relations::owner(object)).await
}

/// The Cluster that an object names in its spec or its label, or that owns it, as [`relations::cluster_of`] finds it.
///
/// # Errors
///
/// The request fails.
pub async fn cluster(client: &Client, object: &(impl Resource + 'static)) -> Result<Option<Cluster>, Error> {
    fetch(client, relations::cluster_of(object)).await
}

/// A client for a workload cluster, from the Secret `NAME-kubeconfig` beside its Cluster.
///
/// Each call reads the Secret and makes a new client. Keep it for a while, but not for good: its certificate expires.
///
/// # Errors
///
/// The request fails, or the Secret holds no usable kubeconfig. Whoever can write that Secret must not be able to run
/// programs in your controller or to read its files. So a kubeconfig is refused if any of its entries has `exec`,
/// `auth-provider`, `tokenFile`, `client-certificate`, `client-key` or `certificate-authority`.
pub async fn workload_client(client: &Client, cluster: &Cluster) -> Result<Option<Client>, Error> {
    let key = Key::new(cluster.namespace().as_deref(), &Purpose::Kubeconfig.secret_name(&cluster.name_any()));
    let Some(secret) = fetch::<Secret>(client, Some(key.clone())).await? else { return Ok(None) };
    let client = async { kubeconfig::client(kubeconfig::current_context(self_contained(&secret)?).await?) };
    client.await.map(Some).map_err(|cause| Error::unusable(format!("use the kubeconfig in Secret {key}"), cause))
}

/// The kubeconfig in a Secret, unless it reaches for programs or files.
fn self_contained(secret: &Secret) -> Result<Kubeconfig, String> {
    let bytes = secret.data.as_ref().and_then(|data| data.get(VALUE_KEY));
    let bytes = bytes.ok_or_else(|| format!("it has no entry {VALUE_KEY:?}"))?;
    // kube's own message can quote the lines around a syntax error.
    let parsed = str::from_utf8(&bytes.0).ok().and_then(|text| Kubeconfig::from_yaml(text).ok());
    let kubeconfig = parsed.ok_or("it is not a kubeconfig")?;

    let users = kubeconfig.auth_infos.iter().filter_map(|named| named.auth_info.as_ref()).flat_map(|user| {
        [
            ("exec", user.exec.is_some()),
            ("auth-provider", user.auth_provider.is_some()),
            ("tokenFile", user.token_file.is_some()),
            ("client-certificate", user.client_certificate.is_some()),
            ("client-key", user.client_key.is_some()),
        ]
    });
    let clusters = kubeconfig.clusters.iter().filter_map(|named| named.cluster.as_ref());
    let clusters = clusters.map(|cluster| ("certificate-authority", cluster.certificate_authority.is_some()));
    let outside = users.chain(clusters).find(|&(_, is_set)| is_set);
    match outside {
        Some((field, _)) => Err(format!("it has `{field}`, and may neither run a program nor name a file")),
        None => Ok(kubeconfig),
    }
}

async fn fetch<K>(client: &Client, key: Option<Key<K>>) -> Result<Option<K>, Error>
where
    K: Resource<DynamicType = ()> + DeserializeOwned,
{
    let Some(key) = key else { return Ok(None) };
    let Some(namespace) = &key.namespace else {
        return Err(Error::unusable(format!("find the {} {key}", K::kind(&())), "the object has no namespace"));
    };
    Location::new::<K>(&(), Some(namespace), &key.name)?.find(client).await
}
