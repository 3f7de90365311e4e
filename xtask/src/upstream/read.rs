//! Finds the CRDs in a folder or a text, and skips every other document.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;

use super::crd::Crd;

const KIND: &str = "CustomResourceDefinition";

/// The CRDs in the YAML and JSON files below a folder. A folder without any is an error, because it would pass.
pub(super) fn folder(folder: &Path) -> Result<Vec<Crd>> {
    let mut crds = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            crds.extend(file(&path).with_context(|| format!("cannot read {}", path.display()))?);
        }
    }
    ensure!(!crds.is_empty(), "there is no CRD with a schema in {}", folder.display());
    Ok(crds)
}

fn file(path: &Path) -> Result<Vec<Crd>> {
    let parse = match path.extension().and_then(|extension| extension.to_str()) {
        Some("yaml" | "yml") => yaml,
        Some("json") => json,
        _ => return Ok(Vec::new()),
    };
    let bytes = fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    // A checkout also has templates that do not parse, which must not stop the search.
    if text.contains(KIND) { parse(&text) } else { Ok(Vec::new()) }
}

fn yaml(text: &str) -> Result<Vec<Crd>> {
    // The parser's default budget allows less nesting than a schema may have.
    crds_among(serde_saphyr::from_multiple_with_options(text, serde_saphyr::options! { budget: None })?)
}

/// The CRDs in a sequence of JSON documents.
pub(super) fn json(text: &str) -> Result<Vec<Crd>> {
    crds_among(serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>()?)
}

fn crds_among(documents: Vec<Value>) -> Result<Vec<Crd>> {
    let mut crds = Vec::new();
    for mut document in documents {
        if let Some(Value::Array(items)) = document.get_mut("items").map(Value::take) {
            crds.extend(crds_among(items)?);
        } else if is_whole_crd(&document) {
            let crd = serde_json::from_value(document["spec"].take());
            crds.push(crd.with_context(|| format!("the CRD {} is malformed", document["metadata"]["name"]))?);
        }
    }
    Ok(crds)
}

/// Whether a document defines a kind. A kustomize patch also calls itself a CRD, but lacks the names or the schema.
fn is_whole_crd(document: &Value) -> bool {
    let mut versions = document["spec"]["versions"].as_array().into_iter().flatten();
    document["kind"] == KIND
        && document["spec"]["names"]["kind"].is_string()
        && versions.any(|version| version["schema"]["openAPIV3Schema"].is_object())
}
