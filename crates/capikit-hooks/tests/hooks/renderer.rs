//! Handlers behind the renderer's `Extension`.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use capikit_hooks::{Handler, Result, v1alpha1::*};
use capikit_meta::Base64;
use capikit_render::{Extension, ExtensionError, Renderer, TemplatePatch, TopologyRequest};
use capikit_testdata::recorded_cases;
use capikit_validate::{Objects, Related, Validator};
use serde_json::{Value, json};

use crate::support::in_process;

async fn refuse_after_a_pause(request: ValidateTopologyRequest) -> Result<CommonResponse> {
    tokio::time::sleep(Duration::from_millis(10)).await;
    Err(request.settings["reason"].clone().into())
}

/// Makes a client, calls it from several threads and from this one, and drops it.
fn check_a_handler_with_a_timer() {
    let client = in_process(Handler::new("check", refuse_after_a_pause)).setting("reason", "too large");
    let extension = client.extension("check.example");
    let check = || assert_eq!(extension.validate_topology(&Default::default()), Err(ExtensionError::new("too large")));
    thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(check))));
    check();
}

#[test]
fn a_timer_works_outside_a_runtime() {
    check_a_handler_with_a_timer();
}

#[tokio::test]
async fn a_timer_works_inside_a_runtime_with_one_thread() {
    check_a_handler_with_a_timer();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_timer_works_on_a_worker_of_a_runtime() {
    tokio::spawn(async { check_a_handler_with_a_timer() }).await.unwrap();
}

#[test]
fn a_handler_that_blocks_its_thread_does_not_hang_the_renderer() {
    let (_release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let blocks = move |_: ValidateTopologyRequest| {
        std::future::ready(released.lock().unwrap().recv().map(|()| CommonResponse::default()).map_err(Into::into))
    };
    let client = in_process(Handler::new("blocks", blocks)).timeout(Duration::from_millis(100));
    let message = client.extension("blocks").validate_topology(&Default::default()).unwrap_err().message;
    assert!(message.ends_with("in time") || message.ends_with("no response within 100ms"), "{message}");
}

#[test]
fn patches_of_both_formats_reach_the_renderer() {
    use capikit_render::Patch::{Json, Merge};
    let answer = |patch_type: &str, patch: &str| {
        let (patch_type, patch) = (patch_type.into(), Base64(patch.into()));
        let items = vec![GeneratePatchesResponseItem { uid: "0".into(), patch_type, patch }];
        let response = GeneratePatchesResponse { items, ..Default::default() };
        let handler = Handler::new("a", move |_: GeneratePatchesRequest| std::future::ready(Ok(response.clone())));
        in_process(handler).extension("a").generate_patches(&TopologyRequest::default()).map_err(|why| why.message)
    };
    let patch = |patch| Ok(vec![TemplatePatch::new("0", patch)]);

    assert_eq!(answer("JSONPatch", "[]"), patch(Json(json!([]))));
    assert_eq!(answer("JSONMergePatch", r#"{"a": 1}"#), patch(Merge(json!({"a": 1}))));
    assert_eq!(answer("JSONMergePatch", ""), patch(Merge(json!({}))));
    assert_eq!(answer("JSONPatch", "hunter2"), Err("one of its patches is not JSON".into()));
    assert!(answer("Strategic", "{}").unwrap_err().starts_with("a patchType is neither"));
}

#[test]
fn a_handler_of_another_hook_is_not_called() {
    let extension = in_process(Handler::new("check", refuse_after_a_pause)).extension("check");
    let message = extension.discover_variables(&Default::default()).unwrap_err().message;
    assert!(message.ends_with("discovervariables/check: the extension has no handler of this name for this hook"));
}

/// Collects each value of `builtin` that the renderer sends.
struct Recorder<'a>(&'a Mutex<Vec<Value>>);

impl Extension for Recorder<'_> {
    fn generate_patches(&self, request: &TopologyRequest) -> std::result::Result<Vec<TemplatePatch>, ExtensionError> {
        let levels = request.items.iter().map(|item| &item.variables).chain([&request.variables]);
        self.0.lock().unwrap().extend(levels.filter_map(|variables| variables.get("builtin").cloned()));
        Ok(Vec::new())
    }
}

#[test]
fn typed_builtins_hold_all_that_the_renderer_sends() {
    let (validator, sent) = (Validator::cluster_api(), Mutex::default());
    for mut case in recorded_cases("render") {
        let objects = case["objects"].as_array_mut().unwrap();
        for class in objects.iter_mut().filter(|object| object["kind"] == "ClusterClass") {
            class["spec"]["patches"] = json!([{"name": "a", "external": {"generatePatchesExtension": "a.b"}}]);
        }
        let cluster = objects.iter().find(|object| object["kind"] == "Cluster").unwrap().clone();
        let renderer = Renderer::new(&validator).validate_results(false).extension("a.b", Recorder(&sent));
        let _ = renderer.render(&Arc::new(Related::new(cluster)), &Objects::from_iter(objects.drain(..)));
    }

    let mut parts = BTreeSet::new();
    for builtin in sent.into_inner().unwrap() {
        assert_eq!(json!(serde_json::from_value::<Builtins>(builtin.clone()).unwrap()), builtin);
        parts.extend(builtin.as_object().unwrap().keys().cloned());
    }
    assert_eq!(Vec::from_iter(parts), ["cluster", "controlPlane", "machineDeployment", "machinePool"]);
}
