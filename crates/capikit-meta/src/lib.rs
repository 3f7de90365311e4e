//! What every version of Cluster API shares: the value types, the [`Kind`] trait and the conversion engine.
//!
//! Most programs reach these items through the `capikit` crate.

// The macros name this crate by its path, from inside it too.
extern crate self as capikit_meta;

mod condition;
mod controls;
pub mod convert;
mod field;
mod finding;
mod foreign;
mod json;
pub mod kind;
pub mod kit;
mod names;
mod numbers;
mod open_enum;
mod path;
mod pattern;
mod read;
mod redact;
mod rules;
mod schema;
mod selector;
pub mod skew;
mod value;
mod version;

pub use self::{
    condition::{Condition, ConditionStatus},
    finding::{Finding, Severity},
    kind::Kind,
    path::{FieldPath, Segment},
    read::{ReadError, from_json},
    value::{Base64, Duration, Json, ParseDurationError, ParseTimeError, Time},
    version::{KubernetesVersion, ParseVersionError},
};

pub use capikit_macros::{api, mapping};

/// What the macros and capikit's other crates need. Not covered by any promise of stability.
#[doc(hidden)]
pub mod __private {
    pub use k8s_openapi;
    pub use schemars;
    pub use serde;

    pub use crate::{
        controls::is_control_or_bidi,
        convert::{
            annotation::EarlierHub,
            context::Context,
            step::{Auto, Block, Lift, Step},
            steps::{FullLength, InPlace},
        },
        field::{Field, Object},
        json::{Members, Reader, Writer},
        kind::root::{Namespaced, ScopeOf, check_header, root_schema, write_header},
        numbers::whole_numbers,
        redact::{ELLIPSIS, shown_key, shown_path},
        schema::{Hint, Node},
    };

    /// The most JSON that one object may be. An API server takes 3 MiB.
    pub const MAX_OBJECT_BYTES: usize = 8 << 20;

    pub mod names {
        pub use crate::names::*;
    }

    pub mod selector {
        pub use crate::selector::*;
    }

    pub mod patterns {
        pub use crate::pattern::well_known::*;
    }

    pub mod read {
        pub use crate::read::{Key, object, owned, skip, value};
    }

    pub mod rules {
        pub use crate::rules::{except, present, spec, unique};
    }
}
