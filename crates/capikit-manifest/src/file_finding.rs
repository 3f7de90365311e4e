//! Findings on the text of a file rather than on its objects: YAML that kubectl refuses, or reads differently from what
//! is written.

use std::collections::HashMap;

use capikit_machinery::redact::shown_path;
use capikit_meta::{FieldPath, Finding};
use capikit_yaml::{Difference, Document, SlotId};

use crate::{
    manifest::{Manifest, Object},
    note::{Note, NoteKind},
    position::Position,
    validate::rules::Rule,
};

/// Something that is wrong with how a file is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileFinding {
    /// The character that is at fault.
    pub position: Position,
    /// The index among [`Manifest::objects`] of the object that the place is in, if it is in one.
    pub object: Option<usize>,
    /// The error `manifest/yaml-refused` or the warning `manifest/yaml-misread`. Its path is empty unless the place is
    /// in a key or a value of the object.
    pub finding: Finding,
}

impl Manifest {
    /// The places where kubectl refuses this YAML, or reads something other than what is written, in their order.
    ///
    /// The [objects](Self::objects) hold what kubectl reads. The text of a `${PLACEHOLDER}` is not judged. At most 100
    /// errors and 100 warnings are listed.
    ///
    /// ```
    /// let manifest = capikit::manifest::Manifest::parse(b"kind: A\nhosts: [127.0.0.1, ::1]\n")?;
    /// let found = &manifest.findings()[0];
    ///
    /// assert_eq!(found.position.to_string(), "2:20");
    /// assert_eq!(found.finding.rule, "manifest/yaml-refused");
    /// assert!(found.finding.message.ends_with("quote `::1`"));
    /// # Ok::<(), capikit::manifest::SyntaxError>(())
    /// ```
    pub fn findings(&self) -> Vec<FileFinding> {
        let differences = self.stream.kubectl_differences();
        let (mut findings, mut rest, mut objects_before) = (Vec::new(), differences.as_slice(), 0);
        let mut documents = self.stream.documents().iter().peekable();
        while !rest.is_empty()
            && let Some(document) = documents.next()
        {
            let end = documents.peek().map_or(usize::MAX, |next| next.span.start());
            let (own, later) = rest.split_at(rest.partition_point(|difference| difference.offset < end));
            let objects = Vec::from_iter((objects_before..).zip(self.objects_in(document)));
            findings.extend(self.findings_in(document, &objects, own));
            (rest, objects_before) = (later, objects_before + objects.len());
        }
        // A file without documents may still have a tab.
        findings.extend(rest.iter().map(|difference| self.finding(difference, None, FieldPath::default())));
        findings
    }

    /// The findings as the warnings of a migration, which converts such a file all the same.
    pub(crate) fn findings_as_warnings(&self) -> Vec<Note> {
        let findings = self.findings();
        let objects = if findings.is_empty() { Vec::new() } else { Vec::from_iter(self.objects()) };
        let note = |FileFinding { position, object, finding }| Note {
            kind: NoteKind::Warning,
            position,
            object: object.and_then(|index| objects.get(index)).map_or("document".into(), Object::to_string),
            message: match finding.path.segments() {
                [] => finding.message,
                _ => format!("{}: {}", finding.path, finding.message),
            },
            path: finding.path,
        };
        findings.into_iter().map(note).collect()
    }

    /// Gives each difference in a document its object and its path. `objects` are those of the document, with their
    /// indexes in the file.
    fn findings_in(
        &self,
        document: &Document,
        objects: &[(usize, Object<'_>)],
        differences: &[Difference],
    ) -> Vec<FileFinding> {
        if differences.is_empty() {
            return Vec::new();
        }
        // A merge key or a replaced value is not in the tree, so the slots around a place are looked for too.
        let layout = &document.layout;
        let slots_around = |slot| std::iter::successors(slot, |&slot: &SlotId| layout[slot].parent);
        let wanted = differences.iter().flat_map(|difference| slots_around(layout.last_before(difference.offset + 1)));
        let mut places: HashMap<SlotId, Option<(usize, FieldPath)>> = wanted.map(|slot| (slot, None)).collect();
        for (index, object) in objects {
            object.node.walk_paths(&FieldPath::default(), &mut |path, node| {
                let place = node.slot.and_then(|slot| places.get_mut(&slot));
                place.map(|place| place.get_or_insert_with(|| (*index, path.clone()))).is_some()
            });
        }

        let locate = |difference: &Difference| {
            let place =
                slots_around(layout.last_before(difference.offset + 1)).find_map(|slot| places.get(&slot)?.as_ref());
            let path =
                place.filter(|_| layout.scalar_at(difference.offset).is_some()).map(|(_, path)| shown_path(path));
            let only_object = if let [(index, _)] = objects { Some(*index) } else { None };
            self.finding(difference, place.map(|(index, _)| *index).or(only_object), path.unwrap_or_default())
        };
        differences.iter().map(locate).collect()
    }

    fn finding(
        &self,
        Difference { offset, cause }: &Difference,
        object: Option<usize>,
        path: FieldPath,
    ) -> FileFinding {
        let finding = if cause.is_refused() {
            Rule::YamlRefused.error(path, cause.to_string())
        } else {
            Rule::YamlMisread.warning(path, cause.to_string())
        };
        FileFinding { position: self.position(*offset), object, finding }
    }
}
