//! The `kind!` macro, which declares the root struct of a kind, and the helpers that its output calls.

use capikit_codec::{BlankSpec, Field, schema::Node, write_header};
use k8s_openapi::{ClusterResourceScope, NamespaceResourceScope, ResourceScope};
use serde::{Serializer, ser::SerializeMap};

use crate::{kind::Kind, rules};

/// Declares the root struct of a kind: `metadata`, the given `spec` and, if given, an optional `status`.
///
/// The doc comment describes the kind in its CRD. The struct and its fields take the options of `#[api]`. A kind may
/// have further fields beside `spec`, or in place of it. [`kit`](crate::kit) has an example.
#[macro_export]
macro_rules! kind {
    ($($declaration:tt)*) => {
        $crate::__private::expand_kind! { $crate $($declaration)* }
    };
}

/// Implements the traits of serde, schemars, garde and k8s-openapi for a [`Kind`].
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_resource {
    ($name:ident) => {
        impl $crate::__private::serde::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(
                &self,
                output: S,
            ) -> ::std::result::Result<S::Ok, S::Error> {
                $crate::__private::root::write(self, output)
            }
        }

        impl $crate::__private::k8s_openapi::Resource for $name {
            const API_VERSION: &'static str = <Self as $crate::Kind>::DEFINITION.api_version;
            const GROUP: &'static str = <Self as $crate::Kind>::DEFINITION.group();
            const KIND: &'static str = <Self as $crate::Kind>::DEFINITION.kind;
            const VERSION: &'static str = <Self as $crate::Kind>::DEFINITION.version();
            const URL_PATH_SEGMENT: &'static str = <Self as $crate::Kind>::DEFINITION.plural;
            type Scope = <$crate::__private::root::Namespaced<{ <$name as $crate::Kind>::DEFINITION.namespaced }>
                as $crate::__private::root::ScopeOf>::Scope;
        }

        impl $crate::__private::k8s_openapi::Metadata for $name {
            type Ty = $crate::__private::ObjectMeta;

            fn metadata(&self) -> &Self::Ty {
                &self.metadata
            }

            fn metadata_mut(&mut self) -> &mut Self::Ty {
                &mut self.metadata
            }
        }

        $crate::__private::impl_deserialize_and_schema!([] $name, read_with: owned_object);
        $crate::__private::impl_validate!([] $name);
    };
}

/// The field `namespaced` of a definition as a type, so that the scope is declared once.
#[derive(Debug)]
pub struct Namespaced<const NAMESPACED: bool>;

/// The scope type of k8s-openapi that a [`Namespaced`] stands for.
pub trait ScopeOf {
    /// That type.
    type Scope: ResourceScope;
}

impl ScopeOf for Namespaced<true> {
    type Scope = NamespaceResourceScope;
}

impl ScopeOf for Namespaced<false> {
    type Scope = ClusterResourceScope;
}

/// Writes a whole object.
pub fn write<K: Kind, S: Serializer>(object: &K, output: S) -> Result<S::Ok, S::Error> {
    write_with(object, BlankSpec::Unknown, output)
}

pub(crate) fn write_with<K: Kind, S: Serializer>(object: &K, spec: BlankSpec, output: S) -> Result<S::Ok, S::Error> {
    let mut map = output.serialize_map(None)?;
    write_header::<K, _>(&mut map)?;
    if !object.metadata().is_blank() {
        map.serialize_entry("metadata", object.metadata())?;
    }
    object.write_body(&mut map, spec)?;
    map.end()
}

/// Whether a spec is left out.
pub fn omits_spec<K: Kind, T: Field>(spec: &T, blank_spec: BlankSpec) -> bool {
    let is_wanted = blank_spec == BlankSpec::Present || requires_spec::<K>();
    let is_written = || spec.holds_only_zeros() || is_wanted && !spec.is_omitted();
    spec.is_blank() && (blank_spec == BlankSpec::Missing || !is_written())
}

/// Checks that the spec will be written, if the kind requires one.
pub fn check_spec<K: Kind, T: Field>(spec: &T) -> garde::Result {
    rules::required(requires_spec::<K>() && omits_spec::<K, T>(spec, BlankSpec::Unknown))
}

fn requires_spec<K: Kind>() -> bool {
    K::DEFINITION.required.contains(&"spec")
}

/// The schema of a root struct. `add_fields` adds what the declaration has.
pub fn schema<K: Kind>(add_fields: fn(Node) -> Node) -> Node {
    let string = |description| Node::of_type("string").describe(description);
    let root = Node::of_type("object")
        .optional("apiVersion", string("The group and version that the object is written in."))
        .optional("kind", string("The kind of the object."))
        .optional("metadata", Node::of_type("object"));
    let required = K::DEFINITION.required.iter().filter(|key| K::has_key(key));
    required.fold(add_fields(root), |root, key| root.push("required", *key))
}
