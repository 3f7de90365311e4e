//! Sprig's functions for paths. They look at the text alone, and on Linux those with `os` are the same.

use bstr::ByteSlice;

use super::{Table, Type::String as Str, fixed};

pub(super) const FUNCTIONS: Table = &[
    ("base osBase", fixed(&[Str], |_, args| Ok(base(args.text(0)).into()))),
    ("dir osDir", fixed(&[Str], |_, args| Ok(clean(split_last(args.text(0)).0).into()))),
    ("clean osClean", fixed(&[Str], |_, args| Ok(clean(args.text(0)).into()))),
    ("ext osExt", fixed(&[Str], |_, args| Ok(extension(split_last(args.text(0)).1).into()))),
    ("isAbs osIsAbs", fixed(&[Str], |_, args| Ok(args.text(0).starts_with(b"/").into()))),
];

/// Splits a path after its last slash.
fn split_last(path: &[u8]) -> (&[u8], &[u8]) {
    path.split_at(path.rfind_byte(b'/').map_or(0, |slash| slash + 1))
}

fn base(path: &[u8]) -> &[u8] {
    path.rsplit_str("/").find(|name| !name.is_empty()).unwrap_or(if path.is_empty() { b"." } else { b"/" })
}

fn extension(name: &[u8]) -> &[u8] {
    &name[name.rfind_byte(b'.').unwrap_or(name.len())..]
}

fn clean(path: &[u8]) -> Vec<u8> {
    let is_absolute = path.starts_with(b"/");
    let mut names: Vec<&[u8]> = Vec::new();
    for name in path.split_str("/") {
        match name {
            b"" | b"." => {}
            b".." if is_absolute || names.last().is_some_and(|last| *last != b"..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    let start: &[u8] = match (is_absolute, names.is_empty()) {
        (true, _) => b"/",
        (false, true) => b".",
        (false, false) => b"",
    };
    [start, &names.join(&b'/')].concat()
}
