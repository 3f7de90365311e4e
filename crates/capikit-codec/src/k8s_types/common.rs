//! Metadata, label selectors, node addresses, and the types that wrap a single value.

use k8s_openapi::{
    ByteString,
    api::core::v1::NodeAddress,
    apiextensions_apiserver::pkg::apis::apiextensions::v1::JSON,
    apimachinery::pkg::{
        apis::meta::v1::{LabelSelector, LabelSelectorRequirement, ObjectMeta},
        runtime::RawExtension,
        util::intstr::IntOrString,
    },
};
use serde::{Deserializer, de::MapAccess};

use super::declare::{impl_field, impl_object, or_default, structs};
use crate::{
    field::{Field, Object},
    read,
    schema::Node,
};

impl_field! {
    IntOrString {
        read: or_default,
        schema: Node::int_or_string(),
    }
    ByteString {
        read: or_default,
        schema: Node::of_type("string").format("byte"),
    }
    JSON {
        read: or_default,
        schema: Node::free_form(),
        omit_if: Self::is_blank,
    }
    RawExtension {
        read: or_default,
        schema: Node::free_form().with("type", "object"),
        omit_if: Self::is_blank,
    }
    ObjectMeta {
        is_struct: true,
        read: read::object,
        schema: Node::of_type("object"),
    }
}

structs! {
    LabelSelector: atomic {
        optional "matchExpressions" => match_expressions with Node::atomic: "Tests that must all hold.",
        optional "matchLabels" => match_labels: "Labels that must have exactly these values.",
    }
    LabelSelectorRequirement {
        required "key" => key: "The label to test.",
        required "operator" => operator: "One of `In`, `NotIn`, `Exists` and `DoesNotExist`.",
        optional "values" => values with Node::atomic: "What `In` and `NotIn` compare the label with.",
    }
    NodeAddress {
        required "address" => address: "An IP address or a name.",
        required "type" => type_: "`Hostname`, `InternalIP`, `ExternalIP`, `InternalDNS` or `ExternalDNS`.",
    }
}

impl_object! {
    ObjectMeta {
        "annotations" => annotations,
        "deletionGracePeriodSeconds" => deletion_grace_period_seconds,
        "finalizers" => finalizers,
        "generateName" => generate_name,
        "generation" => generation,
        "labels" => labels,
        "name" => name,
        "namespace" => namespace,
        "ownerReferences" => owner_references,
        "resourceVersion" => resource_version,
        "selfLink" => self_link,
        "uid" => uid,
        plain {
            "creationTimestamp" => creation_timestamp,
            "deletionTimestamp" => deletion_timestamp,
            "managedFields" => managed_fields,
        }
    }
}
