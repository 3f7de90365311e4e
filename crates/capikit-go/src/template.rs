//! Go's `text/template`, with the hermetic functions of Sprig 3.3.0.
//!
//! A [`Template`] is parsed once, and then run on any [`Data`], within fixed limits on work and memory.
//!
//! ```
//! use capikit_go::template::{Data, Functions, MissingKey, Template};
//!
//! let template = Template::parse("{{ .name | upper }}: {{ .bytes }}", Functions::Sprig)?;
//! let data = Data::from_json(&serde_json::json!({"name": "disk", "bytes": 50_000_000}));
//! assert_eq!(template.render(&data, MissingKey::Default)?, b"DISK: 5e+07");
//! # Ok::<(), capikit_go::template::TemplateError>(())
//! ```
//!
//! | Module | Job |
//! | --- | --- |
//! | `scan`, `lex`, `literal` | Text to actions, and an action to its words |
//! | `parse`, `syntax` | Words to a tree |
//! | `fields` | Which of the data a tree may read |
//! | `evaluate` | Running a tree |
//! | `value`, `run` | Go's values; the budget of one run, and its changes to maps |
//! | `format`, `unicode` | Go's packages `fmt` and `unicode` |
//! | `functions` | What a template can call |

mod error;
mod evaluate;
mod fields;
mod format;
mod functions;
mod lex;
mod literal;
mod parse;
mod run;
mod scan;
mod syntax;
mod unicode;
mod value;

use std::collections::BTreeSet;

pub use self::{
    error::{ErrorKind, TemplateError},
    scan::{Action, Token, scan},
};
use self::{
    run::{Limits, Run},
    syntax::Definitions,
    value::{Element, Map, Value},
};

/// The functions that a template may call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Functions {
    /// Go's own, as in a naming template. A name is short, so the limits of a run are low.
    Builtin,
    /// Go's own and the hermetic ones of Sprig, as in a patch.
    Sprig,
}

/// What `.name` does when a map has no such key: Go's option `missingkey`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingKey {
    /// It gives no value, which prints as `<no value>`.
    Default,
    /// It fails the run, with a message that lists the keys that the map has.
    Error,
}

/// What a template is run on. It is cheap to clone, and no run changes it.
#[derive(Clone, Debug)]
pub struct Data(Value);

impl Data {
    /// What Go's `json.Unmarshal` makes of JSON, in which each number is a `float64`.
    pub fn from_json(json: &serde_json::Value) -> Self {
        Self(Value::from_json(json))
    }

    /// A map that shares its values, so that data which differs in a few entries is cheap to make. Of two entries with
    /// one name, the later wins.
    pub fn from_entries<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let entries = entries.into_iter().map(|(name, data)| (name.as_bytes().into(), data.0));
        Self(Map::new(Element::Any, entries.collect()).into())
    }
}

/// A parsed template, which any number of threads can run.
#[derive(Debug)]
pub struct Template {
    definitions: Definitions,
    limits: Limits,
}

impl Template {
    /// Parses a template.
    ///
    /// # Errors
    ///
    /// Go would not parse it, or it is beyond our limits on length and nesting.
    pub fn parse(text: &str, functions: Functions) -> Result<Self, TemplateError> {
        let limits = match functions {
            Functions::Builtin => Limits::NAME,
            Functions::Sprig => Limits::PATCH,
        };
        Ok(Self { definitions: parse::parse(text, functions)?, limits })
    }

    /// Runs the template. Like any string of Go's, the output need not be UTF-8.
    ///
    /// # Errors
    ///
    /// Go would fail too, or the run exceeds our limits, or it reaches a function that we do not run.
    pub fn render(&self, data: &Data, missing_key: MissingKey) -> Result<Vec<u8>, TemplateError> {
        evaluate::render(&self.definitions, &data.0, missing_key, Run::new(self.limits))
    }

    /// The keys of the data that a run may read, or `None` if it may read any.
    pub fn top_level_fields(&self) -> Option<BTreeSet<&str>> {
        fields::read_by(self.definitions.main())
    }
}

/// Checks that a template parses, with the hermetic functions of Sprig besides Go's own. It is not run.
///
/// # Errors
///
/// As for [`Template::parse`].
pub fn check_with_sprig(text: &str) -> Result<(), TemplateError> {
    Template::parse(text, Functions::Sprig).map(drop)
}

/// Parses and runs a template whose output is a name, with Go's own functions and `missingkey=error`.
///
/// # Errors
///
/// As for [`Template::parse`] and [`Template::render`].
pub fn render_name(text: &str, data: serde_json::Value) -> Result<String, TemplateError> {
    let name = Template::parse(text, Functions::Builtin)?.render(&Data::from_json(&data), MissingKey::Error)?;
    Ok(String::from_utf8_lossy(&name).into_owned())
}
