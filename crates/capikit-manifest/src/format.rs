//! The choice between YAML and JSON for output.

use std::{io, mem};

use capikit_yaml::Syntax;

/// How objects are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Documents in block style, with `---` between them.
    #[default]
    Yaml,
    /// One value on each line.
    Json,
}

impl Format {
    /// A value as one document, with its line end. Every string stays a string, even if it looks like a placeholder.
    ///
    /// ```
    /// # use capikit::manifest::Format;
    /// let value = serde_json::json!({"mode": "0644", "names": ["a", "no"]});
    /// assert_eq!(Format::Yaml.document(&value), "mode: \"0644\"\nnames:\n- a\n- \"no\"\n");
    /// ```
    #[must_use]
    pub fn document(self, value: &serde_json::Value) -> String {
        self.syntax().write(&value.into())
    }

    /// Adds documents to those in `stream`, with a separator if one is needed.
    pub fn append(self, stream: &mut String, documents: &str) {
        self.syntax().append(stream, documents);
    }

    /// Writes texts as one stream, as [`Self::append`] would make it.
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn write_all<'a>(self, texts: impl IntoIterator<Item = &'a str>, mut output: impl io::Write) -> io::Result<()> {
        let mut before = "";
        texts.into_iter().filter(|text| !text.is_empty()).try_for_each(|text| {
            write!(output, "{}{text}", self.syntax().separator(mem::replace(&mut before, text), text))
        })
    }

    pub(crate) fn syntax(self) -> Syntax {
        match self {
            Self::Yaml => Syntax::Yaml,
            Self::Json => Syntax::Json,
        }
    }
}
