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
use capikit_meta::{Kind, ReadError};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serializer, ser::SerializeMap};

use crate::error::{ObjectResult, unwritable};

/// Reads a text that is one value.
pub(crate) fn read_whole<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, ReadError> {
    Ok(Reader::whole(json)?)
}

/// What the text of an object has and its Rust type does not get. The typed object stays apart, because it is large,
/// and its metadata has only the fields that conversion looks at.
pub(crate) struct Envelope<'a> {
    /// The entries of the metadata in their order. Those that conversion may change have no text, and are typed.
    entries: Entries<'a>,
    /// An object that came without a spec must not get one that is all zeros.
    blank_spec: BlankSpec,
}

type Entries<'a> = Vec<(Cow<'a, str>, Option<&'a str>)>;

/// The keys of the metadata that conversion may change.
const CHANGEABLE: [&str; 2] = ["labels", "annotations"];

impl<'a> Envelope<'a> {
    /// Reads into an object that holds the default value.
    pub(crate) fn read<K: Kind>(input: &mut Reader<'a>, object: &mut K) -> ObjectResult<Self> {
        let mut envelope = Self { entries: Entries::with_capacity(16), blank_spec: BlankSpec::Missing };
        let read = input.locating_errors(|input| {
            let mut root = input.object()?;
            while let Some(key) = root.key()? {
                if key == "spec" {
                    envelope.blank_spec = BlankSpec::Present;
                }
                match &*key {
                    "metadata" => read_metadata(root.reader, object.metadata_mut(), &mut envelope.entries)?,
                    key => object.read_entry(key, &mut root)?,
                }
            }
            Ok(())
        });
        read.map_err(ReadError::from)?;
        Ok(envelope)
    }

    pub(crate) fn write<K: Kind>(&self, object: &K, output: &mut Vec<u8>) -> ObjectResult<()> {
        let write = |output: &mut Writer<'_>| {
            let mut root = output.serialize_map(None)?;
            write_header::<K, _>(&mut root)?;
            write_metadata(object.metadata(), &self.entries, root.entry("metadata"))?;
            object.write_body(&mut root, self.blank_spec)?;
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
