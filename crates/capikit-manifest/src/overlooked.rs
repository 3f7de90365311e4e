//! Tells why a document that was meant for Cluster API is not taken as its object, so that no command drops it in
//! silence.

use capikit_meta::{FieldPath, Finding};
use capikit_scheme::Scheme;
use capikit_validate::misspelt_kind_in;
use capikit_yaml::Node;

use crate::{manifest::Object, validate::rules::Rule};

impl Object<'_> {
    /// The fault of a document that has a misspelt `kind` or `apiVersion`, or is a bare array of the scheme's objects.
    #[doc(hidden)]
    pub fn why_overlooked(&self, scheme: &Scheme) -> Option<Finding> {
        fn type_of(node: &Node) -> [&str; 2] {
            ["apiVersion", "kind"].map(|key| node.string(key).unwrap_or_default())
        }

        let is_own = |[api_version, kind]: [&str; 2]| scheme.kind(api_version, kind).is_some();
        if self.node.items().iter().map(type_of).any(is_own) {
            let message = "is an array of objects, which kubectl does not read; make them the `items` of a List";
            return Some(Rule::YamlRefused.error(FieldPath::default(), message));
        }
        let [api_version, kind] = type_of(self.node);
        misspelt_kind_in(scheme, api_version, kind)
    }
}
