//! A provider's own kind at two versions, made with the kit. It prints the CRD, and converts one object.
//!
//! ```text
//! cargo run -p capikit --example own_kind
//! ```

mod provider;

use capikit::{manifest::Format, scheme::crd};

const REVIEW: &str = r#"{"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": {
    "uid": "1",
    "desiredAPIVersion": "infrastructure.example.com/v1beta1",
    "objects": [{"apiVersion": "infrastructure.example.com/v1alpha1", "kind": "Server", "spec": {"bootTimeout": "2m"}}]
}}"#;

fn main() -> anyhow::Result<()> {
    for generated in provider::crds()?.crds {
        println!("{}", Format::Yaml.document(&crd::to_value(&generated)));
    }
    println!("{}", String::from_utf8(provider::handler().handle(REVIEW.as_bytes())?)?);
    Ok(())
}
