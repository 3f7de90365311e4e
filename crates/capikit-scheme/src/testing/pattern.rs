//! Makes up strings for a regular expression. A pattern and the allowed lengths come in, and likely matches go out.

use std::ops::RangeInclusive;

use fastrand::Rng;
use regex_syntax::hir::{Class, Hir, HirKind};

const ATTEMPTS: usize = 200;
/// By how many characters a string may exceed the shortest that is allowed.
const SPARE_LENGTH: usize = 12;

/// Strings that follow a pattern in the regex crate's syntax, the same ones on every call.
///
/// The caller must check each, because assertions such as `\b` are ignored and a length can be missed.
pub(super) fn candidates(pattern: &str, lengths: &RangeInclusive<usize>) -> impl Iterator<Item = String> {
    let tree = regex_syntax::parse(pattern).unwrap_or_else(|_| Hir::fail());
    let shortest = Lengths::of(&tree).min.max(*lengths.start()).max(1);
    let longest = shortest.saturating_add(SPARE_LENGTH).min(*lengths.end());
    let mut writer = Writer { random: Rng::with_seed(0), text: Vec::new() };
    (0..ATTEMPTS).map(move |attempt| {
        let length = writer.between(shortest, longest);
        writer.write(&tree, length);
        let matched: String = writer.text.drain(..).collect();
        // A pattern that is not anchored at both ends may need more text around its match.
        let missing = shortest.saturating_sub(matched.chars().count());
        let padding: String = (0..missing).map(|_| writer.random.lowercase()).collect();
        if attempt % 2 == 0 { matched + &padding } else { padding + &matched }
    })
}

/// The fewest and the most characters that a part of a pattern matches. `usize::MAX` stands for no limit.
#[derive(Clone, Copy)]
struct Lengths {
    min: usize,
    max: usize,
}

impl Lengths {
    const EMPTY: Self = Self { min: 0, max: 0 };

    fn of(part: &Hir) -> Self {
        match part.kind() {
            HirKind::Empty | HirKind::Look(_) => Self::EMPTY,
            HirKind::Literal(literal) => {
                let length = String::from_utf8_lossy(&literal.0).chars().count();
                Self { min: length, max: length }
            }
            HirKind::Class(_) => Self { min: 1, max: 1 },
            HirKind::Capture(group) => Self::of(&group.sub),
            HirKind::Concat(parts) => parts.iter().map(Self::of).fold(Self::EMPTY, Self::plus),
            HirKind::Alternation(branches) => {
                let either = |a: Self, b: Self| Self { min: a.min.min(b.min), max: a.max.max(b.max) };
                branches.iter().map(Self::of).reduce(either).unwrap_or(Self::EMPTY)
            }
            HirKind::Repetition(repetition) => {
                let once = Self::of(&repetition.sub);
                let most = repetition.max.map_or(usize::MAX, |max| max as usize);
                Self { min: once.min.saturating_mul(repetition.min as usize), max: once.max.saturating_mul(most) }
            }
        }
    }

    fn plus(self, other: Self) -> Self {
        Self { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }
}

struct Writer {
    random: Rng,
    text: Vec<char>,
}

impl Writer {
    /// A number in the range, or `low` if the range is empty.
    fn between(&mut self, low: usize, high: usize) -> usize {
        self.random.usize(low..=high.max(low))
    }

    /// Appends a match of one part of the pattern, as near to `length` characters as that part allows.
    fn write(&mut self, part: &Hir, length: usize) {
        match part.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => self.text.extend(String::from_utf8_lossy(&literal.0).chars()),
            HirKind::Class(class) => self.text.extend(self.random.choice(members(class))),
            HirKind::Capture(group) => self.write(&group.sub, length),
            HirKind::Concat(parts) => self.write_in_turn(&Vec::from_iter(parts), length),
            HirKind::Alternation(branches) => {
                let reaches_length = |branch: &&Hir| {
                    let Lengths { min, max } = Lengths::of(branch);
                    (min..=max).contains(&length)
                };
                let fitting: Vec<_> = branches.iter().filter(reaches_length).collect();
                if let Some(branch) = self.random.choice(fitting).or_else(|| self.random.choice(branches)) {
                    self.write(branch, length);
                }
            }
            HirKind::Repetition(repetition) => {
                let once = Lengths::of(&repetition.sub);
                let count = self.between(length.div_ceil(once.max.max(1)), length / once.min.max(1));
                let count =
                    count.max(repetition.min as usize).min(repetition.max.map_or(usize::MAX, |max| max as usize));
                self.write_in_turn(&vec![&*repetition.sub; count], length);
            }
        }
    }

    /// Appends a match of each part, and shares `length` out so that the later parts can make up the rest.
    fn write_in_turn(&mut self, parts: &[&Hir], length: usize) {
        let (mut plan, mut rest) = (Vec::new(), Lengths::EMPTY);
        for &part in parts.iter().rev() {
            let own = Lengths::of(part);
            plan.push((part, own, rest));
            rest = rest.plus(own);
        }
        let end = self.text.len() + length;
        for (part, own, rest) in plan.into_iter().rev() {
            let left = end.saturating_sub(self.text.len());
            let [low, high] = [rest.max, rest.min].map(|later| left.saturating_sub(later).clamp(own.min, own.max));
            let share = self.between(low, high);
            self.write(part, share);
        }
    }
}

/// Some characters of a class: its visible ASCII ones, or if it has none, the first of each of its ranges.
fn members(class: &Class) -> Vec<char> {
    let ranges: Vec<RangeInclusive<char>> = match class {
        Class::Unicode(class) => class.iter().map(|range| range.start()..=range.end()).collect(),
        Class::Bytes(class) => class.iter().map(|range| range.start().into()..=range.end().into()).collect(),
    };
    let visible: Vec<_> = ('!'..='~').filter(|member| ranges.iter().any(|range| range.contains(member))).collect();
    if visible.is_empty() { ranges.iter().map(|range| *range.start()).collect() } else { visible }
}
