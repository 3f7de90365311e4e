//! An API server with the example provider beside it.
//!
//! The provider must be a process that can be killed. Cargo builds no example for a single test binary, so the test
//! starts itself a second time, and that copy runs the provider.

use std::{
    env,
    fmt::Debug,
    fs,
    net::{SocketAddr, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
};

use anyhow::{Context, Result, ensure};
use capikit::{testenv::TestEnv, v1beta2::conditions::HasConditions};
use capikit_testenv::{eventually, free_ports};
use k8s_openapi::NamespaceResourceScope;
use kube::{Api, Client, Resource, api::Patch};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::provider;

/// Set in the copy of the test that is the provider, to its arguments as JSON.
const ARGUMENTS: &str = "DEMO_PROVIDER_ARGUMENTS";

/// The provider's whole life, if this process is the copy.
pub(super) fn as_provider() -> Option<impl Future<Output = Result<()>>> {
    let arguments = env::var(ARGUMENTS).ok()?;
    Some(async move {
        let [kubeconfig, address, certificate, key, cloud]: [String; 5] = serde_json::from_str(&arguments)?;
        provider::run(&kubeconfig, address.parse()?, [&certificate, &key], &cloud).await
    })
}

pub(super) trait Object:
    Resource<DynamicType = (), Scope = NamespaceResourceScope> + Clone + Debug + Serialize + DeserializeOwned
{
}

impl<K> Object for K where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope> + Clone + Debug + Serialize + DeserializeOwned
{
}

pub(super) struct Rig {
    provider: Option<Child>,
    address: SocketAddr,
    cloud: TempDir,
    env: TestEnv,
}

impl Rig {
    pub(super) async fn start() -> Result<Self> {
        let (env, [port]) = (TestEnv::cluster_api().await?, free_ports()?);
        let address = SocketAddr::from(([127, 0, 0, 1], port));
        let (crds, webhooks) =
            provider::manifests(&format!("https://{address}"), env.webhook_certificate().pem.clone().into())?;
        env.install(&crds).await?;
        env.install_webhooks(&[webhooks.mutating], &[webhooks.validating]).await?;
        let mut rig = Self { provider: None, address, cloud: tempfile::tempdir()?, env };
        rig.start_provider().await?;
        Ok(rig)
    }

    pub(super) async fn start_provider(&mut self) -> Result<()> {
        let tls = self.env.webhook_certificate();
        let arguments = json!([self.env.kubeconfig(), self.address, tls.file, tls.key_file, self.cloud()]);
        let mut copy = Command::new(env::current_exe()?);
        // The test harness names a thread after its test.
        copy.args(["--ignored", "--exact", thread::current().name().context("the test has no name")?]);
        self.provider = Some(copy.env_clear().env(ARGUMENTS, arguments.to_string()).stdout(Stdio::null()).spawn()?);
        eventually(|| async { Ok(TcpStream::connect(self.address)?) }).await.map(drop)
    }

    /// Ends it with SIGKILL, which leaves it no time to finish anything.
    pub(super) fn kill_provider(&mut self) -> Result<()> {
        let mut provider = self.provider.take().context("no provider is running")?;
        provider.kill()?;
        provider.wait()?;
        Ok(())
    }

    pub(super) fn cloud(&self) -> &Path {
        self.cloud.path()
    }

    /// The networks and servers that exist, sorted.
    pub(super) fn in_cloud(&self) -> Result<Vec<String>> {
        let names = fs::read_dir(self.cloud())?.map(|entry| Ok(entry?.file_name().display().to_string()));
        let mut names = names.collect::<Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }

    pub(super) fn client(&self) -> Client {
        self.env.client()
    }

    pub(super) fn api<K: Object>(&self) -> Api<K> {
        Api::default_namespaced(self.client())
    }

    pub(super) async fn create<K: Object>(&self, object: Value) -> Result<K> {
        Ok(self.api().create(&Default::default(), &serde_json::from_value(object)?).await?)
    }

    pub(super) async fn merge<K: Object>(&self, name: &str, patch: Value) -> kube::Result<K> {
        self.api().patch(name, &Default::default(), &Patch::Merge(patch)).await
    }

    /// The object, once a condition has this reason at the present generation.
    pub(super) async fn wait_for<K: Object + HasConditions>(
        &self,
        name: &str,
        r#type: &str,
        reason: &str,
    ) -> Result<K> {
        eventually(|| async {
            let object = self.api::<K>().get(name).await?;
            let has_reason = object.condition(r#type).is_some_and(|condition| condition.reason == reason);
            ensure!(has_reason && object.is_condition_current(r#type), "{type} is not {reason}: {object:?}");
            Ok(object)
        })
        .await
    }

    pub(super) async fn wait_until_gone<K: Object>(&self, name: &str) -> Result<()> {
        eventually(|| async {
            ensure!(self.api::<K>().get_opt(name).await?.is_none(), "{name} is still there");
            Ok(())
        })
        .await
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = self.kill_provider();
    }
}

/// The field and message of each cause for which a request was refused.
pub(super) fn causes(outcome: kube::Result<impl Debug>) -> Vec<String> {
    let Err(kube::Error::Api(status)) = outcome else { panic!("it was not refused: {outcome:?}") };
    let causes = status.details.iter().flat_map(|details| &details.causes);
    causes.map(|cause| format!("{}: {}", cause.field, cause.message)).collect()
}
