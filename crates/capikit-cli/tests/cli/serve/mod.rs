//! `capikit serve`, without an API server.

mod cluster;
mod harness;

use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use capikit_meta::convert::Resolver;
use capikit_scheme::Scheme;
use capikit_webhook::{ConversionHandler, server::Server};
use serde_json::{Value, json};

use self::harness::{Client, Served, certificates, eventually, finish};

fn cluster(spec: &Value) -> Value {
    let metadata = json!({"name": "edge", "namespace": "default"});
    json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": metadata, "spec": spec})
}

fn conversion(object: &Value) -> Value {
    let request = json!({"uid": "1", "desiredAPIVersion": "cluster.x-k8s.io/v1beta1", "objects": [object]});
    json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request})
}

fn creation(object: &Value) -> Value {
    let request = json!({
        "uid": "1",
        "operation": "CREATE",
        "kind": {"group": "cluster.x-k8s.io", "version": "v1beta2", "kind": object["kind"]},
        "namespace": "default",
        "object": object,
    });
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request})
}

fn plain_conversion() -> Value {
    conversion(&cluster(&json!({"paused": true})))
}

fn conversion_with_reference() -> Value {
    conversion(&cluster(&json!({"infrastructureRef": {"apiGroup": "example.com", "kind": "Box", "name": "edge"}})))
}

#[test]
fn rotating_the_certificate_under_load_fails_no_request() {
    let (served, done) = (Served::start(&[]), AtomicBool::new(false));
    let [old, new] = &served.pairs;
    let rotate = || {
        let pem = new.cert.pem();
        served.write("tls.crt", &pem[..pem.len() / 2]);
        served.await_log("no complete PEM certificate chain");
        assert!(served.client.is_served(old));

        served.write("tls.crt", &pem);
        served.await_log("it is not the key of tls.crt");
        assert!(served.client.is_served(old));

        served.write("tls.key", &new.signing_key.serialize_pem());
        eventually(|| served.client.is_served(new).then_some(()));
    };
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    assert_eq!(served.client.review("/convert", &plain_conversion())["result"]["status"], "Success");
                }
            });
        }
        let rotated = scope.spawn(rotate).join();
        done.store(true, Ordering::Relaxed);
        rotated.unwrap();
    });
    assert!(served.client.has_metric("certificate_reloads_total 1"));
}

#[test]
fn a_signal_lets_a_request_in_flight_finish() {
    for signal in ["TERM", "INT"] {
        let (mut served, body) = (Served::start(&[]), plain_conversion().to_string());
        let mut in_flight = served.client.begin("POST /convert", &format!("content-length: {}", body.len()));
        eventually(|| served.client.has_metric("requests_in_flight 1").then_some(()));

        served.signal(signal);
        served.await_log("stopping");
        assert!(TcpStream::connect(served.client.address).is_err());
        // Past the second in which even an idle connection stays open.
        thread::sleep(std::time::Duration::from_millis(1200));
        let (status, answer) = finish(&mut in_flight, &body);
        assert_eq!(status, 200);
        assert!(answer.contains("Success"), "{answer}");
        assert_eq!(served.exit_code(), Some(0));
    }
}

#[test]
fn large_and_late_bodies_are_refused_and_counted() {
    let served = Served::start(&["--max-body-bytes", "1000", "--timeout", "2s"]);
    let client = &served.client;
    let padded = |length: usize| format!("{:length$}", plain_conversion().to_string());

    assert_eq!(client.send("POST /convert", &padded(1000)).0, 200);
    let too_large = (413, "the body is larger than the limit of 1000 bytes\n".to_owned());
    assert_eq!(client.send("POST /convert", &padded(1001)), too_large);
    assert_eq!(client.send("POST /convert", &" ".repeat(8 << 20)), too_large);
    let chunks = format!("3e8\r\n{}\r\n1\r\n \r\n0\r\n\r\n", padded(1000));
    assert_eq!(finish(&mut client.begin("POST /convert", "transfer-encoding: chunked"), &chunks), too_large);
    assert_eq!(finish(&mut client.begin("POST /mutate", "content-length: 10"), "{").0, 408);

    for line in [
        r#"requests_total{route="/convert",code="200"} 1"#,
        r#"requests_total{route="/convert",code="413"} 3"#,
        r#"requests_total{route="/mutate",code="408"} 1"#,
        r#"request_duration_seconds_count{route="/convert"} 4"#,
        "requests_in_flight 0",
    ] {
        assert!(client.has_metric(line), "{line}");
    }
}

