//! A real etcd and kube-apiserver on 127.0.0.1, for tests.
//!
//! The programs come from the directory in `KUBEBUILDER_ASSETS`. Tests that need them are marked `#[ignore]`, and
//! `cargo xtask test` runs them once it has found or installed the programs.

mod process;

use std::{
    fs,
    net::TcpListener,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use k8s_openapi::{
    ByteString, api::core::v1::Namespace,
    apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition,
};
use kube::{
    Api, Client, Config, ResourceExt,
    api::{Patch, PatchParams},
    config::Kubeconfig,
};
use serde_json::json;
use tempfile::TempDir;

use self::process::Process;
pub use self::process::program_path;

const TOKEN: &str = "test-token";
const PATIENCE: Duration = Duration::from_secs(120);

/// A running control plane without nodes. Dropping it ends the processes and deletes their files.
pub struct TestEnv {
    client: Client,
    processes: Vec<Process>,
    directory: TempDir,
}

impl TestEnv {
    /// Starts the servers on free ports, and waits until they are ready.
    pub async fn start() -> Result<Self> {
        let directory = tempfile::tempdir()?;
        let file = |name: &str, content: &str| {
            let path = directory.path().join(name);
            fs::write(&path, content).map(|()| path.display().to_string())
        };
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        let certificate = file("tls.crt", &identity.cert.pem())?;
        let key = file("tls.key", &identity.signing_key.serialize_pem())?;
        let tokens = file("tokens.csv", &format!("{TOKEN},admin,1,system:masters\n"))?;

        let [clients, peers, port] = free_ports()?;
        let [clients, peers] = [clients, peers].map(|port| format!("http://127.0.0.1:{port}"));
        let etcd = [
            ("data-dir", &*directory.path().join("etcd").display().to_string()),
            ("listen-client-urls", &clients),
            ("advertise-client-urls", &clients),
            ("listen-peer-urls", &peers),
            ("initial-advertise-peer-urls", &peers),
            ("initial-cluster", &format!("default={peers}")),
        ];
        let api_server = [
            ("etcd-servers", &*clients),
            ("bind-address", "127.0.0.1"),
            ("advertise-address", "127.0.0.1"),
            ("secure-port", &port.to_string()),
            ("endpoint-reconciler-type", "none"),
            ("tls-cert-file", &certificate),
            ("tls-private-key-file", &key),
            ("token-auth-file", &tokens),
            ("authorization-mode", "RBAC"),
            ("service-account-issuer", "https://127.0.0.1"),
            ("service-account-key-file", &certificate),
            ("service-account-signing-key-file", &key),
            ("service-cluster-ip-range", "10.96.0.0/24"),
            ("disable-admission-plugins", "ServiceAccount"),
            ("enable-priority-and-fairness", "false"),
        ];
        let etcd = Process::start("etcd", &etcd, directory.path())?;
        let processes = vec![Process::start("kube-apiserver", &api_server, directory.path())?, etcd];

        let authority = ByteString(identity.cert.pem().into_bytes());
        let kubeconfig = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{
                "name": "test",
                "cluster": {"server": format!("https://127.0.0.1:{port}"), "certificate-authority-data": authority},
            }],
            "users": [{"name": "test", "user": {"token": TOKEN}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        });
        let kubeconfig = Kubeconfig::read_from(file("kubeconfig", &kubeconfig.to_string())?)?;
        let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await?;
        config.proxy_url = None;

        let mut env = Self { client: config.try_into()?, processes, directory };
        let client = env.client();
        let ready = || {
            let (client, has_crashed) = (client.clone(), env.processes.iter_mut().any(Process::has_ended));
            async move {
                if !has_crashed {
                    client.request_text(kube::core::Request::new("").get("readyz", &Default::default())?).await?;
                    Api::<Namespace>::all(client).get("default").await?;
                }
                Ok(!has_crashed)
            }
        };
        let is_ready = eventually(ready).await.with_context(|| env.logs())?;
        ensure!(is_ready, "a server has ended\n{}", env.logs());
        Ok(env)
    }

    /// A client with every permission.
    pub fn client(&self) -> Client {
        self.client.clone()
    }

    /// The file that gives other programs the same access.
    pub fn kubeconfig(&self) -> PathBuf {
        self.directory.path().join("kubeconfig")
    }

    /// Applies CRDs, and waits until each is Established.
    pub async fn install(&self, crds: &[CustomResourceDefinition]) -> Result<()> {
        let api = Api::<CustomResourceDefinition>::all(self.client());
        for crd in crds {
            api.patch(&crd.name_any(), &PatchParams::apply("test"), &Patch::Apply(crd)).await?;
        }
        for name in crds.iter().map(ResourceExt::name_any) {
            let established = || async {
                let conditions = api.get(&name).await?.status.and_then(|status| status.conditions).unwrap_or_default();
                if !conditions.iter().any(|condition| condition.type_ == "Established" && condition.status == "True") {
                    bail!("{name} is not Established: {conditions:?}");
                }
                Ok(())
            };
            eventually(established).await?;
        }
        Ok(())
    }

    /// Starts kube-controller-manager with only its garbage collector. Install CRDs first: it is slow to find new ones.
    pub fn collect_garbage(&mut self) -> Result<()> {
        let flags = [
            ("kubeconfig", &*self.kubeconfig().display().to_string()),
            ("controllers", "garbagecollector"),
            ("leader-elect", "false"),
            ("secure-port", "0"),
        ];
        self.processes.insert(0, Process::start("kube-controller-manager", &flags, self.directory.path())?);
        Ok(())
    }

    fn logs(&self) -> String {
        self.processes.iter().map(Process::last_words).collect()
    }
}

impl std::fmt::Debug for TestEnv {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TestEnv").field("directory", &self.directory).finish_non_exhaustive()
    }
}

/// Tries until it succeeds. After two minutes, the last error stands.
pub async fn eventually<T, F: Future<Output = Result<T>>>(mut attempt: impl FnMut() -> F) -> Result<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match attempt().await {
            Err(_) if Instant::now() < deadline => tokio::time::sleep(Duration::from_millis(100)).await,
            outcome => return outcome,
        }
    }
}

/// Ports on 127.0.0.1 that were free a moment ago, all different.
pub fn free_ports<const N: usize>() -> Result<[u16; N]> {
    let listeners = (0..N).map(|_| TcpListener::bind("127.0.0.1:0")).collect::<Result<Vec<_>, _>>()?;
    let mut ports = [0; N];
    for (port, listener) in ports.iter_mut().zip(&listeners) {
        *port = listener.local_addr()?.port();
    }
    Ok(ports)
}
