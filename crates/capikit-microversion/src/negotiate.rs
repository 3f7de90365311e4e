//! Chooses the microversion for a request. The client's tested versions, the server's range and the features in use
//! come in; a version with its request headers, or an error that names the obstacle, goes out.

use std::fmt;

use crate::{Microversion, Range};

/// An OpenStack service as a client knows it: its name, and the microversions that the client was tested with.
///
/// ```
/// use capikit::microversion::{Feature, Microversion, Range, Service};
///
/// const CINDER: Service = Service::new("volume", &[Microversion::new(3, 0), Microversion::new(3, 50)]);
/// const MULTI_ATTACH: Feature = Feature::new("multi-attach", Microversion::new(3, 50));
///
/// let server = Range::new(Microversion::new(3, 0), Microversion::new(3, 71));
/// assert_eq!(CINDER.negotiate(server, &[MULTI_ATTACH], &[])?.version(), Microversion::new(3, 50));
/// # Ok::<(), capikit::microversion::NegotiationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Service {
    name: &'static str,
    tested: &'static [Microversion],
    legacy_header: Option<&'static str>,
}

/// A capability of a service that requests can use from a certain microversion on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    name: &'static str,
    since: Microversion,
}

impl Feature {
    /// A feature that exists from the microversion `since` on. The name is used in error messages.
    pub const fn new(name: &'static str, since: Microversion) -> Self {
        Self { name, since }
    }

    /// The name of the feature in error messages.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The lowest microversion that has the feature.
    pub const fn since(&self) -> Microversion {
        self.since
    }
}

impl Service {
    /// A service by its name in the version header, with the microversions that the client was tested with.
    ///
    /// Each microversion may change what requests and responses mean, so an untested one is never chosen.
    pub const fn new(name: &'static str, tested: &'static [Microversion]) -> Self {
        Self { name, tested, legacy_header: None }
    }

    /// Also sends the bare microversion in the header `name`, for servers that predate `OpenStack-API-Version`.
    #[must_use]
    pub const fn legacy_header(self, name: &'static str) -> Self {
        Self { legacy_header: Some(name), ..self }
    }

    /// The lowest tested microversion in the server's range that has every feature.
    ///
    /// `used` are the features of the request. `forced` are those that the environment demands of every request, as
    /// when each volume type is multi-attach. `server` is `None` if the server has no microversions.
    ///
    /// # Errors
    ///
    /// Fails if there is no such microversion. If a feature is the cause, the error names the one that needs the
    /// highest microversion.
    pub fn negotiate(
        &self,
        server: Option<Range>,
        used: &[Feature],
        forced: &[Feature],
    ) -> Result<Negotiated, NegotiationError> {
        let features =
            used.iter().map(|&feature| (feature, false)).chain(forced.iter().map(|&feature| (feature, true)));
        let most_demanding = features.max_by_key(|(feature, _)| feature.since);
        let offered =
            || self.tested.iter().copied().filter(|&version| server.is_some_and(|range| range.contains(version)));
        match offered().filter(|&version| most_demanding.is_none_or(|(feature, _)| version >= feature.since)).min() {
            Some(version) => Ok(Negotiated { service: *self, version }),
            None => {
                // A feature that every tested version has is not to blame.
                let lowest = self.tested.iter().min();
                let cause = most_demanding.filter(|(feature, _)| {
                    Some(&feature.since) > lowest
                        && server.is_none_or(|range| offered().count() > 0 || feature.since > range.max())
                });
                Err(NegotiationError { service: *self, server, cause })
            }
        }
    }
}

/// The microversion to use with a service. Only [`Service::negotiate`] gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Negotiated {
    service: Service,
    version: Microversion,
}

impl Negotiated {
    /// The microversion.
    pub const fn version(&self) -> Microversion {
        self.version
    }

    /// Whether requests at this microversion can use a feature.
    pub fn has(&self, feature: Feature) -> bool {
        self.version >= feature.since
    }

    /// The names and values of the request headers that ask for this microversion.
    pub fn headers(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let common = ("OpenStack-API-Version", format!("{} {}", self.service.name, self.version));
        [Some(common), self.service.legacy_header.map(|name| (name, self.version.to_string()))].into_iter().flatten()
    }
}

