//! An API server with a stored fleet, and two replicas of its webhook behind a stand-in for their Service.

use std::{
    fs::{self, File},
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    process::{Child, Command},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use capikit_manifest::Manifest;
use capikit_scheme::{Scheme, crd::Options};
use capikit_testenv::{TestEnv, eventually, free_ports};
use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::ByteString;
use kube::{
    Api, Client, Config,
    api::{ApiResource, DynamicObject, GroupVersionKind, Request},
    core::GroupVersion,
};
use rustls::pki_types::{CertificateDer, pem::PemObject};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    io,
    net::{TcpListener, TcpStream},
    sync::watch,
    task, time,
};

use super::fleet::Fleet;

const CAPIKIT: &str = env!("CARGO_BIN_EXE_capikit");

pub(crate) struct Deployment {
    pub(crate) replicas: Vec<Replica>,
    /// The addresses of the replicas that are ready.
    endpoints: watch::Sender<Vec<SocketAddr>>,
    env: TestEnv,
    directory: TempDir,
}

pub(crate) struct Replica {
    pub(crate) process: Child,
    pub(crate) log: PathBuf,
    pub(crate) client: Client,
    address: SocketAddr,
}

impl Deployment {
    pub(crate) async fn start(fleet: Fleet) -> Result<Self> {
        let env = TestEnv::start().await?;
        store(&env, fleet).await?;
        let endpoints = watch::Sender::new(Vec::new());
        let mut deployment = Self { replicas: Vec::new(), endpoints, env, directory: tempfile::tempdir()? };
        deployment.add_replica().await?;
        deployment.add_replica().await?;

        let service = TcpListener::bind("127.0.0.1:0").await?;
        let address = service.local_addr()?;
        tokio::spawn(balance(service, deployment.endpoints.subscribe()));
        deployment.enable_admission(address).await?;
        Ok(deployment)
    }

    pub(crate) fn client(&self) -> Client {
        self.env.client()
    }

    /// How many requests the replicas have sent to the API server for reviews.
    pub(crate) async fn reads(&self) -> Result<u64> {
        let mut sum = 0;
        for replica in &self.replicas {
            let metrics = replica.get("metrics").await?;
            let count = metrics.lines().find_map(|line| line.strip_prefix("capikit_webhook_cluster_reads_total "));
            sum += count.context("there is no metric of reads")?.parse::<u64>()?;
        }
        Ok(sum)
    }

    /// Ends one replica as Kubernetes would, and starts another.
    pub(crate) async fn restart_replica(&mut self) -> Result<()> {
        let mut old = self.replicas.remove(0);
        self.endpoints.send_modify(|ready| ready.retain(|address| *address != old.address));
        ensure!(Command::new("sh").args(["-c", &format!("kill -TERM {}", old.process.id())]).status()?.success());
        ensure!(task::spawn_blocking(move || old.process.wait()).await??.success(), "the replica did not stop cleanly");
        self.add_replica().await
    }

    /// Kills the API server, and starts it again after a while.
    pub(crate) async fn restart_api_server(&mut self, pause: Duration) -> Result<()> {
        self.env.kill_api_server();
        time::sleep(pause).await;
        Ok(self.env.revive_api_server().await?)
    }

    async fn add_replica(&mut self) -> Result<()> {
        let ([port], tls) = (free_ports()?, self.env.webhook_certificate());
        let (address, log) = ((Ipv4Addr::LOCALHOST, port).into(), self.directory.path().join(format!("{port}.log")));
        let mut config = Config::new(format!("https://{address}").parse()?);
        config.root_cert = Some(vec![CertificateDer::from_pem_slice(tls.pem.as_bytes())?.to_vec()]);
        config.default_retry = false;
        let client = config.try_into()?;

        let mut serve = Command::new(CAPIKIT);
        serve.args(["serve", "--log-level=debug", &format!("--listen={address}"), "--kubeconfig"]);
        serve.arg(self.env.kubeconfig()).arg("--tls-cert").arg(&tls.file).arg("--tls-key").arg(&tls.key_file);
        let replica = Replica { process: serve.stderr(File::create(&log)?).spawn()?, log, client, address };
        eventually(|| replica.get("readyz"))
            .await
            .with_context(|| fs::read_to_string(&replica.log).unwrap_or_default())?;
        self.replicas.push(replica);
        self.endpoints.send_modify(|ready| ready.push(address));
        Ok(())
    }

    /// Installs the webhook configurations of the manifests, with a URL in place of the Service.
    async fn enable_admission(&self, service: SocketAddr) -> Result<()> {
        ensure!(Command::new(CAPIKIT).args(["manifests", "--out"]).arg(self.directory.path()).status()?.success());
        let manifest = Manifest::parse(&fs::read(self.directory.path().join("6-webhooks.yaml"))?)?;
        let ca_bundle = ByteString(self.env.webhook_certificate().pem.clone().into());
        let mut configurations = manifest.objects().zip(["mutate", "validate"]).map(|(object, route)| {
            let mut configuration = object.to_value();
            configuration["webhooks"][0]["clientConfig"] =
                json!({"url": format!("https://{service}/{route}"), "caBundle": ca_bundle});
            configuration
        });
        let mut next = || configurations.next().context("a webhook configuration is missing");
        let (mutating, validating) = (serde_json::from_value(next()?)?, serde_json::from_value(next()?)?);
        Ok(self.env.install_webhooks(&[mutating], &[validating]).await?)
    }
}

impl Replica {
    async fn get(&self, path: &str) -> Result<String> {
        Ok(self.client.request_text(Request::new("").get(path, &Default::default())?).await?)
    }
}

impl Drop for Replica {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// The API of an object's kind, in the namespace `default`.
pub(crate) fn api_of(client: &Client, object: &Value) -> Result<Api<DynamicObject>> {
    let [api_version, kind] = ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap_or_default());
    let GroupVersion { group, version } = api_version.parse()?;
    Ok(Api::default_namespaced_with(
        client.clone(),
        &ApiResource::from_gvk(&GroupVersionKind::gvk(&group, &version, kind)),
    ))
}

/// Stores the fleet before its CRDs have subresources, so that one request also writes an object's status.
async fn store(env: &TestEnv, fleet: Fleet) -> Result<()> {
    let crds = Scheme::cluster_api().crds(&Options::default().descriptions(false))?.crds;
    let mut plain = crds.clone();
    plain.iter_mut().flat_map(|crd| &mut crd.spec.versions).for_each(|version| version.subresources = None);
    env.install(&plain).await?;

    let client = env.client();
    let create = async |object: Value| -> Result<()> {
        api_of(&client, &object)?.create(&Default::default(), &serde_json::from_value(object)?).await?;
        Ok(())
    };
    stream::iter(fleet.objects()).map(Ok).try_for_each_concurrent(16, create).await?;
    Ok(env.install(&crds).await?)
}

/// Passes each connection to the next replica that is ready.
async fn balance(service: TcpListener, endpoints: watch::Receiver<Vec<SocketAddr>>) -> io::Result<()> {
    for turn in 0.. {
        let (mut caller, _) = service.accept().await?;
        let Some(&address) = endpoints.borrow().iter().cycle().nth(turn % 2) else { continue };
        tokio::spawn(async move {
            let mut replica = TcpStream::connect(address).await?;
            caller.set_nodelay(true).and(replica.set_nodelay(true))?;
            io::copy_bidirectional(&mut caller, &mut replica).await
        });
    }
    Ok(())
}
