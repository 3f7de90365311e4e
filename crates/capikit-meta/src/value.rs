//! The types of fields that have a syntax of their own: times, durations, base64 and free-form JSON.

mod base64;
mod duration;
mod json;
mod out_of_range;
mod string_field;
mod time;

pub use self::{
    base64::Base64,
    duration::{Duration, ParseDurationError},
    json::Json,
    out_of_range::OutOfRangeError,
    time::{ParseTimeError, Time},
};
