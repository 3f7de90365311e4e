//! Watches the cluster's CRDs, to know at which version each kind is served.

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
use tokio::{sync::watch, task::JoinSet};
use tracing::{info, warn};

use crate::failure;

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
#[derive(Debug)]
pub struct Definitions {
    crds: Vec<Arc<CustomResourceDefinition>>,
    versions: CrdVersions,
}

impl Definitions {
    /// The version and contract of each kind that claims a contract.
    pub fn versions(&self) -> &CrdVersions {
        &self.versions
    }

    /// Where to read a kind, if it has a CRD: at the version of its contract, else preferably as it is stored.
    pub fn resource(&self, group: &str, kind: &str) -> Option<ApiResource> {
        let spec = self.crds.iter().map(|crd| &crd.spec).find(|spec| spec.group == group && spec.names.kind == kind)?;
        let fallback = || Some(&*spec.versions.iter().max_by_key(|version| (version.served, version.storage))?.name);
        let version = self.versions.version_of(group, kind).or_else(fallback)?;
        Some(ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, kind), &spec.names.plural))
    }
}

/// Nothing before the first attempt to list the CRDs, then why it failed, and from the first success on the CRDs.
type Published = Option<Result<Arc<Definitions>, String>>;

/// Follows the CRDs of a cluster until it is dropped. While the cluster is away, the last ones stand.
#[derive(Debug)]
pub struct CrdWatch {
    published: watch::Receiver<Published>,
    /// Dropping the set ends its task.
    _task: JoinSet<()>,
}

impl CrdWatch {
    /// Starts to watch, on the current tokio runtime.
    pub fn start(client: Client) -> Self {
        let (publisher, published) = watch::channel(None);
        Self { published, _task: JoinSet::from_iter([keep_current(client, publisher)]) }
    }

    /// The CRDs, once they have been read. This never waits.
    pub fn current(&self) -> Option<Arc<Definitions>> {
        self.published.borrow().clone()?.ok()
    }

    /// Waits until the CRDs have been read, through any number of failures.
    pub async fn wait(&self) -> Option<Arc<Definitions>> {
        self.published.clone().wait_for(|published| matches!(published, Some(Ok(_)))).await.ok()?.clone()?.ok()
    }

    /// Waits for the first attempt to read the CRDs.
    ///
    /// # Errors
    ///
    /// Why no attempt has succeeded so far.
    pub async fn attempt(&self) -> Result<Arc<Definitions>, String> {
        let published = self.published.clone().wait_for(Option::is_some).await.ok().and_then(|found| found.clone());
        published.unwrap_or_else(|| Err("the watch has ended".to_owned()))
    }
}

/// Publishes the CRDs after each complete list and each change.
async fn keep_current(client: Client, published: watch::Sender<Published>) {
    let api = Api::<Object<Outline, NotUsed>>::all_with(client, &ApiResource::erase::<CustomResourceDefinition>(&()));
    let mut events = pin!(watcher(api, watcher::Config::default().page_size(PAGE_SIZE)).default_backoff());
    let (mut current, mut listed) = (BTreeMap::new(), BTreeMap::new());
    while let Some(event) = events.next().await {
        match event {
            Err(error) => {
                let error = failure::describe_watch(&error);
                warn!(error, "cannot read the cluster's CRDs; trying again");
                if !matches!(*published.borrow(), Some(Ok(_))) {
                    published.send_replace(Some(Err(error)));
                }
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
        published.send_replace(Some(Ok(Arc::new(Definitions { crds, versions }))));
    }
}
