//! The CRDs that a run may use, of which it parses only those that it needs.
//!
//! A provider's CRDs are megabytes of YAML, and a run needs a few of them. So files are kept as text, and a search of
//! that text picks the documents to parse.

mod search;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, fmt};

use serde_json::Value;

use self::search::{Piece, Wanted};
use crate::{
    files::{
        Broken, Input, InputError, ReadOptions,
        walk::{self, Candidate, Discovery},
    },
    manifest::{Manifest, Object},
    syntax_error::SyntaxError,
};

/// The API group and the name of a kind.
pub(crate) type GroupKind = (String, String);

/// CustomResourceDefinitions in files, for validating the objects of their kinds. This is what `--crds` names.
///
/// ```
/// use capikit::manifest::{Crds, ReadCrdsError, files::{Input, ReadOptions}};
///
/// let directory = tempfile::tempdir()?;
/// std::fs::write(directory.path().join("secret.yaml"), "apiVersion: v1\nkind: Secret\n")?;
///
/// let crds = Crds::read(&[Input::Path(directory.path().into())], &ReadOptions::default());
/// assert!(matches!(crds, Err(ReadCrdsError::NoCrd { .. })));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Crds {
    files: Vec<File>,
    /// The CRDs of manifests that were parsed already.
    parsed: Vec<Value>,
}

/// A file that may hold CRDs.
#[derive(Clone)]
struct File {
    input: Input,
    bytes: Vec<u8>,
}

/// Why paths give no CRDs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadCrdsError {
    /// A file or a directory cannot be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A path leads to no CRD.
    #[error("{input} holds no CustomResourceDefinition with a schema")]
    #[non_exhaustive]
    NoCrd {
        /// The file or the directory.
        input: Input,
    },
}

impl Crds {
    /// Reads files, and directories to any depth. Nothing is parsed yet, and files without a CRD are passed over. Of
    /// the options, only the exclusions count.
    ///
    /// # Errors
    ///
    /// The first input that cannot be read, or that holds no CRD at all.
    pub fn read(inputs: &[Input], options: &ReadOptions<'_>) -> Result<Self, ReadCrdsError> {
        let mut files = Vec::new();
        for named in inputs {
            let earlier = files.len();
            for Candidate { input, discovery } in walk::candidates(std::slice::from_ref(named), options)?.list {
                if matches!(discovery, Discovery::Skipped(_)) {
                    continue;
                }
                let bytes = input.read()?;
                if search::mentions_crd(&bytes) {
                    files.push(File { input, bytes });
                }
            }
            if files.len() == earlier {
                return Err(ReadCrdsError::NoCrd { input: named.clone() });
            }
        }
        Ok(Self { files, parsed: Vec::new() })
    }

    /// Adds the CRDs among the objects of a manifest. They win over those that were read or added before.
    #[must_use]
    pub fn with(mut self, manifest: &Manifest) -> Self {
        self.parsed.extend(crds_in(manifest).map(|crd| crd.to_value()));
        self
    }

    /// The CRDs of some kinds, in their order, so that the last one of a kind is the one to use. Those in `manifests`
    /// come after all others.
    ///
    /// For a kind that has none, there are those of similar names in its group, which may be what the user meant.
    ///
    /// # Errors
    ///
    /// The files that seem to define one of the kinds, and do not parse.
    pub(crate) fn definitions(
        &self,
        needed: &BTreeSet<GroupKind>,
        manifests: &[&Manifest],
    ) -> Result<Vec<Value>, Vec<Broken>> {
        // The group of a CRD has a dot, so the built-in kinds are not worth a search.
        let mut needed = BTreeSet::from_iter(needed.iter().filter(|(group, _)| group.contains('.')));
        if needed.is_empty() {
            return Ok(Vec::new());
        }
        let files = Vec::from_iter(self.files.iter().map(|file| (file, search::pieces(&file.bytes))));
        let wanted = Wanted::new(needed.iter().copied());
        let (mut found, mut broken) = (Vec::new(), Vec::new());
        for (file, pieces) in &files {
            match file.parse(pieces, |piece| piece.may_define(&wanted)) {
                Ok(crds) => found.extend(crds),
                Err(error) => broken.push(Broken::new(file.input.clone(), true, &file.bytes, error)),
            }
        }
        if !broken.is_empty() {
            return Err(broken);
        }
        let parsed = self.parsed.iter().map(Parsed::Value);
        let parsed = Vec::from_iter(parsed.chain(manifests.iter().copied().flat_map(crds_in).map(Parsed::Object)));
        let is_needed = |kind: &GroupKind| needed.contains(kind);
        let mut definitions = with_kind(found, &parsed, is_needed);

        definitions.iter().filter_map(defined_kind).for_each(|kind| _ = needed.remove(&kind));
        let missing = Wanted::new(needed);
        // These only serve a suggestion, so a file that does not parse is no error here.
        let is_wanted = |piece: &Piece<'_>| piece.may_define_similar(&missing);
        let similar = files.iter().flat_map(|(file, pieces)| file.parse(pieces, is_wanted).unwrap_or_default());
        let is_similar = |(group, kind): &GroupKind| missing.has_similar(group, kind);
        definitions.splice(..0, with_kind(similar, &parsed, is_similar));
        Ok(definitions)
    }
}

