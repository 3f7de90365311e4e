//! `exp.cluster.x-k8s.io/v1alpha3`: MachinePool, before it moved to `cluster.x-k8s.io`.
//!
//! No webhook can convert across groups. Files convert with [`MachinePool::into_hub`], and live objects move by the
//! plan of [`migration`].

mod machine_pool;
pub mod migration;

pub use self::machine_pool::MachinePool;
pub use crate::cluster::{MachinePoolSpec, MachinePoolStatus};
