//! The program of a new user. It is compiled outside the checkout, and not as a part of xtask.

use capikit::{convert::Spoke, v1beta1};

fn main() -> Result<(), capikit::convert::Error> {
    let old: v1beta1::Cluster = capikit::from_json(r#"{"spec": {"topology": {"class": "quick-start"}}}"#)?;
    let topology = old.into_hub()?.object.spec.topology.unwrap_or_default();
    println!("classRef.name is {}", topology.class_ref.name);
    Ok(())
}
