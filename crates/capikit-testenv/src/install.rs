//! Applies CRDs and webhook configurations, and waits until they are in force.

use std::{collections::BTreeMap, fmt::Debug};

use k8s_openapi::{
    api::core::v1::LimitRange, apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition,
};
use kube::{
    Api, Client, Resource, ResourceExt,
    api::{ObjectMeta, Patch, PatchParams, PostParams},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::{error::Error, wait};

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// The name of the webhook that shows when configurations are in force, and the label of what it matches.
const MARKER: &str = "marker.testenv.capikit";

/// A kind that `kube::Api` can write.
pub(crate) trait Object: Resource<DynamicType = ()> + Clone + Debug + Serialize + DeserializeOwned {}

impl<K: Resource<DynamicType = ()> + Clone + Debug + Serialize + DeserializeOwned> Object for K {}

pub(crate) async fn crds(client: Client, crds: &[CustomResourceDefinition]) -> Result<(), Error> {
    let api = Api::all(client);
    apply(&api, crds).await?;
    for name in crds.iter().map(ResourceExt::name_any) {
        established(&api, &name).await.map_err(Error::while_trying(format!("establish the CRD {name}")))?;
    }
    Ok(())
}

pub(crate) async fn webhooks<K: Object>(client: Client, configurations: &[K]) -> Result<(), Error> {
    if configurations.is_empty() {
        return Ok(());
    }
    apply(&Api::all(client.clone()), configurations).await?;
    in_force::<K>(client).await.map_err(Error::while_trying(format!("wait for each {}", K::kind(&()))))
}

async fn apply<K: Object>(api: &Api<K>, objects: &[K]) -> Result<(), Error> {
    for object in objects {
        let name = object.name_any();
        let applied = api.patch(&name, &PatchParams::apply("test").force(), &Patch::Apply(object)).await;
        applied.map_err(Error::while_trying(format!("install the {} {name:?}", K::kind(&()))))?;
    }
    Ok(())
}

async fn established(api: &Api<CustomResourceDefinition>, name: &str) -> Result<(), Cause> {
    // The inner error is final: a name that another CRD has does not become free by waiting.
    let verdict = || async {
        for condition in api.get(name).await?.status.and_then(|status| status.conditions).unwrap_or_default() {
            match (&*condition.type_, &*condition.status) {
                ("NamesAccepted", "False") => return Ok(Err(condition.message.unwrap_or_default().into())),
                ("Established", "True") => return Ok(Ok(())),
                _ => {}
            }
        }
        Err(Cause::from("it is still not Established"))
    };
    wait::retry(verdict).await?
}

/// A configuration has no status. But the API server learns of those of one kind in order, so all are in force once a
/// later one is. That one names a Service which does not exist, and so refuses a marked LimitRange, a kind that the
/// webhooks under test are unlikely to intercept.
async fn in_force<K: Object>(client: Client) -> Result<(), Cause> {
    let (configurations, probes) = (Api::<K>::all(client.clone()), Api::namespaced(client, "default"));
    // The label of an earlier marker, which may still be in force, must not match. So each has a value of its own.
    let version = configurations.list_metadata(&Default::default()).await?.metadata.resource_version;
    let labels = BTreeMap::from([(MARKER.to_owned(), version.unwrap_or_default())]);
    let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "resources": ["limitranges"], "operations": ["*"]});
    let marker = json!({
        "metadata": {"generateName": "testenv-marker-"},
        "webhooks": [{
            "name": MARKER,
            "clientConfig": {"service": {"namespace": "default", "name": "testenv-marker"}},
            "rules": [rule],
            "objectSelector": {"matchLabels": labels},
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
        }],
    });
    let marker = configurations.create(&PostParams::default(), &serde_json::from_value(marker)?).await?;

    let metadata = ObjectMeta { name: Some(marker.name_any()), labels: Some(labels), ..ObjectMeta::default() };
    let probe = LimitRange { metadata, ..LimitRange::default() };
    let dry_run = PostParams { dry_run: true, ..PostParams::default() };
    let refused = wait::retry(|| async {
        match probes.create(&dry_run, &probe).await {
            Err(kube::Error::Api(status)) if status.message.contains(MARKER) => Ok(()),
            Err(error) => Err(Cause::from(error)),
            Ok(_) => Err("the API server does not act on it".into()),
        }
    });
    let refused = refused.await;
    configurations.delete(&marker.name_any(), &Default::default()).await?;
    refused
}
