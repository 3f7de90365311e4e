//! Checks the tabs in and after a scalar. While go-yaml looks for a scalar's next line, it allows a tab only beyond the
//! scalar's indentation.

use std::cell::LazyCell;

use super::{Cause, Differences};
use crate::{
    layout::{Layout, Notation, SlotId},
    lines::{self, LINE_ENDS},
    span::Span,
};

/// The column of the keys or the dashes of the nearest list or map in block style around a slot.
fn block_column(text: &str, layout: &Layout, mut id: SlotId) -> Option<usize> {
    while layout[layout[id].parent?].notation != Notation::Block {
        id = layout[id].parent?;
    }
    let (_, first) = layout.descendants(layout[id].parent?).next()?;
    let before = Span::new(lines::line_start(text, first.head.start()), first.head.start()).of(text);
    // An entry starts at its `?`, its anchor or its tag.
    Some(before.bytes().take_while(|byte| b" \t-:".contains(byte)).count())
}

/// The fewest spaces before a further line of the scalar in a slot.
fn least_indentation(text: &str, layout: &Layout, id: SlotId) -> usize {
    block_column(text, layout, id).map_or(0, |column| column + 1)
}

fn leading_spaces(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}

/// Checks an unquoted scalar and the white space after it, and returns where that ends.
pub(super) fn check_plain(text: &str, span: Span, layout: &Layout, id: SlotId, found: &mut Differences) -> usize {
    let after = text.get(span.end()..).unwrap_or_default();
    let end = text.len() - after.trim_start_matches([' ', '\t', '\r', '\n']).len();
    let indentation = LazyCell::new(|| least_indentation(text, layout, id));
    for (line_end, _) in Span::new(span.start(), end).of(text).match_indices(LINE_ENDS) {
        let line = span.start() + line_end + 1;
        let spaces = leading_spaces(&text[line..]);
        if text[line + spaces..].starts_with('\t') && spaces < *indentation {
            found.add(line + spaces, Cause::Tab);
        }
    }
    end
}

/// Checks a scalar under `|` or `>` and the blank lines after it, and returns where those end.
pub(super) fn check_block(text: &str, span: Span, layout: &Layout, id: SlotId, found: &mut Differences) -> usize {
    let stated = span.of(text).chars().take(3).take_while(|c| !c.is_whitespace()).find_map(|c| c.to_digit(10));
    let mut indentation = stated.map(|stated| block_column(text, layout, id).unwrap_or(0) + stated as usize);
    let mut line = lines::next_line(text, span.start());
    while line < text.len() {
        let spaces = leading_spaces(&text[line..]);
        let rest = &text[line + spaces..];
        if !rest.starts_with(LINE_ENDS) {
            let is_first = indentation.is_none();
            let needed = *indentation.get_or_insert_with(|| spaces.max(least_indentation(text, layout, id)).max(1));
            match (rest.starts_with('\t'), spaces < needed) {
                (true, true) => found.add(line + spaces, Cause::Tab),
                (true, false) if is_first => found.add(line + spaces, Cause::TabStartsBlock),
                (false, true) => break,
                _ => {}
            }
        }
        line = lines::next_line(text, line);
    }
    // The line break stays for the caller, to whom it tells that a line starts.
    line.saturating_sub(1).max(span.end())
}
