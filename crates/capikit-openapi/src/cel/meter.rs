//! Bounds the time and the memory that rules take to run.

use kube_cel::cel::Value;

use super::optional::as_optional;

/// Kubernetes' limit on one expression. It charges at least one unit for each of our steps.
const STEPS_PER_EXPRESSION: u64 = 1_000_000;
/// Kubernetes' limit on one variable.
const STEPS_PER_VARIABLE: u64 = 10_000_000;
/// Our own limit on one variable, for what a single step may hide: parts of values that are built, copied or compared.
const WORK_PER_VARIABLE: u64 = 20_000_000;
/// Deeper than any JSON that can be read, and shallow enough for the stack.
const MAX_VALUE_DEPTH: usize = 150;

/// Why an expression has no value.
pub(super) enum EvalError {
    /// An error of CEL, which `||` and its like may absorb. The text quotes no value.
    Failed(String),
    /// A budget of the [`Meter`] is used up.
    Exhausted,
    /// The expression needs something that Kubernetes has and we lack, so it gives no verdict.
    Unsupported,
}

pub(super) type EvalResult<T = Value> = Result<T, EvalError>;

/// Counts what the rules of one value have used of their budgets.
#[derive(Default)]
pub(super) struct Meter {
    expression_steps: u64,
    steps: u64,
    work: u64,
}

impl Meter {
    pub(super) fn start_expression(&mut self) {
        self.expression_steps = 0;
    }

    pub(super) fn steps(&mut self, count: u64) -> EvalResult<()> {
        spend(&mut self.expression_steps, count, STEPS_PER_EXPRESSION)?;
        spend(&mut self.steps, count, STEPS_PER_VARIABLE)
    }

    pub(super) fn work(&mut self, amount: u64) -> EvalResult<()> {
        spend(&mut self.work, amount, WORK_PER_VARIABLE)
    }

    /// Charges for one pass over a value, and returns the charge. Shared parts count each time they occur.
    pub(super) fn weigh(&mut self, value: &Value) -> EvalResult<u64> {
        let before = self.work;
        self.visit(value, MAX_VALUE_DEPTH)?;
        Ok(self.work - before)
    }

    fn visit(&mut self, value: &Value, room: usize) -> EvalResult<()> {
        let room = room.checked_sub(1).ok_or(EvalError::Exhausted)?;
        self.work(1)?;
        match value {
            Value::String(text) => self.work(text.len() as u64 / 16),
            Value::Bytes(bytes) => self.work(bytes.len() as u64 / 16),
            Value::List(items) => items.iter().try_for_each(|item| self.visit(item, room)),
            Value::Map(map) => map.map.iter().try_for_each(|(key, item)| {
                self.visit(&key.into(), room)?;
                self.visit(item, room)
            }),
            _ => as_optional(value).flatten().map_or(Ok(()), |inner| self.visit(inner, room)),
        }
    }
}

fn spend(spent: &mut u64, amount: u64, limit: u64) -> EvalResult<()> {
    *spent = spent.saturating_add(amount);
    if *spent > limit { Err(EvalError::Exhausted) } else { Ok(()) }
}
