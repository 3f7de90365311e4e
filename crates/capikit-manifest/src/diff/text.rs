//! Prints a diff for a terminal.

use capikit_machinery::controls::escaped;

use super::outline::{Entry, Outline, Roll, title};

pub(super) fn render(outline: &Outline<'_>) -> String {
    let mut lines = vec![outline.headline.clone()];
    lines
        .extend(outline.rolls.iter().map(|Roll { cluster, total, owners }| format!("  {cluster}: {total} ({owners})")));
    for (&effect, entries) in &outline.sections {
        lines.extend([String::new(), format!("{}:", title(effect))]);
        for at_one_place in entries.chunk_by(|first, second| first.place == second.place) {
            lines.extend(at_one_place.first().map(|entry| format!("  {}", entry.place)));
            for Entry { what, clusters, message, note, .. } in at_one_place {
                lines.extend((!what.is_empty()).then(|| format!("    {what}")));
                lines.extend((!clusters.is_empty()).then(|| format!("      in {clusters}")));
                lines.extend(note.iter().chain(message).map(|reason| format!("      {reason}")));
            }
        }
    }
    lines.extend((!outline.notes.is_empty()).then(String::new));
    lines.extend(outline.notes.iter().map(|note| format!("note: {note}")));
    lines.iter().map(|line| escaped(line) + "\n").collect()
}
