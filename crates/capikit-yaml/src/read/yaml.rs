//! Reads YAML. The parser's events come in, and out come documents with aliases and merge keys resolved, and with a
//! slot for each value.

mod maps;

use granit_parser::{Event, Options, Parser, ScalarStyle, StrInput, StructureStyle, Tag};

use super::{RepeatedKeys, aliases::Anchors, go_habits, hints};
use crate::{
    document::{Document, RepeatedKey},
    error::OffsetError,
    kubectl::Difference,
    layout::{Layout, Notation, Slot, SlotId, SlotKind},
    limits::{MAX_COMMENTS_IN_A_ROW, ValueCount},
    lines,
    mask::Masked,
    scalar::{self, NotFinite},
    span::Span,
    tree::{Node, Value},
};

/// Reads a text as a clusterctl template, or as plain YAML if masking its placeholders does harm.
pub(super) fn documents(text: &str, on_repeated_key: RepeatedKeys) -> Result<Vec<Document>, OffsetError> {
    let masked = Masked::new(text);
    let as_template = read(&masked, on_repeated_key);
    // In a file that is no template, what looks like a placeholder may reach across the end of a string, as in
    // `["${A:-", "}"]`. Masking it breaks the text or joins two strings, so plain YAML wins if the text reads as that.
    let joins_strings = |document: &Document| {
        document.layout.iter().any(|(_, slot)| {
            masked.hides_closing_quote(slot.head)
                || slot.notation == Notation::Quoted && masked.hides_closing_quote(slot.value)
        })
    };
    if masked.is_changed() && as_template.as_ref().map_or(true, |documents| documents.iter().any(joins_strings)) {
        return read(&Masked::unmasked(text), on_repeated_key).or(as_template);
    }
    as_template
}

