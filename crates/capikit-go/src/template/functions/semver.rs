//! Sprig's `semver` and `semverCompare`, and the methods of a version. They follow Masterminds/semver 3.4, which takes
//! a leading `v`, missing parts and leading zeros.

use std::{cmp::Ordering, fmt};

use bstr::ByteSlice;

use super::{
    Arguments, Function, Table,
    Type::{self, String as Str},
    constraint, find_in, fixed, needs,
};
use crate::template::{
    error::{Result, failure},
    run::Run,
    value::Value,
};

pub(super) const FUNCTIONS: Table = &[
    ("semver", fixed(&[Str], |_, args| Ok(parse(args.text(0))?.into()))),
    ("semverCompare", fixed(&[Str, Str], satisfies)),
];

const METHODS: Table = &[
    ("Major", fixed(&[], |run, args| Ok(Value::Uint64(version(run, args, 0)?.numbers[0])))),
    ("Minor", fixed(&[], |run, args| Ok(Value::Uint64(version(run, args, 0)?.numbers[1])))),
    ("Patch", fixed(&[], |run, args| Ok(Value::Uint64(version(run, args, 0)?.numbers[2])))),
    ("Prerelease", fixed(&[], |run, args| Ok(version(run, args, 0)?.prerelease.as_str().into()))),
    ("Metadata", fixed(&[], |run, args| Ok(version(run, args, 0)?.metadata.as_str().into()))),
    ("String Value", fixed(&[], |run, args| Ok(version(run, args, 0)?.to_string().into()))),
    ("IncMajor", fixed(&[], |run, args| Ok(version(run, args, 0)?.incremented(0).into()))),
    ("IncMinor", fixed(&[], |run, args| Ok(version(run, args, 0)?.incremented(1).into()))),
    ("IncPatch", fixed(&[], |run, args| Ok(version(run, args, 0)?.incremented(2).into()))),
    ("SetPrerelease", fixed(&[Str], |run, args| relabel(run, args, |version| &mut version.prerelease))),
    ("SetMetadata", fixed(&[Str], |run, args| relabel(run, args, |version| &mut version.metadata))),
    ("MarshalJSON MarshalText", Function::not_run("gives bytes")),
];

/// The methods that the result of `semver` has, and the result of a method lacks.
const POINTER_METHODS: Table = &[
    ("Original", fixed(&[], |run, args| Ok(version(run, args, 0)?.original.as_str().into()))),
    ("Compare", fixed(&[Type::Version], |run, args| Ok(Value::Int(compare(run, args)? as i64)))),
    ("Equal", fixed(&[Type::Version], |run, args| Ok(compare(run, args)?.is_eq().into()))),
    ("LessThan", fixed(&[Type::Version], |run, args| Ok(compare(run, args)?.is_lt().into()))),
    ("LessThanEqual", fixed(&[Type::Version], |run, args| Ok(compare(run, args)?.is_le().into()))),
    ("GreaterThan", fixed(&[Type::Version], |run, args| Ok(compare(run, args)?.is_gt().into()))),
    ("GreaterThanEqual", fixed(&[Type::Version], |run, args| Ok(compare(run, args)?.is_ge().into()))),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::template) struct Version {
    /// Major, minor and patch.
    pub(super) numbers: [u64; 3],
    pub(super) prerelease: String,
    metadata: String,
    original: String,
    /// Whether its type in Go is `*semver.Version`, rather than the struct itself.
    pub(in crate::template) is_pointer: bool,
}

/// The parts of the text of a version or of a bound.
pub(super) struct Written<'a> {
    pub(super) numbers: Vec<&'a str>,
    pub(super) prerelease: &'a str,
    metadata: &'a str,
}

impl<'a> Written<'a> {
    /// Checks all but the numbers themselves.
    pub(super) fn split(text: &'a str) -> Option<Self> {
        let split_label = |text: &'a str, sign| match text.split_once(sign) {
            Some((before, label)) => is_label(label).then_some((before, label)),
            None => Some((text, "")),
        };
        let (rest, metadata) = split_label(text.strip_prefix('v').unwrap_or(text), '+')?;
        let (numbers, prerelease) = split_label(rest, '-')?;
        let numbers = Vec::from_iter(numbers.splitn(4, '.'));
        (numbers.len() <= 3 && !has_leading_zero(prerelease)).then_some(Self { numbers, prerelease, metadata })
    }

    /// The version in which each number that is not written is 0.
    pub(super) fn to_version(&self) -> Option<Version> {
        let mut numbers = [0; 3];
        for (number, digits) in numbers.iter_mut().zip(&self.numbers) {
            *number = digits.parse().ok()?;
        }
        Some(Version {
            numbers,
            prerelease: self.prerelease.into(),
            metadata: self.metadata.into(),
            ..Version::default()
        })
    }
}

