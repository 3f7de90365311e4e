//! Reads a file as a clusterctl template, and knows which of its placeholders are still unfilled.

use std::{collections::HashSet, ops::Range};

use capikit_yaml::{
    Node,
    fill::{self, Filled, Replacement, SourceMap},
    placeholder,
};
use serde_json::Value;

use crate::{manifest::Manifest, placeholders::Placeholders, position::Position, syntax_error::SyntaxError};

/// Which `${...}` in the strings of a manifest still wait for a value.
#[derive(Clone, Debug)]
pub(crate) enum Unfilled {
    /// None: the file is no template, or everything is filled in.
    Nothing,
    /// Those that need one of these names. Any other came from an escape or from a value.
    Names(HashSet<String>),
    /// All: the file is a template that was read as it is written.
    All,
}

impl Unfilled {
    /// The unfilled placeholders of a string, each with the name that it needs.
    pub(crate) fn find<'t>(&self, text: &'t str) -> impl Iterator<Item = (Range<usize>, &'t str)> {
        fill::find(text, matches!(self, Self::All), move |name| match self {
            Self::Nothing => false,
            Self::Names(names) => names.contains(name),
            Self::All => true,
        })
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        self.find(text).next().is_some()
    }

    /// A string with a word in place of each unfilled placeholder.
    pub(crate) fn replace(&self, text: &str, word: &str) -> String {
        let (mut replaced, mut copied) = (String::new(), 0);
        for (range, _) in self.find(text) {
            replaced.extend([&text[copied..range.start], word]);
            copied = range.end;
        }
        replaced + &text[copied..]
    }
}

/// Removes the fields and items that hold a placeholder, and tells whether there were any.
pub(crate) fn strip_placeholders(value: &mut Value) -> bool {
    let mut has_changed = false;
    let mut keep = |key: &str, child: &mut Value| {
        let has_placeholder = [Some(key), child.as_str()].into_iter().flatten().any(|text| Unfilled::All.is_in(text));
        has_changed |= has_placeholder || strip_placeholders(child);
        !has_placeholder
    };
    match value {
        Value::Array(items) => items.retain_mut(|item| keep("", item)),
        Value::Object(fields) => fields.retain(|key, field| keep(key, field)),
        _ => {}
    }
    has_changed
}

impl Manifest {
    /// Like [`Self::parse`], after filling in placeholders as clusterctl does. A placeholder that has neither a value
    /// nor a default stays as it is.
    ///
    /// Positions and excerpts are those of the template. Text that is written from the result, as by
    /// [`Self::with_defaults`], has the values in it.
    ///
    /// With no values at all, the defaults of a template are still filled in, and nothing is refused that
    /// [`Self::parse`] reads. A file that has `${...}` only in commands or prose is then no template.
    ///
    /// ```
    /// use capikit::manifest::{Manifest, Placeholders};
    ///
    /// let template = b"metadata:\n  labels: ${LABELS}\n  name: ${NAME:=edge}\n";
    /// let values = Placeholders::from_iter([("LABELS", "\n    a: b\n    c: d")]);
    /// let manifest = Manifest::parse_filled(template, &values)?;
    /// let object = manifest.objects().next().unwrap();
    ///
    /// assert_eq!(object.name(), Some("edge"));
    /// assert_eq!(object.position(&["metadata", "name"].into_iter().collect()).line, 3);
    /// # Ok::<(), capikit::manifest::SyntaxError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::parse`], where the message names the placeholder if a value is the cause. A placeholder that
    /// clusterctl cannot read is an error too.
    pub fn parse_filled(bytes: &[u8], placeholders: &Placeholders) -> Result<Self, SyntaxError> {
        let has_values = !placeholders.values.is_empty();
        let has_syntax = |text: &str| text.contains("${") || text.contains("$$");
        let written = Self::parse(bytes);
        let is_template = match &written {
            Ok(written) if has_values => has_syntax(written.text()),
            Ok(written) => written.has_unfilled(),
            Err(_) => bytes.contains(&b'$'),
        };
        if !is_template {
            return written;
        }
        // The tree is freed here, and made again if it is needed, so that there are never two.
        let own_error = written.err();
        match Self::fill(bytes, placeholders, own_error.as_ref()) {
            // A default need not be valid where it stands: `"${TAG:-""}"` works only with a value.
            Err(_) if !has_values => own_error.map_or_else(|| Self::parse(bytes), Err),
            filled => filled,
        }
    }

