//! Reads related objects from the API server when an admission rule asks for them.
//!
//! There is no cache, because it would miss an object that was applied just before.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    sync::Arc,
};

use capikit_client::{
    crds::{CrdWatch, Definitions},
    failure,
};
use capikit_machinery::names;
use capikit_v1beta2::{cluster, controlplane::KubeadmControlPlane, ipam::IPAddressClaim};
use capikit_validate::{Lookup, Related};
use kube::{
    Client, Resource,
    api::{ApiResource, DynamicObject, GetParams, ListMeta, ListParams, Request},
};
use serde::Deserialize;
use serde_json::Value;
use tokio::{
    runtime::Handle,
    time::{self, Instant},
};

const PAGE_SIZE: u32 = 500;

/// The cluster that the server reads from.
pub(super) struct Cluster {
    client: Client,
    crds: CrdWatch,
}

impl Cluster {
    pub(super) fn watch(client: Client) -> Self {
        Self { crds: CrdWatch::start(client.clone()), client }
    }

    /// The CRDs, once they have been read. This never waits.
    pub(super) fn definitions(&self) -> Option<Arc<Definitions>> {
        self.crds.current()
    }

    /// A lookup for one review, to be used on a blocking thread.
    pub(super) fn lookup(&self, deadline: Instant) -> LiveLookup<'_> {
        LiveLookup { cluster: self, deadline, known: RefCell::default(), failure: OnceCell::new() }
    }

    async fn read(&self, query: &Query) -> Result<Vec<Value>, Cause> {
        let installed = self.crds.wait().await.ok_or(Cause::Late)?.resource(&query.group, &query.kind);
        let is_installed = installed.is_some();
        let Some(resource) = query.hub_resource().or(installed) else { return Ok(Vec::new()) };

        let request = Request::new(DynamicObject::url_path(&resource, query.namespace.as_deref()));
        let found = match &query.name {
            Some(name) => self.get(&request, name).await,
            None => self.list(&request).await,
        };
        match found {
            // A 404 that names no object means that the version is not served, which hides the objects of a CRD.
            Err(Cause::Client(kube::Error::Api(status)))
                if status.code == 404
                    && (!is_installed || status.details.as_ref().is_some_and(|details| !details.name.is_empty())) =>
            {
                Ok(Vec::new())
            }
            found => found,
        }
    }

    // These two parse the text themselves, because kube logs an answer that it cannot parse.
    async fn get(&self, request: &Request, name: &str) -> Result<Vec<Value>, Cause> {
        let request = request.get(name, &GetParams::default()).map_err(kube::Error::BuildRequest)?;
        Ok(vec![self.client.request_text(request).await?.parse()?])
    }

    async fn list(&self, request: &Request) -> Result<Vec<Value>, Cause> {
        #[derive(Deserialize)]
        struct Page {
            metadata: ListMeta,
            items: Vec<Value>,
        }

        let (mut objects, mut params) = (Vec::new(), ListParams::default().limit(PAGE_SIZE));
        loop {
            let request = request.list(&params).map_err(kube::Error::BuildRequest)?;
            let page: Page = serde_json::from_str(&self.client.request_text(request).await?)?;
            objects.extend(page.items);
            params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                return Ok(objects);
            }
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Query {
    group: String,
    kind: String,
    namespace: Option<String>,
    name: Option<String>,
}

impl Query {
    fn hub_resource(&self) -> Option<ApiResource> {
        [
            ApiResource::erase::<cluster::Cluster>(&()),
            ApiResource::erase::<cluster::ClusterClass>(&()),
            ApiResource::erase::<cluster::Machine>(&()),
            ApiResource::erase::<cluster::MachineSet>(&()),
            ApiResource::erase::<cluster::MachineDeployment>(&()),
            ApiResource::erase::<cluster::MachinePool>(&()),
            ApiResource::erase::<IPAddressClaim>(&()),
        ]
        .into_iter()
        .find(|resource| resource.group == self.group && resource.kind == self.kind)
    }

    /// Whether the server's role covers the kind. It does not cover a provider's templates.
    fn is_in_scope(&self) -> bool {
        self.group == KubeadmControlPlane::group(&()) || self.hub_resource().is_some()
    }

    /// The names come from the object under review and go into a URL. One that no object can have finds nothing.
    fn can_match(&self) -> bool {
        [&self.namespace, &self.name].into_iter().flatten().all(|name| names::dns_subdomain(name).is_ok())
    }
}

/// Asks for each thing once. [`Lookup`] cannot fail, so the first failure is kept, to replace the review's answer.
pub(super) struct LiveLookup<'a> {
    cluster: &'a Cluster,
    deadline: Instant,
    known: RefCell<HashMap<Query, Vec<Arc<Related>>>>,
    failure: OnceCell<LookupFailure>,
}

impl LiveLookup<'_> {
    pub(super) fn into_failure(self) -> Option<LookupFailure> {
        self.failure.into_inner()
    }

    fn find(&self, group: &str, kind: &str, namespace: Option<&str>, name: Option<&str>) -> Vec<Arc<Related>> {
        let [namespace, name] = [namespace, name].map(|text| text.map(str::to_owned));
        let query = Query { group: group.to_owned(), kind: kind.to_owned(), namespace, name };
        if self.failure.get().is_some() || !query.is_in_scope() || !query.can_match() {
            return Vec::new();
        }
        self.known.borrow_mut().entry(query).or_insert_with_key(|query| self.fetch(query)).clone()
    }

    fn fetch(&self, query: &Query) -> Vec<Arc<Related>> {
        let read = Handle::current().block_on(time::timeout_at(self.deadline, self.cluster.read(query)));
        let objects = read.unwrap_or(Err(Cause::Late)).unwrap_or_else(|cause| {
            let Query { kind, namespace, name, .. } = query;
            let what = match (namespace, name) {
                (Some(namespace), Some(name)) => format!("{kind} {namespace}/{name}"),
                (Some(namespace), None) => format!("the {kind} objects of namespace {namespace}"),
                (None, _) => format!("the {kind} objects"),
            };
            self.failure.get_or_init(|| LookupFailure { kind: kind.clone(), what, cause });
            Vec::new()
        });
        objects.into_iter().map(Related::new).map(Arc::new).collect()
    }
}

impl Lookup for LiveLookup<'_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.find(group, kind, Some(namespace), Some(name)).pop()
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.find(group, kind, namespace.filter(|namespace| !namespace.is_empty()), None)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the webhook cannot read {what}, which this check needs: {cause}")]
pub(super) struct LookupFailure {
    pub(super) kind: String,
    what: String,
    pub(super) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{}", match .0 { kube::Error::Api(status) => status.message.clone(), other => failure::describe(other) })]
    Client(#[from] kube::Error),
    #[error("the API server's answer cannot be read")]
    Answer(#[from] serde_json::Error),
    #[error("the API server did not answer in time")]
    Late,
}

impl Cause {
    /// For the log: without the API server's message, which can quote an object.
    pub(super) fn summary(&self) -> String {
        match self {
            Self::Client(error) => failure::describe(error),
            other => other.to_string(),
        }
    }
}
