//! The k8s-openapi types that refer to another object, or to a key of one.

use k8s_openapi::{
    api::core::v1::{
        ConfigMapKeySelector, LocalObjectReference, ObjectReference, SecretKeySelector, SecretReference,
        TypedLocalObjectReference, TypedObjectReference,
    },
    apimachinery::pkg::apis::meta::v1::OwnerReference,
};
use serde::{Deserializer, de::MapAccess};

use super::declare::{described, impl_field, or_default, structs};
use crate::{
    field::{Field, Object},
    read,
    schema::Node,
};

/// Kubernetes leaves these names optional for the sake of old objects, and gives them a default so that they can be the
/// key of a list.
fn empty_default(name: Node) -> Node {
    name.default_value("")
}

structs! {
    LocalObjectReference: atomic {
        optional "name" => name with empty_default: "The name of an object in the same namespace.",
    }
    TypedLocalObjectReference: atomic {
        optional "apiGroup" => api_group: "The API group of the object; the core group if unset.",
        required "kind" => kind: "The kind of the object.",
        required "name" => name: "The name of the object, which is in the same namespace.",
    }
    TypedObjectReference {
        optional "apiGroup" => api_group: "The API group of the object; the core group if unset.",
        required "kind" => kind: "The kind of the object.",
        required "name" => name: "The name of the object.",
        optional "namespace" => namespace: "The namespace of the object; the same one if unset.",
    }
    SecretReference: atomic {
        optional "name" => name: "The name of the Secret.",
        optional "namespace" => namespace: "The namespace of the Secret.",
    }
    SecretKeySelector: atomic {
        required "key" => key: "The entry of the Secret to use.",
        optional "name" => name with empty_default: "The name of a Secret in the same namespace.",
        optional "optional" => optional: "Whether the Secret or the entry may be missing.",
    }
    ConfigMapKeySelector: atomic {
        required "key" => key: "The entry of the ConfigMap to use.",
        optional "name" => name with empty_default: "The name of a ConfigMap in the same namespace.",
        optional "optional" => optional: "Whether the ConfigMap or the entry may be missing.",
    }
}

impl_field! {
    ObjectReference {
        is_struct: true,
        read: or_default,
        schema: Node::of_type("object")
            .atomic()
            .optional("apiVersion", described::<String>("The group and version of the object."))
            .optional("kind", described::<String>("The kind of the object."))
            .optional("name", described::<String>("The name of the object."))
            .optional("namespace", described::<String>("The namespace of the object."))
            .optional("uid", described::<String>("Tells the object from earlier ones of the same name."))
            .optional("resourceVersion", described::<String>("The revision of the object that is meant."))
            .optional("fieldPath", described::<String>("The part of the object that is meant.")),
    }
    OwnerReference {
        is_struct: true,
        read: or_default,
        schema: Node::of_type("object")
            .atomic()
            .required("apiVersion", described::<String>("The group and version of the owner."))
            .required("kind", described::<String>("The kind of the owner."))
            .required("name", described::<String>("The name of the owner."))
            .required("uid", described::<String>("Tells the owner from earlier objects of the same name."))
            .optional("controller", described::<bool>("Whether this owner is the one that manages the object."))
            .optional("blockOwnerDeletion", described::<bool>("Whether foreground deletion of the owner waits for the object.")),
    }
}
