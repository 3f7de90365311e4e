//! An API server and its webhook, on 127.0.0.1.

use std::{
    fs,
    path::Path,
    process::{Child, Command},
};

use anyhow::{Context, Result, ensure};
use capikit_manifest::Manifest;
use capikit_testenv::{TestEnv, eventually, free_ports};
use k8s_openapi::{
    ByteString, api::core::v1::ServiceAccount,
    apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition,
};
use kube::{
    Api, Config,
    api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams, PostParams},
    client::Body,
    core::{GroupVersion, Request},
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::capikit;

const NAMESPACE: &str = "webhooks";

pub(super) struct Rig {
    server: Child,
    env: TestEnv,
    address: Address,
    directory: TempDir,
}

/// Where the server listens, in place of the Service.
struct Address {
    port: u16,
    certificate: String,
}

impl Address {
    fn redirect(&self, client_config: &mut Value) {
        let path = client_config["service"]["path"].as_str().unwrap();
        let url = format!("https://127.0.0.1:{}{path}", self.port);
        *client_config = json!({"url": url, "caBundle": ByteString(self.certificate.clone().into())});
    }
}

pub(super) fn objects_in(path: impl AsRef<Path>) -> Result<Vec<Value>> {
    Ok(Manifest::parse(&fs::read(path)?)?.objects().map(|object| object.to_value()).collect())
}

