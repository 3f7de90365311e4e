//! The k8s-openapi types that say how much of a resource, such as memory, a container gets.

use k8s_openapi::{
    api::core::v1::{ResourceClaim, ResourceRequirements},
    apimachinery::pkg::api::resource::Quantity,
};
use serde::{Deserializer, de::MapAccess};

use super::declare::{impl_field, or_default, structs};
use crate::{
    field::{Field, Object},
    patterns::QUANTITY,
    read,
    schema::Node,
};

impl_field! {
    Quantity {
        read: or_default,
        schema: Node::int_or_string().pattern(&QUANTITY),
    }
}

fn keyed_by_name(list: Node) -> Node {
    list.keyed_by(&["name"])
}

structs! {
    ResourceRequirements {
        optional "claims" => claims with keyed_by_name: "Which of the pod's resource claims the container uses.",
        optional "limits" => limits: "The most that may be used of each resource.",
        optional "requests" => requests: "How much of each resource is set aside; the limit if unset.",
    }
    ResourceClaim {
        required "name" => name: "An entry of the pod's `resourceClaims`.",
        optional "request" => request: "The one request of the claim to use; all if unset.",
    }
}
