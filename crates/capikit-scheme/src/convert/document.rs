//! A typed object whose metadata stays text.
//!
//! `managedFields` can be most of an object, and conversion has no use for it. Copying it unread is also the only way
//! to keep metadata that k8s-openapi does not know.

use std::borrow::Cow;

use capikit_meta::{
    __private::{Field, Object, Reader, Writer, write_header},
    Kind,
    convert::Converted,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Serializer, ser::SerializeMap};

use super::{Step, unwritable};

pub(super) struct Document<'a, K> {
    /// Its metadata has only the fields that conversion looks at.
    object: K,
    /// The entries of the metadata in their order; without text, those that conversion may change.
    entries: Entries<'a>,
}

type Entries<'a> = Vec<(Cow<'a, str>, Option<&'a str>)>;

const CHANGEABLE: [&str; 2] = ["labels", "annotations"];

impl<'a, K: Kind> Document<'a, K> {
    pub(super) fn read(input: &mut Reader<'a>) -> Step<Self> {
        let mut document = Self { object: K::default(), entries: Entries::with_capacity(16) };
        input.explained(|input| {
            let mut root = input.object()?;
            while let Some(key) = root.key()? {
                match &*key {
                    "metadata" => read_metadata(root.reader, document.object.metadata_mut(), &mut document.entries)?,
                    key => document.object.read_entry(key, &mut root)?,
                }
            }
            Ok(())
        })?;
        Ok(document)
    }

    pub(super) fn convert<T>(self, convert: impl FnOnce(K) -> Step<Converted<T>>) -> Step<Converted<Document<'a, T>>> {
        let Converted { object, report } = convert(self.object)?;
        Ok(Converted { object: Document { object, entries: self.entries }, report })
    }

    pub(super) fn write(&self, output: &mut Vec<u8>) -> Step<()> {
        let write = |output: &mut Writer<'_>| {
            let mut root = output.serialize_map(None)?;
            write_header::<K, _>(&mut root)?;
            root.entry("metadata", |output| write_metadata(self.object.metadata(), &self.entries, output))?;
            self.object.write_body(&mut root)?;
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
    if input.null()? {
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
            (_, Some(text)) if text != "null" => map.entry(key, |value| value.raw(text))?,
            ("labels", None) if !labels.is_blank() => map.serialize_entry(key, labels)?,
            ("annotations", None) if !annotations.is_blank() => map.serialize_entry(key, annotations)?,
            _ => {}
        }
    }
    map.end()
}
