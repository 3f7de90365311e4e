//! The provider's kinds at both versions, and where each field of the older one went.

pub mod v1alpha1;
pub mod v1alpha2;

use capikit::{
    kit::*,
    scheme::{Family, Scheme},
};

use self::{v1alpha1 as old, v1alpha2 as hub};

pub fn scheme() -> Scheme {
    Scheme::default()
        .with(Family::<hub::DemoCluster>::default().spoke::<old::DemoCluster>())
        .with(Family::<hub::DemoClusterTemplate>::default().spoke::<old::DemoClusterTemplate>())
        .with(Family::<hub::DemoMachine>::default().spoke::<old::DemoMachine>())
        .with(Family::<hub::DemoMachineTemplate>::default().spoke::<old::DemoMachineTemplate>())
}

mapping! {
    #[kind] old::DemoCluster => hub::DemoCluster { spec, status }
    #[kind] old::DemoClusterTemplate => hub::DemoClusterTemplate { spec }
    #[kind] old::DemoMachine => hub::DemoMachine { spec, status }
    #[kind] old::DemoMachineTemplate => hub::DemoMachineTemplate { spec }

    old::DemoClusterSpec => hub::DemoClusterSpec { availability_zones => zones, control_plane_endpoint }
    old::DemoClusterTemplateSpec => hub::DemoClusterTemplateSpec { template }
    old::DemoClusterTemplateResource => hub::DemoClusterTemplateResource { metadata, spec }

    // v1alpha1 has no size, so that travels in the conversion annotation.
    old::DemoMachineSpec => hub::DemoMachineSpec { provider_id, image, boot_time => boot_seconds as Seconds }
    old::DemoMachineTemplateSpec => hub::DemoMachineTemplateSpec { template }
    old::DemoMachineTemplateResource => hub::DemoMachineTemplateResource { metadata, spec }
}
