//! Mappers and filters for `Controller::watches`.
//!
//! A mapper tells which of a controller's objects to reconcile when another object changes. A [`Filter`] before it
//! drops the changes that do not matter.
//!
//! ```no_run
//! use capikit::runtime::watch::{self, Filter};
//! use capikit::v1beta2::{Cluster, KubeadmConfig, Machine};
//! use kube::{Api, runtime::Controller};
//!
//! # fn run(client: kube::Client) -> Result<(), capikit::runtime::Error> {
//! let config = watch::labelled("team-a")?;
//! let controller = Controller::new(Api::<KubeadmConfig>::all(client.clone()), config.clone());
//! let members = Filter::pause_changed().or(Filter::provisioned()).then(watch::members(controller.store()));
//! let controller = controller
//!     .watches(Api::<Machine>::all(client.clone()), config.clone(), watch::referenced)
//!     .watches(Api::<Cluster>::all(client), config, members);
//! # Ok(())
//! # }
//! ```

mod filter;

use capikit_machinery::names;
use capikit_v1beta2::{
    Cluster, Machine, MachinePool,
    cluster::{ContractVersionedObjectReference as Reference, MachineSpec},
    labels, relations,
};
use kube::{
    Resource,
    runtime::{
        reflector::{ObjectRef, Store},
        watcher,
    },
};

pub use self::filter::Filter;
use crate::error::Error;

/// Maps a Cluster, Machine or MachinePool to the object of your kind that it refers to: its infrastructure, its control
/// plane or its bootstrap configuration.
pub fn referenced<K: Resource<DynamicType = ()>>(referrer: impl Referrer) -> Option<ObjectRef<K>> {
    let is_ours = |to: &&Reference| to.api_group == K::group(&()) && to.kind == K::kind(&());
    let reference = referrer.references().into_iter().flatten().find(is_ours)?;
    Some(ObjectRef::new(&reference.name).within(referrer.meta().namespace.as_deref()?))
}

/// Maps a Cluster to all of its objects in a controller's store, as [`relations::cluster_of`] assigns them.
pub fn members<K>(store: Store<K>) -> impl Fn(Cluster) -> Vec<ObjectRef<K>> + Send + Sync + 'static
where
    K: Resource<DynamicType = ()> + Clone + Send + Sync + 'static,
{
    move |cluster| {
        let belongs = |object: &K| {
            let namespace = &object.meta().namespace;
            (namespace.is_none() || *namespace == cluster.metadata.namespace)
                && relations::cluster_of(object).is_some_and(|key| Some(key.name) == cluster.metadata.name)
        };
        store.state_filter(belongs).iter().map(|object| ObjectRef::from_obj(&**object)).collect()
    }
}

/// Watches only the objects that have this value in the label `cluster.x-k8s.io/watch-filter`; all if it is empty.
///
/// The API server does the filtering, so this also works for a controller's own kind.
///
/// # Errors
///
/// No label can have this value.
pub fn labelled(watch_filter: &str) -> Result<watcher::Config, Error> {
    names::label_value(watch_filter).map_err(|why| Error::unusable(format!("filter by {watch_filter:?}"), why))?;
    Ok(match watch_filter {
        "" => watcher::Config::default(),
        value => watcher::Config::default().labels(&format!("{}={value}", labels::WATCH_FILTER)),
    })
}

/// A kind that refers to providers' objects: `Cluster`, `Machine` or `MachinePool`.
pub trait Referrer: Resource + sealed::References {}

impl<T: Resource + sealed::References> Referrer for T {}

mod sealed {
    use super::{Cluster, Machine, MachinePool, MachineSpec, Reference};

    pub trait References {
        fn references(&self) -> [Option<&Reference>; 2];
    }

    impl References for Cluster {
        fn references(&self) -> [Option<&Reference>; 2] {
            [self.spec.infrastructure_ref.as_ref(), self.spec.control_plane_ref.as_ref()]
        }
    }

    impl References for Machine {
        fn references(&self) -> [Option<&Reference>; 2] {
            of_machine(&self.spec)
        }
    }

    impl References for MachinePool {
        fn references(&self) -> [Option<&Reference>; 2] {
            of_machine(&self.spec.template.spec)
        }
    }

    fn of_machine(spec: &MachineSpec) -> [Option<&Reference>; 2] {
        [Some(&spec.infrastructure_ref), spec.bootstrap.config_ref.as_ref()]
    }
}
