//! What the schemas of a class's variables promise about the values that its patches read.

use capikit_yaml::Node;

use super::{branches, condition::Condition};

/// The variables of a class, as one of its patches sees them.
#[derive(Clone)]
pub(super) struct Variables<'a> {
    definitions: &'a [Node],
    /// When the patch runs.
    pub(super) enabled: Condition,
}

impl<'a> Variables<'a> {
    pub(super) fn of(class: &'a Node, patch: &Node) -> Self {
        let definitions = class.get("spec").map_or(&[][..], |spec| spec.items_of("variables"));
        let all = Self { definitions, enabled: Condition::Always };
        let is_boolean =
            |pipeline: &str| all.schema(pipeline).and_then(|schema| schema.string("type")) == Some("boolean");
        let enabled = patch.string("enabledIf").map_or(Condition::Always, |text| branches::enabled(text, is_boolean));
        Self { definitions, enabled }
    }

    /// The schema of what a pipeline like `.proxy.host` reads.
    fn schema(&self, pipeline: &str) -> Option<&'a Node> {
        let mut names = pipeline.strip_prefix('.')?.split('.');
        let name = names.next()?;
        let definition = self.definitions.iter().find(|definition| definition.string("name") == Some(name))?;
        let schema = definition.get("schema")?.get("openAPIV3Schema")?;
        names.try_fold(schema, |schema, name| schema.get("properties")?.get(name))
    }

    /// When the value of a pipeline is not empty or zero, given that the patch runs.
    pub(super) fn is_filled(&self, pipeline: &str) -> Condition {
        let is_promised = self.schema(pipeline).is_some_and(|schema| {
            let limits = ["minLength", "minItems", "minProperties", "minimum"].map(|limit| schema.get(limit));
            let choices = schema.items_of("enum");
            limits.into_iter().flatten().any(|limit| limit.to_value().as_u64() > Some(0))
                || !choices.is_empty()
                    && choices.iter().all(|choice| choice.as_str().is_some_and(|text| !text.is_empty()))
        });
        let is_tested = [pipeline.to_owned(), format!("ne {pipeline} \"\"")]
            .iter()
            .any(|test| self.enabled.implies(&Condition::pipeline(test)));
        if is_promised || is_tested || pipeline.starts_with(".builtin.") {
            Condition::Always
        } else {
            Condition::pipeline(pipeline)
        }
    }
}
