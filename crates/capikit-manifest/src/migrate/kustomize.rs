//! Converts kustomizations and their patches, so that each builds the conversion of what it built before.
//!
//! A patch cannot be converted by itself: the index at which a flag goes depends on the object that it meets. So the
//! builds are played through first, at the old version. Each use of a patch then knows its object before and after, and
//! the conversions of those two say what the new patch must do.
//!
//! | Module | Job |
//! | --- | --- |
//! | `build` | Follows each kustomization to its resources, and takes its steps in kustomize's order |
//! | `resource`, `selector` | An object in a build, and the targets that pick it |
//! | `patch` | Applies a patch with `merge` or `operations`, and records each use |
//! | `translate` | Finds the new text of a patch, with `difference` as the last resort |
//! | `rewrite` | Writes that text, and the patches that must follow it in single kustomizations |
//! | `replacement`, `field_specs` | Move the paths of replacements, variables and configurations, with `dotted` and `moved_path` |
//! | `outcome` | Checks what a build gives in the end, and fits its ClusterClasses to its templates |
//! | `inline` | Reads and writes the text of an inline patch |
//! | `fit` | Tells which version a patch is written for |
//! | `edits` | Gathers the changed objects and the notes |

mod build;
mod difference;
mod dotted;
mod edits;
mod field_specs;
mod fit;
mod inline;
mod merge;
mod moved_path;
mod operations;
mod outcome;
mod patch;
mod replacement;
mod resource;
mod rewrite;
mod selector;
mod translate;

pub(super) use self::edits::{Edit, Edits};
use self::{build::Builds, resource::Context};
use super::{inputs::InputIndex, settings::Settings};
use crate::manifest::Manifest;

/// Works out what changes in the kustomizations among some files, and in the patches and configurations that they name.
pub(super) fn plan(files: &[Manifest], settings: &Settings<'_>, inputs: &InputIndex<'_>) -> Edits {
    let context = Context { settings, inputs };
    let Builds { patches, mut editor, inclusions, .. } = Builds::play(files, context);
    patches.iter().for_each(|patch| rewrite::patch(patch, context, &mut editor));
    // Bases come before their overlays here, so one pass carries a to do up to every build that it affects.
    for (place, included) in inclusions {
        if editor.has_todo(included) {
            editor.todo(&place, "this has a to do; until that is done, the build may differ from what it was");
        }
    }
    editor.finish()
}
