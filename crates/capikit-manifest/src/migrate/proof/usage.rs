//! What the patches of a class read, and the literals that they may compare it with.

use std::collections::{BTreeMap, BTreeSet};

use capikit_go::template::{Functions, Template};
use capikit_yaml::Node;

use super::stand_ins;
use crate::class_patches::{Reader, readers};

/// The variable that the controller provides.
pub(super) const BUILTIN: &str = "builtin";

/// The most literals that are tried for one variable.
const MAX_LITERALS: usize = 12;

#[derive(Default)]
pub(super) struct Usage {
    /// The variables that are read, each with the literals of the templates that read it.
    by_variable: BTreeMap<String, Literals>,
    /// The literals of the templates that may read any variable, if there is such a template.
    of_any: Option<Literals>,
    /// The words of the templates that read builtin variables and may take a decision.
    deciding_words: BTreeSet<String>,
}

/// Quoted strings and whole numbers, as they are written.
pub(super) type Literals = BTreeSet<String>;

impl Usage {
    pub(super) fn of(class: &Node) -> Self {
        let mut usage = Self::default();
        for (_, reader) in readers(class) {
            let actions = Vec::from_iter(reader.actions().into_iter().map(stand_ins::filled));
            let literals = Literals::from_iter(actions.iter().flat_map(|action| literals_in(action)));
            let names = variables_of(reader);
            // A builtin variable that is only printed gives the same text on both sides, whatever its value is.
            let only_prints = |action: &String| action.trim_matches(['-', ' ']).split_whitespace().count() == 1;
            if names.as_ref().is_none_or(|names| names.iter().any(|name| name == BUILTIN))
                && (matches!(reader, Reader::Condition(_)) || !actions.iter().all(only_prints))
            {
                usage.deciding_words.extend(actions.iter().flat_map(|action| words(action)).map(str::to_owned));
            }
            let add_to = |known: &mut Literals| {
                known.extend(literals.iter().take(MAX_LITERALS.saturating_sub(known.len())).cloned());
            };
            match names {
                Some(names) => names.into_iter().for_each(|name| add_to(usage.by_variable.entry(name).or_default())),
                None => add_to(usage.of_any.get_or_insert_default()),
            }
        }
        usage
    }

    pub(super) fn reads(&self, variable: &str) -> bool {
        self.of_any.is_some() || self.by_variable.contains_key(variable)
    }

    /// Whether a field of the builtin variables with this key, such as `replicas`, may decide what a patch does.
    pub(super) fn depends_on_builtin(&self, key: &str) -> bool {
        self.deciding_words.contains(key)
    }

    pub(super) fn literals(&self, variable: &str) -> Literals {
        self.by_variable.get(variable).into_iter().chain(&self.of_any).flatten().cloned().collect()
    }
}

/// The variables that are read; `None` if that may be any.
fn variables_of(reader: Reader<'_>) -> Option<Vec<String>> {
    match reader {
        Reader::Variable(path) => Some(path.split(['.', '[']).take(1).map(str::to_owned).collect()),
        Reader::Condition(text) | Reader::Template(text) => {
            let template = Template::parse(&stand_ins::filled(text), Functions::Sprig).ok()?;
            Some(template.top_level_fields()?.into_iter().map(str::to_owned).collect())
        }
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The literals in one action of a Go template. A quote inside a string splits it, which only gives other samples.
fn literals_in(action: &str) -> Vec<String> {
    let pieces = || action.split(['"', '`']);
    let numbers = pieces().step_by(2).flat_map(words).filter(|word| word.parse::<u32>().is_ok());
    pieces().skip(1).step_by(2).chain(numbers).map(str::to_owned).collect()
}

/// The versions at and around each one that the literals name, such as v1.30.0 in `>= 1.30`.
pub(super) fn versions_around(literals: &Literals) -> Vec<String> {
    let mut versions = BTreeSet::new();
    for written in literals.iter().flat_map(|literal| literal.split(|c: char| !c.is_ascii_digit() && c != '.')) {
        let mut numbers = written.split('.').map(|number| number.parse::<u16>().ok().map(u32::from));
        let (Some(Some(major)), Some(Some(minor))) = (numbers.next(), numbers.next()) else { continue };
        let patch = numbers.next().flatten().unwrap_or_default();
        let around = [(minor.saturating_sub(1), 0), (minor, patch), (minor, patch + 1), (minor + 1, 0)];
        versions.extend(around.map(|(minor, patch)| format!("v{major}.{minor}.{patch}")));
    }
    versions.into_iter().collect()
}
