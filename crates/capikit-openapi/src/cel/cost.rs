//! What Kubernetes charges for one call: by estimate, from the sizes that a schema allows, and when the call runs.
//!
//! The two do not always follow the same formula. Both are the API server's, since it refuses objects by them.

use super::{
    syntax::Expr,
    types::Type,
    value::{List, Value},
};

/// The cost of building a list and a map.
pub(super) const LIST_COST: u64 = 10;
pub(super) const MAP_COST: u64 = 30;

/// The cost of reading one character of a text, and of a regular expression.
const PER_CHARACTER: f64 = 0.1;
const PER_PATTERN_CHARACTER: f64 = 0.25;

/// The bounds on the size of a value.
#[derive(Clone, Copy)]
pub(super) struct Size {
    min: u64,
    pub(super) max: u64,
}

impl Size {
    pub(super) const UNKNOWN: Self = Self::up_to(u64::MAX);

    pub(super) const fn up_to(max: u64) -> Self {
        Self { min: 0, max }
    }

    pub(super) const fn exactly(size: u64) -> Self {
        Self { min: size, max: size }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn plus(self, other: Self) -> Self {
        Self { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }

    fn times(self, other: Self) -> Self {
        Self { min: self.min.saturating_mul(other.min), max: self.max.saturating_mul(other.max) }
    }
}

/// What an estimate knows of an argument.
pub(super) struct Operand<'a> {
    pub(super) expr: &'a Expr,
    pub(super) size: Option<Size>,
    /// The size of the items of a list in the schema.
    pub(super) item_size: Option<Size>,
}

/// How an overload is priced. A method's receiver counts as its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    /// 1, whatever the arguments.
    Unit,
    /// `dyn`, whose result is its argument.
    Identity,
    Index,
    Conditional,
    /// Reads a text so many times.
    Scan(u8),
    /// Reads a text, and gives one that is no longer.
    Rewrite,
    Encode,
    Decode,
    Quote,
    /// `startsWith` and `endsWith`.
    Affix,
    Contains,
    Matches,
    Find,
    Replace,
    Split,
    Join,
    /// `+` on strings and bytes.
    Concatenate,
    /// `+` on lists.
    Append,
    /// Adds to the map that a macro builds.
    Insert,
    /// `!=`, and the order of strings and bytes.
    Compare,
    Equal,
    /// `in` on a list.
    Member,
    /// Visits all of a list or a text.
    Traverse,
    /// Compares each item of one list with each of another, so many times.
    Pairs(u8),
    Distinct,
    /// Sorts by the last argument, a list of strings or bytes or of something else.
    Sort {
        is_text: bool,
    },
    Slice,
    Range,
    Reverse,
    Flatten,
    /// Tests whether a CIDR holds an address or a range, which may have to be parsed first.
    InCidr {
        is_range: bool,
        is_text: bool,
    },
    /// Checks a text against a named format.
    Validate,
}