    /// Fills in and parses a template. `own_error` is the error that it has as it is written.
    fn fill(bytes: &[u8], placeholders: &Placeholders, own_error: Option<&SyntaxError>) -> Result<Self, SyntaxError> {
        let template = fill::decode(bytes).map_err(SyntaxError::new)?;
        let filled = Filled::new(&template, &placeholders.values).map_err(SyntaxError::new)?;
        let mut manifest =
            Self::parse(filled.text.as_bytes()).map_err(|error| in_template(error, &filled, own_error))?;
        let unfilled = if filled.unfilled.is_empty() { Unfilled::Nothing } else { Unfilled::Names(filled.unfilled) };
        manifest.unfilled = unfilled.into();
        manifest.source_map = Some(Box::new(filled.source_map));
        Ok(manifest)
    }

    pub(crate) fn unfilled(&self) -> &Unfilled {
        self.unfilled.get_or_init(|| if self.looks_like_template() { Unfilled::All } else { Unfilled::Nothing })
    }

    pub(crate) fn has_unfilled(&self) -> bool {
        !matches!(self.unfilled(), Unfilled::Nothing)
    }

    /// Whether a placeholder stands for whole lines, or is in a string of one word, as a name or a version is. The
    /// `${HOME}` of a shell script has other words around it.
    fn looks_like_template(&self) -> bool {
        fn has_templated_word(node: &Node) -> bool {
            let is_templated_word = |text: &str| {
                Unfilled::All.is_in(text) && !Unfilled::All.replace(text, "").contains(char::is_whitespace)
            };
            node.as_str().is_some_and(is_templated_word)
                || node.entries().iter().any(|entry| is_templated_word(&entry.key))
                || node.children().any(has_templated_word)
        }

        self.text().contains("${")
            && self.stream.documents().iter().any(|document| {
                has_templated_word(&document.root)
                    || document.placeholder_lines.iter().any(|line| Unfilled::All.is_in(line.of(self.text())))
            })
    }
}

/// Moves an error in a filled-in text to its place in the template, and names the placeholder that caused it.
fn in_template(error: SyntaxError, filled: &Filled, own_error: Option<&SyntaxError>) -> SyntaxError {
    let map = &filled.source_map;
    let offset = filled.offset_of(error.position.location());
    let position = Position::new(map.location(offset));
    if let Some(own_error) = own_error.filter(|own_error| own_error.position == position) {
        return own_error.clone();
    }
    let message = if let Some(cause) = map.placeholder_at(offset) {
        // The parser's own message may quote the value.
        format!("the value of {} is not valid YAML in this place; check its quotes and indentation", label(cause, map))
    } else if let Some(cause) = likely_cause(offset, filled) {
        let line = map.location(cause.filled.start()).line;
        format!("{} (after filling in {} in line {line})", error.message, label(cause, map))
    } else {
        error.message
    };
    SyntaxError { position, message }
}

/// The nearest placeholder before an error whose value is more than a plain word, or else the nearest of all. The
/// parser may notice an open quote or bracket only much later.
fn likely_cause(offset: usize, filled: &Filled) -> Option<Replacement> {
    let is_word = |value: &str| value.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    let candidates = || filled.source_map.placeholders_up_to(offset);
    candidates().find(|candidate| !is_word(candidate.filled.of(&filled.text))).or_else(|| candidates().next())
}

fn label(replacement: Replacement, map: &SourceMap) -> String {
    placeholder::label(replacement.written.of(map.template()))
}
