//! The options of the subcommands that check objects against each other, and the reading of their files.

use std::slice;

use anyhow::{Context, Result};
use capikit_manifest::{Crds, Diff, Manifest, Placeholders, Render, Validation, files::Files};
use capikit_validate::Validator;

use crate::{
    io::{self, Input, Reading},
    placeholders,
};

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Objects that exist in the cluster, such as a Cluster's class; they are not checked themselves
    #[arg(long, value_name = "PATH")]
    with: Vec<Input>,
    /// CRDs for the objects of other kinds, besides those among the inputs
    #[arg(long, value_name = "PATH")]
    crds: Vec<Input>,
    #[command(flatten)]
    placeholders: placeholders::Args,
    #[command(flatten)]
    reading: Reading,
}

/// What the options and the arguments name.
struct Loaded {
    /// Its broken files are listed with those of `files`.
    old: Files,
    with: Vec<Manifest>,
    crds: Crds,
    files: Files,
}

impl Inputs {
    /// The values for placeholders; `None` if no option gives any.
    pub(crate) fn placeholders(&self) -> Result<Option<Placeholders>> {
        self.placeholders.placeholders()
    }

    /// Reads `files`, and sets up their validation with the other inputs. The broken files of all inputs are listed with
    /// those of `files`, and are left for the caller to report.
    pub(crate) fn read<'v>(
        &self,
        validator: &'v Validator,
        values: Option<&Placeholders>,
        old: &[Input],
        files: &[Input],
    ) -> Result<(Validation<'v>, Files)> {
        let Loaded { old: stored, with, crds, files } = self.load(values, old, files)?;
        if !old.is_empty() && files.broken.is_empty() && !io::has_objects(&stored) {
            io::print_stderr("warning: --old has no objects, so each input is checked as a creation");
        }
        Ok((Validation::new(validator).crds(crds).with_existing(stored.manifests, with), files))
    }

    /// Like [`Self::read`], for rendering.
    pub(crate) fn read_for_render<'v>(
        &self,
        validator: &'v Validator,
        values: &Placeholders,
        files: &[Input],
    ) -> Result<(Render<'v>, Files)> {
        let Loaded { with, crds, files, .. } = self.load(Some(values), &[], files)?;
        Ok((with.iter().fold(Render::new(validator).crds(crds), Render::related), files))
    }

    /// Like [`Self::read`], for comparing. Returns the old files and the new ones.
    pub(crate) fn read_for_diff<'v>(
        &self,
        validator: &'v Validator,
        values: &Placeholders,
        old: &Input,
        new: &Input,
    ) -> Result<(Diff<'v>, [Files; 2])> {
        let Loaded { old, with, crds, files } = self.load(Some(values), slice::from_ref(old), slice::from_ref(new))?;
        Ok((with.iter().fold(Diff::new(validator).crds(crds), Diff::related), [old, files]))
    }

    fn load(&self, values: Option<&Placeholders>, old: &[Input], files: &[Input]) -> Result<Loaded> {
        io::ensure_one_stdin(&[old, &self.with, &self.crds, files])?;
        let read = |inputs| self.reading.files_with(inputs, values);
        let (mut old, with, mut files) = (read(old)?, read(&self.with)?, read(files)?);
        let crds = Crds::read(&self.crds, &self.reading.options()).context("cannot use --crds")?;
        files.broken.splice(..0, old.broken.drain(..).chain(with.broken));
        Ok(Loaded { old, with: with.manifests, crds, files })
    }
}
