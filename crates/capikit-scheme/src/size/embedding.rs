//! Measures how many bytes a CRD grows by when it embeds a Rust type.

use std::any::type_name;

use schemars::{JsonSchema, generate::SchemaSettings};

use super::{cost::Cost, tree::Tree};

/// A type that holds itself, which the schema of a CRD cannot express.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is or holds a recursive type, and a CRD has no references; make the recursive field free-form")]
pub struct RecursiveTypeError(&'static str);

/// The size of the schema of `T` with everything inlined, which a CRD pays for each such field of each version.
///
/// ```
/// use capikit::scheme::size::embedding;
///
/// assert_eq!(embedding::<String>()?.bytes, r#"{"type":"string"}"#.len());
/// assert!(embedding::<capikit::v1beta2::cluster::MachineSpec>()?.descriptions > 1000);
/// # Ok::<(), capikit::scheme::size::RecursiveTypeError>(())
/// ```
///
/// # Errors
///
/// No CRD can embed `T`, because it is recursive.
pub fn embedding<T: JsonSchema + ?Sized>() -> Result<Cost, RecursiveTypeError> {
    let mut generator = SchemaSettings::openapi3().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = generator.subschema_for::<T>();
    if !generator.definitions().is_empty() {
        return Err(RecursiveTypeError(type_name::<T>()));
    }
    generator.transforms_mut().for_each(|transform| transform.transform(&mut schema));
    Ok(Tree::default().add("", schema.as_value()))
}
