//! Says for which Clusters something holds, as a formula over the tests that a class's Go templates make.
//!
//! A formula is kept as a decision tree whose tests are sorted, so two that mean the same are equal, and one that can
//! never hold is [`Condition::Never`]. Tests with different text are taken to be independent.

use std::rc::Rc;

/// A formula with more decisions than this becomes [`Condition::Unknown`], which bounds the work on it.
const MAX_DECISIONS: usize = 128;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Condition {
    Never,
    Always,
    /// Too involved to follow.
    Unknown,
    Depends(Rc<Decision>),
}

#[derive(PartialEq, Eq)]
pub(super) struct Decision {
    test: Test,
    then: Condition,
    otherwise: Condition,
    size: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Test {
    /// A pipeline that can follow `if`.
    Pipeline(Rc<str>),
    /// A whole `enabledIf` that cannot be written as a pipeline.
    Template(Rc<str>),
}

impl Condition {
    pub(super) fn of(test: Test) -> Self {
        Self::decide(test, Self::Always, Self::Never)
    }

    /// Holds when `{{ if PIPELINE }}` does.
    pub(super) fn pipeline(pipeline: &str) -> Self {
        match pipeline.strip_prefix("not ").filter(|operand| !operand.contains(' ')) {
            Some(operand) => Self::pipeline(operand).not(),
            None => Self::of(Test::Pipeline(pipeline.into())),
        }
    }

    fn decide(test: Test, then: Self, otherwise: Self) -> Self {
        let size = 1 + then.size() + otherwise.size();
        if then == otherwise {
            then
        } else if size > MAX_DECISIONS {
            Self::Unknown
        } else {
            Self::Depends(Rc::new(Decision { test, then, otherwise, size }))
        }
    }

    fn size(&self) -> usize {
        if let Self::Depends(decision) = self { decision.size } else { 0 }
    }

    fn first_test(&self) -> Option<&Test> {
        if let Self::Depends(decision) = self { Some(&decision.test) } else { None }
    }

    /// What remains of the formula if its first test is `test`, and that holds or fails.
    fn branches(&self, test: &Test) -> [&Self; 2] {
        match self {
            Self::Depends(decision) if decision.test == *test => [&decision.then, &decision.otherwise],
            _ => [self, self],
        }
    }

    /// Holds as `then` does where this holds, and as `otherwise` does elsewhere.
    pub(super) fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        match self {
            Self::Always => then.clone(),
            Self::Never => otherwise.clone(),
            _ if then == otherwise => then.clone(),
            Self::Unknown => Self::Unknown,
            Self::Depends(own) => {
                let test = [then, otherwise].into_iter().filter_map(Self::first_test).fold(&own.test, Ord::min);
                let [own, then, otherwise] = [self, then, otherwise].map(|condition| condition.branches(test));
                let [holds, fails] = [0, 1].map(|side| own[side].choose(then[side], otherwise[side]));
                Self::decide(test.clone(), holds, fails)
            }
        }
    }

    pub(super) fn not(&self) -> Self {
        self.choose(&Self::Never, &Self::Always)
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        self.choose(other, &Self::Never)
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        self.choose(&Self::Always, other)
    }

    pub(super) fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().fold(Self::Never, |any, next| any.or(&next))
    }

    /// Whether the two never hold together.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        self.and(other) == Self::Never
    }

    /// Whether `other` holds whenever this does.
    pub(super) fn implies(&self, other: &Self) -> bool {
        self.excludes(&other.not())
    }

    /// The formula as a pipeline for `if`; `None` if it cannot be written as one.
    pub(super) fn to_pipeline(&self) -> Option<String> {
        let Decision { test: Test::Pipeline(test), then, otherwise, .. } = (match self {
            Self::Depends(decision) => &**decision,
            Self::Unknown => return None,
            Self::Always | Self::Never => return Some((*self == Self::Always).to_string()),
        }) else {
            return None;
        };
        let holds = operand(test);
        let fails = format!("(not {holds})");
        Some(match (then, otherwise) {
            (Self::Always, Self::Never) => test.to_string(),
            (Self::Never, Self::Always) => format!("not {holds}"),
            (Self::Always, rest) => rest.joined_to("or", &holds)?,
            (rest, Self::Always) => rest.joined_to("or", &fails)?,
            (rest, Self::Never) => rest.joined_to("and", &holds)?,
            (Self::Never, rest) => rest.joined_to("and", &fails)?,
            _ => format!("or ({}) ({})", then.joined_to("and", &holds)?, otherwise.joined_to("and", &fails)?),
        })
    }

    /// Calls `and` or `or` on an operand and this formula, without nesting one call of it in another.
    fn joined_to(&self, function: &str, first: &str) -> Option<String> {
        let own = self.to_pipeline()?;
        let operands = own.strip_prefix(function).filter(|rest| rest.starts_with(' ') && !rest.contains('|'));
        Some(match operands {
            Some(operands) => format!("{function} {first}{operands}"),
            None => format!("{function} {first} {}", operand(&own)),
        })
    }

    /// The formula as an `enabledIf`; `None` if it cannot be written as one.
    pub(super) fn to_enabled_if(&self) -> Option<String> {
        match self.first_test() {
            Some(test @ Test::Template(text)) if *self == Self::of(test.clone()) => Some(text.to_string()),
            _ => Some(format!("{{{{ if {} }}}}true{{{{ end }}}}", self.to_pipeline()?)),
        }
    }
}

/// A pipeline as an argument of a function.
pub(super) fn operand(pipeline: &str) -> String {
    if pipeline.contains([' ', '|']) { format!("({pipeline})") } else { pipeline.to_owned() }
}
