//! The `kind!` macro, which declares the root struct of a kind, and the helpers that its output calls.

use capikit_codec::schema::Node;
use k8s_openapi::{ClusterResourceScope, NamespaceResourceScope, ResourceScope};

use super::definition::Definition;

/// Declares the root struct of a kind: `metadata`, the given `spec` and, if given, an optional `status`.
///
/// The first line of the doc comment describes the kind in its CRD. [`kit`](crate::kit) has an example.
#[macro_export]
macro_rules! kind {
    (
        #[doc = $summary:literal] $(#[$doc:meta])*
        pub struct $name:ident { spec: $spec:ty $(, status: $status:ty)? }
        const DEFINITION = $definition:expr;
    ) => {
        #[doc = $summary] $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, ::garde::Validate)]
        pub struct $name {
            /// The name, labels and other standard metadata.
            #[garde(skip)]
            pub metadata: $crate::__private::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta,
            /// What the object should be.
            #[garde(dive, custom($crate::__private::rules::spec::<$name, _>))]
            pub spec: $spec,
            $(
                /// What its controller last saw.
                #[garde(dive)]
                pub status: Option<$status>,
            )?
        }

        const _: () = {
            use $crate::__private::serde::ser::SerializeMap;
            use $crate::{Kind, __private::{Field, Namespaced, Node, Object, Root, ScopeOf, k8s_openapi, read}};

            impl Kind for $name {
                const DEFINITION: $crate::kind::Definition = $definition;
            }

            impl Root for $name {
                fn write_body<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                    if !self.spec.is_blank() {
                        map.serialize_entry("spec", &self.spec)?;
                    }
                    $(if !<Option<$status>>::is_blank(&self.status) {
                        map.serialize_entry("status", &self.status)?;
                    })?
                    Ok(())
                }
            }

            impl Field for $name {
                fn is_blank(&self) -> bool {
                    self.spec.is_blank() $(&& <Option<$status>>::is_blank(&self.status))?
                }

                fn read<'de, D: $crate::__private::serde::Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                    read::object(self, input)
                }

                fn schema() -> Node {
                    $crate::__private::root_schema(&Self::DEFINITION, $summary, <$spec as Field>::schema())
                        $(.optional("status", <$status as Field>::schema()))?
                }
            }

            impl Object for $name {
                fn read_entry<'de, A: $crate::__private::serde::de::MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
                    match key {
                        "apiVersion" => read::check_header(Self::DEFINITION.api_version, map),
                        "kind" => read::check_header(Self::DEFINITION.kind, map),
                        "metadata" => read::value(&mut self.metadata, map),
                        "spec" => read::value(&mut self.spec, map),
                        $("status" => read::value::<Option<$status>, A>(&mut self.status, map),)?
                        _ => read::skip(map),
                    }
                }
            }

            impl $crate::__private::serde::Serialize for $name {
                fn serialize<S: $crate::__private::serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                    let mut map = output.serialize_map(None)?;
                    $crate::__private::write_header::<Self, _>(&mut map)?;
                    if !self.metadata.is_blank() {
                        map.serialize_entry("metadata", &self.metadata)?;
                    }
                    self.write_body(&mut map)?;
                    map.end()
                }
            }

            impl k8s_openapi::Resource for $name {
                const API_VERSION: &'static str = Self::DEFINITION.api_version;
                const GROUP: &'static str = Self::DEFINITION.group();
                const KIND: &'static str = Self::DEFINITION.kind;
                const VERSION: &'static str = Self::DEFINITION.version();
                const URL_PATH_SEGMENT: &'static str = Self::DEFINITION.plural;
                type Scope = <Namespaced<{ $name::DEFINITION.namespaced }> as ScopeOf>::Scope;
            }

            impl k8s_openapi::Metadata for $name {
                type Ty = k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

                fn metadata(&self) -> &Self::Ty {
                    &self.metadata
                }

                fn metadata_mut(&mut self) -> &mut Self::Ty {
                    &mut self.metadata
                }
            }

            $crate::__private::impl_deserialize_and_schema!([] $name);
        };
    };
}

/// [`Definition::namespaced`] as a type, so that the scope is declared once.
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

/// The schema of a root struct, without its status.
pub fn root_schema(definition: &Definition, summary: &str, spec: Node) -> Node {
    let root = Node::of_type("object")
        .describe(summary.trim())
        .optional(
            "apiVersion",
            Node::of_type("string").describe("The group and version that the object is written in."),
        )
        .optional("kind", Node::of_type("string").describe("The kind of the object."))
        .optional("metadata", Node::of_type("object"))
        .optional("spec", spec);
    if definition.required.is_empty() { root } else { root.with("required", definition.required) }
}
