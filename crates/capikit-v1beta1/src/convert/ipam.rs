//! Maps the fields of the kinds in `ipam.cluster.x-k8s.io` to the hub.

use std::collections::BTreeMap;

use capikit_codec::ext::ContextExt;
use capikit_meta::{
    kit::{Auto, Context, Elided, Step},
    mapping,
};
use capikit_v1beta2::{
    cluster::{ContractVersionedObjectReference, NameReference},
    ipam as hub, labels,
};
use serde_json::Value;

use crate::ipam::*;

mapping! {
    #[kind]
    IPAddress => hub::IPAddress { spec }

    #[kind]
    v1alpha1::IPAddress => hub::IPAddress { spec }

    IPAddressSpec => hub::IPAddressSpec { claim_ref, pool_ref, address, prefix, gateway }

    LocalObjectReference => NameReference { name }

    TypedLocalObjectReference => ContractVersionedObjectReference { api_group, kind, name }

    #[kind]
    IPAddressClaim => hub::IPAddressClaim { spec, status as Elided }

    IPAddressClaimSpec => hub::IPAddressClaimSpec { cluster_name, pool_ref }

    IPAddressClaimStatus => hub::IPAddressClaimStatus {
        address_ref,
        conditions => deprecated.v1beta1.conditions,
        v1beta2 => self,
    }

    #[kind(IPAddressClaim)]
    v1alpha1::IPAddressClaim => hub::IPAddressClaim { spec => self as ClusterNameInLabel, status as Elided }

    v1alpha1::IPAddressClaimSpec => hub::IPAddressClaimSpec { pool_ref }

    v1alpha1::IPAddressClaimStatus => hub::IPAddressClaimStatus {
        address_ref,
        conditions => deprecated.v1beta1.conditions,
    }
}

/// With the value `false`, upstream's note that the hub did not have the label.
const LABEL_WAS_SET: &str = "conversion.cluster.x-k8s.io/cluster-name-label-set";

/// v1alpha1 has only a label for what later versions have in `spec.clusterName`.
struct ClusterNameInLabel;

impl ClusterNameInLabel {
    const FIELD: &[&str] = &["spec", "clusterName"];
    const LABEL: &[&str] = &["metadata", "labels", labels::CLUSTER_NAME];
}

impl Step<v1alpha1::IPAddressClaimSpec, hub::IPAddressClaim> for ClusterNameInLabel {
    fn take(hub: &mut hub::IPAddressClaim, cx: &Context<'_>) -> v1alpha1::IPAddressClaimSpec {
        let (hub::IPAddressClaim { metadata, spec, .. }, in_spec) = (hub, cx.at(&[], &["spec"]));
        match spec.cluster_name.take().filter(|name| !name.is_empty()) {
            Some(name) => match insert(&mut metadata.labels, labels::CLUSTER_NAME, &name) {
                None => drop(insert(&mut metadata.annotations, LABEL_WAS_SET, "false")),
                Some(label) if label == name => {}
                Some(label) => {
                    cx.at(&[], Self::LABEL).override_saved(label.into());
                    spec.cluster_name = Some(name);
                }
            },
            None if get(&metadata.labels, labels::CLUSTER_NAME).is_some() => {
                cx.at(&[], Self::FIELD).override_saved(Value::Null)
            }
            None => {}
        }
        Auto::take(spec, &in_spec)
    }

    fn put(spoke: v1alpha1::IPAddressClaimSpec, hub: &mut hub::IPAddressClaim, cx: &Context<'_>) {
        let (hub::IPAddressClaim { metadata, spec, .. }, in_spec) = (hub, cx.at(&[], &["spec"]));
        let name = get(&metadata.labels, labels::CLUSTER_NAME).cloned();
        if remove(&mut metadata.annotations, LABEL_WAS_SET).is_some_and(|was_set| was_set == "false") {
            remove(&mut metadata.labels, labels::CLUSTER_NAME);
        } else if name.is_some()
            && name == spec.cluster_name
            && let Some(Value::String(label)) = cx.at(&[], Self::LABEL).saved_value()
        {
            insert(&mut metadata.labels, labels::CLUSTER_NAME, label);
        }
        spec.cluster_name = name.filter(|_| !cx.at(&[], Self::FIELD).was_unset());
        Auto::put(spoke, spec, &in_spec);
    }
}

/// Labels or annotations.
type Entries = Option<BTreeMap<String, String>>;

fn get<'a>(entries: &'a Entries, key: &str) -> Option<&'a String> {
    entries.as_ref()?.get(key)
}

fn insert(entries: &mut Entries, key: &str, value: &str) -> Option<String> {
    entries.get_or_insert_default().insert(key.to_owned(), value.to_owned())
}

fn remove(entries: &mut Entries, key: &str) -> Option<String> {
    let value = entries.as_mut()?.remove(key)?;
    entries.take_if(|entries| entries.is_empty());
    Some(value)
}
