//! Writes the change of one file as a unified diff, which `git apply` and `patch` can read.

use std::{
    io::{self, Write},
    path::{Component, Path},
    time::{Duration, Instant},
};

use similar::{Algorithm, udiff::UnifiedHunkHeader};

use super::{changed_file::ChangedFile, input::Input, walk::real_path};

const CONTEXT_LINES: usize = 3;
/// The search for the shortest diff is quadratic at worst. After this long, a longer one will do.
const TIME_LIMIT: Duration = Duration::from_secs(5);

pub(super) fn write(change: ChangedFile<'_>, output: &mut impl Write) -> io::Result<()> {
    let name = change.manifest.path().map_or_else(|| Input::Stdin.to_string().into_bytes(), diff_path);
    writeln!(output, "--- {}\n+++ {}", quoted("a/", &name), quoted("b/", &name))?;

    // To the tools that apply a diff, only a line feed ends a line, whatever the encoding.
    let (before, after) = (change.before(), change.after());
    let [before, after] = [&before, &after].map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
    let edits =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &before, &after, Some(Instant::now() + TIME_LIMIT));
    for hunk in similar::group_diff_ops(edits, CONTEXT_LINES) {
        writeln!(output, "{}", UnifiedHunkHeader::new(&hunk))?;
        for line in hunk.iter().flat_map(|edit| edit.iter_changes(&before, &after)) {
            write!(output, "{}", line.tag())?;
            output.write_all(line.value())?;
            if !line.value().ends_with(b"\n") {
                output.write_all(b"\n\\ No newline at end of file\n")?;
            }
        }
    }
    Ok(())
}

/// A file's path as a diff names it. Git and `patch` refuse symbolic links, `..` and absolute paths, so it has none.
fn diff_path(path: &Path) -> Vec<u8> {
    let path = real_path(path);
    let parts = path.strip_prefix(real_path(Path::new("."))).unwrap_or(&path).components();
    let parts = parts.filter(|part| matches!(part, Component::Normal(_)));
    Vec::from_iter(parts.map(|part| part.as_os_str().as_encoded_bytes())).join(&b'/')
}

/// Puts a path in C's quotes if it needs them, which also keeps it from steering a terminal.
fn quoted(prefix: &str, name: &[u8]) -> String {
    let spelled = name.iter().map(|&byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    let name = prefix.to_owned() + &spelled.collect::<String>();
    if name.contains([' ', '\\']) { format!("\"{name}\"") } else { name }
}
