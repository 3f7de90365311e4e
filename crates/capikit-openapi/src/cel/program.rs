//! Runs the CEL rules of a schema on a value. The JSON value, and on an update the old value, come in; a problem for
//! each rule that fails goes out.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use capikit_meta::{FieldPath, Severity};
use capikit_structural::{Schema, ValidationRule};
use serde_json::Value as Json;

use super::{
    compile::{self, Compiled},
    eval, field_path,
    from_json::{Strings, from_json},
    message,
    meter::{Fault, Meter, Outcome},
    shape::Shape,
    syntax::{CompileError, CompileResult},
    value::Value,
};
use crate::{
    problem::{Constraint, Problem},
    ratcheting::{StoredItems, Update},
};

/// The CEL rules of a schema, at all of its levels. Each is compiled once, when a value first reaches it.
pub struct Program {
    root: Option<RuleNode>,
    is_resource: bool,
}

impl Program {
    /// Collects the rules of a ClusterClass variable's schema.
    pub fn new(schema: &Schema) -> Self {
        Self { root: has_rules(schema).then(|| RuleNode::new(schema, Shape::of(schema))), is_resource: false }
    }

    /// Collects the rules of a custom resource's schema, as [`Schema::of_resource`] reads it.
    pub fn for_resource(schema: &Schema) -> Self {
        Self { root: has_rules(schema).then(|| RuleNode::new(schema, Shape::of_root(schema))), is_resource: true }
    }

    /// Whether a value has a part that the schema has a rule for. If not, it needs no program.
    pub fn is_needed(schema: &Schema, value: &Json) -> bool {
        let in_part = |part: Option<&Schema>, value| part.is_some_and(|part| Self::is_needed(part, value));
        !schema.validations.is_empty()
            || match value {
                Json::Object(fields) => fields.iter().any(|(key, field)| {
                    in_part(schema.properties.get(key).map(Box::as_ref), field) || in_part(members(schema), field)
                }),
                Json::Array(items) => items.iter().any(|item| in_part(members(schema), item)),
                _ => false,
            }
    }

    /// Runs the rules on a value. Those with `oldSelf` run only where `old` has a value in the same place, unless they
    /// have `optionalOldSelf`.
    ///
    /// A rule whose result capikit cannot work out gives a warning. So does a rule of a resource that does not compile,
    /// or that the API server overlooks because what breaks it is as it was stored.
    ///
    /// Rules assume that the value satisfies the rest of the schema. On a value that does not, they may fail with a
    /// runtime error.
    pub fn check(&self, value: &Json, old: Option<&Json>) -> Vec<Problem<Constraint>> {
        let mut run = Run { is_resource: self.is_resource, ..Run::default() };
        if let Some(root) = &self.root {
            run.node(root, &FieldPath::default(), value, old, None);
        }
        run.problems
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").finish_non_exhaustive()
    }
}

fn has_rules(schema: &Schema) -> bool {
    let mut below = schema.properties.values().map(Box::as_ref).chain(members(schema));
    !schema.validations.is_empty() || below.any(has_rules)
}

fn members(schema: &Schema) -> Option<&Schema> {
    schema.items.as_deref().or(schema.additional_properties.as_deref())
}

/// A level of the schema that has rules, or has a level with rules below it.
struct RuleNode {
    shape: Arc<Shape>,
    rules: Vec<Rule>,
    properties: BTreeMap<String, RuleNode>,
    /// For the items of a list, or the values of a map.
    members: Option<Box<RuleNode>>,
}

impl RuleNode {
    fn new(schema: &Schema, shape: Arc<Shape>) -> Self {
        // The API server does not look for rules in a part that has no type.
        let below = |schema, shape: Option<&Arc<Shape>>| {
            shape.filter(|shape| has_rules(schema) && shape.has_type()).map(|shape| Self::new(schema, shape.clone()))
        };
        let properties = schema.properties.iter();
        let properties =
            properties.filter_map(|(name, field)| Some((name.clone(), below(field, shape.property(name))?)));
        let rules = schema.validations.iter().filter(|rule| !rule.rule.trim().is_empty()).map(|rule| Rule {
            written: rule.clone(),
            field_path: rule
                .field_path
                .as_deref()
                .and_then(|text| field_path::resolve(text, schema).ok())
                .unwrap_or_default(),
            condition: OnceLock::new(),
            message: OnceLock::new(),
        });
        Self {
            rules: rules.collect(),
            properties: properties.collect(),
            members: members(schema).and_then(|members| below(members, shape.members.as_ref())).map(Box::new),
            shape,
        }
    }
}

struct Rule {
    written: ValidationRule,
    field_path: FieldPath,
    condition: OnceLock<CompileResult<Compiled>>,
    message: OnceLock<Option<Compiled>>,
}

/// The value that the rules of one level are about. It becomes a CEL value when the first of them needs that.
struct Subject<'a> {
    shape: &'a Arc<Shape>,
    path: &'a FieldPath,
    new: &'a Json,
    old: Option<&'a Json>,
    /// The nearest value, this or one around it, that has a stored one. If that is unchanged, ratcheting applies.
    update: Option<&'a Update<'a, Shape>>,
    kept: Converted,
    hidden: Converted,
}

#[derive(Default)]
struct Converted {
    new: OnceCell<Value>,
    old: OnceCell<Value>,
}

