//! The kit with which capikit's own kinds are made, for kinds of your own.
//!
//! Import all of it, because the macros need the rest. The manual's page `docs/kit.md` leads from an empty crate to a
//! conversion webhook, and lists every field type, every option of `#[api]` and every form of a line of `mapping!`.
//!
//! ```
//! use capikit::{Duration, convert::{Spoke, TargetVersion}, kit::*};
//!
//! kind! {
//!     /// A load balancer.
//!     pub struct Balancer { spec: BalancerSpec }
//!     const DEFINITION = Definition::new("example.com/v2", "Balancer", "balancers");
//! }
//!
//! /// How a balancer treats connections.
//! #[api]
//! pub struct BalancerSpec {
//!     /// How long a connection may be idle.
//!     #[garde(range(min = 0))]
//!     pub idle_seconds: Option<i32>,
//!     /// Whether a client always gets the same server. Only v2 has this, so v1 carries it in an annotation.
//!     pub sticky: Option<bool>,
//! }
//!
//! kind! {
//!     /// A load balancer.
//!     pub struct OldBalancer { spec: OldBalancerSpec }
//!     const DEFINITION = Balancer::DEFINITION.at("example.com/v1");
//! }
//!
//! /// How a balancer treats connections.
//! #[api]
//! pub struct OldBalancerSpec {
//!     /// How long a connection may be idle.
//!     pub idle: Option<Duration>,
//! }
//!
//! mapping! {
//!     #[kind]
//!     OldBalancer => Balancer { spec }
//!
//!     OldBalancerSpec => BalancerSpec { idle => idle_seconds as Seconds }
//! }
//!
//! let new = Balancer { spec: BalancerSpec { idle_seconds: Some(90), sticky: Some(true) }, ..Default::default() };
//! let old = OldBalancer::from_hub(new.clone(), &TargetVersion)?.object;
//! assert_eq!(old.spec.idle, Some(Duration::from_secs(90)));
//! assert_eq!(old.into_hub()?.object, new);
//! # Ok::<(), capikit::convert::Error>(())
//! ```

// The output of the macros starts its paths with this name, which a crate that depends only on `capikit` lacks.
#[doc(hidden)]
pub use crate as capikit_meta;

pub use crate::{
    api,
    cel_rule::{Rule, RuleReason},
    convert::{
        context::Context,
        step::{Auto, Step},
        steps::{ByName, Elided, Named, Seconds, UnsetIsZero, ZeroIsUnset},
    },
    kind,
    kind::{Column, Definition},
    mapping, open_enum,
    pattern::Pattern,
};
