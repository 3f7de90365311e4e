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

mod generate;

use std::{fmt, ops::Range};

use capikit_meta::{FieldPath, convert::Converted, from_json};
use serde_json::Value;

pub use self::generate::Generator;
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
/// - Hub → spoke → hub gives exactly the same object, and reports no loss.
/// - Spoke → hub → spoke keeps each value that is not a zero, or reports it as lost.
///
/// # Errors
///
/// The first failure, with its seed and the path that differs.
pub fn check_round_trips(scheme: &Scheme, kind: &KindInfo, seeds: Range<u64>) -> Result<(), RoundTripError> {
    let versions: Vec<_> = kind.versions().map(|info| (info, Generator::new(info))).collect();
    let Some((hub, spokes)) = versions.split_last() else { return Ok(()) };
    for spoke in spokes {
        for ((from, generator), (via, _)) in [(hub, spoke), (spoke, hub)] {
            let trip = Trip { scheme, kind, from, via };
            for seed in seeds.clone() {
                trip.check(&generator.seeded(seed)).map_err(|problem| {
                    let route = format!("{} by way of {}", from.definition().version(), via.definition().version());
                    RoundTripError { kind: kind.name(), route, seed, problem }
                })?;
            }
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
    fn check(&self, generated: &Value) -> Result<(), String> {
        // Writing leaves out empty lists and the like, so the trip starts from the written form.
        let start = written(self.kind, self.from, generated).map_err(message)?;
        if let Some(difference) = differences(generated, &start).into_iter().find(|found| !found.is_only_emptiness()) {
            return Err(format!("reading and writing alone: {difference}"));
        }

        let convert = |object, to: &VersionInfo| {
            self.scheme.convert_value(object, to.definition().version(), &ConvertOptions::default()).map_err(message)
        };
        let Converted { object: there, mut report } = convert(&start, self.via)?;
        let back = convert(&there, self.from)?;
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

/// A field whose value changed on a round trip. `None` stands for unset.
struct Difference<'a> {
    path: FieldPath,
    before: Option<&'a Value>,
    after: Option<&'a Value>,
}

impl Difference<'_> {
    /// Whether nothing but a zero went missing. A list may have gained items.
    fn keeps_every_value(&self) -> bool {
        let is_kept = |old, new| differences(old, new).iter().all(Difference::keeps_every_value);
        match (self.before, self.after) {
            (Some(Value::Array(old)), Some(Value::Array(new))) => {
                old.iter().all(|old| new.iter().any(|new| is_kept(old, new)))
            }
            (before, _) => before.is_none_or(is_zero),
        }
    }

    fn is_only_emptiness(&self) -> bool {
        self.after.is_none() && self.before.is_some_and(is_zero)
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [self.before, self.after].map(|value| value.map_or("unset".to_owned(), Value::to_string));
        write!(f, "{} was {before} and is {after}", self.path)
    }
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
        scalar => *scalar == "" || *scalar == "0s" || *scalar == 0 || *scalar == false,
    }
}

/// Where two values differ, down to the leaves of `before`.
fn differences<'a>(before: &'a Value, after: &'a Value) -> Vec<Difference<'a>> {
    fn walk<'a>(path: FieldPath, before: Option<&'a Value>, after: Option<&'a Value>, found: &mut Vec<Difference<'a>>) {
        match (before, after) {
            _ if before == after => {}
            (Some(Value::Object(old)), None | Some(Value::Object(_))) if !old.is_empty() || after.is_some() => {
                let added =
                    after.and_then(Value::as_object).into_iter().flatten().filter(|(key, _)| !old.contains_key(*key));
                for (key, _) in old.iter().chain(added) {
                    walk(path.join(&**key), old.get(key), after.and_then(|after| after.get(key)), found);
                }
            }
            (Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    walk(path.join(index), Some(old), Some(new), found);
                }
            }
            _ => found.push(Difference { path, before, after }),
        }
    }
    let mut found = Vec::new();
    walk(FieldPath::default(), Some(before), Some(after), &mut found);
    found
}
