//! The temporary file that holds new content beside its target, as `.NAME.RANDOM.capikit-tmp`.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

const SUFFIX: &str = ".capikit-tmp";
/// How much of the target's name is used. The whole must stay below the usual limit of 255 bytes.
const LABEL_BYTES: usize = 200;

/// Writes the future content of `target` through to the disk. The file goes when the result is dropped.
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

/// Removes what a killed run left beside these files. What belongs to other files may be that of a run still at work.
pub(super) fn remove_leftovers(targets: impl Iterator<Item = PathBuf>) {
    let mut labels = BTreeMap::<_, BTreeSet<_>>::new();
    for target in targets {
        labels.entry(directory(&target).to_owned()).or_default().insert(label(&target));
    }
    for (directory, labels) in labels {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            if label_in(&entry.file_name()).is_some_and(|label| labels.contains(label)) {
                // One that stays does no harm, since it is never taken for input.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// If this is the name of a temporary file, the part that says whose.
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

/// Only root may give a file away, but anyone may choose among their own groups.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