impl Subject<'_> {
    fn eval(&self, compiled: &Compiled, rule: &Rule, strings: Strings, meter: &mut Meter) -> Outcome {
        let converted = if strings == Strings::Kept { &self.kept } else { &self.hidden };
        let convert = |cell: &OnceCell<Value>, json| cell.get_or_init(|| from_json(json, self.shape, strings)).clone();
        let mut old = self.old.filter(|_| compiled.uses.old_self).map(|old| convert(&converted.old, old));
        if rule.written.optional_old_self {
            old = Some(Value::optional(old));
        }
        let mut variables = vec![("self", convert(&converted.new, self.new))];
        variables.extend(old.map(|old| ("oldSelf", old)));
        eval::run(&compiled.expr, &variables, meter)
    }
}

/// The state of one check.
#[derive(Default)]
struct Run {
    is_resource: bool,
    meter: Meter,
    problems: Vec<Problem<Constraint>>,
    /// Whether a limit is passed, after which no more rules run.
    is_over: bool,
}

impl Run {
    fn node(
        &mut self,
        node: &RuleNode,
        path: &FieldPath,
        new: &Json,
        old: Option<&Json>,
        outer: Option<&Update<'_, Shape>>,
    ) {
        if new.is_null() || self.is_over {
            return;
        }
        let old = old.filter(|old| !old.is_null());
        // The API server never takes a whole resource for unchanged, nor ratchets its `apiVersion` and `kind`.
        let can_ratchet = self.is_resource && !is_root_or_type(path);
        let own = old.filter(|_| can_ratchet).map(|old| Update::new(&*node.shape, new, old));
        let update = own.as_ref().or(outer);

        let (kept, hidden) = Default::default();
        let subject = Subject { shape: &node.shape, path, new, old, update, kept, hidden };
        node.rules.iter().for_each(|rule| self.rule(rule, &subject));
        drop(subject);

        for (key, entry) in new.as_object().into_iter().flatten() {
            if let Some(below) = node.properties.get(key).or(node.members.as_deref()) {
                self.node(below, &path.join(key.as_str()), entry, old.and_then(|old| old.get(key)), update);
            }
        }
        if let (Some(below), Some(items)) = (&node.members, new.as_array()) {
            let old_items = StoredItems::new(&*node.shape, old);
            for (index, item) in items.iter().enumerate() {
                self.node(below, &path.join(index), item, old_items.replaced_by(item), update);
            }
        }
    }

    fn rule(&mut self, rule: &Rule, subject: &Subject<'_>) {
        if self.is_over {
            return;
        }
        let compiled = rule.condition.get_or_init(|| compile::condition(&rule.written, subject.shape));
        let is_transition = compiled.as_ref().is_ok_and(|compiled| compiled.uses.old_self);
        if is_transition && subject.old.is_none() && !rule.written.optional_old_self {
            return;
        }
        let source = rule.written.rule.trim();
        let unchecked = |why: &str| (Severity::Warning, format!("is not checked with the rule `{source}`: {why}"));
        let result = compiled
            .as_ref()
            .map(|compiled| subject.eval(compiled, rule, Strings::Kept, &mut self.meter).and_then(eval::as_bool));
        self.is_over = matches!(&result, Ok(Err(fault)) if fault.is_fatal());
        let is_false = result == Ok(Ok(false));
        let (severity, message) = match result {
            Ok(Ok(true)) => return,
            Ok(Ok(false)) => {
                let is_ratcheted = !is_transition && subject.update.is_some_and(Update::is_unchanged);
                (if is_ratcheted { Severity::Warning } else { Severity::Error }, self.message(rule, subject))
            }
            Ok(Err(Fault::Failed(why))) => {
                (Severity::Error, format!("makes the rule `{source}` end in an error: {why}"))
            }
            Ok(Err(Fault::Exhausted)) => (
                Severity::Error,
                format!("is too costly to check with the rule `{source}`; shrink it or simplify the rule"),
            ),
            Ok(Err(Fault::Overworked)) => {
                unchecked("it takes too much time or memory, so no further rule is run either")
            }
            Ok(Err(Fault::Unsupported(why))) => unchecked(why),
            Err(CompileError::Unsupported(why)) => unchecked(why),
            Err(CompileError::Invalid(why)) if self.is_resource => unchecked(&format!("it does not compile: {why}")),
            // Cluster API accepts a class whose rule reads `self.kind` of any variable, and then refuses each value.
            Err(CompileError::Invalid(why)) => {
                (Severity::Error, format!("has the rule `{source}`, which does not compile: {why}"))
            }
        };
        let path = if is_false { subject.path.join_all(rule.field_path.segments()) } else { subject.path.clone() };
        let (kind, is_unchecked) =
            (Constraint::Cel { is_transition, is_false }, severity == Severity::Warning && !is_false);
        self.problems.push(Problem { severity, kind, path, message, is_unchecked });
    }

    fn message(&mut self, rule: &Rule, subject: &Subject<'_>) -> String {
        let expression = rule.message.get_or_init(|| compile::message(&rule.written, subject.shape)?.ok());
        let computed = expression.as_ref().and_then(|compiled| {
            let real = subject.eval(compiled, rule, Strings::Kept, &mut self.meter);
            self.is_over = matches!(real, Err(Fault::Exhausted));
            let hidden = |meter: &mut Meter| subject.eval(compiled, rule, Strings::Hidden, meter);
            message::computed(real, || self.meter.free_of_charge(hidden))
        });
        computed
            .or_else(|| rule.written.message.as_deref().and_then(message::one_line))
            .unwrap_or_else(|| format!("must satisfy the rule `{}`", rule.written.rule.trim()))
    }
}

fn is_root_or_type(path: &FieldPath) -> bool {
    match path.segments() {
        [] => true,
        [field] => *field == "apiVersion".into() || *field == "kind".into(),
        _ => false,
    }
}
