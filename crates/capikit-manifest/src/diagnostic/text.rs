//! Prints a diagnostic as a compiler would: the message, the place, and the line of the file with the field underlined.

use anstyle::{AnsiColor, Style};
use capikit_machinery::controls::escaped;

use super::Diagnostic;
use crate::{excerpt::Excerpt, note::NoteKind};

pub(super) fn render(diagnostic: &Diagnostic, is_coloured: bool) -> String {
    let bold = |colour: Option<AnsiColor>| {
        if is_coloured { Style::new().bold().fg_color(colour.map(Into::into)) } else { Style::new() }
    };
    let alarm = bold(Some(if diagnostic.level == NoteKind::Error { AnsiColor::Red } else { AnsiColor::Yellow }));
    let (strong, frame) = (bold(None), bold(Some(AnsiColor::Blue)));
    let [title, sentence] = [diagnostic.title(), diagnostic.sentence()].map(|text| escaped(&text));
    let mut text = format!("{alarm}{title}{alarm:#}{strong}: {sentence}{strong:#}\n");

    let line = diagnostic.position.map(|position| position.line.to_string()).unwrap_or_default();
    let margin = " ".repeat(line.len().max(1));
    if let Some(place) = diagnostic.place() {
        let subject = diagnostic.subject.as_ref().map(|subject| format!(", in {}", subject.label));
        text += &format!("{margin}{frame}-->{frame:#} {}\n", escaped(&(place + &subject.unwrap_or_default())));
    }
    if let Some(Excerpt { before, field, .. }) = &diagnostic.excerpt {
        let [before, field] = [before, field].map(|text| escaped(text));
        let (indent, marks) = (" ".repeat(before.chars().count()), "^".repeat(field.chars().count().max(1)));
        text += &format!("{frame}{line} |{frame:#} {before}{field}\n");
        text += &format!("{margin} {frame}|{frame:#} {indent}{alarm}{marks}{alarm:#}\n");
    }
    text + "\n"
}
