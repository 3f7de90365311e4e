//! Tells whether a text is a mail address, in the subset of RFC 5322 that Go's `net/mail` accepts.
//!
//! Each private parser consumes one production of the RFC's grammar from the start of a text. It returns the rest of
//! the text, or `None` if the production does not match.

use std::net::IpAddr;

const BLANKS: [char; 2] = [' ', '\t'];

/// Whether a text is one mailbox, as `a@b` or `Name <a@b>`, alone or as the only member of a group.
pub fn is_address(text: &str) -> bool {
    mailbox(text).or_else(|| group(text)).and_then(comments) == Some("")
}

/// A group with one member, as in `Team: a@b;`.
fn group(text: &str) -> Option<&str> {
    comments(mailbox(phrase(text)?.strip_prefix(':')?)?)?.strip_prefix(';')
}

/// A bare address, or one in angle brackets after an optional display name.
fn mailbox(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(BLANKS);
    address(text).or_else(|| address(phrase(text).unwrap_or(text).strip_prefix('<')?)?.strip_prefix('>'))
}

/// `local@domain`, where the domain may be an IP address in square brackets.
fn address(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(BLANKS);
    let after_local = quoted(text).filter(|_| !text.starts_with("\"\"")).or_else(|| dot_atom(text))?;
    let domain = after_local.strip_prefix('@')?.trim_start_matches(BLANKS);
    match domain.strip_prefix('[') {
        Some(literal) => literal.split_once(']').filter(|(ip, _)| ip.parse::<IpAddr>().is_ok()).map(|(_, rest)| rest),
        None => dot_atom(domain),
    }
}

/// A display name: words, with comments after any of them.
fn phrase(text: &str) -> Option<&str> {
    let word = |text| quoted(text).or_else(|| atom(text));
    let mut rest = comments(word(text.trim_start_matches(BLANKS))?)?;
    while let Some(after) = word(rest) {
        rest = comments(after)?;
    }
    Some(rest)
}

fn is_visible(c: char) -> bool {
    c.is_ascii_graphic() || !c.is_ascii()
}

fn atom(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| is_visible(c) && !"()<>[]:;@\\,\"".contains(c));
    (rest.len() < text.len()).then_some(rest)
}

/// An atom with dots only between other characters.
fn dot_atom(text: &str) -> Option<&str> {
    let rest = atom(text)?;
    text.strip_suffix(rest)?.split('.').all(|part| !part.is_empty()).then_some(rest)
}

fn quoted(text: &str) -> Option<&str> {
    let mut chars = text.strip_prefix('"')?.chars();
    loop {
        let inner = match chars.next()? {
            '"' => return Some(chars.as_str()),
            '\\' => chars.next()?,
            plain => plain,
        };
        if !is_visible(inner) && !BLANKS.contains(&inner) {
            return None;
        }
    }
}

/// Any number of blanks and comments, which may nest.
fn comments(text: &str) -> Option<&str> {
    let (mut chars, mut depth) = (text.chars(), 0_usize);
    loop {
        let rest = chars.as_str();
        match (chars.next(), depth) {
            (Some('('), _) => depth += 1,
            (Some(' ' | '\t'), _) => {}
            (_, 0) => return Some(rest),
            (Some(')'), _) => depth -= 1,
            (Some('\\'), _) => _ = chars.next(),
            (Some(_), _) => {}
            (None, _) => return None,
        }
    }
}
