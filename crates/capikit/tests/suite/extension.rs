//! The example of a Runtime Extension, over TLS and through the renderer.

#[path = "../../examples/extension/tuning.rs"]
mod tuning;

use std::{fs, future::pending, ops::ControlFlow};

use capikit::{
    hooks::{Client, v1alpha1::BeforeClusterUpgradeRequest},
    manifest::{
        Render, RenderedCluster,
        files::{Files, Input},
    },
    validate::Validator,
    webhook::server::Server,
};
use kube::ResourceExt;
use serde_json::{Value, json};

const CLASS: &str = include_str!("../../examples/extension/class.yaml");

/// Serves the example until the test's runtime ends.
async fn serve() -> Client {
    let (directory, pair) = (tempfile::tempdir().unwrap(), rcgen::generate_simple_self_signed(["127.0.0.1".into()]));
    let (pair, [certificate, key]) = (pair.unwrap(), ["tls.crt", "tls.key"].map(|name| directory.path().join(name)));
    fs::write(&certificate, pair.cert.pem()).unwrap();
    fs::write(&key, pair.signing_key.serialize_pem()).unwrap();
    let server = Server::without_conversion(certificate, key).endpoints(tuning::handlers().unwrap());
    let server = server.listen(([127, 0, 0, 1], 0).into()).bind().await.unwrap();
    let url = format!("https://{}", server.local_addr());
    tokio::spawn(async move { (server.serve_until(pending()).await, directory) });
    Client::https(&url, Some(pair.cert.pem().as_bytes())).unwrap()
}

/// The objects of the Cluster in `manifest`, and the messages of all findings.
fn render(client: &Client, manifest: &str) -> (Vec<Value>, Vec<String>) {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("class.yaml"), manifest).unwrap();
    let fleet = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/samples/fleet");
    let files = Files::read(&[Input::Path(directory.path().into()), Input::Path(fleet.into())]).unwrap();

    let (validator, mut objects) = (Validator::cluster_api(), Vec::new());
    let mut render = Render::new(&validator).cluster("shop");
    for name in ["variables.tuning", "patches.tuning"] {
        render = render.extension(name, client.extension(name));
    }
    let json = |one: &RenderedCluster<'_>| Vec::from_iter(one.rendering.objects.iter().map(|one| one.json.clone()));
    let report = render.run(&files, json, |rendered| {
        objects = rendered;
        ControlFlow::Continue(())
    });
    (objects, report.unwrap().findings.into_iter().map(|finding| finding.message).collect())
}

fn offline() -> Client {
    Client::in_process(tuning::handlers().unwrap())
}

#[test]
fn it_patches_a_class_offline() {
    let (objects, findings) = render(&offline(), CLASS);
    let spec = |kind| &objects.iter().find(|object| object["kind"] == kind).unwrap()["spec"];
    let node = |pods| json!({"nodeRegistration": {"kubeletExtraArgs": [{"name": "max-pods", "value": pods}]}});
    let server = json!({"certSANs": ["shop.example.com"], "extraArgs": [{"name": "profiling", "value": "false"}]});

    assert_eq!(findings, [""; 0]);
    assert_eq!(
        spec("KubeadmControlPlane")["kubeadmConfigSpec"],
        json!({
            "clusterConfiguration": {"apiServer": server},
            "initConfiguration": node("110"),
            "joinConfiguration": node("110"),
        })
    );
    assert_eq!(
        spec("KubeadmConfigTemplate")["template"]["spec"],
        json!({"preKubeadmCommands": ["swapoff -a"], "joinConfiguration": node("250")})
    );
}

#[test]
fn the_bounds_of_its_variable_reach_admission() {
    let (objects, findings) = render(&offline(), &CLASS.replace("value: 250", "value: 501"));
    assert!(objects.is_empty() && findings[0].contains("500"), "{findings:?}");
}

#[tokio::test]
async fn it_renders_the_same_over_tls() {
    let client = serve().await;
    let rendered = tokio::task::spawn_blocking(move || render(&client, CLASS)).await.unwrap();
    assert_eq!((rendered.0.len(), &rendered), (7, &render(&offline(), CLASS)));
}

#[tokio::test]
async fn it_blocks_an_upgrade_until_there_is_a_backup() {
    let client = serve().await;
    let mut request = BeforeClusterUpgradeRequest { from_kubernetes_version: "v1.34.1".into(), ..Default::default() };

    request.cluster.annotations_mut().insert(tuning::BACKED_UP.into(), "v1.33.0".into());
    let held = client.call("require-backup", request.clone()).await.unwrap();
    assert_eq!((held.retry_after_seconds, held.message.as_deref()), (30, Some("waiting for a backup at v1.34.1")));

    request.cluster.annotations_mut().insert(tuning::BACKED_UP.into(), "v1.34.1".into());
    assert_eq!(client.call("require-backup", request).await.unwrap().retry_after_seconds, 0);
}