impl Rig {
    /// Installs the CRDs, and starts the server with no more rights than the manifests give it.
    pub(super) async fn start() -> Result<Self> {
        let (env, directory) = (TestEnv::start().await?, tempfile::tempdir()?);
        let file = |name| directory.path().join(name);
        let out = file("manifests");
        let run = capikit(&["manifests", "--out", out.to_str().unwrap(), "--namespace", NAMESPACE], "");
        ensure!(run.status == 0, "{}", run.stderr);

        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        let [port] = free_ports()?;
        let address = Address { port, certificate: identity.cert.pem() };
        fs::write(file("tls.crt"), &address.certificate)?;
        fs::write(file("tls.key"), identity.signing_key.serialize_pem())?;

        let mut crds = vec![cert_manager("Issuer")?, cert_manager("Certificate")?];
        for mut crd in objects_in(out.join("5-crds.yaml"))? {
            if let Some(client_config) = crd.pointer_mut("/spec/conversion/webhook/clientConfig") {
                address.redirect(client_config);
            }
            crds.push(serde_json::from_value(crd)?);
        }
        env.install(&crds).await?;

        // The label has the API server warn of a Deployment that is not locked down.
        let strict = json!({"name": NAMESPACE, "labels": {"pod-security.kubernetes.io/warn": "restricted"}});
        let namespaces = [strict, json!({"name": "fleet"})]
            .map(|metadata| json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}));
        for object in namespaces.iter().chain(&objects_in(out.join("2-rbac.yaml"))?) {
            api(&env, object).create(&PostParams::default(), &serde_json::from_value(object.clone())?).await?;
        }
        let accounts = Api::<ServiceAccount>::namespaced(env.client(), NAMESPACE);
        let token = accounts.create_token_request("capikit", &PostParams::default(), &Default::default()).await?;
        let mut kubeconfig: Value = fs::read_to_string(env.kubeconfig())?.parse()?;
        kubeconfig["users"][0]["user"]["token"] = json!(token)["status"]["token"].clone();
        fs::write(file("kubeconfig"), kubeconfig.to_string())?;

        let server = Command::new(env!("CARGO_BIN_EXE_capikit"))
            .args(["serve", "--tls-cert=tls.crt", "--tls-key=tls.key", "--kubeconfig=kubeconfig"])
            .arg(format!("--listen=127.0.0.1:{port}"))
            .current_dir(&directory)
            .stderr(fs::File::create(file("log"))?)
            .spawn()?;
        let rig = Self { server, env, address, directory };

        let mut config = Config::new(format!("https://127.0.0.1:{port}").parse()?);
        config.root_cert = Some(vec![identity.cert.der().to_vec()]);
        let client = kube::Client::try_from(config)?;
        let ready = || async { Ok(client.request_text(Request::new("").get("readyz", &Default::default())?).await?) };
        eventually(ready).await.with_context(|| fs::read_to_string(rig.directory.path().join("log")).unwrap())?;
        Ok(rig)
    }

    pub(super) async fn dry_run_the_manifests(&self) -> Result<()> {
        let params = PatchParams::apply("kubectl").dry_run().force().validation_strict();
        for file in fs::read_dir(self.directory.path().join("manifests"))? {
            for mut object in objects_in(file?.path())? {
                if object["kind"] == "CustomResourceDefinition" {
                    // The installed one has a URL, which apply would keep beside the Service. So try a new one.
                    let plural = object["spec"]["names"]["plural"].as_str().unwrap();
                    object["metadata"]["name"] = format!("{plural}.example.com").into();
                    object["spec"]["group"] = "example.com".into();
                }
                let warnings = self.warnings(&object, &params).await?;
                ensure!(warnings.is_empty(), "{} {}: {warnings:?}", object["kind"], name(&object));
            }
        }
        Ok(())
    }

    /// Installs the two webhook configurations, and waits until the API server calls both.
    pub(super) async fn enable_admission(&self) -> Result<()> {
        for mut configuration in objects_in(self.directory.path().join("manifests/6-webhooks.yaml"))? {
            self.address.redirect(&mut configuration["webhooks"][0]["clientConfig"]);
            self.create(&configuration).await?;
        }
        let mut probe = super::admission::machine("1.29.14");
        let params = PatchParams::apply("test").dry_run();
        eventually(|| async {
            let defaulted = self.api(&probe).patch(name(&probe), &params, &Patch::Apply(&probe)).await?;
            ensure!(defaulted.data["spec"]["version"] == "v1.29.14", "not defaulted");
            Ok(())
        })
        .await?;
        probe["spec"]["version"] = "latest".into();
        eventually(|| async { self.warnings(&probe, &params).await.err().context("not refused").map(drop) }).await
    }

    pub(super) fn api(&self, object: &Value) -> Api<DynamicObject> {
        api(&self.env, object)
    }

    pub(super) async fn create(&self, object: &Value) -> Result<Value> {
        Ok(json!(self.api(object).create(&PostParams::default(), &serde_json::from_value(object.clone())?).await?))
    }

    pub(super) async fn replace(&self, object: &Value) -> Result<Value> {
        let dynamic = serde_json::from_value(object.clone())?;
        Ok(json!(self.api(object).replace(name(object), &PostParams::default(), &dynamic).await?))
    }

    pub(super) async fn apply(&self, object: &Value) -> Result<Value> {
        Ok(json!(self.api(object).patch(name(object), &PatchParams::apply("test"), &Patch::Apply(object)).await?))
    }

    /// The stored object of the same name, at any version.
    pub(super) async fn read(&self, object: &Value, api_version: &str) -> Result<Value> {
        let key = json!({"apiVersion": api_version, "kind": object["kind"], "metadata": object["metadata"]});
        Ok(json!(self.api(&key).get(name(object)).await?))
    }

    /// Applies an object, and gives the warnings of the answer.
    pub(super) async fn warnings(&self, object: &Value, params: &PatchParams) -> Result<Vec<String>> {
        let request =
            Request::new(self.api(object).resource_url()).patch(name(object), params, &Patch::Apply(object))?;
        let (head, body) = self.env.client().send(request.map(Body::from)).await?.into_parts();
        ensure!(head.status.is_success(), "{}", String::from_utf8_lossy(&body.collect_bytes().await?));
        Ok(head.headers.get_all("warning").iter().map(|line| String::from_utf8_lossy(line.as_bytes()).into()).collect())
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn name(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap()
}

pub(super) fn api(env: &TestEnv, object: &Value) -> Api<DynamicObject> {
    let GroupVersion { group, version } = object["apiVersion"].as_str().unwrap().parse().unwrap();
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(&group, &version, object["kind"].as_str().unwrap()));
    match object["metadata"]["namespace"].as_str() {
        Some(namespace) => Api::namespaced_with(env.client(), namespace, &resource),
        None => Api::all_with(env.client(), &resource),
    }
}

/// A stand-in that takes any content.
pub(super) fn cert_manager(kind: &str) -> serde_json::Result<CustomResourceDefinition> {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    serde_json::from_value(json!({
        "metadata": {"name": format!("{plural}.cert-manager.io")},
        "spec": {
            "group": "cert-manager.io",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    }))
}
