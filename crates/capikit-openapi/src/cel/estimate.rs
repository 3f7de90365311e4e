//! Estimates the most that an expression can cost, from the sizes that its schema allows.
//!
//! The API server refuses a rule by this number, so it has to be the server's own, with its oddities. The comments on
//! [`Origin`] name them. What a single call costs is in `cost`.

use super::{
    cost::{Cost, LIST_COST, MAP_COST, Operand, Size},
    shape::{Form, Shape},
    syntax::{ACCUMULATOR, Access, Call, Expr, Item, Kind, Loop},
    types::{Generic, Type},
    value::Value,
};

/// The cost of a checked expression whose `self` has this shape.
pub(super) fn cost(expr: &Expr, root: &Shape) -> u64 {
    Estimator { root, scope: Vec::new() }.estimate(expr).cost
}

/// What is known of an expression.
#[derive(Clone, Copy, Default)]
struct Estimate<'a> {
    cost: u64,
    size: Option<Size>,
    /// For a list or a map that the expression builds itself.
    members: Option<Members>,
    origin: Origin<'a>,
}

#[derive(Clone, Copy)]
struct Members {
    keys: Size,
    values: Size,
}

/// The path by which a value was reached, and where in the schema that leads.
///
/// The server takes the first step of any path for `self`. So the name of a type, and a field or an item of a computed
/// value, are all taken to be as large as `self`.
#[derive(Clone, Copy, Default)]
struct Origin<'a> {
    steps: usize,
    shape: Option<&'a Shape>,
    size: Option<Size>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Field(&'a str),
    Member,
    Key,
}

struct Estimator<'a> {
    root: &'a Shape,
    /// The variables of macros, innermost last.
    scope: Vec<(&'a str, Estimate<'a>)>,
}

impl<'a> Estimator<'a> {
    fn estimate(&mut self, expr: &'a Expr) -> Estimate<'a> {
        let mut found = match &expr.kind {
            Kind::Literal(Value::Type(_)) => self.name("", expr),
            Kind::Literal(value) => Estimate { size: Some(Size::exactly(value.size())), ..Estimate::default() },
            Kind::Name(name) => self.name(name, expr),
            Kind::Select(of, field, access) => self.select(of, field, *access),
            Kind::Call(call) => self.call(call, &expr.ty),
            Kind::Logic { operands, .. } => Estimate { cost: total(&self.each(operands)), ..Estimate::default() },
            Kind::List(items) => self.literal(LIST_COST, &[], items.iter()),
            Kind::Map(entries) => {
                let keys = self.each(entries.iter().map(|(key, _)| key));
                self.literal(MAP_COST, &keys, entries.iter().map(|(_, item)| item))
            }
            Kind::Loop(fold) => self.fold(fold),
            Kind::Bind(bind) => {
                let value = self.estimate(&bind.value);
                self.scope.push((&bind.name, value));
                let body = self.estimate(&bind.body);
                self.scope.pop();
                // The server spells a binding as a loop over an empty list.
                Estimate { cost: total(&[value, body]).saturating_add(LIST_COST), origin: Origin::default(), ..body }
            }
        };
        found.size = found.size.or(implied_size(found.origin, &expr.ty));
        found
    }

    fn each(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Estimate<'a>> {
        exprs.into_iter().map(|expr| self.estimate(expr)).collect()
    }

    fn name(&self, name: &str, expr: &Expr) -> Estimate<'a> {
        let variable = match self.scope.iter().rfind(|(known, _)| *known == name) {
            Some((_, variable)) => *variable,
            None => Estimate { origin: self.follow(Origin::default(), Step::Member), ..Estimate::default() },
        };
        Estimate { cost: 1, size: implied_size(variable.origin, &expr.ty).or(variable.size), ..variable }
    }

