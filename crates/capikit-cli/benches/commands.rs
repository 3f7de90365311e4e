//! `validate` and `convert` from start to exit, on one file and on many objects.

mod support;

use std::fs;

use anyhow::{Context, Result};
use capikit_benches::sample;
use tempfile::TempDir;

use self::support::{HEADING, measure};

fn main() -> Result<()> {
    let directory = TempDir::new()?;
    let managed = sample("managed-cluster.yaml")?;
    let (class, cluster) = managed.split_once("---\n").context("the sample has a class and a Cluster")?;
    let variable = "  variables:\n  - name: zone\n    required: true\n    schema:\n      openAPIV3Schema:\n        \
        type: string\n        x-kubernetes-validations: [{rule: self.startsWith('eu-')}]\n";
    let class = format!("{class}{variable}");
    let cluster = |number| {
        format!(
            "{}    variables: [{{name: zone, value: eu-{number}}}]\n",
            cluster.replace("edge", &format!("edge-{number}"))
        )
    };
    let old = sample("cluster-v1beta1.yaml")?;
    let old = Vec::from_iter(old.split("---\n"));

    println!("{HEADING}");
    let small = directory.path().join("small.yaml");
    fs::write(&small, &managed)?;
    measure("validate", "a class and a Cluster", &small, managed.len(), 41)?;
    for count in [1000, 10_000] {
        let clusters: Vec<_> = [class.clone()].into_iter().chain((0..count).map(cluster)).collect();
        let documents: Vec<_> = old.iter().cycle().take(count).map(ToString::to_string).collect();
        for (command, noun, documents) in [("validate", "Clusters", clusters), ("convert", "documents", documents)] {
            let [file, list, folder] = ["stream.yaml", "list.yaml", "files"]
                .map(|name| directory.path().join(format!("{command}-{count}-{name}")));
            let stream = documents.join("---\n");
            fs::write(&file, &stream)?;
            let items = documents.iter().map(|document| format!("- {}\n", document.trim_end().replace('\n', "\n  ")));
            fs::write(&list, format!("apiVersion: v1\nkind: List\nitems:\n{}", String::from_iter(items)))?;
            fs::create_dir(&folder)?;
            documents
                .iter()
                .enumerate()
                .try_for_each(|(number, text)| fs::write(folder.join(format!("{number}.yaml")), text))?;
            for (form, path) in [("one file", file), ("one List", list), ("a file each", folder)] {
                measure(command, &format!("{count} {noun}, {form}"), &path, stream.len(), 5)?;
            }
        }
    }
    Ok(())
}
