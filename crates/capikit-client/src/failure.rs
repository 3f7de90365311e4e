//! Describes a failed request to the API server without quoting anything.
//!
//! kube's own messages can hold the output of a credential plugin, a proxy's URL with its password, or an object.

use std::{error::Error, io, iter};

use kube::{client::AuthError, core::Status, runtime::watcher};

/// Why a request failed, in words that are safe to log.
pub fn describe(error: &kube::Error) -> String {
    let causes = || iter::successors(Some::<&dyn Error>(error), |cause| (*cause).source());
    match error {
        kube::Error::Api(status) => format!("status {}", status.code),
        kube::Error::SerdeError(_) | kube::Error::FromUtf8(_) => "the API server's answer cannot be read".to_owned(),
        _ if causes().any(|cause| cause.is::<AuthError>()) => "the client cannot get its credentials".to_owned(),
        // The operating system and TLS report through this type, and neither has seen the request.
        _ => match causes().find_map(|cause| cause.downcast_ref::<io::Error>()) {
            Some(cause) => format!("the connection failed: {cause}"),
            None => "the connection failed".to_owned(),
        },
    }
}

/// Whether the API server serves the kind, but has no such object. Its 404 for a kind names no object.
pub fn is_missing_object(status: &Status) -> bool {
    status.code == 404 && status.details.as_ref().is_some_and(|details| !details.name.is_empty())
}

/// Why a watch failed, in words that are safe to log.
pub fn describe_watch(error: &watcher::Error) -> String {
    use watcher::Error::{InitialListFailed, NoResourceVersion, WatchError, WatchFailed, WatchStartFailed};
    match error {
        InitialListFailed(error) | WatchStartFailed(error) | WatchFailed(error) => describe(error),
        WatchError(status) => format!("status {}", status.code),
        NoResourceVersion => error.to_string(),
    }
}

/// Any error with its sources, down to the first that comes from kube.
pub fn describe_with_sources(error: &(dyn Error + 'static)) -> String {
    let mut texts = Vec::new();
    for cause in iter::successors(Some(error), |cause| (*cause).source()) {
        if let Some(from_kube) = cause.downcast_ref() {
            texts.push(format!("a request to the API server failed: {}", describe(from_kube)));
            break;
        }
        texts.push(cause.to_string());
    }
    texts.join(": ")
}
