//! Counts what running CEL costs, and stops it at Kubernetes' limits and at our own.

use std::borrow::Cow;

use super::value::Value;

/// Kubernetes' limits on the cost of one run of an expression, and of all runs for one resource or variable.
const EXPRESSION_LIMIT: u64 = 1_000_000;
const TOTAL_LIMIT: u64 = 10_000_000;

/// Our limits, for what Kubernetes' costs leave unbounded: all the work for one resource or variable, and the weight
/// and the nesting of a value that a rule builds.
const MAX_WORK: u64 = 50_000_000;
const MAX_WEIGHT: u64 = 4_000_000;
const MAX_DEPTH: u16 = 200;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// An error in CEL's sense, which `||` and `&&` can overrule. The text never quotes a value.
    Failed(Cow<'static, str>),
    /// Kubernetes has a result, but for this reason capikit does not know it.
    Unsupported(&'static str),
    /// One of Kubernetes' limits is passed.
    Exhausted,
    /// One of our own limits is passed.
    Overworked,
}

impl Fault {
    pub(super) const WRONG_TYPE: Self = Self::failed("a value has the wrong type for what is done with it");
    pub(super) const OUT_OF_RANGE: Self = Self::failed("a result is out of range");

    pub(super) const fn failed(why: &'static str) -> Self {
        Self::Failed(Cow::Borrowed(why))
    }

    /// Whether it ends the run at once, whatever expression is around it.
    pub(super) fn is_fatal(&self) -> bool {
        matches!(self, Self::Exhausted | Self::Overworked)
    }
}

pub(super) type Outcome<T = Value> = Result<T, Fault>;

#[derive(Clone, Default)]
pub(super) struct Meter {
    expression: u64,
    total: u64,
    work: u64,
}

impl Meter {
    pub(super) fn start_expression(&mut self) {
        self.expression = 0;
    }

    /// Adds to the cost as Kubernetes counts it.
    pub(super) fn charge(&mut self, cost: u64) -> Outcome<()> {
        self.expression = self.expression.saturating_add(cost);
        self.total = self.total.saturating_add(cost);
        if self.expression > EXPRESSION_LIMIT || self.total > TOTAL_LIMIT { Err(Fault::Exhausted) } else { Ok(()) }
    }

    /// Adds to the work that is really done.
    pub(super) fn work(&mut self, work: u64) -> Outcome<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK { Err(Fault::Overworked) } else { Ok(()) }
    }

    /// Runs something that Kubernetes does not run, so that its work counts and its cost does not.
    pub(super) fn free_of_charge<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let mut apart = Self { work: self.work, ..Self::default() };
        let result = run(&mut apart);
        self.work = apart.work;
        result
    }

    /// Counts the work of building a text of this length, before it is built.
    pub(super) fn reserve_text(&mut self, bytes: usize) -> Outcome<()> {
        let weight = Value::text_weight(bytes);
        if weight > MAX_WEIGHT { Err(Fault::Overworked) } else { self.work(weight) }
    }

    #[cfg(test)]
    pub(super) fn total(&self) -> u64 {
        self.total
    }
}

/// Passes on a value that a rule has built, unless it is too large for the memory or too deep for the stack.
pub(super) fn within_limits(value: Value) -> Outcome {
    if value.weight() > MAX_WEIGHT || value.depth() > MAX_DEPTH { Err(Fault::Overworked) } else { Ok(value) }
}
