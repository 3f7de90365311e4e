//! The imaginary cloud. Each network or server is an empty file, which outlives the provider as a real one would.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::PathBuf,
    time::Duration,
};

use kube::{Resource, ResourceExt};

pub(super) struct Cloud {
    directory: PathBuf,
}

impl Cloud {
    pub(super) fn at(directory: &str) -> Self {
        Self { directory: directory.into() }
    }

    /// Creates what an object stands for unless that exists, and tells how old it is.
    ///
    /// A provider can die before it has noted what it created, so it must be able to ask twice.
    pub(super) fn ensure(&self, object: &impl Resource<DynamicType = ()>) -> io::Result<Duration> {
        let file = File::options().create(true).append(true).open(self.path_of(object))?;
        Ok(file.metadata()?.modified()?.elapsed().unwrap_or_default())
    }

    /// Deletes what an object stands for, if that exists.
    pub(super) fn delete(&self, object: &impl Resource<DynamicType = ()>) -> io::Result<()> {
        match fs::remove_file(self.path_of(object)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    /// Named without the UID, which changes when a cluster moves to another management cluster.
    fn path_of<K: Resource<DynamicType = ()>>(&self, object: &K) -> PathBuf {
        self.directory.join([&*K::kind(&()), &object.namespace().unwrap_or_default(), &object.name_any()].join("_"))
    }
}
