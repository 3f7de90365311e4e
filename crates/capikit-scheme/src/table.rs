//! The table that leads from an `apiVersion` and a `kind` to that version's definition, schema and conversions.

use std::{
    collections::BTreeSet,
    fmt,
    sync::{Arc, OnceLock},
};

use capikit_codec::schema::Node;
use capikit_meta::{
    Kind,
    convert::{Converted, Spoke},
    kind::Definition,
};
use capikit_structural::Schema;
use kube_core::Version;
use serde_json::Value;

use crate::{
    codec::{Codec, Converter},
    error::{Error, ObjectResult},
};

/// A set of kinds, each with all its versions. It is cheap to build, and can be shared between threads.
///
/// The default one is empty, for kinds of your own.
///
/// ```
/// let scheme = capikit::scheme::Scheme::cluster_api();
/// let machine = scheme.kind("cluster.x-k8s.io/v1beta1", "Machine").unwrap();
///
/// assert_eq!(machine.hub().version(), "v1beta2");
/// assert_eq!(machine.version("v1alpha3")?.schema()["type"], "object");
/// # Ok::<(), capikit::scheme::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Scheme {
    pub(crate) kinds: Vec<KindInfo>,
}

impl Scheme {
    /// Adds a kind, in place of any with the same group and name.
    #[must_use]
    pub fn with<H: Kind>(mut self, family: Family<H>) -> Self {
        self.kinds.retain(|kind| (kind.hub.group(), kind.name()) != (H::GROUP, H::KIND));
        self.kinds.push(family.finish());
        self
    }

    /// All kinds, in a stable order.
    pub fn kinds(&self) -> &[KindInfo] {
        &self.kinds
    }

    /// The names of the versions that any kind has, in alphabetical order.
    pub fn versions(&self) -> Vec<&'static str> {
        let names = self.kinds.iter().flat_map(|kind| kind.versions().map(|info| info.definition.version()));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The kind with this name in the group of `api_version`, whether or not it has that version.
    pub fn kind(&self, api_version: &str, kind: &str) -> Option<&KindInfo> {
        let group = api_version.split_once('/').map_or(api_version, |(group, _)| group);
        let in_group = |info: &KindInfo| {
            info.hub.group() == group || info.retired().is_some_and(|old| old.definition.group() == group)
        };
        self.kinds.iter().find(|info| info.name() == kind && in_group(info))
    }
}

/// One kind of a [`Scheme`].
pub struct KindInfo {
    hub: Definition,
    versions: Vec<VersionInfo>,
    pub(crate) converter: Box<dyn Converter>,
    pub(crate) retired: Option<Retired>,
    /// The name of the upstream provider that installs the kind; `None` if it is no kind of upstream's.
    pub(crate) provider: Option<&'static str>,
}

impl KindInfo {
    /// The name in an object's `kind`.
    pub fn name(&self) -> &'static str {
        self.hub.kind
    }

    /// The kind at the version that all others convert through.
    pub fn hub(&self) -> &Definition {
        &self.hub
    }

    /// Its versions, oldest first. The hub need not be the last.
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = &VersionInfo> {
        self.versions.iter()
    }

    /// The kind in an API group that it has left. Objects convert out of that group, and never into it.
    pub fn retired(&self) -> Option<&VersionInfo> {
        self.retired.as_ref().map(|retired| &retired.info)
    }

    /// Whether it has only the hub version. Such a kind is not part of any choice between versions.
    pub(crate) fn has_one_version(&self) -> bool {
        self.versions.len() == 1
    }

    /// One version, by its name without the group.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownVersion`], which names the versions that there are.
    pub fn version(&self, version: &str) -> Result<&VersionInfo, Error> {
        self.versions().find(|info| info.definition.version() == version).ok_or_else(|| self.lacks(version))
    }

    /// The version in which an object with this `apiVersion` is written, which may be the retired one.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownVersion`], which names the versions that there are.
    pub fn written_in(&self, api_version: &str) -> Result<&VersionInfo, Error> {
        self.versions()
            .chain(self.retired())
            .find(|info| info.definition.api_version == api_version)
            .ok_or_else(|| self.lacks(api_version))
    }

    fn lacks(&self, version: &str) -> Error {
        let available = self.versions().map(|info| info.definition.version()).collect();
        Error::UnknownVersion { kind: self.name(), version: version.to_owned(), available }
    }
}

