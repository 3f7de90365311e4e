//! A management cluster without nodes: the API server, the two webhook servers, and a shell with kubectl.

use std::{env, fs, process::Command};

use anyhow::{Context, Result, ensure};
use capikit_testenv::{TestEnv, free_ports, program_path};
use k8s_openapi::ByteString;
use kube::api::{Patch, PatchParams};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{upstream, webhook_server::WebhookServer};
use crate::{
    cluster::rig::{api, cert_manager, objects_in},
    command, run,
};

pub(super) const CRDS: &str = "customresourcedefinitions";
pub(super) const WEBHOOKS: &str = "mutatingwebhookconfigurations,validatingwebhookconfigurations";
pub(super) const INJECT_CA_FROM: &str = "cert-manager.io/inject-ca-from";

pub(super) struct ManagementCluster {
    pub(super) capikit: WebhookServer,
    /// Stands in for the webhooks of all three providers.
    pub(super) upstream: WebhookServer,
    env: TestEnv,
    /// The shell's working directory, which has `target/manifests`.
    directory: TempDir,
}

impl ManagementCluster {
    /// Starts the API server and generates the manifests. Neither webhook server runs yet.
    pub(super) async fn start() -> Result<Self> {
        let (env, directory, [ours, theirs]) = (TestEnv::start().await?, tempfile::tempdir()?, free_ports()?);
        env.install(&[cert_manager("Issuer")?, cert_manager("Certificate")?]).await?;
        let capikit = WebhookServer::new(vec!["capikit.capikit-system.svc".into()], ours, env.kubeconfig())?;
        let upstream = WebhookServer::new(upstream::hosts(), theirs, env.kubeconfig())?;
        let cluster = Self { capikit, upstream, env, directory };

        let generated = run(command(cluster.directory.path(), &["manifests", "--out", "target/manifests"]), "");
        ensure!(generated.status == 0, "{}", generated.stderr);
        for name in ["4-server", "5-crds", "6-webhooks"] {
            let mut objects = cluster.manifests(name)?;
            objects.iter_mut().for_each(|object| cluster.capikit.attach(object));
            cluster.write(&format!("target/manifests/{name}.yaml"), &objects)?;
        }
        cluster.shell("kubectl create namespace fleet")?;
        Ok(cluster)
    }

    pub(super) fn manifests(&self, name: &str) -> Result<Vec<Value>> {
        objects_in(self.directory.path().join(format!("target/manifests/{name}.yaml")))
    }

    pub(super) fn write(&self, file: &str, objects: &[Value]) -> Result<()> {
        let text = String::from_iter(objects.iter().map(|object| format!("---\n{object}\n")));
        Ok(fs::write(self.directory.path().join(file), text)?)
    }

    /// Runs a script, and returns its standard output. The error has its standard error.
    pub(super) fn shell(&self, script: &str) -> Result<String> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).current_dir(&self.directory).env_clear();
        shell.env("PATH", env::join_paths(program_path("kubectl")?.parent())?);
        shell.env("KUBECONFIG", self.env.kubeconfig()).env("HOME", self.directory.path());
        let done = run(shell, "");
        ensure!(done.status == 0, "{}", done.stderr);
        Ok(done.stdout)
    }

    /// All objects of some resources, which are named as for `kubectl get`.
    pub(super) fn list(&self, resources: &str) -> Result<Vec<Value>> {
        let mut list: Value = self.shell(&format!("kubectl get --all-namespaces {resources} -o json"))?.parse()?;
        Ok(serde_json::from_value(list["items"].take())?)
    }

    pub(super) async fn get(&self, object: &Value) -> Result<Value> {
        Ok(json!(api(&self.env, object).get(name(object)?).await?))
    }

    pub(super) async fn apply(&self, object: &Value) -> Result<()> {
        api(&self.env, object).patch(name(object)?, &PatchParams::apply("test"), &Patch::Apply(object)).await?;
        Ok(())
    }

    /// Does what the missing controllers would: reports each Deployment as rolled out, and injects the CA that
    /// cert-manager's annotation asks for.
    pub(super) async fn act_as_controllers(&self) -> Result<()> {
        let params = PatchParams { field_manager: Some("cert-manager-cainjector".into()), ..PatchParams::default() };
        for object in self.list(&format!("deployments,{CRDS},{WEBHOOKS}"))? {
            let (api, name) = (api(&self.env, &object), name(&object)?);
            if object["kind"] == "Deployment" {
                let mut status = json!({"observedGeneration": object["metadata"]["generation"]});
                for count in ["replicas", "updatedReplicas", "readyReplicas", "availableReplicas"] {
                    status[count] = object["spec"]["replicas"].clone();
                }
                api.patch_status(name, &PatchParams::default(), &Patch::Merge(json!({"status": status}))).await?;
            } else if let Some(patch) = self.ca_injection(&object) {
                api.patch(name, &params, &Patch::Merge(patch)).await?;
            }
        }
        Ok(())
    }

    /// The merge patch that gives an object the CA of its annotation; `None` if it needs none.
    fn ca_injection(&self, object: &Value) -> Option<Value> {
        let source = object["metadata"]["annotations"][INJECT_CA_FROM].as_str()?;
        let server = if source == "capikit-system/capikit" { &self.capikit } else { &self.upstream };
        let bundle = json!(ByteString(server.certificate.clone().into()));
        if let Some(client) = object.pointer("/spec/conversion/webhook/clientConfig") {
            let patch = json!({"spec": {"conversion": {"webhook": {"clientConfig": {"caBundle": bundle}}}}});
            return (client["caBundle"] != bundle).then_some(patch);
        }
        let mut webhooks = object["webhooks"].clone();
        webhooks.as_array_mut()?.iter_mut().for_each(|webhook| webhook["clientConfig"]["caBundle"] = bundle.clone());
        (webhooks != object["webhooks"]).then(|| json!({"webhooks": webhooks}))
    }
}

fn name(object: &Value) -> Result<&str> {
    object["metadata"]["name"].as_str().context("an object has no name")
}
