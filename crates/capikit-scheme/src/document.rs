//! Reads an object into its Rust type and writes it again, while most of its metadata stays text.
//!
//! `managedFields` can be most of an object, and conversion has no use for it. Copying it unread is also the only way
//! to keep metadata that k8s-openapi does not know.

use std::borrow::Cow;

use capikit_codec::{
    BlankSpec, Field, Object,
    json::{Reader, Writer},
    write_header,
};
use capikit_meta::{Kind, ReadError, convert::Converted};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serializer, ser::SerializeMap};

use crate::error::{ObjectResult, unwritable};

/// Reads a text that is one value.
pub(crate) fn read_whole<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, ReadError> {
    Ok(Reader::whole(json)?)
}

/// An object of the kind `K`, which borrows the text of its metadata from the input.
pub(crate) struct Document<'a, K> {
    /// The typed object, whose metadata has only the fields that conversion looks at.
    object: K,
    /// The entries of the metadata in their order. Those that conversion may change have no text, and are in `object`.
    entries: Entries<'a>,
    /// An object that came without a spec must not get one that is all zeros.
    blank_spec: BlankSpec,
}

type Entries<'a> = Vec<(Cow<'a, str>, Option<&'a str>)>;

/// The keys of the metadata that conversion may change.
const CHANGEABLE: [&str; 2] = ["labels", "annotations"];

impl<'a, K: Kind> Document<'a, K> {
    pub(crate) fn read(input: &mut Reader<'a>) -> ObjectResult<Self> {
        let mut document =
            Self { object: K::default(), entries: Entries::with_capacity(16), blank_spec: BlankSpec::Missing };
        let read = input.locating_errors(|input| {
            let mut root = input.object()?;
            while let Some(key) = root.key()? {
                if key == "spec" {
                    document.blank_spec = BlankSpec::Present;
                }
                match &*key {
                    "metadata" => read_metadata(root.reader, document.object.metadata_mut(), &mut document.entries)?,
                    key => document.object.read_entry(key, &mut root)?,
                }
            }
            Ok(())
        });
        read.map_err(ReadError::from)?;
        Ok(document)
    }

    pub(crate) fn convert<T>(
        self,
        convert: impl FnOnce(K) -> ObjectResult<Converted<T>>,
    ) -> ObjectResult<Converted<Document<'a, T>>> {
        let Converted { object, report } = convert(self.object)?;
        Ok(Converted { object: Document { object, entries: self.entries, blank_spec: self.blank_spec }, report })
    }

    pub(crate) fn write(&self, output: &mut Vec<u8>) -> ObjectResult<()> {
        let write = |output: &mut Writer<'_>| {
            let mut root = output.serialize_map(None)?;
            write_header::<K, _>(&mut root)?;
            write_metadata(self.object.metadata(), &self.entries, root.entry("metadata"))?;
            self.object.write_body(&mut root, self.blank_spec)?;
            root.end()
        };
        write(&mut Writer::new(output)).map_err(unwritable)
    }
}

fn read_metadata<'a>(
    input: &mut Reader<'a>,
    typed: &mut ObjectMeta,
    entries: &mut Entries<'a>,
) -> serde_json::Result<()> {
    if input.null() {
        return Ok(());
    }
    let mut metadata = input.object()?;
    while let Some(key) = metadata.key()? {
        if CHANGEABLE.contains(&&*key) {
            typed.read_entry(&key, &mut metadata)?;
            entries.push((key, None));
            continue;
        }
        let text = metadata.reader.raw()?;
        // These only inform conversion, so a strange value is passed on for validation to judge.
        match &*key {
            "namespace" => typed.namespace = Reader::whole(text).ok(),
            "creationTimestamp" => typed.creation_timestamp = Reader::whole(text).ok(),
            _ => {}
        }
        entries.push((key, Some(text)));
    }
    Ok(())
}

fn write_metadata(typed: &ObjectMeta, entries: &Entries<'_>, output: &mut Writer<'_>) -> serde_json::Result<()> {
    let added = CHANGEABLE.into_iter().filter(|key| entries.iter().all(|(present, _)| present != key));
    let ObjectMeta { labels, annotations, .. } = typed;
    let mut map = output.serialize_map(None)?;
    for (key, text) in entries.iter().map(|(key, text)| (&**key, *text)).chain(added.map(|key| (key, None))) {
        match (key, text) {
            (_, Some(text)) if text != "null" => map.entry(key).raw(text)?,
            ("labels", None) if !labels.is_blank() => map.serialize_entry(key, labels)?,
            ("annotations", None) if !annotations.is_blank() => map.serialize_entry(key, annotations)?,
            _ => {}
        }
    }
    map.end()
}
