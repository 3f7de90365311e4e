//! Converts between Kubernetes' all-purpose `ObjectReference` and the hub's references, which have fewer fields.

use std::mem;

use capikit_codec::{Field, ext::ContextExt};
use capikit_meta::kit::{Context, Step};
use capikit_v1beta2::cluster::{ContractVersionedObjectReference, NameReference, TemplateReference};
use k8s_openapi::api::core::v1::ObjectReference;

/// A reference to an object in the same namespace.
#[derive(Debug)]
pub struct Reference;

impl Step<ObjectReference, ContractVersionedObjectReference> for Reference {
    fn take(hub: &mut ContractVersionedObjectReference, cx: &Context<'_>) -> ObjectReference {
        if hub.is_blank() {
            return ObjectReference::default();
        }
        let ContractVersionedObjectReference { mut api_group, kind, name } = mem::take(hub);
        let version = version_of(&api_group, &kind, cx);
        if !api_group.is_empty() {
            api_group.push('/');
        }
        local(api_group + version, kind, name, cx)
    }

    fn put(spoke: ObjectReference, hub: &mut ContractVersionedObjectReference, cx: &Context<'_>) {
        let (api_version, kind, name) = narrow(spoke, cx.namespace(), cx);
        *hub = ContractVersionedObjectReference {
            api_group: group_of(api_version, &cx.at(&["apiVersion"], &["apiGroup"])),
            kind,
            name,
        };
    }
}

impl Step<ObjectReference, TemplateReference> for Reference {
    fn take(hub: &mut TemplateReference, cx: &Context<'_>) -> ObjectReference {
        if hub.is_blank() {
            return ObjectReference::default();
        }
        let TemplateReference { api_version, kind, name } = mem::take(hub);
        local(api_version, kind, name, cx)
    }

    fn put(spoke: ObjectReference, hub: &mut TemplateReference, cx: &Context<'_>) {
        let (api_version, kind, name) = narrow(spoke, cx.namespace(), cx);
        *hub = TemplateReference { api_version, kind, name };
    }
}

/// A reference to a Node of the workload cluster.
#[derive(Debug)]
pub struct NodeReference;

impl Step<ObjectReference, NameReference> for NodeReference {
    fn take(hub: &mut NameReference, _: &Context<'_>) -> ObjectReference {
        let (api_version, kind, name) = (Some("v1".into()), Some("Node".into()), Some(mem::take(&mut hub.name)));
        ObjectReference { api_version, kind, name, ..ObjectReference::default() }
    }

    fn put(spoke: ObjectReference, hub: &mut NameReference, cx: &Context<'_>) {
        let (api_version, kind, name) = narrow(spoke, None, cx);
        for (key, found, implied) in [("apiVersion", api_version, "v1"), ("kind", kind, "Node")] {
            if found != implied {
                cx.at(&[key], &[]).lose(&found, "the reference can only be to a v1 Node");
            }
        }
        hub.name = name;
    }
}

/// A reference to an object in the namespace of the one that is being converted.
fn local(api_version: String, kind: String, name: String, cx: &Context<'_>) -> ObjectReference {
    let [api_version, kind, name] = [api_version, kind, name].map(|part| Some(part).filter(|part| !part.is_empty()));
    ObjectReference { api_version, kind, name, namespace: cx.namespace().map(Into::into), ..ObjectReference::default() }
}

/// The API version, kind and name of a reference. Its other fields are reported as lost.
fn narrow(reference: ObjectReference, implied_namespace: Option<&str>, cx: &Context<'_>) -> (String, String, String) {
    let ObjectReference { api_version, kind, name, namespace, uid, resource_version, field_path } = reference;
    if namespace.as_deref() != implied_namespace {
        cx.at(&["namespace"], &[]).lose(&namespace, "references no longer name a namespace; the object's own is meant");
    }
    for (key, value) in [("uid", uid), ("resourceVersion", resource_version), ("fieldPath", field_path)] {
        cx.at(&[key], &[]).lose(&value, "references now go by kind and name alone");
    }
    (api_version.unwrap_or_default(), kind.unwrap_or_default(), name.unwrap_or_default())
}

fn group_of(mut api_version: String, cx: &Context<'_>) -> String {
    match api_version.split_once('/') {
        Some((_, version)) if version.contains('/') => cx.refuse(format!("{api_version:?} is not `group/version`")),
        Some((group, _)) => api_version.truncate(group.len()),
        None => {
            let version = mem::take(&mut api_version);
            if version != "v1" {
                cx.lose(&version, "this names no API group; write `group/version`");
            }
        }
    }
    api_version
}

/// The version at which to refer to a kind: the one that the resolver knows, or else a guess with a warning.
fn version_of<'a>(group: &str, kind: &str, cx: &'a Context<'_>) -> &'a str {
    cx.resolve_version(group, kind).unwrap_or_else(|| {
        let target = cx.target_version();
        // Our own kinds exist at every version that refers to them, so this is no guess.
        let is_ours = matches!(group, "bootstrap.cluster.x-k8s.io" | "controlplane.cluster.x-k8s.io")
            && kind.starts_with("Kubeadm");
        if !is_ours {
            let kind = if kind.is_empty() { "the unnamed kind" } else { kind };
            cx.warn(format!("assumed that {kind} of {group} is served at {target}; check that with its provider"));
        }
        target
    })
}
