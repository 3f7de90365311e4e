//! The rules on `machineNaming.template`, the Go template for the names of Machines. MachineSet, MachineDeployment,
//! KubeadmControlPlane and KubeadmControlPlaneTemplate have them.

use capikit_class::naming::check_template;
use capikit_meta::Kind;
use capikit_v1beta2::cluster::MachineNamingSpec;
use serde_json::json;

use crate::{
    check::{Check, path},
    rule::{CheckRule, rules},
};

const RANDOM: &str = "{{ .random }}";

/// A kind with a `machineNaming`.
pub(in crate::kinds) trait NamesMachines: Kind {
    /// The dotted path of `machineNaming` in the object.
    const NAMING: &str;
    /// The template's name for the object that creates the Machines: `machineSet` in `{{ .machineSet.name }}`.
    const OWNER: &str;

    /// The `machineNaming` block; `None` if it is unset, or is not checked in this request.
    fn naming(&self, check: &Check<'_, Self>) -> Option<&MachineNamingSpec>;
}

pub(in crate::kinds) fn checks<K: NamesMachines>() -> Vec<CheckRule<K>> {
    rules![
        /// `machineNaming.template` has `{{ .random }}` in it, spaced just so.
        naming_random,
        /// `machineNaming.template` runs as a Go template and gives a name that an object can have.
        naming_template,
    ]
}

fn text<'a, K: NamesMachines>(object: &'a K, check: &Check<'_, K>) -> Option<&'a str> {
    object.naming(check)?.template.as_deref().filter(|text| !text.is_empty())
}

fn naming_random<K: NamesMachines>(object: &K, check: &mut Check<'_, K>) {
    if text(object, check).is_some_and(|text| !text.contains(RANDOM)) {
        let message = format!("must contain `{RANDOM}`, with these spaces, so that no two Machines get one name");
        check.error(path(K::NAMING).join("template"), message);
    }
}

fn naming_template<K: NamesMachines>(object: &K, check: &mut Check<'_, K>) {
    if let Some(text) = text(object, check)
        && let Err(why) = check_template(text, &json!({ K::OWNER: { "name": K::OWNER.to_lowercase() } }))
    {
        check.error(path(K::NAMING).join("template"), why);
    }
}
