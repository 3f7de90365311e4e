//! Typed admission functions, as a real API server calls them.

use std::{future::pending, process::Command};

use anyhow::Result;
use capikit::{
    FieldPath, Finding, Severity,
    scheme::crd::Webhook,
    webhook::{
        server::Server,
        typed::{self, Request, Webhooks},
    },
};
use capikit_testenv::{TestEnv, program_path};
use k8s_openapi::api::core::v1::ConfigMap;
use kube::{Api, ResourceExt, api::PostParams};
use serde_json::json;

async fn label_with_user(Request { mut object, user, dry_run, .. }: Request<ConfigMap>) -> typed::Result<ConfigMap> {
    object.labels_mut().insert("by".into(), format!("{}-{dry_run}", user.username.unwrap_or_default()));
    Ok(object)
}

/// Does what the object's name says.
async fn obey(request: Request<ConfigMap>) -> typed::Result<Vec<Finding>> {
    let finding = |severity, key| Finding::new(severity, "test", FieldPath::from_iter(["data", key]), "is odd");
    match &*request.object.name_any() {
        "refuse" => Ok(vec![finding(Severity::Error, "a"), finding(Severity::Error, "b")]),
        "warn" => Ok(vec![finding(Severity::Warning, "a")]),
        "fail" => Err("the cloud is away".into()),
        "hang" => pending().await,
        "panic" => panic!("hunter2"),
        _ => Ok(Vec::new()),
    }
}

#[tokio::test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
async fn each_outcome_of_a_function_reaches_the_client() -> Result<()> {
    let env = TestEnv::start().await?;
    let (tls, webhooks) = (env.webhook_certificate(), Webhooks::new().defaults(label_with_user).validate(obey));
    let server = Server::without_conversion(&tls.file, &tls.key_file).endpoints(webhooks.clone());
    let server = server.listen("127.0.0.1:0".parse()?).bind().await?;
    let address = Webhook::url(format!("https://{}", server.local_addr()))?.ca_bundle(tls.pem.clone());
    tokio::spawn(server.serve_until(pending()));
    let mut configurations = webhooks.configurations("test", &address);
    configurations.validating.webhooks.as_mut().unwrap()[0].timeout_seconds = Some(5);
    env.install_webhooks(&[configurations.mutating], &[configurations.validating]).await?;

    let api = Api::<ConfigMap>::default_namespaced(env.client());
    let create = async |name: &str, dry_run| {
        let object = serde_json::from_value(json!({"metadata": {"name": name}})).unwrap();
        api.create(&PostParams { dry_run, ..Default::default() }, &object).await
    };
    assert_eq!(create("plain", true).await?.labels()["by"], "admin-true");
    for (name, code, end) in [
        ("refuse", 422, "ConfigMap default/refuse is invalid: data.a: is odd [test]; data.b: is odd [test]"),
        ("fail", 500, "ConfigMap default/fail: the cloud is away"),
        ("hang", 500, "ConfigMap default/hang: the webhook did not decide in time"),
        ("panic", 500, "has prevented the request from succeeding"),
    ] {
        let Err(kube::Error::Api(status)) = create(name, false).await else { panic!("{name} was not refused") };
        assert!(status.code == code && status.message.ends_with(end), "{status:?}");
        assert!(!status.message.contains("hunter2"));
    }

    let mut kubectl = Command::new(program_path("kubectl")?);
    kubectl.arg("--kubeconfig").arg(env.kubeconfig()).args(["--cache-dir=", "create", "configmap", "warn"]);
    let output = tokio::task::spawn_blocking(move || kubectl.output()).await??;
    assert_eq!(String::from_utf8(output.stderr)?, "Warning: data.a: is odd [test]\n");
    assert_eq!(api.get("warn").await?.labels()["by"], "admin-false");
    Ok(())
}

#[tokio::test]
async fn a_second_function_of_one_sort_keeps_the_server_from_starting() {
    let server =
        Server::without_conversion("tls.crt", "tls.key").endpoints(Webhooks::new().validate(obey).validate(obey));
    assert_eq!(server.bind().await.unwrap_err().to_string(), r#"cannot serve "/validate/v1/configmaps" twice"#);
}

#[test]
fn each_function_has_its_own_path_behind_the_service() {
    let webhooks = Webhooks::new().defaults(label_with_user).validate_delete(obey);
    let configurations = webhooks.configurations("test", &Webhook::service("system", "webhook"));
    let [mutating, validating] = [json!(configurations.mutating), json!(configurations.validating)];
    let service = json!({"namespace": "system", "name": "webhook", "port": 443, "path": "/mutate/v1/configmaps"});
    assert_eq!(mutating["webhooks"][0]["clientConfig"]["service"], service);
    assert_eq!(validating["webhooks"][0]["clientConfig"]["service"]["path"], "/validate-delete/v1/configmaps");
    assert_eq!(validating["webhooks"][0]["rules"][0]["operations"], json!(["DELETE"]));
}
