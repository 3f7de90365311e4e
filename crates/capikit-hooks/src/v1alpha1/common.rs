//! The responses and values that several hooks share.

use std::time::Duration;

use capikit_meta::{api, open_enum};

use super::declare::response;

open_enum! {
    /// Whether a handler did its job.
    pub enum ResponseStatus {
        /// It did, even if it asks Cluster API to wait.
        Success,
        /// It did not. The operation stops and is tried again later, whatever the failure policy.
        Failure,
    }

    /// The format of a patch.
    pub enum PatchType {
        /// A list of operations (RFC 6902).
        JsonPatch = "JSONPatch",
        /// An object that is merged into the original (RFC 7386).
        JsonMergePatch = "JSONMergePatch",
    }
}

response! {
    /// The response of a hook that has nothing to tell but its status.
    pub struct CommonResponse {}

    /// The response of a hook that can hold an operation back.
    pub struct RetryResponse {
        /// How long Cluster API waits before it asks again. With 0 the operation goes on.
        pub retry_after_seconds: i32,
    }
}

impl RetryResponse {
    /// Lets the operation go on. For UpdateMachine, it says that the update is complete.
    pub fn proceed() -> Self {
        Self { status: ResponseStatus::Success, ..Self::default() }
    }

    /// Holds the operation back, and has Cluster API ask again after the delay.
    ///
    /// The delay is rounded up to whole seconds and is at least one, because 0 would let the operation go on.
    ///
    /// ```
    /// # use capikit::hooks::v1alpha1::RetryResponse;
    /// let response = RetryResponse::retry_after(std::time::Duration::from_millis(1500), "a backup is running");
    /// assert_eq!(response.retry_after_seconds, 2);
    /// ```
    pub fn retry_after(delay: Duration, reason: impl Into<String>) -> Self {
        let seconds = i32::try_from(delay.as_nanos().div_ceil(1_000_000_000)).unwrap_or(i32::MAX);
        Self { retry_after_seconds: seconds.max(1), message: Some(reason.into()), ..Self::proceed() }
    }
}

/// One step of an upgrade.
#[api]
pub struct UpgradeStep {
    /// The Kubernetes version that the step leads to.
    pub version: String,
}
