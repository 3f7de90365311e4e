//! The client, against servers that do not answer as they should.

use std::{future::pending, time::Duration};

use capikit_hooks::{Client, ClientError, Result, v1alpha1::API_VERSION};
use capikit_webhook::server::{Call, Endpoints};

use crate::support::{Running, SECRET, create};

/// Answers below `/base`, in the way that the handler's name says.
struct Odd;

impl Endpoints for Odd {
    fn paths(&self) -> Vec<String> {
        let names = ["good", "huge", "garbled", "undecided", "mute", "refusing", "silent"];
        names.map(|name| format!("/base/{API_VERSION}/beforeclustercreate/{name}")).into()
    }

    async fn answer(&self, call: Call) -> Result<Vec<u8>> {
        match call.path.rsplit('/').next().unwrap() {
            "good" => Ok(br#"{"status": "Success", "retryAfterSeconds": 3}"#.into()),
            "huge" => Ok(vec![b' '; (20 << 20) + 1]),
            "garbled" => Ok(br#"{"retryAfterSeconds": "hunter2"}"#.into()),
            "undecided" => Ok(b"{}".into()),
            "mute" => Ok(br#"{"status": "Failure"}"#.into()),
            "refusing" => Err(SECRET.into()),
            _ => pending().await,
        }
    }
}

#[tokio::test]
async fn errors_name_the_place_and_the_cause() {
    let mut server = Running::start(Odd).await;
    server.url += "/base/";
    let client = server.client();
    let error = async |client: &Client, name| client.call(name, create()).await.unwrap_err().to_string();
    let at = |name, cause| format!("cannot call {}{API_VERSION}/beforeclustercreate/{name}: {cause}", server.url);

    assert_eq!(client.call("good", create()).await.unwrap().retry_after_seconds, 3);
    for (name, cause) in [
        ("huge", "the response has more than 20 MiB"),
        ("garbled", "the response cannot be read: retryAfterSeconds: expected a 32-bit integer, found a string"),
        ("undecided", "the status of the response is neither Success nor Failure"),
        ("refusing", "status 400 Bad Request"),
        ("missing", "status 404: the extension has no handler of this name for this hook"),
    ] {
        assert_eq!(error(&client, name).await, at(name, cause));
    }
    assert_eq!(error(&client, "mute").await, "the response has the status Failure and no message");
    assert!(error(&client, "../good").await.starts_with("cannot call the handler: its name must be"));

    let hasty = client.timeout(Duration::from_millis(200));
    assert_eq!(error(&hasty, "silent").await, at("silent", "no response within 200ms"));
}

#[tokio::test]
async fn a_certificate_from_another_authority_is_refused() {
    let (server, other) = (Running::start(Odd).await, Running::start(Odd).await);
    let error = Running { url: server.url, ..other }.client().discover().await.unwrap_err().to_string();
    assert!(error.contains("/discovery: the TLS handshake failed: invalid peer certificate"), "{error}");
}

#[test]
fn urls_and_bundles_are_checked_before_any_call() {
    let bundle = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap().cert.pem();
    let error = |url, bundle: &str| Client::https(url, Some(bundle.as_bytes())).err();
    for url in ["https://127.0.0.1", "https://[::1]:9443/", "https://localhost:9443/a/b"] {
        assert_eq!(error(url, &bundle), None, "{url}");
    }
    for url in [
        "",
        "127.0.0.1:9443",
        "http://127.0.0.1",
        "https://",
        "https://127.0.0.1:65536",
        "https://127.0.0.1/?token=hunter2",
        "https://127.0.0.1/#a",
        "https://admin:hunter2@127.0.0.1",
        "https://admin:1/hunter2@127.0.0.1",
    ] {
        assert_eq!(error(url, &bundle), Some(ClientError::Url), "{url}");
    }
    for bundle in ["", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"] {
        assert_eq!(error("https://127.0.0.1", bundle), Some(ClientError::CaBundle));
    }
}