    fn follow(&self, from: Origin<'a>, step: Step<'_>) -> Origin<'a> {
        let steps = from.steps + 1;
        let shape = match (from.shape, step) {
            _ if from.steps == 0 => Some(self.root),
            // The keys of a map count as empty.
            (Some(Shape { form: Form::Map, .. }), Step::Key) => {
                return Origin { steps, shape: None, size: Some(Size::exactly(0)) };
            }
            (Some(outer), Step::Member) => outer.members.as_deref(),
            (Some(outer), Step::Field(name)) => outer.field(name).map(|field| &**field),
            _ => None,
        };
        Origin { steps, shape, size: shape.map(|shape| Size::up_to(shape.max_size)) }
    }

    fn select(&mut self, of: &'a Expr, field: &str, access: Access) -> Estimate<'a> {
        let outer = self.estimate(of);
        let (own_cost, origin) = match access {
            Access::Test => (0, Origin::default()),
            Access::Optional => (1, Origin::default()),
            Access::Plain => {
                let has_fields = matches!(of.ty, Type::Object(_)) || of.ty.is(Generic::Map);
                (has_fields.into(), self.follow(outer.origin, Step::Field(field)))
            }
        };
        Estimate { cost: outer.cost.saturating_add(own_cost), origin, ..Estimate::default() }
    }

    fn call(&mut self, call: &'a Call, ty: &Type) -> Estimate<'a> {
        let args = self.each(&call.args);
        let operands = Vec::from_iter(call.args.iter().zip(&args).map(|(expr, arg)| Operand {
            expr,
            size: arg.size,
            item_size: self.follow(arg.origin, Step::Member).size.filter(|_| arg.origin.steps > 0),
        }));
        let mut found = Estimate::default();
        for overload in &call.overloads {
            let (own_cost, size) = overload.cost.estimate(&operands);
            let mut cost = total(&args).saturating_add(own_cost);
            found.size = [found.size, size].into_iter().flatten().reduce(Size::union);
            match (overload.cost, &*args) {
                (Cost::Conditional, [condition, then, otherwise]) => {
                    cost = condition.cost.saturating_add(then.cost.max(otherwise.cost));
                    found.members = joined_members(then, otherwise);
                }
                (Cost::Append, [first, second]) => found.members = joined_members(first, second),
                (Cost::Identity, [only]) => (found.size, found.members) = (only.size, only.members),
                (Cost::Index, [of, _]) => {
                    found.size = of.members.map(|members| members.values);
                    found.origin = self.follow(of.origin, Step::Member);
                }
                _ => {}
            }
            found.cost = found.cost.max(cost);
            found.size = found.size.or(implied_size(found.origin, ty));
        }
        found
    }

    /// A list literal, which has no `keys`, or a map literal.
    fn literal(&mut self, base: u64, keys: &[Estimate<'a>], items: impl Iterator<Item = &'a Item>) -> Estimate<'a> {
        let values = self.each(items.map(|item| &item.value));
        let span = |members: &[Estimate<'_>]| {
            let sizes = members.iter().map(|member| member.size.unwrap_or(Size::UNKNOWN));
            sizes.reduce(Size::union).unwrap_or(Size::exactly(0))
        };
        Estimate {
            cost: total(keys).saturating_add(total(&values)).saturating_add(base),
            size: Some(Size::exactly(values.len() as u64)),
            members: Some(Members { keys: span(keys), values: span(&values) }),
            origin: Origin::default(),
        }
    }

    fn fold(&mut self, fold: &'a Loop) -> Estimate<'a> {
        let (range, start) = (self.estimate(&fold.range), self.estimate(&fold.start));
        let variable = |step, size| Estimate { size, origin: self.follow(range.origin, step), ..Estimate::default() };
        let mut key = variable(Step::Key, range.members.map(|members| members.keys));
        let mut value = variable(Step::Member, range.members.map(|members| members.values));
        if fold.key.is_none() && !fold.range.ty.is(Generic::List) {
            value = key;
        } else if range.origin.steps > 0 && !range.origin.steps.is_power_of_two() {
            // The server's two paths then share their storage, in which the value's last step replaces the key's.
            key.origin = value.origin;
        }

        let outer = self.scope.len();
        self.scope.push((ACCUMULATOR, start));
        self.scope.extend(fold.key.as_deref().map(|name| (name, key)));
        self.scope.push((&fold.variable, value));
        let [condition, step, result] = [&fold.condition, &fold.step, &fold.result].map(|part| self.estimate(part));
        self.scope.truncate(outer);

        let count = range.size.unwrap_or(Size::UNKNOWN);
        let steps = count.max.saturating_mul(total(&[condition, step]));
        Estimate {
            cost: total(&[range, start, result]).saturating_add(steps),
            size: if fold.start.as_literal().is_some() { start.size } else { Some(count) },
            members: step.members,
            origin: Origin::default(),
        }
    }
}

/// The size that follows from where a value is in the schema, or else from its type.
fn implied_size(origin: Origin<'_>, ty: &Type) -> Option<Size> {
    origin.size.or(ty.is_scalar().then_some(Size::exactly(1)))
}

fn total(parts: &[Estimate<'_>]) -> u64 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.cost))
}

fn joined_members(one: &Estimate<'_>, other: &Estimate<'_>) -> Option<Members> {
    let (one, other) = one.members.zip(other.members)?;
    Some(Members { keys: one.keys.union(other.keys), values: one.values.union(other.values) })
}
