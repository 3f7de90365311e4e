//! Tells what kinds of object the faulty part of a broken file may hold, so that a command can go on without a file that
//! is none of its business. In doubt, the file may hold anything.

use std::collections::BTreeSet;

use capikit_scheme::{KindInfo, Scheme};
use capikit_yaml::{Document, RepeatedKeys, Stream};

use super::helm;
use crate::{lists, manifest::Manifest};

/// The group of Cluster API's first version, which a migration imports although no scheme has it.
const LEGACY_GROUP: &str = "cluster.k8s.io";
/// The groups of kustomizations, which decide how other files are read.
const KUSTOMIZE_GROUPS: [&str; 2] = ["kustomize.config.k8s.io", "kustomize.toolkit.fluxcd.io"];
/// The keys that say what an object is. If one is there twice, two objects have run together.
const HEADER_KEYS: [&str; 3] = ["apiVersion", "kind", "items"];

/// What a fault may have hit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Suspects {
    Anything,
    /// The file parses but for repeated keys, and the objects in those documents have these API versions and kinds.
    Objects(BTreeSet<(String, String)>),
    /// The file does not parse. These words follow `apiVersion:` and `kind:` anywhere in it.
    Mentions {
        api_versions: BTreeSet<String>,
        kinds: BTreeSet<String>,
    },
}

impl Suspects {
    /// Looks into a file that [`Manifest::parse`] refuses. If its only faults are repeated keys in objects whose kinds
    /// are clear, the manifest that kubectl would read comes back too.
    pub(super) fn of(bytes: &[u8]) -> (Self, Option<Manifest>) {
        let with_headers = |manifest: Manifest| Some((headers_of_faulty_objects(&manifest)?, manifest));
        match parse_with_repeated_keys(bytes).and_then(with_headers) {
            Some((headers, manifest)) => (Self::Objects(headers), Some(manifest)),
            None => {
                let text = helm::ascii_only(bytes);
                let mentions = words_after("apiVersion", &text).zip(words_after("kind", &text));
                (mentions.map_or(Self::Anything, |(api_versions, kinds)| Self::Mentions { api_versions, kinds }), None)
            }
        }
    }

    /// Whether one of them may be a kind of the scheme, a legacy object or a kustomization.
    pub(super) fn include_any_of(&self, scheme: &Scheme) -> bool {
        let is_always_read = |group: &str| group == LEGACY_GROUP || KUSTOMIZE_GROUPS.contains(&group);
        match self {
            Self::Anything => true,
            Self::Objects(headers) => headers.iter().any(|(api_version, kind)| {
                is_always_read(group_of(api_version)) || scheme.kind(api_version, kind).is_some()
            }),
            Self::Mentions { api_versions, .. } => {
                let has_group = |api_version: &str, kind: &KindInfo| scheme.kind(api_version, kind.name()).is_some();
                scheme.kinds().iter().any(|kind| self.include_kind(kind.name()))
                    || api_versions.iter().any(|api_version| {
                        is_always_read(group_of(api_version))
                            || scheme.kinds().iter().any(|kind| has_group(api_version, kind))
                    })
            }
        }
    }

    /// Whether one of them may have this kind, in any group.
    pub(super) fn include_kind(&self, wanted: &str) -> bool {
        match self {
            Self::Anything => true,
            Self::Objects(headers) => headers.iter().any(|(_, kind)| kind == wanted),
            Self::Mentions { kinds, .. } => kinds.contains(wanted) || kinds.contains(&format!("{wanted}List")),
        }
    }
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or(api_version, |(group, _)| group)
}

/// Parses a file as kubectl does, for which the last of two equal keys counts.
fn parse_with_repeated_keys(bytes: &[u8]) -> Option<Manifest> {
    let stream = Stream::parse_as(bytes, lists::add_item_headers, RepeatedKeys::LastWins).ok()?;
    let has_repeated_key = stream.documents().iter().any(|document| !document.repeated_keys.is_empty());
    Manifest::from_stream(stream).ok().filter(|_| has_repeated_key)
}

/// The API version and the kind of each object in a document with a repeated key; `None` if one of them is unclear.
fn headers_of_faulty_objects(manifest: &Manifest) -> Option<BTreeSet<(String, String)>> {
    let repeats_header = |document: &Document| {
        let is_list = lists::items(&document.root).is_some();
        document
            .repeated_keys
            .iter()
            .any(|repeated| (repeated.depth == 0 || is_list) && HEADER_KEYS.contains(&&*repeated.key))
    };
    let faulty = manifest.stream.documents().iter().filter(|document| !document.repeated_keys.is_empty());
    if faulty.clone().any(repeats_header) {
        return None;
    }
    let word = |text: Option<&str>| text.filter(|text| text.chars().all(is_in_word)).map(String::from);
    let objects = faulty.flat_map(|document| manifest.objects_in(document));
    objects.map(|object| word(object.api_version()).zip(word(object.kind()))).collect()
}

/// The word after each use of a key in a text. `None` if there is no use, or if one has something else after it, such as
/// a placeholder, an alias or the end of the line.
fn words_after(key: &str, text: &str) -> Option<BTreeSet<String>> {
    const QUOTES_AND_BLANKS: [char; 5] = ['"', '\'', '\\', ' ', '\t'];
    let uses = text.match_indices(key).filter(|&(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()));
    let values =
        uses.filter_map(|(at, _)| text[at + key.len()..].trim_start_matches(QUOTES_AND_BLANKS).strip_prefix(':'));
    let words = values.map(|value| {
        let value = value.trim_start_matches(QUOTES_AND_BLANKS);
        let (word, rest) = value.split_at(value.find(|c| !is_in_word(c)).unwrap_or(value.len()));
        (!word.is_empty() && !rest.starts_with(['$', '{'])).then(|| word.to_owned())
    });
    words.collect::<Option<BTreeSet<_>>>().filter(|words| !words.is_empty())
}

/// Whether a character can be part of an API version or a kind.
fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '.' | '/' | '-')
}
