//! Combines the `enabledIf` templates of several patches into one.

use capikit_go::template::{Token, scan};

/// A Go template that gives `true` when any of these does. `None` if one of several has neither of the two usual forms,
/// `{{ X }}` and `{{ if X }}true{{ end }}`.
pub(super) fn any(conditions: &[&str]) -> Option<String> {
    if let [only] = conditions {
        return Some((*only).to_owned());
    }
    let terms: Vec<_> = conditions.iter().map(|condition| term(condition)).collect::<Option<_>>()?;
    Some(format!("{{{{ if or {} }}}}true{{{{ end }}}}", terms.join(" ")))
}

/// Rewrites a condition as an argument for `or`, which is true when the condition gives `true`.
fn term(condition: &str) -> Option<String> {
    let tokens = scan(condition).filter(|token| !matches!(token, Token::Text(text) if text.trim().is_empty()));
    let tokens = Vec::from_iter(tokens);
    let (Token::Action(first), rest) = tokens.split_first()? else { return None };
    // A variable that the condition declares could clash with one of another condition.
    if first.body().contains(":=") {
        return None;
    }
    let rest = rest.iter().map(|token| match token {
        Token::Text(text) => Some(text.trim().to_owned()),
        Token::Action(action) => Some(format!("{{{{{}}}}}", action.body())),
        Token::Unclosed(_) => None,
    });
    match rest.collect::<Option<String>>()?.as_str() {
        "" => Some(format!("(eq (print ({})) \"true\")", first.body())),
        "true{{end}}" | "true{{else}}false{{end}}" => Some(format!("({})", first.after_keyword("if")?)),
        _ => None,
    }
}
