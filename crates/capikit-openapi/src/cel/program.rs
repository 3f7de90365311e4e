//! Runs the CEL rules of a schema on a value. The JSON value, and on an update the old value, come in; a problem for
//! each rule that fails goes out.

use std::{collections::BTreeMap, fmt, sync::OnceLock};

use capikit_machinery::redact::ELLIPSIS;
use capikit_meta::FieldPath;
use capikit_structural::{Schema, ValidationRule};
use kube_cel::cel;
use serde_json::Value;

use super::{
    checker,
    eval::{self, Evaluator},
    field_path,
    message::one_line,
    meter::EvalError,
    size,
    syntax::{self, Expr},
    type_kind::TypeKind,
    types::Type,
    values,
};
use crate::problem::{Constraint, Problem};

/// If a `messageExpression` gives a longer text than this, Kubernetes uses the rule's `message` instead.
const MAX_COMPUTED_MESSAGE_BYTES: usize = 5 << 10;

/// The CEL rules of a schema, at all of its levels. Each is compiled when a value first reaches it.
pub struct Program(Option<RuleNode>);

impl Program {
    /// Collects the rules of a schema. A rule that does not compile is never run; checking the schema reports it.
    pub fn new(schema: &Schema) -> Self {
        Self(RuleNode::of(schema))
    }

    /// Collects the rules of a custom resource's schema, as [`Schema::of_resource`] reads it.
    pub fn for_resource(schema: &Schema) -> Self {
        Self::new(schema)
    }

    /// Runs the rules on a value. Those with `oldSelf` run only where `old` has a value in the same place.
    ///
    /// Rules assume that the value satisfies the rest of the schema. On a value that does not, they may fail with a
    /// runtime error.
    pub fn check(&self, value: &Value, old: Option<&Value>) -> Vec<Problem<Constraint>> {
        let Some(node) = &self.0 else { return Vec::new() };
        let mut run = Run { evaluator: None, problems: Vec::new(), is_exhausted: false };
        run.node(node, &FieldPath::default(), value, old);
        run.problems
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").finish_non_exhaustive()
    }
}

/// A level of the schema that has rules, or has a level with rules below it.
struct RuleNode {
    /// If this very level has rules: its schema, and the rules once they are compiled.
    own: Option<(Schema, OnceLock<Vec<Rule>>)>,
    properties: BTreeMap<String, RuleNode>,
    /// For the items of a list, or the values of a map.
    members: Option<Box<RuleNode>>,
}

impl RuleNode {
    fn of(schema: &Schema) -> Option<Self> {
        let own = (!schema.validations.is_empty()).then(|| (schema.clone(), OnceLock::new()));
        let properties = schema.properties.iter().filter_map(|(name, field)| Some((name.clone(), Self::of(field)?)));
        let properties = BTreeMap::from_iter(properties);
        let members = schema.items.as_deref().or(schema.additional_properties.as_deref());
        let members = members.and_then(Self::of).map(Box::new);
        (own.is_some() || !properties.is_empty() || members.is_some()).then_some(Self { own, properties, members })
    }
}

/// A compiled rule.
struct Rule {
    source: String,
    expr: Expr,
    /// Whether this is a transition rule: one that uses `oldSelf`.
    is_transition: bool,
    message: Option<String>,
    message_expression: Option<Expr>,
    field_path: FieldPath,
}

impl Rule {
    fn compile(rule: &ValidationRule, schema: &Schema) -> Option<Self> {
        let expr = syntax::parse(&rule.rule).ok()?;
        // When a ClusterClass is admitted, a top-level rule may read `apiVersion`, `kind` and `metadata` (see
        // `Type::of_root`). Such a rule must compile here too, so that it fails on every value as on a cluster.
        let mut types = [Type::of(schema), Type::of_root(schema)].into_iter().flatten();
        let is_transition = types.find_map(|this| checker::check(&expr, &this, TypeKind::Bool).ok())?.uses_old_self;
        let field_path = rule.field_path.as_deref().and_then(|text| field_path::resolve(text, schema).ok());
        Some(Self {
            source: Vec::from_iter(rule.rule.lines().map(str::trim)).join(" ").trim().to_owned(),
            expr,
            is_transition,
            message: rule.message.as_deref().and_then(one_line),
            message_expression: rule.message_expression.as_deref().and_then(|source| syntax::parse(source).ok()),
            field_path: field_path.unwrap_or_default(),
        })
    }
}

