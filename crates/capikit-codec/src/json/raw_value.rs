//! The convention by which serde_json's `RawValue` exchanges unparsed text with a reader or writer.

/// The struct name that asks for the text of a value. Formats other than JSON take it for a plain newtype.
pub const RAW_VALUE: &str = "$serde_json::private::RawValue";
