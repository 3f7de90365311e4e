//! Compiles regular expressions in RE2's syntax, as Go's `regexp` reads them. A pattern comes in, and a `Regex` or an
//! error message goes out.
//!
//! The regex crate interprets some of that syntax differently (`\d`, `a{,}`, `[a&&b]`, `\<`), lacks some (`\Q`, octal
//! escapes) and accepts more (`(?x)`, `a**`). So a pattern is parsed by Go's grammar, and translated into a pattern
//! that has the same meaning in the regex crate.

mod class;
mod escape;
mod input;

use regex::{Regex, RegexBuilder};

use self::input::Input;

/// The limit on a compiled pattern. It is enough for a few hundred repeats of `\pL`.
const MAX_COMPILED_BYTES: usize = 32 << 20;

/// Go's limit on a repeat count, and on the product of nested counts: `(a{100}){11}` exceeds it.
const MAX_REPEATS: u32 = 1000;

/// Compiles a pattern. Its groups do not capture.
///
/// # Errors
///
/// Returns a message if Go would not compile the pattern, or if the compiled pattern would be too large.
pub fn compile(pattern: &str) -> Result<Regex, String> {
    let mut builder = RegexBuilder::new(&translate(pattern)?);
    builder.size_limit(MAX_COMPILED_BYTES).build().map_err(|_| "it is too large to compile".to_owned())
}

/// Checks the syntax of a pattern, which is much quicker than compiling it.
///
/// # Errors
///
/// Returns a message if Go would not compile the pattern.
pub fn check(pattern: &str) -> Result<(), String> {
    translate(pattern).map(drop)
}

fn translate(pattern: &str) -> Result<String, String> {
    Ok(Translator { input: Input(pattern), ..Translator::default() }.finish()?.output)
}

/// The pattern for the regex crate with groups that capture, and the name of each group, which may be empty. Go allows
/// names that the regex crate does not, so the groups in the pattern have none.
pub(crate) fn translate_with_groups(pattern: &str) -> Result<(String, Vec<String>), String> {
    let translator =
        Translator { input: Input(pattern), group_names: Some(Vec::new()), ..Translator::default() }.finish()?;
    Ok((translator.output, translator.group_names.unwrap_or_default()))
}

/// The flags `i`, `m`, `s` and `U`, as `(?i)` and its like set them.
#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_all: bool,
    ungreedy: bool,
}

/// A group whose `)` has not been read yet, or the whole pattern.
#[derive(Default)]
struct Group {
    /// The byte offset of the group in the output.
    start: usize,
    flags: Flags,
    /// The greatest product of nested repeat counts in the group, not counting `last`.
    repeat_product: u32,
    last: Option<Atom>,
}

/// The most recent character, class or group, which a following `*` or `{n}` would repeat.
#[derive(Clone, Copy)]
struct Atom {
    /// The byte offset of the atom in the output.
    start: usize,
    /// The product of the nested repeat counts in the atom.
    repeat_product: u32,
    /// Whether the atom is already repeated, so that repeating it again needs a group around it.
    is_repetition: bool,
}

impl Group {
    fn set_last(&mut self, next: Option<Atom>) {
        let last = std::mem::replace(&mut self.last, next);
        self.repeat_product = self.repeat_product.max(last.map_or(1, |atom| atom.repeat_product));
    }
}

/// Reads a pattern in Go's syntax, and writes one of the same meaning in that of the regex crate.
#[derive(Default)]
struct Translator<'a> {
    input: Input<'a>,
    output: String,
    /// The innermost open group.
    group: Group,
    /// The groups around `group`, outermost first.
    enclosing_groups: Vec<Group>,
    /// Whether the previous token was a repetition operator. Go refuses two in a row, as in `a**`.
    follows_repetition: bool,
    /// The name of each capturing group so far; `None` if groups are not to capture.
    group_names: Option<Vec<String>>,
}

