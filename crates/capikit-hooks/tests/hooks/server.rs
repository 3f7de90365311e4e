//! What Cluster API sees of the handlers: discovery, paths, and each way to fail.

use std::{future::pending, time::Duration};

use capikit_hooks::{CallError, Handler, Handlers, Result, v1alpha1::*};
use capikit_webhook::server::{Call, Endpoints};
use serde_json::json;

use crate::support::{Running, SECRET, allow, create, in_process};

#[tokio::test]
async fn discovery_lists_each_handler_at_its_path() {
    let plan = async |_: GenerateUpgradePlanRequest| Ok(Default::default());
    let plan = Handler::new("plan", plan).timeout_seconds(30).failure_policy(FailurePolicy::Ignore);
    let handlers = Handlers::new([Handler::new("allow", allow).timeout_seconds(0), plan]).unwrap();
    let paths = ["discovery", "beforeclustercreate/allow", "generateupgradeplan/plan"];
    assert_eq!(handlers.paths(), paths.map(|path| format!("/hooks.runtime.cluster.x-k8s.io/v1alpha1/{path}")));

    let client = Running::start(handlers).await.client();
    let hook = |name| json!({"apiVersion": API_VERSION, "hook": name});
    assert_eq!(
        json!(client.discover().await.unwrap()),
        json!([
            {"name": "allow", "requestHook": hook("BeforeClusterCreate"), "timeoutSeconds": 10, "failurePolicy": "Fail"},
            {"name": "plan", "requestHook": hook("GenerateUpgradePlan"), "timeoutSeconds": 30, "failurePolicy": "Ignore"},
        ])
    );
    assert_eq!(
        json!(client.call("allow", create()).await.unwrap()),
        json!({"apiVersion": API_VERSION, "kind": "BeforeClusterCreateResponse", "status": "Success", "retryAfterSeconds": 0})
    );
}

#[test]
fn what_discovery_would_refuse_is_not_registered() {
    let named = |name: &str| Handler::new(name, allow);
    let at_other_hook = Handler::new("a", async |_: UpdateMachineRequest| Ok(RetryResponse::proceed()));
    for (handlers, message) in [
        (vec![named("")], r#""": its name must be"#),
        (vec![named("Quota")], r#""Quota": its name must be lower-case"#),
        (vec![named("a.b")], r#""a.b": its name must be"#),
        (vec![named(&"a".repeat(64))], "its name can have at most 63 characters"),
        (vec![named("a"), at_other_hook], r#""a": another handler has its name"#),
        (vec![named("a").timeout_seconds(31)], "its timeout can be at most 30 seconds"),
        (vec![named("a").failure_policy("Retry".into())], "its failure policy must be Fail or Ignore"),
        ((0..513).map(|number| named(&format!("h{number}"))).collect(), r#""h512": an extension can have at most 512"#),
    ] {
        let error = Handlers::new(handlers).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn failure<T: std::fmt::Debug>(result: std::result::Result<T, CallError>) -> String {
    match result {
        Err(CallError::Failure { message, .. }) => message,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_handler_that_fails_panics_or_is_late_gives_a_failure_response() {
    type Request = BeforeClusterCreateRequest;
    let panics_at_once = |_: Request| -> std::future::Ready<Result<RetryResponse>> { panic!("{SECRET}") };
    let refusal = RetryResponse { status: ResponseStatus::Failure, message: Some("no".into()), ..Default::default() };
    let handlers = Handlers::new([
        Handler::new("fails", async |_: Request| Err("over quota".into())),
        Handler::new("refuses", move |_: Request| std::future::ready(Ok(refusal.clone()))),
        Handler::new("panics", async |_: Request| panic!("{SECRET}")),
        Handler::new("panics-at-once", panics_at_once),
        Handler::new("late", |_: Request| pending()).timeout_seconds(1),
        Handler::new("allow", allow),
    ]);
    let client = Running::start(handlers.unwrap()).await.client();

    for (name, message) in [
        ("fails", "over quota"),
        ("refuses", "no"),
        ("panics", "the handler panics panicked"),
        ("panics-at-once", "the handler panics-at-once panicked"),
        ("late", "the handler late did not answer in time"),
    ] {
        assert_eq!(failure(client.call(name, create()).await), message);
    }
    assert!(client.call("allow", create()).await.is_ok());
}

#[tokio::test]
async fn a_handler_is_stopped_before_an_impatient_caller_gives_up() {
    let handlers = Handlers::new([Handler::new("late", |_: BeforeClusterCreateRequest| pending())]);
    let client = Running::start(handlers.unwrap()).await.client().timeout(Duration::from_secs(4));
    assert_eq!(failure(client.call("late", create()).await), "the handler late did not answer in time");
}

/// Gives the handlers another body than the one that was sent.
struct Rewriting(Handlers, Vec<u8>);

impl Endpoints for Rewriting {
    fn paths(&self) -> Vec<String> {
        self.0.paths()
    }

    async fn answer(&self, mut call: Call) -> Result<Vec<u8>> {
        call.body.clone_from(&self.1);
        self.0.answer(call).await
    }
}

#[tokio::test]
async fn an_unreadable_request_gives_a_failure_response_without_its_values() {
    for (body, reason) in [
        (&b""[..], "not JSON"),
        (b"\xff", "it is not UTF-8"),
        (br#"{"settings": "hunter2"}"#, "settings: expected an object, found a string"),
        (br#"{"cluster": {"apiVersion": "cluster.x-k8s.io/v1beta1"}}"#, "cluster.apiVersion: "),
    ] {
        let handlers = Handlers::new([Handler::new("allow", allow)]).unwrap();
        let client = Running::start(Rewriting(handlers, body.into())).await.client();
        let message = failure(client.call("allow", create()).await);
        assert!(message.starts_with(&format!("the request cannot be read: {reason}")), "{message}");
    }
}

#[tokio::test]
async fn the_settings_of_a_request_win_over_those_of_the_extension() {
    let echo = async |request: BeforeClusterCreateRequest| {
        Ok(RetryResponse { message: Some(json!(request).to_string()), ..Default::default() })
    };
    let client = in_process(Handler::new("echo", echo)).setting("a", SECRET).setting("b", "extension");
    let request = BeforeClusterCreateRequest { settings: [("a".into(), "request".into())].into(), ..create() };
    let settings = json!({"a": "request", "b": "extension"});

    assert_eq!(
        client.call("echo", request).await.unwrap().message.unwrap(),
        json!({"apiVersion": API_VERSION, "kind": "BeforeClusterCreateRequest", "settings": settings}).to_string()
    );
    assert!(!format!("{client:?}").contains(SECRET));
}
