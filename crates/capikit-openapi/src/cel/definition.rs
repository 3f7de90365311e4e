//! Checks the CEL rules of a schema without running them: each must compile, be well-formed and be cheap enough. A
//! schema comes in, and the problems of its rules go out.

use std::sync::Arc;

use capikit_meta::FieldPath;
use capikit_structural::{ListType, Schema, Type, ValidationRule};

use super::{
    compile::{self, Compiled},
    field_path,
    message::is_multiline,
    shape::{Shape, bound},
    syntax::{CompileError, CompileResult},
};
use crate::problem::{Problem, SchemaFault};

/// Kubernetes' limits on the estimated cost of one expression for all the values of its level, and of a whole schema.
const EXPRESSION_COST_LIMIT: u64 = 10_000_000;
const SCHEMA_COST_LIMIT: u64 = 100_000_000;
/// An estimate from here on has overflowed, or comes from a value whose size Kubernetes does not know.
const UNBOUNDED_COST: u64 = u64::MAX / 16;

const MAX_MESSAGE_BYTES: usize = 2048;
const REASONS: [&str; 4] = ["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];
const COST_ADVICE: &str = "bound the lists, maps and strings with maxItems, maxProperties and maxLength, or simplify";
const UNBOUNDED_NOTE: &str = "what string(), orValue() and many other functions give counts as unbounded";

/// Checks the rules at every level of a ClusterClass variable's schema, which must be structural.
pub fn definition_problems(schema: &Schema) -> Vec<Problem<SchemaFault>> {
    DefinitionCheck { is_variable: true, ..DefinitionCheck::default() }.run(schema)
}

/// Checks the rules at every level of a custom resource's schema, as the API server does when a CRD is created.
pub fn resource_definition_problems(schema: &Schema) -> Vec<Problem<SchemaFault>> {
    DefinitionCheck::default().run(schema)
}

/// One node of the schema (the root, a property, list items or map values), which can have rules.
struct SchemaNode<'a> {
    schema: &'a Schema,
    path: FieldPath,
    /// What the rules of a node further out see of this one, if there are any.
    shape: Option<Arc<Shape>>,
    /// How many values of this level there can be at most, if the enclosing lists and maps are all bounded.
    occurrences: Option<u64>,
    /// Whether it is inside a list whose items cannot be paired with stored ones.
    in_unkeyed_list: bool,
}

impl<'a> SchemaNode<'a> {
    fn below(&self) -> impl Iterator<Item = Self> {
        let Self { schema, path, .. } = self;
        let is_unkeyed_list = schema.items.is_some() && schema.list_type != Some(ListType::Map);
        let child = move |child: &'a Schema, path, shape: Option<&Arc<Shape>>, count| Self {
            schema: child,
            path,
            // Inside a part without a type, the server compiles no rule if there is one further out.
            shape: self.shape.as_ref().filter(|outer| !outer.has_type()).or(shape).cloned(),
            occurrences: self.occurrences.zip(bound(count)).map(|(above, count)| above.saturating_mul(count)),
            in_unkeyed_list: self.in_unkeyed_list || is_unkeyed_list,
        };
        let fields = schema.properties.iter().map(move |(name, field)| {
            let shape = self.shape.as_ref().and_then(|shape| shape.property(name));
            child(field, path.join("properties").join(&**name), shape, Some(1))
        });
        let members = self.shape.as_ref().and_then(|shape| shape.members.as_ref());
        let values = schema.additional_properties.as_deref();
        let values =
            values.map(|values| child(values, path.join("additionalProperties"), members, schema.max_properties));
        let items = schema.items.as_deref().map(|items| child(items, path.join("items"), members, schema.max_items));
        fields.chain(values).chain(items)
    }
}

/// The state of one walk over a schema.
#[derive(Default)]
struct DefinitionCheck {
    /// Whether the schema is a variable's, of which Cluster API demands a little more than the server does of a CRD's.
    is_variable: bool,
    problems: Vec<Problem<SchemaFault>>,
    /// The total estimated cost of the expressions so far that are within their own limit.
    cost: u64,
}

impl DefinitionCheck {
    fn run(mut self, schema: &Schema) -> Vec<Problem<SchemaFault>> {
        // Cluster API compiles the rules at the top of a variable as if it were a resource.
        let shape = (!schema.validations.is_empty()).then(|| Shape::of_root(schema));
        self.node(SchemaNode {
            schema,
            path: FieldPath::default(),
            shape,
            occurrences: Some(1),
            in_unkeyed_list: false,
        });
        self.limit(FieldPath::default(), "has rules with a total", self.cost, SCHEMA_COST_LIMIT);
        self.problems
    }

    fn report(&mut self, fault: SchemaFault, path: FieldPath, message: impl Into<String>) {
        self.problems.push(Problem::error(fault, path, message));
    }

    fn node(&mut self, mut node: SchemaNode<'_>) {
        if !node.schema.validations.is_empty() {
            let shape = node.shape.get_or_insert_with(|| Shape::of(node.schema)).clone();
            self.rules(&node, &shape);
        }
        node.below().for_each(|below| self.node(below));
    }

