//! The variables of a ClusterClass, and the values that a Cluster gives them.

mod class;
mod cluster;
mod defaults;
mod definitions;
mod keywords;
mod levels;
mod overrides;
mod structure;
mod value;

use std::collections::HashMap;

use capikit_meta::{FieldPath, Kind, Severity};

pub(crate) use self::{
    class::checks as class_checks, cluster::checks as cluster_checks, defaults::rules as cluster_defaults,
};
use crate::{cel, rule::Check};

/// A finding on a schema or a value, before its place in the object is known.
struct Fault {
    severity: Severity,
    rule: &'static str,
    /// From the schema or the value that was checked.
    path: FieldPath,
    message: String,
}

impl Fault {
    fn error(rule: &'static str, path: FieldPath, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, rule, path, message: message.into() }
    }

    /// The cluster may well accept what we have no means to judge.
    fn unchecked(rule: &'static str, why: &str) -> Self {
        Self {
            severity: Severity::Warning,
            rule,
            path: FieldPath::default(),
            message: format!("is not checked: {why}"),
        }
    }

    fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Reports the fault of a schema or value that is at `base`.
    fn report<K: Kind>(self, base: &FieldPath, check: &mut Check<'_, K>) {
        let field = base.join_all(self.path.segments());
        check.under(self.rule, |check| {
            if self.is_error() { check.error(field, self.message) } else { check.warning(field, self.message) }
        });
    }
}

impl From<cel::Problem> for Fault {
    fn from(problem: cel::Problem) -> Self {
        Self { severity: problem.severity, ..Self::error(problem.rule, problem.path, problem.message) }
    }
}

/// The index of each name that an earlier item has too, and what to say of it.
fn repeats<'a>(names: impl Iterator<Item = &'a String>) -> impl Iterator<Item = (usize, String)> {
    let mut seen = HashMap::new();
    names.enumerate().filter_map(move |(index, name)| {
        let first = *seen.entry(name).or_insert(index);
        (first != index).then(|| (index, format!("has the same name as item {first}; remove or rename one")))
    })
}
