//! Variables as the fields of a struct: their definitions for DiscoverVariables, and their values for one template.

use capikit_meta::{FieldPath, ReadError};
use capikit_v1beta2::cluster::{ClusterClassVariable, VariableSchema};
use schemars::JsonSchema;
use serde_json::{Map, Value};

use crate::v1alpha1::{DiscoverVariablesResponse, ResponseStatus, Variable};

const BUILTIN: &str = "builtin";

impl DiscoverVariablesResponse {
    /// Defines one variable for each field of a struct, which [`Template::variables`] then reads.
    ///
    /// A field's doc comment is the description. It is required unless it is an `Option` or has a serde default.
    ///
    /// ```
    /// # use capikit::hooks::v1alpha1::DiscoverVariablesResponse;
    /// #[derive(schemars::JsonSchema)]
    /// struct Variables {
    ///     region: String,
    ///     zone: Option<String>,
    /// }
    ///
    /// let variables = DiscoverVariablesResponse::of::<Variables>()?.variables;
    /// assert!(variables.iter().map(|one| (&*one.name, one.required)).eq([("region", true), ("zone", false)]));
    /// # Ok::<(), capikit::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The type is no struct with named fields, or [`VariableSchema::of`] refuses it.
    ///
    /// [`Template::variables`]: crate::Template::variables
    pub fn of<V: JsonSchema>() -> Result<Self, ReadError> {
        let all = VariableSchema::of::<V>()?.open_api_v3_schema;
        if all.properties.is_empty() {
            let message = format!("{} defines no variables; use a struct with a field for each", V::schema_name());
            return Err(ReadError::new(FieldPath::default(), message));
        }
        let variables = all.properties.into_iter().map(|(name, open_api_v3_schema)| ClusterClassVariable {
            required: all.required.contains(&name),
            name,
            schema: VariableSchema { open_api_v3_schema },
            ..Default::default()
        });
        Ok(Self { status: ResponseStatus::Success, variables: variables.collect(), ..Self::default() })
    }
}

/// The values that hold for one template.
#[derive(Clone)]
pub(crate) struct Values {
    /// The variables that the extension has defined.
    pub(crate) defined: Map<String, Value>,
    pub(crate) builtin: Value,
}

impl Default for Values {
    fn default() -> Self {
        Self { defined: Map::new(), builtin: Map::new().into() }
    }
}

impl Values {
    /// Lays variables over these. Each replaces the earlier value whole, but `builtin` comes in parts that add up.
    pub(crate) fn overridden(mut self, variables: &[Variable]) -> Result<Self, ReadError> {
        for Variable { name, value } in variables {
            match value.decode()? {
                Value::Null => {}
                part if name == BUILTIN => json_patch::merge(&mut self.builtin, &part),
                value => drop(self.defined.insert(name.clone(), value)),
            }
        }
        Ok(self)
    }
}