    fn rules(&mut self, node: &SchemaNode<'_>, shape: &Arc<Shape>) {
        let list = node.path.join("x-kubernetes-validations");
        let is_root_list = node.path.segments().is_empty() && node.schema.is(Type::Array);
        if is_root_list {
            let message =
                "cannot be on a variable that is an array; move the rules to `items`, or the array into an object";
            self.report(SchemaFault::CelOnRootList, list.clone(), message);
        } else if !shape.has_type() {
            self.report(
                SchemaFault::CelCompile,
                list.clone(),
                "needs a `type` at this level and around it, and on its items or values",
            );
        }

        for (index, rule) in node.schema.validations.iter().enumerate() {
            let path = list.join(index);
            self.texts(rule, &path);
            if let Some(Err(why)) = rule.field_path.as_deref().map(|text| field_path::resolve(text, node.schema)) {
                self.report(SchemaFault::CelFieldPath, path.join("fieldPath"), why);
            }
            if shape.has_type() && !is_root_list {
                self.expressions(rule, &path, node, shape);
            }
        }
    }

    /// Checks the plain text of a rule: that nothing is blank, and that `message` and `reason` are well-formed.
    fn texts(&mut self, rule: &ValidationRule, path: &FieldPath) {
        let message = rule.message.as_deref().unwrap_or_default();
        let message_expression = rule.message_expression.as_deref().unwrap_or_default();
        let is_blank = |text: &str| !text.is_empty() && text.trim().is_empty();
        let is_unknown = rule.reason.as_deref().is_some_and(|reason| !REASONS.contains(&reason));
        let faults = [
            ("rule", rule.rule.trim().is_empty(), "is blank; write a CEL expression"),
            ("message", is_blank(message), "is blank; write one or leave it out"),
            ("message", self.is_variable && message.len() > MAX_MESSAGE_BYTES, "must be at most 2048 bytes long"),
            ("message", is_multiline(message), "must be on one line"),
            ("message", message.is_empty() && is_multiline(&rule.rule), "is required for a rule of several lines"),
            ("messageExpression", is_blank(message_expression), "is blank; write one or leave it out"),
            (
                "reason",
                is_unknown,
                "must be FieldValueInvalid, FieldValueForbidden, FieldValueRequired or FieldValueDuplicate",
            ),
        ];
        for (field, _, message) in faults.into_iter().filter(|(_, applies, _)| *applies) {
            self.report(SchemaFault::CelText, path.join(field), message);
        }
    }

    /// Compiles a rule's `rule` and `messageExpression`, and counts their cost.
    fn expressions(&mut self, rule: &ValidationRule, path: &FieldPath, node: &SchemaNode<'_>, shape: &Arc<Shape>) {
        let at = path.join("rule");
        let condition = (!rule.rule.trim().is_empty()).then(|| compile::condition(rule, shape));
        if let Some(compiled) = condition.and_then(|result| self.compiled(result, &at)) {
            if compiled.uses.old_self {
                self.old_self(node, &at);
            } else if rule.optional_old_self {
                self.report(SchemaFault::CelText, path.join("optionalOldSelf"), "is only for a rule that uses oldSelf");
            }
            let occurrences = node.occurrences.unwrap_or_else(|| shape.max_occurrences());
            self.spend(at, compiled.cost.saturating_mul(occurrences));
        }
        let at = path.join("messageExpression");
        if let Some(compiled) = compile::message(rule, shape).and_then(|result| self.compiled(result, &at)) {
            self.spend(at, compiled.cost);
        }
    }

    /// Checks that a rule with `oldSelf` stands where there is an old value.
    fn old_self(&mut self, node: &SchemaNode<'_>, path: &FieldPath) {
        let message = match self.is_variable {
            true if node.in_unkeyed_list || node.schema.items.is_some() => {
                "cannot use oldSelf on an array or inside one; move the rule to the object that holds it"
            }
            false if node.in_unkeyed_list => {
                "cannot use oldSelf inside a list that is not of x-kubernetes-list-type map; move the rule to the list"
            }
            _ => return,
        };
        self.report(SchemaFault::CelOldSelfInList, path.clone(), message);
    }

    /// Reports what there is to say of compiling an expression.
    fn compiled(&mut self, result: CompileResult<Compiled>, path: &FieldPath) -> Option<Compiled> {
        let warning = |message: String| Problem::warning(SchemaFault::CelCompile, path.clone(), message);
        self.problems.extend(match &result {
            Ok(compiled) => compiled.uses.recent_function.filter(|_| !self.is_variable).map(|name| {
                warning(format!(
                    "uses {}(), which a new CRD may do only from Kubernetes 1.35 on",
                    name.trim_start_matches('@')
                ))
            }),
            Err(CompileError::Unsupported(why)) => Some(Problem::unchecked(
                SchemaFault::CelCompile,
                path.clone(),
                format!("is not checked, and not run: {why}"),
            )),
            Err(CompileError::Invalid(why)) => {
                Some(Problem::error(SchemaFault::CelCompile, path.clone(), format!("does not compile: {why}")))
            }
        });
        result.ok()
    }

    /// Checks the cost of one expression against its limit, and adds it to the total if it is within that limit.
    fn spend(&mut self, path: FieldPath, cost: u64) {
        self.limit(path, "has an", cost, EXPRESSION_COST_LIMIT);
        if cost <= EXPRESSION_COST_LIMIT {
            self.cost = self.cost.saturating_add(cost);
        }
    }

    /// Reports a cost above `limit`. `has` is the start of the message.
    fn limit(&mut self, path: FieldPath, has: &str, cost: u64, limit: u64) {
        if cost > limit {
            let message = if cost < UNBOUNDED_COST {
                format!("{has} estimated cost of {cost}, and the limit is {limit}; {COST_ADVICE}")
            } else {
                format!("{has} estimated cost far above the limit of {limit}; {COST_ADVICE} ({UNBOUNDED_NOTE})")
            };
            self.report(SchemaFault::CelCost, path, message);
        }
    }
}
