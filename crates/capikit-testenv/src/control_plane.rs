//! Starts etcd and kube-apiserver, and connects to them.

use std::{
    io,
    net::TcpListener,
    path::{Path, PathBuf},
    time::Duration,
};

use k8s_openapi::{ByteString, api::core::v1::Namespace};
use kube::{Api, Client, Config, config::Kubeconfig, core::Request};
use serde_json::json;
use tempfile::TempDir;
use tokio::time;

use crate::{
    certificate::{Certificate, write},
    error::Error,
    process::Process,
    wait,
};

const TOKEN: &str = "test-token";
const KUBECONFIG: &str = "kubeconfig";

/// How often to start again because another program took a port between our choice and the server's use of it.
const RESTARTS: usize = 3;

/// A server that has its port but cannot reach etcd accepts connections and never answers.
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct ControlPlane {
    client: Client,
    /// Each comes before those that it needs, and all before their directory, since they are dropped in this order.
    processes: Vec<Process>,
    directory: TempDir,
}

impl ControlPlane {
    pub(crate) async fn start() -> Result<Self, Error> {
        for _ in 0..RESTARTS {
            match Self::start_once().await {
                Err(Error::NotReady { logs }) if logs.contains("address already in use") => {}
                outcome => return outcome,
            }
        }
        Self::start_once().await
    }

    async fn start_once() -> Result<Self, Error> {
        let directory = tempfile::tempdir().map_err(Error::while_trying("create a temporary directory"))?;
        let [clients, peers, port] = free_ports().map_err(Error::while_trying("find free ports on 127.0.0.1"))?;
        let certificate = Certificate::generate(directory.path(), "api-server")?;
        let client = connect(directory.path(), port, &certificate).await?;

        let [clients, peers] = [clients, peers].map(|port| format!("http://127.0.0.1:{port}"));
        let etcd = start_etcd(directory.path(), &clients, &peers)?;
        let api_server = start_api_server(directory.path(), &clients, port, &certificate)?;
        let mut started = Self { client, processes: vec![api_server, etcd], directory };
        started.wait_until_ready().await?;
        Ok(started)
    }

    pub(crate) async fn wait_until_ready(&mut self) -> Result<(), Error> {
        let probe = || {
            let (client, has_crashed) = (self.client(), self.processes.iter_mut().any(Process::has_ended));
            async move {
                if has_crashed {
                    return Ok(false);
                }
                time::timeout(PROBE_TIMEOUT, is_ready(client)).await.ok().filter(|&is_ready| is_ready).ok_or(())
            }
        };
        match wait::retry(probe).await {
            Ok(true) => Ok(()),
            _ => Err(Error::NotReady { logs: self.processes.iter().map(Process::last_words).collect() }),
        }
    }

    /// It comes just before etcd, which is the last.
    #[cfg(feature = "_internal")]
    pub(crate) fn api_server(&mut self) -> Option<&mut Process> {
        self.processes.iter_mut().nth_back(1)
    }

    pub(crate) fn client(&self) -> Client {
        self.client.clone()
    }

    pub(crate) fn directory(&self) -> &Path {
        self.directory.path()
    }

    pub(crate) fn kubeconfig(&self) -> PathBuf {
        self.directory().join(KUBECONFIG)
    }

    pub(crate) fn collect_garbage(&mut self) -> Result<(), Error> {
        let flags = [
            ("kubeconfig", &*self.kubeconfig().display().to_string()),
            ("controllers", "garbagecollector"),
            ("leader-elect", "false"),
            ("secure-port", "0"),
        ];
        self.processes.insert(0, Process::start("kube-controller-manager", &flags, self.directory.path())?);
        Ok(())
    }
}

fn start_etcd(directory: &Path, clients: &str, peers: &str) -> Result<Process, Error> {
    let flags = [
        ("data-dir", &*directory.join("etcd").display().to_string()),
        ("listen-client-urls", clients),
        ("advertise-client-urls", clients),
        ("listen-peer-urls", peers),
        ("initial-advertise-peer-urls", peers),
        ("initial-cluster", &format!("default={peers}")),
    ];
    Process::start("etcd", &flags, directory)
}

fn start_api_server(directory: &Path, etcd: &str, port: u16, certificate: &Certificate) -> Result<Process, Error> {
    let tokens = directory.join("tokens.csv");
    write(&tokens, &format!("{TOKEN},admin,1,system:masters\n"))?;
    let [tokens, key, certificate] =
        [&tokens, &certificate.key_file, &certificate.file].map(|file| file.display().to_string());
    let flags = [
        ("etcd-servers", etcd),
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
    Process::start("kube-apiserver", &flags, directory)
}

/// Writes the kubeconfig, and makes a client from it.
async fn connect(directory: &Path, port: u16, certificate: &Certificate) -> Result<Client, Error> {
    let (file, authority) = (directory.join(KUBECONFIG), ByteString(certificate.pem.clone().into_bytes()));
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
    write(&file, &kubeconfig.to_string())?;

    let config = async { Config::from_custom_kubeconfig(Kubeconfig::read_from(file)?, &Default::default()).await };
    let mut config = config.await.map_err(Error::while_trying("read the kubeconfig"))?;
    config.proxy_url = None;
    Client::try_from(config).map_err(Error::while_trying("create a client"))
}

/// The namespace `default` appears a moment after the server calls itself ready.
async fn is_ready(client: Client) -> bool {
    let Ok(readiness) = Request::new("").get("readyz", &Default::default()) else { return false };
    client.request_text(readiness).await.is_ok() && Api::<Namespace>::all(client).get("default").await.is_ok()
}

/// Ports on 127.0.0.1 that were free a moment ago, all different.
pub(crate) fn free_ports<const N: usize>() -> io::Result<[u16; N]> {
    let listeners = (0..N).map(|_| TcpListener::bind("127.0.0.1:0")).collect::<Result<Vec<_>, _>>()?;
    let mut ports = [0; N];
    for (port, listener) in ports.iter_mut().zip(&listeners) {
        *port = listener.local_addr()?.port();
    }
    Ok(ports)
}
