//! `runtime.cluster.x-k8s.io/v1alpha1`: extension servers that Cluster API calls.

mod extension_config;

pub use capikit_v1beta2::runtime::{ClientConfig, FailurePolicy, GroupVersionHook, ServiceReference};

pub use self::extension_config::*;
