//! Writes the files of a shape.
//!
//! Linux counts the memory of a process toward the peak of the children that it starts. So objects are written one at
//! a time, and never held together.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use capikit_manifest::Manifest;
use serde_json::{Value, json};

use crate::shapes::Shape;

/// The files that a command may name: the objects before and after the shape's change, an AdmissionReview that creates
/// the first of them, and a ConversionReview of all.
pub(crate) const FILES: [&str; 4] = ["old", "new", "admission", "conversion"];

/// How objects are put into files.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// One file of YAML documents.
    Stream,
    /// A `List`, as `kubectl get -o yaml` prints it.
    YamlList,
    /// A `List` as JSON without spaces, which has the most values for its size.
    JsonList,
    /// A file for each object, in so many directories that each have all objects.
    Files { environments: usize },
}

/// The [`FILES`] of a shape at one size.
pub(crate) struct Input {
    pub(crate) directory: PathBuf,
    sizes: Vec<(&'static str, u64)>,
}

impl Input {
    pub(crate) fn write(shape: &Shape, count: usize, root: &Path) -> Result<Self> {
        let directory = root.join(format!("{}-{count}", shape.name));
        if directory.exists() {
            fs::remove_dir_all(&directory)?;
        }
        fs::create_dir(&directory)?;
        let mut sizes = Vec::new();
        for name in FILES.into_iter().filter(|name| shape.commands.iter().any(|command| reads(command, name))) {
            let (path, mut documents) = (directory.join(name), (shape.documents)(count)?);
            let (before, after) = shape.change;
            let size = match name {
                "old" => shape.layout.write(documents, &path),
                "new" => shape.layout.write(documents.map(|document| document.replace(before, after)), &path),
                "admission" => write_admission(&documents.next().unwrap_or_default(), &path),
                _ => write_conversion(documents, &path),
            };
            sizes.push((name, size?));
        }
        Ok(Self { directory, sizes })
    }

    pub(crate) fn bytes_read_by(&self, command: &str) -> u64 {
        self.sizes.iter().filter(|(name, _)| reads(command, name)).map(|(_, size)| size).sum()
    }
}

fn reads(command: &str, file: &str) -> bool {
    command.split(' ').any(|word| word == file)
}

impl Layout {
    /// Returns how many bytes it has written.
    fn write(self, documents: impl Iterator<Item = String>, path: &Path) -> Result<u64> {
        match self {
            Self::Stream => write_joined(["", "---\n", ""], documents.map(Ok), path),
            Self::YamlList => {
                let items = documents.map(|document| Ok(block_style(&json!([parse(&document)?]))));
                write_joined(["apiVersion: v1\nitems:\n", "\n", "\nkind: List\n"], items, path)
            }
            Self::JsonList => {
                write_joined([r#"{"apiVersion":"v1","kind":"List","items":["#, ",", "]}"], documents.map(as_json), path)
            }
            Self::Files { environments } => {
                let directories = Vec::from_iter((0..environments).map(|number| path.join(number.to_string())));
                directories.iter().try_for_each(fs::create_dir_all)?;
                let mut size = 0;
                for (number, document) in documents.enumerate() {
                    let write = |directory: &PathBuf| fs::write(directory.join(format!("{number}.yaml")), &document);
                    directories.iter().try_for_each(write)?;
                    size += (document.len() * environments) as u64;
                }
                Ok(size)
            }
        }
    }
}

fn write_admission(document: &str, path: &Path) -> Result<u64> {
    let start = r#"{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview",
        "request":{"uid":"1","operation":"CREATE","object":"#;
    write_joined([start, "", "}}"], [as_json(document)].into_iter(), path)
}

fn write_conversion(documents: impl Iterator<Item = String>, path: &Path) -> Result<u64> {
    let start = r#"{"apiVersion":"apiextensions.k8s.io/v1","kind":"ConversionReview",
        "request":{"uid":"1","desiredAPIVersion":"cluster.x-k8s.io/v1beta1","objects":["#;
    let machines = documents.filter(|document| document.contains("kind: Machine\n"));
    write_joined([start, ",", "]}}"], machines.map(as_json), path)
}

fn write_joined(
    [start, separator, end]: [&str; 3],
    items: impl Iterator<Item = Result<String>>,
    path: &Path,
) -> Result<u64> {
    let mut file = BufWriter::new(File::create(path)?);
    for (index, item) in items.enumerate() {
        write!(file, "{}{}", if index == 0 { start } else { separator }, item?)?;
    }
    file.write_all(end.as_bytes())?;
    Ok(file.into_inner()?.metadata()?.len())
}

pub(crate) fn parse(document: &str) -> Result<Value> {
    Ok(Manifest::parse(document.as_bytes())?.objects().next().context("the document is empty")?.to_value())
}

fn as_json(document: impl AsRef<str>) -> Result<String> {
    Ok(parse(document.as_ref())?.to_string())
}

/// YAML in the style of kubectl, without a final line break.
fn block_style(value: &Value) -> String {
    let indented = |value: &Value| block_style(value).replace('\n', "\n  ");
    let entry = |(key, value): (&String, &Value)| match value {
        Value::Object(fields) if !fields.is_empty() => format!("{key}:\n  {}", indented(value)),
        Value::Array(items) if !items.is_empty() => format!("{key}:\n{}", block_style(value)),
        _ => format!("{key}: {}", block_style(value)),
    };
    match value {
        Value::Object(fields) if !fields.is_empty() => Vec::from_iter(fields.iter().map(entry)).join("\n"),
        Value::Array(items) if !items.is_empty() => {
            Vec::from_iter(items.iter().map(|item| format!("- {}", indented(item)))).join("\n")
        }
        Value::String(text) if text.starts_with(char::is_alphabetic) && text != "True" => text.clone(),
        _ => value.to_string(),
    }
}
