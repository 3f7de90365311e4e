//! Bounds the time and memory that CEL rules take to run. The evaluator reports its steps and work here, and gets an
//! error once a budget is used up.

use kube_cel::cel::Value;

use super::optional::as_optional;

/// Kubernetes' runtime cost limit for one expression. Kubernetes charges at least one unit for each step counted here,
/// so what exceeds this limit also exceeds it on a cluster.
const STEPS_PER_EXPRESSION: u64 = 1_000_000;
/// Kubernetes' runtime cost limit for all rules of one ClusterClass variable.
const STEPS_PER_VARIABLE: u64 = 10_000_000;
/// capikit's own limit for one variable. A single step can build, copy or compare a large value, so the parts of such
/// values are counted separately, as work.
const WORK_PER_VARIABLE: u64 = 20_000_000;
/// The limit on the nesting of a value: deeper than any JSON that capikit reads, and shallow enough for the stack.
const MAX_VALUE_DEPTH: usize = 150;

/// Why an expression has no value.
pub(super) enum EvalError {
    /// A CEL runtime error, which `||`, `&&`, `all` and `exists` may ignore. The message quotes no value.
    Failed(String),
    /// A budget of the [`Meter`] is used up.
    Exhausted,
    /// The expression needs a feature that Kubernetes has and capikit lacks, so the rule is skipped.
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

    /// Charges work for one pass over a value, and returns the amount. A part that is shared through an `Arc` counts
    /// each time it occurs.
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
