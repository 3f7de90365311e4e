//! The errors, losses, things to do and warnings that a migration reports, each with its place in a file.

use std::fmt;

use capikit_meta::FieldPath;

use crate::position::Position;

/// What every note on the order of a class's flags says. The proof of the class knows such notes by it, and does not
/// repeat them.
pub(crate) const CAN_REPLACE_MACHINES: &str = "can replace machines";

/// Something to know about one place in a file. It displays as one line that starts with the position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// Where the field is written.
    pub position: Position,
    /// The kind and name of the object.
    pub object: String,
    /// The field.
    pub path: FieldPath,
    /// The field again, and what is the matter with it.
    pub message: String,
}

/// How much a [`Note`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// The object cannot be converted.
    Error,
    /// The result lacks a value.
    Loss,
    /// Someone has to finish the change by hand.
    Todo,
    /// The result deserves a look.
    Warning,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}: {}", self.position, self.kind.word(), self.object, self.message)
    }
}

/// A note on a field, from code that sees only a tree. It becomes a [`Note`] once its object and its position in the
/// file are added.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FieldNote {
    pub(crate) kind: NoteKind,
    pub(crate) path: FieldPath,
    pub(crate) message: String,
}

impl NoteKind {
    /// What a line of output calls it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Loss => "lost",
            Self::Todo => "to do",
            Self::Warning => "warning",
        }
    }

    /// A note of this kind whose message is the field's path, a colon and `what`.
    pub(crate) fn at(self, path: &FieldPath, what: impl fmt::Display) -> FieldNote {
        self.with_message(path, format_args!("{}{what}", path.as_prefix()))
    }

    /// A note of this kind whose message is used as it is, because it names the field already.
    pub(crate) fn with_message(self, path: &FieldPath, message: impl fmt::Display) -> FieldNote {
        FieldNote { kind: self, path: path.clone(), message: message.to_string() }
    }
}
