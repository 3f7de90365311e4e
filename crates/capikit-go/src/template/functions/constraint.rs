//! The constraints of `semverCompare`, such as `>=1.30, <1.33 || ~2.1`.

use super::semver::{Version, Written};

const SPACE: [char; 5] = [' ', '\t', '\n', '\x0c', '\r'];

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Equal,
    NotEqual,
    Greater,
    AtLeast,
    Less,
    AtMost,
    /// `~`: at least the bound, within its minor version.
    SameMinor,
    /// `^`: at least the bound, within its first number that is not zero.
    Compatible,
}

/// An operator comes before those that it starts with.
const OPERATORS: [(&str, Operator); 11] = [
    ("!=", Operator::NotEqual),
    (">=", Operator::AtLeast),
    ("=>", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("=<", Operator::AtMost),
    ("~>", Operator::SameMinor),
    ("=", Operator::Equal),
    (">", Operator::Greater),
    ("<", Operator::Less),
    ("~", Operator::SameMinor),
    ("^", Operator::Compatible),
];

struct Comparison {
    operator: Operator,
    bound: Version,
    /// How many of the bound's numbers are written before any wildcard. The others are 0.
    stated: usize,
}

/// Whether a version meets a constraint; `None` if that is malformed.
///
/// A prerelease meets only an alternative in which some bound is a prerelease too.
pub(super) fn is_met(constraint: &str, version: &Version) -> Option<bool> {
    constraint.split("||").try_fold(false, |is_met, alternative| {
        let all = comparisons(alternative)?;
        let is_considered = version.prerelease.is_empty() || all.iter().any(|one| !one.bound.prerelease.is_empty());
        Some(is_met || is_considered && all.iter().all(|one| one.holds(version)))
    })
}

/// Reads comparisons that are separated by space or by a comma. `a - b` stands for two.
fn comparisons(mut text: &str) -> Option<Vec<Comparison>> {
    let (mut all, mut may_be_range) = (Vec::new(), true);
    loop {
        text = text.trim_start_matches(SPACE);
        let operator = OPERATORS.iter().find(|(sign, _)| text.starts_with(sign));
        let (sign, operator) = operator.copied().unwrap_or(("", Operator::Equal));
        let (bound, rest) = split_bound(&text[sign.len()..]);
        text = match rest.trim_start_matches(SPACE).strip_prefix('-').filter(|upper| upper.starts_with(SPACE)) {
            Some(_) if !sign.is_empty() || !may_be_range => return None,
            Some(upper) => {
                let (upper, rest) = split_bound(upper);
                all.extend([Comparison::new(Operator::AtLeast, bound)?, Comparison::new(Operator::AtMost, upper)?]);
                may_be_range = true;
                rest
            }
            None => {
                all.push(Comparison::new(operator, bound)?);
                may_be_range = false;
                rest
            }
        };
        match text.trim_start_matches(SPACE).strip_prefix(',') {
            Some(rest) => (text, may_be_range) = (rest, true),
            None if text.trim_start_matches(SPACE).is_empty() => return Some(all),
            None => {}
        }
    }
}

fn split_bound(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(SPACE);
    text.split_at(text.find(|c| c == ',' || SPACE.contains(&c)).unwrap_or(text.len()))
}

impl Comparison {
    fn new(operator: Operator, bound: &str) -> Option<Self> {
        let mut written = Written::split(bound)?;
        let is_part = |part: &&str| !part.is_empty() && part.bytes().all(|byte| b"0123456789xX*|".contains(&byte));
        written.numbers.iter().all(is_part).then_some(())?;
        let stated = written.numbers.iter().take_while(|part| !matches!(**part, "x" | "X" | "*")).count();
        written.numbers.truncate(stated);
        Some(Self { operator, bound: written.to_version()?, stated })
    }

    /// A lone `*` is not treated alike by the operators, which is why it has arms of its own.
    fn holds(&self, version: &Version) -> bool {
        let order = version.order(&self.bound);
        let order_of_first = |count: usize| version.numbers[..count].cmp(&self.bound.numbers[..count]);
        let is_within = |count| order.is_ge() && order_of_first(count).is_eq();
        match (self.operator, self.stated) {
            (Operator::AtLeast, _) | (Operator::Equal, 0) => order.is_ge(),
            (Operator::Less, _) => order.is_lt(),
            (Operator::Equal, 3) => order.is_eq(),
            (Operator::NotEqual, 0 | 3) => order.is_ne(),
            (Operator::Greater, 0 | 3) => order.is_gt(),
            (Operator::AtMost, 3) => order.is_le(),
            (Operator::SameMinor, 0 | 3) if self.bound.numbers == [0; 3] => order.is_ge(),
            (Operator::Equal | Operator::SameMinor, stated) => is_within(stated.min(2)),
            (Operator::NotEqual, stated) => {
                order_of_first(stated).is_ne() || stated == 2 && version.prerelease != self.bound.prerelease
            }
            (Operator::Greater, stated) => order_of_first(stated).is_gt(),
            (Operator::AtMost, stated) => order_of_first(if stated == 1 { 1 } else { 2 }).is_le(),
            (Operator::Compatible, stated) => {
                let zeros = self.bound.numbers.iter().take_while(|number| **number == 0).count();
                is_within((zeros + 1).min(if stated == 0 { 3 } else { stated }))
            }
        }
    }
}