#[test]
fn bodies_in_flight_share_one_budget() {
    let served = Served::start(&["--max-body-bytes", "1000", "--max-total-body-bytes", "1500"]);
    let (client, body) = (&served.client, format!("{:1000}", plain_conversion().to_string()));
    let announce = || client.begin("POST /convert", "content-length: 1000");

    // A body that is only announced takes nothing.
    let (_idle, mut slow) = ([announce(), announce()], announce());
    assert_eq!(client.send("POST /convert", &body).0, 200);

    slow.write_all(&body.as_bytes()[..900]).unwrap();
    let refusal = eventually(|| {
        let (mut stream, mut answer) = (announce(), String::new());
        stream.write_all(body.as_bytes()).unwrap();
        let _ = stream.read_to_string(&mut answer);
        answer.starts_with("HTTP/1.1 429").then_some(answer)
    });
    assert!(refusal.contains("\r\nretry-after: 1\r\n"), "{refusal}");
    assert_eq!(client.send("POST /convert", &body[..600]).0, 200);
    assert_eq!(client.send("GET /healthz", "").0, 200);

    assert_eq!(finish(&mut slow, &body[900..]).0, 200);
    assert_eq!(client.send("POST /convert", &body).0, 200);
}

#[test]
fn failed_handshakes_are_counted_and_seldom_logged() {
    let served = Served::start(&[]);
    drop(TcpStream::connect(served.client.address).unwrap());
    let distrustful = Client::new(served.client.address, &served.pairs[1..]);
    for _ in 0..20 {
        distrustful.connect().write_all(b"GET").unwrap_err();
    }
    eventually(|| served.client.has_metric("handshake_failures_total 20").then_some(()));
    let log = served.log();
    // A second line would be due after ten seconds.
    assert!(matches!(log.matches("handshake").count(), 1..=3), "{log}");
    assert!(log.contains("the client refuses our certificate") && log.contains("peer=127.0.0.1:"), "{log}");
}

#[test]
fn logs_hold_nothing_of_an_object() {
    let served = Served::start(&["--log-level", "debug"]);
    let object = cluster(&json!({"clusterNetwork": {"apiServerPort": "hunter2", "pods": {"cidrBlocks": ["hunter2"]}}}));

    assert_eq!(served.client.review("/convert", &conversion(&object))["result"]["status"], "Failure");
    assert_eq!(served.client.review("/validate", &creation(&object))["allowed"], false);
    served.client.review("/mutate", &creation(&object));
    let (status, answer) = served.client.send("POST /convert", r#"{"apiVersion": "hunter2"}"#);
    assert_eq!((status, answer.contains("hunter2")), (400, true));
    assert_eq!(served.client.send("GET /readyz", "").0, 200);

    let log = served.log();
    assert!(log.contains("contacting no cluster") && log.contains("/validate") && log.contains("400"), "{log}");
    assert!(!log.contains("hunter2"), "{log}");
}

#[test]
fn a_start_that_fails_names_the_cause() {
    for (arguments, cause) in [
        (&[][..], "cannot load missing.crt: "),
        (&["--kubeconfig", "missing.yaml"], "cannot use missing.yaml: "),
        (&["--timeout", "0s"], "it must be more than zero"),
    ] {
        let run = crate::capikit(&[&["serve", "--tls-cert", "missing.crt", "--tls-key", "k"], arguments].concat(), "");
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_server_that_only_converts_outlives_a_panic() {
    struct Broken;
    impl Resolver for Broken {
        fn version_of(&self, _: &str, _: &str) -> Option<&str> {
            unreachable!("a fault in a provider's code")
        }
    }

    let directory = tempfile::TempDir::new().unwrap();
    let pairs = certificates(directory.path());
    let [certificate, key] = ["tls.crt", "tls.key"].map(|file| directory.path().join(file));
    let server = Server::new(ConversionHandler::new(Scheme::cluster_api()).resolver(Broken), certificate, key);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let bound = runtime.block_on(server.listen("127.0.0.1:0".parse().unwrap()).bind()).unwrap();
    let client = Client::new(bound.local_addr(), &pairs);
    runtime.spawn(bound.serve_until(std::future::pending()));

    assert_eq!(client.send("POST /convert", &conversion_with_reference().to_string()).0, 500);
    assert_eq!(client.review("/convert", &plain_conversion())["result"]["status"], "Success");
    assert_eq!(client.send("POST /validate", "{}").0, 404);
}

#[test]
fn a_feature_gate_that_is_off_denies_its_field() {
    let review = creation(&cluster(&json!({"topology": {"classRef": {"name": "small"}, "version": "v1.33.4"}})));
    let answer = |arguments| Served::start(arguments).client.review("/validate", &review);
    assert_eq!(answer(&[])["allowed"], true);
    let denied = answer(&["--feature-gates", "ClusterTopology=false"]);
    assert!(denied["status"]["message"].as_str().unwrap().contains("[cluster/topology-gate]"), "{denied}");
}
