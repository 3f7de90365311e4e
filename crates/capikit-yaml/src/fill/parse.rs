//! Parses one placeholder by clusterctl's grammar, which is that of drone/envsubst.
//!
//! The grammar looks like a shell's, and differs in the details: `${A-b}` is refused, `${A:+b}` is one more way to give
//! a default, and the argument of a function is either text or one placeholder, never a mixture.

/// How deep placeholders may nest. This bounds the stack, and how often text is read again after a failure.
const MAX_DEPTH: usize = 16;

/// A name, and what is done with its value.
pub(super) struct Placeholder<'t> {
    pub(super) name: &'t str,
    pub(super) function: Function,
    pub(super) arguments: Vec<Argument<'t>>,
}

pub(super) enum Argument<'t> {
    Text(String),
    Placeholder(Placeholder<'t>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Function {
    /// The value, or all arguments in a row if it is empty. `${NAME}` is this without arguments.
    OrDefault,
    Length,
    Lower,
    LowerFirst,
    Upper,
    UpperFirst,
    Substring,
    TrimShortestPrefix,
    TrimLongestPrefix,
    TrimShortestSuffix,
    TrimLongestSuffix,
    ReplaceFirst,
    ReplaceAll,
    ReplacePrefix,
    ReplaceSuffix,
}

/// What may follow a name. An operator comes before those that it starts with.
#[rustfmt::skip]
const OPERATORS: [(&str, Function); 18] = [
    ("=", Function::OrDefault), (":=", Function::OrDefault), (":-", Function::OrDefault),
    (":?", Function::OrDefault), (":+", Function::OrDefault),
    (":", Function::Substring),
    (",,", Function::Lower), (",", Function::LowerFirst), ("^^", Function::Upper), ("^", Function::UpperFirst),
    ("##", Function::TrimLongestPrefix), ("#", Function::TrimShortestPrefix),
    ("%%", Function::TrimLongestSuffix), ("%", Function::TrimShortestSuffix),
    ("//", Function::ReplaceAll), ("/#", Function::ReplacePrefix), ("/%", Function::ReplaceSuffix),
    ("/", Function::ReplaceFirst),
];

/// Why text that starts with `${` is no placeholder.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Malformed {
    #[error("a name must follow `${{`")]
    NoName,
    #[error("its `}}` is missing, or comes after something that clusterctl does not know")]
    Unclosed,
    #[error("its function lacks an argument")]
    NoArgument,
    #[error("placeholders nest more than {MAX_DEPTH} deep")]
    TooDeep,
}

impl<'t> Placeholder<'t> {
    /// Parses the placeholder that a text starts with, and gives its length too. The text must start with `${`.
    pub(super) fn parse(text: &'t str) -> Result<(Self, usize), Malformed> {
        let mut parser = Parser { rest: text };
        let placeholder = parser.placeholder(1)?;
        Ok((placeholder, text.len() - parser.rest.len()))
    }

    pub(super) fn has_default(&self) -> bool {
        self.function == Function::OrDefault && !self.arguments.is_empty()
    }

    /// The first name that is `wanted`: its own, or that of a placeholder inside it.
    pub(super) fn find_name(&self, wanted: &impl Fn(&str) -> bool) -> Option<&'t str> {
        let inside = |argument: &Argument<'t>| match argument {
            Argument::Placeholder(inner) => inner.find_name(wanted),
            Argument::Text(_) => None,
        };
        if wanted(self.name) { Some(self.name) } else { self.arguments.iter().find_map(inside) }
    }
}

/// The name in the `{ NAME }` that a text starts with, and the text after the brace. The spaces are optional.
/// clusterctl removes them before it looks at anything else, so also after an escaped dollar sign.
pub(super) fn split_spaced_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{')?.trim_ascii_start();
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let rest = rest.trim_ascii_start().strip_prefix('}')?;
    (!name.is_empty()).then_some((name, rest))
}

struct Parser<'t> {
    rest: &'t str,
}