fn read(masked: &Masked<'_>, on_repeated_key: RepeatedKeys) -> Result<Vec<Document>, OffsetError> {
    let text = &*masked.text;
    let mut options = Options::default();
    options.max_buffered_comment_events = MAX_COMMENTS_IN_A_ROW;
    // The parser reads ahead by up to a key's length. Its limit is raised so that ours refuses deep brackets first,
    // with our message.
    options.flow_nesting_limit += options.simple_key_max_lookahead;
    let mut reader = Reader {
        parser: Parser::new_from_str_with_options(text, options),
        masked,
        anchors: Anchors::for_text_of(text.len()),
        count: ValueCount::default(),
        layout: Layout::default(),
        end: 0,
        placeholder_lines: Vec::new(),
        on_repeated_key,
        repeated_keys: Vec::new(),
        merge_differences: Vec::new(),
    };
    let mut documents: Vec<Document> = Vec::new();
    loop {
        let (event, span) = reader.next_event()?;
        if let Some(previous) = documents.last_mut() {
            previous.placeholder_lines.append(&mut reader.placeholder_lines);
        }
        match event {
            Event::DocumentStart { explicit, .. } => {
                // A document takes its directives and the whole line that it starts on; the first takes all before it.
                let start = documents.last_mut().map_or(0, |previous| {
                    let before = Span::new(reader.end, span.start()).of(text);
                    let directive = ["\n%", "\r%"].iter().filter_map(|start| before.find(start)).min();
                    let first = directive.map_or(span.start(), |offset| reader.end + offset + 1);
                    previous.span = Span::new(previous.span.start(), lines::line_start(text, first));
                    previous.span.end()
                });
                reader.end = if explicit { span.end() } else { span.start() };
                let first = reader.next_event()?;
                let root = reader
                    .read_node(first, PendingSlot { parent: None, kind: SlotKind::Root, head: None, depth: 0 })?;
                documents.push(Document {
                    repeated_keys: std::mem::take(&mut reader.repeated_keys),
                    merge_differences: std::mem::take(&mut reader.merge_differences),
                    ..Document::new(root, reader.layout.take(), Span::new(start, text.len()))
                });
                reader.anchors.end_document();
            }
            Event::StreamEnd { .. } => return Ok(documents),
            _ => {}
        }
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    masked: &'a Masked<'a>,
    anchors: Anchors,
    count: ValueCount,
    layout: Layout,
    /// Where the last token that was read ends.
    end: usize,
    /// The placeholders for whole lines that have not been handed to their document yet.
    placeholder_lines: Vec<Span>,
    on_repeated_key: RepeatedKeys,
    /// The repeated keys of the current document.
    repeated_keys: Vec<RepeatedKey>,
    /// What there is to say of the merge keys of the current document.
    merge_differences: Vec<Difference>,
}

/// What is known of a slot before its value is read.
#[derive(Clone, Copy)]
struct PendingSlot {
    parent: Option<SlotId>,
    kind: SlotKind,
    head: Option<Span>,
    depth: usize,
}

impl<'a> Reader<'a> {
    /// The next event that is not a comment. Comments that are masked placeholders are recorded on the way.
    fn next_event(&mut self) -> Result<(Event<'a>, Span), OffsetError> {
        loop {
            let (event, span) = match self.parser.next_event() {
                Some(Ok(next)) => next,
                Some(Err(error)) => {
                    let offset = error.marker().byte_offset().unwrap_or_default();
                    let hint = hints::for_error_at(&self.masked.text, offset).map(|hint| format!("; {hint}"));
                    let message = format!("not valid YAML: {}{}", error.info(), hint.unwrap_or_default());
                    return Err(OffsetError::new(offset, message));
                }
                None => return Err(OffsetError::new(usize::MAX, "not valid YAML: the text ends early".into())),
            };
            let [start, end] = [span.start, span.end].map(|marker| marker.byte_offset().unwrap_or_default());
            match event {
                Event::Comment { .. } => {
                    self.placeholder_lines.extend(self.masked.placeholder_line_at(Span::new(start, end)))
                }
                event => return Ok((event, Span::new(start, end))),
            }
        }
    }

    /// The offset of the next token, if it is one of the `wanted` characters. The parser does not tell where dashes,
    /// colons and the headers of block scalars are, so they are searched for after the last token.
    fn find_indicator(&self, wanted: &[u8]) -> Option<usize> {
        let (text, mut at) = (&*self.masked.text, self.end);
        loop {
            at = match *text.as_bytes().get(at)? {
                byte if wanted.contains(&byte) => return Some(at),
                b'#' => lines::line_end(text, at),
                b'&' | b'!' => at + text[at..].find(char::is_whitespace)?,
                b' ' | b'\t' | b'\r' | b'\n' | b':' | b'?' => at + 1,
                _ => return None,
            };
        }
    }

    /// Reads the value that starts with an event, and records its slot.
    fn read_node(&mut self, (event, span): (Event<'a>, Span), pending: PendingSlot) -> Result<Node, OffsetError> {
        self.count.add(span.start(), pending.depth)?;
        let (notation, value) = self.notation_and_span(&event, span, pending.kind);
        let head = pending.head.unwrap_or(Span::new(value.start(), value.start()));
        let slot = self.layout.push(Slot { parent: pending.parent, kind: pending.kind, head, notation, value });
        self.end = if notation == Notation::Block { self.end } else { value.end() };

        let inner = PendingSlot { parent: Some(slot), kind: SlotKind::Item, head: None, depth: pending.depth + 1 };
        let (value, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                (self.read_scalar(&value, &style, tag.as_deref(), span)?, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } => (self.read_list(slot, inner)?, anchor_id),
            Event::MappingStart { anchor_id, .. } => (self.read_map(slot, inner)?, anchor_id),
            Event::Alias { anchor_id, .. } => (self.anchors.resolve(anchor_id, span.start(), pending.depth)?, 0),
            _ => return Err(OffsetError::new(span.start(), "not valid YAML: expected a value".into())),
        };
        let node = Node { value, slot: Some(slot) };
        self.anchors.define(anchor, &node, span.start(), pending.depth).map(|()| node)
    }

    /// How the value that starts with an event is written, and its span. The end of a list or a map is set later, by
    /// [`Self::end_collection`].
    fn notation_and_span(&self, event: &Event<'_>, span: Span, kind: SlotKind) -> (Notation, Span) {
        let text = &*self.masked.text;
        match event {
            Event::Scalar { style: ScalarStyle::Plain { .. }, .. } if span.range().is_empty() => {
                let colon = self.find_indicator(b":").filter(|&colon| kind == SlotKind::Entry && colon <= span.start());
                let end = colon.map_or(self.end, |colon| colon + 1);
                (Notation::Plain, Span::new(end, end))
            }
            Event::Scalar { style: ScalarStyle::Plain { .. }, .. } => (Notation::Plain, span),
            Event::Scalar { style: ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. }, value, .. } => {
                // Blank lines at the end are part of the scalar only under `|+`.
                let start = self.find_indicator(b"|>").unwrap_or(span.start());
                let lines = Span::new(start, span.end()).of(text);
                let last = lines::line_end(text, start + lines.trim_end().len());
                let kept = value[value.trim_end().len()..].matches('\n').count().saturating_sub(1);
                let next = |end, _| lines::line_end(text, lines::next_line(text, end));
                (Notation::BlockScalar, Span::new(start, (0..kept).fold(last, next)))
            }
            Event::Scalar { .. } => (Notation::Quoted, span),
            Event::SequenceStart { style: StructureStyle::Flow, .. }
            | Event::MappingStart { style: StructureStyle::Flow, .. } => (Notation::Flow, span),
            Event::Alias { .. } => (Notation::Alias, span),
            _ => (Notation::Block, span),
        }
    }

    /// Records the end of a list or a map, given the span of the event that ends it.
    fn end_collection(&mut self, slot: SlotId, last: Span) {
        if self.layout[slot].notation == Notation::Flow {
            self.end = last.end().max(self.end);
        }
        self.layout.set_end(slot, self.end);
    }

    fn read_list(&mut self, slot: SlotId, inner: PendingSlot) -> Result<Value, OffsetError> {
        let mut items = Vec::new();
        loop {
            let item = self.next_event()?;
            if let Event::SequenceEnd { .. } = item.0 {
                self.end_collection(slot, item.1);
                items.shrink_to_fit();
                return Ok(Value::List(items));
            }
            let dash = (self.layout[slot].notation == Notation::Block).then(|| self.find_indicator(b"-")).flatten();
            self.end = dash.map_or(self.end, |dash| dash + 1);
            let start = item.1.start();
            let mut node =
                self.read_node(item, PendingSlot { head: dash.map(|dash| Span::new(dash, dash + 1)), ..inner })?;
            if self.layout[slot].notation == Notation::Flow
                && let Some(value) =
                    go_habits::item_in_brackets(&node, self.masked.text.get(start..).unwrap_or_default())
            {
                node.value = value;
            }
            items.push(node);
        }
    }

    /// The value of a scalar, with its placeholders restored.
    fn read_scalar(
        &self,
        text: &str,
        style: &ScalarStyle,
        tag: Option<&Tag>,
        span: Span,
    ) -> Result<Value, OffsetError> {
        let refuse = |message| OffsetError::new(span.start(), message);
        let is_typed = match tag.map(Tag::core_suffix) {
            None => matches!(style, ScalarStyle::Plain { .. }),
            Some(Some("int" | "float" | "bool" | "null")) => true,
            Some(Some("str")) => false,
            Some(_) => {
                return Err(refuse("this tag means nothing to Kubernetes; remove it, or resolve it first".into()));
            }
        };
        let folded;
        let text = match style {
            ScalarStyle::Plain { .. } => go_habits::trim_unicode_breaks(text),
            ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. } => text,
            _ => {
                folded = go_habits::fold_unicode_breaks(span.of(&self.masked.text));
                folded.as_deref().unwrap_or(text)
            }
        };
        match is_typed.then(|| scalar::resolve(text)).flatten() {
            Some(value) => {
                value.map_err(|NotFinite| refuse("JSON has no such number; quote it to make it a string".into()))
            }
            None => Ok(Value::String(self.masked.restore(text, span).into())),
        }
    }
}