impl File {
    /// The CRDs in the wanted pieces of the file, and possibly others.
    fn parse(&self, pieces: &[Piece<'_>], is_wanted: impl Fn(&Piece<'_>) -> bool) -> Result<Vec<Value>, SyntaxError> {
        let parsed = pieces.iter().filter(|piece| is_wanted(piece)).map(|piece| Manifest::parse(piece.bytes));
        // A document may need a directive before it, and an error must have the line that it has in the file.
        let manifests =
            parsed.collect::<Result<Vec<_>, _>>().or_else(|_| Manifest::parse(&self.bytes).map(|all| vec![all]));
        Ok(manifests?.iter().flat_map(crds_in).map(|crd| crd.to_value()).collect())
    }
}

/// The whole CRDs of a manifest. A kustomize patch for a CRD has the same `kind`, and no schema.
fn crds_in(manifest: &Manifest) -> impl Iterator<Item = Object<'_>> {
    let is_crd = |object: &Object<'_>| {
        let versions = object.node.get("spec").map_or(&[][..], |spec| spec.items_of("versions"));
        object.api_version() == Some("apiextensions.k8s.io/v1")
            && object.kind() == Some("CustomResourceDefinition")
            && versions.iter().any(|version| version.get("schema").is_some())
    };
    manifest.objects().filter(is_crd)
}

/// A CRD that is in memory already. It is copied only if it is needed.
enum Parsed<'a> {
    Value(&'a Value),
    Object(Object<'a>),
}

/// Those of some CRDs whose kind is wanted.
fn with_kind(
    found: impl IntoIterator<Item = Value>,
    parsed: &[Parsed<'_>],
    is_wanted: impl Fn(&GroupKind) -> bool,
) -> Vec<Value> {
    let is_wanted = |kind: Option<GroupKind>| kind.is_some_and(|kind| is_wanted(&kind));
    let copies = parsed.iter().filter_map(|crd| match *crd {
        Parsed::Value(crd) => is_wanted(defined_kind(crd)).then(|| crd.clone()),
        Parsed::Object(crd) => is_wanted(crd.defined_kind()).then(|| crd.to_value()),
    });
    found.into_iter().filter(|crd| is_wanted(defined_kind(crd))).chain(copies).collect()
}

/// The kind that a CRD defines.
pub(crate) fn defined_kind(crd: &Value) -> Option<GroupKind> {
    Some((crd["spec"]["group"].as_str()?.into(), crd["spec"]["names"]["kind"].as_str()?.into()))
}

impl Object<'_> {
    /// The kind that it defines, if it is a CRD.
    pub(crate) fn defined_kind(&self) -> Option<GroupKind> {
        let spec = self.node.get("spec")?;
        Some((spec.string("group")?.into(), spec.get("names")?.string("kind")?.into()))
    }
}

impl fmt::Debug for Crds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = Vec::from_iter(self.files.iter().map(|file| &file.input));
        f.debug_struct("Crds").field("files", &files).field("parsed", &self.parsed.len()).finish()
    }
}
