//! The conversion-data annotation: a hub object as JSON, of which we write only what is needed.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

use super::{Converted, Error, Loss, Report, Spoke, context::Context, marks::with_marks};
use crate::{
    FieldPath, Kind, ReadError, from_json,
    json::{Reader, Writer},
};

/// The annotation in which a spoke carries what only the hub can hold.
pub const CONVERSION_DATA: &str = "cluster.x-k8s.io/conversion-data";

/// The API server's limit on the keys and values of an object's annotations together, in bytes.
pub(super) const LIMIT: usize = 256 * 1024;

const PATH: [&str; 3] = ["metadata", "annotations", CONVERSION_DATA];

pub(super) fn path() -> FieldPath {
    PATH.into_iter().collect()
}

pub(super) fn remove(metadata: &mut ObjectMeta) -> Option<String> {
    let saved = metadata.annotations.as_mut()?.remove(CONVERSION_DATA)?;
    metadata.annotations.take_if(|annotations| annotations.is_empty());
    Some(saved)
}

pub(super) fn warn_of_stale(cx: &Context<'_>) {
    cx.at(&PATH, &PATH)
        .warn("dropped: at the hub version this annotation is left over, and describes an earlier state");
}

/// Reads annotations from the time when an older version was the hub.
#[derive(Debug)]
pub struct EarlierHub<H> {
    api_version: &'static str,
    read: fn(&str, &ObjectMeta) -> Result<Converted<H>, Error>,
}

impl<H> EarlierHub<H> {
    /// The reader for objects of type `S`.
    pub const fn of<S: Spoke<Hub = H>>() -> Self {
        let read = |json: &str, metadata: &ObjectMeta| {
            let mut saved: S = Reader::whole(json)?;
            // This also keeps annotations from nesting.
            *saved.metadata_mut() = ObjectMeta { namespace: metadata.namespace.clone(), ..ObjectMeta::default() };
            saved.into_hub()
        };
        Self { api_version: S::API_VERSION, read }
    }
}

pub(super) fn read<S: Spoke>(json: &str, metadata: &ObjectMeta) -> Result<Converted<S::Hub>, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase", expecting = "an object")]
    struct Header {
        api_version: Option<String>,
    }

    let read_earlier = |error: ReadError| {
        let Header { api_version } = from_json(json)?;
        let own = EarlierHub::of::<S>();
        let mut earlier = S::EARLIER_HUBS.iter().chain([&own]);
        match api_version {
            Some(version) => (earlier.find(|hub| hub.api_version == version).ok_or(error)?.read)(json, metadata),
            // Upstream leaves the version out when it converts from one spoke to another.
            None => S::EARLIER_HUBS.iter().find_map(|hub| (hub.read)(json, metadata).ok()).ok_or(error.into()),
        }
    };
    let saved = Reader::whole(json).map(|object| Converted { object, report: Report::default() }).or_else(read_earlier);
    saved.map_err(|error| match error {
        Error::Invalid(error) => Error::MalformedAnnotation(error),
        other => other,
    })
}

/// Adds what was lost from an earlier hub in the annotation, unless the object itself lost the same.
pub(super) fn add_earlier_losses(report: &mut Report, earlier: Report) {
    for Loss { path: inner, value, reason } in earlier.losses {
        if !report.losses.iter().any(|loss| loss.value == value && loss.reason == reason) {
            report.losses.push(Loss { path: path().join_all(inner.segments()), value, reason });
        }
    }
}

/// Saves the rest of a hub object, and the marks that its type cannot hold.
pub(super) fn write(rest: &impl Kind, marks: &[(FieldPath, Value)], metadata: &mut ObjectMeta) -> Result<(), Error> {
    let mut marks: Vec<_> = marks.iter().map(|(path, value)| (path.segments(), value)).collect();
    marks.sort_by_key(|(path, _)| *path);
    let unmarked = text(|writer| writer.value(rest))?;
    let json = match marks.is_empty() {
        true => unmarked,
        false => text(|writer| with_marks(&mut Reader::new(&unmarked), &marks, 0, writer))?,
    };
    metadata.annotations.get_or_insert_default().insert(CONVERSION_DATA.to_owned(), json);
    Ok(())
}

fn text(write: impl FnOnce(&mut Writer<'_>) -> serde_json::Result<()>) -> Result<String, ReadError> {
    let mut json = Vec::with_capacity(512);
    let written = write(&mut Writer::new(&mut json)).map_err(|error| error.to_string());
    written
        .and_then(|()| String::from_utf8(json).map_err(|error| error.to_string()))
        .map_err(|why| ReadError::new(path(), why))
}

pub(super) fn check_size(metadata: &ObjectMeta) -> Result<(), Error> {
    let Some(annotations) = &metadata.annotations else { return Ok(()) };
    match annotations.iter().map(|(key, value)| key.len() + value.len()).sum() {
        ..=LIMIT => Ok(()),
        bytes => {
            Err(Error::AnnotationsTooLarge { bytes, saved: annotations.get(CONVERSION_DATA).map_or(0, String::len) })
        }
    }
}
