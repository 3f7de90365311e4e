//! Moving a live MachinePool to its new group, without losing what it owns.
//!
//! [`plan`] is a pure function of what the server holds now. After an interruption, read the objects again and plan
//! again: only the remaining steps come back. Stop the old group's controller first, or it undoes them.
//!
//! ```
//! use capikit::v1alpha3::exp::{MachinePool, migration::{self, Step}};
//!
//! let mut old = MachinePool::default();
//! old.metadata.name = Some("workers".into());
//!
//! let plan = migration::plan(Some(&old), None, &[])?;
//! assert!(matches!(plan.steps[..], [Step::CreateNew(_), Step::DeleteOld, Step::PatchNew(_)]));
//! # Ok::<(), migration::Error>(())
//! ```

use capikit_meta::{
    Kind,
    convert::{self, Converted, Report},
};
use capikit_v1beta2::{self as hub, annotations::PAUSED};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde_json::{Value, json};

use super::machine_pool::{MachinePool, is_in_old_group};

/// Controllers only ask whether the annotation is there, so its value can tell our pause from the owner's.
const PAUSED_BY_US: &str = "moving-from-exp.cluster.x-k8s.io";

/// The server's own finalizer, while it releases the dependents of an object.
const ORPHAN: &str = "orphan";

/// An object in the pool's namespace that the pool may own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Dependent {
    /// Its group and version.
    pub api_version: String,
    /// Its kind.
    pub kind: String,
    /// Its metadata as the server has it.
    pub metadata: ObjectMeta,
}

impl Dependent {
    /// A dependent of any kind.
    pub fn new(api_version: impl Into<String>, kind: impl Into<String>, metadata: ObjectMeta) -> Self {
        Self { api_version: api_version.into(), kind: kind.into(), metadata }
    }

    /// The JSON merge patch that hands it from the old pool to the new one, as the server returned that.
    ///
    /// The server refuses the patch if the dependent has changed since it was read.
    pub fn patch(&self, new: &hub::MachinePool) -> Value {
        let (name, uid) = (name(&new.metadata), new.metadata.uid.clone().unwrap_or_default());
        let mut owners = self.metadata.owner_references.clone().unwrap_or_default();
        if let Some(old) = owners.iter().find(|owner| is_old_pool(owner, name)).cloned() {
            owners.retain(|owner| !is_old_pool(owner, name) && owner.uid != uid);
            owners.push(OwnerReference { api_version: hub::MachinePool::DEFINITION.api_version.into(), uid, ..old });
        }
        patch(&self.metadata, "ownerReferences", json!(owners))
    }
}

/// What is left to do, in order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// Empty once the pool has moved.
    pub steps: Vec<Step>,
    /// What converting the pool loses, if the plan creates it.
    pub report: Report,
}

/// One request to the server. Each must have succeeded before the next is made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Create the new pool, which is paused.
    CreateNew(Box<hub::MachinePool>),
    /// Apply [`Dependent::patch`] to this object.
    Repoint(Box<Dependent>),
    /// Apply this JSON merge patch to the old pool. It drops the finalizers, whose work would delete the machines.
    PatchOld(Value),
    /// Delete the old pool with the propagation policy `Orphan`, which spares a dependent that the caller missed.
    /// Then wait until it is gone.
    DeleteOld,
    /// Apply this JSON merge patch to the new pool. It pauses or unpauses it.
    PatchNew(Value),
}

/// Why there is no plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pool is in neither group.
    #[error("there is no such MachinePool in either group")]
    NoPool,
    /// Someone is deleting the pool, and moving it would undo that.
    #[error("the MachinePool is being deleted; let that finish")]
    BeingDeleted,
    /// The pools are two different ones.
    #[error("a MachinePool of this name in cluster.x-k8s.io belongs to the Cluster {0}; rename one of the two")]
    NameTaken(String),
    /// The old pool cannot be converted.
    #[error(transparent)]
    Convert(#[from] convert::Error),
}

/// Plans the move from the pool in the old group, the one of the same name in the new group, and their neighbors.
///
/// Objects that the old pool does not own may be among the `dependents`. At no step are both pools unpaused, and a
/// pool that its owner had paused stays so.
///
/// # Errors
///
/// There is no pool, it is being deleted, its name is taken, or it cannot be converted.
pub fn plan(
    old: Option<&MachinePool>,
    new: Option<&hub::MachinePool>,
    dependents: &[Dependent],
) -> Result<Plan, Error> {
    let current = new.map(|new| &new.metadata).or(old.map(|old| &old.metadata)).ok_or(Error::NoPool)?;
    if current.deletion_timestamp.is_some() {
        return Err(Error::BeingDeleted);
    }
    let mut plan = Plan::default();

    let owners_pause = old.and_then(|old| pause(&old.metadata));
    let mut new_pause = new.and_then(|new| pause(&new.metadata));
    match (old, new) {
        (Some(old), None) => {
            let Converted { object: mut pool, report } = old.clone().into_hub()?;
            let value = new_pause.insert(owners_pause.unwrap_or(PAUSED_BY_US));
            pool.metadata.annotations.get_or_insert_default().insert(PAUSED.into(), (*value).into());
            plan = Plan { steps: vec![Step::CreateNew(Box::new(pool))], report };
        }
        (Some(old), Some(new)) if old.spec.cluster_name != new.spec.cluster_name => {
            return Err(Error::NameTaken(new.spec.cluster_name.clone()));
        }
        // Someone else made the new pool, or the owner has paused the old one since we did.
        (Some(_), Some(_)) if new_pause == owners_pause.and(Some(PAUSED_BY_US)) || new_pause.is_none() => {
            plan.steps.push(set_pause(Some(new_pause.insert(owners_pause.unwrap_or(PAUSED_BY_US)))));
        }
        _ => {}
    }

    let is_owned = |dependent: &&Dependent| {
        dependent.metadata.owner_references.iter().flatten().any(|owner| is_old_pool(owner, name(current)))
    };
    plan.steps.extend(dependents.iter().filter(is_owned).cloned().map(Box::new).map(Step::Repoint));

    if let Some(MachinePool { metadata, .. }) = old {
        let (kept, dropped): (Vec<_>, Vec<_>) = metadata.finalizers.iter().flatten().partition(|name| *name == ORPHAN);
        if !dropped.is_empty() {
            plan.steps.push(Step::PatchOld(patch(metadata, "finalizers", json!(kept))));
        }
        plan.steps.push(Step::DeleteOld);
    }
    if new_pause == Some(PAUSED_BY_US) {
        plan.steps.push(set_pause(None));
    }
    Ok(plan)
}

fn name(metadata: &ObjectMeta) -> &str {
    metadata.name.as_deref().unwrap_or_default()
}

fn pause(metadata: &ObjectMeta) -> Option<&str> {
    metadata.annotations.as_ref()?.get(PAUSED).map(String::as_str)
}

fn set_pause(value: Option<&str>) -> Step {
    Step::PatchNew(json!({"metadata": {"annotations": {PAUSED: value}}}))
}

fn is_old_pool(owner: &OwnerReference, name: &str) -> bool {
    is_in_old_group(owner) && owner.kind == MachinePool::DEFINITION.kind && owner.name == name
}

/// A merge patch replaces a list whole, so it holds only for the revision that the list was read from.
fn patch(metadata: &ObjectMeta, list: &str, items: Value) -> Value {
    json!({"metadata": {"resourceVersion": metadata.resource_version, list: items}})
}
