//! `mapping!`: both directions of a conversion, from one line for each field.

mod expand;
mod parse;

use syn::{Attribute, Expr, Ident, Path, Type, Visibility};

pub(crate) struct Mappings(Vec<Mapping>);

struct Mapping {
    head: Head,
    lines: Vec<Line>,
}

enum Head {
    /// `Spoke => Hub | OtherHub`, with `#[kind(EarlierHub, ...)]` on the root of a kind.
    Pair { spoke: Path, hubs: Vec<Path>, earlier_hubs: Option<Vec<Path>> },
    /// `Name for Spoke => Hub`: a second way to map a pair, which lines choose with `as Name`.
    ///
    /// Without `=> Hub`, both versions use one type, and the fields that are not listed move as they are.
    Named { docs: Vec<Attribute>, visibility: Visibility, name: Ident, spoke: Path, hub: Option<Path> },
}

struct Line {
    field: Ident,
    /// The rest of the path, where the line reaches into the spoke's field.
    below: Vec<Ident>,
    target: Target,
}

enum Target {
    Hub(Box<Link>),
    /// `=> _ "reason"`: the hub has no place for the field.
    Lost {
        reason: Box<Expr>,
        secret: bool,
    },
    /// `=> super`: a line of an enclosing mapping reaches in for the field.
    Enclosing,
}

struct Link {
    /// Empty for `=> self`.
    path: Vec<Ident>,
    step: Type,
    /// `#[key]`: the field tells which saved list item belongs to this one.
    key: bool,
    /// `#[saved]`, which `#[key]` implies: the annotation repeats the field.
    saved: bool,
}
