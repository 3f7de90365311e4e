//! The macros that add what repeats around the fields of requests and responses.

/// Declares a struct that is read as tolerantly as an `#[api]` struct, and whose `Debug` shows only the listed fields.
/// `#[api]` itself would show them all. A field that has its default value is not written.
macro_rules! confidential {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $type:ty,)* }
        Debug($($shown:ident),*);
    )+) => {$(
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(default, expecting = "an object", rename_all = "camelCase")]
        pub struct $name {$(
            $(#[$field_doc])*
            #[serde(deserialize_with = "capikit_codec::read::owned", skip_serializing_if = "super::declare::is_default")]
            pub $field: $type,
        )*}

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($shown), &self.$shown))*.finish_non_exhaustive()
            }
        }

        #[doc(hidden)]
        impl capikit_codec::Field for $name {
            fn is_blank(&self) -> bool {
                super::declare::is_default(self)
            }

            fn read<'de, D: serde::Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                serde::Deserialize::deserialize(input).map(|read: Option<Self>| *self = read.unwrap_or_default())
            }

            fn schema() -> capikit_codec::schema::Node {
                capikit_codec::schema::Node::free_form()
            }
        }
    )+};
}

/// Declares the request of a hook, with the fields that all requests have before its own.
macro_rules! request {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident { $($fields:tt)* }
        Hook($hook:ident) -> $response:ty;
        Debug($($shown:ident),*);
    )+) => {$(
        super::declare::confidential! {
            $(#[$doc])*
            pub struct $name {
                /// The group and version of the request. A client fills it in.
                pub api_version: Option<String>,
                /// The name of the hook, followed by `Request`. A client fills it in.
                pub kind: Option<String>,
                /// The settings of the ExtensionConfig, and over them those of the class's patch, if one is calling.
                pub settings: std::collections::BTreeMap<String, String>,
                $($fields)*
            }
            Debug($($shown),*);
        }

        impl crate::hook::Hook for $name {
            const NAME: &'static str = stringify!($hook);
            type Response = $response;
        }

        impl crate::hook::Request for $name {
            fn complete(&mut self, settings: &std::collections::BTreeMap<String, String>) {
                self.api_version = Some(super::API_VERSION.into());
                self.kind = Some(stringify!($name).into());
                let own = std::mem::replace(&mut self.settings, settings.clone());
                self.settings.extend(own);
            }
        }
    )+};
}

/// Declares a response, with the fields that all responses have before its own.
macro_rules! response {
    ($($(#[$doc:meta])* pub struct $name:ident { $($fields:tt)* })+) => {$(
        $(#[$doc])*
        #[capikit_meta::api]
        pub struct $name {
            /// The group and version of the response. The server fills it in.
            pub api_version: Option<String>,
            /// The name of the hook, followed by `Response`. The server fills it in.
            pub kind: Option<String>,
            /// Whether the handler succeeded. The server sends `Success` if a handler leaves this unset.
            pub status: super::ResponseStatus,
            /// A remark for people, which can end up in conditions and logs.
            pub message: Option<String>,
            $($fields)*
        }

        impl crate::hook::Response for $name {
            fn complete(&mut self, hook: &str) {
                self.api_version = Some(super::API_VERSION.into());
                self.kind = Some(format!("{hook}Response"));
                if self.status.as_str().is_empty() {
                    self.status = super::ResponseStatus::Success;
                }
            }

            fn outcome(&self) -> (&super::ResponseStatus, &str) {
                (&self.status, self.message.as_deref().unwrap_or_default())
            }
        }
    )+};
}

pub(super) use confidential;
pub(super) use request;
pub(super) use response;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
