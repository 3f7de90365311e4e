//! Conversion between the hub version of a kind and its older versions, the spokes.
//!
//! What a spoke cannot hold travels in the [`CONVERSION_DATA`] annotation, so hub → spoke → hub changes nothing.
//! What the hub cannot hold is listed in the [`Report`].

mod annotation;
pub(crate) mod context;
pub(crate) mod fields;
pub(crate) mod lost;
mod moves;
mod overrides;
mod report;
mod resolver;
mod save;
pub(crate) mod spoke;
pub(crate) mod step;
pub(crate) mod steps;

pub use self::{
    annotation::CONVERSION_DATA,
    moves::Moves,
    report::{Converted, Error, Loss, Report, Warning},
    resolver::{Resolver, TargetVersion, VersionTable},
    spoke::Spoke,
};
