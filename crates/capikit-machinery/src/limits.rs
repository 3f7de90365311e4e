//! Bounds on the size of input.

/// The most bytes of JSON that capikit accepts as one object. An API server accepts 3 MiB.
pub const MAX_OBJECT_BYTES: usize = 8 << 20;
