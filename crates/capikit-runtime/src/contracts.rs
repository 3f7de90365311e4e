//! Follows references to providers' objects, at the versions that the cluster's CRDs name.

use std::{fmt, sync::Arc};

use capikit_client::crds::CrdWatch;
use capikit_v1beta2::{cluster::ContractVersionedObjectReference, contract::Contract};
use kube::{
    Client,
    api::{ApiResource, DynamicObject},
};

use crate::{error::Error, location::Location};

/// The contract versions of a cluster's CRDs, which a watch keeps current until the last clone is dropped.
///
/// A v1beta2 reference has no version, and an upgrade of a provider changes the one to use.
///
/// ```no_run
/// use capikit::{runtime::Contracts, v1beta2::{Cluster, contract::ControlPlane}};
///
/// # async fn run(client: kube::Client, cluster: Cluster) -> Result<(), Box<dyn std::error::Error>> {
/// let contracts = Contracts::watch(client).await?;
/// if let Some(reference) = &cluster.spec.control_plane_ref
///     && let Some(found) = contracts.get("prod", reference).await?
/// {
///     println!("{}", ControlPlane::read(&found.object, found.contract)?.initialized);
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Contracts {
    client: Client,
    crds: Arc<CrdWatch>,
}

/// The object behind a reference.
#[derive(Clone)]
#[non_exhaustive]
pub struct Referent {
    /// The object.
    pub object: DynamicObject,
    /// The contract that it keeps, for the readers of `v1beta2::contract`.
    pub contract: Contract,
    /// Its kind and version, for further requests such as [`WriteBack::new_with`](crate::WriteBack::new_with).
    pub resource: ApiResource,
}

/// Leaves out the object's content, which may be a bootstrap configuration with secrets.
impl fmt::Debug for Referent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Referent");
        shown.field("kind", &self.resource.kind).field("name", &self.object.metadata.name);
        shown.field("contract", &self.contract).finish_non_exhaustive()
    }
}

impl Contracts {
    /// Reads the CRDs, and goes on to watch them. While the cluster is away, the last ones stand.
    ///
    /// # Errors
    ///
    /// The CRDs cannot be listed. The client needs the verbs `list` and `watch` for them.
    pub async fn watch(client: Client) -> Result<Self, Error> {
        let crds = Arc::new(CrdWatch::start(client.clone()));
        crds.attempt().await.map_err(no_crds)?;
        Ok(Self { client, crds })
    }

    /// Fetches the object behind a reference of an object in this namespace; `None` if it does not exist.
    ///
    /// # Errors
    ///
    /// The kind has no CRD, its CRD claims no contract, or the request fails.
    pub async fn get(
        &self,
        namespace: &str,
        reference: &ContractVersionedObjectReference,
    ) -> Result<Option<Referent>, Error> {
        let definitions = self.crds.attempt().await.map_err(no_crds)?;
        let resource = reference.api_resource(definitions.versions())?;
        let contract = definitions.versions().contract(&reference.api_group, &reference.kind)?;
        let object = Location::new::<DynamicObject>(&resource, Some(namespace), &reference.name)?;
        Ok(object.find(&self.client).await?.map(|object| Referent { object, contract, resource }))
    }
}

fn no_crds(cause: String) -> Error {
    Error::Failed { action: "list the CRDs".into(), cause }
}

impl fmt::Debug for Contracts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contracts").finish_non_exhaustive()
    }
}
