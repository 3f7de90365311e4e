//! The request of an AdmissionReview, as the API server sends it.

use std::fmt;

use capikit_machinery::limits::MAX_OBJECT_BYTES;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct Review<'a> {
    pub(super) api_version: ReviewVersion,
    pub(super) kind: ReviewKind,
    #[serde(borrow)]
    pub(super) request: Request<'a>,
}

#[derive(Deserialize, Serialize)]
pub(super) enum ReviewVersion {
    #[serde(rename = "admission.k8s.io/v1")]
    V1,
    #[serde(rename = "admission.k8s.io/v1beta1")]
    V1Beta1,
}

#[derive(Deserialize, Serialize)]
pub(super) enum ReviewKind {
    AdmissionReview,
}

/// The objects stay unread at first, so that one which cannot be read still gets an answer.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct Request<'a> {
    pub(super) uid: String,
    pub(super) operation: Operation,
    pub(super) resource: Option<Resource>,
    pub(super) sub_resource: Option<String>,
    name: Option<String>,
    namespace: Option<String>,
    #[serde(borrow)]
    object: Option<&'a RawValue>,
    #[serde(borrow)]
    old_object: Option<&'a RawValue>,
    #[cfg(feature = "server")]
    #[serde(borrow)]
    pub(super) user_info: Option<&'a RawValue>,
    #[cfg(feature = "server")]
    #[serde(borrow)]
    pub(super) dry_run: Option<&'a RawValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Operation {
    Create,
    Update,
    Delete,
    Connect,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Resource {
    pub(super) group: String,
    pub(super) resource: String,
}

/// The object that a request is about. What is not known is empty.
pub(super) struct Subject {
    pub(super) group: String,
    pub(super) kind: String,
    pub(super) namespace: String,
    pub(super) name: String,
}

/// As much of an object as names it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Head {
    api_version: String,
    kind: String,
    metadata: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Names {
    namespace: Option<String>,
    name: Option<String>,
    generate_name: Option<String>,
}

impl Request<'_> {
    pub(super) fn object(&self) -> Result<Value, String> {
        read("request.object", self.object)
    }

    /// The stored object. An update must have it.
    pub(super) fn old_object(&self) -> Result<Option<Value>, String> {
        let is_there = match self.operation {
            Operation::Update => true,
            Operation::Delete => self.old_object.is_some(),
            Operation::Create | Operation::Connect => false,
        };
        is_there.then(|| read("request.oldObject", self.old_object)).transpose()
    }

    /// The object with the name and namespace that only the request may have so far.
    pub(super) fn placed(&self, object: &Value) -> Value {
        let mut placed = object.clone();
        for (key, known) in [("name", &self.name), ("namespace", &self.namespace)] {
            let own = &object["metadata"][key];
            if let Some(known) = given(known).filter(|_| own.is_null() || own == "") {
                json_patch::merge(&mut placed, &json!({"metadata": {key: known}}));
            }
        }
        placed
    }

    pub(super) fn subject(&self) -> Subject {
        let head = self.object.or(self.old_object).and_then(|object| serde_json::from_str(object.get()).ok());
        let Head { api_version, kind, metadata } = head.unwrap_or_default();
        let name = given(&metadata.name).or(given(&self.name)).or(given(&metadata.generate_name));
        Subject {
            group: api_version.split_once('/').map_or("", |(group, _)| group).into(),
            kind,
            namespace: given(&metadata.namespace).or(given(&self.namespace)).unwrap_or_default().into(),
            name: name.unwrap_or_default().into(),
        }
    }
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

fn read(place: &str, object: Option<&RawValue>) -> Result<Value, String> {
    let json = object.ok_or_else(|| format!("{place} is missing"))?.get();
    if json.len() > MAX_OBJECT_BYTES {
        return Err(format!("{place} has more than {} MiB", MAX_OBJECT_BYTES >> 20));
    }
    match json.parse() {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(format!("{place} is not an object")),
        Err(error) => Err(format!("{place} cannot be read: {error}")),
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.kind.is_empty() { "the object" } else { &self.kind })?;
        match (&*self.namespace, &*self.name) {
            (_, "") => Ok(()),
            ("", name) => write!(f, " {name}"),
            (namespace, name) => write!(f, " {namespace}/{name}"),
        }
    }
}
