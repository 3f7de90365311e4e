//! `runtime.cluster.x-k8s.io/v1beta2`: extension servers that Cluster API calls.

mod extension_config;

pub use self::extension_config::*;
