//! YAML and JSON text to a tree and back, keeping comments, layout and clusterctl's `${PLACEHOLDERS}`.
//!
//! YAML is read as Kubernetes reads it: YAML 1.1 in Go's way, with anchors and merge keys resolved. Nothing here knows
//! of kinds or files.
//!
//! 1. [`Stream::parse`] turns bytes into [`Document`]s. Each has its data as a tree of [`Node`]s, and a [`Layout`] with
//!    one [`Slot`] for each value in the text. A node remembers the id of its slot.
//! 2. The caller clones a tree and changes the clone. A node that moves, or gets another value, keeps its slot.
//! 3. [`Stream::rewrite`] writes the changed tree. From each node's slot it copies the comments, the anchor and the
//!    quotes, and the very text of a value that has not changed.
//!
//! ```
//! use capikit_yaml::{Stream, Value};
//!
//! let stream = Stream::parse(b"timeout: 5m # slow disks\nreplicas: ${COUNT}\n")?;
//! let document = &stream.documents()[0];
//!
//! let mut root = document.root.clone();
//! let mut timeout = root.remove("timeout").unwrap();
//! timeout.value = Value::Number("300".into());
//! *root.entry("drain").entry("seconds") = timeout;
//!
//! let rewritten = stream.rewrite(document, Some(vec![root]), None);
//! assert_eq!(rewritten.text, "replicas: ${COUNT}\ndrain:\n  seconds: 300 # slow disks\n");
//! # Ok::<(), capikit_yaml::Error>(())
//! ```
//!
//! This crate is internal to capikit, and may change in any release.

mod document;
mod edit;
mod encoding;
mod error;
pub mod fill;
mod kubectl;
mod layout;
mod limits;
mod line_index;
mod lines;
mod map;
mod mask;
pub mod placeholder;
mod read;
mod rewrite;
mod scalar;
mod span;
mod stream;
mod syntax;
mod to_json;
mod tree;
mod write;

pub use self::{
    document::{Document, RepeatedKey},
    error::Error,
    kubectl::{Cause, Difference},
    layout::{Layout, Notation, Slot, SlotId, SlotKind},
    limits::MAX_BYTES,
    line_index::Location,
    lines::LINE_ENDS,
    map::{Entry, Map},
    read::RepeatedKeys,
    rewrite::Rewritten,
    span::Span,
    stream::Stream,
    syntax::Syntax,
    to_json::yaml_to_json,
    tree::{Node, Value},
};
