//! Checks, without building anything, that the examples in the docs reach capikit as a user does: through the facade.
//!
//! A doctest can also see the crate that it documents, so running the examples does not show this.

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use crate::{
    packages::{self, FACADE},
    root,
};

/// What follows an opening fence in a block that rustdoc takes for Rust, up to the first comma.
const RUST_FENCES: [&str; 6] = ["", "rust", "no_run", "ignore", "should_panic", "compile_fail"];

#[test]
fn no_example_names_an_inner_crate() -> Result<()> {
    let packages = packages::published(&root())?;
    let inner = packages.iter().filter(|package| package.name != FACADE);
    let inner = Vec::from_iter(inner.map(|package| package.name.replace('-', "_")));

    let public = packages.iter().filter(|package| !package.is_internal());
    let sources = public.map(|package| Ok(package.folder()?.join("src"))).collect::<Result<Vec<_>>>()?;
    let (mut lines_read, mut faults) = (0, Vec::new());
    for place in sources.into_iter().chain([root().join("README.md"), root().join("docs")]) {
        for (file, markdown) in markdown_below(place)? {
            for (number, line) in rust_lines(&markdown) {
                lines_read += 1;
                let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
                if let Some(name) = words.find(|word| inner.iter().any(|name| name == word)) {
                    faults.push(format!("{}:{number}: {name}", file.display()));
                }
            }
        }
    }
    ensure!(lines_read > 0, "found no examples");
    ensure!(faults.is_empty(), "users depend only on `{FACADE}`, so start these paths there:\n{}", faults.join("\n"));
    Ok(())
}

#[test]
fn only_the_rust_blocks_of_doc_comments_are_examples() {
    let source = "//! ```text\n//! a\n//! ```\n//! b\n    /// ```no_run\n    /// # c\n    /// ```\nfn d() {}";
    assert_eq!(rust_lines(&doc_comments(source)), [(6, "# c")]);
}

/// The Markdown of each page, and of the doc comments of each Rust file, at or below a path.
fn markdown_below(place: PathBuf) -> Result<Vec<(PathBuf, String)>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(place).sort_by_file_name() {
        let file = entry?.into_path();
        let markdown = match file.extension().and_then(|extension| extension.to_str()) {
            Some("md") => fs::read_to_string(&file)?,
            Some("rs") => doc_comments(&fs::read_to_string(&file)?),
            _ => continue,
        };
        found.push((file, markdown));
    }
    Ok(found)
}

/// The text of the doc comments. Every other line becomes empty, so that the lines keep their numbers.
fn doc_comments(source: &str) -> String {
    let lines = source.lines().map(str::trim_start);
    let comments = lines.map(|line| line.strip_prefix("///").or_else(|| line.strip_prefix("//!")).unwrap_or_default());
    Vec::from_iter(comments).join("\n")
}

/// Each line in a block of Rust, with its number.
fn rust_lines(markdown: &str) -> Vec<(usize, &str)> {
    let (mut lines, mut language) = (Vec::new(), None);
    for (number, line) in (1..).zip(markdown.lines().map(str::trim)) {
        match (line.strip_prefix("```"), language) {
            (Some(tags), None) => language = tags.split(',').next(),
            (Some(_), Some(_)) => language = None,
            (None, Some(language)) if RUST_FENCES.contains(&language) => lines.push((number, line)),
            (None, _) => {}
        }
    }
    lines
}