/// No microversion suits the client, the server and the features.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NegotiationError {
    service: Service,
    server: Option<Range>,
    /// The feature that cannot be served, and whether the environment forced it.
    cause: Option<(Feature, bool)>,
}

impl NegotiationError {
    /// The feature that needs too high a microversion; `None` if client and server have no microversion in common even
    /// without features.
    pub fn feature(&self) -> Option<Feature> {
        self.cause.map(|(feature, _)| feature)
    }

    /// The microversions that the server offers; `None` if it has none.
    pub const fn server(&self) -> Option<Range> {
        self.server
    }
}

impl fmt::Display for NegotiationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Service { name: service, tested, .. } = self.service;
        let tested = Vec::from_iter(tested.iter().map(Microversion::to_string)).join(", ");
        match self.cause {
            Some((Feature { name, since }, forced)) => {
                let forced = if forced { ", which this environment forces," } else { "" };
                write!(f, "{name}{forced} needs {service} {since} or later")?;
                if self.server.is_some_and(|range| range.max() >= since) {
                    write!(f, ", and this client was tested with {tested} only")?;
                }
            }
            None => write!(f, "this client needs one of {service} {tested}")?,
        }
        match self.server {
            Some(range) => write!(f, "; the server offers {range}"),
            None => write!(f, "; the server has no microversions"),
        }
    }
}

impl std::error::Error for NegotiationError {}

#[cfg(test)]
mod tests {
    use crate::{
        Feature, Microversion, Range,
        nova::{MULTI_ATTACH, SERVER_TAGS, SERVICE},
    };

    fn choose(min: u32, max: u32, used: &[Feature], forced: &[Feature]) -> String {
        let server = Range::new(Microversion::new(2, min), Microversion::new(2, max));
        SERVICE
            .negotiate(server, used, forced)
            .map_or_else(|error| error.to_string(), |chosen| chosen.version().to_string())
    }

    #[test]
    fn the_lowest_tested_version_that_serves_all_is_chosen() {
        assert_eq!(choose(1, 38, &[], &[]), "2.38");
        assert_eq!(choose(1, 104, &[], &[]), "2.38");
        assert_eq!(choose(39, 104, &[], &[]), "2.53");
        assert_eq!(choose(1, 53, &[SERVER_TAGS], &[]), "2.53");
        assert_eq!(choose(1, 60, &[SERVER_TAGS], &[MULTI_ATTACH]), "2.60");
        assert_eq!(choose(1, 104, &[Feature::new("own", Microversion::new(2, 40))], &[]), "2.53");
    }

    #[test]
    fn an_error_names_the_feature_its_need_and_the_range() {
        assert_eq!(
            choose(1, 52, &[SERVER_TAGS], &[]),
            "tagging servers needs compute 2.53 or later; the server offers 2.1 to 2.52"
        );
        assert!(choose(1, 59, &[MULTI_ATTACH, SERVER_TAGS], &[]).starts_with("multi-attach needs compute 2.60"));
        assert_eq!(
            choose(1, 104, &[Feature::new("own", Microversion::new(2, 61))], &[]),
            "own needs compute 2.61 or later, and this client was tested with 2.38, 2.53, 2.60 only; the server offers 2.1 to 2.104"
        );
    }

    #[test]
    fn ranges_that_do_not_overlap_blame_no_feature() {
        let needs = "this client needs one of compute 2.38, 2.53, 2.60; the server";
        assert_eq!(choose(1, 37, &[], &[]), format!("{needs} offers 2.1 to 2.37"));
        assert_eq!(choose(61, 104, &[SERVER_TAGS], &[]), format!("{needs} offers 2.61 to 2.104"));
        assert_eq!(SERVICE.negotiate(None, &[], &[]).unwrap_err().to_string(), format!("{needs} has no microversions"));
    }

    #[test]
    fn nova_gets_its_legacy_header_too() {
        let chosen =
            SERVICE.negotiate(Range::new(Microversion::new(2, 1), Microversion::new(2, 60)), &[], &[]).unwrap();
        let expected =
            [("OpenStack-API-Version", "compute 2.38".into()), ("X-OpenStack-Nova-API-Version", "2.38".into())];
        assert_eq!(Vec::from_iter(chosen.headers()), expected);
        assert!(!chosen.has(SERVER_TAGS));
    }
}
