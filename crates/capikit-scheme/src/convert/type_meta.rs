//! Finding out what an object is without reading all of it.

use std::{borrow::Cow, fmt};

use capikit_meta::{
    __private::read::{Key, skip},
    FieldPath, ReadError, from_json,
};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};

/// The two fields that say what an object is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
#[non_exhaustive]
pub struct TypeMeta<'a> {
    /// `group/version`.
    #[serde(borrow)]
    pub api_version: Cow<'a, str>,
    /// The name of the kind.
    #[serde(borrow)]
    pub kind: Cow<'a, str>,
}

impl<'a> TypeMeta<'a> {
    /// Reads an object's JSON only as far as both fields, which usually come first.
    ///
    /// ```
    /// let found = capikit_scheme::TypeMeta::of(r#"{"apiVersion": "v1", "kind": "Secret", "data": {}}"#)?;
    /// assert_eq!((&*found.api_version, &*found.kind), ("v1", "Secret"));
    /// # Ok::<(), capikit_meta::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// One of the fields is missing or no string, or the text before it is no JSON object.
    pub fn of(json: &'a str) -> Result<Self, ReadError> {
        let mut found = Self::default();
        // Stopping early is an error to serde_json, so the outcome says nothing.
        let _ = serde_json::Deserializer::from_str(json).deserialize_map(UntilFound(&mut found));
        match found.missing() {
            None => Ok(found),
            Some(key) => from_json::<Self>(json).and(Err(ReadError::new(FieldPath::from_iter([key]), "is missing"))),
        }
    }

    fn missing(&self) -> Option<&'static str> {
        [("apiVersion", &self.api_version), ("kind", &self.kind)]
            .iter()
            .find(|(_, value)| value.is_empty())
            .map(|field| field.0)
    }
}

struct UntilFound<'f, 'a>(&'f mut TypeMeta<'a>);

impl<'a> Visitor<'a> for UntilFound<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while self.0.missing().is_some()
            && let Some(Key(key)) = map.next_key()?
        {
            match &*key {
                "apiVersion" => self.0.api_version = map.next_value::<Key<'_>>()?.0,
                "kind" => self.0.kind = map.next_value::<Key<'_>>()?.0,
                _ => skip(&mut map)?,
            }
        }
        Ok(())
    }
}