impl<'t> Parser<'t> {
    fn placeholder(&mut self, depth: usize) -> Result<Placeholder<'t>, Malformed> {
        if depth > MAX_DEPTH {
            return Err(Malformed::TooDeep);
        }
        self.skip("$");
        if let Some((name, rest)) = split_spaced_name(self.rest) {
            self.rest = rest;
            return Ok(Placeholder { name, function: Function::OrDefault, arguments: Vec::new() });
        }
        self.skip("{");
        let is_length = self.skip("#");
        let name = self.name()?;
        let (function, arguments) = if is_length { (Function::Length, Vec::new()) } else { self.call(depth)? };
        if self.skip("}") { Ok(Placeholder { name, function, arguments }) } else { Err(Malformed::Unclosed) }
    }

    fn name(&mut self) -> Result<&'t str, Malformed> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        if name.is_empty() { Err(Malformed::NoName) } else { Ok(name) }
    }

    /// Reads what stands between a name and the closing brace.
    fn call(&mut self, depth: usize) -> Result<(Function, Vec<Argument<'t>>), Malformed> {
        let mut arguments = Vec::new();
        // clusterctl takes a mixture of the operators for case, and changes nothing.
        let is_mixed_case = self.skip(",^") || self.skip("^,");
        let operator = OPERATORS.iter().find(|(operator, _)| !is_mixed_case && self.skip(operator));
        let Some(&(_, function)) = operator else { return Ok((Function::OrDefault, arguments)) };
        match function {
            Function::Length | Function::Lower | Function::LowerFirst | Function::Upper | Function::UpperFirst => {}
            Function::OrDefault => {
                while !self.rest.starts_with('}') {
                    arguments.push(self.argument(&['}'], &[], depth)?);
                }
            }
            // clusterctl loses its place at any other character here.
            Function::Substring if !self.rest.starts_with(|c: char| c.is_ascii()) => return Err(Malformed::Unclosed),
            Function::Substring => {
                arguments.push(self.argument(&[':', '}'], &[], depth)?);
                if self.skip_all(':') {
                    arguments.push(self.argument(&['}'], &[], depth)?);
                }
            }
            Function::TrimShortestPrefix
            | Function::TrimLongestPrefix
            | Function::TrimShortestSuffix
            | Function::TrimLongestSuffix => arguments.push(self.argument(&['}'], &[], depth)?),
            Function::ReplaceFirst | Function::ReplaceAll | Function::ReplacePrefix | Function::ReplaceSuffix => {
                const ESCAPES: &[&str] = &["$$", r"\\", r"\/"];
                arguments.push(self.argument(&['/'], ESCAPES, depth)?);
                if !self.skip_all('/') {
                    return Err(Malformed::NoArgument);
                }
                if !self.rest.starts_with('}') {
                    arguments.push(self.argument(&['}'], ESCAPES, depth)?);
                }
            }
        }
        Ok((function, arguments))
    }

    /// Reads one placeholder, or else text up to a placeholder or one of the `ends`. Each of the `escapes` stands for
    /// its second character.
    fn argument(&mut self, ends: &[char], escapes: &[&str], depth: usize) -> Result<Argument<'t>, Malformed> {
        if self.rest.starts_with("${") {
            return self.placeholder(depth + 1).map(Argument::Placeholder);
        }
        let mut text = String::new();
        while !self.rest.starts_with("${") && !self.rest.starts_with(ends) {
            let is_escape = escapes.iter().any(|escape| self.rest.starts_with(escape));
            let mut characters = self.rest.chars();
            text.push(characters.nth(usize::from(is_escape)).ok_or(Malformed::Unclosed)?);
            self.rest = characters.as_str();
        }
        if text.is_empty() { Err(Malformed::NoArgument) } else { Ok(Argument::Text(text)) }
    }

    /// Moves past a prefix, and tells whether it was there.
    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    /// Moves past a run of separators, which counts as one, and tells whether it was there.
    fn skip_all(&mut self, separator: char) -> bool {
        let is_there = self.rest.starts_with(separator);
        self.rest = self.rest.trim_start_matches(separator);
        is_there
    }
}
