//! YAML, with anchors and merge keys resolved.

use compact_str::CompactString;
use granit_parser::{Event, Options, Parser, ScalarStyle, StrInput, StructureStyle, Tag};

use super::{
    Document, Problem,
    aliases::Anchors,
    entries::Entries,
    limits::{Count, MAX_COMMENTS_IN_A_ROW},
};
use crate::{
    layout::{self, Form, Layout, Role, Slot, SlotId, Span},
    placeholder::Masked,
    scalar,
    tree::{Node, Value},
};

pub(super) fn documents(text: &str) -> Result<Vec<Document>, Problem> {
    let masked = Masked::new(text);
    let as_template = read(&masked);
    // In a file that is no template, what looks like a placeholder may reach across the end of a string, as in
    // `["${A:-", "}"]`. Masking it breaks the text or joins two strings, so plain YAML wins if the text reads as that.
    let joins_strings = |document: &Document| {
        document.layout.iter().any(|(_, slot)| {
            masked.hides_closing_quote(slot.head) || slot.form == Form::Quoted && masked.hides_closing_quote(slot.value)
        })
    };
    if masked.is_changed() && as_template.as_ref().map_or(true, |documents| documents.iter().any(joins_strings)) {
        return read(&Masked::none(text)).or(as_template);
    }
    as_template
}

fn read(masked: &Masked<'_>) -> Result<Vec<Document>, Problem> {
    let text = &*masked.text;
    let mut options = Options::default();
    options.max_buffered_comment_events = MAX_COMMENTS_IN_A_ROW;
    // The parser looks this far ahead, and must leave the refusal of deep brackets to us.
    options.flow_nesting_limit += options.simple_key_max_lookahead;
    let mut reader = Reader {
        parser: Parser::new_from_str_with_options(text, options),
        masked,
        anchors: Anchors::for_file_of(text.len()),
        count: Count::default(),
        layout: Layout::default(),
        end: 0,
        placeholder_lines: Vec::new(),
    };
    let mut documents: Vec<Document> = Vec::new();
    loop {
        let (event, span) = reader.next()?;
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
                    previous.span = Span::new(previous.span.start(), layout::line_start(text, first));
                    previous.span.end()
                });
                reader.end = if explicit { span.end() } else { span.start() };
                let first = reader.next()?;
                let root = reader.node(first, Place { parent: None, role: Role::Root, head: None, depth: 0 })?;
                documents.push(Document::new(root, reader.layout.take(), Span::new(start, text.len())));
                reader.anchors.forget();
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
    count: Count,
    layout: Layout,
    /// Where the last token that was read ends.
    end: usize,
    placeholder_lines: Vec<Span>,
}

/// What is known of a slot before its value is read.
#[derive(Clone, Copy)]
struct Place {
    parent: Option<SlotId>,
    role: Role,
    head: Option<Span>,
    depth: usize,
}

impl<'a> Reader<'a> {
    /// The next event that is no comment.
    fn next(&mut self) -> Result<(Event<'a>, Span), Problem> {
        loop {
            let (event, span) = match self.parser.next_event() {
                Some(Ok(next)) => next,
                Some(Err(error)) => {
                    let offset = error.marker().byte_offset().unwrap_or_default();
                    return Err(Problem(offset, format!("not valid YAML: {}", error.info())));
                }
                None => return Err(Problem(usize::MAX, "not valid YAML: the text ends early".into())),
            };
            let [start, end] = [span.start, span.end].map(|marker| marker.byte_offset().unwrap_or_default());
            match event {
                Event::Comment { .. } => self.placeholder_lines.extend(self.masked.comment(Span::new(start, end))),
                event => return Ok((event, Span::new(start, end))),
            }
        }
    }

    /// The parser does not tell where dashes, colons and the headers of block scalars are. This finds the next one.
    fn indicator(&self, wanted: &[u8]) -> Option<usize> {
        let (text, mut at) = (&*self.masked.text, self.end);
        loop {
            at = match *text.as_bytes().get(at)? {
                byte if wanted.contains(&byte) => return Some(at),
                b'#' => layout::line_end(text, at),
                b'&' | b'!' => at + text[at..].find(char::is_whitespace)?,
                b' ' | b'\t' | b'\r' | b'\n' | b':' | b'?' => at + 1,
                _ => return None,
            };
        }
    }

