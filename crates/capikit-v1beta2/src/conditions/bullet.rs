//! Lays out one item of the list that is the message of a summary or an aggregate.

/// `* label: text`. Text that has several lines or is a list itself goes below the label, as a nested list.
pub(super) fn item(label: &str, text: &str) -> String {
    if !text.contains('\n') && !has_bullet(text) {
        return format!("* {label}: {text}");
    }
    // Where plain lines get a bullet, the lines that already had one move a level deeper.
    let bullet_indent = if text.split('\n').all(has_bullet) { "\n  " } else { "\n    " };
    let mut item = format!("* {label}:");
    for line in text.split('\n') {
        item.push_str(if has_bullet(line) { bullet_indent } else { "\n  * " });
        item.push_str(line);
    }
    item
}

/// Cluster API takes an asterisk before white space for a bullet anywhere in a line, even in `2 * 3`.
fn has_bullet(line: &str) -> bool {
    line.split('*').skip(1).any(|rest| rest.starts_with(|next: char| next.is_ascii_whitespace()))
}
