//! Checks and lookups that the rules of several kinds are made of. Nothing here imports from `kinds`.

pub(crate) mod cluster;
pub(crate) mod groups;
pub(crate) mod immutable;
pub(crate) mod machine;
pub(crate) mod machine_kinds;
pub(crate) mod message;
pub(crate) mod metadata;
pub(crate) mod selector;
