//! The two syntaxes, and how each separates the documents of a stream.

/// The syntax that a text has, or is to be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// YAML documents, with `---` between them.
    Yaml,
    /// JSON values, one after another.
    Json,
}

impl Syntax {
    /// Adds documents to those in `stream`, with a separator if one is needed.
    pub fn append(self, stream: &mut String, documents: &str) {
        stream.extend([self.separator(stream, documents), documents]);
    }

    /// What must stand between two texts so that their documents stay apart.
    pub fn separator(self, before: &str, after: &str) -> &'static str {
        match (before.ends_with('\n'), self == Self::Yaml && !after.starts_with("---")) {
            _ if before.is_empty() || after.is_empty() => "",
            (true, true) => "---\n",
            (true, false) => "",
            (false, true) => "\n---\n",
            (false, false) => "\n",
        }
    }
}
