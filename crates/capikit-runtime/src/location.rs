//! The place of one object on the API server, and the requests for it.
//!
//! Answers are taken as text and parsed here, because kube logs an answer that it cannot parse, secrets and all.

use std::fmt;

use capikit_meta::from_json;
use kube::{
    Client, Resource,
    api::{GetParams, Patch, PatchParams, Request},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::Error;

/// One of the two ways by which an object is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// Everything but the status.
    Main,
    Status,
}

pub(crate) struct Location {
    collection: Request,
    name: String,
    /// Such as `Machine prod/a`.
    description: String,
}

impl Location {
    /// Names often come from other objects and go into a URL, so one that would lead elsewhere is refused.
    pub(crate) fn new<K: Resource>(
        of_type: &K::DynamicType,
        namespace: Option<&str>,
        name: &str,
    ) -> Result<Self, Error> {
        let (kind, namespace) = (K::kind(of_type), namespace.filter(|namespace| !namespace.is_empty()));
        let is_segment = |text: &str| !matches!(text, "" | "." | "..") && !text.contains(['/', '%', '?', '#']);
        if let Some(wrong) = namespace.into_iter().chain([name]).find(|text| !is_segment(text)) {
            return Err(Error::unusable(format!("address the {kind}"), format!("{wrong:?} is not a name")));
        }
        let description = match namespace {
            Some(namespace) => format!("{kind} {namespace}/{name}"),
            None => format!("{kind} {name}"),
        };
        Ok(Self { collection: Request::new(K::url_path(of_type, namespace)), name: name.into(), description })
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, client: &Client) -> Result<T, Error> {
        let request = self.collection.get(&self.name, &GetParams::default()).map_err(kube::Error::BuildRequest);
        let answer = async { client.request_text(request?).await };
        self.parse(&answer.await.map_err(|error| Error::from_kube(format!("read {self}"), error))?)
    }

    /// Like [`get`](Self::get), with `None` for an object that does not exist.
    pub(crate) async fn find<T: DeserializeOwned>(&self, client: &Client) -> Result<Option<T>, Error> {
        match self.get(client).await {
            Err(error) if error.is_missing_object() => Ok(None),
            found => found.map(Some),
        }
    }

    /// Sends a JSON merge patch, and returns the object as it is then stored.
    pub(crate) async fn merge(&self, client: &Client, part: Part, patch: &Value) -> Result<Value, Error> {
        let (params, patch) = (PatchParams::default(), Patch::Merge(patch));
        let (request, action) = match part {
            Part::Main => (self.collection.patch(&self.name, &params, &patch), "write"),
            Part::Status => {
                (self.collection.patch_subresource("status", &self.name, &params, &patch), "write the status of")
            }
        };
        let answer = async { client.request_text(request.map_err(kube::Error::BuildRequest)?).await };
        self.parse(&answer.await.map_err(|error| Error::from_kube(format!("{action} {self}"), error))?)
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self, json: &str) -> Result<T, Error> {
        from_json(json).map_err(|error| Error::Mismatch { object: self.to_string(), error })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}
