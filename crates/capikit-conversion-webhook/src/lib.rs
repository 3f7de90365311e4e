//! The handler of ConversionReviews, in a crate of its own so that a provider can have it without validation.
//!
//! The facade's feature `conversion-webhook` exports [`ConversionHandler`] and [`RequestError`] as `capikit::webhook`.
//! With the feature `webhook`, the same paths lead to the types of capikit-webhook, which wrap these. Any method that
//! is added here must therefore be added there too.
//!
//! This crate is internal to capikit. Apart from those two types, it may change in any release.

mod handler;
mod objects;
mod parallel;
mod request;
mod threads;

pub use self::{
    handler::{ConversionHandler, with_workers},
    request::{RequestError, read_review},
};
