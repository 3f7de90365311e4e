//! Checks that a migrated ClusterClass makes the same kubeadm objects as before, by rendering both.
//!
//! Nothing here knows how patches are translated, so a fault of the translation cannot hide itself.
//!
//! | Module | Job |
//! | --- | --- |
//! | `side` | Cuts a class and its templates down to what decides the kubeadm objects |
//! | `stand_ins` | Fills in their placeholders |
//! | `usage` | Tells which variables the patches read, and what they compare them with |
//! | `choices` | Draws values from the schema of a variable |
//! | `samples` | Makes up Clusters from those values |
//! | `clusters` | Finds the Clusters among the inputs |
//! | `comparison` | Renders one Cluster on both sides, and blames each difference on a patch |
//! | `search` | Decides which Clusters to try, and which of their values matter |
//! | `unmendable` | Reports what changes with Cluster API itself, and so shows on neither side |

mod choices;
mod clusters;
mod comparison;
mod samples;
mod search;
mod side;
mod stand_ins;
mod unmendable;
mod usage;

use std::sync::OnceLock;

use capikit_meta::FieldPath;
use capikit_validate::Validator;
use capikit_yaml::Node;

use self::{
    clusters::ClusterIndex,
    comparison::{Comparison, Fault, FaultKind},
    samples::Samples,
    search::Search,
    side::Side,
    usage::Usage,
};
use super::{conversion::Proofs, inputs::InputIndex, settings::Settings};
use crate::{
    manifest::{Manifest, Object},
    note::{CAN_REPLACE_MACHINES, FieldNote, Note, NoteKind},
};

/// What the proofs of a run share. It is worked out on first use, so a run without a class pays nothing.
pub(super) struct Prover<'a> {
    files: &'a [Manifest],
    settings: &'a Settings<'a>,
    inputs: &'a InputIndex<'a>,
    validator: OnceLock<Validator>,
    clusters: OnceLock<ClusterIndex<'a>>,
}

/// The result for one class. The paths of its notes are those of the class as it is written.
pub(super) struct Proof {
    pub(super) notes: Vec<FieldNote>,
    pub(super) counts: Proofs,
}

impl<'a> Prover<'a> {
    pub(super) fn new(files: &'a [Manifest], settings: &'a Settings<'a>, inputs: &'a InputIndex<'a>) -> Self {
        Self { files, settings, inputs, validator: OnceLock::new(), clusters: OnceLock::new() }
    }

    /// Checks a class. `migrated` is its new form, if its references or patches were translated. What the `given` notes
    /// on it say is not said again.
    pub(super) fn check(&self, class: Object<'_>, migrated: Option<&Node>, given: &[Note]) -> Proof {
        let gone = unmendable::gone_builtins(class.node, self.settings);
        let Some(migrated) = migrated.filter(|_| !side::kubeadm_references(class.node).is_empty()) else {
            return Proof { notes: gone, counts: Proofs::default() };
        };
        let extensions = unmendable::extensions(class.node, migrated, self.settings);
        let (is_different, doubts, mut notes) = match self.compare(class, migrated) {
            Ok((faults, doubts)) => {
                let new = faults.iter().filter(|fault| !given.iter().any(|note| tells_of(note, fault)));
                (!faults.is_empty(), doubts, Vec::from_iter(new.map(Fault::to_note)))
            }
            Err(obstacle) => (false, vec![obstacle], Vec::new()),
        };

        let mut counts = Proofs::default();
        if is_different || !gone.is_empty() {
            counts.different = 1;
        } else if doubts.is_empty() && extensions.is_empty() {
            counts.equal = 1;
        } else {
            counts.unchecked = 1;
        }
        // The translation warns of a missing template too.
        let is_given =
            |doubt: &FieldNote| given.iter().any(|note| (note.kind, &note.path) == (doubt.kind, &doubt.path));
        notes.extend(doubts.into_iter().filter(|doubt| !is_given(doubt)).chain(gone).chain(extensions));
        Proof { notes, counts }
    }

    /// The differences, and warnings on what was not covered. The error says why nothing could be compared.
    fn compare(&self, class: Object<'_>, migrated: &Node) -> Result<(Vec<Fault>, Vec<FieldNote>), FieldNote> {
        let [before, after] = Side::both(class, migrated, self.settings, self.inputs)?;
        let usage = Usage::of(&before.class);
        let samples = Samples::new(&before.json, &usage);
        let clusters = self.clusters.get_or_init(|| ClusterIndex::of(self.files));
        let comparison = Comparison::new(self.validator.get_or_init(Validator::cluster_api), class.node, before, after);
        Search::new(comparison, &samples).run(clusters.of_class(class, &usage))
    }
}

/// Whether a note of the translation already tells of a fault: it stands at a patch that has a part in it, and either
/// both are about the order of flags or neither is.
fn tells_of(note: &Note, fault: &Fault) -> bool {
    const PATCH_DEPTH: usize = ["spec", "patches", "index"].len();
    let is_at = |culprit: &FieldPath| {
        note.path.segments().len().min(culprit.segments().len()) >= PATCH_DEPTH
            && (culprit.starts_with(&note.path) || note.path.starts_with(culprit))
    };
    let is_about_order = note.message.contains(CAN_REPLACE_MACHINES);
    let is_alike = match fault.kind {
        FaultKind::Order => is_about_order,
        FaultKind::Content | FaultKind::Failure => note.kind == NoteKind::Todo && !is_about_order,
    };
    is_alike && [&fault.place].into_iter().chain(&fault.accomplices).any(is_at)
}

/// The warning that a class was not checked at all.
fn unchecked(path: &FieldPath, why: impl std::fmt::Display) -> FieldNote {
    NoteKind::Warning.at(path, format_args!("the class is not checked by rendering, because {why}"))
}