    fn node(&mut self, (event, span): (Event<'a>, Span), place: Place) -> Result<Node, Problem> {
        self.count.add(span.start(), place.depth)?;
        let (form, value) = self.extent(&event, span, place.role);
        let head = place.head.unwrap_or(Span::new(value.start(), value.start()));
        let slot = self.layout.push(Slot { parent: place.parent, role: place.role, head, form, value });
        self.end = if form == Form::Block { self.end } else { value.end() };

        let inner = Place { parent: Some(slot), role: Role::Item, head: None, depth: place.depth + 1 };
        let (value, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                (self.scalar(&value, &style, tag.as_deref(), span)?, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } => (self.list(slot, inner)?, anchor_id),
            Event::MappingStart { anchor_id, .. } => (self.map(slot, inner)?, anchor_id),
            Event::Alias { anchor_id, .. } => (self.anchors.copy(anchor_id, span.start(), place.depth)?, 0),
            _ => return Err(Problem(span.start(), "not valid YAML: expected a value".into())),
        };
        let node = Node { value, slot: Some(slot) };
        self.anchors.define(anchor, &node, span.start(), place.depth).map(|()| node)
    }

    fn extent(&self, event: &Event<'_>, span: Span, role: Role) -> (Form, Span) {
        let text = &*self.masked.text;
        match event {
            Event::Scalar { style: ScalarStyle::Plain { .. }, .. } if span.range().is_empty() => {
                let colon = self.indicator(b":").filter(|&colon| role == Role::Entry && colon <= span.start());
                let end = colon.map_or(self.end, |colon| colon + 1);
                (Form::Plain, Span::new(end, end))
            }
            Event::Scalar { style: ScalarStyle::Plain { .. }, .. } => (Form::Plain, span),
            Event::Scalar { style: ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. }, value, .. } => {
                // Blank lines at the end are part of it only under `|+`.
                let start = self.indicator(b"|>").unwrap_or(span.start());
                let lines = Span::new(start, span.end()).of(text);
                let last = layout::line_end(text, start + lines.trim_end().len());
                let kept = value[value.trim_end().len()..].matches('\n').count().saturating_sub(1);
                let next = |end, _| layout::line_end(text, layout::next_line(text, end));
                (Form::Lines, Span::new(start, (0..kept).fold(last, next)))
            }
            Event::Scalar { .. } => (Form::Quoted, span),
            Event::SequenceStart { style: StructureStyle::Flow, .. }
            | Event::MappingStart { style: StructureStyle::Flow, .. } => (Form::Flow, span),
            Event::Alias { .. } => (Form::Alias, span),
            _ => (Form::Block, span),
        }
    }

    fn close(&mut self, slot: SlotId, last: Span) {
        if self.layout[slot].form == Form::Flow {
            self.end = last.end().max(self.end);
        }
        self.layout.close(slot, self.end);
    }

    fn list(&mut self, slot: SlotId, inner: Place) -> Result<Value, Problem> {
        let mut items = Vec::new();
        loop {
            let item = self.next()?;
            if let Event::SequenceEnd { .. } = item.0 {
                self.close(slot, item.1);
                items.shrink_to_fit();
                return Ok(Value::List(items));
            }
            let dash = (self.layout[slot].form == Form::Block).then(|| self.indicator(b"-")).flatten();
            self.end = dash.map_or(self.end, |dash| dash + 1);
            items.push(self.node(item, Place { head: dash.map(|dash| Span::new(dash, dash + 1)), ..inner })?);
        }
    }

    fn map(&mut self, slot: SlotId, inner: Place) -> Result<Value, Problem> {
        let mut entries = Entries::default();
        loop {
            let (event, head) = self.next()?;
            let role = match &event {
                Event::MappingEnd { .. } => {
                    self.close(slot, head);
                    return Ok(entries.finish());
                }
                Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } if value == "<<" => Role::Merge,
                _ => Role::Entry,
            };
            let key = self.key(event, head, inner.depth)?;
            self.end = head.end();
            let value = self.next()?;
            let node = self.node(value, Place { role, head: Some(head), ..inner })?;
            match role {
                Role::Merge => entries.merge(node, head.start())?,
                _ => entries.add(key, node, head.start())?,
            }
        }
    }

    fn key(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<CompactString, Problem> {
        let value = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let node = Node::from(self.scalar(&value, &style, tag.as_deref(), span)?);
                self.anchors.define(anchor_id, &node, span.start(), depth)?;
                node.value
            }
            Event::Alias { anchor_id, .. } => self.anchors.copy(anchor_id, span.start(), depth)?,
            _ => Value::Null,
        };
        match value {
            Value::String(key) | Value::Number(key) => Ok(key),
            Value::Bool(key) => Ok(key.to_string().into()),
            _ => Err(Problem(span.start(), "a key must be a string; is this a template that was not rendered?".into())),
        }
    }

    fn scalar(&self, text: &str, style: &ScalarStyle, tag: Option<&Tag>, span: Span) -> Result<Value, Problem> {
        let refuse = |message| Problem(span.start(), message);
        let is_typed = match tag.map(Tag::core_suffix) {
            None => matches!(style, ScalarStyle::Plain { .. }),
            Some(Some("int" | "float" | "bool" | "null")) => true,
            Some(Some("str")) => false,
            Some(_) => {
                return Err(refuse("this tag means nothing to Kubernetes; remove it, or resolve it first".into()));
            }
        };
        match is_typed.then(|| scalar::resolve(text)).flatten() {
            Some(value) => value.map_err(|()| refuse("JSON has no such number; quote it to make it a string".into())),
            None => Ok(Value::String(self.masked.restore(text, span).into())),
        }
    }
}
