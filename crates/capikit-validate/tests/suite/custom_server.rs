//! Compares the verdicts and defaults for a custom kind with those of a real API server, on seeded variations.

use anyhow::{Result, ensure};
use capikit_testenv::TestEnv;
use fastrand::Rng;
use kube::{
    Client,
    api::PostParams,
    core::{Request, params::ValidationDirective},
};
use serde_json::{Value, json};

use crate::custom::{content, crd, object, validator};

const CASES: u64 = 1500;

/// A schema with each sort of keyword.
fn schema() -> Value {
    let port = json!({"type": "object", "required": ["id"], "properties": {
        "id": {"type": "integer"},
        "mode": {"type": "string", "enum": ["a", "b"], "default": "a"},
        "size": {"type": "integer", "maximum": 5},
    }});
    let properties = json!({
        "name": {"type": "string", "minLength": 2, "maxLength": 4, "pattern": "^[a-z]+$"},
        "note": {"type": "string", "nullable": true, "default": "none"},
        "count": {"type": "integer", "format": "int32", "minimum": 0.5, "multipleOf": 2},
        "ratio": {"type": "number", "multipleOf": 0.1, "maximum": 2.5, "exclusiveMaximum": true},
        "level": {"type": "number", "enum": [1, 2.5], "nullable": true},
        "address": {"type": "string", "format": "ipv4"},
        "amount": {"x-kubernetes-int-or-string": true, "anyOf": [{"format": "ipv4"}, {"maxLength": 1, "maximum": 3}]},
        "tags": {"type": "array", "items": {"type": "string"}, "maxItems": 2, "x-kubernetes-list-type": "set"},
        "rows": {"type": "array", "items": port},
        "ports": {"type": "array", "items": port, "minItems": 3, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"]},
        "limits": {"type": "object", "maxProperties": 2, "additionalProperties": {"type": "integer", "default": 1}},
        "open": {"type": "object", "additionalProperties": true, "maxProperties": 1},
        "closed": {"type": "object", "additionalProperties": false},
        "free": {"type": "object", "x-kubernetes-preserve-unknown-fields": true, "minProperties": 2},
        "inner": {"type": "object", "x-kubernetes-embedded-resource": true, "properties": {"spec": port}},
        "source": {
            "type": "object",
            "properties": {"a": {"type": "string"}, "b": {"type": "integer"}},
            "oneOf": [{"required": ["a"]}, {"required": ["b"]}],
            "allOf": [{"properties": {"b": {"maximum": 2}}}],
            "not": {"required": ["a"], "properties": {"a": {"enum": ["b"]}}},
        },
    });
    json!({"type": "object", "properties": properties, "required": ["name"]})
}

fn valid_spec() -> Value {
    let owner = json!({"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": "1"});
    let metadata = json!({"name": "a", "labels": {"a": "b"}, "finalizers": ["a/b"], "ownerReferences": [owner]});
    json!({
        "name": "ab", "note": "a", "count": 2, "ratio": 0.5, "level": 1, "address": "192.0.2.1", "amount": 3,
        "tags": ["a", "b"], "rows": [{"id": 1}], "ports": [{"id": 1, "size": 2}, {"id": 2}, {"id": 3}],
        "limits": {"a": 2}, "open": {"a": [1]}, "closed": {}, "free": {"a": {"b": 1}, "c": 1}, "source": {"b": 1},
        "inner": {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"id": 1}},
    })
}

