//! Runs the nodes of a template and keeps its variables. `command` works out the values.

mod command;

use std::mem;

use super::{
    MissingKey,
    error::{Result, failure},
    format,
    run::Run,
    syntax::{Arm, Definitions, Node, Pipeline},
    value::Value,
};

pub(super) fn render(definitions: &Definitions, data: &Value, missing_key: MissingKey, run: Run) -> Result<Vec<u8>> {
    let data = if data.is_nil() { &Value::Missing } else { data };
    let mut evaluator = Evaluator { definitions, missing_key, run, variables: Vec::new(), output: Vec::new() };
    evaluator.template(definitions.main(), data)?;
    Ok(evaluator.output)
}

struct Evaluator<'t> {
    definitions: &'t Definitions,
    missing_key: MissingKey,
    run: Run,
    /// The variables of the current template, innermost last.
    variables: Vec<(&'t str, Value)>,
    output: Vec<u8>,
}

/// Where a run goes on after some nodes.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
}

impl<'t> Evaluator<'t> {
    fn template(&mut self, nodes: &'t [Node], dot: &Value) -> Result<()> {
        let outer_variables = mem::replace(&mut self.variables, vec![("$", dot.clone())]);
        self.nodes(nodes, dot)?;
        self.variables = outer_variables;
        Ok(())
    }

    fn nodes(&mut self, nodes: &'t [Node], dot: &Value) -> Result<Flow> {
        self.run.descend()?;
        let mut flows = nodes.iter().map(|node| self.node(node, dot));
        let flow = flows.find(|flow| !matches!(flow, Ok(Flow::Next))).unwrap_or(Ok(Flow::Next));
        self.run.ascend();
        flow
    }

    fn node(&mut self, node: &'t Node, dot: &Value) -> Result<Flow> {
        self.run.step()?;
        match node {
            Node::Text(text) => {
                self.run.check_length(self.output.len() + text.len())?;
                self.output.extend_from_slice(text.as_bytes());
            }
            Node::Action(pipeline) => self.action(pipeline, dot).map_err(|error| error.at(pipeline.line))?,
            Node::Include { name, argument, line } => {
                self.include(name, argument.as_ref(), dot).map_err(|error| error.at(*line))?;
            }
            Node::Choice { arms, sets_dot, otherwise } => {
                return self.scoped(|this| this.choose(arms, *sets_dot, otherwise, dot));
            }
            Node::Range { arm, otherwise } => {
                return self
                    .scoped(|this| this.range(arm, otherwise, dot))
                    .map_err(|error| error.at(arm.pipeline.line));
            }
            Node::Break => return Ok(Flow::Break),
            Node::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Next)
    }

    /// Runs a block, and then forgets the variables that it has declared.
    fn scoped(&mut self, block: impl FnOnce(&mut Self) -> Result<Flow>) -> Result<Flow> {
        let outer_variables = self.variables.len();
        let flow = block(self);
        self.variables.truncate(outer_variables);
        flow
    }

    fn action(&mut self, pipeline: &'t Pipeline, dot: &Value) -> Result<()> {
        let value = self.pipeline(pipeline, dot)?;
        if pipeline.variables.is_empty() {
            format::write(&self.run, &mut self.output, &format::printable(value))?;
        }
        Ok(())
    }

    fn include(&mut self, name: &[u8], argument: Option<&'t Pipeline>, dot: &Value) -> Result<()> {
        self.run.spend(name.len())?;
        let nodes = self.definitions.0.get(name).ok_or_else(|| failure("no template of that name is defined"))?;
        let dot = argument.map_or(Ok(Value::Missing), |pipeline| self.pipeline(pipeline, dot))?;
        self.template(nodes, &dot)
    }

    fn choose(&mut self, arms: &'t [Arm], sets_dot: bool, otherwise: &'t [Node], dot: &Value) -> Result<Flow> {
        for arm in arms {
            let value = self.pipeline(&arm.pipeline, dot)?;
            if value.is_true(&self.run) {
                return self.nodes(&arm.body, if sets_dot { &value } else { dot });
            }
        }
        self.nodes(otherwise, dot)
    }

    fn range(&mut self, arm: &'t Arm, otherwise: &'t [Node], dot: &Value) -> Result<Flow> {
        let value = self.pipeline(&arm.pipeline, dot)?;
        let mut turns = turns(&value, &arm.pipeline, &self.run)?.peekable();
        if turns.peek().is_none() {
            // Go lets a `break` in the `else` end this loop, although it belongs to an outer one.
            return self.nodes(otherwise, dot).map(|flow| if flow == Flow::Break { Flow::Next } else { flow });
        }
        for (key, item) in turns {
            self.run.step()?;
            match arm.pipeline.variables.as_slice() {
                [only] => *self.variable(only)? = item.clone(),
                [first, second] => {
                    *self.variable(first)? = key;
                    *self.variable(second)? = item.clone();
                }
                _ => {}
            }
            if self.scoped(|this| this.nodes(&arm.body, &item))? == Flow::Break {
                break;
            }
        }
        Ok(Flow::Next)
    }

    /// Works out a pipeline, and sets its variables.
    fn pipeline(&mut self, pipeline: &'t Pipeline, dot: &Value) -> Result<Value> {
        let mut piped = None;
        for command in &pipeline.commands {
            let value = self.command(command, piped, dot).map_err(|error| error.at(pipeline.line))?;
            piped = Some(if value.is_nil() { Value::Missing } else { value });
        }
        let value = piped.unwrap_or(Value::Missing);
        for name in &pipeline.variables {
            if pipeline.is_assignment {
                *self.variable(name)? = value.clone();
            } else {
                self.run.spend(size_of::<(&str, Value)>())?;
                self.variables.push((name, value.clone()));
            }
        }
        Ok(value)
    }

    fn variable(&mut self, name: &str) -> Result<&mut Value> {
        let mut innermost_first = self.variables.iter_mut().rev().enumerate();
        let found = innermost_first.find(|(_, (known, _))| *known == name);
        let (skipped, (_, value)) = found.ok_or_else(|| failure(format!("there is no variable `{name}`")))?;
        self.run.spend((skipped + 1) * name.len())?;
        Ok(value)
    }
}

/// The key and the item for each turn of a `range` over a value.
fn turns<'v>(value: &'v Value, head: &Pipeline, run: &Run) -> Result<Box<dyn Iterator<Item = (Value, Value)> + 'v>> {
    let keyless = |item| (Value::Missing, item);
    Ok(match value {
        Value::Missing => Box::new(std::iter::empty()),
        Value::List(list) => Box::new(list.items.iter().enumerate().map(|(index, item)| (index.into(), item.clone()))),
        Value::Map(map) => Box::new(run.snapshot(map)?.into_iter().map(|(key, item)| (Value::String(key), item))),
        _ if value.as_integer().is_some() && head.variables.len() > 1 => {
            return Err(failure("`range` over a number sets one variable, and not two"));
        }
        Value::Int(count) => Box::new((0..*count).map(Value::Int).map(keyless)),
        Value::Int64(count) => Box::new((0..*count).map(Value::Int64).map(keyless)),
        Value::Uint64(count) => Box::new((0..*count).map(Value::Uint64).map(keyless)),
        Value::Byte(count) => Box::new((0..*count).map(Value::Byte).map(keyless)),
        _ => return Err(failure(format!("`range` needs a list, a map or an int, and gets {}", value.described()))),
    })
}
