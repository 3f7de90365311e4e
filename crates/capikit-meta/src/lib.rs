//! What every version of Cluster API shares: the value types, the [`Kind`] trait and the conversion engine.
//!
//! Most programs reach these items through the `capikit` crate.

// The macros name this crate by its path, from inside it too.
extern crate self as capikit_meta;

mod cel_rule;
mod condition;
pub mod convert;
mod finding;
pub mod kind;
pub mod kit;
mod open_enum;
mod path;
mod pattern;
mod read_error;
mod rules;
pub mod skew;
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
        Block, Field, Object, Root, impl_deserialize_and_schema, read,
        schema::{Hint, Node},
        serde, write_header,
    };
    pub use k8s_openapi;

    pub use crate::{
        convert::{
            context::Context,
            spoke::EarlierHub,
            step::{Auto, FieldStep, Step},
        },
        kind::root::{Namespaced, ScopeOf, root_schema},
    };

    pub mod rules {
        pub use crate::rules::{except, present, spec, unique};
    }
}
