//! Writing back, on a real API server.

use anyhow::{Context, Result};
use capikit::{
    Condition, Time,
    runtime::{Error, WriteBack},
    v1beta2::{Machine, conditions::HasConditions, finalizers},
};
use capikit_testenv::TestEnv;
use futures::future::try_join_all;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use kube::{
    Api, Client, CustomResource, CustomResourceExt, ResourceExt,
    api::{ApiResource, DynamicObject},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::{client_without_a_server, create, machine, typed};

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn changes_are_written_and_those_of_others_survive() -> Result<()> {
    let env = TestEnv::cluster_api().await?;
    let client = env.client();
    each_part_is_written_and_cleared(&client).await.context("parts")?;
    writers_with_one_old_view_all_succeed(&client).await.context("writers")?;
    the_last_finalizer_lets_go(&client).await.context("finalizer")?;
    a_successor_is_not_touched(&client).await.context("successor")?;
    a_refusal_names_the_object_and_the_cause(&client).await.context("refusal")?;
    unknown_fields_survive(&env).await.context("unknown fields")
}

async fn edit(client: &Client, read: &Machine, change: impl FnOnce(&mut Machine)) -> Result<Option<Machine>, Error> {
    let mut changed = read.clone();
    change(&mut changed);
    WriteBack::new(read, &changed).send(client).await
}

fn set(machine: &mut Machine, r#type: &str) {
    machine.set_condition(Condition::new(r#type, true, "Done"), Time::now());
}

fn types_of(machine: &Machine) -> Vec<&str> {
    machine.conditions().iter().map(|condition| &*condition.r#type).collect()
}

async fn each_part_is_written_and_cleared(client: &Client) -> Result<()> {
    let read: Machine = create(client, machine("parts")).await?;
    let mut changed = read.clone();
    changed.labels_mut().insert("a".into(), "1".into());
    changed.spec.failure_domain = Some("north".into());
    changed.status.get_or_insert_default().node_ref = Some(typed(json!({"name": "node"})));
    ["Paused", "Other", "Ready"].into_iter().for_each(|r#type| set(&mut changed, r#type));

    let stored = WriteBack::new(&read, &changed).observed(true).send(client).await?.unwrap();
    let status = stored.status.as_ref().unwrap();
    assert_eq!((&stored.spec, stored.labels()), (&changed.spec, changed.labels()));
    assert_eq!((status.observed_generation, stored.metadata.generation), (Some(1), Some(2)));
    assert_eq!(status.node_ref.as_ref().unwrap().name, "node");
    assert_eq!(types_of(&stored), ["Ready", "Other", "Paused"]);

    let cleared = edit(client, &stored, |machine| {
        (machine.metadata.labels, machine.spec.failure_domain) = (None, None);
        machine.status.as_mut().unwrap().node_ref = None;
        machine.remove_condition("Other");
    });
    let cleared = cleared.await?.unwrap();
    assert_eq!((&cleared.spec, cleared.labels().len()), (&read.spec, 0));
    assert_eq!(types_of(&cleared), ["Ready", "Paused"]);
    assert_eq!(
        cleared.status.as_ref().map(|status| (&status.node_ref, status.observed_generation)),
        Some((&None, Some(1)))
    );

    assert_eq!(edit(client, &cleared, |machine| machine.status = None).await?.unwrap().status, None);
    Ok(())
}

async fn writers_with_one_old_view_all_succeed(client: &Client) -> Result<()> {
    let read: Machine = create(client, machine("writers")).await?;
    let names = ["A", "B", "C", "D", "E", "F"];
    let write = |name: &'static str| {
        edit(client, &read, move |machine| {
            set(machine, name);
            finalizers::add(machine, &format!("example.com/{name}"));
            machine.annotations_mut().insert(name.into(), "1".into());
            let owner = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": name, "uid": name});
            machine.owner_references_mut().push(typed::<OwnerReference>(owner));
        })
    };
    try_join_all(names.map(write)).await?;

    let stored = Api::<Machine>::default_namespaced(client.clone()).get("writers").await?;
    assert_eq!(types_of(&stored), names);
    assert_eq!([stored.finalizers().len(), stored.annotations().len(), stored.owner_references().len()], [6; 3]);
    Ok(())
}

async fn the_last_finalizer_lets_go(client: &Client) -> Result<()> {
    let api = Api::<Machine>::default_namespaced(client.clone());
    let mut object = machine("last");
    object["metadata"]["finalizers"] = json!(["example.com/a", "example.com/b"]);
    create::<Machine>(client, object).await?;
    api.delete("last", &Default::default()).await?;
    let deleting = api.get("last").await?;
    let release = |name: &'static str| {
        edit(client, &deleting, move |machine| {
            set(machine, &name.to_uppercase());
            finalizers::remove(machine, &format!("example.com/{name}"));
        })
    };

    let held = release("a").await?.unwrap();
    assert_eq!((held.finalizers(), types_of(&held)), (&["example.com/b".to_owned()][..], vec!["A"]));
    assert_eq!(release("b").await?, None);
    assert_eq!(api.get_opt("last").await?, None);
    assert_eq!(release("b").await?, None);
    Ok(())
}

async fn a_successor_is_not_touched(client: &Client) -> Result<()> {
    let api = Api::<Machine>::default_namespaced(client.clone());
    let first: Machine = create(client, machine("again")).await?;
    api.delete("again", &Default::default()).await?;
    let second: Machine = create(client, machine("again")).await?;

    let error = edit(client, &first, |machine| set(machine, "Ready")).await.unwrap_err();
    assert_eq!(error.to_string(), "cannot write Machine default/again: it has been deleted");
    assert_eq!(api.get("again").await?, second);
    Ok(())
}

async fn a_refusal_names_the_object_and_the_cause(client: &Client) -> Result<()> {
    let read: Machine = create(client, machine("refused")).await?;
    let error = edit(client, &read, |machine| set(machine, "not a type")).await.unwrap_err();
    assert!(matches!(&error, Error::Refused { status, .. } if status.code == 422));
    let message = error.to_string();
    assert!(message.starts_with("cannot write the status of Machine default/refused: "), "{message}");
    assert!(message.contains("conditions[0].type"), "{message}");
    Ok(())
}

/// A kind from kube's derive, which writes `null` for `None`. Its CRD in the test accepts any further field.
#[derive(Clone, Debug, CustomResource, Deserialize, JsonSchema, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Shelf", plural = "shelves", status = "ShelfStatus")]
struct ShelfSpec {
    colour: Option<String>,
    boards: Vec<Board>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
struct Board {
    name: String,
    load: Option<i32>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
struct ShelfStatus {
    full: Option<bool>,
}

async fn unknown_fields_survive(env: &TestEnv) -> Result<()> {
    let (client, mut crd, resource) = (env.client(), Shelf::crd(), ApiResource::erase::<Shelf>(&()));
    let anything = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    (crd.spec.versions[0].schema, crd.spec.versions[0].subresources) = (Some(typed(anything)), None);
    env.install(&[crd]).await?;
    let untyped = Api::<DynamicObject>::all_with(client.clone(), &resource);
    let spec =
        json!({"colour": "red", "depth": 3, "boards": [{"name": "a", "wood": "oak"}, {"name": "b", "wood": "ash"}]});
    untyped.create(&Default::default(), &DynamicObject::new("one", &resource).data(json!({"spec": spec}))).await?;

    let read = Api::<Shelf>::all(client.clone()).get("one").await?;
    let mut changed = read.clone();
    changed.spec = ShelfSpec { colour: None, boards: vec![Board { name: "b".into(), load: Some(5) }] };
    WriteBack::new(&read, &changed).observed(true).send(&client).await?;
    let stored = untyped.get("one").await?;
    assert_eq!(stored.data, json!({"spec": {"depth": 3, "boards": [{"name": "b", "wood": "ash", "load": 5}]}}));

    let mut deeper = stored.clone();
    deeper.data["spec"]["depth"] = 4.into();
    let written = WriteBack::new_with(&stored, &deeper, resource).send(&client).await?.unwrap();
    assert_eq!(written.data, deeper.data);

    changed.status = Some(ShelfStatus { full: Some(true) });
    let error = WriteBack::new(&read, &changed).send(&client).await.unwrap_err();
    assert_eq!(error.to_string(), "cannot write Shelf one: its CRD has no status subresource");
    Ok(())
}

#[tokio::test]
async fn nothing_is_sent_unless_something_has_changed() -> Result<()> {
    let client = client_without_a_server()?;
    let metadata = json!({"namespace": "prod", "name": "a", "generation": 3});
    let read: Machine = typed(json!({"metadata": metadata, "status": {"observedGeneration": 3}}));
    let mut same = read.clone();
    same.labels_mut();
    same.finalizers_mut();
    same.metadata.resource_version = Some("7".into());
    assert_eq!(WriteBack::new(&read, &same).observed(true).send(&client).await?.as_ref(), Some(&read));

    let error = edit(&client, &read, |machine| set(machine, "Ready")).await.unwrap_err();
    assert!(error.to_string().starts_with("cannot read Machine prod/a: the connection failed"), "{error}");
    Ok(())
}

#[tokio::test]
async fn a_name_that_is_missing_changed_or_no_name_is_refused() -> Result<()> {
    let client = client_without_a_server()?;
    let named = |name: &str| typed::<Machine>(json!({"metadata": {"namespace": "prod", "name": name}}));
    for (read, changed, expected) in [
        ("", "", r#"cannot address the Machine: "" is not a name"#),
        ("../secrets/a", "../secrets/a", r#"cannot address the Machine: "../secrets/a" is not a name"#),
        ("a", "b", "cannot write Machine prod/a: the changed object has another name"),
    ] {
        let error = WriteBack::new(&named(read), &named(changed)).send(&client).await.unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
    Ok(())
}