/// One pass of a [`Program`] over a value.
struct Run<'a> {
    /// Created on first use, because it is costly to set up and many values reach no rule.
    evaluator: Option<Evaluator<'a>>,
    problems: Vec<Problem<Constraint>>,
    /// Whether a rule has used up a budget. No further rule runs after that.
    is_exhausted: bool,
}

impl<'a> Run<'a> {
    fn evaluator(&mut self) -> &mut Evaluator<'a> {
        self.evaluator.get_or_insert_with(Evaluator::new)
    }

    fn node(&mut self, node: &'a RuleNode, path: &FieldPath, value: &Value, old: Option<&Value>) {
        if value.is_null() || self.is_exhausted {
            return;
        }
        // A rule's cost estimate relies on `maxItems`, so the API server runs no rule on a list that is too long.
        let length = value.as_array().map_or(0, Vec::len) as u64;
        if let Some((schema, rules)) = &node.own
            && size::bound(schema.max_items).is_none_or(|max| length <= max)
        {
            let compile = || schema.validations.iter().filter_map(|rule| Rule::compile(rule, schema)).collect();
            let (rules, library) = (rules.get_or_init(compile), &self.evaluator().library);
            let convert = |json| values::from_json(json, Some(schema), library).ok();
            if let (Some(this), old) = (convert(value), old.filter(|old| !old.is_null()).and_then(convert)) {
                rules.iter().for_each(|rule| self.rule(rule, path, &this, old.as_ref()));
            }
        }
        for (key, entry) in value.as_object().into_iter().flatten() {
            if let Some(below) = node.properties.get(key).or(node.members.as_deref()) {
                self.node(below, &path.join(key.as_str()), entry, old.and_then(|old| old.get(key)));
            }
        }
        if let (Some(below), Some(items)) = (&node.members, value.as_array()) {
            // List items get no `oldSelf`, because nothing says which old item a new one replaces.
            items.iter().enumerate().for_each(|(index, item)| self.node(below, &path.join(index), item, None));
        }
    }

    fn rule(&mut self, rule: &'a Rule, path: &FieldPath, this: &cel::Value, old: Option<&cel::Value>) {
        if self.is_exhausted || (rule.is_transition && old.is_none()) {
            return;
        }
        let source = &rule.source;
        let result = self.evaluator().run(&rule.expr, this, old).and_then(eval::as_bool);
        let constraint = Constraint::Cel { is_transition: rule.is_transition, is_false: result.is_ok() };
        let (path, message) = match result {
            Ok(true) | Err(EvalError::Unsupported) => return,
            Ok(false) => (path.join_all(rule.field_path.segments()), self.message(rule, this, old)),
            Err(EvalError::Failed(why)) => (path.clone(), format!("makes the rule `{source}` end in an error: {why}")),
            Err(EvalError::Exhausted) => {
                self.is_exhausted = true;
                (
                    path.clone(),
                    format!("is too costly to check with the rule `{source}`; shrink it or simplify the rule"),
                )
            }
        };
        self.problems.push(Problem::error(constraint, path, message));
    }

    fn message(&mut self, rule: &'a Rule, this: &cel::Value, old: Option<&cel::Value>) -> String {
        let computed = rule.message_expression.as_ref().and_then(|expr| self.computed_message(expr, this, old));
        computed.or_else(|| rule.message.clone()).unwrap_or_else(|| format!("must satisfy the rule `{}`", rule.source))
    }

    /// What a `messageExpression` gives, with `…` for each string of the value, since a variable can hold a secret.
    ///
    /// The expression is run twice: on the real value, and on the value with its strings hidden. If the results differ
    /// in more than those strings, as when their content decides the message, the hidden message would be wrong, and
    /// this returns `None`.
    fn computed_message(&mut self, expr: &'a Expr, this: &cel::Value, old: Option<&cel::Value>) -> Option<String> {
        let mut run = |this: &cel::Value, old: Option<&cel::Value>| match self.evaluator().run(expr, this, old) {
            Ok(cel::Value::String(text)) if text.len() <= MAX_COMPUTED_MESSAGE_BYTES => one_line(&text),
            _ => None,
        };
        let real = run(this, old)?;
        let hidden = run(&values::without_strings(this), old.map(values::without_strings).as_ref())?;
        let mut shortened = Vec::from_iter(hidden.chars());
        shortened.dedup_by(|next, previous| next == previous && ELLIPSIS.contains(*next));
        hidden.split(ELLIPSIS).all(|part| real.contains(part)).then(|| String::from_iter(shortened))
    }
}
