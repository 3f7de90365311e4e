//! Tells in words what each patch of its class did for a Cluster.

use capikit_machinery::controls::escaped;
use capikit_render::{FieldChange, PatchReport, diff::Difference};

use crate::{files::Input, fleet::RenderedCluster};

impl RenderedCluster<'_> {
    /// Lines that say of each patch whether it ran or why not, and which fields of which templates it changed. A value
    /// is shown only if it is known to be no secret.
    ///
    /// The patches are recorded only with [`Render::explain`](crate::Render::explain).
    #[must_use]
    pub fn explanation(&self) -> String {
        let mut lines = Vec::from_iter(self.rendering.patches.iter().flat_map(|patch| self.lines_on(patch)));
        if lines.is_empty() {
            lines.push("  no patch ran".into());
        }
        lines.iter().fold(self.heading() + "\n", |text, line| text + &escaped(line) + "\n")
    }

    fn lines_on(&self, patch: &PatchReport) -> Vec<String> {
        let class = self.object_at(&patch.origin).unwrap_or(self.cluster);
        let (file, line) = (Input::of(class.manifest), class.position(&patch.origin.path).line);
        let mut lines = vec![format!("  patch {} ({file}:{line}) {}", patch.name, patch.outcome)];
        for template in &patch.templates {
            let unchanged = if template.fields.is_empty() { ": no change" } else { "" };
            lines.push(format!("    {} {}, for {}{unchanged}", template.kind, template.name, template.role));
            lines.extend(template.fields.iter().map(|field| format!("      {}", in_words(field))));
        }
        lines
    }
}

fn in_words(FieldChange { path, difference, before, after, .. }: &FieldChange) -> String {
    let values = match (before, after) {
        (Some(before), Some(after)) => format!(" from {before} to {after}"),
        (None, Some(after)) if *difference == Difference::Added => format!(" = {after}"),
        (None, Some(after)) => format!(" to {after}"),
        (Some(before), None) => format!(", which was {before}"),
        (None, None) => String::new(),
    };
    format!("{} {path}{values}", difference.as_str())
}
