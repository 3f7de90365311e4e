//! Declares enums of strings that keep an unknown value, so that an object from a newer release can still be read.

/// Declares an enum of strings with an `Other` variant. A variant is spelled as its name, or as the string after `=`.
///
/// ```
/// capikit::kit::open_enum! {
///     /// How traffic is carried.
///     pub enum Protocol {
///         /// With connections.
///         Tcp = "TCP",
///     }
/// }
///
/// assert_eq!(Protocol::from("TCP"), Protocol::Tcp);
/// assert_eq!(Protocol::from("SCTP"), Protocol::Other("SCTP".into()));
/// ```
#[macro_export]
macro_rules! open_enum {
    (@spelling $variant:ident) => { stringify!($variant) };
    (@spelling $variant:ident $spelling:literal) => { $spelling };
    ($(
        $(#[$doc:meta])*
        $visibility:vis enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident $(= $spelling:literal)?),+ $(,)? }
    )+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$variant_doc])* $variant,)+
            /// A value that this release does not know. The default is the empty one, which stands for unset.
            Other(String),
        }

        impl $name {
            const KNOWN: &[&str] = &[$($crate::open_enum!(@spelling $variant $($spelling)?)),+];

            /// The value as JSON spells it.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $crate::open_enum!(@spelling $variant $($spelling)?),)+
                    Self::Other(other) => other,
                }
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                match text {
                    $($crate::open_enum!(@spelling $variant $($spelling)?) => Self::$variant,)+
                    other => Self::Other(other.to_owned()),
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::Other(String::new())
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl $crate::__private::serde::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(&self, output: S) -> ::std::result::Result<S::Ok, S::Error> {
                output.serialize_str(self.as_str())
            }
        }

        impl $crate::__private::garde::rules::length::chars::HasChars for $name {
            fn num_chars(&self) -> usize {
                self.as_str().chars().count()
            }
        }

        #[diagnostic::do_not_recommend]
        impl $crate::__private::Field for $name {
            fn is_blank(&self) -> bool {
                self.as_str().is_empty()
            }

            #[inline]
            fn is_omitted(&self) -> bool {
                self.as_str().is_empty()
            }

            fn read<'de, D: $crate::__private::serde::Deserializer<'de>>(&mut self, input: D) -> ::std::result::Result<(), D::Error> {
                let text: Option<$crate::__private::read::Key<'_>> = $crate::__private::serde::Deserialize::deserialize(input)?;
                *self = text.map(|text| Self::from(&*text.0)).unwrap_or_default();
                Ok(())
            }

            fn check_fields(&self, checker: &mut $crate::__private::Checker<'_>) {
                if !self.as_str().is_empty() && !Self::KNOWN.contains(&self.as_str()) {
                    checker.add(Err($crate::__private::rules::not_one_of(Self::KNOWN)));
                }
            }

            fn schema() -> $crate::__private::Node {
                $crate::__private::Node::of_type("string").with("enum", Self::KNOWN)
            }
        }

        $crate::__private::impl_deserialize_and_schema!([] $name);
        $crate::__private::impl_validate!([] $name);
    )+};
}
