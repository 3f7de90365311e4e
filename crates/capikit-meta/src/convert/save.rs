//! Writes the conversion annotation into a spoke's metadata, from the part of the hub that the spoke cannot hold.

use capikit_codec::{
    BlankSpec,
    json::{Reader, Writer},
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::{
    annotation::{CONVERSION_DATA, LIMIT, path},
    overrides::with_overrides,
    report::Error,
};
use crate::{
    kind::{Kind, root},
    path::FieldPath,
    read_error::ReadError,
};

/// Saves the rest of a hub object, with the overrides: values that the hub's type cannot hold, such as `null`.
pub(super) fn write(
    rest: &impl Kind,
    overrides: &[(FieldPath, Value)],
    metadata: &mut ObjectMeta,
) -> Result<(), Error> {
    let mut overrides: Vec<_> = overrides.iter().map(|(path, value)| (path.segments(), value)).collect();
    overrides.sort_by_key(|(path, _)| *path);
    let plain = text(|writer| root::write_with(rest, BlankSpec::Missing, writer))?;
    let json = match overrides.is_empty() {
        true => plain,
        false => text(|writer| with_overrides(&mut Reader::new(&plain), &overrides, 0, writer))?,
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

/// Fails if the object's annotations together are larger than the API server allows.
pub(super) fn check_size(metadata: &ObjectMeta) -> Result<(), Error> {
    let Some(annotations) = &metadata.annotations else { return Ok(()) };
    match annotations.iter().map(|(key, value)| key.len() + value.len()).sum() {
        ..=LIMIT => Ok(()),
        bytes => {
            Err(Error::AnnotationsTooLarge { bytes, saved: annotations.get(CONVERSION_DATA).map_or(0, String::len) })
        }
    }
}
