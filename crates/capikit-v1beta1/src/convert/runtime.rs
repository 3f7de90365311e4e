//! Maps the fields of the kinds in `runtime.cluster.x-k8s.io` to the hub.

use capikit_meta::{kit::Elided, mapping};
use capikit_v1beta2::runtime as hub;

use crate::runtime::*;

mapping! {
    #[kind]
    ExtensionConfig => hub::ExtensionConfig { spec, status as Elided }

    ExtensionConfigSpec => hub::ExtensionConfigSpec { client_config, namespace_selector, settings }

    ExtensionConfigStatus => hub::ExtensionConfigStatus {
        handlers,
        conditions => deprecated.v1beta1.conditions,
        v1beta2 => self,
    }

    ExtensionHandler => hub::ExtensionHandler { #[key] name, request_hook, timeout_seconds, failure_policy }
}
