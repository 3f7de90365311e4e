//! Property tests of conversion, on objects generated from the schemas. Behind the feature `testing`.
//!
//! ```
//! use capikit::scheme::{Scheme, testing};
//!
//! let scheme = Scheme::cluster_api();
//! let machine = scheme.kind("cluster.x-k8s.io/v1beta2", "Machine").unwrap();
//! testing::check_round_trips(&scheme, machine, 0..20)?;
//! # Ok::<(), testing::RoundTripError>(())
//! ```

mod difference;
mod draw;
mod generate;
mod numbers;
mod pattern;
mod strings;
mod unions;

use std::{fmt, ops::Range};

use capikit_machinery::numbers::whole_numbers;
use capikit_meta::{convert::Converted, from_json};
use capikit_structural::read_literal;
use serde_json::Value;

use self::difference::{Difference, differences};
pub use self::generate::{Generator, seeded_value};
use crate::{
    convert::ConvertOptions,
    error::Error,
    table::{KindInfo, Scheme, VersionInfo},
};

/// The seeds that [`check_scheme`] tries. They reach every field of every Cluster API kind.
pub const SEEDS: Range<u64> = 0..120;

/// A generated object on which conversion breaks a promise. Its `Debug` form is the message, for `unwrap`.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{kind} {route}, seed {seed}: {problem}")]
pub struct RoundTripError {
    kind: &'static str,
    route: String,
    seed: u64,
    problem: String,
}

impl fmt::Debug for RoundTripError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// [`check_round_trips`] on every kind of a scheme, with the first 120 seeds.
///
/// # Errors
///
/// The first failure, with its seed and the path that differs.
pub fn check_scheme(scheme: &Scheme) -> Result<(), RoundTripError> {
    scheme.kinds().iter().try_for_each(|kind| check_round_trips(scheme, kind, SEEDS))
}

/// Checks every spoke of a kind on one object for each seed, in both directions.
///
/// - Reading and writing keeps each value that is not a zero. For a kind with one version, this is the only check.
/// - Hub → spoke → hub gives exactly the same object, and reports no loss.
/// - Spoke → hub → spoke keeps each value that is not a zero, or reports it as lost.
///
/// # Errors
///
/// The first failure, with its seed and the path that differs.
pub fn check_round_trips(scheme: &Scheme, kind: &KindInfo, seeds: Range<u64>) -> Result<(), RoundTripError> {
    let versions: Vec<_> = kind.versions().map(|info| (info, Generator::new(info))).collect();
    let (hubs, spokes): (Vec<_>, Vec<_>) = versions.iter().partition(|(info, _)| info.definition() == kind.hub());
    let Some(&hub) = hubs.first() else { return Ok(()) };
    let routes = match spokes.as_slice() {
        [] => vec![(hub, hub)],
        spokes => spokes.iter().flat_map(|&spoke| [(hub, spoke), (spoke, hub)]).collect(),
    };
    for ((from, generator), (via, _)) in routes {
        let trip = Trip { scheme, kind, from, via };
        for seed in seeds.clone() {
            let failure = |problem| RoundTripError { kind: kind.name(), route: trip.route(), seed, problem };
            trip.check(&generator.seeded(seed)).map_err(failure)?;
        }
    }
    Ok(())
}

/// An object as its Rust type writes it, without the empty blocks and zeros that the type leaves out.
///
/// A test of your own should start a round trip from this form of a generated object.
///
/// # Errors
///
/// The type cannot read it.
pub fn written(kind: &KindInfo, version: &VersionInfo, object: &Value) -> Result<Value, Error> {
    Ok(from_json(&String::from_utf8_lossy(&kind.converter.rewrite(&object.to_string(), version.index)?))?)
}

/// What garde says about an object once it is read as its Rust type; `None` if it finds nothing.
///
/// # Errors
///
/// The type cannot read it.
#[doc(hidden)]
pub fn garde_report(kind: &KindInfo, version: &VersionInfo, object: &Value) -> Result<Option<String>, Error> {
    Ok(kind.converter.garde(&object.to_string(), version.index)?)
}

/// A round trip of one kind: from one version to another, and back.
struct Trip<'a> {
    scheme: &'a Scheme,
    kind: &'a KindInfo,
    from: &'a VersionInfo,
    via: &'a VersionInfo,
}

impl Trip<'_> {
    fn route(&self) -> String {
        let [from, via] = [self.from, self.via].map(|info| info.definition().version());
        if from == via { from.to_owned() } else { format!("{from} by way of {via}") }
    }

    /// Whether a field that was unset has gained the default that the schema states for it.
    fn is_default(&self, found: &Difference<'_>) -> bool {
        let default = || self.from.structure().at(&found.path)?.default.as_ref().and_then(read_literal);
        found.before.is_none() && default().as_ref() == found.after
    }

    fn check(&self, generated: &Value) -> Result<(), String> {
        // Writing leaves out empty lists and the like, so the trip starts from the written form.
        let mut start = written(self.kind, self.from, generated).map_err(message)?;
        // A float field writes `3` as `3.0`, which is the same number to Kubernetes.
        whole_numbers(&mut start);
        let is_harmless = |found: &Difference<'_>| found.is_only_emptiness() || self.is_default(found);
        if let Some(difference) = differences(generated, &start).into_iter().find(|found| !is_harmless(found)) {
            return Err(format!("reading and writing alone: {difference}"));
        }

        let convert = |object, to: &VersionInfo| {
            self.scheme.convert_value(object, to.definition().version(), &ConvertOptions::default()).map_err(message)
        };
        let Converted { object: there, mut report } = convert(&start, self.via)?;
        let mut back = convert(&there, self.from)?;
        whole_numbers(&mut back.object);
        report.append(back.report);

        let is_exact = self.from.definition() == self.kind.hub();
        if let Some(loss) = report.losses.first().filter(|_| is_exact) {
            return Err(format!("a loss is reported: {loss}"));
        }
        let is_excused = |found: &Difference<'_>| {
            let is_reported = report.losses.iter().any(|loss| found.path.starts_with(&loss.path));
            let is_own_namespace = found.path.segments().last() == Some(&"namespace".into())
                && found.before == start["metadata"].get("namespace");
            !is_exact && (is_reported || is_own_namespace || found.keeps_every_value())
        };
        differences(&start, &back.object)
            .iter()
            .find(|found| !is_excused(found))
            .map_or(Ok(()), |found| Err(message(found)))
    }
}

fn message(problem: impl fmt::Display) -> String {
    problem.to_string()
}