fn is_label(label: &str) -> bool {
    label
        .split('.')
        .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'))
}

fn has_leading_zero(label: &str) -> bool {
    label
        .split('.')
        .any(|part| part.len() > 1 && part.starts_with('0') && part.bytes().all(|byte| byte.is_ascii_digit()))
}

fn parse(text: &[u8]) -> Result<Version> {
    let original = text.to_str_lossy();
    let version = Written::split(&original).and_then(|written| written.to_version());
    let version = version.ok_or_else(|| failure("gets a string that is not a version"))?;
    Ok(Version { original: original.into(), is_pointer: true, ..version })
}

fn satisfies(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let version = parse(args.text(1))?;
    run.spend(args.text(0).len().saturating_mul(64 + version.prerelease.len()))?;
    let verdict = constraint::is_met(&args.text(0).to_str_lossy(), &version);
    Ok(verdict.ok_or_else(|| failure("gets a malformed constraint as its first argument"))?.into())
}

/// An argument that is a version. Its text is paid for, as a string's would be.
fn version<'a>(run: &Run, args: Arguments<'a>, position: usize) -> Result<&'a Version> {
    match args.any(position) {
        Value::Version(version) => run.spend(version.text_len()).map(|()| &**version),
        other => Err(needs("a version", other)),
    }
}

fn compare(run: &Run, args: Arguments<'_>) -> Result<Ordering> {
    Ok(version(run, args, 0)?.order(version(run, args, 1)?))
}

fn relabel(run: &Run, args: Arguments<'_>, label: fn(&mut Version) -> &mut String) -> Result<Value> {
    let (mut next, text) = (version(run, args, 0)?.clone(), args.text(1).to_str_lossy());
    *label(&mut next) = text.to_string();
    if !text.is_empty() && !is_label(&text) || has_leading_zero(&next.prerelease) {
        return Err(failure("gets a string that a version cannot have"));
    }
    Ok(next.derived().into())
}

impl Version {
    pub(super) fn zero(is_pointer: bool) -> Self {
        Self { is_pointer, ..Self::default() }
    }

    pub(super) fn method(&self, name: &str) -> Option<&'static Function> {
        let found = find_in(METHODS, name).or_else(|| find_in(POINTER_METHODS, name).filter(|_| self.is_pointer));
        found.map(|(_, method)| method)
    }

    /// The bytes of all its strings.
    pub(super) fn text_len(&self) -> usize {
        self.prerelease.len() + self.metadata.len() + self.original.len()
    }

    /// The next patch after a prerelease is its release.
    fn incremented(&self, position: usize) -> Self {
        let mut numbers = self.numbers;
        if position < 2 || self.prerelease.is_empty() {
            numbers[position] = numbers[position].wrapping_add(1);
            numbers[position + 1..].fill(0);
        }
        Self { numbers, original: self.original.clone(), ..Self::default() }.derived()
    }

    /// A changed version, as a method returns it.
    fn derived(self) -> Self {
        let prefix = if self.original.starts_with('v') { "v" } else { "" };
        Self { original: format!("{prefix}{self}"), is_pointer: false, ..self }
    }

    pub(super) fn order(&self, other: &Self) -> Ordering {
        let release = |version: &Self| (version.numbers, version.prerelease.is_empty());
        release(self).cmp(&release(other)).then_with(|| self.prerelease_parts().cmp(other.prerelease_parts()))
    }

    /// `Ok` sorts before `Err`, as a number does before a word.
    fn prerelease_parts(&self) -> impl Iterator<Item = Result<u64, &str>> {
        self.prerelease.split('.').map(|part| part.parse().map_err(|_| part))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.numbers;
        write!(f, "{major}.{minor}.{patch}")?;
        let labels = [('-', &self.prerelease), ('+', &self.metadata)];
        labels.iter().filter(|(_, label)| !label.is_empty()).try_for_each(|(sign, label)| write!(f, "{sign}{label}"))
    }
}
