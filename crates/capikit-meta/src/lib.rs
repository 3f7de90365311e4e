//! What every version of Cluster API shares: the value types, the [`Kind`] trait and the conversion engine.
//!
//! Most programs reach these items through the `capikit` crate.

// The macros name this crate by its path, from inside it too.
extern crate self as capikit_meta;

mod cel_rule;
mod condition;
pub mod convert;
mod finding;
mod foreign;
pub mod kind;
pub mod kit;
mod open_enum;
mod path;
mod pattern;
mod read_error;
mod rules;
pub mod skew;
mod union;
mod value;
mod version;

pub use self::{
    condition::{Condition, ConditionStatus},
    finding::{Finding, Severity},
    kind::Kind,
    path::{FieldPath, ParseFieldPathError, Segment},
    read_error::{ReadError, from_json},
    value::{Base64, Duration, Json, OutOfRangeError, ParseDurationError, ParseTimeError, Time},
    version::{KubernetesVersion, ParseVersionError},
};

pub use capikit_macros::{api, mapping};

/// What the output of the macros refers to. Nothing else may use it, and it may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use capikit_codec::{
        BlankSpec, Block, Checker, Container, Field, Object, Root, garde, impl_deserialize_and_schema, impl_validate,
        limits,
        patterns::LazyRegex,
        read,
        schema::{Hint, Node, TypedNode},
        serde,
    };
    pub use capikit_macros::expand_kind;
    pub use k8s_openapi::{self, apimachinery::pkg::apis::meta::v1::ObjectMeta};

    pub use crate::{
        __impl_resource as impl_resource,
        convert::{
            context::{Context, at_fields, at_untraced_fields},
            fields::{key_in, key_in_block, missing_line},
            spoke::EarlierHub,
            step::{Auto, FieldStep, Step},
        },
    };

    pub mod foreign {
        pub use crate::foreign::*;
    }

    pub mod lost {
        pub use crate::convert::lost::*;
    }

    pub mod root {
        pub use crate::kind::root::*;
    }

    pub mod rules {
        pub use crate::rules::*;
    }

    pub mod union {
        pub use crate::union::*;
    }
}
