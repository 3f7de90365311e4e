//! Files in a temporary directory.

use std::{
    fs,
    path::{Path, PathBuf},
};

use capikit_manifest::files::{Files, Input};
use tempfile::TempDir;

pub(crate) struct Tree(pub(crate) TempDir);

impl Tree {
    pub(crate) fn of(files: &[(&str, &str)]) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(tree.at(name).parent().unwrap()).unwrap();
            fs::write(tree.at(name), text).unwrap();
        }
        tree
    }

    pub(crate) fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.at(name)).unwrap()
    }

    pub(crate) fn read(&self, names: &[&str]) -> Files {
        Files::read(&Vec::from_iter(names.iter().map(|name| Input::Path(self.at(name))))).unwrap()
    }

    pub(crate) fn name<'a>(&self, path: &'a Path) -> &'a str {
        path.strip_prefix(self.0.path()).unwrap().to_str().unwrap()
    }

    pub(crate) fn manifests(&self, names: &[&str]) -> String {
        Vec::from_iter(self.read(names).manifests.iter().map(|file| self.name(file.path().unwrap()))).join(" ")
    }

    pub(crate) fn entries(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}
