//! Watches the cluster's CRDs, so that the server knows at which version each kind is served.

use std::{collections::BTreeMap, mem, pin::pin, sync::Arc};

use capikit_meta::convert::Resolver;
use capikit_v1beta2::contract::CrdVersions;
use futures::StreamExt;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{
    CustomResourceDefinition, CustomResourceDefinitionNames, CustomResourceDefinitionSpec,
    CustomResourceDefinitionVersion,
};
use kube::{
    Api, Client, ResourceExt,
    api::{ApiResource, GroupVersionKind, NotUsed, Object, ObjectMeta},
    runtime::{
        WatchStreamExt,
        watcher::{self, Event, watcher},
    },
};
use serde::Deserialize;
use tokio::sync::watch;
use tracing::{info, warn};

use super::client_error;

/// A page is in memory as text, schemas and all, and a CRD can have more than a megabyte.
const PAGE_SIZE: u32 = 20;

/// A CRD's spec as far as it matters here. Reading skips the schemas.
#[derive(Clone, Debug, Deserialize)]
struct Outline {
    group: String,
    names: CustomResourceDefinitionNames,
    scope: String,
    versions: Vec<Version>,
}

#[derive(Clone, Debug, Deserialize)]
struct Version {
    name: String,
    served: bool,
    storage: bool,
}

fn without_schemas(crd: Object<Outline, NotUsed>) -> CustomResourceDefinition {
    let Outline { group, names, scope, versions } = crd.spec;
    let versions = versions.into_iter().map(|Version { name, served, storage }| CustomResourceDefinitionVersion {
        name,
        served,
        storage,
        ..Default::default()
    });
    CustomResourceDefinition {
        metadata: ObjectMeta { name: crd.metadata.name, labels: crd.metadata.labels, ..Default::default() },
        spec: CustomResourceDefinitionSpec { group, names, scope, versions: versions.collect(), ..Default::default() },
        status: None,
    }
}

/// The CRDs at one moment.
pub(super) struct Definitions {
    crds: Vec<Arc<CustomResourceDefinition>>,
    versions: CrdVersions,
}

impl Definitions {
    pub(super) fn versions(&self) -> &CrdVersions {
        &self.versions
    }

    /// Where to read a kind, if it has a CRD: at the version of its contract, else preferably as it is stored.
    pub(super) fn resource(&self, group: &str, kind: &str) -> Option<ApiResource> {
        let spec = self.crds.iter().map(|crd| &crd.spec).find(|spec| spec.group == group && spec.names.kind == kind)?;
        let fallback = || Some(&*spec.versions.iter().max_by_key(|version| (version.served, version.storage))?.name);
        let version = self.versions.version_of(group, kind).or_else(fallback)?;
        Some(ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, kind), &spec.names.plural))
    }
}

/// Publishes the CRDs after each complete list and each change. While the cluster is away, the last ones stand.
pub(super) async fn keep_current(client: Client, published: watch::Sender<Option<Arc<Definitions>>>) {
    let api = Api::<Object<Outline, NotUsed>>::all_with(client, &ApiResource::erase::<CustomResourceDefinition>(&()));
    let mut events = pin!(watcher(api, watcher::Config::default().page_size(PAGE_SIZE)).default_backoff());
    let (mut current, mut listed) = (BTreeMap::new(), BTreeMap::new());
    while let Some(event) = events.next().await {
        match event {
            Err(error) => {
                warn!(error = client_error::describe_watch(&error), "cannot read the cluster's CRDs; trying again");
                continue;
            }
            Ok(Event::Init) => {
                listed.clear();
                continue;
            }
            Ok(Event::InitApply(crd)) => {
                listed.insert(crd.name_any(), Arc::new(without_schemas(crd)));
                continue;
            }
            Ok(Event::InitDone) => {
                current = mem::take(&mut listed);
                info!(count = current.len(), "read the cluster's CRDs");
            }
            Ok(Event::Apply(crd)) => drop(current.insert(crd.name_any(), Arc::new(without_schemas(crd)))),
            Ok(Event::Delete(crd)) => drop(current.remove(&crd.name_any())),
        }
        let crds: Vec<_> = current.values().cloned().collect();
        let versions = crds.iter().map(Arc::as_ref).collect();
        published.send_replace(Some(Arc::new(Definitions { crds, versions })));
    }
}
