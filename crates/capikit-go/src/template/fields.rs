//! Finds the keys of its data that a template may read.
//!
//! The data is in `$`, and in the dot outside `with` and `range`. Where either is used as a whole, the data could get
//! anywhere, and the search gives up with `None`.

use std::collections::BTreeSet;

use super::syntax::{Command, Node, Operand, Pipeline, Term};

pub(super) fn read_by(main: &[Node]) -> Option<BTreeSet<&str>> {
    let mut search = Search::default();
    search.nodes(main, true)?;
    Some(search.found)
}

#[derive(Default)]
struct Search<'a> {
    found: BTreeSet<&'a str>,
}

impl<'a> Search<'a> {
    fn nodes(&mut self, nodes: &'a [Node], dot_is_data: bool) -> Option<()> {
        for node in nodes {
            let (arms, sets_dot, otherwise) = match node {
                Node::Choice { arms, sets_dot, otherwise } => (arms.as_slice(), *sets_dot, otherwise),
                Node::Range { arm, otherwise } => (std::slice::from_ref(arm), true, otherwise),
                Node::Action(pipeline) | Node::Include { argument: Some(pipeline), .. } => {
                    self.pipeline(pipeline, dot_is_data)?;
                    continue;
                }
                _ => continue,
            };
            for arm in arms {
                self.pipeline(&arm.pipeline, dot_is_data)?;
                self.nodes(&arm.body, dot_is_data && !sets_dot)?;
            }
            self.nodes(otherwise, dot_is_data)?;
        }
        Some(())
    }

    fn pipeline(&mut self, pipeline: &'a Pipeline, dot_is_data: bool) -> Option<()> {
        for command in &pipeline.commands {
            let key = key_looked_up(command, dot_is_data);
            self.found.extend(key);
            self.operand(&command.head, dot_is_data)?;
            for argument in command.arguments.iter().skip(usize::from(key.is_some())) {
                self.operand(argument, dot_is_data)?;
            }
        }
        Some(())
    }

    fn operand(&mut self, operand: &'a Operand, dot_is_data: bool) -> Option<()> {
        if let Term::Parenthesized(pipeline) = &operand.term {
            self.pipeline(pipeline, dot_is_data)?;
        } else if is_data(&operand.term, dot_is_data) {
            self.found.insert(operand.fields.first()?);
        }
        Some(())
    }
}

fn is_data(term: &Term, dot_is_data: bool) -> bool {
    matches!(term, Term::Dot if dot_is_data) || matches!(term, Term::Variable(name) if &**name == "$")
}

/// The key in a command such as `index . "my-key"`, which is how a name with a dash is read.
fn key_looked_up(command: &Command, dot_is_data: bool) -> Option<&str> {
    let (Term::Function(callee), [map, key, ..]) = (&command.head.term, command.arguments.as_slice()) else {
        return None;
    };
    let reads_data = is_data(&map.term, dot_is_data) && map.fields.is_empty();
    str::from_utf8(key.as_literal_string()?)
        .ok()
        .filter(|_| reads_data && ["index", "get", "hasKey"].contains(&callee.name))
}