impl Cost {
    /// The most that a call costs apart from its arguments, and the size of its result if that follows from theirs.
    pub(super) fn estimate(self, args: &[Operand<'_>]) -> (u64, Option<Size>) {
        let size = |index: usize| args.get(index).and_then(|arg| arg.size).unwrap_or(Size::UNKNOWN);
        let constant = |index: usize| match args.get(index)?.expr.as_literal()? {
            Value::Int(number) => Some(*number),
            _ => None,
        };
        let count = |index| constant(index).map(|number| u64::try_from(number).unwrap_or(0));
        let new_list = |size: Size, factor| (scaled(size.max, factor).saturating_add(1 + LIST_COST), Some(size));
        let (first, second) = (size(0), size(1));
        let item_type = args.first().and_then(|list| list.expr.ty.parameters().first());
        let item_size = args.first().and_then(|list| list.item_size).unwrap_or(Size::UNKNOWN);
        match self {
            Self::Unit | Self::Identity | Self::Index | Self::Insert => (1, None),
            Self::Conditional => (0, Some(second.union(size(2)))),
            Self::Scan(passes) => (scans(first.max, passes), None),
            Self::Rewrite => (scan(first.max), Some(first)),
            // These two sizes wrap around for a text of unknown size.
            Self::Encode => (scan(first.max), Some(Size { max: first.max.wrapping_mul(4), ..first })),
            Self::Quote => {
                let max = first.max.wrapping_mul(2).wrapping_add(2);
                (scan(first.max), Some(Size { min: first.min.saturating_add(2), max }))
            }
            Self::Decode => (scan(first.max), Some(Size { min: first.min / 4, ..first })),
            Self::Affix => (scan(second.max), None),
            Self::Contains => (scan(first.max).saturating_mul(scan(second.max)), None),
            Self::Matches => (search(first.max, second.max), None),
            Self::Find => (search(first.max, second.max), Some(Size::up_to(first.max))),
            Self::Replace => (scans(first.max, 2), Some(replaced_size(first, second, size(2)))),
            Self::Split => (scans(first.max, 2), Some(Size::up_to(constant(2).map_or(first.max, i64::cast_unsigned)))),
            Self::Join => {
                let items = if item_type.is_some() { first.times(item_size) } else { Size::exactly(0) };
                let gaps = Size { min: first.min.saturating_sub(1), max: first.max.saturating_sub(1) };
                let joined = if args.len() > 1 { items.plus(gaps.times(second)) } else { items };
                (scan(joined.max), Some(joined))
            }
            Self::Concatenate => (scan(first.plus(second).max), Some(first.plus(second))),
            Self::Append => (1, Some(first.plus(second))),
            Self::Equal => (library_equality(args).unwrap_or_else(|| Self::Compare.estimate(args).0), None),
            Self::Compare => (scan(first.max.min(second.max)), None),
            Self::Member => (scaled(second.max, 1.0), None),
            Self::Traverse => match item_type {
                Some(Type::String | Type::Bytes) => (first.max.saturating_mul(1 + scan(item_size.max)), None),
                Some(_) => (first.max, None),
                None => (scan(first.max), None),
            },
            Self::Pairs(passes) => (scaled(first.times(second).max, passes.into()).saturating_add(1), None),
            Self::Distinct => new_list(first.times(first), per_pair(false)),
            Self::Sort { is_text } => {
                let keys = size(args.len().saturating_sub(1));
                new_list(keys.times(keys), per_pair(is_text))
            }
            Self::Slice => {
                new_list(Size::exactly(count(2).unwrap_or(first.max).wrapping_sub(count(1).unwrap_or(0))), 1.0)
            }
            Self::Range => new_list(Size::exactly(count(0).unwrap_or(u64::MAX)), 1.0),
            Self::Reverse => new_list(first, 1.0),
            Self::Flatten => new_list(first, if args.len() > 1 { count(1).unwrap_or(u64::MAX) as f64 } else { 1.0 }),
            Self::InCidr { is_range, is_text } => (in_cidr(16, is_range, is_text.then_some(second.max)), None),
            Self::Validate => (scaled(scan(second.max), 128.0 * PER_PATTERN_CHARACTER), None),
        }
    }

    /// What a call with these arguments costs.
    pub(super) fn actual(self, args: &[Value]) -> u64 {
        let size = |index: usize| args.get(index).map_or(0, Value::size);
        let count = |index: usize| match args.get(index) {
            Some(Value::Int(number)) => Some(u64::try_from(*number).unwrap_or(0)),
            _ => None,
        };
        let new_list = |size: u64, factor: f64| ((size as f64 * factor) as u64).saturating_add(1 + LIST_COST);
        match (self, args) {
            (Self::Unit | Self::Identity | Self::Index | Self::Conditional | Self::Append | Self::Insert, _) => 1,
            (Self::Scan(passes), _) => scans(size(0), passes),
            (Self::Rewrite | Self::Encode | Self::Decode | Self::Quote | Self::Affix, _) => scan(size(0)),
            (Self::Contains, _) => scan(size(0)).saturating_mul(scan(size(1))),
            (Self::Matches | Self::Find, _) => search(size(0), size(1)),
            (Self::Replace | Self::Split, _) => scans(size(0), 2),
            (Self::Join, [Value::List(list), ..]) => {
                let separators = size(0).saturating_sub(1).saturating_mul(size(1));
                scans(list.items().iter().map(Value::size).fold(separators, u64::saturating_add), 2)
            }
            (Self::Concatenate, _) => scan(size(0) + size(1)),
            (Self::Equal, [Value::Ip(_) | Value::Cidr(_), _]) => 1,
            (Self::Equal | Self::Compare, _) => scan(size(0).min(size(1))),
            (Self::Member, _) => size(1),
            (Self::Traverse, [value, ..]) => traversal(value),
            (Self::Pairs(passes), _) => size(0).saturating_mul(size(1)).saturating_mul(passes.into()).saturating_add(1),
            (Self::Distinct | Self::Sort { .. }, [.., Value::List(keys)]) => {
                new_list(size(0).saturating_mul(size(0)), per_pair(holds_text(keys)))
            }
            (Self::Slice, _) => new_list(count(2).unwrap_or(0).min(size(0)).saturating_sub(count(1).unwrap_or(0)), 1.0),
            (Self::Range, _) => new_list(count(0).unwrap_or(0), 1.0),
            (Self::Reverse, _) => new_list(size(0), 1.0),
            (Self::Flatten, _) => new_list(size(0), count(1).unwrap_or(1) as f64),
            (Self::InCidr { is_range, is_text }, _) => in_cidr(size(0), is_range, is_text.then(|| size(1))),
            (Self::Validate, [Value::Format(format), _]) => search(size(1), format.pattern_size),
            (Self::Join | Self::Traverse | Self::Distinct | Self::Sort { .. } | Self::Validate, _) => 1,
        }
    }

    /// A bound on the work that a call takes here, in the units of [`Value::weight`]. It can be far above the cost:
    /// comparing two lists costs a tenth of their length, however large their items are.
    pub(super) fn work(self, args: &[Value]) -> u64 {
        let texts = || args.iter().map(text_weight).sum();
        match (self, args) {
            (Self::Unit | Self::Identity, _) => texts(),
            (Self::Equal | Self::Compare, [one, other]) => one.weight().min(other.weight()).max(texts()),
            // A list or a map that nothing else refers to grows in place.
            (Self::Append | Self::Insert, _) => args.iter().filter(|arg| arg.is_shared()).map(Value::weight).sum(),
            (Self::Pairs(_), [one, other]) => one.size().saturating_mul(other.weight()),
            (Self::Distinct, [list]) => list.size().saturating_mul(list.weight()),
            _ => args.iter().map(Value::weight).sum(),
        }
    }
}

/// The weight of a value that a call may read to its end even if it costs only 1.
fn text_weight(value: &Value) -> u64 {
    match value {
        Value::String(_) | Value::Url(_) | Value::Semver(_) => value.weight(),
        Value::Optional(Some(inner)) => text_weight(inner),
        _ => 0,
    }
}

/// Rounds up, and saturates. The product is a float's, because 30 times 0.1 is more than 3 for the server too.
fn scaled(size: u64, factor: f64) -> u64 {
    (size as f64 * factor).ceil() as u64
}

fn scan(characters: u64) -> u64 {
    scans(characters, 1)
}

fn scans(characters: u64, passes: u8) -> u64 {
    scaled(characters, f64::from(passes) * PER_CHARACTER)
}

fn search(text: u64, pattern: u64) -> u64 {
    scan(text.saturating_add(1)).saturating_mul(scaled(pattern, PER_PATTERN_CHARACTER))
}

fn per_pair(is_text: bool) -> f64 {
    if is_text { 2.0 + PER_CHARACTER } else { 2.0 }
}

fn holds_text(list: &List) -> bool {
    matches!(list.items().first(), Some(Value::String(_) | Value::Bytes(_)))
}

fn in_cidr(prefix_bytes: u64, is_range: bool, text: Option<u64>) -> u64 {
    let masking = if is_range { scan(prefix_bytes) + 1 } else { 0 };
    scan(2 * prefix_bytes) + masking + text.map_or(0, scan)
}

/// The estimate for `==` on two values of one of Kubernetes' own types. There is none for `!=`.
fn library_equality(args: &[Operand<'_>]) -> Option<u64> {
    let [left, right] = args else { return None };
    match left.expr.ty {
        _ if left.expr.ty != right.expr.ty => None,
        Type::Ip | Type::Cidr | Type::Quantity | Type::Semver => Some(1),
        Type::Format => Some(scan(64)),
        Type::Url => Some(scan(right.size.map_or(1, |size| size.max))),
        _ => None,
    }
}

fn replaced_size(text: Size, old: Size, new: Size) -> Size {
    // One bound of the result, from the same bound of the text and the replacement, and the other of what is replaced.
    let bound = |text: u64, old: u64, new: u64, is_text_the_bound: bool| match old {
        0 => text.saturating_add(1).saturating_mul(new).saturating_add(text),
        _ if is_text_the_bound => text,
        _ => ((text as f64 / old as f64).ceil() as u64).saturating_mul(new),
    };
    Size {
        min: bound(text.min, old.max, new.min, old.max <= new.min),
        max: bound(text.max, old.min, new.max, new.max <= old.min),
    }
}

fn traversal(value: &Value) -> u64 {
    let of_bytes = |count: usize| (count as f64 * PER_CHARACTER) as u64;
    match value {
        Value::String(text) => of_bytes(text.len()),
        Value::Bytes(bytes) => of_bytes(bytes.len()),
        Value::List(list) => list.items().iter().map(traversal).sum(),
        Value::Map(map) => map.entries().map(|(key, entry)| traversal(&key.to_value()) + traversal(entry)).sum(),
        _ => 1,
    }
}
