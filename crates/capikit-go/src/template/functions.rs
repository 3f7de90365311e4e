//! The functions that a template can call. Each module has a table of them, with the types of their parameters in Go.
//!
//! The evaluator checks the arguments against those types, so a body takes them as given. A call pays for the strings
//! that go in and come out. A body that could make far more than it reads checks the length first.
//!
//! Where Sprig has a function and its twin with `must`, one panics and the other returns an error. To a template that
//! is the same, so most twins share a body.

mod builtin;
mod case;
mod compare;
mod constraint;
mod decimal;
mod dicts;
mod encoding;
mod json;
mod layout;
mod lists;
mod numbers;
mod paths;
mod patterns;
mod semver;
mod strings;
mod time;
mod urls;
mod values;

use std::sync::Arc;

pub(super) use self::{
    patterns::{Pattern, PatternCache},
    semver::Version,
    time::Time,
};
use super::{
    Functions,
    error::{ErrorKind, Result, TemplateError, failure},
    run::Run,
    value::{Element, List, Map, Value},
};

/// Functions by their names. Names of one function are separated by spaces.
type Table = &'static [(&'static str, Function)];

const BUILTIN: &[Table] = &[builtin::FUNCTIONS, compare::FUNCTIONS];

const SPRIG: &[Table] = &[
    values::FUNCTIONS,
    strings::FUNCTIONS,
    case::FUNCTIONS,
    numbers::FUNCTIONS,
    decimal::FUNCTIONS,
    lists::FUNCTIONS,
    dicts::FUNCTIONS,
    json::FUNCTIONS,
    encoding::FUNCTIONS,
    patterns::FUNCTIONS,
    semver::FUNCTIONS,
    paths::FUNCTIONS,
    urls::FUNCTIONS,
    time::FUNCTIONS,
    NOT_RUN,
];

const NOT_RUN: Table = &[
    ("ago", Function::not_run("reads the clock")),
    ("randInt shuffle", Function::not_run("gives a random result")),
    ("bcrypt htpasswd derivePassword encryptAES decryptAES", Function::not_run("works with passwords")),
    (
        "genPrivateKey buildCustomCert genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert \
         genSignedCertWithKey",
        Function::not_run("makes keys or certificates"),
    ),
];

/// The function of a name. Sprig's `slice` hides Go's own.
pub(super) fn find(name: &str, functions: Functions) -> Option<(&'static str, &'static Function)> {
    let added = if functions == Functions::Sprig { SPRIG } else { &[] };
    added.iter().chain(BUILTIN).find_map(|table| find_in(table, name))
}

fn find_in(table: Table, name: &str) -> Option<(&'static str, &'static Function)> {
    table.iter().find_map(|(names, function)| Some((names.split(' ').find(|known| *known == name)?, function)))
}

/// A method of a value. Its body gets that value before the arguments.
pub(super) fn method(receiver: &Value, name: &str) -> Option<&'static Function> {
    match receiver {
        Value::Version(version) => version.method(name),
        Value::Time(_) => Some(&const { Function::not_run("is a method of a time") }),
        _ => None,
    }
}

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Any,
    Bool,
    Int,
    Float,
    String,
    /// `map[string]interface {}`.
    Dict,
    Version,
    Time,
}

impl Type {
    /// The value as a function gets it; or, as the error, the value that has another type. Go converts nothing.
    pub(super) fn accept(self, value: Value) -> Result<Value, Value> {
        match (self, &value) {
            (Self::Any, Value::Missing) => Ok(Value::Nil),
            (Self::Dict, Value::Missing) => Ok(Map::nil().into()),
            (Self::Dict, Value::Map(map)) if map.element == Element::Any => Ok(value),
            (Self::Version, Value::Version(version)) if version.is_pointer => Ok(value),
            (Self::Any, _)
            | (Self::Bool, Value::Bool(_))
            | (Self::Int, Value::Int(_))
            | (Self::Float, Value::Float(_))
            | (Self::String, Value::String(_))
            | (Self::Time, Value::Time(_)) => Ok(value),
            _ => Err(value),
        }
    }

    pub(super) fn described(self) -> &'static str {
        match self {
            Self::Any => "a value",
            Self::Bool => "a bool",
            Self::Int => "an int",
            Self::Float => "a float64",
            Self::String => "a string",
            Self::Dict => "a map",
            Self::Version => "a version from `semver`",
            Self::Time => "a time",
        }
    }
}

