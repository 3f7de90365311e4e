//! A typed object whose metadata stays text.
//!
//! `managedFields` can be most of an object, and conversion has no use for it. Copying it unread is also the only way
//! to keep metadata that k8s-openapi does not know.

use std::{borrow::Cow, fmt, marker::PhantomData};

use capikit_meta::{
    __private::{Field, Object, read::Key, write_header},
    Kind,
    convert::Converted,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, Visitor},
    ser::SerializeMap,
};
use serde_json::value::RawValue;

use super::{Step, unwritable};

pub(super) struct Document<'a, K> {
    /// Its metadata has only the fields that conversion looks at.
    object: K,
    /// The entries of the metadata in their order; without text, those that conversion may change.
    entries: Entries<'a>,
}

type Entries<'a> = Vec<(Cow<'a, str>, Option<&'a RawValue>)>;

const CHANGEABLE: [&str; 2] = ["labels", "annotations"];

impl<'a, K: Kind> Document<'a, K> {
    pub(super) fn convert<T>(self, convert: impl FnOnce(K) -> Step<Converted<T>>) -> Step<Converted<Document<'a, T>>> {
        let Converted { object, report } = convert(self.object)?;
        Ok(Converted { object: Document { object, entries: self.entries }, report })
    }

    pub(super) fn write(&self, output: &mut Vec<u8>) -> Step<()> {
        serde_json::to_writer(output, self).map_err(unwritable)
    }
}

impl<K: Kind> Serialize for Document<'_, K> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut map = output.serialize_map(None)?;
        write_header::<K, _>(&mut map)?;
        map.serialize_entry("metadata", &Metadata { typed: self.object.metadata(), entries: &self.entries })?;
        self.object.write_body(&mut map)?;
        map.end()
    }
}

impl<'a, K: Kind> Deserialize<'a> for Document<'a, K> {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Root(PhantomData))
    }
}

struct Root<K>(PhantomData<K>);

impl<'a, K: Kind> Visitor<'a> for Root<K> {
    type Value = Document<'a, K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut object, mut entries) = (K::default(), Entries::new());
        while let Some(Key(key)) = map.next_key()? {
            match &*key {
                "metadata" => map.next_value_seed(Metadata { typed: object.metadata_mut(), entries: &mut entries })?,
                key => object.read_entry(key, &mut map)?,
            }
        }
        Ok(Document { object, entries })
    }
}

/// The two halves of the metadata, borrowed for reading or for writing.
struct Metadata<T, E> {
    typed: T,
    entries: E,
}

impl Serialize for Metadata<&ObjectMeta, &Entries<'_>> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let added = CHANGEABLE.into_iter().filter(|key| self.entries.iter().all(|(present, _)| present != key));
        let entries = self.entries.iter().map(|(key, text)| (&**key, *text)).chain(added.map(|key| (key, None)));
        let ObjectMeta { labels, annotations, .. } = self.typed;

        let mut map = output.serialize_map(None)?;
        for (key, text) in entries {
            match (key, text) {
                (_, Some(text)) if text.get() != "null" => map.serialize_entry(key, text)?,
                ("labels", None) if !labels.is_blank() => map.serialize_entry(key, labels)?,
                ("annotations", None) if !annotations.is_blank() => map.serialize_entry(key, annotations)?,
                _ => {}
            }
        }
        map.end()
    }
}

impl<'a> DeserializeSeed<'a> for Metadata<&mut ObjectMeta, &mut Entries<'a>> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Metadata<&mut ObjectMeta, &mut Entries<'a>> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Key(key)) = map.next_key()? {
            if CHANGEABLE.contains(&&*key) {
                self.typed.read_entry(&key, &mut map)?;
                self.entries.push((key, None));
                continue;
            }
            let text: &RawValue = map.next_value()?;
            // These only inform conversion, so a strange value is passed on for validation to judge.
            match &*key {
                "namespace" => self.typed.namespace = serde_json::from_str(text.get()).ok(),
                "creationTimestamp" => self.typed.creation_timestamp = serde_json::from_str(text.get()).ok(),
                _ => {}
            }
            self.entries.push((key, Some(text)));
        }
        Ok(())
    }
}
