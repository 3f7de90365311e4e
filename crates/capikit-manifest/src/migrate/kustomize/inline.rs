//! Reads and writes the text of an inline patch.
//!
//! Kustomize trims the text of a `patch` before it reads it, except under `patchesJson6902`. A block scalar at the very
//! end so loses its last line break.

use std::{iter, mem};

use capikit_meta::Segment;
use capikit_yaml::{Node, Stream, Syntax, Value};

use super::edits::Place;
use crate::{
    kustomization::inline_patch,
    manifest::{Manifest, Object},
};

const LAST_LINE: &str = "# Kustomize trims a patch. This line keeps the line break above it.\n";

fn is_trimmed(text: &Place<'_>) -> bool {
    let is = |step: Option<&Segment>, key: &str| step == Some(&key.into());
    let steps = text.path.segments();
    is(steps.last(), "patch") && !is(steps.first(), "patchesJson6902")
}

/// The patch that kustomize reads from a string.
pub(super) fn read(text: &Place<'_>) -> Option<Manifest> {
    let written = inline_patch(text.node)?;
    if !is_trimmed(text) || !ends_in_block(&written) {
        return Some(written);
    }
    let last = written.objects().last()?.address();
    let trim =
        |object: Object<'_>, _: &mut Vec<Node>| (object.address() == last).then(|| trim_last(object.node.clone()));
    let documents = written.stream.documents().iter().map(|document| written.rewrite(document, None, trim).text);
    Manifest::parse(written.join(documents, None).as_bytes()).ok()
}

fn trim_last(mut node: Node) -> Node {
    if let Value::String(text) = &mut node.value {
        text.truncate(text.trim_end().len());
    } else if let Some(last) = node.children_mut().last() {
        *last = trim_last(mem::take(last));
    }
    node
}

/// Whether the last line of a patch belongs to a block scalar that ends in white space.
fn ends_in_block(patch: &Manifest) -> bool {
    let root = patch.objects().last().map(|object| object.node);
    let last_value = iter::successors(root, |node| node.children().last()).last().and_then(Node::as_str);
    let last_line = patch.text().trim_end().lines().last().unwrap_or_default().trim_start();
    last_value.is_some_and(|value| value.ends_with(char::is_whitespace) && value.trim_end().ends_with(last_line))
}

/// The string for the place of `old` from which kustomize reads what `new` says.
pub(super) fn replacing(old: &Place<'_>, new: String) -> String {
    if is_trimmed(old) { safe_to_trim(new) } else { new }
}

/// An item for `patches` that holds some operations.
pub(super) fn entry(target: Node, operations: Vec<Node>) -> Node {
    let json = Node::list(operations).to_json();
    let as_yaml =
        |stream: Stream| Some(stream.rewrite(stream.documents().first()?, None, Some(Syntax::Yaml)).text.into_owned());
    let text = Stream::parse(json.as_bytes()).ok().and_then(as_yaml).unwrap_or(json);
    Node::map([("target", target), ("patch", safe_to_trim(text).as_str().into())])
}

fn safe_to_trim(text: String) -> String {
    match Manifest::parse(text.as_bytes()).is_ok_and(|patch| ends_in_block(&patch)) {
        true => [text.as_str(), if text.ends_with('\n') { "" } else { "\n" }, LAST_LINE].concat(),
        false => text,
    }
}
