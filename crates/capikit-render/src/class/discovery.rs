//! Finds out which variables a class has, its own and those of its extensions, and which patches get which of them.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use capikit_class::{field::non_empty, patches::patches};
use capikit_v1beta2::{ClusterClass, cluster::ClusterClassVariable};
use capikit_validate::{Objects, Related};

use crate::{input::Input, json::path, renderer::Renderer, rendering::Problem, rule::Rule};

/// The variables of a class.
pub(crate) struct Discovered {
    /// The class to admit Clusters against, which has the variables of the extensions as if they were its own.
    pub(crate) class: Arc<Related>,
    /// What inline patches get.
    pub(crate) inline: Visible,
    /// What each external patch gets, by its name.
    pub(crate) external: HashMap<String, Visible>,
    /// One for each extension whose variables are not known.
    pub(crate) unknown: Vec<Problem>,
}

/// The variables that a patch gets besides `builtin`.
pub(crate) enum Visible {
    Only(BTreeSet<String>),
    /// Its extension could not be asked, so it gets all that a Cluster has.
    All,
}

impl Visible {
    pub(crate) fn contains(&self, name: &str) -> bool {
        match self {
            Self::Only(names) => names.contains(name),
            Self::All => true,
        }
    }

    fn of(variables: &[ClusterClassVariable]) -> Self {
        Self::Only(variables.iter().map(|variable| variable.name.clone()).collect())
    }
}

impl Discovered {
    pub(super) fn of(renderer: &Renderer<'_>, input: &Input, class: &ClusterClass) -> Result<Self, Vec<Problem>> {
        let reported = class.status.as_ref().map_or(&[][..], |status| &status.variables);
        let (mut external, mut unknown) = (HashMap::new(), Vec::new());
        let mut merged = class.clone();
        let mut needs_status = false;

        for (index, (at, patch)) in patches(class).enumerate() {
            let Some(definition) = &patch.external else { continue };
            let Some(handler) = non_empty(&definition.discover_variables_extension) else {
                external.insert(patch.name.clone(), Visible::of(&[]));
                continue;
            };
            let mut origin = input.origin(at.join_all(["external", "discoverVariablesExtension"]));
            origin.patch = Some(patch.name.clone());
            let visible = if let Some(extension) = renderer.extensions.get(handler) {
                let fails = |rule: Rule, why: String| {
                    vec![rule.error(origin.clone(), format!("patch {}: the extension {handler} {why}", patch.name))]
                };
                let variables = extension.discover_variables(&definition.settings);
                let variables = variables.map_err(|error| fails(Rule::Extension, format!("fails: {error}")))?;
                add_variables(&mut merged, &variables).map_err(|name| {
                    fails(Rule::VariableConflict, format!("defines the variable {name} differently than others do"))
                })?;
                if let Some(refusal) = refusal_of(renderer, &merged) {
                    return Err(fails(Rule::Extension, format!("defines a variable that is refused: {refusal}")));
                }
                if let Some(asked) = merged.spec.patches.get_mut(index).and_then(|patch| patch.external.as_mut()) {
                    asked.discover_variables_extension = None;
                }
                Visible::of(&variables)
            } else if reported.is_empty() {
                let message = format!(
                    "patch {}: the extension {handler} cannot be asked for its variables offline, so their defaults \
                     are left out; give the class with its status to have them",
                    patch.name
                );
                unknown.push(Rule::Extension.unchecked(origin, message));
                Visible::All
            } else {
                needs_status = true;
                let own = reported.iter().filter(|one| one.definitions.iter().any(|known| known.from == patch.name));
                Visible::Only(own.map(|variable| variable.name.clone()).collect())
            };
            external.insert(patch.name.clone(), visible);
        }

        if !needs_status {
            // The controller would work the status out anew, and the one that is given may be out of date.
            merged.status = None;
        } else if let Some(index) = reported.iter().position(|variable| variable.definitions_conflict == Some(true)) {
            let message = format!("the class has differing definitions of the variable {}", reported[index].name);
            return Err(vec![
                Rule::VariableConflict.error(input.origin(path("status.variables").join(index)), message),
            ]);
        }
        let class_for_clusters = Arc::new(Related::packed(&merged));
        Ok(Self { class: class_for_clusters, inline: Visible::of(&class.spec.variables), external, unknown })
    }
}

/// Adds the variables that a class lacks. Fails with the name of one that it defines differently.
fn add_variables<'a>(class: &mut ClusterClass, variables: &'a [ClusterClassVariable]) -> Result<(), &'a str> {
    for variable in variables {
        match class.spec.variables.iter().find(|known| known.name == variable.name) {
            Some(known) if known == variable => {}
            Some(_) => return Err(&variable.name),
            None => class.spec.variables.push(variable.clone()),
        }
    }
    Ok(())
}

/// The first reason why a class would be refused.
fn refusal_of(renderer: &Renderer<'_>, class: &ClusterClass) -> Option<String> {
    let admission = renderer.validator.admit_typed(class, None, &Objects::default()).ok()?;
    let error = admission.findings.into_iter().find(|finding| finding.is_error())?;
    Some(format!("{} {}", error.path, error.message))
}
