//! Derives the schema of a ClusterClass variable from a Rust type, and reads and sets a topology's variables as such
//! types.

mod combine;
mod finish;
mod flatten;

use capikit_machinery::json;
use capikit_meta::{FieldPath, ReadError};
use schemars::{JsonSchema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    cluster::{ClusterVariable, Topology, VariableSchema},
    contract::fields::read_at,
};

impl VariableSchema {
    /// The schema of a type, in the subset that Cluster API accepts.
    ///
    /// What that subset cannot say is left open, so the schema may allow more than `T` reads: a recursive field, or an
    /// enum that mixes strings and objects, takes any value. A default that its own schema would refuse is left out.
    /// Only a hand-written schema with a keyword of the wrong type is an error.
    ///
    /// ```
    /// # use capikit::v1beta2::cluster::VariableSchema;
    /// let schema = VariableSchema::of::<Option<Vec<u16>>>()?.open_api_v3_schema;
    /// assert_eq!(schema.items.unwrap().maximum, Some(65_535));
    /// # Ok::<(), capikit::ReadError>(())
    /// ```
    pub fn of<T: JsonSchema + ?Sized>() -> Result<Self, ReadError> {
        let root = SchemaGenerator::default().into_root_schema_for::<T>();
        let flat = Value::Object(flatten::root(root.as_value()));
        let mut schema = read_at(&flat.to_string(), &FieldPath::default())?;
        finish::level(&mut schema);
        Ok(Self { open_api_v3_schema: schema })
    }
}

impl Topology {
    /// The value of a variable, if the topology gives one.
    ///
    /// ```
    /// let mut topology = capikit::v1beta2::cluster::Topology::default();
    /// topology.set_variable("ports", &[80, 443])?;
    ///
    /// assert_eq!(topology.variable::<Vec<u16>>("ports")?, Some(vec![80, 443]));
    /// assert!(topology.variable::<String>("ports").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variable<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, ReadError> {
        let Some(variable) = self.variables.iter().find(|variable| variable.name == name) else { return Ok(None) };
        read_at(variable.value.as_str(), &FieldPath::from_iter(["variables", name]))
    }

    /// Gives a variable a value, in place of any that it has.
    ///
    /// Variable schemas have no `null`, so fields that are `None` are left out, and `None` itself removes the variable.
    pub fn set_variable<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> serde_json::Result<()> {
        // By way of text, because `to_value` would write the `f32` 0.1 as 0.10000000149011612.
        let mut value = serde_json::from_str(&serde_json::to_string(value)?)?;
        json::drop_nulls(&mut value);
        match self.variables.iter_mut().find(|variable| variable.name == name) {
            _ if value.is_null() => self.remove_variable(name),
            Some(variable) => variable.value = value.into(),
            None => self.variables.push(ClusterVariable { name: name.into(), value: value.into() }),
        }
        Ok(())
    }

    /// Takes back the value of a variable, if it has one.
    pub fn remove_variable(&mut self, name: &str) {
        self.variables.retain(|variable| variable.name != name);
    }
}
