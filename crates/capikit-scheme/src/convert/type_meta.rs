//! Reads `apiVersion` and `kind` from an object's JSON, without reading the rest.

use std::borrow::Cow;

use capikit_codec::{
    json::Reader,
    read::{Key, skip},
};
use capikit_meta::{FieldPath, ReadError};
use serde::de::MapAccess;

/// The two fields that say what an object is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeMeta<'a> {
    /// `group/version`.
    pub api_version: Cow<'a, str>,
    /// The name of the kind.
    pub kind: Cow<'a, str>,
}

impl<'a> TypeMeta<'a> {
    /// Reads an object's JSON only as far as both fields, which usually come first.
    ///
    /// ```
    /// let found = capikit::scheme::TypeMeta::of(r#"{"apiVersion": "v1", "kind": "Secret", "data": {}}"#)?;
    /// assert_eq!((&*found.api_version, &*found.kind), ("v1", "Secret"));
    /// # Ok::<(), capikit::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// One of the fields is missing or no string, or the text before it is no JSON object.
    pub fn of(json: &'a str) -> Result<Self, ReadError> {
        let mut found = Self::default();
        let find = |input: &mut Reader<'a>| {
            let mut root = input.object()?;
            while found.missing().is_some()
                && let Some(key) = root.key()?
            {
                match &*key {
                    "apiVersion" => found.api_version = root.next_value::<Key<'_>>()?.0,
                    "kind" => found.kind = root.next_value::<Key<'_>>()?.0,
                    _ => skip(&mut root)?,
                }
            }
            Ok(())
        };
        Reader::new(json).locating_errors(find)?;
        match found.missing() {
            None => Ok(found),
            Some(key) => Err(ReadError::new(FieldPath::from_iter([key]), "is missing")),
        }
    }

    fn missing(&self) -> Option<&'static str> {
        [("apiVersion", &self.api_version), ("kind", &self.kind)]
            .iter()
            .find(|(_, value)| value.is_empty())
            .map(|field| field.0)
    }
}
