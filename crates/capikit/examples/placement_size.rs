//! A CRD for a control plane of services, with pod placement embedded in each service and held by reference.
//!
//! Run it with `cargo run -p capikit --example placement_size`.

use anyhow::Result;
use capikit::{
    placement::{TopologyRef, TopologySpec},
    scheme::size::{self, CrdSize, Limit},
};
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

const SERVICES: usize = 30;

/// The CRD in which the field `placement` of each service is a `P`.
fn control_plane<P: JsonSchema>() -> Value {
    let placement = P::json_schema(&mut SchemaGenerator::default());
    let service = |number| {
        let fields = json!({"image": {"type": "string"}, "replicas": {"type": "integer"}, "placement": placement});
        (format!("service{number}"), json!({"type": "object", "properties": fields}))
    };
    let spec = json!({"type": "object", "properties": Map::from_iter((1..=SERVICES).map(service))});
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "controlplanes.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": "ControlPlane", "plural": "controlplanes"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

fn report<P: JsonSchema>(design: &str) -> Result<()> {
    let (field, crd) = (size::embedding::<P>()?, CrdSize::of(&control_plane::<P>())?);
    let verdict = if crd.fits(Limit::ClientSideApply) { "fits" } else { "is too large for" };
    println!(
        "{design}: {} bytes for one service; the CRD with {SERVICES} has {} and {verdict} client-side apply",
        field.bytes, crd.total.bytes
    );
    Ok(())
}

fn main() -> Result<()> {
    report::<TopologySpec>("Embedded")?;
    report::<TopologyRef>("By reference")
}