impl Translator<'_> {
    /// Translates all of the input.
    fn finish(mut self) -> Result<Self, String> {
        while let Some(next) = self.input.next() {
            self.step(next)?;
        }
        if self.enclosing_groups.is_empty() { Ok(self) } else { Err("a `(` is never closed".into()) }
    }

    /// Translates the token that starts with the character `next`.
    fn step(&mut self, next: char) -> Result<(), String> {
        let bounds = match next {
            '*' => Some((0, None)),
            '+' => Some((1, None)),
            '?' => Some((0, Some(1))),
            '{' => self.input.bounds(),
            _ => None,
        };
        let follows_repetition = std::mem::replace(&mut self.follows_repetition, bounds.is_some());
        match bounds {
            Some(_) if follows_repetition => {
                return Err("a repetition follows another; put the first in a group".into());
            }
            Some((min, max)) => return self.repeat(min, max),
            None => {}
        }
        let flags = self.group.flags;
        match next {
            '(' => self.open()?,
            ')' => self.close()?,
            '|' => {
                self.group.set_last(None);
                self.output.push('|');
            }
            '^' => self.atom(if flags.multi_line { "(?m:^)" } else { r"\A" }),
            '$' => self.atom(if flags.multi_line { "(?m:$)" } else { r"\z" }),
            '.' => self.atom(if flags.dot_all { "(?s:.)" } else { "." }),
            '[' => {
                let class = class::bracketed(&mut self.input)?;
                self.characters(&class);
            }
            '\\' => self.escape()?,
            literal => self.literal(literal.into()),
        }
        Ok(())
    }

    fn atom(&mut self, text: &str) {
        self.group.set_last(Some(Atom { start: self.output.len(), repeat_product: 1, is_repetition: false }));
        self.output.push_str(text);
    }

    /// Writes a character class as an atom, ignoring case if the flag `i` is on.
    fn characters(&mut self, class: &str) {
        if self.group.flags.ignore_case { self.atom(&format!("(?i:{class})")) } else { self.atom(class) }
    }

    fn literal(&mut self, code: u32) {
        self.characters(&format!("[{}]", class::range(code, code)));
    }

    fn escape(&mut self) -> Result<(), String> {
        let anchors = [("A", r"\A"), ("z", r"\z"), ("b", r"(?-u:\b)"), ("B", r"(?-u:\B)")];
        if let Some((_, anchor)) = anchors.iter().find(|(letter, _)| self.input.eat(letter)) {
            self.atom(anchor);
        } else if self.input.eat("Q") {
            let quoted = self.input.until(r"\E").unwrap_or_else(|| std::mem::take(&mut self.input.0));
            quoted.chars().for_each(|literal| self.literal(literal.into()));
        } else if let Some(class) = class::escaped(&mut self.input)? {
            self.characters(&class);
        } else {
            let code = escape::code_point(&mut self.input)?;
            self.literal(code);
        }
        Ok(())
    }

    fn repeat(&mut self, min: u32, max: Option<u32>) -> Result<(), String> {
        let atom = self.group.last.as_mut().ok_or("a repetition has nothing before it to repeat")?;
        if max.is_some_and(|max| max < min) {
            return Err("a repetition's minimum is above its maximum".into());
        }
        atom.repeat_product =
            if max == Some(0) { 1 } else { atom.repeat_product.saturating_mul(max.unwrap_or(min).max(1)) };
        if atom.repeat_product > MAX_REPEATS {
            return Err(format!("something is repeated more than {MAX_REPEATS} times"));
        }
        if std::mem::replace(&mut atom.is_repetition, true) {
            self.output.insert_str(atom.start, "(?:");
            self.output.push(')');
        }
        let max = max.map(|max| max.to_string()).unwrap_or_default();
        let lazy = if self.input.eat("?") == self.group.flags.ungreedy { "" } else { "?" };
        self.output.push_str(&format!("{{{min},{max}}}{lazy}"));
        Ok(())
    }

    /// Translates what follows a `(`: the start of a group, or flags such as `(?i)`.
    fn open(&mut self) -> Result<(), String> {
        let (mut flags, mut capture_name) = (self.group.flags, Some(""));
        if ["?=", "?!", "?<=", "?<!"].iter().any(|look| self.input.0.starts_with(look)) {
            return Err("there is no look-ahead or look-behind".into());
        } else if self.input.eat("?P<") || self.input.eat("?<") {
            let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let name = self.input.until(">").filter(is_name);
            capture_name = Some(name.ok_or("a group's name must be letters, digits and `_`, then `>`")?);
        } else if self.input.eat("?") {
            capture_name = None;
            flags = self.flags().ok_or("`(?` must be followed by some of the flags i, m, s and U, then `:` or `)`")?;
            if self.input.next() == Some(')') {
                self.group.flags = flags;
                return Ok(());
            }
        }
        let inner = Group { start: self.output.len(), flags, ..Group::default() };
        self.enclosing_groups.push(std::mem::replace(&mut self.group, inner));
        match self.group_names.as_mut().zip(capture_name) {
            Some((names, name)) => {
                names.push(name.into());
                self.output.push('(');
            }
            None => self.output.push_str("(?:"),
        }
        Ok(())
    }

    /// Reads the letters of `(?i-s:` or `(?i-s)` up to the `:` or `)`, and returns the flags that then apply.
    fn flags(&mut self) -> Option<Flags> {
        let (letters, rest) = self.input.0.split_at(self.input.0.find([':', ')'])?);
        self.input.0 = rest;
        let (set, cleared) =
            letters.split_once('-').filter(|(_, cleared)| !cleared.is_empty()).unwrap_or((letters, ""));
        let mut flags = self.group.flags;
        for (letter, is_on) in set.chars().map(|c| (c, true)).chain(cleared.chars().map(|c| (c, false))) {
            match letter {
                'i' => flags.ignore_case = is_on,
                'm' => flags.multi_line = is_on,
                's' => flags.dot_all = is_on,
                'U' => flags.ungreedy = is_on,
                _ => return None,
            }
        }
        Some(flags)
    }

    fn close(&mut self) -> Result<(), String> {
        let mut inner = std::mem::replace(&mut self.group, self.enclosing_groups.pop().ok_or("a `)` closes no group")?);
        inner.set_last(None);
        self.group.set_last(Some(Atom {
            start: inner.start,
            repeat_product: inner.repeat_product,
            is_repetition: false,
        }));
        self.output.push(')');
        Ok(())
    }
}
