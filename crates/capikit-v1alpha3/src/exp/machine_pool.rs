//! The MachinePool of the experimental group, and its conversion into the group `cluster.x-k8s.io`.

use capikit_meta::{
    FieldPath, Kind,
    convert::{Converted, Error, Report, Spoke, Warning},
    kind,
};
use capikit_v1beta2 as hub;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

use crate::cluster::{self, MachinePoolSpec, MachinePoolStatus};

const OLD_FINALIZER: &str = "machinepool.exp.cluster.x-k8s.io";
const NEW_FINALIZER: &str = "machinepool.cluster.x-k8s.io";
const EXPERIMENTAL_INFRASTRUCTURE: &str = "exp.infrastructure.cluster.x-k8s.io/";

kind! {
    /// Worker nodes that the provider manages as one group, in the API group where the kind began.
    pub struct MachinePool { spec: MachinePoolSpec, status: MachinePoolStatus }

    const DEFINITION = cluster::MachinePool::DEFINITION
        .at("exp.cluster.x-k8s.io/v1alpha3")
        .columns(cluster::MachinePool::DEFINITION.columns);
}

impl MachinePool {
    /// Converts to the hub, from where [`Spoke::from_hub`] leads to any other version.
    ///
    /// ```
    /// let mut old = capikit::v1alpha3::exp::MachinePool::default();
    /// old.metadata.finalizers = Some(vec!["machinepool.exp.cluster.x-k8s.io".into()]);
    ///
    /// let converted = old.into_hub()?;
    /// assert_eq!(converted.object.metadata.finalizers.unwrap(), ["machinepool.cluster.x-k8s.io"]);
    /// assert!(converted.report.warnings[0].message.contains("new object"));
    /// # Ok::<(), capikit::convert::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Spoke::into_hub`].
    pub fn into_hub(self) -> Result<Converted<hub::MachinePool>, Error> {
        let Converted { object, mut report } = self.into_new_group(hub::MachinePool::DEFINITION.api_version);
        let converted = object.into_hub()?;
        report.append(converted.report);
        Ok(Converted { object: converted.object, report })
    }

    /// The same pool at v1alpha3 of the new group. Its owners in the old group get the given `apiVersion`.
    #[doc(hidden)]
    pub fn into_new_group(self, owner_api_version: &str) -> Converted<cluster::MachinePool> {
        let Self { mut metadata, spec, status } = self;
        (metadata.uid, metadata.resource_version, metadata.self_link, metadata.managed_fields) =
            (None, None, None, None);
        if let Some(finalizers) = &mut metadata.finalizers {
            let has_new = finalizers.iter().any(|finalizer| finalizer == NEW_FINALIZER);
            finalizers.retain(|finalizer| !(has_new && finalizer == OLD_FINALIZER));
            finalizers
                .iter_mut()
                .filter(|finalizer| *finalizer == OLD_FINALIZER)
                .for_each(|old| *old = NEW_FINALIZER.into());
        }
        for owner in metadata.owner_references.iter_mut().flatten().filter(|owner| is_in_old_group(owner)) {
            owner.api_version = owner_api_version.to_owned();
        }

        let mut report = Report::default();
        report.warnings.push(Warning::new(
            FieldPath::from_iter(["apiVersion"]),
            "in cluster.x-k8s.io the server will see a new object, with a new uid, resourceVersion and managedFields; \
             move a live pool with the migration plan, because deleting the old one deletes what it owns",
        ));
        let machine = spec.template.spec.as_ref();
        let infrastructure = machine.and_then(|machine| machine.infrastructure_ref.api_version.as_deref());
        if infrastructure.is_some_and(|api_version| api_version.starts_with(EXPERIMENTAL_INFRASTRUCTURE)) {
            report.warnings.push(Warning::new(
                FieldPath::from_iter(["spec", "template", "spec", "infrastructureRef", "apiVersion"]),
                "still refers to exp.infrastructure.cluster.x-k8s.io, which is the provider's to move; \
                 change the group here once it has",
            ));
        }
        Converted { object: cluster::MachinePool { metadata, spec, status }, report }
    }
}

pub(super) fn is_in_old_group(owner: &OwnerReference) -> bool {
    owner.api_version.split('/').next() == Some(MachinePool::DEFINITION.group())
}
