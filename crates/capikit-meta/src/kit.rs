//! The kit with which capikit's own kinds are made, for kinds of your own.
//!
//! Import all of it, because the macros need the rest. Besides capikit, depend on `garde` with its feature `derive`.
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
//!
//! # `#[api]`
//!
//! A field is `bool`, `i32`, `i64`, `String`, one of capikit's value types, an `#[api]` struct, an [`open_enum!`], or
//! k8s-openapi's `LabelSelector`, `ObjectReference`, `IntOrString` or `Quantity`; also in an `Option`, a `Vec` or a
//! `BTreeMap` with string keys. `Option` is optional, a list or map is optional and unset when empty, and anything else
//! is required. garde's `length`, `range`, `pattern` (of a static [`Pattern`]) and `inner` also reach the schema.
//!
//! | Option of `#[api(...)]` | Meaning |
//! | --- | --- |
//! | `non_empty`, `omit_empty` | On a struct: `{}` is not written, and with `non_empty` the schema refuses it |
//! | `atomic`, `keys(a, b)` | How server-side apply merges a struct or a list |
//! | `required` | A list that must be there |
//! | `rule(RULE)`, `default_value(x)` | A CEL [`Rule`]; a default of the schema |
//! | `recursive` | The field holds its own struct, which a CRD can only call free-form |
//! | `allow_empty`, `unbounded`, `any_value`, `except(V)` | A later version's type, under this one's looser schema |
//!
//! # `mapping!`
//!
//! Each field of the older struct has one line, which serves both directions; a field without one does not compile.
//! Fields of the hub that no line names are saved in the annotation.
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `a`, `a => b.c` | The field's place in the hub; blocks on the way come and go as needed |
//! | `[a, b] in c` | Short for `a => c.a, b => c.b` |
//! | `a as Step` | Converted by a [`Step`], which is carried through `Option`, `Vec` and maps |
//! | `a => self` | A struct whose fields are spread over the hub's struct |
//! | `a => _ "reason"` | The hub has no place for it; with `#[secret]` the loss hides the value |
//! | `a => super`, with `a.b => c` further out | A field that moves out of its struct |
//! | `#[key] a` | Identifies a list item in the annotation; without one, items go by position |
//! | `#[saved] a` | Repeated in the annotation, for other readers of it |
//!
//! | Head | Meaning |
//! | --- | --- |
//! | `A => B`, `A => B \| C` | How `A` converts wherever a line names no step |
//! | `#[kind] A => B` | The root of a kind, which becomes a [`Spoke`](crate::convert::Spoke); give a status `as Elided` |
//! | `#[kind(Earlier)] A => B` | The same, also reading annotations from when `Earlier` was the hub |
//! | `Name for A => B` | A second way to convert a pair, for `as Name` |
//! | `Name for A` | A step for a type that both versions share; other fields move as they are |

// The output of the macros starts its paths with this name, which a crate that depends only on `capikit` lacks.
#[doc(hidden)]
pub use crate as capikit_meta;

pub use crate::{
    api,
    cel_rule::{Rule, RuleReason},
    convert::{
        context::Context,
        step::{Auto, Step},
        steps::{ByName, Elided, FullLength, Named, Seconds, UnsetIsZero, ZeroIsUnset},
    },
    kind,
    kind::{Column, Definition},
    mapping, open_enum,
    pattern::Pattern,
};
