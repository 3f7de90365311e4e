//! Metadata, selectors, references and quantities.

use std::collections::BTreeMap;

use k8s_openapi::{
    api::core::v1::ObjectReference,
    apimachinery::pkg::{
        api::resource::Quantity,
        apis::meta::v1::{LabelSelector, LabelSelectorRequirement, ObjectMeta, OwnerReference},
        util::intstr::IntOrString,
    },
};
use serde::{Deserialize, Deserializer, de::MapAccess};

use super::declare::{described, impl_field, impl_object};
use crate::{
    field::{Field, Object},
    patterns::QUANTITY,
    read,
    schema::Node,
};

fn or_default<'de, T: Default + Deserialize<'de>, D: Deserializer<'de>>(
    place: &mut T,
    input: D,
) -> Result<(), D::Error> {
    Option::deserialize(input).map(|value| *place = value.unwrap_or_default())
}

impl_field! {
    IntOrString {
        read: or_default,
        schema: Node::int_or_string(),
    }
    Quantity {
        read: or_default,
        schema: Node::int_or_string().pattern(&QUANTITY),
    }
    ObjectMeta {
        read: read::object,
        schema: Node::of_type("object"),
    }
    LabelSelector {
        read: read::object,
        schema: Node::of_type("object")
            .atomic()
            .optional("matchLabels", described::<BTreeMap<String, String>>("Labels that must have exactly these values."))
            .optional("matchExpressions", described::<Vec<LabelSelectorRequirement>>("Tests that must all hold.")),
    }
    LabelSelectorRequirement {
        read: read::object,
        schema: Node::of_type("object")
            .required("key", described::<String>("The label to test."))
            .required("operator", described::<String>("One of `In`, `NotIn`, `Exists` and `DoesNotExist`."))
            .optional("values", described::<Vec<String>>("What `In` and `NotIn` compare the label with.")),
    }
    ObjectReference {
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

impl_object! {
    LabelSelector {
        "matchExpressions" => match_expressions,
        "matchLabels" => match_labels,
    }
    LabelSelectorRequirement {
        "key" => key,
        "operator" => operator,
        "values" => values,
    }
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
