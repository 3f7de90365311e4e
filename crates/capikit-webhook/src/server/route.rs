//! The paths that a server answers to `POST`.

use std::collections::BTreeSet;

use super::{endpoints::Endpoint, start_error::StartError};

pub(super) const HEALTH: &str = "/healthz";
pub(super) const READINESS: &str = "/readyz";
pub(super) const METRICS: &str = "/metrics";

#[derive(Clone)]
pub(super) enum Route {
    Review(Review),
    Endpoint(Endpoint),
}

/// One of the three kinds of review.
#[derive(Clone, Copy, Debug)]
pub(super) enum Review {
    Convert,
    Mutate,
    Validate,
}

impl Route {
    pub(super) fn path(&self) -> &str {
        match self {
            Self::Review(Review::Convert) => "/convert",
            Self::Review(Review::Mutate) => "/mutate",
            Self::Review(Review::Validate) => "/validate",
            Self::Endpoint(endpoint) => &endpoint.path,
        }
    }
}

/// Refuses what the router would take for a pattern or panic on, and what a URL or a metric's label must escape.
pub(super) fn check_paths(routes: &[Route]) -> Result<(), StartError> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte);
    let mut taken = BTreeSet::from([HEALTH, READINESS, METRICS]);
    for path in routes.iter().map(Route::path) {
        if !path.starts_with('/') || !path.bytes().all(is_plain) {
            return Err(StartError::MalformedPath { path: path.into() });
        }
        if !taken.insert(path) {
            return Err(StartError::DuplicatePath { path: path.into() });
        }
    }
    Ok(())
}
