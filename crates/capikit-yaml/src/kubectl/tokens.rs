//! Goes through a text from scalar to scalar, and checks what stands between them: white space, comments, punctuation,
//! anchors and tags. On the way it keeps the little state that decides how go-yaml takes the next token.

use super::{Cause, Differences, UNICODE_BREAKS, scalars, tabs};
use crate::{
    document::Document,
    layout::{Layout, Notation, SlotId, SlotKind},
    lines::{self, LINE_ENDS},
    span::Span,
};

/// Checks `text` from the offset `start` on, where `documents` are.
pub(super) fn check(text: &str, start: usize, documents: &[Document], found: &mut Differences) {
    let mut cursor = Cursor {
        text,
        found,
        has_tabs: text.contains('\t'),
        at: start,
        open_brackets: 0,
        allows_tab: start > 0,
        is_key_marked: false,
        key_start: None,
        properties_start: None,
        tag: None,
        piece_start: start,
        piece: Piece::Empty,
    };
    for Document { layout, .. } in documents {
        for (id, slot) in layout.iter() {
            if slot.has_key() {
                cursor.key(layout, id);
            }
            cursor.value(layout, id);
        }
    }
    cursor.advance_to(text.len());
}

/// How far go-yaml has come in the piece of the file that kubectl has cut out for it.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Empty,
    InDocument,
    /// After `...`, where go-yaml stops reading.
    Ended,
}

struct Cursor<'a> {
    text: &'a str,
    found: &'a mut Differences,
    has_tabs: bool,
    /// All before this offset has been checked.
    at: usize,
    open_brackets: usize,
    /// Outside brackets, go-yaml skips a tab only where no key can start.
    allows_tab: bool,
    /// Whether a `?` stands before the coming key.
    is_key_marked: bool,
    /// The start of an unmarked key whose colon is still to come.
    key_start: Option<usize>,
    /// The start of the anchor and the tag on this line that belong to the coming key or value.
    properties_start: Option<usize>,
    /// The tag of the coming key or value.
    tag: Option<&'a str>,
    piece_start: usize,
    piece: Piece,
}

