//! The syntax tree of `mapping!`.

use syn::{Attribute, Expr, Ident, Path, Type, Visibility};

/// All that one call of `mapping!` holds.
pub(crate) struct Mappings(pub(super) Vec<Mapping>);

/// The mapping of one struct: a head, and its lines in braces.
pub(super) struct Mapping {
    pub(super) head: Head,
    pub(super) lines: Vec<Line>,
}

/// The part before the braces, which names the types.
pub(super) enum Head {
    /// `Spoke => Hub | OtherHub`, with `#[kind(EarlierHub, ...)]` on the root of a kind.
    Pair { spoke: Path, hubs: Vec<Path>, earlier_hubs: Option<Vec<Path>> },
    /// `Name for Spoke => Hub`: a second way to map a pair, which lines choose with `as Name`.
    ///
    /// Without `=> Hub`, both versions use one type, and the fields that are not listed move as they are.
    Named { docs: Vec<Attribute>, visibility: Visibility, name: Ident, spoke: Path, hub: Option<Path> },
}

/// What becomes of one field of the spoke.
pub(super) struct Line {
    pub(super) field: Ident,
    /// The rest of the path, where the line reaches into the spoke's field.
    pub(super) below: Vec<Ident>,
    pub(super) target: Target,
}

/// Where the field of a line goes.
pub(super) enum Target {
    Hub(Box<Link>),
    /// `=> _ "reason"`: the hub has no place for the field.
    Lost {
        reason: Box<Expr>,
        secret: bool,
    },
    /// `=> super`: a line of an enclosing mapping reaches in for the field.
    Enclosing,
}

/// A field's path in the hub, and the step that converts it.
pub(super) struct Link {
    /// Empty for `=> self`.
    pub(super) path: Vec<Ident>,
    pub(super) step: Type,
    /// `#[key]`: the field tells which saved list item belongs to this one.
    pub(super) key: bool,
    /// `#[saved]`, which `#[key]` implies: the annotation repeats the field.
    pub(super) saved: bool,
}