impl fmt::Debug for KindInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.versions.iter().map(|info| (info.definition.api_version, self.name()))).finish()
    }
}

/// A kind in an API group that it has left.
pub(crate) struct Retired {
    /// The kind in the old group. Its index is that of the version which `move_to_new_group` returns.
    pub(crate) info: VersionInfo,
    /// Moves the JSON of an object to the new group. It also gets the `apiVersion` that the object will end up with.
    pub(crate) move_to_new_group: fn(&str, &str) -> ObjectResult<Converted<String>>,
}

/// One version of a kind.
#[derive(Debug)]
pub struct VersionInfo {
    definition: Definition,
    /// The index of this version among the codecs of its kind.
    pub(crate) index: usize,
    pub(crate) node: fn() -> Node,
    schema: OnceLock<Value>,
    structure: OnceLock<Arc<Schema>>,
}

impl VersionInfo {
    pub(crate) fn new<K: Kind>(index: usize) -> Self {
        Self { definition: K::DEFINITION, index, node: K::schema, schema: OnceLock::new(), structure: OnceLock::new() }
    }

    /// Its names, columns and subresources.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Its OpenAPI schema, as the CRD has it. It is built on first use.
    pub fn schema(&self) -> &Value {
        self.schema.get_or_init(|| (self.node)().published().into())
    }

    /// The schema as a tree, with what only the Rust types know, such as which strings are durations.
    #[doc(hidden)]
    pub fn structure(&self) -> &Schema {
        self.shared_structure()
    }

    /// Like [`Self::structure`], for a caller that keeps it.
    #[doc(hidden)]
    pub fn shared_structure(&self) -> &Arc<Schema> {
        // The kit's macros write no keyword with a value of the wrong type.
        self.structure.get_or_init(|| Schema::of_resource(&(self.node)().into()).unwrap_or_default().into())
    }
}

/// The versions of one kind, for [`Scheme::with`]: the hub `H`, and its spokes, of which there may be none.
///
/// ```
/// use capikit::{scheme::{Family, Scheme}, v1beta1, v1beta2};
///
/// let scheme = Scheme::default().with(Family::<v1beta2::Machine>::default().spoke::<v1beta1::Machine>());
/// assert_eq!(scheme.versions(), ["v1beta1", "v1beta2"]);
/// ```
#[must_use]
pub struct Family<H> {
    versions: Vec<VersionInfo>,
    codecs: Vec<Codec<H>>,
}

impl<H> Default for Family<H> {
    fn default() -> Self {
        Self { versions: Vec::new(), codecs: Vec::new() }
    }
}

impl<H> fmt::Debug for Family<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Family").field("spokes", &self.versions).finish_non_exhaustive()
    }
}

impl<H: Kind> Family<H> {
    fn with<K: Kind>(mut self, codec: Codec<H>) -> Self {
        self.versions.push(VersionInfo::new::<K>(self.codecs.len()));
        self.codecs.push(codec);
        self
    }

    /// Adds another version, which may be older or newer than the hub. Add the oldest first.
    pub fn spoke<S: Spoke<Hub = H>>(self) -> Self {
        self.with::<S>(Codec::spoke::<S>())
    }

    /// Adds the hub, before the spokes whose names show them to be newer.
    fn finish(self) -> KindInfo {
        let newer = self.versions.iter().rev().take_while(|spoke| is_newer(spoke.definition.version(), H::VERSION));
        let place = self.versions.len() - newer.count();
        let Self { mut versions, codecs } = self.with::<H>(Codec::hub());
        versions[place..].rotate_right(1);
        KindInfo { hub: H::DEFINITION, versions, converter: Box::new(codecs), retired: None, provider: None }
    }
}

/// Whether a version comes after another, as in `v1beta1`, `v1`, `v2alpha1`. Names of any other form have no order.
fn is_newer(version: &str, other: &str) -> bool {
    match (Version::parse(version), Version::parse(other)) {
        (Version::Nonconformant(_), _) | (_, Version::Nonconformant(_)) => false,
        (version, other) => version.generation() > other.generation(),
    }
}
