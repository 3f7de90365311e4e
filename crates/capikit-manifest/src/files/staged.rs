//! The temporary files that hold new content beside their targets, named `.LABEL.RANDOM.capikit-tmp`. The label is the
//! target's name, cut short if need be.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

const SUFFIX: &str = ".capikit-tmp";
/// The longest label. The whole name must stay below the usual limit of 255 bytes.
const LABEL_BYTES: usize = 200;

/// Writes the new content of `target` to a temporary file with the same owner and mode, and syncs it to the disk.
/// Dropping the result removes the file.
pub(super) fn create(target: &Path, content: &[u8]) -> io::Result<TempPath> {
    let metadata = fs::metadata(target)?;
    let prefix = format!(".{}.", label(target));
    let (mut file, path) =
        tempfile::Builder::new().prefix(&prefix).suffix(SUFFIX).tempfile_in(directory(target))?.into_parts();
    file.write_all(content)?;
    // A change of owner clears some bits of the mode, so it goes first.
    keep_owner(&file, &metadata);
    file.set_permissions(metadata.permissions())?;
    file.sync_all()?;
    Ok(path)
}

/// Removes the temporary files that a killed run left beside these targets. Those of other targets stay, because they
/// may belong to a run that is still at work.
pub(super) fn remove_leftovers(targets: impl Iterator<Item = PathBuf>) {
    let mut labels = BTreeMap::<_, BTreeSet<_>>::new();
    for target in targets {
        labels.entry(directory(&target).to_owned()).or_default().insert(label(&target));
    }
    for (directory, labels) in labels {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            if label_in(&entry.file_name()).is_some_and(|label| labels.contains(label)) {
                // A leftover that cannot be removed does no harm, because it is never taken for input.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// The label in a file name, if the name is that of a temporary file.
pub(super) fn label_in(name: &OsStr) -> Option<&str> {
    name.to_str()?.strip_prefix('.')?.strip_suffix(SUFFIX)?.rsplit_once('.').map(|(label, _)| label)
}

fn label(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    name[..name.floor_char_boundary(LABEL_BYTES)].to_owned()
}

pub(super) fn directory(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// Gives a file the owner and the group of the old one. Only root may change the owner, so others try for the group
/// alone.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
