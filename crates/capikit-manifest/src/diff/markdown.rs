//! Prints a diff as a comment for a pull request.
//!
//! All text from the input stands in code spans, in which nothing is markup, a mention or a link. There are lists and
//! no tables, because a `|` ends a table's cell even inside a code span.

use capikit_machinery::{controls::escaped, redact::ELLIPSIS};

use super::outline::{Entry, Outline, Roll, title};

/// The most bytes of the items of one list. With eight lists, a comment stays below GitHub's 65,536 characters.
const MAX_LIST_BYTES: usize = 7000;
/// The most bytes that are shown of one text, so that any item fits into a list.
const MAX_SPAN_BYTES: usize = 500;

pub(super) fn render(outline: &Outline<'_>) -> String {
    let mut text = format!("### {}\n", outline.headline);
    text += &list(&outline.rolls, |Roll { cluster, total, owners }| {
        format!("{}: {total} ({})", code(cluster), code(owners))
    });
    for (&effect, entries) in &outline.sections {
        text += &format!("\n#### {}\n{}", title(effect), list(entries, entry));
    }
    text.extend(outline.notes.iter().map(|note| format!("\n**Note:** {note}\n")));
    text
}

fn entry(Entry { place, what, clusters, message, note }: &Entry) -> String {
    let mut text = code(place);
    text.extend((!what.is_empty()).then(|| format!(": {}", code(what))));
    text.extend((!clusters.is_empty()).then(|| format!(" in {}", code(clusters))));
    text.extend(note.iter().cloned().chain(message.as_deref().map(code)).map(|why| format!("\n  - {why}")));
    text
}

/// As many items as fit, and the number of the others.
fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    let mut text = String::from(if items.is_empty() { "" } else { "\n" });
    for (index, item) in items.iter().enumerate() {
        let line = format!("- {}\n", show(item));
        if text.len() + line.len() > MAX_LIST_BYTES {
            return text + &format!("- and {} more\n", items.len() - index);
        }
        text += &line;
    }
    text
}

/// A code span that no text can end early: its fence is longer than any run of backticks inside.
fn code(text: &str) -> String {
    let mut text = escaped(text);
    if text.len() > MAX_SPAN_BYTES {
        text.truncate(text.floor_char_boundary(MAX_SPAN_BYTES));
        text.push_str(ELLIPSIS);
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{padding}{text}{padding}{fence}")
}
