//! The values for the placeholders of templates.

mod env_file;

use std::{collections::BTreeMap, fmt};

use crate::syntax_error::SyntaxError;

/// Values for placeholders such as `${CLUSTER_NAME}`, which [`Manifest::parse_filled`](crate::Manifest::parse_filled)
/// fills in. Of two values for one name, the later wins.
///
/// ```
/// use capikit::manifest::Placeholders;
///
/// let mut values = Placeholders::from_env_file(b"export CLUSTER_NAME=edge\nPASSWORD='hunter2'\n")?;
/// values.extend([("CLUSTER_NAME", "core")]);
///
/// assert_eq!(values, Placeholders::from_iter([("CLUSTER_NAME", "core"), ("PASSWORD", "hunter2")]));
/// # Ok::<(), capikit::manifest::SyntaxError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Placeholders {
    pub(crate) values: BTreeMap<String, String>,
}

impl Placeholders {
    /// Reads lines of `NAME=value`, with an optional `export`, quotes and comments, from UTF-8 or from UTF-16 with a
    /// byte-order mark. Nothing is run or expanded: a `$` in a value is a dollar sign.
    ///
    /// # Errors
    ///
    /// The first line that is no such assignment. The error shows nothing of the line.
    pub fn from_env_file(bytes: &[u8]) -> Result<Self, SyntaxError> {
        let text = capikit_yaml::fill::decode(bytes).map_err(SyntaxError::new)?;
        Ok(Self { values: env_file::parse(&text)? })
    }

    /// Adds the values of `other`, which win over those that are here.
    pub fn merge(&mut self, other: Self) {
        self.values.extend(other.values);
    }
}

impl<N: Into<String>, V: Into<String>> Extend<(N, V)> for Placeholders {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, pairs: I) {
        self.values.extend(pairs.into_iter().map(|(name, value)| (name.into(), value.into())));
    }
}

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Placeholders {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        let mut all = Self::default();
        all.extend(pairs);
        all
    }
}

/// Values are often secrets, so this shows only the names.
impl fmt::Debug for Placeholders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Placeholders").field(&self.values.keys()).finish()
    }
}
