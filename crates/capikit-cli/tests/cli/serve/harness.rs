//! A server process, and a client that can stop in the middle of a request.

use std::{
    fs::{self, File},
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    path::Path,
    process::{Child, Command},
    sync::Arc,
    thread,
    time::Duration,
};

use rcgen::{CertifiedKey, KeyPair};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::Value;
use tempfile::TempDir;

pub(super) type Pair = CertifiedKey<KeyPair>;
pub(super) type Stream = StreamOwned<ClientConnection, TcpStream>;

pub(super) fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut attempts = (0..3000).map(|_| attempt().ok_or_else(|| thread::sleep(Duration::from_millis(20))));
    attempts.find_map(Result::ok).unwrap()
}

/// Two pairs that a client trusts. The first is in `tls.crt` and `tls.key`.
pub(super) fn certificates(directory: &Path) -> [Pair; 2] {
    let pairs = ["first", "second"].map(|name| {
        let mut params = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
        params.distinguished_name.push(rcgen::DnType::CommonName, name);
        let signing_key = KeyPair::generate().unwrap();
        Pair { cert: params.self_signed(&signing_key).unwrap(), signing_key }
    });
    fs::write(directory.join("tls.crt"), pairs[0].cert.pem()).unwrap();
    fs::write(directory.join("tls.key"), pairs[0].signing_key.serialize_pem()).unwrap();
    pairs
}

pub(super) struct Client {
    pub(super) address: SocketAddr,
    config: Arc<ClientConfig>,
}

impl Client {
    pub(super) fn new(address: SocketAddr, trusted: &[Pair]) -> Self {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(trusted.iter().map(|pair| pair.cert.der().clone()));
        #[allow(deprecated, reason = "the server uses ring too")]
        let builder = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let builder = builder.with_safe_default_protocol_versions().unwrap();
        Self { address, config: Arc::new(builder.with_root_certificates(roots).with_no_client_auth()) }
    }

    pub(super) fn connect(&self) -> Stream {
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket.set_nodelay(true).unwrap();
        let connection = ClientConnection::new(self.config.clone(), self.address.ip().into()).unwrap();
        StreamOwned::new(connection, socket)
    }

    /// Sends the head of a request, such as `GET /healthz`, with one header more.
    pub(super) fn begin(&self, request: &str, header: &str) -> Stream {
        let mut stream = self.connect();
        let head = format!("{request} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n{header}\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    pub(super) fn send(&self, request: &str, body: &str) -> (u16, String) {
        finish(&mut self.begin(request, &format!("content-length: {}", body.len())), body)
    }

    /// The `response` of a review.
    pub(super) fn review(&self, path: &str, review: &Value) -> Value {
        let (status, body) = self.send(&format!("POST {path}"), &review.to_string());
        assert_eq!(status, 200, "{body}");
        body.parse::<Value>().unwrap()["response"].take()
    }

    pub(super) fn has_metric(&self, line: &str) -> bool {
        self.send("GET /metrics", "").1.contains(&format!("\ncapikit_webhook_{line}\n"))
    }

    pub(super) fn is_served(&self, pair: &Pair) -> bool {
        self.begin("GET /healthz", "accept: */*").conn.peer_certificates().unwrap()[0] == *pair.cert.der()
    }
}

/// Sends the rest of a request, and reads the status and body of the answer.
pub(super) fn finish(stream: &mut Stream, rest: &str) -> (u16, String) {
    stream.write_all(rest.as_bytes()).unwrap();
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        head.extend(byte);
    }
    let head = String::from_utf8(head).unwrap();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let mut body = vec![0; length.parse().unwrap()];
    stream.read_exact(&mut body).unwrap();
    (head[9..12].parse().unwrap(), String::from_utf8(body).unwrap())
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(super) struct Served {
    pub(super) client: Client,
    pub(super) pairs: [Pair; 2],
    process: Process,
    directory: TempDir,
}

impl Served {
    pub(super) fn start(arguments: &[&str]) -> Self {
        let directory = TempDir::new().unwrap();
        let (pairs, log) = (certificates(directory.path()), directory.path().join("log"));
        let process = Command::new(env!("CARGO_BIN_EXE_capikit"))
            .args(["serve", "--tls-cert", "tls.crt", "--tls-key", "tls.key", "--listen", "127.0.0.1:0"])
            .args(arguments)
            .current_dir(&directory)
            .env_clear()
            .stderr(File::create(&log).unwrap())
            .spawn();
        let process = Process(process.unwrap());
        let address = eventually(|| {
            fs::read_to_string(&log).unwrap().split_once("listening address=")?.1.split_once('\n')?.0.parse().ok()
        });
        Self { client: Client::new(address, &pairs), pairs, process, directory }
    }

    pub(super) fn write(&self, file: &str, text: &str) {
        fs::write(self.directory.path().join(file), text).unwrap();
    }

    pub(super) fn log(&self) -> String {
        fs::read_to_string(self.directory.path().join("log")).unwrap()
    }

    pub(super) fn await_log(&self, text: &str) {
        eventually(|| self.log().contains(text).then_some(()));
    }

    pub(super) fn id(&self) -> u32 {
        self.process.0.id()
    }

    pub(super) fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    pub(super) fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.process.0.try_wait().unwrap()).code()
    }
}
