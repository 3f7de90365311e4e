//! Checks the CEL rules of a schema without running them: each must compile, be well-formed and be cheap enough. A
//! schema comes in, and the problems of its rules go out.

use capikit_meta::FieldPath;
use capikit_structural::{Schema, ValidationRule};

use super::{
    checker::{self, Checked},
    cost, field_path,
    message::is_multiline,
    size,
    syntax::{self, Expr, MAX_DEPTH},
    type_kind::TypeKind,
    types::Type,
};
use crate::problem::{Problem, SchemaFault};

const MAX_MESSAGE_BYTES: usize = 2048;
const REASONS: [&str; 4] = ["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];
const COST_ADVICE: &str = "bound the lists, maps and strings with maxItems, maxProperties and maxLength, or simplify";

/// Checks the rules at every level of a ClusterClass variable's schema, which must be structural.
pub fn definition_problems(schema: &Schema) -> Vec<Problem<SchemaFault>> {
    let mut check = DefinitionCheck::default();
    check.node(&SchemaNode { schema, path: FieldPath::default(), occurrences: Some(1), in_list: false });
    check.limit(FieldPath::default(), "has rules with a total", check.cost, cost::VARIABLE_LIMIT);
    check.problems
}

/// Checks the rules at every level of a custom resource's schema, as the API server does when a CRD is created.
pub fn resource_definition_problems(schema: &Schema) -> Vec<Problem<SchemaFault>> {
    definition_problems(schema)
}

/// One node of the schema (the root, a property, list items or map values), which can have rules.
struct SchemaNode<'a> {
    schema: &'a Schema,
    path: FieldPath,
    /// How many values of this level one variable can hold at most, if the enclosing lists and maps are all bounded.
    occurrences: Option<u64>,
    in_list: bool,
}

impl<'a> SchemaNode<'a> {
    fn below(&self) -> impl Iterator<Item = Self> {
        let Self { schema, path, .. } = self;
        let child = |child: &'a Schema, path, count| Self {
            schema: child,
            path,
            occurrences: self.occurrences.zip(size::bound(count)).map(|(above, count)| above.saturating_mul(count)),
            in_list: self.in_list || schema.items.is_some(),
        };
        let fields = schema.properties.iter();
        let fields = fields.map(move |(name, field)| child(field, path.join("properties").join(&**name), Some(1)));
        let values = schema.additional_properties.as_deref();
        let values = values.map(|values| child(values, path.join("additionalProperties"), schema.max_properties));
        let items = schema.items.as_deref().map(|items| child(items, path.join("items"), schema.max_items));
        fields.chain(values).chain(items)
    }
}

/// The state of one walk over a schema.
#[derive(Default)]
struct DefinitionCheck {
    problems: Vec<Problem<SchemaFault>>,
    /// The total estimated cost of the expressions so far that are within their own limit.
    cost: u64,
}

impl DefinitionCheck {
    fn report(&mut self, fault: SchemaFault, path: FieldPath, message: impl Into<String>) {
        self.problems.push(Problem::error(fault, path, message));
    }

    fn node(&mut self, node: &SchemaNode<'_>) {
        if !node.schema.validations.is_empty() {
            self.rules(node);
        }
        node.below().for_each(|below| self.node(&below));
    }

    fn rules(&mut self, node: &SchemaNode<'_>) {
        let SchemaNode { schema, .. } = *node;
        let list = node.path.join("x-kubernetes-validations");
        let is_root = node.path.segments().is_empty();
        let this = if is_root { Type::of_root(schema) } else { Type::of(schema) };
        if is_root && TypeKind::of(schema) == Some(TypeKind::List) {
            let message =
                "cannot be on a variable that is an array; move the rules to `items`, or the array into an object";
            self.report(SchemaFault::CelOnRootList, list.clone(), message);
        } else if this.is_none() {
            self.report(
                SchemaFault::CelCompile,
                list.clone(),
                "needs a `type` at this level, and on its items or values",
            );
        }

        for (index, rule) in schema.validations.iter().enumerate() {
            let path = list.join(index);
            self.texts(rule, &path);
            if let Some(Err(why)) = rule.field_path.as_deref().map(|text| field_path::resolve(text, schema)) {
                self.report(SchemaFault::CelFieldPath, path.join("fieldPath"), why);
            }
            if let Some(this) = &this {
                self.expressions(rule, &path, this, node);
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
            ("message", message.len() > MAX_MESSAGE_BYTES, "must be at most 2048 bytes long"),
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

    /// Type-checks a rule's `rule` and `messageExpression`, and counts their cost.
    fn expressions(&mut self, rule: &ValidationRule, path: &FieldPath, this: &Type<'_>, node: &SchemaNode<'_>) {
        let at = path.join("rule");
        if let Some(checked) = self.compile(&rule.rule, &at, this, TypeKind::Bool) {
            if checked.uses_old_self && (node.in_list || node.schema.items.is_some()) {
                let message = "cannot use oldSelf on an array or inside one; move the rule to the object that holds it";
                self.report(SchemaFault::CelOldSelfInList, at.clone(), message);
            }
            let occurrences = node.occurrences.unwrap_or_else(|| size::max_occurrences(node.schema));
            self.spend(at, checked.cost.saturating_mul(occurrences));
        }
        let (at, source) = (path.join("messageExpression"), rule.message_expression.as_deref().unwrap_or_default());
        if let Some(checked) = self.compile(source, &at, this, TypeKind::String) {
            self.spend(at, checked.cost);
        }
    }

    fn compile(&mut self, source: &str, path: &FieldPath, this: &Type<'_>, gives: TypeKind) -> Option<Checked> {
        if source.trim().is_empty() {
            return None;
        }
        let parsed = syntax::parse(source);
        if let Ok(Expr::Unknown) = parsed {
            let message = format!(
                "is not checked, and not run: it nests more than {MAX_DEPTH} levels deep, or builds a protobuf message"
            );
            self.problems.push(Problem::warning(SchemaFault::CelCompile, path.clone(), message));
        }
        let checked = parsed.and_then(|expr| checker::check(&expr, this, gives));
        checked
            .map_err(|why| self.report(SchemaFault::CelCompile, path.clone(), format!("does not compile: {why}")))
            .ok()
    }

    /// Checks the cost of one expression against its limit, and adds it to the total if it is within that limit.
    fn spend(&mut self, path: FieldPath, cost: u64) {
        self.limit(path, "has an", cost, cost::EXPRESSION_LIMIT);
        if cost <= cost::EXPRESSION_LIMIT {
            self.cost = self.cost.saturating_add(cost);
        }
    }

    /// Reports a cost above `limit`. `has` is the start of the message.
    fn limit(&mut self, path: FieldPath, has: &str, cost: u64, limit: u64) {
        if cost > limit {
            self.report(
                SchemaFault::CelCost,
                path,
                format!("{has} estimated cost of at least {cost}, and the limit is {limit}; {COST_ADVICE}"),
            );
        }
    }
}
