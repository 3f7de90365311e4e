//! Converting an object from JSON text to JSON text.

mod document;
mod retired;
mod type_meta;
mod unknown;

use std::fmt;

use capikit_meta::{
    FieldPath, Kind, ReadError,
    convert::{self, Converted, Moves, Report, Resolver, Spoke, TargetVersion},
    from_json,
};
use serde_json::{Value, json};

use self::document::Document;
pub(crate) use self::retired::Retired;
pub use self::type_meta::TypeMeta;
use crate::{Error, KindInfo, Scheme, VersionInfo};

/// How [`Scheme::convert`] goes about its work.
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
    /// Converts the JSON of one object to a version such as `v1beta2`. One that is there already comes back as it is.
    ///
    /// # Errors
    ///
    /// The scheme lacks the kind or one of the two versions, or the object cannot be read or converted.
    pub fn convert(&self, json: &str, version: &str, options: &ConvertOptions<'_>) -> Result<Converted<String>, Error> {
        let mut output = Vec::with_capacity(json.len());
        let report = self.convert_into(json, version, options, &mut output)?;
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

    /// Like [`Self::convert`], appending the result to a buffer. After an error the buffer is as it was.
    ///
    /// # Errors
    ///
    /// As for [`Self::convert`].
    pub fn convert_into(
        &self,
        json: &str,
        version: &str,
        options: &ConvertOptions<'_>,
        output: &mut Vec<u8>,
    ) -> Result<Report, Error> {
        let TypeMeta { api_version, kind } = TypeMeta::of(json)?;
        let Some(info) = self.kind(&api_version, &kind) else {
            return Err(Error::UnknownKind { api_version: api_version.into(), kind: kind.into() });
        };
        let (from, to) = (info.written_in(&api_version)?, info.version(version)?);
        let length = output.len();
        let mut convert = |json: &str| info.converter.convert(json, [from.index, to.index], options, output);
        let report = match info.retired.as_ref().filter(|retired| retired.info.definition() == from.definition()) {
            Some(retired) => {
                (retired.leave)(json, to.definition().api_version).and_then(|Converted { object, mut report }| {
                    report.append(convert(&object)?);
                    Ok(report)
                })
            }
            None => convert(json),
        };
        Ok(report.inspect_err(|_| output.truncate(length))?)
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

/// Our types have only string keys, so writing them cannot fail. This stands in for a panic.
fn unwritable(error: impl fmt::Display) -> convert::Error {
    ReadError::new(FieldPath::default(), format!("cannot be written: {error}")).into()
}

type Step<T> = Result<T, convert::Error>;

/// The conversions of one kind, between the versions with the given indexes.
pub(crate) trait Converter: Send + Sync {
    fn convert(
        &self,
        json: &str,
        route: [usize; 2],
        options: &ConvertOptions<'_>,
        output: &mut Vec<u8>,
    ) -> Step<Report>;

    fn moves(&self, json: &str, version: usize) -> Step<Moves>;

    /// Reads an object and writes it again.
    #[cfg(feature = "testing")]
    fn rewrite(&self, json: &str, version: usize) -> Step<Vec<u8>>;
}

/// Reads one version into the hub, and writes it from the hub.
pub(crate) struct Codec<H> {
    read: for<'a> fn(&'a str) -> Step<Converted<Document<'a, H>>>,
    write: fn(Document<'_, H>, &dyn Resolver, &mut Vec<u8>) -> Step<Report>,
    rewrite: fn(&str) -> Step<Vec<u8>>,
    moves: fn(&str) -> Step<Moves>,
}

impl<H: Kind> Codec<H> {
    pub(crate) fn hub() -> Self {
        Self {
            read: |json| Ok(Converted { object: from_json(json)?, report: Report::default() }),
            write: |document, _, output| document.write(output).map(|()| Report::default()),
            rewrite: rewrite::<H>,
            moves: |_| Ok(Moves::default()),
        }
    }

    pub(crate) fn spoke<S: Spoke<Hub = H>>() -> Self {
        Self {
            read: |json| from_json::<Document<'_, S>>(json)?.convert(S::into_hub),
            write: |document, resolver, output| {
                let Converted { object, report } = document.convert(|hub| S::from_hub(hub, resolver))?;
                object.write(output).map(|()| report)
            },
            rewrite: rewrite::<S>,
            moves: |json| Ok(from_json::<S>(json)?.moves()),
        }
    }
}

fn rewrite<K: Kind>(json: &str) -> Step<Vec<u8>> {
    let mut output = Vec::new();
    from_json::<Document<'_, K>>(json)?.write(&mut output).map(|()| output)
}

impl<H: Kind> Converter for Vec<Codec<H>> {
    fn convert(
        &self,
        json: &str,
        [from, to]: [usize; 2],
        options: &ConvertOptions<'_>,
        output: &mut Vec<u8>,
    ) -> Step<Report> {
        if from == to {
            (self[from].rewrite)(json)?;
            output.extend_from_slice(json.as_bytes());
            return Ok(Report::default());
        }
        let Converted { object, mut report } = (self[from].read)(json)?;
        if options.find_unknown_fields {
            let known = String::from_utf8((self[from].rewrite)(json)?).map_err(unwritable)?;
            unknown::find(json, &known, &mut report.losses);
        }
        report.append((self[to].write)(object, options.resolver, output)?);
        Ok(report)
    }

    fn moves(&self, json: &str, version: usize) -> Step<Moves> {
        (self[version].moves)(json)
    }

    #[cfg(feature = "testing")]
    fn rewrite(&self, json: &str, version: usize) -> Step<Vec<u8>> {
        (self[version].rewrite)(json)
    }
}
