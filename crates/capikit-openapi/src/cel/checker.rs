//! Type-checks a parsed CEL expression and estimates its cost. The expression and the type of `self` come in; the cost,
//! or a message about the first type error, goes out.
//!
//! A type that cannot be inferred is `dyn`, which fits every other type and so never causes an error.

use std::slice;

use capikit_go::regexp;
use kube_cel::cel::Value;

use super::{
    cost,
    library::Library,
    meter::{EvalError, Meter},
    signatures,
    syntax::{Access, Call, Expr, Item, Macro, MacroKind},
    type_kind::TypeKind,
    types::{TYPE_NAMES, Type},
};

/// What the type check learns about a valid expression.
pub(super) struct Checked {
    pub(super) cost: u64,
    pub(super) uses_old_self: bool,
}

/// Checks that an expression is well-typed and has a result of the kind `gives`. `this` is the type of `self`.
pub(super) fn check(expr: &Expr, this: &Type<'_>, gives: TypeKind) -> Result<Checked, String> {
    let mut checker = Checker { this, locals: Vec::new(), cost: 0, uses_old_self: false, in_format: false };
    checker.expect(expr, gives, "the result")?;
    Ok(Checked { cost: checker.cost, uses_old_self: checker.uses_old_self })
}

/// The state of one walk over an expression.
struct Checker<'a> {
    this: &'a Type<'a>,
    /// The loop variables of the enclosing macros, innermost last.
    locals: Vec<(&'a str, Type<'a>)>,
    cost: u64,
    uses_old_self: bool,
    /// Whether the walk is inside the arguments of `format`, the only place where a list or map literal may mix types.
    in_format: bool,
}

/// An inferred type, or the message of a type error.
type Typed<'a> = Result<Type<'a>, String>;

impl<'a> Checker<'a> {
    fn infer(&mut self, expr: &'a Expr) -> Typed<'a> {
        match expr {
            Expr::Literal(value) => Ok(literal(value)),
            Expr::Name(name) => self.name(name),
            Expr::Field(of, name, access) => self.field(of, name, *access),
            Expr::Index(operands, access) => self.index(operands, *access),
            Expr::List(items) => {
                self.charge(cost::LIST_LITERAL);
                Ok(Type::list(self.common_type(items.iter().map(Item::parts))?).sized(items.len() as u64))
            }
            Expr::Map(entries) => {
                self.charge(cost::MAP_LITERAL);
                let key = self.common_type(entries.iter().map(|(key, _)| (key, false)))?;
                let value = self.common_type(entries.iter().map(|(_, item)| item.parts()))?;
                Ok(Type::map(key.kind, value).sized(entries.len() as u64))
            }
            Expr::Logic(operands, _) => {
                operands
                    .iter()
                    .try_for_each(|operand| self.expect(operand, TypeKind::Bool, "each side of && and ||"))?;
                Ok(TypeKind::Bool.into())
            }
            Expr::Conditional(operands) => self.conditional(operands),
            Expr::Call(call) => self.call(call),
            Expr::Macro(found) => self.infer_macro(found),
            Expr::Unknown => Ok(Type::default()),
        }
    }

    fn expect(&mut self, expr: &'a Expr, kind: TypeKind, what: &str) -> Result<(), String> {
        let found = self.infer(expr)?;
        if found.kind.fits(kind) { Ok(()) } else { Err(format!("{what} must be {}, not {found}", Type::from(kind))) }
    }

    fn charge(&mut self, cost: u64) {
        self.cost = self.cost.saturating_add(cost);
    }

    /// Runs `infer`, and returns its cost separately instead of adding it to the total.
    fn cost_of(&mut self, infer: impl FnOnce(&mut Self) -> Typed<'a>) -> Result<(Type<'a>, u64), String> {
        let before = std::mem::take(&mut self.cost);
        Ok((infer(self)?, std::mem::replace(&mut self.cost, before)))
    }

    fn name(&mut self, name: &str) -> Typed<'a> {
        self.charge(1);
        if let Some((_, local)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Ok(local.clone());
        }
        self.uses_old_self |= name == "oldSelf";
        match name {
            "self" | "oldSelf" => Ok(self.this.clone()),
            // These start the qualified name of a type, as in `google.protobuf.Duration`.
            "google" | "kubernetes" | "net" => Ok(Type::default()),
            _ if TYPE_NAMES.contains(&name) => Ok(TypeKind::Type.into()),
            _ => Err(format!("`{name}` is not declared; a rule sees `self` and `oldSelf`")),
        }
    }

