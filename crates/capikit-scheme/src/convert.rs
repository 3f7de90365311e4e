//! Converts an object whose kind is only known at run time: JSON text of one version in, JSON text of another out.

mod type_meta;
mod unknown;

use std::fmt;

use capikit_codec::json::Reader;
use capikit_meta::{
    Kind, ReadError,
    convert::{Converted, Moves, Report, Resolver, TargetVersion},
    from_json,
};
use serde_json::{Value, json};

pub use self::type_meta::TypeMeta;
use crate::{
    document::read_whole,
    error::{Error, unwritable},
    table::{KindInfo, Scheme, VersionInfo},
};

/// How [`Scheme::convert`] goes about its work.
///
/// ```
/// use capikit::convert::VersionTable;
/// use capikit::scheme::{ConvertOptions, Scheme};
///
/// let mut versions = VersionTable::default();
/// versions.insert_group("example.com", "v3");
/// let cluster = capikit::from_json(r#"{
///     "apiVersion": "cluster.x-k8s.io/v1beta2",
///     "kind": "Cluster",
///     "spec": {"infrastructureRef": {"apiGroup": "example.com", "kind": "Site", "name": "edge"}}
/// }"#)?;
///
/// let options = ConvertOptions::default().resolver(&versions);
/// let old = Scheme::cluster_api().convert_value(&cluster, "v1beta1", &options)?.object;
/// assert_eq!(old["spec"]["infrastructureRef"]["apiVersion"], "example.com/v3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[non_exhaustive]
#[must_use]
pub struct ConvertOptions<'a> {
    resolver: &'a dyn Resolver,
    find_unknown_fields: bool,
}

impl Default for ConvertOptions<'_> {
    fn default() -> Self {
        Self { resolver: &TargetVersion, find_unknown_fields: true }
    }
}

impl<'a> ConvertOptions<'a> {
    /// Where references get their versions on the way down; [`TargetVersion`] by default.
    pub fn resolver(self, resolver: &'a dyn Resolver) -> Self {
        Self { resolver, ..self }
    }

    /// Whether fields that the input's version does not have are reported as losses, as they are by default.
    ///
    /// The search takes longer than the conversion, and finds nothing in objects that an API server has pruned.
    pub fn find_unknown_fields(self, find_unknown_fields: bool) -> Self {
        Self { find_unknown_fields, ..self }
    }
}

impl fmt::Debug for ConvertOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConvertOptions").field("find_unknown_fields", &self.find_unknown_fields).finish_non_exhaustive()
    }
}

impl Scheme {
    /// Converts the JSON of one object to a version such as `v1beta2`.
    ///
    /// An object that has that version already comes back as it is, and so does one whose kind has only one version.
    ///
    /// # Errors
    ///
    /// The scheme lacks the kind or one of the two versions, or the object cannot be read or converted.
    pub fn convert(&self, json: &str, version: &str, options: &ConvertOptions<'_>) -> Result<Converted<String>, Error> {
        let mut output = Vec::with_capacity(json.len());
        let (report, length) = self.convert_first(json, &TypeMeta::of(json)?, version, options, &mut output)?;
        let mut rest = Reader::new(json);
        rest.advance(length);
        rest.locating_errors(Reader::end).map_err(ReadError::from)?;
        Ok(Converted { object: String::from_utf8(output).map_err(unwritable)?, report })
    }

    /// Like [`Self::convert`], for an object that is already parsed.
    ///
    /// # Errors
    ///
    /// As for [`Self::convert`].
    pub fn convert_value(
        &self,
        object: &Value,
        version: &str,
        options: &ConvertOptions<'_>,
    ) -> Result<Converted<Value>, Error> {
        let Converted { object, report } = self.convert(&object.to_string(), version, options)?;
        Ok(Converted { object: from_json(&object)?, report })
    }

    /// Reads the JSON of an object, at whichever version it is, as the type `K`. What that loses is not reported.
    ///
    /// ```
    /// let json = r#"{"apiVersion": "cluster.x-k8s.io/v1alpha4", "kind": "Cluster", "spec": {"paused": true}}"#;
    /// let cluster: capikit::v1beta2::Cluster = capikit::scheme::Scheme::cluster_api().read(json)?;
    /// assert_eq!(cluster.spec.paused, Some(true));
    /// # Ok::<(), capikit::scheme::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::convert`], or the object is of another kind.
    pub fn read<K: Kind>(&self, json: &str) -> Result<K, Error> {
        if TypeMeta::of(json)?.api_version == K::API_VERSION {
            return Ok(read_whole(json)?);
        }
        Ok(read_whole(&self.convert(json, K::VERSION, &ConvertOptions::default().find_unknown_fields(false))?.object)?)
    }

    /// Converts the object that a text starts with, and appends the result to `output`. Returns the report, and the
    /// length of the object in the text.
    #[doc(hidden)]
    pub fn convert_first(
        &self,
        json: &str,
        TypeMeta { api_version, kind }: &TypeMeta<'_>,
        version: &str,
        options: &ConvertOptions<'_>,
        output: &mut Vec<u8>,
    ) -> Result<(Report, usize), Error> {
        let Some(info) = self.kind(api_version, kind) else {
            return Err(Error::UnknownKind { api_version: api_version.to_string(), kind: kind.to_string() });
        };
        let from = info.written_in(api_version)?;
        let to = if info.has_one_version() { from } else { info.version(version)? };
        let mut convert =
            |input: &mut Reader<'_>| info.converter.convert(input, [from.index, to.index], options.resolver, output);
        let mut input = Reader::new(json);
        let mut report = match info.retired.as_ref().filter(|retired| retired.info.definition() == from.definition()) {
            Some(retired) => {
                let old = input.locating_errors(Reader::raw).map_err(ReadError::from)?;
                let Converted { object, mut report } = (retired.move_to_new_group)(old, to.definition().api_version)?;
                report.append(convert(&mut Reader::new(&object))?);
                report
            }
            None => convert(&mut input)?,
        };
        if options.find_unknown_fields && from.definition() != to.definition() {
            report.losses.extend(unknown::losses(input.done(), from.structure()));
        }
        Ok((report, input.done().len()))
    }
}

impl KindInfo {
    /// Where the fields of an object go in the hub, if it is taken to be of the given version.
    #[doc(hidden)]
    pub fn moves(&self, version: &VersionInfo, object: &Value) -> Result<Moves, Error> {
        let body = json!({"spec": object.get("spec"), "status": object.get("status")});
        Ok(self.converter.moves(&body.to_string(), version.index)?)
    }
}
