//! The way out of an API group that a kind has left.

use capikit_meta::{__private::Reader, convert::Converted};
use capikit_v1alpha3::exp;

use super::{Step, unwritable};
use crate::VersionInfo;

pub(crate) struct Retired {
    /// Its index is that of the version which [`Self::leave`] gives.
    pub(crate) info: VersionInfo,
    /// Moves an object to the new group. It is on its way to the given `apiVersion`.
    pub(super) leave: fn(&str, &str) -> Step<Converted<String>>,
}

impl Retired {
    /// The experimental MachinePool, which becomes that of v1alpha3, the oldest version.
    pub(crate) fn machine_pool() -> Self {
        let leave = |json: &str, api_version: &str| {
            let old: exp::MachinePool = Reader::whole(json)?;
            let Converted { object, report } = old.into_new_group(api_version);
            Ok(Converted { object: serde_json::to_string(&object).map_err(unwritable)?, report })
        };
        Self { info: VersionInfo::new::<exp::MachinePool>(0), leave }
    }
}
