//! Makes the text of a template fit for gtmpl-ng.
//!
//! Its parser recurses without a bound on parentheses and `else if`, knows no `else with`, and misreads backslashes in
//! literals. What is rewritten here stays on its line. Other faults are left for the parser to name.

const MAX_BYTES: usize = 64 * 1024;
/// For blocks, their `else if` and `else with` arms, and parentheses together.
const MAX_DEPTH: usize = 100;
const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

pub(super) fn prepare(text: &str) -> Result<String, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("has {} bytes, and capikit reads templates of up to {MAX_BYTES}; split it", text.len()));
    }
    let mut scanner = Scanner { rest: text, output: String::with_capacity(text.len()), blocks: Vec::new() };
    while scanner.copy_through("{{") {
        scanner.action()?;
    }
    Ok(scanner.output)
}

pub(super) fn too_deep(limit: usize) -> String {
    format!("is nested more than {limit} levels deep, which is more than capikit reads; flatten it")
}

struct Scanner<'a> {
    rest: &'a str,
    output: String,
    blocks: Vec<Block>,
}

/// A level of nesting that is still open.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    With,
    Other,
    ElseIf,
    /// Written out as a `with` inside an `else`, so it needs an `end` of its own.
    ElseWith,
}

impl<'a> Scanner<'a> {
    fn copy(&mut self, bytes: usize) -> &'a str {
        let (copied, rest) = self.rest.split_at_checked(bytes).unwrap_or((self.rest, ""));
        self.output.push_str(copied);
        self.rest = rest;
        copied
    }

    /// Copies up to and including `end`, or everything if there is none. Says whether there is one.
    fn copy_through(&mut self, end: &str) -> bool {
        let found = self.rest.find(end);
        self.copy(found.map_or(self.rest.len(), |at| at + end.len()));
        found.is_some()
    }

    fn copy_blanks(&mut self) {
        self.copy(self.rest.len() - self.rest.trim_start_matches(BLANKS).len());
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn next_word(&self) -> &'a str {
        self.rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
    }

    /// Goes from after a `{{` to its `}}`.
    fn action(&mut self) -> Result<(), String> {
        if self.rest.strip_prefix('-').is_some_and(|rest| rest.starts_with(BLANKS)) {
            self.copy(1);
        }
        self.copy_blanks();
        if self.rest.starts_with("/*") {
            self.copy(2);
            self.copy_through("*/");
            return Ok(());
        }
        self.keyword();
        let mut parentheses = 0_usize;
        loop {
            if self.blocks.len() + parentheses > MAX_DEPTH {
                return Err(too_deep(MAX_DEPTH));
            }
            if self.rest.starts_with("}}") {
                return Ok(());
            }
            let Some(next) = self.next() else { return Ok(()) };
            self.output.push(next);
            match next {
                '(' => parentheses += 1,
                ')' => parentheses = parentheses.saturating_sub(1),
                '"' | '\'' | '`' => self.literal(next)?,
                _ => {}
            }
        }
    }

    fn keyword(&mut self) {
        match self.copy(self.next_word().len()) {
            "with" => self.blocks.push(Block::With),
            "if" | "range" | "block" | "define" => self.blocks.push(Block::Other),
            "else" => {
                self.copy_blanks();
                match (self.next_word(), self.blocks.last()) {
                    ("if", _) => self.blocks.push(Block::ElseIf),
                    ("with", Some(Block::With | Block::ElseWith)) => {
                        self.output.push_str("}}{{");
                        self.blocks.push(Block::ElseWith);
                    }
                    _ => {}
                }
            }
            "end" => {
                while let Some(arm @ (Block::ElseIf | Block::ElseWith)) = self.blocks.pop() {
                    if arm == Block::ElseWith {
                        self.output.push_str("}}{{end");
                    }
                }
            }
            _ => {}
        }
    }

    /// Goes from after an opening quote to after the closing one, and leaves no backslash behind.
    ///
    /// Output only ever becomes a name, so `_` can stand for each escaped character that no name may have.
    fn literal(&mut self, quote: char) -> Result<(), String> {
        while let Some(next) = self.next() {
            let meant = match next {
                '\\' if quote == '`' => '_',
                '\\' => match self.escape(quote) {
                    Some(meant) if meant.is_ascii_alphanumeric() || "-.".contains(meant) => meant,
                    Some(_) => '_',
                    None => return Err("is not a Go template: a string has an unknown escape; write `\\\\`".into()),
                },
                plain => plain,
            };
            self.output.push(meant);
            if next == quote {
                break;
            }
        }
        Ok(())
    }

    /// Reads what follows a backslash.
    fn escape(&mut self, quote: char) -> Option<char> {
        let (radix, digits, first) = match self.next()? {
            'x' => (16, 2, 0),
            'u' => (16, 4, 0),
            'U' => (16, 8, 0),
            first @ '0'..='3' => (8, 2, first.to_digit(8)?),
            letter => return (letter == quote || "abfnrtv\\".contains(letter)).then_some('_'),
        };
        (0..digits)
            .try_fold(first, |code, _| Some(code * radix + self.next()?.to_digit(radix)?))
            .and_then(char::from_u32)
    }
}
