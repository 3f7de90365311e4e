//! Declares Nova, the compute service, with the microversions and features that Cluster API's OpenStack provider uses.

use crate::{Feature, Microversion, Service};

/// The microversion for requests that need no particular feature.
pub const BASE: Microversion = Microversion::new(2, 38);

/// Tags in the request that creates a server.
pub const SERVER_TAGS: Feature = Feature::new("tagging servers", Microversion::new(2, 53));

/// Volumes that several servers attach at once.
pub const MULTI_ATTACH: Feature = Feature::new("multi-attach", Microversion::new(2, 60));

/// The compute service, tested with the three microversions of this module.
pub const SERVICE: Service = Service::new("compute", &[BASE, SERVER_TAGS.since(), MULTI_ATTACH.since()])
    .legacy_header("X-OpenStack-Nova-API-Version");