type Code = fn(&mut Run, Arguments<'_>) -> Result<Value>;

#[derive(Debug)]
pub(super) struct Function {
    parameters: &'static [Type],
    /// The type of any number of further arguments.
    rest: Option<Type>,
    pub(super) body: Body,
}

#[derive(Debug)]
pub(super) enum Body {
    Code(Code),
    /// It gives the first argument of this truth, and does not work out the others; or else the last.
    StopsAt(bool),
    /// We do not run it, because it does this.
    NotRun(&'static str),
}

const fn fixed(parameters: &'static [Type], code: Code) -> Function {
    Function { parameters, rest: None, body: Body::Code(code) }
}

const fn variadic(parameters: &'static [Type], rest: Type, code: Code) -> Function {
    Function { parameters, rest: Some(rest), body: Body::Code(code) }
}

impl Function {
    const fn not_run(what_it_does: &'static str) -> Self {
        Self { parameters: &[], rest: Some(Type::Any), body: Body::NotRun(what_it_does) }
    }

    pub(super) fn parameter(&self, position: usize) -> Type {
        self.parameters.get(position).copied().or(self.rest).unwrap_or(Type::Any)
    }

    pub(super) fn check_count(&self, given: usize) -> Result<()> {
        let needed = self.parameters.len();
        if given == needed || given > needed && self.rest.is_some() {
            return Ok(());
        }
        let at_least = if self.rest.is_some() { "at least " } else { "" };
        let plural = if needed == 1 { "" } else { "s" };
        Err(failure(format!("takes {at_least}{needed} argument{plural}, and gets {given}")))
    }

    pub(super) fn call(&self, run: &mut Run, arguments: Arguments<'_>) -> Result<Value> {
        let code = match self.body {
            Body::Code(code) => code,
            Body::StopsAt(_) => return Ok(arguments.values.last().cloned().unwrap_or(Value::Missing)),
            Body::NotRun(what) => return Err(ErrorKind::NotRun.because(format!("is not run offline, since it {what}"))),
        };
        let length = |value: &Value| if let Value::String(text) = value { text.len() } else { 0 };
        run.spend(arguments.values.iter().map(length).sum())?;
        let result = code(run, arguments)?;
        run.check_length(length(&result))?;
        run.spend(length(&result))?;
        Ok(result)
    }
}

/// The arguments of a call. Each getter is for a parameter of its type, unless it returns a `Result`.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub(super) values: &'a [Value],
    /// Where to keep the compiled form of the first argument, if that is a literal.
    pub(super) pattern: Option<&'a PatternCache>,
}

impl<'a> Arguments<'a> {
    fn any(self, position: usize) -> &'a Value {
        self.values.get(position).unwrap_or(&Value::Nil)
    }

    /// The arguments from a position on.
    fn rest(self, position: usize) -> &'a [Value] {
        self.values.get(position..).unwrap_or_default()
    }

    fn text(self, position: usize) -> &'a [u8] {
        if let Value::String(text) = self.any(position) { text } else { &[] }
    }

    fn int(self, position: usize) -> i64 {
        if let Value::Int(number) = self.any(position) { *number } else { 0 }
    }

    /// An `int` that says how many of something to make.
    fn count(self, position: usize) -> Result<usize> {
        self.int(position).try_into().map_err(|_| failure("needs a count that is not negative"))
    }

    fn dict(self, position: usize) -> Result<&'a Arc<Map>> {
        as_dict(self.any(position))
    }

    fn list(self, position: usize) -> Result<&'a List> {
        match self.any(position) {
            Value::List(list) => Ok(list),
            other => Err(needs("a list", other)),
        }
    }
}

fn as_dict(value: &Value) -> Result<&Arc<Map>> {
    match value {
        Value::Map(map) if map.element == Element::Any => Ok(map),
        other => Err(needs("a map", other)),
    }
}

/// The error for a value that a function's parameter lets in, and its body does not.
fn needs(what: &str, given: &Value) -> TemplateError {
    failure(format!("needs {what}, and gets {}", given.described()))
}

fn out_of_range() -> TemplateError {
    failure("gets an index that is out of range")
}
