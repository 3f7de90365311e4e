//! Reads objects from the API server.
//!
//! Answers are taken as text and parsed here, because kube logs an answer that it cannot parse.

use std::sync::Arc;

use capikit_client::{crds::Definitions, failure};
use capikit_v1beta2::{ClusterClass, labels};
use capikit_validate::{Related, outline};
use kube::{
    Client, Resource,
    api::{DynamicObject, GetParams, ListMeta, ListParams, Request},
    core::request,
};
use prometheus_client::metrics::counter::Counter;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use tokio::sync::Semaphore;

use super::{
    classes::Classes,
    query::{Query, Selection, hub_resource},
};

const PAGE_SIZE: u32 = 500;

/// How many lists are read at once. Each holds megabytes, and after an outage many reviews want one at the same time.
const CONCURRENT_LISTS: usize = 2;

/// How current a list must be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Freshness {
    Exact,
    /// The API server's own cache will do. It answers at once, and in one page.
    Recent,
}

pub(super) struct Reads {
    client: Client,
    count: Counter,
    classes: Classes,
    lists: Semaphore,
}

impl Reads {
    pub(super) fn new(client: Client, count: Counter) -> Self {
        Self { client, count, classes: Classes::default(), lists: Semaphore::new(CONCURRENT_LISTS) }
    }

    pub(super) async fn answer(
        &self,
        query: &Query,
        freshness: Freshness,
        definitions: &Definitions,
    ) -> Result<Vec<Arc<Related>>, Cause> {
        let installed = query.installed_resource(definitions);
        let is_installed = installed.is_some();
        // A CRD of ours may have been applied too recently to be known.
        let Some(resource) = installed.or_else(|| hub_resource(&query.group, &query.kind)) else {
            return Ok(Vec::new());
        };
        let request = Request::new(DynamicObject::url_path(&resource, query.namespace.as_deref()));
        let params = match freshness {
            Freshness::Exact => ListParams::default().limit(PAGE_SIZE),
            Freshness::Recent => ListParams::default().match_any(),
        };
        let found = match &query.selection {
            Selection::Named(name) if query.kind == ClusterClass::kind(&()) => self.class(&request, name).await,
            Selection::Named(name) => self.get(&request, name).await.map(|(object, _)| vec![object]),
            Selection::All => self.list(&request, params).await,
            Selection::InCluster(name) => {
                self.list(&request, params.labels(&format!("{}={name}", labels::CLUSTER_NAME))).await
            }
        };
        match found {
            // A 404 that names no object means that the version is not served, which hides the objects of a CRD.
            Err(Cause::Client(kube::Error::Api(status)))
                if failure::is_missing_object(&status) || status.code == 404 && !is_installed =>
            {
                Ok(Vec::new())
            }
            found => found,
        }
    }

    /// A class is large, and rules compile its variables. So if it was read before, its metadata tells whether that
    /// copy will do.
    async fn class(&self, request: &Request, name: &str) -> Result<Vec<Arc<Related>>, Cause> {
        let path = format!("{}/{name}", request.url_path);
        if let Some(known) = self.classes.get(&path) {
            let current: Value = self.send(request.get_metadata(name, &GetParams::default())).await?.parse()?;
            if ["uid", "resourceVersion"].iter().all(|key| current["metadata"][key] == known.json()["metadata"][key]) {
                return Ok(vec![known]);
            }
        }
        let (class, bytes) = self.get(request, name).await?;
        self.classes.insert(path, class.clone(), bytes);
        Ok(vec![class])
    }

    /// An object, and the size of its JSON.
    async fn get(&self, request: &Request, name: &str) -> Result<(Arc<Related>, usize), Cause> {
        let text = self.send(request.get(name, &GetParams::default())).await?;
        let mut object: Value = text.parse()?;
        object.get_mut("metadata").and_then(Value::as_object_mut).and_then(|metadata| metadata.remove("managedFields"));
        Ok((Arc::new(Related::new(object)), text.len()))
    }

    async fn list(&self, request: &Request, mut params: ListParams) -> Result<Vec<Arc<Related>>, Cause> {
        #[derive(Deserialize)]
        struct Page<'a> {
            metadata: ListMeta,
            #[serde(borrow)]
            items: Vec<&'a RawValue>,
        }

        let (mut objects, _turn) = (Vec::new(), self.lists.acquire().await);
        loop {
            let text = self.send(request.list(&params)).await?;
            let page: Page<'_> = serde_json::from_str(&text)?;
            for item in page.items {
                objects.push(Arc::new(Related::packed(&outline(item.get().parse()?))));
            }
            params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                return Ok(objects);
            }
        }
    }

    async fn send(&self, request: Result<hyper::Request<Vec<u8>>, request::Error>) -> Result<String, Cause> {
        self.count.inc();
        Ok(self.client.request_text(request.map_err(kube::Error::BuildRequest)?).await?)
    }
}

/// Why a read failed.
#[derive(Debug, thiserror::Error)]
pub(in crate::server) enum Cause {
    #[error("{}", match .0 { kube::Error::Api(status) => status.message.clone(), other => failure::describe(other) })]
    Client(#[from] kube::Error),
    #[error("the API server's answer cannot be read")]
    Answer(#[from] serde_json::Error),
    #[error("the API server did not answer in time")]
    Late,
}

impl Cause {
    /// For the log: without the API server's message, which can quote an object.
    pub(in crate::server) fn summary(&self) -> String {
        match self {
            Self::Client(error) => failure::describe(error),
            other => other.to_string(),
        }
    }
}
