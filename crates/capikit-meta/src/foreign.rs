//! The k8s-openapi types that API objects embed, with the schemas that CRDs give them.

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

use crate::{
    field::{Field, Object},
    pattern::well_known::QUANTITY,
    read,
    schema::Node,
};

macro_rules! foreign {
    ($($ty:ty { read: $read:expr, schema: $schema:expr, })*) => {$(
        impl Field for $ty {
            fn is_blank(&self) -> bool {
                *self == Self::default()
            }

            fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                $read(self, input)
            }

            fn schema() -> Node {
                $schema
            }
        }
    )*};
}

fn or_default<'de, T: Default + Deserialize<'de>, D: Deserializer<'de>>(
    place: &mut T,
    input: D,
) -> Result<(), D::Error> {
    Option::deserialize(input).map(|value| *place = value.unwrap_or_default())
}

fn of<T: Field>(description: &str) -> Node {
    T::schema().describe(description)
}

foreign! {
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
            .optional("matchLabels", of::<BTreeMap<String, String>>("Labels that must have exactly these values."))
            .optional("matchExpressions", of::<Vec<LabelSelectorRequirement>>("Tests that must all hold.")),
    }
    LabelSelectorRequirement {
        read: read::object,
        schema: Node::of_type("object")
            .required("key", of::<String>("The label to test."))
            .required("operator", of::<String>("One of `In`, `NotIn`, `Exists` and `DoesNotExist`."))
            .optional("values", of::<Vec<String>>("What `In` and `NotIn` compare the label with.")),
    }
    ObjectReference {
        read: or_default,
        schema: Node::of_type("object")
            .atomic()
            .optional("apiVersion", of::<String>("The group and version of the object."))
            .optional("kind", of::<String>("The kind of the object."))
            .optional("name", of::<String>("The name of the object."))
            .optional("namespace", of::<String>("The namespace of the object."))
            .optional("uid", of::<String>("Tells the object from earlier ones of the same name."))
            .optional("resourceVersion", of::<String>("The revision of the object that is meant."))
            .optional("fieldPath", of::<String>("The part of the object that is meant.")),
    }
    OwnerReference {
        read: or_default,
        schema: Node::of_type("object")
            .atomic()
            .required("apiVersion", of::<String>("The group and version of the owner."))
            .required("kind", of::<String>("The kind of the owner."))
            .required("name", of::<String>("The name of the owner."))
            .required("uid", of::<String>("Tells the owner from earlier objects of the same name."))
            .optional("controller", of::<bool>("Whether this owner is the one that manages the object."))
            .optional("blockOwnerDeletion", of::<bool>("Whether foreground deletion of the owner waits for the object.")),
    }
}

/// k8s-openapi refuses `null` inside lists and maps, so the types that have them are read here.
macro_rules! entries {
    ($($ty:ty { $($key:literal => $field:ident,)* $(plain { $($plain_key:literal => $plain:ident,)* })? })*) => {$(
        impl Object for $ty {
            fn read_entry<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
                match key {
                    $($key => read::value(&mut self.$field, map),)*
                    $($($plain_key => map.next_value().map(|value| self.$plain = value),)*)?
                    _ => read::skip(map),
                }
            }
        }
    )*};
}

entries! {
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

// It uses the macros above.
mod placement;