impl Cursor<'_> {
    fn key(&mut self, layout: &Layout, id: SlotId) {
        let span = layout[id].head;
        self.advance_to(span.start());
        let written = span.of(self.text);
        let is_marked = std::mem::take(&mut self.is_key_marked);
        self.key_start = (!is_marked).then(|| self.properties_start.unwrap_or(span.start()));
        let notation = match written.as_bytes() {
            [b'"' | b'\'', ..] => Notation::Quoted,
            [b'*', ..] => Notation::Alias,
            [b'|' | b'>', ..] => Notation::BlockScalar,
            _ => Notation::Plain,
        };
        if notation == Notation::Plain && self.tag.is_none() {
            scalars::check_key(written, span.start(), self.found);
        }
        self.scalar(span, notation, !is_marked, layout, id);
    }

    fn value(&mut self, layout: &Layout, id: SlotId) {
        let slot = &layout[id];
        self.advance_to(slot.value.start());
        if !slot.is_scalar() {
            self.start_content();
            // The parser starts a map in block style at its first key, whose tag has then been passed already.
            if slot.notation == Notation::Flow || self.properties_start.is_none() {
                self.tag = None;
            }
            return;
        }
        if slot.value.range().is_empty() {
            // The slot of an empty value ends before its tag, which must not be taken for that of the next key.
            return self.skip_properties_of_empty_value();
        }
        if slot.notation == Notation::Plain && self.tag.is_none() {
            scalars::check_value(slot.value.of(self.text), slot.value.start(), self.found);
        }
        self.scalar(slot.value, slot.notation, slot.kind == SlotKind::Item, layout, id);
    }

    /// Checks a key or a value at the cursor, and moves past it.
    fn scalar(&mut self, span: Span, notation: Notation, may_be_key: bool, layout: &Layout, id: SlotId) {
        let Self { text, .. } = *self;
        self.start_content();
        if let Some(tag) = self.tag.take() {
            scalars::check_tag(tag, span.of(text), span.start(), self.found);
        }
        if notation == Notation::Plain && self.open_brackets > 0 {
            scalars::check_in_brackets(text, span, may_be_key, self.found);
        }
        let mut end = span.end();
        match notation {
            Notation::Quoted if span.of(text).starts_with('"') => scalars::check_escapes(text, span, self.found),
            Notation::Plain if self.has_tabs => end = tabs::check_plain(text, span, layout, id, self.found),
            Notation::BlockScalar if self.has_tabs => end = tabs::check_block(text, span, layout, id, self.found),
            _ => {}
        }
        self.allows_tab = !Span::new(span.end(), end).of(text).contains(LINE_ENDS);
        self.properties_start = None;
        self.at = self.at.max(end);
    }

    fn skip_properties_of_empty_value(&mut self) {
        let rest = self.text.get(self.at..).unwrap_or_default().trim_start_matches([' ', '\t']);
        if rest.starts_with(['&', '!']) && self.open_brackets == 0 {
            self.advance_to(lines::line_end(self.text, self.at));
        }
        self.end_member();
    }

    /// Ends an item or an entry. A tag that no scalar has taken belongs to an empty value.
    fn end_member(&mut self) {
        if let Some(tag) = self.tag.take() {
            scalars::check_tag(tag, "", self.at, self.found);
        }
        (self.key_start, self.properties_start) = (None, None);
    }

    fn start_content(&mut self) {
        if self.piece == Piece::Empty {
            self.piece = Piece::InDocument;
        }
    }

    /// Checks all up to an offset, which no scalar may come before.
    fn advance_to(&mut self, end: usize) {
        while self.at < end
            && let Some(rest) = self.text.as_bytes().get(self.at..).filter(|rest| !rest.is_empty())
        {
            self.at = self.token(rest);
        }
    }

    /// Checks the token that `rest`, the text from the cursor on, starts with. Returns the offset after it.
    fn token(&mut self, rest: &[u8]) -> usize {
        let Self { text, at, .. } = *self;
        let starts_line = || at == 0 || matches!(text.as_bytes().get(at - 1), Some(b'\n' | b'\r'));
        match rest {
            [b' ', ..] => return at + rest.iter().take_while(|&&byte| byte == b' ').count(),
            [b'\n' | b'\r', ..] => (self.allows_tab, self.properties_start) = (false, None),
            [b'\t', ..] if self.open_brackets == 0 && !self.allows_tab => {
                self.found.add(at, Cause::Tab);
                self.allows_tab = true;
            }
            [0xEF, 0xBB, 0xBF, ..] if at != self.piece_start && self.piece != Piece::Ended => {
                self.found.add(at, Cause::ByteOrderMark)
            }
            [b'#', ..] => return lines::line_end(text, at),
            [b'-', b'-', b'-', ..] if starts_line() => self.separator(),
            [b'.', b'.', b'.', ..] if starts_line() => {
                if self.piece == Piece::Empty {
                    self.found.add(at, Cause::EndWithoutDocument);
                }
                (self.piece, self.allows_tab) = (Piece::Ended, true);
            }
            [b'%', ..] if starts_line() => {
                // A directive fails because kubectl cuts it off from its document, which takes a line feed.
                let end = lines::line_end(text, at);
                if self.piece != Piece::Ended && text[..lines::next_line(text, end)].ends_with('\n') {
                    self.found.add(at, Cause::Directive);
                }
                return end;
            }
            [b'-', ..] => (self.allows_tab, self.tag) = (false, None),
            [b'?', ..] => (self.allows_tab, self.is_key_marked) = (false, true),
            [b':', ..] => self.colon(),
            [b',', ..] => self.end_member(),
            [b'[' | b'{', ..] => (self.open_brackets, self.properties_start) = (self.open_brackets + 1, None),
            [b']' | b'}', ..] => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                self.allows_tab = true;
                self.end_member();
            }
            [b'&' | b'!', ..] => return self.property(),
            _ => {}
        }
        at + if matches!(rest, [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..]) { 3 } else { 1 }
    }

    /// Starts a new piece at `---`. kubectl drops that line, unless it is the first of a piece.
    fn separator(&mut self) {
        if self.at == self.piece_start {
            self.piece = Piece::InDocument;
        } else {
            (self.piece, self.piece_start) = (Piece::Empty, lines::next_line(self.text, self.at));
        }
        (self.allows_tab, self.tag) = (true, None);
    }

    fn colon(&mut self) {
        let Some(start) = self.key_start.take() else { return };
        let key = Span::new(start, self.at).of(self.text).trim_start();
        if self.open_brackets > 0 && (key.contains(LINE_ENDS) || key.contains(UNICODE_BREAKS)) {
            self.found.add(start, Cause::KeyOnSeveralLines);
        }
    }

    /// Checks the anchor or the tag at the cursor, and returns the offset after it.
    fn property(&mut self) -> usize {
        let rest = self.text.get(self.at..).unwrap_or_default();
        let is_verbatim_tag = rest.starts_with("!<");
        let ends_word = |c: char| " \t\r\n".contains(c) || !is_verbatim_tag && ",[]{}".contains(c);
        let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
        if let Some(name) = word.strip_prefix('&') {
            match name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_') {
                "" => {}
                odd if (2..name.len()).contains(&odd.len())
                    && odd.starts_with([':', '?'])
                    && self.open_brackets == 0 =>
                {
                    self.found.add(self.at, Cause::ShortenedAnchor);
                }
                _ => self.found.add(self.at, Cause::AnchorName),
            }
        } else {
            self.tag = Some(word);
            if after.starts_with([',', ']', '}']) {
                self.found.add(self.at, Cause::UnendedTag);
            }
        }
        self.properties_start.get_or_insert(self.at);
        self.allows_tab = true;
        self.at + word.len().max(1)
    }
}
