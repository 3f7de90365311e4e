//! What several fuzz targets share.

mod generated;
mod migration;
mod style;

use std::{
    fmt::{Debug, Display},
    str::FromStr,
    sync::LazyLock,
};

use capikit::{manifest::Manifest, scheme::Scheme};
use serde_json::Value;

pub use self::{
    generated::{Route, convert},
    migration::check_migration,
    style::styled,
};

/// It keeps the schemas that it has built, which would take most of each run.
pub static SCHEME: LazyLock<Scheme> = LazyLock::new(Scheme::cluster_api);

/// Asserts that a value prints as a text that gives it back.
pub fn assert_reads_back<T: FromStr + Display + PartialEq + Debug>(value: &T) {
    assert_eq!(value.to_string().parse().ok().as_ref(), Some(value));
}

/// The objects of a text that we wrote, and so must be able to read.
pub fn values(text: &str) -> Vec<Value> {
    parse(text).objects().map(|object| object.to_value()).collect()
}

fn parse(text: &str) -> Manifest {
    Manifest::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}
