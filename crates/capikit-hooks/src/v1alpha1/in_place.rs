//! The hooks that change a machine where it stands, instead of replacing it.

use capikit_meta::{Base64, Json};
use capikit_v1beta2::{Machine, MachineSet};

use super::{
    PatchType, RetryResponse,
    declare::{confidential, request, response},
};

request! {
    /// Asks which of the changes to a Machine the extension can make in place.
    pub struct CanUpdateMachineRequest {
        /// The objects as they are.
        pub current: MachineObjects,
        /// The objects as they should become.
        pub desired: MachineObjects,
    }
    Hook(CanUpdateMachine) -> CanUpdateMachineResponse;
    Debug();

    /// Asks which of the changes to a MachineSet the extension can make to its Machines in place.
    pub struct CanUpdateMachineSetRequest {
        /// The objects as they are.
        pub current: MachineSetObjects,
        /// The objects as they should become.
        pub desired: MachineSetObjects,
    }
    Hook(CanUpdateMachineSet) -> CanUpdateMachineSetResponse;
    Debug();

    /// Has the extension update a Machine. It is sent again for as long as the response asks for a retry.
    pub struct UpdateMachineRequest {
        /// The objects as they should become.
        pub desired: MachineObjects,
    }
    Hook(UpdateMachine) -> RetryResponse;
    Debug();
}

response! {
    /// The changes that the extension can make, as patches to the current objects. If the patched specs still differ
    /// from the desired ones, the Machine is replaced.
    pub struct CanUpdateMachineResponse {
        /// The changes to the Machine.
        pub machine_patch: Option<Patch>,
        /// The changes to its infrastructure.
        pub infrastructure_machine_patch: Option<Patch>,
        /// The changes to its bootstrap configuration.
        pub bootstrap_config_patch: Option<Patch>,
    }

    /// Like [`CanUpdateMachineResponse`], for what is under `spec.template.spec` of each object.
    pub struct CanUpdateMachineSetResponse {
        /// The changes to the MachineSet.
        pub machine_set_patch: Option<Patch>,
        /// The changes to its infrastructure template.
        pub infrastructure_machine_template_patch: Option<Patch>,
        /// The changes to its bootstrap template.
        pub bootstrap_config_template_patch: Option<Patch>,
    }
}

confidential! {
    /// A Machine and the objects that it refers to.
    pub struct MachineObjects {
        /// The Machine.
        pub machine: Machine,
        /// The object of its infrastructure provider.
        pub infrastructure_machine: Json,
        /// The object of its bootstrap provider, if it has one.
        pub bootstrap_config: Option<Json>,
    }
    Debug();

    /// A MachineSet and the templates that it refers to.
    pub struct MachineSetObjects {
        /// The MachineSet.
        pub machine_set: MachineSet,
        /// The template of its infrastructure provider.
        pub infrastructure_machine_template: Json,
        /// The template of its bootstrap provider, if it has one.
        pub bootstrap_config_template: Option<Json>,
    }
    Debug();

    /// A change to one object.
    pub struct Patch {
        /// Its format.
        pub patch_type: PatchType,
        /// Its JSON text.
        pub patch: Base64,
    }
    Debug(patch_type);
}
