//! Reads a Go template that prints YAML line by line, so that its output can be converted without running it.
//!
//! ```text
//! extraArgs:                    extraArgs:                 extraArgs:
//!   v: "{{ .level }}"     ->      v: ${HOLE_0}       ->    - name: v
//!                                                            value: "{{ .level }}"
//! ```

use capikit_go::template::{Token, scan};
use capikit_yaml::{Node, Syntax};

use super::{branches::Branches, condition::Condition, go_template};

/// A line of a template that prints something.
#[derive(Clone)]
pub(super) struct Line {
    /// The indentation, the dashes and the key.
    pub(super) start: String,
    /// The template of the value, with its quotes. The lines of a block scalar are indented relative to the key.
    pub(super) value: String,
    pub(super) printed: Condition,
}

/// The lines of a template. `None` unless each holds either parts of `if` blocks alone, or YAML whose only actions are
/// in its value.
pub(super) fn lines(template: &str) -> Option<Vec<Line>> {
    let (mut branches, mut lines) = (Branches::default(), Vec::new());
    let mut rest = template.lines().peekable();
    while let Some(line) = rest.next() {
        if line.trim_start().starts_with('#') {
            continue;
        }
        let is_printed = |token: Token<'_>| match token {
            Token::Text(text) => !text.trim().is_empty(),
            Token::Action(action) => action.prints(),
            Token::Unclosed(_) => true,
        };
        if !scan(line).any(is_printed) {
            pass_blocks(line, &mut branches).filter(|()| !branches.moves_dot())?;
            continue;
        }
        let plain = line.split("{{").next().unwrap_or_default();
        let dashes = key_column(plain);
        let key_end = plain.find(": ").map(|colon| colon + ": ".len());
        let (start, value) = line.split_at(key_end.unwrap_or(if plain == line { line.len() } else { dashes }));
        let mut value = go_template::after_key(value)?;
        if value.starts_with(['|', '>']) {
            let margin = " ".repeat(dashes);
            let is_inside = |line: &&str| line.trim().is_empty() || line.starts_with(&format!("{margin} "));
            while let Some(inside) = rest.next_if(is_inside) {
                value.extend(["\n", inside.strip_prefix(&margin).unwrap_or_default()]);
            }
        }
        let mut inner = Branches::default();
        pass_blocks(&value, &mut inner).filter(|()| inner.is_outermost() && !start.trim().is_empty())?;
        lines.push(Line { start: start.to_owned(), value, printed: branches.reached() });
    }
    Some(lines)
}

/// How wide the indentation and the dashes at the start of a line are.
fn key_column(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '-']).len()
}

fn pass_blocks(text: &str, branches: &mut Branches) -> Option<()> {
    scan(text).try_for_each(|token| match token {
        Token::Action(action) if !action.prints() => branches.pass(action),
        Token::Unclosed(_) => None,
        _ => Some(()),
    })
}

/// The output of a template, with a numbered hole for each value that depends on variables.
#[derive(Clone)]
pub(super) struct Skeleton {
    pub(super) tree: Node,
    holes: Vec<Line>,
}

impl Skeleton {
    /// A value without holes.
    pub(super) fn literal(tree: Node) -> Self {
        Self { tree, holes: Vec::new() }
    }

    /// `None` if the template does not print a list or a map line by line.
    pub(super) fn of(template: &str) -> Option<Self> {
        let (mut text, mut holes) = (String::new(), Vec::new());
        for line in lines(template)? {
            text.push_str(&line.start);
            if line.value.contains("{{") || line.value.contains('\n') || line.printed != Condition::Always {
                text.push_str(&hole(holes.len()));
                holes.push(line);
            } else {
                text.push_str(&line.value);
            }
            text.push('\n');
        }
        Some(Self { tree: go_template::parse(&text).filter(Node::is_collection)?, holes })
    }

    /// The line that a value of the tree stands for, if it is a hole.
    pub(super) fn line_of(&self, value: &Node) -> Option<&Line> {
        self.holes.get(value.as_str()?.strip_prefix("${HOLE_")?.strip_suffix('}')?.parse::<usize>().ok()?)
    }

    /// The template that prints the tree. `None` if a hole cannot move to another line.
    pub(super) fn to_template(&self) -> Option<String> {
        let mut whole_values = 0;
        self.tree.walk(&mut |node| whole_values += usize::from(self.line_of(node).is_some()));
        let mut text = go_template::literal(&Syntax::Yaml.write(&self.tree));
        let can_move = |line: &Line| line.printed == Condition::Always && !line.value.contains("indent");
        if whole_values != text.matches("${HOLE_").count() || !self.holes.iter().all(can_move) {
            return None;
        }
        for (number, line) in self.holes.iter().enumerate() {
            let hole = hole(number);
            let margin = " ".repeat(text.lines().find(|written| written.contains(&hole)).map_or(0, key_column));
            let value = line.value.replace('\n', &format!("\n{margin}"));
            text = text.replace(&format!("\"{hole}\""), &hole).replace(&hole, &value);
        }
        Some(text)
    }
}

fn hole(number: usize) -> String {
    format!("${{HOLE_{number}}}")
}
