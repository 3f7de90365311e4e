//! Runs one admission function: reads a review's objects as its type, and turns its result into the response.

use std::{future::ready, sync::Arc, time::Duration};

use capikit_client::failure;
use capikit_machinery::typed_edit;
use capikit_meta::{Finding, Severity, from_json};
use futures::{FutureExt, future::BoxFuture};
use kube::{Resource, core::ApiResource};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::time;
use tracing::warn;

use super::{Request, Result};
use crate::admission::{
    request::{Operation, Request as RawRequest},
    response::{Response, Status},
};

/// When a function runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Mutate,
    Validate,
    ValidateDelete,
}

impl Phase {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Mutate => "mutate",
            Self::Validate => "validate",
            Self::ValidateDelete => "validate-delete",
        }
    }

    pub(super) fn operations(self) -> &'static [Operation] {
        match self {
            Self::Mutate | Self::Validate => &[Operation::Create, Operation::Update],
            Self::ValidateDelete => &[Operation::Delete],
        }
    }
}

type Running = BoxFuture<'static, Result<Response>>;

/// One function, without its types.
#[derive(Clone)]
pub(super) struct Handler {
    pub(super) phase: Phase,
    pub(super) resource: ApiResource,
    start: Arc<dyn Fn(&RawRequest<'_>) -> Running + Send + Sync>,
}

impl Handler {
    pub(super) fn defaulting<K, F>(function: impl Fn(Request<K>) -> F + Send + Sync + 'static) -> Self
    where
        K: Resource<DynamicType = ()> + Serialize + DeserializeOwned + 'static,
        F: Future<Output = Result<K>> + Send + 'static,
    {
        Self::new(Phase::Mutate, move |request: Request<K>, _, sent| {
            let (before, defaulted) = (serde_json::to_value(&request.object), function(request));
            Box::pin(async move {
                let after = serde_json::to_value(defaulted.await?)?;
                let edited = typed_edit::apply::<K>(&sent, &before?, &after);
                Ok(Response::default().patched(&json_patch::diff(&sent, &edited)))
            })
        })
    }

    pub(super) fn validating<K, F>(phase: Phase, function: impl Fn(Request<K>) -> F + Send + Sync + 'static) -> Self
    where
        K: Resource<DynamicType = ()> + DeserializeOwned + 'static,
        F: Future<Output = Result<Vec<Finding>>> + Send + 'static,
    {
        Self::new(phase, move |request, raw, _| {
            let (subject, findings) = (raw.subject(), function(request));
            Box::pin(async move { Ok(Response::verdict(subject, &findings.await?)) })
        })
    }

    /// `start` also gets the request as it came, and its object as JSON.
    fn new<K: Resource<DynamicType = ()> + DeserializeOwned>(
        phase: Phase,
        start: impl Fn(Request<K>, &RawRequest<'_>, Value) -> Running + Send + Sync + 'static,
    ) -> Self {
        let start = move |raw: &RawRequest<'_>| match read(raw) {
            Ok((request, sent)) => start(request, raw, sent),
            Err(refusal) => ready(Ok(*refusal)).boxed(),
        };
        Self { phase, resource: ApiResource::erase::<K>(&()), start: Arc::new(start) }
    }

    pub(super) fn path(&self) -> String {
        format!("/{}/{}/{}", self.phase.name(), self.resource.api_version, self.resource.plural)
    }

    pub(super) async fn respond(&self, request: &RawRequest<'_>, time_left: Duration) -> Response {
        // A configuration that was written by hand may send more than the function is meant for.
        let is_subresource = request.sub_resource.as_ref().is_some_and(|name| !name.is_empty());
        if is_subresource || !self.phase.operations().contains(&request.operation) {
            return Response::default();
        }
        // The function is stopped early, so that the refusal that says why still finds the API server waiting.
        let why = match time::timeout(time_left * 4 / 5, (self.start)(request)).await {
            Ok(Ok(response)) => return response,
            Ok(Err(error)) => failure::describe_with_sources(&*error),
            Err(_) => "the webhook did not decide in time".to_owned(),
        };
        // The reason can quote the object, so only the caller gets it.
        warn!(route = self.path(), "refusing a review: its function failed or was late");
        Status::internal(format!("{}: {why}", request.subject())).into()
    }
}

/// The typed request with its object as it was sent, or else the refusal.
fn read<K: Resource<DynamicType = ()> + DeserializeOwned>(
    raw: &RawRequest<'_>,
) -> std::result::Result<(Request<K>, Value), Box<Response>> {
    let malformed = |why: String| Box::new(Status::bad_request(format!("{}: {why}", raw.subject())).into());
    let stored = raw.old_object().map_err(malformed)?;
    let (sent, stored) = match raw.operation {
        Operation::Delete => (stored.ok_or_else(|| malformed("request.oldObject is missing".into()))?, None),
        _ => (raw.object().map_err(malformed)?, stored),
    };
    // The types of kube's derive read any kind at any version.
    let (api_version, kind) = (K::api_version(&()), K::kind(&()));
    if sent["apiVersion"] != *api_version || sent["kind"] != *kind {
        return Err(malformed(format!("this webhook is for {kind} at {api_version}")));
    }

    let typed = |object: &Value| from_json::<K>(&raw.placed(object).to_string());
    let object = typed(&sent).map_err(|error| {
        let finding = Finding::new(Severity::Error, "undecodable", error.path, error.message);
        Box::new(Response::verdict(raw.subject(), &[finding]))
    })?;
    let old = stored.as_ref().map(typed).transpose();
    let old = old.map_err(|error| malformed(format!("the stored object cannot be read: {error}")))?;
    let user = read_field("userInfo", raw.user_info).map_err(malformed)?;
    let dry_run = read_field("dryRun", raw.dry_run).map_err(malformed)?;
    Ok((Request { object, old, user, dry_run }, sent))
}

fn read_field<T: DeserializeOwned + Default>(
    name: &str,
    field: Option<&serde_json::value::RawValue>,
) -> std::result::Result<T, String> {
    let Some(json) = field else { return Ok(T::default()) };
    from_json(json.get()).map_err(|error| format!("request.{name} cannot be read: {error}"))
}
