//! Which CRDs are found, and which documents are parsed for that.

use std::fs;

use serde_json::{Value, json};

use crate::{Crds, Manifest, ReadCrdsError, files::Input};

fn crd(kind: &str) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    from: ${{NAMESPACE}}/cert
spec:
  group: example.com
  names:
    kind: {kind}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: Stands beside a Kettle of example.com
"
    )
}

fn read(files: &[&[u8]]) -> Result<Crds, ReadCrdsError> {
    let directory = tempfile::tempdir().unwrap();
    for (index, bytes) in files.iter().enumerate() {
        fs::write(directory.path().join(format!("{index}.yaml")), bytes).unwrap();
    }
    Crds::read(&[Input::Path(directory.path().into())], &Default::default())
}

/// The kinds that are found for one kind, or the lines of the syntax errors.
fn found(crds: &Crds, kind: &str) -> Result<Vec<Value>, Vec<usize>> {
    match crds.definitions(&[("example.com".to_owned(), kind.to_owned())].into(), &[]) {
        Ok(crds) => Ok(crds.iter().map(|crd| crd["spec"]["names"]["kind"].clone()).collect()),
        Err(broken) => Err(broken.iter().map(|file| file.error.position.line).collect()),
    }
}

#[test]
fn a_crd_is_found_however_it_was_saved() {
    let plain = crd("Kettle");
    let value = Manifest::parse(plain.as_bytes()).unwrap().objects().next().unwrap().to_value();
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [value]});
    let styles = ["'Kettle'", "\"Kettle\" # ours", "Kettle # ours", "&name Kettle", "!!str Kettle", "\n      Kettle"];
    let mut texts = Vec::from_iter(styles.map(crd));
    texts.extend([
        crd(">-\n      Kettle"),
        plain.replace("names:\n    kind: Kettle", "names: {plural: kettles, kind: Kettle}"),
        plain.replace('\n', "\r\n"),
        format!("\u{feff}{}--- # next\n{plain}---\n{}", crd("Oven"), crd("Jar")),
        value.to_string(),
        format!("{list:#}"),
    ]);
    for text in texts {
        let utf_16 = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        for bytes in [text.clone().into_bytes(), utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            assert_eq!(found(&read(&[&bytes]).unwrap(), "Kettle"), Ok(vec![json!("Kettle")]), "{text}");
        }
    }
}

#[test]
fn only_the_documents_of_a_needed_kind_are_parsed() {
    let text = format!("{}---\n{}  group: again\n", crd("Kettle"), crd("Oven"));
    let crds = read(&[text.as_bytes()]).unwrap();
    assert_eq!(found(&crds, "Kettle"), Ok(vec![json!("Kettle")]));
    assert_eq!(found(&crds, "Oven"), Err(vec![text.lines().count()]));
}

#[test]
fn a_kind_without_a_crd_gets_those_of_similar_names() {
    let crds = read(&[crd("Kettle").as_bytes(), crd("Oven").as_bytes()]).unwrap();
    assert_eq!(found(&crds, "Ketle"), Ok(vec![json!("Kettle")]));
    assert_eq!(found(&crds, "Fridge"), Ok(vec![]));
}

#[test]
fn a_patch_for_a_crd_is_no_crd() {
    let whole = crd("Kettle");
    let patch = whole.split_once("    schema:").unwrap().0;
    assert!(matches!(read(&[patch.as_bytes()]), Err(ReadCrdsError::NoCrd { .. })));
    assert!(matches!(read(&[]), Err(ReadCrdsError::NoCrd { .. })));

    let manifest = Manifest::parse(format!("{whole}---\n{patch}").as_bytes()).unwrap();
    assert_eq!(found(&Crds::default().with(&manifest), "Kettle"), Ok(vec![json!("Kettle")]));
}