/// Changes one part of a value, at any depth.
fn mutate(value: &mut Value, rng: &mut Rng) {
    let samples = json!([null, true, 0, 1, 2, -4, 97, 4_000_000_000_u64, 0.3, 1.5, 2.5, "", "a", "b", "A/b/c", "..", [], ["a"], {}, {"id": 9}]);
    let sample = rng.choice(samples.as_array().unwrap()).unwrap().clone();
    match (value, rng.u8(..10)) {
        (Value::Object(entries), 0) => _ = entries.insert(rng.choice(["a", "b", "name"]).unwrap().into(), sample),
        (Value::Object(entries), action @ 1..9) if !entries.is_empty() => {
            let key = entries.keys().nth(rng.usize(..entries.len())).unwrap().clone();
            if action == 1 { _ = entries.remove(&key) } else { mutate(&mut entries[&key], rng) }
        }
        (Value::Array(items), action @ ..9) if !items.is_empty() => {
            let index = rng.usize(..items.len());
            match action {
                0 => items.push(items[index].clone()),
                1 => _ = items.remove(index),
                2 => items.reverse(),
                _ => mutate(&mut items[index], rng),
            }
        }
        (value, _) => *value = sample,
    }
}

/// Sends a create, or an update if there is a `name`. `None` if the server refuses the object.
async fn send(client: &Client, version: &str, name: Option<&str>, object: &Value) -> Result<Option<Value>> {
    let boxes = Request::new(format!("/apis/example.com/{version}/namespaces/default/boxes"));
    let (params, body) = (PostParams::default(), object.to_string().into_bytes());
    let mut request =
        name.map_or_else(|| boxes.create(&params, body.clone()), |name| boxes.replace(name, &params, body.clone()))?;
    if version == "v1" {
        let strict = ValidationDirective::Strict.as_str();
        *request.uri_mut() = format!("{}?dryRun=All&fieldValidation={strict}", request.uri().path()).parse()?;
    }
    match client.request(request).await {
        Err(kube::Error::Api(refusal)) if [400, 422].contains(&refusal.code) => Ok(None),
        // Malformed metadata of an embedded resource is noticed only in the conversion to the stored version.
        Err(kube::Error::Api(refusal)) if refusal.code == 500 && version == "lax" => Ok(None),
        answer => Ok(Some(answer?)),
    }
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn creates_and_updates_get_the_answers_of_the_api_server() -> Result<()> {
    // Objects that break the schema get into the store through a second version, which takes anything.
    let mut crd = crd(schema());
    let anything = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let lax = json!({"name": "lax", "served": true, "storage": false, "schema": anything});
    crd["spec"]["versions"].as_array_mut().unwrap().push(lax);
    let env = TestEnv::start().await?;
    env.install(&[serde_json::from_value(crd.clone())?]).await?;
    let (client, validator) = (env.client(), validator([crd]));

    let (mut failures, mut tally) = (Vec::new(), [[0; 2]; 2]);
    for seed in 0..CASES {
        let (mut rng, name) = (Rng::with_seed(seed), format!("seed-{seed}"));
        let mut new = object(valid_spec());
        new["metadata"]["name"] = json!(name);
        let mut old = None;
        if seed % 2 == 1 {
            (0..4).for_each(|_| mutate(&mut new["spec"], &mut rng));
            new["apiVersion"] = json!("example.com/lax");
            let Some(stored) = send(&client, "lax", None, &new).await? else { continue };
            new = stored.clone();
            new["apiVersion"] = json!("example.com/v1");
            new["metadata"]["managedFields"].take();
            old = Some(stored);
        }
        mutate(&mut new["spec"], &mut rng);

        let theirs = send(&client, "v1", old.as_ref().map(|_| &*name), &new).await?.as_ref().map(content);
        let admission = validator.admit(&new, old.as_ref())?;
        let ours = admission.defaulted.as_ref().filter(|_| admission.is_allowed()).map(content);
        tally[usize::from(old.is_some())][usize::from(theirs.is_some())] += 1;
        if ours != theirs {
            let said = Vec::from_iter(admission.findings.iter().map(ToString::to_string));
            let [ours, theirs, old] = [ours, theirs, old].map(|object| json!(object)["spec"].take());
            failures.push(format!("seed {seed}: {said:?}\n new {}\n old {old}\n we {ours}\n it {theirs}", new["spec"]));
        }
    }
    ensure!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
    ensure!(tally.as_flattened().iter().all(|&count| count > 100), "too few cases of one sort: {tally:?}");
    Ok(())
}
