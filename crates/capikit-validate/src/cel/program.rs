//! Holds values against the rules of their schema.

use std::collections::BTreeMap;

use capikit_meta::{__private::ELLIPSIS, FieldPath, Severity};
use capikit_v1beta2::cluster::{JSONSchemaProps, ValidationRule};
use kube_cel::cel;
use serde_json::Value;

use super::{
    Problem, checker,
    eval::{self, Evaluator},
    field_path, is_multiline,
    meter::Halt,
    syntax::{self, Expr},
    types::{Kind, Type},
    values,
};

/// Past this, Kubernetes falls back from a `messageExpression` to the `message`.
const MAX_COMPUTED_MESSAGE_BYTES: usize = 5 << 10;

/// The rules at one level of a schema and below it, ready to run.
pub(crate) struct Program(Option<Level>);

impl Program {
    /// Rules that do not compile are left out: [`check_schema`](super::check_schema) reports them.
    pub(crate) fn compile(schema: &JSONSchemaProps) -> Self {
        Self(Level::compile(schema))
    }

    /// Runs the rules on a value that fits the schema otherwise.
    pub(crate) fn check(&self, value: &Value, old: Option<&Value>) -> Vec<Problem> {
        let Some(level) = &self.0 else { return Vec::new() };
        let mut run = Run { evaluator: Evaluator::new(), problems: Vec::new(), is_exhausted: false };
        run.level(level, &FieldPath::default(), value, old);
        run.problems
    }
}

/// A level with rules at it or below it.
struct Level {
    /// The rules of this very level, and the schema that says how they see a value.
    own: Option<(Vec<Rule>, JSONSchemaProps)>,
    properties: BTreeMap<String, Level>,
    /// For the items of a list, or the values of a map.
    members: Option<Box<Level>>,
}

impl Level {
    fn compile(schema: &JSONSchemaProps) -> Option<Self> {
        let rules =
            Vec::from_iter(schema.x_kubernetes_validations.iter().filter_map(|rule| Rule::compile(rule, schema)));
        let own = (!rules.is_empty()).then(|| (rules, schema.clone()));
        let properties =
            schema.properties.iter().filter_map(|(name, field)| Some((name.clone(), Self::compile(field)?)));
        let properties = BTreeMap::from_iter(properties);
        let members = schema.items.as_deref().or(schema.additional_properties.as_deref());
        let members = members.and_then(Self::compile).map(Box::new);
        (own.is_some() || !properties.is_empty() || members.is_some()).then_some(Self { own, properties, members })
    }
}

struct Rule {
    source: String,
    expr: Expr,
    is_transition: bool,
    message: Option<String>,
    message_expression: Option<Expr>,
    field_path: FieldPath,
}

impl Rule {
    fn compile(rule: &ValidationRule, schema: &JSONSchemaProps) -> Option<Self> {
        let expr = syntax::parse(&rule.rule).ok()?;
        // A rule that reads the fields of a resource passes with its class, and then fails on every value.
        let mut types = [Type::of(schema), Type::of_root(schema)].into_iter().flatten();
        let is_transition = types.find_map(|this| checker::check(&expr, &this, Kind::Bool).ok())?.uses_old_self;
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

fn one_line(message: &str) -> Option<String> {
    (!message.trim().is_empty() && !is_multiline(message)).then(|| message.trim().to_owned())
}

struct Run<'a> {
    evaluator: Evaluator<'a>,
    problems: Vec<Problem>,
    /// No rule runs after one that was too expensive.
    is_exhausted: bool,
}

impl<'a> Run<'a> {
    fn level(&mut self, level: &'a Level, path: &FieldPath, value: &Value, old: Option<&Value>) {
        if value.is_null() || self.is_exhausted {
            return;
        }
        if let Some((rules, schema)) = &level.own {
            let convert = |json| values::from_json(json, Some(schema), &self.evaluator.library).ok();
            if let (Some(this), old) = (convert(value), old.filter(|old| !old.is_null()).and_then(convert)) {
                rules.iter().for_each(|rule| self.rule(rule, path, &this, old.as_ref()));
            }
        }
        for (key, entry) in value.as_object().into_iter().flatten() {
            if let Some(below) = level.properties.get(key).or(level.members.as_deref()) {
                self.level(below, &path.join(key.as_str()), entry, old.and_then(|old| old.get(key)));
            }
        }
        if let (Some(below), Some(items)) = (&level.members, value.as_array()) {
            // Nothing says which old item a new one replaces.
            items.iter().enumerate().for_each(|(index, item)| self.level(below, &path.join(index), item, None));
        }
    }

    fn rule(&mut self, rule: &'a Rule, path: &FieldPath, this: &cel::Value, old: Option<&cel::Value>) {
        if self.is_exhausted || (rule.is_transition && old.is_none()) {
            return;
        }
        let source = &rule.source;
        let (path, message) = match self.evaluator.run(&rule.expr, this, old).and_then(eval::truth) {
            Ok(true) | Err(Halt::Unsupported) => return,
            Ok(false) => (path.join_all(rule.field_path.segments()), self.message(rule, this, old)),
            Err(Halt::Failed(why)) => (path.clone(), format!("makes the rule `{source}` end in an error: {why}")),
            Err(Halt::Exhausted) => {
                self.is_exhausted = true;
                (
                    path.clone(),
                    format!("is too costly to check with the rule `{source}`; shrink it or simplify the rule"),
                )
            }
        };
        let rule = if rule.is_transition { "variable_cel_transition" } else { "variable_cel" };
        self.problems.push(Problem { severity: Severity::Error, rule, path, message });
    }

    fn message(&mut self, rule: &'a Rule, this: &cel::Value, old: Option<&cel::Value>) -> String {
        let computed = rule.message_expression.as_ref().and_then(|expr| self.computed_message(expr, this, old));
        computed.or_else(|| rule.message.clone()).unwrap_or_else(|| format!("must satisfy the rule `{}`", rule.source))
    }

    /// What a `messageExpression` gives, with `…` for each string of the value, since a variable can hold a secret.
    ///
    /// The expression is run on the value with its strings hidden. If that changes more than those strings, as it does
    /// for a message with their length, the result would be false and there is none.
    fn computed_message(&mut self, expr: &'a Expr, this: &cel::Value, old: Option<&cel::Value>) -> Option<String> {
        let mut run = |this: &cel::Value, old: Option<&cel::Value>| match self.evaluator.run(expr, this, old) {
            Ok(cel::Value::String(text)) if text.len() <= MAX_COMPUTED_MESSAGE_BYTES => one_line(&text),
            _ => None,
        };
        let real = run(this, old)?;
        let hidden = run(&values::without_strings(this), old.map(values::without_strings).as_ref())?;
        hidden.split(ELLIPSIS).all(|part| real.contains(part)).then_some(hidden)
    }
}
