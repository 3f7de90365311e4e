//! Collects what garde's rules find in an API object, each finding with the path of its field.
//!
//! The macros call garde's rules themselves. garde's derive would need the user's crate to depend on garde, and would
//! have to be told which field types have rules inside.

use std::{collections::BTreeMap, fmt};

use garde::{Path, Report, error::PathComponentKind};

/// The report of one validation, and the path of the value that is being checked.
pub struct Checker<'a> {
    /// Builds the path, which is only needed for a finding.
    path: &'a mut dyn FnMut() -> Path,
    report: &'a mut Report,
}

impl<'a> Checker<'a> {
    /// Starts from the arguments of `garde::Validate::validate_into`.
    pub fn new(path: &'a mut dyn FnMut() -> Path, report: &'a mut Report) -> Self {
        Self { path, report }
    }

    /// Runs checks on the field, list item or map entry with this name, index or key.
    pub fn at(&mut self, step: impl PathComponentKind + Copy, check: &mut dyn FnMut(&mut Checker<'_>)) {
        check(&mut Checker { path: &mut || (self.path)().join(step), report: self.report });
    }

    /// Adds the result of one rule.
    pub fn add(&mut self, result: garde::Result) {
        if let Err(error) = result {
            self.report.append((self.path)(), error);
        }
    }
}

impl fmt::Debug for Checker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("report", &self.report).finish_non_exhaustive()
    }
}

/// A type into which garde's rule `inner` looks.
#[diagnostic::on_unimplemented(message = "`{Self}` has no items", label = "`inner` needs a list, a map or an `Option`")]
pub trait Container {
    /// What it holds.
    type Item;

    /// Whether its items have a schema apart from its own. That is not so for an `Option`.
    const HAS_ITEM_SCHEMA: bool = true;

    /// Runs checks on each item.
    fn check_items(&self, checker: &mut Checker<'_>, check: impl Fn(&Self::Item, &mut Checker<'_>));
}

impl<T> Container for Option<T> {
    type Item = T;

    const HAS_ITEM_SCHEMA: bool = false;

    fn check_items(&self, checker: &mut Checker<'_>, check: impl Fn(&T, &mut Checker<'_>)) {
        self.iter().for_each(|item| check(item, checker));
    }
}

impl<T> Container for Vec<T> {
    type Item = T;

    fn check_items(&self, checker: &mut Checker<'_>, check: impl Fn(&T, &mut Checker<'_>)) {
        self.iter().enumerate().for_each(|(index, item)| checker.at(index, &mut |checker| check(item, checker)));
    }
}

impl<T> Container for BTreeMap<String, T> {
    type Item = T;

    fn check_items(&self, checker: &mut Checker<'_>, check: impl Fn(&T, &mut Checker<'_>)) {
        self.iter().for_each(|(key, item)| checker.at(&**key, &mut |checker| check(item, checker)));
    }
}

/// Implements `garde::Validate` through [`Field`](crate::Field). The brackets hold the generic parameters of the type.
#[macro_export]
macro_rules! impl_validate {
    ([$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> $crate::garde::Validate for $ty {
            type Context = ();

            // Inline, so that only a program that calls it compiles the checks.
            #[inline]
            fn validate_into(
                &self,
                (): &(),
                path: &mut dyn FnMut() -> $crate::garde::Path,
                report: &mut $crate::garde::Report,
            ) {
                $crate::Field::check_fields(self, &mut $crate::Checker::new(path, report));
            }
        }
    };
}
