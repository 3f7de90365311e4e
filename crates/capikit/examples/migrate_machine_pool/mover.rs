//! The requests behind each step of a migration plan.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use capikit::{
    v1alpha3::exp::{
        self,
        migration::{self, Dependent, Plan, Step},
    },
    v1beta2,
};
use kube::{
    Api, Client, Discovery,
    api::{ApiResource, DeleteParams, DynamicObject, Patch},
    discovery::{Scope, verbs},
};

pub(crate) struct Mover {
    old: Api<exp::MachinePool>,
    new: Api<v1beta2::MachinePool>,
    /// Every kind that a pool can own.
    others: Vec<(ApiResource, Api<DynamicObject>)>,
}

impl Mover {
    pub(crate) async fn new(client: Client, namespace: &str) -> Result<Self> {
        let discovery = Discovery::new(client.clone()).run().await?;
        let others = discovery
            .groups()
            .flat_map(|group| group.resources_by_stability())
            .filter(|(_, can)| can.scope == Scope::Namespaced && can.supports_operation(verbs::LIST))
            .map(|(resource, _)| (resource.clone(), Api::namespaced_with(client.clone(), namespace, &resource)))
            .collect();
        Ok(Self { old: Api::namespaced(client.clone(), namespace), new: Api::namespaced(client, namespace), others })
    }

    /// What is left to do, going by what the server holds now.
    pub(crate) async fn plan(&self, name: &str) -> Result<Plan> {
        let mut neighbors = Vec::new();
        for (resource, api) in &self.others {
            let objects = api.list_metadata(&Default::default()).await?.into_iter();
            neighbors
                .extend(objects.map(|object| Dependent::new(&resource.api_version, &resource.kind, object.metadata)));
        }
        let (old, new) = (self.old.get_opt(name).await?, self.new.get_opt(name).await?);
        Ok(migration::plan(old.as_ref(), new.as_ref(), &neighbors)?)
    }

    pub(crate) async fn carry_out(&self, name: &str, step: &Step) -> Result<()> {
        let defaults = Default::default();
        match step {
            Step::CreateNew(pool) => drop(self.new.create(&Default::default(), pool).await?),
            Step::Repoint(dependent) => {
                let is_its = |of: &ApiResource| of.api_version == dependent.api_version && of.kind == dependent.kind;
                let (_, api) = self.others.iter().find(|(resource, _)| is_its(resource)).context("unknown kind")?;
                let patch = Patch::Merge(dependent.patch(&self.new.get(name).await?));
                api.patch(dependent.metadata.name.as_deref().unwrap_or_default(), &defaults, &patch).await?;
            }
            Step::PatchOld(patch) => drop(self.old.patch(name, &defaults, &Patch::Merge(patch)).await?),
            Step::PatchNew(patch) => drop(self.new.patch(name, &defaults, &Patch::Merge(patch)).await?),
            Step::DeleteOld => {
                self.old.delete(name, &DeleteParams::orphan()).await?;
                for _ in 0..1200 {
                    if self.old.get_opt(name).await?.is_none() {
                        return Ok(());
                    }
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
                bail!("the old pool is still there after two minutes; is the garbage collector running?");
            }
            other => bail!("this example does not know the step {other:?}"),
        }
        Ok(())
    }
}
