//! The variables of a class, as its Clusters need them.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use capikit_meta::Json;
use capikit_v1beta2::{
    Cluster, ClusterClass,
    cluster::{JSONSchemaProps, VariableSchema},
};

use super::{
    Fault,
    keywords::Subject,
    value::{self, Constraints},
};
use crate::{cel, rule::Check, shared};

pub(super) struct Definitions {
    pub(super) by_name: BTreeMap<String, Definition>,
    /// Whether a runtime extension may define more than we know of.
    pub(super) is_partial: bool,
    /// A variable that has two differing definitions. It keeps the class from being reconciled.
    pub(super) conflict: Option<String>,
}

pub(super) struct Definition {
    pub(super) is_required: bool,
    pub(super) schema: JSONSchemaProps,
    /// Compiled when the first Cluster gives a value.
    compiled: OnceLock<(Constraints, cel::Program)>,
}

impl Definitions {
    /// Those of a Cluster's class, if the lookup has it. All Clusters of the class share them.
    pub(super) fn of(cluster: &Cluster, check: &Check<'_, Cluster>) -> Option<Arc<Self>> {
        Some(shared::class_of(cluster, check)?.derived(Self::new))
    }

    /// As [`Self::of`], unless they conflict: the server then neither defaults nor checks any variable.
    pub(super) fn in_force(cluster: &Cluster, check: &Check<'_, Cluster>) -> Option<Arc<Self>> {
        Self::of(cluster, check).filter(|definitions| definitions.conflict.is_none())
    }

    fn new(class: &ClusterClass) -> Self {
        let reported = class.status.as_ref().map_or(&[][..], |status| &status.variables);
        let discovered = reported.iter().filter_map(|variable| {
            let first = variable.definitions.first()?;
            Some((variable.name.clone(), Definition::new(first.required, &first.schema)))
        });
        let inline = class.spec.variables.iter();
        let inline =
            inline.map(|variable| (variable.name.clone(), Definition::new(variable.required, &variable.schema)));
        let mut extensions = class
            .spec
            .patches
            .iter()
            .filter_map(|patch| patch.external.as_ref()?.discover_variables_extension.as_ref());
        let conflict = reported.iter().find(|variable| variable.definitions_conflict == Some(true));
        Self {
            // The status may lag behind the spec, so the spec comes last and wins.
            by_name: discovered.chain(inline).collect(),
            is_partial: reported.is_empty() && extensions.any(|name| !name.is_empty()),
            conflict: conflict.map(|variable| variable.name.clone()),
        }
    }
}

impl Definition {
    fn new(is_required: bool, schema: &VariableSchema) -> Self {
        Self { is_required, schema: schema.open_api_v3_schema.clone(), compiled: OnceLock::new() }
    }

    /// The faults of a defaulted value. `old` is what the stored Cluster has in its place.
    pub(super) fn check(&self, value: &Json, old: Option<&Json>) -> Vec<Fault> {
        let Some(value) = value::read(value) else { return vec![Fault::unchecked("variable_type", value::UNREADABLE)] };
        let (constraints, program) = self
            .compiled
            .get_or_init(|| (Constraints::new(&self.schema, Subject::Value), cel::Program::compile(&self.schema)));
        let mut faults = constraints.check(&value);
        value::add_unknown_fields(&self.schema, &value, &mut faults);
        let old = || old.and_then(value::read).filter(|old| !old.is_null());
        value::add_broken_rules(|| program.check(&value, old().as_ref()), &mut faults);
        faults
    }
}
