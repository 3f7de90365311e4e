//! The names of the objects.

use capikit_class::naming::shortened;
use capikit_go::template::{Data, ErrorKind, MissingKey};
use serde_json::json;

use super::Builder;
use crate::{
    blueprint::{Group, RANDOM},
    class::Part,
    json::text,
    rule::Rule,
    run::Stuck,
};

impl Builder<'_, '_> {
    /// The Cluster's name, that of the worker if there is one, and a random suffix.
    pub(super) fn default_name(&self, worker: Option<&Group>) -> String {
        let parts = [self.blueprint.name()].into_iter().chain(worker.map(|worker| &*worker.name)).chain([RANDOM]);
        shortened(Vec::from_iter(parts).join("-").as_bytes(), RANDOM)
    }

    /// The name from the naming template of a part of the class.
    pub(super) fn templated_name(&mut self, part: &Part, worker: Option<&Group>) -> Result<String, Stuck> {
        let Some(template) = &part.naming else { return Ok(self.default_name(worker)) };
        let mut data = json!({"cluster": {"name": self.blueprint.name()}, "random": RANDOM});
        if let Some(Group { worker: Some(kind), name, .. }) = worker {
            data[kind.variable()] = json!({"topologyName": name});
        }
        let name = template.as_ref().map_err(Clone::clone);
        let error = match name.and_then(|template| template.render(&Data::from_json(&data), MissingKey::Error)) {
            Ok(name) => return Ok(shortened(&name, RANDOM)),
            Err(error) => error,
        };
        let origin = self.blueprint.class.input.origin(part.path.join_all(["naming", "template"]));
        let message = format!("the naming template {error}");
        match error.kind() {
            ErrorKind::Parse | ErrorKind::Run => Err(self.run.stuck(Rule::Naming.error(origin, message))),
            ErrorKind::Limit | ErrorKind::NotRun => {
                self.run.left_out(Rule::Naming.unchecked(origin, message));
                Ok(self.default_name(worker))
            }
        }
    }

    /// The name of the object that a field of the Cluster's spec refers to. One that it names already keeps its name.
    pub(super) fn name_of_referenced(&mut self, field: &str, part: &Part) -> Result<String, Stuck> {
        let generated = self.templated_name(part, None)?;
        let current = text(&self.blueprint.cluster.json["spec"][field]["name"]);
        Ok(if current.is_empty() { generated } else { current.to_owned() })
    }
}
