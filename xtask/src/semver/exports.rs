//! The public paths of a crate, from rustdoc's JSON.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Crate {
    root: u32,
    /// The crate's own items.
    index: HashMap<u32, Item>,
    /// Its own items, and those of other crates that it mentions.
    paths: HashMap<u32, Summary>,
}

#[derive(Deserialize)]
struct Summary {
    kind: String,
}

#[derive(Deserialize)]
struct Item {
    name: Option<String>,
    visibility: Value,
    attrs: Vec<Value>,
    inner: Inner,
}

#[derive(Deserialize)]
struct Inner {
    module: Option<Module>,
    r#use: Option<Use>,
}

#[derive(Deserialize)]
struct Module {
    items: Vec<u32>,
}

#[derive(Deserialize)]
struct Use {
    source: String,
    name: String,
    id: Option<u32>,
    is_glob: bool,
}

/// Each path that is public and not hidden, after the kind of item that it leads to: `struct capikit::Time`.
pub(super) fn paths(rustdoc: &str) -> Result<BTreeSet<String>> {
    let described: Crate = serde_json::from_str(rustdoc)?;
    let name = described.index.get(&described.root).and_then(|root| root.name.as_deref());
    let mut found = BTreeSet::new();
    described.walk(described.root, name.unwrap_or_default(), &[], &mut found);
    Ok(found)
}

impl Crate {
    fn module(&self, id: u32) -> Option<&Module> {
        self.index.get(&id)?.inner.module.as_ref()
    }

    /// `within` are the modules on the way here, any of which this one may export again.
    fn walk(&self, id: u32, path: &str, within: &[u32], found: &mut BTreeSet<String>) {
        let Some(module) = self.module(id).filter(|_| !within.contains(&id)) else { return };
        let within = [within, &[id]].concat();
        let items = module.items.iter().filter_map(|id| Some((*id, self.index.get(id)?)));
        for (id, item) in items.filter(|(_, item)| item.is_promised()) {
            let (name, id) = match (&item.inner.r#use, &item.name) {
                (Some(Use { id: Some(id), is_glob: true, .. }), _) if self.module(*id).is_some() => {
                    self.walk(*id, path, &within, found);
                    continue;
                }
                (Some(Use { source, is_glob: true, .. }), _) => (format!("{{{source}::*}}"), None),
                (Some(Use { name, id, .. }), _) => (name.clone(), *id),
                (None, Some(name)) => (name.clone(), Some(id)),
                (None, None) => continue,
            };
            let path = format!("{path}::{name}");
            let kind = id.and_then(|id| self.paths.get(&id)).map_or("item", |summary| &summary.kind);
            found.insert(format!("{kind} {path}"));
            id.inspect(|&id| self.walk(id, &path, &within, found));
        }
    }
}

impl Item {
    fn is_promised(&self) -> bool {
        self.visibility == "public" && !self.attrs.iter().any(|attribute| attribute["other"] == "#[doc(hidden)]")
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, process::Command};

    /// On real output, so that a change in rustdoc's format cannot leave the check blind.
    #[test]
    fn paths_follow_exports_and_leave_out_what_is_hidden() {
        let source = "
            pub use std::time::Duration as Span;
            #[doc(hidden)]
            pub use std::time::Instant;
            mod private { pub use std::fmt::Debug; pub fn own() {} }
            pub mod open { pub use crate::private::*; pub use std::hint::*; pub use crate::open as again; }
        ";
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("demo.rs"), source).unwrap();
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.args(crate::semver::RUSTDOC_FLAGS.split(' ')).args(["--edition=2024", "demo.rs"]);
        crate::run(rustdoc.env("RUSTC_BOOTSTRAP", "1").current_dir(&folder)).unwrap();

        let found = super::paths(&fs::read_to_string(folder.path().join("doc/demo.json")).unwrap()).unwrap();
        let expected = [
            "function demo::open::own",
            "item demo::open::{std::hint::*}",
            "module demo::open",
            "module demo::open::again",
            "proc_derive demo::open::Debug",
            "struct demo::Span",
            "trait demo::open::Debug",
        ];
        assert_eq!(Vec::from_iter(found), expected);
    }
}
