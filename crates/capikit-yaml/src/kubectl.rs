//! Finds the places where kubectl refuses a text that was parsed here, or reads something other than what is written.
//!
//! Our parser follows YAML 1.2. kubectl cuts a file at each line that starts with `---`, and gives each piece to
//! go-yaml v2, which follows YAML 1.1 with habits of its own. The text is not parsed again: the slots tell where each
//! scalar is, so one pass over the scalars and the gaps between them is enough.
//!
//! | Module | Looks at |
//! | --- | --- |
//! | `characters` | Characters that only kubectl takes for line breaks |
//! | `documents` | Where kubectl sees documents start and end |
//! | `tokens` | What stands between scalars: indentation, colons, anchors and tags |
//! | `scalars` | The text of one key or value |
//! | `tabs` | Tabs in and after a scalar of several lines |

mod cause;
mod characters;
mod documents;
mod scalars;
mod tabs;
mod tokens;

use std::borrow::Cow;

use serde::de::IgnoredAny;

pub use self::cause::Cause;
pub(crate) use self::characters::UNICODE_BREAKS;
use crate::{document::Document, mask::Masked, placeholder, stream::Stream, syntax::Syntax};

/// The most refusals, and the most misreadings, that are listed for one text.
const MAX_LISTED: usize = 100;

/// A place that kubectl refuses, or reads differently from what is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The byte to point at.
    pub offset: usize,
    /// What kubectl does there.
    pub cause: Cause,
}

/// The differences that have been found so far. Misreadings cannot crowd out a refusal.
#[derive(Default)]
struct Differences {
    refused: Vec<Difference>,
    misread: Vec<Difference>,
}

impl Differences {
    fn add(&mut self, offset: usize, cause: Cause) {
        let list = if cause.is_refused() { &mut self.refused } else { &mut self.misread };
        if list.len() < MAX_LISTED {
            list.push(Difference { offset, cause });
        }
    }
}

impl Stream {
    /// The places that kubectl refuses or misreads, in the order of the text, with each cause once for a line.
    ///
    /// Placeholders are not judged. Neither is JSON, which kubectl reads with a JSON parser.
    pub fn kubectl_differences(&self) -> Vec<Difference> {
        if self.syntax() == Syntax::Json {
            return Vec::new();
        }
        let text = without_placeholders(self.text());
        let (start, documents) = yaml_part(&text, self.documents());
        let mut found = Differences::default();
        characters::check(&text, start, self, &mut found);
        documents::check(&text, documents, &mut found);
        tokens::check(&text, start, documents, &mut found);
        for Difference { offset, cause } in documents.iter().flat_map(|document| &document.merge_differences) {
            found.add(*offset, cause.clone());
        }

        let mut all = [found.refused, found.misread].concat();
        all.sort_by_key(|difference| difference.offset);
        all.dedup_by_key(|difference| (self.location(difference.offset).line, difference.cause.clone()));
        all
    }
}

/// The text with each `${...}` masked, even one with a backslash, which the parser has to see.
fn without_placeholders(original: &str) -> Cow<'_, str> {
    let mut text = Masked::new(original).text;
    if text.contains("${") {
        for range in placeholder::find(original) {
            if text.get(range.clone()).is_some_and(|unmasked| unmasked.starts_with("${")) {
                text.to_mut().replace_range(range.clone(), &"$".repeat(range.len()));
            }
        }
    }
    text
}

/// The offset and the documents that kubectl reads as YAML. It reads a JSON object at the very start as JSON.
fn yaml_part<'a>(text: &str, documents: &'a [Document]) -> (usize, &'a [Document]) {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match documents.split_first() {
        Some((_, later)) if text.trim_start().starts_with('{') && matches!(values.next(), Some(Ok(_))) => {
            (values.byte_offset(), later)
        }
        _ => (0, documents),
    }
}