    fn field(&mut self, of: &'a Expr, name: &str, access: Access) -> Typed<'a> {
        let (of, access) = through_optional(self.infer(of)?, access);
        self.charge(u64::from(access == Access::Plain && of.kind != TypeKind::Dyn));
        let field = of.field(name).ok_or_else(|| match of.kind {
            TypeKind::Object => format!("`{name}` is not among the `properties` that have a type"),
            _ => format!("{of} has no fields, so it has no `{name}`"),
        })?;
        Ok(accessed(field, access))
    }

    fn index(&mut self, [of, key]: &'a [Expr; 2], access: Access) -> Typed<'a> {
        let (of, access) = through_optional(self.infer(of)?, access);
        if !matches!(of.kind, TypeKind::List | TypeKind::Map | TypeKind::Dyn) {
            return Err(format!("only a list or a map has an index, not {of}"));
        }
        self.charge(1);
        self.expect(key, of.key, "the index")?;
        Ok(accessed(of.item(), access))
    }

    /// The type that all members of a list or map literal share. Each member comes with whether it is optional (`?x`).
    fn common_type(&mut self, members: impl Iterator<Item = (&'a Expr, bool)>) -> Typed<'a> {
        let mut common: Option<Type<'a>> = None;
        for (member, is_optional) in members {
            let found = self.infer(member)?;
            let found = if is_optional { found.item() } else { found };
            common = Some(match common {
                None => found,
                Some(common) if common.fits(&found) => common.common_with(&found),
                Some(_) if self.in_format => Type::default(),
                Some(common) => return Err(format!("a list or a map cannot mix {common} and {found}")),
            });
        }
        Ok(common.unwrap_or_default())
    }

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Typed<'a> {
        self.expect(condition, TypeKind::Bool, "the condition before ?")?;
        let (then, one) = self.cost_of(|checker| checker.infer(then))?;
        let (otherwise, other) = self.cost_of(|checker| checker.infer(otherwise))?;
        self.charge(one.max(other));
        if then.fits(&otherwise) {
            Ok(then.common_with(&otherwise))
        } else {
            Err(format!("the branches after ? must have one type, not {then} and {otherwise}"))
        }
    }

    fn call(&mut self, call: &'a Call) -> Typed<'a> {
        let was_in_format = self.in_format;
        self.in_format |= call.name == "format";
        let mut args = Vec::new();
        for arg in &call.args {
            args.push(self.infer(arg)?);
        }
        self.in_format = was_in_format;
        self.charge(cost::of_call(&call.name, &args));
        overload(call, &args)
    }

    fn infer_macro(&mut self, found: &'a Macro) -> Typed<'a> {
        let range = self.infer(&found.range)?;
        let is_optional = matches!(found.kind, MacroKind::OptMap | MacroKind::OptFlatMap);
        let variable = match range.kind {
            TypeKind::Map if !is_optional && found.key.is_none() => range.key.into(),
            TypeKind::List | TypeKind::Map if !is_optional => range.item(),
            TypeKind::Optional if is_optional => range.item(),
            TypeKind::Dyn => Type::default(),
            _ => return Err(format!("`{}` cannot range over {range}", found.variable)),
        };

        let outer = self.locals.len();
        self.locals.extend(found.key.as_deref().map(|key| (key, range.key.into())));
        self.locals.push((&found.variable, variable));
        let (body, step) = self.cost_of(|checker| checker.macro_body(found))?;
        self.locals.truncate(outer);
        self.charge(step.saturating_add(cost::per_item(found.kind)).saturating_mul(range.size));

        Ok(match found.kind {
            MacroKind::All | MacroKind::Exists | MacroKind::ExistsOne | MacroKind::OptFlatMap => body,
            MacroKind::ToList => Type::list(body.sized(0)).sized(range.size),
            MacroKind::TransformMap => Type::map(range.key, body.sized(0)),
            MacroKind::TransformMapEntry => body.sized(0),
            MacroKind::SortBy => range.sized(0),
            MacroKind::OptMap => Type::optional(body),
        })
    }

    fn macro_body(&mut self, found: &'a Macro) -> Typed<'a> {
        if let Some(filter) = &found.filter {
            self.expect(filter, TypeKind::Bool, "a filter")?;
        }
        match found.kind {
            MacroKind::All | MacroKind::Exists | MacroKind::ExistsOne => {
                self.expect(&found.body, TypeKind::Bool, "the test of each item").map(|()| TypeKind::Bool.into())
            }
            _ => self.infer(&found.body),
        }
    }
}

impl Item {
    fn parts(&self) -> (&Expr, bool) {
        (&self.value, self.is_optional)
    }
}

/// The result type of a call with arguments of these types. A literal pattern, duration or timestamp among the
/// arguments must also be well-formed.
fn overload<'a>(Call { name, is_method, args: exprs }: &Call, args: &[Type<'a>]) -> Typed<'a> {
    if let ("matches" | "find" | "findAll", [_, Expr::Literal(Value::String(pattern)), ..]) = (&**name, &**exprs) {
        regexp::compile(pattern).map_err(|why| format!("the pattern of `{name}` is malformed: {why}"))?;
    }
    if let ("duration" | "timestamp", [Expr::Literal(text @ Value::String(_))]) = (&**name, &**exprs)
        && let Err(EvalError::Failed(why)) =
            Library::new().call(name, false, slice::from_ref(text), &mut Meter::default())
    {
        return Err(why);
    }
    match signatures::result(name, *is_method, args) {
        Some(result) => Ok(result.clone().sized(cost::size_after(name, args, &result))),
        None if signatures::is_declared(name) => {
            let args = Vec::from_iter(args.iter().map(Type::to_string));
            Err(format!("`{}` does not apply to ({})", name.trim_matches(['_', '@']), args.join(", ")))
        }
        None => Err(format!("Kubernetes has no function `{name}` for validation rules")),
    }
}

fn literal<'a>(value: &Value) -> Type<'a> {
    match value {
        Value::Bool(_) => TypeKind::Bool.into(),
        Value::Int(_) => TypeKind::Int.into(),
        Value::UInt(_) => TypeKind::Uint.into(),
        Value::Float(_) => TypeKind::Double.into(),
        Value::String(text) => Type::from(TypeKind::String).sized(text.chars().count() as u64),
        Value::Bytes(bytes) => Type::from(TypeKind::Bytes).sized(bytes.len() as u64),
        _ => TypeKind::Null.into(),
    }
}

/// Unwraps an optional before a field or index access. After one optional step the rest of a chain is optional too, so
/// `a.?b.c` is read as `a.?b.?c`.
fn through_optional(of: Type<'_>, access: Access) -> (Type<'_>, Access) {
    match (of.kind, access) {
        (TypeKind::Optional, Access::Has) => (of.item(), access),
        (TypeKind::Optional, _) => (of.item(), Access::Optional),
        _ => (of, access),
    }
}

/// The type of an access to a field or item of the type `found`.
fn accessed(found: Type<'_>, access: Access) -> Type<'_> {
    match access {
        Access::Plain => found,
        Access::Optional => Type::optional(found),
        Access::Has => TypeKind::Bool.into(),
    }
}
