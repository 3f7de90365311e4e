//! Works out the value of a command: reads fields, and calls functions and methods with arguments of the right types.

use bstr::ByteSlice;

use super::Evaluator;
use crate::template::{
    MissingKey,
    error::{Result, TemplateError, failure},
    functions::{self, Arguments, Body, Function, PatternCache, Type},
    syntax::{Command, Operand, Term},
    value::Value,
};

/// What a command gives to its head: the written arguments, and then the value from before the `|`.
#[derive(Default)]
struct Given<'t> {
    written: &'t [Operand],
    piped: Option<Value>,
}

impl Given<'_> {
    fn len(&self) -> usize {
        self.written.len() + usize::from(self.piped.is_some())
    }
}

/// What is being called.
struct Call<'t> {
    name: &'t str,
    function: &'static Function,
    /// The value whose method it is, which the body gets as its first argument.
    receiver: Option<Value>,
    pattern: Option<&'t PatternCache>,
}

impl<'t> Evaluator<'t> {
    pub(super) fn command(&mut self, command: &'t Command, piped: Option<Value>, dot: &Value) -> Result<Value> {
        self.operand(&command.head, Given { written: &command.arguments, piped }, dot)
    }

    /// The value of an operand. What is `given` goes to its last field, or else to its term.
    fn operand(&mut self, operand: &'t Operand, given: Given<'t>, dot: &Value) -> Result<Value> {
        self.run.step()?;
        let Some((last, path)) = operand.fields.split_last() else { return self.term(&operand.term, given, dot) };
        let mut value = self.term(&operand.term, Given::default(), dot)?;
        for name in path {
            value = self.field(value, name, Given::default(), dot)?;
        }
        self.field(value, last, given, dot)
    }

    fn term(&mut self, term: &'t Term, given: Given<'t>, dot: &Value) -> Result<Value> {
        match term {
            Term::Function(callee) => {
                let has_literal = given.written.first().and_then(Operand::as_literal_string).is_some();
                let pattern = has_literal.then_some(&callee.pattern);
                self.call(Call { name: callee.name, function: callee.function, receiver: None, pattern }, given, dot)
            }
            _ if given.len() > 0 => Err(failure("only a function takes arguments")),
            Term::Dot => Ok(dot.clone()),
            Term::Nil => Err(failure("`nil` can only be an argument")),
            Term::Bool(flag) => Ok(Value::Bool(*flag)),
            Term::Number(number) => number.untyped.clone().ok_or_else(|| failure("a number is too large for an int")),
            Term::String(text) => Ok(Value::String(text.clone())),
            Term::Variable(name) => self.variable(name).cloned(),
            Term::Parenthesized(pipeline) => {
                self.run.descend()?;
                let value = self.pipeline(pipeline, dot);
                self.run.ascend();
                value
            }
        }
    }

    fn field(&mut self, holder: Value, name: &'t str, given: Given<'t>, dot: &Value) -> Result<Value> {
        self.run.step()?;
        self.run.spend(name.len())?;
        let forgives = self.missing_key == MissingKey::Default;
        match &holder {
            Value::Missing if forgives => Ok(Value::Missing),
            Value::Map(_) if given.len() > 0 => Err(failure(format!("the field `{name}` takes no arguments"))),
            Value::Map(map) => match self.run.entries(map).get(name.as_bytes()) {
                Some(value) => Ok(value.clone()),
                None if forgives => Ok(Value::Missing),
                None => {
                    let keys = self.run.entries(map).keys().map(|key| format!("`{}`", key.as_bstr()));
                    Err(failure(format!("there is no field `{name}`, only {}", Vec::from_iter(keys).join(", "))))
                }
            },
            _ => match functions::method(&holder, name) {
                Some(function) => self.call(Call { name, function, receiver: Some(holder), pattern: None }, given, dot),
                None => Err(failure(format!("{} has no field `{name}`", holder.described()))),
            },
        }
    }

    fn call(&mut self, call: Call<'t>, given: Given<'t>, dot: &Value) -> Result<Value> {
        let Call { name, function, receiver, pattern } = call;
        function.check_count(given.len()).map_err(|error| error.in_function(name))?;
        let mut values = Vec::with_capacity(given.len() + 1);
        values.extend(receiver);
        for (position, operand) in given.written.iter().enumerate() {
            let value = self.argument(operand, Parameter::of(name, function, position), dot)?;
            if matches!(function.body, Body::StopsAt(truth) if value.is_true(&self.run) == truth) {
                return Ok(value);
            }
            values.push(value);
        }
        if let Some(piped) = given.piped {
            values.push(Parameter::of(name, function, given.written.len()).accept(piped)?);
        }
        function.call(&mut self.run, Arguments { values: &values, pattern }).map_err(|error| error.in_function(name))
    }

    fn argument(&mut self, operand: &'t Operand, parameter: Parameter<'_>, dot: &Value) -> Result<Value> {
        let value = match (&operand.term, parameter.wanted) {
            (Term::Nil, _) => Some(Value::Missing),
            (Term::Number(number), Type::Int) => number.as_int.map(Value::Int),
            (Term::Number(number), Type::Float) => number.as_float.map(Value::Float),
            _ => None,
        };
        parameter.accept(match value {
            Some(value) => self.run.step().map(|()| value)?,
            None => self.operand(operand, Given::default(), dot)?,
        })
    }
}

/// One parameter of a function.
#[derive(Clone, Copy)]
struct Parameter<'a> {
    function_name: &'a str,
    position: usize,
    wanted: Type,
}

impl<'a> Parameter<'a> {
    fn of(function_name: &'a str, function: &Function, position: usize) -> Self {
        Self { function_name, position, wanted: function.parameter(position) }
    }

    fn accept(self, value: Value) -> Result<Value> {
        self.wanted.accept(value).map_err(|refused| self.mismatch(&refused))
    }

    #[cold]
    fn mismatch(self, refused: &Value) -> TemplateError {
        let remedy = match (self.wanted, refused) {
            (Type::Int, Value::Float(_) | Value::Int64(_) | Value::Uint64(_)) => "; convert it with `int`",
            _ => "",
        };
        let (wanted, number, refused) = (self.wanted.described(), self.position + 1, refused.described());
        failure(format!("needs {wanted} as argument {number}, and gets {refused}{remedy}"))
            .in_function(self.function_name)
    }
}
