//! Reads the keys and the values of a YAML map.

use compact_str::CompactString;
use granit_parser::{Event, ScalarStyle, Tag};

use super::{PendingSlot, Reader};
use crate::{
    document::RepeatedKey,
    error::OffsetError,
    kubectl::{Cause, Difference, UNICODE_BREAKS},
    layout::{Notation, SlotId, SlotKind},
    read::{RepeatedKeys, entries::MapBuilder, go_habits},
    scalar,
    span::Span,
    tree::{Node, Value},
};

/// A key as kubectl reads it.
struct Key {
    string: CompactString,
    /// What YAML 1.2 makes of the key, if that is something else.
    respelled_from: Option<CompactString>,
}

impl<'a> Reader<'a> {
    pub(super) fn read_map(&mut self, slot: SlotId, inner: PendingSlot) -> Result<Value, OffsetError> {
        let mut entries = MapBuilder::default();
        let is_in_brackets = self.layout[slot].notation == Notation::Flow;
        loop {
            let (event, head) = self.next_event()?;
            let kind = match &event {
                Event::MappingEnd { .. } => {
                    self.end_collection(slot, head);
                    return Ok(entries.finish());
                }
                Event::Scalar { value, style: ScalarStyle::Plain { .. }, tag, .. }
                    if value == "<<" && tag.as_deref().and_then(Tag::core_suffix) != Some("str") =>
                {
                    SlotKind::Merge
                }
                _ => SlotKind::Entry,
            };
            let key = self.read_key(event, head, is_in_brackets, inner.depth)?;
            self.end = head.end();
            let value = self.next_event()?;
            let node = self.read_node(value, PendingSlot { kind, head: Some(head), ..inner })?;
            match kind {
                SlotKind::Merge => self.merge(&mut entries, node, head.start())?,
                _ => self.add(&mut entries, key, node, head.start(), inner.depth - 1)?,
            }
        }
    }

    fn add(
        &mut self,
        entries: &mut MapBuilder,
        key: Key,
        node: Node,
        offset: usize,
        depth: usize,
    ) -> Result<(), OffsetError> {
        let if_repeated =
            (self.on_repeated_key == RepeatedKeys::LastWins).then(|| RepeatedKey { key: key.string.clone(), depth });
        let added = match key.respelled_from {
            Some(spelling) => entries.add_respelled(spelling, key.string, node, offset),
            None => entries.add(key.string, node, offset),
        };
        added.or_else(|error| if_repeated.map(|key| self.repeated_keys.push(key)).ok_or(error))
    }

    fn merge(&mut self, entries: &mut MapBuilder, source: Node, offset: usize) -> Result<(), OffsetError> {
        let is_alias = self.layout.get(source.slot).is_some_and(|slot| slot.notation == Notation::Alias);
        if source.is_list() && is_alias || source.items().iter().any(Node::is_list) {
            self.merge_differences.push(Difference { offset, cause: Cause::MergeOfList });
        }
        entries.merge(source, offset)?;
        if entries.take_replaced() {
            self.merge_differences.push(Difference { offset, cause: Cause::MergeReplacesValue });
        }
        Ok(())
    }

    /// Reads a key. As in Kubernetes, a number or a boolean becomes a string.
    fn read_key(
        &mut self,
        event: Event<'a>,
        span: Span,
        is_in_brackets: bool,
        depth: usize,
    ) -> Result<Key, OffsetError> {
        let (mut written, mut respelled_from) = (None, None);
        let value = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let mut text = value.clone();
                if is_in_brackets && matches!(style, ScalarStyle::Plain { .. }) && !span.range().is_empty() {
                    if let Some(colon) = go_habits::colon_in_key(&self.masked.text, span) {
                        text = format!("{text}{colon}").into();
                    }
                    if let Some(unmarked) = text.strip_prefix('?').filter(|key| scalar::resolve(key).is_none()) {
                        text = unmarked.to_owned().into();
                    }
                }
                let node = Node::from(self.read_scalar(&text, &style, tag.as_deref(), span)?);
                self.anchors.define(anchor_id, &node, span.start(), depth)?;
                let is_respelled = text != value || !value.is_ascii() && value.contains(UNICODE_BREAKS);
                respelled_from = is_respelled.then(|| CompactString::from(&*value));
                written = Some(text);
                node.value
            }
            Event::Alias { anchor_id, .. } => self.anchors.resolve(anchor_id, span.start(), depth)?,
            _ => Value::Null,
        };
        let string = match value {
            Value::String(key) => key,
            Value::Bool(key) => key.to_string().into(),
            Value::Number(digits) => match scalar::number_as_key(written.as_deref().unwrap_or(&digits), &digits) {
                Some(key) if key != digits => return Ok(Key { string: key.into(), respelled_from: Some(digits) }),
                _ => digits,
            },
            _ => {
                let message = "a key must be a string; is this a template that was not rendered?";
                return Err(OffsetError::new(span.start(), message.into()));
            }
        };
        Ok(Key { string, respelled_from })
    }
}
